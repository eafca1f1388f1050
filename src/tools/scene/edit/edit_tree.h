// Moving the text of whole nodes and scripts. Like document_edit, each makes all of its change or
// none, and leaves pointers into the document stale.
#pragma once

#include "tools/scene/write/fragment.h"

typedef struct {
    const Fragment *fragment; // In XML only if the document is.
    uint32_t parent;
    // Its place among the children; past them for the last. Where a flat file writes a list in
    // brackets, it goes to the nearest place within its list.
    uint32_t place;
    uint32_t added; // Set to its number.
} Insertion;

// `renumbered` gets the new number of each node that was there.
bool document_insert(Document *document, Insertion *insertions, uint32_t count,
                     uint32_t *renumbered, Problems *problems);

// The nodes are in tree order, and none is the top one or below another. `with_comments` also
// removes those that a fragment would take.
bool document_remove(Document *document, const uint32_t *nodes, uint32_t count, bool with_comments,
                     Problems *problems);

// Removes one of a node's values, or of its scripts', as the document has it now.
bool document_remove_value(Document *document, uint32_t node, const Syntax *value,
                           Problems *problems);

// Scripts go by their places among those that the node itself writes.
bool document_remove_script(Document *document, uint32_t node, uint32_t script, Problems *problems);
bool document_move_script(Document *document, uint32_t node, uint32_t script, uint32_t place,
                          Problems *problems);
