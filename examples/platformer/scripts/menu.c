#include "menu.h"

#include "text.h"
#include "world.h"

#include <stdarg.h>
#include <stdio.h>

Menu *menu_open(const char *heading) {
    Menu *menu = lt_node_as(lt_node_spawn(NULL, "Menu"), Menu);
    menu->heading = heading;
    if (heading) {
        menu->menu.backdrop = lt_color_fade(TEXT_INK, 0.5f);
        LtText *text = lt_menu_add_text(menu, "%s", heading);
        text->widget.style.text_size = 20;
        text->widget.size.y = 26;
    }
    return menu;
}

void menu_add_figure(Menu *menu, const char *label, const char *format, ...) {
    LtWidget *row = lt_menu_add_row(menu);
    row->size = lt_vec2(110, 14);
    row->style.text_color = TEXT_DIM;
    lt_menu_add_text(row, "%s", label)->widget.align = LT_FIT_LEFT;
    LtText *value = lt_menu_add_text(row, "%s", "");
    value->widget.align = LT_FIT_RIGHT;
    va_list args;
    va_start(args, format);
    vsnprintf(value->text, sizeof value->text, format, args);
    va_end(args);
}

static void quit(LtButton *button) {
    (void)button;
    lt_quit();
}

void menu_add_exit(Menu *menu) {
    lt_menu_add_button(menu, "Exit", quit);
}

static void log_focus(Menu *self, const LtFocused *event) {
    if (lt_node_parent(lt_ref_get(event->button)) == lt_node(self)) {
        lt_log(LT_LOG_DEBUG, "menu at %s", event->name);
    }
}

static void menu_ready(Menu *self) {
    lt_event_listen(self, LtFocused, log_focus);
}

// It fades in during its delay, and gives way to a menu that opens over it.
static void menu_fade(Menu *self) {
    const LtMenu *top = lt_menu_top();
    float seconds = (float)self->menu.steps_open / LT_STEPS_PER_SECOND;
    float opacity = self->menu.delay > 0 ? 2 * seconds / self->menu.delay - 1 : 1;
    lt_node(self)->color = lt_color_fade(LT_WHITE, top && top != &self->menu ? 0 : opacity);
}

static void menu_update(Menu *self, float dt) {
    (void)dt;
    menu_fade(self);
}

LT_NODE_TYPE(Menu, LtMenu,
    .code_only = true,
    .category = "Interface",
    .help = "A list of choices. Scripts open one with menu_open.",
    .keep_on_reset = true, // It may open in the very step that a life is lost.
    .defaults = {.menu = {
        .temporary = true,
        .panel.widget = {
            .gap = -1,
            .padding = 12,
            .style = {.font = TEXT_FONT, .text_size = 10,
                      .text_color = TEXT_CREAM, .text_outline = TEXT_INK,
                      .button_color = LT_CLEAR, .focus_color = TEXT_GOLD,
                      .panel_texture = "assets/sprites/panel.png", .border = {8, 8},
                      .cursor = "assets/sprites/cursor.png",
                      .move_sound = "assets/sounds/select.wav",
                      .press_sound = "assets/sounds/confirm.wav"}}}},
    .setup = menu_fade,
    .ready = menu_ready,
    .update = menu_update);
