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

static void stop_timer(BackgroundBuild *self) {
    if (self->timer) {
        g_source_destroy(self->timer);
        g_clear_pointer(&self->timer, g_source_unref);
    }
}

static void build_later(BackgroundBuild *self) {
    enum { POLL = 1000 };
    guint wait = self->must_poll && !g_hash_table_size(self->unsettled) ? POLL : AFTER_SAVE;
    g_autoptr(GList) waits = g_hash_table_get_values(self->unsettled);
    for (const GList *each = waits; each; each = each->next) {
        wait = MAX(wait, GPOINTER_TO_UINT(each->data));
    }
    stop_timer(self);
    self->is_due = false;
    self->timer = g_timeout_source_new(wait);
    g_source_set_callback(self->timer, on_timer, self, NULL);
    g_source_attach(self->timer, self->context);
}

static void on_change(void *user, const char *path, FileEvent event) {
    BackgroundBuild *self = user;
    // An editor's temporary file going away is nothing to wait for.
    guint wait = event == FILE_BEING_WRITTEN                                   ? WHILE_OPEN
                 : event == FILE_GONE && builder_has_read(self->builder, path) ? AFTER_DELETE
                                                                               : AFTER_SAVE;
    if (builder_depends_on(self->builder, path)) {
        g_hash_table_insert(self->unsettled, g_strdup(path), GUINT_TO_POINTER(wait));
        build_later(self);
    }
}

// True if any folder is new, since a save there may have been missed.
static bool watch_folders(BackgroundBuild *self) {
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    if (self->watches) {
        builder_list_folders(self->builder, folders);
    }
    bool any_new = false;
    self->must_poll = false;
    for (guint i = 0; i < folders->len; i++) {
        WatchResult result = folder_watch_add(self->folders, folders->pdata[i]);
        self->must_poll |= result == WATCH_REFUSED;
        any_new |= result == WATCH_ADDED;
    }
    return any_new;
}

static bool is_overtaken(void *user) {
    BackgroundBuild *self = user;
    while (g_main_context_iteration(self->context, FALSE)) {
    }
    return g_hash_table_size(self->unsettled) || g_atomic_int_get(&self->stopping);
}

// A quick build that fails is not heard of: some code builds only when it is optimised. Gives false
// if the build was overtaken.
static bool build(BackgroundBuild *self, GHashTable *changed, gint64 start) {
    FinishedBuild *finished = g_new0(FinishedBuild, 1);
    const Build *made = &finished->build;
    // Nobody is waiting for the optimiser alone, so any save stops it. Other builds go on, so that
    // a file which is written all the time cannot keep them from ending.
    bool only_optimises = !changed && !self->was_optimised && !self->request;
    finished->build = builder_build(
        self->builder, (BuildOptions){false, changed, only_optimises ? is_overtaken : NULL, self});
    finished->milliseconds = (double)(g_get_monotonic_time() - start) / 1000;
    bool outdated = made->outdated;
    bool is_same = made->ok && g_strcmp0(made->digest, self->last_digest) == 0 &&
                   (self->was_optimised || !made->is_optimised);
    bool is_same_failure = self->must_poll && !self->request && !made->ok && self->failing &&
                           g_str_hash(made->output->str) == self->last_errors;
    // Saving nothing new is reported only where it mends a failure.
    if (outdated || (changed && (is_same || !made->ok)) ||
        (is_same && !self->failing && !self->request) || is_same_failure) {
        finished_build_free(finished);
        return !outdated;
    }
    self->failing = !made->ok;
    self->last_errors = g_str_hash(made->output->str);
    if (made->ok) {
        g_free(self->last_digest);
        self->last_digest = g_strdup(made->digest);
        self->was_optimised = made->is_optimised;
    }
    finished->request = self->request;
    self->request = REQUEST_NONE;
    g_async_queue_push(self->finished, finished);
    return true;
}

static void build_what_was_saved(BackgroundBuild *self) {
    gint64 start = g_get_monotonic_time();
    g_autoptr(GHashTable) changed = self->unsettled;
    self->unsettled = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->is_due = false;
    bool is_whole = true;
    if (g_hash_table_size(changed) && !self->request && builder_can_be_quick(self->builder)) {
        is_whole = build(self, changed, start);
        for (int i = 0;
             is_whole && !self->was_optimised && i < BEFORE_OPTIMISING && !is_overtaken(self);
             i++) {
            g_usleep(1000);
        }
        is_whole = is_whole && !is_overtaken(self);
    }
    if (is_whole) {
        watch_folders(self);
        is_whole = build(self, NULL, start);
    }
    if (!is_whole || watch_folders(self) || self->must_poll) {
        build_later(self);
    }
}

static void *watch(void *user) {
    BackgroundBuild *self = user;
    g_main_context_push_thread_default(self->context);
    self->is_due = self->watches; // For a save since the first build.
    while (!g_atomic_int_get(&self->stopping)) {
        Request asked = (Request)g_atomic_int_exchange(&self->asked, REQUEST_NONE);
        self->request = asked ? asked : self->request;
        if (asked || self->is_due) {
            build_what_was_saved(self);
        } else if (g_atomic_int_exchange(&self->is_stale, false)) {
            build_later(self);
        } else {
            g_main_context_iteration(self->context, TRUE);
        }
    }
    folder_watch_free(self->folders);
    stop_timer(self);
    g_main_context_pop_thread_default(self->context);
    return NULL;
}

BackgroundBuild *background_build_start(Builder *builder, const char *digest, bool watches) {
    g_setenv("GIO_USE_VFS", "local", FALSE); // Otherwise GIO looks for a desktop's file daemon.
    BackgroundBuild *self = g_new0(BackgroundBuild, 1);
    self->builder = builder;
    self->last_digest = g_strdup(digest);
    self->was_optimised = true;
    self->watches = watches;
    self->context = g_main_context_new();
    self->folders = folder_watch_new(on_change, self);
    self->unsettled = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->finished = g_async_queue_new_full((GDestroyNotify)finished_build_free);
    self->thread = g_thread_new("watcher", watch, self);
    return self;
}

void background_build_stop(BackgroundBuild *self) {
    if (self) {
        g_atomic_int_set(&self->stopping, true);
        g_main_context_wakeup(self->context);
        g_thread_join(self->thread);
        g_main_context_unref(self->context);
        g_hash_table_unref(self->unsettled);
        g_async_queue_unref(self->finished);
        g_free(self->last_digest);
        g_free(self);
    }
}

void background_build_ask(BackgroundBuild *self, Request request) {
    g_atomic_int_set(&self->asked, request);
    g_main_context_wakeup(self->context);
}

void background_build_look_again(BackgroundBuild *self) {
    g_atomic_int_set(&self->is_stale, true);
    g_main_context_wakeup(self->context);
}

FinishedBuild *background_build_take(BackgroundBuild *self) {
    return g_async_queue_try_pop(self->finished);
}

void finished_build_free(FinishedBuild *finished) {
    build_free(&finished->build);
    g_free(finished);
}
