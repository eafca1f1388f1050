#include "editor/ui/panels/output_problems.h"

#include "editor/model/processes/compiler_messages.h"

typedef struct {
    Problems last, next;
} Gathered;

static void gathered_free(void *data) {
    Gathered *gathered = data;
    problems_free(&gathered->last);
    problems_free(&gathered->next);
    g_free(gathered);
}

static void on_started(Studio *studio G_GNUC_UNUSED, Gathered *gathered) {
    problems_free(&gathered->next);
}

static void on_output(Studio *studio, const char *line, Gathered *gathered) {
    g_autofree char *valid = g_utf8_make_valid(line, -1);
    compiler_messages_add(&gathered->next, studio_project(studio), valid);
}

static void on_built(Studio *studio G_GNUC_UNUSED, gboolean ok G_GNUC_UNUSED, Gathered *gathered) {
    problems_free(&gathered->last);
    problems_move(&gathered->last, &gathered->next);
}

const Problems *output_problems(Studio *studio) {
    Gathered *gathered = g_object_get_data(G_OBJECT(studio), "output-problems");
    if (!gathered) {
        gathered = g_new0(Gathered, 1);
        g_object_set_data_full(G_OBJECT(studio), "output-problems", gathered, gathered_free);
        g_signal_connect(studio, "build-started", G_CALLBACK(on_started), gathered);
        g_signal_connect(studio, "output", G_CALLBACK(on_output), gathered);
        g_signal_connect(studio, "built", G_CALLBACK(on_built), gathered);
    }
    return &gathered->last;
}
