// The project's files, as they are on disk.
#include "editor/model/document/choices.h"
#include "editor/model/document/timeline_keys.h"
#include "editor/ui/editor_files.h"
#include "editor/ui/files/file_dialogs.h"
#include "editor/ui/panels.h"
#include "editor/ui/widgets/file_icon.h"
#include "editor/ui/widgets/widgets.h"
#include "editor/ui/window/window_parts.h"
#include "runtime/assets/formats.h"
#include "tools/project/files.h"

#include <string.h>

enum { INDENT = 14, ICON_SIZE = 20, MOST_ROWS = 2000 };

G_DECLARE_FINAL_TYPE(FilesPanel, files_panel, LATHE, FILES_PANEL, GtkBox)

struct _FilesPanel {
    GtkBox parent_instance;
    EditorState *editor;
    GtkListBox *list;
    GtkWidget *search;
    GHashTable *unfolded; // Interned paths.
    int count;            // Of the rows that are filled so far.
    const char *chosen;   // The path of the row that commands act on, or NULL. Interned.
    bool is_clicking;     // For the second time.
};

G_DEFINE_FINAL_TYPE(FilesPanel, files_panel, GTK_TYPE_BOX)

static const char *path_of(void *row) {
    return row ? g_object_get_data(row, "path") : NULL;
}

static bool is_folder(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

// That it is or lies in; or for NULL, the project's.
static const char *folder_of(const FilesPanel *self, const char *path) {
    g_autofree char *above = path ? g_path_get_dirname(path) : NULL;
    return !path             ? editor_project(self->editor)->folder
           : is_folder(path) ? path
                             : text_intern(above);
}

// The list.

static GdkContentProvider *on_drag(GObject *row) {
    g_autoptr(GFile) file = g_file_new_for_path(path_of(row));
    return gdk_content_provider_new_typed(GDK_TYPE_FILE_LIST, &(GSList){file, NULL});
}

static void on_drag_begin(GtkDragSource *source G_GNUC_UNUSED, GdkDrag *drag, GtkListBoxRow *row) {
    g_autofree char *name = g_filename_display_basename(path_of(row));
    gtk_drag_icon_set_child(GTK_DRAG_ICON(gtk_drag_icon_get_for_drag(drag)),
                            styled(gtk_label_new(name), "code-tip"));
    gdk_drag_set_hotspot(drag, -8, -8);
}

// Rows are used again, which keeps the focus and the scrolling.
static void add_row(FilesPanel *self, const char *path, const char *name, GtkWidget *icon,
                    int depth) {
    GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->list, self->count++);
    if (!row) {
        row = GTK_LIST_BOX_ROW(gtk_list_box_row_new());
        gtk_list_box_append(self->list, GTK_WIDGET(row));
        GtkDragSource *source = gtk_drag_source_new();
        g_signal_connect(source, "drag-begin", G_CALLBACK(on_drag_begin), row);
        handle_input(GTK_WIDGET(row), source, "prepare", G_CALLBACK(on_drag), row);
    }
    g_object_set(icon, "margin-start", 6 + depth * INDENT, "width-request", ICON_SIZE, NULL);
    gtk_list_box_row_set_child(row, row_of(6, icon, plain_label(name, NULL), NULL));
    g_object_set_data(G_OBJECT(row), "path", (char *)text_intern(path));
    if (path_of(row) == self->chosen) {
        gtk_list_box_select_row(self->list, row);
    }
}

static GtkWidget *icon_for(const FilesPanel *self, const char *path) {
    LtAsset kind = asset_kind_by_name(path);
    return file_icon_new(self->editor, path,
                         kind == LT_ASSET_IMAGE || kind == LT_ASSET_MODEL ? ICON_SIZE : 16);
}

static int by_name(const void *a, const void *b) {
    return g_ascii_strcasecmp(*(char *const *)a, *(char *const *)b);
}

static void add_folder(FilesPanel *self, const char *folder, int depth) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        if (!files_is_hidden(name) && !g_str_equal(name, "compile_commands.json")) {
            g_ptr_array_add(names, g_strdup(name));
        }
    }
    g_ptr_array_sort(names, by_name);
    for (int folders = 1; folders >= 0; folders--) {
        for (guint i = 0; i < names->len && self->count < MOST_ROWS; i++) {
            g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
            bool is_open = folders && g_hash_table_contains(self->unfolded, text_intern(path));
            if (is_folder(path) == folders) {
                const char *arrow = is_open ? "pan-down-symbolic" : "pan-end-symbolic";
                add_row(self, path, names->pdata[i],
                        folders ? styled(gtk_image_new_from_icon_name(arrow), "dim-label")
                                : icon_for(self, path),
                        depth);
            }
            if (is_open) {
                add_folder(self, path, depth + 1);
            }
        }
    }
}

static void refresh(FilesPanel *self) {
    if (!gtk_widget_get_mapped(GTK_WIDGET(self))) {
        return;
    }
    const Project *project = editor_project(self->editor);
    const char *query = gtk_editable_get_text(GTK_EDITABLE(self->search));
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    editor_scene_index(self->editor); // So that the icons are up to date.
    self->count = 0;
    gtk_list_box_unselect_all(self->list);
    *query ? files_list(project->folder, files, NULL) : add_folder(self, project->folder, 0);
    for (guint i = 0; i < files->len && self->count < MOST_ROWS; i++) {
        const char *path = files->pdata[i], *relative = project_relative(project, path);
        if (search_match(relative, query)) {
            add_row(self, path, relative, icon_for(self, path), 0);
        }
    }
    for (GtkListBoxRow *row = NULL;
         (row = gtk_list_box_get_row_at_index(self->list, self->count));) {
        gtk_list_box_remove(self->list, GTK_WIDGET(row));
    }
}

static void unfold(FilesPanel *self, const char *folder) {
    g_autofree char *path = g_canonicalize_filename(folder, editor_project(self->editor)->folder);
    g_hash_table_add(self->unfolded, (char *)text_intern(path));
}

static void show_file(FilesPanel *self, const char *path) {
    g_autofree char *whole = g_canonicalize_filename(path, editor_project(self->editor)->folder);
    self->chosen = text_intern(whole);
    for (char *slash = NULL; (slash = strrchr(whole, '/')) > whole;) {
        *slash = '\0';
        unfold(self, whole);
    }
    gtk_stack_set_visible_child(GTK_STACK(gtk_widget_get_parent(GTK_WIDGET(self))),
                                GTK_WIDGET(self));
    refresh(self);
}

static void on_selected(FilesPanel *self, GtkListBoxRow *row) {
    self->chosen = row ? path_of(row) : self->chosen;
}

// False for a file that is to be opened instead.
static bool toggle_or_preview(FilesPanel *self, const char *path) {
    LtAsset kind = asset_kind_by_name(path);
    if (is_folder(path)) {
        if (!g_hash_table_remove(self->unfolded, path)) {
            g_hash_table_add(self->unfolded, (char *)path);
        }
        refresh(self);
        return true;
    }
    bool has_preview = kind == LT_ASSET_IMAGE || kind == LT_ASSET_SOUND || kind == LT_ASSET_MODEL;
    if (has_preview) {
        g_signal_emit_by_name(self->editor, "show-asset",
                              project_relative(editor_project(self->editor), path));
    }
    return has_preview && !scene_index_scene_of_model(editor_scene_index(self->editor), path);
}

// One click leaves the keys with this panel, so that F2 and Delete mean the file.
static void on_released(FilesPanel *self, int presses, double x G_GNUC_UNUSED, double y) {
    GtkListBoxRow *row = gtk_list_box_get_row_at_y(self->list, (int)y);
    self->is_clicking = false;
    if (row && presses == 1) {
        self->chosen = path_of(row);
        gtk_widget_grab_focus(GTK_WIDGET(row));
        toggle_or_preview(self, path_of(row));
    }
}

static void on_pressed(FilesPanel *self, int presses) {
    self->is_clicking = presses > 1;
}

static bool paint_in(const FilesPanel *self, const char *path) {
    const OpenScene *scene = editor_scene(self->editor);
    const char *relative = project_relative(editor_project(self->editor), path);
    for (uint32_t node = 0; scene && node < open_scene_count(scene); node++) {
        if (open_scene_node_is(scene, node, "LtTileMap") &&
            g_str_equal(asset_tidy_path(timeline_get(scene, node, "map").text), relative)) {
            editor_reveal(self->editor, node, NULL);
            editor_set_tool(self->editor, TOOL_PAINT, NULL);
            return true;
        }
    }
    return false;
}

static void on_activated(FilesPanel *self, GObject *row) {
    const char *path = path_of(row);
    if (!(self->is_clicking && is_folder(path)) && !toggle_or_preview(self, path) &&
        !paint_in(self, path)) {
        window_open((EditorWindow *)(gtk_widget_get_root(GTK_WIDGET(self))), path);
    }
}

// Commands.

static void run_command(GtkWidget *widget, const char *name, GVariant *parameter G_GNUC_UNUSED) {
    FilesPanel *self = LATHE_FILES_PANEL(widget);
    const char *path = self->chosen, *folder = folder_of(self, path);
    Problems problems = {0};
    if (g_str_equal(name, "files.new-folder")) {
        file_dialogs_new_folder(self->editor, widget, folder);
    } else if (g_str_equal(name, "files.import")) {
        file_dialogs_import(self->editor, widget,
                            folder == editor_project(self->editor)->folder ? NULL : folder);
    } else if (path && g_str_equal(name, "files.duplicate")) {
        editor_duplicate_file(self->editor, path, &problems);
    } else if (path && g_str_equal(name, "files.delete")) {
        editor_trash_file(self->editor, path, &problems);
    } else if (path) {
        file_dialogs_move(self->editor, widget, path,
                          g_str_equal(name, "files.move") ? path : NULL);
    }
    editor_report(self->editor, &problems);
}

static const struct {
    const char *label, *action, *keys;
    bool needs_file;
} commands[] = {
    {"Rename…", "files.rename", "F2", true},
    {"Move To…", "files.move", NULL, true},
    {"Duplicate", "files.duplicate", "<Control>d", true},
    {"Move to the Trash", "files.delete", "Delete", true},
    {"New Folder…", "files.new-folder", NULL, false},
    {"Import…", "files.import", NULL, false},
};

static void on_right_click(FilesPanel *self, int presses G_GNUC_UNUSED, double x, double y) {
    GtkListBoxRow *row = gtk_list_box_get_row_at_y(self->list, (int)y);
    gtk_list_box_select_row(self->list, row);
    self->chosen = path_of(row);
    g_autoptr(GMenu) menu = g_menu_new(), own = g_menu_new(), more = g_menu_new();
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (row || !commands[i].needs_file) {
            menu_add(commands[i].needs_file ? own : more, commands[i].label, commands[i].action,
                     commands[i].keys);
        }
    }
    g_menu_append_section(menu, NULL, G_MENU_MODEL(own));
    g_menu_append_section(menu, NULL, G_MENU_MODEL(more));
    gtk_widget_translate_coordinates(GTK_WIDGET(self->list), GTK_WIDGET(self), x, y, &x, &y);
    menu_pop_up(GTK_WIDGET(self), G_MENU_MODEL(menu), x, y);
}

// The project's own files move, and any others are imported.
static gboolean on_drop(FilesPanel *self, const GValue *value, double x G_GNUC_UNUSED, double y) {
    const Project *project = editor_project(self->editor);
    const char *folder = folder_of(self, path_of(gtk_list_box_get_row_at_y(self->list, (int)y)));
    g_auto(GStrv) paths = dropped_files(value);
    gtk_list_box_drag_unhighlight_row(self->list);
    if (*paths && project_relative(project, *paths) == *paths) {
        g_auto(GStrv) imported = editor_import(self->editor, (const char *const *)paths,
                                               folder == project->folder ? NULL : folder);
        if (*imported) {
            show_file(self, *imported);
        }
        return *imported != NULL;
    }
    const char *to = *paths ? lt_intern("%s%s", folder, strrchr(*paths, '/')) : NULL;
    Problems problems = {0};
    if (!to || g_str_equal(to, *paths) || g_str_equal(folder, *paths)) {
        return FALSE;
    }
    if (editor_has_unsaved(self->editor)) {
        file_dialogs_move(self->editor, GTK_WIDGET(self), *paths, to);
    } else if (editor_move_file(self->editor, *paths, to, &problems)) {
        show_file(self, to);
    }
    return editor_report(self->editor, &problems);
}

static GdkDragAction on_drag_over(FilesPanel *self, double x G_GNUC_UNUSED, double y) {
    const char *folder = folder_of(self, path_of(gtk_list_box_get_row_at_y(self->list, (int)y)));
    GtkListBoxRow *row = NULL;
    for (int i = 0; (row = gtk_list_box_get_row_at_index(self->list, i)) && path_of(row) != folder;
         i++) {
    }
    row ? gtk_list_box_drag_highlight_row(self->list, row)
        : gtk_list_box_drag_unhighlight_row(self->list);
    return GDK_ACTION_COPY;
}

static void files_panel_finalize(GObject *object) {
    g_hash_table_unref(LATHE_FILES_PANEL(object)->unfolded);
    G_OBJECT_CLASS(files_panel_parent_class)->finalize(object);
}

static void files_panel_class_init(FilesPanelClass *class) {
    G_OBJECT_CLASS(class)->finalize = files_panel_finalize;
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        guint key = 0;
        GdkModifierType held = 0;
        gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), commands[i].action, NULL,
                                        run_command);
        if (commands[i].keys && gtk_accelerator_parse(commands[i].keys, &key, &held)) {
            gtk_widget_class_add_binding_action(GTK_WIDGET_CLASS(class), key, held,
                                                commands[i].action, NULL);
        }
    }
}

static void files_panel_init(FilesPanel *self) {
    self->unfolded = g_hash_table_new(NULL, NULL);
}

GtkWidget *files_panel_new(EditorState *editor) {
    FilesPanel *self =
        g_object_new(files_panel_get_type(), "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    self->editor = editor;
    self->search = search_box("Filter files");
    self->list = g_object_new(GTK_TYPE_LIST_BOX, "activate-on-single-click", FALSE, NULL);
    GtkGesture *click =
        g_object_new(GTK_TYPE_GESTURE_CLICK, "propagation-phase", GTK_PHASE_CAPTURE, NULL);
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(on_pressed), self);
    handle_input(GTK_WIDGET(self->list), click, "released", G_CALLBACK(on_released), self);
    gtk_list_box_set_placeholder(self->list, plain_label("Nothing matches.", "hint"));
    unfold(self, "scenes");
    unfold(self, "components");
    unfold(self, "scripts");
    const Folders *more = &editor_project(editor)->scene_folders;
    for (int i = 0; i < more->count; i++) {
        unfold(self, more->items[i]);
    }
    g_autoptr(GMenuModel) menu = window_new_menu();
    GtkWidget *add =
        g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "list-add-symbolic", "has-frame", FALSE,
                     "menu-model", menu, "tooltip-text", "New File", NULL);
    gtk_box_append(GTK_BOX(self), styled(row_of(4, add, self->search, NULL), "panel-bar"));
    gtk_box_append(GTK_BOX(self), scroller_of(styled(GTK_WIDGET(self->list), "compact")));
    GtkDropTarget *target = handle_dropped_files(GTK_WIDGET(self->list), G_CALLBACK(on_drop), self);
    g_signal_connect_swapped(target, "motion", G_CALLBACK(on_drag_over), self);
    g_signal_connect_swapped(target, "leave", G_CALLBACK(gtk_list_box_drag_unhighlight_row),
                             self->list);
    handle_right_click(GTK_WIDGET(self->list), G_CALLBACK(on_right_click), self);
    g_signal_connect_swapped(self->list, "row-selected", G_CALLBACK(on_selected), self);
    g_signal_connect_swapped(self->list, "row-activated", G_CALLBACK(on_activated), self);
    g_signal_connect_swapped(self->search, "search-changed", G_CALLBACK(refresh), self);
    g_signal_connect_after(self, "map", G_CALLBACK(refresh), NULL);
    follow_signal(editor, "files-changed", refresh, self);
    follow_signal(editor, "show-file", show_file, self);
    return GTK_WIDGET(self);
}
