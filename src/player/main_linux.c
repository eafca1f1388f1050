// An exported game's command line, on Linux. Its pack lies beside it.
#include "player/player.h"

#include "core/log.h"

#include <SDL_messagebox.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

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

// NULL after logging why not.
static const uint8_t *map_pack(char path[PATH_MAX], size_t *size) {
    ssize_t length = readlink("/proc/self/exe", path, PATH_MAX - sizeof PLAYER_PACK);
    const char *slash = length > 0 ? memrchr(path, '/', (size_t)length) : NULL;
    memcpy(path + (slash ? slash + 1 - path : 0), PLAYER_PACK, sizeof PLAYER_PACK);
    struct stat info = {0};
    int file = open(path, O_RDONLY | O_CLOEXEC);
    const void *bytes = file < 0 || fstat(file, &info) != 0 ? MAP_FAILED
                        : info.st_size ? mmap(NULL, info.st_size, PROT_READ, MAP_PRIVATE, file, 0)
                                       : "";
    if (bytes == MAP_FAILED) {
        lt_log(LT_LOG_ERROR, "cannot read %s (%s); keep all of the game's files together", path,
               strerror(errno));
    }
    if (file >= 0) {
        close(file);
    }
    *size = (size_t)info.st_size;
    return bytes == MAP_FAILED ? NULL : bytes;
}

static char last_line[1024];

static void keep_line(const char *line) {
    fprintf(stderr, "%s\n", line);
    snprintf(last_line, sizeof last_line, "%s", line);
}

// As when a desktop has started the game.
static bool is_unread(int file) {
    struct stat info = {0};
    fstat(file, &info);
    return !isatty(file) && !S_ISFIFO(info.st_mode) && !S_ISREG(info.st_mode);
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
    char path[PATH_MAX];
    size_t size = 0;
    const uint8_t *pack = map_pack(path, &size);
    bool ok = pack && player_open(pack, size, path, &options) && loop_run(&options);
    player_close();
    if (!ok && count == 1 && is_unread(STDERR_FILENO)) {
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "The game cannot start", last_line, NULL);
    }
    return ok ? 0 : EXIT_FAILURE;
}
