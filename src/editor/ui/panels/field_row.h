// One field in the inspector: its name, the right widget for its type, and a button to reset it.
#pragma once

#include "editor/model/document/inspection.h"
#include "editor/ui/editor_state.h"

// What the rows of one inspector share. It outlives them.
typedef struct {
    EditorState *editor;
    OpenScene *scene;
    Numbers nodes;
    bool is_quiet; // Widgets are being filled in, or are for nodes that have been renumbered.
} RowContext;

// `script` is NULL for a field of the nodes' kinds.
GtkWidget *field_row_new(RowContext *context, const Type *script, const Field *field);
void field_row_refresh(GtkWidget *row);
bool field_row_is_for(GtkWidget *row, const char *key);
void field_row_focus(GtkWidget *row);

// unknown_key_rows.c: adds a row for each value of the first node's that no field takes.
void unknown_key_rows_add(const RowContext *context, GtkWidget *column);

// A row with that label, for the caller to add to.
GtkWidget *labelled_row_new(const char *label);

// Calls `commit(user, entry)` when Enter is pressed in the entry, or it loses the focus.
void entry_on_commit(GtkWidget *entry, GCallback commit, void *user);
