// Changing a document. An edit rewrites only the text of what it changes, in the file's own style,
// and the document is then read again: so its source before the edit is all that undo needs.
#pragma once

#include "runtime/types/value.h"
#include "tools/scene/document.h"
#include "tools/scene/keys.h"

typedef enum {
    EDIT_SET,    // Gives the node these values. A script that it lacks is added.
    EDIT_UNSET,  // Takes these fields' values out of the file.
    EDIT_ADD,    // Adds a child with these values.
    EDIT_REMOVE, // Removes the node, with all below it.
} EditAction;

typedef struct {
    const Field *field; // One of the type's, or `key_name` or `key_group`.
    // An enum is its name, and a ref the text of its path. A vector may end early, in NaNs: what
    // the file says of the rest stays.
    Value value;
} EditValue;

typedef struct {
    EditAction action;
    uint32_t node;         // By its number in the document.
    const Type *type;      // Whose fields these are: the node's kind, a script, or the new kind.
    const char *component; // Optional: the new node is an instance of it, whose kind is `type`.
    const EditValue *values;
    uint32_t count;
} Edit;

// Every change to a document goes through here. It makes all of the edit, or none of it and adds an
// error. Pointers into the document go stale. `added` is optional, and gets a new node's number.
// Each value is checked against its field; the rules of a whole scene are for document_compile.
bool document_edit(Document *document, const Edit *edit, uint32_t *added, Problems *problems);
