#include "world/census.h"

#include "world/node.h"

Census census;

void census_note(NodeIndex index) {
    static const LtNode nobody;
    if (census.of != world) {
        return;
    }
    while (census.nodes.count <= index) {
        vec_push(census.nodes, &nobody);
        vec_push(census.marks, 0);
    }
    const NodeSlot *slot = slot_at(index);
    census.nodes.items[index] = slot->kind.data ? slot->kind.data : &nobody;
    census.marks.items[index] =
        (slot->is_watched ? CENSUS_WATCHED : 0) | (slot->dead ? CENSUS_DEAD : 0);
}

void census_catch_up(void) {
    if (census.revision == tree_revision) {
        return;
    }
    census.of = world;
    census.revision = tree_revision;
    census.nodes.count = census.marks.count = 0;
    for (NodeIndex index = 0; index < world->slots.count; index++) {
        for (uint32_t i = 0; node_at(index) && i < part_count(index); i++) {
            node_watch_for(index, part_type(part_at(index, i))); // A reload may add a `draw`.
        }
        if (node_at(index) && slot_at(index)->first_child) {
            node_watch(index);
        }
        census_note(index);
    }
}

// Any hook may have given any node a hitbox, so all must be looked at. That goes backwards: the
// updates have left the last nodes in the processor's cache, and will next want the first.
void census_list_hitboxes(NodeIndexes *list) {
    census_catch_up();
    list->count = 0;
    const LtNode *const *nodes = census.nodes.items;
    for (NodeIndex index = census.nodes.count; index-- > 1;) {
        const LtVec3 *size = &nodes[index]->hitbox;
        __builtin_prefetch(&nodes[index > LOOK_AHEAD ? index - LOOK_AHEAD : 0]->hitbox);
        if (size->x > 0 && size->y > 0 && !(census.marks.items[index] & CENSUS_DEAD)) {
            vec_push(*list, index);
        }
    }
    for (uint32_t low = 0, high = list->count; low + 1 < high; low++, high--) {
        NodeIndex swapped = list->items[low];
        list->items[low] = list->items[high - 1];
        list->items[high - 1] = swapped;
    }
}
