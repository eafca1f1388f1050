// Putting finished builds into the running game.

#include "runtime/base/log.h"
#include "tools/live/history/recording.h"
#include "tools/live/libc/mute.h"
#include "tools/live/reload/comparison.h"
#include "tools/live/reload/scene_patch.h"

#include <string.h>

void live_host_watch(LiveHost *live) {
    live->background_build = background_build_start(live->builder, live->library->digest, true);
    live->file_poll = file_poll_new();
}

void live_host_ask_for_build(LiveHost *live, Request request) {
    if (!live->background_build) {
        live->background_build =
            background_build_start(live->builder, live->library->digest, false);
    }
    SCOPED_PROBLEMS reported_on_refresh = {0};
    g_autoptr(Project) now = project_open(live->project->folder, &reported_on_refresh);
    if (now) {
        builder_set_table(live->builder, &now->build);
    }
    background_build_ask(live->background_build, request);
}

static void tell(LiveHost *live, const FinishedBuild *finished, LiveEvent event) {
    event.was_asked_for = finished->request;
    g_free(live->build_errors);
    live->build_errors = event.kind == LIVE_BUILD_FAILED ? g_strdup(event.text) : NULL;
    live_host_notify(live, event);
}

// A new type may be what a file lacked, or take over a list or a name in another letter case.
static bool may_be_named(const SceneIndex *scene_index, const TypeTable *old, const Type *type) {
    return scene_index_may_lack_types(scene_index) || types_find_written(old, type->name) ||
           (type->list && types_find_list(old, type->list));
}

// Whether the scene's files could read differently now. Reading them takes time, so they are left
// alone otherwise.
static bool bears_on_files(const SceneIndex *scene_index, const TypeTable *old,
                           const TypeTable *now) {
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
        if (before ? before->lost_name != NULL : may_be_named(scene_index, old, *type)) {
            return true;
        }
    }
    return false;
}

static void take_library(LiveHost *live, Library *library) {
    library_unref(live->library);
    live->library = library;
    library_activate(library);
    scene_index_forget(live->scene_index);
    live_host_clear_fault(live);
    g_clear_pointer(&live->optimised, finished_build_free);
}

// Gives what it has done.
static const char *restart(LiveHost *live, Library *library) {
    const Blueprint *scene = world->scene;
    take_library(live, library);
    state_reset(library);
    Problems errors = {0};
    scene = scene_index_newest(live->scene_index, scene, &errors);
    problems_report(&errors);
    g_autofree char *refusal = scene_index_errors(live->scene_index, scene);
    g_clear_pointer(&live->replay, replay_free);
    live_host_begin(live, scene);
    return refusal ? lt_intern("the variables have started afresh, but scenes with errors play as "
                               "they last were without any:\n%s",
                               refusal)
                   : "the scene and the variables have started afresh";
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
static char *replay(LiveHost *live, Library *library, const MigrationReport *held,
                    GPtrArray *notes) {
    live_host_make_present(live);
    Keyframe before = keyframe_take(live->library, NULL);
    g_autoptr(Comparison) comparison = held ? comparison_new(&before, held) : NULL;
    uint64_t step = world->step;
    g_auto(Fault) fault = {0};
    char *failure = !history_rebuild(live->history, library, step, held, &fault)
                        ? g_steal_pointer(&fault.text)
                    : comparison ? comparison_run(comparison, library, notes)
                                 : NULL;
    if (failure) {
        history_drop_rebuilt(live->history);
        keyframe_restore(&before);
        scene_index_forget(live->scene_index);
    } else {
        world->quitting = false;
        history_keep_rebuilt(live->history);
        take_library(live, library);
        recorder_note_change(live->recorder);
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
static char *carry_over(LiveHost *live, Library *library, Request request,
                        MigrationReport *report) {
    const char *steps =
        lt_intern("%" G_GUINT64_FORMAT " step%s", world->step - history_first(live->history),
                  world->step - history_first(live->history) == 1 ? "" : "s");
    if (request >= REQUEST_REPLAY) {
        report->notes = g_ptr_array_new_with_free_func(g_free);
        g_autofree char *crash =
            request == REQUEST_REPLAY ? replay(live, library, NULL, NULL) : NULL;
        g_ptr_array_add(report->notes,
                        request == REQUEST_REPLAY
                            ? g_strdup_printf("the state was rebuilt by running %s again", steps)
                            : g_strdup(restart(live, library)));
        report->nodes = request == REQUEST_REPLAY ? count_nodes() : 0;
        return crash
                   ? g_strconcat("error: the input cannot be run again under the new code, so the "
                                 "old code goes on; ",
                                 crash, NULL)
                   : NULL;
    }
    if (migrate(live->library, library, report)) {
        take_library(live, library);
        live->has_newer_code = true;
        live_host_make_present(live);
        return NULL;
    }
    if (report->needs_code || !library->is_optimised) {
        return explain_hold(report, NULL);
    }
    g_autofree char *difference = replay(live, library, report, report->notes);
    if (difference) {
        return explain_hold(report, difference);
    }
    g_ptr_array_insert(report->notes, 0,
                       g_strdup_printf("the state was rebuilt by running %s again, as %s", steps,
                                       (const char *)report->holds->pdata[0]));
    return NULL;
}

// This is the slow part of refreshing them, so it counts in the pause. The scene index keeps what
// comes of it, errors too, until the reload has been announced.
static void read_scenes_in_play(const LiveHost *live) {
    SCOPED_PROBLEMS kept_by_scene_index = {0};
    ScenePatches patches = scene_patches_find(live->scene_index, &kept_by_scene_index);
    vec_free(patches);
}

// The optimiser says again what the quick build has said, and sometimes more.
static void show_warnings(LiveHost *live, const Build *build) {
    const char *output = g_strchomp(build->output->str);
    if (*output && !(live->quick_warnings && strstr(live->quick_warnings, output))) {
        log_line(LT_LOG_WARNING, "%s", output);
    }
    g_free(live->quick_warnings);
    live->quick_warnings = build->is_optimised ? NULL : g_strdup(output);
}

// Gives NULL, or else why the old code goes on.
static char *reload(LiveHost *live, FinishedBuild *finished) {
    gint64 start = g_get_monotonic_time();
    Problems problems = {0};
    Library *library = library_load(&finished->build, live->library, &problems);
    if (!library) {
        g_autofree char *errors = problems_take_text(&problems);
        return g_strconcat(errors, "\nerror: the new code was refused; the old code goes on", NULL);
    }
    problems_report(&problems);
    g_auto(MigrationReport) report = {0};
    bool reads_files = g_hash_table_size(live->file_errors) ||
                       finished->request == REQUEST_REPLAY ||
                       bears_on_files(live->scene_index, live->library->types, library->types);
    char *refusal = carry_over(live, library, finished->request, &report);
    if (refusal) {
        library_unref(library);
        return refusal;
    }
    if (reads_files) {
        read_scenes_in_play(live);
    }
    double pause = (double)(g_get_monotonic_time() - start) / 1000;
    g_autofree char *head =
        g_strdup_printf("reloaded: %d node%s carried over (built in %.0f ms, paused %.1f ms)",
                        report.nodes, report.nodes == 1 ? "" : "s", finished->milliseconds, pause);
    g_autofree char *text = migration_describe(head, report.notes);
    tell(live, finished,
         (LiveEvent){LIVE_RELOADED, text, .nodes = report.nodes, finished->milliseconds, pause,
                     report.notes});
    if (world->awaiting_setup.count && !live->fault) { // It crashed, and may be mended.
        live_host_apply_pending(live);
    }
    if (reads_files) {
        live_host_refresh_scenes(live);
    }
    return NULL;
}

// It is the same code as is running, so nobody is told. If it cannot be taken, the quick build
// stays.
static void take_optimised(LiveHost *live) {
    FinishedBuild *finished = g_steal_pointer(&live->optimised);
    SCOPED_PROBLEMS problems = {0};
    g_auto(MigrationReport) report = {0};
    bool was_muted = mute_set(true);
    Library *library = library_load(&finished->build, live->library, &problems);
    mute_set(was_muted);
    if (library && migrate(live->library, library, &report)) {
        library_unref(live->library);
        live->library = g_steal_pointer(&library);
        live_host_remember_library(live);
    }
    library_unref(library);
    finished_build_free(finished);
}

// Takes it. A quick build that is refused is not heard of, as the optimised one may do better.
static void take_build(LiveHost *live, FinishedBuild *finished) {
    const Build *build = &finished->build;
    bool is_running = build->ok && strcmp(build->digest, live->library->digest) == 0 &&
                      finished->request < REQUEST_REPLAY && !live->is_refused;
    g_autofree char *refusal = NULL;
    if (!build->ok) {
        refusal = g_strconcat(g_strchomp(build->output->str),
                              "\nerror: the build failed; the old code goes on", NULL);
    } else {
        show_warnings(live, build);
        refusal = is_running ? NULL : reload(live, finished);
        live->is_refused = refusal != NULL;
    }
    if (refusal && (!build->ok || build->is_optimised)) {
        tell(live, finished, (LiveEvent){LIVE_BUILD_FAILED, .text = refusal});
    } else if (is_running && (finished->request || live->build_errors)) {
        tell(live, finished, (LiveEvent){LIVE_UNCHANGED, .text = "the running code is up to date"});
    }
    if (is_running && build->is_optimised && !live->library->is_optimised) {
        g_clear_pointer(&live->optimised, finished_build_free);
        live->optimised = finished;
    } else {
        finished_build_free(finished);
    }
}

// Optimised code waits while the game is in its past, so that what lies ahead is kept.
void live_host_take_changes(LiveHost *live) {
    FinishedBuild *finished = NULL;
    while (live->background_build && (finished = background_build_take(live->background_build))) {
        take_build(live, finished);
    }
    if (live->optimised && !live->fault && !live_host_is_adapted(live) &&
        world->step == history_last(live->history)) {
        take_optimised(live);
    }
    live_host_take_files(live);
}
