// The platformer's rules, scenery, sound and menus, each tried in a level of a few lines.
#include "runtime/game/game.h"
#include "support/platformer.h"

#include <limits.h>

// The level and its scenery

TEST(an_empty_level_has_the_usual_start_star_and_width) {
    play_open(PLATFORMER,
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
    Frame frame = {0};
    int lava = 0;
    game_draw(&frame, &(FrameStyle){.blend = 1, .scale = 1});
    VEC_EACH (frame.world.commands, quad) {
        lava += quad->image == asset_image("assets/backgrounds/lava.png");
    }
    frame_free(&frame);
    assert_true(lava > 0);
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

static bool is_written(const char *words) {
    LT_EACH (LtText, text) {
        if (strcmp(text->text, words) == 0) {
            return true;
        }
    }
    return false;
}

TEST(the_next_level_keeps_score_lives_and_hearts_and_replay_does_not) {
    const char *level = "initial_lives = 7\ninitial_hearts = 2\ncoins = [{x = 120, y = 236}]\n"
                        "[last_star]\nx = 150\ny = 230\nnext_phase = 'levels/01_fernwood.toml'";
    open_level(level);
    hold("right", 40);
    assert_string_equal(lt_find(Menu)->heading, "Level complete");
    assert_true(is_written("1 / 1"));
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

TEST(a_menu_that_opens_as_a_life_is_lost_stays_open) {
    open_level("");
    play_set("pause", true);
    lose_a_life();
    assert_true(lt_scene_paused());
    choose("Resume");
    assert_false(lt_scene_paused());
}

TEST(the_title_lists_the_levels_by_name_and_starts_the_chosen_one) {
    play_open(PLATFORMER, NULL);
    assert_null(lt_player());
    play_tap("accept");
    assert_string_equal(lt_scene_name(), "01_fernwood");
    play_tap("pause");
    choose("Level select");
    choose("Cinder Peak");
    assert_string_equal(lt_scene_name(), "02_cinder_peak");
    assert_lacks(play_log(), "warning");
}

static void finish_fernwood_with(int score) {
    play_open(PLATFORMER, "01_fernwood");
    play_steps(1);
    game()->score = score;
    put_player(lt_rect_center(box("LastStar")).x, lt_rect_center(box("LastStar")).y);
    play_steps(2);
    assert_string_equal(lt_find(Menu)->heading, "Level complete");
}

TEST(the_next_run_shows_a_levels_best_score_and_offers_the_first_unfinished_one) {
    fresh_data_folder();
    finish_fernwood_with(730);
    finish_fernwood_with(410);
    play_open(PLATFORMER, NULL);
    assert_true(is_written("Best 730"));
    play_tap("accept");
    assert_string_equal(lt_scene_name(), "02_cinder_peak");
    fresh_data_folder();
}

TEST(a_volume_set_while_paused_is_kept_for_the_next_run) {
    fresh_data_folder();
    open_level("");
    play_tap("pause");
    choose("Options");
    play_tap("down");
    play_tap("left");
    play_tap("left");
    assert_near(lt_user_volume_get("music"), 0.8, 0.001);
    play_tap("cancel");
    assert_true(lt_scene_paused());
    assert_int_equal(count("Menu"), 1);

    play_open(PLATFORMER, NULL);
    assert_near(lt_user_volume_get("music"), 0.8, 0.001);
    assert_near(lt_user_volume_get("effects"), 1, 0);
    fresh_data_folder();
}

TEST(a_long_campaign_is_listed_a_page_at_a_time) {
    const char *folder = scratch_folder(), *levels = "", *next = "";
    for (int i = 6; i > 0; i--) {
        write_file(folder, format("l%d.toml", i),
                   format("name = 'L%d'\n[last_star]\nx = 10\nnext_phase = '%s'", i, next));
        next = format("levels/l%d.toml", i);
        levels = format("'%s', %s", next, levels);
    }
    play_open(PLATFORMER, write_file(folder, "all.toml", format("levels = [%s]", levels)));
    assert_false(play_node("L5")->visible);
    choose("More levels");
    assert_false(play_node("L4")->visible);
    choose("L6");
    assert_string_equal(lt_scene_name(), "l6");
}

// Sound

TEST(each_deed_has_its_sound) {
    open_level("initial_lives = 1\ncoin_score = 1000\ncoins = [{x = 200, y = 236}]\n"
               "star_reds = [{x = 300, y = 236}]\ncheckpoints = [{x = 400, y = 252}]\n"
               "bouncepads_small = [{x = 500, launch_vy = -380}]\n"
               "bridges = [{x = 600, y = 252}]\nspike_rows = [{x = 700}]\n"
               "[last_star]\nx = 800\ny = 230");
    hold("jump", 1);
    assert_true(is_heard("sounds/jump.wav"));
    const struct {
        float x;
        const char *sound;
    } places[] = {{208, "coin"},    {308, "star"}, {424, "checkpoint"}, {524, "bounce"},
                  {608, "crumble"}, {708, "hurt"}, {808, "win"}};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        const char *file = format("sounds/%s.wav", places[i].sound);
        assert_false(is_heard(file));
        put_player(places[i].x, 252);
        for (int steps = 0; !is_heard(file); steps++) {
            assert_in_range(steps, 0, 20);
            play_steps(1);
        }
    }
    choose("Replay");
    lose_a_life();
    assert_true(is_heard("sounds/lose_life.wav"));
    lose_a_life();
    assert_true(is_heard("sounds/game_over.wav"));
    assert_lacks(play_log(), "warning");
}

TEST(music_follows_the_scene_and_falls_back_to_the_likest_theme) {
    open_level("initial_lives = 1\nmusic_path = 'gone/lava.wav'\nmusic_volume = 15");
    lose_a_life();
    assert_true(is_heard("music/volcano.ogg"));
    lose_a_life();
    assert_false(is_heard(".ogg"));
    choose("Level select");
    assert_true(is_heard("music/title.ogg"));
    choose("Fernwood");
    assert_true(is_heard("music/grass.ogg"));
    assert_false(is_heard("music/title.ogg"));

    open_level("music_path = 'assets/music/grass.ogg'\nmusic_volume = 0");
    assert_false(is_heard(".ogg"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_level_has_the_usual_start_star_and_width),
        cmocka_unit_test(missing_pictures_fall_back_to_the_likest_theme_with_one_warning),
        cmocka_unit_test(fog_banks_fade_to_their_limit_and_follow_each_other),
        cmocka_unit_test(the_camera_looks_ahead_of_a_runner),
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
        cmocka_unit_test(a_menu_that_opens_as_a_life_is_lost_stays_open),
        cmocka_unit_test(the_title_lists_the_levels_by_name_and_starts_the_chosen_one),
        cmocka_unit_test(
            the_next_run_shows_a_levels_best_score_and_offers_the_first_unfinished_one),
        cmocka_unit_test(a_volume_set_while_paused_is_kept_for_the_next_run),
        cmocka_unit_test(a_long_campaign_is_listed_a_page_at_a_time),
        cmocka_unit_test(each_deed_has_its_sound),
        cmocka_unit_test(music_follows_the_scene_and_falls_back_to_the_likest_theme),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    play_close();
    return failures;
}
