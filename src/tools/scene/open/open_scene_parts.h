// What the parts of an open scene share.
#pragma once

#include "tools/project/scene_index.h"
#include "tools/scene/edit/edit_batch.h"
#include "tools/scene/edit/undo_stack.h"
#include "tools/scene/open/open_scene.h"
#include "tools/scene/open/recovery_copies.h"
#include "tools/scene/store/save.h"

typedef struct Component {
    const char *name; // In its file's own letter case. Interned.
    const char *path;
    Document *document;            // NULL if it is missing or unreadable.
    const struct Component *inner; // Of which its top node is an instance.
} Component;

// What is known of one node.
typedef struct {
    const DocNode *node;
    uint32_t parent, depth;
    uint32_t end;     // The number after the last one below it.
    const char *name; // Interned.
    const Type *kind;
    const Component *component; // Optional.
    bool is_named, kind_is_gone, is_selected;
} Row;

typedef struct {
    const char *label; // Interned.
    GBytes *text;
    Marks selection;
    uint32_t resource_changes; // How many there were as it began.
} Gesture;

typedef struct {
    const char *path; // Absolute and interned.
    GBytes *saved, *text;
    WorkCopy copy;
} Resource;

typedef struct {
    const char *name;
    uint32_t parent, node;
} NameEntry;

typedef VEC(NameEntry) NameEntries;

struct OpenScene {
    const Project *project;
    const char *path;
    Document *document;
    GBytes *saved;
    char *saved_digest; // NULL until it is wanted.
    bool is_unwritten;  // It has never had a file.
    bool is_outdated;   // Recovered work was done on an earlier version than `saved`.
    SceneListener listener;

    VEC(Row) rows;
    NameEntries names; // Sorted. Empty until a path is followed.
    GHashTable *components;
    SceneFiles component_files; // Empty until one is wanted.
    Numbers selection;

    UndoStack undo;
    VEC(Gesture) gestures;
    SceneChanges pending_changes;
    bool joins_next, may_join, was_dirty;

    EditBatch *batch; // Values that a gesture has set, and that the document does not show yet.

    WorkCopy copy;
    VEC(Resource) resources;
    VEC(TextChange) resource_changes; // Of the gesture that is going on.
    bool is_scratch;                  // It keeps no copy.
};

// open_scene.c
OpenScene *open_scene_of(const Project *project, Document *document); // Takes the document.
void open_scene_notify(OpenScene *scene, SceneChanges changes);       // Waits for a gesture's end.
bool open_scene_refuse(const OpenScene *scene, uint32_t node, Problems *problems,
                       const char *format, ...) LT_PRINTF(4); // Gives false.
bool open_scene_check_node(const OpenScene *scene, uint32_t node, Problems *problems);
Marks open_scene_mark_selection(const OpenScene *scene);
void open_scene_select_marks(OpenScene *scene, const Marks *marks);
Numbers open_scene_selected_tops(
    const OpenScene *scene); // In tree order; not the top one, nor below another.

// Makes the rows match the document. Selected numbers that are past the last are dropped.
void open_scene_index(OpenScene *scene);
GBytes *open_scene_finished_text(const OpenScene *scene); // Without the gesture that is going on.
void open_scene_flush(const OpenScene *scene);            // Puts the batch into the document.

static inline const Row *open_scene_row(const OpenScene *scene, uint32_t node) {
    return &scene->rows.items[node];
}

static inline Language open_scene_language(const OpenScene *scene) {
    return scene->document->syntax->language;
}

// gestures.c
bool open_scene_finish(OpenScene *scene, bool ok); // As open_scene_end. Gives `ok`.
bool open_scene_edit(OpenScene *scene, const Edit *edit, uint32_t *added, Problems *problems);
bool open_scene_replace_text(OpenScene *scene, GBytes *text,
                             Problems *problems); // Within a gesture.
void open_scene_free_steps(OpenScene *scene);

// files.c
bool open_scene_write_new_file(const Project *project, const char *path, GBytes *text,
                               Problems *problems);
GBytes *open_scene_blank_text(const Project *project, const char *path, const Type *kind,
                              Problems *problems);
void open_scene_keep_copy(OpenScene *scene); // Or removes it, if the open scene is clean.

// resources.c
void resources_apply(OpenScene *scene, const TextChange *made, bool redo);
void resources_take_back(OpenScene *scene, uint32_t kept); // The gesture's changes, past so many.
const char *resources_changed_on_disk(const OpenScene *scene);
void resources_take_disk(OpenScene *scene); // Within a gesture.
// Adds the dirty ones. The caller frees each `before`.
bool resources_list_writes(const OpenScene *scene, bool overwrite, FileWrites *writes,
                           Problems *problems);
void resources_mark_saved(OpenScene *scene);
void resources_keep_copies(OpenScene *scene);
void resources_free(OpenScene *scene);

// components.c
DocumentRole open_scene_role(const Project *project, bool is_component);
const Component *open_scene_component(OpenScene *scene, const char *name); // Never NULL.
void open_scene_forget_components(OpenScene *scene);
Row open_scene_describe(OpenScene *scene,
                        const DocNode *node); // All that does not depend on its place.
bool open_scene_would_contain_itself(OpenScene *scene, const DocNode *node); // If it held that one.

// read_values.c
uint32_t field_float_count(const LtField *field);
Value value_of_text(const char *text);
bool open_scene_refresh_field(const Row *row, const Type **type, const Field **field);
Value open_scene_default(const Type *type, const Field *field);
Value open_scene_value_of(const Row *row, const Type *type, const Field *field,
                          ValueSource *source);
bool open_scene_write(OpenScene *scene, uint32_t node, const Type *type, EditValue value,
                      Problems *problems); // Within a gesture.

// paths.c

// Where a path leads: to `node`, and from there by `rest` into its component.
typedef struct {
    uint32_t node;
    const char *rest; // Interned; "" for the node itself.
} Destination;

Destination open_scene_follow(const OpenScene *scene, uint32_t from, const char *path);
bool open_scene_leads_to(const OpenScene *scene, uint32_t from, const char *path, Destination to);
const char *open_scene_path_for(const OpenScene *scene, uint32_t from, Destination to);
uint32_t open_scene_count_named(const OpenScene *scene, uint32_t parent,
                                const char *name); // Up to 2.
