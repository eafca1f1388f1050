#include "runtime/base/print.h"

#include "runtime/base/text.h"

#include <stdio.h>

static void (*_Atomic line_sink)(const char *line);

static _Thread_local bool is_muted;

void print_mute(bool muted) {
    is_muted = muted;
}

bool print_is_muted(void) {
    return is_muted;
}

void print_set_sink(void (*sink)(const char *line)) {
    line_sink = sink;
}

void lt_print(const char *format, ...) {
    if (is_muted) {
        return;
    }
    char line[PRINT_MOST_BYTES + 2] = ""; // One byte more shows whether a character goes on.
    WITH_ARGS(format, vsnprintf(line, sizeof line, format, args));
    line[text_fit(line, PRINT_MOST_BYTES)] = '\0';
    void (*sink)(const char *) = line_sink;
    if (sink) {
        sink(line);
    } else {
        puts(line);
    }
}

const char *lt_format_into(char *buffer, size_t size, const char *format, ...) {
    int length = 0;
    WITH_ARGS(format, length = vsnprintf(buffer, size, format, args));
    if (size > 1 && length > 0 && (size_t)length >= size) { // Not within a character.
        size_t last = size - 2;
        while (last && (buffer[last] & 0xc0) == 0x80) {
            last--;
        }
        buffer[buffer[last] & 0x80 ? last : size - 1] = '\0';
    }
    return size ? buffer : "";
}
