// The command line and lathe.toml.
#include "runtime/world/settings.h"
#include "support/play.h"
#include "support/reading.h"
#include "support/scenes.h"

#include <string.h>

static const char *const commands[] = {"new", "run", "build", "check", "catalog"};

static Run lathe_in(const char *folder, const char *command, const char *a, const char *b) {
    return run_program(WORDS("env", "-C", folder, lathe_path(), command, a, b), false);
}

static bool exists(const char *folder, const char *name) {
    return g_file_test(format("%s/%s", folder, name), G_FILE_TEST_EXISTS);
}

// Usage

TEST(help_lists_every_command_and_each_commands_options) {
    const char *help = assert_succeeds(lathe("--help")).out;
    assert_string_equal(assert_succeeds(lathe("help")).out, help);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        assert_contains(help, format("\n  %s ", commands[i]));
        const char *own = assert_succeeds(lathe(commands[i], "-h")).out;
        assert_contains(own, format("Usage: lathe %s DIR", commands[i]));
        assert_string_equal(assert_succeeds(lathe("help", commands[i])).out, own);
    }
    assert_contains(lathe("run", "--help").out, "--scene NAME|FILE");
    assert_string_equal(assert_succeeds(lathe("--version")).out, "lathe " LT_VERSION "\n");
}

#define assert_misuse(run, part) assert_contains(assert_status(run, 2).err, part)

TEST(wrong_usage_exits_2_and_says_what_to_type) {
    assert_misuse(run_program(WORDS(lathe_path()), false), "Usage: lathe COMMAND DIR");
    assert_misuse(lathe("chekc", "."), "did you mean 'check'?");
    assert_misuse(lathe("help", "biuld"), "did you mean 'build'?");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        assert_misuse(lathe(commands[i]), "give one project folder");
        assert_misuse(scenes_lathe(commands[i], "--frobnicate"), "has no option --frobnicate");
    }
    assert_misuse(scenes_lathe("build", "another"), "give one project folder");
    assert_misuse(scenes_lathe("run", "--headles"), "did you mean '--headless'?");
    assert_misuse(scenes_lathe("run", "--headless=yes"), "with no value");
    assert_misuse(scenes_lathe("run", "--steps"), "write --steps N");
    assert_misuse(scenes_lathe("run", "--steps", "-1"), "a whole number");
    assert_misuse(scenes_lathe("run", "--steps", "1.5"), "a whole number");
    assert_misuse(scenes_lathe("run", "--scene", "--headless"), "write --scene NAME|FILE");
    assert_misuse(scenes_lathe("run", "--scene="), "write --scene NAME|FILE");
    assert_misuse(scenes_lathe("run", "--log", "loud"), "debug, info, warning or error");
    assert_misuse(scenes_lathe("run", "--headless", "--screenshot", "a.png"), "needs a window");
}

TEST(folder_that_is_no_project_exits_1_and_is_left_alone) {
    const char *folder = scratch_folder();
    for (size_t i = 1; i < G_N_ELEMENTS(commands); i++) {
        assert_contains(assert_status(lathe(commands[i], folder), 1).err, "`lathe new`");
    }
    assert_false(exists(folder, ".lathe"));
}

// new

TEST(new_project_runs_at_once_whatever_its_folder_is_called) {
    const char *name = "-Zoë's \"game\" \\1 $(x) #%s";
    const char *parent = scratch_folder(), *folder = format("%s/%s", parent, name);
    const char *said = assert_succeeds(lathe_in(parent, "new", "--", name)).out;
    assert_contains(said, "lathe run ");

    // The command that it suggests can be pasted into a shell.
    g_autofree char *bin = g_path_get_dirname(lathe_path());
    const char *pasted = format("lathe run --headless --steps 2 %s",
                                strstr(said, "lathe run ") + strlen("lathe run "));
    assert_succeeds(run_program(
        WORDS("env", "-C", parent, format("PATH=%s:%s", bin, g_getenv("PATH")), "sh", "-c", pasted),
        false));

    assert_string_equal(assert_succeeds(lathe("check", folder)).err, "");
    assert_contains(read_file(format("%s/.gitignore", folder)), ".lathe/");
    play_open(folder, NULL);
    assert_string_equal(settings->name, name);
    assert_non_null(lt_player());
}

TEST(new_copies_a_template_without_its_build_products) {
    const char *folder = format("%s/deep/down/", scratch_folder());
    assert_succeeds(lathe("new", folder, "--template", "platformer"));
    assert_string_equal(read_file(format("%sscripts/player.c", folder)),
                        read_file(source_path("examples/platformer/scripts/player.c")));
    assert_contains(read_file(format("%slathe.toml", folder)), "\nname = \"down\"\n");
    assert_false(exists(folder, ".lathe") || exists(folder, "compile_commands.json"));
}

TEST(new_overwrites_nothing) {
    const char *folder = scratch_folder(), *file = write_file(folder, "lathe.toml", "mine");
    assert_contains(assert_status(lathe("new", folder), 1).err, "is not empty");
    assert_contains(assert_status(lathe("new", file), 1).err, "choose another place");
    assert_string_equal(read_file(file), "mine");
    assert_misuse(lathe("new", format("%s/a", folder), "--template", "../templates/empty"),
                  "there is no template");
    assert_false(exists(folder, "a"));

    const char *repository = scratch_folder();
    write_file(repository, ".git/HEAD", "");
    assert_succeeds(lathe("new", repository));
}

// run

static const char talker[] = "#include <lathe.h>\ntypedef struct { LtScript script; } Talker;\n"
                             "static void talk(Talker *self, float dt) { lt_print(\"%s %d\", "
                             "lt_scene_name(), (int)lt_step()); }\n"
                             "static void chat(const Talker *self) { lt_print(\"chatter\"); }\n"
                             "LT_SCRIPT(Talker, .order = -1, .update = talk, .validate = chat);\n";

TEST(run_plays_the_main_scene_or_the_one_given_by_name_or_file) {
    scenes_write("scripts/talker.c", talker);
    scenes_write("lathe.toml", "main_scene = 'start'");
    scenes_write("scenes/start.toml", "scripts = 'Talker'");
    scenes_write("scenes/caves/Höhle 1.5.json", "scripts = Talker");
    const char *outside = write_file(scratch_folder(), "mine.toml", "scripts = 'Talker'");
    assert_string_equal(assert_succeeds(scenes_lathe("run", "--headless", "--steps", "2")).out,
                        "chatter\nstart 1\nstart 2\n");
    const char *ways[][2] = {{"HÖHLE 1.5", "Höhle 1.5 1"},
                             {"scenes/caves/Höhle 1.5.json", "Höhle 1.5 1"},
                             {outside, "mine 1"}};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        Run run = scenes_lathe("run", "--steps=1", "--scene", ways[i][0], "--headless");
        assert_contains(assert_succeeds(run).out, ways[i][1]);
    }
    assert_contains(assert_status(scenes_lathe("run", "--headless", "--scene", "strat"), 1).err,
                    "there is no scene 'strat'; did you mean 'start'?");
}

// check

TEST(check_takes_all_files_or_only_those_given) {
    scenes_write("scenes/notes.txt", "not a scene");
    scenes_write("scenes/.#main.xml", "an editor's lock");
    scenes_write("scenes/main.xml~", "an editor's backup");
    scenes_write("components/gem.xml", IN_SCENE("<node/>"));
    assert_string_equal(assert_succeeds(scenes_lathe("check")).out, "Checked 2 files: all well.\n");
    scenes_write("scenes/bad.toml", "what = 1");
    assert_only_error(scenes_lathe("check"), "scenes/bad.toml:1:1");
    assert_succeeds(scenes_lathe("check", "scenes/main.xml", "components/gem.xml"));
    assert_only_error(scenes_lathe("check", "scenes/gone.xml"), "there is no such file");
    assert_only_error(scenes_lathe("check", "scenes/notes.txt"), "extension is unknown");
    assert_only_error(lathe_in(scenes_project(), "check", NULL, NULL), "scenes/bad.toml:1:1");
    assert_only_error(lathe_in(format("%s/scenes", scenes_project()), "check", "..", "bad.toml"),
                      "bad.toml:1:1");
}

TEST(check_covers_a_main_scene_outside_the_scene_folders) {
    scenes_write("lathe.toml", "main_scene = 'intro/start.toml'");
    scenes_write("intro/start.toml", "what = 1");
    assert_only_error(scenes_lathe("check"), "intro/start.toml:1:1");
}

TEST(two_scenes_with_one_name_are_refused_by_every_command) {
    scenes_write("scenes/old/Main.toml", "");
    assert_only_error(scenes_lathe("check"), "there are two scenes named");
    assert_only_error(scenes_lathe("catalog"), "scenes/main.xml");
    assert_only_error(scenes_lathe("run", "--headless", "--steps", "1"), "scenes/old/Main.toml");
}

// catalog

TEST(catalog_lists_types_fields_order_and_what_scenes_hold) {
    scenes_write("scripts/talker.c", talker);
    scenes_write("components/gem.toml", "kind = 'Token'\nscripts = 'Fuse'");
    scenes_write("scenes/cave.sjson", "tokens = [{} {} {component = gem}]");
    const char *out = assert_succeeds(scenes_lathe("catalog")).out;
    assert_contains(
        out, "Token (built on Sprite, listed as tokens)\n    points             int       = 250\n");
    assert_contains(out, "= 0.25, at least 0.1, at most 2\n");
    assert_contains(out, "= \"calm\", one of calm | angry | asleep\n");
    assert_contains(out, "int[4]    = [8, 9]");
    assert_contains(out, "Flag (built on Node, listed as flags, at most 2)");
    assert_contains(out, "Update order\n  -1000  Door\n     -1  Talker\n");
    assert_contains(out, "      5  Fuse\n");
    assert_contains(strstr(out, "Draw order"), "      3  Token\n");
    assert_contains(out,
                    "  cave (scenes/cave.sjson)\n       1 Node\n       1 Fuse\n       3 Token\n");
    assert_contains(out, "Components\n  gem (components/gem.toml)\n");
}

static const Syntax *named(const Syntax *list, const char *name) {
    const Syntax *item = list->first;
    while (item && strcmp(item_at(item, "name")->text, name) != 0) {
        item = item->next;
    }
    return present(item);
}

TEST(catalog_json_keeps_users_text_and_nothing_that_scripts_print) {
    scenes_write("scripts/talker.c", talker);
    scenes_write(
        "scripts/mask.c",
        "#include <lathe.h>\ntypedef struct { LtScript script; uint64_t bits; } Mask;\n"
        "LT_SCRIPT(Mask, .defaults = {.bits = UINT64_MAX}, .exports = {LT_FIELD(Mask, bits)});\n");
    scenes_write("scenes/a \"b\" \\ é.toml", "scripts = 'Talker'\ntokens = [{}, {}]");
    Run run = assert_succeeds(scenes_lathe("catalog", "--json"));
    assert_contains(run.err, "chatter");
    assert_lacks(run.out, "\t");
    assert_contains(run.out, "\"default\": 18446744073709551615,");

    const Syntax *catalog = parse(SJSON, run.out),
                 *thing = named(item_at(catalog, "types"), "Thing");
    assert_string_equal(item_at(thing, "category")->text, "Odds \"and\" ends");
    assert_string_equal(item_at(thing, "help")->text, "Has a \\ and a\ttab, and is größer.");
    assert_contains(show(named(item_at(thing, "fields"), "count")),
                    "type='int' owner='Thing' default=7 min=-10 max=1000");
    assert_string_equal(item_at(named(item_at(thing, "fields"), "top_speed"), "was")->text,
                        "velocity");
    assert_string_equal(show(item_at(named(item_at(thing, "fields"), "scale"), "default")),
                        "[1 1 1]");
    assert_string_equal(item_at(catalog, "update_order/1")->text, "Talker");
    assert_string_equal(show(item_at(named(item_at(catalog, "scenes"), "a \"b\" \\ é"), "counts")),
                        "{Node=1 Talker=1 Token=2}");
}

TEST(catalog_marks_a_broken_scene_and_exits_1) {
    scenes_write("scenes/bad.toml", "what = 1");
    Run run = scenes_lathe("catalog", "--json");
    assert_only_error(run, "scenes/bad.toml:1:1");
    assert_false(item_at(named(item_at(parse(SJSON, run.out), "scenes"), "bad"), "valid")->boolean);
}

TEST(catalog_that_cannot_be_written_exits_1) {
    Run run = run_program(
        WORDS("sh", "-c", "\"$0\" catalog \"$1\" >/dev/full", lathe_path(), scenes_project()),
        false);
    assert_contains(assert_status(run, 1).err, "cannot write the catalog");
}

// lathe.toml

static void play_with(const char *text) {
    scenes_write("lathe.toml", text);
    play_open(scenes_project(), NULL);
}

TEST(window_is_1280_by_720_and_the_logical_size_follows_it) {
    play_with("");
    assert_true(settings->window.x == 1280 && settings->window.y == 720);
    play_with("window = [640, 480]");
    assert_true(settings->logical_size.x == 640 && settings->logical_size.y == 480);
}

TEST(every_key_is_read_from_a_file_saved_on_windows) {
    scenes_write("levels/one.toml", "width = 5\r\nnodes.component = 'gem'");
    scenes_write("parts/gem.toml", "points = 3");
    play_with(BOM "Format = 1.0\r\nNAME = 'Größe'\r\n\r\nmain_scene = 'One'\r\n"
                  "window = [800.0, 6e2]\r\nlogical_size = { x = 400, y = 300 }\r\n"
                  "background = '#1A2b3c'\r\nscene_folders = ['levels/']\r\n"
                  "component_folders = ['./parts']\r\nroot_kind = 'Room'\r\n"
                  "component_kind = 'Token'\r\n[Input]\r\nfire = ['x', 'PadB']\r\nJump = ['Up']");
    assert_lacks(play_log(), "warning");
    assert_string_equal(settings->name, "Größe");
    assert_true(settings->window.x == 800 && settings->window.y == 600);
    assert_true(settings->logical_size.x == 400 && settings->logical_size.y == 300);
    assert_memory_equal(&settings->background, (&(LtColor){0x1a, 0x2b, 0x3c, 0xff}),
                        sizeof(LtColor));
    assert_true(lt_node_is(lt_root(), Room) && lt_node_is(lt_node_first_child(lt_root()), Token));

    input_buffer_set(play_input(), control_named("X"), true);
    input_buffer_set(play_input(), control_named("Space"), true);
    input_buffer_set(play_input(), control_named("Left"), true);
    play_steps(1);
    assert_true(lt_input_down("fire") && lt_input_down("left"));
    assert_false(lt_input_down("jump")); // Its keys were replaced.
}

#define assert_settings_error(text, part)                                                          \
    (scenes_write("lathe.toml", text), assert_only_error(scenes_lathe("check"), part))

TEST(mistake_in_lathe_toml_is_shown_at_its_place) {
    assert_settings_error("format = 2\nportals = 1", "lathe.toml:1:1: error: format 2 is too new");
    assert_settings_error(
        "\nmain_sceen = 'a'",
        "lathe.toml:2:1: error: unknown key 'main_sceen'; did you mean 'main_scene'?");
    assert_settings_error("main_scene = 'mian'",
                          "lathe.toml:1:14: error: there is no scene 'mian'; did you mean 'main'?");
    assert_settings_error("name = Demo", "put it in quotes");
    assert_settings_error("name = 'a'\nName = 'b'", "'Name' sets what 'name' on line 1");
    assert_settings_error("window = '800x600'", "such as [1, 2]");
    assert_settings_error("window = [0, 600]", "from 16 to 8192");
    assert_settings_error("background = 'red'", "#rrggbb");
    assert_settings_error("scene_folders = 'levels'", "give a list");
    assert_settings_error("root_kind = 'Rooom'",
                          "lathe.toml:1:13: error: there is no kind 'Rooom'; did you mean 'Room'?");
    assert_settings_error("input = 1", "write an [input] table");
    assert_settings_error("[input]\njump = ['Spcae']",
                          "2:9: error: there is no key or button 'Spcae'; did you mean 'Space'?");
    assert_settings_error("[input]\njump = ['A']\nJUMP = ['B']", "'JUMP' sets what 'jump'");
}

TEST(key_added_below_the_input_table_is_told_to_move_up) {
    assert_settings_error("[input]\njump = ['A']\nmain_scene = 'main'",
                          "3:1: error: 'main_scene' is inside [input]; move it above");
    assert_settings_error("[input]\nscene_folders = ['levels']", "move it above");
}

TEST(listed_folder_that_is_missing_is_a_warning) {
    scenes_write("lathe.toml", "scene_folders = ['Scenes']");
    assert_contains(assert_succeeds(scenes_lathe("check")).err,
                    "lathe.toml:1:17: warning: there is no folder 'Scenes'");
}

TEST(file_belongs_to_the_innermost_listed_folder) {
    scenes_write("lathe.toml", "scene_folders = ['.']");
    scenes_write("components/gem.xml", IN_SCENE("<node/>"));
    scenes_write("top.toml", "format = 1");
    assert_succeeds(scenes_lathe("build"));
    assert_string_equal(assert_succeeds(scenes_lathe("check")).out, "Checked 3 files: all well.\n");
}

// The manual

// A block that starts with a comment naming a file is that file; any other is a scene.
static int check_examples(const char *page) {
    g_autoptr(GRegex) blocks = g_regex_new(
        "^```(xml|toml|sjson)\n((?:(?:<!--|#|//) (\\S+\\.(?:xml|toml|sjson))\\b)?.*?)^```",
        G_REGEX_MULTILINE | G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int count = 0;
    for (g_regex_match(blocks, page, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        count++;
        scenes_write(parts[3] ? parts[3] : format("scenes/example%d.%s", count, parts[1]),
                     parts[2]);
    }
    assert_lacks(assert_succeeds(scenes_lathe("check")).err, "warning");
    return count;
}

TEST(examples_in_the_page_on_scenes_pass_check) {
    const char *page = read_file(source_path("docs/basics/scenes.md"));
    assert_in_range(check_examples(page), 4, 100);
}

TEST(page_on_projects_has_good_examples_and_every_option) {
    const char *page = read_file(source_path("docs/basics/projects.md"));
    scenes_write("levels/one.toml", "");
    assert_in_range(check_examples(page), 1, 100);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        assert_contains(page, format("`lathe %s DIR", commands[i]));
        const char *at = lathe(commands[i], "--help").out;
        for (; (at = strstr(at, "  --")); at += 2) {
            assert_contains(page, format("%.*s", (int)strcspn(at + 2, " "), at + 2));
        }
    }
}

TEST(check_warns_of_a_damaged_asset_that_only_a_script_names) {
    scenes_write("assets/title.ttf", "not a font");
    scenes_write("assets/unused.ttf", "not a font");
    scenes_write("scripts/title.c", "const char *title_font = \"assets/title.ttf\";");
    const char *err = assert_succeeds(scenes_lathe("check")).err;
    assert_contains(err, "assets/title.ttf:1:1: warning: a script names this file");
    assert_null(strstr(err, "unused"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(help_lists_every_command_and_each_commands_options),
        SCENE_TEST(wrong_usage_exits_2_and_says_what_to_type),
        SCENE_TEST(folder_that_is_no_project_exits_1_and_is_left_alone),
        SCENE_TEST(new_project_runs_at_once_whatever_its_folder_is_called),
        SCENE_TEST(new_copies_a_template_without_its_build_products),
        SCENE_TEST(new_overwrites_nothing),
        SCENE_TEST(run_plays_the_main_scene_or_the_one_given_by_name_or_file),
        SCENE_TEST(check_takes_all_files_or_only_those_given),
        SCENE_TEST(check_covers_a_main_scene_outside_the_scene_folders),
        SCENE_TEST(two_scenes_with_one_name_are_refused_by_every_command),
        SCENE_TEST(catalog_lists_types_fields_order_and_what_scenes_hold),
        SCENE_TEST(catalog_json_keeps_users_text_and_nothing_that_scripts_print),
        SCENE_TEST(catalog_marks_a_broken_scene_and_exits_1),
        SCENE_TEST(catalog_that_cannot_be_written_exits_1),
        SCENE_TEST(window_is_1280_by_720_and_the_logical_size_follows_it),
        SCENE_TEST(every_key_is_read_from_a_file_saved_on_windows),
        SCENE_TEST(mistake_in_lathe_toml_is_shown_at_its_place),
        SCENE_TEST(key_added_below_the_input_table_is_told_to_move_up),
        SCENE_TEST(listed_folder_that_is_missing_is_a_warning),
        SCENE_TEST(file_belongs_to_the_innermost_listed_folder),
        SCENE_TEST(examples_in_the_page_on_scenes_pass_check),
        SCENE_TEST(page_on_projects_has_good_examples_and_every_option),
        SCENE_TEST(check_warns_of_a_damaged_asset_that_only_a_script_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
