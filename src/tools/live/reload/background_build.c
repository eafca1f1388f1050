#include "tools/live/reload/background_build.h"

#include "tools/project/folder_watch.h"

// How long to wait, in milliseconds, after the last change. A half-written or missing file may well
// compile, and would take its types out of the game, so those get time to become whole. A save
// needs next to none, as a build that another save overtakes is thrown away.
enum { AFTER_SAVE = 1, AFTER_DELETE = 250, WHILE_OPEN = 2000 };

// The game takes a quick build within a frame or two, and should have the processor for that.
enum { BEFORE_OPTIMISING = 40 };

struct BackgroundBuild {
    Builder *builder;
    GThread *thread;
    GMainContext *context;
    FolderWatch *folders;
    GHashTable *unsettled; // Path to the wait that it asks for.
    GSource *timer;
    GAsyncQueue *finished;
    char *last_digest; // This and the next are of the last build that was handed over.
    bool was_optimised;
    guint last_errors; // A hash.
    bool watches, failing, is_due;
    bool must_poll;                // A folder cannot be watched.
    Request request;               // That has no answer yet.
    int asked, is_stale, stopping; // From the game's thread.
};

static gboolean on_timer(void *user) {
    ((BackgroundBuild *)user)->is_due = true;
    return G_SOURCE_REMOVE;
}

static void stop_timer(BackgroundBuild *background_build) {
    if (background_build->timer) {
        g_source_destroy(background_build->timer);
        g_clear_pointer(&background_build->timer, g_source_unref);
    }
}

static void build_later(BackgroundBuild *background_build) {
    enum { POLL = 1000 };
    guint wait = background_build->must_poll && !g_hash_table_size(background_build->unsettled)
                     ? POLL
                     : AFTER_SAVE;
    g_autoptr(GList) waits = g_hash_table_get_values(background_build->unsettled);
    for (const GList *each = waits; each; each = each->next) {
        wait = MAX(wait, GPOINTER_TO_UINT(each->data));
    }
    stop_timer(background_build);
    background_build->is_due = false;
    background_build->timer = g_timeout_source_new(wait);
    g_source_set_callback(background_build->timer, on_timer, background_build, NULL);
    g_source_attach(background_build->timer, background_build->context);
}

static void on_change(void *user, const char *path, FileEvent event) {
    BackgroundBuild *background_build = user;
    // An editor's temporary file going away is nothing to wait for.
    guint wait = event == FILE_BEING_WRITTEN ? WHILE_OPEN
                 : event == FILE_GONE && builder_has_read(background_build->builder, path)
                     ? AFTER_DELETE
                     : AFTER_SAVE;
    if (builder_depends_on(background_build->builder, path)) {
        g_hash_table_insert(background_build->unsettled, g_strdup(path), GUINT_TO_POINTER(wait));
        build_later(background_build);
    }
}

// True if any folder is new, since a save there may have been missed.
static bool watch_folders(BackgroundBuild *background_build) {
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    if (background_build->watches) {
        builder_list_folders(background_build->builder, folders);
    }
    bool any_new = false;
    background_build->must_poll = false;
    for (guint i = 0; i < folders->len; i++) {
        WatchResult result = folder_watch_add(background_build->folders, folders->pdata[i]);
        background_build->must_poll |= result == WATCH_REFUSED;
        any_new |= result == WATCH_ADDED;
    }
    return any_new;
}

static bool is_overtaken(void *user) {
    BackgroundBuild *background_build = user;
    while (g_main_context_iteration(background_build->context, FALSE)) {
    }
    return g_hash_table_size(background_build->unsettled) ||
           g_atomic_int_get(&background_build->stopping);
}

// A quick build that fails is not heard of: some code builds only when it is optimised. Gives false
// if the build was overtaken.
static bool build(BackgroundBuild *background_build, GHashTable *changed, gint64 start) {
    FinishedBuild *finished = g_new0(FinishedBuild, 1);
    const Build *made = &finished->build;
    // Nobody is waiting for the optimiser alone, so any save stops it. Other builds go on, so that
    // a file which is written all the time cannot keep them from ending.
    bool only_optimises =
        !changed && !background_build->was_optimised && !background_build->request;
    finished->build = builder_build(
        background_build->builder,
        (BuildOptions){false, changed, only_optimises ? is_overtaken : NULL, background_build});
    finished->milliseconds = (double)(g_get_monotonic_time() - start) / 1000;
    bool outdated = made->outdated;
    bool is_same = made->ok && g_strcmp0(made->digest, background_build->last_digest) == 0 &&
                   (background_build->was_optimised || !made->is_optimised);
    bool is_same_failure = background_build->must_poll && !background_build->request && !made->ok &&
                           background_build->failing &&
                           g_str_hash(made->output->str) == background_build->last_errors;
    // Saving nothing new is event only where it mends a failure.
    if (outdated || (changed && (is_same || !made->ok)) ||
        (is_same && !background_build->failing && !background_build->request) || is_same_failure) {
        finished_build_free(finished);
        return !outdated;
    }
    background_build->failing = !made->ok;
    background_build->last_errors = g_str_hash(made->output->str);
    if (made->ok) {
        g_free(background_build->last_digest);
        background_build->last_digest = g_strdup(made->digest);
        background_build->was_optimised = made->is_optimised;
    }
    finished->request = background_build->request;
    background_build->request = REQUEST_NONE;
    g_async_queue_push(background_build->finished, finished);
    return true;
}

static void build_what_was_saved(BackgroundBuild *background_build) {
    gint64 start = g_get_monotonic_time();
    g_autoptr(GHashTable) changed = background_build->unsettled;
    background_build->unsettled = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    background_build->is_due = false;
    bool is_whole = true;
    if (g_hash_table_size(changed) && !background_build->request &&
        builder_can_be_quick(background_build->builder)) {
        is_whole = build(background_build, changed, start);
        for (int i = 0; is_whole && !background_build->was_optimised && i < BEFORE_OPTIMISING &&
                        !is_overtaken(background_build);
             i++) {
            g_usleep(1000);
        }
        is_whole = is_whole && !is_overtaken(background_build);
    }
    if (is_whole) {
        watch_folders(background_build);
        is_whole = build(background_build, NULL, start);
    }
    if (!is_whole || watch_folders(background_build) || background_build->must_poll) {
        build_later(background_build);
    }
}

static void *watch(void *user) {
    BackgroundBuild *background_build = user;
    g_main_context_push_thread_default(background_build->context);
    background_build->is_due = background_build->watches; // For a save since the first build.
    while (!g_atomic_int_get(&background_build->stopping)) {
        Request asked = (Request)g_atomic_int_exchange(&background_build->asked, REQUEST_NONE);
        background_build->request = asked ? asked : background_build->request;
        if (asked || background_build->is_due) {
            build_what_was_saved(background_build);
        } else if (g_atomic_int_exchange(&background_build->is_stale, false)) {
            build_later(background_build);
        } else {
            g_main_context_iteration(background_build->context, TRUE);
        }
    }
    folder_watch_free(background_build->folders);
    stop_timer(background_build);
    g_main_context_pop_thread_default(background_build->context);
    return NULL;
}

BackgroundBuild *background_build_start(Builder *builder, const char *digest, bool watches) {
    g_setenv("GIO_USE_VFS", "local", FALSE); // Otherwise GIO looks for a desktop's file daemon.
    BackgroundBuild *background_build = g_new0(BackgroundBuild, 1);
    background_build->builder = builder;
    background_build->last_digest = g_strdup(digest);
    background_build->was_optimised = true;
    background_build->watches = watches;
    background_build->context = g_main_context_new();
    background_build->folders = folder_watch_new(on_change, background_build);
    background_build->unsettled = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    background_build->finished = g_async_queue_new_full((GDestroyNotify)finished_build_free);
    background_build->thread = g_thread_new("watcher", watch, background_build);
    return background_build;
}

void background_build_stop(BackgroundBuild *background_build) {
    if (background_build) {
        g_atomic_int_set(&background_build->stopping, true);
        g_main_context_wakeup(background_build->context);
        g_thread_join(background_build->thread);
        g_main_context_unref(background_build->context);
        g_hash_table_unref(background_build->unsettled);
        g_async_queue_unref(background_build->finished);
        g_free(background_build->last_digest);
        g_free(background_build);
    }
}

void background_build_ask(BackgroundBuild *background_build, Request request) {
    g_atomic_int_set(&background_build->asked, request);
    g_main_context_wakeup(background_build->context);
}

void background_build_look_again(BackgroundBuild *background_build) {
    g_atomic_int_set(&background_build->is_stale, true);
    g_main_context_wakeup(background_build->context);
}

FinishedBuild *background_build_take(BackgroundBuild *background_build) {
    return g_async_queue_try_pop(background_build->finished);
}

void finished_build_free(FinishedBuild *finished) {
    build_free(&finished->build);
    g_free(finished);
}
