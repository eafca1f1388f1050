#include "tools/project/imports/printf_formats.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ARGUMENTS = 32 };

// The type of each: the letters of its length, and one for its sort.
typedef struct {
    char types[MOST_ARGUMENTS][4];
    int count, next;
    bool is_numbered, is_wrong;
} Arguments;

// Gives the place that "2$" names, or else the next.
static int take_place(Arguments *all, const char **at) {
    char *end = NULL;
    long number = g_ascii_isdigit(**at) ? strtol(*at, &end, 10) : 0;
    bool is_numbered = number > 0 && *end == '$';
    *at = is_numbered ? end + 1 : *at;
    all->is_numbered |= is_numbered;
    return is_numbered ? (int)MIN(number - 1, MOST_ARGUMENTS) : -1;
}

static void use(Arguments *all, int place, const char *type) {
    place = place < 0 ? all->next++ : place;
    all->is_wrong |=
        place >= MOST_ARGUMENTS || (all->types[place][0] && strcmp(all->types[place], type) != 0);
    if (!all->is_wrong) {
        g_strlcpy(all->types[place], type, sizeof all->types[place]);
        all->count = MAX(all->count, place + 1);
    }
}

static void read_conversion(Arguments *all, const char **at) {
    int place = take_place(all, at);
    for (*at += strspn(*at, "-+#0'"); **at && strchr("0123456789.*", **at);) {
        if (*(*at)++ == '*') {
            use(all, take_place(all, at), "d");
        }
    }
    char type[4] = "";
    size_t length = strspn(*at, "hlLjzt");
    memcpy(type, *at, length = MIN(length, 2));
    char letter = *(*at += length);
    type[length] = !letter                      ? 0
                   : strchr("diouxXc", letter)  ? 'd'
                   : strchr("eEfFgGaA", letter) ? 'f'
                   : letter == 's'              ? 's'
                                                : 0;
    all->is_wrong |= !type[length];
    *at += letter != '\0';
    use(all, place, type);
}

static Arguments arguments_of(const char *format) {
    Arguments all = {0};
    for (const char *at = format; (at = strchr(at, '%'));) {
        if (*++at == '%') {
            at++;
        } else {
            read_conversion(&all, &at);
        }
    }
    all.is_wrong |= all.is_numbered && all.next;
    return all;
}

bool printf_has_conversions(const char *format) {
    Arguments all = arguments_of(format);
    return all.count && !all.is_wrong;
}

bool printf_can_stand_for(const char *format, const char *original) {
    Arguments own = arguments_of(format), wanted = arguments_of(original);
    bool can = !own.is_wrong && own.count <= wanted.count;
    for (int i = 0; can && i < own.count; i++) {
        can = strcmp(own.types[i], wanted.types[i]) == 0;
    }
    return can || strcmp(format, original) == 0;
}
