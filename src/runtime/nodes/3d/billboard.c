#include "runtime/nodes/auto_fields.h"

#include "runtime/draw/draw_meshes.h"
#include "runtime/types/optional_kind.h"

static void billboard_setup(LtBillboard *self) {
    auto_fields_set_up(&self->node);
}

static void billboard_draw(const LtBillboard *self) {
    lt_draw_billboard(.texture = self->texture, .frame_size = self->frame_size,
                      .frame = self->frame, .size = auto_size(self->size, self->given_),
                      .upright = self->upright, .lit = self->lit);
}

LT_NODE_TYPE(LtBillboard, LtNode,
    .list = "billboards",
    .category = "3D",
    .help = "A picture in 3D that faces the camera.",
    .exports = {
        LT_FIELD(LtBillboard, texture, .asset = LT_ASSET_IMAGE),
        LT_FIELD(LtBillboard, frame_size, .min = 0, .help = "Of one frame; zero for all of it."),
        LT_FIELD(LtBillboard, frame, .min = 0),
        LT_FIELD(LtBillboard, size, .min = 0, .help = "Metres; a zero keeps the frame's shape."),
        LT_FIELD(LtBillboard, upright, .help = "It turns about y alone."),
        LT_FIELD(LtBillboard, lit, .help = "Lights shade it."),
    },
    .setup = billboard_setup,
    .draw = billboard_draw);

static void resolve_billboard(const void *self, AutoValue *values) {
    const LtBillboard *billboard = self;
    const Image *image = asset_image(billboard->texture);
    if (image) {
        auto_set_size(values, billboard_size(auto_size(billboard->size, billboard->given_),
                                             image_frame(image, billboard->frame_size, 0)));
    }
}

AUTO_FIELDS(LtBillboard, resolve_billboard, 2, {AUTO_SIZE_OF(LtBillboard)})
