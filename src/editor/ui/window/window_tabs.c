// The tabs in the middle. A sheet's tab holds no widget of its own: one viewport shows them all.
#include "editor/ui/window/window_parts.h"

Sheet *tab_sheet(AdwTabPage *tab) {
    return tab ? g_object_get_data(G_OBJECT(adw_tab_page_get_child(tab)), "sheet") : NULL;
}

GtkWidget *tab_code(AdwTabPage *tab) {
    return tab && !tab_sheet(tab) ? adw_tab_page_get_child(tab) : NULL;
}

const char *tab_path(AdwTabPage *tab) {
    return tab_sheet(tab) ? sheet_path(tab_sheet(tab)) : code_view_path(tab_code(tab));
}

bool tab_is_dirty(AdwTabPage *tab) {
    gboolean is_dirty = tab_sheet(tab) && sheet_is_dirty(tab_sheet(tab));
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
        if (as_code == !tab_sheet(tab) && g_str_equal(tab_path(tab), path)) {
            break;
        }
    }
    return tab;
}

static void show_titles(EditorWindow *self) {
    const Project *project = studio_project(self->studio);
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
        g_uri_escape_string(studio_project(self->studio)->folder, "/ ", FALSE);
    return lt_intern("project %s", escaped);
}

void window_remember_tabs(EditorWindow *self) {
    if (self->is_closing) {
        return;
    }
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    AdwTabPage *tab = NULL;
    for (int i = 0; (tab = window_tab_at(self, i)); i++) {
        const char *path = project_relative(studio_project(self->studio), tab_path(tab));
        g_ptr_array_add(paths, g_uri_escape_string(path, "/ ", FALSE));
        if (adw_tab_page_get_selected(tab)) {
            g_key_file_set_integer(preferences(), settings_group(self), "front", i);
        }
    }
    g_key_file_set_string_list(preferences(), settings_group(self), "tabs",
                               (const char *const *)paths->pdata, paths->len);
    preferences_save();
}

static void on_front_changed(EditorWindow *self) {
    if (self->is_closing) {
        return;
    }
    AdwTabPage *tab = adw_tab_view_get_selected_page(self->tabs);
    gtk_stack_set_visible_child_name(self->middle, !tab             ? "empty"
                                                   : tab_sheet(tab) ? "scene"
                                                                    : "code");
    if (tab_sheet(tab)) {
        studio_switch(self->studio, tab_sheet(tab));
        viewport_focus(self->viewport);
    }
    if (tab_code(tab)) {
        gtk_widget_grab_focus(tab_code(tab));
    }
    show_titles(self);
    window_remember_tabs(self);
}

void window_show_sheet(EditorWindow *self) {
    Sheet *sheet = studio_sheet(self->studio);
    AdwTabPage *tab = sheet ? window_find_tab(self, sheet_path(sheet), false) : NULL;
    if (tab) {
        adw_tab_view_set_selected_page(self->tabs, tab);
    }
}

void window_open(EditorWindow *self, const char *path) {
    if (studio_open(self->studio, path)) {
        window_show_sheet(self);
    }
}

static void add_tab(EditorWindow *self, GtkWidget *child, const char *icon_name) {
    AdwTabPage *tab = adw_tab_view_append(self->tabs, child);
    g_autoptr(GIcon) icon = g_themed_icon_new(icon_name);
    adw_tab_page_set_icon(tab, icon);
    adw_tab_view_set_selected_page(self->tabs, tab);
}

static void on_sheet_opened(EditorWindow *self, Sheet *sheet) {
    GtkWidget *blank = adw_bin_new();
    g_object_set_data(G_OBJECT(blank), "sheet", sheet);
    add_tab(self, blank,
            sheet_document(sheet)->role.is_component ? "package-x-generic-symbolic"
                                                     : "image-x-generic-symbolic");
}

static void on_sheet_changed(EditorWindow *self, Sheet *sheet G_GNUC_UNUSED, guint changes) {
    if (changes & SHEET_FILE) {
        show_titles(self);
    }
}

static void on_open_text(EditorWindow *self, const char *path, int line, int column) {
    AdwTabPage *tab = window_find_tab(self, path, true);
    GtkWidget *view = tab ? tab_code(tab) : code_view_new(self->studio, path);
    if (tab) {
        adw_tab_view_set_selected_page(self->tabs, tab);
    } else if (view) {
        g_signal_connect_object(view, "notify::dirty", G_CALLBACK(show_titles), self,
                                G_CONNECT_SWAPPED);
        add_tab(self, view, "text-x-generic-symbolic");
    }
    if (view && line > 0) {
        code_view_go_to(view, line, column);
    }
}

void window_drop_tab(EditorWindow *self, AdwTabPage *tab) {
    Sheet *sheet = tab_sheet(tab);
    g_object_set_data(G_OBJECT(tab), "is-dropped", tab);
    adw_tab_view_close_page(self->tabs, tab);
    if (sheet) {
        studio_close(self->studio, sheet);
    }
    const GPtrArray *left = studio_sheets(self->studio);
    if (!self->is_closing && !studio_sheet(self->studio) && left->len) {
        studio_switch(self->studio, left->pdata[left->len - 1]);
    }
    window_remember_tabs(self);
}

void window_restore_tabs(EditorWindow *self) {
    const char *folder = studio_project(self->studio)->folder, *group = settings_group(self);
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
        const char *main_scene = shelf_check_main_scene(studio_shelf(self->studio), &problems);
        if (studio_report(self->studio, &problems) && main_scene) {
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

        {self->studio, "sheet-opened", G_CALLBACK(on_sheet_opened)},
        {self->studio, "sheet-changed", G_CALLBACK(on_sheet_changed)},
        {self->studio, "reveal", G_CALLBACK(window_show_sheet)},
        {self->studio, "open-text", G_CALLBACK(on_open_text)},
    };
    for (size_t i = 0; i < COUNT_OF(handlers); i++) {
        g_signal_connect_object(handlers[i].source, handlers[i].signal, handlers[i].handler, self,
                                G_CONNECT_SWAPPED);
    }
    return column_of(0, bar, self->middle, NULL);
}
