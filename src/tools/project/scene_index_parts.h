// What the parts of the scene index share.
#pragma once

#include "tools/project/blueprint_cache.h"
#include "tools/project/listing.h"

// What came of compiling one file.
typedef struct {
    const char *path;     // As it was first asked for.
    Blueprint *blueprint; // The last that had no errors, or NULL.
    bool compiling;
    bool is_stale; // Even if its files have not changed.
    Sources sources;
    uint64_t cache_key;     // Under which `blueprint` is to be cached, or zero.
    const char *scene_name; // NULL for a component.
    const char *model;      // The scene's, as it was read; or NULL.
    bool awaits_data;       // It was read with no data file, and none was anywhere else.
    bool may_lack_types;    // It had problems, or has a map, whose objects need not name a kind.
    Problems warnings;      // Not shown yet.
    char *errors;           // While it is broken.
} Entry;

struct SceneIndex {
    const Project *project;
    SceneFiles scenes, components;
    SceneModels models;
    GHashTable
        *dataless;       // Interned absolute paths of the data files that scenes have done without.
    GHashTable *entries; // By interned absolute path.
    GPtrArray *blueprints;
    uint64_t files_read;
    bool waits_for_repairs;
    GHashTable *warned;      // Texts.
    GHashTable *began_empty; // By interned absolute path, of each file that has been read.
    guint64 listing, listing_when_broken; // Digests of the files' names.
    int holds;                            // See scene_index_hold_names.
    bool is_listed;                       // Since the first of those holds.
    int compiling;                        // Files, one within another.
};

// scene_index_names.c
void scene_index_list_again(SceneIndex *index);
const SceneFile *scene_index_find_listed(const SceneFiles *files, const char *name);
const SceneFile *scene_index_find_named(SceneIndex *index, const SceneFiles *files,
                                        const char *name);
const char *scene_index_find_scene(SceneIndex *index, const char *name,
                                   const Blueprint *from); // Its path.
void scene_index_refuse_name(const SceneFiles *files, const char *what, const char *name,
                             Place place, Problems *problems);

// Whether a scene does without the data file at `path`, which is missing.
bool scene_index_lacks_data(const SceneIndex *index, const char *path);

// Where such a scene's data file is now to be found; any other path stays as it is.
const char *scene_index_follow(const SceneIndex *index, const char *path);

// scene_index_compile.c. `entry` is optional, and gathers the sources.
Blueprint *scene_index_compile_file(SceneIndex *index, const char *path, bool is_component,
                                    Entry *entry, Problems *problems);

// scene_index_assets.c: the host's `list_assets`. It reads the files, and checks nothing.
void scene_index_list_assets(void *index, const char *scene, void (*visit)(const char *path));
