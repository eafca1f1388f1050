// Console lines, and their completion. Commands that take a file, build or quit are left out.
#include "fuzz/fuzz.h"

#include "tools/console/console_parts.h"

enum { MOST_LINES = 24, MOST_STEPS = 5 };

static bool is_allowed(const Console *console, char *line) {
    static const char *const barred[] = {"exec",       "snapshot", "restore", "load",
                                         "screenshot", "reload",   "quit",    NULL};
    Command command;
    return !strstr(line, "\ufeff") && !(command_find(console, g_strstrip(line), &command) &&
                                        g_strv_contains(barred, command.name));
}

void fuzz_console(GBytes *input) {
    g_autofree char *text = fuzz_text(input);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    fuzz_restart();
    g_autoptr(Console) console = console_new(fuzz_live, (ConsoleOptions){0});
    const LoopTools *tools = console_tools(console);
    LoopOptions options = {.headless = true, .paused = true, .steps = -1, .tools = tools};
    Loop loop;
    loop_open(&loop, &options);
    tools->between_steps(console, &loop);
    for (int i = 0; lines[i] && i < MOST_LINES; i++) {
        if (!is_allowed(console, lines[i])) {
            continue;
        }
        if (g_utf8_validate(lines[i], -1, NULL)) {
            g_ptr_array_unref(console_complete(console, lines[i], &(size_t){0}));
        }
        console_submit(console, lines[i], FROM_OVERLAY);
        do {
            tools->between_steps(console, &loop);
            if (console->job) {
                console->job->steps_left = MIN(console->job->steps_left, MOST_STEPS);
            }
        } while (console->job);
    }
    edits_undo_all(console);
    scene_index_look_again(fuzz_live->scene_index);
    loop_close(&loop);
}
