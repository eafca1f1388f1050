// Where lt_print's lines go. They are apart from the log.
#pragma once

#include <stdbool.h>

enum { PRINT_MOST_BYTES = 4095 };

// The sink may be called from several threads at once. NULL means standard output.
void print_set_sink(void (*sink)(const char *line));

// While this thread runs steps that it has run before, it neither prints nor logs.
void print_mute(bool muted);
bool print_is_muted(void);
