// Putting finished builds into the running game.
#include "live/workshop.h"

#include "core/heap.h"
#include "core/log.h"
#include "live/migrate.h"

void workshop_watch(Workshop *workshop) {
    workshop->watcher = watcher_start(workshop->builder, true);
}

void workshop_ask_for_build(Workshop *workshop, bool restart) {
    if (!workshop->watcher) {
        workshop->watcher = watcher_start(workshop->builder, false);
    }
    watcher_ask(workshop->watcher, restart ? REQUEST_RESTART : REQUEST_RELOAD);
}

static void tell(const Workshop *workshop, const FinishedBuild *finished, News news) {
    news.was_asked_for = finished->request;
    if (news.kind != NEWS_UNCHANGED || !news.was_asked_for) {
        log_line(news.kind == NEWS_BUILD_FAILED ? LT_LOG_ERROR : LT_LOG_INFO, "%s", news.text);
    }
    if (workshop->listener) {
        workshop->listener(workshop->listener_user, &news);
    }
}

static char *with_list(const char *head, const GPtrArray *lines) {
    GString *text = g_string_new(head);
    for (guint i = 0; i < lines->len; i++) {
        g_string_append_printf(text, "\n  %s", (const char *)lines->pdata[i]);
    }
    return g_string_free(text, FALSE);
}

static void take_library(Workshop *workshop, Library *library) {
    library_free(workshop->library);
    workshop->library = library;
    types = library->types;
    shelf_forget(workshop->shelf);
}

static void restart(Workshop *workshop, Library *library) {
    const Blueprint *scene = world->scene;
    heap_reset();
    take_library(workshop, library);
    game_begin();
    Problems errors = {0};
    game_enter_scene(shelf_newest(workshop->shelf, scene, &errors));
    problems_report(&errors);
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
    if (finished->request == REQUEST_RESTART) {
        restart(workshop, library);
        report.notes = g_ptr_array_new();
        g_ptr_array_add(report.notes, "the scene has started afresh");
    } else if (migrate(workshop->library, library, &report)) {
        take_library(workshop, library);
    } else {
        library_free(library);
        return with_list("error: the reload is held back and the old code goes on; undo the "
                         "change, or take it with `reload --restart`",
                         report.holds);
    }
    double pause = (double)(g_get_monotonic_time() - start) / 1000;
    g_autofree char *head =
        g_strdup_printf("reloaded: %d node%s carried over (built in %.0f ms, paused %.1f ms)",
                        report.nodes, report.nodes == 1 ? "" : "s", finished->milliseconds, pause);
    g_autofree char *text = with_list(head, report.notes);
    tell(workshop, finished,
         (News){NEWS_RELOADED, text, .nodes = report.nodes, finished->milliseconds, pause,
                report.notes});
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
}
