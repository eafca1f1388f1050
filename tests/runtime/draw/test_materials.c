// Materials in 2D: shaders, their uniforms, and blend modes.
#include "support/artist.h"

typedef struct {
    LtScript script;
    float amount;
    int mode;
    bool is_on;
    LtVec2 pair;
    LtColor tone;
    const char *pattern;
    LT_LIST(float, 4) levels;
} Knobs;

LT_SCRIPT(Knobs, .exports = {LT_FIELD(Knobs, amount), LT_FIELD(Knobs, mode), LT_FIELD(Knobs, is_on),
                             LT_FIELD(Knobs, pair), LT_FIELD(Knobs, tone),
                             LT_FIELD(Knobs, pattern, .asset = LT_ASSET_IMAGE),
                             LT_LIST_FIELD(Knobs, levels)});

// Gives the XML of a Material whose shader has these uniforms and this result.
static const char *material(const char *uniforms, const char *result) {
    static int count;
    const char *path = format("assets/shader%d.glsl", ++count);
    write_file(play_project(), path,
               format("%s\nvec4 shade(vec4 color, vec2 uv) { return %s; }\n", uniforms, result));
    return format(SCRIPT("Material", PROP("shader", "%s")), path);
}

static uint32_t shaded(const char *uniforms, const char *result, const char *props) {
    play_nodes("<node kind='Sprite' texture='assets/white.png' size='8 8' frame='7'>%s" SCRIPT(
                   "Knobs", "%s") "</node>",
               material(uniforms, result), props);
    assert_lacks(play_log(), "warning");
    return picture_at(shoot(), 1, 1);
}

TEST(a_uniform_reads_the_field_of_its_name_whatever_its_type) {
    assert_near(shaded("uniform float amount;", "vec4(amount, 0, 0, 1)", PROP("amount", "0.5")),
                0x800000);
    assert_near(shaded("uniform int mode; uniform bool is_on;", "vec4(0, mode == 3, is_on, 1)",
                       PROP("mode", "3") PROP("is_on", "true")),
                CYAN);
    assert_near(shaded("uniform vec2 pair;", "vec4(pair, 0, 1)", PROP("pair", "1 0.25")), 0xff4000);
    assert_near(shaded("uniform vec4 tone;", "tone", PROP("tone", "#123456")), 0x123456);
    assert_near(shaded("uniform sampler2D pattern;", "texture(pattern, vec2(0.2, 0.8))",
                       PROP("pattern", "assets/four.png")),
                BLUE);
    assert_near(shaded("uniform float levels[3];", "vec4(levels[2], levels[1], levels[0], 1)",
                       PROP("levels", "1 0 0.5")),
                0x8000ff);
    assert_near(shaded("uniform int frame;", "vec4(frame == 7)", ""), WHITE); // The kind's own.
}

TEST(a_shader_gets_the_tinted_colour_with_straight_alpha_and_its_place_in_the_picture) {
    play_nodes("<node kind='Node'>%s" SQUARE("0 0", 4, "color='#ff000080'") "</node>",
               material("", "vec4(color.gra, 1)"));
    assert_near(picture_at(shoot(), 1, 1), 0x00ff80);
    play_nodes("<node kind='Sprite' texture='assets/four.png' top_left='true'>%s</node>",
               material("", "texture(lt_texture, uv.yx)"));
    assert_shows(0, 0, "rb./gy./...");
}

TEST(time_is_the_games_and_a_tween_drives_a_uniform) {
    play_nodes(
        "<node kind='Node' name='N'>%s<script name='Knobs'/>" SQUARE(
            "0 0", 4, "") "</node>"
                          "<node kind='Timeline'><node kind='Track' target='N' field='amount'>"
                          "<node kind='Key' time='0' value='1'/><node kind='Key' time='2' "
                          "value='0'/></node></node>",
        material("uniform float amount;", "vec4(lt_time, amount, 0, 1)"));
    play_steps(30);
    assert_near(picture_at(shoot(), 1, 1), 0x80bf00);
}

TEST(it_applies_to_all_below_up_to_the_next_and_each_child_may_give_a_value) {
    play_nodes(
        "<node kind='Node'>%s"
        "<node kind='Sprite' texture='assets/white.png' top_left='true'>" SCRIPT(
            "Knobs",
            PROP("tone", "#ff0000")) "</node>"
                                     "<node kind='Sprite' texture='assets/white.png' "
                                     "top_left='true' position='1 0'>" SCRIPT(
                                         "Knobs",
                                         PROP("tone",
                                              "#0000ff")) "</node>"
                                                          "<node kind='Node'><script "
                                                          "name='Material'/>" SQUARE(
                                                              "2 0", 1,
                                                              "") "</node></node>" SQUARE("3 0", 1,
                                                                                          ""),
        material("uniform vec4 tone;", "tone"));
    assert_shows(0, 0, "rbww.");
}

TEST(sprites_that_share_one_take_one_draw_call) {
    play_nodes("<node kind='Node' name='N'>%s" SCRIPT("Knobs", PROP("tone", "#00ff00")) "</node>",
               material("uniform vec4 tone;", "tone"));
    for (int i = 0; i < 200; i++) {
        LtSprite *sprite = lt_node_as(lt_node_spawn(play_node("N"), "Sprite"), LtSprite);
        sprite->texture = "assets/white.png";
        sprite->node.position = lt_vec3((float)i + 0.5f, 0.5f, 0);
    }
    assert_int_equal(picture_count(shoot(), GREEN), 200);
    assert_int_equal(shot_draw_calls, 1);
}

TEST(a_blend_adds_or_multiplies_as_far_as_its_alpha) {
    const struct {
        const char *blend, *color;
        uint32_t wanted;
    } cases[] = {{"normal", "#00ff0080", 0x40c020},
                 {"add", "#00ff00", 0x80ff40},
                 {"add", "#80000080", 0xc08040},
                 {"multiply", "#ff8000", 0x804000},
                 {"multiply", "#00000080", 0x404020}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        play_nodes(SQUARE("0 0", 200, "color='#808040'") "<node kind='Node' color='%s'>" SCRIPT(
                       "Material", PROP("blend", "%s")) SQUARE("0 0", 200, "") "</node>",
                   cases[i].color, cases[i].blend);
        assert_near(picture_at(shoot(), 100, 100), cases[i].wanted);
    }
}

TEST(a_uniform_with_no_field_or_the_wrong_one_is_warned_of) {
    play_nodes("<node kind='Node'>%s<script name='Knobs'/></node>",
               material("uniform float amout; uniform float tone;", "vec4(amout + tone)"));
    assert_contains(play_log(), "no field gives the uniform 'amout'");
    assert_contains(play_log(), "did you mean 'amount'");
    assert_contains(play_log(), "make the uniform a vec4 or a vec3");
}

TEST(uv_runs_over_a_label) {
    play_nodes("<node kind='Label' text='MMMMMMMM' size='32'>%s</node>",
               material("", "vec4(step(uv.x, 0.5), step(0.5, uv.x), 0.0, color.a)"));
    int half = (int)lt_text_size_with((LtTextDraw){.size = 32}, "MMMMMMMM").x / 2;
    Picture picture = shoot();
    assert_true(picture_count_in(picture, RED, 0, 0, half, 40) > 100);
    assert_int_equal(picture_count_in(picture, RED, half + 1, 0, half, 40), 0);
    assert_int_equal(picture_count_in(picture, GREEN, 0, 0, half - 1, 40), 0);
}

TEST(a_uniform_reads_the_nodes_between_and_the_tint_is_there_to_use) {
    play_nodes("<node kind='Node'>%s<node kind='Node'>" SCRIPT("Knobs", PROP("amount", "1"))
                   SQUARE("0 0", 2, "color='#ffff00'") "</node></node>",
               material("uniform float amount;", "vec4(0.0, amount, amount, 1.0) * lt_tint"));
    assert_shows(0, 0, "gg.");
}

TEST(a_mistyped_uniform_that_comes_during_play_is_warned_of) {
    play_nodes("<node kind='Sprite' texture='assets/white.png'>%s</node>", material("", "color"));
    write_file(play_project(), "assets/late.glsl",
               "uniform float amonut; vec4 shade(vec4 c, vec2 uv) { return c * amonut; }");
    lt_find(LtMaterial)->shader = "assets/late.glsl";
    shoot();
    assert_contains(play_log(), "did you mean 'amount'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_uniform_reads_the_field_of_its_name_whatever_its_type),
        cmocka_unit_test(
            a_shader_gets_the_tinted_colour_with_straight_alpha_and_its_place_in_the_picture),
        cmocka_unit_test(time_is_the_games_and_a_tween_drives_a_uniform),
        cmocka_unit_test(it_applies_to_all_below_up_to_the_next_and_each_child_may_give_a_value),
        cmocka_unit_test(sprites_that_share_one_take_one_draw_call),
        cmocka_unit_test(a_blend_adds_or_multiplies_as_far_as_its_alpha),
        cmocka_unit_test(a_uniform_with_no_field_or_the_wrong_one_is_warned_of),
        cmocka_unit_test(uv_runs_over_a_label),
        cmocka_unit_test(a_uniform_reads_the_nodes_between_and_the_tint_is_there_to_use),
        cmocka_unit_test(a_mistyped_uniform_that_comes_during_play_is_warned_of),
    };
    return cmocka_run_group_tests(tests, artist_open, screen_close);
}
