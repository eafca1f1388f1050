// Rays, shape casts and overlap queries.
#include "runtime/physics/2d/separation.h"
#include "runtime/physics/2d/tile_solids.h"
#include "runtime/physics/hitbox.h"

static Solids found;

// Tiles, and then nodes by index. Of two at one distance, the first is hit.
static void gather(Box area, uint32_t mask, const LtNode *ignore, bool triggers, bool nodes,
                   bool tiles) {
    static NodeIndexes all;
    found.count = all.count = 0;
    if (tiles) {
        tile_solids_add(&found, tile_layers_now(), &area);
    }
    if (nodes) {
        const NodeIndexes *near = bodies_near(area);
        vec_push_all(all, *near);
    }
    if (nodes && triggers) {
        const NodeIndexes *near = triggers_near(area);
        vec_push_all(all, *near);
        vec_sort(all, compare_node_indexes);
    }
    VEC_EACH (all, index) {
        solids_add_node(&found, *index, &area);
    }
    vec_filter(found, solid,
               node_at(solid->node) != ignore &&
                   !(ignore && ignore->index_ == rigid_body_around(solid->node)) &&
                   ray_hits_layer(mask, node_at(solid->node)));
}

static RaySpan through_box(const Box *box, Point from, Point motion) {
    Box start = box_at(from);
    const double way[] = {motion.x, motion.y};
    // A ray along an edge belongs to the box below or right of it, so none slips between two tiles.
    for (int axis = 0; axis < 2; axis++) {
        start.max[axis] += way[axis] == 0 ? 1e-6 : 0;
    }
    int axis = 0;
    double share = 0;
    if (!box_sweep(&start, way, box, &share, &axis)) {
        return (RaySpan){INFINITY, -INFINITY, {0, 0}};
    }
    double leaves = INFINITY;
    for (int i = 0; i < 2; i++) {
        leaves =
            way[i] == 0
                ? leaves
                : fmin(leaves, ((way[i] > 0 ? box->max[i] : box->min[i]) - start.min[i]) / way[i]);
    }
    float facing = way[axis] > 0 ? -1 : 1;
    return (RaySpan){share, leaves, axis ? lt_vec2(0, facing) : lt_vec2(facing, 0)};
}

typedef struct {
    RaySpan span;
    NodeIndex node;
    bool one_way;
} Crossing;

typedef VEC(Crossing) Crossings;

static void add_crossings(Crossings *crossings, Point from, Point motion) {
    VEC_EACH (found, solid) {
        RaySpan span =
            solid->is_box
                ? through_box(&solid->box, from, motion)
                : convex_ray(&solid->convex,
                             (Point){from.x - solid->origin.x, from.y - solid->origin.y}, motion);
        if (span.enters <= span.leaves && span.enters <= 1 && span.leaves > 0) {
            vec_push(*crossings, (Crossing){span, solid->node, solid->one_way});
        }
    }
}

static int compare_crossings(const void *left, const void *right) {
    return COMPARE(((const Crossing *)left)->span.enters, ((const Crossing *)right)->span.enters);
}

// A ray that starts inside a node's shape passes over all of its pieces until it is out.
static const Crossing *first_hit(Crossings *crossings, double length) {
    static Crossings inside;
    inside.count = 0;
    vec_sort(*crossings, compare_crossings);
    VEC_EACH (*crossings, each) {
        Crossing *around = vec_find(inside, other,
                                    other->node == each->node &&
                                        each->span.enters <= other->span.leaves + 0.01 / length);
        if (around) {
            around->span.leaves = fmax(around->span.leaves, each->span.leaves);
        } else if (each->span.enters < 0 && !each->one_way) {
            vec_push(inside, *each);
        } else if (each->span.enters >= 0 && (!each->one_way || each->span.normal.y < -0.1f)) {
            return each;
        }
    }
    return NULL;
}

static Box around_stretch(Point from, Point motion, double first, double last) {
    return box_union(box_at((Point){from.x + motion.x * first, from.y + motion.y * first}),
                     box_at((Point){from.x + motion.x * last, from.y + motion.y * last}));
}

// Tiles are looked at a stretch at a time, so that a long ray costs only what lies along it.
static void add_tile_crossings(Crossings *crossings, const LtRay *ray, Point motion,
                               double length) {
    Point from = point_of(ray->from);
    const TileLayers *layers = tile_layers_now();
    Box area = tile_layers_bounds(layers);
    RaySpan within = layers->count ? through_box(&area, from, motion) : (RaySpan){1, 0, {0, 0}};
    double stride = tile_layers_stride(layers) / length, end = fmin(within.leaves, 1);
    for (double at = fmax(within.enters, 0); at <= end && at + stride > at; at += stride) {
        uint32_t known = crossings->count;
        gather(around_stretch(from, motion, at, fmin(at + stride, end)), ray->mask, ray->ignore,
               false, false, true);
        add_crossings(crossings, from, motion);
        const Crossing *hit = crossings->count > known ? first_hit(crossings, length) : NULL;
        end = hit ? fmin(end, hit->span.enters) : end;
    }
}

LtRayHit lt_ray_cast_with(LtRay ray) {
    static Crossings crossings;
    Point from = point_of(ray.from), motion = {ray.to.x - from.x, ray.to.y - from.y};
    double length = sqrt(motion.x * motion.x + motion.y * motion.y);
    if (!(length > 0 && isfinite(length))) {
        return (LtRayHit){0};
    }
    crossings.count = 0;
    add_tile_crossings(&crossings, &ray, motion, length);
    gather(around_stretch(from, motion, 0, 1), ray.mask, ray.ignore, ray.triggers, true, false);
    add_crossings(&crossings, from, motion);
    const Crossing *hit = first_hit(&crossings, length);
    if (!hit) {
        return (LtRayHit){0};
    }
    double share = hit->span.enters;
    return (LtRayHit){node_hand_out(hit->node),
                      point_to_vec2((Point){from.x + motion.x * share, from.y + motion.y * share}),
                      hit->span.normal, (float)(length * share)};
}

// Gives its pieces, and gathers what they may meet.
static const Convexes *prepare(const LtShapeQuery *query, LtVec2 motion) {
    static Convexes pieces;
    float radius = max_float(query->radius, 0);
    pieces.count = found.count = 0;
    if (query->points && query->point_count > 0) {
        convexes_add(&pieces, query->points, (uint32_t)query->point_count, radius, false);
    } else {
        vec_push(pieces, convex_rectangle(
                             (LtVec2){0},
                             lt_vec2(fabsf(query->size.x) / 2, fabsf(query->size.y) / 2), radius));
    }
    Box area = box_at(point_of(query->position));
    VEC_EACH (pieces, piece) {
        convex_turn(piece, piece, rotation_of(query->rotation));
        area = box_union(area, convex_bounds(piece, point_of(query->position)));
    }
    area = box_union(area, box_moved(area, (double[]){motion.x, motion.y}));
    if (isfinite(area.min[0] + area.min[1] + area.max[0] + area.max[1] + query->rotation +
                 motion.x + motion.y)) {
        gather(area, query->mask, query->ignore, query->triggers, true, true);
        solids_make_convex(&found, &area);
    }
    return &pieces;
}

static const float touching = 5e-3f; // Shapes that reach into each other by less do not overlap.

static bool overlaps(const Solid *solid, const Convexes *pieces, LtVec2 position) {
    LtVec2 offset = point_from(solid->origin, point_of(position));
    return vec_find(*pieces, piece,
                    convex_separation(&solid->convex, piece, offset).distance <
                        (piece->count == 1 && piece->radius == 0 ? 1e-4f : -touching));
}

LtRayHit lt_shape_cast_with(LtShapeQuery query) {
    if (!(query.radius > 0) && query.size.x == 0 && query.size.y == 0 && query.point_count < 2) {
        return lt_ray_cast_with((LtRay){query.position, lt_vec2_add(query.position, query.motion),
                                        query.mask, query.ignore, query.triggers});
    }
    const Convexes *pieces = prepare(&query, query.motion);
    LtRayHit hit = {0};
    NodeIndex nearest = 0;
    float soonest = INFINITY;
    VEC_EACH (found, solid) {
        LtVec2 offset = point_from(solid->origin, point_of(query.position));
        for (uint32_t i = overlaps(solid, pieces, query.position) ? pieces->count : 0;
             i < pieces->count; i++) {
            // Only what it would go into is hit, and not what it glides along.
            Separation deep, touch;
            float share = convex_cast(&solid->convex, &pieces->items[i], offset, query.motion,
                                      -2 * touching, &deep);
            if (share < soonest && (!solid->one_way || deep.normal.y < -0.1f)) {
                soonest = share;
                share = fminf(share, convex_cast(&solid->convex, &pieces->items[i], offset,
                                                 query.motion, 0, &touch));
                nearest = solid->node;
                hit = (LtRayHit){NULL, point_to_vec2(point_moved(solid->origin, deep.point)),
                                 deep.normal, share * lt_vec2_length(query.motion)};
            }
        }
    }
    hit.node = node_hand_out(nearest);
    return hit;
}

int lt_shape_overlaps_with(LtNode **out, int capacity, LtShapeQuery query) {
    const Convexes *pieces = prepare(&query, (LtVec2){0});
    int count = 0;
    NodeIndex last = 0; // A node's pieces come together.
    VEC_EACH (found, solid) {
        if (count < capacity && solid->node != last && overlaps(solid, pieces, query.position)) {
            out[count++] = node_hand_out(last = solid->node);
        }
    }
    return count;
}
