#include "tools/live/past/profile.h"

#include "runtime/game/game.h"
#include "runtime/world/observer.h"
#include "tools/live/past/call_name.h"
#include "tools/syntax/json_writer.h"

#include <time.h>

enum { DEEPEST = 64 };

// Times are in nanoseconds.
typedef struct {
    uint32_t row;
    int64_t start, in_calls;
} Interval;

typedef struct {
    Profile profile;
    ProfileOptions options;
    const Rerun *rerun;
    int64_t origin;
    GHashTable *rows_by_call; // Each is one more than its index.
    uintptr_t last_call;
    uint32_t last_row;
    Interval open[DEEPEST]; // The first is a phase.
    int depth;
    Frame frame;
} Profiler;

static int64_t nanoseconds(void) {
    struct timespec time = {0};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000000000 + time.tv_nsec;
}

static uint32_t row_named(Profiler *profiler, const char *name) {
    Profile *profile = &profiler->profile;
    const ProfileRow *row = vec_find(profile->rows, each, g_str_equal(each->name, name));
    if (row) {
        return (uint32_t)(row - profile->rows.items);
    }
    vec_push(profile->rows, (ProfileRow){.name = text_intern(name)});
    return profile->rows.count - 1;
}

static void add_event(Profiler *profiler, const char *name, int64_t start, int64_t end) {
    GString *out = profiler->options.trace;
    profiler->profile.is_trace_cut |= out && out->len > MOST_TRACE_BYTES;
    if (out && !profiler->profile.is_trace_cut) {
        json_open(out, NULL, '{');
        json_put_text(out, "name", name);
        // As whole numbers with an exponent, which need no decimal point from the locale.
        g_string_append_printf(out,
                               ",\"ph\":\"X\",\"pid\":1,\"tid\":1,\"ts\":%" G_GINT64_FORMAT
                               "e-3,\"dur\":%" G_GINT64_FORMAT "e-3}",
                               start - profiler->origin, end - start);
    }
}

static void open_interval(Profiler *profiler, uint32_t row) {
    if (profiler->depth++ < DEEPEST) {
        profiler->open[profiler->depth - 1] = (Interval){row, nanoseconds(), 0};
    }
}

static void close_interval(void *user) {
    Profiler *profiler = user;
    int64_t end = nanoseconds();
    if (--profiler->depth >= DEEPEST) {
        return;
    }
    Interval *interval = &profiler->open[profiler->depth];
    ProfileRow *row = &profiler->profile.rows.items[interval->row];
    row->milliseconds += (double)(end - interval->start - interval->in_calls) / 1e6;
    row->calls++;
    if (profiler->options.trace) {
        add_event(profiler, row->name, interval->start, end);
        end = nanoseconds();
    }
    if (profiler->depth) {
        interval[-1].in_calls += end - interval->start;
    }
}

static void close_all(Profiler *profiler) {
    while (profiler->depth) {
        close_interval(profiler);
    }
}

static void on_phase(void *user, const char *name) {
    Profiler *profiler = user;
    if (profiler->depth <= 1) {
        close_all(profiler);
        open_interval(profiler, row_named(profiler, name));
    }
}

static void on_call(void *user, const void *self, HookFn fn) {
    Profiler *profiler = user;
    const Type *type = call_type(self);
    uintptr_t call = (uintptr_t)fn ^ (uintptr_t)(type ? type->id : 0) << 48;
    if (call != profiler->last_call) {
        uint32_t row = GPOINTER_TO_UINT(g_hash_table_lookup(profiler->rows_by_call, (void *)call));
        if (!row) {
            row = row_named(profiler, call_name(profiler->rerun->library, type, fn)) + 1;
            g_hash_table_insert(profiler->rows_by_call, (void *)call, GUINT_TO_POINTER(row));
        }
        profiler->last_call = call;
        profiler->last_row = row - 1;
    }
    open_interval(profiler, profiler->last_row);
}

static void draw(void *user) {
    observe_phase("drawing");
    game_draw(&((Profiler *)user)->frame, &(FrameStyle){.blend = 1, .scale = 1});
}

static bool measure_step(Profiler *profiler, Rerun *rerun) {
    Observer own = {on_phase, on_call, close_interval, .user = profiler};
    int64_t start = nanoseconds();
    observer = &own;
    bool ok = rerun_next(rerun, NULL);
    close_all(profiler);
    if (ok && !rerun->has_jumped && profiler->options.draws) {
        g_auto(Fault) fault = {0};
        ok = guard_run(rerun->library, draw, profiler, &fault);
        close_all(profiler);
    }
    observer = NULL;
    profiler->profile.steps += ok && !rerun->has_jumped;
    add_event(profiler, lt_format("step %" G_GUINT64_FORMAT, world->step), start, nanoseconds());
    return ok;
}

static int compare_rows(const void *a, const void *b) {
    return COMPARE(((const ProfileRow *)b)->milliseconds, ((const ProfileRow *)a)->milliseconds);
}

Profile profile_steps(History *history, ProfileOptions options) {
    Rerun rerun = rerun_start_at_step(history, options.after);
    rerun_to_step(&rerun, options.after);
    g_autoptr(GHashTable) rows_by_call = g_hash_table_new(NULL, NULL);
    Profiler profiler = {.options = options, &rerun, nanoseconds(), rows_by_call};
    while (
        world->step < options.last &&
        (rerun_next_change(&rerun) ? rerun_next(&rerun, NULL) : measure_step(&profiler, &rerun))) {
    }
    frame_free(&profiler.frame);
    vec_sort(profiler.profile.rows, compare_rows);
    return profiler.profile;
}
