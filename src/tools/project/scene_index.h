// The shelf finds a project's scenes and components by name, and keeps their blueprints. A scene
// is a data file, or a model of its name in assets/scenes, or both.
#pragma once

#include "runtime/assets/blueprint.h"
#include "runtime/base/file_stamp.h"
#include "runtime/base/host.h"
#include "tools/project/project.h"
#include "tools/scene/document.h"

typedef struct Shelf Shelf;

typedef struct {
    const char *name, *path; // Interned.
    const char *folded;      // The name without its letter case. Interned.
    const char *absolute_path;
    bool lacks_data; // A scene that is only a model. The paths are where its data file would go.
} ShelfFile;

typedef VEC(ShelfFile) ShelfFiles;

// It keeps each blueprint that it has given out, as nodes point into them, until it is freed or
// told which are still in use.
Shelf *shelf_open(const Project *project);
void shelf_free(Shelf *shelf);

Host shelf_host(Shelf *shelf); // The services of a project's files: its blueprints and importers.

// From now on an asset that is there but broken rejects no scene, as it may yet be saved again.
void shelf_wait_for_repairs(Shelf *shelf, bool waits);

// Frees the blueprints that have newer versions, but for those in the set.
void shelf_free_unused(Shelf *shelf, GHashTable *in_use);
uint64_t shelf_files_read(const Shelf *shelf); // How many times it has read one.

// Adds errors for names that two files share, and for kinds in lathe.toml that do not exist.
void shelf_check_project(Shelf *shelf, Problems *problems);

// Gives the main scene's path, or NULL after adding an error.
const char *shelf_check_main_scene(Shelf *shelf, Problems *problems);

// A copy of the list, for the caller to free.
ShelfFiles shelf_files(const Shelf *shelf, bool components);

// The text that stands in for a scene's data file while it has none, for the caller to free. NULL
// for any other path.
GBytes *shelf_blank_scene(const Shelf *shelf, const char *path);

// The file of a scene's model, or NULL. Interned.
const char *shelf_model_of(const Shelf *shelf, const char *scene);

// For a scene's model, the path of that scene's data file; NULL for any other file.
const char *shelf_scene_of_model(const Shelf *shelf, const char *path);

// Reads and checks a file afresh. The caller frees the result, which is NULL after errors.
Blueprint *shelf_compile(Shelf *shelf, const char *path, bool is_component, Problems *problems);

// The same for a document as it is in memory, which need not have been saved.
Blueprint *shelf_compile_document(Shelf *shelf, const Document *document, Problems *problems);

// A scene by its name or file, as the game would get it from blueprint_of_scene. NULL after errors.
const Blueprint *shelf_scene(Shelf *shelf, const char *name, const Blueprint *from, bool to_play,
                             Problems *errors);

// The newest good version of a blueprint that it gave out. A file's errors are added only once.
const Blueprint *shelf_newest(Shelf *shelf, const Blueprint *blueprint, Problems *errors);

// Makes an earlier version the newest again, and its file a broken one.
void shelf_go_back(Shelf *shelf, const Blueprint *blueprint, const char *why);

// A component by its path from the project's folder, or NULL.
const Blueprint *shelf_component_at(Shelf *shelf, const char *path);

// The files that it has read, and those that have appeared for the scenes that it has read.
void shelf_list_files(Shelf *shelf, FileVisitor *visit, void *user);

// These four are about the files that it has once read without errors.
typedef enum { FILE_TAKEN, FILE_REFUSED, FILE_UNREAD } FileState;
FileState shelf_state_of(const Shelf *shelf, const char *path); // A path that it has listed.
void shelf_read_saved(Shelf *shelf);    // And the broken, which may have lacked something else.
bool shelf_has_new_names(Shelf *shelf); // Of scenes or components, since it last met an error.
char *shelf_errors(const Shelf *shelf, const Blueprint *playing); // NULL, or text to free.

// From a hold to its release, the folders are read at most once, however many names are missing.
void shelf_hold_names(Shelf *shelf);
void shelf_release_names(Shelf *shelf);

// Files may have been saved, added or removed.
void shelf_look_again(Shelf *shelf);

// Whether the file is one of the project's scenes, or of its components.
bool shelf_is_scene(const Shelf *shelf, const char *path);
bool shelf_is_component(const Shelf *shelf, const char *path);

// Whether any file that it has read could name a kind or script that the code did not have.
bool shelf_may_lack_types(const Shelf *shelf);

// The types have changed, so files are to be checked again when next they are wanted.
void shelf_forget(Shelf *shelf);
