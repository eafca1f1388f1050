#include "tools/syntax/json_reader.h"

#include "runtime/base/text.h"

#include <string.h>

void json_refuse(JsonReader *reader, const Syntax *at, const char *format, ...) {
    if (!json_ok(reader)) {
        return;
    }
    g_autofree char *what = NULL;
    WITH_ARGS(format, what = g_strdup_vprintf(format, args));
    Place place = at ? at->place : (Place){0};
    place.line += reader->first_line;
    problems_error(&reader->problems, place, "this %s is damaged: %s; use another copy",
                   reader->what, what);
}

static bool is(JsonReader *reader, const Syntax *value, SyntaxKind kind) {
    if (value && value->kind != kind) {
        json_refuse(reader, value, "expected %s, not %s", syntax_describe(&(Syntax){.kind = kind}),
                    syntax_describe(value));
    } else if (!value) {
        json_refuse(reader, NULL, "a value is missing");
    }
    return value && value->kind == kind;
}

const Syntax *json_find(const Syntax *table, const char *key) {
    const Syntax *item = table && table->kind == SYNTAX_TABLE ? table->first : NULL;
    while (item && strcmp(item->key, key) != 0) {
        item = item->next;
    }
    return item;
}

bool json_check_head(JsonReader *reader, const Syntax *table, int newest) {
    const Syntax *what = json_find(table, "lathe");
    if (!what || what->kind != SYNTAX_STRING || strcmp(what->text, reader->what) != 0) {
        problems_error(&reader->problems, table->place, "this is not a %s; check the file's name",
                       reader->what);
    } else if (json_get_whole(reader, table, "format", INT32_MAX) > (uint64_t)newest) {
        problems_error(&reader->problems, json_find(table, "format")->place,
                       "this %s's format is too new, as this Lathe reads up to %d; update Lathe",
                       reader->what, newest);
    }
    return json_ok(reader);
}

const Syntax *json_get(JsonReader *reader, const Syntax *table, const char *key) {
    const Syntax *item = is(reader, table, SYNTAX_TABLE) ? json_find(table, key) : NULL;
    if (!item) {
        json_refuse(reader, table, "'%s' is missing", key);
    }
    return item;
}

const Syntax *json_first(JsonReader *reader, const Syntax *value, SyntaxKind kind) {
    return is(reader, value, kind) ? value->first : NULL;
}

const char *json_text(JsonReader *reader, const Syntax *value) {
    return is(reader, value, SYNTAX_STRING) ? value->text : "";
}

double json_number(JsonReader *reader, const Syntax *value) {
    return is(reader, value, SYNTAX_NUMBER) ? value->number : 0;
}

bool json_bool(JsonReader *reader, const Syntax *value) {
    return is(reader, value, SYNTAX_BOOL) && value->boolean;
}

uint64_t json_whole(JsonReader *reader, const Syntax *value, uint64_t most) {
    if (!is(reader, value, SYNTAX_NUMBER)) {
        return 0;
    }
    if (!value->is_integer || value->integer < 0 || (uint64_t)value->integer > most) {
        json_refuse(reader, value, "expected a whole number up to %" G_GUINT64_FORMAT, most);
        return 0;
    }
    return (uint64_t)value->integer;
}

const char *json_get_text(JsonReader *reader, const Syntax *table, const char *key) {
    return text_intern(json_text(reader, json_get(reader, table, key)));
}

const char *json_get_optional(JsonReader *reader, const Syntax *table, const char *key) {
    return json_find(table, key) ? json_get_text(reader, table, key) : NULL;
}

uint64_t json_get_whole(JsonReader *reader, const Syntax *table, const char *key, uint64_t most) {
    return json_whole(reader, json_get(reader, table, key), most);
}

bool json_get_flag(JsonReader *reader, const Syntax *table, const char *key) {
    return json_find(table, key) && json_bool(reader, json_find(table, key));
}

int json_choice(JsonReader *reader, const Syntax *value, const char *const *names) {
    const char *text = json_text(reader, value);
    for (int i = 0; names[i]; i++) {
        if (strcmp(names[i], text) == 0) {
            return i;
        }
    }
    json_refuse(reader, value, "'%.40s' is unknown", text);
    return 0;
}
