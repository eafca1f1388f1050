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
    uint32_t last = all->places.count ? all->places.items[all->places.count - 1].batch : 0;
    if (all->places.count && keys_match(&all->batches.items[last].key, key)) {
        return last;
    }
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

static inline Placed placed_by(const float rows[3][4], Box3 box) {
    LtVec3 middle = box3_center(box), half = lt_vec3_sub(box.max, middle);
    float centers[3], halves[3];
    for (int i = 0; i < 3; i++) {
        const float *row = rows[i];
        centers[i] = row[0] * middle.x + row[1] * middle.y + row[2] * middle.z + row[3];
        halves[i] = fabsf(row[0]) * half.x + fabsf(row[1]) * half.y + fabsf(row[2]) * half.z;
    }
    return (Placed){{centers[0], centers[1], centers[2]}, {halves[0], halves[1], halves[2]}, 0};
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

static void add_part(Instances *all, const DrawList3D *list, const MeshDraw *mesh,
                     const ModelPart *part, const Matrix *to_world, const Matrix *nodes) {
    const Model *model = mesh->model;
    const ModelSurface *surface = &model->surfaces.items[part->surface];
    const MaterialDraw *material = materials_at(&list->materials, mesh->material);
    const float *weights = mesh->first_weight ? &list->weights.items[mesh->first_weight - 1] : NULL;
    bool morphs = is_morphed(model, part, weights);
    vec_reserve(all->instances, all->instances.count + 1);
    Instance *instance = &all->instances.items[all->instances.count];
    instance->uv = mesh->uv;
    instance->color = mesh->color;
    instance->first_bone = (float)all->bones.count;
    Matrix matrix = part->bone_count ? add_bones(all, model, part, to_world, nodes)
                                     : matrix_join(to_world, &nodes[part->node]);
    bool has_own_box = part->bone_count || morphs;
    take_rows(instance->rows, has_own_box ? to_world : &matrix);
    Placed placed =
        placed_by(instance->rows,
                  has_own_box ? model_part_bounds(model, part, nodes, weights) : part->bounds);
    if (!isfinite(placed.center.x + placed.center.y + placed.center.z + placed.half.x +
                  placed.half.y + placed.half.z)) {
        return;
    }
    if (has_own_box) {
        take_rows(instance->rows, &matrix);
    }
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
    placed.batch = batch_for(all, &key, part);
    all->bounds = box3_with(box3_with(all->bounds, lt_vec3_sub(placed.center, placed.half)),
                            lt_vec3_add(placed.center, placed.half));
    all->instances.count++;
    vec_push(all->places, placed);
}

void instances_list(Instances *all, const DrawList3D *list) {
    all->instances.count = all->places.count = all->batches.count = all->bones.count = 0;
    all->bounds = BOX3_EMPTY;
    make_table(all, 64);
    VEC_EACH (list->meshes, mesh) {
        Matrix facing;
        const Matrix *to_world = mesh->facing ? &facing : &mesh->to_world;
        if (mesh->facing) {
            facing = mesh_draw_matrix(mesh, &list->view3d);
        }
        const Matrix *nodes = model_pose(mesh->model, mesh->pose);
        VEC_EACH (mesh->model->parts, part) {
            add_part(all, list, mesh, part, to_world, nodes);
        }
    }
}

static inline bool is_in_view(const Frustum *frustum, const Placed *placed) {
    bool is_in = true;
    for (int i = 0; i < 6; i++) {
        const float *plane = frustum->planes[i];
        is_in &= plane[0] * placed->center.x + plane[1] * placed->center.y +
                     plane[2] * placed->center.z + fabsf(plane[0]) * placed->half.x +
                     fabsf(plane[1]) * placed->half.y + fabsf(plane[2]) * placed->half.z +
                     plane[3] >=
                 0;
    }
    return is_in;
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

void instances_choose(Instances *all, const DrawList3D *list, PassKind kind,
                      const Matrix *world_to_clip, Pass *pass) {
    static SeenList seen;
    Frustum frustum = frustum_of(world_to_clip);
    LtVec3 eye = matrix_column(&list->view3d.to_world, 3);
    bool any = false;
    VEC_EACH (all->batches, batch) {
        batch->count = 0;
        batch->next = belongs(list, &batch->key, kind);
        batch->nearest = INFINITY;
        any |= batch->next;
    }
    seen.count = pass->runs.count = 0;
    vec_reserve(seen, all->places.count);
    for (uint32_t i = 0; any && i < all->places.count; i++) {
        const Placed *placed = &all->places.items[i];
        Batch3D *batch = &all->batches.items[placed->batch];
        if (batch->next && is_in_view(&frustum, placed)) {
            LtVec3 way = lt_vec3_sub(placed->center, eye);
            float distance = lt_vec3_dot(way, way);
            batch->count++;
            batch->nearest = distance < batch->nearest ? distance : batch->nearest;
            seen.items[seen.count++] = (Seen){distance, i};
        }
    }
    vec_resize(pass->instances, seen.count);
    kind == PASS_SEE_THROUGH ? order_by_distance(all, &seen, pass)
                             : order_by_batch(all, &seen, pass);
}
