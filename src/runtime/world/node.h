// Making, linking and removing nodes.
#pragma once

#include "runtime/base/matrix.h"
#include "runtime/world/world.h"

// With `parent` 0 the node is the root.
NodeIndex node_create(NodeIndex parent, const Type *kind);
void *node_add_script(NodeIndex index, const Type *script);

// Makes each part name its node, after one of them has been put in by other means.
void node_link_parts(NodeIndex index);

// For tools, between steps. Scripts count from 1, as parts do.
void node_move_script(NodeIndex index, uint32_t from, uint32_t to);
void node_remove_script(NodeIndex index, uint32_t part); // After its `destroy`.

// A new instance of a type, holding its defaults.
void *part_create(const Type *type);

void node_link(NodeIndex index, NodeIndex parent); // As its last child.
void node_unlink(NodeIndex index);

// Marks a node and all below it as dead. They go into `world->dying`, in tree order.
void node_kill(NodeIndex index);
void node_kill_unborn(NodeIndex index); // The same for a new node, with no `destroy` to follow.
void nodes_free_dead(void);

// Whether a reset leaves it as it is, for its own sake and not its parent's.
bool node_is_kept(NodeIndex index);

// The next node in tree order, dead or alive, within the tree that starts at `top` (0: all).
NodeIndex node_after(NodeIndex index, NodeIndex top);
NodeIndex node_after_children(NodeIndex index, NodeIndex top);

int node_compare(NodeIndex a, NodeIndex b); // By tree order.
bool node_is_within(NodeIndex index, NodeIndex top);

// The part of that type, or built on it, or NULL.
void *node_part(NodeIndex index, const Type *type);

// From the node's coordinates to its parent's and to the world's. `blend` is 1 for where it is, 0
// for where it was as the step began, or anything between.
Transform node_local_transform(NodeIndex index, double blend);
Transform node_transform(NodeIndex index, double blend);

static inline Transform node_own_transform(const LtNode *node) { // The first of those, at 1.
    return transform_make((Point){node->position.x, node->position.y}, node->rotation.z,
                          node->scale.x, node->scale.y);
}

bool node_changes_nothing(NodeIndex index); // In 2D, its own coordinates are the world's.
void node_move_to(NodeIndex index, Point in_world);

// The same in 3D. The last gives a place in the node's own coordinates.
Matrix node_local_matrix(NodeIndex index, double blend);
Matrix node_matrix(NodeIndex index, double blend);
LtVec3 node_from_world(NodeIndex index, LtVec3 in_world, double blend);

float blend_angle(float was, float now, float blend); // The short way round.

// The rest is node_table.c's.
typedef struct {
    LtVec3 position, rotation;
} LocalTransform;

LocalTransform *
node_previous_transform(NodeIndex index);       // As this step began. NULL stands for where it is.
void node_reset_interpolation(NodeIndex index); // Makes where the node is also where it was.
void nodes_reset_interpolation(void);

// Keeps where it was from now on. The second does so if a part of that type needs it.
void node_watch(NodeIndex index);
void node_watch_for(NodeIndex index, const Type *type);
