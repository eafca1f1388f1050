#include "ui.h"

static const char FONT[] = "assets/pixel.ttf"; // It is crisp at multiples of 10.

LtMenu *ui_menu(const char *heading) {
    LtMenu *menu = lt_menu_open();
    menu->panel.widget.style = (LtStyle){.font = FONT,
                                         .text_size = 30,
                                         .text_color = UI_CREAM,
                                         .panel_color = lt_color_fade(UI_INK, 0.92f),
                                         .button_color = LT_RGB(0x4d3f5c),
                                         .focus_color = UI_GOLD,
                                         .move_sound = "assets/sounds/select.ogg",
                                         .press_sound = "assets/sounds/confirm.ogg"};
    menu->panel.widget.padding = 20;
    menu->panel.widget.gap = 8;
    if (heading) {
        lt_menu_add_text(menu, "%s", heading)->widget.style.text_color = UI_GOLD;
    }
    return menu;
}

LtTextDraw ui_text(LtVec2 position, float size, LtColor color, LtAlign align) {
    return LT_OPTIONS(LtTextDraw, .position = position, .font = FONT, .size = size, .align = align,
                      .color = color, .outline = UI_INK);
}

void ui_panel(LtRect rect) {
    lt_draw_space(LT_SPACE_SCREEN);
    lt_draw_rect(rect, lt_color_fade(UI_INK, 0.85f));
}

void ui_tag(LtVec2 bottom_center, LtColor color, const char *text) {
    LtVec2 top = lt_vec2(roundf(bottom_center.x), roundf(bottom_center.y) - 32);
    LtTextDraw style = ui_text(lt_vec2(top.x, top.y + 6), 20, color, LT_ALIGN_CENTER);
    float width = lt_text_size_with(style, text).x + 20;
    ui_panel((LtRect){top.x - width / 2, top.y, width, 32});
    lt_draw_text_with(style, "%s", text);
}

void ui_health(LtRect rect, float hp, int most) {
    float share = lt_clamp(hp / (float)most, 0, 1);
    lt_draw_space(LT_SPACE_SCREEN);
    lt_draw_rect(rect, LT_RGB(0x4d3f5c));
    lt_draw_rect((LtRect){rect.x, rect.y, rect.width * share, rect.height},
                 share > 0.3f ? UI_GREEN : UI_RED);
}

bool ui_above(const LtNode *node, float metres, LtVec2 *on_screen) {
    return lt_world_to_screen(lt_node_to_world_3d(node, lt_vec3(0, metres, 0)), on_screen);
}
