#include "runtime/physics/outlines.h"

#include "runtime/physics/hitbox.h"
#include "runtime/physics/rigid/contact_reports.h"
#include "runtime/physics/rigid/joints.h"
#include "runtime/world/node.h"

LtColor outline_color(const LtNode *node) {
    const LtRigidBody *body = node->body ? lt_body_of(node) : NULL;
    if (node->body != LT_BODY_TRIGGER) {
        return body                          ? (body->asleep ? LT_RGB(0xa0a0c0) : LT_ORANGE)
               : node->body == LT_BODY_SOLID ? LT_RED
                                             : LT_YELLOW;
    }
    return lt_node_is(node, LtCharacterMover) || lt_node_is(node, LtCharacterMover3D) ? LT_CYAN
                                                                                      : LT_GREEN;
}

typedef struct {
    OutlineLines *lines;
    LtColor color;
    NodeIndex node;
} Pen;

static void add_line(const Pen *pen, Point origin, LtVec2 from, LtVec2 to) {
    vec_push(*pen->lines,
             (OutlineLine){point_to_vec2(point_moved(origin, from)),
                           point_to_vec2(point_moved(origin, to)), pen->color, pen->node});
}

// Whether another piece has the same side, the other way round.
static bool is_inner_side(const Convexes *pieces, const Convex *own, LtVec2 from, LtVec2 to) {
    for (uint32_t i = 0; pieces && i < pieces->count; i++) {
        const Convex *other = &pieces->items[i];
        for (int k = 0; other != own && other->radius == 0 && k < other->count; k++) {
            if (lt_vec2_distance(convex_corner(other, k), to) +
                    lt_vec2_distance(convex_corner(other, convex_next(other, k)), from) <
                0.01f) {
                return true;
            }
        }
    }
    return false;
}

static void add_convex(const Pen *pen, const Convex *convex, Point origin,
                       const Convexes *siblings) {
    LtVec2 points[CONVEX_OUTLINE];
    for (int i = 0, count = convex_outline(convex, points); i < count; i++) {
        if (!is_inner_side(siblings, convex, points[i], points[(i + 1) % count])) {
            add_line(pen, origin, points[i], points[(i + 1) % count]);
        }
    }
}

static void add_ring(const Pen *pen, Point place, float radius) {
    Convex ring = convex_make(NULL, 0, radius);
    add_convex(pen, &ring, place, NULL);
}

static void add_shape(const Pen *pen, double blend) {
    static Convexes pieces;
    Pose2D pose = shape_pose_at(pen->node, blend);
    pieces.count = 0;
    shape_add_pieces(shape_of(pen->node), pose, &pieces);
    VEC_EACH (pieces, piece) {
        add_convex(pen, piece, pose.origin, &pieces);
        if (piece->count == 1 && node_is_rigid(pen->node)) { // A spoke shows it turn.
            LtVec2 center = convex_corner(piece, 0);
            add_line(pen, pose.origin, center,
                     lt_vec2_add(center,
                                 vec2_turn(lt_vec2(piece->radius, 0), rotation_of(pose.degrees))));
        }
    }
}

// The two ways that the body's centre may swing to, and the arc between.
static void add_limits(const Pen *pen, const LtPinJoint *pin, const JointEnds *ends, float pixel) {
    enum { PIECES = 12 };
    LtVec2 way =
        lt_vec2_normalize(point_from(ends->places[0], node_pose(ends->holders[0], 1).origin));
    way = lt_vec2_scale(way.x != 0 || way.y != 0 ? way : lt_vec2(1, 0), 28 * pixel);
    LtVec2 before = {0};
    for (int i = 0; i <= PIECES + 1; i++) {
        float degrees = lt_lerp(pin->lower, pin->upper, (float)i / PIECES) - pin->angle;
        LtVec2 next = i <= PIECES ? vec2_turn(way, rotation_of(degrees)) : (LtVec2){0};
        add_line(pen, ends->places[0], before, next);
        before = next;
    }
}

static void add_joint(const Pen *pen, const LtJoint *joint, float pixel) {
    JointEnds ends;
    Pose2D own = node_pose(pen->node, 1);
    if (!joint_ends(joint, &ends)) {
        add_ring(pen, own.origin, 4 * pixel);
        return;
    }
    const Pen faint = {pen->lines, lt_color_fade(pen->color, 0.45f), pen->node};
    add_line(pen, ends.places[0], (LtVec2){0}, point_from(ends.places[0], ends.places[1]));
    for (int i = 0; i < 2; i++) {
        add_ring(pen, ends.places[i], 4 * pixel);
        if (ends.holders[i] && node_is_rigid(ends.holders[i])) {
            add_line(&faint, ends.places[i], (LtVec2){0},
                     point_from(ends.places[i], node_pose(ends.holders[i], 1).origin));
        }
    }
    LtVec2 axis = joint->is_attached_
                      ? vec2_turn(joint->axis_, rotation_of(node_pose(ends.holders[1], 1).degrees))
                      : vec2_turn(lt_vec2(1, 0), rotation_of(own.degrees));
    const LtPinJoint *pin = lt_node_as(&joint->node, LtPinJoint);
    if (pin && pin->limited) {
        add_limits(pen, pin, &ends, pixel);
    }
    const LtSliderJoint *slider = lt_node_as(&joint->node, LtSliderJoint);
    const LtWheelJoint *wheel = lt_node_as(&joint->node, LtWheelJoint);
    float most = wheel && wheel->max_travel > 0 ? wheel->max_travel : 24 * pixel;
    axis = wheel ? vec2_perpendicular(axis) : axis;
    if (slider || wheel) {
        bool is_limited = slider && slider->limited;
        add_line(pen, ends.places[1], lt_vec2_scale(axis, is_limited ? slider->lower : -most),
                 lt_vec2_scale(axis, is_limited ? slider->upper : most));
    }
}

void outlines_add_node(OutlineLines *lines, NodeIndex node, double blend, float pixel) {
    const Type *joint_kind = type_by_name("LtJoint"); // An export may go without.
    const LtJoint *joint = joint_kind ? node_part(node, joint_kind) : NULL;
    const LtDragJoint *drag = joint ? lt_node_as(node_at(node), LtDragJoint) : NULL;
    if (node_is_shaped(node)) {
        add_shape(&(Pen){lines, outline_color(node_at(node)), node}, blend);
    }
    if (joint && !(drag && drag->pointer && !joint->node_a.index)) {
        add_joint(&(Pen){lines, JOINT_COLOR, node}, joint, pixel);
    }
}

void outlines_add_contacts(OutlineLines *lines, NodeIndex body, float pixel) {
    const LtRigidBody *self = rigid_at(body);
    const Pen pen = {lines, LT_WHITE, body};
    for (uint32_t i = 0, count = self->asleep ? 0 : manifold_count(self); i < count; i++) {
        const struct LtManifold *record = &self->manifolds_[i];
        LtVec2 along = lt_vec2_scale(vec2_perpendicular(record->normal), 2 * pixel);
        for (int k = 0; record->touches && k < 2 && k < record->count; k++) {
            Point place = point_moved(point_of(lt_body_center(self)), record->points[k]);
            add_line(&pen, place, vec2_negate(along), along);
            add_line(&pen, place, (LtVec2){0}, lt_vec2_scale(record->normal, -8 * pixel));
        }
    }
}

void outlines_add_solid(OutlineLines *lines, const Solid *solid) {
    add_convex(&(Pen){lines, solid->one_way ? LT_YELLOW : LT_RED, solid->node}, &solid->convex,
               solid->origin, NULL);
}
