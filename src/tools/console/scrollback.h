// The console's last lines, in a ring of fixed size. Any thread may add to it.
#pragma once

#include "runtime/base/print.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { SCROLLBACK_LINES = 1000 };

typedef enum {
    LINE_PRINT,
    LINE_COMMAND,
    LINE_RESULT,
    LINE_ERROR,
    LINE_WARNING,
    LINE_NOTE
} LineKind;

typedef struct {
    LineKind kind;
    char text[PRINT_MOST_BYTES + 1];
} Line;

// Adds each line of the text, cut to fit.
void scrollback_add(LineKind kind, const char *text);
void scrollback_clear(void);

// Copies a line, counting back from the newest. False past the oldest.
bool scrollback_get(uint32_t age, Line *line);
