// run and test.
#include "cli/commands.h"

#include "console/console.h"
#include "console/output.h"
#include "core/log.h"
#include "project/files.h"

#include <stdio.h>

static bool read_run_options(const Arguments *arguments, LoopOptions *options) {
    *options = (LoopOptions){.headless = arguments->headless,
                             // With nobody to resume it, a game that is to end would never.
                             .paused = arguments->paused && (!arguments->steps || arguments->live),
                             .debug = arguments->debug,
                             .no_vsync = arguments->no_vsync,
                             .steps = -1,
                             .screenshot = arguments->screenshot};
    LtLogLevel level = arguments->debug ? LT_LOG_DEBUG : LT_LOG_INFO;
    const char *fault = NULL;
    if (arguments->steps &&
        !g_ascii_string_to_signed(arguments->steps, 10, 0, INT64_MAX, &options->steps, NULL)) {
        fault = "--steps takes a whole number, 0 or more";
    } else if (arguments->log && !log_level_named(arguments->log, &level)) {
        fault = "--log takes debug, info, warning or error";
    } else if (options->headless && options->screenshot) {
        fault = "--screenshot needs a window; drop --headless, and use xvfb-run where there is no "
                "display";
    }
    log_set_level(level);
    if (fault) {
        lt_log(LT_LOG_ERROR, "%s", fault);
    }
    return !fault;
}

static bool play(const Arguments *arguments, LoopOptions options, ConsoleOptions console_options) {
    g_autoptr(Workshop) workshop = workshop_open(arguments->folder, false);
    if (!workshop || !workshop_start_game(workshop, arguments->scene)) {
        return false;
    }
    if (!arguments->no_reload) {
        workshop_watch(workshop);
    }
    g_autoptr(Console) console = console_new(workshop, console_options);
    options.tools = console_tools(console);
    return loop_run(&options) && !console_has_failed(console);
}

int command_run(const Arguments *arguments) {
    LoopOptions options;
    if (!read_run_options(arguments, &options)) {
        return EXIT_USAGE;
    }
    output_open(arguments->json);
    bool ok = play(arguments, options, (ConsoleOptions){.live = arguments->live});
    output_close();
    return ok ? 0 : EXIT_AT_FAULT;
}

static GPtrArray *list_tests(const Arguments *arguments) {
    GPtrArray *tests = g_ptr_array_new_with_free_func(g_free);
    for (char **file = arguments->files; *file; file++) {
        g_ptr_array_add(tests, g_strdup(*file));
    }
    g_autofree char *folder = g_build_filename(arguments->folder, "tests", NULL);
    if (!tests->len) {
        files_list(folder, tests, NULL);
    }
    for (guint i = arguments->files[0] ? 0 : tests->len; i-- > 0;) {
        const char *extension = strrchr(tests->pdata[i], '.');
        bool is_nested = strchr((char *)tests->pdata[i] + strlen(folder) + 1, '/'); // For `exec`.
        if (is_nested || !extension || !text_same_name(extension, ".console")) {
            g_ptr_array_remove_index(tests, i);
        }
    }
    return tests;
}

int command_test(const Arguments *arguments) {
    Workshop *trial = workshop_open(arguments->folder, false); // So that errors are shown once.
    workshop_close(trial);
    if (!trial) {
        return EXIT_AT_FAULT;
    }
    g_autoptr(GPtrArray) tests = list_tests(arguments);
    Arguments each = {.folder = arguments->folder, .no_reload = true};
    guint failed = 0;
    for (guint i = 0; i < tests->len; i++) {
        bool ok = play(&each, (LoopOptions){.headless = true, .paused = true, .steps = -1},
                       (ConsoleOptions){.test = tests->pdata[i]});
        printf("%s %s\n", ok ? "ok  " : "FAIL", (char *)tests->pdata[i]);
        failed += !ok;
    }
    if (tests->len) {
        printf("%u passed, %u failed.\n", tests->len - failed, failed);
    } else {
        lt_log(LT_LOG_WARNING, "there are no tests; add a file such as tests/start.console");
    }
    return failed ? EXIT_AT_FAULT : 0;
}
