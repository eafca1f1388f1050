// The distance between two convex shapes is a convex function of how far one has gone along a line.
// So Newton's method finds their first touch without ever stepping past it, in one step for a face,
// and all that a sweep needs is the nearest points of a triangle and the capsule's axis.
#include "runtime/physics/3d/capsule.h"

#include "runtime/physics/3d/triangles.h"

enum { MOST_ITERATIONS = 24 };

// A point of a triangle, and the way from it to the axis.
typedef struct {
    Vector point, away;
    double squared;
} Gap;

static double clamped(double value, double most) {
    return value > 0 ? (value < most ? value : most) : 0;
}

// By the regions of Ericson's Real-Time Collision Detection, 5.1.5.
static Vector nearest_on_triangle(const Triangle *t, Vector p) {
    Vector ab = vector_sub(t->b, t->a), ac = vector_sub(t->c, t->a), ap = vector_sub(p, t->a);
    double d1 = vector_dot(ab, ap), d2 = vector_dot(ac, ap);
    if (d1 <= 0 && d2 <= 0) {
        return t->a;
    }
    double both = vector_dot(ab, ac);
    double d3 = d1 - vector_dot(ab, ab), d4 = d2 - both;
    double d5 = d1 - both, d6 = d2 - vector_dot(ac, ac);
    if (d3 >= 0 && d4 <= d3) {
        return t->b;
    }
    if (d6 >= 0 && d5 <= d6) {
        return t->c;
    }
    double at_c = d1 * d4 - d3 * d2, at_b = d5 * d2 - d1 * d6, at_a = d3 * d6 - d5 * d4;
    if (at_c <= 0 && d1 >= 0 && d3 <= 0) {
        return vector_along(t->a, ab, d1 / (d1 - d3));
    }
    if (at_b <= 0 && d2 >= 0 && d6 <= 0) {
        return vector_along(t->a, ac, d2 / (d2 - d6));
    }
    if (at_a <= 0 && d4 >= d3 && d5 >= d6) {
        return vector_along(t->b, vector_sub(t->c, t->b), (d4 - d3) / (d4 - d3 + d5 - d6));
    }
    double share = 1 / (at_a + at_b + at_c);
    return vector_along(vector_along(t->a, ab, at_b * share), ac, at_c * share);
}

static void offer(Gap *gap, Vector point, Vector low, double rise) {
    Vector away = vector_sub(low, point);
    away.y += clamped(-away.y, rise);
    double squared = vector_dot(away, away);
    if (squared < gap->squared) {
        *gap = (Gap){point, away, squared};
    }
}

// Offers the edge's point that is nearest as seen from above. Gives the side that the axis is on.
static double offer_edge(Gap *gap, Vector from, Vector to, Vector low, double rise) {
    Vector edge = vector_sub(to, from), level = vector_level(edge), way = vector_sub(low, from);
    double squared = vector_dot(level, level);
    double share = squared > 0 ? clamped(vector_dot(way, level) / squared, 1) : 0;
    offer(gap, vector_along(from, edge, share), low, rise);
    return edge.z * way.x - edge.x * way.z;
}

static Vector normal_of(const Triangle *t) {
    return vector_cross(vector_sub(t->b, t->a), vector_sub(t->c, t->a));
}

// The axis goes up from `low` by `rise`.
static inline Gap gap_to(const Triangle *t, Vector low, double rise) {
    Gap gap = {.squared = INFINITY};
    offer(&gap, nearest_on_triangle(t, low), low, rise);
    if (gap.point.y <= low.y && gap.squared < INFINITY) {
        return gap; // Going up the axis only leads away.
    }
    offer(&gap, nearest_on_triangle(t, (Vector){low.x, low.y + rise, low.z}), low, rise);
    double at_c = offer_edge(&gap, t->a, t->b, low, rise);
    double at_a = offer_edge(&gap, t->b, t->c, low, rise);
    double at_b = offer_edge(&gap, t->c, t->a, low, rise);
    double area = at_a + at_b + at_c;
    if (fabs(area) > 1e-12 && at_a * area >= 0 && at_b * area >= 0 && at_c * area >= 0) {
        double y = (t->a.y * at_a + t->b.y * at_b + t->c.y * at_c) / area;
        offer(&gap, (Vector){low.x, y, low.z}, low, rise); // The axis may go through it.
    }
    return gap;
}

static double steepness(Vector face) {
    return face.y > 0 ? vector_length(vector_level(face)) / face.y : 0;
}

double capsule_reach(const Capsule *capsule, const Contact *floor) {
    const Contact *from = &capsule->footprint;
    double run = vector_length(vector_level(vector_sub(floor->point, from->point)));
    double slope = fmax(steepness(from->face), steepness(floor->face));
    return fmax(capsule->step_height, run * slope) + capsule->slop;
}

typedef struct {
    Probe probe;
    const Capsule *capsule;
    NodeIndex node; // That is being searched.
    Contact contact;
    double depth; // Of the deepest triangle, for capsule_rest.
    Vector way_out;
} Query;

static Contact contact_at(const Query *query, const Triangle *triangle, const Gap *gap) {
    const Capsule *capsule = query->capsule;
    Contact contact = {.node = query->node,
                       .point = vector_add(query->probe.from, gap->point),
                       .normal = vector_unit(gap->away),
                       .face = vector_unit(normal_of(triangle))};
    double side = vector_dot(contact.face, contact.normal);
    contact.face = vector_scale(contact.face, side < 0 ? -1 : 1);
    // The seams of a slope that is only just too steep must not pass for ridges.
    contact.is_ridge = contact.face.y < capsule->level && 2 * contact.normal.y > 1 + capsule->level;
    contact.face = contact.is_ridge ? (Vector){0, 1, 0} : contact.face;
    contact.is_floor = contact.face.y >= capsule->level && contact.normal.y > 0.01;
    double above = contact.point.y - capsule->footprint.point.y;
    if (contact.is_floor && capsule->footprint.node && above > capsule->step_height) {
        contact.is_floor = above <= capsule_reach(capsule, &contact);
    }
    return contact;
}

// How much further off than it is a contact ranks, so that a true floor wins among near equals.
static double handicap(const Contact *contact, double slop, double clear) {
    return !contact->is_floor  ? fmax(slop + fmin(clear, 0), slop / 10)
           : contact->is_ridge ? slop / 20
                               : 0;
}

static double merit(const Contact *floor) {
    return floor->normal.y - (floor->is_ridge ? 1e-6 : 0);
}

static void sweep_meet(Probe *probe, const Triangle *triangle) {
    Query *query = (Query *)probe;
    double slop = query->capsule->slop, share = 0;
    for (int tries = 1;; tries++) {
        Gap gap = gap_to(triangle, vector_scale(probe->motion, share), probe->rise);
        double distance = sqrt(gap.squared), clear = distance - probe->radius;
        double closing = -vector_dot(gap.away, probe->motion) / distance;
        if (!(closing > slop * 1e-3) || clear - closing * (1 - share) >= -slop) {
            return; // It goes away, or only grazes.
        }
        double touch = share + (clear > 0 ? clear / closing : 0);
        if (touch > probe->limit) {
            return;
        }
        if (clear < slop * 0.01 || tries == MOST_ITERATIONS) {
            Contact contact = contact_at(query, triangle, &gap);
            contact.share = touch;
            bool is_drop = probe->motion.x == 0 && probe->motion.z == 0;
            double rank = touch + (is_drop ? handicap(&contact, slop, clear) / closing : 0);
            if (!query->contact.node || rank < probe->limit) {
                query->contact = contact;
                probe->limit = fmin(rank, 1);
            }
            return;
        }
        share = touch;
    }
}

static void rest_meet(Probe *probe, const Triangle *triangle) {
    Query *query = (Query *)probe;
    Gap gap = gap_to(triangle, (Vector){0, 0, 0}, probe->rise);
    if (!(gap.squared <= probe->radius * probe->radius)) {
        return;
    }
    Contact contact = contact_at(query, triangle, &gap);
    double depth = query->capsule->radius - sqrt(gap.squared);
    if (gap.squared < 1e-14) { // The axis goes through it: leave by the nearer end.
        Vector face = vector_unit(normal_of(triangle));
        face = vector_scale(face, face.y < 0 ? -1 : 1);
        double below = vector_dot(face, triangle->a), above = face.y * probe->rise - below;
        contact.normal = vector_scale(face, below <= above ? 1 : -1);
        depth += fmin(below, above);
    } else if (contact.is_floor && merit(&contact) > merit(&query->contact)) {
        query->contact = contact;
    }
    if (depth > query->depth) {
        query->depth = depth;
        bool goes_up = contact.normal.y >= query->capsule->level; // Not down the slope.
        query->way_out = goes_up ? (Vector){0, depth / contact.normal.y, 0}
                                 : vector_scale(contact.normal, depth);
    }
}

static Query query_begin(const Capsule *capsule, Vector feet, Vector motion) {
    Probe probe = {.from = {feet.x, feet.y + capsule->radius, feet.z},
                   .rise = capsule->height - 2 * capsule->radius,
                   .radius = capsule->radius,
                   .motion = motion,
                   .limit = 1,
                   .meet = sweep_meet};
    return (Query){.probe = probe, .capsule = capsule, .contact.share = 1};
}

static Contact query_run(Query *query) {
    VEC_EACH (*query->capsule->solids, solid) {
        query->node = solid->node;
        if (solid->node != query->capsule->passed) {
            model_probe(solid->model, &solid->to_world, &query->probe);
        }
    }
    return query->contact;
}

Contact capsule_sweep(const Capsule *capsule, Vector feet, Vector motion) {
    Query query = query_begin(capsule, feet, motion);
    return query_run(&query);
}

double capsule_headroom(const Capsule *capsule, Vector feet, double most) {
    Query query = query_begin(capsule, feet, (Vector){0, most, 0});
    query.probe.from.y += query.probe.rise; // The rest of it only follows its head.
    query.probe.rise = 0;
    return query_run(&query).share * most;
}

Contact capsule_rest(const Capsule *capsule, Vector feet, Vector *way_out) {
    Query query = query_begin(capsule, feet, (Vector){0, 0, 0});
    query.probe.radius += capsule->slop;
    query.probe.meet = rest_meet;
    query.depth = 2 * capsule->slop;
    query_run(&query);
    *way_out = query.way_out;
    return query.contact;
}
