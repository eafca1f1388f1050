// An open scene is a scene or component that is open in the editor: its document, its selection,
// and every way to change them, each undoable. It knows no widget, and takes its types from
// `types_current`.
//
// Nodes go by their numbers in the document: tree order, from 0 for the top one. A change to the
// tree renumbers them, and the selection follows.
#pragma once

#include "tools/project/project.h"
#include "tools/scene/edit/edit.h"

typedef struct OpenScene OpenScene;
typedef VEC(uint32_t) Numbers;

#define NO_NODE UINT32_MAX

typedef enum {
    SCENE_VALUES = 1,      // The text has changed.
    SCENE_TREE = 2,        // So have nodes' numbers, names, kinds or scripts.
    SCENE_SELECTION = 4,   // The selection has changed.
    SCENE_SAVED_STATE = 8, // Its path, or whether it is dirty.
} SceneChanges;

typedef struct {
    // Once for a gesture, an undo or a call outside a gesture.
    void (*changed)(void *user, OpenScene *scene, SceneChanges changes);

    // Optional. Comes before the slow part of open_scene_set, so that a view can show the value at
    // once.
    void (*setting)(void *user, OpenScene *scene, uint32_t node, const Type *type,
                    const Field *field, const Value *value);
    void *user;
} SceneListener;

// Files.

// NULL after adding errors, if none of the text can be used. The project must outlive it.
OpenScene *open_scene_load(const Project *project, const char *path, bool is_component,
                           Problems *problems);

// For a scene that has a model and no file yet: the first save makes that.
OpenScene *open_scene_unwritten(const Project *project, const char *path, GBytes *text,
                                Problems *problems);

// Writes a new file, in the language of its extension, and opens it. `kind` is a component's.
OpenScene *open_scene_create(const Project *project, const char *path, const Type *kind,
                             Problems *problems);
void open_scene_free(OpenScene *scene); // Also removes its recovery copy.
void open_scene_listen(OpenScene *scene, SceneListener listener);

const char *open_scene_path(const OpenScene *scene); // Absolute and interned.
const Document *open_scene_document(const OpenScene *scene);
bool open_scene_is_dirty(const OpenScene *scene); // Its text is not what was last read or saved.

// Unless `overwrite`, it refuses a file that has changed on disk.
bool open_scene_save(OpenScene *scene, bool overwrite, Problems *problems);
bool open_scene_save_as(OpenScene *scene, const char *path,
                        Problems *problems); // In the same language.
// Saves all of a project's `scenes`, or none.
bool open_scene_save_together(OpenScene *const *scenes, uint32_t count, Problems *problems);
// The path of its file, or of one of its resources, that has changed on disk; or NULL.
const char *open_scene_changed_on_disk(const OpenScene *scene);
// Its file, or one of its resources, has been moved. Paths are absolute and interned.
void open_scene_follow_move(OpenScene *scene, const char *from, const char *to);
bool open_scene_take_disk(OpenScene *scene,
                          Problems *problems); // As one step, which undo takes back.

// A resource is another file that its edits have reached, such as a map that is painted in it. That
// is undone, saved and given up together with the open scene. All of these texts are drafts
// (tools/project/unsaved.h) while they are dirty.
typedef struct {
    const char *path; // Absolute and interned. NULL past the last.
    GBytes *text;
    bool is_dirty;
} SceneText;
SceneText open_scene_text(const OpenScene *scene, uint32_t index); // Its own is the first.
// Within a gesture. `before` is what the draft, or else the file, holds now.
bool open_scene_edit_resource(OpenScene *scene, const char *path, GBytes *before, GBytes *after,
                              Problems *problems);

// The types or the components have changed.
void open_scene_read_again(OpenScene *scene);

// While an open scene is dirty a copy of its text waits in .lathe/, in case the editor is killed.
// The first gives the paths of the files whose copies no running editor owns.
GStrv open_scene_list_recoveries(const Project *project);
// As one step. If the file has changed since the work was done, it then counts as changed on disk.
bool open_scene_recover(OpenScene *scene, Problems *problems);
void open_scene_discard_recovery(const Project *project, const char *path);

// Reading. All of these are quick.

uint32_t open_scene_count(const OpenScene *scene);
const DocNode *open_scene_node(const OpenScene *scene, uint32_t node);
uint32_t open_scene_parent(const OpenScene *scene, uint32_t node);
const char *open_scene_name(const OpenScene *scene, uint32_t node); // As the game would name it.
const Type *open_scene_kind(const OpenScene *scene, uint32_t node); // That it runs as. Never NULL.
const char *open_scene_path_to(const OpenScene *scene, uint32_t from, uint32_t to); // For a ref.
uint32_t open_scene_resolve(const OpenScene *scene, uint32_t from, const char *path);

// For a child of `parent`, or with NO_NODE for the whole scene. `taken` is optional, and gains it.
const char *open_scene_unused_name(const OpenScene *scene, uint32_t parent, const char *wanted,
                                   GHashTable *taken);
// The node that was written at a place, as a problem gives it, and optionally the key there.
uint32_t open_scene_node_at(const OpenScene *scene, Place place, const char **key);

typedef struct {
    const char *name;
    const Type *type;  // NULL if the code lacks it.
    bool is_inherited; // From its component, so it cannot be removed or moved.
} SceneScript;

typedef VEC(SceneScript) SceneScripts;
SceneScripts open_scene_scripts(const OpenScene *scene, uint32_t node); // The caller frees it.

// Its kind, and then those of its scripts that the code has. The caller frees it.
SceneScripts open_scene_parts(const OpenScene *scene, uint32_t node);

// A node that an instance has from its component. Its texts are interned.
typedef struct {
    const char *name, *path; // The path is from the instance.
    const Type *kind;
    uint32_t depth;   // From 1.
    const char *file; // Of the component that writes it,
    uint32_t number;  // and its number there.
} InnerNode;
typedef VEC(InnerNode) InnerNodes;
InnerNodes open_scene_inner_nodes(const OpenScene *scene, uint32_t node); // The caller frees it.
bool open_scene_has_inner_nodes(const OpenScene *scene, uint32_t node);

typedef enum { FROM_DEFAULT, FROM_COMPONENT, FROM_SCENE } ValueSource;

// What the game would give a field of the node's kind or script `type`, as in an EditValue; a
// vector is whole. The caller frees it with value_free. `source` is optional.
Value open_scene_value(const OpenScene *scene, uint32_t node, const Type *type, const Field *field,
                       ValueSource *source);

// Whether the file's language can hold that.
bool open_scene_can_hold(const OpenScene *scene, uint32_t parent, const Type *kind);
bool open_scene_can_set(const OpenScene *scene, uint32_t node, const Type *type,
                        const Field *field);

// The selection: in order of selecting, each node once.

const Numbers *open_scene_selection(const OpenScene *scene);
void open_scene_select(OpenScene *scene, const uint32_t *nodes, uint32_t count);
uint32_t open_scene_last_selected(const OpenScene *scene, uint32_t otherwise); // Or of NULL.
bool open_scene_is_selected(const OpenScene *scene, uint32_t node);

// Changing. Each call is one step of undo, unless it is within a gesture. One that fails adds an
// error and changes nothing.

// Gestures may nest. Ending one that is not to be kept takes back all that was done in it.
void open_scene_begin(OpenScene *scene, const char *label);
void open_scene_end(OpenScene *scene, bool keep);

// Lets the next step join the last, if it has the same label: for typing, or nudging by keys.
void open_scene_join_next(OpenScene *scene);

const char *open_scene_undo_label(const OpenScene *scene); // NULL if there is nothing to undo.
const char *open_scene_redo_label(const OpenScene *scene);
uint32_t open_scene_step_serial(const OpenScene *scene, bool redo); // As in an UndoStep, or zero.
bool open_scene_shares_step(const OpenScene *scene, const OpenScene *other); // Done or undone.
void open_scene_undo(OpenScene *scene);
void open_scene_redo(OpenScene *scene);

// `field` may also be key_group. A value that breaks a rule of the whole scene is taken: the
// preview lists it as a problem.
bool open_scene_set(OpenScene *scene, uint32_t node, const Type *type, const Field *field,
                    const Value *value, Problems *problems);
bool open_scene_reset(OpenScene *scene, uint32_t node, const Type *type, const Field *field,
                      Problems *problems);

// Refs to it follow, and so do this file's fields that name it by `.node_in`. The second is for a
// document that is not open.
bool open_scene_rename(OpenScene *scene, uint32_t node, const char *name, Problems *problems);
bool open_scene_rename_in(const Project *project, Document *document, uint32_t node,
                          const char *name, Problems *problems);

// Adds and selects a node of a kind or else an instance of a component, named after that and unlike
// its siblings, with a valid value for each required field. Gives its number, or NO_NODE. A part of
// `position` that is NaN is not written.
uint32_t open_scene_add(OpenScene *scene, uint32_t parent, const Type *kind, const char *component,
                        LtVec2 position, Problems *problems);
uint32_t open_scene_add_3d(OpenScene *scene, uint32_t parent, const Type *kind,
                           const char *component, LtVec3 position, Problems *problems);

// These act on the selection, with all below it.
bool open_scene_delete(OpenScene *scene, Problems *problems);
bool open_scene_duplicate(OpenScene *scene, Problems *problems);
char *open_scene_copy(const OpenScene *scene); // Text for the clipboard, or NULL.

// Puts it before the child `before` of `parent`, or last for NO_NODE. Refs follow.
bool open_scene_move(OpenScene *scene, uint32_t parent, uint32_t before, Problems *problems);

// Writes it to a new file, and leaves an instance of that in its place.
bool open_scene_make_component(OpenScene *scene, const char *path, Problems *problems);

// Takes what open_scene_copy gave in any open scene. Refs among the new nodes lead to the new
// nodes.
bool open_scene_paste(OpenScene *scene, uint32_t parent, const char *text, Problems *problems);

// A value in the file that no field takes, as after a field is renamed in the code.
typedef struct {
    const Type *type; // The node's kind, or one of its scripts.
    const char *key;  // Interned.
} UnknownKey;
typedef VEC(UnknownKey) UnknownKeys;
UnknownKeys open_scene_unknown_keys(const OpenScene *scene, uint32_t node); // The caller frees it.
// On every node that has it: moves its value to the field of that name, or with NULL removes it.
bool open_scene_resolve_key(OpenScene *scene, UnknownKey key, const char *field,
                            Problems *problems);

bool open_scene_add_script(OpenScene *scene, uint32_t node, const char *script, Problems *problems);
bool open_scene_remove_script(OpenScene *scene, uint32_t node, const char *script,
                              Problems *problems);

// `place` counts as open_scene_scripts does.
bool open_scene_move_script(OpenScene *scene, uint32_t node, const char *script, uint32_t place,
                            Problems *problems);
