#include "runtime/physics/overlaps.h"

#include "runtime/base/host.h"
#include "runtime/physics/2d/bvh.h"
#include "runtime/physics/2d/mover.h"
#include "runtime/physics/2d/separation.h"
#include "runtime/physics/3d/overlaps3d.h"
#include "runtime/physics/hitbox.h"
#include "runtime/physics/rigid/step.h"
#include "runtime/world/hooks.h"
#include "runtime/world/node.h"
#include "runtime/world/node_table.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

// An overlap that has begun or ended, as `node` is to be told.
typedef struct {
    Overlap overlap;
    bool begins;
    enum { UNTOLD, TOLD, CALLED_OFF } state;
} OverlapChange;

// All of this is worked out anew in each step.
static Bvh tree;
static NodeIndexes nodes_2d;  // Those that are in it.
static VEC(BvhItem) hitboxes; // By node index.
static NodeIndexes movers;
static NodeIndexes rigids;            // Solid rigid bodies, which are not: they meet only triggers.
static bool has_shaped, has_triggers; // In `tree`.
static NodeIndexes nodes_3d;          // Those with a z, which are not in `tree`.
static Overlaps found;
static Overlaps crossed_again;     // Those that end and begin anew in this step.
static VEC(OverlapChange) changes; // By compare_changes.

int compare_overlaps(const void *left, const void *right) {
    const Overlap *a = left, *b = right;
    return a->node != b->node ? COMPARE(a->node, b->node) : COMPARE(a->other, b->other);
}

static int compare_changes(const void *left, const void *right) {
    const OverlapChange *a = left, *b = right;
    return compare_overlaps(&a->overlap, &b->overlap) ?: COMPARE(a->begins, b->begins);
}

// One pass of a radix sort, which takes no longer than the overlaps took to find.
static void sort_by_byte(Overlaps *list, bool of_node, int shift) {
    static Overlaps sorted;
    uint32_t starts[256 + 1] = {0};
    VEC_EACH (*list, each) {
        starts[((of_node ? each->node : each->other) >> shift & 255) + 1]++;
    }
    for (int digit = 1; digit < 256; digit++) {
        starts[digit] += starts[digit - 1];
    }
    vec_resize(sorted, list->count);
    VEC_EACH (*list, each) {
        sorted.items[starts[(of_node ? each->node : each->other) >> shift & 255]++] = *each;
    }
    memcpy(list->items, sorted.items, list->count * sizeof *list->items);
}

static void sort_without_repeats(Overlaps *list) {
    for (int of_node = 0; of_node < 2 && list->count; of_node++) {
        for (int shift = 0; shift < 32 && world->slots.count >> shift; shift += 8) {
            sort_by_byte(list, of_node, shift);
        }
    }
    vec_filter(*list, each, each == list->items || compare_overlaps(each - 1, each) != 0);
}

static uint32_t lower_bound(Overlap key) {
    return vec_lower_bound(world->overlaps, &key, compare_overlaps);
}

static bool was_overlapping(Overlap overlap) {
    uint32_t at = lower_bound(overlap);
    return at < world->overlaps.count && !compare_overlaps(&world->overlaps.items[at], &overlap);
}

static void gather_hitboxes(void) {
    static NodeIndexes all;
    const Type *mover_kind = type_by_name("LtCharacterMover");
    nodes_2d.count = movers.count = nodes_3d.count = rigids.count = 0;
    has_shaped = has_triggers = false;
    vec_resize(hitboxes, world->slots.count);
    node_table_list_hitboxes(&all);
    NodeIndex parent = UINT32_MAX; // Neighbours mostly share their parent and their kind.
    uint32_t kind = UINT32_MAX;
    bool is_in_world = false, is_mover = false;
    VEC_EACH (all, each) {
        NodeIndex index = *each;
        if (each + LOOK_AHEAD < all.items + all.count) {
            node_table_prefetch(each[LOOK_AHEAD], sizeof(LtNode));
            __builtin_prefetch(slot_at(each[LOOK_AHEAD]));
        }
        NodeSlot *slot = slot_at(index);
        const LtNode *node = part_data(&slot->kind);
        if (slot->kind.stage != STAGE_READY) {
            continue;
        }
        bool is_shaped = node_table.marks.items[index] & NODE_MARK_SHAPED;
        if (is_shaped && node->body && node_is_rigid(index)) {
            vec_push(rigids, index);
            continue;
        }
        if (!slot->is_watched) {
            node_watch(index);
        }
        if (slot->parent != parent) {
            parent = slot->parent;
            is_in_world = node_changes_nothing(parent);
        }
        Box box = is_in_world && node->rotation.z == 0 && !is_shaped ? hitbox_unturned(node)
                                                                     : hitbox_of(index, 1);
        hitboxes.items[index] = (BvhItem){box, index, node->collision_layer, node->collision_mask};
        if (node->hitbox.z > 0 && !is_shaped) {
            vec_push(nodes_3d, index);
        } else if (box_is_sound(&box) ||
                   (is_shaped && hitbox_exists(index) && isfinite(box.min[0] + box.max[1]))) {
            vec_push(nodes_2d, index);
            has_shaped |= is_shaped;
        } else {
            continue;
        }
        if (node->body && !slot->has_moved) {
            Box was = hitbox_of(index, 0);
            slot->has_moved = !box_equals(&box, &was);
        }
        if (slot->kind.type != kind) {
            kind = slot->kind.type;
            is_mover = type_is(part_type(&slot->kind), mover_kind);
        }
        if (is_mover) {
            vec_push(movers, index);
        } else {
            has_triggers |= !node->body;
        }
    }
}

static void add_overlap(Overlaps *list, NodeIndex a, NodeIndex b) {
    vec_push(*list, (Overlap){a, b});
    vec_push(*list, (Overlap){b, a});
}

static void on_pair(uint32_t a, uint32_t b) {
    if (hitboxes_overlap(node_table_at(a), &hitboxes.items[a].box, node_table_at(b),
                         &hitboxes.items[b].box)) {
        add_overlap(&found, a, b);
    }
}

// Their layers meet. Only if they barely overlap does it matter whether either is a body.
static void on_pair_2d(const BvhItem *a, const BvhItem *b) {
    const uint8_t *marks = node_table.marks.items;
    box_overlaps(&a->box, &b->box, hitbox_slop(a->id < b->id ? &a->box : &b->box)) &&
            !(has_shaped && (marks[a->id] | marks[b->id]) & NODE_MARK_SHAPED)
        ? add_overlap(&found, a->id, b->id)
        : on_pair(a->id, b->id);
}

static void on_pair_3d(NodeIndex a, NodeIndex b) {
    add_overlap(&found, a, b);
}

// A hitbox with a z meets one without in 2D.
static void add_mixed_pairs(void) {
    static NodeIndexes near;
    VEC_EACH (nodes_3d, index) {
        near.count = 0;
        bvh_query(&tree, &hitboxes.items[*index].box, &near);
        VEC_EACH (near, other) {
            on_pair(*index, *other);
        }
    }
}

static bool are_3d(NodeIndex a, NodeIndex b) {
    return hitbox_has_depth(a) && hitbox_has_depth(b);
}

// Whether the first shape, going by `motion` from `start`, goes into the second on the way.
static bool sweeps_into(const Shape *shape, Point start, LtVec2 motion, const Shape *other) {
    const float graze = 0.02f;
    LtVec2 offset = point_from(other->pose.origin, start);
    bool enters = false;
    for (uint32_t i = 0; i < shape->count * other->count; i++) {
        float share =
            convex_cast(&other->pieces[i / shape->count], &shape->pieces[i % shape->count], offset,
                        motion, -graze, &(Separation){0});
        if (share == 0) {
            return false;
        }
        enters |= share <= 1;
    }
    return enters;
}

// Whatever their layers. `blend` is as for hitbox_of.
static bool boxes_overlap(NodeIndex a, NodeIndex b, double blend) {
    if (are_3d(a, b)) {
        Box3 a_box = hitbox3_of(a, blend), b_box = hitbox3_of(b, blend);
        return box3_meets(&a_box, &b_box, FLT_MIN);
    }
    if (node_is_shaped(a) || node_is_shaped(b)) { // Neither is taken to have turned.
        Shape own = *shape_of(a), other = *shape_of(b);
        own.pose = shape_pose_at(a, blend);
        other.pose = shape_pose_at(b, blend);
        other.box = hitbox_of(b, blend);
        return shapes_overlap(&own, &other, 0);
    }
    Box a_box = hitbox_of(a, blend), b_box = hitbox_of(b, blend);
    return box_overlaps(&a_box, &b_box, 0);
}

// A trigger that a mover went right through overlaps it for this one step. If that happened in the
// last step too, they began this one apart, so this is another visit.
static void add_crossing(NodeIndex mover, NodeIndex trigger) {
    if (was_overlapping((Overlap){mover, trigger})) {
        if (boxes_overlap(mover, trigger, 0)) {
            return;
        }
        add_overlap(&crossed_again, mover, trigger);
    }
    add_overlap(&found, mover, trigger);
}

static bool hitboxes_share_depth(NodeIndex a, NodeIndex b) {
    Box3 a_box = hitbox3_of(a, 1), b_box = hitbox3_of(b, 1);
    return a_box.min.z < b_box.max.z && b_box.min.z < a_box.max.z;
}

// Only what it met on the way counts: not what it started in, nor what it merely grazed.
static bool trail_crosses(const Trail *trail, NodeIndex trigger, double slop) {
    NodeIndex mover = trail->mover.index;
    if (node_is_shaped(mover) || node_is_shaped(trigger)) {
        const Shape *shape = shape_of(mover);
        Point start = {shape->pose.origin.x + trail->from.min[0] - shape->box.min[0],
                       shape->pose.origin.y + trail->from.min[1] - shape->box.min[1]};
        return sweeps_into(shape, start, lt_vec2((float)trail->motion[0], (float)trail->motion[1]),
                           shape_of(trigger));
    }
    Box inner = box_grown(hitboxes.items[trigger].box, -slop);
    double share = 0;
    int axis = 0;
    return box_sweep(&trail->from, trail->motion, &inner, &share, &axis) && share >= 0;
}

static void add_crossed_triggers(const Trail *trail) {
    static NodeIndexes near;
    const LtCharacterMover *mover = (const LtCharacterMover *)lt_ref_get(trail->mover);
    NodeIndex index = trail->mover.index;
    if (!mover || !hitbox_exists(index) || slot_at(index)->kind.stage != STAGE_READY ||
        mover_has_jumped(mover)) {
        return;
    }
    Box area = box_union(trail->from, box_moved(trail->from, trail->motion));
    near.count = 0;
    bvh_query(&tree, &area, &near);
    VEC_EACH (nodes_3d, other) {
        if (!are_3d(index, *other) || hitboxes_share_depth(index, *other)) {
            vec_push(near, *other);
        }
    }
    VEC_EACH (near, other) {
        if (!node_at(*other)->body && !node_is_within(*other, index) &&
            hitbox_layers_meet(&mover->node, node_at(*other)) &&
            trail_crosses(trail, *other, hitbox_slop(&area))) {
            add_crossing(index, *other);
        }
    }
}

// A rigid body is taken to have come straight from where the solver found it.
static void add_rigid_pairs(NodeIndex index, const Type *mover_kind) {
    static NodeIndexes near;
    const LtRigidBody *body = (const LtRigidBody *)node_at(index);
    const Shape *shape = shape_of(index);
    LtVec2 motion = rigid_body_motion(index);
    bool is_fast = lt_vec2_dot(motion, motion) > shape->inner * shape->inner;
    Box area = is_fast
                   ? box_union(shape->box, box_moved(shape->box, (double[]){-motion.x, -motion.y}))
                   : shape->box;
    hitboxes.items[index].box = shape->box;
    near.count = 0;
    bvh_query(&tree, &area, &near);
    VEC_EACH (near, other) {
        const LtNode *trigger = node_at(*other);
        if (trigger->body || type_is(part_type(&slot_at(*other)->kind), mover_kind) ||
            node_is_within(*other, index) || !hitbox_layers_meet(&body->node, trigger)) {
            continue;
        }
        if (hitboxes_overlap(&body->node, &shape->box, trigger, &hitboxes.items[*other].box)) {
            add_overlap(&found, index, *other);
        } else if (is_fast &&
                   sweeps_into(shape, point_moved(shape->pose.origin, vec2_negate(motion)), motion,
                               shape_of(*other))) {
            add_crossing(index, *other);
        }
    }
}

// Makes `found` the world's overlaps, and lists the differences.
static void take_found(void) {
    const Overlaps *old = &world->overlaps;
    changes.count = 0;
    for (uint32_t i = 0, j = 0; i < old->count || j < found.count;) {
        int order = i == old->count    ? 1
                    : j == found.count ? -1
                                       : compare_overlaps(&old->items[i], &found.items[j]);
        if (order) {
            vec_push(changes, (OverlapChange){order < 0 ? old->items[i] : found.items[j], order > 0,
                                              UNTOLD});
        }
        i += order <= 0;
        j += order >= 0;
    }
    VEC_EACH (crossed_again, overlap) {
        vec_push(changes, (OverlapChange){*overlap, false, UNTOLD});
        vec_push(changes, (OverlapChange){*overlap, true, UNTOLD});
    }
    if (crossed_again.count) { // The rest are in order.
        vec_sort(changes, compare_changes);
    }
    world->overlaps.count = crossed_again.count = 0;
    vec_push_all(world->overlaps, found);
}

static OverlapChange *beginning_of(NodeIndex node, NodeIndex other) {
    OverlapChange key = {{node, other}, true, UNTOLD};
    return bsearch(&key, changes.items, changes.count, sizeof key, compare_changes);
}

// An earlier hook may have destroyed either node, or moved it away.
static bool still_begins(Overlap overlap) {
    if (!hitbox_exists(overlap.node) || !hitbox_exists(overlap.other)) {
        return false;
    }
    if (are_3d(overlap.node, overlap.other)) {
        return boxes_overlap(overlap.node, overlap.other, 1) ||
               (overlaps3d_is_unmoved(overlap.node) && overlaps3d_is_unmoved(overlap.other));
    }
    Box box = hitbox_of(overlap.node, 1), other = hitbox_of(overlap.other, 1);
    return boxes_overlap(overlap.node, overlap.other, 1) ||
           (box_equals(&box, &hitboxes.items[overlap.node].box) &&
            box_equals(&other, &hitboxes.items[overlap.other].box));
}

// As updates run; and for one node, `leave` before `enter`, each by the other's place in the tree.
static int compare_calls(const void *left, const void *right) {
    const HookCall *a = left, *b = right;
    const OverlapChange *one = &changes.items[a->subject], *two = &changes.items[b->subject];
    int order = calls_compare(a, b) ?: COMPARE(one->begins, two->begins);
    order = order ?: node_compare(one->overlap.other, two->overlap.other);
    return order ?: COMPARE(a->sequence, b->sequence);
}

static bool is_called_off(Overlap overlap) {
    const OverlapChange *change = beginning_of(overlap.node, overlap.other);
    return change && change->state == CALLED_OFF;
}

static void tell_changes(void) {
    static HookCalls calls;
    calls.count = 0;
    for (uint32_t i = 0; i < changes.count; i++) {
        const OverlapChange *change = &changes.items[i];
        calls_add(&calls, change->overlap.node, change->begins ? HOOK_ENTER : HOOK_LEAVE,
                  STAGE_READY, i);
    }
    vec_sort(calls, compare_calls);
    bool any_called_off = false;
    VEC_EACH (calls, call) {
        // Once one side has been told, the other is too, whatever the first did about it.
        OverlapChange *change = &changes.items[call->subject];
        if (change->begins && change->state == UNTOLD) {
            change->state = beginning_of(change->overlap.other, change->overlap.node)->state =
                still_begins(change->overlap) ? TOLD : CALLED_OFF;
            any_called_off |= change->state == CALLED_OFF;
        }
        if (change->state != CALLED_OFF && !slot_at(call->node)->dead) {
            node_hand_out(call->node);
            HOOK_CALL(call->self, call->fn,
                      ((void (*)(void *, LtNode *))call->fn)(call->self,
                                                             node_hand_out(change->overlap.other)));
        }
    }
    if (any_called_off) {
        vec_filter(world->overlaps, overlap, !is_called_off(*overlap));
    }
}

static bool (*OPTIONAL_LINK ride)(LtCharacterMover *mover);

void overlaps_add_movers(void) {
    ride = mover_ride;
}

void overlaps_update(void) {
    gather_hitboxes();
    bool any_rode = false;
    VEC_EACH (movers, index) {
        any_rode |= ride((LtCharacterMover *)node_hand_out(*index));
    }
    any_rode |= overlaps3d_ride(&nodes_3d);
    if (any_rode) {
        gather_hitboxes();
    }
    found.count = 0;
    bvh_follow(&tree, &nodes_2d, hitboxes.items);
    bvh_each_pair(&tree, on_pair_2d);
    add_mixed_pairs();
    const Type *mover_kind = type_by_name("LtCharacterMover");
    for (uint32_t i = 0; has_triggers && i < rigids.count; i++) {
        add_rigid_pairs(rigids.items[i], mover_kind);
    }
    overlaps3d_find(&nodes_3d, on_pair_3d, add_crossing);
    VEC_EACH (mover_trails, trail) {
        add_crossed_triggers(trail);
    }
    sort_without_repeats(&found);
    sort_without_repeats(&crossed_again);
    take_found();
    tell_changes();
}

void overlaps_drop_dead(void) {
    found.count = 0;
    VEC_EACH (world->overlaps, overlap) {
        if (!slot_at(overlap->node)->dead && !slot_at(overlap->other)->dead) {
            vec_push(found, *overlap);
        }
    }
    take_found();
    tell_changes();
}

int lt_node_get_overlaps(const LtNode *node, LtNode **out, int capacity) {
    int count = 0;
    for (uint32_t at = node ? lower_bound((Overlap){node->index_, 0}) : UINT32_MAX;
         at < world->overlaps.count && world->overlaps.items[at].node == node->index_; at++) {
        NodeIndex other = world->overlaps.items[at].other;
        if (count < capacity && !slot_at(other)->dead) {
            out[count++] = node_hand_out(other);
        }
    }
    return count;
}
