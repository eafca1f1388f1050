#include "tools/live/reload/background_build.h"

#include "tools/project/folder_watch.h"

// How long to wait, in milliseconds, after the last change. A half-written or missing file may well
// compile, and would take its types out of the game, so those get time to become whole. A save
// needs next to none, as a build that another save overtakes is thrown away.
enum { AFTER_SAVE = 1, AFTER_DELETE = 250, WHILE_OPEN = 2000 };

// The game takes a quick build within a frame or two, and should have the processor for that.
enum { BEFORE_OPTIMISING = 40 };

struct Watcher {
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
    ((Watcher *)user)->is_due = true;
    return G_SOURCE_REMOVE;
}

static void stop_timer(Watcher *watcher) {
    if (watcher->timer) {
        g_source_destroy(watcher->timer);
        g_clear_pointer(&watcher->timer, g_source_unref);
    }
}

static void build_later(Watcher *watcher) {
    enum { POLL = 1000 };
    guint wait = watcher->must_poll && !g_hash_table_size(watcher->unsettled) ? POLL : AFTER_SAVE;
    g_autoptr(GList) waits = g_hash_table_get_values(watcher->unsettled);
    for (const GList *each = waits; each; each = each->next) {
        wait = MAX(wait, GPOINTER_TO_UINT(each->data));
    }
    stop_timer(watcher);
    watcher->is_due = false;
    watcher->timer = g_timeout_source_new(wait);
    g_source_set_callback(watcher->timer, on_timer, watcher, NULL);
    g_source_attach(watcher->timer, watcher->context);
}

static void on_change(void *user, const char *path, FileEvent event) {
    Watcher *watcher = user;
    // An editor's temporary file going away is nothing to wait for.
    guint wait = event == FILE_BEING_WRITTEN                                      ? WHILE_OPEN
                 : event == FILE_GONE && builder_has_read(watcher->builder, path) ? AFTER_DELETE
                                                                                  : AFTER_SAVE;
    if (builder_depends_on(watcher->builder, path)) {
        g_hash_table_insert(watcher->unsettled, g_strdup(path), GUINT_TO_POINTER(wait));
        build_later(watcher);
    }
}

// True if any folder is new, since a save there may have been missed.
static bool watch_folders(Watcher *watcher) {
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    if (watcher->watches) {
        builder_list_folders(watcher->builder, folders);
    }
    bool any_new = false;
    watcher->must_poll = false;
    for (guint i = 0; i < folders->len; i++) {
        WatchResult result = folder_watch_add(watcher->folders, folders->pdata[i]);
        watcher->must_poll |= result == WATCH_REFUSED;
        any_new |= result == WATCH_ADDED;
    }
    return any_new;
}

static bool is_overtaken(void *user) {
    Watcher *watcher = user;
    while (g_main_context_iteration(watcher->context, FALSE)) {
    }
    return g_hash_table_size(watcher->unsettled) || g_atomic_int_get(&watcher->stopping);
}

// A quick build that fails is not heard of: some code builds only when it is optimised. Gives false
// if the build was overtaken.
static bool build(Watcher *watcher, GHashTable *changed, gint64 start) {
    FinishedBuild *finished = g_new0(FinishedBuild, 1);
    const Build *made = &finished->build;
    // Nobody is waiting for the optimiser alone, so any save stops it. Other builds go on, so that
    // a file which is written all the time cannot keep them from ending.
    bool only_optimises = !changed && !watcher->was_optimised && !watcher->request;
    finished->build = builder_build(
        watcher->builder,
        (BuildOptions){false, changed, only_optimises ? is_overtaken : NULL, watcher});
    finished->milliseconds = (double)(g_get_monotonic_time() - start) / 1000;
    bool outdated = made->outdated;
    bool is_same = made->ok && g_strcmp0(made->digest, watcher->last_digest) == 0 &&
                   (watcher->was_optimised || !made->is_optimised);
    bool is_same_failure = watcher->must_poll && !watcher->request && !made->ok &&
                           watcher->failing &&
                           g_str_hash(made->output->str) == watcher->last_errors;
    // Saving nothing new is news only where it mends a failure.
    if (outdated || (changed && (is_same || !made->ok)) ||
        (is_same && !watcher->failing && !watcher->request) || is_same_failure) {
        finished_build_free(finished);
        return !outdated;
    }
    watcher->failing = !made->ok;
    watcher->last_errors = g_str_hash(made->output->str);
    if (made->ok) {
        g_free(watcher->last_digest);
        watcher->last_digest = g_strdup(made->digest);
        watcher->was_optimised = made->is_optimised;
    }
    finished->request = watcher->request;
    watcher->request = REQUEST_NONE;
    g_async_queue_push(watcher->finished, finished);
    return true;
}

static void build_what_was_saved(Watcher *watcher) {
    gint64 start = g_get_monotonic_time();
    g_autoptr(GHashTable) changed = watcher->unsettled;
    watcher->unsettled = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    watcher->is_due = false;
    bool is_whole = true;
    if (g_hash_table_size(changed) && !watcher->request && builder_can_be_quick(watcher->builder)) {
        is_whole = build(watcher, changed, start);
        for (int i = 0;
             is_whole && !watcher->was_optimised && i < BEFORE_OPTIMISING && !is_overtaken(watcher);
             i++) {
            g_usleep(1000);
        }
        is_whole = is_whole && !is_overtaken(watcher);
    }
    if (is_whole) {
        watch_folders(watcher);
        is_whole = build(watcher, NULL, start);
    }
    if (!is_whole || watch_folders(watcher) || watcher->must_poll) {
        build_later(watcher);
    }
}

static void *watch(void *user) {
    Watcher *watcher = user;
    g_main_context_push_thread_default(watcher->context);
    watcher->is_due = watcher->watches; // For a save since the first build.
    while (!g_atomic_int_get(&watcher->stopping)) {
        Request asked = (Request)g_atomic_int_exchange(&watcher->asked, REQUEST_NONE);
        watcher->request = asked ? asked : watcher->request;
        if (asked || watcher->is_due) {
            build_what_was_saved(watcher);
        } else if (g_atomic_int_exchange(&watcher->is_stale, false)) {
            build_later(watcher);
        } else {
            g_main_context_iteration(watcher->context, TRUE);
        }
    }
    folder_watch_free(watcher->folders);
    stop_timer(watcher);
    g_main_context_pop_thread_default(watcher->context);
    return NULL;
}

Watcher *watcher_start(Builder *builder, const char *digest, bool watches) {
    g_setenv("GIO_USE_VFS", "local", FALSE); // Otherwise GIO looks for a desktop's file daemon.
    Watcher *watcher = g_new0(Watcher, 1);
    watcher->builder = builder;
    watcher->last_digest = g_strdup(digest);
    watcher->was_optimised = true;
    watcher->watches = watches;
    watcher->context = g_main_context_new();
    watcher->folders = folder_watch_new(on_change, watcher);
    watcher->unsettled = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    watcher->finished = g_async_queue_new_full((GDestroyNotify)finished_build_free);
    watcher->thread = g_thread_new("watcher", watch, watcher);
    return watcher;
}

void watcher_stop(Watcher *watcher) {
    if (watcher) {
        g_atomic_int_set(&watcher->stopping, true);
        g_main_context_wakeup(watcher->context);
        g_thread_join(watcher->thread);
        g_main_context_unref(watcher->context);
        g_hash_table_unref(watcher->unsettled);
        g_async_queue_unref(watcher->finished);
        g_free(watcher->last_digest);
        g_free(watcher);
    }
}

void watcher_ask(Watcher *watcher, Request request) {
    g_atomic_int_set(&watcher->asked, request);
    g_main_context_wakeup(watcher->context);
}

void watcher_look_again(Watcher *watcher) {
    g_atomic_int_set(&watcher->is_stale, true);
    g_main_context_wakeup(watcher->context);
}

FinishedBuild *watcher_take(Watcher *watcher) {
    return g_async_queue_try_pop(watcher->finished);
}

void finished_build_free(FinishedBuild *finished) {
    build_free(&finished->build);
    g_free(finished);
}
