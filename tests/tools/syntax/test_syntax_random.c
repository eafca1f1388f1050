// The readers on random and on damaged files.
#include "support/reading.h"

#include <math.h>
#include <string.h>

// Writes a random tree as SJSON, and notes each value as reading should give it, parents first.
typedef struct {
    GRand *random;
    GString *text;
    VEC(Syntax) values;
} Writer;

#define PICK(random, array) (array)[g_rand_int_range(random, 0, COUNT_OF(array))]
#define WRITE_ANY(out, ...)                                                                        \
    g_string_append((out)->text, PICK((out)->random, ((const char *[]){__VA_ARGS__})))

static Place place_at_end(const GString *text) {
    const char *newline = strrchr(text->str, '\n');
    const char *line = newline ? newline + 1 : text->str + 3 * g_str_has_prefix(text->str, BOM);
    return (Place){NULL, count_occurrences(text->str, "\n") + 1, g_utf8_strlen(line, -1) + 1};
}

static void write_gap(Writer *out) {
    WRITE_ANY(out, " ", "\t", "\n", "\r\n\r\n", " // é \"[\n", " /* * 😀\n} */");
}

static const char *write_string(Writer *out, const char *suffix) {
    static const struct {
        const char *plain, *escaped;
    } pieces[] = {
        {"a", "a"},    {" ", "\\u0020"}, {"é", "é"},   {"😀", "\\ud83d\\uDE00"}, {"\\", "\\\\"},
        {"\n", "\\n"}, {"\" ", "\\\" "}, {"'", "\\'"}, {"//", "/\\/"},          {"]=,", "]=,"},
    };
    const char *quote = PICK(out->random, ((const char *[]){"\"", "'", "\"\"\""})), *plain = "";
    g_string_append(out->text, quote);
    for (int i = g_rand_int_range(out->random, 0, 5); i > 0; i--) {
        __auto_type piece = PICK(out->random, pieces);
        plain = format("%s%s", plain, piece.plain);
        if (quote[1] && piece.plain[0] == '\n') {
            WRITE_ANY(out, "\n", "\r\n");
        } else {
            g_string_append(out->text, quote[1] ? piece.plain : piece.escaped);
        }
    }
    g_string_append_printf(out->text, "%s%s", suffix, quote);
    return format("%s%s", plain, suffix);
}

static void write_number(Writer *out, Syntax *value) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    int whole = (int)g_rand_int(out->random) / 2;
    bool is_hex = g_rand_boolean(out->random);
    value->is_integer = g_rand_boolean(out->random);
    value->integer = whole;
    value->number = value->is_integer ? whole : whole / 7e3;
    WRITE_ANY(out, whole < 0 ? "-" : "+", whole < 0 ? "-" : "");
    g_string_append(out->text, value->is_integer ? format(is_hex ? "0x%x" : "%d", abs(whole))
                                                 : g_ascii_formatd(digits, sizeof digits, "%.17e",
                                                                   fabs(value->number)));
}

static void write_value(Writer *out, Syntax value, int depth);

static uint32_t write_items(Writer *out, bool has_keys, int depth) {
    uint32_t count = g_rand_int_range(out->random, 0, 5);
    for (uint32_t i = 0; i < count; i++) {
        Syntax item = {0};
        write_gap(out);
        if (has_keys) {
            item.key_place = place_at_end(out->text);
            if (g_rand_boolean(out->random)) {
                item.key = write_string(out, format("%u", i));
            } else {
                item.key = format("%s%u", PICK(out->random, ((const char *[]){"k", "#é-", ""})), i);
                g_string_append(out->text, item.key);
            }
            WRITE_ANY(out, "=", ":", " = ", ": ", "\n=\n", " /**/ = /**/ ");
        }
        write_value(out, item, depth + 1);
        WRITE_ANY(out, "", "", ",");
    }
    return count;
}

static void write_value(Writer *out, Syntax value, int depth) {
    static const SyntaxKind kinds[] = {SYNTAX_NULL,   SYNTAX_BOOL,  SYNTAX_NUMBER,
                                       SYNTAX_STRING, SYNTAX_ARRAY, SYNTAX_TABLE};
    uint32_t index = out->values.count;
    vec_push(out->values, value);
    value.kind = kinds[g_rand_int_range(out->random, 0, depth < 4 ? 6 : 4)];
    value.place = place_at_end(out->text);
    value.key_place = value.key ? value.key_place : value.place;
    value.span.start = out->text->len;
    if (value.kind == SYNTAX_NULL) {
        g_string_append(out->text, "null");
    } else if (value.kind == SYNTAX_BOOL) {
        value.boolean = g_rand_boolean(out->random);
        WRITE_ANY(out, value.boolean ? "true" : "false", value.boolean ? "TRUE" : "False");
    } else if (value.kind == SYNTAX_NUMBER) {
        write_number(out, &value);
    } else if (value.kind == SYNTAX_STRING && depth > 0 && g_rand_boolean(out->random)) {
        g_string_append(out->text, value.text = "bare_word");
    } else if (value.kind == SYNTAX_STRING) {
        value.text = write_string(out, "");
    } else {
        bool is_table = value.kind == SYNTAX_TABLE;
        g_string_append_c(out->text, is_table ? '{' : '[');
        value.count = write_items(out, is_table, depth);
        g_string_append_c(out->text, is_table ? '}' : ']');
    }
    value.span.end = out->text->len;
    out->values.items[index] = value;
}

static void write_braceless_root(Writer *out) {
    Syntax root = {SYNTAX_TABLE, .key_place = {NULL, 1, 1}, .place = {NULL, 1, 1}};
    root.span.start = out->text->len;
    vec_push(out->values, root);
    root.count = write_items(out, true, 0);
    root.span.end = out->text->len;
    out->values.items[0] = root;
}

// Gives the expected value that follows those of `value`.
static const Syntax *check_value(const Syntax *value, const Syntax *expected) {
    assert_int_equal(value->kind, expected->kind);
    assert_int_equal(g_strcmp0(value->key, expected->key), 0);
    assert_string_equal(where(value), where(expected));
    assert_memory_equal(&value->span, &expected->span, sizeof(Span));
    if (value->kind != SYNTAX_ARRAY && value->kind != SYNTAX_TABLE) {
        assert_string_equal(show(value), show(expected));
        assert_true(value->kind != SYNTAX_NUMBER || value->number == expected->number);
        return expected + 1;
    }
    assert_int_equal(value->count, expected++->count);
    for (const Syntax *item = value->first; item; item = item->next) {
        expected = check_value(item, expected);
    }
    return expected;
}

TEST(random_trees_in_random_sjson_dialects_read_back_equal) {
    for (int seed = 0; seed < 2000; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GString) text = g_string_new(g_rand_boolean(random) ? BOM : "");
        Writer out = {.random = random, .text = text};
        if (g_rand_boolean(random)) {
            write_braceless_root(&out);
        } else {
            write_gap(&out);
            write_value(&out, (Syntax){0}, 0);
            write_gap(&out);
        }
        check_value(parse(SJSON, text->str), out.values.items);
        vec_free(out.values);
    }
}

static void check_spans(const Syntax *value) {
    assert_true(value->span.start <= value->span.end);
    assert_true(value->span.end <= g_bytes_get_size(last_tree->source));
    if (value->kind >= SYNTAX_ARRAY) {
        for (const Syntax *item = value->first; item; item = item->next) {
            check_spans(item);
        }
    } else if (value->kind >= SYNTAX_STRING) {
        assert_true(g_utf8_validate(value->text, -1, NULL));
    }
}

static void damage(GString *text, GRand *random) {
    static const char *const pieces[] = {
        "\"", "'",  "\"\"\"", "[", "]",  "{",  "}", "<",    ">", "=", ":", ",", ".",      "\\",
        "\n", "\r", "#",      "&", "/*", "--", "1", "<!--", "é", "“", BOM, " ", "\u00a0", "\\u",
    };
    size_t at = g_rand_int_range(random, 0, text->len + 1), rest = text->len - at;
    switch (g_rand_int_range(random, 0, 6)) {
    case 0:
        g_string_truncate(text, at);
        break;
    case 1:
        g_string_erase(text, at, g_rand_int_range(random, 0, MIN(rest, 8) + 1));
        break;
    case 2:
        g_string_insert_c(text, at, (char)g_rand_int(random));
        break;
    case 3:
        g_string_insert_len(text, at, text->str + at, g_rand_int_range(random, 0, rest + 1));
        break;
    default:
        g_string_insert(text, at, PICK(random, pieces));
    }
}

TEST(damaged_file_gives_a_tree_or_one_error) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 30000; i++) {
        Language language = i % COUNT_OF(samples);
        size_t size;
        g_autofree char *bytes = g_convert(samples[language], -1, i % 10 ? "UTF-8" : "UTF-16",
                                           "UTF-8", NULL, &size, NULL);
        g_autoptr(GString) text = g_string_new_len(bytes, size);
        for (int times = g_rand_int_range(random, 1, 4); times > 0; times--) {
            damage(text, random);
        }
        const Syntax *root = try_bytes(language, text->str, text->len);
        if (root) {
            check_spans(root);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_trees_in_random_sjson_dialects_read_back_equal),
        cmocka_unit_test(damaged_file_gives_a_tree_or_one_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
