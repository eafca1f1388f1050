// Finds the pairs in a hierarchy. Whether two boxes overlap is as good as random, so the processor
// would guess such branches wrong. The search has few: it writes each candidate down, and counts it
// only if it is good.
#include "runtime/physics/2d/bvh.h"

enum { BATCH = 64 };

typedef double Lanes __attribute__((vector_size(16), aligned(8), may_alias)); // An x and a y.

typedef struct {
    const BvhNode *nodes[2];
} Pair;

// As box_overlaps with no margin, but on both axes at once, which takes a fifth off the search.
static bool overlap(const Box *a, const Box *b) {
    __auto_type both = (*(const Lanes *)a->max > *(const Lanes *)b->min) &
                       (*(const Lanes *)b->max > *(const Lanes *)a->min);
    return both[0] & both[1] & 1;
}

static void pair_items(const BvhItem *a, const BvhItem *b, BvhPairFn *fn) {
    if (overlap(&a->box, &b->box) && a->layers & b->mask && b->layers & a->mask) {
        fn(a, b);
    }
}

static void pair_within(const Bvh *bvh, const BvhNode *leaf, BvhPairFn *fn) {
    const BvhItem *items = bvh->items.items + leaf->first;
    for (uint32_t i = 1; i < leaf->count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            pair_items(&items[j], &items[i], fn);
        }
    }
}

static uint32_t list_near(const Bvh *bvh, const BvhNode *leaf, const Box *box,
                          const BvhItem *near[BVH_LEAF_SIZE]) {
    const BvhItem *items = bvh->items.items + leaf->first;
    uint32_t count = 0;
    for (uint32_t i = 0; i < leaf->count; i++) {
        near[count] = &items[i];
        count += overlap(&items[i].box, box);
    }
    return count;
}

static void pair_leaves(const Bvh *bvh, const BvhNode *a, const BvhNode *b, BvhPairFn *fn) {
    const BvhItem *of_a[BVH_LEAF_SIZE], *of_b[BVH_LEAF_SIZE];
    uint32_t a_count = list_near(bvh, a, &b->box, of_a);
    uint32_t b_count = a_count ? list_near(bvh, b, &a->box, of_b) : 0;
    for (uint32_t i = 0; i < a_count; i++) {
        for (uint32_t j = 0; j < b_count; j++) {
            // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): all that it counted, it wrote.
            pair_items(of_a[i], of_b[j], fn);
        }
    }
}

static inline bool may_meet(const BvhNode *a, const BvhNode *b) {
    bool a_shows = a->layers & b->mask, b_shows = b->layers & a->mask;
    return a_shows & b_shows & overlap(&a->box, &b->box);
}

// Takes at most BATCH pairs that may meet, and opens the larger branch of each.
static void descend(const Bvh *bvh, const Pair *pairs, uint32_t count, BvhPairFn *fn) {
    Pair below[2 * BATCH];
    uint8_t of_leaves[BATCH];
    uint32_t below_count = 0, leaf_count = 0;
    for (uint32_t at = 0; at < count; at++) {
        const BvhNode *const *two = pairs[at].nodes;
        bool a_opens = !two[0]->count, b_opens = !two[1]->count, either = a_opens | b_opens;
        bool b_is_larger = bvh_girth(two[1]) > bvh_girth(two[0]);
        int opened = b_opens & (!a_opens | b_is_larger);
        of_leaves[leaf_count] = (uint8_t)at;
        leaf_count += !either;
        const BvhNode *children = &bvh->nodes.items[two[opened]->first * either];
        for (int i = 0; i < 2; i++) {
            below[below_count] = (Pair){{&children[i], two[!opened]}};
            below_count += either & may_meet(&children[i], two[!opened]);
        }
    }
    for (uint32_t at = 0; at < leaf_count; at++) {
        pair_leaves(bvh, pairs[of_leaves[at]].nodes[0], pairs[of_leaves[at]].nodes[1], fn);
    }
    for (uint32_t at = 0; at < below_count; at += BATCH) {
        descend(bvh, below + at, below_count - at < BATCH ? below_count - at : BATCH, fn);
    }
}

// Any two items share a leaf, or else lie under the two children of exactly one branch.
void bvh_each_pair(const Bvh *bvh, BvhPairFn *fn) {
    Pair siblings[BATCH];
    uint32_t count = 0;
    VEC_EACH (bvh->nodes, node) {
        if (!node->count) {
            const BvhNode *children = &bvh->nodes.items[node->first];
            siblings[count] = (Pair){{&children[0], &children[1]}};
            count += may_meet(&children[0], &children[1]);
        } else if (node->layers & node->mask) {
            pair_within(bvh, node, fn);
        }
        if (count == BATCH) {
            descend(bvh, siblings, count, fn);
            count = 0;
        }
    }
    descend(bvh, siblings, count, fn);
}
