// The editor's window, driven by keys as a user would.
#include "support/editor.h"

static const char *folder, *scene;

static void start_on_new_project(void) {
    folder = editor_new_project("empty");
    scene = format("%s/scenes/main.xml", folder);
    editor_start(folder, "main.xml");
}

static void add_node(const char *search) {
    editor_keys("ctrl+shift+a");
    editor_type(search);
    editor_keys("Return");
    editor_wait_for_dirty(true);
}

static void save_and_expect(const char *part, int occurrences) {
    editor_save();
    editor_wait_for_file(scene, part, occurrences);
}

TEST(lacking_a_display_or_a_project_is_explained) {
    assert_contains(assert_status(lathe("edit", editor_new_project("empty")), 1).err, "display");
    assert_contains(assert_status(lathe("edit", scratch_folder()), 1).err, "lathe.toml");
    assert_contains(assert_status(lathe("edit", editor_new_project("empty"), "nope.xml"), 1).err,
                    "there is no file nope.xml");
}

TEST(start_page_makes_a_project_and_opens_its_main_scene) {
    const char *place = scratch_folder();
    editor_start(NULL, "Lathe");
    editor_keys("ctrl+n");
    editor_type(format("a<b>&c\t%s", place));
    editor_keys("Return");
    editor_wait_for_title("main.xml - a<b>&c - Lathe");
    editor_quit();
}

TEST(nodes_are_added_renamed_copied_and_undone) {
    start_on_new_project();
    const char *before = read_file(scene);
    add_node("camera");
    editor_keys("F2");
    editor_type("Eye");
    editor_keys("Return");
    save_and_expect("name=\"Eye\"", 1);
    editor_keys("ctrl+c", "ctrl+v");
    save_and_expect("kind=\"Camera\"", 2);
    editor_keys("Delete");
    save_and_expect("kind=\"Camera\"", 1);
    editor_keys("ctrl+z");
    save_and_expect("kind=\"Camera\"", 2);
    editor_keys("ctrl+z");
    save_and_expect("kind=\"Camera\"", 1);
    editor_keys("ctrl+z");
    save_and_expect("name=\"Eye\"", 0);
    editor_keys("ctrl+z");
    save_and_expect("Camera", 0);
    assert_string_equal(read_file(scene), before);
    editor_quit();
}

TEST(add_node_finds_a_users_type_by_its_base_kind) {
    folder = editor_new_project("empty");
    scene = format("%s/scenes/main.xml", folder);
    write_file(folder, "scripts/token.c",
               "#include <lathe.h>\ntypedef struct { LtAnimatedSprite base; } Token;\n"
               "LT_NODE_TYPE(Token, LtAnimatedSprite, .list = \"tokens\");\n");
    editor_start(folder, "main.xml");
    editor_wait_for_build();
    editor_keys("ctrl+shift+a");
    editor_type("animated");
    editor_keys("Down", "Return");
    save_and_expect("kind=\"Token\"", 1);
    editor_quit();
}

TEST(closing_with_changes_asks) {
    start_on_new_project();
    editor_keys("ctrl+n");
    editor_type("cave");
    editor_keys("Return");
    editor_wait_for_title("cave.xml");
    add_node("camera");
    editor_keys("ctrl+w", "Escape", "ctrl+q", "Return");
    editor_wait_end();
    assert_contains(read_file(format("%s/scenes/cave.xml", folder)), "Camera");
}

TEST(unsaved_work_is_offered_after_a_kill) {
    start_on_new_project();
    add_node("camera");
    editor_kill();
    editor_start(folder, "main.xml");
    editor_wait_for_build();
    editor_keys("Return");
    save_and_expect("kind=\"Camera\"", 1);
    editor_quit();
}

TEST(change_from_outside_loses_neither_version) {
    start_on_new_project();
    add_node("camera");
    edit_file(scene, "name=\"Hint\"", "name=\"Theirs\"");
    editor_keys("ctrl+s", "alt+o");
    editor_wait_for_file(scene, "kind=\"Camera\"", 1);
    editor_wait_for_file(format("%s/.lathe/overwritten/main.xml", folder), "Theirs", 1);
    editor_quit();
}

TEST(a_shortcut_is_heard_in_the_frame_that_removes_the_widget_with_the_focus) {
    enum { NODES = 12 };
    g_autoptr(GString) text = g_string_new("<scene format='1'>\n");
    for (int i = 0; i < NODES; i++) {
        g_string_append_printf(text, "<node name='Leaf%d'/>\n", i);
    }
    folder = editor_new_project("empty");
    scene = write_file(folder, "scenes/main.xml", format("%s</scene>\n", text->str));
    editor_start(folder, "main.xml");
    for (int i = 0; i < NODES; i++) {
        editor_click(format("GtkListView > Leaf%d", i), 0, 0);
        editor_find(format("Leaf%d (Node)", i));
        xdotool("key", "--delay", format("%d", i % 4), "Delete", "ctrl+s");
        editor_wait_for_file(scene, "Leaf", NODES - 1 - i);
    }
    editor_quit();
}

TEST(the_viewport_draws_where_there_is_only_opengl_es) {
    g_setenv("GDK_DEBUG", "gl-gles", TRUE);
    start_on_new_project();
    g_unsetenv("GDK_DEBUG");
    editor_find(VIEWPORT " > 3 nodes, 0 selected");
    editor_quit();
    assert_lacks(child_output(), "error");
}

TEST(a_node_is_renamed_far_down_a_long_tree_and_out_of_its_filter) {
    folder = editor_new_project("empty");
    g_autoptr(GString) text = g_string_new("<scene format='1'>\n");
    for (int i = 0; i < 2000; i++) {
        g_string_append(text, i == 1500
                                  ? "<node name='Nest' position='640 360' hitbox='400 400'/>\n"
                                  : "<node/>\n");
    }
    scene = write_file(folder, "scenes/main.xml", g_string_append(text, "</scene>\n")->str);
    editor_start(folder, "main.xml");
    editor_wait_for_build();
    editor_click(VIEWPORT, 0, 0);
    editor_find("GtkListView > Nest");
    editor_keys("F2");
    editor_type("Den");
    editor_keys("Return");
    save_and_expect("name='Den'", 1);
    editor_click("GtkSearchEntry", 0, 0);
    editor_type("Den");
    editor_click("GtkListView > Den", 0, 0);
    editor_keys("F2");
    editor_type("Burrow");
    editor_keys("Return");
    save_and_expect("name='Burrow'", 1);
    editor_quit();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lacking_a_display_or_a_project_is_explained),
        cmocka_unit_test(start_page_makes_a_project_and_opens_its_main_scene),
        cmocka_unit_test(nodes_are_added_renamed_copied_and_undone),
        cmocka_unit_test(add_node_finds_a_users_type_by_its_base_kind),
        cmocka_unit_test(closing_with_changes_asks),
        cmocka_unit_test(unsaved_work_is_offered_after_a_kill),
        cmocka_unit_test(change_from_outside_loses_neither_version),
        cmocka_unit_test(a_shortcut_is_heard_in_the_frame_that_removes_the_widget_with_the_focus),
        cmocka_unit_test(the_viewport_draws_where_there_is_only_opengl_es),
        cmocka_unit_test(a_node_is_renamed_far_down_a_long_tree_and_out_of_its_filter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
