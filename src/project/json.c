#include "project/json.h"

#include "document/number.h"

#include <math.h>

void json_add_string(GString *out, const char *text) {
    if (!text) {
        g_string_append(out, "null");
        return;
    }
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_string_append_c(out, '"');
    for (const char *at = valid; *at; at++) {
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

void json_add_number(GString *out, double number, bool is_float) {
    if (isfinite(number)) {
        number_add(out, number, is_float);
    } else {
        g_string_append(out, "null");
    }
}
