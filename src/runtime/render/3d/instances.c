#include "runtime/render/3d/instances.h"

#include <string.h>

void instances_free(Instances *all) {
    vec_free(all->instances);
    vec_free(all->places);
    vec_free(all->batches);
    vec_free(all->table);
    vec_free(all->bones);
}

static inline bool keys_match(const BatchKey *a, const BatchKey *b) {
    return memcmp((const char *)a, (const char *)b, sizeof *a) == 0;
}

static uint32_t *entry_for(const Instances *all, const BatchKey *key) {
    uint32_t words[sizeof *key / 4], hash = 0;
    memcpy(words, key, sizeof words);
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        hash = (hash ^ hash >> 15 ^ words[i]) * 0x9e3779b1;
    }
    for (hash ^= hash >> 16;; hash++) {
        uint32_t *entry = &all->table.items[hash & (all->table.count - 1)];
        if (!*entry || keys_match(&all->batches.items[*entry - 1].key, key)) {
            return entry;
        }
    }
}

static void make_table(Instances *all, uint32_t size) {
    vec_resize(all->table, size);
    memset(all->table.items, 0, size * sizeof *all->table.items);
    for (uint32_t i = 0; i < all->batches.count; i++) {
        *entry_for(all, &all->batches.items[i].key) = i + 1;
    }
}

static uint32_t batch_for(Instances *all, const BatchKey *key, const ModelPart *part) {
    if (2 * all->batches.count >= all->table.count) {
        make_table(all, 2 * all->table.count);
    }
    uint32_t *entry = entry_for(all, key);
    if (!*entry) {
        vec_push(all->batches, (Batch3D){*key, .part = part});
        *entry = all->batches.count;
    }
    return *entry - 1;
}

static inline void take_rows(float rows[3][4], const Matrix *matrix) {
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            rows[row][column] = matrix->at[column][row];
        }
    }
}

typedef int32_t FourBits __attribute__((vector_size(16)));

static inline Four four_at(const float *parts) {
    Four four;
    memcpy(&four, parts, sizeof four);
    return four;
}

static inline Four magnitudes(Four four) {
    return (Four)((FourBits)four & INT32_MAX);
}

static inline bool is_any(FourBits tests) {
    uint64_t halves[2];
    memcpy(halves, &tests, sizeof halves);
    return halves[0] | halves[1];
}

// Finishes the instance that follows the last. One that is nowhere is left out.
static inline void place_instance(Instances *all, const Matrix *matrix, const Box3 *box,
                                  uint32_t batch) {
    Four center = four_at(matrix->at[3]), half = {0};
    const float *low = &box->min.x, *high = &box->max.x;
    for (int i = 0; i < 3; i++) {
        center += four_at(matrix->at[i]) * ((low[i] + high[i]) / 2);
        half += magnitudes(four_at(matrix->at[i])) * ((high[i] - low[i]) / 2);
    }
    if (!is_any(~(magnitudes(center) + half < INFINITY))) {
        uint32_t index = all->instances.count++;
        vec_resize(all->places, index + 1);
        Placed *placed = &all->places.items[index];
        *placed = (Placed){{center[0], center[1], center[2]}, {half[0], half[1], half[2]}, batch};
        all->is_by_batch &= !index || placed[-1].batch <= batch;
        all->batches.items[batch].total++;
    }
}

static inline Instance *begin_instance(Instances *all, const MeshDraw *mesh) {
    vec_reserve(all->instances, all->instances.count + 1);
    Instance *instance = &all->instances.items[all->instances.count];
    instance->uv = mesh->uv;
    instance->color = mesh->color;
    instance->first_bone = (float)all->bones.count;
    return instance;
}

// Gives the first one's matrix.
static Matrix add_bones(Instances *all, const Model *model, const ModelPart *part,
                        const Matrix *to_world, const Matrix *nodes) {
    Matrix first = *to_world;
    for (uint32_t i = 0; i < part->bone_count; i++) {
        const ModelBone *bone = &model->bones.items[part->first_bone + i];
        Matrix in_model = matrix_join(&nodes[bone->node], &bone->from_vertex);
        Matrix placed = matrix_join(to_world, &in_model);
        BoneRows rows;
        take_rows(rows.rows, &placed);
        vec_push(all->bones, rows);
        first = i ? first : placed;
    }
    return first;
}

static bool is_morphed(const Model *model, const ModelPart *part, const float *weights) {
    bool any = false;
    for (uint32_t i = 0; weights && i < part->morph_count; i++) {
        uint32_t weight = model->morphs.items[part->first_morph + i].weight;
        any |= weights[weight] != model->weights.items[weight].rest;
    }
    return any;
}

// Gives its batch.
static uint32_t add_part(Instances *all, const DrawList3D *list, const MeshDraw *mesh,
                         const ModelPart *part, const Matrix *to_world, const Matrix *nodes) {
    const Model *model = mesh->model;
    const ModelSurface *surface = &model->surfaces.items[part->surface];
    const MaterialDraw *material = materials_at(&list->materials, mesh->material);
    const float *weights = mesh->first_weight ? &list->weights.items[mesh->first_weight - 1] : NULL;
    bool morphs = is_morphed(model, part, weights);
    Instance *instance = begin_instance(all, mesh);
    Matrix matrix = part->bone_count ? add_bones(all, model, part, to_world, nodes)
                                     : matrix_join(to_world, &nodes[part->node]);
    take_rows(instance->rows, &matrix);
    bool blends =
        surface->flags & SURFACE_BLENDS || mesh->color.a < 255 || mesh->facing || material->blend;
    BatchKey key = {model,
                    mesh->image,
                    part->first_index,
                    part->surface,
                    mesh->material,
                    morphs ? mesh->first_weight : 0,
                    mesh->metallic < 0 ? surface->metallic : mesh->metallic,
                    mesh->roughness < 0 ? surface->roughness : mesh->roughness,
                    blends,
                    matrix_mirrors(&matrix),
                    mesh->unlit || surface->flags & SURFACE_UNLIT || material->is_unlit,
                    !blends && !mesh->no_shadow,
                    .is_billboard = mesh->facing != FACING_FIXED};
    uint32_t batch = batch_for(all, &key, part);
    bool has_own_box = part->bone_count || morphs;
    Box3 box = has_own_box ? model_part_bounds(model, part, nodes, weights) : part->bounds;
    place_instance(all, has_own_box ? to_world : &matrix, &box, batch);
    return batch;
}

// What a copy of the last mesh needs to know of each part.
typedef struct {
    const ModelPart *part;
    const Matrix *node; // NULL if it moves nothing.
    uint32_t batch;
} CopiedPart;

static VEC(CopiedPart) copied;

static inline bool is_rigid(const MeshDraw *mesh) {
    return !mesh->pose.clip && !mesh->pose.last_clip && !mesh->first_weight &&
           !mesh->model->bones.count;
}

static inline bool is_mirrored(const Matrix *m) {
    return lt_vec3_dot(lt_vec3_cross(matrix_column(m, 0), matrix_column(m, 1)),
                       matrix_column(m, 2)) < 0;
}

static inline bool has_same_batches(const MeshDraw *a, const MeshDraw *b) {
    return a->model == b->model && a->image == b->image && a->material == b->material &&
           a->metallic == b->metallic && a->roughness == b->roughness && a->facing == b->facing &&
           a->unlit == b->unlit && a->no_shadow == b->no_shadow &&
           (a->color.a == 255) == (b->color.a == 255) && is_rigid(a) && is_rigid(b);
}

static inline void add_copy(Instances *all, const MeshDraw *mesh, const Matrix *to_world) {
    for (const CopiedPart *each = copied.items; each < copied.items + copied.count; each++) {
        Matrix joined;
        const Matrix *matrix = each->node ? &joined : to_world;
        if (each->node) {
            joined = matrix_join(to_world, each->node);
        }
        take_rows(begin_instance(all, mesh)->rows, matrix);
        place_instance(all, matrix, &each->part->bounds, each->batch);
    }
}

static void add_mesh(Instances *all, const DrawList3D *list, const MeshDraw *mesh,
                     const Matrix *to_world) {
    const Matrix *nodes = model_pose(mesh->model, mesh->pose);
    copied.count = 0;
    VEC_EACH (mesh->model->parts, part) {
        const Matrix *node = &nodes[part->node];
        vec_push(copied, (CopiedPart){part, matrix_is_identity(node) ? NULL : node,
                                      add_part(all, list, mesh, part, to_world, nodes)});
    }
}

static Box3 bounds_of(const Instances *all) {
    Box3 bounds = BOX3_EMPTY;
    VEC_EACH (all->places, placed) {
        LtVec3 low = lt_vec3_sub(placed->center, placed->half),
               high = lt_vec3_add(placed->center, placed->half);
        bounds.min = box3_with(bounds, low).min;
        bounds.max = box3_with(bounds, high).max;
    }
    return bounds;
}

void instances_list(Instances *all, const DrawList3D *list) {
    all->instances.count = all->places.count = all->batches.count = all->bones.count = 0;
    all->is_by_batch = true;
    make_table(all, 64);
    bool was_mirrored = false;
    VEC_EACH (list->meshes, mesh) {
        Matrix facing;
        const Matrix *to_world = mesh->facing ? &facing : &mesh->to_world;
        if (mesh->facing) {
            facing = mesh_draw_matrix(mesh, &list->view3d);
        }
        bool mirrors = is_mirrored(to_world);
        mesh > list->meshes.items &&mirrors == was_mirrored &&has_same_batches(mesh, mesh - 1)
            ? add_copy(all, mesh, to_world)
            : add_mesh(all, list, mesh, to_world);
        was_mirrored = mirrors;
    }
    all->bounds = bounds_of(all);
}

// A frustum's planes side by side: each part of four of them, and then of the other two.
typedef struct {
    Four parts[2][4];
} Planes;

static Planes planes_of(const Matrix *world_to_clip) {
    Frustum frustum = frustum_of(world_to_clip);
    Planes planes = {0};
    for (int i = 0; i < 6 * 4; i++) {
        planes.parts[i / 16][i % 4][i / 4 % 4] = frustum.planes[i / 4][i % 4];
    }
    return planes;
}

// With a `half` below zero, it tells whether all of the box is.
static inline bool is_in_view(const Planes *planes, LtVec3 center, LtVec3 half) {
    FourBits is_out = {0};
    for (int i = 0; i < 2; i++) {
        const Four *of = planes->parts[i];
        is_out |= of[0] * center.x + of[1] * center.y + of[2] * center.z + of[3] +
                      magnitudes(of[0]) * half.x + magnitudes(of[1]) * half.y +
                      magnitudes(of[2]) * half.z <
                  0;
    }
    return !is_any(is_out);
}

static bool belongs(const DrawList3D *list, const BatchKey *key, PassKind kind) {
    return kind == PASS_SHADOW ? key->casts_shadow
           : kind == PASS_OPAQUE
               ? !key->blends
               : key->blends || materials_at(&list->materials, key->material)->shader;
}

typedef struct {
    float distance; // Squared.
    uint32_t index;
} Seen;

typedef VEC(Seen) SeenList;

static int compare_farthest_first(const void *left, const void *right) {
    return COMPARE(((const Seen *)right)->distance, ((const Seen *)left)->distance);
}

static int compare_runs(const void *left, const void *right) {
    return COMPARE(((const InstanceRun *)left)->batch->nearest,
                   ((const InstanceRun *)right)->batch->nearest);
}

static void order_by_distance(const Instances *all, SeenList *seen, Pass *pass) {
    vec_sort(*seen, compare_farthest_first);
    for (uint32_t i = 0; i < seen->count; i++) {
        const Batch3D *batch = &all->batches.items[all->places.items[seen->items[i].index].batch];
        if (!i || pass->runs.items[pass->runs.count - 1].batch != batch) {
            vec_push(pass->runs, (InstanceRun){batch, i, 0});
        }
        pass->runs.items[pass->runs.count - 1].count++;
        pass->instances.items[i] = all->instances.items[seen->items[i].index];
    }
}

static void order_by_batch(Instances *all, const SeenList *seen, Pass *pass) {
    uint32_t first = 0;
    VEC_EACH (all->batches, batch) {
        if (batch->count) {
            vec_push(pass->runs, (InstanceRun){batch, first, batch->count});
        }
        batch->next = first;
        first += batch->count;
    }
    VEC_EACH (*seen, each) {
        Batch3D *batch = &all->batches.items[all->places.items[each->index].batch];
        pass->instances.items[batch->next++] = all->instances.items[each->index];
    }
    vec_sort(pass->runs, compare_runs);
}

// The instances lie batch by batch already, so they are drawn from where they are.
static void take_whole_batches(const Instances *all, LtVec3 eye, Pass *pass) {
    uint32_t first = 0;
    VEC_EACH (all->batches, batch) {
        if (batch->next && batch->count) {
            batch->nearest = lt_vec3_distance(all->places.items[first].center, eye);
            vec_push(pass->runs, (InstanceRun){batch, first, batch->total});
        }
        first += batch->total;
    }
    vec_sort(pass->runs, compare_runs);
}

void instances_choose(Instances *all, const DrawList3D *list, PassKind kind,
                      const Matrix *world_to_clip, Pass *pass) {
    static SeenList seen;
    Planes planes = planes_of(world_to_clip);
    LtVec3 eye = matrix_column(&list->view3d.to_world, 3), middle = box3_center(all->bounds);
    bool any = false;
    VEC_EACH (all->batches, batch) {
        batch->count = 0;
        batch->next = belongs(list, &batch->key, kind);
        batch->nearest = INFINITY;
        any |= batch->next;
    }
    seen.count = pass->runs.count = 0;
    pass->is_whole = kind != PASS_SEE_THROUGH && all->is_by_batch &&
                     is_in_view(&planes, middle, lt_vec3_sub(all->bounds.min, middle));
    if (pass->is_whole) {
        VEC_EACH (all->batches, batch) {
            batch->count = batch->total;
        }
        take_whole_batches(all, eye, pass);
        return;
    }
    vec_reserve(seen, all->places.count);
    for (uint32_t i = 0; any && i < all->places.count; i++) {
        const Placed *placed = &all->places.items[i];
        Batch3D *batch = &all->batches.items[placed->batch];
        if (batch->next && is_in_view(&planes, placed->center, placed->half)) {
            LtVec3 way = lt_vec3_sub(placed->center, eye);
            float distance = lt_vec3_dot(way, way);
            batch->count++;
            batch->nearest = distance < batch->nearest ? distance : batch->nearest;
            seen.items[seen.count++] = (Seen){distance, i};
        }
    }
    pass->is_whole =
        kind != PASS_SEE_THROUGH && all->is_by_batch && seen.count > all->places.count / 8 * 7;
    if (pass->is_whole) { // Drawing the few others costs less than copying the rest.
        take_whole_batches(all, eye, pass);
        return;
    }
    vec_resize(pass->instances, seen.count);
    kind == PASS_SEE_THROUGH ? order_by_distance(all, &seen, pass)
                             : order_by_batch(all, &seen, pass);
}
