#include "support/reading.h"

#include <stdlib.h>
#include <string.h>

SyntaxTree *last_tree;
char last_error[1024];

static const Syntax *keep_result(SyntaxTree *result, Problems *problems) {
    syntax_free(last_tree);
    last_tree = result;
    assert_int_equal(problems->errors, last_tree ? 0 : 1);
    last_error[0] = '\0';
    VEC_EACH (problems->list, problem) {
        assert_non_null(problem->place.file);
        assert_true(problem->place.line > 0 && problem->place.column > 0);
        assert_true(g_utf8_validate(problem->message, -1, NULL));
        assert_false(g_ascii_isupper(problem->message[0]));
        assert_contains(problem->message, "; "); // What to do follows what is wrong.
        g_snprintf(last_error, sizeof last_error, "%d:%d: %s", problem->place.line,
                   problem->place.column, problem->message);
    }
    problems_free(problems);
    return last_tree ? last_tree->root : NULL;
}

const Syntax *try_bytes(Language language, const char *bytes, size_t size) {
    g_autoptr(GBytes) source = g_bytes_new(bytes, size);
    Problems problems = {0};
    return keep_result(syntax_parse("scene", source, language, &problems), &problems);
}

const Syntax *try_file(const char *path) {
    Problems problems = {0};
    return keep_result(syntax_read(path, &problems), &problems);
}

const Syntax *present(const Syntax *value) {
    if (!value) {
        fail_msg("a value is missing; %s", last_error);
        abort();
    }
    return value;
}

const Syntax *parse(Language language, const char *text) {
    return present(try_bytes(language, text, strlen(text)));
}

const char *error_in(Language language, const char *text) {
    try_bytes(language, text, strlen(text));
    return last_error;
}

const Syntax *item_at(const Syntax *value, const char *path) {
    g_auto(GStrv) steps = g_strsplit(path, "/", -1);
    for (char **step = steps; *step; step++) {
        if (g_ascii_isdigit(**step)) {
            value = present(value->first);
            for (int64_t i = g_ascii_strtoll(*step, NULL, 10); i > 0; i--) {
                value = present(value->next);
            }
        } else {
            value = present(syntax_get(value, *step));
        }
    }
    return value;
}

const char *show(const Syntax *value) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    switch (value->kind) {
    case SYNTAX_NULL:
        return "null";
    case SYNTAX_BOOL:
        return value->boolean ? "true" : "false";
    case SYNTAX_NUMBER:
        return value->is_integer
                   ? format("%" G_GINT64_FORMAT, value->integer)
                   : format("%sf", g_ascii_formatd(digits, sizeof digits, "%.12g", value->number));
    case SYNTAX_STRING:
        return format("'%s'", value->text);
    case SYNTAX_TEXT:
        return format("`%s`", value->text);
    default:
        break;
    }
    const char *brackets = value->kind == SYNTAX_ARRAY   ? "[]"
                           : value->kind == SYNTAX_TABLE ? "{}"
                                                         : "<>";
    const char *items = "";
    uint32_t count = 0;
    for (const Syntax *item = value->first; item; item = item->next) {
        items = format("%s%s%s%s", items, count++ ? " " : "",
                       item->key ? format("%s=", item->key) : "", show(item));
    }
    assert_int_equal(count, value->count);
    return format("%c%s%c", brackets[0], items, brackets[1]);
}

const char *where(const Syntax *value) {
    const char *bytes = g_bytes_get_data(last_tree->source, NULL);
    return format("%d:%d %d:%d %.*s", value->key_place.line, value->key_place.column,
                  value->place.line, value->place.column,
                  (int)(value->span.end - value->span.start), bytes + value->span.start);
}

const char *repeat(const char *pattern, int count) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        for (const char *at = pattern; *at; at++) {
            if (*at == '#') {
                g_string_append_printf(text, "%d", i);
            } else {
                g_string_append_c(text, *at);
            }
        }
    }
    return format("%s", text->str);
}

const char *const samples[3] = {
    [XML] = "<?xml version=\"1.0\"?>\n<!-- é -->\n<scene format=\"1\">\n"
            "  <node name='Zoë &amp; co' position=\"8\n200\"><script name=\"Fuse\"/></node>\n"
            "</scene>\n",
    [TOML] = "# é\nname = \"Zoë\\t\"\nnote = \"\"\"\na\nb\"\"\"\nraw = '''c\nd'''\n[[doors]]\n"
             "pos = [1.5, -2e3,\n0x1f]\nsize.x = inf\n[sky]\ntint = { r = 1, on = true }\n",
    [SJSON] = "// é\nname = \"Zoë\\t\\ud83d\\ude00\"\nnote: \"\"\"a\nb\"\"\" /* c */\n"
              "doors = [\n{ pos = [1.5, -2e3 0x1f] 'on': true, to = cellar, by = null }\n]\n",
};
