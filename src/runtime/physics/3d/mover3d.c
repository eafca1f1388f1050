// Move-and-slide in 3D: between a mover's fields and its capsule's walk.
#include "runtime/physics/3d/mover3d.h"

#include "runtime/base/log.h"
#include "runtime/physics/3d/walk.h"
#include "runtime/physics/hitbox.h"
#include "runtime/world/node.h"

#include <float.h>

enum { MOST_STRIDES = 1024 }; // In one move. What is left over goes in a straight line.

static const double farthest = 1e6; // In one move.

Trails3 mover3d_trails;

void mover3d_fit_hitbox(LtCharacterMover3D *mover) {
    LtNode *node = &mover->node;
    if (vec3_equals(node->hitbox, (LtVec3){0}) || vec3_equals(node->hitbox, mover->fitted_)) {
        float width = 2 * mover->radius;
        node->hitbox = mover->fitted_ = lt_vec3(width, fmaxf(mover->height, width), width);
        node->hitbox_offset.y = node->hitbox.y / 2;
    }
}

static LtVec3 feet_of(const LtCharacterMover3D *mover) {
    Matrix parent = node_matrix(slot_of(&mover->node)->parent, 1);
    return matrix_point(&parent, mover->node.position);
}

bool mover3d_has_jumped(const LtCharacterMover3D *mover) {
    return !vec3_equals(feet_of(mover), mover->rest_);
}

static Walk walk_of(const LtCharacterMover3D *mover) {
    Matrix matrix = node_matrix(mover->node.index_, 1);
    LtVec3 scale = matrix_stretch(&matrix);
    Vector feet = vector_of(feet_of(mover));
    double radius = fmin(fmax(mover->radius * fmaxf(scale.x, scale.z), 0.01), farthest);
    double slope = fmin(fmax(mover->max_slope, 0), 89) + 0.05; // A slope of just that is a floor.
    Capsule capsule = {
        .radius = radius,
        .height = fmin(fmax(mover->height * scale.y, 2 * radius), 2 * farthest),
        .slop = fmin(5e-4 + FLT_EPSILON * (fabs(feet.x) + fabs(feet.y) + fabs(feet.z)), radius / 8),
        .level = cos(slope * PI / 180),
        .step_height = fmin(fmax(mover->step_height, 0), farthest),
    };
    return (Walk){capsule, feet, vector_of(mover->velocity), mover->stop_at_edges, false, false};
}

// Finds the solids that it can meet within `distance`.
static void look_around(const LtCharacterMover3D *mover, Walk *walk, double distance) {
    static Solids3D near;
    Capsule *capsule = &walk->capsule;
    double across = distance + 3 * capsule->radius;
    double upward = across + capsule->step_height + distance / capsule->level;
    Vector reach = {across, upward + capsule->height, across};
    solids_near((Box3){vector_rounded(vector_sub(walk->feet, reach)),
                       vector_rounded(vector_add(walk->feet, reach))},
                &near);
    vec_filter(near, solid,
               hitbox_layers_meet(&mover->node, node_at(solid->node)) &&
                   !node_is_within(solid->node, mover->node.index_));
    capsule->solids = &near;
}

static void leave_trail(const LtCharacterMover3D *mover, Vector from, Vector to) {
    Trail3 trail = {lt_node_ref(&mover->node), vector_rounded(from), vector_rounded(to)};
    if (!vec3_equals(trail.from, trail.to)) {
        vec_push(mover3d_trails, trail);
    }
}

static void put(LtCharacterMover3D *mover, Vector feet, LtNode *floor) {
    if (!vec3_equals(vector_rounded(feet), feet_of(mover))) {
        lt_node_set_world_position_3d(&mover->node, vector_rounded(feet));
    }
    mover->rest_ = feet_of(mover);
    mover->floor = floor ? lt_node_ref(floor) : (LtRef){0};
    if (floor) {
        mover->foothold_ = node_from_world(floor->index_, mover->rest_, 1);
        mover->foothold_was_ = lt_node_to_world_3d(floor, mover->foothold_);
    }
}

bool mover3d_ride(LtCharacterMover3D *mover) {
    LtNode *floor = lt_ref_get(mover->floor);
    if (!floor || floor->body != LT_BODY_SOLID || mover->no_clip) {
        return false;
    }
    Vector carry = vector_sub(vector_of(lt_node_to_world_3d(floor, mover->foothold_)),
                              vector_of(mover->foothold_was_));
    double distance = vector_length(carry);
    if (!(distance > 0 && distance < farthest) || mover3d_has_jumped(mover)) {
        return false;
    }
    Walk walk = walk_of(mover);
    Vector start = walk.feet;
    look_around(mover, &walk, distance);
    walk.capsule.passed = floor->index_;
    walk_fall(&walk, carry.y);
    walk.capsule.footprint = (Contact){0};
    walk_across(&walk, vector_level(carry));
    leave_trail(mover, start, walk.feet);
    put(mover, walk.feet, floor);
    return true;
}

static void travel(const LtCharacterMover3D *mover, Walk *walk, Vector motion) {
    double strides = ceil(vector_length(motion) / walk_stride(walk));
    if (strides > MOST_STRIDES) {
        Vector start = walk->feet, dash = vector_scale(motion, 1 - MOST_STRIDES / strides);
        if (!(walk->stops_at_edges && walk->capsule.footprint.node)) {
            walk->feet =
                vector_along(start, dash, capsule_sweep(&walk->capsule, start, dash).share);
            leave_trail(mover, start, walk->feet);
            walk_depenetrate(walk);
            walk->capsule.footprint = motion.y > 0 ? (Contact){0} : walk->capsule.footprint;
        }
        motion = vector_sub(motion, dash);
        strides = MOST_STRIDES;
    }
    for (int done = 0; done < strides; done++) {
        Vector start = walk->feet, part = vector_scale(motion, 1 / strides);
        walk_across(walk, vector_level(part));
        if (!walk->capsule.footprint.node && walk->velocity.y != 0) {
            walk_fall(walk, part.y);
        }
        leave_trail(mover, start, walk->feet);
        if (vector_length(vector_sub(walk->feet, start)) < 1e-9) {
            break;
        }
    }
}

static Vector motion_of(const Walk *walk, float dt) {
    Vector motion = vector_scale(walk->velocity, dt);
    double distance = vector_length(motion);
    return distance > farthest ? vector_scale(motion, farthest / distance) : motion;
}

static void move_among_solids(const LtCharacterMover3D *mover, Walk *walk, float dt) {
    double fall = walk->velocity.y - (double)mover->gravity * dt;
    walk->velocity.y = fmin(fmax(fall, -FLT_MAX), FLT_MAX);
    Vector motion = motion_of(walk, dt);
    look_around(mover, walk, vector_length(motion));
    if (!walk->capsule.solids->count && !solids_exist(mover->node.index_)) {
        walk->velocity.y = mover->velocity.y;
        motion = motion_of(walk, dt);
    }
    if (!walk->capsule.solids->count) {
        leave_trail(mover, walk->feet, vector_add(walk->feet, motion));
        walk->feet = vector_add(walk->feet, motion);
        return;
    }
    walk_depenetrate(walk);
    if (walk->velocity.y > 0) {
        walk->capsule.footprint = (Contact){0};
    } else if (walk->capsule.footprint.node) {
        walk->velocity.y = motion.y = 0;
    }
    travel(mover, walk, motion);
}

void lt_move_and_slide_3d(LtCharacterMover3D *mover, float dt) {
    if (!mover || !world_may_change("lt_move_and_slide_3d")) {
        return;
    }
    mover3d_fit_hitbox(mover);
    mover3d_ride(mover);
    Walk walk = walk_of(mover);
    if (!vector_is_finite(vector_along(walk.feet, walk.velocity, dt)) ||
        !isfinite(mover->gravity)) {
        log_warn_once("'%s' cannot move, as its velocity, gravity or position is not a finite "
                      "number; look for a division by zero",
                      lt_node_name(&mover->node));
        return;
    }
    if (mover->no_clip) {
        Vector end = vector_add(walk.feet, motion_of(&walk, dt));
        leave_trail(mover, walk.feet, end);
        walk.feet = end;
    } else {
        move_among_solids(mover, &walk, dt);
    }
    const Contact *footprint = &walk.capsule.footprint;
    mover->velocity = vector_rounded(walk.velocity);
    mover->on_wall = walk.on_wall;
    mover->on_ceiling = walk.on_ceiling;
    mover->on_floor = footprint->node != 0;
    mover->floor_normal = vector_rounded(vector_add(footprint->face, (Vector){0, 0, 0})); // No -0.
    put(mover, walk.feet, footprint->node ? node_at(footprint->node) : NULL);
}
