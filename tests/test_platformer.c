// The platformer's rules and kinds, each tried in a level of a few lines.
#include "support/play.h"

#include "platformer/scripts/enemy.h"
#include "platformer/scripts/game.h"
#include "platformer/scripts/level.h"
#include "platformer/scripts/menu.h"
#include "platformer/scripts/player.h"

#include <limits.h>
#include <string.h>

#define assert_near(value, expected, margin) assert_float_equal(value, expected, margin)

// Plays a level whose player starts on the floor, with its middle at x 100.
static void open_level(const char *text) {
    const char *level = format("player_start_x = 76\nplayer_start_y = 252\n%s\n%s\n", text,
                               strstr(text, "last_star") ? "" : "[last_star]\nx = 10\ny = 10");
    play_open(source_path("examples/platformer"), write_file(scratch_folder(), "t.toml", level));
    play_steps(1);
}

static Player *player(void) {
    return lt_find(Player);
}

static Game *game(void) {
    return lt_find(Game);
}

static LtVec2 feet(void) {
    return lt_xy(lt_player()->position);
}

static LtVec2 velocity(void) {
    return player()->mover.velocity;
}

static LtNode *find(const char *kind) {
    return lt_find_next_named(NULL, kind);
}

static int count(const char *kind) {
    int total = 0;
    for (LtNode *node = find(kind); node; node = lt_find_next_named(node, kind)) {
        total++;
    }
    return total;
}

static LtRect box(const char *kind) {
    return lt_node_hitbox(find(kind));
}

static void assert_box(const char *kind, LtRect expected) {
    LtRect actual = box(kind);
    assert_near(actual.x, expected.x, 0.01);
    assert_near(actual.y, expected.y, 0.01);
    assert_near(actual.width, expected.width, 0.01);
    assert_near(actual.height, expected.height, 0.01);
}

static void put_player(float x, float y) {
    lt_node_teleport(lt_player(), lt_vec2(x, y));
    player()->mover.velocity = lt_vec2(0, 0);
}

static void hold(const char *action, int steps) {
    play_set(action, true);
    play_steps(steps);
    play_set(action, false);
}

// Plays on, and gives the bounds of the top left corner of a kind's hitbox.
typedef struct {
    float left, right, top, bottom;
} Range;

static Range watch(const char *kind, int steps) {
    Range range = {INFINITY, -INFINITY, INFINITY, -INFINITY};
    for (int i = 0; i < steps; i++) {
        play_steps(1);
        LtRect now = box(kind);
        range = (Range){fminf(range.left, now.x), fmaxf(range.right, now.x),
                        fminf(range.top, now.y), fmaxf(range.bottom, now.y)};
    }
    return range;
}

static float rise_within(int steps) {
    float head = box("Player").y;
    return head - watch("Player", steps).top;
}

static void lose_a_life(void) {
    int lives = game()->lives;
    put_player(feet().x, 400);
    play_steps(1);
    assert_int_equal(game()->lives, lives - 1);
}

static void choose(const char *label) {
    play_steps(45); // The menus that end a level ignore input at first.
    const Menu *menu = lt_find(Menu);
    assert_non_null(menu);
    for (int i = 0; strcmp(menu->items.items[menu->selected].label, label) != 0; i++) {
        assert_true(i < menu->items.count);
        play_tap("down");
    }
    play_tap("accept");
}

// The level and its scenery

TEST(an_empty_level_has_the_usual_start_star_and_width) {
    play_open(source_path("examples/platformer"),
              write_file(scratch_folder(), "t.toml", "screen_count = 0\ninitial_lives = 0\n"));
    assert_box("Player", (LtRect){95, 158, 18, 14});
    assert_box("LastStar", (LtRect){147, 169, 20, 20});
    assert_int_equal(player()->hearts, 3);
    assert_int_equal(game()->lives, 3);

    put_player(1580, 252);
    hold("right", 60);
    assert_near(feet().x, 1591, 0.01);
    assert_near(lt_view().x, 1200, 0.01);
}

TEST(missing_pictures_fall_back_to_the_likest_theme_with_one_warning) {
    open_level("floor_tile_path = 'gone/stone_tileset.png'\nmusic_path = 'gone/lava.wav'\n"
               "platforms = [{x = 200}]\n"
               "foreground_layers = [{path = 'gone/water.png'}, {path = 'gone/lava.png'}]");
    assert_int_equal(count_occurrences(play_log(), "warning"), 1);
    assert_string_equal(((LtSprite *)find("Ground"))->texture, "assets/tiles/stone_floor.png");
    assert_string_equal(((LtSprite *)find("Pillar"))->texture, "assets/tiles/grass_pillar.png");
    LtNode *last = lt_find_next_named(find("Liquid"), "Liquid");
    assert_false(find("Liquid")->visible);
    assert_true(last->visible);
    assert_string_equal(((LtSprite *)last)->texture, "assets/backgrounds/lava.png");
}

TEST(fog_banks_fade_to_their_limit_and_follow_each_other) {
    open_level("fog_layers = [{path = 'assets/backgrounds/mist.png'}]");
    int thickest = 0, most = 0;
    for (int i = 0; i < 11 * 60; i++) {
        play_steps(1);
        thickest = MAX(thickest, find("FogBank")->color.a);
        most = MAX(most, count("FogBank"));
    }
    assert_int_equal(thickest, 120);
    assert_int_equal(most, 2);
}

TEST(the_camera_looks_ahead_of_a_runner) {
    open_level("");
    play_set("run", true);
    hold("right", 180);
    float lag = 250.0f / 60 * (60.0f / 8 - 1);
    assert_near(lt_view().x, feet().x - 200 + 50 - lag, 1);
    play_steps(120);
    assert_near(lt_view().x, feet().x - 200, 0.51);
}

// Moving

TEST(walking_and_running_reach_their_speeds_and_friction_stops_them) {
    open_level("");
    hold("right", 4);
    assert_near(velocity().x, 50, 0.01);
    hold("right", 20);
    assert_near(velocity().x, 100, 0.01);
    play_set("run", true);
    hold("right", 30);
    assert_near(velocity().x, 250, 0.01);
    hold("left", 6);
    assert_near(velocity().x, 180, 0.01);
    play_steps(6);
    assert_near(velocity().x, 125, 0.01);
}

TEST(physics_takes_zero_as_a_value_and_a_negative_as_the_default) {
    open_level("[physics]\nwalk_max_speed = -1.0\nground_friction = 0");
    hold("right", 30);
    play_steps(30);
    assert_near(velocity().x, 100, 0.01);
}

TEST(run_cannot_be_switched_on_in_the_air) {
    open_level("");
    play_set("jump", true);
    play_steps(1);
    play_set("run", true);
    hold("right", 40);
    assert_near(velocity().x, 100, 0.01);
}

TEST(a_held_jump_rises_63_once_and_a_tap_much_less) {
    open_level("");
    play_set("jump", true);
    assert_near(rise_within(60), 63.3, 0.1);
    assert_near(rise_within(30), 0, 0.01);
    play_set("jump", false);
    play_steps(1);
    hold("jump", 1);
    assert_near(rise_within(60), 11.2, 0.3);
}

TEST(a_jump_counts_just_after_a_ledge_but_not_later) {
    for (int late = 3; late <= 9; late += 6) {
        open_level("platforms = [{x = 60, tile_height = 3}]");
        put_player(100, 124);
        play_set("right", true);
        do {
            play_steps(1);
        } while (player()->mover.on_floor);
        play_steps(late);
        hold("jump", 1);
        assert_int_equal(velocity().y < 0, late == 3);
    }
}

TEST(a_jump_counts_just_before_landing_but_not_sooner) {
    for (int early = 3; early <= 12; early += 9) {
        open_level("");
        put_player(100, 152); // Half a second's fall.
        play_steps(30 - early);
        hold("jump", early + 3);
        assert_int_equal(velocity().y < 0, early == 3);
    }
}

TEST(a_pillar_is_jumped_through_and_landed_on) {
    open_level("platforms = [{x = 80, tile_width = 0}]");
    hold("jump", 60);
    assert_near(feet().y, 220, 0.01);
    hold("down", 10);
    assert_near(feet().y, 220, 0.01);
    assert_near(box("Pillar").width, 48, 0.01);
}

TEST(the_floor_holds_until_the_middle_of_the_player_is_over_a_gap) {
    open_level("[physics]\nfloor_gaps = [203, 251]");
    const float safe[] = {202.5f, 236, 250, 283.5f}, unsafe[] = {203.5f, 233, 282.5f};
    for (size_t i = 0; i < G_N_ELEMENTS(safe); i++) {
        put_player(safe[i], 252);
        play_steps(5);
        assert_near(feet().y, 252, 0.01);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(unsafe); i++) {
        put_player(unsafe[i], 252);
        play_steps(5);
        assert_true(feet().y > 253);
    }
}

TEST(a_gap_catches_a_runner_and_takes_a_life_despite_immunity) {
    open_level("floor_gaps = [300]");
    player()->immunity = 9;
    play_set("run", true);
    play_set("right", true);
    for (int i = 0; i < 120 && game()->lives == 3; i++) {
        play_steps(1);
    }
    assert_int_equal(game()->lives, 2);
    assert_contains(play_log(), "fell into a gap at x 332");
    assert_near(feet().x, 100, 0.01);
    assert_near(lt_vec2_length(velocity()), 0, 0);
    assert_near(player()->immunity, 0, 0);
}

// Surfaces

TEST(climbables_have_their_lengths) {
    open_level("vines = [{x = 200, y = 50, tile_count = 3}]\n"
               "ladders = [{x = 240, y = 50, tile_count = 3}]\n"
               "ropes = [{x = 280, y = 50, tile_count = 3}]");
    assert_box("Vine", (LtRect){196, 50, 24, 70});
    assert_box("Ladder", (LtRect){236, 50, 24, 38});
    assert_box("Rope", (LtRect){276, 50, 24, 82});
}

TEST(a_climber_hangs_still_stops_at_the_top_and_jumps_off) {
    open_level("ladders = [{x = 92, y = 124, tile_count = 15}]\n"
               "platforms = [{x = 80, tile_height = 3}]");
    hold("up", 30);
    play_steps(30);
    assert_near(feet().y, 212, 0.01);
    hold("up", 90);
    assert_near(box("Player").y, 124, 0.01);
    hold("jump", 60);
    assert_near(feet().y, 124, 0.01);
    assert_true(player()->mover.on_floor);
}

TEST(a_climber_passes_down_through_ledges_but_not_the_floor) {
    open_level("ropes = [{x = 92, y = 128, tile_count = 6}]\nplatforms = [{x = 80}]");
    hold("up", 60);
    hold("down", 120);
    assert_near(feet().y, 252, 0.01);
}

TEST(a_hanging_end_can_be_climbed_into_and_leaving_sideways_lets_go) {
    open_level("ropes = [{x = 92, y = 160, tile_count = 3}]");
    hold("up", 40);
    assert_true(player()->climbing);
    assert_true(feet().y < 210);
    hold("right", 20);
    assert_false(player()->climbing);
}

TEST(pads_launch_a_walker_by_their_launch_vy) {
    open_level("bouncepads_small = [{x = 100, launch_vy = -380}]\n"
               "bouncepads_medium = [{x = 300, launch_vy = -536.25, pad_type = 'RED'}]\n"
               "bouncepads_high = [{x = 500, launch_vy = -700}]");
    assert_box("Pad", (LtRect){116, 234, 16, 18});
    play_set("right", true);
    assert_near(rise_within(60), 87, 1);
    play_set("right", false);
    put_player(324, 252);
    assert_near(rise_within(60), 175, 1);
    assert_int_equal(((LtSprite *)find("MediumPad"))->frame, 3);
    put_player(524, 252);
    assert_near(rise_within(60), 238, 0.01); // The head stops at the top of the screen.
}

TEST(a_crumbling_platform_needs_unbroken_standing_and_holds_as_it_falls) {
    open_level("float_platforms = [{mode = 'CRUMBLE', x = 80, y = 100, tile_count = 3}]");
    put_player(100, 100);
    play_steps(40);
    hold("jump", 50);
    play_steps(30);
    assert_near(box("FloatPlatform").y, 100, 0);
    play_steps(50);
    assert_true(box("FloatPlatform").y > 130);
    assert_near(feet().y, box("FloatPlatform").y, 0.01);
    play_steps(90);
    assert_null(find("FloatPlatform"));
    assert_near(feet().y, 252, 0.01);
}

TEST(a_rail_platform_carries_its_rider_round_a_loop) {
    open_level("rails = [{x = 200, y = 100, w = 5, h = 4}]\n"
               "float_platforms = [{mode = 'RAIL', tile_count = 2, speed = 7}]");
    put_player(box("FloatPlatform").x + 16, 100);
    for (int i = 0; i < 240; i++) {
        play_steps(1);
        assert_near(feet().y, box("FloatPlatform").y, 0.01);
    }
    assert_near(feet().x, box("FloatPlatform").x + 16, 2);
    Range range = watch("FloatPlatform", 120);
    assert_near(range.left, 192, 0.01);
    assert_near(range.right, 256, 0.01);
    assert_near(range.top, 100, 0.01);
    assert_near(range.bottom, 148, 0.01);
}

TEST(a_platform_turns_back_at_the_open_end_of_a_rail) {
    open_level("rails = [{layout = 'HORIZ', x = 200, y = 100, w = 5, h = 0, end_cap = 0}]\n"
               "float_platforms = [{mode = 'RAIL', speed = 4, t_offset = 2}]");
    Range range = watch("FloatPlatform", 150);
    assert_near(range.left, 200, 0.1);
    assert_near(range.right, 264, 0.1);
}

TEST(a_bridge_bears_a_walker_and_drops_one_who_stands) {
    open_level("bridges = [{x = 200, y = 100, brick_count = 8}]");
    put_player(208, 99);
    hold("right", 40);
    assert_near(feet().y, 100, 0.01);
    play_steps(150);
    assert_near(feet().y, 252, 0.01);
    assert_int_equal(count("Brick"), 3);
    lose_a_life();
    assert_int_equal(count("Brick"), 8);
}

// Enemies and hazards

TEST(a_spider_patrols_at_its_own_speed_and_turns_at_a_gap) {
    open_level("floor_gaps = [400]\nspiders = [{x = 250, vx = -90, patrol_x0 = 200, "
               "patrol_x1 = 600}]");
    assert_box("Spider", (LtRect){268.5f, 242, 25, 10});
    Range range = watch("Spider", 300);
    assert_near(range.left, 220, 0.01);
    assert_near(range.right, 400 - 12.5, 1.6);
    assert_near(fabsf(lt_find(Enemy)->vx), 90, 0);
}

TEST(a_jumping_spider_leaps_only_at_gaps) {
    open_level("floor_gaps = [400]\njumping_spiders = [{x = 300, vx = 55, patrol_x0 = 200, "
               "patrol_x1 = 600}]");
    assert_near(watch("JumpingSpider", 60).top, 242, 0);
    Range range = watch("JumpingSpider", 300);
    assert_near(range.top, 242 - 33, 2);
    assert_near(range.right, 600 - 64 + 20, 0.01);
}

TEST(birds_fly_in_their_waves) {
    open_level("birds = [{x = 200, base_y = 60, vx = 45, patrol_x0 = 0, patrol_x1 = 900}]\n"
               "faster_birds = [{x = 200, base_y = 90, vx = 80, patrol_x0 = 0, patrol_x1 = 900}]");
    play_steps(59);
    assert_box("Bird", (LtRect){262, 60 + 20 * sinf(0.015f * 245), 15, 14});
    assert_box("FasterBird", (LtRect){297, 90 + 15 * sinf(0.025f * 280), 15, 14});
}

TEST(fish_rest_and_then_leap) {
    open_level("fish = [{x = 300, vx = 70, patrol_x0 = 300, patrol_x1 = 500}]\n"
               "faster_fish = [{x = 300, vx = 120, patrol_x0 = 300, patrol_x1 = 500}]");
    assert_near(watch("Fish", 80).top, 258, 0);
    assert_near(watch("Fish", 160).top, 258 - 47, 1);
    assert_near(watch("FasterFish", 240).top, 258 - 107, 1);
}

TEST(axes_swing_left_first_or_spin) {
    open_level("axe_traps = [{pillar_x = 300}]");
    play_steps(29);
    assert_box("Axe", (LtRect){324 - 42 * sinf(LT_PI / 3) - 14, 128 + 21 - 14, 28, 28});
    open_level("axe_traps = [{pillar_x = 300, y = 100, mode = 'SPIN'}]");
    play_steps(59);
    assert_box("Axe", (LtRect){310, 104 - 42 - 14, 28, 28});
}

TEST(a_saw_shuttles_its_left_edge_along_its_patrol) {
    open_level("circular_saws = [{x = 350, patrol_x0 = 300, patrol_x1 = 400, direction = -1}]");
    assert_box("Saw", (LtRect){351, 144, 24, 24});
    Range range = watch("Saw", 90);
    assert_near(range.left, 304, 0.01);
    assert_near(range.right, 404, 0.01);
}

TEST(flames_start_in_turn_by_their_own_list_and_leap_every_three_seconds) {
    open_level("floor_gaps = [200, 300, 400]\nblue_flames = [{x = 200}]\n"
               "fire_flames = [{x = 300}, {x = 400}]");
    LtNode *second = lt_find_next_named(find("FireFlame"), "FireFlame");
    play_steps(25);
    assert_true(find("FireFlame")->visible);
    assert_false(second->visible);
    play_steps(10);
    assert_true(second->visible);
    Range range = watch("Flame", 65);
    assert_near(range.left, 209, 0.01);
    assert_near(range.top, 111 + 17, 5);
    assert_near(watch("Flame", 70).top, 317, 0.01);
    assert_true(watch("Flame", 30).top < 250);
}

TEST(a_spike_platform_hurts_on_top_and_is_a_ceiling_below) {
    open_level("spike_platforms = [{x = 80, y = 200, tile_count = 16}]");
    assert_box("SpikePlatform", (LtRect){80, 198, 256, 13});
    play_set("jump", true);
    assert_near(watch("Player", 60).top, 211, 0.01);
    assert_int_equal(player()->hearts, 3);
    put_player(100, 190);
    play_steps(80);
    assert_int_equal(player()->hearts, 2);
    assert_near(feet().y, 200, 0.01);
}

TEST(a_spike_block_shuttles_on_a_capped_rail) {
    open_level("rails = [{layout = 'HORIZ', x = 600, y = 100, w = 5, end_cap = 1}]\n"
               "spike_blocks = [{speed = 4}]");
    Range range = watch("SpikeBlock", 150);
    assert_near(range.left, 596, 0.1);
    assert_near(range.right, 660, 0.1);
}

TEST(a_spike_block_on_an_open_rail_waits_to_be_seen_and_flies_off) {
    open_level("rails = [{layout = 'HORIZ', x = 600, y = 100, w = 5}]\n"
               "spike_blocks = [{speed = 4}]");
    assert_near(watch("SpikeBlock", 60).right, 596, 0.01);
    put_player(450, 252);
    Range range = watch("SpikeBlock", 100);
    assert_true(range.right > 670 && range.bottom > 110);
    play_steps(60);
    assert_null(find("SpikeBlock"));
}

// Hits, lives and score

TEST(a_hit_takes_one_heart_and_knocks_a_still_player_away) {
    open_level("spike_rows = [{x = 104}, {x = 104, count = 2}]");
    assert_box("SpikeRow", (LtRect){104, 236, 16, 16});
    assert_int_equal(player()->hearts, 2);
    assert_near(velocity().x, -220, 0.01);
    assert_near(velocity().y, -150, 0.01);
    assert_int_equal(count_occurrences(play_log(), "hit by SpikeRow"), 1);
}

TEST(a_hit_knocks_a_moving_player_back_the_way_it_came) {
    open_level("spike_rows = [{x = 200}]");
    put_player(208, 200);
    while (player()->hearts == 3 && feet().y < 252) {
        play_steps(1);
    }
    assert_near(velocity().x, 0, 0.01);
    assert_near(velocity().y, -370, 0.01);
}

TEST(immunity_blinks_allows_pickups_and_ends_after_a_second_and_a_half) {
    open_level("spike_rows = [{x = 0, count = 16}]\ncoins = [{x = 50, y = 230}]");
    int hidden = 0;
    for (int i = 0; i < 88; i++) {
        put_player(58, 252);
        play_steps(1);
        hidden += !lt_player()->visible;
    }
    assert_in_range(hidden, 40, 48);
    assert_int_equal(player()->hearts, 2);
    assert_int_equal(game()->coins, 1);
    play_steps(4);
    assert_int_equal(player()->hearts, 1);
}

TEST(a_hit_climber_lets_go_and_cannot_grab_at_once) {
    open_level("ladders = [{x = 92, y = 100, tile_count = 18}]\n"
               "axe_traps = [{pillar_x = 76, y = 150}]");
    play_set("up", true);
    for (int i = 0; i < 200 && player()->hearts == 3; i++) {
        play_steps(1);
    }
    play_steps(5);
    assert_int_equal(player()->hearts, 2);
    assert_false(player()->climbing);
    play_steps(20);
    assert_true(player()->climbing);
}

TEST(a_death_counts_once_and_picks_up_nothing_at_the_old_place) {
    open_level("initial_hearts = 1\nspike_rows = [{x = 200}, {x = 200}]\n"
               "coins = [{x = 200, y = 236}]\n[last_star]\nx = 200\ny = 230");
    play_set("right", true);
    put_player(190.9f, 252);
    play_steps(5);
    assert_int_equal(game()->lives, 2);
    assert_int_equal(player()->hearts, 1);
    assert_lacks(play_log(), "picked up");
}

TEST(a_star_of_any_colour_gives_a_heart_up_to_three) {
    open_level("initial_hearts = 1\nstar_yellows = [{x = 130, y = 236}]\n"
               "star_greens = [{x = 200, y = 236}]\nstar_reds = [{x = 230, y = 236}]");
    hold("right", 30);
    assert_int_equal(player()->hearts, 2);
    hold("right", 90);
    assert_int_equal(player()->hearts, 3);
    assert_int_equal(count("Star"), 0);
    assert_int_equal(game()->score, 0);
}

TEST(score_earns_a_life_at_each_multiple_and_saturates) {
    open_level("coin_score = 250\nscore_per_life = 100\n"
               "coins = [{x = 92, y = 236}, {x = 130, y = 236}]");
    assert_int_equal(game()->score, 250);
    assert_int_equal(game()->lives, 5);
    assert_contains(play_log(), "picked up Coin");
    game()->score = INT_MAX - 200;
    game()->lives = MAX_LIVES - 1;
    hold("right", 30);
    assert_int_equal(game()->score, INT_MAX);
    assert_int_equal(game()->lives, MAX_LIVES);
}

TEST(a_lost_life_brings_back_enemies_and_stars_but_not_coins) {
    open_level("coins = [{x = 130, y = 236}]\nstar_reds = [{x = 130, y = 236}]\n"
               "spiders = [{x = 500, vx = 50, patrol_x0 = 400, patrol_x1 = 700}]");
    hold("right", 60);
    lose_a_life();
    assert_null(find("Coin"));
    assert_non_null(find("Star"));
    assert_near(box("Spider").x, 520, 0.01);
    assert_int_equal(game()->score, 100);
}

TEST(the_game_is_over_below_zero_lives_and_retry_brings_back_all) {
    open_level("initial_lives = 1\ncoins = [{x = 130, y = 236}]");
    hold("right", 30);
    lose_a_life();
    assert_null(lt_find(Menu));
    lose_a_life();
    assert_string_equal(lt_find(Menu)->heading, "Game over");
    choose("Retry");
    assert_non_null(find("Coin"));
    assert_int_equal(game()->score, 0);
    assert_int_equal(game()->lives, 1);
}

TEST(the_furthest_listed_checkpoint_wins_and_turns_automatic_ones_off) {
    open_level("checkpoints = [{x = 300, y = 200}, {x = 200, y = 252}]");
    put_player(900, 252);
    play_steps(1);
    put_player(230, 252);
    play_steps(1);
    lose_a_life();
    assert_near(feet().x, 324, 0.01);
    assert_near(feet().y, 200, 0.01);
    assert_near(lt_view().x, 124, 0.01);
}

TEST(an_automatic_checkpoint_is_the_nearest_safe_column_left_of_a_new_screen) {
    open_level("floor_gaps = [760]\nspike_rows = [{x = 810}]\n"
               "spike_platforms = [{x = 1190, y = 100}]");
    const float reached[] = {423, 425, 900, 1300}, respawn[] = {76, 400, 712, 1142};
    game()->lives = 9;
    for (size_t i = 0; i < G_N_ELEMENTS(reached); i++) {
        put_player(reached[i], 252);
        play_steps(1);
        lose_a_life();
        assert_near(feet().x - 24, respawn[i], 0.01);
    }
}

// Menus

TEST(the_next_level_keeps_score_lives_and_hearts_and_replay_does_not) {
    const char *level = "initial_lives = 7\ninitial_hearts = 2\ncoins = [{x = 120, y = 236}]\n"
                        "[last_star]\nx = 150\ny = 230\nnext_phase = 'levels/01_fernwood.toml'";
    open_level(level);
    hold("right", 40);
    assert_string_equal(lt_find(Menu)->heading, "Level complete");
    assert_string_equal(lt_find(Menu)->figures.items[1].value, "1 / 1");
    choose("Replay");
    assert_int_equal(game()->score, 0);

    hold("right", 40);
    choose("Next level");
    assert_string_equal(lt_scene_name(), "01_fernwood");
    assert_int_equal(game()->score, 100);
    assert_int_equal(game()->lives, 7);
    assert_int_equal(player()->hearts, 2);
}

TEST(a_missing_next_level_completes_the_game_with_a_warning) {
    open_level("[last_star]\nx = 100\ny = 230\nnext_phase = 'levels/gone.toml'");
    assert_string_equal(lt_find(Menu)->heading, "Game complete");
    assert_contains(play_log(), "'levels/gone.toml', is missing");
    choose("Level select");
    assert_non_null(find("Title"));
}

TEST(pause_stops_the_level_until_it_is_resumed) {
    open_level("circular_saws = [{x = 300, patrol_x0 = 300, patrol_x1 = 900}]");
    play_tap("pause");
    Range paused = watch("Saw", 20);
    assert_near(paused.left, paused.right, 0);
    play_tap("pause");
    assert_null(lt_find(Menu));
    assert_true(watch("Saw", 20).right > paused.right + 50);
}

TEST(the_title_lists_the_levels_by_name_and_starts_the_chosen_one) {
    play_open(source_path("examples/platformer"), NULL);
    assert_null(lt_player());
    play_tap("accept");
    assert_string_equal(lt_scene_name(), "01_fernwood");
    play_tap("pause");
    choose("Level select");
    choose("Cinder Peak");
    assert_string_equal(lt_scene_name(), "02_cinder_peak");
    assert_lacks(play_log(), "warning");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_level_has_the_usual_start_star_and_width),
        cmocka_unit_test(missing_pictures_fall_back_to_the_likest_theme_with_one_warning),
        cmocka_unit_test(fog_banks_fade_to_their_limit_and_follow_each_other),
        cmocka_unit_test(the_camera_looks_ahead_of_a_runner),
        cmocka_unit_test(walking_and_running_reach_their_speeds_and_friction_stops_them),
        cmocka_unit_test(physics_takes_zero_as_a_value_and_a_negative_as_the_default),
        cmocka_unit_test(run_cannot_be_switched_on_in_the_air),
        cmocka_unit_test(a_held_jump_rises_63_once_and_a_tap_much_less),
        cmocka_unit_test(a_jump_counts_just_after_a_ledge_but_not_later),
        cmocka_unit_test(a_jump_counts_just_before_landing_but_not_sooner),
        cmocka_unit_test(a_pillar_is_jumped_through_and_landed_on),
        cmocka_unit_test(the_floor_holds_until_the_middle_of_the_player_is_over_a_gap),
        cmocka_unit_test(a_gap_catches_a_runner_and_takes_a_life_despite_immunity),
        cmocka_unit_test(climbables_have_their_lengths),
        cmocka_unit_test(a_climber_hangs_still_stops_at_the_top_and_jumps_off),
        cmocka_unit_test(a_climber_passes_down_through_ledges_but_not_the_floor),
        cmocka_unit_test(a_hanging_end_can_be_climbed_into_and_leaving_sideways_lets_go),
        cmocka_unit_test(pads_launch_a_walker_by_their_launch_vy),
        cmocka_unit_test(a_crumbling_platform_needs_unbroken_standing_and_holds_as_it_falls),
        cmocka_unit_test(a_rail_platform_carries_its_rider_round_a_loop),
        cmocka_unit_test(a_platform_turns_back_at_the_open_end_of_a_rail),
        cmocka_unit_test(a_bridge_bears_a_walker_and_drops_one_who_stands),
        cmocka_unit_test(a_spider_patrols_at_its_own_speed_and_turns_at_a_gap),
        cmocka_unit_test(a_jumping_spider_leaps_only_at_gaps),
        cmocka_unit_test(birds_fly_in_their_waves),
        cmocka_unit_test(fish_rest_and_then_leap),
        cmocka_unit_test(axes_swing_left_first_or_spin),
        cmocka_unit_test(a_saw_shuttles_its_left_edge_along_its_patrol),
        cmocka_unit_test(flames_start_in_turn_by_their_own_list_and_leap_every_three_seconds),
        cmocka_unit_test(a_spike_platform_hurts_on_top_and_is_a_ceiling_below),
        cmocka_unit_test(a_spike_block_shuttles_on_a_capped_rail),
        cmocka_unit_test(a_spike_block_on_an_open_rail_waits_to_be_seen_and_flies_off),
        cmocka_unit_test(a_hit_takes_one_heart_and_knocks_a_still_player_away),
        cmocka_unit_test(a_hit_knocks_a_moving_player_back_the_way_it_came),
        cmocka_unit_test(immunity_blinks_allows_pickups_and_ends_after_a_second_and_a_half),
        cmocka_unit_test(a_hit_climber_lets_go_and_cannot_grab_at_once),
        cmocka_unit_test(a_death_counts_once_and_picks_up_nothing_at_the_old_place),
        cmocka_unit_test(a_star_of_any_colour_gives_a_heart_up_to_three),
        cmocka_unit_test(score_earns_a_life_at_each_multiple_and_saturates),
        cmocka_unit_test(a_lost_life_brings_back_enemies_and_stars_but_not_coins),
        cmocka_unit_test(the_game_is_over_below_zero_lives_and_retry_brings_back_all),
        cmocka_unit_test(the_furthest_listed_checkpoint_wins_and_turns_automatic_ones_off),
        cmocka_unit_test(an_automatic_checkpoint_is_the_nearest_safe_column_left_of_a_new_screen),
        cmocka_unit_test(the_next_level_keeps_score_lives_and_hearts_and_replay_does_not),
        cmocka_unit_test(a_missing_next_level_completes_the_game_with_a_warning),
        cmocka_unit_test(pause_stops_the_level_until_it_is_resumed),
        cmocka_unit_test(the_title_lists_the_levels_by_name_and_starts_the_chosen_one),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    play_close();
    return failures;
}
