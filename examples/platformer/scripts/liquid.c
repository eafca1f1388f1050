// The strip of water or lava along the bottom. It is only a picture: it is the gaps that kill.
#include "level.h"
#include "theme.h"

enum { LIQUID_Y = 269, DRIFT_SPEED = 40 };

typedef struct {
    LtNode node;
    char path[PATH_SIZE];
    float speed, drift;
} Liquid;

static void liquid_setup(Liquid *self) {
    LT_EACH (Liquid, each) {
        self->node.visible = each == self; // Only the last one shows.
    }
}

static void liquid_update(Liquid *self, float dt) {
    float width = lt_image_size(THEMED(self->path, liquid)).x;
    self->drift += DRIFT_SPEED * dt;
    self->drift -= self->drift > width ? width : 0;
}

// It stays on the screen, but under the player, so it is no screen-space node.
static void liquid_draw(const Liquid *self) {
    const char *texture = THEMED(self->path, liquid);
    float width = lt_image_size(texture).x;
    lt_draw_space(LT_SPACE_SCREEN);
    lt_draw_sprite(.texture = texture, .position = {self->drift - width, LIQUID_Y},
                   .size = {SCREEN_WIDTH + width, SCREEN_HEIGHT - LIQUID_Y}, .fill = LT_FILL_TILE);
}

LT_NODE_TYPE(Liquid, LtNode,
    .list = "foreground_layers",
    .category = "Scenery",
    .help = "The strip of water or lava. Only the last one shows.",
    .max_count = 8,
    .layer = LAYER_LIQUID,
    .keep_on_reset = true,
    .exports = {
        LT_FIELD(Liquid, path, .asset = LT_ASSET_IMAGE, .optional = true),
        LT_FIELD(Liquid, speed, .help = "Unused."),
    },
    .setup = liquid_setup,
    .update = liquid_update,
    .draw = liquid_draw);
