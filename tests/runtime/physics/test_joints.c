// Joints.
#include "support/bodies.h"

static const double g = 980;

#define WITH(name, more, inside)                                                                   \
    "<node kind='RigidBody' name='" name "' hitbox='16 16' " more ">" inside "</node>"

// Between the first and the last time that it passes `middle`, going up the axis.
static double period_of(const float *value, float middle) {
    double first = 0, last = 0;
    int swings = -1;
    for (int step = 0; step < 400; step++) {
        float before = *value - middle;
        play_steps(1);
        if (before < 0 && *value >= middle) {
            last = step + before / (before - (*value - middle));
            first = ++swings ? first : last;
        }
    }
    return (last - first) / 60 / swings;
}

TEST(a_pendulum_has_the_period_that_its_length_gives) {
    const char *const joints[] = {"<node kind='PinJoint' node_a='Bob'/>",
                                  "<node kind='RopeJoint' node_a='Bob'/>",
                                  "<node kind='SpringJoint' node_a='Bob' frequency='0'/>"};
    for (int i = 0; i < 3; i++) {
        play_nodes(BALL("Bob", "position='20 199'") "%s", joints[i]);
        assert_about(period_of(&play_node("Bob")->position.x, 0), 2 * M_PI * sqrt(200 / g), 0.02);
        assert_about(lt_vec2_length(lt_xy(play_node("Bob")->position)), 200, 0.1);
    }
}

TEST(a_spring_swings_at_its_frequency_and_a_rope_goes_slack) {
    play_nodes(
        CRATE("Weight", "position='0 130' gravity_scale='0'") "<node kind='SpringJoint' "
                                                              "node_a='Weight' length='100' "
                                                              "frequency='1.5' damping='0'/>" CRATE(
                                                                  "Tied",
                                                                  "position='300 10'") "<node "
                                                                                       "kind='"
                                                                                       "RopeJoint' "
                                                                                       "name='Rope'"
                                                                                       " node_a='"
                                                                                       "Tied' "
                                                                                       "position='"
                                                                                       "300 0' "
                                                                                       "length='"
                                                                                       "150'/>");
    play_steps(15);
    assert_about(body_named("Tied")->velocity.y, g / 4, 0.1);
    assert_about(period_of(&play_node("Weight")->position.y, 100), 1 / 1.5, 0.02);
    assert_about(play_node("Tied")->position.y, 150, 0.1);
    assert_about(lt_node_as(play_node("Rope"), LtJoint)->force, 256 * g, 256 * 5);
}

TEST(a_pins_motor_turns_as_hard_as_it_may_up_to_its_limit) {
    play_nodes(WITH("Arm", "gravity_scale='0'",
                    "<node kind='PinJoint' name='Pin' position='-8 0' motor='true' "
                    "motor_speed='60' limited='true' lower='-10' upper='90'/>"));
    LtPinJoint *pin = lt_node_as(play_node("Pin"), LtPinJoint);
    pin->max_torque = 1e6f;
    play_steps(60);
    assert_about(pin->angle, 60, 1);
    play_steps(120);
    assert_about(play_node("Arm")->rotation.z, 90, 0.5);
    assert_about(lt_node_world_position(&pin->joint.node).x, -8, 0.05);
    assert_true(body_named("Arm")->asleep);
    pin->motor_speed = -600; // That wakes it.
    pin->max_torque = lt_body_inertia(body_named("Arm")) + 256 * 64;
    play_steps(30);
    assert_about(lt_radians(body_named("Arm")->spin), -0.5, 0.02);
}

TEST(a_slider_keeps_to_its_axis_and_its_limits) {
    play_nodes(WITH("Car", "",
                    "<node kind='SliderJoint' name='Rail' rotation='0 0 30' limited='true' "
                    "lower='-20' upper='100'/>"));
    LtSliderJoint *rail = lt_node_as(play_node("Rail"), LtSliderJoint);
    lt_body_apply_impulse_at(body_named("Car"), lt_vec2(0, 3e4f), lt_vec2(8, 8));
    play_steps(120);
    assert_about(play_node("Car")->position.x, 100 * cos(M_PI / 6), 0.1);
    assert_about(play_node("Car")->position.y, 50, 0.1);
    assert_about(play_node("Car")->rotation.z, 0, 0.1);
    rail->motor = true;
    rail->motor_speed = -30;
    play_steps(60);
    assert_about(rail->travel, 70, 0.1);
}

TEST(a_weld_holds_until_it_breaks_and_the_joined_pass_through_each_other) {
    play_nodes(WITH("Post", "", "<node kind='WeldJoint'/>")
                   WITH("Beam", "position='12 0'",
                        "<node kind='WeldJoint' name='Weld' position='-4 0' node_b='/Post'/>"));
    play_steps(90);
    assert_about(play_node("Beam")->position.x, 12, 0.1);
    assert_about(play_node("Beam")->position.y, 0, 0.3);
    lt_node_as(play_node("Weld"), LtJoint)->break_force = 256 * 2000;
    body_named("Beam")->gravity_scale = 4;
    play_steps(30);
    assert_null(lt_node_find(NULL, "Weld"));
    assert_true(play_node("Beam")->position.y > 100);
}

#define WHEEL(x)                                                                                   \
    "<node kind='RigidBody' position='" x " 12' friction='1'>" COLLIDER(                           \
        RADIUS(10)) "<node kind='WheelJoint' node_b='/Car' motor='true' motor_speed='720' "        \
                    "max_torque='4e6'/></node>"

TEST(a_car_rides_on_its_springs_at_the_speed_of_its_wheels) {
    play_nodes(GROUND "<node kind='RigidBody' name='Car' position='0 -22' hitbox='70 12'>" WHEEL(
        "-25") WHEEL("25") "</node>");
    play_steps(240);
    assert_about(body_named("Car")->velocity.x, 4 * M_PI * 10, 2);
    assert_about(play_node("Car")->position.y, -22 + g / pow(2 * M_PI * 3, 2), 0.5);
}

TEST(a_chain_of_fifty_links_swings_and_keeps_its_length) {
    play_nodes("<node/>");
    LtRigidBody *link = NULL;
    for (int i = 0; i < 50; i++) {
        LtRef before = lt_node_ref((LtNode *)link);
        link = add_crate(8 + 16.0f * (float)i, 0, 16, 4);
        link->damping = 0.5f;
        LtJoint *pin = lt_node_as(lt_node_spawn(&link->node, "PinJoint"), LtJoint);
        pin->node.position.x = -8;
        pin->node_b = before;
    }
    for (int i = 0; i < 900; i++) {
        play_steps(1);
        assert_true(lt_vec2_length(lt_xy(link->node.position)) < 792 * 1.06);
    }
    assert_about(link->node.position.y, 792 * 1.01, 792 * 0.015);
}

TEST(a_joint_follows_a_node_that_moves_and_lets_go_of_one_that_has_gone) {
    play_nodes("<node kind='MovingBody' name='Crane' velocity='60 0'/>" BALL(
        "Load", "position='0 50' damping='3'") "<node kind='PinJoint' name='Pin' node_a='Load' "
                                               "node_b='Crane'/>");
    play_steps(180);
    assert_about(play_node("Pin")->position.x, 179,
                 0.1); // It took hold after the crane's first step.
    assert_about(lt_vec3_distance(play_node("Load")->position, play_node("Pin")->position), 50,
                 0.1);
    lt_node_destroy(play_node("Crane"));
    play_steps(60);
    assert_true(play_node("Load")->position.y > 150);
}

TEST(the_pointer_drags_a_body_by_where_it_took_hold) {
    play_nodes("<node kind='SolidBody' position='100 150' hitbox='400 20'/>" CRATE(
        "Box", "position='50 132'") "<node kind='DragJoint'/>");
    play_steps(60);
    play_input()->frame.pointer = lt_vec2(50, 126);
    input_buffer_set(play_input(), control_named("MouseLeft"), true);
    play_steps(2);
    play_input()->frame.pointer = lt_vec2(150, 40);
    play_steps(180);
    assert_about(play_node("Box")->position.x, 150, 1);
    assert_about(play_node("Box")->position.y, 46, 1.5);
    input_buffer_set(play_input(), control_named("MouseLeft"), false);
    play_steps(90);
    assert_about(play_node("Box")->position.y, 132, 0.2);
}

TEST(a_motor_of_any_strength_stops_at_the_limits) {
    play_nodes(
        "<node kind='RigidBody' name='Arm' hitbox='60 8'><node kind='PinJoint' position='-30 0' "
        "motor='true' motor_speed='900' limited='true' lower='-30' upper='30'/></node>"
        "<node kind='RigidBody' position='0 200' hitbox='8 8'><node kind='SliderJoint' "
        "motor='true' motor_speed='200' limited='true' upper='50'/></node>");
    play_steps(120);
    assert_about(lt_find(LtPinJoint)->angle, 30, 0.2);
    assert_about(lt_find(LtSliderJoint)->travel, 50, 0.2);
    lt_find(LtPinJoint)->motor_speed = -900;
    lt_find(LtPinJoint)->max_torque = 1e12f;
    play_steps(120);
    assert_about(lt_find(LtPinJoint)->angle, -30, 0.2);
}

TEST(a_rope_below_a_body_hangs_it_from_where_it_began) {
    play_nodes("<node kind='RigidBody' name='Lamp' position='50 0' hitbox='8 8' damping='3'>"
               "<node kind='RopeJoint' position='-60 -80'/></node>");
    play_steps(600);
    assert_about(play_node("Lamp")->position.x, -10, 1);
    assert_about(play_node("Lamp")->position.y, 20, 0.5);
}

TEST(a_joint_that_is_attached_again_holds_its_body_where_that_was_put) {
    play_nodes("<node kind='RigidBody' name='Arm' hitbox='60 8'><node kind='PinJoint'/></node>");
    play_steps(5);
    lt_node_teleport(play_node("Arm"), lt_vec2(100, 50));
    lt_joint_attach(lt_find(LtJoint));
    play_steps(30);
    assert_about(play_node("Arm")->position.x, 100, 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pendulum_has_the_period_that_its_length_gives),
        cmocka_unit_test(a_spring_swings_at_its_frequency_and_a_rope_goes_slack),
        cmocka_unit_test(a_pins_motor_turns_as_hard_as_it_may_up_to_its_limit),
        cmocka_unit_test(a_slider_keeps_to_its_axis_and_its_limits),
        cmocka_unit_test(a_weld_holds_until_it_breaks_and_the_joined_pass_through_each_other),
        cmocka_unit_test(a_car_rides_on_its_springs_at_the_speed_of_its_wheels),
        cmocka_unit_test(a_chain_of_fifty_links_swings_and_keeps_its_length),
        cmocka_unit_test(a_joint_follows_a_node_that_moves_and_lets_go_of_one_that_has_gone),
        cmocka_unit_test(the_pointer_drags_a_body_by_where_it_took_hold),
        cmocka_unit_test(a_motor_of_any_strength_stops_at_the_limits),
        cmocka_unit_test(a_rope_below_a_body_hangs_it_from_where_it_began),
        cmocka_unit_test(a_joint_that_is_attached_again_holds_its_body_where_that_was_put),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
