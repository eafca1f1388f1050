// A script's mistake with `malloc`ed memory is a pause that says where, and harms nothing else.
#include "support/versions.h"

// clang-format off

// The lines are 3 to 5. The first version makes the mistake in step 3.
static const char *play_until_paused(const char *allocate, const char *mistake) {
    versions_start(format("static int *slots, *others, count = 8;\n"
                          "static void start(void) { %s; others = calloc(8, sizeof *others); }\n"
                          "static void step(void) { others[0]++;\n"
                          "    if (VERSION == 1 && lt_step() == 3) { %s; } }", allocate, mistake));
    const char *error = console_error("step 10");
    assert_value("[game.step, globals.others[0]]", "[2,2]");
    assert_contains(console_value("tree"), "G");
    versions_reload(2);
    console_value("step 10");
    assert_value("globals.others[0]", "12");
    child_stop();
    return error;
}

static void assert_write_is_named(const char *mistake, const char *block) {
    const char *error = play_until_paused("slots = malloc(count * sizeof *slots)", mistake);
    assert_contains(error, format("scripts/game.c:5:1: error: a write %s (allocated at scripts/game.c:3)", block));
}

TEST(a_write_past_a_block_names_it_and_both_lines) {
    static const char block[] = "past the end of the block of 32 bytes behind slots";
    assert_write_is_named("for (int i = 0; i <= count; i++) { slots[i] = -1; }", block);
    assert_write_is_named("slots[count + 5] = 1", block);
    assert_write_is_named("memset(slots, 7, count * 1000)", block);
    assert_write_is_named("for (char *at = (char *)slots; count; at++) { *at = 1; }", block);
    assert_write_is_named("((volatile int *)slots)[count] = 1; free(slots)", block);
}

TEST(so_does_one_before_it_and_one_to_a_freed_block) {
    assert_write_is_named("slots[7 - count] = 1", "before the start of the block of 32 bytes behind slots");
    assert_write_is_named("free(slots); ((volatile int *)slots)[1] = 1", "to the freed block of 32 bytes behind slots");
}

TEST(freeing_what_malloc_did_not_give_is_a_pause) {
    assert_contains(play_until_paused("slots = malloc(64)", "free(slots + count)"), "a bad free()");
    assert_contains(play_until_paused("", "free(lt_root())"), "a bad free()");
    assert_contains(play_until_paused("slots = &count", "free(slots)"), "a bad free()");
}

TEST(reading_a_freed_block_goes_on_working_as_in_an_export) {
    versions_start(CODE(
        typedef struct Link { struct Link *volatile next; } Link;
        static int freed;
        static void start(void) {}
        static void step(void) {
            Link *first = NULL;
            for (int i = 0; i < 200; i++) { Link *link = malloc(sizeof *link); link->next = first; first = link; }
            for (Link *volatile link = first; link; link = link->next) { free(link); freed++; }
        }));
    console_value("step 5");
    assert_value("globals.freed", "1000");
    child_stop();
}

TEST(a_raised_define_is_named_and_a_replay_mends_it) {
    versions_start("#define MAX_STARS 100\n" CODE(
        static LtVec2 *stars;
        static void start(void) { stars = calloc(MAX_STARS, sizeof *stars); }
        static void step(void) { for (int i = 0; i < MAX_STARS; i++) { stars[i].y++; } }));
    console_value("step 10");
    edit_file(versions_path("scripts/game.c"), "100", "200");
    console_value("reload");
    assert_error("step", "behind stars");
    assert_contains(child_output(), "MAX_STARS has gone from 100 to 200 since it was allocated");
    console_value("reload --replay");
    console_value("step");
    assert_value("[game.step, globals.stars[199].y]", "[11,11]");
    child_stop();
}

TEST(a_mistake_in_a_command_undoes_that_line) {
    versions_start(CODE(
        static char *name;
        static void start(void) { name = strdup("Ann"); }
        static void step(void) {}
        COMMAND(lengthen, strcat(name, "abel"))));
    console_value("step 2");
    assert_error("lengthen", "game.c:2:1: error: a write past the end of the block of 4 bytes behind name");
    assert_value("globals.name", "\"Ann\"");
    child_stop();
}

// clang-format on

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_write_past_a_block_names_it_and_both_lines),
        cmocka_unit_test(so_does_one_before_it_and_one_to_a_freed_block),
        cmocka_unit_test(freeing_what_malloc_did_not_give_is_a_pause),
        cmocka_unit_test(reading_a_freed_block_goes_on_working_as_in_an_export),
        cmocka_unit_test(a_raised_define_is_named_and_a_replay_mends_it),
        cmocka_unit_test(a_mistake_in_a_command_undoes_that_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
