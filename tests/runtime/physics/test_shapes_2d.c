// Colliders, as movers, triggers, rays and queries find them.
#include "support/bodies.h"

typedef struct {
    LtCharacterMover mover;
    float pace;
    int enters;
} Walker;

static void walker_update(Walker *self, float dt) {
    self->mover.velocity.x = self->pace;
    self->mover.velocity.y += self->mover.top_down ? 0 : 980 * dt;
    lt_move_and_slide(&self->mover, dt);
}

static void walker_enter(Walker *self, LtNode *other) {
    self->enters += !other->body;
}

LT_NODE_TYPE(Walker, LtCharacterMover, .exports = {LT_FIELD(Walker, pace)}, .update = walker_update, .enter = walker_enter);

// 16 by 16 with its feet at y = 0: a box, or else a circle.
static Walker *walk(bool is_round, const char *more, const char *nodes) {
    play_nodes("%s<node kind='Walker' position='0 -8' %s %s</node>", nodes, more,
               is_round ? ">" COLLIDER(RADIUS(8)) : "hitbox='16 16'>");
    return lt_find(Walker);
}

#define EACH_SHAPE(is_round) for (int is_round = 0; is_round < 2; is_round++)
#define HILL "40 0; 140 -100; 200 -100; 260 -70; 330 0"

TEST(a_mover_crosses_a_hill_at_its_own_pace_and_never_leaves_the_ground) {
    const char *const hills[] = {
        GROUND POLYGON(HILL),
        "<node kind='SolidBody'>" COLLIDER(
            POINTS("-50 0;" HILL "; 900 0") "<prop name='open' value='true'/>") "</node>",
        GROUND POLYGON("40 0; 90 -50; 90 0") POLYGON("90 -50; 140 -100; 140 0; 90 0")
            BLOCK("170 -50", "60 100") POLYGON("200 -100; 260 -70; 330 0; 200 0")};
    for (int round = 0; round < 18; round++) {
        const int paces[] = {45, 120, 700};
        int pace = paces[round / 6];
        Walker *walker = walk(round % 2, format("pace='%d'", pace), hills[round / 2 % 3]);
        for (int step = 1; walker->mover.node.position.x < 400; step++) {
            play_steps(1);
            assert_true(walker->mover.on_floor && !walker->mover.on_wall);
            assert_about(walker->mover.node.position.x, (double)step * pace / 60, 0.3);
        }
        assert_about(walker->mover.node.position.y, -8, 0.02);
    }
}

TEST(it_stands_still_on_a_slope_and_can_jump_from_it) {
    EACH_SHAPE(is_round) {
        Walker *walker = walk(is_round, "pace='120'", GROUND POLYGON(HILL));
        play_steps(45);
        walker->pace = 0;
        play_steps(1);
        LtVec3 place = walker->mover.node.position;
        play_steps(300);
        assert_about(lt_vec3_distance(place, walker->mover.node.position), 0, 0.02);
        assert_about(walker->mover.floor_normal.x, -M_SQRT1_2, 1e-3);
        walker->mover.velocity.y = -300;
        play_steps(10);
        assert_true(!walker->mover.on_floor && walker->mover.node.position.y < place.y - 30);
    }
}

TEST(what_is_too_steep_is_a_wall_that_it_slides_down) {
    EACH_SHAPE(is_round) {
        Walker *walker = walk(is_round, "pace='120'", GROUND POLYGON("40 0; 90 -100; 90 0"));
        play_steps(60);
        assert_true(walker->mover.on_wall && walker->mover.on_floor);
        assert_about(walker->mover.node.position.y, -8, 0.02);
        lt_node_teleport(lt_node(walker), lt_vec2(70, -110));
        play_steps(60);
        assert_about(walker->mover.node.position.y, -8, 0.02);
    }
}

TEST(it_steps_up_and_down_ledges_no_higher_than_its_step) {
    EACH_SHAPE(is_round) {
        Walker *walker =
            walk(is_round, "pace='60' step_height='6'",
                 GROUND BLOCK("60 0", "60 10") BLOCK("60 0", "20 20") BLOCK("150 0", "20 16"));
        for (int step = 0; step < 200; step++) {
            play_steps(1);
            assert_true(walker->mover.on_floor);
        }
        assert_about(walker->mover.node.position.x, 132, 0.1);
        assert_true(walker->mover.on_wall);
    }
}

TEST(it_drops_through_a_one_way_floor_when_asked_and_through_no_other) {
    const char *const floors[] = {
        "<node kind='OneWayBody' position='0 2' hitbox='60 4'/>",
        "<node kind='OneWayBody'>" COLLIDER(POINTS("-30 9; 30 -3")) "</node>"};
    for (int round = 0; round < 4; round++) {
        Walker *walker =
            walk(round % 2, "", format(BLOCK("0 110", "200 20") "%s", floors[round / 2]));
        play_steps(30);
        assert_true(walker->mover.node.position.y < 0 && lt_mover_drop_through(&walker->mover));
        play_steps(60);
        assert_about(walker->mover.node.position.y, 92, 0.02);
        assert_false(lt_mover_drop_through(&walker->mover));
        walker->mover.velocity.y = -520;
        play_steps(90);
        assert_true(walker->mover.on_floor && walker->mover.node.position.y < 0);
    }
}

TEST(seen_from_above_it_slides_along_everything_and_has_no_floor) {
    EACH_SHAPE(is_round) {
        Walker *walker = walk(is_round, "pace='120' top_down='true'",
                              POLYGON("0 40; 200 -160; 200 40") BLOCK("0 -110", "900 20"));
        play_steps(40);
        assert_true(!walker->mover.on_floor && walker->mover.node.position.y < -20);
        play_steps(300);
        assert_about(walker->mover.node.position.y, -92, 0.05);
    }
}

TEST(it_pushes_a_body_that_is_light_enough_and_is_carried_by_one) {
    EACH_SHAPE(is_round) {
        Walker *walker = walk(
            is_round, "pace='60'",
            GROUND "<node kind='RigidBody' name='Box' hitbox='20 20' position='30 -10'/><node "
                   "kind='RigidBody' name='Safe' hitbox='30 30' position='120 -15' density='30'/>");
        play_steps(60);
        assert_about(walker->mover.node.position.x, 56, 5);
        play_steps(120);
        assert_about(play_node("Safe")->position.x, 120, 0.5);
        assert_about(walker->mover.node.position.x, 77, 1);

        walker = walk(is_round, "",
                      BLOCK("0 30", "4000 20") "<node kind='RigidBody' name='Sled' hitbox='60 20' "
                                               "position='0 10' friction='0' velocity='50 0'/>");
        play_steps(120);
        assert_true(walker->mover.on_floor);
        assert_about(play_node("Sled")->position.x, 100, 1);
        assert_about(walker->mover.node.position.x, play_node("Sled")->position.x, 1.5);
    }
}

TEST(its_weight_tips_a_seesaw_and_a_lift_raises_it) {
    Walker *walker =
        walk(false, "",
             BLOCK("0 40", "900 20") "<node kind='RigidBody' name='Plank' hitbox='200 6' "
                                     "position='-70 3'><node kind='PinJoint'/></node>");
    play_steps(120);
    assert_true(walker->mover.on_floor && play_node("Plank")->rotation.z > 10);
    walker = walk(false, "",
                  "<node kind='RigidBody' hitbox='60 6' position='0 3'><node kind='SliderJoint' "
                  "rotation='0 0 -90' motor='true' motor_speed='50'/></node>");
    play_steps(120);
    assert_about(walker->mover.node.position.y, -108, 0.5);
}

TEST(a_body_rests_on_its_head_and_it_gets_out_of_a_shape_that_it_is_put_in) {
    Walker *walker =
        walk(false, "", GROUND CRATE("Hat", "position='0 -60'") POLYGON("100 0; 200 -80; 300 0"));
    play_steps(120);
    assert_about(play_node("Hat")->position.y, -24, 0.3);
    lt_node_teleport(lt_node(walker), lt_vec2(160, -30));
    play_steps(2);
    assert_true(walker->mover.on_floor && walker->mover.node.position.y < -55);
}

TEST(a_trigger_is_entered_by_its_shape_even_at_speed) {
    const char *diamond = "<node position='300 -37' rotation='0 0 45' name='Zone'>" COLLIDER(
        POINTS("-14 -14; 14 -14; 14 14; -14 14")) "</node>";
    Walker *walker = walk(false, "pace='30000' top_down='true'", diamond);
    play_steps(2);
    assert_int_equal(walker->enters, 0);
    walker = walk(false, "pace='30000' top_down='true'", diamond);
    play_node("Zone")->position.y = -34;
    play_steps(2);
    assert_int_equal(walker->enters, 1);
    lt_node_teleport(lt_node(walker), lt_vec2(320, -54)); // Within the box around it.
    assert_false(lt_node_overlaps(lt_node(walker), play_node("Zone")));
    assert_about(lt_node_hitbox(play_node("Zone")).width, 28 * M_SQRT2, 1e-3);
}

#define SHAPES                                                                                     \
    "<node kind='SolidBody' name='Disc' position='100 0' scale='2 2'>" COLLIDER(RADIUS(            \
        10)) "</node>"                                                                             \
             "<node kind='SolidBody' name='Cup' position='0 100'>" COLLIDER(POINTS(                \
                 "-30 0; -20 0; -20 30; 20 30; 20 0; 30 0; 30 40; -30 40")) "</node>"              \
                                                                            "<node "               \
                                                                            "kind='RigidBody' "    \
                                                                            "name='Pill' "         \
                                                                            "position='-100 0' "   \
                                                                            "rotation='0 0 "       \
                                                                            "90'>" COLLIDER(       \
                                                                                POINTS(            \
                                                                                    "-20 0; 20 0") \
                                                                                    RADIUS(        \
                                                                                        5)) "</"   \
                                                                                            "node" \
                                                                                            ">"    \
                                                                                            "<nod" \
                                                                                            "e "   \
                                                                                            "name" \
                                                                                            "='"   \
                                                                                            "Zone" \
                                                                                            "' "   \
                                                                                            "posi" \
                                                                                            "tion" \
                                                                                            "='0 " \
                                                                                            "-100" \
                                                                                            "' "   \
                                                                                            "hitb" \
                                                                                            "ox='" \
                                                                                            "20 "  \
                                                                                            "20'/" \
                                                                                            ">"

TEST(rays_hit_each_shape_and_pass_over_the_one_that_they_start_in) {
    play_nodes(SHAPES);
    LtRayHit hit = lt_ray_cast(.from = {0, 12}, .to = {900, 12});
    assert_ptr_equal(hit.node, play_node("Disc"));
    assert_about(hit.distance, 84, 1e-3);
    assert_about(hit.normal.y, 0.6, 1e-4);
    assert_about(lt_ray_cast(.to = {0, 900}).point.y, 130, 1e-3);
    assert_about(lt_ray_cast(.from = {0, 15}, .to = {-900, 15}).point.x, -95, 1e-3);
    assert_null(lt_ray_cast(.from = {-25, 135}, .to = {90, 135}).node);
    assert_about(lt_ray_cast(.from = {-25, 110}, .to = {90, 110}).point.x, 20, 1e-3);
    lt_node_get_script(play_node("Disc"), LtCollider)->radius = 5;
    assert_null(lt_ray_cast(.from = {0, 12}, .to = {900, 12}).node);
}

TEST(shapes_are_cast_and_asked_what_they_overlap) {
    play_nodes(SHAPES);
    assert_about(lt_shape_cast(.motion = {900, 0}, .radius = 7).distance, 73, 0.01);
    assert_about(lt_shape_cast(.motion = {0, 900}, .size = {40, 10}).distance, 125,
                 0.01); // It just fits.
    LtRayHit hit = lt_shape_cast(.motion = {0, 900}, .size = {10, 44}, .rotation = 90);
    assert_true(hit.node == play_node("Cup") && hit.normal.y < -0.999f);
    assert_about(hit.distance, 95, 0.01);
    assert_null(lt_shape_cast(.motion = {0, -900}, .radius = 3).node);
    assert_non_null(lt_shape_cast(.motion = {0, -900}, .radius = 3, .triggers = true).node);
    LtNode *found[8];
    assert_int_equal(lt_shape_overlaps(found, 8, .position = {0, 110}), 0);
    assert_int_equal(lt_shape_overlaps(found, 8, .position = {25, 110}), 1);
    assert_int_equal(lt_shape_overlaps(found, 8, .radius = 140), 3);
    assert_int_equal(lt_shape_overlaps(found, 2, .radius = 140, .triggers = true), 2);
    assert_int_equal(lt_shape_overlaps(found, 8, .points = (LtVec2[]){{-99, 0}, {99, 0}, {0, -9}},
                                       .point_count = 3, .ignore = play_node("Pill")),
                     1);
}

// Whatever the shapes, a mover never ends a step inside one.
TEST(a_mover_that_runs_about_among_random_shapes_stays_out_of_them) {
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    for (int round = 0; round < 40; round++) {
        Walker *walker = walk(round % 2, round % 4 < 2 ? "step_height='4'" : "top_down='true'",
                              GROUND BLOCK("-170 0", "20 900") BLOCK("170 0", "20 900"));
        for (int i = 0; i < 14; i++) {
            LtNode *node = lt_node_spawn(NULL, "SolidBody");
            LtCollider *shape = lt_node_add_script(node, LtCollider);
            node->position = lt_vec3((float)g_rand_double_range(random, 45, 150) * (i % 2 ? 1 : -1),
                                     (float)g_rand_double_range(random, -90, 10), 0);
            shape->radius = i % 3 ? 0 : 5;
            shape->points.count = i % 3 ? 3 + i % 5 : i % 4;
            for (int k = 0; k < shape->points.count; k++) {
                shape->points.items[k] =
                    lt_vec2_rotate(lt_vec2((float)g_rand_double_range(random, 8, 28), 0),
                                   360.0f * (float)k / (float)shape->points.count + (float)i * 17);
            }
        }
        for (int step = 0; step < 300; step++) {
            if (step % 20 == 0) {
                walker->pace = (float)g_rand_double_range(random, -600, 600);
                walker->mover.velocity.y = (float)g_rand_double_range(random, -400, 200);
            }
            LtVec3 before = walker->mover.node.position;
            float most = (fabsf(walker->pace) * 4 + fabsf(walker->mover.velocity.y)) / 60 + 10;
            play_steps(1);
            LtNode *found[1];
            assert_int_equal(
                lt_shape_overlaps(found, 1, .position = lt_xy(walker->mover.node.position),
                                  .radius = round % 2 ? 7.9f : 0,
                                  .size = {round % 2 ? 0 : 15.8f, round % 2 ? 0 : 15.8f}),
                0);
            assert_true(lt_vec3_distance(before, walker->mover.node.position) < most);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mover_crosses_a_hill_at_its_own_pace_and_never_leaves_the_ground),
        cmocka_unit_test(it_stands_still_on_a_slope_and_can_jump_from_it),
        cmocka_unit_test(what_is_too_steep_is_a_wall_that_it_slides_down),
        cmocka_unit_test(it_steps_up_and_down_ledges_no_higher_than_its_step),
        cmocka_unit_test(it_drops_through_a_one_way_floor_when_asked_and_through_no_other),
        cmocka_unit_test(seen_from_above_it_slides_along_everything_and_has_no_floor),
        cmocka_unit_test(it_pushes_a_body_that_is_light_enough_and_is_carried_by_one),
        cmocka_unit_test(its_weight_tips_a_seesaw_and_a_lift_raises_it),
        cmocka_unit_test(a_body_rests_on_its_head_and_it_gets_out_of_a_shape_that_it_is_put_in),
        cmocka_unit_test(a_trigger_is_entered_by_its_shape_even_at_speed),
        cmocka_unit_test(rays_hit_each_shape_and_pass_over_the_one_that_they_start_in),
        cmocka_unit_test(shapes_are_cast_and_asked_what_they_overlap),
        cmocka_unit_test(a_mover_that_runs_about_among_random_shapes_stays_out_of_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
