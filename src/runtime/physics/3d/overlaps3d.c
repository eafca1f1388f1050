#include "runtime/physics/3d/overlaps3d.h"

#include "runtime/base/host.h"
#include "runtime/physics/3d/mover3d.h"
#include "runtime/physics/3d/triangles.h"
#include "runtime/physics/hitbox.h"
#include "runtime/world/node.h"

// Both are rebuilt in each step.
static Bvh3 tree;
static VEC(Box3) boxes; // By node index. Empty for a node that is not in the tree.

typedef struct {
    NodeIndex node;
    PairFn tell;
    Box3 start; // Of a mover's hitbox, on one stretch of its way.
    LtVec3 motion;
} Searcher;

static bool (*OPTIONAL_LINK ride)(LtCharacterMover3D *mover);

void overlaps3d_add_movers(void) {
    ride = mover3d_ride;
}

bool overlaps3d_ride(const NodeIndexes *nodes_3d) {
    if (!ride) {
        return false;
    }
    const Type *mover_kind = nodes_3d->count ? type_by_name("LtCharacterMover3D") : NULL;
    bool any_rode = false;
    VEC_EACH (*nodes_3d, index) {
        LtCharacterMover3D *mover = node_part(*index, mover_kind);
        any_rode |= mover && node_hand_out(*index) && ride(mover);
    }
    return any_rode;
}

static void try_pair(uint32_t other, void *data) {
    const Searcher *asker = data;
    if (other > asker->node && hitboxes3_overlap(node_at(asker->node), &boxes.items[asker->node],
                                                 node_at(other), &boxes.items[other])) {
        asker->tell(asker->node, other);
    }
}

// Only what it met on the way counts: not what it started in, nor what it merely grazed.
static void try_crossing(uint32_t other, void *data) {
    const Searcher *asker = data;
    if (node_at(other)->body || node_is_within(other, asker->node) ||
        !hitbox_layers_meet(node_at(asker->node), node_at(other))) {
        return;
    }
    Box3 inner = box3_grown(boxes.items[other], -1e-3f);
    Vector low = vector_sub(vector_of(inner.min), vector_of(asker->start.max));
    Vector high = vector_sub(vector_of(inner.max), vector_of(asker->start.min));
    Vector half = vector_scale(vector_sub(high, low), 0.5);
    double enter = 0, leave = 0;
    if (box3_crossing(vector_add(low, half), half, vector_of(asker->motion), &enter, &leave) &&
        enter >= 0 && enter <= 1) {
        asker->tell(asker->node, other);
    }
}

static Box3 box3_moved(Box3 box, LtVec3 by) {
    return (Box3){lt_vec3_add(box.min, by), lt_vec3_add(box.max, by)};
}

static void follow_trail(const Trail3 *trail, PairFn cross) {
    const LtCharacterMover3D *mover = (const LtCharacterMover3D *)lt_ref_get(trail->mover);
    NodeIndex index = trail->mover.index;
    if (!mover || box3_is_empty(boxes.items[index]) || mover3d_has_jumped(mover)) {
        return;
    }
    Searcher asker = {index, cross,
                      box3_moved(boxes.items[index], lt_vec3_sub(trail->from, mover->rest_)),
                      lt_vec3_sub(trail->to, trail->from)};
    Box3 area = box3_union(asker.start, box3_moved(asker.start, asker.motion));
    bvh3_query(&tree, &area, try_crossing, &asker);
}

void overlaps3d_find(const NodeIndexes *nodes_3d, PairFn overlap, PairFn cross) {
    tree.items.count = boxes.count = 0;
    if (!nodes_3d->count) {
        return;
    }
    while (boxes.count < world->slots.count) {
        vec_push(boxes, BOX3_EMPTY);
    }
    VEC_EACH (*nodes_3d, index) {
        Box3 box = hitbox3_of(*index, 1);
        if (box3_is_sound(&box)) {
            boxes.items[*index] = box;
            vec_push(tree.items, (Bvh3Item){box, *index});
        }
    }
    bvh3_build(&tree);
    VEC_EACH (tree.items, item) {
        bvh3_query(&tree, &item->box, try_pair, &(Searcher){.node = item->id, .tell = overlap});
    }
    VEC_EACH (mover3d_trails, trail) {
        follow_trail(trail, cross);
    }
}

bool overlaps3d_is_unmoved(NodeIndex index) {
    Box3 box = hitbox3_of(index, 1);
    return index < boxes.count && box3_equals(&box, &boxes.items[index]);
}
