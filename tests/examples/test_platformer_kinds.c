// How the platformer's player, surfaces and hazards move, each tried in a level of a few lines.
#include "support/platformer.h"

#include "platformer/scripts/enemy.h"

static float rise_within(int steps) {
    float head = box("Player").y;
    return head - watch("Player", steps).top;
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
    play_set("jump", false);
    put_player(200, 200); // It is knocked along the top, and is still immune when it lands.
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

int main(void) {
    const struct CMUnitTest tests[] = {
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
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    play_close();
    return failures;
}
