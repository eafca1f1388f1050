// The log: lines on standard error, by level.
#pragma once

#include <lathe.h>

void log_set_level(LtLogLevel lowest_shown);

// Sends each line to `sink` instead of to standard error.
void log_set_sink(void (*sink)(const char *line));

// Also gives each warning and error to `listener`, on the thread that logs it. NULL for none.
void log_set_listener(void (*listener)(LtLogLevel level, const char *line));

bool log_level_named(const char *name, LtLogLevel *level);

// Writes a line as it is, with no prefix.
void log_line(LtLogLevel level, const char *format, ...) LT_PRINTF(2);

// The same for an error that the listener knows of already, and is not given again.
void log_known_error(const char *format, ...) LT_PRINTF(1);

// For mistakes that a script would otherwise repeat sixty times a second.
void log_warn_once(const char *format, ...) LT_PRINTF(1);
void log_error_once(const char *format, ...) LT_PRINTF(1);

// Ends the process, unless the handler finds a way not to return.
void log_set_fatal_handler(void (*handler)(const char *message));
_Noreturn void log_fatal(const char *message);

// Passes on the result of an allocation, or ends the process if it failed.
__attribute__((returns_nonnull)) void *or_die(void *memory);
