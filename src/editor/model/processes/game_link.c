#include "editor/model/processes/game_link.h"

#include "runtime/base/text.h"

#include <errno.h>
#include <glib-unix.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>

enum { CHUNK = 16 << 10, SECONDS_TO_END = 2 };

// That of a window's drawing, so that neither a flood of prints nor slow frames starve the other.
enum { READING_PRIORITY = G_PRIORITY_HIGH_IDLE + 20 };

typedef struct {
    GameLink *link;
    int file;
    guint watch;
    GString *bytes; // That are not yet a whole line, or not yet written.
} Pipe;

struct GameLink {
    GameListener listener;
    GPid process; // 0 once it has ended.
    guint killer;
    bool is_abandoned;
    Pipe input, output, errors;
    GQueue replies; // A GameReplyFn for each line that awaits one.
};

static const Syntax *member(const Syntax *table, const char *key, SyntaxKind kind) {
    const Syntax *value = table && table->kind == SYNTAX_TABLE ? syntax_get(table, key) : NULL;
    return value && value->kind == kind ? value : NULL;
}

const char *game_text(const Syntax *table, const char *key) {
    const Syntax *value = member(table, key, SYNTAX_STRING);
    return value ? value->text : "";
}

int64_t game_integer(const Syntax *table, const char *key) {
    const Syntax *value = member(table, key, SYNTAX_NUMBER);
    return value && value->is_integer ? value->integer : 0;
}

bool game_flag(const Syntax *table, const char *key) {
    const Syntax *value = member(table, key, SYNTAX_BOOL);
    return value && value->boolean;
}

const Syntax *game_first(const Syntax *table, const char *key) {
    const Syntax *value = member(table, key, SYNTAX_ARRAY);
    return value ? value->first : NULL;
}

static void take_reply(GameLink *link, const char *line, const Syntax *object) {
    GameReplyFn *on_reply = (GameReplyFn *)g_queue_pop_head(&link->replies);
    const Syntax *value = game_flag(object, "ok") ? syntax_get(object, "value") : NULL;
    g_autofree char *written =
        value ? g_strndup(line + value->span.start, value->span.end - value->span.start) : NULL;
    GameReply reply = {.value = value, .text = ""};
    if (!value) {
        reply.error = object ? game_text(object, "error") : "the reply is too large to show";
    } else if (*game_text(object, "text")) {
        reply.text = game_text(object, "text");
    } else if (value->kind != SYNTAX_NULL) {
        reply.text = value->kind == SYNTAX_STRING ? value->text : written;
    }
    if (on_reply) {
        on_reply(link->listener.user, &reply);
    }
}

static void take_object(GameLink *link, const char *line) {
    SCOPED_PROBLEMS problems = {0};
    g_autoptr(GBytes) source = g_bytes_new_static(line, strlen(line));
    g_autoptr(SyntaxTree) tree =
        syntax_parse(text_intern("game"), source, LANGUAGE_SJSON, &problems);
    const Syntax *object = tree ? tree->root : NULL;
    if (g_str_has_prefix(line, "{\"ok\":")) {
        take_reply(link, line, object);
    } else if (object) {
        link->listener.event(link->listener.user, game_text(object, "event"), object);
    }
}

// As read, but it hands on the lines that are whole.
static ssize_t read_lines(Pipe *pipe) {
    GameLink *link = pipe->link;
    char chunk[CHUNK];
    ssize_t size = read(pipe->file, chunk, sizeof chunk);
    const char *at = chunk, *end = chunk + MAX(size, 0);
    for (const char *stop = NULL; (stop = memchr(at, '\n', end - at)); at = stop + 1) {
        g_string_append_len(pipe->bytes, at, stop - at);
        g_autofree char *line = g_utf8_make_valid(pipe->bytes->str, (gssize)pipe->bytes->len);
        g_string_truncate(pipe->bytes, 0);
        pipe == &link->output ? take_object(link, line)
                              : link->listener.log(link->listener.user, line);
    }
    g_string_append_len(pipe->bytes, at, end - at);
    return size;
}

static bool will_pass(void) {
    return errno == EAGAIN || errno == EINTR;
}

static gboolean on_readable(int file G_GNUC_UNUSED, GIOCondition condition G_GNUC_UNUSED,
                            void *user) {
    Pipe *pipe = user;
    ssize_t size = read_lines(pipe);
    pipe->watch = size > 0 || (size < 0 && will_pass()) ? pipe->watch : 0;
    return pipe->watch != 0;
}

static gboolean on_writable(int file, GIOCondition condition G_GNUC_UNUSED, void *user) {
    Pipe *pipe = user;
    ssize_t size = write(file, pipe->bytes->str, pipe->bytes->len);
    g_string_erase(pipe->bytes, 0, size >= 0 ? size : will_pass() ? 0 : -1);
    pipe->watch = pipe->bytes->len ? pipe->watch : 0;
    return pipe->watch != 0;
}

static void pipe_open(GameLink *link, Pipe *pipe) {
    pipe->link = link;
    pipe->bytes = g_string_new(NULL);
    g_unix_set_fd_nonblocking(pipe->file, TRUE, NULL);
    if (pipe != &link->input) {
        pipe->watch = g_unix_fd_add_full(READING_PRIORITY, pipe->file, G_IO_IN | G_IO_HUP,
                                         on_readable, pipe, NULL);
    }
}

static void pipe_close(Pipe *pipe) {
    g_clear_handle_id(&pipe->watch, g_source_remove);
    close(pipe->file);
    g_string_free(pipe->bytes, TRUE);
}

static void on_exit_status(GPid process G_GNUC_UNUSED, int status, void *user) {
    GameLink *link = user;
    link->process = 0;
    if (link->is_abandoned) {
        g_clear_handle_id(&link->killer, g_source_remove);
        g_free(link);
        return;
    }
    while (read_lines(&link->output) > 0 || read_lines(&link->errors) > 0) {
    }
    const char *failure = WIFSIGNALED(status)
                              ? lt_intern("was killed (%s)", g_strsignal(WTERMSIG(status)))
                          : WEXITSTATUS(status) ? "ended with an error"
                                                : NULL;
    link->listener.ended(link->listener.user, failure);
}

static void end_with_parent(void *user G_GNUC_UNUSED) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

GameLink *game_link_new(const char *const *words, GameListener listener, GError **error) {
    g_autofree GameLink *link = g_new0(GameLink, 1);
    link->listener = listener;
    signal(SIGPIPE, SIG_IGN);
    if (!g_spawn_async_with_pipes(NULL, (char **)words, NULL,
                                  G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES,
                                  end_with_parent, NULL, &link->process, &link->input.file,
                                  &link->output.file, &link->errors.file, error)) {
        return NULL;
    }
    pipe_open(link, &link->input);
    pipe_open(link, &link->output);
    pipe_open(link, &link->errors);
    g_child_watch_add(link->process, on_exit_status, link);
    return g_steal_pointer(&link);
}

static void kill_abandoned(void *user) {
    GameLink *link = user;
    link->killer = 0;
    kill(link->process, SIGKILL);
}

void game_link_free(GameLink *link) {
    if (!link) {
        return;
    }
    pipe_close(&link->input);
    pipe_close(&link->output);
    pipe_close(&link->errors);
    g_queue_clear(&link->replies);
    if (link->process) { // What is left goes when the process has.
        link->is_abandoned = true;
        kill(link->process, SIGTERM);
        link->killer = g_timeout_add_once(SECONDS_TO_END * 1000, kill_abandoned, link);
    } else {
        g_free(link);
    }
}

void game_link_send(GameLink *link, const char *line, GameReplyFn *on_reply) {
    Pipe *input = &link->input;
    g_autofree char *flat = g_strdelimit(g_strdup(line), "\r\n", ' ');
    g_string_append_c(g_string_append(input->bytes, flat), '\n');
    g_queue_push_tail(&link->replies, (void *)on_reply);
    if (!input->watch) {
        input->watch = g_unix_fd_add(input->file, G_IO_OUT, on_writable, input);
    }
}
