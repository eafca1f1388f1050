// The project's files, as they are on disk.
#include "editor/model/document/choices.h"
#include "editor/ui/widgets/widgets.h"
#include "editor/ui/window/window_parts.h"
#include "tools/project/files.h"
#include "tools/project/listing.h"

enum { INDENT = 14, MOST_ROWS = 2000 };

G_DECLARE_FINAL_TYPE(FilesPanel, files_panel, LATHE, FILES_PANEL, GtkBox)

struct _FilesPanel {
    GtkBox parent_instance;
    EditorState *editor;
    GtkListBox *list;
    GtkWidget *search;
    GHashTable *unfolded; // Interned paths.
    int count;            // Of the rows that are filled so far.
};

G_DEFINE_FINAL_TYPE(FilesPanel, files_panel, GTK_TYPE_BOX)

static void files_panel_finalize(GObject *object) {
    g_hash_table_unref(LATHE_FILES_PANEL(object)->unfolded);
    G_OBJECT_CLASS(files_panel_parent_class)->finalize(object);
}

static void files_panel_class_init(FilesPanelClass *class) {
    G_OBJECT_CLASS(class)->finalize = files_panel_finalize;
}

static void files_panel_init(FilesPanel *self) {
    self->unfolded = g_hash_table_new(NULL, NULL);
}

const char *file_icon_name(const SceneIndex *scenes, const char *path) {
    g_autofree char *type = g_content_type_guess(path, NULL, 0, NULL);
    return scene_index_is_scene(scenes, path)       ? "image-x-generic-symbolic"
           : scene_index_is_component(scenes, path) ? "package-x-generic-symbolic"
           : listing_is_asset(path, LT_ASSET_MODEL) ? "application-x-addon-symbolic"
           : g_str_has_prefix(type, "image/")       ? "camera-photo-symbolic"
           : g_str_has_prefix(type, "audio/")       ? "audio-x-generic-symbolic"
           : g_str_has_prefix(type, "font/")        ? "font-x-generic-symbolic"
                                                    : "text-x-generic-symbolic";
}

static GdkContentProvider *on_drag(GObject *row) {
    g_autoptr(GFile) file = g_file_new_for_path(g_object_get_data(row, "path"));
    return gdk_content_provider_new_typed(G_TYPE_FILE, file);
}

// Rows are used again, which keeps the focus and the scrolling.
static void add_row(FilesPanel *self, const char *path, const char *name, const char *icon_name,
                    int depth) {
    GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->list, self->count++);
    if (!row) {
        row = GTK_LIST_BOX_ROW(gtk_list_box_row_new());
        gtk_list_box_append(self->list, GTK_WIDGET(row));
        handle_input(GTK_WIDGET(row), gtk_drag_source_new(), "prepare", G_CALLBACK(on_drag), row);
    }
    GtkWidget *icon = styled(gtk_image_new_from_icon_name(icon_name), "dim-label");
    gtk_widget_set_margin_start(icon, 6 + depth * INDENT);
    gtk_list_box_row_set_child(row, row_of(6, icon, plain_label(name, NULL), NULL));
    g_object_set_data(G_OBJECT(row), "path", (char *)text_intern(path));
}

static int by_name(const void *a, const void *b) {
    return g_ascii_strcasecmp(*(char *const *)a, *(char *const *)b);
}

static void add_folder(FilesPanel *self, const SceneIndex *scenes, const char *folder, int depth) {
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
            if (g_file_test(path, G_FILE_TEST_IS_DIR) == folders) {
                add_row(self, path, names->pdata[i],
                        is_open   ? "pan-down-symbolic"
                        : folders ? "pan-end-symbolic"
                                  : file_icon_name(scenes, path),
                        depth);
            }
            if (is_open) {
                add_folder(self, scenes, path, depth + 1);
            }
        }
    }
}

static void refresh(FilesPanel *self) {
    if (!gtk_widget_get_mapped(GTK_WIDGET(self))) {
        return;
    }
    const Project *project = editor_project(self->editor);
    const SceneIndex *scenes = editor_scene_index(self->editor);
    const char *query = gtk_editable_get_text(GTK_EDITABLE(self->search));
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    self->count = 0;
    *query ? files_list(project->folder, files, NULL)
           : add_folder(self, scenes, project->folder, 0);
    for (guint i = 0; i < files->len && self->count < MOST_ROWS; i++) {
        const char *path = files->pdata[i], *relative = project_relative(project, path);
        if (search_match(relative, query)) {
            add_row(self, path, relative, file_icon_name(scenes, path), 0);
        }
    }
    for (GtkListBoxRow *row = NULL;
         (row = gtk_list_box_get_row_at_index(self->list, self->count));) {
        gtk_list_box_remove(self->list, GTK_WIDGET(row));
    }
}

static void on_activated(FilesPanel *self, GObject *row) {
    char *path = g_object_get_data(row, "path");
    if (listing_is_asset(path, LT_ASSET_MODEL) &&
        !scene_index_scene_of_model(editor_scene_index(self->editor), path)) {
        editor_toast(self->editor, "Drag a model into the viewport, or onto a Mesh's model field");
        return;
    }
    if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
        window_open((EditorWindow *)(gtk_widget_get_root(GTK_WIDGET(self))), path);
        return;
    }
    if (!g_hash_table_remove(self->unfolded, path)) {
        g_hash_table_add(self->unfolded, path);
    }
    refresh(self);
}

static void unfold(FilesPanel *self, const char *folder) {
    g_autofree char *path = g_canonicalize_filename(folder, editor_project(self->editor)->folder);
    g_hash_table_add(self->unfolded, (char *)text_intern(path));
}

GtkWidget *files_panel_new(EditorState *editor) {
    FilesPanel *self =
        g_object_new(files_panel_get_type(), "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    self->editor = editor;
    self->search = search_box("Filter files");
    self->list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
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
    g_signal_connect_swapped(self->list, "row-activated", G_CALLBACK(on_activated), self);
    g_signal_connect_swapped(self->search, "search-changed", G_CALLBACK(refresh), self);
    g_signal_connect_after(self, "map", G_CALLBACK(refresh), NULL);
    follow_signal(editor, "files-changed", refresh, self);
    return GTK_WIDGET(self);
}
