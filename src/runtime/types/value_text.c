#include "runtime/types/value_text.h"

#include "runtime/os/os.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

ShortText number_print(double number, bool is_float) {
    ShortText out;
    // Starting at the digits before the point keeps 250 from becoming 2.5e+02.
    int first = fabs(number) >= 1 && fabs(number) < 1e15 ? (int)log10(fabs(number)) + 1 : 1;
    for (int digits = first; digits <= DBL_DECIMAL_DIG; digits++) {
        os_print_double(out.text, sizeof out.text, digits, number);
        double read = os_parse_double(out.text, NULL);
        if (is_float ? fabs(read) <= FLT_MAX && (float)read == (float)number : read == number) {
            break;
        }
    }
    return out;
}

ShortText color_print(LtColor color, bool with_alpha) {
    ShortText out;
    snprintf(out.text, sizeof out.text, "#%02x%02x%02x%02x", color.r, color.g, color.b, color.a);
    out.text[with_alpha || color.a != 255 ? strlen("#rrggbbaa") : strlen("#rrggbb")] = '\0';
    return out;
}

size_t color_parse(const char *text, LtColor *color) {
    size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if (digits != 6 && digits != 8) {
        return 0;
    }
    unsigned long bits = strtoul(text + 1, NULL, 16);
    bits = digits == 6 ? bits << 8 | 0xff : bits;
    *color = (LtColor){bits >> 24, bits >> 16, bits >> 8, bits};
    return 1 + digits;
}

ShortText value_print(const LtField *field, const Value *value) {
    ShortText out = {""};
    switch (value->kind) {
    case VALUE_BOOL:
        return value->boolean ? (ShortText){"true"} : (ShortText){"false"};
    case VALUE_INTEGER:
        snprintf(out.text, sizeof out.text, field->type_ == LT_VALUE_UINT ? "%llu" : "%lld",
                 (long long)value->integer);
        return out;
    case VALUE_NUMBER:
        return number_print(value->number, field->type_ == LT_VALUE_FLOAT &&
                                               field->size_ == sizeof(float) &&
                                               fabs(value->number) <= FLT_MAX);
    case VALUE_COLOR:
        return color_print(value->color, false);
    default:
        return out;
    }
}
