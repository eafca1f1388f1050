// What the readers say about the mistakes that people make.
#include "support/reading.h"

#include <string.h>

TEST(decimal_comma_is_named) {
    for (Language language = TOML; language <= SJSON; language++) {
        assert_refused(language, "x = 1,5", "1:6: this number has a decimal comma; write 1.5");
        assert_refused(language, "x = -10,25\ny = 1", "1:8: this number has a decimal comma");
        assert_refused(language, "a = { x = 1,5 }", "1:12: this number has a decimal comma");
        assert_refused(language, "a = {x=1,5, y=2}", "1:9: this number has a decimal comma");
        assert_reads(language, "a = [1,5]", "{a=[1 5]}");
    }
}

TEST(merge_conflict_marker_is_named) {
    const char *before[] = {[XML] = "<a>", [TOML] = "a = [", [SJSON] = "a = ["};
    const char *markers[] = {"<<<<<<< HEAD", "=======", ">>>>>>> main"};
    for (Language language = XML; language <= SJSON; language++) {
        for (size_t i = 0; i < COUNT_OF(markers); i++) {
            assert_refused(language, format(BOM "%s\n", markers[i]),
                           "1:1: this is a merge-conflict");
            assert_refused(language, format("%s\n%s\n", before[language], markers[i]),
                           "2:1: this is a merge-conflict marker");
        }
    }
}

TEST(code_fence_and_lone_carriage_return_are_named) {
    for (Language language = XML; language <= SJSON; language++) {
        assert_refused(language, format("```text\n%s```\n", samples[language]),
                       "1:1: this is a Markdown code fence");
    }
    assert_refused(TOML, "a = 1\rb = 2\r", "ends in CR alone");
}

TEST(curly_quote_and_no_break_space_are_named) {
    assert_refused(XML, "<a b=“c”/>", "1:6: “ is a curly quote");
    assert_refused(XML, "<a b=\"c”/>\n", "1:8: ” is a curly quote");
    for (Language language = TOML; language <= SJSON; language++) {
        assert_refused(language, "a = “b”", "1:5: “ is a curly quote");
        assert_refused(language, "‘a’ = 1", "1:1: ‘ is a curly quote");
        assert_refused(language, "a = \"b”\n", "1:7: ” is a curly quote");
        assert_refused(language, "a =\u00a01", "1:4: this is a no-break space");
        assert_reads(language, "a = \"“b”\"", "{a='“b”'}");
    }
}

TEST(toml_says_how_to_write_what_it_refuses) {
    assert_refused(TOML, "a = True", "1:5: 'True' must be in lower case in TOML; write true");
    assert_refused(TOML, "a = [False]\n", "1:6: 'False' must be in lower case");
    assert_refused(TOML, "a = .5", "1:5: '.5' is not a number in TOML; write 0.5");
    assert_refused(TOML, "a = [1, -5.]", "1:9: '-5.' is not a number in TOML; write -5");
    assert_refused(TOML, "a = 1.5f\n", "1:5: '1.5f' is not a number in TOML; write 1.5");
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
    for (Language language = TOML; language <= SJSON; language++) {
        assert_refused(language, "a = \"b\nc = \"d\"", "1:5: this string is never closed");
        assert_refused(language, "a = 'b", "1:5: this string is never closed");
        assert_refused(language, "a = \"\"\"b\nc = 1\n", "1:5: this string is never closed");
        assert_refused(language, "a = [1,\n2\n", "1:5: this '[' is never closed");
        assert_refused(language, "a = [1,\nb = 2\n", "1:5: this '[' is ");
        assert_refused(language, "a = {b = 1\nc = 2\n", "1:5: this '{' is never closed");
        assert_refused(language, "a = [\n{b = 1,\n{b = 2}\n]", "2:1: this '{' is ");
    }
    assert_refused(TOML, "[[a]\nb = 1", "1:1: this '[' is never closed");
    assert_refused(SJSON, "a = 1 /* b\nc = 2", "1:7: this comment is never closed");
    assert_refused(SJSON, "/* a = 1", "1:1: this comment is never closed");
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
    for (Language language = TOML; language <= SJSON; language++) {
        assert_refused(language, "X = 1\nx = 1\ny = {x = 1}\n\"x\" = 2", expected);
        assert_refused(language, format("%sk7 = 1", repeat("k# = 1\n", 50)),
                       "51:1: 'k7' is given twice; remove one (the first is on line 8)");
    }
    assert_refused(TOML, "[a]\nx = 1\n[a]", "3:1: '[a]' is given twice");
    assert_refused(TOML, "[a]\n[[a]]", "2:1: cannot redefine existing table 'a'");
}

TEST(nul_is_refused_however_it_is_written) {
    for (Language language = TOML; language <= SJSON; language++) {
        assert_refused(language, "a = \"\\u0000\"", "1:5: text cannot hold a NUL");
        assert_refused(language, "\"\\u0000\" = 1", "1:1: text cannot hold a NUL");
        try_bytes(language, "a = 1\n\0", 7);
        assert_contains(last_error, "2:1: there is a NUL byte");
    }
    assert_refused(XML, "<a b='&#0;'/>", "cannot hold a NUL");
    try_bytes(XML, "<a>\n\0</a>", 9);
    assert_contains(last_error, "2:1: there is a NUL byte");
}

TEST(other_encodings_are_told_to_save_as_utf8) {
    const char *expected = "2:7: byte 0xE9 is not valid UTF-8; save the file as UTF-8";
    assert_refused(XML, "<a\nb = 'é\xe9'/>", expected);
    assert_refused(XML, "<?xml version='1.0' encoding='cp1252'?><a/>", "save the file as UTF-8");
    for (Language language = TOML; language <= SJSON; language++) {
        assert_refused(language, "\nb = 'é\xe9'", expected);
        const char *utf16[] = {"\xff\xfex\0=\0", "\xfe\xff\0x\0=", "x\0=\0y\0"};
        for (size_t i = 0; i < COUNT_OF(utf16); i++) {
            try_bytes(language, utf16[i], 6);
            assert_string_equal(last_error, "1:1: the file is in UTF-16; save it as UTF-8");
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(decimal_comma_is_named),
        cmocka_unit_test(merge_conflict_marker_is_named),
        cmocka_unit_test(code_fence_and_lone_carriage_return_are_named),
        cmocka_unit_test(curly_quote_and_no_break_space_are_named),
        cmocka_unit_test(toml_says_how_to_write_what_it_refuses),
        cmocka_unit_test(sjson_says_how_to_write_what_it_refuses),
        cmocka_unit_test(xml_says_how_to_write_what_it_refuses),
        cmocka_unit_test(xml_entity_declarations_are_refused),
        cmocka_unit_test(what_is_never_closed_is_shown_where_it_opens),
        cmocka_unit_test(key_given_twice_names_both_lines),
        cmocka_unit_test(nul_is_refused_however_it_is_written),
        cmocka_unit_test(other_encodings_are_told_to_save_as_utf8),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
