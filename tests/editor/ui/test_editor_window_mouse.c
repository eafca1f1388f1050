// The editor's window, driven by the mouse, on the platformer with the tutorial's Token.
#include "support/editor.h"

#include <string.h>

// Pixels from the middle of the viewport.
#define ON_THE_PLAYER -231, 156
#define IN_THE_SKY -116, -132

static const char *folder, *level, *original, *tally;

// The Token comes first in the palette, and writes down its points when it is taken.
static int make_project(void **state G_GNUC_UNUSED) {
    screen_size = "2600x1700x24";
    folder = editor_new_project("platformer");
    level = format("%s/levels/01_fernwood.toml", folder);
    original = read_file(level);
    tally = format("%s/tally", scratch_folder());
    const char *code = strstr(read_file(source_path("docs/start/add-an-entity.md")), "#include");
    const char *token =
        write_file(folder, "scripts/token.c",
                   format("#include <stdio.h>\n%.*s", (int)(strstr(code, "```") - code), code));
    edit_file(token, ".help =", ".category = \"A tutorial\", .help =");
    edit_file(
        token, "game_add_score(self->points);",
        format("FILE *f = fopen(\"%s\", \"a\"); fprintf(f, \"[%%d]\", self->points); fclose(f);",
               tally));
    return 0;
}

static void wait_to_see(int tokens, int selected) {
    enum { IN_THE_LEVEL = 73 };
    editor_find(format("%d nodes, %d selected", IN_THE_LEVEL + tokens, selected));
}

static void open_level(int tokens) {
    editor_start(folder, "main.toml");
    editor_wait_for_build();
    editor_keys("ctrl+o");
    editor_type("fernwood.toml");
    editor_keys("Return");
    wait_to_see(tokens, 0);
}

static void open_level_with_a_token_in_the_sky(void) {
    write_file(folder, "levels/01_fernwood.toml",
               format("%s\n[[tokens]]\nx = 118\ny = 58\n", original));
    open_level(1);
}

static void save(const char *part, int occurrences) {
    editor_save();
    editor_wait_for_file(level, part, occurrences);
}

TEST(tokens_are_placed_changed_undone_redone_saved_reopened_and_collected) {
    open_level(0);
    editor_click("PalettePanel > Token*", 0, 0);
    editor_click(VIEWPORT, ON_THE_PLAYER);
    wait_to_see(1, 1);
    editor_click(VIEWPORT, ON_THE_PLAYER);
    wait_to_see(2, 1);
    editor_keys("Escape");
    editor_click("points > GtkEntry", 0, 0);
    editor_keys("ctrl+a");
    editor_type("777");
    editor_keys("Return");
    save("points = 777", 1);
    editor_keys("ctrl+z", "ctrl+z", "ctrl+z");
    save("[[tokens]]", 0);
    assert_string_equal(read_file(level), original);
    editor_keys("ctrl+y", "ctrl+y", "ctrl+y");
    save("points = 777", 1);
    editor_quit();

    const char *saved = read_file(level);
    assert_true(g_str_has_prefix(saved, original));
    open_level(2);
    for (int round = 1; round <= 2; round++) {
        editor_keys("F6");
        editor_wait_for_file(tally, "[250]", round);
        editor_wait_for_file(tally, "[777]", round);
        editor_click("Stop (F8)", 0, 0);
        editor_focus();
    }
    editor_quit();
    assert_string_equal(read_file(level), saved);
}

TEST(a_save_in_the_middle_of_a_drag_holds_only_finished_edits) {
    open_level_with_a_token_in_the_sky();
    editor_click(VIEWPORT, IN_THE_SKY);
    wait_to_see(1, 1);
    xdotool("mousedown", "1", "mousemove_relative", "0", "25", "mousemove_relative", "0", "24");
    editor_find("*, dragging");
    xdotool("mouseup", "1");
    editor_wait_for_dirty(true);
    wait_to_see(1, 1);
    xdotool("mousedown", "1", "mousemove_relative", "40", "11", "mousemove_relative", "40", "20");
    editor_find("*, dragging");
    save("x = 118\ny = 88\n", 1);
    editor_keys("Escape");
    xdotool("mouseup", "1");
    editor_quit(); // It would ask, had the second drag left anything.
    assert_contains(read_file(level), "x = 118\ny = 88\n");
}

TEST(a_small_node_is_picked_at_twice_the_display_scale) {
    g_setenv("GDK_SCALE", "2", TRUE);
    open_level_with_a_token_in_the_sky();
    g_unsetenv("GDK_SCALE");
    editor_click(VIEWPORT, 2 * -116, 2 * -132);
    wait_to_see(1, 1);
    editor_keys("Delete");
    save("[[tokens]]", 0);
    editor_quit();
}

TEST(a_script_that_is_made_from_the_inspector_joins_its_node) {
    open_level_with_a_token_in_the_sky();
    editor_click(VIEWPORT, IN_THE_SKY);
    editor_click("Script > GtkMenuButton", 0, 0);
    editor_find("GtkPopover > GtkListBox");
    editor_type("New");
    editor_keys("Return");
    editor_find("Dialog");
    editor_focus();
    editor_type("Wobble");
    editor_keys("Return");
    editor_wait_for_title("wobble.c");
    editor_wait_for_build();
    editor_keys("ctrl+alt+s");
    editor_wait_for_file(level, "Wobble", 1);
    editor_quit();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tokens_are_placed_changed_undone_redone_saved_reopened_and_collected),
        cmocka_unit_test(a_save_in_the_middle_of_a_drag_holds_only_finished_edits),
        cmocka_unit_test(a_small_node_is_picked_at_twice_the_display_scale),
        cmocka_unit_test(a_script_that_is_made_from_the_inspector_joins_its_node),
    };
    return cmocka_run_group_tests(tests, make_project, NULL);
}
