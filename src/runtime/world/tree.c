// Reading the tree. Nothing here changes it.
#include "runtime/world/node.h"

#include "runtime/world/node_changes.h"

NodeIndex node_after_children(NodeIndex index, NodeIndex top) {
    for (; index && index != top; index = slot_at(index)->parent) {
        if (slot_at(index)->next) {
            return slot_at(index)->next;
        }
    }
    return 0;
}

NodeIndex node_after(NodeIndex index, NodeIndex top) {
    NodeIndex child = slot_at(index)->first_child;
    return child ? child : node_after_children(index, top);
}

static int depth_of(NodeIndex index) {
    int depth = 0;
    for (; index; index = slot_at(index)->parent) {
        depth++;
    }
    return depth;
}

// Tree order without a walk: climb to the two ancestors that are siblings, whose ordinals tell. An
// ancestor comes before all below it.
int node_compare(NodeIndex a, NodeIndex b) {
    const NodeSlot *one = slot_at(a), *other = slot_at(b);
    if (one->parent == b || other->parent == a) {
        return one->parent == b ? 1 : -1;
    }
    int deeper = one->parent == other->parent ? 0 : depth_of(a) - depth_of(b);
    for (int up = 0; up < deeper; up++) {
        one = slot_at(one->parent);
    }
    for (int up = 0; up < -deeper; up++) {
        other = slot_at(other->parent);
    }
    while (one->parent != other->parent) {
        one = slot_at(one->parent);
        other = slot_at(other->parent);
    }
    return one == other ? COMPARE(deeper, 0) : COMPARE(one->ordinal, other->ordinal);
}

bool node_is_within(NodeIndex index, NodeIndex top) {
    while (index && index != top) {
        index = slot_at(index)->parent;
    }
    return index != 0;
}

LtRef lt_node_ref(const LtNode *node) {
    return node ? (LtRef){node->index_, slot_of(node)->generation} : (LtRef){0};
}

LtNode *lt_ref_get(LtRef ref) {
    if (ref.index >= world->slots.count) {
        return NULL;
    }
    const NodeSlot *slot = slot_at(ref.index);
    return slot->generation == ref.generation && !slot->dead ? node_hand_out(ref.index) : NULL;
}

const char *lt_node_kind(const LtNode *node) {
    return node ? part_type(&slot_of(node)->kind)->name : "";
}

const char *lt_node_name(const LtNode *node) {
    return node && details_of(node)->name ? details_of(node)->name : lt_node_kind(node);
}

void *node_part(NodeIndex index, const Type *type) {
    const NodeSlot *slot = slot_at(index);
    if (!type->is_script) {
        return type_is(part_type(&slot->kind), type) ? part_data(&slot->kind) : NULL;
    }
    EACH_SCRIPT (index, script) {
        if (script->type == type->id) {
            return part_data(script);
        }
    }
    return NULL;
}
