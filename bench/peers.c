// Lathe beside Godot and LÖVE. Their side of each workload is in the folder that LATHE_PEERS names,
// whose README.md defines the work and the values that it must end with.
#include "live_game.h"
#include "trial.h"

#include <stdio.h>

// Zero if the peer is not at hand.
static double time_peer(Peer peer, const char *workload, int count) {
    g_autofree char *program = g_find_program_in_path(peer == PEER_LOVE ? "love" : "godot3-runner");
    if (!program || !g_file_test(trial_peer_runner(), G_FILE_TEST_EXISTS)) {
        return 0;
    }
    const char *name = peer == PEER_LOVE ? "love" : "godot";
    g_autofree char *output = trial_capture(
        WORDS("python3", trial_peer_runner(), name, workload, lt_intern("%d", count)), NULL);
    return number_after(output, "\"ms\":");
}

static void compare_with_bare_loop(double own) {
    if (g_file_test(trial_peer_runner(), G_FILE_TEST_EXISTS)) {
        g_autofree char *output =
            trial_capture(WORDS("python3", trial_peer_runner(), "c", "update", "100000"), NULL);
        report_figure("a bare C loop over the same 100,000", number_after(output, "\"ms\":"), "ms");
        report_figure("  Lathe's step against that", own / number_after(output, "\"ms\":"),
                      "times");
    }
}

// LÖVE, which has no scene files, runs nearest to Lathe in time: that is the closer race.
static void race(Race race, const char *workload, int count) {
    race.peers[PEER_LOVE] = race.rival == PEER_LOVE ? time_peer(PEER_LOVE, workload, count) : 0;
    race.peers[PEER_GODOT] = time_peer(PEER_GODOT, workload, count);
    report_race(race);
}

static void race_trial(const char *what, Peer rival, double times, Trial trial) {
    Outcome own = trial_run(trial);
    race((Race){what, own.median, .rival = rival, times, own.least, own.most}, trial.workload,
         trial.count);
}

static void measure(void) {
    if (!g_file_test(trial_peer_runner(), G_FILE_TEST_EXISTS)) {
        printf("  There is no %s, so Lathe runs alone. Set LATHE_PEERS.\n", trial_peer_runner());
    }
    trial_run((Trial){"update", 10000, .runs = 1, .mean_x = 639.49});
    trial_run((Trial){"overlaps", 2000, .runs = 1, .mean_x = 717.77, .enters = 4574});
    trial_run((Trial){"sprites", 50000, .runs = 1, .without_driver = true, .mean_x = 640.38});

    Outcome step = trial_run((Trial){"update", 100000, .mean_x = 639.20});
    compare_with_bare_loop(step.median);
    race((Race){"100,000 scripted nodes, a step", step.median, .rival = PEER_LOVE, 2.5, step.least,
                step.most},
         "update", 100000);
    race_trial("10,000 moving triggers, a step", PEER_LOVE, 10,
               (Trial){"overlaps", 10000, .mean_x = 1598.79, .enters = 22174});
    Trial sprites = {"sprites", 10000, .mean_x = 639.49};
    race_trial("10,000 sprites, a frame", PEER_LOVE, 1.1, sprites);
    sprites.without_driver = true;
    Outcome share = trial_run(sprites);
    report_range("the engine's own share of a frame of 10,000 sprites", share.worked,
                 share.least_worked, share.most_worked, "ms", 0.6);
    race_trial("a scene of 10,000 scripted sprites, read from SJSON", PEER_GODOT, 6,
               (Trial){"load", .count = 10000, .is_sjson = true});
    race_trial("the same scene, read from XML", PEER_GODOT, 6, (Trial){"load", .count = 10000});
    Outcome start = trial_start_empty();
    race((Race){"an empty game, start to exit", start.median, .rival = PEER_LOVE, 1, start.least,
                start.most},
         "start", 0);
}

WORKLOAD(peers, "the same games in Lathe, Godot and LÖVE", measure)
