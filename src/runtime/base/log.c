#include "runtime/base/log.h"

#include "runtime/base/print.h"
#include "runtime/base/text.h"
#include "runtime/base/vec.h"
#include "runtime/os/os.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_ONE_TIME_WARNINGS = 1000 };

static const char *const level_names[] = {"debug", "info", "warning", "error"};
static LtLogLevel lowest_level = LT_LOG_INFO;

void log_set_level(LtLogLevel lowest_shown) {
    lowest_level = lowest_shown;
}

bool log_level_named(const char *name, LtLogLevel *level) {
    for (size_t i = 0; i < COUNT_OF(level_names); i++) {
        if (text_same_name(name, level_names[i])) {
            *level = (LtLogLevel)i;
            return true;
        }
    }
    return false;
}

static void write_error(const char *line) {
    fprintf(stderr, "%s\n", line);
}

static void (*line_sink)(const char *line) = write_error;

void log_set_sink(void (*sink)(const char *line)) {
    line_sink = sink;
}

static void (*line_listener)(LtLogLevel level, const char *line);

void log_set_listener(void (*listener)(LtLogLevel level, const char *line)) {
    os_lock(OS_LOCK_LOG);
    line_listener = listener;
    os_unlock(OS_LOCK_LOG);
}

static void write_line(LtLogLevel level, bool is_known, const char *prefix, const char *format,
                       va_list args) {
    char *text = print_is_muted() ? NULL : text_vformat(format, args);
    char *line = text ? text_format("%s%s%s", prefix, *prefix ? ": " : "", text) : NULL;
    if (line) {
        os_lock(OS_LOCK_LOG);
        line_sink(line);
        if (line_listener && level >= LT_LOG_WARNING && !is_known) {
            line_listener(level, line);
        }
        os_unlock(OS_LOCK_LOG);
        free(line);
    }
    free(text);
}

void lt_log(LtLogLevel level, const char *format, ...) {
    if (level >= lowest_level) {
        va_list args;
        va_start(args, format);
        write_line(level, false, level_names[level < LT_LOG_ERROR ? level : LT_LOG_ERROR], format,
                   args);
        va_end(args);
    }
}

void log_line(LtLogLevel level, const char *format, ...) {
    if (level >= lowest_level) {
        va_list args;
        va_start(args, format);
        write_line(level, false, "", format, args);
        va_end(args);
    }
}

void log_known_error(const char *format, ...) {
    WITH_ARGS(format, write_line(LT_LOG_ERROR, true, "", format, args));
}

static void log_once(LtLogLevel level, const char *format, va_list args) {
    static const char *given[MOST_ONE_TIME_WARNINGS];
    static size_t count;
    if (count == MOST_ONE_TIME_WARNINGS) {
        return;
    }
    char text[512];
    vsnprintf(text, sizeof text, format, args);
    const char *warning = text_intern(text);
    for (size_t i = 0; i < count; i++) {
        if (given[i] == warning) {
            return;
        }
    }
    given[count++] = warning;
    lt_log(level, "%s", warning);
}

void log_warn_once(const char *format, ...) {
    WITH_ARGS(format, log_once(LT_LOG_WARNING, format, args));
}

void log_error_once(const char *format, ...) {
    WITH_ARGS(format, log_once(LT_LOG_ERROR, format, args));
}

static void (*fatal_handler)(const char *message);

void log_set_fatal_handler(void (*handler)(const char *message)) {
    fatal_handler = handler;
}

void log_fatal(const char *message) {
    if (fatal_handler) {
        fatal_handler(message);
    }
    lt_log(LT_LOG_ERROR, "%s", message);
    exit(EXIT_FAILURE);
}

void *or_die(void *memory) {
    if (!memory) {
        log_fatal("out of memory");
    }
    return memory;
}
