#include "physics/hitbox.h"

#include "physics/bvh.h"
#include "physics/solids.h"
#include "world/census.h"
#include "world/node.h"

#include <float.h>

// Hooks move nodes by writing their fields, so nothing tells an index that it is out of date. A
// scene up to this size is searched whole. In a larger one, bodies that have never moved go into a
// tree, and one that starts to move is found at its old place until the step's updates are over.
enum { SMALL_SCENE = 256 };

static struct {
    bool fresh;
    const World *of;
    VEC(BvhItem) still; // What `tree` was built from.
    Bvh tree;
    NodeIndexes moving;
} bodies;

bool hitbox_exists(NodeIndex index) {
    const NodeSlot *slot = slot_at(index);
    const LtNode *node = slot->kind.data;
    return node && node->hitbox.x > 0 && node->hitbox.y > 0 && !slot->dead;
}

Box hitbox_of(NodeIndex index, double blend) {
    const LtNode *node = node_at(index);
    Transform t = node_transform(index, blend);
    Point center = transform_apply(&t, node->hitbox_offset.x, node->hitbox_offset.y);
    double half_x = node->hitbox.x / 2 * (t.xy == 0 ? fabs(t.xx) : hypot(t.xx, t.xy));
    double half_y = node->hitbox.y / 2 * (t.yx == 0 ? fabs(t.yy) : hypot(t.yx, t.yy));
    return (Box){{center.x - half_x, center.y - half_y}, {center.x + half_x, center.y + half_y}};
}

bool hitbox_has_depth(NodeIndex index) {
    return hitbox_exists(index) && node_at(index)->hitbox.z > 0;
}

Box3 hitbox3_of(NodeIndex index, double blend) {
    const LtNode *node = node_at(index);
    Matrix matrix = node_matrix(index, blend);
    LtVec3 scale = matrix_stretch(&matrix), size = node->hitbox;
    return box3_around(matrix_point(&matrix, node->hitbox_offset),
                       lt_vec3(size.x * scale.x, size.y * scale.y, size.z * scale.z));
}

bool hitboxes3_overlap(const LtNode *a, const Box3 *a_box, const LtNode *b, const Box3 *b_box) {
    // A mover may sink a little into what it rests on.
    float slop = 2e-3f + FLT_EPSILON * fminf(box3_magnitude(a_box), box3_magnitude(b_box));
    return hitbox_layers_meet(a, b) &&
           box3_meets(a_box, b_box, a->body || b->body ? slop : FLT_MIN);
}

LtRect box_to_rect(Box box) {
    return (LtRect){(float)box.min[0], (float)box.min[1], (float)(box.max[0] - box.min[0]),
                    (float)(box.max[1] - box.min[1])};
}

bool hitbox_layers_meet(const LtNode *a, const LtNode *b) {
    return (a->collision_mask & b->collision_layer) && (b->collision_mask & a->collision_layer);
}

double hitbox_slop(const Box *box) {
    return 1e-3 + 2 * FLT_EPSILON * (fabs(box->max[0]) + fabs(box->max[1]));
}

bool hitboxes_overlap(const LtNode *a, const Box *a_box, const LtNode *b, const Box *b_box) {
    return hitbox_layers_meet(a, b) &&
           box_overlaps(a_box, b_box,
                        a->body || b->body ? hitbox_slop(a->index_ < b->index_ ? a_box : b_box)
                                           : 0);
}

bool box_sweep(const Box *box, const double motion[2], const Box *target, double *share,
               int *axis) {
    double enter = -INFINITY, leave = INFINITY;
    for (int i = 0; i < 2; i++) {
        if (motion[i] == 0) {
            leave = box_depth(box, target, i) > 0 ? leave : -INFINITY;
            continue;
        }
        double one = (target->min[i] - box->max[i]) / motion[i];
        double other = (target->max[i] - box->min[i]) / motion[i];
        if (fmin(one, other) >= enter) {
            enter = fmin(one, other);
            *axis = i;
        }
        leave = fmin(leave, fmax(one, other));
    }
    *share = enter;
    return enter < leave && enter <= 1 && leave > 0;
}

static bool is_body(NodeIndex index) {
    return hitbox_exists(index) && node_at(index)->body != LT_BODY_TRIGGER;
}

void bodies_look_again(void) {
    bodies.fresh = false;
    solids_look_again();
}

void body_has_moved(NodeIndex index) {
    bodies.fresh &= slot_at(index)->has_moved;
    slot_at(index)->has_moved = true;
}

static void index_bodies(void) {
    uint32_t count = 0;
    bool changed = false;
    bodies.moving.count = 0;
    static NodeIndexes all;
    census_list_hitboxes(&all);
    VEC_EACH (all, each) {
        NodeIndex index = *each;
        if (is_body(index) && slot_at(index)->has_moved) {
            vec_push(bodies.moving, index);
        } else if (is_body(index)) {
            BvhItem item = {hitbox_of(index, 1), .id = index};
            if (count == bodies.still.count) {
                vec_push(bodies.still, (BvhItem){0}); // No body has the id 0.
            }
            BvhItem *kept = &bodies.still.items[count++];
            changed |= kept->id != index || !box_equals(&kept->box, &item.box);
            *kept = item;
        }
    }
    if (changed || count != bodies.still.count) {
        bodies.still.count = count;
        bodies.tree.items.count = 0;
        VEC_EACH (bodies.still, item) {
            vec_push(bodies.tree.items, *item);
        }
        bvh_build(&bodies.tree);
    }
    bodies.fresh = true;
    bodies.of = world;
}

int compare_node_indexes(const void *a, const void *b) {
    return COMPARE(*(const NodeIndex *)a, *(const NodeIndex *)b);
}

const NodeIndexes *bodies_near(Box area) {
    static NodeIndexes found;
    found.count = 0;
    if (world->slots.count <= SMALL_SCENE) {
        for (NodeIndex index = 1; index < world->slots.count; index++) {
            vec_push(found, index);
        }
    } else {
        if (!bodies.fresh || bodies.of != world) {
            index_bodies();
        }
        area = box_grown(area, hitbox_slop(&area));
        bvh_query(&bodies.tree, &area, &found);
        VEC_EACH (bodies.moving, index) {
            vec_push(found, *index);
        }
        VEC_EACH (world->awaiting_setup, spawned) {
            vec_push(found, spawned->index);
        }
        vec_sort(found, compare_node_indexes);
    }
    vec_filter(found, index, is_body(*index));
    return &found;
}

LtRect lt_node_hitbox(const LtNode *node) {
    return node ? box_to_rect(hitbox_of(node->index_, 1)) : (LtRect){0};
}

void lt_node_set_hitbox(LtNode *node, LtRect rect) {
    if (!node || !world_may_change("lt_node_set_hitbox")) {
        return;
    }
    node->hitbox.x = rect.width;
    node->hitbox.y = rect.height;
    node->hitbox_offset.x = lt_rect_center(rect).x;
    node->hitbox_offset.y = lt_rect_center(rect).y;
}

bool lt_node_overlaps(const LtNode *a, const LtNode *b) {
    if (!a || !b || a == b || !hitbox_exists(a->index_) || !hitbox_exists(b->index_)) {
        return false;
    }
    if (hitbox_has_depth(a->index_) && hitbox_has_depth(b->index_)) {
        Box3 a_box = hitbox3_of(a->index_, 1), b_box = hitbox3_of(b->index_, 1);
        return hitboxes3_overlap(a, &a_box, b, &b_box);
    }
    Box a_box = hitbox_of(a->index_, 1), b_box = hitbox_of(b->index_, 1);
    return hitboxes_overlap(a, &a_box, b, &b_box);
}
