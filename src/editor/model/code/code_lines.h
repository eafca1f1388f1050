// What the code editor works out from the text of a line or two, with no compiler.
#pragma once

#include "tools/project/project.h"

// Makes whole lines comments, or if they all are, code again. `path` says the language. The caller
// frees the result.
char *code_toggle_comments(const char *path, const char *lines);

// Where the string that a line's start leaves open begins, past its quote; or NULL.
const char *code_open_string(const char *start_of_line);
// Adds what that string could say: the actions for a call about input, the scenes for one about
// scenes, and else those and the assets.
void code_list_strings(const Project *project, const char *start_of_line,
                       void (*add)(void *user, const char *text, const char *what), void *user);

// A decimal number in a line, with its minus sign.
typedef struct {
    int start, end; // Bytes. An f after it is not part of it.
    double value;
    int decimals; // -1 for an integer.
} CodeNumber;
bool code_number_at(const char *line, int byte, CodeNumber *number);
// Its text once it has been dragged by so many steps, each about a hundredth of its size. The
// caller frees it.
char *code_number_dragged(const CodeNumber *number, int steps);
