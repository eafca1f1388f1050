// Exporting: a dialog that asks where to, one that shows progress, and one with the outcome.
#include "editor/model/processes/export_child.h"
#include "editor/ui/widgets/dialog.h"
#include "editor/ui/widgets/output_log.h"
#include "editor/ui/window/window_parts.h"

static const char *const titles[] = {"Linux", "Web", "Windows", NULL};
static const char *const targets[] = {"linux", "web", "windows"};
enum { TARGET_LINUX, TARGET_WEB };

// The window keeps one, so the dialog opens as it was left.
typedef struct {
    EditorWindow *window;
    guint target;
    bool zips;
    char *folders[COUNT_OF(targets)]; // As typed.
    ExportChild *child;               // NULL unless it runs. The rest is for then.
    Dialog *dialog;
    GtkWidget *bar, *step;
} Exporting;

static void stop(Exporting *self) {
    if (self->child) {
        export_child_cancel(g_steal_pointer(&self->child));
    }
}

static void exporting_free(void *data) {
    g_autofree Exporting *self = data;
    stop(self);
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        g_free(self->folders[i]);
    }
}

static char *out_folder(const Exporting *self) {
    const char *typed = self->folders[self->target];
    return g_str_has_prefix(typed, "~/")
               ? g_build_filename(g_get_home_dir(), typed + 2, NULL)
               : g_canonicalize_filename(typed, editor_project(self->window->editor)->folder);
}

// The outcome.

static void open_folder(Dialog *dialog G_GNUC_UNUSED, void *user, Problems *problems) {
    g_autofree char *folder = out_folder(user), *uri = g_filename_to_uri(folder, NULL, NULL);
    if (!g_app_info_launch_default_for_uri(uri, NULL, NULL)) {
        problems_error(problems, (Place){0}, "no file manager could be started; the folder is %s",
                       folder);
    }
}

static void run_game(Dialog *dialog G_GNUC_UNUSED, void *user, Problems *problems) {
    g_autofree char *folder = out_folder(user), *path = g_build_filename(folder, "game", NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GSubprocess) game = g_subprocess_new(G_SUBPROCESS_FLAGS_NONE, &error, path, NULL);
    if (!game) {
        problems_error(problems, (Place){0}, "%s; export again", error->message);
    }
}

static void add_messages(Exporting *self, Dialog *dialog, const char *messages) {
    OutputLog *log = output_log_new(self->window->editor);
    g_auto(GStrv) lines = g_strsplit(messages, "\n", 0);
    for (char **line = lines; *line; line++) {
        output_log_add(log, LOG_PLAIN, *line);
    }
    GtkWidget *frame =
        g_object_new(GTK_TYPE_FRAME, "child", log, "width-request", 720, "height-request", 200,
                     "vexpand", FALSE, "can-focus", FALSE, NULL);
    dialog_add(dialog, NULL, frame);
    output_log_show(log, true);
}

// As a failed build, so that Output keeps the errors and the code editor marks them.
static void show_in_output(EditorState *editor, const char *messages) {
    g_auto(GStrv) lines = g_strsplit(messages, "\n", 0);
    g_signal_emit_by_name(editor, "build-started");
    for (char **line = lines; *line; line++) {
        g_signal_emit_by_name(editor, "output", *line);
    }
    g_signal_emit_by_name(editor, "built", FALSE);
}

static void on_ended(void *user, const char *size, const char *messages) {
    Exporting *self = user;
    self->child = NULL;
    dialog_accept(self->dialog);
    bool is_linux = self->target == TARGET_LINUX;
    const char *body =
        size ? lt_intern("%s holds the game, %s in all.%s", self->folders[self->target], size,
                         self->target != TARGET_WEB
                             ? ""
                             : " Serve it from any web host, or zip it for itch.io.")
             : "Nothing was written. These messages stay under Output.";
    Dialog *dialog =
        dialog_new(GTK_WIDGET(self->window), size ? "Exported" : "The Export Failed", body, self);
    if (*messages) {
        add_messages(self, dialog, messages);
    }
    if (size) {
        dialog_add_button(dialog, "_Open Folder", NULL, open_folder);
    } else {
        show_in_output(self->window->editor, messages);
    }
    if (size && is_linux) {
        dialog_add_button(dialog, "_Run", NULL, run_game);
    }
    dialog_add_button(dialog, "_Close", "suggested-action", NULL);
    dialog_show(dialog);
}

// Progress.

static void on_progress(void *user, double fraction, const char *what) {
    Exporting *self = user;
    g_autofree char *text = g_strdup(what);
    text[0] = g_ascii_toupper(text[0]);
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->bar), fraction);
    gtk_label_set_text(GTK_LABEL(self->step), text);
}

static void start(Dialog *asking, void *user, Problems *problems) {
    Exporting *self = user;
    if (!*gtk_editable_get_text(dialog_kept(asking, "folder"))) {
        problems_error(problems, (Place){0}, "give a folder, such as dist/%s",
                       targets[self->target]);
        return;
    }
    g_autofree char *out = out_folder(self);
    self->zips = gtk_check_button_get_active(dialog_kept(asking, "zips"));
    g_autoptr(GError) error = NULL;
    self->child =
        export_child_start(editor_project(self->window->editor)->folder, targets[self->target], out,
                           self->zips, (ExportListener){on_progress, on_ended, self}, &error);
    if (!self->child) {
        problems_error(problems, (Place){0}, "%s; build or install Lathe again", error->message);
        return;
    }
    self->dialog =
        dialog_new(GTK_WIDGET(self->window),
                   lt_intern("Exporting for %s",
                             self->target == TARGET_WEB ? "the Web" : titles[self->target]),
                   NULL, self);
    self->bar = gtk_progress_bar_new();
    self->step = plain_label("Checking the project", "dim-label");
    gtk_label_set_max_width_chars(GTK_LABEL(self->step), 40);
    dialog_add(self->dialog, NULL, column_of(8, self->bar, self->step, NULL));
    dialog_add_button(self->dialog, "_Cancel", NULL, NULL);
    // However it closes: by its button, by Escape, or with the window.
    g_signal_connect_swapped(self->dialog, "unrealize", G_CALLBACK(stop), self);
    dialog_show(self->dialog);
}

static void save_and_start(Dialog *asking, void *user, Problems *problems) {
    const Exporting *self = user;
    if (window_save_all(self->window)) {
        start(asking, user, problems);
    }
}

// The question.

static void on_folder_typed(GtkEditable *entry, Exporting *self) {
    g_free(self->folders[self->target]);
    self->folders[self->target] = g_strdup(gtk_editable_get_text(entry));
}

static void on_target_chosen(GtkDropDown *choice, GParamSpec *spec G_GNUC_UNUSED, Dialog *dialog) {
    Exporting *self = dialog_kept(dialog, "exporting");
    self->target = gtk_drop_down_get_selected(choice);
    g_autofree char *folder = g_strdup(self->folders[self->target]);
    gtk_editable_set_text(dialog_kept(dialog, "folder"), folder);
}

static Exporting *exporting_of(EditorWindow *window) {
    Exporting *self = g_object_get_data(G_OBJECT(window), "exporting");
    if (!self) {
        self = g_new0(Exporting, 1);
        self->window = window;
        for (size_t i = 0; i < COUNT_OF(targets); i++) {
            self->folders[i] = g_strconcat("dist/", targets[i], NULL);
        }
        g_object_set_data_full(G_OBJECT(window), "exporting", self, exporting_free);
    }
    return self;
}

void window_export(EditorWindow *window) {
    Exporting *self = exporting_of(window);
    if (self->child) {
        return;
    }
    bool has_unsaved = false;
    AdwTabPage *tab = NULL;
    for (int i = 0; (tab = window_tab_at(window, i)); i++) {
        has_unsaved |= tab_is_dirty(tab);
    }
    Dialog *dialog = dialog_new(
        GTK_WIDGET(window), "Export the Game",
        has_unsaved ? "There are unsaved changes, and only what is saved is exported." : NULL,
        self);
    GtkEditable *folder = dialog_add_entry(dialog, "Folder", self->folders[self->target]);
    GtkWidget *choice = gtk_drop_down_new_from_strings(titles);
    gtk_drop_down_set_selected(GTK_DROP_DOWN(choice), self->target);
    dialog_add(dialog, "For", choice);
    GtkWidget *zips = g_object_new(GTK_TYPE_CHECK_BUTTON, "label",
                                   "Also as one zip file, to upload", "active", self->zips, NULL);
    dialog_add(dialog, "", zips);
    dialog_keep(dialog, "zips", zips);
    dialog_keep(dialog, "exporting", self);
    dialog_keep(dialog, "folder", folder);
    g_signal_connect(folder, "changed", G_CALLBACK(on_folder_typed), self);
    g_signal_connect(choice, "notify::selected", G_CALLBACK(on_target_chosen), dialog);
    dialog_add_button(dialog, "_Cancel", NULL, NULL);
    if (has_unsaved) {
        dialog_add_button(dialog, "Export _Only", NULL, start);
    }
    dialog_add_button(dialog, has_unsaved ? "_Save and Export" : "_Export", "suggested-action",
                      has_unsaved ? save_and_start : start);
    dialog_show(dialog);
}
