// Save games: the format, the folder, changed code, and going back in time.
#include "support/console.h"
#include "support/german.h"
#include "support/live.h"
#include "support/play.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

typedef enum { MOOD_CALM, MOOD_ANGRY } Mood;

static int score = 7;
static uint64_t seed;
static double distance;
static bool has_key;
static Mood mood;
static char name[12] = "Nobody";
static const char *motto;
static LtColor tint = {1, 2, 3, 4};
static float times[3];
static char keys[2][8];
static LT_LIST(LtVec2, 4) route = {1, {{5, 6}}};
static struct {
    LtVec3 place;
    int8_t hearts;
} hero = {.hearts = 3}, rivals[2];
static LT_LIST(
    struct {
        const char *kind;
        int amount;
    },
    4) bag;
static float loudness = 1;
static char grid[3][4], row[4];

LT_SAVED(score);
LT_SAVED(seed);
LT_SAVED(distance, .name = "way gone");
LT_SAVED(has_key);
LT_SAVED(mood, .choices = {"calm", "angry"});
LT_SAVED(name);
LT_SAVED(motto);
LT_SAVED(tint);
LT_SAVED(times);
LT_SAVED(keys);
LT_SAVED_LIST(route);
LT_SAVED(hero.place);
LT_SAVED(hero.hearts, .was = "lives");
LT_SAVED_EACH(rivals, hearts);
LT_SAVED_LIST_EACH(bag, kind);
LT_SAVED_LIST_EACH(bag, amount);
LT_SAVED(loudness, .slot = "options");
LT_SAVED(grid, .slot = "bytes");
LT_SAVED(row, .slot = "bytes");

static const char *data, *saves;

static int start_afresh(void **state G_GNUC_UNUSED) {
    data = fresh_data_folder();
    saves = format("%s/lathe/Test", data);
    play_nodes("%s", "");
    lt_save_reset();
    return 0;
}

static const char *fixture(void) {
    return read_file(source_path("tests/fixtures/format1.save"));
}

static const char *files_in(const char *folder) {
    return run_program(WORDS("sh", "-c", "cd \"$0\" && find . -type f | LC_ALL=C sort", folder),
                       false)
        .out;
}

static bool load_lines(const char *lines) {
    write_file(saves, "a.save", format("lathe save 1\n%s\nend\n", lines));
    return lt_save_load("a");
}

static void play_a_while(void) {
    score = -120;
    seed = UINT64_MAX;
    distance = 0.1;
    has_key = true;
    mood = MOOD_ANGRY;
    snprintf(name, sizeof name, "Zoë \"Z\"\n\\");
    motto = "a = [b], \t\xff";
    tint = LT_ORANGE;
    memcpy(times, (float[]){1.1f, INFINITY, 2500}, sizeof times);
    snprintf(keys[1], sizeof keys[1], "brass");
    route.items[route.count++] = lt_vec2(-0.5f, 1e-9f);
    hero.place = (LtVec3){1, 2, 3};
    rivals[1].hearts = -128;
    bag.items[bag.count].kind = "rope";
    bag.items[bag.count++].amount = 2;
}

TEST(format_1_is_written_as_it_always_was_in_any_locale) {
    play_a_while();
    german_begin();
    assert_true(lt_save_write("a"));
    lt_save_reset();
    assert_true(lt_save_load("a"));
    german_end();
    assert_true(distance == 0.1);
    assert_string_equal(read_file(format("%s/a.save", saves)), fixture());
    assert_string_equal(files_in(data), "./lathe/Test/a.save\n");
}

TEST(a_format_1_save_gives_back_every_kind_of_value) {
    write_file(saves, "old.save", fixture());
    assert_true(lt_save_load("old"));
    assert_true(score == -120 && seed == UINT64_MAX && distance == 0.1 && has_key);
    assert_true(mood == MOOD_ANGRY && tint.g == 0x80 && tint.a == 255);
    assert_string_equal(name, "Zoë \"Z\"\n\\");
    assert_string_equal(motto, "a = [b], \t\xff");
    assert_true(times[0] == 1.1f && isinf(times[1]) && times[2] == 2500);
    assert_string_equal(keys[1], "brass");
    assert_true(route.count == 2 && route.items[1].y == 1e-9f);
    assert_true(hero.place.z == 3 && hero.hearts == 3 && rivals[1].hearts == -128);
    assert_true(bag.count == 1 && bag.items[0].amount == 2);
    assert_string_equal(bag.items[0].kind, "rope");
    assert_lacks(play_log(), "warning");
}

TEST(variables_outlive_a_scene_and_reset_to_their_initial_values) {
    play_a_while();
    lt_scene_restart();
    play_steps(1);
    assert_int_equal(score, -120);
    lt_save_reset();
    assert_true(score == 7 && !motto && route.count == 1 && bag.count == 0 && tint.a == 4);
    assert_string_equal(name, "Nobody");
}

TEST(a_save_opens_after_variables_are_added_removed_and_renamed) {
    play_a_while();
    assert_true(load_lines("lives = 9\ngone = [(1, 2), \"x\"]\nbag.kind = [\"a\", \"b\"]"));
    assert_true(hero.hearts == 9 && score == 7 && !has_key);
    assert_true(bag.count == 2 && bag.items[0].amount == 0);
    assert_true(load_lines("lives = 9\nhero.hearts = 5"));
    assert_int_equal(hero.hearts, 5);
    assert_lacks(play_log(), "warning");
}

TEST(a_value_of_another_type_or_length_becomes_the_nearest_that_fits) {
    assert_true(load_lines("score = 2.6\nhero.hearts = 1000\nseed = -4\nhas_key = 3\nmood = 1\n"
                           "\"way gone\" = 12\ntimes = [1, 2, 3, 4]\nroute = (1, 2, 3)\n"
                           "hero.place = (8, 9)\nname = \"0123456789ä\""));
    assert_true(score == 3 && hero.hearts == 127 && seed == 0 && has_key && distance == 12);
    assert_true(mood == MOOD_ANGRY && times[2] == 3 && hero.place.y == 9 && hero.place.z == 0);
    assert_true(route.count == 1 && route.items[0].y == 2 && route.items[1].x == 0);
    assert_string_equal(name, "0123456789");

    assert_true(load_lines("score = \"many\"\nmood = \"glad\"\nseed = nan\ntint = 3"));
    assert_true(score == 7 && mood == MOOD_CALM && seed == 0 && tint.a == 4);
    assert_contains(play_log(), "'score' cannot hold what the save 'a' has for it");
}

TEST(a_save_that_is_cut_short_or_has_any_byte_changed_is_refused) {
    const char *whole = fixture();
    size_t body = (size_t)(g_strrstr(whole, "\nend") - whole) + strlen("\nend");
    score = 55;
    for (size_t at = 0; at < body; at++) {
        g_autofree char *text = g_strdup(whole);
        text[at] ^= 1;
        write_file(saves, "a.save", text);
        assert_false(lt_save_load("a"));
        text[at] = '\0';
        write_file(saves, "a.save", text);
        assert_false(lt_save_load("a"));
    }
    assert_true(score == 55 && bag.count == 0 && lt_save_exists("a"));
    assert_contains(play_log(), "cannot load the save 'a': it is cut short");
}

TEST(a_badly_edited_or_newer_save_is_refused_and_changes_nothing) {
    const char *const lines[] = {"a",
                                 "= 1",
                                 "a = ",
                                 "a = 1 2",
                                 "a = [1",
                                 "a = [1 2]",
                                 "a = \"x",
                                 "a = \"\\",
                                 "a = \"\\q\"",
                                 "a = \"\\x4\"",
                                 "a = #123",
                                 "a = (1,",
                                 "a = (1, 2, 3, 4)",
                                 "a = [[1]]"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        assert_false(load_lines(format("score = 1\n%s", lines[i])));
    }
    assert_contains(play_log(), "it is damaged at line 3");
    write_file(saves, "a.save", "lathe save 2\nscore = 1\nend\n");
    assert_false(lt_save_load("a"));
    assert_contains(play_log(), "its format, 2, is too new");
    assert_int_equal(score, 7);
}

TEST(slots_are_listed_by_name_and_deleted_and_a_missing_one_is_no_warning) {
    assert_false(lt_save_exists("b") || lt_save_load("b") || lt_save_delete("b"));
    assert_null(lt_save_slot(0));
    assert_string_equal(files_in(data), "");
    assert_true(lt_save_write("b") && lt_save_write("Slot 1") && lt_save_write("c"));
    write_file(saves, "notes.txt", "");
    assert_true(lt_save_delete("b"));
    assert_false(lt_save_exists("b"));
    assert_string_equal(lt_save_slot(0), "Slot 1");
    assert_string_equal(lt_save_slot(1), "c");
    assert_true(!lt_save_slot(2) && !lt_save_slot(-1));
    assert_lacks(play_log(), "warning");
}

TEST(a_variable_with_its_own_slot_stays_out_of_the_others) {
    loudness = 0.25f;
    assert_true(lt_save_write("options") && lt_save_write("z"));
    assert_contains(read_file(format("%s/options.save", saves)), "1\nloudness = 0.25\nend");
    loudness = 0.5f;
    lt_save_reset();
    assert_true(lt_save_load("z") && loudness == 0.5f);
    score = 99;
    assert_true(lt_save_load("options") && loudness == 0.25f && score == 99);
    assert_string_equal(lt_save_slot(0), "z");
}

TEST(names_stay_text_and_inside_the_folder) {
    const char *project = scratch_folder();
    write_file(project, "lathe.toml", "format = 1\nname = \"../..\"\n");
    write_file(project, "scenes/main.xml", "<scene format='1'/>");
    play_open(project, "main");
    g_autofree char *longest = g_strnfill(80, '/');
    assert_true(lt_save_write(longest) && lt_save_delete(longest));
    assert_true(lt_save_write("../ä %2E"));
    assert_string_equal(lt_save_slot(0), "../ä %2E");
    assert_false(lt_save_write("") || lt_save_write(NULL) || lt_save_write("a\nb") ||
                 lt_save_write(format("%s/", longest)));
    assert_contains(play_log(), "a slot's name is 1 to 80 bytes");
    assert_string_equal(files_in(data), "./lathe/%2E%2E%2F%2E%2E/%2E%2E%2Fä %252E.save\n");
}

TEST(a_write_that_fails_half_way_leaves_the_old_save) {
    assert_true(lt_save_write("a"));
    score = 8;
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){40, usual.rlim_max});
    bool has_written = lt_save_write("a");
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(has_written);
    assert_contains(play_log(), "cannot write the save 'a'");
    assert_true(lt_save_load("a") && score == 7);
    assert_string_equal(files_in(saves), "./a.save\n");
}

// The rest run a real game. It counts its runs in a slot at step 3, and deletes another at step 5.

static const char *banker(void) {
    static const char *folder;
    saves = format("%s/lathe/Bank", data);
    folder = folder ? folder
                    : console_project(CODE(
                          int runs; LT_SAVED(runs); int sightings; bool must_crash;
                          typedef struct { LtScript script; } Banker;
                          static void banker_update(Banker * self, float dt) {
                              sightings += lt_save_exists("a") + !!lt_save_slot(1);
                              if (lt_step() == 3) {
                                  lt_save_load("a");
                                  runs++;
                                  lt_save_write("a");
                              }
                              sightings += lt_step() == 5 && lt_save_delete("b");
                              if (must_crash && lt_step() == 9) {
                                  abort();
                              }
                          } LT_SCRIPT(Banker, .update = banker_update);),
                          "<node kind='Node'><script name='Banker'/></node>");
    write_file(folder, "lathe.toml", "format = 1\nname = 'Bank'\n");
    return folder;
}

static const char by_hand[] = "lathe save 1\nruns = 40\nend\n";

static void write_both_slots(void) {
    write_file(saves, "a.save", by_hand);
    write_file(saves, "b.save", by_hand);
}

static void assert_both_slots_are_as_written(void) {
    assert_string_equal(read_file(format("%s/a.save", saves)), by_hand);
    assert_string_equal(read_file(format("%s/b.save", saves)), by_hand);
}

TEST(steps_that_run_again_get_the_same_answers_and_touch_no_slot) {
    console_start(false, banker(), "--headless", "--paused", "--no-reload");
    write_file(saves, "b.save", by_hand);
    console_value("globals.must_crash = true");
    const char *hashes[9];
    for (int step = 1; step <= 8; step++) {
        console_value("step");
        hashes[step] = console_value("hash");
    }
    assert_string_equal(files_in(saves), "./a.save\n");
    write_both_slots();

    console_reply("step");
    assert_contains(child_output(), "\"event\":\"fault\"");
    assert_value("hash", hashes[8]);
    console_value("rewind 1");
    assert_value("hash", hashes[7]);
    console_value("loop 7");
    console_value("pause");
    for (int i = 0; i < 16; i++) {
        console_value("step");
        assert_value("globals.runs == (game.step >= 3)", "true");
    }
    assert_both_slots_are_as_written();
    child_stop();
}

TEST(a_step_that_is_played_anew_after_a_rewind_uses_the_slots_as_they_are) {
    console_start(false, banker(), "--headless", "--paused", "--no-reload");
    console_value("step 6");
    console_value("rewind 4");
    assert_value("globals.runs", "0");
    console_value("step 3");
    const char *hash = console_value("hash");
    console_value("step");
    console_value("rewind 1");
    assert_value("hash", hash);
    assert_value("globals.runs", "2");
    assert_contains(read_file(format("%s/a.save", saves)), "runs = 2\n");
    child_stop();
}

TEST(a_replay_has_the_slots_that_its_recording_began_with_and_leaves_the_real_ones) {
    const char *project = banker(), *file = format("%s/run.json", scratch_folder());
    write_file(saves, "a.save", "lathe save 1\nruns = 10\nend\n");
    const char *input = "step 8\nglobals.runs\nhash\n";
    Run first = assert_succeeds(console_run(project, format("--record=%s", file), input));
    assert_true(g_str_has_prefix(first.out, "11\n") || strstr(first.out, "\n11\n"));
    write_both_slots();
    Run again = assert_succeeds(console_run(project, format("--replay=%s", file), input));
    assert_string_equal(again.out, first.out);
    assert_both_slots_are_as_written();
}

TEST(each_of_a_projects_tests_starts_with_no_slots_and_leaves_the_real_ones) {
    const char *project = banker();
    const char *test = "step 4\nassert globals.runs == 1 && globals.sightings == 1\nstep 4\n";
    write_file(project, "tests/first.console", test);
    write_file(project, "tests/second.console", test);
    write_both_slots();
    assert_contains(assert_succeeds(lathe("test", project)).out, "2 passed");
    assert_both_slots_are_as_written();
}

TEST(saved_variables_survive_a_restore_and_a_reload_and_slots_follow_the_new_code) {
    const char *project =
        console_project(CODE(short coins = 1; LT_SAVED(coins); const char *home = "inn";
                             LT_SAVED(home); static const char *slot(const char *const *words) {
                                 bool ok =
                                     *words[0] == 'w' ? lt_save_write("a") : lt_save_load("a");
                                 return ok ? NULL : "it failed";
                             } LT_COMMAND(slot, .usage = "WORD", .run = slot);),
                        "");
    const char *file = format("%s/state.json", scratch_folder());
    console_start(false, project, "--headless", "--paused", "--no-reload");
    console_value("globals.coins = 30");
    console_value("slot write");
    console_value("slot load");
    const char *hash = console_value("hash");
    console_value("snapshot %s", file);
    console_value("globals.coins = 31");
    console_value("restore %s", file);
    assert_value("hash", hash);

    const char *script = format("%s/scripts/game.c", project);
    edit_file(script, "short coins = 1; LT_SAVED(coins);",
              "int gems = 4; LT_SAVED(gems); double gold; LT_SAVED(gold, .was = \"coins\");");
    console_value("reload");
    assert_value("globals.home", "\"inn\"");
    console_value("globals.gems = 9");
    console_value("slot load");
    assert_value("[globals.gold, globals.gems, globals.home]", "[30,4,\"inn\"]");

    edit_file(script, "LT_SAVED(gems);", "LT_SAVED(gems, .name = \"gold\");");
    console_reply("reload");
    assert_contains(child_output(), "two variables are saved as 'gold'");
    child_stop();
}

TEST(arrays_of_char_come_back_byte_for_byte) {
    static const char cells[3][4] = {{1, 1, 1, 1}, {0, 3, 0, -1}, "####"}, full[4] = "\"\0é";
    memcpy(grid, cells, sizeof grid);
    memcpy(row, full, sizeof row);
    assert_true(lt_save_write("bytes"));
    memset(grid, 9, sizeof grid);
    memset(row, 9, sizeof row);
    assert_true(lt_save_load("bytes"));
    assert_memory_equal(grid, cells, sizeof grid);
    assert_memory_equal(row, full, sizeof row);
}

static const char *save_with_score(int wanted) {
    score = wanted;
    assert_true(lt_save_write("a"));
    return read_file(format("%s/a.save", saves));
}

TEST(a_save_that_an_editor_has_been_through_loads) {
    static const char *const endings[] = {"\r\n", "\r", " \n", "\n\n"};
    const char *text = save_with_score(5000);
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        g_autoptr(GString) edited = g_string_new(text);
        g_string_replace(edited, "\n", endings[i], 0);
        write_file(saves, "a.save", format("%s%s", i % 2 ? "" : "\xef\xbb\xbf", edited->str));
        score = 0;
        assert_true(lt_save_load("a"));
        assert_int_equal(score, 5000);
    }
}

TEST(a_refused_save_is_told_apart_and_outlasts_every_write_and_a_deletion) {
    assert_int_equal(lt_save_status("a"), LT_SAVE_MISSING);
    save_with_score(1);
    const char *good = save_with_score(2), *cut = format("%.40s", good),
               *newer = "lathe save 2\nend\n";
    save_with_score(2);
    assert_int_equal(lt_save_status("a"), LT_SAVE_OK);
    write_file(saves, "a.save", cut);
    assert_int_equal(lt_save_status("a"), LT_SAVE_DAMAGED);
    save_with_score(3);
    assert_true(lt_save_load_previous("a"));
    assert_int_equal(score, 1);
    write_file(saves, "a.save", newer);
    assert_int_equal(lt_save_status("a"), LT_SAVE_TOO_NEW);
    assert_true(lt_save_delete("a"));
    save_with_score(4);
    save_with_score(5);
    assert_string_equal(lt_save_slot(0), "a");
    assert_null(lt_save_slot(1));
    assert_true(lt_save_delete("a"));
    assert_string_equal(files_in(saves), "./a.refused-1\n./a.refused-2\n");
    assert_string_equal(read_file(format("%s/a.refused-1", saves)), cut);
    assert_string_equal(read_file(format("%s/a.refused-2", saves)), newer);
}

TEST(projects_with_no_name_start_from_the_saves_that_they_shared_and_then_keep_their_own) {
    static const char counter[] = CODE(
        typedef struct { LtScript script; } Game; static int runs; LT_SAVED(runs);
        static void count(Game * self) {
            lt_save_load("a");
            lt_print("%d", ++runs);
            lt_save_write("a");
        } LT_SCRIPT(Game, .ready = count););
    const char *projects[2];
    write_file(data, "lathe/Lathe/a.save", "lathe save 1\nruns = 10\nend\n");
    for (int i = 0; i < 2; i++) {
        projects[i] = console_project(counter, "<node kind='Node'><script name='Game'/></node>");
        write_file(projects[i], "lathe.toml", "format = 1\n");
    }
    for (int i = 0; i < 4; i++) {
        assert_string_equal(lathe("run", projects[i % 2], "--headless", "--steps", "1").out,
                            i < 2 ? "11\n" : "12\n");
    }
}

#define CASE(name) cmocka_unit_test_setup(name, start_afresh)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(format_1_is_written_as_it_always_was_in_any_locale),
        CASE(a_format_1_save_gives_back_every_kind_of_value),
        CASE(variables_outlive_a_scene_and_reset_to_their_initial_values),
        CASE(a_save_opens_after_variables_are_added_removed_and_renamed),
        CASE(a_value_of_another_type_or_length_becomes_the_nearest_that_fits),
        CASE(a_save_that_is_cut_short_or_has_any_byte_changed_is_refused),
        CASE(a_badly_edited_or_newer_save_is_refused_and_changes_nothing),
        CASE(slots_are_listed_by_name_and_deleted_and_a_missing_one_is_no_warning),
        CASE(a_variable_with_its_own_slot_stays_out_of_the_others),
        CASE(names_stay_text_and_inside_the_folder),
        CASE(a_write_that_fails_half_way_leaves_the_old_save),
        CASE(steps_that_run_again_get_the_same_answers_and_touch_no_slot),
        CASE(a_step_that_is_played_anew_after_a_rewind_uses_the_slots_as_they_are),
        CASE(a_replay_has_the_slots_that_its_recording_began_with_and_leaves_the_real_ones),
        CASE(each_of_a_projects_tests_starts_with_no_slots_and_leaves_the_real_ones),
        CASE(saved_variables_survive_a_restore_and_a_reload_and_slots_follow_the_new_code),
        CASE(arrays_of_char_come_back_byte_for_byte),
        CASE(a_save_that_an_editor_has_been_through_loads),
        CASE(a_refused_save_is_told_apart_and_outlasts_every_write_and_a_deletion),
        CASE(projects_with_no_name_start_from_the_saves_that_they_shared_and_then_keep_their_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
