#include "runtime/physics/2d/bvh.h"

#include <string.h>

// Past DEEP, splits go by count instead of by place, which bounds the depth whatever the boxes.
enum { DEEP = 40 };

static double center_of(const BvhItem *item, int axis) {
    return (item->box.min[axis] + item->box.max[axis]) / 2;
}

// Splits the items' centres down the middle of their longer side. Gives the size of the first part.
static uint32_t partition(BvhItem *items, uint32_t count) {
    Box centers = box_at((Point){center_of(items, 0), center_of(items, 1)});
    for (uint32_t i = 1; i < count; i++) {
        Point center = {center_of(&items[i], 0), center_of(&items[i], 1)};
        centers = box_union(centers, box_at(center));
    }
    int axis = centers.max[1] - centers.min[1] > centers.max[0] - centers.min[0];
    double middle = (centers.min[axis] + centers.max[axis]) / 2;
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (center_of(&items[i], axis) < middle) {
            BvhItem swapped = items[below];
            items[below++] = items[i];
            items[i] = swapped;
        }
    }
    return below;
}

static Box box_around(const BvhItem *items, uint32_t count) {
    Box box = items[0].box;
    for (uint32_t i = 1; i < count; i++) {
        box = box_union(box, items[i].box);
    }
    return box;
}

static void build_node(Bvh *bvh, uint32_t at, uint32_t first, uint32_t count, int depth) {
    BvhItem *items = bvh->items.items + first;
    if (count <= BVH_LEAF_SIZE) {
        bvh->nodes.items[at] = (BvhNode){box_around(items, count), first, .count = count};
        return;
    }
    uint32_t split = depth < DEEP ? partition(items, count) : 0;
    split = split > 0 && split < count ? split : count / 2;
    uint32_t children = bvh->nodes.count;
    vec_resize(bvh->nodes, children + 2);
    build_node(bvh, children, first, split, depth + 1);
    build_node(bvh, children + 1, first + split, count - split, depth + 1);
    Box box = box_union(bvh->nodes.items[children].box, bvh->nodes.items[children + 1].box);
    bvh->nodes.items[at] = (BvhNode){box, .first = children};
}

void bvh_build(Bvh *bvh) {
    bvh->nodes.count = 0;
    if (bvh->items.count) {
        vec_reserve(bvh->nodes, 2 * bvh->items.count); // The most that there can be.
        vec_push(bvh->nodes, (BvhNode){0});
        build_node(bvh, 0, 0, bvh->items.count, 0);
    }
}

static bool touches(const Box *a, const Box *b) {
    return box_depth(a, b, 0) >= 0 && box_depth(a, b, 1) >= 0;
}

static void query_node(const Bvh *bvh, const BvhNode *node, const Box *box, NodeIndexes *found) {
    if (!touches(&node->box, box)) {
        return;
    }
    if (!node->count) {
        query_node(bvh, &bvh->nodes.items[node->first], box, found);
        query_node(bvh, &bvh->nodes.items[node->first + 1], box, found);
    }
    for (uint32_t i = node->first; i < node->first + node->count; i++) {
        if (touches(&bvh->items.items[i].box, box)) {
            vec_push(*found, bvh->items.items[i].id);
        }
    }
}

void bvh_query(const Bvh *bvh, const Box *box, NodeIndexes *found) {
    if (bvh->nodes.count) {
        query_node(bvh, bvh->nodes.items, box, found);
    }
}

// Children come after their parents. Gives the sum of the girths.
static double refit(Bvh *bvh) {
    double sum = 0;
    for (uint32_t at = bvh->nodes.count; at-- > 0;) {
        BvhNode *node = &bvh->nodes.items[at];
        if (node->count) {
            const BvhItem *items = bvh->items.items + node->first;
            node->box = box_around(items, node->count);
            node->layers = node->mask = 0;
            for (uint32_t i = 0; i < node->count; i++) {
                node->layers |= items[i].layers;
                node->mask |= items[i].mask;
            }
        } else {
            const BvhNode *a = &bvh->nodes.items[node->first], *b = a + 1;
            *node = (BvhNode){box_union(a->box, b->box), node->first, 0, a->layers | b->layers,
                              a->mask | b->mask};
        }
        sum += bvh_girth(node);
    }
    return sum;
}

void bvh_follow(Bvh *bvh, const NodeIndexes *ids, const BvhItem *by_id) {
    size_t bytes = ids->count * sizeof *ids->items;
    if (ids->count == bvh->ids.count && (!bytes || !memcmp(ids->items, bvh->ids.items, bytes))) {
        VEC_EACH (bvh->items, item) {
            *item = by_id[item->id];
        }
        if (refit(bvh) <= 1.25 * bvh->girth) {
            return;
        }
    } else {
        bvh->ids.count = bvh->items.count = 0;
        VEC_EACH (*ids, id) {
            vec_push(bvh->ids, *id);
            vec_push(bvh->items, by_id[*id]);
        }
    }
    bvh_build(bvh);
    bvh->girth = refit(bvh);
}
