// The tabs in the middle. An open scene's tab holds no widget of its own: one viewport shows them
// all.
#include "editor/ui/window/window_parts.h"

OpenScene *tab_scene(AdwTabPage *tab) {
    return tab ? g_object_get_data(G_OBJECT(adw_tab_page_get_child(tab)), "scene") : NULL;
}

GtkWidget *tab_code(AdwTabPage *tab) {
    return tab && !tab_scene(tab) ? adw_tab_page_get_child(tab) : NULL;
}

const char *tab_path(AdwTabPage *tab) {
    return tab_scene(tab) ? open_scene_path(tab_scene(tab)) : code_view_path(tab_code(tab));
}

bool tab_is_dirty(AdwTabPage *tab) {
    gboolean is_dirty = tab_scene(tab) && open_scene_is_dirty(tab_scene(tab));
    if (tab_code(tab)) {
        g_object_get(tab_code(tab), "dirty", &is_dirty, NULL);
    }
    return is_dirty;
}

AdwTabPage *window_tab_at(EditorWindow *self, int place) {
    return place < adw_tab_view_get_n_pages(self->tabs)
               ? adw_tab_view_get_nth_page(self->tabs, place)
               : NULL;
}

AdwTabPage *window_find_tab(EditorWindow *self, const char *path, bool as_code) {
    AdwTabPage *tab = NULL;
    for (int i = 0; (tab = window_tab_at(self, i)); i++) {
        if (as_code == !tab_scene(tab) && g_str_equal(tab_path(tab), path)) {
            break;
        }
    }
    return tab;
}

static void show_titles(EditorWindow *self) {
    const Project *project = editor_project(self->editor);
    AdwTabPage *tab = NULL, *front = adw_tab_view_get_selected_page(self->tabs);
    for (int i = 0; (tab = window_tab_at(self, i)); i++) {
        g_autofree char *name = g_filename_display_basename(tab_path(tab));
        g_autofree char *path = g_filename_display_name(project_relative(project, tab_path(tab)));
        g_autofree char *tooltip = g_markup_escape_text(path, -1);
        adw_tab_page_set_title(tab, lt_intern("%s%s", tab_is_dirty(tab) ? "• " : "", name));
        adw_tab_page_set_tooltip(tab, tooltip);
    }
    const char *name = project->settings.name;
    adw_window_title_set_title(self->title, name);
    gtk_window_set_title(GTK_WINDOW(self),
                         front ? lt_intern("%s - %s - Lathe", adw_tab_page_get_title(front), name)
                               : lt_intern("%s - Lathe", name));
}

static const char *settings_group(EditorWindow *self) {
    g_autofree char *escaped =
        g_uri_escape_string(editor_project(self->editor)->folder, "/ ", FALSE);
    return lt_intern("project %s", escaped);
}

void window_remember_tabs(EditorWindow *self) {
    if (self->is_closing) {
        return;
    }
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    AdwTabPage *tab = NULL;
    for (int i = 0; (tab = window_tab_at(self, i)); i++) {
        const char *path = project_relative(editor_project(self->editor), tab_path(tab));
        g_ptr_array_add(paths, g_uri_escape_string(path, "/ ", FALSE));
        if (adw_tab_page_get_selected(tab)) {
            g_key_file_set_integer(preferences(), settings_group(self), "front", i);
        }
    }
    g_key_file_set_string_list(preferences(), settings_group(self), "tabs",
                               (const char *const *)paths->pdata, paths->len);
    preferences_save();
}

void window_focus_front(EditorWindow *self) {
    AdwTabPage *tab = self->tabs ? adw_tab_view_get_selected_page(self->tabs) : NULL;
    if (tab) {
        tab_scene(tab) ? viewport_focus(self->viewport)
                       : (void)gtk_widget_grab_focus(tab_code(tab));
    }
}

static void on_front_changed(EditorWindow *self) {
    if (self->is_closing) {
        return;
    }
    AdwTabPage *tab = adw_tab_view_get_selected_page(self->tabs);
    gtk_stack_set_visible_child_name(self->middle, !tab             ? "empty"
                                                   : tab_scene(tab) ? "scene"
                                                                    : "code");
    if (tab_scene(tab)) {
        editor_switch(self->editor, tab_scene(tab));
    }
    window_focus_front(self);
    show_titles(self);
    window_remember_tabs(self);
}

void window_show_scene(EditorWindow *self) {
    OpenScene *scene = editor_scene(self->editor);
    AdwTabPage *tab = scene ? window_find_tab(self, open_scene_path(scene), false) : NULL;
    if (tab) {
        adw_tab_view_set_selected_page(self->tabs, tab);
    }
}

static void on_scene_wanted(EditorWindow *self) {
    window_show_scene(self);
    viewport_focus(self->viewport);
}

void window_open(EditorWindow *self, const char *path) {
    if (editor_open(self->editor, path)) {
        window_show_scene(self);
    }
}

static AdwTabPage *add_tab(EditorWindow *self, GtkWidget *child, const char *icon_name) {
    AdwTabPage *tab = adw_tab_view_append(self->tabs, child);
    g_autoptr(GIcon) icon = g_themed_icon_new(icon_name);
    adw_tab_page_set_icon(tab, icon);
    show_titles(self);
    return tab;
}

static void on_scene_opened(EditorWindow *self, OpenScene *scene) {
    GtkWidget *blank = adw_bin_new();
    g_object_set_data(G_OBJECT(blank), "scene", scene);
    add_tab(self, blank,
            open_scene_document(scene)->role.is_component ? "package-x-generic-symbolic"
                                                          : "image-x-generic-symbolic");
}

static void on_scene_changed(EditorWindow *self, OpenScene *scene G_GNUC_UNUSED, guint changes) {
    if (changes & SCENE_SAVED_STATE) {
        show_titles(self);
    }
}

static void on_open_text(EditorWindow *self, const char *path, int line, int column) {
    AdwTabPage *tab = window_find_tab(self, path, true);
    if (!tab && self->has_started && window_open_elsewhere(self, (Place){path, line, column})) {
        return;
    }
    GtkWidget *view = tab ? tab_code(tab) : code_view_new(self->editor, path);
    if (tab) {
        adw_tab_view_set_selected_page(self->tabs, tab);
    } else if (view) {
        follow_signal(view, "notify::dirty", show_titles, self);
        adw_tab_view_set_selected_page(self->tabs, add_tab(self, view, "text-x-generic-symbolic"));
    }
    if (view && line > 0) {
        code_view_go_to(view, line, column);
    }
}

void window_drop_tab(EditorWindow *self, AdwTabPage *tab) {
    OpenScene *scene = tab_scene(tab);
    g_object_set_data(G_OBJECT(tab), "is-dropped", tab);
    adw_tab_view_close_page(self->tabs, tab);
    if (scene) {
        editor_close(self->editor, scene);
    }
    const GPtrArray *left = editor_scenes(self->editor);
    if (!self->is_closing && !editor_scene(self->editor) && left->len) {
        editor_switch(self->editor, left->pdata[left->len - 1]);
    }
    window_remember_tabs(self);
}

// A tab with unsaved changes stays, and its save puts the file back.
static void on_file_moved(EditorWindow *self, const char *from, const char *to) {
    AdwTabPage *code = window_find_tab(self, from, true),
               *scene = window_find_tab(self, from, false);
    if (code && to && !tab_is_dirty(code)) {
        GtkWidget *view = code_view_new(self->editor, to);
        follow_signal(view, "notify::dirty", show_titles, self);
        AdwTabPage *tab = add_tab(self, view, "text-x-generic-symbolic");
        adw_tab_view_reorder_page(self->tabs, tab,
                                  adw_tab_view_get_page_position(self->tabs, code));
        if (adw_tab_page_get_selected(code)) {
            adw_tab_view_set_selected_page(self->tabs, tab);
        }
    }
    if (code && !tab_is_dirty(code)) {
        window_drop_tab(self, code);
    }
    if (scene && !to && !tab_is_dirty(scene)) {
        window_drop_tab(self, scene);
    }
    window_remember_tabs(self);
}

void window_restore_tabs(EditorWindow *self) {
    const char *folder = editor_project(self->editor)->folder, *group = settings_group(self);
    g_auto(GStrv) paths = g_key_file_get_string_list(preferences(), group, "tabs", NULL, NULL);
    int front = g_key_file_get_integer(preferences(), group, "front", NULL);
    for (char **each = paths; each && *each; each++) {
        g_autofree char *relative = g_uri_unescape_string(*each, NULL);
        g_autofree char *path = relative ? g_canonicalize_filename(relative, folder) : NULL;
        if (path && g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            window_open(self, path);
        }
    }
    if (front >= 0 && window_tab_at(self, front)) {
        adw_tab_view_set_selected_page(self->tabs, window_tab_at(self, front));
    }
    if (!window_tab_at(self, 0)) {
        Problems problems = {0};
        const char *main_scene =
            scene_index_check_main_scene(editor_scene_index(self->editor), &problems);
        if (editor_report(self->editor, &problems) && main_scene) {
            window_open(self, main_scene);
        }
    }
    on_front_changed(self);
}

static GtkWidget *pill(const char *label, const char *action) {
    return styled(g_object_new(GTK_TYPE_BUTTON, "label", label, "action-name", action, NULL),
                  "pill");
}

GtkWidget *window_tabs_new(EditorWindow *self) {
    self->tabs = adw_tab_view_new();
    adw_tab_view_set_shortcuts(self->tabs, ADW_TAB_VIEW_SHORTCUT_NONE);
    GtkWidget *buttons =
        row_of(12, pill("New Scene…", "win.new-scene"), pill("Open…", "win.open"), NULL);
    gtk_widget_set_halign(buttons, GTK_ALIGN_CENTER);
    self->middle = g_object_new(GTK_TYPE_STACK, "vexpand", TRUE, "hhomogeneous", FALSE,
                                "vhomogeneous", FALSE, NULL);
    gtk_stack_add_named(self->middle,
                        g_object_new(ADW_TYPE_STATUS_PAGE, "icon-name", "image-x-generic-symbolic",
                                     "title", "Nothing Is Open", "child", buttons, NULL),
                        "empty");
    gtk_stack_add_named(self->middle, self->viewport, "scene");
    gtk_stack_add_named(self->middle, GTK_WIDGET(self->tabs), "code");
    GtkWidget *bar =
        g_object_new(ADW_TYPE_TAB_BAR, "view", self->tabs, "autohide", FALSE, "expand-tabs", FALSE,
                     "end-action-widget",
                     icon_button("list-add-symbolic", "New Scene (Ctrl+N)", "win.new-scene"), NULL);

    const struct {
        void *source;
        const char *signal;
        GCallback handler;
    } handlers[] = {
        {self->tabs, "notify::selected-page", G_CALLBACK(on_front_changed)},
        {self->tabs, "page-reordered", G_CALLBACK(window_remember_tabs)},

        {self->editor, "scene-opened", G_CALLBACK(on_scene_opened)},
        {self->editor, "scene-changed", G_CALLBACK(on_scene_changed)},
        {self->editor, "reveal", G_CALLBACK(window_show_scene)},
        {self->editor, "show-scene", G_CALLBACK(on_scene_wanted)},
        {self->editor, "file-moved", G_CALLBACK(on_file_moved)},
        {self->editor, "project-changed", G_CALLBACK(show_titles)},
        {self->editor, "open-text", G_CALLBACK(on_open_text)},
    };
    for (size_t i = 0; i < COUNT_OF(handlers); i++) {
        g_signal_connect_object(handlers[i].source, handlers[i].signal, handlers[i].handler, self,
                                G_CONNECT_SWAPPED);
    }
    return column_of(0, bar, self->middle, NULL);
}
