// The strip of water or lava along the bottom. It is only a picture: it is the gaps that kill.
#include "level.h"
#include "theme.h"

enum { LIQUID_Y = 269, DRIFT_SPEED = 40 };

typedef struct {
    LtSprite sprite;
    char path[PATH_SIZE];
    float speed;
} Liquid;

static void liquid_setup(Liquid *self) {
    LtSprite *sprite = &self->sprite;
    sprite->texture = THEMED(self->path, liquid);
    float width = lt_image_size(sprite->texture).x;
    sprite->size = lt_vec2(SCREEN_WIDTH + width, SCREEN_HEIGHT - LIQUID_Y);
    sprite->offset = lt_vec2(-width, LIQUID_Y);
    LT_EACH (Liquid, each) {
        sprite->node.visible = each == self; // Only the last one shows.
    }
}

static void liquid_update(Liquid *self, float dt) {
    LtSprite *sprite = &self->sprite;
    sprite->offset.x += DRIFT_SPEED * dt;
    if (sprite->offset.x > 0) {
        sprite->offset.x -= sprite->size.x - SCREEN_WIDTH;
    }
}

LT_NODE_TYPE(Liquid, LtSprite,
    .list = "foreground_layers",
    .category = "Scenery",
    .help = "The strip of water or lava. Only the last one shows.",
    .max_count = 8,
    .layer = LAYER_LIQUID,
    .keep_on_reset = true,
    .defaults = {.sprite = {.node.screen_space = true, .top_left = true, .fill = LT_FILL_TILE}},
    .exports = {
        LT_FIELD(Liquid, path, .asset = LT_ASSET_IMAGE, .optional = true),
        LT_FIELD(Liquid, speed, .help = "Unused."),
    },
    .setup = liquid_setup,
    .update = liquid_update);
