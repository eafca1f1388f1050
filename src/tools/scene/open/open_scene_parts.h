// What the parts of a sheet share.
#pragma once

#include "tools/scene/edit/edit_batch.h"
#include "tools/scene/edit/undo_stack.h"
#include "tools/scene/open/open_scene.h"
#include "tools/scene/open/recovery_copies.h"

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
} Gesture;

typedef struct {
    const char *name;
    uint32_t parent, node;
} NameEntry;

typedef VEC(NameEntry) NameEntries;

struct Sheet {
    const Project *project;
    const char *path;
    Document *document;
    GBytes *saved;
    char *saved_digest; // NULL until it is wanted.
    bool is_unwritten;  // It has never had a file.
    bool is_outdated;   // Recovered work was done on an earlier version than `saved`.
    SheetListener listener;

    VEC(Row) rows;
    NameEntries names; // Sorted. Empty until a path is followed.
    GHashTable *components;
    GPtrArray *component_files; // NULL until one is wanted.
    Numbers selection;

    UndoStack undo;
    VEC(Gesture) gestures;
    SheetChange untold;
    bool joins_next, may_join, was_dirty;

    EditBatch *batch; // Values that a gesture has set, and that the document does not show yet.

    WorkCopy copy;
    bool is_scratch; // It keeps no copy.
};

// open_scene.c
Sheet *sheet_of(const Project *project, Document *document); // Takes the document.
void sheet_tell(Sheet *sheet, SheetChange changes);          // Waits for a gesture's end.
bool sheet_refuse(const Sheet *sheet, uint32_t node, Problems *problems, const char *format, ...)
    LT_PRINTF(4); // Gives false.
bool sheet_check_node(const Sheet *sheet, uint32_t node, Problems *problems);
Marks sheet_mark_selection(const Sheet *sheet);
void sheet_select_marks(Sheet *sheet, const Marks *marks);
Numbers
sheet_selected_tops(const Sheet *sheet); // In tree order; not the top one, nor below another.

// Makes the rows match the document. Selected numbers that are past the last are dropped.
void sheet_index(Sheet *sheet);
GBytes *sheet_finished_text(const Sheet *sheet); // Without the gesture that is going on.
void sheet_settle(const Sheet *sheet);           // Puts the batch into the document.

static inline const Row *sheet_row(const Sheet *sheet, uint32_t node) {
    return &sheet->rows.items[node];
}

static inline Spelling sheet_spelling(const Sheet *sheet) {
    return sheet->document->syntax->spelling;
}

// gestures.c
bool sheet_finish(Sheet *sheet, bool ok); // As sheet_end. Gives `ok`.
bool sheet_edit(Sheet *sheet, const Edit *edit, uint32_t *added, Problems *problems);
bool sheet_replace_text(Sheet *sheet, GBytes *text, Problems *problems); // Within a gesture.
void sheet_free_steps(Sheet *sheet);

// files.c
bool sheet_write_new_file(const Project *project, const char *path, GBytes *text,
                          Problems *problems);
GBytes *sheet_blank_text(const Project *project, const char *path, const Type *kind,
                         Problems *problems);
void sheet_keep_copy(Sheet *sheet); // Or removes it, if the sheet is clean.

// components.c
DocumentRole sheet_role(const Project *project, bool is_component);
const Component *sheet_component(Sheet *sheet, const char *name); // Never NULL.
void sheet_forget_components(Sheet *sheet);
Row sheet_describe(Sheet *sheet, const DocNode *node); // All that does not depend on its place.
bool sheet_would_contain_itself(Sheet *sheet, const DocNode *node); // If it held that one.

// read_values.c
uint32_t field_float_count(const LtField *field);
Value value_of_text(const char *text);
bool sheet_refresh_field(const Row *row, const Type **type, const Field **field);
Value sheet_default(const Type *type, const Field *field);
Value sheet_value_of(const Row *row, const Type *type, const Field *field, ValueSource *source);
bool sheet_write(Sheet *sheet, uint32_t node, const Type *type, EditValue value,
                 Problems *problems); // Within a gesture.

// paths.c

// Where a path leads: to `node`, and from there by `rest` into its component.
typedef struct {
    uint32_t node;
    const char *rest; // Interned; "" for the node itself.
} Destination;

Destination sheet_follow(const Sheet *sheet, uint32_t from, const char *path);
bool sheet_leads_to(const Sheet *sheet, uint32_t from, const char *path, Destination to);
const char *sheet_path_for(const Sheet *sheet, uint32_t from, Destination to);
uint32_t sheet_count_named(const Sheet *sheet, uint32_t parent, const char *name); // Up to 2.
const char *sheet_unused_name(const Sheet *sheet, uint32_t parent, const char *wanted,
                              GHashTable *taken); // `taken` is optional, and gains the name.
