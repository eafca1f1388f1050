#include "editor/model/code/language_server.h"

#include "editor/model/code/lsp_replies.h"
#include "runtime/base/text.h"
#include "tools/project/build/clangd.h"
#include "tools/project/files.h"

#include <jsonrpc-glib.h>
#include <signal.h>
#include <sys/prctl.h>

enum { MOST_STARTS = 4 }; // It is started again after a crash.

struct LanguageServer {
    const Project *project;
    LanguageListener listener;
    GHashTable *texts; // Of the open files, by interned path.
    GSubprocess *process;
    JsonrpcClient *client;
    GCancellable *cancellable; // Of this process.
    bool is_allowed, is_ready;
    int starts, version;
    const char *absence;
};

static void notify(const LanguageServer *server, const char *method, GVariant *parameters) {
    g_autoptr(GVariant) held = g_variant_take_ref(parameters);
    if (server->is_ready) {
        jsonrpc_client_send_notification_async(server->client, method, held, NULL, NULL, NULL);
    }
}

static GVariant *document(const char *path) {
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    return g_variant_new_parsed("{'textDocument': <{'uri': <%s>}>}", uri);
}

static void send_text(LanguageServer *server, const char *path, const char *text, bool is_new) {
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    gint64 version = ++server->version;
    is_new ? notify(server, "textDocument/didOpen",
                    g_variant_new_parsed("{'textDocument': <{'uri': <%s>, 'languageId': <'c'>, "
                                         "'version': <%x>, 'text': <%s>}>}",
                                         uri, version, text))
           : notify(server, "textDocument/didChange",
                    g_variant_new_parsed("{'textDocument': <{'uri': <%s>, 'version': <%x>}>, "
                                         "'contentChanges': <[<{'text': <%s>}>]>}",
                                         uri, version, text));
}

static void on_notification(LanguageServer *server, const char *method, GVariant *parameters) {
    if (g_str_equal(method, "textDocument/publishDiagnostics")) {
        Diagnostics found = {0};
        const char *path = lsp_read_diagnostics(parameters, &found);
        if (path && g_hash_table_contains(server->texts, path)) {
            server->listener.diagnosed(server->listener.user, path, &found);
        }
        VEC_EACH (found, each) {
            g_free(each->message);
        }
        vec_free(found);
    }
}

static void stop(LanguageServer *server) {
    if (server->process) {
        g_cancellable_cancel(server->cancellable);
        g_signal_handlers_disconnect_by_data(server->client, server);
        g_subprocess_force_exit(server->process);
        jsonrpc_client_close_async(server->client, NULL, NULL, NULL);
    }
    g_clear_object(&server->cancellable);
    g_clear_object(&server->client);
    g_clear_object(&server->process);
    server->is_ready = false;
}

static void start(LanguageServer *server);

static void on_ended(GObject *process, GAsyncResult *result, void *user) {
    if (g_subprocess_wait_finish(G_SUBPROCESS(process), result, NULL)) {
        LanguageServer *server = user;
        stop(server);
        start(server);
    }
}

static void on_initialized(GObject *client, GAsyncResult *result, void *user) {
    g_autoptr(GVariant) reply = NULL;
    g_autoptr(GObject) process = user;
    LanguageServer *server = g_object_get_data(process, "server");
    if (!jsonrpc_client_call_finish(JSONRPC_CLIENT(client), result, &reply, NULL) || !server ||
        (void *)server->process != process) {
        return;
    }
    server->is_ready = true;
    notify(server, "initialized", g_variant_new("a{sv}", NULL));
    GHashTableIter each;
    g_hash_table_iter_init(&each, server->texts);
    for (void *path = NULL, *text = NULL; g_hash_table_iter_next(&each, &path, &text);) {
        send_text(server, path, text, true);
    }
}

// The flags are for a project that has no scripts yet.
static GVariant *greeting(const LanguageServer *server) {
    g_autofree char *root = g_filename_to_uri(server->project->folder, NULL, NULL),
                    *flags = g_strchomp(clangd_flags());
    g_auto(GStrv) words = g_strsplit(flags, "\n", -1);
    return g_variant_new_parsed(
        "{'rootUri': <%s>, 'initializationOptions': <{'fallbackFlags': <%^as>}>,"
        " 'capabilities': <{'offsetEncoding': <['utf-32']>, 'textDocument': <{'signatureHelp': <{"
        "  'signatureInformation': <{'parameterInformation': <{'labelOffsetSupport': "
        "<true>}>}>}>}>}>}",
        root, words);
}

static void end_with_parent(void *user G_GNUC_UNUSED) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

static void start(LanguageServer *server) {
    if (server->process || server->absence || !server->is_allowed ||
        !g_hash_table_size(server->texts)) {
        return;
    }
    g_autofree char *commands = files_private(server->project->folder, CLANGD_FOLDER);
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                  G_SUBPROCESS_FLAGS_STDERR_SILENCE);
    g_subprocess_launcher_set_child_setup(launcher, end_with_parent, NULL, NULL);
    server->process =
        server->starts++ == MOST_STARTS
            ? NULL
            : g_subprocess_launcher_spawn(launcher, NULL, "clangd",
                                          lt_intern("--compile-commands-dir=%s", commands),
                                          "--background-index", "--header-insertion=never",
                                          "--clang-tidy=false", "--log=error", NULL);
    if (!server->process) {
        server->absence =
            server->starts > MOST_STARTS
                ? "clangd keeps ending, so there is no completion; try `clangd --check=FILE`"
                : "For completion and errors as you type, install clangd: sudo apt install clangd";
        server->listener.ended(server->listener.user);
        return;
    }
    g_autoptr(GIOStream) stream =
        g_simple_io_stream_new(g_subprocess_get_stdout_pipe(server->process),
                               g_subprocess_get_stdin_pipe(server->process));
    g_autoptr(GVariant) parameters = g_variant_ref_sink(greeting(server));
    server->client = jsonrpc_client_new(stream);
    server->cancellable = g_cancellable_new();
    g_object_set_data(G_OBJECT(server->process), "server", server);
    g_signal_connect_swapped(server->client, "notification", G_CALLBACK(on_notification), server);
    g_subprocess_wait_async(server->process, server->cancellable, on_ended, server);
    jsonrpc_client_call_async(server->client, "initialize", parameters, NULL, on_initialized,
                              g_object_ref(server->process));
}

LanguageServer *language_server_new(const Project *project, LanguageListener listener) {
    LanguageServer *server = g_new(LanguageServer, 1);
    *server = (LanguageServer){project, listener,
                               .texts = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    g_autofree char *commands = files_private(project->folder, CLANGD_FOLDER);
    g_mkdir_with_parents(commands, 0777);
    return server;
}

void language_server_free(LanguageServer *server) {
    if (server->process) {
        g_object_set_data(G_OBJECT(server->process), "server", NULL);
    }
    stop(server);
    g_hash_table_unref(server->texts);
    g_free(server);
}

void language_server_allow(LanguageServer *server) {
    server->is_allowed = true;
    start(server);
}

const char *language_server_absence(const LanguageServer *server) {
    return server->absence;
}

void language_server_set_text(LanguageServer *server, const char *path, const char *text) {
    const char *before = g_hash_table_lookup(server->texts, path = text_intern(path));
    if (g_strcmp0(before, text) == 0) {
        return;
    }
    text ? send_text(server, path, text, !before)
         : notify(server, "textDocument/didClose", document(path));
    text ? g_hash_table_insert(server->texts, (char *)path, g_strdup(text))
         : g_hash_table_remove(server->texts, path);
    start(server);
}

void language_server_note_saved(LanguageServer *server, const char *path) {
    notify(server, "textDocument/didSave", document(path));
}

// jsonrpc-glib gives up the whole connection if a write is cancelled, so only the answer is
// dropped.
static void on_answered(GObject *client, GAsyncResult *result, void *user) {
    g_autofree LanguageRequest *request = user;
    g_autoptr(GCancellable) cancellable = request->cancellable;
    g_autoptr(GVariant) reply = NULL;
    g_autoptr(GError) error = NULL;
    jsonrpc_client_call_finish(JSONRPC_CLIENT(client), result, &reply, &error);
    if (!g_cancellable_is_cancelled(cancellable)) {
        request->on_answer(request->user, reply, error ? error->message : NULL);
    }
}

void language_server_ask(LanguageServer *server, LanguageRequest request) {
    static const char *const methods[] = {"completion", "signatureHelp", "hover",     "definition",
                                          "references", "rename",        "formatting"};
    if (!server->is_ready) {
        request.on_answer(request.user, NULL,
                          server->absence ? server->absence
                                          : "clangd is still starting; try again");
        return;
    }
    g_autofree char *uri = g_filename_to_uri(request.path, NULL, NULL);
    g_autoptr(GVariant) parameters = g_variant_ref_sink(g_variant_new_parsed(
        "{'textDocument': <{'uri': <%s>}>, 'position': <{'line': <%x>, 'character': <%x>}>, "
        "'newName': <%s>,"
        " 'context': <{'triggerKind': <int64 1>, 'includeDeclaration': <true>}>,"
        " 'options': <{'tabSize': <int64 4>, 'insertSpaces': <true>}>}",
        uri, (gint64)request.at.line, (gint64)request.at.column,
        request.new_name ? request.new_name : ""));
    request.cancellable = request.cancellable ? g_object_ref(request.cancellable) : NULL;
    jsonrpc_client_call_async(server->client,
                              lt_intern("textDocument/%s", methods[request.question]), parameters,
                              NULL, on_answered, g_memdup2(&request, sizeof request));
}
