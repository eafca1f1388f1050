// A sheet is a scene or component that is open in the editor: its document, its selection, and
// every way to change them, each undoable. It knows no widget, and takes its types from
// `types_current`.
//
// Nodes go by their numbers in the document: tree order, from 0 for the top one. A change to the
// tree renumbers them, and the selection follows.
#pragma once

#include "tools/project/project.h"
#include "tools/scene/edit/edit.h"

typedef struct Sheet Sheet;
typedef VEC(uint32_t) Numbers;

#define NO_NODE UINT32_MAX

typedef enum {
    SHEET_VALUES = 1,    // The text has changed.
    SHEET_TREE = 2,      // So have nodes' numbers, names, kinds or scripts.
    SHEET_SELECTION = 4, // Another is selected.
    SHEET_FILE = 8,      // Its path, or whether it is dirty.
} SheetChange;

typedef struct {
    // Once for a gesture, an undo or a call outside a gesture.
    void (*changed)(void *user, Sheet *sheet, SheetChange changes);

    // Optional. Comes before the slow part of sheet_set, so that a view can show the value at once.
    void (*setting)(void *user, Sheet *sheet, uint32_t node, const Type *type, const Field *field,
                    const Value *value);
    void *user;
} SheetListener;

// Files.

// NULL after adding errors, if none of the text can be used. The project must outlive it.
Sheet *sheet_open(const Project *project, const char *path, bool is_component, Problems *problems);

// For a scene that has a model and no file yet: the first save makes that.
Sheet *sheet_open_unwritten(const Project *project, const char *path, GBytes *text,
                            Problems *problems);

// Writes a new file, in the spelling of its extension, and opens it. `kind` is a component's.
Sheet *sheet_create(const Project *project, const char *path, const Type *kind, Problems *problems);
void sheet_free(Sheet *sheet); // Also removes its recovery copy.
void sheet_listen(Sheet *sheet, SheetListener listener);

const char *sheet_path(const Sheet *sheet); // Absolute and interned.
const Document *sheet_document(const Sheet *sheet);
bool sheet_is_dirty(const Sheet *sheet); // Its text is not what was last read or saved.

// Unless `overwrite`, it refuses a file that has changed on disk.
bool sheet_save(Sheet *sheet, bool overwrite, Problems *problems);
bool sheet_save_as(Sheet *sheet, const char *path, Problems *problems); // In the same spelling.
// Saves all of a project's `sheets`, or none.
bool sheet_save_together(Sheet *const *sheets, uint32_t count, Problems *problems);
bool sheet_disk_has_changed(const Sheet *sheet);
bool sheet_take_disk(Sheet *sheet, Problems *problems); // As one step, which undo takes back.

// The types or the components have changed.
void sheet_read_again(Sheet *sheet);

// While a sheet is dirty a copy of its text waits in .lathe/, in case the editor is killed. The
// first gives the paths of the files whose copies no running editor owns.
GStrv sheet_list_recoveries(const Project *project);
// As one step. If the file has changed since the work was done, it then counts as changed on disk.
bool sheet_recover(Sheet *sheet, Problems *problems);
void sheet_discard_recovery(const Project *project, const char *path);

// Reading. All of these are quick.

uint32_t sheet_count(const Sheet *sheet);
const DocNode *sheet_node(const Sheet *sheet, uint32_t node);
uint32_t sheet_parent(const Sheet *sheet, uint32_t node);
const char *sheet_name(const Sheet *sheet, uint32_t node); // As the game would name it.
const Type *sheet_kind(const Sheet *sheet, uint32_t node); // That it runs as. Never NULL.
const char *sheet_path_to(const Sheet *sheet, uint32_t from, uint32_t to); // For a ref.
uint32_t sheet_resolve(const Sheet *sheet, uint32_t from, const char *path);

// The node that was written at a place, as a problem gives it, and optionally the key there.
uint32_t sheet_node_at(const Sheet *sheet, Place place, const char **key);

typedef struct {
    const char *name;
    const Type *type;  // NULL if the code lacks it.
    bool is_inherited; // From its component, so it cannot be removed or moved.
} SheetScript;

typedef VEC(SheetScript) SheetScripts;
SheetScripts sheet_scripts(const Sheet *sheet, uint32_t node); // The caller frees it.

typedef enum { FROM_DEFAULT, FROM_COMPONENT, FROM_SHEET } ValueSource;

// What the game would give a field of the node's kind or script `type`, as in an EditValue; a
// vector is whole. The caller frees it with value_free. `source` is optional.
Value sheet_value(const Sheet *sheet, uint32_t node, const Type *type, const Field *field,
                  ValueSource *source);

// Whether the file's spelling can hold that.
bool sheet_can_hold(const Sheet *sheet, uint32_t parent, const Type *kind);
bool sheet_can_set(const Sheet *sheet, uint32_t node, const Type *type, const Field *field);

// The selection: in order of selecting, each node once.

const Numbers *sheet_selection(const Sheet *sheet);
void sheet_select(Sheet *sheet, const uint32_t *nodes, uint32_t count);
bool sheet_is_selected(const Sheet *sheet, uint32_t node);

// Changing. Each call is one step of undo, unless it is within a gesture. One that fails adds an
// error and changes nothing.

// Gestures may nest. Ending one that is not to be kept takes back all that was done in it.
void sheet_begin(Sheet *sheet, const char *label);
void sheet_end(Sheet *sheet, bool keep);

// Lets the next step join the last, if it has the same label: for typing, or nudging by keys.
void sheet_join_next(Sheet *sheet);

const char *sheet_undo_label(const Sheet *sheet); // NULL if there is nothing to undo.
const char *sheet_redo_label(const Sheet *sheet);
void sheet_undo(Sheet *sheet);
void sheet_redo(Sheet *sheet);

// `field` may also be key_group. A value that breaks a rule of the whole scene is taken: the
// preview lists it as a problem.
bool sheet_set(Sheet *sheet, uint32_t node, const Type *type, const Field *field,
               const Value *value, Problems *problems);
bool sheet_reset(Sheet *sheet, uint32_t node, const Type *type, const Field *field,
                 Problems *problems);

// Refs to it follow, and so do this file's fields that name it by `.node_in`. The second is for a
// document that is not open.
bool sheet_rename(Sheet *sheet, uint32_t node, const char *name, Problems *problems);
bool sheet_rename_in(const Project *project, Document *document, uint32_t node, const char *name,
                     Problems *problems);

// Adds and selects a node of a kind or else an instance of a component, named after that and unlike
// its siblings, with a valid value for each required field. Gives its number, or NO_NODE. A part of
// `position` that is NaN is not written.
uint32_t sheet_add(Sheet *sheet, uint32_t parent, const Type *kind, const char *component,
                   LtVec2 position, Problems *problems);
uint32_t sheet_add_3d(Sheet *sheet, uint32_t parent, const Type *kind, const char *component,
                      LtVec3 position, Problems *problems);

// These act on the selection, with all below it.
bool sheet_delete(Sheet *sheet, Problems *problems);
bool sheet_duplicate(Sheet *sheet, Problems *problems);
char *sheet_copy(const Sheet *sheet); // Text for the clipboard, or NULL.

// Puts it before the child `before` of `parent`, or last for NO_NODE. Refs follow.
bool sheet_move(Sheet *sheet, uint32_t parent, uint32_t before, Problems *problems);

// Writes it to a new file, and leaves an instance of that in its place.
bool sheet_make_component(Sheet *sheet, const char *path, Problems *problems);

// Takes what sheet_copy gave in any sheet. Refs among the new nodes lead to the new nodes.
bool sheet_paste(Sheet *sheet, uint32_t parent, const char *text, Problems *problems);

bool sheet_add_script(Sheet *sheet, uint32_t node, const char *script, Problems *problems);
bool sheet_remove_script(Sheet *sheet, uint32_t node, const char *script, Problems *problems);

// `place` counts as sheet_scripts does.
bool sheet_move_script(Sheet *sheet, uint32_t node, const char *script, uint32_t place,
                       Problems *problems);
