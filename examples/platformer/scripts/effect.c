#include "effect.h"

#include "world.h"

static const float FRAME_SECONDS = 0.06f;

typedef struct {
    LtSprite sprite;
    float age;
} Effect;

static void effect_spawn(const char *sheet, LtVec2 center) {
    Effect *effect = lt_node_as(lt_node_spawn(NULL, "Effect"), Effect);
    float side = lt_image_size(sheet).y;
    effect->sprite.texture = sheet;
    effect->sprite.frame_size = lt_vec2(side, side);
    lt_node_teleport(lt_node(effect), center);
    lt_group_add("unpaused", lt_node(effect));
}

void effect_sparkle(LtVec2 center) {
    effect_spawn("assets/sprites/sparkle.png", center);
}

void effect_dust(const LtNode *feet) {
    effect_spawn("assets/sprites/dust.png", lt_node_to_world(feet, lt_vec2(-8, -6)));
    effect_spawn("assets/sprites/dust.png", lt_node_to_world(feet, lt_vec2(8, -6)));
}

void sound_play(const char *name) {
    lt_sound_play(lt_intern("assets/sounds/%s.wav", name), 0.6f);
}

static void effect_update(Effect *self, float dt) {
    LtSprite *sprite = &self->sprite;
    self->age += dt;
    sprite->frame = (int)(self->age / FRAME_SECONDS);
    if (sprite->frame * sprite->frame_size.x >= lt_image_size(sprite->texture).x) {
        lt_node_destroy(lt_node(self));
    }
}

LT_NODE_TYPE(Effect, LtSprite,
    .category = "Level",
    .help = "Plays a row of square frames once, and goes.",
    .layer = LAYER_PLAYER + 1,
    .update = effect_update);
