// Makes a script's file, and hands its name on once a build has found it.
#include "editor/model/document/choices.h"
#include "editor/model/document/new_files.h"
#include "editor/ui/panels.h"
#include "editor/ui/widgets/dialog.h"

typedef struct {
    EditorState *editor;
    void (*made)(void *user, const char *name);
    void *user;
    const char *name;  // Interned. NULL while the dialog asks.
    const char *nodes; // Those that it was asked for, as selection_mark gives them.
} Request;

static const char *selection_mark(EditorState *editor) {
    const OpenScene *scene = editor_scene(editor);
    g_autoptr(GString) mark = g_string_new(scene ? open_scene_path(scene) : "");
    for (uint32_t i = 0; scene && i < open_scene_selection(scene)->count; i++) {
        g_string_append_printf(mark, " %u", open_scene_selection(scene)->items[i]);
    }
    return text_intern(mark->str);
}

static void forget(EditorState *editor, Request *request) {
    g_signal_handlers_disconnect_by_data(editor, request);
    g_object_set_data(G_OBJECT(editor), "new-script", NULL);
}

static void on_built(EditorState *editor, gboolean ok G_GNUC_UNUSED, Request *request) {
    const Type *type = type_as_written(request->name);
    Request done = *request;
    if (type) {
        forget(editor, request);
    }
    if (type && done.made && done.nodes == selection_mark(editor)) {
        done.made(done.user, type->name);
    }
}

static void create(Dialog *dialog, void *user, Problems *problems) {
    Request *request = user;
    EditorState *editor = request->editor;
    g_autofree char *name = g_strdup(gtk_editable_get_text(dialog_kept(dialog, "name")));
    GtkDropDown *bases = dialog_kept(dialog, "bases");
    const Type *base = NULL;
    if (bases && gtk_drop_down_get_selected(bases)) {
        const char *line = gtk_string_object_get_string(gtk_drop_down_get_selected_item(bases));
        base = type_by_name(strrchr(line, ' ') + 1);
    }
    const char *path = new_type_file(editor_project(editor), name, base, problems);
    if (path) {
        request->name = text_intern(g_strstrip(name));
        editor_open_text(editor, path, 0, 0);
        editor_build(editor);
        g_signal_connect(editor, "built", G_CALLBACK(on_built), request);
    }
}

static void ask_base(EditorState *editor, Dialog *dialog) {
    GtkStringList *names = gtk_string_list_new((const char *[]){"A script for any node", NULL});
    SCOPED_VEC Choices choices =
        choices_list(preview_palette(editor_preview(editor)), NULL, 0, "", CHOICES_BY_ORIGIN);
    VEC_EACH (choices, choice) {
        if (choice->kind->built_in) {
            gtk_string_list_append(names, lt_intern("A node type based on %s", choice->name));
        }
    }
    GtkWidget *bases = gtk_drop_down_new(G_LIST_MODEL(names), NULL);
    dialog_add(dialog, "Holds", bases);
    dialog_keep(dialog, "bases", bases);
}

void ask_for_new_script(EditorState *editor, GtkWidget *widget,
                        void (*made)(void *user, const char *name), void *user) {
    Request *request = g_object_get_data(G_OBJECT(editor), "new-script");
    if (request) {
        forget(editor, request);
    }
    request =
        g_memdup2(&(Request){editor, made, user, NULL, selection_mark(editor)}, sizeof *request);
    g_object_set_data_full(G_OBJECT(editor), "new-script", request, g_free);
    Dialog *dialog =
        dialog_new(GTK_WIDGET(gtk_widget_get_root(widget)), "New Script",
                   made ? "It joins the selected nodes once it has been built." : NULL, request);
    dialog_keep(dialog, "name", dialog_add_entry(dialog, "Name", ""));
    if (!made) {
        ask_base(editor, dialog);
    }
    dialog_add_button(dialog, "_Cancel", NULL, NULL);
    dialog_add_button(dialog, "C_reate", "suggested-action", create);
    dialog_show(dialog);
}
