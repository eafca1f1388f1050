// Models. glTF is read by tinygltf, and OBJ and FBX by Assimp; both build the model through the
// functions here. Whatever goes wrong is a report_fault.
#pragma once

#include "tools/import/import.h"

G_BEGIN_DECLS

#include "runtime/assets/model_file.h"

typedef struct {
    const char *path;
    Model *model;
    VEC(ModelPicture) pictures;
    uint64_t pixels, triangles;
} Import;

// model_import.c. Gives the bytes of runtime/assets/model_file.h.
GBytes *model_import(const char *path, GBytes *content);

void import_gltf(Import *import, GBytes *content);    // gltf.cpp
void import_with_assimp(Import *import, bool is_fbx); // assimp_scene.c

// model_builder.c. Those that give a number give the new item's index.
uint32_t import_add_node(Import *import, int32_t parent, ModelTransform place);
uint32_t import_add_surface(Import *import, ModelSurface surface);
uint32_t import_add_weight(Import *import, const char *name, float rest);
void import_add_part(Import *import, ModelPart part);

// `content` may be NULL. Gives -1, with a warning, for a picture that cannot be used.
int32_t import_add_picture(Import *import, GBytes *content, const char *name);

// Channels belong to the clip that was added last. Keys that change nothing are left out.
void import_add_clip(Import *import, const char *name, float seconds);
void import_add_channel(Import *import, ModelChannel channel, const ModelKey *keys);

// mesh_builder.c

// The four bones that pull hardest on a vertex, strongest first. All zero is none.
typedef struct {
    uint32_t bones[4];
    float weights[4];
} Pull;

void pull_add(Pull *pull, uint32_t bone, float weight);

typedef struct {
    const LtVec3 *positions, *normals; // What it adds to each vertex's. Each may be NULL.
    uint32_t weight;
} SourceMorph;

// Its indices and its pulls' bones must be within their arrays.
typedef struct {
    const ModelVertex *vertices; // One with no normal is shaded flat.
    const uint32_t *indices;
    const Pull *pulls; // For each vertex, if it has bones.
    const ModelBone *bones;
    const SourceMorph *morphs;
    uint32_t vertex_count, index_count, bone_count, morph_count;
    uint32_t node, surface;
} SourceMesh;

// As parts of no more bones than can be drawn at once.
void import_add_mesh(Import *import, const SourceMesh *mesh);

G_END_DECLS
