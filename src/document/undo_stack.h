// Edits to one or more files that are saved as one step, and undoing those steps.
#pragma once

#include "document/document.h"

// Documents that are being edited together. Nothing is on disk until the change is saved.
typedef struct Change Change;

Change *change_new(void);
void change_free(Change *change);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Change, change_free)

// The change's document for a file, which is read from disk the first time that any path leads to
// it. NULL after adding errors, if it has any.
Document *change_open(Change *change, const char *path, DocumentRole role, Problems *problems);

// The same for a file that is yet to be made, and starts as `blank`. Only an edit makes it.
Document *change_open_new(Change *change, const char *path, GBytes *blank, DocumentRole role,
                          Problems *problems);

// Its documents that differ from their files, from 0 on; then NULL.
Document *change_edited(const Change *change, uint32_t index);

typedef struct UndoStack UndoStack;

UndoStack *undo_stack_new(const char *project_folder);
void undo_stack_free(UndoStack *stack);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(UndoStack, undo_stack_free)

// Saves all of a change as one step, or none of it. One that changes no file is no step.
bool undo_stack_save(UndoStack *stack, const Change *change, const char *label, Problems *problems);

bool undo_stack_can_undo(const UndoStack *stack);

// Each gives the step's label. They give NULL, adding an error, if there is no step or if a file is
// no longer as the stack left it; the step then stays where it is.
const char *undo_stack_undo(UndoStack *stack, Problems *problems);
const char *undo_stack_redo(UndoStack *stack, Problems *problems);
