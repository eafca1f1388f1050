#include "tools/import/model/assimp.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <string.h>

static _Noreturn void refuse(bool is_fbx) {
    const char *reason = aiGetErrorString();
    if (strstr(reason, "bad_alloc")) {
        report_fault("needs more than %d GiB to import; export it again with less in it",
                     IMPORT_MEMORY_GIB);
    }
    bool tells = *reason && !strstr(reason, "No suitable reader");
    report_fault("is not a whole %s model%s%.200s%s; export it again", is_fbx ? "FBX" : "OBJ",
                 tells ? " (" : "", tells ? reason : "", tells ? ")" : "");
}

void import_with_assimp(Import *import, bool is_fbx) {
    struct aiPropertyStore *options = aiCreatePropertyStore();
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    Assimp assimp = {
        import, is_fbx,
        aiImportFileExWithProperties(import->path, aiProcess_Triangulate, assimp_files(), options),
        .nodes_by_name = g_hash_table_new(g_str_hash, g_str_equal),
        .pictures_by_name = g_hash_table_new(g_str_hash, g_str_equal)};
    if (!assimp.scene || !assimp.scene->mRootNode) {
        refuse(is_fbx);
    }
    const char *materials = source_missing(".mtl");
    if (materials) {
        report_warning("its materials, '%s', are missing, so it is plain; add the file", materials);
    }
    assimp_add_nodes(&assimp);
    assimp_add_meshes(&assimp);
    assimp_add_clips(&assimp);
}
