// Lathe beside Godot and LÖVE. Their side of each workload is in the folder that LATHE_PEERS names,
// whose README.md defines the work and the values that it must end with.
#include "bare_loop.h"
#include "live_game.h"
#include "trial.h"

#include <stdio.h>
#include <string.h>

enum { NODES = 100000, PART_BYTES = 128 }; // Those of a node and its script, in the world's heap.

// Zero if the peer is not at hand.
static Spread time_peer(const char *name, const char *needs, const char *workload, int count) {
    g_autofree char *program = g_find_program_in_path(needs);
    if (!program || !g_file_test(trial_peer_runner(), G_FILE_TEST_EXISTS)) {
        return (Spread){0};
    }
    g_autofree char *output = trial_capture(
        WORDS("python3", trial_peer_runner(), name, workload, lt_intern("%d", count)), NULL);
    SCOPED_VEC Samples runs = {0};
    char *at = strstr(output, "\"runs_ms\"");
    for (at = at ? strchr(at, '[') : NULL; at && *at && *at != ']';) {
        vec_push(runs, g_ascii_strtod(at + 1, &at));
    }
    if (!runs.count) {
        bench_fail("there are no runs in: %s", output);
    }
    return samples_spread(&runs);
}

static void compare_with_bare_loops(Spread own) {
    Spread bare = time_peer("c", "gcc", "update", NODES),
           limit = bare_loop_time(NODES, PART_BYTES, true);
    if (bare.median > 0) {
        report_range("a bare C loop over the same 100,000", bare.median, bare.least, bare.most,
                     "ms", 0);
        report_ratio("  Lathe's step against that", own, bare, "times", 0);
    }
    report_range("one over objects as large as nodes, that then looks for hitboxes", limit.median,
                 limit.least, limit.most, "ms", 0);
    report_ratio("  Lathe's step against that", own, limit, "times", 0);
}

// LÖVE, which has no scene files, runs nearest to Lathe in time: that is the closer race.
static void race(Race race, const char *workload, int count) {
    if (race.rival == PEER_LOVE) {
        race.peers[PEER_LOVE] = time_peer("love", "love", workload, count);
    }
    race.peers[PEER_GODOT] = time_peer("godot", "godot3-runner", workload, count);
    report_race(race);
}

static Spread race_trial(const char *what, Peer rival, double times, Trial trial) {
    Spread own = trial_run(trial).time;
    race((Race){what, own, rival, .times = times}, trial.workload, trial.count);
    return own;
}

static void measure(void) {
    if (!g_file_test(trial_peer_runner(), G_FILE_TEST_EXISTS)) {
        printf("  There is no %s, so Lathe runs alone. Set LATHE_PEERS.\n", trial_peer_runner());
    }
    trial_run((Trial){"update", 10000, .runs = 1, .mean_x = 639.49});
    trial_run((Trial){"overlaps", 2000, .runs = 1, .mean_x = 717.77, .enters = 4574});
    trial_run((Trial){"sprites", 50000, .runs = 1, .without_driver = true, .mean_x = 640.38});

    compare_with_bare_loops(race_trial("100,000 scripted nodes, a step", PEER_LOVE, 2.5,
                                       (Trial){"update", NODES, .mean_x = 639.20}));
    race_trial("10,000 moving triggers, a step", PEER_LOVE, 15,
               (Trial){"overlaps", 10000, .mean_x = 1598.79, .enters = 22174});
    Trial sprites = {"sprites", 10000, .mean_x = 639.49};
    race_trial("10,000 sprites, a frame", PEER_LOVE, 1.1, sprites);
    sprites.without_driver = true;
    Spread share = trial_run(sprites).worked;
    report_range("the engine's own share of a frame of 10,000 sprites", share.median, share.least,
                 share.most, "ms", 0.6);
    race_trial("a scene of 10,000 scripted sprites, read from SJSON", PEER_GODOT, 6,
               (Trial){"load", .count = 10000, .is_sjson = true});
    race_trial("the same scene, read from XML", PEER_GODOT, 6, (Trial){"load", .count = 10000});
    race_trial("the same, unchanged since the last run", PEER_GODOT, 12,
               (Trial){"load", .count = 10000, .is_unchanged = true});
    race((Race){"an empty game, start to exit", trial_start_empty(), PEER_LOVE, .times = 1},
         "start", 0);
}

WORKLOAD(peers, "the same games in Lathe, Godot and LÖVE", measure)
