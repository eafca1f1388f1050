// What the parts of the shelf share.
#pragma once

#include "tools/project/listing.h"

typedef struct {
    const char *path; // Interned.
    guint64 stamp;
} Source;

// What came of compiling one file.
typedef struct {
    const char *path;     // As it was first asked for.
    Blueprint *blueprint; // The last that had no errors, or NULL.
    bool compiling;
    bool is_stale; // Even if its files have not changed.
    VEC(Source) sources;
    const char *scene_name; // NULL for a component.
    const char *model;      // The scene's, as it was read; or NULL.
    bool awaits_data;       // It was read with no data file, and none was anywhere else.
    bool may_lack_types;    // It had problems, or has a map, whose objects need not name a kind.
    Problems warnings;      // Not shown yet.
    char *errors;           // While it is broken.
} Entry;

struct Shelf {
    const Project *project;
    ShelfFiles scenes, components;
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
    int holds;                            // See shelf_hold_names.
    bool is_listed;                       // Since the first of those holds.
    int compiling;                        // Files, one within another.
};

// scene_index_names.c
void shelf_list_again(Shelf *shelf);
const ShelfFile *shelf_find_listed(const ShelfFiles *files, const char *name);
const ShelfFile *shelf_find_named(Shelf *shelf, const ShelfFiles *files, const char *name);
const char *shelf_find_scene(Shelf *shelf, const char *name, const Blueprint *from); // Its path.
void shelf_refuse_name(const ShelfFiles *files, const char *what, const char *name, Place place,
                       Problems *problems);

// Whether a scene does without the data file at `path`, which is missing.
bool shelf_lacks_data(const Shelf *shelf, const char *path);

// Where such a scene's data file is now to be found; any other path stays as it is.
const char *shelf_follow(const Shelf *shelf, const char *path);

// scene_index_compile.c. `entry` is optional, and gathers the sources.
Blueprint *shelf_compile_file(Shelf *shelf, const char *path, bool is_component, Entry *entry,
                              Problems *problems);
