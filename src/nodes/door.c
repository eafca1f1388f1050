#include "nodes/door.h"

#include "core/log.h"
#include "physics/hitbox.h"
#include "world/node.h"

#include <string.h>

static bool is_paired(const LtDoor *door) {
    return door->scene && *door->scene && door->pair && *door->pair;
}

// A door that is made or changed around a player who is already in play must not take them away.
// Before the first step they may have no hitbox yet, and then its next `update` looks.
static void door_setup(LtDoor *self) {
    bool scene_is_new =
        world->awaiting_setup.count && world->awaiting_setup.items[0].index == world->root;
    const LtNode *player = lt_player();
    bool may_touch =
        !player || !hitbox_exists(player->index_) || lt_node_overlaps(&self->node, player);
    self->waiting |= !scene_is_new && may_touch;
}

static void door_update(LtDoor *self, float dt) {
    (void)dt;
    self->waiting = self->waiting && lt_node_overlaps(&self->node, lt_player());
}

static void door_enter(LtDoor *self, LtNode *other) {
    if (other != lt_player() || self->waiting) {
        return;
    }
    if (is_paired(self)) {
        lt_scene_change(self->scene);
        world->arrival = text_intern(self->pair);
    } else {
        log_warn_once("the door '%s' in '%s' is unpaired and leads nowhere; pair it with `link`",
                      lt_node_name(&self->node), lt_scene_name());
    }
}

static void door_validate(const LtDoor *self) {
    if (!is_paired(self)) {
        lt_validate_warning(&self->node, NULL,
                            "the door '%s' is unpaired; give it a scene and a pair, or use `link`",
                            lt_node_name(&self->node));
    }
}

void door_arrive(void) {
    LtNode *player = lt_player();
    const char *name = world->arrival;
    if (!name || !player) {
        return;
    }
    world->arrival = NULL;
    LT_EACH (LtDoor, door) {
        if (name && strcmp(lt_node_name(&door->node), name) == 0) {
            node_move_to(player->index_, node_transform(door->node.index_, 1).origin);
            node_settle(player->index_);
            name = NULL;
        }
        door->waiting =
            true; // Its next `update` looks, by when the player is sure to have a hitbox.
    }
    if (name) {
        log_warn_once("there is no door '%s' in '%s' to arrive at; make it, or use `link`", name,
                      lt_scene_name());
    }
}

LT_NODE_TYPE(LtDoor, LtNode,
    .list = "doors",
    .help = "Takes the player to its pair, in this scene or another.",
    .order = -1000, // Before the player moves: a sweep out of a door also enters it.
    .defaults = {.node.hitbox = {16, 16}},
    .exports = {
        LT_FIELD(LtDoor, scene, .help = "Where it leads."),
        LT_FIELD(LtDoor, pair, .help = "The door there."),
    },
    .setup = door_setup,
    .update = door_update,
    .enter = door_enter,
    .validate = door_validate);
