#include "last_star.h"

#include "game.h"

#include <stdio.h>

static void last_star_setup(LastStar *self) {
    LtNode *node = lt_node(self);
    if (node->position.x == 0 && node->position.y == 0) {
        lt_node_teleport(node, lt_vec2(145, 167));
    }
}

static void last_star_enter(LastStar *self, LtNode *other) {
    if (pickup_take(&self->pickup, other)) {
        game_finish_level(self->next_phase);
    }
}

static void last_star_validate(const LastStar *self) {
    int length = 0;
    sscanf(self->next_phase, "levels/%*[^/.].toml%n", &length);
    if (self->next_phase[length]) {
        lt_validate_error(lt_node(self), "next_phase",
                          "'%s' is not a level's path; write levels/NAME.toml, with no subfolder",
                          self->next_phase);
    }
}

LT_NODE_TYPE(LastStar, Pickup,
    .list = "last_star",
    .help = "Ends the level.",
    .max_count = 1,
    .layer = LAYER_PICKUPS + 2,
    .keep_on_reset = true,
    .defaults = {.pickup = {.sprite = {.node = {.hitbox = {20, 20}, .hitbox_offset = {12, 12}},
                                       .texture = "assets/sprites/last_star.png",
                                       .frame_size = {24, 24}},
                            .frame_seconds = 0.15f}},
    .exports = {LT_FIELD(LastStar, next_phase, .help = "The next level, if there is one.")},
    .setup = last_star_setup,
    .enter = last_star_enter,
    .validate = last_star_validate);
