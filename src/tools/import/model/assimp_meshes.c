#include "tools/import/model/assimp.h"

#include <assimp/cimport.h>
#include <assimp/version.h>

// For FBX, Assimp 5.4 leaves the transform of the mesh's own node out of a bone's offset.
static Matrix offset_of(const Assimp *assimp, const struct aiBone *bone, uint32_t node) {
    struct aiMatrix4x4 offset = bone->mOffsetMatrix;
    if (assimp->is_fbx && aiGetVersionMajor() == 5 && aiGetVersionMinor() == 4) {
        aiMultiplyMatrix4(&offset, &assimp->origins.items[node]->mTransformation);
    }
    return assimp_matrix(&offset);
}

static void take_bones(const Assimp *assimp, const struct aiMesh *mesh, uint32_t node,
                       ModelBone *bones, Pull *pulls) {
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        int own = assimp_node_named(assimp, &bone->mName);
        bones[i] = (ModelBone){(uint32_t)own, offset_of(assimp, bone, node)};
        for (unsigned k = 0; own >= 0 && k < bone->mNumWeights; k++) {
            struct aiVertexWeight weight = bone->mWeights[k];
            if (weight.mVertexId < mesh->mNumVertices) {
                pull_add(&pulls[weight.mVertexId], i, weight.mWeight);
            }
        }
    }
}

static LtVec3 vector_of(struct aiVector3D vector) {
    return (LtVec3){vector.x, vector.y, vector.z};
}

// Assimp's v runs upward, and it gives colours of three parts an alpha of zero.
static ModelVertex *vertices_of(const struct aiMesh *mesh, unsigned uv_set) {
    ModelVertex *vertices = g_new0(ModelVertex, mesh->mNumVertices);
    bool has_set = uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS && mesh->mTextureCoords[uv_set];
    const struct aiVector3D *uvs = mesh->mTextureCoords[has_set ? uv_set : 0];
    bool has_alpha = false;
    for (unsigned i = 0; mesh->mColors[0] && i < mesh->mNumVertices; i++) {
        has_alpha |= mesh->mColors[0][i].a > 0;
    }
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        ModelVertex *vertex = &vertices[i];
        vertex->position = vector_of(mesh->mVertices[i]);
        vertex->normal = mesh->mNormals ? vector_of(mesh->mNormals[i]) : (LtVec3){0};
        vertex->uv = uvs ? lt_vec2(uvs[i].x, 1 - uvs[i].y) : (LtVec2){0};
        vertex->color = mesh->mColors[0] ? assimp_color(mesh->mColors[0][i]) : LT_WHITE;
        vertex->color.a = has_alpha ? vertex->color.a : 255;
    }
    return vertices;
}

static void add_mesh(Assimp *assimp, const struct aiMesh *mesh, uint32_t node) {
    SCOPED_VEC VEC(uint32_t) indices = {0};
    for (unsigned i = 0; mesh->mVertices && i < mesh->mNumFaces; i++) { // Not points and lines.
        const unsigned *at = mesh->mFaces[i].mIndices;
        bool is_triangle =
            mesh->mFaces[i].mNumIndices == 3 && MAX(at[0], MAX(at[1], at[2])) < mesh->mNumVertices;
        for (int corner = 0; is_triangle && corner < 3; corner++) {
            vec_push(indices, at[corner]);
        }
    }
    if (!indices.count) {
        return;
    }
    unsigned uv_set = 0;
    uint32_t surface = import_add_surface(assimp->import, assimp_surface(assimp, mesh, &uv_set));
    g_autofree ModelVertex *vertices = vertices_of(mesh, uv_set);
    g_autofree ModelBone *bones = g_new0(ModelBone, mesh->mNumBones);
    g_autofree Pull *pulls = mesh->mNumBones ? g_new0(Pull, mesh->mNumVertices) : NULL;
    if (pulls) {
        take_bones(assimp, mesh, node, bones, pulls);
    }
    import_add_mesh(assimp->import,
                    &(SourceMesh){vertices, indices.items, pulls, bones, NULL, mesh->mNumVertices,
                                  indices.count, mesh->mNumBones, 0, node, surface});
}

// The nodes that carry one mesh share its triangles, unless it has bones.
void assimp_add_meshes(Assimp *assimp) {
    const Model *model = assimp->import->model;
    g_autofree uint32_t *part_numbers = g_new0(uint32_t, assimp->scene->mNumMeshes); // From 1.
    for (uint32_t node = 0; node < assimp->origins.count; node++) {
        const struct aiNode *origin = assimp->origins.items[node];
        for (unsigned i = 0; i < origin->mNumMeshes; i++) {
            unsigned at = origin->mMeshes[i];
            const struct aiMesh *mesh = assimp->scene->mMeshes[at];
            uint32_t before = model->parts.count;
            if (part_numbers[at]) {
                ModelPart part = model->parts.items[part_numbers[at] - 1];
                part.node = node;
                import_add_part(assimp->import, part);
            } else {
                add_mesh(assimp, mesh, node);
                part_numbers[at] = !mesh->mNumBones && model->parts.count > before ? before + 1 : 0;
            }
        }
    }
}
