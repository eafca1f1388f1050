// The colours and marks that the 2D and 3D views share.
#include "editor/ui/viewport/viewport.h"

const LtColor viewport_accent = {255, 166, 61, 255}, viewport_camera_color = {170, 140, 255, 220};
const LtColor viewport_axis_colors[3] = {
    {245, 90, 100, 255}, {130, 215, 80, 255}, {110, 170, 255, 255}};

LtColor viewport_body_color(LtBody body) {
    static const LtColor colors[] = {{70, 220, 130, 200}, {255, 95, 95, 200}, {250, 220, 80, 200}};
    return colors[body % COUNT_OF(colors)];
}

void viewport_draw_frame(LtRect rect, float thickness, LtColor color) {
    float side = rect.height - 2 * thickness;
    lt_draw_rect((LtRect){rect.x, rect.y, rect.width, thickness}, color);
    lt_draw_rect((LtRect){rect.x, rect.y + rect.height - thickness, rect.width, thickness}, color);
    lt_draw_rect((LtRect){rect.x, rect.y + thickness, thickness, side}, color);
    lt_draw_rect((LtRect){rect.x + rect.width - thickness, rect.y + thickness, thickness, side},
                 color);
}

void viewport_draw_tag(const Viewport *self, LtVec2 at, const char *text, LtColor color) {
    float scale = (float)self->scale;
    LtTextDraw style = LT_OPTIONS(LtTextDraw, .size = 11 * scale, .color = color);
    LtVec2 size = lt_text_size_with(style, text);
    style.position = lt_vec2(at.x + 3 * scale, at.y - size.y - 3 * scale);
    lt_draw_rect((LtRect){at.x, style.position.y - scale, size.x + 6 * scale, size.y + 2 * scale},
                 (LtColor){20, 20, 26, 210});
    lt_draw_text_with(style, "%s", text);
}
