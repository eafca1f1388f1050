// The scene tree: how it follows the editor state, and its keys and menu.
#include "editor/ui/panels/tree_parts.h"
#include "editor/ui/window/window_parts.h"

static TreeModel *model_of(GtkWidget *panel) {
    return g_object_get_data(G_OBJECT(panel), "model");
}

static void bring_into_view(TreeModel *model, uint32_t node) {
    if (node >= model->tree_rows.nodes.count) {
        return;
    }
    if (tree_rows_unfold_to(&model->tree_rows, node)) {
        tree_model_refresh(model);
    }
    uint32_t row = model->tree_rows.nodes.items[node].row;
    if (row != NO_NODE) {
        gtk_widget_activate_action(model->list, "list.scroll-to-item", "u", row);
    }
}

// A list cannot scroll to a new row before it has been laid out, which takes a frame.
static gboolean follow_selection(GtkWidget *list G_GNUC_UNUSED, GdkFrameClock *clock G_GNUC_UNUSED,
                                 void *user) {
    TreeModel *model = user;
    bring_into_view(model, open_scene_last_selected(model->tree_rows.scene, NO_NODE));
    return --model->frames_to_follow ? G_SOURCE_CONTINUE : G_SOURCE_REMOVE;
}

static void show_scene(TreeModel *model) {
    model->renaming = NO_NODE;
    tree_rows_show(&model->tree_rows, editor_scene(model->editor));
    tree_model_refresh(model);
}

static void on_scene_switched(TreeModel *model) {
    show_scene(model);
    bring_into_view(model, open_scene_last_selected(model->tree_rows.scene, NO_NODE) == NO_NODE
                               ? 0
                               : open_scene_last_selected(model->tree_rows.scene, NO_NODE));
}

static void on_scene_changed(TreeModel *model, OpenScene *scene, guint changes) {
    if (scene != model->tree_rows.scene) {
        return;
    }
    if (changes & SCENE_TREE) {
        show_scene(model);
    } else if (changes & SCENE_SELECTION && model->count) {
        gtk_selection_model_selection_changed(GTK_SELECTION_MODEL(model), 0, model->count);
    }
    if (changes & SCENE_SELECTION && !model->is_choosing) {
        bring_into_view(model, open_scene_last_selected(model->tree_rows.scene, NO_NODE));
        if (changes & SCENE_TREE && !model->frames_to_follow) {
            model->frames_to_follow = 2;
            gtk_widget_add_tick_callback(model->list, follow_selection, model, NULL);
        }
    }
}

static void on_filter(GtkEditable *search, TreeModel *model) {
    tree_rows_filter(&model->tree_rows, gtk_editable_get_text(search));
    tree_model_refresh(model);
    bring_into_view(model, model->tree_rows.filter
                               ? 0
                               : open_scene_last_selected(model->tree_rows.scene, NO_NODE));
}

static void on_stop_filter(GtkEditable *search, TreeModel *model) {
    gtk_editable_set_text(search, "");
    gtk_widget_grab_focus(model->list);
}

void tree_panel_rename(GtkWidget *panel) {
    TreeModel *model = model_of(panel);
    uint32_t node = open_scene_last_selected(model->tree_rows.scene, NO_NODE);
    if (node != NO_NODE && model->tree_rows.nodes.items[node].row == NO_NODE) {
        gtk_editable_set_text(g_object_get_data(G_OBJECT(panel), "search"), "");
    }
    bring_into_view(model, node);
    model->renaming = node;
    tree_model_refresh(model);
}

void tree_panel_step(GtkWidget *panel, bool down) {
    tree_move(model_of(panel), tree_rows_step(&model_of(panel)->tree_rows, down));
}

static void on_activate(TreeModel *model, guint row) {
    const InnerNode *inner = tree_rows_inner(&model->tree_rows, row);
    uint32_t number = inner ? inner->number : 0;
    if (inner) {
        if (editor_open(model->editor, inner->file)) {
            editor_reveal(model->editor, number, NULL);
        }
        return;
    }
    editor_reveal(model->editor, open_scene_last_selected(model->tree_rows.scene, NO_NODE), NULL);
}

static gboolean on_key(TreeModel *model, guint key) {
    uint32_t node = open_scene_last_selected(model->tree_rows.scene, NO_NODE);
    bool is_ours = node != NO_NODE && model->renaming == NO_NODE &&
                   (key == GDK_KEY_Left || key == GDK_KEY_Right);
    if (is_ours) {
        tree_model_fold(model, node, key == GDK_KEY_Left);
    }
    return is_ours;
}

static void on_right_click(TreeModel *model, int presses G_GNUC_UNUSED, double x, double y) {
    OpenScene *scene = editor_scene(model->editor);
    uint32_t node = tree_row_node(tree_row_at(model, x, y));
    if (!scene) {
        return;
    }
    if (!open_scene_is_selected(scene, node)) {
        open_scene_select(scene, &node, node != NO_NODE);
    }
    GtkWidget *panel = gtk_widget_get_parent(gtk_widget_get_parent(model->list));
    g_autoptr(GMenuModel) menu = window_node_menu();
    gtk_widget_translate_coordinates(model->list, panel, x, y, &x, &y);
    menu_pop_up(panel, menu, x, y);
}

GtkWidget *tree_panel_new(EditorState *editor) {
    TreeModel *model = tree_model_new(editor);
    model->list = styled(gtk_list_view_new(GTK_SELECTION_MODEL(model), tree_row_factory_new(model)),
                         "compact");
    GtkWidget *search = search_box("Filter nodes");
    GtkWidget *add = icon_button("list-add-symbolic", "Add Node (Ctrl+Shift+A)", "win.add-node");
    GtkWidget *panel = column_of(0, styled(row_of(4, add, search, NULL), "panel-bar"),
                                 scroller_of(model->list), NULL);
    g_object_set_data(G_OBJECT(panel), "model", model);
    g_object_set_data(G_OBJECT(panel), "search", search);

    GtkEventController *keys =
        g_object_new(GTK_TYPE_EVENT_CONTROLLER_KEY, "propagation-phase", GTK_PHASE_CAPTURE, NULL);
    handle_right_click(model->list, G_CALLBACK(on_right_click), model);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), model);
    gtk_widget_add_controller(model->list, keys);
    tree_add_dragging(model);
    g_signal_connect_swapped(model->list, "activate", G_CALLBACK(on_activate), model);
    g_signal_connect_object(search, "changed", G_CALLBACK(on_filter), model, 0);
    g_signal_connect_object(search, "stop-search", G_CALLBACK(on_stop_filter), model, 0);

    static const struct {
        const char *signal;
        GCallback handler;
    } handlers[] = {
        {"scene-switched", G_CALLBACK(on_scene_switched)},
        {"scene-changed", G_CALLBACK(on_scene_changed)},
        {"hidden-changed", G_CALLBACK(tree_model_refresh)},
        {"palette-changed", G_CALLBACK(tree_model_refresh)},
        {"reveal", G_CALLBACK(bring_into_view)},
    };
    for (size_t i = 0; i < COUNT_OF(handlers); i++) {
        g_signal_connect_object(editor, handlers[i].signal, handlers[i].handler, model,
                                G_CONNECT_SWAPPED);
    }
    return panel;
}
