#include "editor/model/processes/gdb.h"

#include "editor/model/processes/gdb_record.h"
#include "runtime/base/text.h"

#include <gio/gio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_STUB_STEPS = 4 };

typedef void ResultFn(Gdb *gdb, const GdbValue *result, uint32_t number);

typedef struct {
    ResultFn *on_result;
    uint32_t number, look;
} Awaited;

struct Gdb {
    GdbListener listener;
    char *folder; // With no links in it, and a slash at its end.
    GdbStatus status;
    GPid wanted, refused; // Processes. The second could not be attached to.
    Breakpoints breakpoints;

    GSubprocess *child;
    GDataInputStream *output;
    GCancellable *freed;
    GQueue awaited;

    const char *thread; // That has stopped. Interned.
    uint32_t look;      // Counts stops and chosen frames, so that a late result can be dropped.
    GdbMove move;       // That is under way.
    int line;           // From which.
    int stub_steps;
    bool has_left_call; // On the way, it has come back out of one that is not the project's.
};

static void send(Gdb *gdb, ResultFn *on_result, uint32_t number, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

static void send(Gdb *gdb, ResultFn *on_result, uint32_t number, const char *format, ...) {
    g_autoptr(GString) line = g_string_new(NULL);
    WITH_ARGS(format, g_string_vprintf(line, format, args));
    g_string_append_c(line, '\n');
    g_queue_push_tail(&gdb->awaited,
                      g_memdup2(&(Awaited){on_result, number, gdb->look}, sizeof(Awaited)));
    // If gdb has gone, the end of its output says so.
    g_output_stream_write_all(g_subprocess_get_stdin_pipe(gdb->child), line->str, line->len, NULL,
                              NULL, NULL);
}

static void clear_locals(Gdb *gdb) {
    VEC_EACH (gdb->status.locals, local) {
        g_free(local->name);
        g_free(local->value);
    }
    vec_free(gdb->status.locals);
    gdb->look++;
}

static void set_state(Gdb *gdb, int state) {
    gdb->status.state = state;
    if (state != GDB_STOPPED) {
        vec_free(gdb->status.frames);
        clear_locals(gdb);
    }
    gdb->listener.changed(gdb->listener.user);
}

// Looking at a stopped game.

static void on_target(Gdb *gdb, const GdbValue *result, uint32_t index) {
    if (*gdb_text(result, "value") == '{') {
        g_free(gdb->status.locals.items[index].value);
        gdb->status.locals.items[index].value = g_strdup(gdb_text(result, "value"));
        gdb->listener.changed(gdb->listener.user);
    }
}

static void on_locals(Gdb *gdb, const GdbValue *result, uint32_t level) {
    for (const GdbValue *each = gdb_first(result, "variables"); each; each = each->next) {
        GdbLocal local = {g_strdup(gdb_text(each, "name")), g_strdup(gdb_text(each, "value"))};
        if (g_str_has_prefix(local.value, "0x") && !strchr(local.value, '"')) {
            send(gdb, on_target, gdb->status.locals.count,
                 "-data-evaluate-expression --thread %s --frame %u *%s", gdb->thread, level,
                 local.name);
        }
        vec_push(gdb->status.locals, local);
    }
    gdb->listener.changed(gdb->listener.user);
}

void gdb_choose_frame(Gdb *gdb, uint32_t index) {
    if (gdb->status.state == GDB_STOPPED && index < gdb->status.frames.count) {
        int level = gdb->status.frames.items[index].level;
        gdb->status.chosen = index;
        clear_locals(gdb);
        send(gdb, on_locals, (uint32_t)level,
             "-stack-list-variables --thread %s --frame %d --all-values", gdb->thread, level);
    }
}

// Moving on.

static void on_moved(Gdb *gdb, const GdbValue *result, uint32_t number G_GNUC_UNUSED) {
    if (g_str_equal(result->key, "^error")) {
        send(gdb, NULL, 0, "-exec-continue");
    }
}

static void run(Gdb *gdb, const char *command) {
    send(gdb, on_moved, 0, "-exec-%s --thread %s --frame 0", command, gdb->thread);
}

void gdb_move(Gdb *gdb, GdbMove move) {
    static const char *const commands[] = {"continue", "next", "step", "finish"};
    if (gdb->status.state == GDB_STOPPED) {
        gdb->move = move;
        gdb->line = gdb->status.frames.items[0].place.line;
        gdb->stub_steps = 0;
        gdb->has_left_call = false;
        set_state(gdb, GDB_RUNNING);
        run(gdb, commands[move]);
    }
}

static void read_frames(Gdb *gdb, const GdbValue *first) {
    gdb->status.frames.count = 0;
    for (const GdbValue *each = first; each; each = each->next) {
        g_autofree char *path = realpath(gdb_text(each, "fullname"), NULL);
        const char *file = gdb_text(each, "file");
        if (path && (g_str_has_prefix(path, gdb->folder) || g_str_has_prefix(file, "scripts/"))) {
            Place place = {text_intern(gdb_text(each, "fullname")),
                           (int)g_ascii_strtoll(gdb_text(each, "line"), NULL, 10), 1};
            vec_push(gdb->status.frames,
                     (GdbFrame){text_intern(gdb_text(each, "func")), place,
                                (int)g_ascii_strtoll(gdb_text(each, "level"), NULL, 10)});
        }
    }
}

// A step goes on until it is in the project's code again. A call between scripts passes through a
// stub, which gdb knows nothing of; and past the end of a hook there is only the engine.
static void on_stack(Gdb *gdb, const GdbValue *result, uint32_t is_at_breakpoint) {
    const GdbValue *top = gdb_first(result, "stack");
    read_frames(gdb, top);
    bool has_own = gdb->status.frames.count > 0;
    bool is_own = has_own && gdb->status.frames.items[0].level == 0;
    bool is_stub = top && g_str_equal(gdb_text(top, "func"), "??");
    int stub_steps = gdb->stub_steps;
    bool had_left_call =
        gdb->has_left_call && is_own && gdb->status.frames.items[0].place.line == gdb->line;
    gdb->stub_steps = is_stub ? stub_steps + 1 : 0;
    gdb->has_left_call = !is_own && !is_stub;
    if (is_own &&
        (is_at_breakpoint || !(stub_steps || (had_left_call && gdb->move == GDB_STEP_INTO)))) {
        gdb->status.state = GDB_STOPPED;
        gdb_choose_frame(gdb, 0);
        set_state(gdb, GDB_STOPPED);
    } else if (is_own) {
        run(gdb, stub_steps ? "next" : "step");
    } else if (is_stub && gdb->move == GDB_STEP_INTO && stub_steps < MOST_STUB_STEPS) {
        run(gdb, "step-instruction");
    } else {
        run(gdb, has_own && gdb->move != GDB_CONTINUE ? "finish" : "continue");
    }
}

// Attaching and leaving.

static void insert_breakpoints(Gdb *gdb) {
    send(gdb, NULL, 0, "-break-delete");
    VEC_EACH (gdb->breakpoints, place) {
        g_autofree char *file = g_strescape(place->file, NULL);
        send(gdb, NULL, 0,
             "-break-insert -f -c \"!*(char *)&lathe_is_repeating\" --source \"%s\" --line %d",
             file, place->line);
    }
}

// gdb detaches at the end of its input.
static void leave(Gdb *gdb) {
    g_output_stream_close(g_subprocess_get_stdin_pipe(gdb->child), NULL, NULL);
    set_state(gdb, GDB_LEAVING);
}

static void on_attached(Gdb *gdb, const GdbValue *result, uint32_t number G_GNUC_UNUSED) {
    if (g_str_equal(result->key, "^error")) {
        gdb->refused = gdb->wanted;
        gdb->listener.failed(gdb->listener.user,
                             lt_intern("gdb cannot stop the game: %s", gdb_text(result, "msg")));
        leave(gdb);
    }
}

static void on_started(Gdb *gdb, const GdbValue *result G_GNUC_UNUSED,
                       uint32_t number G_GNUC_UNUSED) {
    set_state(gdb, GDB_RUNNING);
}

static void on_stopped(Gdb *gdb, const GdbValue *record) {
    const char *reason = gdb_text(record, "reason");
    gdb->thread = text_intern(gdb_text(record, "thread-id"));
    if (g_str_has_prefix(reason, "exited")) {
        gdb->refused = gdb->wanted;
        leave(gdb);
    } else if (gdb->status.state == GDB_ATTACHING) {
        insert_breakpoints(gdb);
        send(gdb, on_started, 0, "-exec-continue");
    } else {
        send(gdb, on_stack, g_str_equal(reason, "breakpoint-hit"),
             "-stack-list-frames --thread %s 0 63", gdb->thread);
    }
}

static void take_line(Gdb *gdb, const char *line) {
    GdbValue *record = gdb_record_read(line);
    g_autofree Awaited *awaited = *line == '^' ? g_queue_pop_head(&gdb->awaited) : NULL;
    if (awaited && awaited->on_result && awaited->look == gdb->look) {
        awaited->on_result(gdb, record, awaited->number);
    } else if (g_str_equal(record->key, "*stopped")) {
        on_stopped(gdb, record);
    }
    gdb_value_free(record);
}

static void forget_child(Gdb *gdb) {
    g_clear_object(&gdb->output);
    g_clear_object(&gdb->child);
    g_queue_clear_full(&gdb->awaited, g_free);
}

static void follow_wishes(Gdb *gdb);

static void on_line(GObject *output, GAsyncResult *result, void *user) {
    g_autoptr(GError) error = NULL;
    g_autofree char *line =
        g_data_input_stream_read_line_finish(G_DATA_INPUT_STREAM(output), result, NULL, &error);
    Gdb *gdb = user;
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        return;
    }
    if (line) {
        if (gdb->status.state != GDB_LEAVING) {
            take_line(gdb, line);
        }
        g_data_input_stream_read_line_async(gdb->output, G_PRIORITY_DEFAULT, gdb->freed, on_line,
                                            gdb);
        return;
    }
    if (gdb->status.state != GDB_LEAVING) {
        gdb->refused = gdb->wanted;
        gdb->listener.failed(gdb->listener.user, "gdb has ended; play again to use breakpoints");
    }
    forget_child(gdb);
    set_state(gdb, GDB_ABSENT);
    follow_wishes(gdb);
}

static void attach(Gdb *gdb) {
    // The game handles its own faults.
    static const char *const settings[] = {
        "-gdb-set mi-async on",
        "-gdb-set confirm off",
        "-gdb-set debuginfod enabled off",
        "-gdb-set auto-solib-add off",
        "-gdb-set step-mode on",
        "-gdb-set print pretty on",
        "-gdb-set print max-depth 3",
        "-gdb-set print elements 64",
        "handle SIGSEGV SIGBUS SIGFPE SIGILL SIGABRT SIGPIPE SIGTERM nostop noprint pass"};
    gdb->child = g_subprocess_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                      G_SUBPROCESS_FLAGS_STDERR_SILENCE,
                                  NULL, "gdb", "--interpreter=mi3", "-nx", "-q", NULL);
    if (!gdb->child) {
        gdb->refused = gdb->wanted;
        gdb->listener.failed(gdb->listener.user, "breakpoints need gdb; install the package gdb");
        set_state(gdb, GDB_ABSENT);
        return;
    }
    set_state(gdb, GDB_ATTACHING);
    gdb->output = g_data_input_stream_new(g_subprocess_get_stdout_pipe(gdb->child));
    g_data_input_stream_read_line_async(gdb->output, G_PRIORITY_DEFAULT, gdb->freed, on_line, gdb);
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        send(gdb, NULL, 0, "%s", settings[i]);
    }
    send(gdb, on_attached, 0, "-target-attach %d", gdb->wanted);
}

static void follow_wishes(Gdb *gdb) {
    if (!gdb->child && gdb->wanted && gdb->wanted != gdb->refused && gdb->breakpoints.count) {
        attach(gdb);
    }
}

void gdb_use(Gdb *gdb, GPid process, const Breakpoints *breakpoints) {
    // Whoever takes away the breakpoint that has stopped the game may still want to step.
    bool stays = process == gdb->wanted && (breakpoints->count || gdb->status.state == GDB_STOPPED);
    gdb->wanted = process;
    gdb->breakpoints.count = 0;
    vec_push_all(gdb->breakpoints, *breakpoints);
    if (gdb->child && gdb->status.state != GDB_LEAVING && !stays) {
        leave(gdb);
    } else if (gdb->status.state == GDB_RUNNING || gdb->status.state == GDB_STOPPED) {
        insert_breakpoints(gdb);
    }
    follow_wishes(gdb);
}

const GdbStatus *gdb_status(const Gdb *gdb) {
    return &gdb->status;
}

Gdb *gdb_new(const char *project_folder, GdbListener listener) {
    g_autofree char *real = realpath(project_folder, NULL);
    Gdb *gdb = g_new(Gdb, 1);
    *gdb = (Gdb){listener, g_strconcat(real ? real : project_folder, "/", NULL),
                 .freed = g_cancellable_new()};
    return gdb;
}

void gdb_free(Gdb *gdb) {
    g_cancellable_cancel(gdb->freed);
    g_object_unref(gdb->freed);
    if (gdb->child) {
        g_output_stream_close(g_subprocess_get_stdin_pipe(gdb->child), NULL, NULL);
    }
    forget_child(gdb);
    clear_locals(gdb);
    vec_free(gdb->status.frames);
    vec_free(gdb->breakpoints);
    g_free(gdb->folder);
    g_free(gdb);
}
