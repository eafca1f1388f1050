// What the parts that read OBJ and FBX files share.
#pragma once

#include "tools/import/model/model_import.h"

#include <assimp/cfileio.h>
#include <assimp/scene.h>

typedef struct {
    Import *import;
    bool is_fbx;
    const struct aiScene *scene;
    GHashTable *nodes_by_name;          // To the index plus one.
    VEC(const struct aiNode *) origins; // Of each of the model's nodes.
    GHashTable *pictures_by_name;       // To the index.
} Assimp;

struct aiFileIO *assimp_files(void); // assimp_files.c

// assimp_nodes.c
void assimp_add_nodes(Assimp *assimp);
void assimp_add_clips(const Assimp *assimp);
int assimp_node_named(const Assimp *assimp, const struct aiString *name); // Or -1.
Matrix assimp_matrix(const struct aiMatrix4x4 *matrix);

// assimp_materials.c
ModelSurface assimp_surface(Assimp *assimp, const struct aiMesh *mesh, unsigned *uv_set);
LtColor assimp_color(struct aiColor4D color); // These formats' colours are as a screen shows them.

void assimp_add_meshes(Assimp *assimp); // assimp_meshes.c
