// A shader's file: checking it with no display, saving it as the game runs, and exporting it.
#include "support/console.h"
#include "support/picture.h"

static const char *folder;

static void save(const char *text) {
    write_file(folder, "assets/look.glsl", text);
}

static const char *plain(const char *color) {
    return format("// One colour.\nvec4 shade(vec4 color, vec2 uv) {\n    return %s;\n}\n", color);
}

static void make_project(void) {
    folder = console_project(
        "",
        "<node kind='Sprite' texture='assets/dot.png' position='50 300' size='8 8'>"
        "<script name='Material'><prop name='shader' value='assets/look.glsl'/></script></node>");
    picture_write(folder, "assets/dot.png", "w");
}

static int count_shown(uint32_t color) {
    const char *path = format("%s/window.png", scratch_folder());
    console_value("screenshot %s", path);
    return picture_count_in(picture_read(path), color, 46, 296, 8, 8);
}

TEST(check_gives_the_file_the_line_and_advice_with_no_display) {
    const char *const cases[][2] = {
        {plain("colour"), "look.glsl:3:1: error: the file does not compile: 'colour'"},
        {plain("color * 2"), "write 1.0 and not 1"}, // The desktop would take it, and the web not.
        {plain("texture2D(lt_texture, uv)"), "call texture() instead"},
        {"void main() {}", "define vec4 shade(vec4 color, vec2 uv)"},
        {format("uniform mat4 m;\n%s", plain("m[0]")),
         "look.glsl:1:1: error: the file has the uniform 'm'"}};
    make_project();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        save(cases[i][0]);
        assert_contains(assert_status(lathe("check", folder), 1).err, cases[i][1]);
    }
}

TEST(a_shader_as_editors_save_it_is_the_same_shader) {
    make_project();
    save("\xef\xbb\xbf#version 330\r\n\r\n// Rød.\r\nvec4 shade(vec4 c, vec2 uv) {\r\nreturn "
         "vec4(1,\u00a0 0, 0, 1);}");
    console_start(true, folder, "--paused");
    assert_int_equal(count_shown(0xff0000), 64);
    child_stop();
}

TEST(a_saved_shader_shows_at_once_and_the_last_good_one_outlasts_a_broken_one) {
    make_project();
    save(plain("vec4(1, 0, 0, 1)"));
    console_start(true, folder, "--paused");
    assert_int_equal(count_shown(0xff0000), 64);
    save(plain("vec4(0, 1, 0, 1)"));
    assert_contains(child_wait_for("{\"event\":\"file_"), "file_reloaded");
    assert_int_equal(count_shown(0x00ff00), 64);
    save(plain("nothing"));
    assert_contains(child_wait_for("{\"event\":\"file_"), "look.glsl:3:");
    assert_int_equal(count_shown(0x00ff00), 64);
    child_stop();
}

TEST(what_a_shader_shows_rewinds) {
    make_project();
    save(plain("vec4(lt_time > 1.0, lt_time < 1.0, 0, 1)"));
    console_start(true, folder, "--paused");
    console_value("step 90");
    assert_int_equal(count_shown(0xff0000), 64);
    console_value("rewind 60");
    assert_int_equal(count_shown(0x00ff00), 64);
    child_stop();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(check_gives_the_file_the_line_and_advice_with_no_display),
        cmocka_unit_test(a_shader_as_editors_save_it_is_the_same_shader),
        cmocka_unit_test(a_saved_shader_shows_at_once_and_the_last_good_one_outlasts_a_broken_one),
        cmocka_unit_test(what_a_shader_shows_rewinds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
