#include "document/number.h"

#include <float.h>
#include <math.h>

void number_add(GString *out, double number, bool is_float) {
    char text[G_ASCII_DTOSTR_BUF_SIZE] = "", format[16];
    // Starting at the digits before the point keeps 250 from becoming 2.5e+02.
    int first = fabs(number) >= 1 && fabs(number) < 1e15 ? (int)log10(fabs(number)) + 1 : 1;
    for (int digits = first; digits <= 17; digits++) {
        g_snprintf(format, sizeof format, "%%.%dg", digits);
        double read = g_ascii_strtod(g_ascii_formatd(text, sizeof text, format, number), NULL);
        if (is_float ? fabs(read) <= FLT_MAX && (float)read == (float)number : read == number) {
            break;
        }
    }
    g_string_append(out, text);
}
