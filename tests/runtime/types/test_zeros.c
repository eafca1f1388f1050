// A zero is a zero: in the options of a call, in a node's field and in a kind's defaults.
#include "support/console.h"
#include "support/live.h"
#include "support/play.h"
#include "support/screen.h"

enum { WHITE = 0xffffff };

static void (*on_draw)(void);

typedef struct {
    LtNode node;
} Artist;

static void artist_draw(const Artist *self G_GNUC_UNUSED) {
    on_draw();
}

LT_NODE_TYPE(Artist, LtNode, .draw = artist_draw);

static int lit_pixels(void) {
    Picture picture = shoot();
    return picture.width * picture.height - picture_count(picture, 0);
}

static float amount;

static void draw_by_amount(void) {
    const char *dot = "assets/dot.png";
    uint8_t alpha = (uint8_t)(255 * amount);
    lt_draw_sprite(.texture = dot, .tint = {alpha, 0, 0, alpha});
    lt_draw_sprite(.texture = dot, .position = {10, 0}, .size = {8 * amount, 8});
    lt_draw_text("Hi", .position = {30, 0}, .size = 16 * amount);
    lt_draw_text("Hi", .position = {60, 0}, .color = {alpha, 0, 0, alpha});
    lt_draw_mesh(.position = {0, 0, -5}, .size = {amount, amount, amount}, .unlit = true);
    lt_draw_billboard(.texture = dot, .position = {2, 0, -5}, .size = {amount, amount});
    lt_draw_billboard(.texture = dot, .position = {-2, 0, -5}, .tint = {alpha, 0, 0, alpha});
}

TEST(what_is_drawn_with_a_computed_zero_is_not_seen) {
    play_nodes("<node kind='Artist'/><node kind='Camera3D'/>");
    on_draw = draw_by_amount;
    amount = 1;
    assert_true(lit_pixels() > 1000);
    amount = 0;
    assert_int_equal(lit_pixels(), 0);
}

static void draw_with_defaults(void) {
    lt_draw_sprite(.texture = "assets/dot.png");
    lt_draw_sprite(.texture = "assets/dot.png", .position = {10, 10}, .size.x = 6);
    LtSpriteDraw kept = LT_OPTIONS(LtSpriteDraw, .texture = "assets/dot.png");
    kept.position.x = 20;
    lt_draw_sprite_with(kept);
}

TEST(an_option_that_is_left_out_has_its_default) {
    play_nodes("<node kind='Artist'/>");
    on_draw = draw_with_defaults;
    assert_int_equal(picture_count(shoot(), WHITE), 4 + 12 + 4);
    assert_true(lt_text_size("A").y == lt_text_size("A", .size = 16).y);
}

TEST(a_ray_with_no_mask_hits_nothing) {
    play_nodes("<node kind='SolidBody' position='10 0' hitbox='4 4 4'/>");
    assert_non_null(lt_ray_cast(.to = {20, 0}).node);
    assert_null(lt_ray_cast(.to = {20, 0}, .mask = 0).node);
    assert_non_null(lt_ray_cast_3d(.to = {20, 0, 0}).node);
    assert_null(lt_ray_cast_3d(.to = {20, 0, 0}, .mask = 0).node);
}

static void assert_shrinks_away(const char *node, size_t size_at) {
    play_nodes("<node kind='Camera3D'/>%s", node);
    LtNode *shrinker = play_node("It");
    int before = lit_pixels();
    lt_tween_start(shrinker, (LtVec2 *)((char *)shrinker + size_at), (LtVec2){0},
                   {.seconds = 0.2f});
    play_steps(6);
    assert_in_range(lit_pixels(), 1, before - 1);
    play_steps(20);
    assert_int_equal(lit_pixels(), 0);
}

TEST(a_size_that_is_tweened_to_zero_vanishes_whether_it_was_given_or_not) {
    assert_shrinks_away("<node kind='Sprite' name='It' texture='assets/dot.png' position='50 50'/>",
                        offsetof(LtSprite, size));
    assert_shrinks_away("<node kind='Sprite' name='It' texture='assets/dot.png' size='20 20'/>",
                        offsetof(LtSprite, size));
    assert_shrinks_away(
        "<node kind='Billboard' name='It' texture='assets/dot.png' position='0 0 -5'/>",
        offsetof(LtBillboard, size));
    assert_shrinks_away("<node kind='Panel' name='It' anchor='center'/>", offsetof(LtWidget, size));
}

TEST(a_size_or_a_colour_that_a_script_brings_to_zero_stays_so) {
    play_nodes("<node kind='Sprite' name='Bar' texture='assets/dot.png' position='50 50'/>"
               "<node kind='Label' name='Words' text='Hi'/><node kind='Panel' name='Box' "
               "anchor='center'/>");
    LtSprite *bar = lt_node_as(play_node("Bar"), LtSprite);
    for (int left = 2; left >= 0; left--) {
        bar->size.x = (float)left;
        lt_node_as(play_node("Words"), LtLabel)->size = (float)left;
        lt_node_as(play_node("Box"), LtWidget)->style.panel_color = (LtColor){left, 0, 0, left};
        play_steps(1);
    }
    assert_int_equal(lit_pixels(), 0);
}

TEST(a_zero_in_a_scene_is_the_pictures_own_size) {
    play_nodes("<node kind='Sprite' texture='assets/dot.png' position='50 50' size='0 0'/>"
               "<node kind='Sprite' texture='assets/dot.png' position='80 50' size='10 0'/>");
    play_steps(2);
    assert_int_equal(picture_count(shoot(), WHITE), 4 + 20);
}

// clang-format off
static const char kinds[] = "#define QUIET .emitting = false\n" CODE(
    typedef struct { LtCharacterMover3D mover; } Ghost;
    typedef struct { Ghost ghost; } Wisp;
    typedef struct { LtEmitter emitter; } Torch;
    typedef struct { LtSolidBody body; int lives; unsigned is_alive : 1, is_calm : 1; } Wall;
    typedef struct { Wall wall; } Ruin;
    typedef struct { LtPanel panel; } Sign;
    LT_NODE_TYPE(Ghost, LtCharacterMover3D, .defaults = {.mover.gravity = 0});
    LT_NODE_TYPE(Wisp, Ghost, .defaults.ghost.mover = {.radius = 1, 0});
    LT_NODE_TYPE(Torch, LtEmitter, .defaults = {.emitter = {.rate = 5, QUIET, .node.scale.y = 0}});
    LT_NODE_TYPE(Wall, LtSolidBody, .keep_on_reset = true, .defaults = {.body = {{.visible = false, .collision_mask = 0}}, 3, 1, 1});
    LT_NODE_TYPE(Ruin, Wall, .defaults = {.wall = {.body.node.body = LT_BODY_TRIGGER, .lives = 0, .is_alive = false}});
    LT_NODE_TYPE(Sign, LtPanel, .layer = 0, .defaults = {.panel.widget.node.screen_space = false});
    typedef struct { LtScript script; } Judge;
    static void judge_ready(Judge *self) {
        const Wisp *wisp = (Wisp *)lt_node_spawn(NULL, "Wisp");
        const LtEmitter *torch = (LtEmitter *)lt_node_spawn(NULL, "Torch");
        const Wall *wall = (Wall *)lt_node_spawn(NULL, "Wall"), *ruin = (Wall *)lt_node_spawn(NULL, "Ruin");
        const LtNode *sign = lt_node_spawn(NULL, "Sign");
        lt_print("gravity %g, height %g, slope %g", wisp->ghost.mover.gravity, wisp->ghost.mover.height, wisp->ghost.mover.max_slope);
        lt_print("emitting %d, life %g, scale %g %g", torch->emitting, torch->life, torch->node.scale.x, torch->node.scale.y);
        lt_print("visible %d, mask %u, body %d, lives %d", wall->body.node.visible, wall->body.node.collision_mask, wall->body.node.body, wall->lives);
        lt_print("visible %d, body %d, lives %d, alive %d, calm %d", ruin->body.node.visible, ruin->body.node.body, ruin->lives, ruin->is_alive, ruin->is_calm);
        lt_print("layer %d, on the screen %d", sign->layer, sign->screen_space);
    }
    LT_SCRIPT(Judge, .ready = judge_ready););
// clang-format on

TEST(a_zero_that_is_written_in_defaults_counts_in_development_and_in_an_export) {
    const char *project = console_project(kinds, "<node kind='Node'><script name='Judge'/></node>");
    const char *out = scratch_folder(), *wanted = "gravity 0, height 0, slope 50\n"
                                                  "emitting 0, life 1, scale 1 0\n"
                                                  "visible 0, mask 0, body 1, lives 3\n"
                                                  "visible 0, body 0, lives 0, alive 0, calm 1\n"
                                                  "layer 0, on the screen 0\n";
    assert_string_equal(assert_succeeds(lathe("run", project, "--headless", "--steps", "1")).out,
                        wanted);
    assert_succeeds(lathe("export", project, "-o", out));
    assert_string_equal(
        run_program(WORDS(format("%s/game", out), "--headless", "--steps", "1"), false).out,
        wanted);
}

TEST(the_old_language_of_each_call_does_not_compile) {
    static const char *const calls[] = {"lt_draw_sprite((LtSpriteDraw){0})",
                                        "lt_draw_text((LtTextDraw){0}, \"a\")",
                                        "lt_text_size((LtTextDraw){0}, \"a\")",
                                        "lt_draw_mesh((LtMeshDraw){0})",
                                        "lt_draw_billboard((LtBillboardDraw){0})",
                                        "lt_sound_start(\"a\", (LtSoundDesc){0})",
                                        "lt_ray_cast((LtRay){0})",
                                        "lt_ray_cast_3d(lt_screen_ray(lt_pointer()))"};
    for (size_t i = 0; i < G_N_ELEMENTS(calls); i++) {
        const char *file =
            write_file(scratch_folder(), "old.c",
                       format("#include <lathe.h>\nvoid f(void) { %s; }\n", calls[i]));
        assert_status(
            run_program(WORDS("gcc", "-fsyntax-only", "-I", source_path("include"), file), false),
            1);
        assert_status(
            run_program(WORDS("clang", "-fsyntax-only", "-I", source_path("include"), file), false),
            1);
    }
}

TEST(a_gap_and_a_padding_that_are_tweened_to_zero_close_up) {
    play_nodes("<node kind='Panel' name='Box'><node kind='Widget' size='10 10'/>"
               "<node kind='Widget' size='10 10'/></node>");
    LtWidget *box = lt_node_as(play_node("Box"), LtWidget);
    lt_tween_start(&box->node, &box->gap, 0, {.seconds = 0.1f});
    lt_tween_start(&box->node, &box->padding, 0, {.seconds = 0.1f});
    play_steps(2);
    assert_true(box->extent.y > 20);
    play_steps(10);
    assert_true(box->extent.x == 10 && box->extent.y == 20);
}

typedef struct {
    LtScript script;
} Emptier;

static void emptier_setup(Emptier *self) {
    lt_node_as(lt_node_first_child(lt_node(self)), LtSprite)->size.x = 0;
}

LT_SCRIPT(Emptier, .setup = emptier_setup);

TEST(a_size_that_a_parents_setup_empties_is_zero) {
    play_nodes("<node><script name='Emptier'/>"
               "<node kind='Sprite' texture='assets/dot.png' size='40 10'/></node>");
    assert_int_equal(lit_pixels(), 0);
}

TEST(an_inherited_colour_fades_from_what_it_shows) {
    play_nodes("<node kind='Panel' name='Box' anchor='center'/>");
    LtWidget *box = lt_node_as(play_node("Box"), LtWidget);
    lt_tween_start(&box->node, &box->style.panel_color.a, 0, {.seconds = 0.2f});
    play_steps(6);
    assert_in_range(box->style.panel_color.a, 50, 200);
    play_steps(20);
    assert_int_equal(lit_pixels(), 0);
}

static int open_window(void **state) {
    picture_write(play_project(), "assets/dot.png", "ww/ww");
    return screen_open(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_drawn_with_a_computed_zero_is_not_seen),
        cmocka_unit_test(an_option_that_is_left_out_has_its_default),
        cmocka_unit_test(a_ray_with_no_mask_hits_nothing),
        cmocka_unit_test(a_size_that_is_tweened_to_zero_vanishes_whether_it_was_given_or_not),
        cmocka_unit_test(a_size_or_a_colour_that_a_script_brings_to_zero_stays_so),
        cmocka_unit_test(a_zero_in_a_scene_is_the_pictures_own_size),
        cmocka_unit_test(a_zero_that_is_written_in_defaults_counts_in_development_and_in_an_export),
        cmocka_unit_test(the_old_language_of_each_call_does_not_compile),
        cmocka_unit_test(a_gap_and_a_padding_that_are_tweened_to_zero_close_up),
        cmocka_unit_test(a_size_that_a_parents_setup_empties_is_zero),
        cmocka_unit_test(an_inherited_colour_fades_from_what_it_shows),
    };
    return cmocka_run_group_tests(tests, open_window, screen_close);
}
