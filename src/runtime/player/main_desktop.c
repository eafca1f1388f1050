// An exported game's command line, on Linux and Windows. Its pack lies beside it.
#include "runtime/player/player.h"

#include "runtime/base/log.h"
#include "runtime/player/crash_reports.h"

#include <SDL_messagebox.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2 };

static const char usage[] = "Usage: game [OPTIONS]\n\n"
                            "  --steps N          run N steps as fast as possible, then exit\n"
                            "  --screenshot FILE  save the last frame as a PNG\n"
                            "  --record FILE      write a recording of the play\n"
                            "  --replay FILE      play a recording, then go on with live input\n"
                            "  --headless         open no window\n"
                            "  --no-vsync         draw as often as possible\n\n"
                            "F11 or Alt+Enter fills the screen.\n";

// The value of the flag at `**words`, as `--flag VALUE` or `--flag=VALUE`, or NULL.
static const char *value_of(const char *flag, char ***words) {
    const char *rest = strncmp(**words, flag, strlen(flag)) == 0 ? **words + strlen(flag) : "?";
    return *rest == '=' ? rest + 1 : !*rest && (*words)[1] ? *++*words : NULL;
}

static const char *record_path, *replay_path;

static bool read_flag(char ***words, LoopOptions *options) {
    const char *value = NULL;
    if (strcmp(**words, "--headless") == 0) {
        return options->headless = true;
    }
    if (strcmp(**words, "--no-vsync") == 0) {
        return options->no_vsync = true;
    }
    const char *const flags[] = {"--screenshot", "--record", "--replay"};
    const char **const paths[] = {&options->screenshot, &record_path, &replay_path};
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if ((value = value_of(flags[i], words))) {
            *paths[i] = value;
            return true;
        }
    }
    char *end = NULL;
    value = value_of("--steps", words);
    options->steps = value ? strtoll(value, &end, 10) : -1;
    return options->steps >= 0 && end != value && !*end;
}

// False after logging why not.
static bool open_game(LoopOptions *loop) {
    char folder[OS_LONGEST_PATH];
    PlayerOptions options = {
        .pack_name = lt_intern("%s/" PLAYER_PACK, os_program_folder(folder) ? "." : folder),
        .saves = save_folder_store,
        .report = crash_reports_write_asked,
        .replay_name = replay_path};
    int error = os_map_file(options.pack_name, &options.pack_size, (const void **)&options.pack);
    if (error) {
        lt_log(LT_LOG_ERROR, "cannot read %s (%s); keep all of the game's files together",
               options.pack_name, strerror(error));
        return false;
    }
    static char *replay; // It is read whole, as the same file may be recorded to.
    options.replay_size = replay_path ? (size_t)os_file_info(replay_path).size : 0;
    if (replay_path && (error = os_read_file(replay_path, &options.replay_size, &replay))) {
        lt_log(LT_LOG_ERROR, "cannot read the recording '%s' (%s); check its name", replay_path,
               strerror(error));
        return false;
    }
    options.replay = replay;
    if (record_path && !(options.record = os_open_file(record_path, "wb"))) {
        lt_log(LT_LOG_ERROR, "cannot write the recording '%s' (%s); choose another place",
               record_path, strerror(errno));
        return false;
    }
    return player_open(options, loop);
}

static char last_line[1024];

static void keep_line(const char *line) {
    fprintf(stderr, "%s\n", line);
    snprintf(last_line, sizeof last_line, "%s", line);
}

int main(int count, char **words) {
    words = os_begin(&count, words);
    int told = crash_reports_tell(count, words);
    if (told >= 0) {
        return told;
    }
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
    bool ok = open_game(&options);
    if (ok) {
        crash_reports_open(!options.headless && options.steps < 0);
        player_start();
        ok = loop_run(&options);
    }
    if (!player_close()) {
        lt_log(LT_LOG_ERROR, "the recording '%s' is not whole; check the disk's space",
               record_path);
        ok = false;
    }
    if (!ok && count == 1 && !os_is_stderr_read()) {
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "The game cannot start", last_line, NULL);
    }
    return ok ? 0 : EXIT_FAILURE;
}
