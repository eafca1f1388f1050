// Triangles and their vertices, in parts of no more bones than can be drawn at once.
#include "tools/import/import.h"

#include <assimp/cimport.h>
#include <assimp/version.h>
#include <string.h>

// The four bones that pull hardest on a vertex, strongest first, by their index in the mesh.
typedef struct {
    uint32_t bones[4];
    float weights[4];
} Pull;

typedef struct {
    Import *import;
    const struct aiMesh *mesh;
    Look look;
    bool has_vertex_alpha;
    Pull *pulls;                     // Of each vertex, if the mesh has bones.
    ModelPart part;                  // The one being filled.
    uint32_t bones[MODEL_MAX_BONES]; // Its bones, by their index in the mesh.
    GHashTable *vertices;            // The indices of those that this mesh has made.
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

static void add_vertex(Builder *builder, ModelVertex vertex) {
    Model *model = welding = builder->import->model;
    void *index = GUINT_TO_POINTER(model->vertices.count), *twin = NULL;
    vec_push(model->vertices, vertex);
    if (g_hash_table_lookup_extended(builder->vertices, index, &twin, NULL)) {
        index = twin;
        model->vertices.count--;
    } else {
        g_hash_table_add(builder->vertices, index);
    }
    vec_push(model->indices, GPOINTER_TO_UINT(index));
}

static void add_pull(Pull *pull, uint32_t bone, float weight) {
    for (int i = 0; i < 4; i++) {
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
static Pull *pulls_of(const Import *import, const struct aiMesh *mesh) {
    Pull *pulls = g_new0(Pull, mesh->mNumVertices);
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        unsigned count = import_node_named(import, &bone->mName) < 0 ? 0 : bone->mNumWeights;
        for (unsigned k = 0; k < count; k++) {
            struct aiVertexWeight weight = bone->mWeights[k];
            if (weight.mVertexId < mesh->mNumVertices && weight.mWeight < 1e6f) {
                add_pull(&pulls[weight.mVertexId], i, weight.mWeight);
            }
        }
    }
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        if (pulls[i].weights[0] == 0) {
            add_pull(&pulls[i], mesh->mNumBones, 1);
        }
    }
    return pulls;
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

static bool take_bones_of(Builder *builder, const struct aiFace *face) {
    uint32_t before = builder->part.bone_count;
    for (int i = 0; builder->pulls && i < 3 * 4; i++) {
        const Pull *pull = &builder->pulls[face->mIndices[i / 4]];
        if (pull->weights[i % 4] > 0 && slot_of_bone(builder, pull->bones[i % 4]) < 0) {
            builder->part.bone_count = before;
            return false;
        }
    }
    return true;
}

static void weigh(Builder *builder, const Pull *pull, ModelVertex *vertex) {
    float sum = pull->weights[0] + pull->weights[1] + pull->weights[2] + pull->weights[3];
    vertex->weights[0] = 255; // Less the others.
    for (int i = 0; i < 4 && pull->weights[i] > 0; i++) {
        vertex->bones[i] = (uint8_t)slot_of_bone(builder, pull->bones[i]);
        if (i) {
            vertex->weights[i] = (uint8_t)lroundf(pull->weights[i] / sum * 255);
            vertex->weights[0] -= vertex->weights[i];
        }
    }
}

static LtVec3 vector_of(struct aiVector3D vector) {
    return (LtVec3){vector.x, vector.y, vector.z};
}

static LtVec3 direction_or(LtVec3 vector, LtVec3 otherwise) {
    float length = lt_vec3_length(vector);
    return length > 1e-18f && isfinite(length) ? lt_vec3_scale(vector, 1 / length) : otherwise;
}

static ModelVertex vertex_at(Builder *builder, unsigned at, LtVec3 facing) {
    const struct aiMesh *mesh = builder->mesh;
    const Look *look = &builder->look;
    ModelVertex vertex = {
        .position = vector_of(mesh->mVertices[at]),
        .normal = mesh->mNormals ? direction_or(vector_of(mesh->mNormals[at]), facing) : facing,
        .color = {255, 255, 255, 255}};
    bool has_set =
        look->uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS && mesh->mTextureCoords[look->uv_set];
    const struct aiVector3D *uvs = mesh->mTextureCoords[has_set ? look->uv_set : 0];
    if (uvs && isfinite(uvs[at].x + uvs[at].y)) {
        const float *u = look->uv[0], *v = look->uv[1];
        vertex.uv = (LtVec2){u[0] * uvs[at].x + u[1] * uvs[at].y + u[2],
                             v[0] * uvs[at].x + v[1] * uvs[at].y + v[2]};
    }
    if (mesh->mColors[0]) {
        vertex.color = import_color(builder->import, mesh->mColors[0][at]);
        vertex.color.a = builder->has_vertex_alpha ? vertex.color.a : 255;
    }
    if (builder->pulls) {
        weigh(builder, &builder->pulls[at], &vertex);
    }
    return vertex;
}

static void add_triangle(Builder *builder, const struct aiFace *face) {
    LtVec3 corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = vector_of(builder->mesh->mVertices[face->mIndices[i]]);
    }
    LtVec3 across =
        lt_vec3_cross(lt_vec3_sub(corners[1], corners[0]), lt_vec3_sub(corners[2], corners[0]));
    LtVec3 facing = direction_or(across, lt_vec3(0, 1, 0));
    for (int i = 0; i < 3; i++) {
        add_vertex(builder, vertex_at(builder, face->mIndices[i], facing));
    }
    builder->part.index_count += 3;
}

static void add_part(Import *import, ModelPart part) {
    import->triangles += part.index_count / 3;
    if (import->triangles > MODEL_MAX_TRIANGLES) {
        report_fault("has more than %d triangles; simplify it, or split it", MODEL_MAX_TRIANGLES);
    }
    vec_push(import->model->parts, part);
}

// For FBX, Assimp 5.4 leaves the transform of the mesh's own node out of a bone's offset.
static Matrix offset_of(const Builder *builder, const struct aiBone *bone) {
    struct aiMatrix4x4 offset = bone->mOffsetMatrix;
    if (builder->import->format == FORMAT_FBX && aiGetVersionMajor() == 5 &&
        aiGetVersionMinor() == 4) {
        aiMultiplyMatrix4(&offset,
                          &builder->import->origins.items[builder->part.node]->mTransformation);
    }
    return import_matrix(&offset);
}

// Ends the part that is being filled, and begins another.
static void next_part(Builder *builder) {
    Model *model = builder->import->model;
    for (uint32_t i = 0; i < builder->part.bone_count; i++) {
        ModelBone bone = {builder->part.node, MATRIX_IDENTITY};
        if (builder->bones[i] < builder->mesh->mNumBones) {
            const struct aiBone *origin = builder->mesh->mBones[builder->bones[i]];
            bone = (ModelBone){(uint32_t)import_node_named(builder->import, &origin->mName),
                               offset_of(builder, origin)};
        }
        vec_push(model->bones, bone);
    }
    if (builder->part.index_count) {
        add_part(builder->import, builder->part);
    }
    builder->part = builder->look.part;
    builder->part.first_index = model->indices.count;
    builder->part.first_bone = model->bones.count;
}

// Points and lines are not.
static bool is_triangle(const struct aiMesh *mesh, const struct aiFace *face) {
    const unsigned *at = face->mIndices;
    return face->mNumIndices == 3 && MAX(at[0], MAX(at[1], at[2])) < mesh->mNumVertices;
}

static void add_mesh(Import *import, const struct aiMesh *mesh, uint32_t node) {
    g_autofree Pull *pulls = mesh->mNumBones ? pulls_of(import, mesh) : NULL;
    g_autoptr(GHashTable) vertices = g_hash_table_new(hash_vertex, are_same_vertex);
    Builder builder = {import, mesh, import_look(import, mesh), .pulls = pulls,
                       .vertices = vertices};
    builder.look.part.node = node;
    // Assimp gives colours of three parts an alpha of zero.
    for (unsigned i = 0; builder.look.has_alpha && mesh->mColors[0] && i < mesh->mNumVertices;
         i++) {
        builder.has_vertex_alpha |= mesh->mColors[0][i].a > 0;
    }
    next_part(&builder);
    // Each pass takes the triangles that one part's bones can serve, and leaves the rest.
    SCOPED_VEC VEC(const struct aiFace *) left = {0};
    for (unsigned i = 0; mesh->mVertices && i < mesh->mNumFaces; i++) {
        if (is_triangle(mesh, &mesh->mFaces[i])) {
            vec_push(left, &mesh->mFaces[i]);
        }
    }
    while (left.count) {
        uint32_t kept = 0;
        VEC_EACH (left, face) {
            if (take_bones_of(&builder, *face)) {
                add_triangle(&builder, *face);
            } else {
                left.items[kept++] = *face;
            }
        }
        left.count = kept;
        next_part(&builder);
    }
}

// The nodes that carry one mesh share its triangles, unless it has bones.
void import_meshes(Import *import) {
    Model *model = import->model;
    g_autofree uint32_t *part_numbers = g_new0(uint32_t, import->scene->mNumMeshes); // From 1.
    for (uint32_t node = 0; node < import->origins.count; node++) {
        const struct aiNode *origin = import->origins.items[node];
        for (unsigned i = 0; i < origin->mNumMeshes; i++) {
            unsigned at = origin->mMeshes[i];
            const struct aiMesh *mesh = import->scene->mMeshes[at];
            uint32_t before = model->parts.count;
            if (part_numbers[at]) {
                ModelPart part = model->parts.items[part_numbers[at] - 1];
                part.node = node;
                add_part(import, part);
            } else {
                add_mesh(import, mesh, node);
                part_numbers[at] = !mesh->mNumBones && model->parts.count > before ? before + 1 : 0;
            }
        }
    }
}
