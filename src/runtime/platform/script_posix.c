// What scripts get for the functions beyond ISO C that allocate. See runtime/base/script_memory.h.
#include "runtime/base/script_memory.h"

#include "runtime/base/heap.h"
#include "runtime/base/text.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// It may hold a zero.
static char *copy_text(const char *text, size_t length, const void *caller) {
    char *copy = script_memory_allocate(length + 1, HEAP_ALIGNMENT, caller);
    return copy ? memcpy(copy, text, length) : NULL;
}

WRAPPER int WRAP(posix_memalign)(void **block, size_t alignment, size_t size) {
    void *made = script_memory_allocate(size, alignment, CALLER);
    *block = made ? made : *block;
    return made ? 0 : errno;
}

WRAPPER void *WRAP(reallocarray)(void *block, size_t count, size_t size) {
    return script_memory_resize_array(block, count, size, CALLER);
}

WRAPPER char *WRAP(strndup)(const char *text, size_t most) {
    return copy_text(text, strnlen(text, most), CALLER);
}

WRAPPER char *WRAP(strdup)(const char *text) {
    return copy_text(text, strlen(text), CALLER);
}

static int print_to_new(char **text, const char *format, va_list args, const void *caller) {
    int length = vasprintf(text, format, args);
    char *made = length < 0 ? NULL : *text;
    *text = made ? copy_text(made, (size_t)length, caller) : NULL;
    free(made);
    return *text ? length : -1;
}

WRAPPER int WRAP(vasprintf)(char **text, const char *format, va_list args) {
    return print_to_new(text, format, args, CALLER);
}

WRAPPER int WRAP(asprintf)(char **text, const char *format, ...) {
    int length = 0;
    WITH_ARGS(format, length = print_to_new(text, format, args, CALLER));
    return length;
}

WRAPPER int WRAP(__vasprintf_chk)(char **text, int level, const char *format, va_list args) {
    (void)level;
    return print_to_new(text, format, args, CALLER);
}

WRAPPER int WRAP(__asprintf_chk)(char **text, int level, const char *format, ...) {
    (void)level;
    int length = 0;
    WITH_ARGS(format, length = print_to_new(text, format, args, CALLER));
    return length;
}

#ifndef _WIN32
WRAPPER char *WRAP(realpath)(const char *path, char *into) {
    char *found = realpath(path, into);
    if (into || !found) {
        return found;
    }
    char *copy = copy_text(found, strlen(found), CALLER);
    free(found);
    return copy;
}
#endif

static ssize_t read_line(char **line, size_t *size, int end, FILE *file, const void *caller) {
    size_t length = 0;
    for (int byte = 0; (!length || byte != (uint8_t)end) && (byte = getc(file)) != EOF;) {
        if (!*line || length + 2 > *size) {
            char *grown = script_memory_resize(*line, 2 * length + 120, caller);
            if (!grown) {
                return -1;
            }
            *line = grown;
            *size = 2 * length + 120;
        }
        (*line)[length++] = (char)byte;
        (*line)[length] = '\0';
    }
    return length ? (ssize_t)length : -1;
}

WRAPPER ssize_t WRAP(getdelim)(char **line, size_t *size, int end, FILE *file) {
    return read_line(line, size, end, file, CALLER);
}

WRAPPER ssize_t WRAP(__getdelim)(char **line, size_t *size, int end, FILE *file) {
    return read_line(line, size, end, file, CALLER);
}

WRAPPER ssize_t WRAP(getline)(char **line, size_t *size, FILE *file) {
    return read_line(line, size, '\n', file, CALLER);
}
