// What Materials and meshes cost, and how soon a saved shader is on the screen.
#include "live_game.h"
#include "trial.h"

#include <string.h>

enum { ROUNDS = 5, SAVES = 15 };

static double engine_time(const char *workload) {
    return trial_run((Trial){workload, 10000, .runs = 1, .without_driver = true, .mean_x = 639.49})
        .worked.median;
}

static void measure_crowds(void) {
    SCOPED_VEC Samples plain = {0}, ratios = {0}, meshes = {0};
    for (int round = 0; round < ROUNDS; round++) {
        vec_push(plain, engine_time("sprites"));
        vec_push(ratios, engine_time("shaded") / plain.items[round]);
        vec_push(meshes, engine_time("meshes"));
    }
    report_spread("the engine's share of a frame: 10,000 plain sprites", &plain, "ms", 0);
    report_spread("  10,000 that share a Material, against that", &ratios, "times", 1.5);
    report_spread("  10,000 copies of a mesh", &meshes, "ms", 2);
}

// The game answers the console between frames, so its second answer follows a whole one.
static void await_frame(const LiveGame *game) {
    for (int i = 0; i < 2; i++) {
        g_output_stream_printf(g_subprocess_get_stdin_pipe(game->process), NULL, NULL, NULL,
                               "@status\n");
        g_free(live_game_wait_for(game, "\"optimised\""));
    }
}

static void measure_saves(void) {
    SCOPED_VEC Samples times = {0};
    LiveGame game = live_game_start_with(trial_games("crowd"), "--scene=shader", trial_display());
    live_game_wait_until_optimised(&game);
    for (int i = 0; i < SAVES; i++) {
        const char *text = lt_intern("vec4 shade(vec4 color, vec2 uv) { return color * %f; }\n",
                                     g_random_double()); // So that the driver has not kept it.
        g_usleep(g_random_int_range(200, 300) * 1000UL);
        double start = milliseconds_now();
        bench_write(trial_games("crowd"), "assets/saved.glsl", text, strlen(text));
        g_free(live_game_wait_for(&game, "\"file_reloaded\""));
        await_frame(&game);
        vec_push(times, milliseconds_now() - start);
    }
    live_game_stop(&game);
    report_spread("from saving a shader to a frame that has it", &times, "ms", 100);
    report_figure("  at worst", samples_most(&times), "ms");
}

static void measure(void) {
    measure_crowds();
    measure_saves();
}

WORKLOAD(drawing, "Materials, meshes and saved shaders", measure)
