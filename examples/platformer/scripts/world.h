// The measures and orders that every kind shares. Units are logical pixels and seconds.
#pragma once

#include <lathe.h>

enum {
    SCREEN_WIDTH = 400,
    SCREEN_HEIGHT = 300,
    FLOOR_Y = 252,
    GAP_WIDTH = 32,
    TILE = 48,
    CELL = 16,
    GRAVITY = 800,
};

// Bands for `.layer`, back to front. A kind adds a little to order itself within its band.
enum {
    LAYER_BACKDROP = 10,
    LAYER_TERRAIN = 20,
    LAYER_PICKUPS = 40,
    LAYER_LIQUID = 50,
    LAYER_HAZARDS = 60,
    LAYER_PLAYER = 70,
    LAYER_FOG = 80,
    LAYER_INTERFACE = 90,
};

// For `.order`. Everything else moves at 0: after the player, and before hits are counted.
enum { ORDER_PLAYER = -10, ORDER_RULES = 10, ORDER_CAMERA = 20 };

// The collision layer of the surfaces that a climber passes through.
enum { COLLIDE_LEDGE = 2 };

// Makes `rect`, in the node's own coordinates, a surface that holds from above.
static inline void make_ledge(LtNode *node, LtRect rect) {
    lt_node_set_hitbox(node, rect);
    node->body = LT_BODY_ONE_WAY;
    node->collision_layer = COLLIDE_LEDGE;
}

// A frame number that goes up by one every `seconds`. A sprite wraps it around its sheet.
static inline int frame_every(float seconds) {
    return (int)(lt_time() / seconds);
}

// One step of a surface that has given way, whose `speed` starts at zero.
// The node goes once it is out of sight.
static inline void fall_away(LtNode *node, float *speed, float dt) {
    *speed = fmaxf(*speed, 20) + 250 * dt;
    node->position.y += *speed * dt;
    if (node->position.y > SCREEN_HEIGHT + 64) {
        lt_node_destroy(node);
    }
}
