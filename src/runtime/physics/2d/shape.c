#include "runtime/physics/2d/shape.h"

#include "runtime/base/fingerprint.h"
#include "runtime/base/log.h"
#include "runtime/base/polygon.h"
#include "runtime/physics/2d/separation.h"
#include "runtime/world/colliders.h"
#include "runtime/world/node.h"

#include <stdlib.h>

// Most shapes are one piece, which then lies here.
typedef struct {
    Shape shape;
    Convex turned, unturned;
} Entry;

static VEC(Entry *) entries; // By node index.

static inline Pose2D own_pose(NodeIndex index, double blend) {
    const LtNode *node = node_at(index);
    const LocalTransform *was = blend == 1 ? NULL : node_previous_transform(index);
    Pose2D pose = {
        {node->position.x, node->position.y}, node->rotation.z, {node->scale.x, node->scale.y}};
    if (was) {
        pose.origin.x -= (pose.origin.x - was->position.x) * (1 - blend);
        pose.origin.y -= (pose.origin.y - was->position.y) * (1 - blend);
        pose.degrees = blend == 0 ? was->rotation.z
                                  : blend_angle(was->rotation.z, node->rotation.z, (float)blend);
    }
    return pose;
}

Pose2D node_pose(NodeIndex index, double blend) {
    Pose2D pose = index ? own_pose(index, blend) : (Pose2D){.scale = {1, 1}};
    while ((index = slot_at(index)->parent)) {
        Pose2D outer = own_pose(index, blend);
        double x = pose.origin.x * outer.scale.x, y = pose.origin.y * outer.scale.y;
        Rotation turn = outer.degrees == 0 ? (Rotation){1, 0} : rotation_of(outer.degrees);
        pose = (Pose2D){{outer.origin.x + x * turn.cosine - y * turn.sine,
                         outer.origin.y + x * turn.sine + y * turn.cosine},
                        outer.degrees +
                            (outer.scale.x * outer.scale.y < 0 ? -pose.degrees : pose.degrees),
                        {pose.scale.x * outer.scale.x, pose.scale.y * outer.scale.y}};
    }
    return pose;
}

bool node_has_moved(NodeIndex index) {
    for (; index; index = slot_at(index)->parent) {
        const LtNode *node = node_at(index);
        const LocalTransform *was = node_previous_transform(index);
        if (was && (was->position.x != node->position.x || was->position.y != node->position.y ||
                    was->rotation.z != node->rotation.z)) {
            return true;
        }
    }
    return false;
}

// A plain hitbox's origin is its centre, as that turns round the node while the hitbox does not.
static inline Pose2D pose_of_shape(NodeIndex index, double blend, bool turns) {
    Pose2D pose = node_pose(index, blend);
    if (!turns) {
        LtVec3 offset = node_at(index)->hitbox_offset;
        pose.origin = point_moved(
            pose.origin, vec2_turn(lt_vec2(offset.x * pose.scale.x, offset.y * pose.scale.y),
                                   rotation_of(pose.degrees)));
        pose.degrees = 0;
    }
    return pose;
}

Pose2D shape_pose_at(NodeIndex index, double blend) {
    return pose_of_shape(index, blend, node_is_shaped(index));
}

// The rounded edges of a concave shape's pieces overlap, and must count only once.
static Mass mass_of_pieces(const Convexes *pieces, const LtVec2 *points, uint32_t count,
                           bool open) {
    Mass mass = {0};
    VEC_EACH (*pieces, piece) {
        mass = mass_joined(mass, convex_mass(piece));
    }
    float radius = pieces->count > 1 ? pieces->items[0].radius : 0;
    if (radius > 0) {
        float area =
            (open ? 0 : (float)fabs(polygon_area(points, count))) + LT_PI * radius * radius;
        for (uint32_t i = open; i < count; i++) {
            area += (open ? 2 : 1) * radius *
                    lt_vec2_distance(points[i], points[i ? i - 1 : count - 1]);
        }
        mass = (Mass){area, mass.inertia * area / mass.mass, mass.center};
    }
    return mass;
}

static Mass add_collider(Convexes *pieces, const LtCollider *collider, LtVec2 scale) {
    LtVec2 points[LT_MAX_COLLIDER_POINTS];
    uint32_t count = collider_point_count(collider);
    float radius = max_float(collider->radius, 0) * max_float(fabsf(scale.x), fabsf(scale.y)),
          sum = radius;
    for (uint32_t i = 0; i < count; i++) {
        points[i] =
            lt_vec2(collider->points.items[i].x * scale.x, collider->points.items[i].y * scale.y);
        sum += fabsf(points[i].x) + fabsf(points[i].y);
    }
    if (sum > 0 && sum < 1e12f) {
        convexes_add(pieces, points, count, radius, collider->open);
    }
    return mass_of_pieces(pieces, points, count, collider->open);
}

static Mass add_hitbox(Convexes *pieces, const LtNode *node, LtVec2 scale, bool turns) {
    LtVec2 half = {node->hitbox.x / 2 * fabsf(scale.x), node->hitbox.y / 2 * fabsf(scale.y)};
    LtVec2 center = {turns ? node->hitbox_offset.x * scale.x : 0,
                     turns ? node->hitbox_offset.y * scale.y : 0};
    if (!(half.x > 0 && half.y > 0 && isfinite(half.x * half.y + center.x + center.y))) {
        return (Mass){0};
    }
    vec_push(*pieces, convex_rectangle(center, half, 0));
    float area = 4 * half.x * half.y;
    return (Mass){area, area * lt_vec2_dot(half, half) / 3, center};
}

// Half of how thick it is, at its thinnest.
static float inner_radius(const Convex *piece) {
    float least = piece->count > 2 ? INFINITY : 0;
    for (int side = 0; piece->count > 2 && side < piece->count; side++) {
        float most = 0;
        for (int i = 0; i < piece->count; i++) {
            most = max_float(
                most, lt_vec2_dot(lt_vec2_sub(convex_corner(piece, side), convex_corner(piece, i)),
                                  convex_normal(piece, side)));
        }
        least = min_float(least, most / 2);
    }
    return least + piece->radius;
}

static void make_pieces(Entry *entry, const LtNode *node, const LtCollider *collider, LtVec2 scale,
                        bool turns) {
    static Convexes made;
    Shape *shape = &entry->shape;
    made.count = 0;
    shape->mass =
        collider ? add_collider(&made, collider, scale) : add_hitbox(&made, node, scale, turns);
    if (shape->count > 1) {
        free(shape->pieces);
    }
    shape->count = made.count;
    shape->pieces =
        made.count > 1 ? or_die(calloc(made.count, 2 * sizeof(Convex))) : &entry->turned;
    shape->unturned = made.count > 1 ? shape->pieces + made.count : &entry->unturned;
    shape->inner = INFINITY;
    shape->outer = 0;
    for (uint32_t i = 0; i < made.count; i++) {
        const Convex *piece = &made.items[i];
        shape->unturned[i] = *piece;
        shape->inner = min_float(shape->inner, inner_radius(piece));
        for (int k = 0; k < piece->count; k++) {
            shape->outer = max_float(shape->outer, lt_vec2_length(convex_corner(piece, k)));
        }
    }
}

static Entry *entry_of(NodeIndex index) {
    while (entries.count <= index) {
        vec_push(entries, NULL);
    }
    if (!entries.items[index]) {
        entries.items[index] = or_die(calloc(1, sizeof(Entry)));
    }
    return entries.items[index];
}

const Shape *shape_of(NodeIndex index) {
    Entry *entry = entry_of(index);
    Shape *shape = &entry->shape;
    const LtNode *node = node_at(index);
    const LtCollider *collider = collider_of(index);
    bool turns = collider || node_is_rigid(index);
    Pose2D pose = turns ? node_pose(index, 1) : pose_of_shape(index, 1, false);
    uint64_t outline = collider ? collider_fingerprint(collider)
                                : fingerprint(turns, &node->hitbox, 2 * sizeof(LtVec3));
    outline = FINGERPRINT(outline, pose.scale);
    if (outline != shape->outline_fingerprint) {
        shape->outline_fingerprint = outline;
        make_pieces(entry, node, collider, pose.scale, turns);
    } else if (!memcmp(&pose, &shape->pose, sizeof pose)) { // NOLINT
        return shape;
    }
    shape->pose = pose;
    shape->fingerprint = fingerprint(outline, &pose, offsetof(Pose2D, scale));
    shape->rotation = rotation_of(pose.degrees);
    shape->box = box_at(pose.origin);
    for (uint32_t i = 0; i < shape->count; i++) {
        convex_turn(&shape->pieces[i], &shape->unturned[i], shape->rotation);
        Box box = convex_bounds(&shape->pieces[i], pose.origin);
        shape->box = i ? box_union(shape->box, box) : box;
    }
    return shape;
}

void shape_add_pieces(const Shape *shape, Pose2D pose, Convexes *pieces) {
    Rotation rotation = rotation_of(pose.degrees);
    uint32_t first = pieces->count;
    vec_resize(*pieces, first + shape->count);
    for (uint32_t i = 0; i < shape->count; i++) {
        convex_turn(&pieces->items[first + i], &shape->unturned[i], rotation);
    }
}

bool shapes_overlap(const Shape *a, const Shape *b, float depth) {
    LtVec2 offset = point_from(a->pose.origin, b->pose.origin);
    for (uint32_t i = 0; i < a->count; i++) {
        Box box = convex_bounds(&a->pieces[i], a->pose.origin);
        for (uint32_t k = 0; box_overlaps(&box, &b->box, 0) && k < b->count; k++) {
            if (convex_separation(&a->pieces[i], &b->pieces[k], offset).distance < -depth) {
                return true;
            }
        }
    }
    return false;
}
