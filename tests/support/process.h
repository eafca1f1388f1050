// Runs `lathe` and other programs. Texts returned here last until the test program ends.
#pragma once

#include "support/files.h"

#include <stdbool.h>

typedef struct {
    int status; // The exit status, or 128 plus a signal's number.
    const char *out, *err;
} Run;

#define WORDS(...) ((const char *[]){__VA_ARGS__, NULL})

// Each runs to its end. The first has no display; the second has this program's own Xvfb.
#define lathe(...) run_program(WORDS(lathe_path(), __VA_ARGS__), false)
#define lathe_in_window(...) run_program(WORDS(lathe_path(), __VA_ARGS__), true)
#define xdotool(...) assert_succeeds(run_program(WORDS("xdotool", __VA_ARGS__), true))

#define assert_succeeds(run) check_status(run, 0, __FILE__, __LINE__)
#define assert_status(run, status) check_status(run, status, __FILE__, __LINE__)

extern const char *screen_size; // Of the Xvfb, which starts at its first use.

const char *lathe_path(void);
Run run_program(const char *const *words, bool with_display);
Run check_status(Run run, int status, const char *file, int line);

// A `lathe` that runs beside the test. There is one at a time, and it ends with the test program.
#define child_start(with_display, ...)                                                             \
    child_start_words(WORDS(lathe_path(), __VA_ARGS__), with_display)
void child_start_words(const char *const *words, bool with_display);

// Waits for the next line of its output or log that holds `part`, and gives that line.
const char *child_wait_for(const char *part);
const char *child_output(void); // All that has been read so far.
void child_signal(int number);
void child_wait_until_stopped(void); // As by SIGSTOP.

void child_send(const char *text); // To its standard input.
void child_end_input(void);
Run child_wait(void);        // For its end.
gint64 child_deadline(void); // On the monotonic clock, for a wait that starts now.

// Asks it to stop, and checks that it ends well.
void child_stop(void);
