// Questions about the past of the platformer.
#include "bench.h"
#include "live_game.h"
#include "tools/project/files.h"

#include <string.h>

enum { ROUNDS = 9, MINUTE = 60 * LT_STEPS_PER_SECOND };

// Gives how long the reply took.
static double ask(const LiveGame *game, const char *line, const char *expected) {
    double start = milliseconds_now();
    g_output_stream_printf(g_subprocess_get_stdin_pipe(game->process), NULL, NULL, NULL, "%s\n",
                           line);
    g_autofree char *reply = live_game_wait_for(game, "{\"ok\":");
    if (!strstr(reply, expected)) {
        bench_fail("`%s` gave %s", line, reply);
    }
    return milliseconds_now() - start;
}

static void tell(const LiveGame *game, const char *line) {
    ask(game, line, "\"ok\":true");
}

static void jump(const LiveGame *game, int steps) {
    tell(game, "press jump");
    tell(game, "step 24");
    tell(game, "release jump");
    tell(game, lt_intern("step %d", steps - 24));
}

static void measure_why(const LiveGame *game) {
    tell(game, "press right");
    tell(game, "step 5");
    tell(game, "release right");
    for (int i = 0; i < 600; i++) {
        jump(game, MINUTE / 60);
    }
    Samples times = {0};
    for (int i = 0; i < ROUNDS; i++) {
        vec_push(times, ask(game, "why player().position.x", "scripts/player.c"));
        tell(game, "why player().position.y"); // So that the next is asked afresh.
    }
    report_spread("`why`, ten minutes back", &times, "ms", 1000);
    report_figure("`when`, the same", ask(game, "when game.step == 10", "\"value\":10"), "ms");
    vec_free(times);
}

// As the editor does while a number is dragged: the next save follows the reload.
static void measure_trail(const LiveGame *game, const char *folder) {
    g_autofree char *path = g_build_filename(folder, "scripts/player.c", NULL), *source = NULL;
    g_file_get_contents(path, &source, NULL, NULL);
    jump(game, 240);
    tell(game, "rewind 240");
    tell(game, "trail player()");
    Samples times = {0};
    for (int i = 1; i <= 3 * ROUNDS; i++) {
        g_autoptr(GString) text = g_string_new(source);
        if (!g_string_replace(text, "JUMP_SPEED = 325", lt_intern("JUMP_SPEED = %d", 325 + i), 1)) {
            bench_fail("the platformer has no JUMP_SPEED");
        }
        double start = milliseconds_now();
        bench_write(folder, "scripts/player.c", text->str, text->len);
        g_free(live_game_wait_for(game, "\"reloaded\""));
        ask(game, "@trails", "[250,");
        vec_push(times, milliseconds_now() - start);
    }
    report_spread("from saving a number to its new trail", &times, "ms", 100);
    vec_free(times);
}

static void measure(void) {
    g_autofree char *lathe = files_installed("bin/lathe"), *folder = files_installed("bench/past");
    files_remove(folder);
    g_autoptr(GSubprocess) maker =
        g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE, NULL, lathe, "new", folder,
                         "--template", "platformer", NULL);
    if (!maker || !g_subprocess_wait_check(maker, NULL, NULL)) {
        bench_fail("the platformer could not be copied");
    }
    LiveGame game = live_game_start(folder);
    tell(&game, "pause");
    tell(&game, "reload --restart");
    tell(&game, "load 01_fernwood");
    measure_why(&game);
    measure_trail(&game, folder);
    live_game_stop(&game);
}

WORKLOAD(past, "asking about ten minutes of the platformer", measure)
