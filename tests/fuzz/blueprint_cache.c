// A scene's cached blueprint.
#include "fuzz/fuzz.h"

#include "runtime/base/fingerprint.h"
#include "tools/project/blueprint_cache.h"
#include "tools/project/files.h"

enum { KEY = 1 };

static const char *cache_file(void) {
    static const char *path;
    if (!path) {
        blueprint_cache_write(fuzz_live->project, "fuzzed.xml", KEY, &(Sources){0},
                              (Blueprint *)blueprint_of_scene("main", NULL, true));
        g_autofree char *folder = files_private(fuzz_live->project->folder, "blueprints");
        g_autoptr(GPtrArray) files = files_under(folder);
        g_assert_cmpuint(files->len, ==, 1);
        path = text_intern(files->pdata[0]);
    }
    return path;
}

GBytes *fuzz_blueprint_cache_seed(void) {
    return files_read(cache_file(), FILES_ANY_SIZE);
}

// It is sealed afresh, so that the checksum does not hide the reader.
void fuzz_blueprint_cache(GBytes *input) {
    gsize size = g_bytes_get_size(input);
    g_autofree char *bytes = g_memdup2(g_bytes_get_data(input, NULL), size);
    if (size >= sizeof(uint64_t)) {
        uint64_t sum = fingerprint(0, bytes, size - sizeof sum);
        memcpy(bytes + size - sizeof sum, &sum, sizeof sum);
    }
    g_assert_true(g_file_set_contents_full(cache_file(), size ? bytes : "", (gssize)size,
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    SCOPED_VEC Sources sources = {0};
    Blueprint *blueprint = blueprint_cache_read(fuzz_live->project, "fuzzed.xml", KEY, &sources);
    g_assert_true(!blueprint || (blueprint->file && blueprint->nodes.count));
    blueprint_free(blueprint);
}
