#include "runtime/physics/hitbox.h"

#include "runtime/physics/2d/shape.h"
#include "runtime/world/node.h"

#include <float.h>

bool hitbox_exists(NodeIndex index) {
    const NodeSlot *slot = slot_at(index);
    const LtNode *node = part_data(&slot->kind);
    return node && !slot->dead &&
           (collider_of(index) ? shape_of(index)->count > 0
                               : node->hitbox.x > 0 && node->hitbox.y > 0);
}

static Box bounds_of_shape(NodeIndex index, double blend) {
    static Convexes pieces;
    const Shape *shape = shape_of(index);
    if (blend == 1 || !node_has_moved(index)) {
        return shape->box;
    }
    Pose2D pose = shape_pose_at(index, blend);
    Box box = box_at(pose.origin);
    pieces.count = 0;
    shape_add_pieces(shape, pose, &pieces);
    VEC_EACH (pieces, piece) {
        box = piece == pieces.items ? convex_bounds(piece, pose.origin)
                                    : box_union(box, convex_bounds(piece, pose.origin));
    }
    return box;
}

Box hitbox_of(NodeIndex index, double blend) {
    if (node_is_shaped(index)) {
        return bounds_of_shape(index, blend);
    }
    const LtNode *node = node_at(index);
    Transform t = node_transform(index, blend);
    Point center = transform_apply(&t, node->hitbox_offset.x, node->hitbox_offset.y);
    double half_x = node->hitbox.x / 2 * (t.xy == 0 ? fabs(t.xx) : hypot(t.xx, t.xy));
    double half_y = node->hitbox.y / 2 * (t.yx == 0 ? fabs(t.yy) : hypot(t.yx, t.yy));
    return (Box){{center.x - half_x, center.y - half_y}, {center.x + half_x, center.y + half_y}};
}

bool hitbox_has_depth(NodeIndex index) {
    return hitbox_exists(index) && node_at(index)->hitbox.z > 0 && !node_is_shaped(index);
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

static bool nodes_overlap(NodeIndex a, NodeIndex b, float depth) {
    return shapes_overlap(shape_of(a < b ? a : b), shape_of(a < b ? b : a), depth);
}

bool hitboxes_overlap(const LtNode *a, const Box *a_box, const LtNode *b, const Box *b_box) {
    if (node_is_shaped(a->index_) || node_is_shaped(b->index_)) {
        return hitbox_layers_meet(a, b) && box_overlaps(a_box, b_box, -1e-3) &&
               nodes_overlap(a->index_, b->index_,
                             a->body || b->body ? 0.05f + (float)hitbox_slop(a_box) : 1e-3f);
    }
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

Box3 box3_of_box(Box box) {
    const double farthest = 1e18;
    float ends[2][2];
    for (int axis = 0; axis < 2; axis++) {
        double low = box.min[axis] - 1e-3 - 4 * FLT_EPSILON * fabs(box.min[axis]);
        double high = box.max[axis] + 1e-3 + 4 * FLT_EPSILON * fabs(box.max[axis]);
        ends[0][axis] = (float)(low > farthest ? farthest : low > -farthest ? low : -farthest);
        ends[1][axis] = (float)(high < -farthest ? -farthest : high < farthest ? high : farthest);
    }
    return (Box3){{ends[0][0], ends[0][1], 0}, {ends[1][0], ends[1][1], 0}};
}

static const Type *moving_kind;

static bool has_shape(const LtNode *node) {
    return (node->hitbox.x > 0 && node->hitbox.y > 0) ||
           (node->index_ && collider_of(node->index_));
}

// A MovingBody pushes what lies anywhere on its way.
static bool body_bounds(const LtNode *node, Box3 *bounds) {
    if (node->body == LT_BODY_TRIGGER || !has_shape(node)) {
        return false;
    }
    Box box = hitbox_of(node->index_, 1);
    bool travels = type_is(part_type(&slot_of(node)->kind), moving_kind);
    *bounds = box3_of_box(travels ? box_union(box, hitbox_of(node->index_, 0)) : box);
    return true;
}

static bool trigger_bounds(const LtNode *node, Box3 *bounds) {
    if (node->body != LT_BODY_TRIGGER || !has_shape(node)) {
        return false;
    }
    *bounds = box3_of_box(hitbox_of(node->index_, 1));
    return true;
}

static SpatialIndex bodies = {.bounds = body_bounds};

const NodeIndexes *bodies_near(Box area) {
    static NodeIndexes found;
    moving_kind = type_by_name("LtMovingBody");
    spatial_index_find(&bodies, box3_of_box(box_grown(area, 2 * hitbox_slop(&area))), &found);
    return &found;
}

uint64_t bodies_revision(void) {
    bodies_near((Box){0});
    return bodies.revision;
}

const NodeIndexes *triggers_near(Box area) {
    static SpatialIndex triggers = {.bounds = trigger_bounds};
    static NodeIndexes found;
    spatial_index_find(&triggers, box3_of_box(area), &found);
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
