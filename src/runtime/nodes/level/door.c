#include "runtime/nodes/level/door.h"

#include "runtime/base/log.h"
#include "runtime/nodes/3d/camera3d.h"
#include "runtime/physics/hitbox.h"
#include "runtime/world/node.h"

#include <string.h>

#define SIDE_2D 16

static const LtVec3 size_2d = {SIDE_2D, SIDE_2D, 0}, size_3d = {1, 2, 1};

static bool has_size(const LtDoor *door, LtVec3 size) {
    LtVec3 own = door->node.hitbox;
    return own.x == size.x && own.y == size.y && own.z == size.z;
}

void door_fit(LtDoor *door) {
    if (has_size(door, size_2d) && game_is_3d()) {
        LtVec3 *offset = &door->node.hitbox_offset;
        door->node.hitbox = size_3d;
        offset->y = offset->y == 0 ? size_3d.y / 2 : offset->y;
    }
}

bool door_unfit(LtDoor *door, const LtDoor *written) {
    if (!has_size(written, size_2d) || !has_size(door, size_3d)) {
        return false;
    }
    LtVec3 *offset = &door->node.hitbox_offset;
    door->node.hitbox = size_2d;
    offset->y = offset->y == size_3d.y / 2 ? written->node.hitbox_offset.y : offset->y;
    return true;
}

// In 3D, one who has only dropped, or been lifted, by up to their own height has not left it.
static bool holds(const LtDoor *door, const LtNode *player) {
    if (!player || !hitbox_has_depth(player->index_) || !hitbox_has_depth(door->node.index_)) {
        return lt_node_overlaps(&door->node, player);
    }
    Box3 own = hitbox3_of(door->node.index_, 1), other = hitbox3_of(player->index_, 1);
    float height = other.max.y - other.min.y;
    own.min.y -= height;
    own.max.y += height;
    return hitboxes3_overlap(&door->node, &own, player, &other);
}

static bool is_paired(const LtDoor *door) {
    return door->scene && *door->scene && door->pair && *door->pair;
}

// A door that is made or changed around a player who is already in play must not take them away.
// Before the first step they may have no hitbox yet, and then its next `update` looks.
static void door_setup(LtDoor *self) {
    door_fit(self);
    const NodeIndex *first_new = vec_find(world->awaiting_setup, index, *index);
    bool scene_is_new = first_new && *first_new == world->root;
    const LtNode *player = lt_player();
    bool may_touch = !player || !hitbox_exists(player->index_) || holds(self, player);
    self->waiting |= !scene_is_new && may_touch;
}

static void door_update(LtDoor *self, float dt) {
    (void)dt;
    const LtNode *player = lt_player();
    if (player && hitbox_exists(player->index_)) { // They may have come since its `setup`.
        if (game_is_3d()) {
            door_fit(self);
        } else {
            door_unfit(self, &(LtDoor){.node.hitbox = size_2d});
        }
    }
    self->waiting = self->waiting && holds(self, player);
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

static void put_on(LtNode *player, const LtDoor *door) {
    LtCharacterMover3D *mover = lt_node_as(player, LtCharacterMover3D);
    if (game_is_3d()) {
        lt_node_set_world_position_3d(player, lt_node_world_position_3d(&door->node));
    } else {
        node_move_to(player->index_, node_transform(door->node.index_, 1).origin);
    }
    if (mover) {
        mover->velocity = (LtVec3){0};
    }
    node_reset_interpolation(player->index_);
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
            put_on(player, door);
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
    .defaults = {.node.hitbox = {SIDE_2D, SIDE_2D}},
    .exports = {
        LT_FIELD(LtDoor, scene, .scene = true,  .help = "Where it leads."),
        LT_FIELD(LtDoor, pair, .node_in = "scene", .node_kind = "Door",  .help = "The door there."),
    },
    .setup = door_setup,
    .update = door_update,
    .enter = door_enter,
    .validate = door_validate);
