// run and test.
#include "tools/cli/commands.h"

#include "runtime/base/log.h"
#include "tools/console/console.h"
#include "tools/console/output.h"
#include "tools/live/history/recording.h"
#include "tools/live/libc/save_sandbox.h"
#include "tools/live/reload/migrate.h"
#include "tools/project/files.h"
#include "tools/project/unsaved.h"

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
    } else if (arguments->restore && arguments->scene) {
        fault = "a snapshot has its own scene; drop --scene";
    } else if (arguments->replay && arguments->scene) {
        fault = "a recording has its own scene; drop --scene";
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

static bool restore(LiveHost *live, const char *path) {
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *refusal = live_host_restore(live, path, notes);
    g_autofree char *text = migration_describe("restored into changed code:", notes);
    if (refusal || notes->len) {
        log_line(refusal ? LT_LOG_ERROR : LT_LOG_INFO, "%s", refusal ? refusal : text);
    }
    return !refusal;
}

static bool start(LiveHost *live, const Arguments *arguments) {
    Replay *replay =
        arguments->replay
            ? replay_open(arguments->replay, arguments->trust ? NULL : live->project->folder)
            : NULL;
    // Its scene is the project's, even where the current folder has a file of that name.
    g_autofree char *folder = g_canonicalize_filename(live->project->folder, NULL);
    g_autofree char *recorded =
        replay ? g_canonicalize_filename(replay_scene(replay), folder) : NULL;
    const char *scene = arguments->scene ? arguments->scene : recorded;
    live->replay = replay; // For what the game is told as it starts.
    if ((arguments->replay && !replay) ||
        !(arguments->restore ? restore(live, arguments->restore)
                             : live_host_start_game(live, scene))) {
        return false;
    }
    if (arguments->record) {
        live->recorder = recorder_open(arguments->record, live, arguments->restore);
    }
    live_host_start_replay(live, replay);
    return !arguments->record || live->recorder;
}

static bool play(const Arguments *arguments, LoopOptions options, ConsoleOptions console_options) {
    g_autoptr(LiveHost) live = live_host_open(arguments->folder, false);
    if (!live) {
        return false;
    }
    if (console_options.test || arguments->no_saves) {
        save_sandbox_open();
    }
    console_options.unattended = console_options.test || arguments->steps ||
                                 (options.headless && arguments->no_reload && !arguments->live);
    console_options.replays = arguments->replay;
    scene_index_wait_for_repairs(live->scene_index,
                                 !arguments->no_reload && !console_options.unattended);
    g_autoptr(Console) console = console_new(live, console_options);
    if (!start(live, arguments)) {
        return false;
    }
    if (!arguments->no_reload) {
        live_host_watch(live);
    }
    options.tools = console_tools(console);
    bool ok = loop_run(&options) && !console_has_failed(console) && !live->replay_has_failed;
    return recorder_close(g_steal_pointer(&live->recorder), live) && ok;
}

int command_run(const Arguments *arguments) {
    LoopOptions options;
    if (!read_run_options(arguments, &options)) {
        return EXIT_USAGE;
    }
    unsaved_use(arguments->folder, arguments->unsaved);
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
    LiveHost *trial = live_host_open(arguments->folder, false); // So that errors are shown once.
    live_host_close(trial);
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
