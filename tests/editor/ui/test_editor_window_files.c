// The editor's window: its files, its settings, its code help, and faults that only a window shows.
#include "support/editor.h"

static const char *folder;

static const char *path_of(const char *name) {
    return format("%s/%s", folder, name);
}

static void type_into(const char *widget, const char *text) {
    editor_click(widget, 0, 0);
    editor_keys("ctrl+a");
    editor_type(text);
}

static void right_click(const char *widget) {
    editor_point_at(widget, 0, 0);
    xdotool("click", "3");
    editor_find("GtkPopoverMenu");
}

static void drag_by(const char *right, const char *down) {
    xdotool("mousedown", "1", "mousemove_relative", right, down, "mousemove_relative", right, down);
}

TEST(the_inspector_undoes_and_saves_and_the_gizmo_moves_the_selection) {
    folder = editor_new_project("empty");
    const char *scene =
        write_file(folder, "scenes/main.xml",
                   "<scene format='1'><node kind='CharacterMover' name='Mover' position='640 "
                   "360'><node kind='Sprite' size='80 80'/></node></scene>");
    editor_start(folder, "main.xml");
    editor_wait_for_build();
    editor_click("GtkListView > Mover", 0, 0);
    type_into("mass > GtkEntry", "77");
    editor_keys("Return");
    editor_wait_for_dirty(true);
    editor_keys("ctrl+z");
    editor_wait_for_dirty(false);
    editor_find("3 nodes, 1 selected");
    editor_point_at(VIEWPORT, 0, 0);
    drag_by("20", "0");
    editor_find("*, dragging");
    xdotool("mouseup", "1");
    editor_save();
    assert_lacks(read_file(scene), "'640 360'");
    assert_contains(read_file(scene), "<node kind='Sprite' size='80 80'/>");
    editor_keys("ctrl+o");
    editor_type("hero.c");
    editor_keys("Return");
    editor_wait_for_title("hero.c");
    type_into("mass > GtkEntry", "55");
    editor_keys("ctrl+s");
    editor_wait_for_file(scene, "mass='55'", 1);
    right_click("GtkListView > Mover");
    xdotool("mousemove_relative", "40", "22", "click", "1");
    editor_find("Add a Node to Mover");
    editor_focus();
    editor_keys("Escape");
    editor_quit();
}

TEST(a_broken_project_opens_with_its_error_and_room_to_work) {
    folder = editor_new_project("empty");
    edit_file(path_of("lathe.toml"), "format = 1", "format = 1\nwindow = \"big\"");
    editor_start(folder, "lathe.toml");
    editor_find("CodeView > *'window' is*");
    editor_find("The build failed*");
    editor_keys("ctrl+slash", "ctrl+s");
    editor_find("Built*");
    editor_keys("ctrl+Tab");
    editor_find("3 nodes, *");
    assert_true(editor_find(VIEWPORT).height > 300);
    editor_quit();
}

TEST(files_are_renamed_deleted_and_brought_back_and_settings_reach_the_file) {
    folder = editor_new_project("empty");
    editor_start(folder, "main.xml");
    editor_wait_for_build();
    editor_click("GtkStackSwitcher > Files", 0, 0);
    editor_click("FilesPanel > main.xml", 0, 0);
    editor_keys("F2");
    editor_find("Dialog");
    editor_focus();
    editor_type("start");
    editor_keys("Return");
    editor_wait_for_title("start.xml");
    editor_wait_for_file(path_of("lathe.toml"), "main_scene = \"start\"", 1);
    editor_keys("ctrl+z");
    editor_wait_for_title("main.xml");
    editor_wait_for_file(path_of("lathe.toml"), "main_scene = \"main\"", 1);
    editor_keys("ctrl+comma");
    type_into("Dialog > name > GtkEntry", "Renamed");
    editor_keys("Return");
    editor_wait_for_title("Renamed");
    editor_keys("Escape", "ctrl+shift+f");
    editor_type("the square");
    editor_click("SearchPanel > scenes/main.xml:3", 0, 0);
    editor_find("3 nodes, 1 selected");
    editor_click("FilesPanel > tests", 0, 0);
    editor_keys("Delete");
    editor_find("tests is in the trash");
    assert_true(g_file_test(format("%s/Trash/files/tests/start.console", g_getenv("XDG_DATA_HOME")),
                            G_FILE_TEST_EXISTS));
    editor_keys("ctrl+z");
    editor_find("Undid*");
    assert_true(g_file_test(path_of("tests/start.console"), G_FILE_TEST_EXISTS));
    editor_quit();
}

TEST(code_completes_is_checked_as_it_is_typed_and_has_numbers_that_drag) {
    folder = editor_new_project("empty");
    const char *log = format("%s/log", scratch_folder());
    const char *code = write_file(
        folder, "scripts/hero.c",
        format("int gain; int level(void) { return\n100000; }\n#include <lathe.h>\n#include "
               "<stdio.h>\ntypedef struct { LtScript script; } Hero;\n"
               "static void update(Hero *self, float dt) {\n  if (gain != level()) { FILE *f = "
               "fopen(\"%s\", \"a\"); fprintf(f, \"[%%d]\", gain = level()); fclose(f); }\n\n}\n"
               "LT_SCRIPT(Hero, .update = update);\n",
               log));
    editor_start(folder, "main.xml");
    editor_wait_for_build();
    editor_keys("ctrl+o");
    editor_type("hero.c");
    editor_keys("Return");
    editor_wait_for_title("hero.c");
    editor_keys("ctrl+l");
    editor_type("8");
    editor_keys("Return");
    editor_type("lt_input_axi");
    editor_find("CodeView > *undeclared*");
    editor_keys("Escape", "ctrl+space");
    editor_find("GtkSourceCompletionList > lt_input_axis");
    editor_keys("Return");
    editor_find("CodeTip > *const char *negative*");
    editor_type("\"lef");
    editor_find("GtkSourceCompletionList > action");
    editor_keys("Return");
    editor_type("\", 0);");
    editor_save();
    assert_contains(read_file(code), "lt_input_axis(\"left\", 0);");
    editor_keys("F5");
    editor_wait_for_file(log, "[100000]", 1);
    editor_focus();
    xdotool("search", "--name", "Lathe$", "windowraise");
    ScreenBox text = editor_find("CodeText");
    xdotool("mousemove", format("%d", text.x + 75), format("%d", text.y + 34), "keydown", "ctrl");
    drag_by("10", "0");
    editor_wait_for_file(log, "[105000]", 1);
    xdotool("mouseup", "1", "keyup", "ctrl");
    editor_keys("F8", "ctrl+z");
    editor_save();
    assert_contains(read_file(code), "100000; }");
    editor_quit();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_inspector_undoes_and_saves_and_the_gizmo_moves_the_selection),
        cmocka_unit_test(a_broken_project_opens_with_its_error_and_room_to_work),
        cmocka_unit_test(files_are_renamed_deleted_and_brought_back_and_settings_reach_the_file),
        cmocka_unit_test(code_completes_is_checked_as_it_is_typed_and_has_numbers_that_drag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
