// Bar and Picture: widgets that only show something.
#include "runtime/assets/assets.h"
#include "runtime/nodes/auto_fields.h"
#include "runtime/nodes/ui/widget.h"
#include "runtime/types/optional_kind.h"

static LtVec2 frame_size_of(const LtPicture *self) {
    const Image *image = asset_image(self->texture);
    LtRect frame = image ? image_frame(image, self->frame_size, self->frame) : (LtRect){0};
    return lt_vec2(frame.width, frame.height);
}

// A picture that is given one side takes the other from its shape.
LtVec2 display_size(const LtWidget *widget, const LtStyle *style) {
    const LtPicture *picture = lt_node_as(&widget->node, LtPicture);
    if (!picture) {
        return lt_node_is(&widget->node, LtBar)
                   ? lt_vec2(8 * style->text_size, roundf(0.6f * style->text_size))
                   : (LtVec2){0};
    }
    LtVec2 own = frame_size_of(picture), given = auto_size(widget->size, widget->given_);
    return own.x <= 0           ? own
           : given.x != LT_AUTO ? lt_vec2_scale(own, given.x / own.x)
           : given.y != LT_AUTO ? lt_vec2_scale(own, given.y / own.y)
                                : own;
}

static void picture_draw(const LtPicture *self) {
    LtVec2 own = frame_size_of(self), room = self->widget.extent;
    if (own.x > 0) {
        lt_draw_sprite(.texture = self->texture, .frame_size = self->frame_size,
                       .frame = self->frame, .centered = true,
                       .size = lt_vec2_scale(own, fminf(room.x / own.x, room.y / own.y)));
    }
}

LT_NODE_TYPE(LtPicture, LtWidget,
    .list = "pictures",
    .help = "A picture that keeps its shape within its size.",
    .exports = {
        LT_FIELD(LtPicture, texture, .asset = LT_ASSET_IMAGE),
        LT_FIELD(LtPicture, frame_size, .min = 0),
        LT_FIELD(LtPicture, frame),
    },
    .draw = picture_draw);

static void bar_draw(const LtBar *self) {
    LtStyle style = widget_style(&self->widget);
    LtRect area = widget_area(&self->widget);
    float radius = floorf(fminf(style.text_size / 4, area.height / 2));
    lt_draw_rounded_rect(area, radius,
                         style.button_color.a ? style.button_color
                                              : lt_color_fade(style.text_color, 0.3f));
    area.width *= self->value > 0 ? fminf(self->value, 1) : 0;
    lt_draw_rounded_rect(area, radius, self->fill.a ? self->fill : style.focus_color);
}

LT_NODE_TYPE(LtBar, LtWidget,
    .list = "bars",
    .help = "Shows a share, such as of health.",
    .exports = {
        LT_FIELD(LtBar, value, .min = 0, .max = 1),
        LT_FIELD(LtBar, fill, .help = "Left clear: the colour of the focus."),
    },
    .draw = bar_draw);
