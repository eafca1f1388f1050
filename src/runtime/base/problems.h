// Errors and warnings about a user's files, gathered so that all of them can be shown at once.
#pragma once

#include "runtime/base/vec.h"

#include <lathe.h>
#include <stdarg.h>

// A place in a file. Lines and columns count from 1, columns in characters; 0 is unknown.
typedef struct {
    const char *file; // Interned, or NULL.
    int line, column;
} Place;

typedef struct {
    Place place;
    bool is_error;
    char *message; // What is wrong, and what to do.
} Problem;

// All zero is an empty list.
typedef struct Problems {
    VEC(Problem) list;
    int errors;
} Problems;

void problems_error(Problems *problems, Place place, const char *format, ...) LT_PRINTF(3);
void problems_warning(Problems *problems, Place place, const char *format, ...) LT_PRINTF(3);
void problems_add(Problems *problems, Place place, bool is_error, const char *format, va_list args);

// Empties `from` into `to`.
void problems_move(Problems *to, Problems *from);

// Writes each as `file:line:column: error: message` to the log, in file order, and empties the
// list. Gives the number of errors.
int problems_report(Problems *problems);

// The same lines as one text, for the caller to free.
char *problems_take_text(Problems *problems);

void problems_free(Problems *problems);
#define SCOPED_PROBLEMS __attribute__((cleanup(problems_free))) Problems
