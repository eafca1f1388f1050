// Move-and-slide in 3D. A Walker is 0.3 in radius and 1.6 high, and climbs 0.35 and 50 degrees.
#include "support/walkers.h"

static const float speeds[] = {0.3f, 2, 9, 60};

static int steps_for(float distance, float speed) {
    return (int)ceilf(distance / speed * LT_STEPS_PER_SECOND);
}

// It rises toward +x, through the origin.
static void add_slope(float degrees) {
    LtNode *slope = add_box(lt_vec3(0, 0, 0), lt_vec3(40, 1, 40));
    ((LtMesh *)slope)->shape = LT_SHAPE_PLANE;
    slope->rotation.z = degrees;
}

TEST(it_falls_lands_and_stands_with_no_speed_building_up) {
    play_nodes(FLOOR);
    Walker *walker = add_walker(1, 3, 2);
    walk(walker, 0, 0, 5);
    assert_false(walker->mover.on_floor);
    assert_at(walk(walker, 0, 0, 200), 1, 0, 2);
    assert_true(walker->mover.on_floor && !walker->mover.on_wall);
    assert_true(walker->mover.velocity.y == 0);
    assert_at(walker->mover.floor_normal, 0, 1, 0);
    assert_ptr_equal(lt_ref_get(walker->mover.floor), play_node("Floor"));
}

TEST(it_slides_along_a_wall_of_blocks_and_over_tiles_at_full_speed) {
    play_nodes("<node kind='Node'/>");
    for (int i = 0; i < 300; i++) {
        add_box(lt_vec3(i * 0.1f, -0.5f, 0), lt_vec3(0.1f, 1, 4));
        add_box(lt_vec3(i * 0.1f, 1, 1), lt_vec3(0.1f, 2, 1));
    }
    Walker *walker = add_walker(1, 0, 0.2f);
    assert_at(walk(walker, 6, 3, 240), 25, 0, 0.2f);
    assert_true(walker->mover.on_wall && walker->mover.on_floor);
    assert_at(walker->mover.velocity, 6, 0, 0);
}

TEST(it_comes_to_rest_in_a_corner_of_any_angle) {
    for (int degrees = 15; degrees <= 75; degrees += 15) {
        play_nodes(FLOOR);
        add_box(lt_vec3(0, 1, 0), lt_vec3(40, 2, 0.01f))->rotation.y = (float)degrees;
        add_box(lt_vec3(0, 1, 0), lt_vec3(40, 2, 0.01f))->rotation.y = (float)-degrees;
        Walker *walker = add_walker(-3, 0, 0.1f);
        LtVec3 rest = walk(walker, 4, 0.3f, 180);
        assert_at(rest, -0.305f / sinf(degrees * LT_PI / 180), 0, 0);
        for (int step = 0; step < 10; step++) {
            assert_true(lt_vec3_distance(walk(walker, 4, 0.3f, 1), rest) < 1e-5f);
        }
    }
}

TEST(it_climbs_a_step_of_its_step_height_and_none_higher) {
    const float limits[] = {0.05f, 0.2f, 0.35f, 0.8f};
    for (size_t i = 0; i < G_N_ELEMENTS(limits) * G_N_ELEMENTS(speeds); i++) {
        float limit = limits[i % 4], speed = speeds[i / 4];
        play_nodes(FLOOR);
        add_box(lt_vec3(6, limit / 2, 0), lt_vec3(10, limit, 2));
        add_box(lt_vec3(6, limit / 2 + 0.01f, 5), lt_vec3(10, limit, 2));
        Walker *able = add_walker(0, 0, 0), *unable = add_walker(0, 0, 5);
        able->mover.step_height = unable->mover.step_height = limit;
        unable->wish.x = speed;
        int steps = steps_for(2, speed);
        assert_at(walk(able, speed, 0, steps), speed * steps / 60, limit, 0);
        LtVec3 stopped = unable->mover.node.position;
        assert_true(stopped.x > 0.69f && stopped.x < 0.9f && fabsf(stopped.y) < 0.002f);
    }
}

TEST(it_keeps_to_stairs_both_ways_and_falls_from_a_ledge) {
    for (size_t i = 0; i < G_N_ELEMENTS(speeds); i++) {
        play_nodes(FLOOR);
        for (int stair = 0; stair < 6; stair++) {
            add_box(lt_vec3(3 + stair * 0.3f, stair * 0.25f, 0), lt_vec3(4, 0.5f, 2));
        }
        Walker *walker = add_walker(0, 0, 0);
        int steps = steps_for(4, speeds[i]);
        for (int step = 0; step < 2 * steps; step++) {
            LtVec3 at = walk(walker, step < steps ? speeds[i] : -speeds[i], 0, 1);
            assert_true(walker->mover.on_floor);
            assert_true(step != steps - 1 || fabsf(at.y - 1.5f) < 0.002f);
        }
        assert_at(walker->mover.node.position, 0, 0, 0);
    }
    Walker *faller = add_walker(4, 1.5f, 0);
    assert_true(walk(faller, 0, 3, 30).y > 1);
    assert_false(faller->mover.on_floor);
}

TEST(it_stands_on_and_walks_over_slopes_up_to_its_limit) {
    for (int degrees = 10; degrees <= 50; degrees += 20) {
        play_nodes("<node kind='Node'/>");
        add_slope((float)degrees);
        Walker *walker = add_walker(0, 1, 0);
        walker->mover.step_height = degrees == 30 ? 0 : 0.35f;
        LtVec3 rest = walk(walker, 0, 0, 60);
        assert_at(walk(walker, 0, 0, 300), 0, rest.y, 0);
        assert_at(walk(walker, 5, 0, 60), 5, rest.y + 5 * tanf(degrees * LT_PI / 180), 0);
        for (int step = 0; step < 15; step++) {
            walk(walker, -20, 0, 1);
            assert_true(walker->mover.on_floor);
        }
        assert_at(walker->mover.node.position, 0, rest.y, 0);
    }
}

TEST(it_cannot_climb_a_steeper_slope_and_slides_down_one) {
    for (size_t i = 0; i < 3 * G_N_ELEMENTS(speeds); i++) {
        play_nodes(FLOOR);
        add_slope(52 + 17 * (float)(i % 3));
        Walker *walker = add_walker(-0.5f, 0, 0), *slider = add_walker(0, 5, 5);
        slider->wish.x = speeds[i / 3];
        for (int step = 0; step < 180; step++) {
            LtVec3 at = walk(walker, speeds[i / 3], 0.5f, 1);
            assert_at(at, at.x, 0, at.z);
            assert_true(walker->mover.on_floor);
        }
        assert_float_equal(walker->mover.node.position.z, 1.5f, 0.01f);
        assert_true(slider->mover.on_floor && slider->mover.node.position.y < 0.002f);
    }
}

TEST(it_stands_where_it_is_wedged_between_two_steep_slopes) {
    play_nodes("<node kind='Node'/>");
    add_slope(70);
    add_slope(-70);
    Walker *walker = add_walker(0.2f, 4, 0);
    LtVec3 rest = walk(walker, 0, 0, 120);
    assert_true(walker->mover.on_floor && walker->mover.velocity.y == 0);
    assert_at(walk(walker, 0, 2, 60), 0, rest.y, 2);
}

TEST(a_jump_leaves_the_ground_and_a_ceiling_ends_it) {
    play_nodes(FLOOR);
    add_box(lt_vec3(0, 2.5f, 0), lt_vec3(4, 1, 4));
    Walker *walker = add_walker(0, 0, 0);
    walker->mover.velocity.y = 10;
    assert_true(walk(walker, 0, 0, 1).y > 0.1f && !walker->mover.on_floor);
    assert_at(walk(walker, 0, 0, 2), 0, 0.4f, 0);
    assert_true(walker->mover.on_ceiling && walker->mover.velocity.y == 0);
}

TEST(it_goes_under_a_lintel_that_just_clears_its_head) {
    play_nodes(FLOOR);
    add_box(lt_vec3(2, 2.11f, 0), lt_vec3(1, 1, 2));
    add_box(lt_vec3(5, 2.05f, 0), lt_vec3(1, 1, 2));
    LtVec3 end = walk(add_walker(0, 0, 0), 4, 0, 120);
    assert_true(end.x > 4.2f && end.x < 4.5f && fabsf(end.y) < 0.002f);
}

TEST(stop_at_edges_slides_along_a_drop_but_crosses_steps_and_cracks) {
    for (size_t i = 0; i < G_N_ELEMENTS(speeds); i++) {
        play_nodes(FLOOR);
        add_box(lt_vec3(0, 0.5f, 0), lt_vec3(2, 1, 2));
        add_box(lt_vec3(0, 0.2f, 2), lt_vec3(2, 1, 2));
        add_box(lt_vec3(0, 0.2f, 4.05f), lt_vec3(2, 1, 2));
        Walker *walker = add_walker(0.8f, 1, 0);
        walker->mover.stop_at_edges = true;
        int steps = steps_for(2, speeds[i]);
        assert_at(walk(walker, speeds[i], speeds[i] / 4, steps), 1, 1, speeds[i] * steps / 240);
        assert_at(walk(walker, speeds[i], speeds[i], 3 * steps), 1, 0.7f, 5.05f);
        assert_true(walker->mover.on_floor);
    }
}

TEST(it_takes_a_step_at_any_angle_and_slides_along_one_that_is_too_high) {
    for (int degrees = 5; degrees < 90; degrees += 10) {
        play_nodes(FLOOR);
        add_box(lt_vec3(5, 0.15f, 0), lt_vec3(10, 0.3f, 40));
        Walker *able = add_walker(-0.31f, 0, 0), *unable = add_walker(-0.31f, 0, 0);
        float x = 4 * sinf(degrees * LT_PI / 180), z = 4 * cosf(degrees * LT_PI / 180);
        unable->mover.step_height = 0.25f;
        unable->wish = lt_vec3(x, 0, z);
        assert_at(walk(able, x, z, 120), 2 * x - 0.31f, 0.3f, 2 * z);
        assert_at(unable->mover.node.position, -0.3f, 0, 2 * z);
    }
}

TEST(stop_at_edges_keeps_a_wanderer_on_a_tilted_island_and_never_traps_it) {
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    for (int tilt = 0; tilt <= 40; tilt += 10) {
        play_nodes(FLOOR);
        add_box(lt_vec3(0, 5, 0), lt_vec3(4, 0.5f, 3))->rotation = lt_vec3((float)tilt, 25, 0);
        Walker *walker = add_walker(0, 6, 0);
        walker->mover.stop_at_edges = true;
        walk(walker, 0, 0, 30);
        for (int round = 0; round < 40; round++) {
            LtVec3 way = roll_vec3(dice, -8, 8), out = walk(walker, way.x, way.z, 40);
            assert_true(walker->mover.on_floor && out.y > 3);
            LtVec3 back = walk(walker, -out.x * 3, -out.z * 3, 20);
            assert_at(back, 0, back.y, 0);
        }
    }
}

TEST(nothing_stops_or_pulls_down_a_no_clip_mover) {
    play_nodes(FLOOR);
    add_box(lt_vec3(2, 0, 0), lt_vec3(1, 9, 9));
    Walker *walker = add_walker(0, 1, 0);
    walker->mover.no_clip = true;
    assert_at(walk(walker, 4, 0, 60), 4, 1, 0);
}

TEST(with_nothing_solid_but_its_own_child_it_moves_freely) {
    play_nodes("<node kind='Walker' name='W' stop_at_edges='true'>"
               "<node kind='Mesh' body='solid' position='0.6 0.5 0'/></node><node kind='Mesh'/>");
    assert_at(walk((Walker *)play_node("W"), 3, 1, 60), 3, 0, 1);
}

TEST(it_passes_through_nothing_at_any_speed) {
    for (int power = 2; power <= 38; power += 2) {
        play_nodes(FLOOR "<node kind='Mesh' body='solid' shape='plane' position='150 0 0' "
                         "rotation='0 0 90' size='20 1 20'/>");
        Walker *runner = add_walker(power > 2 ? 0 : 148, 0, 0), *diver = add_walker(0, 3, 5);
        diver->mover.velocity.y = -powf(10, (float)power);
        assert_at(walk(runner, powf(10, (float)power), 0, 3), 149.7f, 0, 0);
        assert_at(diver->mover.node.position, 0, 0, 5);
    }
}

TEST(it_gets_out_of_a_floor_or_wall_that_it_starts_in) {
    play_nodes(FLOOR "<node kind='SolidBody' position='5 1 0' hitbox='2 2 2'/>");
    assert_at(walk(add_walker(0, -0.1f, 0), 0, 0, 1), 0, 0, 0);
    assert_at(walk(add_walker(0, -0.6f, 0), 0, 0, 1), 0, 0, 0);
    assert_at(walk(add_walker(3.9f, -0.1f, 0), 0, 0, 1), 3.7f, 0, 0);
}

typedef struct {
    LtScript script;
    LtVec3 velocity;
    float spin;
} Drift;

static void drift_update(Drift *self, float dt) {
    LtNode *node = lt_node(self);
    node->position = lt_vec3_add(node->position, lt_vec3_scale(self->velocity, dt));
    node->rotation.y += self->spin * dt;
}

LT_SCRIPT(Drift, .update = drift_update);

TEST(it_rides_a_floor_that_moves_before_or_after_it) {
    play_nodes("<node kind='Node'/>");
    Walker *early = add_walker(1, 0, 0);
    Drift *drift = lt_node_add_script(add_box(lt_vec3(0, -0.5f, 0), lt_vec3(4, 1, 4)), Drift);
    Walker *late = add_walker(-1, 0, 0);
    play_steps(1);
    drift->velocity = lt_vec3(3, 30, 0);
    assert_at(walk(early, 0, 0, 60), 4, 30, 0);
    drift->velocity = lt_vec3(0, -40, 0);
    drift->spin = 90;
    assert_at(walk(early, 0, 0, 60), 3, -10, -1);
    assert_at(late->mover.node.position, 3, -10, 1);
    assert_true(early->mover.on_floor && late->mover.on_floor);
}

TEST(a_moving_wall_pushes_it_and_a_masked_one_does_not_stop_it) {
    play_nodes(FLOOR);
    LtNode *wall = add_box(lt_vec3(-1, 1, 0), lt_vec3(1, 2, 4));
    lt_node_add_script(wall, Drift)->velocity.x = 2;
    wall->collision_layer = 2;
    Walker *walker = add_walker(0, 0, 0), *ghost = add_walker(0, 0, 1);
    ghost->mover.node.collision_mask = 1;
    assert_at(walk(walker, 0, 0, 60), 1.8f, 0, 0);
    assert_at(ghost->mover.node.position, 0, 0, 1);
}

TEST(numbers_that_are_not_finite_move_nothing_and_harm_nothing) {
    play_nodes(FLOOR);
    add_box(lt_vec3(NAN, 0, 0), lt_vec3(1, 1, 1));
    add_box(lt_vec3(0, 0, 0), lt_vec3(INFINITY, 1e30f, 1));
    add_box(lt_vec3(1, 1, 0), lt_vec3(0, 0, 0))->position.z = 5;
    Walker *walker = add_walker(0, 0, 0), *odd = add_walker(0, 0, 0);
    odd->mover.radius = odd->mover.height = odd->mover.step_height = odd->mover.max_slope = NAN;
    assert_at(walk(walker, NAN, 0, 2), 0, 0, 0);
    assert_non_null(strstr(play_log(), "'Walker' cannot move"));
    assert_at(walk(walker, 2, 0, 60), 2, 0, 0);
    assert_at(odd->mover.node.position, 0, 0, 0);
}

TEST(its_hitbox_follows_its_capsule_unless_it_was_given_one) {
    play_nodes("<node kind='Walker' name='A' radius='0.5'/>"
               "<node kind='Walker' name='B' hitbox='1 2 3'/>");
    assert_at(play_node("A")->hitbox, 1, 1.6f, 1);
    ((Walker *)play_node("A"))->mover.height = ((Walker *)play_node("B"))->mover.height = 3;
    play_steps(1);
    assert_at(play_node("A")->hitbox, 1, 3, 1);
    assert_at(play_node("A")->hitbox_offset, 0, 1.5f, 0);
    assert_at(play_node("B")->hitbox, 1, 2, 3);
}

// By rays from its axis, which know nothing of sweeps.
static void assert_clear(LtVec3 feet, GRand *dice) {
    for (int i = 0; i < 6; i++) {
        LtVec3 from = {feet.x, feet.y + 0.3f + (float)(i % 3) / 2, feet.z};
        LtVec3 way = lt_vec3_scale(lt_vec3_normalize(roll_vec3(dice, -1, 1)), 0.295f);
        assert_null(lt_ray_cast_3d(.from = from, .to = lt_vec3_add(from, way)).node);
    }
}

TEST(no_random_walk_ends_inside_a_solid_or_outside_the_room) {
    for (guint32 seed = 1; seed <= 4; seed++) {
        g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
        play_nodes("<node kind='Mesh' body='solid' position='0 5 0' size='12 10 12'/>");
        for (int i = 0; i < 40; i++) {
            LtVec3 center = roll_vec3(dice, -6, 6);
            center.y = center.y / 4 + 0.5f;
            LtNode *solid = add_box(center, roll_vec3(dice, 0.05, 3));
            ((LtMesh *)solid)->shape = (LtShape)(i % 4);
            solid->rotation = roll_vec3(dice, 0, i % 3 ? 360 : 0.001);
            solid->scale.x = i % 5 ? 1 : -1.3f;
        }
        Walker *walker = add_walker(0, 8, 0);
        walker->mover.stop_at_edges = seed == 4;
        for (int step = 0; step < 3000; step++) {
            if (step % 20 == 0) {
                walker->wish = lt_vec3_scale(roll_vec3(dice, -1, 1), step % 220 ? 6 : 400);
                walker->mover.velocity.y += step % 100 ? 0 : walker->wish.y * 2;
            }
            LtVec3 at = walk(walker, walker->wish.x, walker->wish.z, 1);
            assert_true(fabsf(at.x) < 5.71f && fabsf(at.z) < 5.71f && fabsf(at.y - 4.2f) < 4.21f);
            assert_clear(at, dice);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_falls_lands_and_stands_with_no_speed_building_up),
        cmocka_unit_test(it_slides_along_a_wall_of_blocks_and_over_tiles_at_full_speed),
        cmocka_unit_test(it_comes_to_rest_in_a_corner_of_any_angle),
        cmocka_unit_test(it_climbs_a_step_of_its_step_height_and_none_higher),
        cmocka_unit_test(it_keeps_to_stairs_both_ways_and_falls_from_a_ledge),
        cmocka_unit_test(it_stands_on_and_walks_over_slopes_up_to_its_limit),
        cmocka_unit_test(it_cannot_climb_a_steeper_slope_and_slides_down_one),
        cmocka_unit_test(it_stands_where_it_is_wedged_between_two_steep_slopes),
        cmocka_unit_test(a_jump_leaves_the_ground_and_a_ceiling_ends_it),
        cmocka_unit_test(it_goes_under_a_lintel_that_just_clears_its_head),
        cmocka_unit_test(stop_at_edges_slides_along_a_drop_but_crosses_steps_and_cracks),
        cmocka_unit_test(it_takes_a_step_at_any_angle_and_slides_along_one_that_is_too_high),
        cmocka_unit_test(stop_at_edges_keeps_a_wanderer_on_a_tilted_island_and_never_traps_it),
        cmocka_unit_test(nothing_stops_or_pulls_down_a_no_clip_mover),
        cmocka_unit_test(with_nothing_solid_but_its_own_child_it_moves_freely),
        cmocka_unit_test(it_passes_through_nothing_at_any_speed),
        cmocka_unit_test(it_gets_out_of_a_floor_or_wall_that_it_starts_in),
        cmocka_unit_test(it_rides_a_floor_that_moves_before_or_after_it),
        cmocka_unit_test(a_moving_wall_pushes_it_and_a_masked_one_does_not_stop_it),
        cmocka_unit_test(numbers_that_are_not_finite_move_nothing_and_harm_nothing),
        cmocka_unit_test(its_hitbox_follows_its_capsule_unless_it_was_given_one),
        cmocka_unit_test(no_random_walk_ends_inside_a_solid_or_outside_the_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
