#include "editor/ui/panels/output_problems.h"

#include "editor/model/processes/compiler_messages.h"

typedef struct {
    Problems last, next;
} Gathered;

static void gathered_free(void *data) {
    g_autofree Gathered *gathered = data;
    problems_free(&gathered->last);
    problems_free(&gathered->next);
}

static void on_started(EditorState *editor G_GNUC_UNUSED, Gathered *gathered) {
    problems_free(&gathered->next);
}

static void on_output(EditorState *editor, const char *line, Gathered *gathered) {
    g_autofree char *valid = g_utf8_make_valid(line, -1);
    compiler_messages_add(&gathered->next, editor_project(editor), valid);
}

static void on_built(EditorState *editor G_GNUC_UNUSED, gboolean ok G_GNUC_UNUSED,
                     Gathered *gathered) {
    problems_free(&gathered->last);
    problems_move(&gathered->last, &gathered->next);
}

const Problems *output_problems(EditorState *editor) {
    Gathered *gathered = g_object_get_data(G_OBJECT(editor), "output-problems");
    if (!gathered) {
        gathered = g_new0(Gathered, 1);
        g_object_set_data_full(G_OBJECT(editor), "output-problems", gathered, gathered_free);
        g_signal_connect(editor, "build-started", G_CALLBACK(on_started), gathered);
        g_signal_connect(editor, "output", G_CALLBACK(on_output), gathered);
        g_signal_connect(editor, "built", G_CALLBACK(on_built), gathered);
    }
    return &gathered->last;
}
