// Lathe beside Godot and LÖVE. Their side of each workload is in the folder that LATHE_PEERS names,
// whose README.md defines the work and the values that it must end with.
#include "bare_loop.h"
#include "live_game.h"
#include "trial.h"

#include <stdio.h>

enum {
    ROUNDS = 5,
    NODES = 100000,
    PART_BYTES = 128
}; // Those of a node and its script, in the world's heap.

// Adds one run's milliseconds, unless the peer is not at hand.
static void time_peer(Samples *runs, const char *name, const char *needs, const char *workload,
                      int count) {
    g_autofree char *program = g_find_program_in_path(needs);
    if (program && g_file_test(trial_peer_runner(), G_FILE_TEST_EXISTS)) {
        g_autofree char *output = trial_capture(
            WORDS("python3", trial_peer_runner(), name, workload, lt_intern("%d", count)),
            WORDS("RUNS=1"));
        vec_push(*runs, number_after(output, "\"ms\":"));
    }
}

static void compare_with_bare_loops(Spread own) {
    SCOPED_VEC Samples runs = {0};
    for (int round = 0; round < ROUNDS; round++) {
        time_peer(&runs, "c", "gcc", "update", NODES);
    }
    if (runs.count) {
        report_spread("a bare C loop over the same 100,000", &runs, "ms", 0);
        report_ratio("  Lathe's step against that", own, samples_spread(&runs), "times", 0);
    }
    Spread limit = bare_loop_time(NODES, PART_BYTES, true);
    report_range("one over objects as large as nodes, that then looks for hitboxes", limit.median,
                 limit.least, limit.most, "ms", 0);
    report_ratio("  Lathe's step against that", own, limit, "times", 0);
}

// The engines take turns, since the machine's speed drifts. LÖVE has no scene files.
static Spread race(const char *what, Peer rival, double times, Trial trial) {
    SCOPED_VEC Samples own = {0}, love = {0}, godot = {0};
    trial.runs = 1;
    for (int round = 0; round < ROUNDS; round++) {
        vec_push(own, trial.count ? trial_run(trial).time.median : trial_start_empty());
        if (rival == PEER_LOVE) {
            time_peer(&love, "love", "love", trial.workload, trial.count);
        }
        time_peer(&godot, "godot", "godot3-runner", trial.workload, trial.count);
    }
    report_race(
        (Race){what,
               samples_spread(&own),
               rival,
               times,
               {[PEER_GODOT] = samples_spread(&godot), [PEER_LOVE] = samples_spread(&love)}});
    return samples_spread(&own);
}

static void measure(void) {
    if (!g_file_test(trial_peer_runner(), G_FILE_TEST_EXISTS)) {
        printf("  There is no %s, so Lathe runs alone. Set LATHE_PEERS.\n", trial_peer_runner());
    }
    trial_run((Trial){"update", 10000, .runs = 1, .mean_x = 639.49});
    trial_run((Trial){"overlaps", 2000, .runs = 1, .mean_x = 717.77, .enters = 4574});
    trial_run((Trial){"sprites", 50000, .runs = 1, .without_driver = true, .mean_x = 640.38});

    compare_with_bare_loops(race("100,000 scripted nodes, a step", PEER_LOVE, 2.5,
                                 (Trial){"update", NODES, .mean_x = 639.20}));
    race("10,000 moving triggers, a step", PEER_LOVE, 15,
         (Trial){"overlaps", 10000, .mean_x = 1598.79, .enters = 22174});
    Trial sprites = {"sprites", 10000, .mean_x = 639.49};
    race("10,000 sprites, a frame", PEER_LOVE, 1.1, sprites);
    sprites.without_driver = true;
    Spread share = trial_run(sprites).worked;
    report_range("the engine's own share of a frame of 10,000 sprites", share.median, share.least,
                 share.most, "ms", 0.6);
    race("a scene of 10,000 scripted sprites, read from SJSON", PEER_GODOT, 6,
         (Trial){"load", .count = 10000, .is_sjson = true});
    race("the same scene, read from XML", PEER_GODOT, 6, (Trial){"load", .count = 10000});
    race("the same, unchanged since the last run", PEER_GODOT, 12,
         (Trial){"load", .count = 10000, .is_unchanged = true});
    race("an empty game, start to exit", PEER_LOVE, 1, (Trial){.workload = "start"});
}

WORKLOAD(peers, "the same games in Lathe, Godot and LÖVE", measure)
