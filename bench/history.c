// What keeping the past costs each step of the big project, and how long going back takes.
#include "bench.h"
#include "big_project.h"
#include "runtime/base/log.h"
#include "runtime/base/print.h"
#include "tools/live/live_host.h"

enum { ROUNDS = 15, STEPS = 600, REWINDS = 100, RELOADS = 3, MINUTE = 60 * LT_STEPS_PER_SECOND };

static const InputFrame no_input;

static void go_to(Workshop *workshop, uint64_t step) {
    char *refusal = workshop_go_to(workshop, step);
    if (refusal) {
        bench_fail("%s", refusal);
    }
}

static double time_steps(Workshop *workshop, int steps, bool with_history) {
    double start = milliseconds_worked();
    for (int i = 0; i < steps; i++) {
        with_history ? workshop_step(workshop, &no_input) : game_step(&no_input);
    }
    return (milliseconds_worked() - start) / steps;
}

// Each round runs the very same steps twice.
static void measure_steps(Workshop *workshop) {
    Samples bare = {0}, added = {0};
    for (int round = 0; round < ROUNDS; round++) {
        uint64_t start = world->step;
        double without = time_steps(workshop, STEPS, false);
        go_to(workshop, start);
        vec_push(bare, without);
        vec_push(added, 100 * (time_steps(workshop, STEPS, true) / without - 1));
    }
    report_figure("a step without history", samples_median(&bare), "ms");
    report_target("history adds", samples_median(&added), "%", 10);
    vec_free(bare);
    vec_free(added);
}

static void reload(Workshop *workshop, int version) {
    const Library *old = workshop->library;
    big_project_save(version, version);
    workshop_ask_for_build(workshop, REQUEST_RELOAD);
    while (workshop->library == old) {
        g_usleep(1000);
        workshop_take_changes(workshop);
        if (workshop->build_errors) {
            bench_fail("the reload failed");
        }
    }
}

// Each starts from the present, so that it gains nothing from the keyframes of the one before.
static Samples time_rewinds(Workshop *workshop, uint64_t first, uint64_t span, int count) {
    Samples times = {0};
    for (int i = 0; i < count; i++) {
        go_to(workshop, history_last(workshop->history));
        double start = milliseconds_now();
        go_to(workshop, first + (span - 1) * (uint64_t)(i * 37 % count) / (uint64_t)(count - 1));
        vec_push(times, milliseconds_now() - start);
    }
    return times;
}

// Most of the steps that it goes to ran older code, so their state has to be migrated too.
static void measure_rewinds(Workshop *workshop) {
    time_steps(workshop, 10 * MINUTE - RELOADS * STEPS / 4 - (int)world->step, true);
    for (int version = 1; version <= RELOADS; version++) {
        reload(workshop, version);
        print_mute(true); // Of the new version. A rewind turns it off again.
        time_steps(workshop, STEPS / 4, true);
    }
    uint64_t last = history_last(workshop->history);
    report_figure("the history reaches back",
                  (double)(last - history_first(workshop->history)) / MINUTE, "minutes");
    report_target("  and its keyframes take", (double)keyframes_bytes() / (1 << 20), "MiB",
                  HISTORY_BUDGET >> 20);
    Samples times = time_rewinds(workshop, last - MINUTE, MINUTE, REWINDS);
    report_figure("a rewind within the last minute, across reloads", samples_median(&times), "ms");
    report_target("  at worst", samples_most(&times), "ms", 100);
    vec_free(times);
    times = time_rewinds(workshop, 0, last - MINUTE, REWINDS / 10);
    report_figure("a rewind to the nine minutes before", samples_median(&times), "ms");
    report_figure("  at worst", samples_most(&times), "ms");
    vec_free(times);
}

static void measure(void) {
    log_set_level(LT_LOG_WARNING);
    g_autoptr(Workshop) workshop = workshop_open(big_project_write(BIG_SCRIPTS), false);
    if (!workshop || !workshop_start_game(workshop, NULL)) {
        bench_fail("the big project did not start");
    }
    measure_steps(workshop);
    measure_rewinds(workshop);
}

WORKLOAD(history, "keeping the past of 10,000 moving nodes, and going back", measure)
