// Finding a scene's assets without compiling it, which would load them.
#include "tools/project/scene_index_parts.h"

#include "runtime/assets/assets.h"
#include "tools/scene/tiled/tmx.h"
#include "tools/scene/tiled/tmx_source.h"
#include "tools/syntax/file_bytes.h"

#include <string.h>

typedef struct {
    SceneIndex *index;
    GHashTable *seen; // Interned paths.
    void (*visit)(const char *path);
} Walk;

static void walk_file(const Walk *walk, const char *file, const char *folder);

// `folder` is that of one of Tiled's files, whose paths start there; or NULL.
static void walk_value(const Walk *walk, const Syntax *value, const char *folder) {
    for (const Syntax *item = value->kind >= SYNTAX_ARRAY ? value->first : NULL; item;
         item = item->next) {
        walk_value(walk, item, folder);
    }
    if ((value->kind != SYNTAX_STRING && value->kind != SYNTAX_TEXT) || strlen(value->text) > 512) {
        return;
    }
    if (!strchr(value->text, '.')) {
        const SceneFile *component = scene_index_find_listed(&walk->index->components, value->text);
        walk_file(walk, component ? component->path : NULL, NULL);
        return;
    }
    const char *path =
        folder ? asset_tidy_path(lt_format("%s/%s", folder, value->text)) : value->text;
    g_autofree char *file = project_path(walk->index->project, path),
                    *own = g_path_get_dirname(path);
    tmx_is_file(path) ? walk_file(walk, file, own) : walk->visit(path);
}

static void walk_file(const Walk *walk, const char *file, const char *folder) {
    SCOPED_PROBLEMS ignored = {0};
    if (file && g_hash_table_add(walk->seen, (char *)text_intern(file))) {
        g_autoptr(GBytes) map = folder ? file_bytes(file, SYNTAX_MAX_BYTES, NULL) : NULL;
        g_autoptr(SyntaxTree) tree = map      ? tmx_parse(file, map, &ignored)
                                     : folder ? NULL
                                              : syntax_read(file, &ignored);
        if (tree) {
            walk_value(walk, tree->root, folder);
        }
    }
}

void scene_index_list_assets(void *index, const char *scene, void (*visit)(const char *path)) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    const Walk walk = {index, seen, visit};
    const char *model = scene_index_model_of(index, scene);
    walk_file(&walk, scene_index_find_scene(index, scene, NULL), NULL);
    visit(model ? project_relative(walk.index->project, listing_absolute(model)) : NULL);
}
