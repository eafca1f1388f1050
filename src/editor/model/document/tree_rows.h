// The rows of an open scene's tree as a list shows them, with branches folded or filtered out.
#pragma once

#include "tools/scene/open/open_scene.h"

typedef struct {
    uint32_t depth, end; // `end` is the number after it and all below it.
    uint32_t row;        // NO_NODE if it has none.
    guint key;           // Stays the same when it is renumbered.
    bool matches;
} TreeRowNode;

// A row for a node that an instance has from its component.
typedef struct {
    uint32_t row;
    InnerNode node;
} InnerRow;

// All zero is an empty one.
typedef struct {
    const OpenScene *scene;
    VEC(TreeRowNode) nodes;
    Numbers rows;        // The node of each. For an inner one, that is the instance.
    VEC(InnerRow) inner; // In order.
    GHashTable
        *folded;  // Keys, of those that are not as they start: only an instance starts folded.
    char *filter; // NULL for none. While there is one, nothing is folded.
} TreeRows;

void tree_rows_show(TreeRows *self,
                    const OpenScene *scene); // Again after each change to its tree.
void tree_rows_filter(TreeRows *self,
                      const char *query); // By name, kind, component or script.
const InnerNode *tree_rows_inner(const TreeRows *self, uint32_t row); // Or NULL.
bool tree_rows_is_branch(const TreeRows *self, uint32_t node);
void tree_rows_fold(TreeRows *self, uint32_t node, bool is_folded);
bool tree_rows_is_folded(const TreeRows *self, uint32_t node);
bool tree_rows_unfold_to(TreeRows *self, uint32_t node); // Gives whether anything was folded.
void tree_rows_free(TreeRows *self);

typedef enum { DROP_NOWHERE, DROP_BEFORE, DROP_INTO, DROP_AFTER } DropSide;

typedef struct {
    DropSide side;
    uint32_t parent, before; // As for open_scene_move.
} Drop;

// Where the selection would go if dropped on a node's row, `share` of the way down it.
Drop tree_rows_drop(const TreeRows *self, uint32_t node, double share);

// Where it would go if moved one place up or down among its siblings.
Drop tree_rows_step(const TreeRows *self, bool down);
