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
int script_fortified_asprintf(char **text, int level, const char *format, ...)
    WRAPS("__asprintf_chk");
int script_fortified_vasprintf(char **text, int level, const char *format, va_list args)
    WRAPS("__vasprintf_chk");
char *script_realpath(const char *path, char *into) WRAPS("realpath");
void script_assert_fail(const char *claim, const char *file, unsigned line, const char *function)
    WRAPS("__assert_fail");

#ifdef __EMSCRIPTEN__
#define CALLER NULL // It would be worked out from a stack trace.
#else
#define CALLER __builtin_return_address(0)
#endif

#ifdef __EMSCRIPTEN__
extern char first_variable[] __asm__("__global_base"), past_variables[] __asm__("__data_end");
#else
extern char first_variable[] __asm__("__data_start"), past_variables[] __asm__("_end");
#endif

static bool has_blocks, is_all_in_sight;

void script_memory_vouch_for_sight(void) {
    is_all_in_sight = true;
}

static bool visit_program(MemoryVisitor *visit) {
    if (is_all_in_sight) {
        visit(first_variable, (size_t)(past_variables - first_variable));
    }
    for (void *block = NULL;
         is_all_in_sight && has_blocks && (block = heap_next_block(block, HEAP_MALLOC));) {
        visit(block, heap_block_size(block));
    }
    return is_all_in_sight;
}

static bool is_always_open(void) {
    return true;
}

static void *allocate_in_world(size_t size, size_t alignment, const void *caller) {
    (void)caller;
    has_blocks = true;
    return heap_try_alloc(size, alignment, HEAP_MALLOC);
}

static void *resize_in_world(void *block, size_t size, const void *caller) {
    (void)caller;
    return heap_try_resize(block, size, HEAP_MALLOC);
}

static ScriptHeap blocks = {is_always_open, heap_contains,   allocate_in_world, resize_in_world,
                            heap_free,      heap_block_size, visit_program};
static _Thread_local bool is_game_thread;

void script_memory_claim_thread(void) {
    is_game_thread = true;
}

bool script_memory_visit(MemoryVisitor *visit) {
    return blocks.visit_all(visit);
}

void script_memory_use(const ScriptHeap *heap) {
    blocks = *heap;
}

void *script_memory_resize_own(void *block, size_t size) {
    if (!block || heap_contains(block)) {
        return or_die(heap_try_resize(block, size, HEAP_SCRIPT));
    }
    size_t old_size = blocks.size_of(block);
    void *moved =
        memcpy(script_memory_resize_own(NULL, size), block, size < old_size ? size : old_size);
    blocks.release(block);
    return moved;
}

size_t script_memory_size_of_own(const void *block) {
    return heap_contains(block) ? heap_block_size(block) : blocks.size_of(block);
}

void script_memory_free_own(void *block) {
    !block || heap_contains(block) ? heap_free(block) : blocks.release(block);
}

static void *or_no_memory(void *block) {
    if (!block) {
        errno = ENOMEM;
    }
    return block;
}

static void *allocate(size_t size, size_t alignment, const void *caller) {
    if (alignment == 0 || (alignment & (alignment - 1)) != 0) {
        errno = EINVAL;
        return NULL;
    }
    if (is_game_thread && blocks.is_open()) {
        return or_no_memory(blocks.allocate(size, alignment, caller));
    }
    return alignment <= HEAP_ALIGNMENT ? calloc(1, size) : aligned_alloc(alignment, size);
}

// A block of libc's, such as a library makes, stays libc's. Another thread cannot touch the heap,
// so a block of the game's that it frees is left where it is.
static void *resize(void *block, size_t size, const void *caller) {
    if (!block) {
        return allocate(size, HEAP_ALIGNMENT, caller);
    }
    if (!blocks.contains(block)) {
        return realloc(block, size);
    }
    if (is_game_thread) {
        return or_no_memory(blocks.resize(block, size, caller));
    }
    void *copy = malloc(size);
    size_t old_size = blocks.size_of(block);
    return copy ? memcpy(copy, block, size < old_size ? size : old_size) : NULL;
}

static void *resize_array(void *block, size_t count, size_t size, const void *caller) {
    size_t total = 0;
    return __builtin_mul_overflow(count, size, &total) ? or_no_memory(NULL)
                                                       : resize(block, total, caller);
}

// It may hold a zero.
static char *copy_text(const char *text, size_t length, const void *caller) {
    char *copy = allocate(length + 1, HEAP_ALIGNMENT, caller);
    return copy ? memcpy(copy, text, length) : NULL;
}

void script_free(void *block) {
    if (!blocks.contains(block)) {
        free(block);
    } else if (is_game_thread) {
        blocks.release(block);
    }
}

void *script_aligned_alloc(size_t alignment, size_t size) {
    return allocate(size, alignment, CALLER);
}

int script_posix_memalign(void **block, size_t alignment, size_t size) {
    void *made = allocate(size, alignment, CALLER);
    *block = made ? made : *block;
    return made ? 0 : errno;
}

void *script_malloc(size_t size) {
    return allocate(size, HEAP_ALIGNMENT, CALLER);
}

void *script_calloc(size_t count, size_t size) {
    return resize_array(NULL, count, size, CALLER);
}

void *script_realloc(void *block, size_t size) {
    return resize(block, size, CALLER);
}

void *script_reallocarray(void *block, size_t count, size_t size) {
    return resize_array(block, count, size, CALLER);
}

char *script_strndup(const char *text, size_t most) {
    return copy_text(text, strnlen(text, most), CALLER);
}

char *script_strdup(const char *text) {
    return copy_text(text, strlen(text), CALLER);
}

static int print_to_new(char **text, const char *format, va_list args, const void *caller) {
    int length = vasprintf(text, format, args);
    char *made = length < 0 ? NULL : *text;
    *text = made ? copy_text(made, (size_t)length, caller) : NULL;
    free(made);
    return *text ? length : -1;
}

int script_vasprintf(char **text, const char *format, va_list args) {
    return print_to_new(text, format, args, CALLER);
}

int script_asprintf(char **text, const char *format, ...) {
    va_list args;
    va_start(args, format);
    int length = print_to_new(text, format, args, CALLER);
    va_end(args);
    return length;
}

int script_fortified_vasprintf(char **text, int level, const char *format, va_list args) {
    (void)level;
    return print_to_new(text, format, args, CALLER);
}

int script_fortified_asprintf(char **text, int level, const char *format, ...) {
    (void)level;
    va_list args;
    va_start(args, format);
    int length = print_to_new(text, format, args, CALLER);
    va_end(args);
    return length;
}

char *script_realpath(const char *path, char *into) {
    char *found = realpath(path, into);
    if (into || !found) {
        return found;
    }
    char *copy = copy_text(found, strlen(found), CALLER);
    free(found);
    return copy;
}

// libc would pass the caller's buffer to its own realloc, so it gets a buffer of its own.
static ssize_t read_line(char **line, size_t *size, int end, FILE *file, const void *caller) {
    char *read = NULL;
    size_t read_size = 0;
    ssize_t length = getdelim(&read, &read_size, end, file);
    if (length >= 0 && (!*line || *size <= (size_t)length)) {
        char *grown = resize(*line, read_size, caller);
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

ssize_t script_getdelim(char **line, size_t *size, int end, FILE *file) {
    return read_line(line, size, end, file, CALLER);
}

ssize_t script_inlined_getline(char **line, size_t *size, int end, FILE *file) {
    return read_line(line, size, end, file, CALLER);
}

ssize_t script_getline(char **line, size_t *size, FILE *file) {
    return read_line(line, size, '\n', file, CALLER);
}

void script_assert_fail(const char *claim, const char *file, unsigned line, const char *function) {
    (void)function;
    char message[512];
    is_game_thread
        ? snprintf(message, sizeof message, "a failed assert(%s)", claim)
        : snprintf(message, sizeof message, "assert(%s) failed at %s:%u", claim, file, line);
    log_fatal(message);
}
