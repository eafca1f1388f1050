#include "runtime/nodes/ui/button.h"
#include "runtime/types/optional_kind.h"

static float check_box_width(const LtButton *self, const LtStyle *style) {
    (void)self;
    return roundf(style->text_size * 0.9f);
}

static float check_box_value(const LtButton *self) {
    return ((const LtCheckBox *)self)->checked;
}

static void check_box_accept(LtButton *self, float across) {
    (void)across;
    ((LtCheckBox *)self)->checked ^= true;
    button_press(self);
}

static void check_box_draw(const LtButton *self, const LtStyle *style, LtRect area, LtColor ink) {
    float side = check_box_width(self, style);
    LtRect box = {area.x + floorf((area.width - side) / 2),
                  area.y + floorf((area.height - side) / 2), side, side};
    lt_draw_rounded_rect(box, floorf(side / 5), lt_color_fade(ink, 0.3f));
    const LtVec2 tick[] = {{box.x + side * 0.22f, box.y + side * 0.52f},
                           {box.x + side * 0.42f, box.y + side * 0.72f},
                           {box.x + side * 0.78f, box.y + side * 0.28f}};
    lt_draw_polyline(tick, check_box_value(self) ? 3 : 0, side / 6, ink);
}

BUTTON_CONTROL(LtCheckBox, check_box_width, check_box_draw, check_box_value,
               .accept = check_box_accept)

LT_NODE_TYPE(LtCheckBox, LtButton,
    .list = "check_boxes",
    .help = "A button that is on or off.",
    .exports = {LT_FIELD(LtCheckBox, checked)});
