#include "check.h"
#include "level.h"
#include "theme.h"

typedef struct {
    LtSprite sprite;
    int tile_height, tile_width;
    char tile_path[PATH_SIZE];
} Pillar;

static float pillar_width(const Pillar *self) {
    return TILE * fmaxf(1, self->tile_width);
}

static void pillar_setup(Pillar *self) {
    LtSprite *sprite = &self->sprite;
    sprite->texture = THEMED(self->tile_path, pillar);
    sprite->size = lt_vec2(pillar_width(self), TILE * self->tile_height);
    sprite->node.position.y = FLOOR_Y + CELL - sprite->size.y; // Its foot is behind the floor.
    make_ledge(&sprite->node, (LtRect){0, 0, sprite->size.x, CELL});
}

static void pillar_validate(const Pillar *self) {
    check_placed_by_x(lt_node(self), pillar_width(self));
}

LT_NODE_TYPE(Pillar, LtSprite,
    .list = "platforms",
    .category = "Surfaces",
    .help = "Rises from the floor. Only its top holds.",
    .max_count = 32,
    .layer = LAYER_TERRAIN,
    .defaults = {.sprite = {.top_left = true, .fill = LT_FILL_TILE, .border = {CELL, CELL}},
                 .tile_height = 1, .tile_width = 1},
    .exports = {
        LT_FIELD(Pillar, tile_height, .min = 1, .max = 5, .help = "In tiles of 48."),
        LT_FIELD(Pillar, tile_width, .min = 0, .max = 825),
        LT_FIELD(Pillar, tile_path, .asset = LT_ASSET_IMAGE, .optional = true),
    },
    .setup = pillar_setup,
    .validate = pillar_validate);
