#include "tools/console/output.h"

#include "tools/console/scrollback.h"
#include "tools/syntax/json_writer.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

static FILE *protocol;      // The real standard output, while it is JSON.
static FILE *displaced;     // What `stdout` was before.
static GString *unfinished; // What scripts have written since their last newline.
static GString *early;      // Events from before the game was ready.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_mutex_t unfinished_lock = PTHREAD_MUTEX_INITIALIZER; // Taken before `lock`.

static void write_object(const char *text) {
    pthread_mutex_lock(&lock);
    if (early) {
        g_string_append_printf(early, "%s\n", text);
    } else {
        fprintf(protocol, "%s\n", text);
        fflush(protocol);
    }
    pthread_mutex_unlock(&lock);
}

GString *output_event_new(const char *name) {
    GString *event = g_string_new("{");
    json_put_text(event, "event", name);
    return event;
}

void output_event(GString *event) {
    if (protocol) {
        write_object(g_string_append_c(event, '}')->str);
    }
    g_string_free(event, TRUE);
}

static struct {
    void (*listener)(void *user, const char *line);
    void *user;
    uint64_t (*step)(void);
} prints;

void output_listen(void (*listener)(void *user, const char *line), void *user) {
    prints.listener = listener;
    prints.user = user;
}

void output_add_steps(uint64_t (*step)(void)) {
    prints.step = step;
}

static void print_line(const char *line) {
    if (prints.listener) {
        prints.listener(prints.user, line);
    }
    scrollback_add(LINE_PRINT, line);
    if (protocol) {
        GString *event = output_event_new("print");
        json_put_text(event, "text", line);
        if (prints.step) {
            json_put_uint(event, "step", prints.step());
        }
        output_event(event);
    } else {
        puts(line);
    }
}

static void print_unfinished(void) {
    print_line(unfinished->str);
    g_string_truncate(unfinished, 0);
}

static ssize_t take_bytes(void *cookie G_GNUC_UNUSED, const char *bytes, size_t size) {
    pthread_mutex_lock(&unfinished_lock);
    for (size_t i = 0; i < size; i++) {
        bool starts_character = (bytes[i] & 0xc0) != 0x80;
        if (bytes[i] == '\n' || unfinished->len + 4 * starts_character > PRINT_MOST_BYTES + 1) {
            print_unfinished();
        }
        if (bytes[i] != '\n' && bytes[i]) {
            g_string_append_c(unfinished, bytes[i]);
        }
    }
    pthread_mutex_unlock(&unfinished_lock);
    return (ssize_t)size;
}

static void flush_scripts(void) {
    fflush(stdout);
    pthread_mutex_lock(&unfinished_lock);
    if (unfinished && unfinished->len) {
        print_unfinished();
    }
    pthread_mutex_unlock(&unfinished_lock);
}

void output_open(bool as_json) {
    if (fcntl(STDIN_FILENO, F_GETFD) < 0) { // Or the next file to be opened would be read as input.
        open("/dev/null", O_RDONLY);
    }
    print_set_sink(print_line);
    if (!as_json) {
        return;
    }
    early = g_string_new(NULL);
    unfinished = g_string_new(NULL);
    protocol = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO); // For what goes around `stdout`, such as a child process.
    displaced = stdout;
    stdout = fopencookie(NULL, "w", (cookie_io_functions_t){.write = take_bytes});
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
}

static void release_early(const char *first) {
    pthread_mutex_lock(&lock);
    if (early) {
        fprintf(protocol, "%s%s", first, early->str);
        fflush(protocol);
        g_string_free(g_steal_pointer(&early), TRUE);
    }
    pthread_mutex_unlock(&lock);
}

void output_ready(void) {
    release_early("{\"event\":\"ready\"}\n");
}

void output_close(void) {
    flush_scripts();
    release_early("");
    print_set_sink(NULL);
    if (protocol) {
        fclose(stdout);
        stdout = displaced;
        fclose(g_steal_pointer(&protocol));
        g_string_free(g_steal_pointer(&unfinished), TRUE);
    }
}

void output_reply(const Reply *reply) {
    flush_scripts();
    if (!protocol) {
        if (reply->text->len) {
            fprintf(reply->failed ? stderr : stdout, "%s%s\n", reply->failed ? "error: " : "",
                    reply->text->str);
        }
        return;
    }
    g_autoptr(GString) out = g_string_new("{");
    json_put_bool(out, "ok", !reply->failed);
    if (reply->failed) {
        json_put_text(out, "error", reply->text->str);
    } else if (reply->json) {
        json_put_raw(out, "value", reply->json);
        if (reply->has_text) {
            json_put_text(out, "text", reply->text->str);
        }
        if (reply->more) {
            g_string_append_printf(out, ",%s", reply->more);
        }
    } else {
        json_put_text(out, "value", reply->text->len ? reply->text->str : NULL);
    }
    write_object(g_string_append_c(out, '}')->str);
}
