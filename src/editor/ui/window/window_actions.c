// The window's actions, and when each can be used.
#include "editor/ui/editor_files.h"
#include "editor/ui/files/file_dialogs.h"
#include "editor/ui/window/window_parts.h"

static OpenScene *window_scene(EditorWindow *self) {
    return editor_scene(self->editor);
}

static AdwTabPage *front_tab(EditorWindow *self) {
    return adw_tab_view_get_selected_page(self->tabs);
}

// Files and tabs.

// A value that is being typed is taken when its entry loses the focus.
static void take_typing(EditorWindow *self) {
    if (GTK_IS_TEXT(gtk_window_get_focus(GTK_WINDOW(self)))) {
        GtkWidget *code = tab_code(front_tab(self));
        code ? (void)gtk_widget_grab_focus(code) : viewport_focus(self->viewport);
    }
}

// The tree and the inspector show the current scene, whichever tab is in front.
static void save(EditorWindow *self) {
    take_typing(self);
    OpenScene *scene = window_scene(self);
    if (window_save_tab(self, front_tab(self)) && scene && open_scene_is_dirty(scene)) {
        window_save_tab(self, window_find_tab(self, open_scene_path(scene), false));
    }
}

static void save_all(EditorWindow *self) {
    take_typing(self);
    window_save_all(self);
}

static void close_tab(EditorWindow *self) {
    take_typing(self);
    window_ask_to_close_tab(self, front_tab(self));
}

static void close_project(EditorWindow *self) {
    take_typing(self);
    if (!window_ask_to_close(self, true)) {
        window_finish(self, true);
    }
}

static void quit(EditorWindow *self) {
    take_typing(self);
    gtk_window_close(GTK_WINDOW(self));
}

static void next_tab(EditorWindow *self) {
    if (!adw_tab_view_select_next_page(self->tabs)) {
        adw_tab_view_set_selected_page(self->tabs, window_tab_at(self, 0));
    }
}

static void previous_tab(EditorWindow *self) {
    if (!adw_tab_view_select_previous_page(self->tabs)) {
        adw_tab_view_set_selected_page(
            self->tabs, window_tab_at(self, adw_tab_view_get_n_pages(self->tabs) - 1));
    }
}

static void show_scene(EditorWindow *self) {
    window_show_scene(self);
    viewport_focus(self->viewport);
}

static void toggle_bottom(EditorWindow *self) {
    bottom_panel_toggle(self->bottom);
}

static void build(EditorWindow *self) {
    g_signal_emit_by_name(self->editor, "saving");
    editor_build(self->editor);
}

static void find_in_project(EditorWindow *self) {
    g_signal_emit_by_name(self->editor, "show-page", "search");
}

static void import_files(EditorWindow *self) {
    file_dialogs_import(self->editor, GTK_WIDGET(self), NULL);
}

static void new_shader(EditorWindow *self) {
    file_dialogs_new_shader(self->editor, GTK_WIDGET(self));
}

static void new_folder(EditorWindow *self) {
    file_dialogs_new_folder(self->editor, GTK_WIDGET(self), editor_project(self->editor)->folder);
}

// Editing. Undo takes back the latest of: the edits to the scene, or else to the code in front if
// that has the focus or was edited last; and the changes to files.

static void step_scenes(EditorWindow *self, uint32_t serial, bool redo) {
    const GPtrArray *scenes = editor_scenes(self->editor);
    for (guint i = 0; serial && i < scenes->len; i++) {
        if (open_scene_step_serial(scenes->pdata[i], redo) == serial) {
            (redo ? open_scene_redo : open_scene_undo)(scenes->pdata[i]);
        }
    }
}

static void step_history(EditorWindow *self, bool redo) {
    GtkWidget *code = tab_code(front_tab(self)), *focus = gtk_window_get_focus(GTK_WINDOW(self));
    uint32_t files = editor_file_step_serial(self->editor, redo);
    uint32_t scene = window_scene(self) ? open_scene_step_serial(window_scene(self), redo) : 0;
    if (code &&
        (scene <= code_view_serial(code) || (focus && gtk_widget_is_ancestor(focus, code)))) {
        files > code_view_serial(code) ? editor_step_files(self->editor, redo)
                                       : code_view_step(code, redo);
    } else if (files && (redo ? !scene || files <= scene : files >= scene)) {
        editor_step_files(self->editor, redo);
    } else {
        step_scenes(self, scene, redo);
    }
}

static void undo(EditorWindow *self) {
    step_history(self, false);
}

static void redo(EditorWindow *self) {
    step_history(self, true);
}

static void undo_files(EditorWindow *self) {
    editor_step_files(self->editor, false);
}

static void change(EditorWindow *self, bool (*edit)(OpenScene *scene, Problems *problems)) {
    Problems problems = {0};
    window_show_scene(self);
    edit(window_scene(self), &problems);
    editor_report(self->editor, &problems);
}

static void delete_nodes(EditorWindow *self) {
    change(self, open_scene_delete);
}

static void duplicate(EditorWindow *self) {
    change(self, open_scene_duplicate);
}

static bool copy_selection(EditorWindow *self) {
    g_autofree char *text = open_scene_copy(window_scene(self));
    if (text) {
        gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)), text);
    }
    return text;
}

static void copy(EditorWindow *self) {
    copy_selection(self);
}

static void cut(EditorWindow *self) {
    if (copy_selection(self)) {
        delete_nodes(self);
    }
}

static void finish_paste(GObject *clipboard, GAsyncResult *result, void *user, bool as_child) {
    g_autoptr(GObject) held = user;
    EditorWindow *self = (EditorWindow *)(held);
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    OpenScene *scene = self->is_closing ? NULL : window_scene(self);
    if (scene && !text) {
        editor_toast(self->editor, "The clipboard holds no nodes");
    } else if (scene) {
        Problems problems = {0};
        uint32_t node = open_scene_last_selected(window_scene(self), 0);
        window_show_scene(self);
        open_scene_paste(scene, as_child || !node ? node : open_scene_parent(scene, node), text,
                         &problems);
        editor_report(self->editor, &problems);
    }
}

static void paste_beside(GObject *clipboard, GAsyncResult *result, void *user) {
    finish_paste(clipboard, result, user, false);
}

static void paste_below(GObject *clipboard, GAsyncResult *result, void *user) {
    finish_paste(clipboard, result, user, true);
}

static void paste(EditorWindow *self) {
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(GTK_WIDGET(self)), NULL, paste_beside,
                                  g_object_ref(self));
}

static void paste_into(EditorWindow *self) {
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(GTK_WIDGET(self)), NULL, paste_below,
                                  g_object_ref(self));
}

// The top node is left out, as it can be neither deleted nor copied.
static void select_all(EditorWindow *self) {
    SCOPED_VEC Numbers nodes = {0};
    for (uint32_t node = open_scene_count(window_scene(self)); node-- > 1;) {
        vec_push(nodes, node);
    }
    open_scene_select(window_scene(self), nodes.items, nodes.count);
}

static void rename_node(EditorWindow *self) {
    gtk_stack_set_visible_child(self->upper_left, self->tree);
    tree_panel_rename(self->tree);
}

static void move_up(EditorWindow *self) {
    tree_panel_step(self->tree, false);
}

static void move_down(EditorWindow *self) {
    tree_panel_step(self->tree, true);
}

static void hide(EditorWindow *self) {
    bool is_hidden =
        editor_is_hidden(self->editor, open_scene_last_selected(window_scene(self), 0));
    VEC_EACH (*open_scene_selection(window_scene(self)), node) {
        editor_set_hidden(self->editor, *node, !is_hidden);
    }
}

// The first of the node's scripts that the game has written, or else its kind if it has.
static const Type *own_code(EditorWindow *self) {
    const Type *found = NULL,
               *kind = open_scene_kind(window_scene(self),
                                       open_scene_last_selected(window_scene(self), 0));
    SCOPED_VEC SceneScripts scripts =
        open_scene_scripts(window_scene(self), open_scene_last_selected(window_scene(self), 0));
    VEC_EACH (scripts, script) {
        found = !found && script->type && !script->type->built_in ? script->type : found;
    }
    return found || kind->built_in ? found : kind;
}

static void open_script(EditorWindow *self) {
    const Type *type = own_code(self);
    if (type && type->place.file) {
        editor_open_text(self->editor, type->place.file, type->place.line, 0);
    }
}

static const char *component_name(EditorWindow *self) {
    return open_scene_node(window_scene(self), open_scene_last_selected(window_scene(self), 0))
        ->component.text;
}

static void open_component(EditorWindow *self) {
    if (editor_open_component(self->editor, component_name(self))) {
        window_show_scene(self);
    }
}

// When each can be used.

static bool has_tab(EditorWindow *self) {
    return front_tab(self);
}

static bool has_scene(EditorWindow *self) {
    return window_scene(self);
}

static bool shows_scene(EditorWindow *self) {
    return tab_scene(front_tab(self));
}

static bool has_selection(EditorWindow *self) {
    return has_scene(self) && open_scene_selection(window_scene(self))->count;
}

static bool has_code(EditorWindow *self) {
    return has_selection(self) && own_code(self);
}

static bool has_instance(EditorWindow *self) {
    return has_selection(self) && component_name(self);
}

static bool can_undo(EditorWindow *self) {
    return tab_code(front_tab(self)) || editor_file_step_serial(self->editor, false) ||
           (has_scene(self) && open_scene_undo_label(window_scene(self)));
}

static bool can_redo(EditorWindow *self) {
    return tab_code(front_tab(self)) || editor_file_step_serial(self->editor, true) ||
           (has_scene(self) && open_scene_redo_label(window_scene(self)));
}

static const struct {
    const char *name;
    void (*run)(EditorWindow *self);
    bool (*can_run)(EditorWindow *self); // NULL for always.
} actions[] = {
    {"new-scene", window_new_scene, NULL},
    {"new-component", window_new_component, NULL},
    {"new-script", window_new_script, NULL},
    {"new-shader", new_shader, NULL},
    {"new-folder", new_folder, NULL},
    {"import", import_files, NULL},
    {"settings", window_show_settings, NULL},
    {"preferences", window_show_preferences, NULL},
    {"find-in-project", find_in_project, NULL},
    {"undo-files", undo_files, NULL},
    {"open", window_choose_file, NULL},
    {"save", save, has_tab},
    {"save-as", window_save_as, shows_scene},
    {"save-all", save_all, has_tab},
    {"export", window_export, NULL},
    {"close-tab", close_tab, has_tab},
    {"next-tab", next_tab, has_tab},
    {"previous-tab", previous_tab, has_tab},
    {"close-project", close_project, NULL},
    {"quit", quit, NULL},
    {"build", build, NULL},
    {"show-scene", show_scene, has_scene},
    {"toggle-bottom", toggle_bottom, NULL},
    {"shortcuts", window_show_shortcuts, NULL},
    {"about", window_show_about, NULL},
    {"undo", undo, can_undo},
    {"redo", redo, can_redo},
    {"cut", cut, has_selection},
    {"copy", copy, has_selection},
    {"paste", paste, has_scene},
    {"paste-into", paste_into, has_scene},
    {"duplicate", duplicate, has_selection},
    {"delete", delete_nodes, has_selection},
    {"select-all", select_all, has_scene},
    {"add-node", window_add_node, has_scene},
    {"make-component", window_make_component, has_selection},
    {"rename", rename_node, has_selection},
    {"move-up", move_up, has_selection},
    {"move-down", move_down, has_selection},
    {"hide", hide, has_selection},
    {"open-script", open_script, has_code},
    {"open-component", open_component, has_instance},
};

static void update(EditorWindow *self) {
    for (size_t i = 0; !self->is_closing && i < COUNT_OF(actions); i++) {
        GAction *action = g_action_map_lookup_action(G_ACTION_MAP(self), actions[i].name);
        g_simple_action_set_enabled(G_SIMPLE_ACTION(action),
                                    !actions[i].can_run || actions[i].can_run(self));
    }
}

static void set_light(GSimpleAction *action, GVariant *state, void *user G_GNUC_UNUSED) {
    bool is_light = g_variant_get_boolean(state);
    g_simple_action_set_state(action, state);
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                       is_light ? ADW_COLOR_SCHEME_FORCE_LIGHT
                                                : ADW_COLOR_SCHEME_FORCE_DARK);
    g_key_file_set_boolean(preferences(), "window", "light", is_light);
    preferences_save();
}

void window_add_actions(EditorWindow *self) {
    for (size_t i = 0; i < COUNT_OF(actions); i++) {
        g_autoptr(GSimpleAction) action = g_simple_action_new(actions[i].name, NULL);
        g_signal_connect_swapped(action, "activate", G_CALLBACK(actions[i].run), self);
        g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
    }
    bool is_dark = adw_style_manager_get_dark(adw_style_manager_get_default());
    GActionEntry light = {"light", .state = is_dark ? "false" : "true", .change_state = set_light};
    g_action_map_add_action_entries(G_ACTION_MAP(self), &light, 1, self);
    follow_signal(self->editor, "scene-changed", update, self);
    follow_signal(self->editor, "scene-switched", update, self);
    follow_signal(self->editor, "file-steps-changed", update, self);
    follow_signal(self->tabs, "notify::selected-page", update, self);
    update(self);
}
