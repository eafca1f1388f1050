#include "document/syntax.h"

#include "support/files.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define BOM "\xef\xbb\xbf"
#define XML SPELLING_XML
#define TOML SPELLING_TOML
#define SJSON SPELLING_SJSON

// The last tree read, kept until the next is, and its error as "line:column: message".
static SyntaxTree *tree;
static char error[1024];

static const Syntax *keep_result(SyntaxTree *result, Problems *problems) {
    syntax_free(tree);
    tree = result;
    assert_int_equal(problems->errors, tree ? 0 : 1);
    error[0] = '\0';
    VEC_EACH (problems->list, problem) {
        assert_non_null(problem->place.file);
        assert_true(problem->place.line > 0 && problem->place.column > 0);
        assert_true(g_utf8_validate(problem->message, -1, NULL));
        assert_false(g_ascii_isupper(problem->message[0]));
        assert_contains(problem->message, "; "); // What to do follows what is wrong.
        g_snprintf(error, sizeof error, "%d:%d: %s", problem->place.line, problem->place.column,
                   problem->message);
    }
    problems_free(problems);
    return tree ? tree->root : NULL;
}

static const Syntax *try_bytes(Spelling spelling, const char *bytes, size_t size) {
    g_autoptr(GBytes) source = g_bytes_new(bytes, size);
    Problems problems = {0};
    return keep_result(syntax_parse("scene", source, spelling, &problems), &problems);
}

static const Syntax *try_file(const char *path) {
    Problems problems = {0};
    return keep_result(syntax_read(path, &problems), &problems);
}

static const Syntax *present(const Syntax *value) {
    if (!value) {
        fail_msg("a value is missing; %s", error);
        abort();
    }
    return value;
}

static const Syntax *parse(Spelling spelling, const char *text) {
    return present(try_bytes(spelling, text, strlen(text)));
}

static const char *error_in(Spelling spelling, const char *text) {
    try_bytes(spelling, text, strlen(text));
    return error;
}

// Follows a path of keys and indexes, such as "walls/0/x".
static const Syntax *find(const Syntax *value, const char *path) {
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

// A tree on one line. A number that is not an integer ends in 'f'.
static const char *show(const Syntax *value) {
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

// The key's place, the value's place and the bytes of the span.
static const char *where(const Syntax *value) {
    const char *bytes = g_bytes_get_data(tree->source, NULL);
    return format("%d:%d %d:%d %.*s", value->key_place.line, value->key_place.column,
                  value->place.line, value->place.column,
                  (int)(value->span.end - value->span.start), bytes + value->span.start);
}

static const char *repeat(const char *pattern, int count) {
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

#define assert_reads(spelling, text, shown) assert_string_equal(show(parse(spelling, text)), shown)
#define assert_refused(spelling, text, part) assert_contains(error_in(spelling, text), part)

static const char *const samples[] = {
    [XML] = "<?xml version=\"1.0\"?>\n<!-- é -->\n<scene format=\"1\">\n"
            "  <node name='Zoë &amp; co' position=\"8\n200\"><script name=\"Fuse\"/></node>\n"
            "</scene>\n",
    [TOML] = "# é\nname = \"Zoë\\t\"\nnote = \"\"\"\na\nb\"\"\"\nraw = '''c\nd'''\n[[doors]]\n"
             "pos = [1.5, -2e3,\n0x1f]\nsize.x = inf\n[sky]\ntint = { r = 1, on = true }\n",
    [SJSON] = "// é\nname = \"Zoë\\t\\ud83d\\ude00\"\nnote: \"\"\"a\nb\"\"\" /* c */\n"
              "doors = [\n{ pos = [1.5, -2e3 0x1f] 'on': true, to = cellar, by = null }\n]\n",
};

// What a tree holds

TEST(items_come_in_file_order) {
    assert_reads(XML, "<a z='1' b='2'><y/><c k='3'/><y/></a>", "<z=`1` b=`2` y=<> c=<k=`3`> y=<>>");
    assert_reads(TOML, "z = 1\nb = {y = 1, a = 2}\n[[m]]\nq.z = 1\nq.a = 2\n[c]\n[[m]]",
                 "{z=1 b={y=1 a=2} m=[{q={z=1 a=2}} {}] c={}}");
    assert_reads(SJSON, "z = 1 b = {y = 1 a = 2}", "{z=1 b={y=1 a=2}}");
}

TEST(empty_file_is_an_empty_table) {
    for (Spelling spelling = TOML; spelling <= SJSON; spelling++) {
        assert_reads(spelling, "", "{}");
        assert_reads(spelling, BOM, "{}");
        assert_reads(spelling, spelling == TOML ? "\n# a" : "\n// a", "{}");
    }
    assert_refused(XML, "", "1:1: the XML has an error: no element found");
}

TEST(bom_crlf_blank_lines_and_last_line_end_change_nothing) {
    for (Spelling spelling = XML; spelling <= SJSON; spelling++) {
        const char *clean = show(parse(spelling, samples[spelling]));
        g_autoptr(GString) text = g_string_new(samples[spelling]);
        assert_reads(spelling, format(BOM "%s\n\n \t\n", text->str), clean);
        assert_reads(spelling, g_string_truncate(text, text->len - 1)->str, clean);
        g_string_replace(text, "\n", "\r\n", 0);
        assert_reads(spelling, text->str, clean);
    }
}

TEST(places_count_characters_and_spans_count_bytes) {
    const Syntax *root = parse(XML, BOM "<a é=\"ü😀\" b = '>\"'>\r\n\t<c\r\n d=\"&lt;\"/></a>");
    assert_string_equal(root->key, "a");
    assert_int_equal(root->span.start, 3);
    assert_int_equal(root->span.end, g_bytes_get_size(tree->source));
    assert_string_equal(where(find(root, "é")), "1:4 1:6 \"ü😀\"");
    assert_string_equal(where(find(root, "b")), "1:11 1:15 '>\"'");
    assert_string_equal(where(find(root, "c")), "2:2 2:2 <c\r\n d=\"&lt;\"/>");
    assert_string_equal(where(find(root, "c/d")), "3:2 3:4 \"&lt;\"");

    for (Spelling spelling = TOML; spelling <= SJSON; spelling++) {
        root = parse(spelling, BOM "\"é\" = [\"ü😀\", -1.5]\r\nt = { 'ß' = true }\r\nn = 7");
        assert_null(root->key);
        assert_string_equal(where(find(root, "é")), "1:1 1:7 [\"ü😀\", -1.5]");
        assert_string_equal(where(find(root, "é/0")), "1:8 1:8 \"ü😀\"");
        assert_string_equal(where(find(root, "é/1")), "1:14 1:14 -1.5");
        assert_string_equal(where(find(root, "t")), "2:1 2:5 { 'ß' = true }");
        assert_string_equal(where(find(root, "t/ß")), "2:7 2:13 true");
        assert_string_equal(where(find(root, "n")), "3:1 3:5 7");
    }
}

TEST(toml_spans_are_exact_whatever_follows_the_value) {
    const char *values[] = {"1",
                            "-12",
                            "1_000",
                            "0x1f",
                            "1.5",
                            "2e-3",
                            "inf",
                            "false",
                            "\"\"",
                            "''",
                            "\"é\"",
                            "'a\\'",
                            "[]",
                            "{}",
                            "[1,\r\n2]",
                            "'''a'''''",
                            "\"\"\"\r\né\"\"\""};
    const char *endings[] = {"", " ", "\n", "\r\n", "#é", " # é\ny = 1"};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        for (size_t j = 0; j < COUNT_OF(endings); j++) {
            const Syntax *root = parse(TOML, format("x = %s%s", values[i], endings[j]));
            assert_string_equal(where(root->first), format("1:1 1:5 %s", values[i]));
        }
    }
}

TEST(toml_table_is_placed_at_its_header) {
    const Syntax *root = parse(TOML, "[[doors]]\nx = 1\n\n[[doors]]\n[sky]\ny = 1");
    assert_string_equal(where(find(root, "doors/1")), "4:1 4:1 [[doors]]");
    assert_string_equal(where(find(root, "sky")), "5:2 5:1 [sky]");
}

TEST(integers_are_exact_while_they_fit) {
    for (Spelling spelling = TOML; spelling <= SJSON; spelling++) {
        assert_reads(spelling, "a = [9223372036854775807, -9223372036854775808, 1.0, 1e2]",
                     "{a=[9223372036854775807 -9223372036854775808 1f 100f]}");
        assert_true(parse(spelling, "a = -3")->first->number == -3);
    }
    assert_reads(SJSON, "9223372036854775808", "9.22337203685e+18f");
}

TEST(numbers_read_the_same_in_german) {
    if (!setlocale(LC_ALL, "de_DE.UTF-8")) {
        const char *folder = scratch_folder();
        g_spawn_command_line_sync(format("localedef -i de_DE -f ISO-8859-1 '%s/de_DE'", folder),
                                  NULL, NULL, NULL, NULL);
        g_setenv("LOCPATH", folder, true);
        bool found = setlocale(LC_ALL, "de_DE") != NULL;
        g_unsetenv("LOCPATH");
        if (!found) {
            print_message("skipped: there is no German locale, and localedef cannot make one\n");
            skip();
        }
    }
    assert_string_equal(format("%.1f", 1.5), "1,5");
    assert_reads(TOML, "a = [1.5,2.25e1,1000]", "{a=[1.5f 22.5f 1000]}");
    assert_reads(SJSON, "a = [1.5,2.25e1,1000]", "{a=[1.5f 22.5f 1000]}");
    assert_non_null(setlocale(LC_ALL, "C"));
}

TEST(xml_is_read_in_latin1_and_utf16) {
    const char *encodings[] = {"ISO-8859-1", "UTF-16", "UTF-16LE", "UTF-16BE"};
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        const char *text =
            format("<?xml version='1.0' encoding='%s'?>\r\n<a b='©é'><c d='1'/></a>", encodings[i]);
        size_t size, unit = i == 0 ? 1 : 2;
        g_autofree char *bytes = g_convert(text, -1, encodings[i], "UTF-8", NULL, &size, NULL);
        const Syntax *root = present(try_bytes(XML, bytes, size));
        assert_string_equal(show(root), "<b=`©é` c=<d=`1`>>");
        const Syntax *child = find(root, "c");
        assert_int_equal(child->place.line, 2);
        assert_int_equal(child->place.column, 11);
        assert_int_equal(child->span.start, size - strlen("<c d='1'/></a>") * unit);
        assert_int_equal(child->span.end, size - strlen("</a>") * unit);
        assert_int_equal(find(child, "d")->place.column, unit == 1 ? 16 : 11);
    }
}

TEST(lookup_prefers_the_exact_letter_case) {
    const Syntax *root = parse(SJSON, "NAME = 1 name = [a] on = true no = null");
    assert_string_equal(syntax_describe(find(root, "name")), "a list");
    assert_string_equal(syntax_describe(find(root, "Name")), "a number");
    assert_string_equal(syntax_describe(find(root, "name/0")), "text");
    assert_string_equal(syntax_describe(find(root, "ON")), "true or false");
    assert_string_equal(syntax_describe(find(root, "no")), "null");
    assert_string_equal(syntax_describe(root), "a table");
    assert_null(syntax_get(root, "nam"));
    assert_null(syntax_get(find(root, "name"), "a"));
}

TEST(sjson_takes_every_dialect_and_plain_json) {
    assert_reads(SJSON, "{\"a\":[1,2],\"b\":{\"c\":null}}", "{a=[1 2] b={c=null}}");
    assert_reads(SJSON, "a: 1, b = 2 c\n=\n3\n, d = [1 2,],", "{a=1 b=2 c=3 d=[1 2]}");
    assert_reads(SJSON, "[1 {a = 2}]", "[1 {a=2}]");
    assert_reads(SJSON, "\"text\" // alone", "'text'");
    assert_reads(SJSON, "/** a * b **/ a = 1// c\nb = 2/*/ */", "{a=1 b=2}");
    assert_reads(SJSON, "#3f-6b = 1 a.b/c = 2 7 = 3 true = 4", "{#3f-6b=1 a.b/c=2 7=3 true=4}");
    assert_reads(SJSON, "a = \"\"\"\\n \"b\" //\n\"\"\" c = \"\"", "{a='\\n \"b\" //\n' c=''}");
    assert_reads(SJSON, "'a\"' = 'it\\'s'", "{a\"='it's'}");
    assert_reads(SJSON, "[0x1F -0XA +1 010 .5 -.5 5. 1E+2]", "[31 -10 1 10 0.5f -0.5f 5f 100f]");
    assert_reads(SJSON, "[Infinity -Infinity NaN]", "[inff -inff nanf]");
    assert_reads(SJSON, "[True FALSE cellar truer _1 inf Zoë]",
                 "[true false 'cellar' 'truer' '_1' 'inf' 'Zoë']");
    assert_reads(SJSON, "\"\\u00e9\\uD83D\\ude00\\/\\\\\\b\\f\\n\\r\\t\"", "'é😀/\\\b\f\n\r\t'");
}

// Mistakes

TEST(decimal_comma_is_named) {
    for (Spelling spelling = TOML; spelling <= SJSON; spelling++) {
        assert_refused(spelling, "x = 1,5", "1:6: this number has a decimal comma; write 1.5");
        assert_refused(spelling, "x = -10,25\ny = 1", "1:8: this number has a decimal comma");
        assert_refused(spelling, "a = { x = 1,5 }", "1:12: this number has a decimal comma");
        assert_refused(spelling, "a = {x=1,5, y=2}", "1:9: this number has a decimal comma");
        assert_reads(spelling, "a = [1,5]", "{a=[1 5]}");
    }
}

TEST(merge_conflict_marker_is_named) {
    const char *before[] = {[XML] = "<a>", [TOML] = "a = [", [SJSON] = "a = ["};
    const char *markers[] = {"<<<<<<< HEAD", "=======", ">>>>>>> main"};
    for (Spelling spelling = XML; spelling <= SJSON; spelling++) {
        for (size_t i = 0; i < COUNT_OF(markers); i++) {
            assert_refused(spelling, format(BOM "%s\n", markers[i]),
                           "1:1: this is a merge-conflict");
            assert_refused(spelling, format("%s\n%s\n", before[spelling], markers[i]),
                           "2:1: this is a merge-conflict marker");
        }
    }
}

TEST(curly_quote_and_no_break_space_are_named) {
    assert_refused(XML, "<a b=“c”/>", "1:6: “ is a curly quote");
    assert_refused(XML, "<a b=\"c”/>\n", "1:8: ” is a curly quote");
    for (Spelling spelling = TOML; spelling <= SJSON; spelling++) {
        assert_refused(spelling, "a = “b”", "1:5: “ is a curly quote");
        assert_refused(spelling, "‘a’ = 1", "1:1: ‘ is a curly quote");
        assert_refused(spelling, "a = \"b”\n", "1:7: ” is a curly quote");
        assert_refused(spelling, "a =\u00a01", "1:4: this is a no-break space");
        assert_reads(spelling, "a = \"“b”\"", "{a='“b”'}");
    }
}

TEST(toml_says_how_to_write_what_it_refuses) {
    assert_refused(TOML, "a = True", "1:5: 'True' must be in lower case in TOML; write true");
    assert_refused(TOML, "a = [False]\n", "1:6: 'False' must be in lower case");
    assert_refused(TOML, "a = tree", "1:5: this is not a value; put it in quotes");
    assert_refused(TOML, "a = 1979-05-27", "1:5: no field takes a date or time");
    assert_refused(TOML, "a = [07:32:00]", "1:6: no field takes a date or time");
    assert_refused(TOML, "a = \"c:\\games\"", "write \\\\ for a backslash");
    assert_refused(TOML, "a =\nb = 1", "1:4: a value is missing");
    assert_refused(TOML, "a = ", "a value is missing");
}

TEST(sjson_says_how_to_write_what_it_refuses) {
    assert_refused(SJSON, "a =\nb = 1", "1:1: 'a' has no value");
    assert_refused(SJSON, "a = Big Keg", "1:9: 'Keg' has no '=' or ':' after it");
    assert_refused(SJSON, "a = 1.2.3", "1:5: '1.2.3' is not a number");
    assert_refused(SJSON, "# note\na = 1", "1:1: '#' does not start a comment");
    assert_refused(SJSON, "a = 1 }", "1:7: '}' closes nothing");
    assert_refused(SJSON, "{} a", "1:4: 'a' comes after the last closing bracket");
    assert_refused(SJSON, "a = \"c:\\games\"", "1:8: this is not an escape");
    assert_refused(SJSON, "a = \"\\ud83d\"", "1:6: '\\ud83d' is half of a surrogate pair");
}

TEST(xml_says_how_to_write_what_it_refuses) {
    assert_refused(XML, "<a>\n  oops</a>", "2:3: there is stray text inside <a>");
    assert_refused(XML, "<a><b/><![CDATA[c]]></a>", "there is stray text inside <a>");
    assert_refused(XML, "<a b=1/>", "1:6: this value has no quotes");
    assert_refused(XML, "<a b='c & d'/>", "1:9: a plain '&' is not allowed");
    assert_refused(XML, "<a/><b/>", "1:5: the XML has an error: junk after document element");
}

TEST(xml_entity_declarations_are_refused) {
    assert_refused(XML, "<!DOCTYPE a [\n<!ENTITY b 'c'>]><a d='&b;'/>", "2:1: entity declarations");
    assert_refused(XML, "<!DOCTYPE a [<!ENTITY % b 'c'>]><a/>", "1:14: entity declarations");
    assert_refused(XML, "<!DOCTYPE a [<!ATTLIST a b CDATA 'c'>]><a/>", "1:14: attribute-list");
    assert_reads(XML, "<!DOCTYPE a><!-- <!ENTITY --><a b='&lt;&#233;'/>", "<b=`<é`>");
}

TEST(what_is_never_closed_is_shown_where_it_opens) {
    for (Spelling spelling = TOML; spelling <= SJSON; spelling++) {
        assert_refused(spelling, "a = \"b\nc = \"d\"", "1:5: this string is never closed");
        assert_refused(spelling, "a = 'b", "1:5: this string is never closed");
        assert_refused(spelling, "a = \"\"\"b\nc = 1\n", "1:5: this string is never closed");
        assert_refused(spelling, "a = [1,\n2\n", "1:5: this '[' is never closed");
        assert_refused(spelling, "a = [1,\nb = 2\n", "1:5: this '[' is ");
        assert_refused(spelling, "a = {b = 1\nc = 2\n", "1:5: this '{' is never closed");
        assert_refused(spelling, "a = [\n{b = 1,\n{b = 2}\n]", "2:1: this '{' is ");
    }
    assert_refused(TOML, "[[a]\nb = 1", "1:1: this '[' is never closed");
    assert_refused(SJSON, "a = 1 /* b\nc = 2", "1:7: this comment is never closed");
    assert_refused(XML, "<a>\n<b>\n", "2:1: <b> is never closed");
    assert_refused(XML, "<a>\n<b>\n</a>", "2:1: <b> is not closed before the end tag on line 3");
    assert_refused(XML, "<a\n<b/>", "1:1: this tag is never closed");
    assert_refused(XML, "<a b='c/>\n<d/>", "1:6: this string is never closed");
    assert_refused(XML, "<a b='c d='e'/>", "1:6: this string is never closed");
    assert_refused(XML, "<a><!-- b\n</a>", "1:4: this comment is never closed");
    assert_refused(XML, "<a><!-- b\n<!-- c --></a>", "1:4: this comment is not closed");
}

TEST(key_given_twice_names_both_lines) {
    const char *expected = "4:1: 'x' is given twice; remove one (the first is on line 2)";
    assert_refused(XML, "<a xx='1'\nx='1'\ny='1'\nx='2'/>", expected);
    for (Spelling spelling = TOML; spelling <= SJSON; spelling++) {
        assert_refused(spelling, "X = 1\nx = 1\ny = {x = 1}\n\"x\" = 2", expected);
        assert_refused(spelling, format("%sk7 = 1", repeat("k# = 1\n", 50)),
                       "51:1: 'k7' is given twice; remove one (the first is on line 8)");
    }
    assert_refused(TOML, "[a]\nx = 1\n[a]", "3:1: '[a]' is given twice");
    assert_refused(TOML, "[a]\n[[a]]", "2:1: cannot redefine existing table 'a'");
}

TEST(nul_is_refused_however_it_is_written) {
    for (Spelling spelling = TOML; spelling <= SJSON; spelling++) {
        assert_refused(spelling, "a = \"\\u0000\"", "1:5: text cannot hold a NUL");
        assert_refused(spelling, "\"\\u0000\" = 1", "1:1: text cannot hold a NUL");
        try_bytes(spelling, "a = 1\n\0", 7);
        assert_contains(error, "2:1: there is a NUL byte");
    }
    assert_refused(XML, "<a b='&#0;'/>", "cannot hold a NUL");
    try_bytes(XML, "<a>\n\0</a>", 9);
    assert_contains(error, "2:1: there is a NUL byte");
}

TEST(other_encodings_are_told_to_save_as_utf8) {
    const char *expected = "2:7: byte 0xE9 is not valid UTF-8; save the file as UTF-8";
    assert_refused(XML, "<a\nb = 'é\xe9'/>", expected);
    assert_refused(XML, "<?xml version='1.0' encoding='cp1252'?><a/>", "save the file as UTF-8");
    for (Spelling spelling = TOML; spelling <= SJSON; spelling++) {
        assert_refused(spelling, "\nb = 'é\xe9'", expected);
        const char *utf16[] = {"\xff\xfex\0=\0", "\xfe\xff\0x\0=", "x\0=\0y\0"};
        for (size_t i = 0; i < COUNT_OF(utf16); i++) {
            try_bytes(spelling, utf16[i], 6);
            assert_string_equal(error, "1:1: the file is in UTF-16; save it as UTF-8");
        }
    }
}

// Files and limits

TEST(extension_chooses_the_spelling_in_any_letter_case) {
    const char *folder = scratch_folder();
    assert_string_equal(show(present(try_file(write_file(folder, "a.XML", "<a/>")))), "<>");
    assert_string_equal(show(present(try_file(write_file(folder, "a.Toml", "[a]")))), "{a={}}");
    assert_string_equal(show(present(try_file(write_file(folder, "a.json", "[a]")))), "['a']");
    const char *path = write_file(folder, "a.sjson", "[a]");
    assert_string_equal(present(try_file(path))->place.file, path);
    try_file(write_file(folder, "a.xml/b", ""));
    assert_contains(error, "extension is unknown; use .xml, .toml, .json or .sjson");
}

TEST(path_that_cannot_be_read_says_why) {
    const char *folder = scratch_folder();
    try_file(folder);
    assert_contains(error, "this is a folder");
    try_file(format("%s/absent.xml", folder));
    assert_contains(error, "there is no such file");
    assert_int_equal(mkfifo(format("%s/pipe.xml", folder), 0600), 0);
    try_file(format("%s/pipe.xml", folder));
    assert_contains(error, "this is a device or pipe");
    // Unlike a file's mode, a link to itself stops root too.
    assert_int_equal(symlink("loop.xml", format("%s/loop.xml", folder)), 0);
    try_file(format("%s/loop.xml", folder));
    assert_contains(error, "the file cannot be read");
}

TEST(oversized_file_is_refused_unread) {
    const char *path = write_file(scratch_folder(), "huge.json", "");
    assert_int_equal(truncate(path, SYNTAX_MAX_BYTES + 1), 0);
    try_file(path);
    assert_contains(error, "larger than 64 MB");
}

TEST(nesting_stops_at_the_limit) {
    const int depths[] = {SYNTAX_MAX_DEPTH, SYNTAX_MAX_DEPTH + 1, 200000};
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        int inner = depths[i] - 1;
        const struct {
            Spelling spelling;
            const char *text;
        } files[] = {
            {XML, format("<a>%s%s</a>", repeat("<a>", inner), repeat("</a>", inner))},
            {SJSON, format("a = %s%s", repeat("[", inner), repeat("]", inner))},
            {TOML, format("a = %s%s", repeat("[", inner), repeat("]", inner))},
            {TOML, format("%sa = 1.5", repeat("a.", inner))},
            {TOML, format("[%sa]", repeat("a.", inner - 1))},
            {TOML, format("a = %s1%s", repeat("{a = ", inner), repeat("}", inner))},
        };
        for (size_t j = 0; j < COUNT_OF(files); j++) {
            if (i == 0) {
                parse(files[j].spelling, files[j].text);
            } else {
                assert_refused(files[j].spelling, files[j].text, "nested more than 200 deep");
            }
        }
    }
}

// Work that grew with the square of the size would take minutes here.
TEST(one_line_with_100000_keys_reads_quickly) {
    enum { KEYS = 100000 };
    const char *texts[] = {
        [XML] = format("<a><t %s last='é'/></a>", repeat("k#='é' ", KEYS)),
        [TOML] = format("t = {%s last='é'}", repeat("k#='é', ", KEYS)),
        [SJSON] = format("t = {%s last='é'}", repeat("k#=\"\"\"é\"\"\" /**/ ", KEYS)),
    };
    for (Spelling spelling = XML; spelling <= SJSON; spelling++) {
        clock_t start = clock();
        const Syntax *root = parse(spelling, texts[spelling]);
        assert_true(clock() - start < 10 * CLOCKS_PER_SEC);
        const Syntax *last = find(root, "t/last");
        assert_int_equal(root->first->count, KEYS + 1);
        assert_int_equal(last->place.column, g_utf8_strlen(texts[spelling], last->span.start) + 1);
    }
}

// Other people's files

static int parse_all_under(const char *path, Spelling spelling) {
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    if (!folder) {
        bool is_sample = spelling == TOML
                             ? g_str_has_suffix(path, ".toml")
                             : !g_str_has_suffix(path, ".txt") && !g_str_has_suffix(path, ".md");
        if (is_sample && *error_in(spelling, read_file(path))) {
            fail_msg("%s:%s", path, error);
        }
        return is_sample;
    }
    int count = 0;
    for (const char *name; (name = g_dir_read_name(folder));) {
        count += parse_all_under(format("%s/%s", path, name), spelling);
    }
    return count;
}

static const char *sjson_sample_value(const char *file, const char *path) {
    return show(find(parse(SJSON, read_file(data_path(format("sjson/%s", file)))), path));
}

TEST(every_real_sjson_sample_is_read) {
    assert_true(parse_all_under(data_path("sjson"), SJSON) >= 13);
    assert_string_equal(sjson_sample_value("odin/level.sjson", "walls/0/rect/x"), "-41.34509659f");
    assert_string_equal(sjson_sample_value("crown/boot.config", "linux/renderer"),
                        "{resolution=[1280 720] vsync=true}");
    assert_string_equal(sjson_sample_value("crown/game.level", "units/0/editor/name"),
                        "'light_0001'");
    assert_contains(sjson_sample_value("crown/game.level", "units/0/modified_components"),
                    "{#3f6f6b7c-b4cf-4173-aab0-288a63d7c73a={");
    assert_string_equal(sjson_sample_value("stingray/spm-packages.sjson", "source-templates"),
                        "{default={type='url'}}");
    assert_string_equal(sjson_sample_value("stingray/example.stingray_plugin", "changelog/0"),
                        "'First version'");
}

TEST(every_real_toml_level_is_read) {
    assert_true(parse_all_under(data_path("mango-levels"), TOML) >= 12);
    const Syntax *root = present(try_file(data_path("mango-levels/v1/labs/01_collision.toml")));
    assert_string_equal(show(find(root, "float_platforms/1")),
                        "{mode='STATIC' x=320f y=156f tile_count=4}");
}

// Random files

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
    assert_true(value->span.end <= g_bytes_get_size(tree->source));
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
        Spelling spelling = i % COUNT_OF(samples);
        size_t size;
        g_autofree char *bytes = g_convert(samples[spelling], -1, i % 10 ? "UTF-8" : "UTF-16",
                                           "UTF-8", NULL, &size, NULL);
        g_autoptr(GString) text = g_string_new_len(bytes, size);
        for (int times = g_rand_int_range(random, 1, 4); times > 0; times--) {
            damage(text, random);
        }
        const Syntax *root = try_bytes(spelling, text->str, text->len);
        if (root) {
            check_spans(root);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(items_come_in_file_order),
        cmocka_unit_test(empty_file_is_an_empty_table),
        cmocka_unit_test(bom_crlf_blank_lines_and_last_line_end_change_nothing),
        cmocka_unit_test(places_count_characters_and_spans_count_bytes),
        cmocka_unit_test(toml_spans_are_exact_whatever_follows_the_value),
        cmocka_unit_test(toml_table_is_placed_at_its_header),
        cmocka_unit_test(integers_are_exact_while_they_fit),
        cmocka_unit_test(numbers_read_the_same_in_german),
        cmocka_unit_test(xml_is_read_in_latin1_and_utf16),
        cmocka_unit_test(lookup_prefers_the_exact_letter_case),
        cmocka_unit_test(sjson_takes_every_dialect_and_plain_json),
        cmocka_unit_test(decimal_comma_is_named),
        cmocka_unit_test(merge_conflict_marker_is_named),
        cmocka_unit_test(curly_quote_and_no_break_space_are_named),
        cmocka_unit_test(toml_says_how_to_write_what_it_refuses),
        cmocka_unit_test(sjson_says_how_to_write_what_it_refuses),
        cmocka_unit_test(xml_says_how_to_write_what_it_refuses),
        cmocka_unit_test(xml_entity_declarations_are_refused),
        cmocka_unit_test(what_is_never_closed_is_shown_where_it_opens),
        cmocka_unit_test(key_given_twice_names_both_lines),
        cmocka_unit_test(nul_is_refused_however_it_is_written),
        cmocka_unit_test(other_encodings_are_told_to_save_as_utf8),
        cmocka_unit_test(extension_chooses_the_spelling_in_any_letter_case),
        cmocka_unit_test(path_that_cannot_be_read_says_why),
        cmocka_unit_test(oversized_file_is_refused_unread),
        cmocka_unit_test(nesting_stops_at_the_limit),
        cmocka_unit_test(one_line_with_100000_keys_reads_quickly),
        cmocka_unit_test(every_real_sjson_sample_is_read),
        cmocka_unit_test(every_real_toml_level_is_read),
        cmocka_unit_test(random_trees_in_random_sjson_dialects_read_back_equal),
        cmocka_unit_test(damaged_file_gives_a_tree_or_one_error),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    syntax_free(tree);
    return failures;
}
