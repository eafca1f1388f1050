// Losing no work: saving, closing, changes from outside, and recovery.
#include "editor/ui/widgets/dialog.h"
#include "editor/ui/window/window_parts.h"
#include "tools/project/files.h"
#include "tools/project/folder_watch.h"

#include <sys/stat.h>

static bool wants_start_page;

bool editor_window_wants_start_page(void) {
    return wants_start_page;
}

static void remember_layout(EditorWindow *self) {
    int width = 0, height = 0;
    gtk_window_get_default_size(GTK_WINDOW(self), &width, &height);
    g_key_file_set_integer(preferences(), "window", "width", width);
    g_key_file_set_integer(preferences(), "window", "height", height);
    g_key_file_set_boolean(preferences(), "window", "maximized",
                           gtk_window_is_maximized(GTK_WINDOW(self)));
    // The next window is laid out at its plain size first, where these would not fit.
    for (size_t i = 0; !gtk_window_is_maximized(GTK_WINDOW(self)) && i < COUNT_OF(pane_keys); i++) {
        g_key_file_set_integer(preferences(), "window", pane_keys[i],
                               gtk_paned_get_position(self->panes[i]));
    }
    preferences_save();
}

void window_finish(EditorWindow *self, bool to_start_page) {
    wants_start_page = to_start_page;
    if (self->editor) {
        remember_layout(self);
        self->is_closing = true;
        gtk_widget_activate_action(GTK_WIDGET(self), "play.stop", NULL);
        g_clear_pointer(&self->watch, folder_watch_free);
        g_clear_pointer(&self->changed_paths, g_hash_table_unref);
        g_clear_handle_id(&self->gatherer, g_source_remove);
        gtk_window_set_focus(GTK_WINDOW(self), NULL);
        for (AdwTabPage *tab = NULL; (tab = window_tab_at(self, 0));) {
            window_drop_tab(self, tab);
        }
    }
    gtk_window_destroy(GTK_WINDOW(self));
}

static const char *shown_path(EditorWindow *self, const char *path) {
    return project_relative(editor_project(self->editor), path);
}

// An open scene and its file have both changed.

static OpenScene *open_scene_asked_about(EditorWindow *self, Dialog *dialog) {
    return tab_scene(window_find_tab(self, dialog_kept(dialog, "path"), false));
}

static void take_theirs(Dialog *dialog, void *user, Problems *problems) {
    EditorWindow *self = user;
    OpenScene *scene = open_scene_asked_about(self, dialog);
    if (scene && open_scene_take_disk(scene, problems)) {
        editor_toast(self->editor, "Reloaded. Undo brings your version back.");
    }
}

static void save_mine(Dialog *dialog, void *user, Problems *problems) {
    EditorWindow *self = user;
    OpenScene *scene = open_scene_asked_about(self, dialog);
    if (scene && open_scene_save(scene, true, problems)) {
        editor_toast(self->editor, "Saved. The other version is in .lathe/overwritten.");
    }
}

static void on_conflict_closed(EditorWindow *self, Dialog *dialog) {
    g_hash_table_remove(self->in_conflict, dialog_kept(dialog, "path"));
}

static void ask_which_version(EditorWindow *self, OpenScene *scene) {
    if (!g_hash_table_add(self->in_conflict, (char *)open_scene_path(scene))) {
        return;
    }
    Dialog *dialog =
        dialog_new(GTK_WIDGET(self), "The File Has Changed on Disk",
                   lt_intern("Another program changed %s, and the version here differs. If you "
                             "reload, Undo brings yours back. If you overwrite, the other is kept "
                             "in .lathe/overwritten.",
                             shown_path(self, open_scene_changed_on_disk(scene))),
                   self);
    dialog_keep(dialog, "path", open_scene_path(scene));
    dialog_add_button(dialog, "_Overwrite", NULL, save_mine);
    dialog_add_button(dialog, "_Reload", NULL, take_theirs);
    dialog_add_button(dialog, "_Keep Editing", "suggested-action", NULL);
    follow_signal(dialog, "unrealize", on_conflict_closed, self);
    dialog_show(dialog);
}

// Saving.

static bool is_there(const char *path) {
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static bool is_in_conflict(const OpenScene *scene) {
    return is_there(open_scene_path(scene)) && open_scene_changed_on_disk(scene);
}

bool window_save_tab(EditorWindow *self, AdwTabPage *tab) {
    OpenScene *scene = tab_scene(tab);
    if (!scene) {
        return code_view_save(tab_code(tab));
    }
    if (is_in_conflict(scene)) {
        ask_which_version(self, scene);
        return false;
    }
    // With those that its edits have reached.
    const GPtrArray *all = editor_scenes(self->editor);
    g_autoptr(GPtrArray) scenes = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++) {
        OpenScene *other = all->pdata[i];
        if (other == scene || (open_scene_is_dirty(other) && open_scene_shares_step(scene, other) &&
                               !is_in_conflict(other))) {
            g_ptr_array_add(scenes, other);
        }
    }
    Problems problems = {0};
    open_scene_save_together((OpenScene **)scenes->pdata, scenes->len, &problems);
    return editor_report(self->editor, &problems);
}

bool window_save_all(EditorWindow *self) {
    g_signal_emit_by_name(self->editor, "saving");
    bool ok = true;
    AdwTabPage *tab = NULL;
    g_autoptr(GPtrArray) scenes = g_ptr_array_new();
    for (int i = 0; (tab = window_tab_at(self, i)); i++) {
        OpenScene *scene = tab_scene(tab);
        if (tab_is_dirty(tab) && scene && !is_in_conflict(scene)) {
            g_ptr_array_add(scenes, scene);
        } else {
            ok &= !tab_is_dirty(tab) || (scene && window_save_tab(self, tab));
        }
    }
    Problems problems = {0};
    open_scene_save_together((OpenScene **)scenes->pdata, scenes->len, &problems);
    return editor_report(self->editor, &problems) && ok;
}

// Closing.

static void ask_to_save(Dialog *dialog, DialogAnswer *discard, DialogAnswer *save) {
    dialog_add_button(dialog, "_Cancel", NULL, NULL);
    dialog_add_button(dialog, "_Discard", "destructive-action", discard);
    dialog_add_button(dialog, "_Save", "suggested-action", save);
    dialog_show(dialog);
}

static void discard_tab(Dialog *dialog, void *self, Problems *problems G_GNUC_UNUSED) {
    window_drop_tab(self, dialog_kept(dialog, "tab"));
}

static void save_and_close_tab(Dialog *dialog, void *self, Problems *problems) {
    if (window_save_tab(self, dialog_kept(dialog, "tab"))) {
        discard_tab(dialog, self, problems);
    }
}

void window_ask_to_close_tab(EditorWindow *self, AdwTabPage *tab) {
    if (!tab_is_dirty(tab)) {
        window_drop_tab(self, tab);
        return;
    }
    Dialog *dialog =
        dialog_new(GTK_WIDGET(self), "Save Changes?",
                   lt_intern("%s has unsaved changes.", shown_path(self, tab_path(tab))), self);
    dialog_keep(dialog, "tab", tab);
    ask_to_save(dialog, discard_tab, save_and_close_tab);
}

static void discard_all(Dialog *dialog, void *self, Problems *problems G_GNUC_UNUSED) {
    window_finish(self, dialog_kept(dialog, "to-start-page"));
}

static void save_all_and_close(Dialog *dialog, void *self, Problems *problems) {
    if (window_save_all(self)) {
        discard_all(dialog, self, problems);
    }
}

bool window_ask_to_close(EditorWindow *self, bool to_start_page) {
    g_autoptr(GString) body = g_string_new("These files have unsaved changes:\n");
    size_t bare = body->len;
    AdwTabPage *tab = NULL;
    for (int i = 0; (tab = window_tab_at(self, i)); i++) {
        if (tab_is_dirty(tab)) {
            g_string_append_printf(body, "\n%s", shown_path(self, tab_path(tab)));
        }
    }
    if (body->len > bare && !dialog_is_open(GTK_WIDGET(self))) {
        Dialog *dialog = dialog_new(GTK_WIDGET(self), "Save Changes?", body->str, self);
        dialog_keep(dialog, "to-start-page", GINT_TO_POINTER(to_start_page));
        ask_to_save(dialog, discard_all, save_all_and_close);
    }
    return body->len > bare;
}

// Changes from outside.

static bool changed_file_is_dirty(const OpenScene *scene) {
    const char *path = open_scene_changed_on_disk(scene);
    uint32_t i = 0;
    while (open_scene_text(scene, i).path && open_scene_text(scene, i).path != path) {
        i++;
    }
    return open_scene_text(scene, i).is_dirty;
}

static void follow_file(EditorWindow *self, OpenScene *scene) {
    const char *path = shown_path(self, open_scene_path(scene));
    Problems problems = {0};
    if (!open_scene_changed_on_disk(scene)) {
        return;
    }
    if (!is_there(open_scene_path(scene))) {
        editor_toast(self->editor, "%s has gone from the disk; save to write it again", path);
    } else if (changed_file_is_dirty(scene)) {
        ask_which_version(self, scene);
    } else if (!open_scene_take_disk(scene, &problems)) {
        const Problem *first = problems.list.items;
        editor_toast(self->editor, "%s has changed but was not reloaded: %s%s", path,
                     first && first->place.line ? lt_intern("line %d: ", first->place.line) : "",
                     first ? first->message : "");
    }
    problems_free(&problems);
}

// The code view builds what it saves, and that needs no second build.
static bool needs_build(EditorWindow *self, const char *path) {
    struct stat status;
    return stat(path, &status) != 0 ||
           status.st_ctim.tv_sec * G_USEC_PER_SEC + status.st_ctim.tv_nsec / 1000 >=
               self->build_time;
}

static bool holds_file(const OpenScene *scene, const char *path) {
    uint32_t i = 0;
    while (open_scene_text(scene, i).path && !g_str_equal(open_scene_text(scene, i).path, path)) {
        i++;
    }
    return open_scene_text(scene, i).path != NULL;
}

static void follow_changes(void *user) {
    EditorWindow *self = user;
    g_autoptr(GHashTable) paths = g_steal_pointer(&self->changed_paths);
    self->gatherer = 0;
    const SceneIndex *scene_index = editor_scene_index(self->editor);
    const GPtrArray *scenes = editor_scenes(self->editor);
    bool builds = false, reads = false, has_components = false;
    GHashTableIter each;
    g_hash_table_iter_init(&each, paths);
    for (void *path = NULL; g_hash_table_iter_next(&each, &path, NULL);) {
        bool is_code = g_str_has_suffix(path, ".c") || g_str_has_suffix(path, ".h");
        for (guint i = 0; i < scenes->len; i++) {
            if (holds_file(scenes->pdata[i], path)) {
                follow_file(self, scenes->pdata[i]);
            }
        }
        if (g_str_equal(shown_path(self, path), "lathe.toml")) {
            editor_read_project_again(self->editor);
        }
        builds |= (is_code || g_str_has_suffix(path, "/lathe.toml")) && needs_build(self, path);
        reads |= !is_code;
        has_components |= scene_index_is_component(scene_index, path) ||
                          (!is_there(path) && syntax_language_of(path, &(Language){0}));
    }
    for (guint i = 0; has_components && i < scenes->len; i++) {
        open_scene_read_again(scenes->pdata[i]);
    }
    if (reads) {
        preview_read_files_again(editor_preview(self->editor));
    }
    if (builds) {
        editor_build(self->editor);
    }
    editor_note_files_changed(self->editor);
}

static void note_change(EditorWindow *self, const char *path) {
    enum { GATHER_MILLISECONDS = 120 };
    if (!self->gatherer) {
        self->changed_paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        self->gatherer = g_timeout_add_once(GATHER_MILLISECONDS, follow_changes, self);
    }
    g_hash_table_add(self->changed_paths, g_strdup(path));
}

// A new folder may have been filled before it was watched, so its files count as changed.
static void watch_tree(EditorWindow *self, const char *top, bool is_new) {
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    files_list(top, NULL, folders);
    for (guint i = 0; i < folders->len; i++) {
        folder_watch_add(self->watch, folders->pdata[i]);
    }

    if (is_new) { // Only now, so that no file falls between the list and the watch.
        files_list(top, files, NULL);
    }
    for (guint i = 0; i < files->len; i++) {
        note_change(self, files->pdata[i]);
    }
}

static void on_file_event(void *self, const char *path, FileEvent event) {
    g_autofree char *name = g_path_get_basename(path);
    if (files_is_hidden(name) || g_str_equal(name, "compile_commands.json")) {
        return;
    }
    if (event != FILE_GONE && g_file_test(path, G_FILE_TEST_IS_DIR)) {
        watch_tree(self, path, true);
    }
    note_change(self, path);
}

static void on_build_started(EditorWindow *self) {
    self->build_time = g_get_real_time();
}

void window_follow_disk(EditorWindow *self) {
    self->watch = folder_watch_new(on_file_event, self);
    watch_tree(self, editor_project(self->editor)->folder, false);
    follow_signal(self->editor, "saving-all", window_save_all, self);
    follow_signal(self->editor, "build-started", on_build_started, self);
}

// Recovery. Closing the dialog leaves the copies for the next start.

static void recover(Dialog *dialog, void *user, Problems *problems G_GNUC_UNUSED) {
    EditorWindow *self = user;
    for (char **path = dialog_kept(dialog, "paths"); *path; path++) {
        Problems found = {0};
        bool was_there = is_there(*path);
        if (!was_there) {
            open_scene_free(open_scene_create(editor_project(self->editor), *path, NULL, &found));
        }
        OpenScene *scene = editor_open(self->editor, *path);
        if (scene) {
            open_scene_recover(scene, &found);
            window_show_scene(self);
        }
        if (scene && was_there && is_in_conflict(scene)) {
            ask_which_version(self, scene);
        }
        editor_report(self->editor, &found);
    }
}

static void discard_recoveries(Dialog *dialog, void *user, Problems *problems G_GNUC_UNUSED) {
    EditorWindow *self = user;
    for (char **path = dialog_kept(dialog, "paths"); *path; path++) {
        open_scene_discard_recovery(editor_project(self->editor), *path);
    }
}

void window_offer_recovery(EditorWindow *self) {
    code_views_recover(self->editor);
    g_auto(GStrv) paths = open_scene_list_recoveries(editor_project(self->editor));
    if (!*paths) {
        return;
    }
    g_autoptr(GString) body = g_string_new("The editor ended with unsaved changes to:\n");
    for (char **path = paths; *path; path++) {
        g_string_append_printf(body, "\n%s", shown_path(self, *path));
    }
    Dialog *dialog = dialog_new(GTK_WIDGET(self), "Recover Unsaved Work?", body->str, self);
    g_object_set_data_full(G_OBJECT(dialog), "paths", g_steal_pointer(&paths),
                           (GDestroyNotify)g_strfreev);
    dialog_add_button(dialog, "_Discard", "destructive-action", discard_recoveries);
    dialog_add_button(dialog, "_Recover", "suggested-action", recover);
    dialog_show(dialog);
}
