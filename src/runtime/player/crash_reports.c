#include "runtime/player/crash_reports.h"

#include "runtime/base/log.h"
#include "runtime/player/player.h"
#include "runtime/player/run_log.h"

#include <SDL_messagebox.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef enum { CRASHED, STUCK, ASKED } Cause;
enum { EXIT_TO_WAIT = 3 };

static const char tell_flag[] = "--tell";
static const char *const causes[] = {"crash", "hang", "report"};
static const char *const openings[] = {"The game has crashed", "The game has stopped responding",
                                       "You have asked for a bug report"};
static bool has_dialogs;
static _Atomic bool has_crashed;
static char folder[OS_LONGEST_PATH], started[32];

// It allocates nothing. Gives whether the player wants to wait.
static bool report(Cause cause, const char *what) {
    static char path[OS_LONGEST_PATH + 96], text[sizeof path + 1024];
    size_t size = 0;
    const char *recording = run_log_text(what, &size);
    snprintf(path, sizeof path, "%s/%s-%s-%llu.json", folder, causes[cause], started,
             (unsigned long long)lt_step());
    int error = os_make_folders(folder);
    error = error ? error : os_write_file(path, recording, size);
    for (char *at = path; (at = strchr(at, '/')); at++) {
        *at = OS_SEPARATOR;
    }
    snprintf(text, sizeof text, "%s%s%.400s%s.\n\n%s\n%s\n\n%s", openings[cause],
             cause == CRASHED ? " (" : "", cause == CRASHED ? what : "",
             cause == CRASHED ? ")" : "",
             error ? "A recording of this run could not be written to:"
                   : "A recording of this run is in:",
             path, error ? strerror(error) : REPORT_NOTICE);
    fprintf(stderr, "%s%s\n", cause == ASKED ? "" : "error: ", text);
    if (cause == CRASHED) {
        run_log_flush();
    }
    const char *words[] = {tell_flag, causes[cause], settings->name, text, NULL};
    return has_dialogs && os_run_self(words, cause == CRASHED) == EXIT_TO_WAIT;
}

static void on_crash(const char *what) {
    has_crashed = true;
    report(CRASHED, what);
    _Exit(EXIT_FAILURE);
}

// It counts its own naps, so time in which the whole process stood still does not count.
static void watch(void *user) {
    (void)user;
    const double nap = 0.1;
    double busy = 0;
    for (uint32_t seen = 0;; platform_sleep(nap)) {
        uint32_t now = player_activity();
        busy = now == seen && now % 2 ? busy + nap : 0;
        seen = now;
        if (busy > player_patience() && !has_crashed) {
            busy = 0; // A player who waits is asked again.
            if (!report(STUCK, "an endless loop") && player_activity() == now) {
                run_log_flush();
                _Exit(EXIT_FAILURE);
            }
        }
    }
}

void crash_reports_open(bool shows_dialogs) {
    has_dialogs = shows_dialogs;
    time_t now = time(NULL);
    strftime(started, sizeof started, "%Y%m%d-%H%M%S", localtime(&now));
    const char *saves = save_folder_path();
    snprintf(folder, sizeof folder, "%s/reports", saves ? saves : ".");
    log_set_fatal_handler(on_crash);
    os_catch_crashes(on_crash);
    if (player_patience() > 0) {
        static OsThread *watcher;
        watcher = os_start_thread(watch, &watcher);
    }
}

void crash_reports_write_asked(void) {
    report(ASKED, "a call to lt_report_bug");
}

// X11's dialog does not wrap its lines.
static void wrap(char *text) {
    enum { WIDTH = 72 };
    char *line = text, *space = NULL;
    for (char *at = text; *at; at++) {
        bool is_path = *line == '/';
        space = *at == ' ' ? at : space;
        if (*at == '\n' || (at - line > WIDTH && space > line && !is_path)) {
            line = (*at == '\n' ? at : space) + 1;
            line[-1] = '\n';
        }
    }
}

int crash_reports_tell(int count, char **words) {
    if (count != 5 || strcmp(words[1], tell_flag) != 0) {
        return -1;
    }
    bool is_stuck = strcmp(words[2], causes[STUCK]) == 0;
    const SDL_MessageBoxButtonData buttons[] = {
        {is_stuck ? 0 : SDL_MESSAGEBOX_BUTTON_RETURNKEY_DEFAULT, EXIT_FAILURE,
         is_stuck ? "End the game" : "Close"},
        {SDL_MESSAGEBOX_BUTTON_RETURNKEY_DEFAULT | SDL_MESSAGEBOX_BUTTON_ESCAPEKEY_DEFAULT,
         EXIT_TO_WAIT, "Wait"}};
    if (OS_SEPARATOR == '/') {
        wrap(words[4]);
    }
    int chosen = EXIT_FAILURE;
    SDL_ShowMessageBox(&(SDL_MessageBoxData){strcmp(words[2], causes[ASKED]) == 0
                                                 ? SDL_MESSAGEBOX_INFORMATION
                                                 : SDL_MESSAGEBOX_ERROR,
                                             NULL, words[3], words[4], 1 + is_stuck, buttons, NULL},
                       &chosen);
    return is_stuck && chosen != EXIT_FAILURE ? EXIT_TO_WAIT : EXIT_FAILURE;
}
