// Reading a file for the compiler, with all that it needs of the project.
#include "tools/project/files.h"
#include "tools/project/scene_index_parts.h"
#include "tools/project/unsaved.h"
#include "tools/scene/compile/compile.h"
#include "tools/scene/tiled/tmx.h"

#include <glib/gstdio.h>
#include <string.h>

// The components that one file uses, each read once.
typedef struct {
    Shelf *shelf;
    GHashTable *documents;
    Entry *entry; // Optional: gathers the sources.
} Reading;

// An empty flat file is valid. But one that has become empty is a save that went wrong.
static bool was_emptied(Shelf *shelf, const char *path) {
    GStatBuf info;
    if (g_stat(path, &info) != 0) {
        return false;
    }
    char *key = (char *)listing_absolute(path);
    if (!g_hash_table_contains(shelf->began_empty, key)) {
        g_hash_table_insert(shelf->began_empty, key, GINT_TO_POINTER(info.st_size == 0));
    }
    return info.st_size == 0 && !g_hash_table_lookup(shelf->began_empty, key);
}

static Document *read_document(Reading *reading, const char *path, bool is_component,
                               Problems *problems) {
    const Project *project = reading->shelf->project;
    if (reading->entry) {
        vec_push(reading->entry->sources, (Source){path, drafts_stamp(path)});
    }
    if (reading->entry && was_emptied(reading->shelf, path)) {
        problems_error(problems, (Place){.file = path}, "the file is empty; save it again");
        return NULL;
    }
    DocumentRole role = {.is_component = is_component,
                         .flat_kind = is_component ? project->component_kind : project->root_kind};
    g_autoptr(GBytes) blank = is_component ? NULL : shelf_blank_scene(reading->shelf, path);
    if (!blank) {
        return drafts_read(path, role, problems);
    }
    g_hash_table_add(reading->shelf->dataless, (char *)listing_absolute(path));
    return document_parse(path, blank, role, problems);
}

static const Document *read_component(void *user, const char **name, Place place,
                                      Problems *problems) {
    Reading *reading = user;
    const ShelfFile *file = shelf_find_listed(&reading->shelf->components, *name);
    if (!file) {
        shelf_refuse_name(&reading->shelf->components, "component", *name, place, problems);
        return NULL;
    }
    *name = file->name;
    if (!g_hash_table_contains(reading->documents, file->path)) {
        g_hash_table_insert(reading->documents, (char *)file->path,
                            read_document(reading, file->path, true, problems));
    }
    return g_hash_table_lookup(reading->documents, file->path);
}

static const char *find_asset(void *user, const char *path) {
    const Reading *reading = user;
    g_autofree char *folder = project_path(reading->shelf->project, "assets");
    g_autofree char *wanted = g_path_get_basename(path);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    files_list(folder, paths, NULL);
    for (guint i = 0; i < paths->len; i++) {
        const char *found = paths->pdata[i];
        if (text_same_name(strrchr(found, '/') + 1, wanted)) {
            return lt_intern("assets%s", found + strlen(folder));
        }
    }
    return NULL;
}

// A picture's file is spelt as the asset cache spells it, so that it is watched once.
static const char *file_of(void *user, const char *path) {
    const Reading *reading = user;
    const Project *project = reading->shelf->project;
    g_autofree char *whole = tmx_is_file(path) || *path == '/'
                                 ? project_path(project, path)
                                 : g_strconcat(project->folder, "/", path, NULL);
    const char *file = text_intern(whole);
    if (reading->entry) {
        vec_push(reading->entry->sources, (Source){file, drafts_stamp(file)});
    }
    return file;
}

static Ground ground_of(const Shelf *shelf, const Document *document) {
    const char *path = document->syntax->file, *name = listing_name(path);
    const char *file = shelf_model_of(shelf, name);
    g_autoptr(GBytes) blank = shelf_blank_scene(shelf, path);
    Ground ground = {.is_expected = shelf->models.has_folder,
                     .lacks_data = blank && g_bytes_equal(blank, document->syntax->source)};
    ground.model = file ? lt_intern(SCENE_MODELS "%s", strrchr(file, '/'))
                        : lt_intern(SCENE_MODELS "/%s.glb", name);
    g_autofree char *shown = project_path(shelf->project, ground.model);
    ground.file = file ? text_intern(shown) : NULL;
    return ground;
}

static Blueprint *compile_document(Shelf *shelf, const Document *document, Entry *entry,
                                   Problems *problems) {
    g_autoptr(GHashTable) documents =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)document_free);
    Reading reading = {shelf, documents, entry};
    bool is_component = document->role.is_component;
    Ground ground = is_component ? (Ground){0} : ground_of(shelf, document);
    shelf->compiling++;
    shelf_hold_names(shelf);
    Blueprint *blueprint =
        document_compile(document, listing_name(document->syntax->file), is_component,
                         (ComponentSource){read_component, find_asset, &reading, file_of, ground,
                                           shelf->waits_for_repairs},
                         problems);
    shelf_release_names(shelf);
    shelf->compiling--;
    if (blueprint) {
        blueprint->is_component = is_component;
        VEC_EACH (blueprint->nodes, node) {
            node->owner = blueprint;
        }
    }
    return blueprint;
}

Blueprint *shelf_compile_file(Shelf *shelf, const char *path, bool is_component, Entry *entry,
                              Problems *problems) {
    g_autoptr(Document) document =
        read_document(&(Reading){shelf, NULL, entry}, path, is_component, problems);
    return document ? compile_document(shelf, document, entry, problems) : NULL;
}

Blueprint *shelf_compile_document(Shelf *shelf, const Document *document, Problems *problems) {
    listing_read_models(shelf->project, &shelf->models);
    return compile_document(shelf, document, NULL, problems);
}

Blueprint *shelf_compile(Shelf *shelf, const char *path, bool is_component, Problems *problems) {
    return shelf_compile_file(shelf, path, is_component, NULL, problems);
}
