#include "runtime/nodes/2d/sprite.h"

#include "runtime/draw/painter.h"
#include "runtime/nodes/auto_fields.h"

static void sprite_setup(LtSprite *self) {
    auto_fields_set_up(&self->node);
}

static LtRect region_of(const LtSprite *self) {
    return (LtRect){self->region_position.x, self->region_position.y, self->region_size.x,
                    self->region_size.y};
}

LtRect sprite_frame(const LtSprite *sprite) {
    const Image *image = asset_image(sprite->texture);
    return image ? image_frame_in(image, region_of(sprite), sprite->frame_size, 0) : (LtRect){0};
}

// Neighbours mostly share their picture, and no field changes while a frame is drawn.
static const Image *image_to_draw(const char *texture) {
    if (texture != painter.sprite_texture) {
        painter.sprite_image = asset_image(texture);
        painter.sprite_texture = texture;
    }
    return painter.sprite_image;
}

// Most sprites are a picture or a frame, as it is.
static bool draw_if_plain(const LtSprite *self) {
    const Image *image = image_to_draw(self->texture);
    if (!image ||
        self->flip_x | self->flip_y | self->fill | self->filter |
            (self->given_ & (GIVEN_X | GIVEN_Y)) ||
        self->normal_map || self->size.x != 0 || self->size.y != 0 || self->border.x > 0 ||
        self->border.y > 0) {
        return false;
    }
    LtRect source = sprite_source(image, region_of(self), self->frame_size, self->frame);
    double anchor = self->top_left ? 0 : 0.5;
    if (source.width > 0 && source.height > 0) {
        painter_add_at(self->offset.x - anchor * source.width,
                       self->offset.y - anchor * source.height,
                       lt_vec2(source.width, source.height), image, source, LT_WHITE);
    }
    return true;
}

static void sprite_draw(const LtSprite *self) {
    if (draw_if_plain(self)) {
        return;
    }
    painter_add_sprite(&LT_OPTIONS(
        LtSpriteDraw, .texture = self->texture, .frame_size = self->frame_size,
        .frame = self->frame, .position = self->offset, .centered = !self->top_left,
        .size = auto_size(self->size, self->given_), .fill = self->fill,
        .border = self->border, // With every field given, the struct need not be cleared first.
        .flip_x = self->flip_x, .flip_y = self->flip_y, .tint = LT_WHITE, .rotation = 0,
        .region = region_of(self), .filter = self->filter, .normal_map = self->normal_map));
}

LT_NODE_TYPE(LtSprite, LtNode,
    .list = "sprites",
    .help = "A picture, or one frame of a sheet.",
    .exports = {
        LT_FIELD(LtSprite, texture, .asset = LT_ASSET_IMAGE),
        LT_FIELD(LtSprite, frame_size, .min = 0, .help = "Of one frame; zero for all of it."),
        LT_FIELD(LtSprite, frame, .min = 0),
        LT_FIELD(LtSprite, offset),
        LT_FIELD(LtSprite, top_left, .help = "The node is at its corner, not its centre."),
        LT_FIELD(LtSprite, flip_x),
        LT_FIELD(LtSprite, flip_y),
        LT_FIELD(LtSprite, size, .min = 0, .help = "As drawn; zero for the frame's."),
        LT_FIELD(LtSprite, fill, .choices = {"stretch", "tile"}),
        LT_FIELD(LtSprite, border, .min = 0, .help = "Nine-slice: the edge that keeps its size."),
        LT_FIELD(LtSprite, region_position, .min = 0, .help = "Of the part of the picture to use."),
        LT_FIELD(LtSprite, region_size, .min = 0, .help = "Zero for all the rest of it."),
        LT_FIELD(LtSprite, filter, .choices = LT_FILTER_NAMES),
        LT_FIELD(LtSprite, normal_map, .asset = LT_ASSET_IMAGE, .help = "For lights to shade it by."),
    },
    .setup = sprite_setup,
    .draw = sprite_draw);

static void resolve_sprite(const void *self, AutoValue *values) {
    LtRect frame = sprite_frame(self);
    auto_set_size(values, lt_vec2(frame.width, frame.height));
}

AUTO_FIELDS(LtSprite, resolve_sprite, 2, {AUTO_SIZE_OF(LtSprite)})
