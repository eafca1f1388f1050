#include "runtime/world/invariants.h"

#include "runtime/base/heap.h"
#include "runtime/world/node.h"
#include "runtime/world/node_table.h"

#include <assert.h>

static void check_children(NodeIndex parent) {
    NodeIndex previous = 0;
    for (NodeIndex child = slot_at(parent)->first_child; child; child = slot_at(child)->next) {
        const NodeSlot *slot = slot_at(child);
        assert(slot->parent == parent && slot->previous == previous);
        assert(!previous || slot_at(previous)->ordinal < slot->ordinal);
        previous = child;
    }
    assert(slot_at(parent)->last_child == previous);
}

static void check_parts(NodeIndex index) {
    for (uint32_t i = 0; i < part_count(index); i++) {
        const Part *part = part_at(index, i);
        assert(heap_contains(part_data(part)) && part->type < types_current()->by_id.count);
        assert(part_type(part)->is_script == (i > 0));
    }
}

// The node table may be out of date, so long as it knows that it is.
static void check_node_table(NodeIndex index) {
    if (node_table.of == world && node_table.revision == tree_revision) {
        assert(node_table.nodes.items[index] == slot_at(index)->kind.at);
        assert(slot_at(index)->dead == !!(node_table.marks.items[index] & NODE_MARK_DEAD));
    }
}

void world_check(void) {
    enum { MOST_NODES = 5000 }; // Tests of larger worlds would take too long.
    if (!world || world->slots.count > MOST_NODES) {
        return;
    }
    heap_check();
    uint32_t found = 1; // The first slot stands for no node.
    for (NodeIndex index = world->root; index; index = node_after(index, 0), found++) {
        check_children(index);
        check_parts(index);
        check_node_table(index);
    }
    for (NodeIndex index = world->first_free; index; index = slot_at(index)->next, found++) {
        assert(slot_at(index)->dead && !node_at(index));
    }
    assert(found == world->slots.count); // Each slot is in the tree, or else free.
}
