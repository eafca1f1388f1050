// The window's layout, and its beginning and end.
#include "editor/ui/widgets/dialog.h"
#include "editor/ui/widgets/kind_icon.h"
#include "editor/ui/window/window_parts.h"
#include "tools/project/files.h"

G_DEFINE_FINAL_TYPE(EditorWindow, editor_window, ADW_TYPE_APPLICATION_WINDOW)

EditorState *editor_state_for_folder(const char *folder, Problems *problems) {
    g_autofree char *whole = g_canonicalize_filename(folder, NULL);
    g_autofree char *path = g_build_filename(whole, "lathe.toml", NULL);
    SCOPED_PROBLEMS shown_by_the_build = {0};
    bool is_project = g_file_test(path, G_FILE_TEST_EXISTS);
    Project *project = project_open(whole, is_project ? &shown_by_the_build : problems);
    if (!project && is_project) {
        g_autoptr(GBytes) text = files_read(path, SYNTAX_MAX_BYTES);
        project = project_parse(whole, text, &shown_by_the_build);
    }
    return project ? editor_state_new(project) : NULL;
}

static int setting(const char *key, int usual) {
    int value = g_key_file_get_integer(preferences(), "window", key, NULL);
    return value > 0 ? value : usual;
}

static gboolean on_close_request(GtkWindow *window) {
    EditorWindow *self = LATHE_EDITOR_WINDOW(window);
    if (!self->editor || !window_ask_to_close(self, false)) {
        window_finish(self, false);
    }
    return TRUE;
}

static void editor_window_finalize(GObject *object) {
    EditorWindow *self = LATHE_EDITOR_WINDOW(object);
    g_clear_weak_pointer(&self->toast);
    g_clear_object(&self->editor);
    g_hash_table_unref(self->in_conflict);
    G_OBJECT_CLASS(editor_window_parent_class)->finalize(object);
}

// When the widget with the focus goes, GTK 4.8 moves the focus on only after the next frame. A key
// that comes sooner is sent to the widget that has gone, and is lost.
static gboolean drop_stale_focus(GSignalInvocationHint *hint G_GNUC_UNUSED,
                                 guint count G_GNUC_UNUSED, const GValue *values,
                                 void *user G_GNUC_UNUSED) {
    GtkNative *native = gtk_native_get_for_surface(g_value_get_object(&values[0]));
    GtkWidget *focus = GTK_IS_WINDOW(native) ? gtk_window_get_focus(GTK_WINDOW(native)) : NULL;
    if (focus && !gtk_widget_get_realized(focus) &&
        gdk_event_get_event_type(g_value_peek_pointer(&values[1])) == GDK_KEY_PRESS) {
        gtk_window_set_focus(GTK_WINDOW(native), NULL);
    }
    return TRUE;
}

static void editor_window_class_init(EditorWindowClass *class) {
    G_OBJECT_CLASS(class)->finalize = editor_window_finalize;
    GTK_WINDOW_CLASS(class)->close_request = on_close_request;
    g_type_class_ref(GDK_TYPE_SURFACE);
    g_signal_add_emission_hook(g_signal_lookup("event", GDK_TYPE_SURFACE), 0, drop_stale_focus,
                               NULL, NULL);
}

static void editor_window_init(EditorWindow *self) {
    self->in_conflict = g_hash_table_new(NULL, NULL);
    self->toasts = ADW_TOAST_OVERLAY(adw_toast_overlay_new());
    adw_application_window_set_content(ADW_APPLICATION_WINDOW(self),
                                       dialog_host_new(GTK_WIDGET(self), GTK_WIDGET(self->toasts)));
    gtk_window_set_default_size(GTK_WINDOW(self), setting("width", 1280), setting("height", 800));
    if (g_key_file_get_boolean(preferences(), "window", "maximized", NULL)) {
        gtk_window_maximize(GTK_WINDOW(self));
    }
}

static void on_toast_dismissed(EditorWindow *self, AdwToast *toast) {
    if (self->toast == toast) {
        g_clear_weak_pointer(&self->toast);
    }
}

// The newest takes the place of the last, which would otherwise hold it back.
static void on_toast(EditorWindow *self, const char *text, gboolean offers_undo) {
    if (self->toast) {
        adw_toast_dismiss(self->toast);
    }
    GtkWidget *label = wrapped_label(text, NULL);
    gtk_label_set_max_width_chars(GTK_LABEL(label), 90);
    gtk_label_set_wrap(GTK_LABEL(label), strlen(text) > 90);
    gtk_label_set_width_chars(GTK_LABEL(label), strlen(text) > 90 ? 80 : -1);
    AdwToast *toast = adw_toast_new("");
    adw_toast_set_custom_title(toast, label);
    adw_toast_set_timeout(toast, 3 + strlen(text) / 30 + (offers_undo ? 3 : 0));
    if (offers_undo) {
        g_object_set(toast, "button-label", "Undo", "action-name", "win.undo-files", NULL);
    }
    g_set_weak_pointer(&self->toast, toast);
    follow_signal(toast, "dismissed", on_toast_dismissed, self);
    adw_toast_overlay_add_toast(self->toasts, toast);
}

static void show_spinner(GtkStack *stack, bool is_building) {
    gtk_spinner_set_spinning(GTK_SPINNER(gtk_stack_get_child_by_name(stack, "busy")), is_building);
    gtk_stack_set_visible_child_name(stack, is_building ? "busy" : "idle");
}

static void on_build_started(GtkStack *stack) {
    show_spinner(stack, true);
}

static void on_built(GtkStack *stack) {
    show_spinner(stack, false);
}

static GtkWidget *build_button_new(EditorState *editor) {
    GtkStack *stack = GTK_STACK(gtk_stack_new());
    gtk_stack_add_named(stack, gtk_image_new_from_icon_name("applications-engineering-symbolic"),
                        "idle");
    gtk_stack_add_named(stack, gtk_spinner_new(), "busy");
    show_spinner(stack, preview_is_building(editor_preview(editor)));
    follow_signal(editor, "build-started", on_build_started, stack);
    follow_signal(editor, "built", on_built, stack);
    return g_object_new(GTK_TYPE_BUTTON, "child", row_of(6, stack, gtk_label_new("Build"), NULL),
                        "action-name", "win.build", "tooltip-text", "Build Scripts (Ctrl+B)",
                        "has-frame", FALSE, "focus-on-click", FALSE, NULL);
}

static GtkWidget *header_new(EditorWindow *self, GtkWidget *play_buttons) {
    AdwHeaderBar *bar = ADW_HEADER_BAR(adw_header_bar_new());
    g_autoptr(GMenuModel) menu = window_main_menu();
    self->title = ADW_WINDOW_TITLE(adw_window_title_new("", ""));
    adw_header_bar_pack_start(bar, g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name",
                                                "open-menu-symbolic", "menu-model", menu, "primary",
                                                TRUE, "tooltip-text", "Main Menu (F10)", NULL));
    adw_header_bar_pack_start(bar,
                              icon_button("document-save-symbolic", "Save (Ctrl+S)", "win.save"));
    adw_header_bar_pack_start(bar, icon_button("edit-undo-symbolic", "Undo (Ctrl+Z)", "win.undo"));
    adw_header_bar_pack_start(bar,
                              icon_button("edit-redo-symbolic", "Redo (Ctrl+Shift+Z)", "win.redo"));
    adw_header_bar_pack_start(bar, GTK_WIDGET(self->title));
    adw_header_bar_set_title_widget(bar, play_buttons);
    adw_header_bar_pack_end(bar, build_button_new(self->editor));
    return GTK_WIDGET(bar);
}

static GtkWidget *side_tabs_new(GtkStack **stack, const char *first_name, GtkWidget *first,
                                const char *second_name, GtkWidget *second) {
    *stack = g_object_new(GTK_TYPE_STACK, "vexpand", TRUE, "hexpand", FALSE, "vhomogeneous", FALSE,
                          NULL);
    gtk_stack_add_titled(*stack, first, first_name, first_name);
    gtk_stack_add_titled(*stack, second, second_name, second_name);
    GtkWidget *switcher = g_object_new(GTK_TYPE_STACK_SWITCHER, "stack", *stack, NULL);
    return column_of(0, styled(switcher, "side-tabs"), *stack, NULL);
}

// Only the `growing` side, 0 or 1, takes up a change of size; any other number means both.
static GtkPaned *paned_of(GtkOrientation orientation, void *start, void *end, int growing) {
    return g_object_new(GTK_TYPE_PANED, "orientation", orientation, "start-child", start,
                        "end-child", end, "resize-start-child", growing != 1, "resize-end-child",
                        growing != 0, "shrink-start-child", FALSE, "shrink-end-child", FALSE,
                        "vexpand", TRUE, NULL);
}

static gboolean on_close_page(EditorWindow *self, AdwTabPage *tab) {
    bool is_dropped = g_object_get_data(G_OBJECT(tab), "is-dropped");
    adw_tab_view_close_page_finish(self->tabs, tab, is_dropped);
    if (!is_dropped) {
        window_ask_to_close_tab(self, tab);
    }
    return TRUE;
}

static GtkWidget *workspace_new(EditorWindow *self) {
    EditorState *editor = self->editor;
    kind_icons_start(editor);
    PlayWidgets play = play_widgets_new(editor, GTK_WIDGET(self));
    GtkWidget *inspector = inspector_new(editor);
    gtk_widget_set_vexpand(inspector, TRUE);
    GtkWidget *fields = column_of(0, inspector, play.live_values, NULL),
              *asset = asset_panel_new(editor);
    g_object_bind_property(play.live_values, "visible", inspector, "visible",
                           G_BINDING_INVERT_BOOLEAN);
    g_object_bind_property(asset, "visible", fields, "visible", G_BINDING_INVERT_BOOLEAN);
    self->viewport = viewport_new(editor, GTK_WIDGET(self));
    self->tree = tree_panel_new(editor);
    self->bottom = bottom_panel_new(editor, play.console);
    GtkWidget *right = column_of(0, fields, asset, NULL);
    GtkWidget *upper =
        side_tabs_new(&self->upper_left, "Scene", self->tree, "Live", play.live_tree);
    GtkWidget *lower = side_tabs_new(&self->lower_left, "Palette", palette_panel_new(editor),
                                     "Files", files_panel_new(editor));
    GtkPaned *middle = paned_of(GTK_ORIENTATION_VERTICAL, window_tabs_new(self), self->bottom, 0);
    follow_signal(self->tabs, "close-page", on_close_page, self);
    gtk_widget_set_margin_top(lower, 6); // The divider takes clicks that near it.
    self->panes[1] = paned_of(GTK_ORIENTATION_VERTICAL, upper, lower, 2);
    self->panes[2] = paned_of(GTK_ORIENTATION_HORIZONTAL, middle, right, 0);
    self->panes[0] = paned_of(GTK_ORIENTATION_HORIZONTAL, self->panes[1], self->panes[2], 1);
    const int usual[] = {260, 350, setting("width", 1280) - 260 - 310};
    for (size_t i = 0; i < COUNT_OF(pane_keys); i++) {
        gtk_paned_set_position(self->panes[i], setting(pane_keys[i], usual[i]));
    }
    return column_of(0, header_new(self, play.buttons), self->panes[0],
                     gtk_separator_new(GTK_ORIENTATION_HORIZONTAL), status_bar_new(editor), NULL);
}

static void show_settings_error(EditorWindow *self) {
    SCOPED_PROBLEMS problems = {0};
    project_free(project_open(editor_project(self->editor)->folder, &problems));
    const Problem *first = vec_find(problems.list, each, each->is_error);
    if (first) {
        editor_open_text(self->editor, "lathe.toml", first->place.line, first->place.column);
    }
}

void editor_window_set_state(EditorWindow *self, EditorState *editor) {
    self->editor = editor;
    follow_signal(editor, "toast", on_toast, self);
    gtk_window_set_focus(GTK_WINDOW(self), NULL);
    adw_toast_overlay_set_child(self->toasts, workspace_new(self));
    window_add_actions(self);
    window_add_shortcuts(self);
    start_page_remember(editor_project(editor));
    window_follow_disk(self);
    window_restore_tabs(self);
    window_offer_recovery(self);
    show_settings_error(self);
    self->has_started = true;
}

static void open_project(EditorWindow *window, const char *folder, Problems *problems) {
    EditorState *editor = editor_state_for_folder(folder, problems);
    if (editor) {
        editor_window_set_state(window, editor);
    }
}

EditorWindow *editor_window_new(GtkApplication *application, EditorState *editor) {
    bool is_light = g_key_file_get_boolean(preferences(), "window", "light", NULL);
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                       is_light ? ADW_COLOR_SCHEME_FORCE_LIGHT
                                                : ADW_COLOR_SCHEME_FORCE_DARK);
    EditorWindow *self =
        g_object_new(editor_window_get_type(), "application", application, "title", "Lathe", NULL);
    if (editor) {
        editor_window_set_state(self, editor);
    } else {
        adw_toast_overlay_set_child(self->toasts, start_page_new(self, open_project));
    }
    return self;
}
