#include "tools/live/live_host.h"

#include "runtime/base/log.h"
#include "runtime/base/script_memory.h"
#include "tools/live/guard/script_heap.h"
#include "tools/live/history/recording.h"
#include "tools/live/libc/save_sandbox.h"
#include "tools/live/libc/script_assets.h"
#include "tools/live/libc/script_files.h"
#include "tools/live/services.h"

#include <string.h>

static bool build_first(Workshop *workshop, bool write_compile_commands) {
    Build build = {.outdated = true};
    while (build.outdated) {
        build_free(&build);
        build = builder_build(workshop->builder, (BuildOptions){.show_progress = true});
    }
    if (build.output->len) {
        log_line(build.ok ? LT_LOG_WARNING : LT_LOG_ERROR, "%s", g_strchomp(build.output->str));
    }
    g_autoptr(GError) error = NULL;
    // An editor needs these most when the code is broken.
    if (write_compile_commands && !builder_write_commands(workshop->builder, &error)) {
        lt_log(LT_LOG_WARNING, "compile_commands.json is not up to date: %s", error->message);
    }
    if (build.ok) {
        Problems problems = {0};
        workshop->library = library_load(&build, NULL, &problems);
        problems_report(&problems);
    } else {
        lt_log(LT_LOG_ERROR, "the scripts did not build");
    }
    build_free(&build);
    return workshop->library != NULL;
}

Workshop *workshop_open(const char *folder, bool write_compile_commands) {
    g_autoptr(Workshop) workshop = g_new0(Workshop, 1);
    Problems problems = {0};
    workshop->file_errors = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    workshop->project = project_open(folder, &problems);
    if (problems_report(&problems)) {
        return NULL;
    }
    state_reset(NULL);
    script_memory_claim_thread();
    assets_open(folder);
    script_assets_open(workshop->project);
    settings_use(workshop->project->settings);
    workshop->shelf = shelf_open(workshop->project);
    services_hand_over(workshop);
    guard_open(workshop->project->hook_timeout);
    workshop->builder = builder_new(folder);
    builder_set_table(workshop->builder, &workshop->project->build);
    if (!build_first(workshop, write_compile_commands)) {
        return NULL;
    }
    library_activate(workshop->library);
    workshop->history = history_new();
    return g_steal_pointer(&workshop);
}

bool workshop_start_game(Workshop *workshop, const char *scene) {
    Problems problems = {0};
    shelf_check_project(workshop->shelf, &problems);
    if (!scene) {
        shelf_check_main_scene(workshop->shelf, &problems);
    }
    if (problems_report(&problems)) {
        return false;
    }
    // A file on the command line is taken from the current folder before the project's.
    g_autofree char *file =
        scene && g_file_test(scene, G_FILE_TEST_IS_REGULAR) && strchr(scene, '.')
            ? g_canonicalize_filename(scene, NULL)
            : NULL;
    const char *wanted = file ? file : scene ? scene : workshop->project->main_scene;
    const Blueprint *blueprint = blueprint_of_scene(wanted, NULL, true);
    if (blueprint) {
        workshop_begin(workshop, blueprint);
    }
    return blueprint != NULL;
}

static void run_exit_functions(void *program) {
    externals_run_exit_functions();
    Constructors destructors = program_constructors(program, true);
    VEC_EACH (destructors, destructor) {
        destructor->run();
    }
    vec_free(destructors);
    script_files_flush();
}

void workshop_close(Workshop *workshop) {
    if (workshop) {
        watcher_stop(workshop->watcher);
        file_watch_free(workshop->file_watch);
        replay_free(workshop->replay);
        workshop_stop_looping(workshop);
        frame_free(&workshop->spare_frame);
        g_clear_pointer(&workshop->optimised, finished_build_free);
        g_auto(Fault) fault = {0};
        if (workshop->library &&
            !guard_run(workshop->library, run_exit_functions, workshop->library->program, &fault)) {
            log_line(LT_LOG_ERROR, "%s", fault.text);
        }
        game_end();
        guard_close();

        script_assets_open(NULL);
        game_change_free(&workshop->newer_scenes);
        history_free(workshop->history);
        save_sandbox_close();
        g_hash_table_unref(workshop->file_errors);
        g_free(workshop->build_errors);
        g_free(workshop->fault);
        shelf_free(workshop->shelf);
        library_activate(NULL);
        library_unref(workshop->library);
        builder_free(workshop->builder);
        project_free(workshop->project);
        settings_use((Settings){0});
        host_use((Host){.script_heap = &script_heap}); // Its blocks may yet be freed.
        g_free(workshop->quick_warnings);
        g_free(workshop);
    }
}
