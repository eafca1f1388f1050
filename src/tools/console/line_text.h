// What can be told of a line from its text, outside its quotes and regular expressions.
#pragma once

#include <stdbool.h>

void line_cut_comment(char *line); // From a '#' that stands by itself.

bool line_assigns(const char *code); // Outside any function's body.

// Advice for code that has failed to parse, or NULL.
const char *line_syntax_advice(const char *code);

char *line_quote(const char *word); // As one word of a command. The caller frees it.
