// Whole levels: what `lathe check` refuses, other people's levels, and playing to the last star.
#include "support/play.h"
#include "support/process.h"

#include "platformer/scripts/game.h"
#include "platformer/scripts/hazard.h"
#include "platformer/scripts/level.h"
#include "platformer/scripts/menu.h"
#include "platformer/scripts/player.h"

#define PROJECT source_path("examples/platformer")

static const char *const real_levels[] = {
    "legacy/00_sandbox_01.toml",
    "legacy/01_lugio_01.toml",
    "v1/00_onboarding_01.toml",
    "v1/00_sandbox_01.toml",
    "v1/01_lugio_01.toml",
    "v1/labs/01_collision.toml",
    "v1/labs/02_moving_platforms.toml",
    "v1/labs/03_checkpoints.toml",
    "v1/labs/04_climbing.toml",
    "v1/labs/05_hazards.toml",
    "v1/labs/06_camera.toml",
};

static const char *real_level(const char *name) {
    return data_path(format("mango-levels/%s", name));
}

static const struct {
    const char *level, *complaint;
} bad_levels[] = {
    {"screen_count = 100", "screen_count"},
    {"player_start_x = 1590", "player_start_x 1590 lies outside the world"},
    {"floor_gaps = [1590]", "floor_gaps 1590 lies outside the world"},
    {"[physics]\nair_friction = 10001", "air_friction"},
    {"coins = [{x = 1600, y = 10}]", "x 1600 lies outside the world; keep it from 0 to 1584"},
    {"star_reds = [{x = 10, y = 301}]", "y 301 lies outside the world"},
    {"platforms = [{x = 1540, tile_width = 2}]", "keep it from 0 to 1504"},
    {"platforms = [{x = 10, y = 100}]", "sets its own height; remove y"},
    {"platforms = [{tile_height = 1.5}]", "tile_height"},
    {"bridges = [{x = 1500, y = 10, brick_count = 16}]", "outside the world"},
    {"ropes = [{x = -1, y = 10}]", "outside the world"},
    {"axe_traps = [{pillar_x = 1700}]", "pillar_x 1700 lies outside the world"},
    {"spike_rows = [{x = 10, count = 17}]", "count"},
    {"bouncepads_high = [{x = 10, launch_vy = -300}]", "launch_vy"},
    {"spiders = [{x = 10, vx = 50, patrol_x0 = 20, patrol_x1 = 200}]", "outside the patrol"},
    {"spiders = [{x = 20, vx = 50, patrol_x0 = 20, patrol_x1 = 83}]", "patrol_x1 at least 84"},
    {"fish = [{x = 20, vx = 0, patrol_x1 = 200}]", "vx is 0"},
    {"birds = [{x = 20, vx = 961, patrol_x1 = 200}]", "vx"},
    {"birds = [{x = 20, vx = 45, patrol_x1 = 1601}]", "patrol_x1 1601 lies outside the world"},
    {"jumping_spiders = [{vx = 5, patrol_x1 = 99, frame_index = 1}]", "frame_index"},
    {"circular_saws = [{patrol_x1 = 99, direction = 0}]", "direction is 0"},
    {"floor_gaps = [64]\nfire_flames = [{x = 70}]", "no gap starts at x 70"},
    {"rails = [{x = 1.5, w = 3, h = 3}]", "whole numbers"},
    {"rails = [{w = 3, h = 1}]", "needs an h of 2"},
    {"rails = [{w = 60, h = 7}]", "130 cells"},
    {"rails = [{y = 280, w = 3, h = 3}]", "bottom lies outside the world"},
    {"rails = [{w = 3, h = 3}]\nspike_blocks = [{speed = 0}]", "speed is 0"},
    {"rails = [{w = 3, h = 3}]\nspike_blocks = [{rail_index = 1, speed = 1}]", "no rail 1"},
    {"float_platforms = [{mode = 'RAIL'}]", "no rail 0"},
    {"checkpoints = [{x = 200}]", "'y'"},
    {"checkpoints = [{x = 80, y = 252}]", "not past the start"},
    {"checkpoints = [{x = 200, y = 252}, {x = 200, y = 100}]", "another checkpoint is at x 200"},
    {"floor_gaps = [240]\ncheckpoints = [{x = 200, y = 252}]", "move it to x 192 or x 272"},
    {"fog_layers = [{}, {}, {}, {}, {}]", "4"},
    {"[last_star]\nnext_phase = 'levels/labs/a.toml'", "no subfolder"},
    {"levels = ['levels/02_cinder_peak.toml', 'levels/02_cinder_peak.toml']", "listed twice"},
    {"levels = ['levels/02_cinder_peak.toml', 'levels/01_fernwood.toml']", "make them agree"},
};

TEST(check_refuses_each_broken_rule_and_says_which) {
    const char *folder = scratch_folder();
    for (size_t i = 0; i < G_N_ELEMENTS(bad_levels); i++) {
        Run run = lathe("check", PROJECT, write_file(folder, "bad.toml", bad_levels[i].level));
        const char *report = format("%s%s", run.out, run.err);
        assert_contains(report, "error: ");
        assert_contains(strstr(report, "error: "), bad_levels[i].complaint);
        assert_int_equal(run.status, 1);
    }
}

TEST(the_project_passes_check_without_a_warning) {
    Run run = lathe("check", PROJECT);
    assert_lacks(format("%s%s", run.out, run.err), "warning:");
    assert_int_equal(run.status, 0);
}

TEST(every_real_level_passes_check_and_plays) {
    for (size_t i = 0; i < G_N_ELEMENTS(real_levels); i++) {
        assert_int_equal(lathe("check", PROJECT, real_level(real_levels[i])).status, 0);
        play_open(PROJECT, real_level(real_levels[i]));
        play_steps(600);
        assert_float_equal(lt_find(Game)->seconds, 10, 0.01);
        assert_int_equal(count_occurrences(play_log(), "warning"), 1);
    }
}

TEST(the_real_campaign_passes_check_though_a_level_is_missing) {
    Run run = lathe("check", PROJECT, real_level("v1/campaigns/main.toml"));
    assert_contains(format("%s%s", run.out, run.err), "02_lugio_02.toml' is missing");
    assert_int_equal(run.status, 0);
}

// A stand-in for a person: it looks at the game, and touches nothing but the controls.

static const Player *player(void) {
    return lt_find(Player);
}

static bool danger_ahead(void) {
    LtVec2 feet = lt_xy(lt_player()->position);
    const Level *level = lt_find(Level);
    for (int i = 0; i < level->floor_gaps.count; i++) {
        float distance = level->floor_gaps.items[i] - feet.x;
        if (distance > 0 && distance < 12) {
            return true;
        }
    }
    LT_EACH (Hazard, hazard) {
        if (lt_rect_overlaps(lt_node_hitbox(lt_node(hazard)),
                             (LtRect){feet.x + 9, feet.y - 14, 16, 14})) {
            return true;
        }
    }
    return false;
}

static bool flame_ahead(void) {
    for (LtNode *flame = NULL; (flame = lt_find_next_named(flame, "Flame"));) {
        float distance = flame->position.x - lt_player()->position.x;
        if (flame->visible && distance > 20 && distance < 45) {
            return true;
        }
    }
    return false;
}

// Walks right, jumping at whatever is in the way and waiting for flames to pass.
static void travel_to(float x) {
    for (int i = 0; lt_player()->position.x < x && !lt_find(Menu); i++) {
        assert_true(i < 120 * 60);
        if (player()->mover.on_floor) {
            play_set("right", !flame_ahead());
            play_set("jump", !lt_input_down("jump") && danger_ahead());
        }
        play_steps(1);
    }
    play_set("right", false);
    play_set("jump", false);
    play_steps(1);
}

static void hold(const char *action, int steps) {
    play_set(action, true);
    play_steps(steps);
    play_set(action, false);
    play_steps(1);
}

static void assert_ended(const char *heading) {
    assert_non_null(lt_find(Menu));
    assert_string_equal(lt_find(Menu)->heading, heading);
    assert_contains(play_log(), "picked up LastStar");
}

TEST(a_real_level_is_played_to_its_last_star_and_leads_to_the_next) {
    play_open(PROJECT, real_level("v1/00_onboarding_01.toml"));
    travel_to(700);
    assert_ended("Level complete");
    play_steps(45);
    play_tap("accept");
    assert_string_equal(lt_scene_name(), "00_sandbox_01");
}

TEST(fernwood_is_played_to_its_last_star) {
    play_open(PROJECT, "01_fernwood");
    travel_to(2268);
    hold("up", 200);
    hold("jump", 50);
    travel_to(2330);
    assert_ended("Level complete");
}

TEST(cinder_peak_is_played_to_its_last_star) {
    play_open(PROJECT, "02_cinder_peak");
    travel_to(2700);
    assert_ended("Game complete");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(check_refuses_each_broken_rule_and_says_which),
        cmocka_unit_test(the_project_passes_check_without_a_warning),
        cmocka_unit_test(every_real_level_passes_check_and_plays),
        cmocka_unit_test(the_real_campaign_passes_check_though_a_level_is_missing),
        cmocka_unit_test(a_real_level_is_played_to_its_last_star_and_leads_to_the_next),
        cmocka_unit_test(fernwood_is_played_to_its_last_star),
        cmocka_unit_test(cinder_peak_is_played_to_its_last_star),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    play_close();
    return failures;
}
