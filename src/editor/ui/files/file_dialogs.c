#include "editor/ui/files/file_dialogs.h"

#include "editor/ui/editor_files.h"
#include "editor/ui/widgets/dialog.h"
#include "runtime/base/text.h"
#include "tools/project/files.h"

#include <string.h>

static void on_files_chosen(GtkFileChooser *chooser, int response, EditorState *editor) {
    g_autoptr(GListModel) files = gtk_file_chooser_get_files(chooser);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (guint i = 0; response == GTK_RESPONSE_ACCEPT && i < g_list_model_get_n_items(files); i++) {
        g_autoptr(GFile) file = g_list_model_get_item(files, i);
        g_strv_builder_add_many(builder, g_file_peek_path(file), NULL);
    }
    g_auto(GStrv) paths = g_strv_builder_end(builder);
    g_auto(GStrv) imported = editor_import(editor, (const char *const *)paths,
                                           g_object_get_data(G_OBJECT(chooser), "folder"));
    if (*imported) {
        g_signal_emit_by_name(editor, "show-file", *imported);
    }
    g_object_unref(chooser);
}

void file_dialogs_import(EditorState *editor, GtkWidget *widget, const char *folder) {
    GtkFileChooserNative *chooser =
        gtk_file_chooser_native_new("Import", GTK_WINDOW(gtk_widget_get_root(widget)),
                                    GTK_FILE_CHOOSER_ACTION_OPEN, "_Import", NULL);
    gtk_file_chooser_set_select_multiple(GTK_FILE_CHOOSER(chooser), TRUE);
    g_object_set_data(G_OBJECT(chooser), "folder", folder ? (char *)text_intern(folder) : NULL);
    g_signal_connect_object(chooser, "response", G_CALLBACK(on_files_chosen), editor, 0);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

// From the folder that the dialog keeps. NULL after adding an error.
static const char *typed_path(Dialog *dialog, EditorState *editor, Problems *problems) {
    g_autofree char *name =
        g_strstrip(g_strdup(gtk_editable_get_text(dialog_kept(dialog, "name"))));
    g_autofree char *path = g_canonicalize_filename(name, dialog_kept(dialog, "folder"));
    if (!*name || files_is_hidden(strrchr(path, '/') + 1) ||
        project_relative(editor_project(editor), path) == path) {
        problems_error(problems, (Place){0},
                       "give a name inside the project, which does not start with a dot");
        return NULL;
    }
    return text_intern(path);
}

static void make_folder(Dialog *dialog, void *editor, Problems *problems) {
    const char *path = typed_path(dialog, editor, problems);
    g_auto(FilePlan) plan = {0};
    if (path && g_file_test(path, G_FILE_TEST_EXISTS)) {
        problems_error(problems, (Place){0}, "that is there already; choose another name");
    } else if (path) {
        file_plan_make_folder(&plan, path);
        if (editor_apply_plan(editor, &plan, "New Folder", NULL, problems)) {
            g_signal_emit_by_name(editor, "show-file", path);
        }
    }
}

static Dialog *ask(EditorState *editor, GtkWidget *widget, const char *title, const char *body,
                   const char *folder, const char *text) {
    Dialog *dialog = dialog_new(GTK_WIDGET(gtk_widget_get_root(widget)), title, body, editor);
    dialog_keep(dialog, "folder", text_intern(folder));
    dialog_keep(dialog, "name",
                dialog_add_entry(dialog, strchr(text, '/') ? "Path" : "Name", text));
    return dialog;
}

void file_dialogs_new_folder(EditorState *editor, GtkWidget *widget, const char *parent) {
    dialog_finish(ask(editor, widget, "New Folder", NULL, parent, ""), "C_reate", make_folder);
}

static void make_shader(Dialog *dialog, void *editor, Problems *problems) {
    static const char blank[] =
        "// Give this file to a node's Material. `color` is the picture's, at `uv`.\n"
        "vec4 shade(vec4 color, vec2 uv) {\n    return color;\n}\n";
    const char *path = typed_path(dialog, editor, problems);
    path = !path || g_str_has_suffix(path, ".glsl") ? path : lt_intern("%s.glsl", path);
    g_autoptr(GBytes) text = g_bytes_new_static(blank, strlen(blank));
    g_auto(FilePlan) plan = {0};
    if (path && g_file_test(path, G_FILE_TEST_EXISTS)) {
        problems_error(problems, (Place){0}, "that is there already; choose another name");
    } else if (path) {
        file_plan_write(&plan, path, NULL, text);
        if (editor_apply_plan(editor, &plan, "New Shader", NULL, problems)) {
            editor_open_text(editor, path, 3, 5);
        }
    }
}

void file_dialogs_new_shader(EditorState *editor, GtkWidget *widget) {
    dialog_finish(ask(editor, widget, "New Shader", NULL,
                      lt_intern("%s/assets", editor_project(editor)->folder), ""),
                  "C_reate", make_shader);
}

static void move(Dialog *dialog, void *editor, Problems *problems) {
    const char *from = dialog_kept(dialog, "path"), *to = typed_path(dialog, editor, problems);
    if (to && to != from && g_file_test(to, G_FILE_TEST_IS_DIR)) {
        to = lt_intern("%s%s", to, strrchr(from, '/'));
    }
    if (to && to != from && editor_move_file(editor, from, to, problems)) {
        g_signal_emit_by_name(editor, "show-file", to);
    }
}

void file_dialogs_move(EditorState *editor, GtkWidget *widget, const char *path, const char *to) {
    const Project *project = editor_project(editor);
    g_autofree char *folder = g_path_get_dirname(path);
    const char *name = strrchr(path, '/') + 1, *text = to ? project_relative(project, to) : name;
    Dialog *dialog =
        ask(editor, widget, lt_intern("%s %s", to ? "Move" : "Rename", name),
            lt_intern("Every scene, component, map and setting that names it follows.%s",
                      editor_has_unsaved(editor) ? " Your unsaved changes are saved first." : ""),
            to ? project->folder : folder, text);
    dialog_keep(dialog, "path", text_intern(path));
    dialog_finish(dialog, to ? "_Move" : "_Rename", move);
    const char *end = to ? strrchr(text, '/') : strrchr(text, '.');
    gtk_editable_select_region(dialog_kept(dialog, "name"), 0,
                               end  ? (int)g_utf8_strlen(text, end - text)
                               : to ? 0
                                    : -1);
}
