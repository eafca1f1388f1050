// Putting finished builds into the running game.
#include "live/workshop.h"

#include "core/heap.h"
#include "core/log.h"
#include "live/migrate.h"
#include "live/recording.h"
#include "live/scene_patch.h"

#include <string.h>

void workshop_watch(Workshop *workshop) {
    workshop->watcher = watcher_start(workshop->builder, true);
    workshop->file_watch = file_watch_new();
}

void workshop_ask_for_build(Workshop *workshop, bool restart) {
    if (!workshop->watcher) {
        workshop->watcher = watcher_start(workshop->builder, false);
    }
    Problems reported_on_refresh = {0};
    g_autoptr(Project) now = project_open(workshop->project->folder, &reported_on_refresh);
    problems_free(&reported_on_refresh);
    if (now) {
        builder_set_table(workshop->builder, &now->build);
    }
    watcher_ask(workshop->watcher, restart ? REQUEST_RESTART : REQUEST_RELOAD);
}

static void tell(Workshop *workshop, const FinishedBuild *finished, News news) {
    news.was_asked_for = finished->request;
    g_free(workshop->build_errors);
    workshop->build_errors = news.kind == NEWS_BUILD_FAILED ? g_strdup(news.text) : NULL;
    workshop_tell(workshop, news);
}

// A new type may be what a file lacked, or take over a list or a name in another letter case.
static bool may_be_named(const Shelf *shelf, const TypeTable *old, const Type *type) {
    return shelf_may_lack_types(shelf) || types_find_written(old, type->name) ||
           (type->list && types_find_list(old, type->list));
}

// Whether the scene's files could read differently now. Reading them takes time, so they are left
// alone otherwise.
static bool bears_on_files(const Shelf *shelf, const TypeTable *old, const TypeTable *now) {
    VEC_EACH (now->ordered, type) {
        const Type *before = types_by_id(old, (*type)->id);
        for (uint32_t i = 0; before && !before->lost_name && i < before->fields.count; i++) {
            const LtField *field = before->fields.items[i].info;
            bool is_in_place = i < (*type)->fields.count &&
                               strcmp((*type)->fields.items[i].info->name, field->name) == 0;
            if (!is_in_place && !type_field(*type, field->name, false)) {
                return true;
            }
        }
        if (before ? before->lost_name != NULL : may_be_named(shelf, old, *type)) {
            return true;
        }
    }
    return false;
}

static void take_library(Workshop *workshop, Library *library) {
    library_retire(workshop->library);
    library_unref(workshop->library);
    workshop->library = library;
    types = library->types;
    shelf_forget(workshop->shelf);
    workshop_clear_fault(workshop);
}

static void restart(Workshop *workshop, Library *library) {
    const Blueprint *scene = world->scene;
    take_library(workshop, library);
    world = NULL;
    heap_reset();
    Problems errors = {0};
    scene = shelf_newest(workshop->shelf, scene, &errors);
    problems_report(&errors);
    g_clear_pointer(&workshop->replay, replay_free);
    workshop_begin(workshop, scene);
}

// This is the slow part of refreshing them, so it counts in the pause. The shelf keeps what comes
// of it, errors too, until the reload has been announced.
static void read_scenes_in_play(const Workshop *workshop) {
    Problems kept_by_shelf = {0};
    ScenePatches patches = scene_patches_find(workshop->shelf, &kept_by_shelf);
    vec_free(patches);
    problems_free(&kept_by_shelf);
}

// Gives NULL, or else why the old code goes on.
static char *reload(Workshop *workshop, FinishedBuild *finished) {
    gint64 start = g_get_monotonic_time();
    Problems problems = {0};
    g_autofree char *path = g_steal_pointer(&finished->build.library);
    Library *library = library_load(path, g_steal_pointer(&finished->info), &problems);
    if (!library) {
        g_autofree char *errors = problems_take_text(&problems);
        return g_strconcat(errors, "\nerror: the new code was refused; the old code goes on", NULL);
    }
    problems_report(&problems);
    g_auto(MigrationReport) report = {0};
    bool reads_files = g_hash_table_size(workshop->file_errors) ||
                       bears_on_files(workshop->shelf, workshop->library->types, library->types);
    if (finished->request == REQUEST_RESTART) {
        restart(workshop, library);
        report.notes = g_ptr_array_new();
        g_ptr_array_add(report.notes, "the scene has started afresh");
    } else if (migrate(workshop->library, library, &report)) {
        take_library(workshop, library);
        recorder_go_back(workshop->recorder, world->step);
        workshop_mark(workshop);
    } else {
        library_unref(library);
        return migration_describe(
            "error: the reload is held back and the old code goes on; undo the "
            "change, or take it with `reload --restart`",
            report.holds);
    }
    if (reads_files) {
        read_scenes_in_play(workshop);
    }
    double pause = (double)(g_get_monotonic_time() - start) / 1000;
    g_autofree char *head =
        g_strdup_printf("reloaded: %d node%s carried over (built in %.0f ms, paused %.1f ms)",
                        report.nodes, report.nodes == 1 ? "" : "s", finished->milliseconds, pause);
    g_autofree char *text = migration_describe(head, report.notes);
    tell(workshop, finished,
         (News){NEWS_RELOADED, text, .nodes = report.nodes, finished->milliseconds, pause,
                report.notes});
    if (world->awaiting_setup.count && !workshop->fault) { // It crashed, and may be mended.
        workshop_settle(workshop);
    }
    if (reads_files) {
        workshop_refresh_scenes(workshop);
    }
    return NULL;
}

static void take_build(Workshop *workshop, FinishedBuild *finished) {
    const Build *build = &finished->build;
    const char *output = g_strchomp(build->output->str);
    if (!build->ok) {
        g_autofree char *text =
            g_strconcat(output, "\nerror: the build failed; the old code goes on", NULL);
        tell(workshop, finished, (News){NEWS_BUILD_FAILED, .text = text});
        return;
    }
    if (*output) {
        log_line(LT_LOG_WARNING, "%s", output);
    }
    if (!build->unchanged) {
        g_free(workshop->refusal);
        workshop->refusal = reload(workshop, finished);
    }
    if (workshop->refusal) {
        tell(workshop, finished, (News){NEWS_BUILD_FAILED, .text = workshop->refusal});
    } else if (build->unchanged) {
        tell(workshop, finished, (News){NEWS_UNCHANGED, .text = "the running code is up to date"});
    }
}

void workshop_take_changes(Workshop *workshop) {
    FinishedBuild *finished = NULL;
    while (workshop->watcher && (finished = watcher_take(workshop->watcher))) {
        take_build(workshop, finished);
        finished_build_free(finished);
    }
    workshop_take_files(workshop);
}
