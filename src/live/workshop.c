#include "live/workshop.h"

#include "core/heap.h"
#include "core/log.h"
#include "core/script_memory.h"
#include "game/inspect.h"
#include "live/recording.h"
#include "live/save_sandbox.h"
#include "project/importer.h"

#include <string.h>

static bool build_first(Workshop *workshop, bool write_compile_commands) {
    Build build = {.outdated = true};
    while (build.outdated) {
        build_free(&build);
        build = builder_build(workshop->builder, true);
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
        g_autofree char *path = g_steal_pointer(&build.library);
        workshop->library = library_load(path, debug_info_read(path), &problems);
        problems_report(&problems);
    } else {
        lt_log(LT_LOG_ERROR, "the scripts did not build");
    }
    build_free(&build);
    return workshop->library != NULL;
}

static Workshop *open_workshop;

static void guard_validation(void (*run)(void *user), void *user, Problems *problems) {
    g_auto(Fault) fault = {0};
    if (!guard_run(open_workshop->library, run, user, &fault)) {
        fault_add_to(&fault, "`validate` met ", problems);
    }
}

Workshop *workshop_open(const char *folder, bool write_compile_commands) {
    g_autoptr(Workshop) workshop = g_new0(Workshop, 1);
    Problems problems = {0};
    workshop->file_errors = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    workshop->project = project_open(folder, &problems);
    if (problems_report(&problems)) {
        return NULL;
    }
    heap_reset();
    script_memory_claim_thread();
    assets_open(folder);
    assets_importer = importer_load;
    settings = workshop->project->settings;
    guard_open(folder, workshop->project->hook_timeout);
    workshop->builder = builder_new(folder);
    builder_set_table(workshop->builder, &workshop->project->build);
    if (!build_first(workshop, write_compile_commands)) {
        return NULL;
    }
    types = workshop->library->types;
    workshop->shelf = shelf_open(workshop->project);
    workshop->past = past_new();
    inspect_guard = guard_validation;
    return open_workshop = g_steal_pointer(&workshop);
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

void workshop_tell(const Workshop *workshop, News news) {
    bool is_bad =
        news.kind == NEWS_BUILD_FAILED || news.kind == NEWS_FILE_REFUSED || news.kind == NEWS_FAULT;
    if (news.kind != NEWS_UNCHANGED || !news.was_asked_for) {
        log_line(is_bad ? LT_LOG_ERROR : LT_LOG_INFO, "%s", news.text);
    }
    if (workshop->listener) {
        workshop->listener(workshop->listener_user, &news);
    }
}

void workshop_close(Workshop *workshop) {
    if (workshop) {
        watcher_stop(workshop->watcher);
        file_watch_free(workshop->file_watch);
        replay_free(workshop->replay);
        workshop_stop_looping(workshop);
        frame_free(&workshop->spare_frame);
        game_end();
        guard_close();
        inspect_guard = NULL;
        past_free(workshop->past);
        save_sandbox_close();
        g_hash_table_unref(workshop->file_errors);
        g_free(workshop->build_errors);
        g_free(workshop->fault);
        shelf_free(workshop->shelf);
        library_unref(workshop->library);
        builder_free(workshop->builder);
        project_free(workshop->project);
        types = NULL;
        settings = (Settings){0};
        g_free(workshop->refusal);
        g_free(workshop);
    }
}
