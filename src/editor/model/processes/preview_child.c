#include "editor/model/processes/preview_child.h"

#include "tools/live/preview/preview_assets.h"
#include "tools/project/files.h"

#include <gio/gio.h>
#include <signal.h>

enum { PATIENCE_SECONDS = 60 }; // It ends a hook that hangs by itself, far sooner.

// Each operation in flight holds a reference.
struct PreviewChild {
    GSubprocess *process;
    GDataInputStream *lines;
    GCancellable *stopping;
    ChildListener listener;
    AssetCopies assets;
    guint timer;
    uint32_t size;
    char *body;
};

static void clear(void *data) {
    PreviewChild *child = data;
    g_object_unref(child->process);
    g_object_unref(child->lines);
    g_object_unref(child->stopping);
    asset_copies_free(&child->assets);
    g_free(child->body);
}

static void release(PreviewChild *child) {
    g_rc_box_release_full(child, clear);
}

static bool is_stopped(const PreviewChild *child) {
    return g_cancellable_is_cancelled(child->stopping);
}

static void read_line(PreviewChild *child);

static void on_line(GObject *stream, GAsyncResult *result, void *user) {
    PreviewChild *child = user;
    g_autofree char *line =
        g_data_input_stream_read_line_finish(G_DATA_INPUT_STREAM(stream), result, NULL, NULL);
    if (line && !is_stopped(child)) {
        g_autofree char *valid = g_utf8_make_valid(line, -1);
        child->listener.output(child->listener.user, valid);
        read_line(child);
    }
    release(child);
}

// Ahead of the answers, so that a build's last line comes before word that it has ended.
static void read_line(PreviewChild *child) {
    g_data_input_stream_read_line_async(child->lines, G_PRIORITY_DEFAULT, child->stopping, on_line,
                                        g_rc_box_acquire(child));
}

static void read_part(PreviewChild *child);

static void on_part(GObject *stream, GAsyncResult *result, void *user) {
    PreviewChild *child = user;
    gsize count = 0;
    g_input_stream_read_all_finish(G_INPUT_STREAM(stream), result, &count, NULL);
    bool is_whole = count == (child->body ? child->size : sizeof child->size);
    if (is_stopped(child)) {
        release(child);
        return;
    }
    if (is_whole && !child->body && (child->body = g_try_malloc(child->size + 1))) {
        read_part(child);
    } else {
        char *body = g_steal_pointer(&child->body);
        g_autoptr(GBytes) bytes = g_bytes_new_take(body, count * !!body);
        g_autoptr(GVariant) answer =
            is_whole && body
                ? g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE_VARDICT, bytes, FALSE))
                : NULL;
        g_clear_handle_id(&child->timer, g_source_remove);
        if (answer) {
            asset_copies_take(&child->assets, answer);
            read_part(child);
        }
        child->listener.answered(child->listener.user, child, answer);
    }
    release(child);
}

static void read_part(PreviewChild *child) {
    g_input_stream_read_all_async(g_subprocess_get_stdout_pipe(child->process),
                                  child->body ? child->body : (void *)&child->size,
                                  child->body ? child->size : sizeof child->size,
                                  G_PRIORITY_DEFAULT + 1, child->stopping, on_part,
                                  g_rc_box_acquire(child));
}

PreviewChild *preview_child_start(const char *folder, bool safe, ChildListener listener) {
    signal(SIGPIPE, SIG_IGN);
    g_autofree char *lathe = files_installed("bin/lathe");
    g_autoptr(GError) error = NULL;
    GSubprocess *process =
        g_subprocess_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                             G_SUBPROCESS_FLAGS_STDERR_PIPE,
                         &error, lathe, "preview", safe ? "--safe" : "--", folder, NULL);
    if (!process) {
        listener.output(listener.user, lt_intern("error: %s", error->message));
        return NULL;
    }
    PreviewChild *child = g_rc_box_new(PreviewChild);
    *child = (PreviewChild){process, g_data_input_stream_new(g_subprocess_get_stderr_pipe(process)),
                            g_cancellable_new(), listener, .assets = asset_copies_new()};
    read_line(child);
    read_part(child);
    return child;
}

void preview_child_stop(PreviewChild *child) {
    if (child) {
        g_cancellable_cancel(child->stopping);
        g_subprocess_force_exit(child->process);
        g_clear_handle_id(&child->timer, g_source_remove);
        release(child);
    }
}

static gboolean give_up(void *user) {
    PreviewChild *child = user;
    child->timer = 0;
    g_subprocess_force_exit(child->process);
    return G_SOURCE_REMOVE;
}

// A failure shows as the end of its answers.
static void on_sent(GObject *stream, GAsyncResult *result, void *message) {
    g_output_stream_write_all_finish(G_OUTPUT_STREAM(stream), result, NULL, NULL);
    g_free(message);
}

void preview_child_ask(PreviewChild *child, GVariant *request) {
    g_autoptr(GVariant) owned = g_variant_ref_sink(request);
    uint32_t size = (uint32_t)g_variant_get_size(owned);
    char *message = memcpy(g_malloc(sizeof size + size), &size, sizeof size);
    memcpy(message + sizeof size, g_variant_get_data(owned), size);
    g_output_stream_write_all_async(g_subprocess_get_stdin_pipe(child->process), message,
                                    sizeof size + size, G_PRIORITY_DEFAULT, child->stopping,
                                    on_sent, message);
    child->timer = g_timeout_add_seconds(PATIENCE_SECONDS, give_up, child);
}

void preview_child_read_list3d(PreviewChild *child, GVariant *variant, DrawList3D *list) {
    wire_read_list3d(&child->assets, variant, list);
}

void preview_child_read_list(PreviewChild *child, GVariant *sent, DrawList *list) {
    wire_read_list(&child->assets, sent, list);
}
