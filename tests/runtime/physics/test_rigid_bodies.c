// Rigid bodies: against school physics, in stacks, at speed, asleep, and as scripts hear of them.
#include "support/bodies.h"

#include "runtime/physics/rigid/solver.h"

static const double g = 980;

typedef struct {
    LtScript script;
    int hits, enters, leaves;
    LtContact last;
    bool vanishes;
} Ear;

static void ear_hit(Ear *self, const LtContact *contact) {
    self->hits++;
    self->last = *contact;
    if (self->vanishes) {
        lt_node_destroy(lt_node(self));
    }
}

static void ear_enter(Ear *self, LtNode *other G_GNUC_UNUSED) {
    self->enters++;
}

static void ear_leave(Ear *self, LtNode *other G_GNUC_UNUSED) {
    self->leaves++;
}

LT_SCRIPT(Ear, .hit = ear_hit, .enter = ear_enter, .leave = ear_leave);

static Ear *listen_to(const char *name) {
    return lt_node_add_script(play_node(name), Ear);
}

static void play_weightless(const char *nodes) {
    play_settings("[physics]\ngravity = [0, 0]\n");
    play_nodes("%s", nodes);
}

static int restore_gravity(void **state G_GNUC_UNUSED) {
    play_settings("");
    return 0;
}

TEST(a_body_falls_as_far_as_half_g_t_squared) {
    play_nodes(CRATE("A", "") BALL("B", "position='50 0' gravity_scale='0.5'")
                   CRATE("C", "position='99 0' damping='2'"));
    play_steps(60);
    assert_about(body_named("A")->node.position.y, g / 2, g / 200);
    assert_about(body_named("A")->velocity.y, g, 0.1);
    assert_about(body_named("B")->velocity.y, g / 2, 0.1);
    assert_about(body_named("C")->velocity.y, g / 2 * (1 - exp(-2)), 5);
}

#define RAMP(degrees)                                                                              \
    "<node kind='SolidBody' rotation='0 0 " degrees                                                \
    "'>" COLLIDER(POINTS("-4000 0; 4000 0; 4000 50; -4000 50")) "</node>"

TEST(a_disc_rolls_down_a_ramp_at_two_thirds_of_a_blocks_rate) {
    play_nodes(RAMP("30") BALL("Disc", "position='4 -6.928'"));
    play_steps(60);
    const LtRigidBody *disc = body_named("Disc");
    assert_about(lt_vec2_length(disc->velocity), g * 0.5 * 2 / 3, 3);
    assert_about(lt_radians(disc->spin) * 8, lt_vec2_length(disc->velocity), 3);
}

TEST(a_block_slips_once_the_slope_is_steeper_than_its_friction) {
    for (int degrees = 29; degrees <= 33; degrees += 4) { // The tangent of 31 is 0.6.
        LtVec2 place = lt_vec2_rotate(lt_vec2(0, -4), (float)degrees);
        play_nodes(RAMP("%d") "<node kind='RigidBody' name='Block' hitbox='16 8' position='%g %g' "
                              "rotation='0 0 %d'/>",
                   degrees, place.x, place.y, degrees);
        play_steps(120);
        double angle = degrees * M_PI / 180;
        assert_about(lt_vec2_length(body_named("Block")->velocity),
                     fmax(2 * g * (sin(angle) - 0.6 * cos(angle)), 0), 1);
        assert_true(degrees > 31 ||
                    lt_vec2_distance(lt_xy(play_node("Block")->position), place) < 0.1);
    }
}

TEST(a_collision_keeps_momentum_and_as_much_speed_as_the_bounce_says) {
    for (int tenths = 0; tenths <= 10; tenths += 5) {
        play_weightless(format(BALL("A", "velocity='300 0' bounce='%g'")
                                   BALL("B", "position='101 0' density='3'"),
                               tenths / 10.0));
        play_steps(40);
        float a = body_named("A")->velocity.x, b = body_named("B")->velocity.x;
        assert_about(a + 3 * b, 300, 0.01);
        assert_about(b - a, 30 * tenths, 0.5);
    }
}

TEST(a_ball_that_loses_nothing_comes_back_as_high) {
    play_nodes(GROUND BALL("Ball", "position='0 -208' bounce='1'"));
    play_steps(400);
    float highest = 0;
    for (int i = 0; i < 90; i++) {
        play_steps(1);
        highest = fminf(highest, play_node("Ball")->position.y);
    }
    assert_about(highest, -208, 12);
}

TEST(mass_is_density_times_area_for_any_shape) {
    play_weightless(CRATE("Box", "density='2'") BALL(
        "Ball", "position='50 0'") "<node kind='RigidBody' name='L' "
                                   "position='100 0'>" COLLIDER(
                                       POINTS("0 0; 10 0; 10 20; 20 20; 20 30; 0 "
                                              "30")) "</node>"
                                                     "<node kind='RigidBody' "
                                                     "name='Pill' position='200 "
                                                     "0'>" COLLIDER(POINTS("-10 0; 10 0")
                                                                        RADIUS(5)) "</node>"
                                                                                   "<node "
                                                                                   "kind='"
                                                                                   "RigidBody' "
                                                                                   "name='Two' "
                                                                                   "position='"
                                                                                   "300 0' "
                                                                                   "hitbox='10 "
                                                                                   "10'><node "
                                                                                   "body='"
                                                                                   "solid' "
                                                                                   "hitbox='10 "
                                                                                   "10' "
                                                                                   "position='"
                                                                                   "20 "
                                                                                   "0'/><node "
                                                                                   "hitbox='99 "
                                                                                   "99'/></"
                                                                                   "node>");
    assert_about(lt_body_mass(body_named("Box")), 512, 1e-3);
    assert_about(lt_body_inertia(body_named("Box")), 512 * 512 / 12.0, 0.1);
    assert_about(lt_body_mass(body_named("Ball")), 64 * M_PI, 1e-3);
    assert_about(lt_body_mass(body_named("L")), 400, 1e-2);
    assert_about(lt_body_center(body_named("L")).x, 107.5, 1e-3);
    assert_about(lt_body_center(body_named("L")).y, 17.5, 1e-3);
    assert_about(lt_body_mass(body_named("Pill")), 200 + 25 * M_PI, 0.5);
    assert_about(lt_body_center(body_named("Two")).x, 310, 1e-3);
    body_named("L")->spin = 90;
    play_steps(60); // It turns about its centre of mass.
    assert_about(lt_body_center(body_named("L")).x, 107.5, 0.01);
    assert_about(play_node("L")->rotation.z, 90, 0.01);
}

TEST(forces_last_a_step_and_impulses_act_at_once) {
    play_weightless(CRATE("A", "") CRATE("B", "position='99 0'")
                        CRATE("C", "position='199 0' fixed_rotation='true'"));
    lt_body_apply_force(body_named("A"), lt_vec2(256 * 60, 0));
    lt_body_apply_impulse_at(body_named("B"), lt_vec2(2560, 0), lt_vec2(99, -8));
    lt_body_apply_force_at(body_named("C"), lt_vec2(1e5f, 0), lt_vec2(199, -8));
    assert_about(body_named("B")->velocity.x, 10, 1e-4);
    assert_about(lt_radians(body_named("B")->spin), 2560 * 8 / (256 * 512 / 12.0), 1e-4);
    play_steps(5);
    assert_about(body_named("A")->velocity.x, 1, 1e-4);
    assert_true(play_node("C")->rotation.z == 0 && body_named("C")->velocity.x > 0);
}

TEST(a_tower_of_twenty_stands_whether_or_not_it_may_sleep) {
    for (int round = 0; round < 4; round++) {
        float side = round % 2 ? 16 : 48;
        LtRigidBody *top = NULL;
        play_nodes(GROUND);
        for (int i = 0; i < 20; i++) {
            top = add_crate((float)(i % 3 - 1) / 2, -side * ((float)i + 0.5f), side, side);
            top->can_sleep = round < 2;
        }
        play_steps(900);
        assert_about(top->node.position.x, 0, 2);
        assert_about(top->node.position.y, -side * 19.5, 1);
        assert_true(top->asleep == top->can_sleep && lt_vec2_length(top->velocity) < 0.5f);
    }
}

TEST(a_box_bears_one_a_hundred_times_its_mass) {
    play_nodes(GROUND
               "<node kind='RigidBody' name='Light' hitbox='32 32' position='0 -16'/><node "
               "kind='RigidBody' name='Heavy' hitbox='32 32' position='2 -50' density='100'/>");
    play_steps(600);
    assert_about(play_node("Light")->position.x, 0, 1);
    assert_about(play_node("Heavy")->position.y, -48, 2);
    assert_true(body_named("Heavy")->asleep);
}

TEST(nothing_passes_through_a_thin_wall_or_another_body_at_any_speed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int round = 0; round < 60; round++) {
        double speed = 300 * pow(10, g_rand_double_range(random, 0, 4)),
               spin = g_rand_double_range(random, -3000, 3000);
        const char *const walls[] = {
            BLOCK("500 0", "0.5 9000"), POLYGON("500 -4000; 501 4000"),
            "<node kind='RigidBody' name='Wall' position='500 0' hitbox='2 9000' density='1000'/>"};
        play_weightless(walls[round % 3]);
        LtRigidBody *shot = round % 2 ? add_ball(0, 0, 1.5f) : add_crate(0, 0, 12, 2);
        shot->velocity =
            lt_vec2_rotate(lt_vec2((float)speed, 0), (float)g_rand_double_range(random, -30, 30));
        shot->spin = (float)spin;
        for (int i = 0; i < 130 && fabsf(shot->node.position.y) < 3000; i++) {
            assert_true(shot->node.position.x <
                        (round % 3 == 2 ? play_node("Wall")->position.x + 1 : 501));
            play_steps(1);
        }
    }
    play_weightless(BALL("A", "velocity='90000 0'")
                        BALL("B", "position='1000 0' velocity='-70000 0'"));
    play_steps(3);
    assert_true(play_node("A")->position.x < play_node("B")->position.x);
    assert_about(body_named("A")->velocity.x + body_named("B")->velocity.x, 20000, 1);
}

TEST(a_box_and_a_ball_glide_over_seams) {
    GString *floor = g_string_new(NULL);
    for (int i = 0; i < 80; i++) {
        g_string_append_printf(floor,
                               i % 3 ? BLOCK("%d 8", "16 16")
                                     : "<node kind='SolidBody' position='%d 8'>" COLLIDER(
                                           POINTS("-8 -8; 8 -8; 8 8; -8 8")) "</node>",
                               16 * i);
    }
    for (int speed = 40; speed < 1000; speed *= 3) {
        play_nodes("%s" CRATE("Box", "position='0 -8' friction='0' velocity='%d 0'")
                       BALL("Ball", "position='40 -8' friction='0' velocity='%d 0'"),
                   floor->str, speed, speed);
        for (int i = 0; i < 120; i++) {
            play_steps(1);
            assert_about(body_named("Box")->velocity.x, speed, 0.5);
            assert_about(body_named("Ball")->velocity.x, speed, 0.5);
            assert_about(play_node("Ball")->position.y, -8, 0.1);
        }
    }
    g_string_free(floor, TRUE);
}

TEST(a_concave_cup_holds_a_ball_and_a_one_way_floor_only_from_above) {
    play_nodes(GROUND "<node kind='RigidBody' name='Cup'>" COLLIDER(POINTS(
        "-30 0; -30 -40; -20 -40; -20 "
        "-10; 20 -10; 20 -40; 30 -40; "
        "30 0")) "</node>" BALL("Ball",
                                "position='3 -90'") "<node kind='OneWayBody' position='200 -50' "
                                                    "hitbox='80 "
                                                    "4'/>" CRATE(
                                                        "Up",
                                                        "position='200 -8' velocity='0 -450'"));
    play_steps(200);
    assert_about(play_node("Ball")->position.y, -18, 0.2);
    assert_about(play_node("Up")->position.y, -60, 0.2);
}

TEST(a_solid_that_moves_carries_and_pushes_bodies) {
    play_nodes(
        GROUND
        "<node kind='MovingBody' name='Lift' position='0 -100' hitbox='80 10' velocity='30 "
        "-30'/>" CRATE(
            "Rider",
            "position='0 -113'") "<node kind='MovingBody' name='Ram' position='300 -20' hitbox='4 "
                                 "40' velocity='1500 0'/>" CRATE("Struck", "position='1500 -8'"));
    play_steps(120);
    assert_about(play_node("Rider")->position.x, play_node("Lift")->position.x, 2);
    assert_about(play_node("Rider")->position.y, play_node("Lift")->position.y - 13, 0.2);
    assert_true(play_node("Struck")->position.x > play_node("Ram")->position.x);
}

static void settle_stack(void) {
    play_nodes("<node kind='SolidBody' name='Shelf' position='0 5' hitbox='60 10'/>" CRATE(
        "Low", "position='0 -8'") CRATE("High", "position='0 -24'"));
    play_steps(60);
    assert_true(body_named("Low")->asleep && body_named("High")->asleep);
}

TEST(a_sleeping_stack_wakes_at_any_change_to_it_or_around_it) {
    for (int change = 0; change < 9; change++) {
        settle_stack();
        LtVec3 rest = play_node("High")->position;
        play_steps(5);
        assert_memory_equal(&rest, &play_node("High")->position, sizeof rest);
        LtRigidBody *low = body_named("Low");
        switch (change) {
        case 0:
            lt_node_destroy(play_node("Shelf"));
            break;
        case 1:
            lt_node_destroy(&low->node);
            break;
        case 2:
            low->node.position.x = 900;
            break;
        case 3:
            play_node("Shelf")->position.y = 300;
            break;
        case 4:
            play_node("Shelf")->collision_layer = 0;
            break;
        case 5:
            low->node.hitbox.y = 4;
            break;
        case 6:
            lt_body_apply_impulse(low, lt_vec2(0, -2e5f));
            break;
        case 7:
            add_ball(-60, -24, 6)->velocity = lt_vec2(900, 0);
            break;
        default:
            body_named("High")->gravity_scale = -1;
        }
        play_steps(15);
        assert_true(lt_vec3_distance(rest, play_node("High")->position) > 2);
    }
}

TEST(a_hit_tells_both_sides_its_point_normal_and_impulse_once) {
    play_nodes(GROUND BALL("Ball", "position='30 -108'"));
    Ear *ball = listen_to("Ball"), *ground = listen_to("Ground");
    play_steps(120);
    assert_true(ball->hits == 1 && ground->hits == 1 && !ball->enters && !ground->enters);
    assert_ptr_equal(ball->last.other, play_node("Ground"));
    assert_ptr_equal(ground->last.other, play_node("Ball"));
    assert_true(ball->last.normal.y == -1 && ground->last.normal.y == 1);
    assert_about(ball->last.point.x, 30, 0.01);
    assert_about(ball->last.point.y, 0, 0.5);
    assert_about(ball->last.speed, sqrt(2 * g * 100), 20);
    assert_about(ball->last.impulse, 64 * M_PI * sqrt(2 * g * 100), 64 * M_PI * 30);
    LtContact contacts[4];
    assert_int_equal(lt_node_get_contacts(play_node("Ground"), contacts, 4), 1);
    assert_about(contacts[0].impulse * 60, 64 * M_PI * g, 64 * M_PI * 10); // Its weight.
}

TEST(a_hit_may_destroy_and_the_other_side_still_hears) {
    play_weightless(BALL("Shot", "velocity='5000 0'") CRATE("Target", "position='200 0'"));
    listen_to("Shot")->vanishes = true;
    Ear *target = listen_to("Target");
    play_steps(10);
    assert_true(target->hits == 1 && !lt_node_find(NULL, "Shot"));
}

TEST(a_body_enters_a_trigger_by_its_shape_at_any_speed) {
    play_weightless(
        BALL("Near", "position='14 14'")
            BALL("Shot", "position='-500 0' velocity='20000 0'") "<node name='Zone'>" COLLIDER(
                RADIUS(10)) "</node>");
    Ear *near = listen_to("Near"), *shot = listen_to("Shot");
    play_node("Near")->collision_layer = play_node("Shot")->collision_layer = 2;
    play_node("Near")->collision_mask = play_node("Shot")->collision_mask = 1;
    play_steps(5);
    assert_true(near->enters == 0 && shot->enters == 1 && shot->leaves == 1);
    play_node("Near")->position.x = 5;
    play_steps(1);
    assert_int_equal(near->enters, 1);
}

TEST(a_body_below_a_turned_and_scaled_parent_or_another_body_falls_in_the_world) {
    play_nodes("<node position='40 9' rotation='0 0 70' scale='-2 2'>" CRATE(
        "A", "position='5 5' spin='30'") "</node>"
                                         "<node kind='RigidBody' hitbox='4 4' position='900 0' "
                                         "velocity='200 0' spin='99'>" CRATE(
                                             "B", "position='0 -50'") "</node>");
    LtVec2 a = lt_node_world_position(play_node("A")), b = lt_node_world_position(play_node("B"));
    play_steps(60);
    assert_about(lt_node_world_position(play_node("A")).x, a.x, 0.05);
    assert_about(lt_node_world_position(play_node("A")).y, a.y + g / 2, 3);
    assert_about(play_node("A")->rotation.z, -30, 0.01);
    assert_about(lt_node_world_position(play_node("B")).x, b.x, 0.1);
    assert_about(lt_body_mass(body_named("A")), 1024, 0.01);
}

TEST(a_number_that_is_not_finite_is_warned_of_and_spreads_to_no_other_body) {
    settle_stack();
    body_named("High")->velocity.x = NAN;
    add_crate(NAN, 0, 8, 8);
    play_steps(10);
    assert_contains(play_log(), "'High' has stopped");
    assert_contains(play_log(), "position is not a finite number");
    assert_about(play_node("Low")->position.y, -8, 0.1);
}

// A heap in a bowl that is itself a body, which so touches more than there are colours.
static const char *heap_after(unsigned lanes) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    solver_limit_lanes(lanes);
    play_nodes(GROUND "<node kind='RigidBody'>" COLLIDER(POINTS(
        "-400 0; -400 -200; -390 -200; -390 -9; 390 -9; 390 -200; 400 -200; 400 0")) "</node>");
    for (int i = 0; i < 300; i++) {
        float x = (float)(i % 75 * 10 - 370), y = -20 - 11 * floorf((float)i / 75);
        (i % 2 ? add_ball(x, y, 4.5f) : add_crate(x + 1, y, 8, 7))->bounce = (float)(i % 3) / 4;
    }
    play_steps(90);
    LT_EACH (LtRigidBody, body) {
        g_checksum_update(sum, (const guchar *)&body->node.position, 2 * sizeof(LtVec3));
        g_checksum_update(sum, (const guchar *)&body->velocity, 3 * sizeof(float));
        assert_true(body->node.position.y < 1);
    }
    solver_limit_lanes(0);
    return format("%s", g_checksum_get_string(sum));
}

TEST(every_width_of_vector_gives_the_same_bits) {
    const char *narrow = heap_after(4);
    assert_string_equal(heap_after(8), narrow);
    assert_string_equal(heap_after(16), narrow);
}

TEST(a_shape_that_is_missing_or_tangled_is_warned_of) {
    play_nodes("<node kind='RigidBody'/>" POLYGON("0 0; 9 9; 9 0; 0 9") "<node>" COLLIDER(
        "") "</node><node kind='PinJoint'/>");
    assert_contains(play_log(), "this RigidBody has no shape");
    assert_contains(play_log(), "crosses itself");
    assert_contains(play_log(), "this Collider has no shape");
    assert_contains(play_log(), "this joint holds nothing");
}

TEST(a_blow_runs_through_a_row_of_balls_however_slow_it_is) {
    for (int speed = 10; speed <= 250; speed *= 5) {
        play_nodes("%s", "");
        LtRigidBody *balls[4];
        for (int i = 0; i < 4; i++) {
            balls[i] = add_ball(i ? 20.0f * (float)i : -5, 0, 10);
            balls[i]->bounce = 1;
            balls[i]->gravity_scale = balls[i]->friction = 0;
        }
        balls[0]->velocity.x = (float)speed;
        play_steps(60);
        for (int i = 0; i < 4; i++) {
            assert_about(balls[i]->velocity.x, i == 3 ? speed : 0, 0.02 * speed);
        }
    }
}

TEST(a_box_that_lands_flat_on_a_narrow_post_stays_there) {
    play_nodes(BLOCK("0 7", "12 14"));
    LtRigidBody *box = add_crate(0, -280, 40, 40);
    play_steps(240);
    assert_about(box->node.position.x, 0, 0.5);
    assert_about(box->node.position.y, -20, 0.5);
}

typedef struct {
    LtCharacterMover mover;
    int hits;
} Pusher;

static void pusher_update(Pusher *self, float dt) {
    self->mover.velocity.x = 100;
    lt_move_and_slide(&self->mover, dt);
}

static void pusher_hit(Pusher *self, const LtContact *contact) {
    self->hits += contact->normal.x < -0.9f && contact->speed > 0;
}

LT_NODE_TYPE(Pusher, LtCharacterMover, .update = pusher_update, .hit = pusher_hit);

TEST(a_mover_that_pushes_a_body_hits_it_once_wherever_it_starts) {
    for (int i = 0; i < 10; i++) {
        play_nodes("<node kind='Pusher' hitbox='12 12' top_down='true'/>");
        LtRigidBody *ball = add_ball(50 + 0.17f * (float)i, 0, 8);
        ball->gravity_scale = 0;
        ball->damping = 3;
        play_steps(90);
        assert_int_equal(lt_find(Pusher)->hits, 1);
    }
}

TEST(a_query_that_ignores_a_body_ignores_its_parts) {
    play_nodes("<node kind='RigidBody' name='Whole'>" BLOCK("20 0", "8 8") "</node>");
    assert_non_null(lt_ray_cast(.to = {40, 0}).node);
    assert_null(lt_ray_cast(.to = {40, 0}, .ignore = play_node("Whole")).node);
}

TEST(a_turn_that_does_nothing_is_warned_of) {
    play_nodes(
        "<node kind='SolidBody' hitbox='80 8' rotation='0 0 30'/>" CRATE("A", "rotation='30'"));
    assert_contains(play_log(), "a hitbox stays upright");
    assert_contains(play_log(), "write 0 0 30");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_falls_as_far_as_half_g_t_squared),
        cmocka_unit_test(a_disc_rolls_down_a_ramp_at_two_thirds_of_a_blocks_rate),
        cmocka_unit_test(a_block_slips_once_the_slope_is_steeper_than_its_friction),
        cmocka_unit_test_teardown(a_collision_keeps_momentum_and_as_much_speed_as_the_bounce_says,
                                  restore_gravity),
        cmocka_unit_test(a_ball_that_loses_nothing_comes_back_as_high),
        cmocka_unit_test_teardown(mass_is_density_times_area_for_any_shape, restore_gravity),
        cmocka_unit_test_teardown(forces_last_a_step_and_impulses_act_at_once, restore_gravity),
        cmocka_unit_test(a_tower_of_twenty_stands_whether_or_not_it_may_sleep),
        cmocka_unit_test(a_box_bears_one_a_hundred_times_its_mass),
        cmocka_unit_test_teardown(nothing_passes_through_a_thin_wall_or_another_body_at_any_speed,
                                  restore_gravity),
        cmocka_unit_test(a_box_and_a_ball_glide_over_seams),
        cmocka_unit_test(a_concave_cup_holds_a_ball_and_a_one_way_floor_only_from_above),
        cmocka_unit_test(a_solid_that_moves_carries_and_pushes_bodies),
        cmocka_unit_test(a_sleeping_stack_wakes_at_any_change_to_it_or_around_it),
        cmocka_unit_test(a_hit_tells_both_sides_its_point_normal_and_impulse_once),
        cmocka_unit_test_teardown(a_hit_may_destroy_and_the_other_side_still_hears,
                                  restore_gravity),
        cmocka_unit_test_teardown(a_body_enters_a_trigger_by_its_shape_at_any_speed,
                                  restore_gravity),
        cmocka_unit_test(
            a_body_below_a_turned_and_scaled_parent_or_another_body_falls_in_the_world),
        cmocka_unit_test(a_number_that_is_not_finite_is_warned_of_and_spreads_to_no_other_body),
        cmocka_unit_test(every_width_of_vector_gives_the_same_bits),
        cmocka_unit_test(a_shape_that_is_missing_or_tangled_is_warned_of),
        cmocka_unit_test(a_blow_runs_through_a_row_of_balls_however_slow_it_is),
        cmocka_unit_test(a_box_that_lands_flat_on_a_narrow_post_stays_there),
        cmocka_unit_test(a_mover_that_pushes_a_body_hits_it_once_wherever_it_starts),
        cmocka_unit_test(a_query_that_ignores_a_body_ignores_its_parts),
        cmocka_unit_test(a_turn_that_does_nothing_is_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
