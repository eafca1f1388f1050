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
    SceneIndex *scene_index;
    GHashTable *documents;
    Entry *entry; // Optional: gathers the sources.
} Reading;

// An empty flat file is valid. But one that has become empty is a save that went wrong.
static bool was_emptied(SceneIndex *index, const char *path) {
    GStatBuf info;
    if (g_stat(path, &info) != 0) {
        return false;
    }
    char *key = (char *)listing_absolute(path);
    if (!g_hash_table_contains(index->began_empty, key)) {
        g_hash_table_insert(index->began_empty, key, GINT_TO_POINTER(info.st_size == 0));
    }
    return info.st_size == 0 && !g_hash_table_lookup(index->began_empty, key);
}

static Document *read_document(Reading *reading, const char *path, bool is_component,
                               Problems *problems) {
    const Project *project = reading->scene_index->project;
    if (reading->entry) {
        vec_push(reading->entry->sources, (Source){path, .stamp = unsaved_stamp(path)});
    }
    if (reading->entry && was_emptied(reading->scene_index, path)) {
        problems_error(problems, (Place){.file = path}, "the file is empty; save it again");
        return NULL;
    }
    DocumentRole role = {.is_component = is_component,
                         .flat_kind = is_component ? project->component_kind : project->root_kind};
    g_autoptr(GBytes) blank =
        is_component ? NULL : scene_index_blank_scene(reading->scene_index, path);
    if (!blank) {
        Document *document = unsaved_read(path, role, problems);
        if (document && reading->entry) {
            Sources *sources = &reading->entry->sources;
            sources->items[sources->count - 1].digest =
                blueprint_cache_digest(document->syntax->source);
        }
        return document;
    }
    g_hash_table_add(reading->scene_index->dataless, (char *)listing_absolute(path));
    return document_parse(path, blank, role, problems);
}

static const Document *read_component(void *user, const char **name, Place place,
                                      Problems *problems) {
    Reading *reading = user;
    const SceneFile *file = scene_index_find_listed(&reading->scene_index->components, *name);
    if (!file) {
        scene_index_refuse_name(&reading->scene_index->components, "component", *name, place,
                                problems);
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
    g_autofree char *folder = project_path(reading->scene_index->project, "assets");
    g_autofree char *wanted = g_path_get_basename(path);
    g_autoptr(GPtrArray) paths = files_under(folder);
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
    const Project *project = reading->scene_index->project;
    g_autofree char *whole = tmx_is_file(path) || *path == '/'
                                 ? project_path(project, path)
                                 : g_strconcat(project->folder, "/", path, NULL);
    const char *file = text_intern(whole);
    if (reading->entry) {
        vec_push(reading->entry->sources, (Source){file, .stamp = unsaved_stamp(file)});
    }
    return file;
}

// `text` is NULL for a file that is known to be there.
static SceneModel ground_of(const SceneIndex *index, const char *path, GBytes *text) {
    const char *name = listing_name(path), *file = scene_index_model_of(index, name);
    g_autoptr(GBytes) blank = text ? scene_index_blank_scene(index, path) : NULL;
    SceneModel ground = {.is_expected = index->models.has_folder,
                         .lacks_data = blank && g_bytes_equal(blank, text)};
    ground.model = file ? lt_intern(SCENE_MODELS "%s", strrchr(file, '/'))
                        : lt_intern(SCENE_MODELS "/%s.glb", name);
    g_autofree char *shown = project_path(index->project, ground.model);
    ground.file = file ? text_intern(shown) : NULL;
    return ground;
}

static ComponentSource source_for(Reading *reading, SceneModel ground, bool *is_repeatable) {
    return (ComponentSource){read_component, find_asset,   reading,
                             file_of,        ground,       reading->scene_index->waits_for_repairs,
                             unsaved_bytes,  is_repeatable};
}

static Blueprint *compile_document(SceneIndex *index, const Document *document, Entry *entry,
                                   Problems *problems) {
    g_autoptr(GHashTable) documents =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)document_free);
    Reading reading = {index, documents, entry};
    bool is_component = document->role.is_component;
    SceneModel ground = is_component
                            ? (SceneModel){0}
                            : ground_of(index, document->syntax->file, document->syntax->source);
    bool is_repeatable = false;
    index->compiling++;
    scene_index_hold_names(index);
    Blueprint *blueprint =
        document_compile(document, listing_name(document->syntax->file), is_component,
                         source_for(&reading, ground, &is_repeatable), problems);
    scene_index_release_names(index);
    index->compiling--;
    if (blueprint) {
        blueprint->is_component = is_component;
        VEC_EACH (blueprint->nodes, node) {
            node->owner = blueprint;
        }
        if (entry && (!is_repeatable || blueprint->nodes.count < LEAST_CACHED_NODES)) {
            entry->cache_key = 0;
        }
    }
    return blueprint;
}

// If there is none, the entry gets the key under which to cache it.
static Blueprint *find_in_cache(SceneIndex *index, Entry *entry) {
    uint64_t key = blueprint_cache_key(index->project, entry->path, index->listing);
    Blueprint *blueprint =
        entry->model ? NULL
                     : blueprint_cache_read(index->project, entry->path, key, &entry->sources);
    entry->cache_key = blueprint ? 0 : key;
    VEC_EACH (entry->sources, source) {
        was_emptied(index, source->path); // It notes how each began.
    }
    return blueprint;
}

static Blueprint *check_cached(SceneIndex *index, Entry *entry, Blueprint *blueprint,
                               Problems *problems) {
    index->compiling++;
    scene_index_hold_names(index);
    blueprint_check(
        blueprint,
        source_for(&(Reading){index, NULL, entry}, ground_of(index, entry->path, NULL), NULL),
        problems);
    scene_index_release_names(index);
    index->compiling--;
    if (problems->errors) {
        g_clear_pointer(&blueprint, blueprint_free);
    }
    return blueprint;
}

Blueprint *scene_index_compile_file(SceneIndex *index, const char *path, bool is_component,
                                    Entry *entry, Problems *problems) {
    Blueprint *cached = entry && !is_component ? find_in_cache(index, entry) : NULL;
    if (cached) {
        return check_cached(index, entry, cached, problems);
    }
    g_autoptr(Document) document =
        read_document(&(Reading){index, NULL, entry}, path, is_component, problems);
    return document ? compile_document(index, document, entry, problems) : NULL;
}

Blueprint *scene_index_compile_document(SceneIndex *index, const Document *document,
                                        Problems *problems) {
    listing_read_models(index->project, &index->models);
    return compile_document(index, document, NULL, problems);
}

Blueprint *scene_index_compile(SceneIndex *index, const char *path, bool is_component,
                               Problems *problems) {
    return scene_index_compile_file(index, path, is_component, NULL, problems);
}
