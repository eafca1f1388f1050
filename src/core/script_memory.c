#include "core/script_memory.h"

#include "core/heap.h"
#include "core/log.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *script_malloc(size_t size) WRAPS("malloc");
void *script_calloc(size_t count, size_t size) WRAPS("calloc");
void *script_realloc(void *block, size_t size) WRAPS("realloc");
void *script_reallocarray(void *block, size_t count, size_t size) WRAPS("reallocarray");
void script_free(void *block) WRAPS("free");
char *script_strdup(const char *text) WRAPS("strdup");
char *script_strndup(const char *text, size_t most) WRAPS("strndup");
void *script_aligned_alloc(size_t alignment, size_t size) WRAPS("aligned_alloc");
int script_posix_memalign(void **block, size_t alignment, size_t size) WRAPS("posix_memalign");
ssize_t script_getline(char **line, size_t *size, FILE *file) WRAPS("getline");
ssize_t script_getdelim(char **line, size_t *size, int end, FILE *file) WRAPS("getdelim");
ssize_t script_inlined_getline(char **line, size_t *size, int end, FILE *file) WRAPS("__getdelim");
int script_asprintf(char **text, const char *format, ...) WRAPS("asprintf");
int script_vasprintf(char **text, const char *format, va_list args) WRAPS("vasprintf");
char *script_realpath(const char *path, char *into) WRAPS("realpath");
void script_assert_fail(const char *claim, const char *file, unsigned line, const char *function)
    WRAPS("__assert_fail");

static _Thread_local bool is_game_thread;

void script_memory_claim_thread(void) {
    is_game_thread = true;
}

static void *or_no_memory(void *block) {
    if (!block) {
        errno = ENOMEM;
    }
    return block;
}

void *script_aligned_alloc(size_t alignment, size_t size) {
    if (alignment == 0 || (alignment & (alignment - 1)) != 0) {
        errno = EINVAL;
        return NULL;
    }
    return is_game_thread ? or_no_memory(heap_try_alloc(size, alignment, HEAP_SCRIPT))
                          : aligned_alloc(alignment, size);
}

int script_posix_memalign(void **block, size_t alignment, size_t size) {
    void *made = script_aligned_alloc(alignment, size);
    *block = made ? made : *block;
    return made ? 0 : errno;
}

void *script_malloc(size_t size) {
    return is_game_thread ? script_aligned_alloc(HEAP_ALIGNMENT, size) : malloc(size);
}

void *script_calloc(size_t count, size_t size) {
    return is_game_thread ? script_reallocarray(NULL, count, size) : calloc(count, size);
}

// A block of libc's, such as scandir makes, stays libc's. Another thread cannot touch the heap, so
// a block of the world's that it frees is left where it is.
void script_free(void *block) {
    if (!heap_contains(block)) {
        free(block);
    } else if (is_game_thread) {
        heap_free(block);
    }
}

void *script_realloc(void *block, size_t size) {
    if (!block) {
        return script_malloc(size);
    }
    if (!heap_contains(block)) {
        return realloc(block, size);
    }
    if (is_game_thread) {
        return or_no_memory(heap_try_resize(block, size, HEAP_SCRIPT));
    }
    void *copy = malloc(size);
    size_t old_size = heap_block_size(block);
    return copy ? memcpy(copy, block, size < old_size ? size : old_size) : NULL;
}

void *script_reallocarray(void *block, size_t count, size_t size) {
    size_t total = 0;
    return __builtin_mul_overflow(count, size, &total) ? or_no_memory(NULL)
                                                       : script_realloc(block, total);
}

char *script_strndup(const char *text, size_t most) {
    size_t length = strnlen(text, most);
    char *copy = script_calloc(length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

char *script_strdup(const char *text) {
    return script_strndup(text, strlen(text));
}

int script_vasprintf(char **text, const char *format, va_list args) {
    int length = vasprintf(text, format, args);
    char *made = length < 0 ? NULL : *text;
    *text = made ? script_malloc((size_t)length + 1) : NULL;
    if (*text) {
        memcpy(*text, made, (size_t)length + 1); // It may hold a zero.
    }
    free(made);
    return *text ? length : -1;
}

int script_asprintf(char **text, const char *format, ...) {
    va_list args;
    va_start(args, format);
    int length = script_vasprintf(text, format, args);
    va_end(args);
    return length;
}

char *script_realpath(const char *path, char *into) {
    char *found = realpath(path, into);
    if (into || !found) {
        return found;
    }
    char *copy = script_strdup(found);
    free(found);
    return copy;
}

// libc would pass the caller's buffer to its own realloc, so it gets a buffer of its own.
ssize_t script_getdelim(char **line, size_t *size, int end, FILE *file) {
    char *read = NULL;
    size_t read_size = 0;
    ssize_t length = getdelim(&read, &read_size, end, file);
    if (length >= 0 && (!*line || *size <= (size_t)length)) {
        char *grown = script_realloc(*line, read_size);
        *line = grown ? grown : *line;
        *size = grown ? read_size : *size;
        length = grown ? length : -1;
    }
    if (length >= 0) {
        memcpy(*line, read, (size_t)length + 1);
    }
    free(read);
    return length;
}

ssize_t script_inlined_getline(char **line, size_t *size, int end, FILE *file) {
    return script_getdelim(line, size, end, file);
}

ssize_t script_getline(char **line, size_t *size, FILE *file) {
    return script_getdelim(line, size, '\n', file);
}

void script_assert_fail(const char *claim, const char *file, unsigned line, const char *function) {
    (void)function;
    char message[512];
    is_game_thread
        ? snprintf(message, sizeof message, "a failed assert(%s)", claim)
        : snprintf(message, sizeof message, "assert(%s) failed at %s:%u", claim, file, line);
    log_fatal(message);
}
