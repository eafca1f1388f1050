#include "tools/syntax/json_writer.h"

#include "runtime/types/value_text.h"

#include <math.h>
#include <string.h>

void json_add_string(GString *out, const char *text) {
    if (!text) {
        g_string_append(out, "null");
        return;
    }
    g_autofree char *mended = g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
    g_string_append_c(out, '"');
    for (const char *at = mended ? mended : text; *at; at++) {
        if (*at == '"' || *at == '\\' || *at == '\n') {
            g_string_append_printf(out, "\\%c", *at == '\n' ? 'n' : *at);
        } else if ((unsigned char)*at < ' ') {
            g_string_append_printf(out, "\\u%04x", *at);
        } else {
            g_string_append_c(out, *at);
        }
    }
    g_string_append_c(out, '"');
}

void json_key(GString *out, const char *key) {
    if (out->len && !strchr("[{:, \n", out->str[out->len - 1])) {
        g_string_append_c(out, ',');
    }
    if (key) {
        json_add_string(out, key);
        g_string_append_c(out, ':');
    }
}

void json_open(GString *out, const char *key, char bracket) {
    json_key(out, key);
    g_string_append_c(out, bracket);
}

void json_close(GString *out, const char *brackets) {
    g_string_append(out, brackets);
}

void json_new_line(GString *out, int indent) {
    json_key(out, NULL);
    g_string_append_printf(out, "\n%*s", indent, "");
}

void json_put_raw(GString *out, const char *key, const char *json) {
    json_key(out, key);
    g_string_append(out, json);
}

void json_put_text(GString *out, const char *key, const char *text) {
    json_key(out, key);
    json_add_string(out, text);
}

void json_put_bool(GString *out, const char *key, bool value) {
    json_put_raw(out, key, value ? "true" : "false");
}

void json_put_int(GString *out, const char *key, int64_t value) {
    json_key(out, key);
    g_string_append_printf(out, "%" G_GINT64_FORMAT, value);
}

void json_put_uint(GString *out, const char *key, uint64_t value) {
    json_key(out, key);
    g_string_append_printf(out, "%" G_GUINT64_FORMAT, value);
}

void json_put_double(GString *out, const char *key, double value) {
    json_put_raw(out, key, isfinite(value) ? number_print(value, false).text : "null");
}

void json_put_float(GString *out, const char *key, float value) {
    json_put_raw(out, key, isfinite(value) ? number_print(value, true).text : "null");
}

void json_put_value(GString *out, const char *key, const LtField *field, const Value *value) {
    static const LtField part = {.type_ = LT_VALUE_FLOAT, .size_ = sizeof(float)};
    ShortText printed = value_print(field, value);
    if (value->kind == VALUE_LIST || value->kind == VALUE_VECTOR) {
        bool is_list = value->kind == VALUE_LIST;
        uint32_t count = is_list                   ? value->count
                         : !isnan(value->parts[2]) ? 3
                         : !isnan(value->parts[1]) ? 2
                                                   : 1;
        json_open(out, key, '[');
        for (uint32_t i = 0; i < count; i++) {
            json_put_value(out, NULL, is_list ? field : &part,
                           is_list ? &value->items[i]
                                   : &(Value){VALUE_NUMBER, .number = value->parts[i]});
        }
        json_close(out, "]");
    } else if (value->kind == VALUE_TEXT || value->kind == VALUE_COLOR) {
        json_put_text(out, key, value->kind == VALUE_TEXT ? value->text : printed.text);
    } else {
        bool is_null = !*printed.text || (value->kind == VALUE_NUMBER && !isfinite(value->number));
        json_put_raw(out, key, is_null ? "null" : printed.text);
    }
}

void json_put_field(GString *out, const char *key, const LtField *field, const void *object) {
    json_put_raw(out, key, field->capacity_ ? "[" : "");
    for (uint32_t i = 0; i < field_count(field, object); i++) {
        Value value = field_load(field, object, i);
        json_put_value(out, NULL, field, &value);
    }
    json_close(out, field->capacity_ ? "]" : "");
}

void json_put_choices(GString *out, const char *key, const LtField *field) {
    json_open(out, key, '[');
    for (int i = 0; i < LT_MAX_CHOICES; i++) {
        if (field->choices[i]) {
            json_put_text(out, NULL, field->choices[i]);
        }
    }
    json_close(out, "]");
}

void json_add_spaces(GString *out, size_t from) {
    g_autofree char *compact = g_strdup(out->str + from);
    g_string_truncate(out, from);
    bool in_string = false, is_escaped = false;
    for (const char *at = compact; *at; at++) {
        g_string_append_c(out, *at);
        in_string ^= *at == '"' && !is_escaped;
        is_escaped = *at == '\\' && !is_escaped;
        g_string_append(out, !in_string && (*at == ':' || *at == ',') && at[1] != '\n' ? " " : "");
    }
}
