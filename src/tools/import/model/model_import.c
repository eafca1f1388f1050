#include "tools/import/model/model_import.h"

#include "runtime/base/text.h"

#include <stdlib.h>
#include <string.h>

static bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && text_same_name(dot, extension);
}

GBytes *model_import(const char *path, GBytes *content) {
    Import import = {path, .model = model_create()};
    if (has_extension(path, ".glb") || has_extension(path, ".gltf")) {
        import_gltf(&import, content);
    } else if (has_extension(path, ".obj") || has_extension(path, ".fbx")) {
        import_with_assimp(&import, has_extension(path, ".fbx"));
    } else {
        report_fault("is not a .glb, .gltf, .obj or .fbx model; export it as one");
    }
    if (!import.model->parts.count) {
        report_fault("has no triangles; export it again with its meshes");
    }
    size_t size = 0;
    uint8_t *bytes =
        model_file_write(import.model, import.pictures.items, import.pictures.count, &size);
    if (!model_file_read(bytes, size)) {
        report_fault(
            "holds a number that is infinite or far too large; mend it, and export it again");
    }
    return g_bytes_new_with_free_func(bytes, size, free, bytes);
}
