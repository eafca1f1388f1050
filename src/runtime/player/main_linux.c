// An exported game's command line, on Linux. Its pack lies beside it.
#include "runtime/player/player.h"

#include "runtime/base/log.h"

#include <SDL_messagebox.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2 };

static const char usage[] = "Usage: game [OPTIONS]\n\n"
                            "  --steps N          run N steps as fast as possible, then exit\n"
                            "  --screenshot FILE  save the last frame as a PNG\n"
                            "  --headless         open no window\n"
                            "  --no-vsync         draw as often as possible\n\n"
                            "F11 or Alt+Enter fills the screen.\n";

// The value of the flag at `**words`, as `--flag VALUE` or `--flag=VALUE`, or NULL.
static const char *value_of(const char *flag, char ***words) {
    const char *rest = strncmp(**words, flag, strlen(flag)) == 0 ? **words + strlen(flag) : "?";
    return *rest == '=' ? rest + 1 : !*rest && (*words)[1] ? *++*words : NULL;
}

static bool read_flag(char ***words, LoopOptions *options) {
    const char *value = NULL;
    if (strcmp(**words, "--headless") == 0) {
        return options->headless = true;
    }
    if (strcmp(**words, "--no-vsync") == 0) {
        return options->no_vsync = true;
    }
    if ((value = value_of("--screenshot", words))) {
        options->screenshot = value;
        return true;
    }
    char *end = NULL;
    value = value_of("--steps", words);
    options->steps = value ? strtoll(value, &end, 10) : -1;
    return options->steps >= 0 && end != value && !*end;
}

// False after logging why not.
static bool open_pack(LoopOptions *options) {
    char folder[OS_LONGEST_PATH];
    const char *path = lt_intern("%s/" PLAYER_PACK, os_program_folder(folder) ? "." : folder);
    const void *bytes = NULL;
    size_t size = 0;
    int error = os_map_file(path, &size, &bytes);
    if (error) {
        lt_log(LT_LOG_ERROR, "cannot read %s (%s); keep all of the game's files together", path,
               strerror(error));
    }
    return !error && player_open(bytes, size, path, save_folder_store, options);
}

static char last_line[1024];

static void keep_line(const char *line) {
    fprintf(stderr, "%s\n", line);
    snprintf(last_line, sizeof last_line, "%s", line);
}

int main(int count, char **words) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    LoopOptions options = {.steps = -1};
    for (char **word = words + (count > 0); *word; word++) {
        if (strcmp(*word, "--help") == 0 || strcmp(*word, "-h") == 0) {
            fputs(usage, stdout);
            return 0;
        }
        if (!read_flag(&word, &options)) {
            fprintf(stderr, "error: cannot use '%s' here\n\n%s", *word, usage);
            return EXIT_USAGE;
        }
    }
    if (options.headless && options.screenshot) {
        lt_log(LT_LOG_ERROR, "--screenshot needs a window; drop --headless");
        return EXIT_USAGE;
    }
    log_set_sink(keep_line);
    bool ok = open_pack(&options) && loop_run(&options);
    player_close();
    if (!ok && count == 1 && !os_is_stderr_read()) {
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "The game cannot start", last_line, NULL);
    }
    return ok ? 0 : EXIT_FAILURE;
}
