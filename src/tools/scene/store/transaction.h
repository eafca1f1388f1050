// Edits to one or more scene files that are saved together, as one step of undo, or not at all.
#pragma once

#include "tools/scene/document.h"
#include "tools/scene/edit/undo_stack.h"

// Nothing is on disk until it is committed.
typedef struct Transaction Transaction;

Transaction *transaction_new(void);
void transaction_free(Transaction *transaction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Transaction, transaction_free)

// Its document for a file, which is read from disk the first time that any path leads to it. NULL
// after adding errors, if it has any.
Document *transaction_open(Transaction *transaction, const char *path, DocumentRole role,
                           Problems *problems);

// The same for a file that is yet to be made, and starts as `blank`. Only an edit makes it.
Document *transaction_open_new(Transaction *transaction, const char *path, GBytes *blank,
                               DocumentRole role, Problems *problems);

// Its documents that differ from their files, from 0 on; then NULL.
Document *transaction_edited(const Transaction *transaction, uint32_t index);

// `folder` is the project's. One that changes no file is no step.
bool transaction_commit(const Transaction *transaction, const char *folder, UndoStack *stack,
                        const char *label, Problems *problems);

// Gives the step's label. It gives NULL, adding an error, if there is no step or if a file is no
// longer as the stack left it; the step then stays where it is.
const char *transaction_undo_or_redo(const char *folder, UndoStack *stack, bool redo,
                                     Problems *problems);
