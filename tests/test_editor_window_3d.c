// The editor's window, driven by the mouse, on a 3D scene.
#include "support/editor.h"

static const char scene[] =
    "<scene format='1'>\n"
    "  <node kind='Mesh' name='Floor' position='0 -0.1 0' size='12 0.2 10'/>\n"
    "  <node kind='Mesh' name='Wall' position='0 1.5 -5' size='12 3 0.3'/>\n"
    "  <node kind='Mesh' name='Crate' position='2 0.5 1'/>\n"
    "  <node kind='Mesh' name='Table' position='-3 0.4 -2' size='3 0.8 2'/>\n"
    "</scene>\n";

// Points of the window, as the scene is first framed.
#define ON_THE_CRATE 680, 500
#define TABLE_IN_THE_TREE 110, 227
#define PALETTE_SEARCH 130, 453
#define ON_THE_FLOOR 525, 500
#define IN_THE_MIDDLE 621, 436

static void hold_and_move(const char *x, const char *y, const char *to_x, const char *to_y) {
    xdotool("mousemove", x, y, "mousedown", "1", "mousemove_relative", "0", "6", "mousemove", to_x,
            to_y);
    child_wait_for("in a drag");
}

static void save(const char *path, const char *part) {
    editor_save();
    editor_wait_for_file(path, part, 1);
}

TEST(a_node_is_picked_moved_slid_placed_and_looked_at) {
    const char *folder = editor_new_project("empty");
    const char *path = write_file(folder, "scenes/main.xml", scene);
    editor_start(folder, "main.xml");
    child_wait_for("showing 5 nodes");
    editor_keys("ctrl+shift+g");
    editor_click(ON_THE_CRATE);
    child_wait_for("5 nodes, 1 selected");

    hold_and_move("750", "513", "836", "533"); // The x arrow.
    editor_keys("Escape");
    xdotool("mouseup", "1");
    child_wait_for("at rest");
    hold_and_move("750", "513", "836", "533");
    xdotool("mouseup", "1");
    save(path, "position='4 0.5 1'");
    editor_keys("ctrl+z", "Escape");
    child_wait_for("0 selected, at rest");

    // E reaches the viewport from the tree. With that tool the crate stays put, as the next drag
    // needs.
    editor_click(TABLE_IN_THE_TREE);
    child_wait_for("1 selected");
    xdotool("mousemove", "670", "500", "sleep", "0.3", "key", "e");
    xdotool("mousemove", "680", "500", "mousedown", "1", "mousemove_relative", "0", "6",
            "mousemove", "400", "500", "mouseup", "1");
    editor_keys("q", "Escape");

    hold_and_move("680", "500", "552", "384"); // Its body, to the table.
    xdotool("mouseup", "1");
    save(path, "position='-3 1.3 -2'");

    editor_click(PALETTE_SEARCH);
    editor_type("Mesh");
    editor_keys("Return");
    editor_click(ON_THE_FLOOR);
    child_wait_for("6 nodes, 1 selected");
    editor_keys("Escape", "f", "Escape");
    save(path, "position='-2 0.5 2'");

    xdotool("mousemove", "700", "300", "mousedown", "2", "mousemove", "500", "300", "mouseup", "2");
    editor_click(IN_THE_MIDDLE); // It has gone round the new mesh, until -z is to the right.
    editor_keys("Right");
    save(path, "position='-2 0.5 1.9'");
    editor_quit();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_node_is_picked_moved_slid_placed_and_looked_at),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
