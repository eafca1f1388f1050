// The scene index finds a project's scenes and components by name, and keeps their blueprints. A
// scene is a data file, or a model of its name in assets/scenes, or both.
#pragma once

#include "runtime/assets/blueprint.h"
#include "runtime/base/host.h"
#include "tools/project/project.h"
#include "tools/scene/document.h"

typedef struct SceneIndex SceneIndex;

typedef struct {
    const char *name, *path; // Interned.
    const char *folded;      // The name without its letter case. Interned.
    const char *absolute_path;
    bool lacks_data; // A scene that is only a model. The paths are where its data file would go.
} SceneFile;

typedef VEC(SceneFile) SceneFiles;

// It keeps each blueprint that it has given out, as nodes point into them, until it is freed or
// told which are still in use.
SceneIndex *scene_index_open(const Project *project);
void scene_index_free(SceneIndex *index);

Host scene_index_host(
    SceneIndex *index); // The services of a project's files: its blueprints and importers.

// From now on an asset that is there but broken rejects no scene, as it may yet be saved again.
void scene_index_wait_for_repairs(SceneIndex *index, bool waits);

// Frees the blueprints that have newer versions, but for those in the set.
void scene_index_free_unused(SceneIndex *index, GHashTable *in_use);
uint64_t scene_index_files_read(const SceneIndex *index); // How many times it has read one.

// Adds errors for names that two files share, and for kinds in lathe.toml that do not exist.
void scene_index_check_project(SceneIndex *index, Problems *problems);

// Gives the main scene's path, or NULL after adding an error.
const char *scene_index_check_main_scene(SceneIndex *index, Problems *problems);

// A copy of the list, for the caller to free.
SceneFiles scene_index_files(const SceneIndex *index, bool components);

// The text that stands in for a scene's data file while it has none, for the caller to free. NULL
// for any other path.
GBytes *scene_index_blank_scene(const SceneIndex *index, const char *path);

// The file of a scene's model, or NULL. Interned.
const char *scene_index_model_of(const SceneIndex *index, const char *scene);

// For a scene's model, the path of that scene's data file; NULL for any other file.
const char *scene_index_scene_of_model(const SceneIndex *index, const char *path);

// Reads and checks a file afresh. The caller frees the result, which is NULL after errors.
Blueprint *scene_index_compile(SceneIndex *index, const char *path, bool is_component,
                               Problems *problems);

// The same for a document as it is in memory, which need not have been saved.
Blueprint *scene_index_compile_document(SceneIndex *index, const Document *document,
                                        Problems *problems);

// A scene by its name or file, as the game would get it from blueprint_of_scene. NULL after errors.
const Blueprint *scene_index_scene(SceneIndex *index, const char *name, const Blueprint *from,
                                   bool to_play, Problems *errors);

// The newest good version of a blueprint that it gave out. A file's errors are added only once.
const Blueprint *scene_index_newest(SceneIndex *index, const Blueprint *blueprint,
                                    Problems *errors);

// Makes an earlier version the newest again, and its file a broken one.
void scene_index_go_back(SceneIndex *index, const Blueprint *blueprint, const char *why);

// A component by its path from the project's folder, or NULL.
const Blueprint *scene_index_component_at(SceneIndex *index, const char *path);

// The files that it has read, and those that have appeared for the scenes that it has read.
void scene_index_list_files(SceneIndex *index, FileVisitor *visit, void *user);

// These four are about the files that it has once read without errors.
typedef enum { FILE_TAKEN, FILE_REFUSED, FILE_UNREAD } FileState;
FileState scene_index_state_of(const SceneIndex *scene_index,
                               const char *path); // A path that it has listed.
void scene_index_read_saved(
    SceneIndex *scene_index); // And the broken, which may have lacked something else.
bool scene_index_has_new_names(
    SceneIndex *scene_index); // Of scenes or components, since it last met an error.
char *scene_index_errors(const SceneIndex *scene_index,
                         const Blueprint *playing); // NULL, or text to free.

// From a hold to its release, the folders are read at most once, however many names are missing.
void scene_index_hold_names(SceneIndex *index);
void scene_index_release_names(SceneIndex *index);

// Files may have been saved, added or removed.
void scene_index_look_again(SceneIndex *index);

// Whether the file is one of the project's scenes, or of its components.
bool scene_index_is_scene(const SceneIndex *index, const char *path);
bool scene_index_is_component(const SceneIndex *index, const char *path);

// Whether any file that it has read could name a kind or script that the code did not have.
bool scene_index_may_lack_types(const SceneIndex *index);

// The types have changed, so files are to be checked again when next they are wanted.
void scene_index_forget(SceneIndex *index);
