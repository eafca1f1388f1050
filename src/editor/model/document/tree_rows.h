// The rows of a sheet's tree as a list shows them, with branches folded or filtered out.
#pragma once

#include "tools/scene/open/open_scene.h"

typedef struct {
    uint32_t depth, end; // `end` is the number after it and all below it.
    uint32_t row;        // NO_NODE if it has none.
    guint key;           // Stays the same when it is renumbered.
    bool matches;
} OutlineNode;

// All zero is an empty one.
typedef struct {
    const Sheet *sheet;
    VEC(OutlineNode) nodes;
    Numbers rows;
    GHashTable *folded; // Keys.
    char *filter;       // NULL for none. While there is one, nothing is folded.
} Outline;

void outline_show(Outline *outline, const Sheet *sheet);  // Again after each change to its tree.
void outline_filter(Outline *outline, const char *query); // By name, kind, component or script.
void outline_fold(Outline *outline, uint32_t node, bool is_folded);
bool outline_is_folded(const Outline *outline, uint32_t node);
bool outline_unfold_to(Outline *outline, uint32_t node); // Gives whether anything was folded.
void outline_free(Outline *outline);

typedef enum { DROP_NOWHERE, DROP_BEFORE, DROP_INTO, DROP_AFTER } DropSide;

typedef struct {
    DropSide side;
    uint32_t parent, before; // As for sheet_move.
} Drop;

// Where the selection would go if dropped on a node's row, `share` of the way down it.
Drop outline_drop(const Outline *outline, uint32_t node, double share);

// Where it would go if moved one place up or down among its siblings.
Drop outline_step(const Outline *outline, bool down);
