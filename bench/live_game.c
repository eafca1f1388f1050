#include "live_game.h"

#include "bench.h"
#include "tools/project/files.h"

#include <glib/gstdio.h>
#include <string.h>

LiveGame live_game_start(const char *folder) {
    return live_game_start_with(folder, "--headless", NULL);
}

LiveGame live_game_start_with(const char *folder, const char *option, const char *variable) {
    g_autofree char *lathe = files_installed("bin/lathe");
    g_autoptr(GError) error = NULL;
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE);
    LiveGame game = {.log = g_strconcat(folder, ".log", NULL)};
    g_unlink(game.log);
    g_subprocess_launcher_set_stderr_file_path(launcher, game.log);
    if (variable) {
        g_auto(GStrv) parts = g_strsplit(variable, "=", 2);
        g_subprocess_launcher_setenv(launcher, parts[0], parts[1], TRUE);
    }
    game.process = g_subprocess_launcher_spawn(launcher, &error, lathe, "run", folder, option,
                                               "--live", "--json", NULL);
    if (!game.process) {
        bench_fail("%s", error->message);
    }
    game.output = g_data_input_stream_new(g_subprocess_get_stdout_pipe(game.process));
    g_free(live_game_wait_for(&game, "\"ready\""));
    return game;
}

void live_game_stop(LiveGame *game) {
    g_output_stream_printf(g_subprocess_get_stdin_pipe(game->process), NULL, NULL, NULL, "quit\n");
    g_output_stream_close(g_subprocess_get_stdin_pipe(game->process), NULL, NULL);
    g_subprocess_wait(game->process, NULL, NULL);
    g_object_unref(game->output);
    g_object_unref(game->process);
    g_free(game->log);
}

char *live_game_wait_for(const LiveGame *game, const char *text) {
    for (;;) {
        g_autofree char *line = g_data_input_stream_read_line(game->output, NULL, NULL, NULL);
        if (!line || strstr(line, "\"build_failed\"") || strstr(line, "\"fault\"")) {
            bench_fail("the game never said %s; see %s", text, game->log);
        }
        if (strstr(line, text)) {
            return g_steal_pointer(&line);
        }
    }
}

void live_game_wait_until_optimised(const LiveGame *game) {
    for (bool is_done = false; !is_done; g_usleep(10000)) {
        g_output_stream_printf(g_subprocess_get_stdin_pipe(game->process), NULL, NULL, NULL,
                               "@status\n");
        g_autofree char *status = live_game_wait_for(game, "\"optimised\"");
        is_done = strstr(status, "\"optimised\":true") != NULL;
    }
}

double live_game_megabytes(const LiveGame *game) {
    const char *path = lt_intern("/proc/%s/status", g_subprocess_get_identifier(game->process));
    g_autofree char *status = NULL;
    g_file_get_contents(path, &status, NULL, NULL);
    return number_after(status ? status : "", "VmRSS:") * 1024 / 1e6;
}

double number_after(const char *text, const char *label) {
    const char *at = strstr(text, label);
    if (!at) {
        bench_fail("there is no %s in: %s", label, text);
    }
    return g_ascii_strtod(at + strlen(label), NULL);
}
