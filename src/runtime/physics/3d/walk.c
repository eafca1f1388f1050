// A stride over the ground is three sweeps: up, across and down. Each stops at what it meets, so no
// choice among strides can pass through anything.
#include "runtime/physics/3d/walk.h"

#include "runtime/physics/3d/triangles.h"

enum { MOST_SLIDES = 8, MOST_PUSHES = 8 };

static const Vector up = {0, 1, 0};

void walk_depenetrate(Walk *walk) {
    walk->capsule.footprint = (Contact){0};
    Vector way_out = {0, 0, 0};
    Contact floor = capsule_rest(&walk->capsule, walk->feet, &way_out);
    for (int push = 0; push < MOST_PUSHES && vector_length(way_out) > 0; push++) {
        // Squeezed between two things, it stays in one and is not pushed through the other.
        Capsule core = walk->capsule;
        core.radius /= 2;
        core.height -= walk->capsule.radius;
        Contact stop = capsule_sweep(&core, vector_along(walk->feet, up, core.radius), way_out);
        walk->feet = vector_along(walk->feet, way_out, stop.share);
        floor = capsule_rest(&walk->capsule, walk->feet, &way_out);
    }
    walk->capsule.footprint = floor;
}

// Floors bend the motion upward. All else is an upright wall, so nothing steep can be climbed.
static void slide(Walk *walk, Vector wish) {
    Vector way = wish, ramp = up, last_wall = {0, 0, 0}, velocity = walk->velocity;
    double left = 1;
    for (int slides = 0; slides < MOST_SLIDES; slides++) {
        Vector motion = vector_scale(way, left);
        motion.y = fmax(-vector_dot(motion, ramp) / ramp.y, 0);
        Contact contact = capsule_sweep(&walk->capsule, walk->feet, motion);
        walk->feet = vector_along(walk->feet, motion, contact.share);
        left *= 1 - contact.share;
        if (!contact.node) {
            return;
        }
        if (contact.is_floor && contact.normal.y >= walk->capsule.level) {
            ramp = contact.normal;
            continue;
        }
        Vector wall = vector_unit(vector_level(contact.normal));
        if (motion.y > 0 && vector_dot(way, wall) > -1e-9) { // It was the climb that was stopped.
            wall = vector_unit(vector_level(ramp));
        }
        walk->on_wall = true;
        way = vector_clipped(wish, wall);
        if (vector_dot(way, last_wall) < -1e-9 || vector_length(way) < 1e-9) { // In a corner.
            walk->velocity = (Vector){0, velocity.y, 0};
            return;
        }
        walk->velocity = vector_clipped(velocity, wall);
        last_wall = wall;
    }
}

// How far the steepest floor rises over this motion.
static double slope_rise(const Capsule *capsule, Vector motion) {
    return vector_length(motion) * sqrt(1 - capsule->level * capsule->level) / capsule->level;
}

// False if it ends higher than it began, on something that it may not climb.
static bool try_stride(Walk *walk, Vector motion, double lift) {
    Capsule *capsule = &walk->capsule;
    double start = walk->feet.y;
    walk->feet.y += lift > 0 ? capsule_headroom(capsule, walk->feet, lift) : 0;
    slide(walk, motion);
    double lowest = capsule->footprint.point.y - capsule->radius -
                    fmax(capsule->step_height, slope_rise(capsule, motion));
    double drop = fmax(walk->feet.y - lowest, capsule->radius);
    Contact ground = capsule_sweep(capsule, walk->feet, (Vector){0, -drop, 0});
    double landing = walk->feet.y - drop * ground.share;
    if (ground.is_floor &&
        capsule->footprint.point.y - ground.point.y <= capsule_reach(capsule, &ground)) {
        walk->feet.y = landing;
        capsule->footprint = ground;
        return true;
    }
    walk->feet.y = fmax(landing, start);
    capsule->footprint = (Contact){0};
    return landing <= start + (lift > 0 ? -capsule->slop : capsule->slop);
}

static void stride(Walk *walk, Vector motion) {
    const Walk start = *walk;
    const Capsule *capsule = &start.capsule;
    // In the open, a hop clears the ground's every bump at once, however many triangles it has.
    double hop = slope_rise(capsule, motion) + 2 * capsule->slop;
    walk->on_wall = false;
    if (try_stride(walk, motion, hop) && !walk->on_wall) {
        walk->on_wall = start.on_wall;
        return;
    }
    *walk = start;
    if (!try_stride(walk, motion, 0)) {
        *walk = start;
        walk->on_wall = true;
        walk->velocity = (Vector){0, 0, 0};
    }
    Walk high = start;
    double step = capsule->footprint.point.y + capsule->step_height + capsule->slop - start.feet.y;
    if (walk->on_wall && try_stride(&high, motion, fmax(step, hop)) &&
        high.capsule.footprint.node &&
        vector_dot(vector_sub(high.feet, walk->feet), motion) > 0.01 * vector_dot(motion, motion)) {
        *walk = high;
    }
}

static bool has_ground_below(const Walk *walk, Vector at) {
    const Capsule *capsule = &walk->capsule;
    Vector rim = capsule->footprint.point;
    double reach = capsule->step_height + capsule->slop;
    double slope = slope_rise(capsule, vector_level(vector_sub(at, rim)));
    LtVec3 from = vector_rounded((Vector){at.x, rim.y + capsule->radius, at.z});
    LtVec3 to = vector_rounded((Vector){at.x, rim.y - reach - slope, at.z});
    VEC_EACH (*capsule->solids, solid) {
        LtRayHit3D hit = {0};
        if (model_ray_cast(solid->model, &solid->to_world, from, to, &hit) &&
            hit.normal.y >= capsule->level &&
            rim.y - hit.point.y <= reach + (hit.normal.y < 0.999f ? slope : 0)) {
            return true;
        }
    }
    return false;
}

// How far it is out over a drop, from the rim that it stands on. A crack is no drop.
static Vector overhang(const Walk *walk) {
    const Contact *footprint = &walk->capsule.footprint;
    double radius = walk->capsule.radius;
    Vector out = vector_scale(vector_level(vector_sub(footprint->normal, footprint->face)), radius);
    bool is_safe = vector_length(out) < walk->capsule.slop || has_ground_below(walk, walk->feet) ||
                   has_ground_below(walk, vector_along(walk->feet, vector_unit(out), radius / 2));
    return is_safe ? (Vector){0, 0, 0} : out;
}

// Strides by `motion` in place of what `walk` has done, if that is safe and gets further.
static void try_instead(Walk *walk, const Walk *start, Vector motion, Vector wish) {
    Walk other = *start;
    stride(&other, motion);
    double allowed = fmax(vector_length(overhang(start)), 0.05 * other.capsule.radius);
    if (other.capsule.footprint.node && vector_length(overhang(&other)) <= allowed &&
        vector_dot(vector_sub(other.feet, walk->feet), wish) > 0) {
        *walk = other;
        double speed = vector_length(vector_level(start->velocity)) / vector_length(wish);
        walk->velocity = vector_scale(vector_level(vector_sub(other.feet, start->feet)), speed);
    }
}

// If the stride went over a rim, takes it again, aimed at the rim's nearest point. Should that be a
// corner, there may yet be a step down to one side.
static void keep_from_edge(Walk *walk, const Walk *start, Vector motion) {
    Vector out = walk->capsule.footprint.node ? overhang(walk) : motion;
    if (vector_length(out) == 0) {
        return;
    }
    double length = vector_length(motion), back = fmin(vector_length(out), length);
    *walk = *start;
    walk->velocity = (Vector){0, 0, 0};
    try_instead(walk, start, vector_along(motion, vector_unit(out), -back), motion);
    for (int turn = 2; turn < 12; turn++) {
        int degrees = turn / 2 * (turn % 2 ? 16 : -16);
        double cosine = cos(degrees * PI / 180), sine = sin(degrees * PI / 180);
        if (vector_dot(vector_sub(walk->feet, start->feet), motion) > 0.2 * length * length) {
            return;
        }
        Vector way = vector_along(vector_scale(motion, cosine), vector_cross(up, motion), sine);
        if (has_ground_below(start, vector_along(start->feet, way, walk_stride(walk) / length))) {
            try_instead(walk, start, vector_scale(way, cosine), motion);
        }
    }
}

void walk_across(Walk *walk, Vector motion) {
    if (motion.x == 0 && motion.z == 0) {
        return;
    }
    if (!walk->capsule.footprint.node) {
        slide(walk, motion);
        return;
    }
    const Walk start = *walk;
    stride(walk, motion);
    if (walk->stops_at_edges) {
        keep_from_edge(walk, &start, motion);
    }
}

void walk_fall(Walk *walk, double rise) {
    Vector way = {0, rise, 0}, last = {0, 0, 0};
    double left = 1;
    for (int slides = 0; rise != 0 && slides < MOST_SLIDES; slides++) {
        Vector motion = vector_scale(way, left);
        Contact contact = capsule_sweep(&walk->capsule, walk->feet, motion);
        walk->feet = vector_along(walk->feet, motion, contact.share);
        left *= 1 - contact.share;
        if (!contact.node) {
            return;
        }
        bool stops = rise < 0 ? contact.is_floor : -contact.normal.y >= walk->capsule.level;
        way = vector_clipped((Vector){0, rise, 0}, contact.normal);
        if (!stops && vector_dot(way, last) < -1e-9) { // Between two slopes: along their crease.
            Vector crease = vector_unit(vector_cross(last, contact.normal));
            way = vector_scale(crease, crease.y * rise);
            stops = 1 - crease.y * crease.y >= walk->capsule.level * walk->capsule.level;
            contact.face = up;
        }
        if (stops) {
            walk->on_ceiling |= rise > 0;
            walk->capsule.footprint = rise < 0 ? contact : (Contact){0};
            walk->velocity.y = 0;
            return;
        }
        walk->on_wall = true;
        last = contact.normal;
    }
}
