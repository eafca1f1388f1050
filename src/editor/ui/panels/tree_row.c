// One row of the scene tree.
#include "editor/ui/panels/tree_parts.h"
#include "editor/ui/widgets/kind_icon.h"
#include "editor/ui/widgets/widgets.h"

enum { INDENT = 14, MOST_INDENTS = 8 };

typedef struct {
    TreeModel *model;
    GtkListItem *item; // NULL once the list has let go of the row.
    GtkWidget *box, *arrow, *icon, *name, *kind, *instance, *script, *eye;
    GtkWidget *entry; // While it is being renamed.
} TreeRow;

static TreeRow *row_data(GtkWidget *widget) {
    return g_object_get_data(G_OBJECT(widget), "tree-row");
}

uint32_t tree_row_node(GtkWidget *widget) {
    const TreeRow *row = widget ? row_data(widget) : NULL;
    guint place = row && row->item ? gtk_list_item_get_position(row->item) : G_MAXUINT;
    const Numbers *rows = row ? &row->model->tree_rows.rows : NULL;
    return rows && place < rows->count ? rows->items[place] : NO_NODE;
}

GtkWidget *tree_row_at(TreeModel *model, double x, double y) {
    GtkWidget *found = gtk_widget_pick(model->list, x, y, GTK_PICK_DEFAULT);
    while (found && gtk_widget_get_parent(found) != model->list) {
        found = gtk_widget_get_parent(found);
    }
    found = found ? gtk_widget_get_first_child(found) : NULL;
    return found && row_data(found) ? found : NULL;
}

// Renaming.

static void end_renaming(TreeRow *row, bool keep) {
    TreeModel *model = row->model;
    OpenScene *scene = editor_scene(model->editor);
    uint32_t node = model->renaming;
    if (node == NO_NODE || !row->entry) {
        return;
    }
    g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(row->entry))));
    model->renaming = NO_NODE;
    g_autoptr(GtkWidget) box = g_object_ref(row->box); // Its new name may leave the filter.
    if (keep && *name && !g_str_equal(name, open_scene_name(scene, node))) {
        editor_rename(model->editor, node, name);
    }
    tree_row_refresh(box);
}

static void on_entry_activate(TreeRow *row) {
    end_renaming(row, true);
}

static gboolean on_entry_key(TreeRow *row, guint key) {
    if (key == GDK_KEY_Escape) {
        end_renaming(row, false);
    }
    return key == GDK_KEY_Escape;
}

// The entry cannot be taken away while the focus is still on its way out of it.
static gboolean finish_if_left(void *box) {
    TreeRow *row = row_data(box);
    if (gtk_widget_get_root(box) && row->entry && !gtk_widget_get_focus_child(row->entry)) {
        end_renaming(row, true);
    }
    return G_SOURCE_REMOVE;
}

static void on_entry_left(TreeRow *row) {
    g_idle_add_full(G_PRIORITY_HIGH, finish_if_left, g_object_ref(row->box), g_object_unref);
}

static void show_entry(TreeRow *row, bool is_wanted) {
    if (is_wanted && !row->entry) {
        row->entry = g_object_new(GTK_TYPE_ENTRY, "text", gtk_label_get_text(GTK_LABEL(row->name)),
                                  "hexpand", TRUE, "width-chars", 4, NULL);
        handle_input(row->entry, gtk_event_controller_key_new(), "key-pressed",
                     G_CALLBACK(on_entry_key), row);
        handle_input(row->entry, gtk_event_controller_focus_new(), "leave",
                     G_CALLBACK(on_entry_left), row);
        g_signal_connect_swapped(row->entry, "activate", G_CALLBACK(on_entry_activate), row);
        gtk_box_insert_child_after(GTK_BOX(row->box), row->entry, row->icon);
        gtk_widget_grab_focus(row->entry);
    } else if (!is_wanted && row->entry) {
        GtkWidget *entry = g_steal_pointer(&row->entry);
        if (gtk_widget_get_focus_child(entry)) {
            gtk_root_set_focus(gtk_widget_get_root(entry), gtk_widget_get_parent(row->box));
        }
        gtk_box_remove(GTK_BOX(row->box), entry);
    }
    gtk_widget_set_visible(row->name, !is_wanted);
    gtk_widget_set_visible(row->kind, !is_wanted);
}

// Showing.

static void set_text(GtkWidget *label, const char *text) {
    g_autofree char *valid = g_strdelimit(g_utf8_make_valid(text, -1), "\r\n", ' ');
    if (!g_str_equal(gtk_label_get_text(GTK_LABEL(label)), valid)) {
        gtk_label_set_text(GTK_LABEL(label), valid);
    }
}

static void set_icon(GtkWidget *button, const char *icon) {
    if (!g_str_equal(gtk_button_get_icon_name(GTK_BUTTON(button)), icon)) {
        gtk_button_set_icon_name(GTK_BUTTON(button), icon);
    }
}

// It cannot be selected or changed here.
static void show_inner(TreeRow *row, const TreeRowNode *instance, const InnerNode *inner) {
    gtk_widget_set_margin_start(row->arrow,
                                INDENT * (int)MIN(instance->depth + inner->depth, MOST_INDENTS));
    g_object_set(row->arrow, "opacity", 0.0, "can-target", FALSE, NULL);
    kind_icon_show(GTK_IMAGE(row->icon), row->model->editor, inner->kind->name, inner->kind);
    set_text(row->name, inner->name);
    set_text(row->kind, g_str_has_prefix(inner->name, inner->kind->name) ? "" : inner->kind->name);
    gtk_widget_set_opacity(row->name, 0.5);
    gtk_widget_hide(row->instance);
    gtk_widget_hide(row->script);
    show_entry(row, false);
}

void tree_row_refresh(GtkWidget *widget) {
    TreeRow *row = row_data(widget);
    EditorState *editor = row->model->editor;
    const TreeRows *tree_rows = &row->model->tree_rows;
    uint32_t node = tree_row_node(widget);
    if (node == NO_NODE) {
        return;
    }
    const OpenScene *scene = tree_rows->scene;
    const TreeRowNode *shown = &tree_rows->nodes.items[node];
    const InnerNode *inner = tree_rows_inner(tree_rows, gtk_list_item_get_position(row->item));
    gtk_widget_set_visible(row->eye, !inner);
    gtk_widget_set_tooltip_text(
        row->box, inner ? "From the component. Double-click to edit it there." : NULL);
    if (inner) {
        show_inner(row, shown, inner);
        return;
    }
    const char *component = open_scene_node(scene, node)->component.text,
               *name = open_scene_name(scene, node);
    const char *kind = component ? component : open_scene_kind(scene, node)->name;
    bool is_branch = tree_rows_is_branch(tree_rows, node),
         is_hidden = editor_is_hidden(editor, node);
    gtk_widget_set_margin_start(row->arrow, INDENT * (int)MIN(shown->depth, MOST_INDENTS));
    g_object_set(row->arrow, "opacity", (double)is_branch, "can-target", is_branch, NULL);
    set_icon(row->arrow,
             tree_rows_is_folded(tree_rows, node) ? "pan-end-symbolic" : "pan-down-symbolic");
    kind_icon_show(GTK_IMAGE(row->icon), editor, kind, open_scene_kind(scene, node));
    set_text(row->name, name);
    set_text(row->kind, g_str_has_prefix(name, kind) ? "" : kind);
    gtk_widget_set_opacity(row->name, is_hidden || !shown->matches ? 0.5 : 1);
    gtk_widget_set_visible(row->instance, component != NULL);

    SCOPED_VEC SceneScripts scripts = open_scene_scripts(scene, node);
    g_autoptr(GString) names = g_string_new("Open ");
    VEC_EACH (scripts, script) {
        g_string_append_printf(names, "%s%s", script == scripts.items ? "" : ", ", script->name);
    }
    gtk_widget_set_visible(row->script, scripts.count > 0);
    if (scripts.count) {
        gtk_widget_set_tooltip_text(row->script, names->str);
    }
    set_icon(row->eye, is_hidden ? "view-conceal-symbolic" : "view-reveal-symbolic");
    (is_hidden ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(row->eye, "shut");
    show_entry(row, node == row->model->renaming);
}

static void on_button(GtkWidget *button, TreeRow *row) {
    EditorState *editor = row->model->editor;
    uint32_t node = tree_row_node(row->box);
    if (node == NO_NODE) {
        return;
    }
    if (button == row->arrow) {
        tree_model_fold(row->model, node, !tree_rows_is_folded(&row->model->tree_rows, node));
    } else if (button == row->eye) {
        editor_set_hidden(editor, node, !editor_is_hidden(editor, node));
    } else {
        open_scene_select(editor_scene(editor), &node, 1);
        gtk_widget_activate_action(
            button, button == row->script ? "win.open-script" : "win.open-component", NULL);
    }
}

static GtkWidget *row_button(TreeRow *row, const char *icon, const char *tooltip) {
    GtkWidget *button = icon_button(icon, tooltip, NULL);
    gtk_widget_set_can_focus(button, FALSE);
    g_signal_connect(button, "clicked", G_CALLBACK(on_button), row);
    return button;
}

static void row_free(void *data) {
    g_autofree TreeRow *row = data;
    g_clear_weak_pointer(&row->item);
}

static void on_setup(TreeModel *model, GtkListItem *item) {
    TreeRow *row = g_new(TreeRow, 1);
    *row = (TreeRow){
        .model = model,
        .arrow = row_button(row, "pan-down-symbolic", NULL),
        .icon = gtk_image_new(),
        .name = plain_label("", NULL),
        .kind = stretched(styled(plain_label("", "dim-label"), "caption")),
        .instance = row_button(row, "package-x-generic-symbolic", "Open the component"),
        .script = row_button(row, "text-x-generic-symbolic", NULL),
        .eye = styled(row_button(row, "view-reveal-symbolic", "Hide or show in the editor"), "eye"),
    };
    row->box = row_of(4, row->arrow, row->icon, row->name, row->kind, row->instance, row->script,
                      row->eye, NULL);
    g_set_weak_pointer(&row->item, item);
    g_object_set_data_full(G_OBJECT(row->box), "tree-row", row, row_free);
    gtk_list_item_set_child(item, row->box);
}

static void on_bind(TreeModel *model, GtkListItem *item) {
    g_hash_table_add(model->rows, gtk_list_item_get_child(item));
    tree_row_refresh(gtk_list_item_get_child(item));
}

static void on_unbind(TreeModel *model, GtkListItem *item) {
    g_hash_table_remove(model->rows, gtk_list_item_get_child(item));
}

GtkListItemFactory *tree_row_factory_new(TreeModel *model) {
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    follow_signal(factory, "setup", on_setup, model);
    follow_signal(factory, "bind", on_bind, model);
    follow_signal(factory, "unbind", on_unbind, model);
    return factory;
}

void tree_model_refresh(TreeModel *self) {
    guint before = self->count, kept = MIN(before, self->tree_rows.rows.count);
    self->count = self->tree_rows.rows.count;
    if (before != self->count) {
        g_list_model_items_changed(G_LIST_MODEL(self), kept, before - kept, self->count - kept);
    }
    // Giving an entry the focus may scroll the list, and so bind and unbind rows.
    GList *rows = g_hash_table_get_keys(self->rows);
    for (const GList *row = rows; row; row = row->next) {
        if (g_hash_table_contains(self->rows, row->data)) {
            tree_row_refresh(row->data);
        }
    }
    g_list_free(rows);
    if (self->count) {
        gtk_selection_model_selection_changed(GTK_SELECTION_MODEL(self), 0, self->count);
    }
}

void tree_model_fold(TreeModel *self, uint32_t node, bool is_folded) {
    tree_rows_fold(&self->tree_rows, node, is_folded);
    tree_model_refresh(self);
}
