// Where lt_print's lines go. They are apart from the log.
#pragma once

enum { PRINT_MOST_BYTES = 4095 };

// The sink may be called from several threads at once. NULL means standard output.
void print_set_sink(void (*sink)(const char *line));
