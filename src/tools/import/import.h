// `lathe-import MODEL`, run in a project's folder, turns a glTF, OBJ or FBX file into the records
// of tools/project/import_record.h. It is the one program that links Assimp, and it is free to
// crash. It ends after one model, so it frees little.
#pragma once

#include "runtime/assets/model_file.h"
#include "tools/project/files.h"
#include "tools/project/import_record.h"

#include <assimp/cfileio.h>
#include <assimp/scene.h>

typedef enum { FORMAT_GLTF, FORMAT_OBJ, FORMAT_FBX } Format;

typedef struct {
    const char *path;
    Format format;
    const struct aiScene *scene;
    Model *model;
    GHashTable *nodes_by_name;          // To the index plus one.
    VEC(const struct aiNode *) origins; // Of each of the model's nodes.
    GHashTable *pictures_by_name;       // To the index.
    VEC(ModelPicture) pictures;
    uint64_t pixels, triangles;
} Import;

// What a material makes of a mesh.
typedef struct {
    ModelPart part;  // With no triangles yet.
    unsigned uv_set; // Which of the mesh's it reads.
    float uv[2][3];  // Takes Assimp's u, v and 1 to our u and v.
    bool has_alpha;
} Look;

// report.c
void report_open(void);
void report(RecordTag tag, const void *bytes, size_t size);
void report_warning(const char *format, ...) G_GNUC_PRINTF(1, 2); // Once for each text.
_Noreturn void report_fault(const char *format, ...) G_GNUC_PRINTF(1, 2);

// sources.c. Every file is read through these, once, and reported.
GBytes *source_read(const char *path); // NULL if it is missing.
struct aiFileIO *sources_for_assimp(const Import *import);
const char *source_missing(const char *extension); // One of which none was found, or NULL.

// The file that a model means by `name`, or NULL.
GBytes *source_named(const Import *import, const char *name);

// nodes.c
void import_nodes(Import *import);
void import_clips(Import *import);
int import_node_named(const Import *import, const struct aiString *name); // Or -1.
Matrix import_matrix(const struct aiMatrix4x4 *matrix);

// materials.c
Look import_look(Import *import, const struct aiMesh *mesh);
LtColor import_color(const Import *import, struct aiColor4D color);

// meshes.c
void import_meshes(Import *import);
