// What the scene tree's own files share.
#pragma once

#include "editor/model/document/tree_rows.h"
#include "editor/ui/panels.h"
#include "editor/ui/widgets/widgets.h"

// It is its own list's model. Items are blank, and rows read the outline by their position, so a
// change to the tree keeps the rows' widgets, the focus and the scrolling.
G_DECLARE_FINAL_TYPE(TreeModel, tree_model, LATHE, TREE_MODEL, GObject)

struct _TreeModel {
    GObject parent_instance;
    EditorState *editor;
    TreeRows tree_rows;
    guint count;       // As last told to the list.
    GtkWidget *list;   // Which owns the model.
    GHashTable *rows;  // The widgets that are in use.
    GtkWidget *marked; // The row that a drag is over. Weak.
    int frames_to_follow;
    uint32_t renaming; // NO_NODE for none.
    bool is_choosing;  // The selection is changing at the list's own wish.
};

TreeModel *tree_model_new(EditorState *editor);
void tree_model_refresh(TreeModel *self); // After a change to the outline.
void tree_model_fold(TreeModel *self, uint32_t node, bool is_folded);

GtkListItemFactory *tree_row_factory_new(TreeModel *model);
void tree_row_refresh(GtkWidget *widget);
uint32_t tree_row_node(GtkWidget *widget);                    // NO_NODE for NULL.
GtkWidget *tree_row_at(TreeModel *model, double x, double y); // A point of the list.

void tree_add_dragging(TreeModel *model);
void tree_move(TreeModel *model, Drop drop);
