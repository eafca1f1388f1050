#include "runtime/physics/3d/triangles.h"

#include "runtime/physics/3d/bvh3.h"

#include <float.h>
#include <string.h>

typedef struct {
    LtVec3 corners[3];
} StoredTriangle;

typedef struct {
    uint32_t revision; // Of the model that it was built from.
    Bvh3 tree;         // With no items: its leaves count in `triangles`.
    VEC(StoredTriangle) triangles;
} TriangleIndex;

static VEC(TriangleIndex) indexes; // By model id.

static void build_index(TriangleIndex *index, const Model *model) {
    SCOPED_VEC VEC(StoredTriangle) unsorted = {0};
    const Matrix *nodes = model_pose(model, (Pose){0});
    VEC_EACH (model->parts, part) {
        const uint32_t *vertices = model->indices.items + part->first_index;
        for (uint32_t first = 0; first + 3 <= part->index_count; first += 3) {
            StoredTriangle triangle;
            Box3 box = BOX3_EMPTY;
            bool is_finite = true;
            for (uint32_t i = 0; i < 3; i++) {
                const ModelVertex *vertex = &model->vertices.items[vertices[first + i]];
                triangle.corners[i] = model_place_vertex(model, part, vertex, nodes);
                is_finite &= vector_is_finite(vector_of(triangle.corners[i]));
                box = box3_with(box, triangle.corners[i]);
            }
            if (is_finite && box3_is_sound(&box)) {
                vec_push(index->tree.items, (Bvh3Item){box, unsorted.count});
                vec_push(unsorted, triangle);
            }
        }
    }
    bvh3_build(&index->tree);
    vec_resize(index->triangles, unsorted.count);
    for (uint32_t i = 0; i < unsorted.count; i++) {
        index->triangles.items[i] = unsorted.items[index->tree.items.items[i].id];
    }
    vec_free(index->tree.items);
    index->revision = model->revision;
}

static const TriangleIndex *index_of(const Model *model) {
    while (indexes.count <= model->id) {
        vec_push(indexes, (TriangleIndex){0});
    }
    TriangleIndex *index = &indexes.items[model->id];
    if (index->revision != model->revision) {
        build_index(index, model);
    }
    return index;
}

static bool cross_slab(double center, double half, double motion, double *enter, double *leave) {
    if (motion == 0) {
        return fabs(center) <= half;
    }
    double middle = center / motion, reach = half / fabs(motion);
    *enter = middle - reach > *enter ? middle - reach : *enter;
    *leave = middle + reach < *leave ? middle + reach : *leave;
    return *enter <= *leave;
}

bool box3_crossing(Vector center, Vector half, Vector motion, double *enter, double *leave) {
    *enter = -INFINITY;
    *leave = INFINITY;
    return cross_slab(center.x, half.x, motion.x, enter, leave) &&
           cross_slab(center.z, half.z, motion.z, enter, leave) &&
           cross_slab(center.y, half.y, motion.y, enter, leave);
}

// x, y, z and zero, worked on at once.
typedef float Lanes __attribute__((vector_size(16)));
typedef int32_t LaneBits __attribute__((vector_size(16)));

static Lanes lanes_of(LtVec3 v) {
    return (Lanes){v.x, v.y, v.z, 0};
}

static Lanes lanes_abs(Lanes v) {
    return (Lanes)((LaneBits)v & INT32_MAX);
}

// Boxes are brought to the probe, and not the probe to them, as a scale would bend a capsule.
typedef struct {
    Lanes axes[3], spans[3]; // The transform's columns, and their sizes.
    Lanes origin;            // The model's, from the middle of the probe.
    Lanes margin;            // What shrinks the probe's axis to a point, and covers rounding.
    Lanes motion, halfway, reach;
    float radius;
    bool is_long;
    const Probe *probe;
} Search;

// A node's box, from the middle of the probe.
typedef struct {
    Lanes center, half;
} Placed;

static inline Placed place(const Search *search, const Bvh3Node *node) {
    return (Placed){search->origin + search->axes[0] * node->center.x +
                        search->axes[1] * node->center.y + search->axes[2] * node->center.z,
                    search->margin + search->spans[0] * node->half.x +
                        search->spans[1] * node->half.y + search->spans[2] * node->half.z};
}

// Whether it meets the box around the probe's whole way.
static inline bool is_near(const Search *search, Placed box) {
    LaneBits apart = lanes_abs(box.center - search->halfway) > box.half + search->reach;
    uint64_t words[2];
    memcpy(words, &apart, sizeof words);
    return !(words[0] | words[1]);
}

// No more than the share of the motion at which the probe touches it. It is below zero, by how
// deeply, if it does so from the start.
static inline float earliest_touch(const Search *search, Placed box) {
    Lanes center = box.center, half = box.half;
    if (search->is_long) {
        Lanes grown = half + search->radius;
        double enter = 0, leave = 0;
        bool crosses = box3_crossing((Vector){center[0], center[1], center[2]},
                                     (Vector){grown[0], grown[1], grown[2]}, search->probe->motion,
                                     &enter, &leave);
        if (!crosses || leave < 0 || search->radius == 0) {
            return crosses && leave >= 0 ? (float)enter * (1 - FLT_EPSILON) : INFINITY;
        }
    }
    Lanes gap = lanes_abs(center) - half;
    LaneBits outside = (LaneBits)gap & (gap > 0);
    Lanes way = (Lanes)(outside | ((LaneBits)center & INT32_MIN)); // To the box's nearest point.
    Lanes squares = way * way, closings = way * search->motion;
    float distance = sqrtf(squares[0] + squares[1] + squares[2]);
    float closing = closings[0] + closings[1] + closings[2], clear = distance - search->radius;
    return clear <= 0 ? clear : closing > 0 ? clear * distance / closing : INFINITY;
}

static Search search_begin(const Bvh3Node *root, const Matrix *to_world, const Probe *probe) {
    Vector middle = {probe->from.x, probe->from.y + probe->rise / 2, probe->from.z};
    Vector origin = vector_sub(vector_of(matrix_column(to_world, 3)), middle);
    // Straight up or down, the box around the way is tight already.
    Vector motion = probe->motion;
    bool is_long = (motion.x != 0 || motion.z != 0) && vector_length(motion) > 4 * probe->radius;
    Search search = {.origin = lanes_of(vector_rounded(origin)),
                     .motion = lanes_of(vector_rounded(probe->motion)),
                     .radius = (float)probe->radius,
                     .is_long = is_long,
                     .probe = probe};
    Lanes extent = lanes_abs(lanes_of(root->center)) + lanes_of(root->half);
    Lanes largest = lanes_abs(search.origin);
    for (int i = 0; i < 3; i++) {
        search.axes[i] = lanes_of(matrix_column(to_world, i));
        search.spans[i] = lanes_abs(search.axes[i]);
        largest += search.spans[i] * extent[i];
    }
    search.margin = largest * (4 * FLT_EPSILON) + (Lanes){0, (float)probe->rise / 2, 0, 0};
    search.halfway = search.motion * 0.5f;
    search.reach = (lanes_abs(search.halfway) + search.radius) * (1 + 4 * FLT_EPSILON);
    return search;
}

static void meet_leaf(const StoredTriangle *triangles, uint32_t count, const Matrix *to_world,
                      Probe *probe) {
    for (uint32_t i = 0; i < count; i++) {
        const LtVec3 *corners = triangles[i].corners;
        probe->meet(probe,
                    &(Triangle){vector_sub(vector_placed(to_world, corners[0]), probe->from),
                                vector_sub(vector_placed(to_world, corners[1]), probe->from),
                                vector_sub(vector_placed(to_world, corners[2]), probe->from)});
    }
}

void model_probe(const Model *model, const Matrix *to_world, Probe *probe) {
    const TriangleIndex *index = index_of(model);
    const Bvh3Node *nodes = index->tree.nodes.items;
    if (!index->triangles.count) {
        return;
    }
    Search search = search_begin(nodes, to_world, probe);
    struct Pending {
        const Bvh3Node *node;
        float share;
    } pending[BVH3_MAX_DEPTH];
    pending[0] = (struct Pending){nodes, -INFINITY};
    for (int count = is_near(&search, place(&search, nodes)); count;) {
        struct Pending next = pending[--count];
        while (next.share <= probe->limit && !next.node->count) {
            const Bvh3Node *children = &nodes[next.node->first];
            Placed left = place(&search, children), right = place(&search, children + 1);
            bool goes_left = is_near(&search, left), goes_right = is_near(&search, right);
            if (!goes_left && !goes_right) {
                next.share = INFINITY;
            } else if (goes_left != goes_right && !children[goes_right].count && !search.is_long) {
                next.node = children + goes_right; // Most of the way down there is no choice.
            } else {
                struct Pending one = {children, INFINITY}, other = {children + 1, INFINITY};
                one.share = goes_left ? earliest_touch(&search, left) : INFINITY;
                other.share = goes_right ? earliest_touch(&search, right) : INFINITY;
                next = one.share <= other.share ? one : other;
                pending[count] = one.share <= other.share ? other : one;
                count += pending[count].share <= probe->limit;
            }
        }
        if (next.share <= probe->limit) {
            meet_leaf(index->triangles.items + next.node->first, next.node->count, to_world, probe);
        }
    }
}

typedef struct {
    Probe probe;
    Vector normal; // Of any length. Zero until something is hit.
} Ray;

// Möller and Trumbore's test. Edges are a hair wide, so that no ray slips between two triangles.
static void ray_meet(Probe *probe, const Triangle *triangle) {
    const double hair = 1e-9;
    Vector ab = vector_sub(triangle->b, triangle->a), ac = vector_sub(triangle->c, triangle->a);
    Vector normal = vector_cross(ab, ac), around = vector_cross(triangle->a, probe->motion);
    double facing = vector_dot(normal, probe->motion);
    if (facing == 0) {
        return;
    }
    double u = vector_dot(ac, around) / facing, v = -vector_dot(ab, around) / facing;
    double share = vector_dot(normal, triangle->a) / facing;
    if (u >= -hair && v >= -hair && u + v <= 1 + hair && share >= 0 && share <= probe->limit) {
        probe->limit = share;
        ((Ray *)probe)->normal = vector_scale(normal, facing > 0 ? -1 : 1);
    }
}

bool model_ray_cast(const Model *model, const Matrix *to_world, LtVec3 from, LtVec3 to,
                    LtRayHit3D *hit) {
    Vector start = vector_of(from), motion = vector_sub(vector_of(to), start);
    Ray ray = {{.from = start, .motion = motion, .limit = 1, .meet = ray_meet}, {0, 0, 0}};
    if (model && vector_is_finite(motion)) {
        model_probe(model, to_world, &ray.probe);
    }
    if (vector_length(ray.normal) == 0) {
        return false;
    }
    hit->point = vector_rounded(vector_along(start, motion, ray.probe.limit));
    hit->normal = vector_rounded(vector_add(vector_unit(ray.normal), (Vector){0, 0, 0})); // No -0.
    hit->distance = (float)(vector_length(motion) * ray.probe.limit);
    return true;
}
