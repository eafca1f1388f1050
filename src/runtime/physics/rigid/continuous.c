#include "runtime/physics/rigid/continuous.h"

#include "runtime/physics/2d/bvh.h"
#include "runtime/physics/2d/separation.h"
#include "runtime/physics/rigid/broad_phase.h"

// A piece on its way through the step.
typedef struct {
    const Convex *convex;
    LtVec2 arm;   // From the centre that it turns about, to its origin.
    LtVec2 start; // Of that centre, from the fast body's.
    Four move;
    float swing;
} Sweep;

static Bvh fast; // Around the whole way of each fast body.

static Sweep sweep_of(const Convex *convex, Point origin, uint32_t index, Point from) {
    const Body *body = &simulation.bodies.items[index];
    Point center = index ? body->center : origin;
    float swing = body->self ? body->swing : index ? proxy_at(body->node)->shape->outer : 0;
    return (Sweep){convex, point_from(center, origin), point_from(from, center),
                   simulation.moves.items[index] * body->share, swing};
}

static Separation separation_at(const Sweep *a, const Sweep *b, double time) {
    Convex turned[2];
    Point places[2];
    for (int i = 0; i < 2; i++) {
        const Sweep *sweep = i ? b : a;
        Rotation turn = rotation_of(sweep->move[TURN] * time * (180 / PI));
        LtVec2 arm = vec2_turn(sweep->arm, turn);
        convex_turn(&turned[i], sweep->convex, turn);
        places[i] = (Point){sweep->start.x + sweep->move[X] * time + arm.x,
                            sweep->start.y + sweep->move[Y] * time + arm.y};
    }
    return convex_separation(&turned[0], &turned[1], point_from(places[0], places[1]));
}

// Conservative advancement: when they are first only `distance` apart, or INFINITY.
static double advance(const Sweep *a, const Sweep *b, Separation *apart, float distance,
                      float tolerance) {
    enum { MOST_ROUNDS = 40 };
    LtVec2 closing = {a->move[X] - b->move[X], a->move[Y] - b->move[Y]};
    float turning = fabsf(a->move[TURN]) * a->swing + fabsf(b->move[TURN]) * b->swing;
    double time = 0;
    for (int round = 0; round < MOST_ROUNDS && apart->distance > distance + tolerance; round++) {
        float rate = lt_vec2_dot(closing, apart->normal) + turning;
        if (!(rate > 0) || (time += (apart->distance - distance) / rate) > 1) {
            return INFINITY;
        }
        *apart = separation_at(a, b, time);
    }
    return time;
}

// Only what it would go well into counts, so it is not stopped by what it slides along. `one_way`
// is the way that the normal's y must point, or zero.
static float time_of_impact(const Sweep *a, const Sweep *b, float inner, float one_way) {
    const float rest = CONTACT_MARGIN / 4;
    float allowed = max_float(inner / 4, 0.02f);
    Separation start = separation_at(a, b, 0), deep = start;
    if (one_way != 0 && start.distance < -CONTACT_MARGIN) {
        return 1;
    }
    float depth = start.distance > -2 * allowed ? min_float(start.distance, 0) - allowed
                                                : start.distance - allowed / 2;
    double time = advance(a, b, &deep, depth, allowed / 8);
    if (time > 1 || (one_way != 0 && deep.normal.y * one_way < 0.1f)) {
        return 1;
    }
    return (float)(start.distance > 2 * rest ? fmin(advance(a, b, &start, rest, rest / 2), time)
                                             : time);
}

static float travel_of(Four move, float swing) {
    return lt_vec2_length((LtVec2){move[X], move[Y]}) + fabsf(move[TURN]) * swing;
}

static Box swept_box(const Proxy *part) {
    const Body *body = &simulation.bodies.items[part->body];
    Four move = simulation.moves.items[part->body] * body->share;
    Box box = box_grown(part->shape->box, min_float(fabsf(move[TURN]), 2) * body->swing);
    return box_union(box, box_moved(box, (double[]){move[X], move[Y]}));
}

static float first_impact(const Proxy *part, const Convex *other, Point origin, uint32_t other_body,
                          float one_way) {
    const Body *body = &simulation.bodies.items[part->body];
    Sweep b = sweep_of(other, origin, other_body, body->center);
    float first = 1;
    for (uint32_t i = 0; i < part->piece_count; i++) {
        Sweep a = sweep_of(&part->pieces[i], part->origin, part->body, body->center);
        first = min_float(first, time_of_impact(&a, &b, body->inner, one_way));
    }
    return first;
}

static float impact_with(const Proxy *part, const Proxy *other) {
    Box area = swept_box(part);
    float first = 1;
    for (uint32_t i = 0; i < other->piece_count; i++) {
        Box box = convex_bounds(&other->pieces[i], other->origin);
        if (other->body || box_overlaps(&box, &area, -CONTACT_MARGIN)) {
            first =
                min_float(first, first_impact(part, &other->pieces[i], other->origin, other->body,
                                              (float)(other->one_way - part->one_way)));
        }
    }
    return first;
}

// Against all that does not give way in this step.
static void stop_at_solids(NodeIndex node, const TileLayers *layers) {
    static Solids tiles;
    const Proxy *part = proxy_at(node);
    Body *body = &simulation.bodies.items[part->body];
    Box area = swept_box(part);
    const NodeIndexes *near = broad_phase_find(area);
    VEC_EACH (*near, index) {
        const Proxy *other = proxy_at(*index);
        if (!(other->owner && other->body) && proxies_may_touch(part, node, other, *index)) {
            body->share *= impact_with(part, other);
        }
    }
    area = box_intersection(swept_box(part), box_grown(tile_layers_bounds(layers), 1));
    tiles.count = 0;
    contacts_add_tiles(&tiles, part, layers, &area);
    VEC_EACH (tiles, tile) {
        body->share *= first_impact(part, &tile->convex, tile->origin, 0, tile->one_way);
    }
}

// Gives whether it has stopped them.
static bool stop_pair(NodeIndex node, NodeIndex other_node, bool stops_both) {
    const Proxy *part = proxy_at(node), *other = proxy_at(other_node);
    if (!other->owner || !other->body || !proxies_may_touch(part, node, other, other_node)) {
        return false;
    }
    Body *a = &simulation.bodies.items[part->body], *b = &simulation.bodies.items[other->body];
    Four move_a = simulation.moves.items[part->body] * a->share,
         move_b = simulation.moves.items[other->body] * b->share;
    Four against = move_a - move_b;
    against[TURN] = move_a[TURN];
    if (travel_of(against, a->swing) + fabsf(move_b[TURN]) * b->swing <=
        (a->inner + b->inner) / 2) {
        return false;
    }
    float time = impact_with(part, other);
    a->share *= time;
    b->share *= stops_both ? time : 1;
    return time < 1;
}

static bool is_fast(uint32_t index) {
    const Body *body = &simulation.bodies.items[index];
    float travel = body->self ? travel_of(simulation.moves.items[index], body->swing) : 0;
    return travel > body->inner / 2 && isfinite(travel);
}

static bool stop_at_bodies(NodeIndex node) {
    static NodeIndexes crossing;
    Box area = swept_box(proxy_at(node));
    bool any = false;
    const NodeIndexes *near = broad_phase_find(area);
    VEC_EACH (*near, index) {
        any |= !is_fast(proxy_at(*index)->body) && stop_pair(node, *index, false);
    }
    crossing.count = 0;
    bvh_query(&fast, &area, &crossing);
    VEC_EACH (crossing, index) {
        any |= *index > node && stop_pair(node, *index, true);
    }
    return any;
}

void continuous_sweep(const TileLayers *layers) {
    enum { MOST_ROUNDS = 4 }; // One that is stopped may be in the way of the one behind it.
    static NodeIndexes parts;
    parts.count = fast.items.count = 0;
    for (uint32_t i = 1; i < simulation.bodies.count; i++) {
        EACH_PART(is_fast(i) ? simulation.bodies.items[i].node : 0, part) {
            if (proxy_at(part)->piece_count) {
                stop_at_solids(part, layers);
                vec_push(parts, part);
                vec_push(fast.items, (BvhItem){swept_box(proxy_at(part)), .id = part});
            }
        }
    }
    bvh_build(&fast);
    for (int round = 0, any = true; any && round < MOST_ROUNDS; round++) {
        any = false;
        VEC_EACH (parts, part) {
            any |= stop_at_bodies(*part);
        }
    }
}
