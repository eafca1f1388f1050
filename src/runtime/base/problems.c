#include "runtime/base/problems.h"

#include "runtime/base/log.h"
#include "runtime/base/text.h"
#include "runtime/base/text_damage.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_MESSAGE = 4000 };

typedef VEC(char) Characters; // They end in a NUL, which is not counted.

static void append(Characters *to, const char *text, size_t length) {
    vec_reserve(*to, to->count + length + 1);
    assert(to->items);
    memcpy(to->items + to->count, text, length);
    to->count += (uint32_t)length;
    to->items[to->count] = '\0';
}

// A message may quote a user's text, yet must be one line that shows all that it holds. A long one
// loses its middle, as the advice is at the end.
static char *readable(const char *message) {
    Characters shown = {0};
    size_t length = strlen(message);
    const char *gap = length > LONGEST_MESSAGE ? message + LONGEST_MESSAGE / 4 : NULL;
    for (const char *at = message, *next = at; *at; at = next) {
        uint32_t character = text_next_char(&next);
        if (gap && at >= gap) {
            append(&shown, "...", 3);
            next = message + text_fit(message, length - LONGEST_MESSAGE / 4);
            gap = NULL;
        } else if (character == '\r' || character == '\n') {
            append(&shown, " ", 1);
        } else if (text_is_invisible(character)) {
            char code[16];
            append(&shown, code,
                   (size_t)snprintf(code, sizeof code, "<U+%04X>", (unsigned)character));
        } else {
            append(&shown, at, (size_t)(next - at));
        }
    }
    return shown.items;
}

void problems_add(Problems *problems, Place place, bool is_error, const char *format,
                  va_list args) {
    char *message = or_die(text_vformat(format, args));
    size_t length = strlen(message), plain = 0;
    while (message[plain] >= ' ' && message[plain] <= '~') {
        plain++;
    }
    if (plain < length || length > LONGEST_MESSAGE) {
        char *raw = message;
        message = readable(raw);
        free(raw);
    }
    vec_push(problems->list, (Problem){place, is_error, message});
    problems->errors += is_error;
}

void problems_error(Problems *problems, Place place, const char *format, ...) {
    WITH_ARGS(format, problems_add(problems, place, true, format, args));
}

void problems_warning(Problems *problems, Place place, const char *format, ...) {
    WITH_ARGS(format, problems_add(problems, place, false, format, args));
}

void problems_move(Problems *to, Problems *from) {
    vec_push_all(to->list, from->list);
    to->errors += from->errors;
    from->errors = 0;
    vec_free(from->list);
}

static int compare_problems(const void *left, const void *right) {
    const Problem *a = left, *b = right;
    int order = strcmp(a->place.file ? a->place.file : "", b->place.file ? b->place.file : "");
    order = order ? order : COMPARE(a->place.line, b->place.line);
    order = order ? order : COMPARE(a->place.column, b->place.column);
    return order ? order : strcmp(a->message, b->message);
}

// Sorts them, and gives each one's line to `take`.
static int describe(Problems *problems, void (*take)(void *, bool is_error, const char *line),
                    void *user) {
    vec_sort(problems->list, compare_problems);
    int errors = 0;
    VEC_EACH (problems->list, problem) {
        // A component's problem is found again at each of its instances.
        if (problem > problems->list.items && compare_problems(problem - 1, problem) == 0) {
            continue;
        }
        errors += problem->is_error;
        const char *level = problem->is_error ? "error" : "warning";
        Place place = problem->place;
        char *line = place.file
                         ? text_format("%s:%d:%d: %s: %s", place.file, place.line ? place.line : 1,
                                       place.column ? place.column : 1, level, problem->message)
                         : text_format("%s: %s", level, problem->message);
        take(user, problem->is_error, or_die(line));
        free(line);
    }
    problems_free(problems);
    return errors;
}

static void log_problem(void *user, bool is_error, const char *line) {
    (void)user;
    log_line(is_error ? LT_LOG_ERROR : LT_LOG_WARNING, "%s", line);
}

int problems_report(Problems *problems) {
    return describe(problems, log_problem, NULL);
}

static void write_problem(void *user, bool is_error, const char *line) {
    (void)is_error;
    Characters *text = user;
    append(text, "\n", text->count > 0);
    append(text, line, strlen(line));
}

char *problems_take_text(Problems *problems) {
    Characters text = {0};
    append(&text, "", 0);
    describe(problems, write_problem, &text);
    return text.items;
}

void problems_free(Problems *problems) {
    VEC_EACH (problems->list, problem) {
        free(problem->message);
    }
    vec_free(problems->list);
    problems->errors = 0;
}
