#include "pickup.h"

#include "check.h"
#include "effect.h"
#include "player.h"

bool pickup_take(Pickup *pickup, const LtNode *other) {
    const Player *player = lt_node_as(other, Player);
    if (!player || player->hearts <= 0) {
        return false;
    }
    LtNode *node = lt_node(pickup);
    lt_log(LT_LOG_DEBUG, "picked up %s at %.0f, %.0f", lt_node_name(node), node->position.x,
           node->position.y);
    effect_sparkle(lt_rect_center(lt_node_hitbox(node)));
    if (pickup->sound) {
        sound_play(pickup->sound);
    }
    lt_node_destroy(node);
    return true;
}

static void pickup_update(Pickup *self, float dt) {
    (void)dt;
    if (self->frame_seconds > 0) {
        int lead = (int)fabsf(lt_node(self)->position.x) / 24; // A row of them makes a wave.
        self->sprite.frame = frame_every(self->frame_seconds) + lead;
    }
}

static void pickup_validate(const Pickup *self) {
    check_placed(lt_node(self), self->sprite.frame_size.x);
}

LT_NODE_TYPE(Pickup, LtSprite,
    .code_only = true,
    .category = "Pickups",
    .help = "The base of things that the player collects.",
    .layer = LAYER_PICKUPS,
    .defaults = {.sprite = {.node = {.hitbox = {16, 16}, .hitbox_offset = {8, 8}},
                            .frame_size = {16, 16}, .top_left = true}},
    .update = pickup_update,
    .validate = pickup_validate);
