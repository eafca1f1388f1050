// Rigid bodies beside Box2D, changing tiles, and finding paths, each in an exported game.
#include "live_game.h"
#include "tools/project/files.h"
#include "trial.h"

enum { ROUNDS = 3 };

static char *play(const char *const *variables) {
    return trial_capture(
        WORDS(trial_games("physics-export/game"), "--headless", "--steps", "100000"), variables);
}

static double time_pyramids(const char *const *variables) {
    g_autofree char *output = play(variables);
    return number_after(output, "\"ms\":");
}

// Zero if the peer is not at hand.
static double time_box2d(void) {
    if (!g_file_test(trial_peer_runner(), G_FILE_TEST_EXISTS) ||
        !g_file_test("/usr/include/box2d", G_FILE_TEST_IS_DIR)) {
        return 0;
    }
    g_autofree char *output =
        trial_capture(WORDS("python3", trial_peer_runner(), "box2d", "pyramid", "100"), NULL);
    return number_after(output, "\"ms\":");
}

static double time_heavy_pyramid(void) {
    const char *project = trial_games("physics"), settings[] = "format = 1\nname = \"Physics\"\n";
    g_autofree char *lathe = files_installed("bin/lathe");
    bench_write(project, "lathe.toml", settings, sizeof settings - 1);
    g_free(trial_capture(WORDS(lathe, "export", project, "-o", trial_games("heavy-export")), NULL));
    g_autofree char *output = trial_capture(
        WORDS(trial_games("heavy-export/game"), "--headless", "--steps", "1000"), NULL);
    return number_after(output, "\"ms\":");
}

static void measure_bodies(void) {
    SCOPED_VEC Samples own = {0}, growth = {0}, asleep = {0}, tenfold = {0};
    double sag = 0, peer = 0;
    for (int round = 0; round < ROUNDS; round++) {
        g_autofree char *output = play(NULL);
        vec_push(own, number_after(output, "\"ms\":"));
        sag = number_after(output, "\"sag\":");
        peer = round == ROUNDS / 2 ? time_box2d() : peer;
        vec_push(growth,
                 time_pyramids(WORDS("ROWS=31", "PYRAMIDS=10")) / time_pyramids(WORDS("ROWS=31")));
        vec_push(tenfold, time_pyramids(WORDS("PYRAMIDS=10")) / own.items[round]);
        vec_push(asleep, 100 * time_pyramids(WORDS("SLEEP=1")) / own.items[round]);
    }
    report_spread("a pyramid of 5,050 boxes, a step", &own, "ms", 0);
    if (peer) {
        report_figure("  Box2D 2.4.1's", peer, "ms");
        report_ratio("  against that, where 18.2% is 5.5 times its speed", samples_spread(&own),
                     (Spread){peer, peer, peer}, "%", 100 / 5.5);
    }
    report_target("  how far its top has sunk", sag, "pixels", 16);
    report_figure("  under the default gravity, which takes 20 substeps", time_heavy_pyramid(),
                  "ms");
    report_spread("  asleep, against awake", &asleep, "%", 0);
    report_spread("4,960 boxes against 496", &growth, "times", 13);
    report_spread("50,500 against 5,050", &tenfold, "times", 13);
}

static void measure_tiles(void) {
    struct {
        const char *key, *what, *unit;
        double most;
        Samples samples;
    } rows[] = {
        {"set", "changing a cell of a 4,096 by 4,096 map", .unit = "µs"},
        {"ray", "  with a ray that then hits the new wall", .unit = "µs"},
        {"ms", "a path across a 512 by 512 maze, after a change", "ms", .most = 5},
        {"longest", "  the longest that it has", .unit = "ms"},
        {"first", "  that one as the first, which also reads the tiles", .unit = "ms"},
        {"field", "  a flow field over it, for 1,000 agents", .unit = "ms"},
        {"agents", "  the same agents, while their goal stays in its cell", .unit = "ms"},
    };
    for (int round = 0; round < ROUNDS; round++) {
        g_autofree char *mine = play(WORDS("SCENE=mine")), *maze = play(WORDS("SCENE=maze"));
        if (number_after(mine, "\"hits\":") < 990 || number_after(maze, "\"corners\":") < 1000) {
            bench_fail("the rays or the paths went wrong:\n%s%s", mine, maze);
        }
        for (size_t i = 0; i < COUNT_OF(rows); i++) {
            vec_push(rows[i].samples,
                     number_after(i < 2 ? mine : maze, lt_intern("\"%s\":", rows[i].key)));
        }
    }
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        report_spread(rows[i].what, &rows[i].samples, rows[i].unit, rows[i].most);
        vec_free(rows[i].samples);
    }
}

static void measure(void) {
    measure_bodies();
    measure_tiles();
}

WORKLOAD(physics, "rigid bodies, tiles and paths", measure)
