#include "runtime/world/node_table.h"

#include "runtime/world/colliders.h"
#include "runtime/world/node.h"

#include <string.h>

NodeTable node_table;

void node_table_note(NodeIndex index) {
    if (node_table.of != world) {
        return;
    }
    while (node_table.nodes.count <= index) {
        vec_push(node_table.nodes, 0);
        vec_push(node_table.marks, NODE_MARK_DEAD);
    }
    const NodeSlot *slot = slot_at(index);
    node_table.nodes.items[index] = slot->kind.at;
    node_table.marks.items[index] = (slot->is_watched ? NODE_MARK_WATCHED : 0) |
                                    (slot->dead ? NODE_MARK_DEAD : 0) |
                                    (slot->kind.at && node_is_shaped(index) ? NODE_MARK_SHAPED : 0);
}

void node_table_catch_up(void) {
    if (node_table.revision == tree_revision) {
        return;
    }
    node_table.of = world;
    node_table.revision = tree_revision;
    node_table.nodes.count = node_table.marks.count = 0;
    for (NodeIndex index = 0; index < world->slots.count; index++) {
        for (uint32_t i = 0; node_at(index) && i < part_count(index); i++) {
            node_watch_for(index, part_type(part_at(index, i))); // A reload may add a `draw`.
        }
        if (node_at(index) && slot_at(index)->first_child) {
            node_watch(index);
        }
        node_table_note(index);
    }
}

// Any hook may have given any node a hitbox, so all must be looked at. That goes backwards: the
// updates have left the last nodes in the processor's cache, and will next want the first.
void node_table_list_hitboxes(NodeIndexes *list) {
    node_table_catch_up();
    list->count = 0;
    const HeapOffset *nodes = node_table.nodes.items;
    const uint8_t *marks = node_table.marks.items;
    const char *hitboxes = heap_at(offsetof(LtNode, hitbox));
    for (NodeIndex index = node_table.nodes.count; index-- > 1;) {
        const LtVec3 *size = (const LtVec3 *)(hitboxes + nodes[index]);
        if (index > LOOK_AHEAD) {
            __builtin_prefetch(hitboxes + nodes[index - LOOK_AHEAD]);
        }
        if (((size->x > 0 && size->y > 0) || marks[index] & NODE_MARK_SHAPED) &&
            !(marks[index] & NODE_MARK_DEAD)) {
            vec_push(*list, index);
        }
    }
    for (uint32_t low = 0, high = list->count; low + 1 < high; low++, high--) {
        NodeIndex swapped = list->items[low];
        list->items[low] = list->items[high - 1];
        list->items[high - 1] = swapped;
    }
}

// Where nodes were as the step began, for blending frames and sweeping hitboxes. That is kept only
// for a node that is watched: one that is drawn, has a hitbox or children, or is followed. Any
// other counts as having been where it is. A step sets all of this anew, so it is no part of the
// world.

static VEC(LocalTransform)
    previous_transforms; // By index. Only those of watched nodes that are set up mean anything.

static bool has_previous_transform(const NodeSlot *slot) {
    return slot->is_watched && slot->kind.stage != STAGE_NEW;
}

LocalTransform *node_previous_transform(NodeIndex index) {
    return has_previous_transform(slot_at(index)) && index < previous_transforms.count
               ? &previous_transforms.items[index]
               : NULL;
}

void node_reset_interpolation(NodeIndex index) {
    NodeSlot *slot = slot_at(index);
    const LtNode *node = part_data(&slot->kind);
    if (!slot->is_watched && node->hitbox.x > 0) {
        slot->is_watched = true;
        node_table_note(index);
    }
    if (has_previous_transform(slot)) {
        vec_resize(previous_transforms,
                   index < previous_transforms.count ? previous_transforms.count : index + 1);
        previous_transforms.items[index] = (LocalTransform){node->position, node->rotation};
    }
}

void node_watch(NodeIndex index) {
    if (!slot_at(index)->is_watched) {
        slot_at(index)->is_watched = true;
        node_table_note(index);
        node_reset_interpolation(index);
    }
}

// Every built-in kind but Node is drawn, or is a camera or a body.
void node_watch_for(NodeIndex index, const Type *type) {
    bool is_plain = !type->hooks[HOOK_DRAW].count && !type->is_collider;
    for (; is_plain && type->base; type = type->base) {
        is_plain = !type->built_in;
    }
    if (!is_plain) {
        node_watch(index);
    }
}

void nodes_reset_interpolation(void) {
    const uint64_t any_watched = 0x0101010101010101 * NODE_MARK_WATCHED;
    node_table_catch_up();
    uint32_t count = node_table.marks.count;
    const uint8_t *marks = node_table.marks.items;
    vec_resize(previous_transforms, count);
    for (NodeIndex index = 0; index < count; index++) {
        uint64_t eight = any_watched;
        if (index % sizeof eight == 0 && index + sizeof eight <= count) {
            memcpy(&eight, marks + index, sizeof eight);
        }
        if (!(eight & any_watched)) {
            index += sizeof eight - 1;
        } else if (marks[index] & NODE_MARK_WATCHED) {
            node_table_prefetch(index + LOOK_AHEAD, sizeof(LocalTransform));
            const LtNode *node = node_table_at(index);
            previous_transforms.items[index] = (LocalTransform){node->position, node->rotation};
        }
    }
}
