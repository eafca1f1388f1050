#include "effect.h"

#include "world.h"

// A burst of particles that each play a row of square frames.
static LtEmitter *burst(const char *sheet, LtVec2 center, int count, float speed) {
    LtEmitter *emitter = lt_node_as(lt_node_spawn(NULL, "Emitter"), LtEmitter);
    float side = lt_image_size(sheet).y;
    emitter->texture = sheet;
    emitter->frame_size = lt_vec2(side, side);
    emitter->start_size = emitter->end_size = side;
    emitter->end_color = LT_WHITE;
    emitter->burst = count;
    emitter->velocity = lt_vec2(0, -speed);
    emitter->life = 0.35f;
    emitter->drag = 6;
    emitter->once = true;
    emitter->node.layer = LAYER_PLAYER + 1;
    lt_node_teleport(&emitter->node, center);
    lt_group_add("unpaused", &emitter->node);
    return emitter;
}

void effect_sparkle(LtVec2 center) {
    burst("assets/sprites/sparkle.png", center, 1, 0);
    LtEmitter *motes = burst(NULL, center, 8, 110);
    motes->start_size = 2;
    motes->end_size = 1;
    motes->start_color = LT_RGB(0xffe680);
    motes->spread = 360;
    motes->variation = 0.4f;
    motes->gravity.y = 200;
}

void effect_dust(const LtNode *feet) {
    for (int side = -1; side <= 1; side += 2) {
        LtVec2 at = lt_node_to_world(feet, lt_vec2(5 * side, -6));
        burst("assets/sprites/dust.png", at, 1, 0)->velocity = lt_vec2(50 * side, -8);
    }
}

void sound_play(const char *name) {
    lt_sound_play(lt_intern("assets/sounds/%s.wav", name), 0.6f);
}
