// Sending records to the parent.
#include "tools/import/import.h"

#include "runtime/base/text.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static FILE *parent;

// Whatever a library prints would spoil the records.
void report_open(void) {
    parent = fdopen(dup(STDOUT_FILENO), "wb");
    int nowhere = open("/dev/null", O_WRONLY);
    if (!parent || nowhere < 0) {
        _exit(1);
    }
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
}

void report(RecordTag tag, const void *bytes, size_t size) {
    fputc((int)tag, parent);
    fwrite(&(uint32_t){(uint32_t)size}, sizeof(uint32_t), 1, parent);
    fwrite(bytes, 1, size, parent);
    fflush(parent);
}

// Names from a file can hold any bytes, and a message is one line of UTF-8.
static void report_text(RecordTag tag, const char *text) {
    g_autofree char *line = g_strdelimit(g_utf8_make_valid(text, -1), "\r\n", ' ');
    report(tag, line, strlen(line));
}

void report_warning(const char *format, ...) {
    static GHashTable *given;
    given = given ? given : g_hash_table_new(g_str_hash, g_str_equal);
    char *text = NULL;
    WITH_ARGS(format, text = g_strdup_vprintf(format, args));
    if (g_hash_table_add(given, text)) {
        report_text(RECORD_WARNING, text);
    }
}

void report_fault(const char *format, ...) {
    WITH_ARGS(format, report_text(RECORD_FAULT, g_strdup_vprintf(format, args)));
    _exit(1);
}
