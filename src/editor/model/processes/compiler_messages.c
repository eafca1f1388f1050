#include "editor/model/processes/compiler_messages.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NAMED = 6, LONGEST_PATH = 1024 };

static const char *if_file(const Project *project, const char *name, size_t length) {
    g_autofree char *written = g_strndup(name, length);
    g_autofree char *folder = g_canonicalize_filename(project->folder, NULL);
    g_autofree char *path = g_canonicalize_filename(written, folder);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? text_intern(path) : NULL;
}

static int read_number(const char **at) {
    if (**at != ':' || !g_ascii_isdigit((*at)[1])) {
        return 0;
    }
    long number = strtol(*at + 1, (char **)at, 10);
    return (int)MIN(number, G_MAXINT);
}

// A path may hold spaces, so each word before the colon is tried as its start.
static bool read_place(const Project *project, const char *line, const char *colon,
                       CompilerMessage *message) {
    for (const char *start = MAX(colon - line, LONGEST_PATH) - LONGEST_PATH + line; start < colon;
         start++) {
        bool starts_word = start == line || strchr(" \t('\"", start[-1]);
        const char *file = starts_word ? if_file(project, start, colon - start) : NULL;
        if (file) {
            const char *end = colon;
            message->place.file = file;
            message->place.line = read_number(&end);
            message->place.column = read_number(&end);
            message->start = (int)(start - line);
            message->end = (int)(end - line);
            return true;
        }
    }
    return false;
}

// Compilers quote source as "   12 | text", and that may say anything.
static bool is_quotation(const char *line) {
    return *line == ' ' && line[strspn(line, " +0123456789")] == '|';
}

CompilerMessage compiler_message_read(const Project *project, const char *line) {
    CompilerMessage message = {0};
    if (is_quotation(line)) {
        return message;
    }
    for (const char *colon = strchr(line, ':'); colon; colon = strchr(colon + 1, ':')) {
        bool follows_name = colon > line && g_ascii_isalpha(colon[-1]);
        if (follows_name && g_ascii_isdigit(colon[1]) &&
            read_place(project, line, colon, &message)) {
            break;
        }
    }
    const char *rest = message.end && !message.start ? line + message.end : line;
    rest += strspn(rest, ": ");
    rest += g_str_has_prefix(rest, "fatal ") ? strlen("fatal ") : 0;
    message.level = g_str_has_prefix(rest, "error: ")     ? MESSAGE_ERROR
                    : g_str_has_prefix(rest, "warning: ") ? MESSAGE_WARNING
                                                          : MESSAGE_PLAIN;
    message.text = message.level ? (int)(strchr(rest, ' ') + 1 - line) : 0;
    return message;
}

bool compiler_messages_add(Problems *problems, const Project *project, const char *line) {
    CompilerMessage message = compiler_message_read(project, line);
    if (!message.level || !message.place.line) {
        return false;
    }
    VEC_EACH (problems->list, known) { // Each file that includes a header reports its faults.
        if (known->place.file == message.place.file && known->place.line == message.place.line &&
            strcmp(known->message, line + message.text) == 0) {
            return false;
        }
    }
    (message.level == MESSAGE_ERROR ? problems_error : problems_warning)(problems, message.place,
                                                                         "%s", line + message.text);
    return true;
}

static int compare_names(const void *a, const void *b) {
    return g_ascii_strcasecmp(*(const char *const *)a, *(const char *const *)b);
}

char *compiler_summary(const TypeTable *table, bool of_scripts) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    VEC_EACH (table->ordered, type) {
        if (!(*type)->built_in && (*type)->is_script == of_scripts) {
            g_ptr_array_add(names, (char *)(*type)->name);
        }
    }
    g_ptr_array_sort(names, compare_names);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%u %s%s", names->len, of_scripts ? "script" : "node type",
                    names->len == 1 ? "" : "s");
    for (guint i = 0; i < MIN(names->len, MOST_NAMED); i++) {
        g_string_append_printf(text, "%s %s", i ? "," : ":", (char *)names->pdata[i]);
    }
    if (names->len > MOST_NAMED) {
        g_string_append_printf(text, " and %u more", names->len - MOST_NAMED);
    }
    return g_string_free(text, FALSE);
}
