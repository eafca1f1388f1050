// Talks to a real `lathe run --live --json`, which is the child of process.h.
#pragma once

#include "support/process.h"

// Starts it with these further arguments, the project first, and waits until it is ready.
#define console_start(with_display, ...)                                                           \
    (child_start(with_display, "run", "--live", "--json", __VA_ARGS__),                            \
     (void)child_wait_for("{\"event\":\"ready\"}"))

// Each sends a line, and waits for its reply.
const char *console_reply(const char *pattern, ...) G_GNUC_PRINTF(1, 2);               // All of it.
#define console_value(...) check_value(console_reply(__VA_ARGS__), __FILE__, __LINE__) // As JSON.
#define console_error(...) check_error(console_reply(__VA_ARGS__), __FILE__, __LINE__)

#define assert_value(line, json) assert_string_equal(console_value("%s", line), json)
#define assert_error(line, part) assert_contains(console_error("%s", line), part)

// Asks again until the line gives that value, as when waiting for a key to arrive.
void console_await(const char *line, const char *json);

void console_hold(const char *action, int steps); // Presses it, steps, and releases it.

// Runs `lathe run PROJECT --live --headless --paused`, and `option`, on all of this input.
Run console_run(const char *project, const char *option, const char *input);

// A new project with one script, which gets the usual headers, and these nodes in its scene `main`.
const char *console_project(const char *code, const char *nodes);

const char *check_value(const char *reply, const char *file, int line);
const char *check_error(const char *reply, const char *file, int line);
