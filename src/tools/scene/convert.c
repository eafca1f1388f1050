#include "tools/scene/convert.h"

#include "runtime/base/log.h"
#include "runtime/base/text.h"
#include "runtime/types/value_text.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const LtField *field;
    const char *key;
    Problems *problems;
} Reader;

static const char spaces[] = " \t\r\n";

// Always false, for `return refuse(...)`.
LT_PRINTF(3) static bool refuse(const Reader *reader, const Syntax *at, const char *format, ...) {
    g_autofree char *reason = NULL;
    WITH_ARGS(format, reason = g_strdup_vprintf(format, args));
    problems_error(reader->problems, at->place, "'%s' %s", reader->key, reason);
    return false;
}

static bool refuse_type(const Reader *reader, const Syntax *at, const char *wanted) {
    if (at->kind == SYNTAX_TEXT || at->kind == SYNTAX_STRING) {
        g_autofree char *start =
            g_utf8_substring(at->text, 0, MIN(g_utf8_strlen(at->text, -1), 40));
        return refuse(reader, at, "is %s\"%s\"; give %s",
                      at->kind == SYNTAX_TEXT ? "" : "the text ", start, wanted);
    }
    return refuse(reader, at, "is %s; give %s", syntax_describe(at), wanted);
}

// A piece of an XML attribute, standing in for a value of its own.
static Syntax piece_of(const Syntax *whole, const char *text) {
    return (Syntax){.kind = SYNTAX_TEXT, .place = whole->place, .text = text};
}

static bool is_text(const Syntax *written) {
    return written->kind == SYNTAX_TEXT || written->kind == SYNTAX_STRING;
}

// Cuts the next word out of an XML attribute, or gives NULL. A comma before a space separates too;
// one between digits stays in its word, to be refused.
static char *cut_word(char **rest) {
    for (;;) {
        char *word = *rest + strspn(*rest, spaces), *end = word + strcspn(word, spaces);
        if (word == end) {
            return NULL;
        }
        *rest = end + (*end != '\0');
        end[end[-1] == ',' ? -1 : 0] = '\0';
        if (*word) {
            return word;
        }
    }
}

static char **words_of(const char *text) {
    g_autofree char *copy = g_strdup(text);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (char *rest = copy, *word = NULL; (word = cut_word(&rest));) {
        g_strv_builder_add(words, word);
    }
    return g_strv_builder_end(words);
}

static bool refuse_comma(const Reader *reader, const Syntax *written) {
    const LtField *field = reader->field;
    g_autofree char *pointed = g_strdelimit(g_strdup(written->text), ",", '.');
    g_autofree char *spaced = g_strdelimit(g_strdup(written->text), ",", ' ');
    if (!field->capacity_ && field->type_ != LT_VALUE_VEC2 && field->type_ != LT_VALUE_VEC3) {
        return refuse(reader, written, "has a decimal comma in \"%s\"; write %s with a point",
                      written->text, pointed);
    }
    bool may_be_one = strchr(written->text, ',') == strrchr(written->text, ',');
    return refuse(reader, written,
                  "has a decimal comma in \"%s\"; write \"%s\" for separate numbers, or %s with a "
                  "point for one",
                  written->text, spaced, may_be_one ? pointed : "1.5");
}

// Most numbers are a few digits and perhaps a point. A double holds up to 15 digits and their power
// of ten exactly, so one division rounds as strtod does. False for any other text.
static bool read_short_decimal(const Syntax *written, Syntax *number) {
    bool is_negative = *written->text == '-', has_point = false;
    int64_t whole = 0, divisor = 1;
    int digits = 0;
    for (const char *at = written->text + is_negative; *at; at++) {
        if (*at == '.' && !has_point) {
            has_point = true;
        } else if (g_ascii_isdigit(*at) && ++digits <= DBL_DIG) {
            whole = whole * 10 + (*at - '0');
            divisor *= has_point ? 10 : 1;
        } else {
            return false;
        }
    }
    double size = (double)whole / (double)divisor;
    *number = (Syntax){.kind = SYNTAX_NUMBER,
                       .place = written->place,
                       .number = is_negative ? -size : size,
                       .is_integer = !has_point,
                       .integer = is_negative ? -whole : whole};
    return digits > 0;
}

static bool read_number(const Reader *reader, const Syntax *written, Syntax *number) {
    if (written->kind == SYNTAX_TEXT && read_short_decimal(written, number)) {
        return true;
    }
    *number = *written;
    if (written->kind == SYNTAX_TEXT) {
        char *end = NULL;
        double value = g_ascii_strtod(written->text, &end);
        if (*end == ',' && g_ascii_isdigit(end[1])) {
            return refuse_comma(reader, written);
        }
        if (strstr(written->text, "\u00a0") || strstr(written->text, "\u2212") ||
            strstr(written->text, "\u2013")) {
            return refuse(reader, written, "has a %s in \"%s\"; type a plain one",
                          strstr(written->text, "\u00a0") ? "no-break space" : "typographic minus",
                          written->text);
        }
        bool found = end != written->text;
        end += found && (*end == 'f' || *end == 'F'); // As in C.
        if (!found || end[strspn(end, spaces)]) {
            return refuse_type(reader, written, "a number");
        }
        *number = (Syntax){.kind = SYNTAX_NUMBER, .place = written->place, .number = value};
        g_autofree char *digits = g_strstrip(g_strdup(written->text));
        number->is_integer =
            g_ascii_string_to_signed(digits, 10, INT64_MIN, INT64_MAX, &number->integer, NULL);
    }
    if (number->kind != SYNTAX_NUMBER) {
        return refuse_type(reader, written,
                           is_text(written) ? "a number, without quotes" : "a number");
    }
    return isfinite(number->number) ||
           refuse(reader, written, "is not finite; give a finite number");
}

// A limit written 0.1f shows as 0.1, and a value in a file with all the digits that it was given.
static const char *number_text(char buffer[G_ASCII_DTOSTR_BUF_SIZE], double number) {
    bool whole = number == floor(number) && fabs(number) < 1e19;
    bool is_float = fabs(number) <= FLT_MAX && (float)number == number;
    const char *format = whole ? "%.0f" : is_float ? "%.7g" : "%.15g";
    return g_ascii_formatd(buffer, G_ASCII_DTOSTR_BUF_SIZE, format, number);
}

static bool refuse_range(const Reader *reader, const Syntax *number, double min, double max) {
    char value[G_ASCII_DTOSTR_BUF_SIZE], low[sizeof value], high[sizeof value];
    number_text(value, number->number);
    if (isfinite(min) && isfinite(max)) {
        return refuse(reader, number, "is %s, which is out of range; give a number from %s to %s",
                      value, number_text(low, min), number_text(high, max));
    }
    return refuse(reader, number, "is %s, which is out of range; give at %s %s", value,
                  isfinite(min) ? "least" : "most", number_text(low, isfinite(min) ? min : max));
}

static bool read_real(const Reader *reader, const Syntax *written, bool is_float, double *real) {
    Syntax number;
    if (!read_number(reader, written, &number)) {
        return false;
    }
    double min = reader->field->min, max = reader->field->max;
    *real = number.number;
    if (is_float && fabs(*real) > FLT_MAX) {
        return refuse(reader, written, "is too large for a float; give a smaller number");
    }
    // A limit written 0.1f must let 0.1 in.
    bool outside = is_float ? (float)*real < (float)min || (float)*real > (float)max
                            : *real < min || *real > max;
    return !outside || refuse_range(reader, &number, min, max);
}

static bool read_integer(const Reader *reader, const Syntax *written, Value *value) {
    const LtField *field = reader->field;
    Syntax number;
    if (!read_number(reader, written, &number)) {
        return false;
    }
    if (number.number != floor(number.number)) {
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        return refuse(reader, written, "is %s; give a whole number",
                      number_text(text, number.number));
    }
    if (number.number < field->min || number.number > field->max) {
        return refuse_range(reader, &number, field->min, field->max);
    }
    bool is_signed = field->type_ == LT_VALUE_INT;
    double past = ldexp(1, MIN(8 * (int)field->size_ - is_signed, 63)),
           lowest = is_signed ? -past : 0;
    bool fits_64_bits = number.is_integer && field->size_ == 8;
    if (number.number < lowest || (number.number >= past && !fits_64_bits)) {
        return refuse_range(reader, &number, fmax(lowest, field->min), fmin(past - 1, field->max));
    }
    *value = (Value){VALUE_INTEGER,
                     .integer = number.is_integer ? number.integer : (int64_t)number.number};
    return true;
}

static bool read_choice(const Reader *reader, const Syntax *written, Value *value) {
    const LtField *field = reader->field;
    int choice = -1;
    if (is_text(written)) {
        g_autofree char *name = g_strstrip(g_strdup(written->text));
        choice = field_choice(field, name);
    } else if (written->kind == SYNTAX_NUMBER && written->is_integer && written->integer >= 0 &&
               written->integer < LT_MAX_CHOICES && field->choices[written->integer]) {
        choice = (int)written->integer; // Some programs write enums as numbers.
    }
    if (choice >= 0) {
        *value = (Value){VALUE_TEXT, .text = text_intern(field->choices[choice])};
        return true;
    }
    g_autoptr(GString) wanted = g_string_new("one of");
    for (int i = 0, listed = 0; i < LT_MAX_CHOICES; i++) {
        if (field->choices[i]) {
            g_string_append_printf(wanted, "%s %s", listed++ ? "," : "", field->choices[i]);
        }
    }
    return refuse_type(reader, written, wanted->str);
}

static bool read_bool(const Reader *reader, const Syntax *written, Value *value) {
    *value = (Value){VALUE_BOOL, .boolean = written->kind == SYNTAX_BOOL && written->boolean};
    if (written->kind == SYNTAX_TEXT) {
        g_autofree char *word = g_strstrip(g_strdup(written->text));
        value->boolean = text_same_name(word, "true") || text_same_name(word, "1");
        if (value->boolean || text_same_name(word, "false") || text_same_name(word, "0")) {
            return true;
        }
    }
    return written->kind == SYNTAX_BOOL || refuse_type(reader, written, "true or false");
}

static bool read_text(const Reader *reader, const Syntax *written, Value *value) {
    if (!is_text(written)) {
        return refuse_type(reader, written, "text in quotes");
    }
    size_t length = strlen(written->text);
    if (reader->field->type_ == LT_VALUE_CHARS && length >= reader->field->size_) {
        return refuse(reader, written, "is %zu bytes long; shorten it to at most %u", length,
                      reader->field->size_ - 1);
    }
    *value = (Value){VALUE_TEXT, .text = text_intern(written->text)};
    return true;
}

static bool read_color(const Reader *reader, const Syntax *written, Value *value) {
    g_autofree char *text = g_strstrip(g_strdup(is_text(written) ? written->text : ""));
    *value = (Value){.kind = VALUE_COLOR};
    size_t length = color_parse(text, &value->color);
    return (length && !text[length]) ||
           refuse_type(reader, written, "a colour as \"#rrggbb\" or \"#rrggbbaa\"");
}

static bool read_part(const Reader *reader, const Syntax *written, size_t part, Value *value) {
    size_t parts = reader->field->size_ / sizeof(float);
    double real = 0;
    if (part >= parts) {
        return refuse(reader, written, "has a part that it cannot hold; give only x, y%s",
                      parts == 3 ? ", z" : "");
    }
    if (!isnan(value->parts[part])) {
        return refuse(reader, written, "has its %c twice; remove one", "xyz"[part]);
    }
    bool ok = read_real(reader, written, true, &real);
    value->parts[part] = ok ? (float)real : NAN;
    return ok;
}

static bool read_vector(const Reader *reader, const Syntax *written, Value *value) {
    *value = (Value){VALUE_VECTOR, .parts = {NAN, NAN, NAN}};
    bool ok = true;
    size_t part = 0;
    if (written->kind == SYNTAX_TEXT) {
        g_autofree char *copy = g_strdup(written->text);
        for (char *rest = copy, *text = NULL; ok && (text = cut_word(&rest)); part++) {
            Syntax word = piece_of(written, text);
            ok = read_part(reader, &word, part, value);
        }
        return ok;
    }
    if (written->kind != SYNTAX_ARRAY && written->kind != SYNTAX_TABLE) {
        return refuse_type(reader, written, "a list of numbers such as [1, 2]");
    }
    SYNTAX_EACH (written, item) {
        if (item->key) {
            part =
                strlen(item->key) == 1 ? (size_t)(g_ascii_tolower(item->key[0]) - 'x') : SIZE_MAX;
        }
        ok = ok && read_part(reader, item, part++, value);
    }
    return ok;
}

static bool read_one(const Reader *reader, const Syntax *written, Value *value) {
    switch (reader->field->type_) {
    case LT_VALUE_BOOL:
        return read_bool(reader, written, value);
    case LT_VALUE_INT:
    case LT_VALUE_UINT:
        return field_has_choices(reader->field) ? read_choice(reader, written, value)
                                                : read_integer(reader, written, value);
    case LT_VALUE_FLOAT:
        value->kind = VALUE_NUMBER;
        return read_real(reader, written, reader->field->size_ == sizeof(float), &value->number);
    case LT_VALUE_VEC2:
    case LT_VALUE_VEC3:
        return read_vector(reader, written, value);
    case LT_VALUE_COLOR:
        return read_color(reader, written, value);
    default:
        return read_text(reader, written, value);
    }
}

// In XML, semicolons go between items; spaces will do where an item can hold none.
static char **split_list(const LtField *field, const char *text) {
    bool one_word = field->type_ <= LT_VALUE_FLOAT || field->type_ == LT_VALUE_COLOR;
    if (!text[strspn(text, spaces)] || (one_word && !strchr(text, ';'))) {
        return words_of(text);
    }
    char **items = g_strsplit(text, ";", -1);
    for (char **item = items; *item; item++) {
        if (!*g_strstrip(*item) && !item[1]) { // The last item may have one after it too.
            g_clear_pointer(item, g_free);
        }
    }
    return items;
}

static bool read_list(const Reader *reader, const Syntax *written, Value *value) {
    g_auto(GStrv) pieces =
        written->kind == SYNTAX_TEXT ? split_list(reader->field, written->text) : NULL;
    if (!pieces && written->kind != SYNTAX_ARRAY) {
        return refuse_type(reader, written, "a list in [ ]");
    }
    uint32_t count = pieces ? g_strv_length(pieces) : written->count;
    if (count > reader->field->capacity_) {
        return refuse(reader, written, "has %u items, which is too many; keep at most %u", count,
                      reader->field->capacity_);
    }
    *value = (Value){VALUE_LIST, count, .items = or_die(calloc(count + 1, sizeof(Value)))};
    bool ok = true;
    const Syntax *item = pieces ? NULL : written->first;
    for (uint32_t i = 0; i < count; i++, item = item ? item->next : NULL) {
        Syntax each = item ? *item : piece_of(written, pieces ? pieces[i] : "");
        ok &= read_one(reader, &each, &value->items[i]);
    }
    if (!ok) {
        value_free(value);
    }
    return ok;
}

bool convert_value(const Syntax *written, const LtField *field, const char *key, Value *value,
                   Problems *problems) {
    Reader reader = {field, key, problems};
    return field->capacity_ ? read_list(&reader, written, value)
                            : read_one(&reader, written, value);
}
