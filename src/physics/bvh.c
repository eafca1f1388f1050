#include "physics/bvh.h"

// Past DEEP, splits go by count instead of by place, which bounds the depth whatever the boxes.
enum { LEAF_SIZE = 8, DEEP = 40 };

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

static void build_node(Bvh *bvh, uint32_t at, uint32_t first, uint32_t count, int depth) {
    BvhItem *items = bvh->items.items + first;
    if (count <= LEAF_SIZE) {
        Box box = items[0].box;
        for (uint32_t i = 1; i < count; i++) {
            box = box_union(box, items[i].box);
        }
        bvh->nodes.items[at] = (BvhNode){box, first, count};
        return;
    }
    uint32_t split = depth < DEEP ? partition(items, count) : 0;
    split = split > 0 && split < count ? split : count / 2;
    uint32_t children = bvh->nodes.count;
    vec_resize(bvh->nodes, children + 2);
    build_node(bvh, children, first, split, depth + 1);
    build_node(bvh, children + 1, first + split, count - split, depth + 1);
    Box box = box_union(bvh->nodes.items[children].box, bvh->nodes.items[children + 1].box);
    bvh->nodes.items[at] = (BvhNode){box, children, 0};
}

void bvh_build(Bvh *bvh) {
    bvh->nodes.count = 0;
    if (bvh->items.count) {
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

static void pair_leaves(const Bvh *bvh, const BvhNode *a, const BvhNode *b,
                        void (*fn)(uint32_t, uint32_t)) {
    const BvhItem *items = bvh->items.items;
    for (uint32_t i = a->first; i < a->first + a->count; i++) {
        if (!box_overlaps(&items[i].box, &b->box, 0)) {
            continue;
        }
        for (uint32_t j = a == b ? i + 1 : b->first; j < b->first + b->count; j++) {
            if (box_overlaps(&items[i].box, &items[j].box, 0)) {
                fn(items[i].id, items[j].id);
            }
        }
    }
}

static double girth(const BvhNode *node) {
    return node->box.max[0] - node->box.min[0] + node->box.max[1] - node->box.min[1];
}

static void pair_nodes(const Bvh *bvh, const BvhNode *a, const BvhNode *b,
                       void (*fn)(uint32_t, uint32_t)) {
    if (!box_overlaps(&a->box, &b->box, 0)) {
        return;
    }
    if (a->count && b->count) {
        pair_leaves(bvh, a, b, fn);
    } else if (a == b) {
        const BvhNode *children = &bvh->nodes.items[a->first];
        pair_nodes(bvh, &children[0], &children[0], fn);
        pair_nodes(bvh, &children[1], &children[1], fn);
        pair_nodes(bvh, &children[0], &children[1], fn);
    } else {
        bool open_a = b->count || (!a->count && girth(a) > girth(b));
        const BvhNode *children = &bvh->nodes.items[(open_a ? a : b)->first];
        pair_nodes(bvh, &children[0], open_a ? b : a, fn);
        pair_nodes(bvh, &children[1], open_a ? b : a, fn);
    }
}

void bvh_each_pair(const Bvh *bvh, void (*fn)(uint32_t a, uint32_t b)) {
    if (bvh->nodes.count) {
        pair_nodes(bvh, bvh->nodes.items, bvh->nodes.items, fn);
    }
}
