// What keeping the past costs each step of the big project, and how long going back takes.
#include "bench.h"
#include "big_project.h"
#include "runtime/base/log.h"
#include "runtime/base/print.h"
#include "tools/live/live_host.h"

enum { ROUNDS = 15, STEPS = 600, REWINDS = 100, RELOADS = 3, MINUTE = 60 * LT_STEPS_PER_SECOND };

static const InputFrame no_input;

static void go_to(LiveHost *live, uint64_t step) {
    char *refusal = live_host_go_to(live, step);
    if (refusal) {
        bench_fail("%s", refusal);
    }
}

static double time_steps(LiveHost *live, int steps, bool with_history) {
    double start = milliseconds_worked();
    for (int i = 0; i < steps; i++) {
        with_history ? live_host_step(live, &no_input) : game_step(&no_input);
    }
    return (milliseconds_worked() - start) / steps;
}

// Each round runs the very same steps twice.
static void measure_steps(LiveHost *live) {
    Samples bare = {0}, added = {0};
    for (int round = 0; round < ROUNDS; round++) {
        uint64_t start = world->step;
        double without = time_steps(live, STEPS, false);
        go_to(live, start);
        vec_push(bare, without);
        vec_push(added, 100 * (time_steps(live, STEPS, true) / without - 1));
    }
    report_spread("a step without history", &bare, "ms", 0);
    report_spread("history adds", &added, "%", 10);
    vec_free(bare);
    vec_free(added);
}

static void reload(LiveHost *live, int version) {
    const Library *old = live->library;
    big_project_save(version, version);
    live_host_ask_for_build(live, REQUEST_RELOAD);
    while (live->library == old) {
        g_usleep(1000);
        live_host_take_changes(live);
        if (live->build_errors) {
            bench_fail("the reload failed");
        }
    }
}

// Each starts from the present, so that it gains nothing from the keyframes of the one before.
static Samples time_rewinds(LiveHost *live, uint64_t first, uint64_t span, int count) {
    Samples times = {0};
    for (int i = 0; i < count; i++) {
        go_to(live, history_last(live->history));
        double start = milliseconds_now();
        go_to(live, first + (span - 1) * (uint64_t)(i * 37 % count) / (uint64_t)(count - 1));
        vec_push(times, milliseconds_now() - start);
    }
    return times;
}

// Most of the steps that it goes to ran older code, so their state has to be migrated too.
static void measure_rewinds(LiveHost *live) {
    time_steps(live, 10 * MINUTE - RELOADS * STEPS / 4 - (int)world->step, true);
    for (int version = 1; version <= RELOADS; version++) {
        reload(live, version);
        print_mute(true); // Of the new version. A rewind turns it off again.
        time_steps(live, STEPS / 4, true);
    }
    uint64_t last = history_last(live->history);
    report_figure("the history reaches back",
                  (double)(last - history_first(live->history)) / MINUTE, "minutes");
    report_target("  and its keyframes take", (double)keyframes_bytes() / (1 << 20), "MiB",
                  HISTORY_BUDGET >> 20);
    Samples times = time_rewinds(live, last - MINUTE, MINUTE, REWINDS);
    report_spread("a rewind within the last minute, across reloads", &times, "ms", 0);
    report_target("  at worst", samples_most(&times), "ms", 100);
    vec_free(times);
    times = time_rewinds(live, 0, last - MINUTE, REWINDS / 10);
    report_spread("a rewind to the nine minutes before", &times, "ms", 0);
    report_figure("  at worst", samples_most(&times), "ms");
    vec_free(times);
}

static void measure(void) {
    log_set_level(LT_LOG_WARNING);
    g_autoptr(LiveHost) live = live_host_open(big_project_write(BIG_SCRIPTS), false);
    if (!live || !live_host_start_game(live, NULL)) {
        bench_fail("the big project did not start");
    }
    measure_steps(live);
    measure_rewinds(live);
}

WORKLOAD(history, "keeping the past of 10,000 moving nodes, and going back", measure)
