#include "project/json.h"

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
    char text[G_ASCII_DTOSTR_BUF_SIZE] = "null", format[16];
    // Starting at the digits before the point keeps 250 from becoming 2.5e+02.
    int first = fabs(number) >= 1 && fabs(number) < 1e15 ? (int)log10(fabs(number)) + 1 : 1;
    for (int digits = first; isfinite(number) && digits <= 17; digits++) {
        g_snprintf(format, sizeof format, "%%.%dg", digits);
        double read = g_ascii_strtod(g_ascii_formatd(text, sizeof text, format, number), NULL);
        if (is_float ? (float)read == (float)number : read == number) {
            break;
        }
    }
    g_string_append(out, text);
}
