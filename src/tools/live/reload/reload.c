// Putting finished builds into the running game.
#include "tools/live/live_host.h"

#include "runtime/base/log.h"
#include "tools/live/history/recording.h"
#include "tools/live/libc/mute.h"
#include "tools/live/reload/comparison.h"
#include "tools/live/reload/scene_patch.h"

#include <string.h>

void workshop_watch(Workshop *workshop) {
    workshop->watcher = watcher_start(workshop->builder, workshop->library->digest, true);
    workshop->file_watch = file_watch_new();
}

void workshop_ask_for_build(Workshop *workshop, Request request) {
    if (!workshop->watcher) {
        workshop->watcher = watcher_start(workshop->builder, workshop->library->digest, false);
    }
    Problems reported_on_refresh = {0};
    g_autoptr(Project) now = project_open(workshop->project->folder, &reported_on_refresh);
    problems_free(&reported_on_refresh);
    if (now) {
        builder_set_table(workshop->builder, &now->build);
    }
    watcher_ask(workshop->watcher, request);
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
        for (uint32_t i = 0;
             before && before != *type && !before->lost_name && i < before->fields.count; i++) {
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
    library_unref(workshop->library);
    workshop->library = library;
    library_activate(library);
    shelf_forget(workshop->shelf);
    workshop_clear_fault(workshop);
    g_clear_pointer(&workshop->optimised, finished_build_free);
}

static void restart(Workshop *workshop, Library *library) {
    const Blueprint *scene = world->scene;
    take_library(workshop, library);
    state_reset(library);
    Problems errors = {0};
    scene = shelf_newest(workshop->shelf, scene, &errors);
    problems_report(&errors);
    g_clear_pointer(&workshop->replay, replay_free);
    workshop_begin(workshop, scene);
}

static int count_nodes(void) {
    int count = 0;
    for (NodeIndex index = 1; index < world->slots.count; index++) {
        count += node_at(index) != NULL;
    }
    return count;
}

// Rebuilds the state by running the recorded input under the new code. With the report of a
// migration that was held back, that is kept only if it comes out as it was. Gives NULL, or else
// why nothing has changed.
static char *replay(Workshop *workshop, Library *library, const MigrationReport *held,
                    GPtrArray *notes) {
    workshop_make_present(workshop);
    Keyframe before = keyframe_take(workshop->library, NULL);
    g_autoptr(Comparison) comparison = held ? comparison_new(&before, held) : NULL;
    uint64_t step = world->step;
    g_auto(Fault) fault = {0};
    char *failure = !history_rebuild(workshop->history, library, step, held, &fault)
                        ? g_steal_pointer(&fault.text)
                    : comparison ? comparison_run(comparison, library, notes)
                                 : NULL;
    if (failure) {
        history_drop_rebuilt(workshop->history);
        keyframe_restore(&before);
        shelf_forget(workshop->shelf);
    } else {
        world->quitting = false;
        history_keep_rebuilt(workshop->history);
        take_library(workshop, library);
        recorder_note_change(workshop->recorder);
    }
    keyframe_free(&before);
    return failure;
}

static char *explain_hold(const MigrationReport *report, const char *difference) {
    static const char advice[] =
        "error: the reload is held back and the old code goes on; undo the change, or take it with "
        "`reload --replay`, which runs the recorded input again under the new code, or with "
        "`reload --restart`";
    g_autofree char *text = migration_describe(advice, report->holds);
    return g_strconcat(text, difference ? "\n  when the input is run again, " : NULL, difference,
                       NULL);
}

// Takes the library unless it gives why the old code goes on. A quick build is too slow to replay
// with, and the optimised one is about to follow.
static char *carry_over(Workshop *workshop, Library *library, Request request,
                        MigrationReport *report) {
    const char *steps =
        lt_intern("%" G_GUINT64_FORMAT " step%s", world->step - history_first(workshop->history),
                  world->step - history_first(workshop->history) == 1 ? "" : "s");
    if (request >= REQUEST_REPLAY) {
        report->notes = g_ptr_array_new_with_free_func(g_free);
        g_autofree char *crash = request == REQUEST_REPLAY ? replay(workshop, library, NULL, NULL)
                                                           : (restart(workshop, library), NULL);
        g_ptr_array_add(report->notes,
                        request == REQUEST_REPLAY
                            ? g_strdup_printf("the state was rebuilt by running %s again", steps)
                            : g_strdup("the scene has started afresh"));
        report->nodes = request == REQUEST_REPLAY ? count_nodes() : 0;
        return crash
                   ? g_strconcat("error: the input cannot be run again under the new code, so the "
                                 "old code goes on; ",
                                 crash, NULL)
                   : NULL;
    }
    if (migrate(workshop->library, library, report)) {
        take_library(workshop, library);
        workshop->has_newer_code = true;
        workshop_make_present(workshop);
        return NULL;
    }
    if (report->needs_code || !library->is_optimised) {
        return explain_hold(report, NULL);
    }
    g_autofree char *difference = replay(workshop, library, report, report->notes);
    if (difference) {
        return explain_hold(report, difference);
    }
    g_ptr_array_insert(report->notes, 0,
                       g_strdup_printf("the state was rebuilt by running %s again, as %s", steps,
                                       (const char *)report->holds->pdata[0]));
    return NULL;
}

// This is the slow part of refreshing them, so it counts in the pause. The shelf keeps what comes
// of it, errors too, until the reload has been announced.
static void read_scenes_in_play(const Workshop *workshop) {
    Problems kept_by_shelf = {0};
    ScenePatches patches = scene_patches_find(workshop->shelf, &kept_by_shelf);
    vec_free(patches);
    problems_free(&kept_by_shelf);
}

// The optimiser says again what the quick build has said, and sometimes more.
static void show_warnings(Workshop *workshop, const Build *build) {
    const char *output = g_strchomp(build->output->str);
    if (*output && !(workshop->quick_warnings && strstr(workshop->quick_warnings, output))) {
        log_line(LT_LOG_WARNING, "%s", output);
    }
    g_free(workshop->quick_warnings);
    workshop->quick_warnings = build->is_optimised ? NULL : g_strdup(output);
}

// Gives NULL, or else why the old code goes on.
static char *reload(Workshop *workshop, FinishedBuild *finished) {
    gint64 start = g_get_monotonic_time();
    Problems problems = {0};
    Library *library = library_load(&finished->build, workshop->library, &problems);
    if (!library) {
        g_autofree char *errors = problems_take_text(&problems);
        return g_strconcat(errors, "\nerror: the new code was refused; the old code goes on", NULL);
    }
    problems_report(&problems);
    g_auto(MigrationReport) report = {0};
    bool reads_files = g_hash_table_size(workshop->file_errors) ||
                       finished->request == REQUEST_REPLAY ||
                       bears_on_files(workshop->shelf, workshop->library->types, library->types);
    char *refusal = carry_over(workshop, library, finished->request, &report);
    if (refusal) {
        library_unref(library);
        return refusal;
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

// It is the same code as is running, so nobody is told. If it cannot be taken, the quick build
// stays.
static void take_optimised(Workshop *workshop) {
    FinishedBuild *finished = g_steal_pointer(&workshop->optimised);
    Problems problems = {0};
    g_auto(MigrationReport) report = {0};
    bool was_muted = mute_set(true);
    Library *library = library_load(&finished->build, workshop->library, &problems);
    mute_set(was_muted);
    if (library && migrate(workshop->library, library, &report)) {
        library_unref(workshop->library);
        workshop->library = g_steal_pointer(&library);
        workshop_remember_library(workshop);
    }
    library_unref(library);
    problems_free(&problems);
    finished_build_free(finished);
}

// Takes it. A quick build that is refused is not heard of, as the optimised one may do better.
static void take_build(Workshop *workshop, FinishedBuild *finished) {
    const Build *build = &finished->build;
    bool is_running = build->ok && strcmp(build->digest, workshop->library->digest) == 0 &&
                      finished->request < REQUEST_REPLAY && !workshop->is_refused;
    g_autofree char *refusal = NULL;
    if (!build->ok) {
        refusal = g_strconcat(g_strchomp(build->output->str),
                              "\nerror: the build failed; the old code goes on", NULL);
    } else {
        show_warnings(workshop, build);
        refusal = is_running ? NULL : reload(workshop, finished);
        workshop->is_refused = refusal != NULL;
    }
    if (refusal && (!build->ok || build->is_optimised)) {
        tell(workshop, finished, (News){NEWS_BUILD_FAILED, .text = refusal});
    } else if (is_running && (finished->request || workshop->build_errors)) {
        tell(workshop, finished, (News){NEWS_UNCHANGED, .text = "the running code is up to date"});
    }
    if (is_running && build->is_optimised && !workshop->library->is_optimised) {
        g_clear_pointer(&workshop->optimised, finished_build_free);
        workshop->optimised = finished;
    } else {
        finished_build_free(finished);
    }
}

// Optimised code waits while the game is in its past, so that what lies ahead is kept.
void workshop_take_changes(Workshop *workshop) {
    FinishedBuild *finished = NULL;
    while (workshop->watcher && (finished = watcher_take(workshop->watcher))) {
        take_build(workshop, finished);
    }
    if (workshop->optimised && !workshop->fault && !workshop_is_adapted(workshop) &&
        world->step == history_last(workshop->history)) {
        take_optimised(workshop);
    }
    workshop_take_files(workshop);
}
