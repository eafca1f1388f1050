// Fog: one bank after another slides over the view, each with a picture from a random layer.
#include "level.h"
#include "theme.h"

typedef struct {
    LtNode node;
    char path[PATH_SIZE];
    float speed;
} FogLayer;

typedef struct {
    LtSprite sprite;
    float age, seconds;
    bool leftward;
} FogBank;

static void roll_in(LtNode *previous) {
    (void)previous;
    FogBank *bank = lt_node_as(lt_node_spawn(NULL, "FogBank"), FogBank);
    int seen = 0;
    LT_EACH (FogLayer, layer) {
        if (lt_random_int(0, seen++) == 0) { // Leaves each layer with an equal chance.
            bank->sprite.texture = THEMED(layer->path, fog);
        }
    }
    bank->seconds = lt_random_range(6, 10);
    bank->leftward = lt_random() < 0.5f;
    lt_timer_start(lt_node(bank), bank->seconds - 1, roll_in);
}

static void fog_layer_ready(FogLayer *self) {
    if (self == lt_find(FogLayer)) {
        roll_in(NULL);
    }
}

static void fog_bank_update(FogBank *self, float dt) {
    self->age += dt;
    float share = self->age / self->seconds;
    float fade = fminf(1, fminf(share, 1 - share) / 0.4f);
    self->sprite.offset.x = -SCREEN_WIDTH * (self->leftward ? share : 1 - share);
    self->sprite.node.color = lt_color_fade(LT_WHITE, fade * 120 / 255);
    if (share >= 1) {
        lt_node_destroy(lt_node(self));
    }
}

LT_NODE_TYPE(FogLayer, LtNode,
    .list = "fog_layers",
    .category = "Scenery",
    .help = "A picture, 800 by 300, that drifts over the view now and then.",
    .max_count = 4,
    .keep_on_reset = true,
    .exports = {
        LT_FIELD(FogLayer, path, .asset = LT_ASSET_IMAGE, .optional = true),
        LT_FIELD(FogLayer, speed, .help = "Unused."),
    },
    .ready = fog_layer_ready);

LT_NODE_TYPE(FogBank, LtSprite,
    .code_only = true,
    .category = "Level",
    .help = "One passing of the fog. Fog layers spawn these.",
    .layer = LAYER_FOG,
    .keep_on_reset = true,
    .defaults = {.sprite = {.node = {.screen_space = true, .color = {255, 255, 255, 0}},
                            .top_left = true, .size = {2 * SCREEN_WIDTH, SCREEN_HEIGHT}},
                 .seconds = 6},
    .update = fog_bank_update);
