// What the XML, TOML and SJSON readers make of good files, and their limits.
#include "support/german.h"
#include "support/reading.h"

#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

// What a tree holds

TEST(items_come_in_file_order) {
    assert_reads(XML, "<a z='1' b='2'><y/><c k='3'/><y/></a>", "<z=`1` b=`2` y=<> c=<k=`3`> y=<>>");
    assert_reads(TOML, "z = 1\nb = {y = 1, a = 2}\n[[m]]\nq.z = 1\nq.a = 2\n[c]\n[[m]]",
                 "{z=1 b={y=1 a=2} m=[{q={z=1 a=2}} {}] c={}}");
    assert_reads(SJSON, "z = 1 b = {y = 1 a = 2}", "{z=1 b={y=1 a=2}}");
}

TEST(empty_file_is_an_empty_table) {
    for (Language language = TOML; language <= SJSON; language++) {
        assert_reads(language, "", "{}");
        assert_reads(language, BOM, "{}");
        assert_reads(language, language == TOML ? "\n# a" : "\n// a", "{}");
    }
    assert_refused(XML, "", "1:1: the XML has an error: no element found");
}

TEST(bom_crlf_blank_lines_and_last_line_end_change_nothing) {
    for (Language language = XML; language <= SJSON; language++) {
        const char *clean = show(parse(language, samples[language]));
        g_autoptr(GString) text = g_string_new(samples[language]);
        assert_reads(language, format(BOM "%s\n\n \t\n", text->str), clean);
        assert_reads(language, g_string_truncate(text, text->len - 1)->str, clean);
        g_string_replace(text, "\n", "\r\n", 0);
        assert_reads(language, text->str, clean);
    }
}

TEST(places_count_characters_and_spans_count_bytes) {
    const Syntax *root = parse(XML, BOM "<a é=\"ü😀\" b = '>\"'>\r\n\t<c\r\n d=\"&lt;\"/></a>");
    assert_string_equal(root->key, "a");
    assert_int_equal(root->span.start, 3);
    assert_int_equal(root->span.end, g_bytes_get_size(last_tree->source));
    assert_string_equal(where(item_at(root, "é")), "1:4 1:6 \"ü😀\"");
    assert_string_equal(where(item_at(root, "b")), "1:11 1:15 '>\"'");
    assert_string_equal(where(item_at(root, "c")), "2:2 2:2 <c\r\n d=\"&lt;\"/>");
    assert_string_equal(where(item_at(root, "c/d")), "3:2 3:4 \"&lt;\"");

    for (Language language = TOML; language <= SJSON; language++) {
        root = parse(language, BOM "\"é\" = [\"ü😀\", -1.5]\r\nt = { 'ß' = true }\r\nn = 7");
        assert_null(root->key);
        assert_string_equal(where(item_at(root, "é")), "1:1 1:7 [\"ü😀\", -1.5]");
        assert_string_equal(where(item_at(root, "é/0")), "1:8 1:8 \"ü😀\"");
        assert_string_equal(where(item_at(root, "é/1")), "1:14 1:14 -1.5");
        assert_string_equal(where(item_at(root, "t")), "2:1 2:5 { 'ß' = true }");
        assert_string_equal(where(item_at(root, "t/ß")), "2:7 2:13 true");
        assert_string_equal(where(item_at(root, "n")), "3:1 3:5 7");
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
    assert_string_equal(where(item_at(root, "doors/1")), "4:1 4:1 [[doors]]");
    assert_string_equal(where(item_at(root, "sky")), "5:2 5:1 [sky]");
}

TEST(integers_are_exact_while_they_fit) {
    for (Language language = TOML; language <= SJSON; language++) {
        assert_reads(language, "a = [9223372036854775807, -9223372036854775808, 1.0, 1e2]",
                     "{a=[9223372036854775807 -9223372036854775808 1f 100f]}");
        assert_true(parse(language, "a = -3")->first->number == -3);
    }
    assert_reads(SJSON, "9223372036854775808", "9.22337203685e+18f");
}

TEST(numbers_read_the_same_in_german) {
    german_begin();
    assert_reads(TOML, "a = [1.5,2.25e1,1000]", "{a=[1.5f 22.5f 1000]}");
    assert_reads(SJSON, "a = [1.5,2.25e1,1000]", "{a=[1.5f 22.5f 1000]}");
    german_end();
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
        const Syntax *child = item_at(root, "c");
        assert_int_equal(child->place.line, 2);
        assert_int_equal(child->place.column, 11);
        assert_int_equal(child->span.start, size - strlen("<c d='1'/></a>") * unit);
        assert_int_equal(child->span.end, size - strlen("</a>") * unit);
        assert_int_equal(item_at(child, "d")->place.column, unit == 1 ? 16 : 11);
    }
}

TEST(lookup_prefers_the_exact_letter_case) {
    const Syntax *root = parse(SJSON, "NAME = 1 name = [a] on = true no = null");
    assert_string_equal(syntax_describe(item_at(root, "name")), "a list");
    assert_string_equal(syntax_describe(item_at(root, "Name")), "a number");
    assert_string_equal(syntax_describe(item_at(root, "name/0")), "text");
    assert_string_equal(syntax_describe(item_at(root, "ON")), "true or false");
    assert_string_equal(syntax_describe(item_at(root, "no")), "null");
    assert_string_equal(syntax_describe(root), "a table");
    assert_null(syntax_get(root, "nam"));
    assert_null(syntax_get(item_at(root, "name"), "a"));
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

// Files and limits

TEST(extension_chooses_the_language_in_any_letter_case) {
    const char *folder = scratch_folder();
    assert_string_equal(show(present(try_file(write_file(folder, "a.XML", "<a/>")))), "<>");
    assert_string_equal(show(present(try_file(write_file(folder, "a.Toml", "[a]")))), "{a={}}");
    assert_string_equal(show(present(try_file(write_file(folder, "a.json", "[a]")))), "['a']");
    const char *path = write_file(folder, "a.sjson", "[a]");
    assert_string_equal(present(try_file(path))->place.file, path);
    try_file(write_file(folder, "a.xml/b", ""));
    assert_contains(last_error, "extension is unknown; use .xml, .toml, .json or .sjson");
}

TEST(path_that_cannot_be_read_says_why) {
    const char *folder = scratch_folder();
    try_file(folder);
    assert_contains(last_error, "this is a folder");
    try_file(format("%s/absent.xml", folder));
    assert_contains(last_error, "there is no such file");
    assert_int_equal(mkfifo(format("%s/pipe.xml", folder), 0600), 0);
    try_file(format("%s/pipe.xml", folder));
    assert_contains(last_error, "this is a device or pipe");
    // Unlike a file's mode, a link to itself stops root too.
    assert_int_equal(symlink("loop.xml", format("%s/loop.xml", folder)), 0);
    try_file(format("%s/loop.xml", folder));
    assert_contains(last_error, "the file cannot be read");
}

TEST(oversized_file_is_refused_unread) {
    const char *path = write_file(scratch_folder(), "huge.json", "");
    assert_int_equal(truncate(path, SYNTAX_MAX_BYTES + 1), 0);
    try_file(path);
    assert_contains(last_error, "larger than 64 MiB");
}

TEST(nesting_stops_at_the_limit) {
    const int depths[] = {SYNTAX_MAX_DEPTH, SYNTAX_MAX_DEPTH + 1, 200000};
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        int inner = depths[i] - 1;
        const struct {
            Language language;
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
                parse(files[j].language, files[j].text);
            } else {
                assert_refused(files[j].language, files[j].text, "nested more than 200 deep");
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
    for (Language language = XML; language <= SJSON; language++) {
        clock_t start = clock();
        const Syntax *root = parse(language, texts[language]);
        assert_true(clock() - start < 10 * CLOCKS_PER_SEC);
        const Syntax *last = item_at(root, "t/last");
        assert_int_equal(root->first->count, KEYS + 1);
        assert_int_equal(last->place.column, g_utf8_strlen(texts[language], last->span.start) + 1);
    }
}

// Other people's files

static int parse_all_under(const char *path, Language language) {
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    if (!folder) {
        bool is_sample = language == TOML
                             ? g_str_has_suffix(path, ".toml")
                             : !g_str_has_suffix(path, ".txt") && !g_str_has_suffix(path, ".md");
        if (is_sample && *error_in(language, read_file(path))) {
            fail_msg("%s:%s", path, last_error);
        }
        return is_sample;
    }
    int count = 0;
    for (const char *name; (name = g_dir_read_name(folder));) {
        count += parse_all_under(format("%s/%s", path, name), language);
    }
    return count;
}

static const char *sjson_sample_value(const char *file, const char *path) {
    return show(item_at(parse(SJSON, read_file(data_path(format("sjson/%s", file)))), path));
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
    assert_string_equal(show(item_at(root, "float_platforms/1")),
                        "{mode='STATIC' x=320f y=156f tile_count=4}");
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
        cmocka_unit_test(extension_chooses_the_language_in_any_letter_case),
        cmocka_unit_test(path_that_cannot_be_read_says_why),
        cmocka_unit_test(oversized_file_is_refused_unread),
        cmocka_unit_test(nesting_stops_at_the_limit),
        cmocka_unit_test(one_line_with_100000_keys_reads_quickly),
        cmocka_unit_test(every_real_sjson_sample_is_read),
        cmocka_unit_test(every_real_toml_level_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
