#include "menu.h"

#include "effect.h"
#include "text.h"

#include <stdarg.h>
#include <stdio.h>

enum { ROW = 14, MOST_ROWS = 5, HEADING_HEIGHT = 28, FIGURES_GAP = 8, MARGIN = 12 };

#define HAS_ROOM(list) ((size_t)(list).count < sizeof(list).items / sizeof *(list).items)

Menu *menu_open(const char *heading) {
    Menu *menu = lt_node_as(lt_node_spawn(NULL, "Menu"), Menu);
    menu->heading = heading;
    lt_group_add("unpaused", lt_node(menu));
    return menu;
}

void menu_add(Menu *menu, MenuItem item) {
    if (HAS_ROOM(menu->items)) {
        menu->items.items[menu->items.count++] = item;
    }
}

void menu_add_figure(Menu *menu, const char *label, const char *format, ...) {
    if (HAS_ROOM(menu->figures)) {
        MenuFigure *figure = &menu->figures.items[menu->figures.count++];
        figure->label = label;
        va_list args;
        va_start(args, format);
        vsnprintf(figure->value, sizeof figure->value, format, args);
        va_end(args);
    }
}

static void log_selection(Menu *self) {
    if (self->items.count > 0) {
        lt_log(LT_LOG_DEBUG, "menu at %s", self->items.items[self->selected].label);
    }
}

static void menu_update(Menu *self, float dt) {
    self->delay = fmaxf(0, self->delay - dt);
    if (self->delay > 0 || self->items.count == 0) {
        return;
    }
    int move = lt_input_pressed("down") - lt_input_pressed("up");
    if (move) {
        self->selected = (self->selected + move + self->items.count) % self->items.count;
        log_selection(self);
        sound_play("select");
    } else if (lt_input_pressed("accept")) {
        MenuItem item = self->items.items[self->selected];
        sound_play("confirm");
        if (item.action) {
            item.action();
        }
        if (item.scene) {
            lt_scene_change(item.scene);
        }
    } else if (lt_input_pressed("pause") && self->cancel) {
        self->cancel();
    }
}

static int visible_rows(const Menu *self) {
    return self->items.count < MOST_ROWS ? self->items.count : MOST_ROWS;
}

static LtVec2 panel_size(const Menu *self) {
    float width = self->heading ? text_width(20, self->heading) : 0;
    for (int i = 0; i < self->items.count; i++) {
        width = fmaxf(width, text_width(10, self->items.items[i].label) + 2 * ROW);
    }
    float height = (visible_rows(self) + self->figures.count) * ROW +
                   (self->heading ? HEADING_HEIGHT : 0) + (self->figures.count ? FIGURES_GAP : 0);
    return lt_vec2(2 * (ceilf(fmaxf(width, 110) / 2) + MARGIN), height + 2 * MARGIN - 4);
}

static void draw_items(const Menu *self, float y) {
    int rows = visible_rows(self);
    int first = (int)lt_clamp(self->selected - (MOST_ROWS - 1) / 2.0f, 0, self->items.count - rows);
    for (int i = first; i < first + rows; i++, y += ROW) {
        const char *label = self->items.items[i].label;
        LtColor color = i == self->selected ? TEXT_GOLD : TEXT_CREAM;
        text_draw((LtTextDraw){{0, y}, .align = LT_ALIGN_CENTER, .color = color}, "%s", label);
        if (i == self->selected) {
            float x = -text_width(10, label) / 2 - 13 + frame_every(0.3f) % 2;
            lt_draw_sprite((LtSpriteDraw){"assets/sprites/cursor.png", .position = {x, y + 1}});
        }
    }
}

static void menu_draw(const Menu *self) {
    if (self->heading) {
        lt_draw_space(LT_SPACE_SCREEN);
        lt_draw_rect((LtRect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT},
                     lt_color_fade(TEXT_INK, 0.5f - self->delay));
        lt_draw_space(LT_SPACE_NODE);
    }
    if (self->delay > 0) {
        return;
    }
    LtVec2 size = panel_size(self);
    lt_draw_sprite((LtSpriteDraw){"assets/sprites/panel.png", .centered = true, .size = size,
                                  .border = {8, 8}});
    float y = MARGIN - size.y / 2;
    if (self->heading) {
        text_draw((LtTextDraw){{0, y}, .size = 20, .align = LT_ALIGN_CENTER, .color = TEXT_CREAM},
                  "%s", self->heading);
        y += HEADING_HEIGHT;
    }
    for (int i = 0; i < self->figures.count; i++, y += ROW) {
        const MenuFigure *figure = &self->figures.items[i];
        text_draw((LtTextDraw){{-50, y}, .color = TEXT_DIM}, "%s", figure->label);
        text_draw((LtTextDraw){{50, y}, .align = LT_ALIGN_RIGHT, .color = TEXT_DIM}, "%s",
                  figure->value);
    }
    draw_items(self, y + (self->figures.count ? FIGURES_GAP : 0));
}

LT_NODE_TYPE(Menu, LtNode,
    .category = "Interface",
    .help = "A list of choices. Scripts open one with menu_open.",
    .order = ORDER_MENU,
    .layer = LAYER_INTERFACE + 1,
    .keep_on_reset = true, // It may open in the very step that a life is lost.
    .defaults = {.node = {.screen_space = true,
                          .position = {SCREEN_WIDTH / 2.0f, SCREEN_HEIGHT / 2.0f}}},
    .ready = log_selection,
    .update = menu_update,
    .draw = menu_draw);
