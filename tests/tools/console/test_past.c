// The console's other questions about the past, in a real game.
#include "support/console.h"
#include "support/files.h"
#include "tools/console/line_text.h"

#include <gif_lib.h>
#include <string.h>

static const char script[] =
    "typedef struct { LtScript script; float speed; int hits; } Walker;\n"
    "typedef struct { LtScript script; double sum; } Slow;\n"
    "static void walk(Walker *self, float dt) {\n"
    "    lt_node(self)->position.x += lt_input_down(\"right\") ? self->speed * 1 : 0;\n"
    "    self->hits = (int)lt_step() / 500 % 2;\n"
    "    if (lt_step() == 7) lt_print(\"seven\");\n"
    "}\n"
    "static void dawdle(Slow *self, float dt) {\n"
    "    for (int i = 0; lt_step() == 30 && i < 3000000; i++) self->sum = self->sum / 2 + i;\n"
    "}\n"
    "LT_SCRIPT(Walker, .update = walk, .exports = {LT_FIELD(Walker, speed)});\n"
    "LT_SCRIPT(Slow, .update = dawdle);\n";

static const char *project;

static void start(bool has_window) {
    project = console_project(script,
                              "<node kind='Node' name='W' groups='player' position='0 50'>"
                              "<script name='Walker'><prop name='speed' value='2'/></script></node>"
                              "<node kind='Node'><script name='Slow'/></node>"
                              "<node kind='Node'><script name='Slow'/></node>");
    write_file(project, "lathe.toml", "[input]\nright = ['Right']\n");
    console_start(has_window, project, "--paused", has_window ? "--no-reload" : "--headless");
}

static void assert_when(const char *condition, int step) {
    assert_contains(console_reply("when %s", condition), format("\"value\":%d,", step));
}

static const char *word(const char *name) {
    g_autofree char *quoted = line_quote(format("%s/%s", project, name));
    return format("%s", quoted);
}

TEST(when_goes_to_each_step_in_which_a_condition_turned_true) {
    start(false);
    console_value("step 1800");
    console_value("resume");
    assert_when("node('W').Walker.hits == 1", 1500);
    assert_contains(console_value("@status"), "{\"step\":1500,\"first\":0,");
    assert_contains(console_value("@status"), "\"paused\":true");
    assert_when("node('W').Walker.hits == 1", 500);
    assert_error("when node('W').Walker.hits == 1", "did not turn true before");
    assert_when("game.step > 600", 601);
    assert_when("node('W').Walker.speed == 2", 0);
    assert_error("when node('Nobody').position.x > 1", "never been true; now it gives TypeError");
    assert_error("when node('W').Walker.hits = 1", "assigns");
    assert_error("when hits", "globals.NAME");
    assert_error("when globals.gld > 1", "globals.gld is undefined");
}

TEST(break_pauses_once_when_a_condition_turns_true) {
    start(false);
    console_value("step 600");
    console_value("break node('W').Walker.hits");
    console_value("step 2000");
    assert_value("game.step", "1500");
    console_value("break game.step == 2600");
    console_value("break");
    console_value("break game.step > 2700");
    console_value("step 1195");
    console_value("resume");
    child_wait_for("{\"event\":\"break\",\"step\":2701,");
    assert_value("game.step", "2701");
}

TEST(a_trail_shows_the_past_and_a_future_that_follows_values_and_saves) {
    start(false);
    console_value("step 10");
    console_hold("right", 10);
    assert_value("trail W", "null");
    assert_contains(console_value("@trails"), "[10,0,50,0],[11,2,50,0]");
    console_value("rewind 5");
    assert_contains(console_value("@trails"), "[20,20,50,0]]]");
    console_value("node('W').Walker.speed = 3");
    const char *hash = console_value("hash");
    assert_contains(console_value("@trails"), "[15,10,50,0],[16,13,50,0]");
    assert_contains(console_value("@trails"), "[20,25,50,0]]]");
    assert_string_equal(console_value("hash"), hash);

    edit_file(format("%s/scripts/game.c", project), "speed * 1", "speed * 2");
    console_value("reload");
    assert_contains(console_value("@trails"), "[20,40,50,0]]]");
    console_value("step");
    assert_contains(console_value("@trails"), "[16,10,50,0]]]");

    console_hold("right", 3);
    console_value("loop 3");
    console_value("pause");
    assert_contains(console_value("@trails"), "[19,28,50,0]]]");
    console_value("trail W");
    assert_value("@trails", "[]");
    assert_error("trail Nobody", "no node");
}

TEST(a_plot_covers_the_steps_before_it_was_asked_for_and_the_timeline_has_marks) {
    start(false);
    console_value("step 1499");
    assert_value("plot node('W').Walker.hits * 3", "null");
    console_value("step 500");
    const char *timeline = console_value("@timeline 4");
    assert_contains(timeline, "\"now\":3,\"low\":[0,3,0,3],\"high\":[0,3,0,3]");
    assert_contains(timeline, "\"peaks\":[30,");
    assert_contains(timeline, "\"marks\":[{\"step\":7,\"kind\":\"print\",\"text\":\"seven\"}]");

    console_value("rewind 1994");
    console_value("step");
    assert_contains(console_value("@timeline 1"), "\"marks\":[],");
    assert_contains(console_value("@timeline 1"), "\"high\":[0]");
    assert_error("plot node('W').position", "no number");
    console_value("plot node('W').body");
    console_value("plot");
    assert_contains(console_value("@timeline 1"), "\"plots\":[]");
}

TEST(a_profile_measures_steps_that_are_past) {
    start(false);
    assert_error("profile", "no step");
    console_value("step 40");
    const char *hash = console_value("hash"), *reply = console_reply("profile 20");
    assert_contains(reply, "\"value\":[{\"name\":\"Slow.update\",\"ms\":");
    assert_contains(reply, "\"calls\":40},");
    assert_contains(reply, "{\"name\":\"overlaps\",");
    assert_contains(reply, "{\"name\":\"Slow\",\"count\":2,");
    assert_string_equal(console_value("hash"), hash);

    const char *path = format("%s/trace.json", project);
    console_value("trace %s 3", word("trace.json"));
    static const char reader[] =
        "import json, sys\n"
        "events = json.load(open(sys.argv[1]))['traceEvents']\n"
        "print([e['name'] for e in events if e['ph'] == 'X' and e['dur'] >= 0])";
    Run run = run_program(WORDS("python3", "-c", reader, path), false);
    assert_int_equal(count_occurrences(run.out, "'Walker.update'"), 3);
    assert_contains(run.out, "'step 38'");
}

TEST(a_clip_is_a_test_that_passes_until_the_game_plays_otherwise) {
    start(false);
    console_value("step 5");
    console_value("node('W').Walker.speed = 4");
    console_hold("right", 10);
    edit_file(format("%s/scripts/game.c", project), "seven", "Seven");
    console_value("reload");
    console_value("step 3");
    console_value("reload --replay");
    assert_contains(console_value("clip %s", word("tests/a walk.console")), "steps 6 to 18");
    assert_error("clip walk.png", ".gif");
    assert_error("clip walk.gif", "headless");
    assert_contains(read_file(format("%s/tests/a walk.console", project)), "(40)");
    assert_contains(lathe("test", project).out, "1 passed, 0 failed");
    edit_file(format("%s/scripts/game.c", project), "speed * 1", "speed * 2");
    assert_contains(lathe("test", project).out, "0 passed, 1 failed");
}

TEST(a_clip_is_a_picture_in_which_the_trail_moves) {
    start(true);
    console_hold("right", 40);
    console_value("trail W");
    assert_contains(console_reply("profile 2"), "\"draw_calls\":");
    console_value("clip %s 30", word("walk.gif"));
    GifFileType *file = DGifOpenFileName(format("%s/walk.gif", project), NULL);
    assert_non_null(file);
    assert_int_equal(DGifSlurp(file), GIF_OK);
    assert_int_equal(file->ImageCount, 10);
    int changed = 0, area = file->SWidth * file->SHeight;
    for (int i = 0; i < area; i++) {
        changed += file->SavedImages[9].RasterBits[i] != 255;
    }
    assert_in_range(changed, 4, area / 50);
    DGifCloseFile(file, NULL);
    assert_value("game.step", "40");
}

static const char *tutorial(const char *language, int index) {
    return manual_block("docs/start/hunt-a-bug.md", language, index);
}

static const char *enter(int block) {
    g_autoptr(GString) text = g_string_new(tutorial("console", block));
    g_string_replace(text, "haunted/", format("%s/", project), 0);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text->str), "\n", -1);
    const char *reply = NULL;
    for (char **line = lines; *line; line++) {
        reply = console_value("%s", *line);
    }
    g_autofree char *unescaped = g_strcompress(reply);
    return format("%s", unescaped);
}

TEST(the_tutorial_finds_its_bug) {
    project = format("%s/haunted", scratch_folder());
    assert_succeeds(lathe("new", project));
    const char *source = write_file(project, "scripts/walker.c", tutorial("c", 0));
    write_file(project, "scenes/main.xml", tutorial("xml", 0));
    console_start(false, project, "--paused", "--headless", "--no-reload");
    console_hold("right", 300);
    enter(0);
    for (int i = 0; i < 2; i++) {
        g_autofree char *shown = g_strchomp(g_strdup(tutorial("text", i)));
        assert_contains(enter(1 + i), shown);
    }
    g_auto(GStrv) change = g_strsplit(tutorial("diff", 0), "\n", -1);
    edit_file(source, change[0] + 1, change[1] + 1);
    enter(3);
    assert_succeeds(lathe("test", project));
    edit_file(source, change[1] + 1, change[0] + 1);
    assert_contains(lathe("test", project).out, "1 failed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(when_goes_to_each_step_in_which_a_condition_turned_true),
        cmocka_unit_test(break_pauses_once_when_a_condition_turns_true),
        cmocka_unit_test(a_trail_shows_the_past_and_a_future_that_follows_values_and_saves),
        cmocka_unit_test(
            a_plot_covers_the_steps_before_it_was_asked_for_and_the_timeline_has_marks),
        cmocka_unit_test(a_profile_measures_steps_that_are_past),
        cmocka_unit_test(a_clip_is_a_test_that_passes_until_the_game_plays_otherwise),
        cmocka_unit_test(a_clip_is_a_picture_in_which_the_trail_moves),
        cmocka_unit_test(the_tutorial_finds_its_bug),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
