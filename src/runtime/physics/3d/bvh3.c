#include "runtime/physics/3d/bvh3.h"

#include <float.h>

// Past DEEP, splits go by count instead of by place, which bounds the depth whatever the boxes.
enum { LEAF_SIZE = 4, DEEP = BVH3_MAX_DEPTH - 34 };

static LtVec3 twice_center(const Bvh3Item *item) {
    return lt_vec3_add(item->box.min, item->box.max);
}

// Splits the items' centres down the middle of their longest side. Gives the first part's size.
static uint32_t partition(Bvh3Item *items, uint32_t count) {
    Box3 centers = BOX3_EMPTY;
    for (uint32_t i = 0; i < count; i++) {
        centers = box3_with(centers, twice_center(&items[i]));
    }
    LtVec3 size = lt_vec3_sub(centers.max, centers.min);
    LtVec3 axis = size.x >= size.y && size.x >= size.z ? lt_vec3(1, 0, 0)
                  : size.z >= size.y                   ? lt_vec3(0, 0, 1)
                                                       : lt_vec3(0, 1, 0);
    float middle = lt_vec3_dot(box3_center(centers), axis);
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (lt_vec3_dot(twice_center(&items[i]), axis) < middle) {
            Bvh3Item swapped = items[below];
            items[below++] = items[i];
            items[i] = swapped;
        }
    }
    return below;
}

static Box3 build_node(Bvh3 *bvh, uint32_t at, uint32_t first, uint32_t count, int depth) {
    Bvh3Item *items = bvh->items.items + first;
    Box3 box = BOX3_EMPTY;
    if (count <= LEAF_SIZE) {
        for (uint32_t i = 0; i < count; i++) {
            box = box3_union(box, items[i].box);
        }
    } else {
        uint32_t split = depth < DEEP ? partition(items, count) : 0, children = bvh->nodes.count;
        split = split > 0 && split < count ? split : count / 2;
        vec_resize(bvh->nodes, children + 2);
        box = build_node(bvh, children, first, split, depth + 1);
        box =
            box3_union(box, build_node(bvh, children + 1, first + split, count - split, depth + 1));
        first = children;
        count = 0;
    }
    Box3 padded = box3_grown(box, FLT_EPSILON * box3_magnitude(&box));
    LtVec3 half = lt_vec3_scale(lt_vec3_sub(padded.max, padded.min), 0.5f);
    bvh->nodes.items[at] = (Bvh3Node){box3_center(box), first, half, count};
    return box;
}

void bvh3_build(Bvh3 *bvh) {
    bvh->nodes.count = 0;
    if (bvh->items.count) {
        vec_push(bvh->nodes, (Bvh3Node){0});
        build_node(bvh, 0, 0, bvh->items.count, 0);
    }
}

void bvh3_query(const Bvh3 *bvh, const Box3 *box, void (*fn)(uint32_t id, void *data), void *data) {
    uint32_t pending[BVH3_MAX_DEPTH], count = bvh->nodes.count > 0;
    pending[0] = 0;
    while (count) {
        const Bvh3Node *node = &bvh->nodes.items[pending[--count]];
        Box3 around = {lt_vec3_sub(node->center, node->half),
                       lt_vec3_add(node->center, node->half)};
        if (!box3_meets(&around, box, 0)) {
            continue;
        }
        if (!node->count) {
            pending[count++] = node->first + 1;
            pending[count++] = node->first;
        }
        for (uint32_t i = node->first; i < node->first + node->count; i++) {
            if (box3_meets(&bvh->items.items[i].box, box, 0)) {
                fn(bvh->items.items[i].id, data);
            }
        }
    }
}
