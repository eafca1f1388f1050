// Setting values on many nodes, with one reading of the file for all of them.
#pragma once

#include "tools/scene/edit/edit.h"

typedef struct EditBatch EditBatch;

// The document stays as it is, and must be left so, until the batch is finished.
EditBatch *edit_batch_new(Document *document);

// Takes an EDIT_SET or EDIT_UNSET of one value, for a node that it has no edit for. False if that
// may fail, or needs more than one step: it is then for document_edit, after finishing.
bool edit_batch_add(EditBatch *batch, const DocNode *node, const Edit *edit);
bool edit_batch_has(const EditBatch *batch, const DocNode *node); // `batch` may be NULL.

void edit_batch_finish(EditBatch *batch); // Makes the edits, and frees it.
