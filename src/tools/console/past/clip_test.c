// A stretch of play as a test: a snapshot, the input, and assertions about how it ended.
#include "tools/console/past/past.h"

#include "runtime/nodes/3d/camera3d.h"
#include "tools/console/line_text.h"
#include "tools/live/history/input_json.h"
#include "tools/live/snapshot/snapshot.h"
#include "tools/syntax/json_writer.h"

#include <math.h>
#include <string.h>

static void add_input(GString *out, const History *history, uint64_t after, uint64_t last) {
    for (uint64_t step = after + 1, end = 0; step <= last; step = end) {
        InputFrame input = history_input(history, step), next = input;
        for (end = step; end <= last && input_frames_equal(&input, &next);) {
            next = history_input(history, MIN(end + 1, last));
            end++;
        }
        g_autoptr(GString) json = g_string_new("[");
        input_write(json, NULL, &input);
        g_string_append_printf(out, "input %s\nstep %" G_GUINT64_FORMAT "\n", json->str + 1,
                               end - step);
    }
}

// A number may be a little out, so that a harmless change to the code does not fail the test.
static void add_assertion(GString *out, Console *console, const Library *library,
                          const char *code) {
    double number = js_sample(console->js, library, code).number;
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    if (isfinite(number)) {
        g_ascii_formatd(text, sizeof text, "%.12g", round(number * 100) / 100 + 0);
        g_string_append_printf(out, "assert Math.abs((%s) - (%s)) < 0.01\n", code, text);
    }
}

static void add_position(GString *out, Console *console, const Library *library, const char *node) {
    for (const char *axis = game_is_3d() ? "xyz" : "xy"; *axis; axis++) {
        add_assertion(out, console, library, lt_intern("%s.position.%c", node, *axis));
    }
}

static void add_assertions(GString *out, Console *console, const Library *library) {
    json_add_string(g_string_append(out, "assert game.scene == "), lt_scene_name());
    g_string_append_c(out, '\n');
    add_position(out, console, library, "player()");
    VEC_EACH (console->past->trails, trail) {
        const LtNode *node = (*trail)->name ? lt_node_find(NULL, (*trail)->name) : NULL;
        if (node && node != lt_player()) {
            g_autoptr(GString) code = g_string_new("node(");
            json_add_string(code, (*trail)->name);
            add_position(out, console, library, g_string_append_c(code, ')')->str);
        }
    }
    VEC_EACH (console->past->plots, plot) {
        add_assertion(out, console, library, (*plot)->code);
    }
}

// NULL after failing the command.
static GString *snapshot_at(Console *console, Rerun *rerun, uint64_t step) {
    SnapshotFaults faults = {.refusal = "the history no longer has that step"};
    GString *snapshot = NULL;
    if (rerun_to_step(rerun, step)) {
        LiveHost then = *console->live;
        then.library = rerun->library;
        snapshot = snapshot_write(&then, &faults);
    }
    if (faults.refusal || snapshot->len > SYNTAX_MAX_BYTES) {
        console_fail(console, "the test's start cannot be saved: %s",
                     faults.refusal ? faults.refusal : "its snapshot would be over 64 MiB");
        g_autoptr(GString) refused G_GNUC_UNUSED = g_steal_pointer(&snapshot);
    }
    return snapshot;
}

// A test has only steps, so it starts after the last thing that changed the game in another way.
// Its assertions are of that input under the present code.
void clip_write_test(Console *console, const char *path, uint64_t after) {
    History *history = console->live->history;
    uint64_t last = world->step, start = MAX(after, history_last_change(history, last - 1));
    g_autofree char *state_path =
        g_strdup_printf("%.*s.snapshot.json", (int)(strrchr(path, '.') - path), path);
    g_autofree char *state_name = g_path_get_basename(state_path),
                    *folder = g_path_get_dirname(path), *quoted = line_quote(state_name);
    g_autoptr(GString) test = g_string_new(NULL);
    g_string_printf(test,
                    "# %" G_GUINT64_FORMAT " steps of play, and how they ended.\nrestore %s\n",
                    last - start, quoted);
    add_input(test, history, start, last);

    Present present = present_save(console->live->library);
    Rerun rerun = rerun_start_at_step(history, start);
    g_autoptr(GString) snapshot = snapshot_at(console, &rerun, start);
    while (snapshot && world->step < last && rerun_next(&rerun, NULL)) {
    }
    add_assertions(test, console, rerun.library);
    present_restore(&present);

    g_mkdir_with_parents(folder, 0777);
    if (snapshot && console_write_file(console, state_path, snapshot->str, snapshot->len) &&
        console_write_file(console, path, test->str, test->len)) {
        console_say(console, "saved steps %" G_GUINT64_FORMAT " to %" G_GUINT64_FORMAT " in %s%s",
                    start + 1, last, path,
                    start > after ? "; it starts after the last reload or change by hand" : "");
    }
}
