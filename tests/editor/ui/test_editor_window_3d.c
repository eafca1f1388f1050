// The editor's window, driven by the mouse, on a 3D scene.
#include "support/editor.h"

static const char scene[] =
    "<scene format='1'>\n"
    "  <node kind='Mesh' name='Floor' position='0 -0.1 0' size='12 0.2 10'/>\n"
    "  <node kind='Mesh' name='Wall' position='0 1.5 -5' size='12 3 0.3'/>\n"
    "  <node kind='Mesh' name='Crate' position='2 0.5 1'/>\n"
    "  <node kind='Mesh' name='Table' position='-3 0.4 -2' size='3 0.8 2'/>\n"
    "</scene>\n";

// Pixels from the middle of the viewport, as the scene is first framed.
#define ON_THE_CRATE 64, 68
#define ON_THE_FLOOR -91, 68
#define IN_THE_MIDDLE 5, 4

static void drag(const char *button, int x, int y, int to_x, int to_y) {
    editor_point_at(VIEWPORT, x, y);
    xdotool("mousedown", button, "mousemove_relative", "0", "6");
    editor_point_at(VIEWPORT, to_x, to_y);
}

static void hold_and_move(int x, int y, int to_x, int to_y) {
    drag("1", x, y, to_x, to_y);
    editor_find("*, dragging");
}

static void save(const char *path, const char *part) {
    editor_save();
    editor_wait_for_file(path, part, 1);
}

TEST(a_node_is_picked_moved_slid_placed_and_looked_at) {
    const char *folder = editor_new_project("empty");
    const char *path = write_file(folder, "scenes/main.xml", scene);
    editor_start(folder, "main.xml");
    editor_find("5 nodes, 0 selected");
    editor_keys("ctrl+shift+g");
    editor_click(VIEWPORT, ON_THE_CRATE);
    editor_find("5 nodes, 1 selected");

    hold_and_move(134, 81, 220, 101); // The x arrow.
    editor_keys("Escape");
    xdotool("mouseup", "1");
    editor_find("5 nodes, 1 selected");
    hold_and_move(134, 81, 220, 101);
    xdotool("mouseup", "1");
    save(path, "position='4 0.5 1'");
    editor_keys("ctrl+z", "Escape");
    editor_find("5 nodes, 0 selected");

    // E reaches the viewport from the tree. With that tool the crate stays put, as the next drag
    // needs.
    editor_click("GtkListView > Table", 0, 0);
    editor_find("5 nodes, 1 selected");
    editor_point_at(VIEWPORT, ON_THE_CRATE);
    editor_find("x *   y *   z *"); // The status bar has seen the pointer.
    editor_keys("e");
    drag("1", ON_THE_CRATE, -216, 68);
    xdotool("mouseup", "1");
    editor_keys("q", "Escape");

    hold_and_move(64, 68, -64, -48); // Its body, to the table.
    xdotool("mouseup", "1");
    save(path, "position='-3 1.3 -2'");

    editor_click("PalettePanel > GtkSearchEntry", 0, 0);
    editor_type("Mesh");
    editor_keys("Return");
    editor_click(VIEWPORT, ON_THE_FLOOR);
    editor_find("6 nodes, 1 selected");
    editor_keys("Escape", "f", "Escape");
    save(path, "position='-2 0.5 2'");

    drag("2", 84, -132, -116, -132);
    xdotool("mouseup", "2");
    editor_click(VIEWPORT,
                 IN_THE_MIDDLE); // It has gone round the new mesh, until -z is to the right.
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
