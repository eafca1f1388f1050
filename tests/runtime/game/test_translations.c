// Translations: reading .po files as people save them, choosing a language, and listing strings.
#include "support/console.h"
#include "support/play.h"

#define HEAD                                                                                       \
    "msgid \"\"\nmsgstr \"\"\n\"X-Language-Name: Polski\\n\"\n"                                    \
    "\"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && \"\n"                    \
    "\"(n%100<10 || n%100>=20) ? 1 : 2);\\n\"\n\n"
#define BODY                                                                                       \
    "#: a.c:1\nmsgid \"Play\"\nmsgstr \"Gr\"\n\"aj \\\"już\\\"\"\n\n"                             \
    "msgctxt \"door\"\nmsgid \"Open\"\nmsgstr \"Otwarte\"\n\n"                                     \
    "#, fuzzy\nmsgid \"Quit\"\nmsgstr \"Zgadnięte\"\n\n"                                          \
    "msgid \"Empty\"\nmsgstr \"\"\n\n#~ msgid \"Old\"\n#~ msgstr \"Stare\"\n\n"                    \
    "msgid \"%d gem\"\nmsgid_plural \"%d gems\"\nmsgstr[0] \"%d klejnot\"\n"                       \
    "msgstr[1] \"%d klejnoty\"\nmsgstr[2] \"%d klejnotów\""

static void start(const char *po, const char *nodes) {
    write_file(play_project(), "translations/pl.po", po);
    play_settings("");
    play_nodes("%s", nodes);
}

static const char *gems(int count) {
    return format(lt_translate_plural("%d gem", "%d gems", count), count);
}

static const char *replaced(const char *text, const char *from, const char *to) {
    g_autoptr(GString) all = g_string_new(text);
    g_string_replace(all, from, to, 0);
    return format("%s", all->str);
}

TEST(a_file_gives_the_same_however_it_was_saved) {
    const char *const files[] = {HEAD BODY "\n",
                                 HEAD BODY,
                                 "\xef\xbb\xbf" HEAD BODY,
                                 replaced(HEAD BODY, "\n", "\r\n"),
                                 replaced(HEAD BODY, "\nmsg", "\n\n  msg"),
                                 replaced(HEAD BODY, "Plural-Forms", "plural-forms")};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        start(files[i], "");
        assert_string_equal(gems(2), "2 gems");
        lt_language_set("pl");
        assert_string_equal(lt_language_name(lt_language_at(1)), "Polski");
        assert_string_equal(lt_translate("Play"), "Graj \"już\"");
        assert_string_equal(lt_translate_in("door", "Open"), "Otwarte");
        assert_string_equal(format("%s %s %s %s", lt_translate("Open"), lt_translate("Quit"),
                                   lt_translate("Empty"), lt_translate("Old")),
                            "Open Quit Empty Old");
        assert_string_equal(format("%s, %s, %s, %s", gems(1), gems(22), gems(12), gems(0)),
                            "1 klejnot, 22 klejnoty, 12 klejnotów, 0 klejnotów");
    }
}

TEST(the_systems_language_is_used_until_one_is_set_and_text_in_scenes_follows) {
    start(HEAD BODY,
          "<node kind='Text' name='A' text='Play' anchor='top'/>"
          "<node kind='Text' name='B' text='Play' anchor='bottom' untranslated='true'/>");
    input_buffer_offer_language(play_input(), "fr_FR");
    input_buffer_offer_language(play_input(), "pl_PL");
    play_steps(1);
    assert_string_equal(lt_language(), "pl");
    assert_true(lt_widget_rect(play_node("A")).width > lt_widget_rect(play_node("B")).width);
    lt_language_set("en");
    play_steps(1);
    assert_true(lt_widget_rect(play_node("A")).width == lt_widget_rect(play_node("B")).width);
}

static const char GAME[] = "typedef struct { LtNode node; const char *said; } Voice;\n"
                           "static void update(Voice *self, float dt) {\n"
                           "    (void)dt;\n"
                           "    lt_language_set(\"pl\");\n"
                           "    self->said = lt_translate(\"Pl\" \"ay\"); // lt_translate(\"No\")\n"
                           "    lt_translate_plural(\"%d gem\", \"%d gems\", 2);\n"
                           "}\n"
                           "LT_NODE_TYPE(Voice, LtNode, .update = update);\n";

TEST(a_bad_file_is_named_with_its_line_and_what_to_do) {
    const char *project = console_project(GAME, "");
    const char *const files[][2] = {
        {HEAD "msgid \"a\"\nmsgstr \"b", "pl.po:8"},
        {HEAD "#, c-format\nmsgid \"%d gem\"\nmsgstr \"%s klejnot\"\n", "pl.po:"},
        {HEAD "msgid \"a\"\nmsgtsr \"b\"\n", "pl.po:8"},
        {HEAD "msgid \"[input=jump]\"\nmsgstr \"[input=skok]\"\n", "changes an [input="},
        {BODY, "give the Plural-Forms line"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        write_file(project, "translations/pl.po", files[i][0]);
        Run run = lathe("check", project);
        assert_int_not_equal(run.status, 0);
        assert_contains(run.err, files[i][1]);
    }
}

TEST(a_new_or_saved_file_changes_the_running_game) {
    const char *project = console_project(GAME, "<node kind='Voice' name='V'/>");
    console_start(false, project, "--headless");
    write_file(project, "translations/pl.po", HEAD "msgid \"Play\"\nmsgstr \"Graj\"\n");
    console_await("node('V').said", "\"Graj\"");
    write_file(project, "translations/pl.po", HEAD "msgid \"Play\"\nmsgstr \"Zagraj\"\n");
    console_await("node('V').said", "\"Zagraj\"");
    child_stop();
}

TEST(the_strings_of_code_and_scenes_are_listed_as_a_template) {
    Run run = lathe("strings",
                    console_project(GAME, "<node kind='Button' text='Say &quot;hi&quot;'/>"
                                          "<node kind='Label' text='Ann' untranslated='true'/>"));
    assert_succeeds(run);
    assert_contains(run.out, "msgid \"Play\"\nmsgstr \"\"\n");
    assert_contains(run.out, "msgid \"%d gem\"\nmsgid_plural \"%d gems\"\n");
    assert_contains(run.out, "msgid \"Say \\\"hi\\\"\"");
    assert_null(strstr(run.out, "\"No\""));
    assert_null(strstr(run.out, "Ann"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_gives_the_same_however_it_was_saved),
        cmocka_unit_test(the_systems_language_is_used_until_one_is_set_and_text_in_scenes_follows),
        cmocka_unit_test(a_bad_file_is_named_with_its_line_and_what_to_do),
        cmocka_unit_test(a_new_or_saved_file_changes_the_running_game),
        cmocka_unit_test(the_strings_of_code_and_scenes_are_listed_as_a_template),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
