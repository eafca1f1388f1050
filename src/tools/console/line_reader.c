#include "tools/console/line_reader.h"

#include <errno.h>
#include <glib.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <time.h>
#include <unistd.h>

enum { MOST_WAITING = 64, BACKGROUND_NAP_MILLISECONDS = 200 };

// The locks are pthread's, not GLib's, because ThreadSanitizer understands them.
struct LineReader {
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    char *lines[MOST_WAITING];
    unsigned added, taken;
    bool ended, stopping;
    int wake; // Readable once it is stopping.
};

static void add_line(LineReader *reader, GString *line) {
    pthread_mutex_lock(&reader->lock);
    while (reader->added - reader->taken == MOST_WAITING && !reader->stopping) {
        pthread_cond_wait(&reader->changed, &reader->lock);
    }
    if (!reader->stopping) {
        reader->lines[reader->added++ % MOST_WAITING] = g_strdup(line->str);
        pthread_cond_broadcast(&reader->changed);
    }
    pthread_mutex_unlock(&reader->lock);
    g_string_truncate(line, 0);
}

// Zero at the end of input, or when it is stopping.
static size_t read_some(const LineReader *reader, char *bytes, size_t room) {
    for (;;) {
        struct pollfd files[] = {{reader->wake, POLLIN, 0}, {STDIN_FILENO, POLLIN, 0}};
        if (poll(files, 2, -1) < 0) {
            continue;
        }
        ssize_t count = files[0].revents ? 0 : read(STDIN_FILENO, bytes, room);
        if (count >= 0) {
            return (size_t)count;
        }
        // The terminal is another job's for now, and nothing will say when `fg` gives it back.
        if (errno == EIO && isatty(STDIN_FILENO)) {
            poll(files, 1, BACKGROUND_NAP_MILLISECONDS);
        } else if (errno != EINTR && errno != EAGAIN) {
            return 0;
        }
    }
}

static void *read_lines(void *user) {
    LineReader *reader = user;
    sigset_t background_read; // Left alone, it would stop the whole game.
    sigemptyset(&background_read);
    sigaddset(&background_read, SIGTTIN);
    pthread_sigmask(SIG_BLOCK, &background_read, NULL);
    g_autoptr(GString) line = g_string_new(NULL);
    char bytes[4096];
    for (size_t count = 0; (count = read_some(reader, bytes, sizeof bytes));) {
        for (size_t i = 0; i < count; i++) {
            if (bytes[i] == '\n') {
                add_line(reader, line);
            } else if (line->len <= LONGEST_LINE) {
                g_string_append_c(line, bytes[i] ? bytes[i] : '\xff'); // Neither is text.
            }
        }
    }
    if (line->len) {
        add_line(reader, line);
    }
    pthread_mutex_lock(&reader->lock);
    reader->ended = true;
    pthread_cond_broadcast(&reader->changed);
    pthread_mutex_unlock(&reader->lock);
    return NULL;
}

LineReader *line_reader_start(void) {
    LineReader *reader = g_new(LineReader, 1);
    *reader = (LineReader){.lock = PTHREAD_MUTEX_INITIALIZER,
                           .changed = PTHREAD_COND_INITIALIZER,
                           .wake = eventfd(0, EFD_CLOEXEC)};
    pthread_create(&reader->thread, NULL, read_lines, reader);
    return reader;
}

void line_reader_stop(LineReader *reader) {
    if (!reader) {
        return;
    }
    pthread_mutex_lock(&reader->lock);
    reader->stopping = true;
    pthread_cond_broadcast(&reader->changed);
    pthread_mutex_unlock(&reader->lock);
    eventfd_write(reader->wake, 1);
    pthread_join(reader->thread, NULL);
    while (reader->taken != reader->added) {
        g_free(line_reader_take(reader));
    }
    close(reader->wake);
    g_free(reader);
}

char *line_reader_take(LineReader *reader) {
    pthread_mutex_lock(&reader->lock);
    char *line =
        reader->taken != reader->added ? reader->lines[reader->taken++ % MOST_WAITING] : NULL;
    pthread_cond_broadcast(&reader->changed);
    pthread_mutex_unlock(&reader->lock);
    return line;
}

bool line_reader_is_done(LineReader *reader) {
    pthread_mutex_lock(&reader->lock);
    bool done = reader->ended && reader->taken == reader->added;
    pthread_mutex_unlock(&reader->lock);
    return done;
}

void line_reader_wait(LineReader *reader, double seconds) {
    gint64 end = g_get_real_time() + (gint64)(seconds * G_USEC_PER_SEC);
    struct timespec until = {end / G_USEC_PER_SEC, end % G_USEC_PER_SEC * 1000};
    pthread_mutex_lock(&reader->lock);
    if (reader->taken == reader->added && !reader->ended) {
        pthread_cond_timedwait(&reader->changed, &reader->lock, &until);
    }
    pthread_mutex_unlock(&reader->lock);
}
