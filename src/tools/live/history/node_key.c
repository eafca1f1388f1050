#include "tools/live/history/node_key.h"

#include "runtime/world/node.h"

#include <glib.h>

NodeKey node_key_of(const LtNode *node) {
    NodeKey key = {lt_node_ref(node), world->slots.count, 0, 0};
    for (NodeIndex each = key.ref.index; each; each = slot_at(each)->parent) {
        const NodeSlot *slot = slot_at(each);
        key.path =
            (key.path * 31 + (details_at(each)->name ? g_str_hash(details_at(each)->name) : 0)) *
                31 +
            slot->kind.type;
    }
    for (size_t i = 0; node && i < sizeof node->position; i++) {
        key.position = key.position * 31 + ((const uint8_t *)&node->position)[i];
    }
    return key;
}

LtNode *node_key_find(NodeKey key) {
    LtNode *node = lt_ref_get(key.ref);
    if (node && key.slots == world->slots.count && node_key_of(node).path == key.path) {
        return node;
    }
    LtRef with_path = {0}, with_position = {0}; // The second has the path too.
    int paths = 0, positions = 0;
    for (NodeIndex each = world->root; each; each = node_after(each, 0)) {
        NodeKey other = node_key_of(node_at(each));
        if (slot_at(each)->dead || other.path != key.path) {
            continue;
        }
        with_path = other.ref;
        paths++;
        if (other.position == key.position) {
            with_position = other.ref;
            positions++;
        }
    }
    return paths == 1 ? lt_ref_get(with_path) : positions == 1 ? lt_ref_get(with_position) : NULL;
}
