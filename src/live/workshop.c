#include "live/workshop.h"

#include "core/heap.h"
#include "core/log.h"
#include "core/script_memory.h"
#include "game/game.h"
#include "live/migrate.h"

static void show_output(const Build *build) {
    if (build->output->len) {
        log_line(build->ok ? LT_LOG_WARNING : LT_LOG_ERROR, "%s", g_strchomp(build->output->str));
    }
}

static Library *load_build(Build *build, DebugInfo *info) {
    Problems problems = {0};
    g_autofree char *path = g_steal_pointer(&build->library);
    Library *library = library_load(path, info, &problems);
    problems_report(&problems);
    return library;
}

static bool build_first(Workshop *workshop, bool write_compile_commands) {
    Build build = {.outdated = true};
    while (build.outdated) {
        build_free(&build);
        build = builder_build(workshop->builder, true);
    }
    show_output(&build);
    g_autoptr(GError) error = NULL;
    // An editor needs these most when the code is broken.
    if (write_compile_commands && !builder_write_commands(workshop->builder, &error)) {
        lt_log(LT_LOG_ERROR, "%s; make the project's folder writable", error->message);
    } else if (build.ok) {
        workshop->library = load_build(&build, debug_info_read(build.library));
    } else {
        lt_log(LT_LOG_ERROR, "the scripts did not build");
    }
    build_free(&build);
    return workshop->library != NULL;
}

Workshop *workshop_open(const char *folder, bool write_compile_commands) {
    g_autoptr(Workshop) workshop = g_new0(Workshop, 1);
    Problems problems = {0};
    workshop->project = project_open(folder, &problems);
    if (problems_report(&problems)) {
        return NULL;
    }
    heap_reset();
    script_memory_claim_thread();
    assets_open(folder);
    settings = workshop->project->settings;
    workshop->builder = builder_new(folder);
    if (!build_first(workshop, write_compile_commands)) {
        return NULL;
    }
    types = workshop->library->types;
    workshop->shelf = shelf_open(workshop->project);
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
    game_begin();
    const Blueprint *blueprint = blueprint_of_scene(wanted, NULL, true);
    if (blueprint) {
        game_enter_scene(blueprint);
    }
    return blueprint != NULL;
}

void workshop_watch(Workshop *workshop) {
    workshop->watcher = watcher_start(workshop->builder);
}

static void log_each(LtLogLevel level, const GPtrArray *lines) {
    for (guint i = 0; i < lines->len; i++) {
        log_line(level, "  %s", (const char *)lines->pdata[i]);
    }
}

static void reload(Workshop *workshop, FinishedBuild *finished) {
    gint64 start = g_get_monotonic_time();
    Library *library = load_build(&finished->build, g_steal_pointer(&finished->info));
    if (!library) {
        lt_log(LT_LOG_ERROR, "the new code was refused; the old code goes on");
        return;
    }
    MigrationReport report;
    if (migrate(workshop->library, library, &report)) {
        library_free(workshop->library);
        workshop->library = library;
        shelf_forget(workshop->shelf);
        log_line(LT_LOG_INFO, "reloaded: %d node%s carried over (built in %.0f ms, paused %.1f ms)",
                 report.nodes, report.nodes == 1 ? "" : "s", finished->milliseconds,
                 (double)(g_get_monotonic_time() - start) / 1000);
        log_each(LT_LOG_INFO, report.notes);
    } else {
        lt_log(LT_LOG_ERROR, "the reload is held back and the old code goes on; undo the change, "
                             "or start the game again to take it");
        log_each(LT_LOG_ERROR, report.holds);
        library_free(library);
    }
    migration_report_free(&report);
}

void workshop_take_builds(Workshop *workshop) {
    for (FinishedBuild *finished = NULL; (finished = watcher_take(workshop->watcher));) {
        show_output(&finished->build);
        if (!finished->build.ok) {
            lt_log(LT_LOG_ERROR, "the build failed; the old code goes on");
        } else if (finished->build.unchanged) {
            log_line(LT_LOG_INFO, "the scripts build again, with nothing new to load");
        } else {
            reload(workshop, finished);
        }
        finished_build_free(finished);
    }
}

void workshop_close(Workshop *workshop) {
    if (workshop) {
        watcher_stop(workshop->watcher);
        game_end();
        shelf_free(workshop->shelf);
        library_free(workshop->library);
        builder_free(workshop->builder);
        project_free(workshop->project);
        types = NULL;
        settings = (Settings){0};
        g_free(workshop);
    }
}
