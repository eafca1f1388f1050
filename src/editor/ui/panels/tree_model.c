// The outline and the open scene's selection, as a GtkListView wants them.
#include "editor/ui/panels/tree_parts.h"

static GType get_item_type(GListModel *model G_GNUC_UNUSED) {
    return G_TYPE_OBJECT;
}

static guint get_n_items(GListModel *model) {
    return LATHE_TREE_MODEL(model)->count;
}

static void *get_item(GListModel *model, guint row) {
    return row < get_n_items(model) ? g_object_new(G_TYPE_OBJECT, NULL) : NULL;
}

static gboolean is_selected(GtkSelectionModel *model, guint row) {
    const TreeRows *tree_rows = &LATHE_TREE_MODEL(model)->tree_rows;
    return row < tree_rows->rows.count && !tree_rows_inner(tree_rows, row) &&
           open_scene_is_selected(tree_rows->scene, tree_rows->rows.items[row]);
}

static gboolean set_selection(GtkSelectionModel *model, GtkBitset *wanted, GtkBitset *mask) {
    TreeModel *self = LATHE_TREE_MODEL(model);
    const TreeRows *tree_rows = &self->tree_rows;
    OpenScene *scene = editor_scene(self->editor);
    if (!scene) {
        return TRUE;
    }
    bool replaces_all = gtk_bitset_get_size(mask) >= self->count;
    SCOPED_VEC Numbers nodes = {0};
    VEC_EACH (*open_scene_selection(scene), node) {
        uint32_t row = tree_rows->nodes.items[*node].row;
        if (!replaces_all && (row == NO_NODE || !gtk_bitset_contains(mask, row))) {
            vec_push(nodes, *node);
        }
    }
    for (uint32_t row = 0; row < tree_rows->rows.count; row++) {
        if (gtk_bitset_contains(mask, row) && gtk_bitset_contains(wanted, row)) {
            vec_push(nodes, tree_rows->rows.items[row]);
        }
    }
    self->is_choosing = true;
    open_scene_select(scene, nodes.items, nodes.count);
    self->is_choosing = false;
    return TRUE;
}

static void list_init(GListModelInterface *list) {
    list->get_item_type = get_item_type;
    list->get_n_items = get_n_items;
    list->get_item = get_item;
}

static void selection_init(GtkSelectionModelInterface *selection) {
    selection->is_selected = is_selected;
    selection->set_selection = set_selection;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(TreeModel, tree_model, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_init)
                                  G_IMPLEMENT_INTERFACE(GTK_TYPE_SELECTION_MODEL, selection_init))

static void tree_model_finalize(GObject *object) {
    TreeModel *self = LATHE_TREE_MODEL(object);
    tree_rows_free(&self->tree_rows);
    g_hash_table_unref(self->rows);
    g_clear_weak_pointer(&self->marked);
    G_OBJECT_CLASS(tree_model_parent_class)->finalize(object);
}

static void tree_model_class_init(TreeModelClass *class) {
    G_OBJECT_CLASS(class)->finalize = tree_model_finalize;
}

static void tree_model_init(TreeModel *self) {
    self->rows = g_hash_table_new(NULL, NULL);
    self->renaming = NO_NODE;
}

TreeModel *tree_model_new(EditorState *editor) {
    TreeModel *self = g_object_new(tree_model_get_type(), NULL);
    self->editor = editor;
    return self;
}
