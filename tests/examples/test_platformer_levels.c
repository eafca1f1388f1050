// Whole levels: what `lathe check` refuses, other people's levels, and playing to the last star.
#include "support/platformer.h"
#include "support/process.h"

#include "platformer/scripts/hazard.h"

#include <sys/wait.h>
#include <unistd.h>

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
        Run run = lathe("check", PLATFORMER, write_file(folder, "bad.toml", bad_levels[i].level));
        const char *report = format("%s%s", run.out, run.err);
        assert_contains(report, "error: ");
        assert_contains(strstr(report, "error: "), bad_levels[i].complaint);
        assert_int_equal(run.status, 1);
    }
}

TEST(the_project_passes_check_without_a_warning) {
    Run run = lathe("check", PLATFORMER);
    assert_lacks(format("%s%s", run.out, run.err), "warning:");
    assert_int_equal(run.status, 0);
}

TEST(every_real_level_passes_check_and_runs_with_one_warning) {
    for (size_t i = 0; i < G_N_ELEMENTS(real_levels); i++) {
        const char *level = real_level(real_levels[i]);
        assert_succeeds(lathe("check", PLATFORMER, level));
        Run run = assert_succeeds(
            lathe("run", PLATFORMER, "--scene", level, "--headless", "--steps", "600"));
        assert_int_equal(count_occurrences(run.err, "warning"), 1);
    }
}

TEST(the_real_campaign_passes_check_though_a_level_is_missing) {
    Run run = lathe("check", PLATFORMER, real_level("v1/campaigns/main.toml"));
    assert_contains(format("%s%s", run.out, run.err), "02_lugio_02.toml' is missing");
    assert_int_equal(run.status, 0);
}

// A stand-in for a person. It looks at the game, and touches nothing but the controls.

static void steer(float way) {
    play_set("left", way < 0);
    play_set("right", way > 0);
}

static void let_go(void) {
    steer(0);
    play_set("up", false);
    play_set("jump", false);
    play_set("run", false);
}

static bool danger_lies(float way) {
    LtRect next = box("Player");
    next.x += 16 * way;
    LT_EACH (Hazard, hazard) {
        if (lt_rect_overlaps(lt_node_hitbox(lt_node(hazard)), next)) {
            return true;
        }
    }
    const Level *level = lt_find(Level);
    for (int i = 0; i < level->floor_gaps.count; i++) {
        float distance = way * (level->floor_gaps.items[i] + GAP_WIDTH / 2.0f - feet().x);
        if (distance > 0 && distance < 28) {
            return true;
        }
    }
    return false;
}

static void walk_toward(LtRect goal) {
    if (player()->mover.on_floor) {
        float way = lt_sign(lt_rect_center(goal).x - feet().x);
        steer(way);
        play_set("jump", danger_lies(way) && !lt_input_down("jump"));
    }
}

static const LtNode *find_near(const char *kind, LtVec2 place) {
    LtNode *node = find(kind);
    while (node && fabsf(node->position.x - place.x) > 160) {
        node = lt_find_next_named(node, kind);
    }
    return node;
}

// It walks and jumps what is in the way. It reaches a high star by the ladder or the pad near it.
static void set_the_controls(void) {
    LtVec2 star = lt_rect_center(box("LastStar"));
    const LtNode *ladder = find_near("Ladder", star), *pad = find_near("Pad", star);
    float head = box("Player").y;
    play_set("up", ladder && lt_node_overlaps(ladder, lt_player()));
    if (player()->climbing && ladder) {
        steer(lt_sign(truncf(lt_rect_center(lt_node_hitbox(ladder)).x - feet().x)));
        play_set("jump", head <= fmaxf(ladder->position.y, star.y + 40));
    } else if (star.y > 200 || (!ladder && !pad)) {
        walk_toward(box("LastStar"));
    } else if (fabsf(star.x - feet().x) < 160 && fabsf(head - star.y - 15) < 45) {
        steer(lt_sign(star.x - feet().x));
        play_set("jump", lt_input_down("jump") != player()->mover.on_floor); // Afresh on landing.
    } else if (lt_input_down("up")) {
        play_set("jump", false);
    } else {
        walk_toward(lt_node_hitbox(ladder ? ladder : pad));
    }
}

// Controls that are held for a while, before it goes on as usual.
typedef struct {
    int way, steps;
    bool jump, run;
} Dodge;

enum { FORESIGHT = 100, STRIDE = 45 }; // In steps: how far it looks ahead, and then goes.

// Gives the number of steps that it played unhurt.
static int play_on(Dodge dodge, int steps) {
    for (int i = 0; i < steps && !lt_find(Menu); i++) {
        int hearts = player()->hearts, lives = game()->lives;
        play_set("run", i < dodge.steps && dodge.run);
        if (i < dodge.steps) {
            steer(dodge.way);
            play_set("jump", dodge.jump);
        } else {
            set_the_controls();
        }
        play_steps(1);
        if (player()->hearts < hearts || game()->lives < lives) {
            return i;
        }
    }
    return steps;
}

// It looks ahead in a copy of this process, which plays on and is thrown away.
static int foresee(Dodge dodge) {
    pid_t copy = fork();
    if (copy == 0) {
        _exit(play_on(dodge, FORESIGHT));
    }
    int status = 0;
    assert_int_equal(waitpid(copy, &status, 0), copy);
    assert_true(WIFEXITED(status));
    return WEXITSTATUS(status);
}

static void play_a_stride(GRand *whim) {
    Dodge best = {0};
    int longest = foresee(best);
    for (int tries = 0; tries < 20 && longest < FORESIGHT; tries++) {
        Dodge dodge = {.way = MIN(1, g_rand_int_range(whim, -1, 4)),
                       .steps = g_rand_int_range(whim, 5, STRIDE),
                       .jump = g_rand_boolean(whim),
                       .run = g_rand_boolean(whim)};
        int unhurt = foresee(dodge);
        if (unhurt > longest) {
            longest = unhurt;
            best = dodge;
        }
    }
    assert_int_equal(play_on(best, STRIDE), MIN(longest, STRIDE)); // The same input, the same game.
}

// Gives the heading of the menu that the last star brings up.
static const char *play_to_the_last_star(void) {
    g_autoptr(GRand) whim = g_rand_new_with_seed(1);
    while (!lt_find(Menu) && game()->seconds < 300) {
        play_a_stride(whim);
    }
    if (find("LastStar")) {
        fail_msg("it got no further than %.0f, %.0f in %s", feet().x, feet().y, lt_scene_name());
    }
    let_go();
    assert_contains(play_log(), "picked up LastStar");
    return lt_find(Menu)->heading;
}

TEST(the_game_is_played_from_its_title_to_its_end) {
    play_open(PLATFORMER, NULL);
    choose("Fernwood");
    assert_string_equal(play_to_the_last_star(), "Level complete");
    int score = game()->score;
    choose("Next level");
    assert_string_equal(lt_scene_name(), "02_cinder_peak");
    assert_string_equal(play_to_the_last_star(), "Game complete");
    assert_int_equal(game()->score, score + 100 * game()->coins);
    assert_lacks(play_log(), "warning");
}

TEST(every_real_level_is_played_to_its_last_star) {
    for (size_t i = 0; i < G_N_ELEMENTS(real_levels); i++) {
        play_open(PLATFORMER, real_level(real_levels[i]));
        assert_contains(play_to_the_last_star(), "complete");
    }
}

TEST(a_real_level_leads_to_the_next_one_beside_it) {
    play_open(PLATFORMER, real_level("v1/00_onboarding_01.toml"));
    assert_string_equal(play_to_the_last_star(), "Level complete");
    choose("Next level");
    assert_string_equal(lt_scene_name(), "00_sandbox_01");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(check_refuses_each_broken_rule_and_says_which),
        cmocka_unit_test(the_project_passes_check_without_a_warning),
        cmocka_unit_test(every_real_level_passes_check_and_runs_with_one_warning),
        cmocka_unit_test(the_real_campaign_passes_check_though_a_level_is_missing),
        cmocka_unit_test(the_game_is_played_from_its_title_to_its_end),
        cmocka_unit_test(every_real_level_is_played_to_its_last_star),
        cmocka_unit_test(a_real_level_leads_to_the_next_one_beside_it),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    play_close();
    return failures;
}
