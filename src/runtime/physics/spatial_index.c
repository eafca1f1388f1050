#include "runtime/physics/spatial_index.h"

#include "runtime/world/node.h"
#include "runtime/world/node_table.h"

#include <assert.h>

static bool contains(const Box3 *outer, const Box3 *inner) {
    return outer->min.x <= inner->min.x && outer->min.y <= inner->min.y &&
           outer->min.z <= inner->min.z && outer->max.x >= inner->max.x &&
           outer->max.y >= inner->max.y && outer->max.z >= inner->max.z;
}

// A node that has moved once gets room to move on in.
static void place(SpatialIndex *index, NodeIndex node, const LtNode *self) {
    Box3 box;
    uint32_t *leaf = &index->leaves.items[node];
    assert(!*leaf || index->tree.nodes.items[*leaf].id == node);
    bool belongs = self && index->bounds(self, &box);
    index->revision += belongs || *leaf;
    if (belongs && *leaf) {
        const Box3 *known = &index->tree.nodes.items[*leaf].box;
        LtVec3 size = lt_vec3_sub(box.max, box.min);
        float room = (size.x + size.y + size.z) / 6;
        Box3 loosest = box3_grown(box, 4 * room);
        if (contains(known, &box) && contains(&loosest, known)) {
            return;
        }
        box = box3_grown(box, room);
    }
    if (*leaf) {
        box_tree_remove(&index->tree, *leaf);
    }
    *leaf = belongs ? box_tree_add(&index->tree, box, node) : 0;
}

static void place_all(SpatialIndex *index) {
    node_table_catch_up();
    for (NodeIndex node = 1; node < index->leaves.count; node++) {
        node_table_prefetch(node + LOOK_AHEAD, sizeof(LtNode));
        bool is_alive =
            node < node_table.nodes.count && !(node_table.marks.items[node] & NODE_MARK_DEAD);
        place(index, node, is_alive ? node_table_at(node) : NULL);
    }
}

static void catch_up(SpatialIndex *index) {
    while (index->leaves.count < world->slots.count) {
        vec_push(index->leaves, 0);
    }
    node_changes_count_work(world->slots.count);
    if (!node_changes_are_known(&index->cursor)) {
        place_all(index);
    }
    for (NodeIndex top = 0; (top = node_changes_next(&index->cursor));) {
        for (NodeIndex each = top; each; each = node_after(each, top)) {
            place(index, each, slot_at(each)->dead ? NULL : node_at(each));
        }
    }
}

int compare_node_indexes(const void *a, const void *b) {
    return COMPARE(*(const NodeIndex *)a, *(const NodeIndex *)b);
}

static bool add_living(uint32_t node, void *found) {
    if (!slot_at(node)->dead) {
        vec_push(*(NodeIndexes *)found, node);
    }
    return true;
}

void spatial_index_find(SpatialIndex *index, Box3 area, NodeIndexes *found) {
    catch_up(index);
    found->count = 0;
    box_tree_query(&index->tree, &area, add_living, found);
    vec_sort(*found, compare_node_indexes);
}

typedef struct {
    bool (*is_wanted)(NodeIndex node, void *user);
    void *user;
} Wanted;

static bool is_unwanted(uint32_t node, void *data) {
    const Wanted *filter = data;
    return !filter->is_wanted(node, filter->user);
}

bool spatial_index_has(SpatialIndex *index, bool (*is_wanted)(NodeIndex node, void *user),
                       void *user) {
    catch_up(index);
    return index->tree.root &&
           !box_tree_query(&index->tree, &index->tree.nodes.items[index->tree.root].box,
                           is_unwanted, &(Wanted){is_wanted, user});
}
