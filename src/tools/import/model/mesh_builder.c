// Triangles and their vertices, in parts of no more bones than can be drawn at once.
#include "tools/import/model/model_import.h"

#include <string.h>

// A vertex of a part that has morph targets.
typedef struct {
    uint32_t vertex, source;
    const uint32_t *triangle; // The first that uses it.
} Origin;

typedef struct {
    Import *import;
    const SourceMesh *mesh;
    ModelPart part;                  // The one being filled.
    uint32_t bones[MODEL_MAX_BONES]; // Its bones, by their index in the mesh.
    GHashTable *vertices;            // The indices of those that this mesh has made.

    // Two vertices that are alike may morph apart, so with morph targets these decide instead.
    VEC(Origin) origins;
    uint32_t *made; // For each of the mesh's vertices, the last one made of it, from 1.
} Builder;

static Model *welding; // GLib gives a hash function no data.

static guint hash_vertex(const void *index) {
    uint32_t words[sizeof(ModelVertex) / 4], hash = 0;
    memcpy(words, &welding->vertices.items[GPOINTER_TO_UINT(index)], sizeof words);
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        hash = (hash ^ words[i]) * 0x9e3779b1;
        hash ^= hash >> 15;
    }
    return hash;
}

static gboolean are_same_vertex(const void *a, const void *b) {
    const void *first = &welding->vertices.items[GPOINTER_TO_UINT(a)];
    const void *second = &welding->vertices.items[GPOINTER_TO_UINT(b)];
    return memcmp(first, second, sizeof(ModelVertex)) == 0;
}

static void add_vertex(Builder *builder, ModelVertex vertex, Origin origin) {
    Model *model = welding = builder->import->model;
    void *index = GUINT_TO_POINTER(model->vertices.count), *twin = NULL;
    vec_push(model->vertices, vertex);
    bool has_twin = false;
    if (builder->made) {
        uint32_t last = builder->made[origin.source];
        twin = GUINT_TO_POINTER(last - 1);
        has_twin = builder->origins.count && last > builder->origins.items->vertex &&
                   lt_vec3_length(builder->mesh->vertices[origin.source].normal) > 0;
    } else {
        has_twin = g_hash_table_lookup_extended(builder->vertices, index, &twin, NULL);
    }
    if (has_twin) {
        index = twin;
        model->vertices.count--;
    } else if (builder->made) {
        origin.vertex = GPOINTER_TO_UINT(index);
        builder->made[origin.source] = origin.vertex + 1;
        vec_push(builder->origins, origin);
    } else {
        g_hash_table_add(builder->vertices, index);
    }
    vec_push(model->indices, GPOINTER_TO_UINT(index));
}

void pull_add(Pull *pull, uint32_t bone, float weight) {
    for (int i = 0; i < 4 && weight < 1e6f; i++) {
        if (weight > pull->weights[i]) {
            memmove(pull->bones + i + 1, pull->bones + i, (3 - i) * sizeof *pull->bones);
            memmove(pull->weights + i + 1, pull->weights + i, (3 - i) * sizeof *pull->weights);
            pull->bones[i] = bone;
            pull->weights[i] = weight;
            return;
        }
    }
}

// A vertex that no bone pulls follows the mesh's node, which counts as the bone after the last.
static Pull pull_of(const SourceMesh *mesh, uint32_t vertex) {
    return mesh->pulls[vertex].weights[0] > 0 ? mesh->pulls[vertex]
                                              : (Pull){{mesh->bone_count}, {1}};
}

// The part's number for one of the mesh's bones, which it takes on if it can; or -1.
static int slot_of_bone(Builder *builder, uint32_t bone) {
    for (uint32_t i = 0; i < builder->part.bone_count; i++) {
        if (builder->bones[i] == bone) {
            return (int)i;
        }
    }
    if (builder->part.bone_count == MODEL_MAX_BONES) {
        return -1;
    }
    builder->bones[builder->part.bone_count] = bone;
    return (int)builder->part.bone_count++;
}

static bool take_bones_of(Builder *builder, const uint32_t *triangle) {
    uint32_t before = builder->part.bone_count;
    for (int i = 0; builder->mesh->pulls && i < 3 * 4; i++) {
        Pull pull = pull_of(builder->mesh, triangle[i / 4]);
        if (pull.weights[i % 4] > 0 && slot_of_bone(builder, pull.bones[i % 4]) < 0) {
            builder->part.bone_count = before;
            return false;
        }
    }
    return true;
}

static void weigh(Builder *builder, Pull pull, ModelVertex *vertex) {
    float sum = pull.weights[0] + pull.weights[1] + pull.weights[2] + pull.weights[3];
    vertex->weights[0] = 255; // Less the others.
    for (int i = 0; i < 4 && pull.weights[i] > 0; i++) {
        vertex->bones[i] = (uint8_t)slot_of_bone(builder, pull.bones[i]);
        if (i) {
            vertex->weights[i] = (uint8_t)lroundf(pull.weights[i] / sum * 255);
            vertex->weights[0] -= vertex->weights[i];
        }
    }
}

static LtVec3 direction_or(LtVec3 vector, LtVec3 otherwise) {
    float length = lt_vec3_length(vector);
    return length > 1e-18f && isfinite(length) ? lt_vec3_scale(vector, 1 / length) : otherwise;
}

static LtVec3 plus(LtVec3 vector, const LtVec3 *deltas, uint32_t at, float weight) {
    return deltas ? lt_vec3_add(vector, lt_vec3_scale(deltas[at], weight)) : vector;
}

// A model holds its vertices as its morph targets leave them at rest.
static ModelVertex vertex_at_rest(const Builder *builder, uint32_t at) {
    const SourceMesh *mesh = builder->mesh;
    ModelVertex vertex = mesh->vertices[at];
    for (const SourceMorph *morph = mesh->morphs; morph && morph < mesh->morphs + mesh->morph_count;
         morph++) {
        float rest = builder->import->model->weights.items[morph->weight].rest;
        vertex.position = plus(vertex.position, morph->positions, at, rest);
        vertex.normal = plus(vertex.normal, morph->normals, at, rest);
    }
    return vertex;
}

// `deltas` is optional.
static LtVec3 facing_of(const Builder *builder, const uint32_t *triangle, const LtVec3 *deltas) {
    LtVec3 corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = plus(vertex_at_rest(builder, triangle[i]).position, deltas, triangle[i], 1);
    }
    return direction_or(
        lt_vec3_cross(lt_vec3_sub(corners[1], corners[0]), lt_vec3_sub(corners[2], corners[0])),
        lt_vec3(0, 1, 0));
}

static void add_triangle(Builder *builder, const uint32_t *triangle) {
    LtVec3 facing = facing_of(builder, triangle, NULL);
    for (int i = 0; i < 3; i++) {
        ModelVertex vertex = vertex_at_rest(builder, triangle[i]);
        vertex.normal = direction_or(vertex.normal, facing);
        vertex.uv = isfinite(vertex.uv.x + vertex.uv.y) ? vertex.uv : (LtVec2){0};
        if (builder->mesh->pulls) {
            weigh(builder, pull_of(builder->mesh, triangle[i]), &vertex);
        }
        add_vertex(builder, vertex, (Origin){0, triangle[i], triangle});
    }
    builder->part.index_count += 3;
}

static void add_morph(const Builder *builder, const SourceMorph *source) {
    Model *model = builder->import->model;
    ModelMorph morph = {source->weight, .first_delta = model->deltas.count};
    VEC_EACH (builder->origins, origin) {
        ModelDelta delta = {origin->vertex, plus((LtVec3){0}, source->positions, origin->source, 1),
                            plus((LtVec3){0}, source->normals, origin->source, 1)};
        if (lt_vec3_length(builder->mesh->vertices[origin->source].normal) == 0) {
            delta.normal = lt_vec3_sub(facing_of(builder, origin->triangle, source->positions),
                                       model->vertices.items[origin->vertex].normal);
        }
        if (lt_vec3_length(delta.position) + lt_vec3_length(delta.normal) != 0) {
            vec_push(model->deltas, delta);
        }
    }
    morph.delta_count = model->deltas.count - morph.first_delta;
    vec_push(model->morphs, morph);
}

static void begin_part(Builder *builder) {
    const Model *model = builder->import->model;
    builder->part = (ModelPart){.first_index = model->indices.count,
                                .node = builder->mesh->node,
                                .first_bone = model->bones.count,
                                .surface = builder->mesh->surface,
                                .first_morph = model->morphs.count,
                                .morph_count = builder->mesh->morph_count};
    builder->origins.count = 0;
}

static void end_part(const Builder *builder) {
    const SourceMesh *mesh = builder->mesh;
    for (uint32_t i = 0; i < builder->part.bone_count; i++) {
        vec_push(builder->import->model->bones, builder->bones[i] < mesh->bone_count
                                                    ? mesh->bones[builder->bones[i]]
                                                    : (ModelBone){mesh->node, MATRIX_IDENTITY});
    }
    for (uint32_t i = 0; i < mesh->morph_count; i++) {
        add_morph(builder, &mesh->morphs[i]);
    }
    import_add_part(builder->import, builder->part);
}

void import_add_mesh(Import *import, const SourceMesh *mesh) {
    g_autoptr(GHashTable) vertices = g_hash_table_new(hash_vertex, are_same_vertex);
    g_autofree uint32_t *made = mesh->morph_count ? g_new0(uint32_t, mesh->vertex_count) : NULL;
    Builder builder = {import, mesh, .vertices = vertices, .made = made};
    // Each pass takes the triangles that one part's bones can serve, and leaves the rest.
    SCOPED_VEC VEC(const uint32_t *) left = {0};
    for (uint32_t i = 0; i + 3 <= mesh->index_count; i += 3) {
        vec_push(left, mesh->indices + i);
    }
    while (left.count) {
        uint32_t kept = 0;
        begin_part(&builder);
        VEC_EACH (left, triangle) {
            if (take_bones_of(&builder, *triangle)) {
                add_triangle(&builder, *triangle);
            } else {
                left.items[kept++] = *triangle;
            }
        }
        left.count = kept;
        end_part(&builder);
    }
    vec_free(builder.origins);
}
