#include "editor/model/processes/gdb_record.h"

#include <glib.h>
#include <string.h>

static char *read_text(const char **at) {
    const char *start = ++*at;
    while (**at && **at != '"') {
        *at += 1 + (**at == '\\' && (*at)[1]);
    }
    g_autofree char *escaped = g_strndup(start, (size_t)(*at - start));
    g_autofree char *bytes = g_strcompress(escaped);
    *at += **at == '"';
    return g_utf8_make_valid(bytes, -1);
}

// Up to a closing bracket, or the end.
static GdbValue *read_items(const char **at) {
    GdbValue *first = NULL, **link = &first;
    while (**at && !strchr("]}", **at)) {
        GdbValue *item = *link = g_new0(GdbValue, 1);
        link = &item->next;
        size_t length = strcspn(*at, "=\"[]{},");
        item->key = length ? g_strndup(*at, length) : NULL;
        *at += length + ((*at)[length] == '=');
        if (**at == '"') {
            item->text = read_text(at);
        } else if (**at == '[' || **at == '{') {
            ++*at;
            item->first = read_items(at);
            *at += **at != '\0';
        }
        *at += **at == ',';
    }
    return first;
}

GdbValue *gdb_record_read(const char *line) {
    GdbValue *record = g_new0(GdbValue, 1);
    size_t length = strcspn(line, ",\"");
    const char *at = line + length + 1;
    record->key = g_strndup(line, length);
    record->first = line[length] == ',' ? read_items(&at) : NULL;
    return record;
}

void gdb_value_free(GdbValue *value) {
    for (GdbValue *next = NULL; value; value = next) {
        next = value->next;
        gdb_value_free(value->first);
        g_free(value->key);
        g_free(value->text);
        g_free(value);
    }
}

static const GdbValue *member(const GdbValue *value, const char *key) {
    const GdbValue *each = value->first;
    while (each && g_strcmp0(each->key, key) != 0) {
        each = each->next;
    }
    return each;
}

const GdbValue *gdb_first(const GdbValue *value, const char *key) {
    return member(value, key) ? member(value, key)->first : NULL;
}

const char *gdb_text(const GdbValue *value, const char *key) {
    return member(value, key) && member(value, key)->text ? member(value, key)->text : "";
}
