// Move-and-slide, bodies, rays and overlaps. A tile is 16 units, and y points down.
#include "support/play.h"

#define DT (1.0f / LT_STEPS_PER_SECOND)
#define PER_STEP(units) ((units) * (float)LT_STEPS_PER_SECOND)

static GString *story; // "A>B " when B enters A, and "A<B " when it leaves.

#define assert_story(wanted)                                                                       \
    do {                                                                                           \
        assert_string_equal(story->str, wanted);                                                   \
        g_string_truncate(story, 0);                                                               \
    } while (0)

typedef struct {
    LtScript script;
    void (*on_enter)(LtNode *node, LtNode *other);
} Sense;

static void sense_enter(Sense *self, LtNode *other) {
    g_string_append_printf(story, "%s>%s ", lt_node_name(lt_node(self)), lt_node_name(other));
    if (self->on_enter) {
        self->on_enter(lt_node(self), other);
    }
}

static void sense_leave(Sense *self, LtNode *other) {
    g_string_append_printf(story, "%s<%s ", lt_node_name(lt_node(self)), lt_node_name(other));
}

LT_SCRIPT(Sense, .enter = sense_enter, .leave = sense_leave);

typedef struct {
    LtCharacterMover mover;
    float run, gravity;
} Hero;

static void hero_update(Hero *self, float dt) {
    self->mover.velocity.x = self->run;
    self->mover.velocity.y += self->gravity * dt;
    lt_move_and_slide(&self->mover, dt);
}

LT_NODE_TYPE(Hero, LtCharacterMover, .update = hero_update);

static LtNode *add(const char *kind, const char *name, LtRect box) {
    LtNode *node = lt_node_spawn(NULL, kind);
    lt_node_set_name(node, name);
    node->position = (LtVec3){lt_rect_center(box).x, lt_rect_center(box).y, 0};
    node->hitbox = (LtVec3){box.width, box.height, 0};
    return node;
}

static LtNode *add_solid(float x, float y, float width, float height) {
    return add("SolidBody", "Solid", (LtRect){x, y, width, height});
}

static LtNode *add_sensor(const char *name, float x, float y, float width, float height) {
    LtNode *node = add("Node", name, (LtRect){x, y, width, height});
    lt_node_add_script(node, Sense);
    return node;
}

// It is 12 x 14, and is placed by the middle of its feet.
static Hero *add_hero(float x, float feet, float gravity) {
    Hero *hero = lt_node_as(add("Hero", "Hero", (LtRect){x - 6, feet - 14, 12, 14}), Hero);
    hero->gravity = gravity;
    return hero;
}

static float x_of(const Hero *hero) {
    return hero->mover.node.position.x;
}

static float feet_of(const Hero *hero) {
    return hero->mover.node.position.y + 7;
}

// Enough nodes that bodies are found through their index.
static void crowd_the_scene(void) {
    for (int i = 0; i < 300; i++) {
        add_solid(i * 20, -5000, 16, 16);
    }
}

TEST(ten_tiles_a_step_stops_at_a_thin_floor_ceiling_and_wall) {
    add_solid(-500, 100, 1000, 0.5f);
    add_solid(-500, -100.5f, 1000, 0.5f);
    add_solid(100, -500, 0.5f, 1000);
    Hero *hero = add_hero(0, 0, 0);
    hero->mover.velocity.y = PER_STEP(160);
    play_steps(1);
    assert_float_equal(feet_of(hero), 100, 0);
    assert_true(hero->mover.on_floor && !hero->mover.on_wall && hero->mover.velocity.y == 0);

    hero->mover.velocity.y = PER_STEP(-160);
    hero->run = PER_STEP(160);
    play_steps(1);
    assert_float_equal(x_of(hero), 94, 0);
    assert_float_equal(feet_of(hero), -60, 1e-3); // It slid up the wall.
    assert_true(hero->mover.on_wall && !hero->mover.on_floor && !hero->mover.on_ceiling);
    play_steps(1);
    assert_float_equal(feet_of(hero), -86, 0);
    assert_true(hero->mover.on_ceiling);
}

TEST(ten_tiles_a_step_fires_a_thin_trigger_but_not_one_behind_a_wall) {
    add_sensor("Wire", 50, -50, 0.5f, 100);
    add_solid(100, -50, 1, 100);
    add_sensor("Safe", 120, -50, 8, 100);
    add_hero(0, 0, 0)->run = PER_STEP(160);
    play_steps(1);
    assert_story("Wire>Hero ");
    play_steps(1);
    assert_story("Wire<Hero ");
}

TEST(a_trigger_crossed_in_every_step_fires_in_every_step) {
    add_sensor("Wire", 50, -50, 1, 100);
    Hero *hero = add_hero(0, 0, 0);
    for (int i = 0; i < 3; i++) {
        hero->run = PER_STEP(i % 2 ? -160 : 160);
        play_steps(1);
    }
    assert_story("Wire>Hero Wire<Hero Wire>Hero Wire<Hero Wire>Hero ");
}

TEST(keeping_pace_inside_a_fast_trigger_is_one_visit) {
    LtMovingBody *cloud = (LtMovingBody *)add("MovingBody", "Cloud", (LtRect){0, -8, 8, 8});
    cloud->node.body = LT_BODY_TRIGGER;
    lt_node_add_script(&cloud->node, Sense);
    cloud->velocity.x = add_hero(0, 0, 0)->run = PER_STEP(100);
    play_steps(5);
    assert_story("Cloud>Hero ");
}

TEST(writing_the_position_hits_nothing_on_the_way) {
    add_sensor("Wire", 50, -50, 8, 100);
    add_solid(70, -50, 8, 100);
    Hero *hero = add_hero(0, 0, 0);
    play_steps(1);
    hero->mover.node.position.x = 200;
    play_steps(1);
    assert_story("");
    assert_float_equal(x_of(hero), 200, 0);
}

TEST(a_jump_one_pixel_short_of_a_one_way_top_falls_back_and_one_over_lands) {
    for (int spare = -1; spare <= 1; spare += 2) {
        play_nodes("%s", "");
        add_solid(-50, 0, 100, 16);
        // Gravity takes 1 unit a step from 10, so the jump is 9 + 8 + ... + 1 high.
        float top = -45 + spare;
        LtNode *ledge = add("OneWayBody", "Ledge", (LtRect){-50, top, 100, 8});
        Hero *hero = add_hero(0, 0, PER_STEP(PER_STEP(1)));
        hero->mover.velocity.y = PER_STEP(-10);
        play_steps(10);
        assert_float_equal(feet_of(hero), -45, 1e-3);
        play_steps(30);
        assert_float_equal(feet_of(hero), (spare > 0 ? top : 0), 0);
        assert_int_equal(lt_ref_get(hero->mover.floor) == ledge, spare > 0);
    }
}

TEST(a_one_way_body_does_not_stop_a_mover_from_the_side) {
    add("OneWayBody", "Ledge", (LtRect){20, -10, 16, 8});
    Hero *hero = add_hero(0, 0, 0);
    hero->run = PER_STEP(5);
    play_steps(20);
    assert_float_equal(x_of(hero), 100, 1e-3);
}

// The bits of `variant` choose among the things that must make no difference.
static void ride(int variant) {
    play_nodes("%s", "");
    if (variant & 1) {
        crowd_the_scene();
    }
    LtMovingBody *lift = (LtMovingBody *)add("MovingBody", "Lift", (LtRect){970, 500, 64, 4});
    lift->node.body = variant & 2 ? LT_BODY_SOLID : LT_BODY_ONE_WAY;
    lift->velocity = variant & 4 ? lt_vec2(411.7f, -1300.3f) : lt_vec2(13.1f, -37.3f);
    lift->seconds = 0.7f;
    Hero *hero = add_hero(1000.3f, 500, 900);
    lt_move_and_slide(&hero->mover, DT);
    if (variant & 8) {
        lt_node_reparent(&lift->node, NULL); // It is now updated after its rider.
    }
    float offset = x_of(hero) - lift->node.position.x;
    for (int step = 0; step < 1000; step++) {
        play_steps(1);
        assert_true(hero->mover.on_floor);
        assert_float_equal(feet_of(hero), lt_node_hitbox(&lift->node).y, 1e-3);
        assert_float_equal(x_of(hero) - lift->node.position.x, offset, 0.01);
    }
}

TEST(a_rider_is_grounded_in_each_of_1000_steps_and_does_not_drift) {
    for (int variant = 0; variant < 16; variant++) {
        ride(variant);
    }
}

TEST(a_rising_one_way_body_catches_a_falling_mover) {
    for (int start = 0; start < 40; start++) {
        play_nodes("%s", "");
        LtMovingBody *lift = (LtMovingBody *)add("MovingBody", "Lift", (LtRect){-30, 100, 60, 1});
        lift->node.body = LT_BODY_ONE_WAY;
        lift->velocity.y = PER_STEP(start % 4 < 2 ? -5 : -40);
        Hero *hero = add_hero(0, start * 0.77f, 900);
        if (start % 2) {
            lt_node_reparent(&lift->node, NULL);
        }
        play_steps(30);
        assert_ptr_equal(lt_ref_get(hero->mover.floor), lift);
    }
}

TEST(a_moving_solid_pushes_a_mover_however_fast_it_goes) {
    for (int speed = 1; speed < 200; speed *= 3) {
        play_nodes("%s", "");
        LtMovingBody *ram = (LtMovingBody *)add("MovingBody", "Ram", (LtRect){-20, -20, 4, 40});
        ram->velocity.x = PER_STEP(speed);
        Hero *hero = add_hero(0, 0, 0);
        play_steps(20);
        assert_float_equal(x_of(hero) - 6, ram->node.position.x + 2, 1e-2);
    }
}

static void jump_right(LtNode *node) {
    node->position.x += 100;
}

TEST(a_body_that_jumps_past_a_mover_leaves_it_alone) {
    LtMovingBody *ram = (LtMovingBody *)add("MovingBody", "Ram", (LtRect){-40, -20, 4, 40});
    ram->velocity.x = PER_STEP(1);
    Hero *hero = add_hero(0, 0, 0);
    play_steps(2);
    lt_timer_start(&ram->node, 0, jump_right);
    play_steps(2);
    assert_float_equal(ram->node.position.x, 66, 1e-3);
    assert_true(x_of(hero) == 0);
}

TEST(a_mover_put_inside_a_floor_comes_out_on_top) {
    add_solid(-16, 0, 16, 16);
    add_solid(0, 0, 16, 16);
    Hero *hero = add_hero(1, 3, 900);
    play_steps(1);
    assert_float_equal(feet_of(hero), 0, 0);
    assert_float_equal(x_of(hero), 1, 0);
}

TEST(running_along_500_tiles_catches_on_no_seam) {
    for (int i = 0; i < 500; i++) {
        add_solid(i * 16, 100.1f, 16, 16);
    }
    enum { RUNNERS = 64 };
    Hero *heroes[RUNNERS];
    for (int i = 0; i < RUNNERS; i++) {
        heroes[i] = add_hero((i % 2 ? 7990 : 10) + i / 64.0f, 100.1f, 900);
        heroes[i]->run = (i % 2 ? -1 : 1) * (480 + i * 0.031f);
    }
    for (int step = 0; step < 990; step++) {
        play_steps(1);
        for (int i = 0; i < RUNNERS; i++) {
            assert_true(heroes[i]->mover.on_floor && !heroes[i]->mover.on_wall);
        }
    }
    assert_float_equal(x_of(heroes[0]), 10 + 990 * 8, 0.5);
}

TEST(sliding_down_a_wall_of_tiles_catches_on_no_seam) {
    for (int i = 0; i < 100; i++) {
        add_solid(20.3f, i * 16, 16, 16);
    }
    Hero *hero = add_hero(14.3f, 16, 0);
    hero->run = 200;
    hero->mover.velocity.y = PER_STEP(2);
    play_steps(700);
    assert_true(hero->mover.on_wall);
    assert_float_equal(feet_of(hero), 1416, 0.1);
}

static LtRect random_box(float reach, float largest) {
    // Whole numbers make shared edges common.
    return (LtRect){floorf(lt_random_range(0, reach)), floorf(lt_random_range(0, reach)),
                    ceilf(lt_random_range(0.1f, largest)), ceilf(lt_random_range(0.1f, largest))};
}

TEST(no_move_ends_inside_a_solid_or_outside_the_walls) {
    lt_random_seed(7);
    LtNode *solids[304] = {add_solid(-21, -21, 1042, 1), add_solid(-21, 1020, 1042, 1),
                           add_solid(-21, -21, 1, 1042), add_solid(1020, -21, 1, 1042)};
    for (size_t i = 4; i < G_N_ELEMENTS(solids); i++) {
        solids[i] = add("SolidBody", "Rock", random_box(980, 24));
    }
    Hero *hero = add_hero(-10, -2, 0);
    play_steps(1);
    for (int i = 0; i < 5000; i++) {
        hero->mover.velocity = lt_vec2(lt_random_int(-3, 3) * lt_random_int(1, 60),
                                       lt_random_int(-3, 3) * lt_random_range(0, 60));
        lt_move_and_slide(&hero->mover, 1);
        for (size_t j = 0; j < G_N_ELEMENTS(solids); j++) {
            assert_false(lt_node_overlaps(&hero->mover.node, solids[j]));
        }
        assert_true(lt_rect_contains((LtRect){-20, -20, 1040, 1040},
                                     lt_vec2(x_of(hero), feet_of(hero) - 7)));
    }
}

TEST(a_velocity_that_is_not_a_number_moves_nothing_and_warns) {
    Hero *hero = add_hero(3, 0, 0);
    hero->run = NAN;
    play_steps(2);
    assert_true(x_of(hero) == 3);
    assert_int_equal(count_occurrences(play_log(), "'Hero' cannot move"), 1);
}

TEST(a_hitbox_scales_with_its_parents_and_only_its_offset_turns) {
    play_nodes("<node kind='Node' position='100 100' rotation='0 0 90' scale='2 2'>"
               "<node kind='Node' name='Fist' hitbox='10 4' hitbox_offset='5 0'/></node>");
    LtRect box = lt_node_hitbox(play_node("Fist"));
    assert_memory_equal(&box, &((LtRect){90, 106, 20, 8}), sizeof box);
}

TEST(hitboxes_meet_only_when_both_masks_accept) {
    LtNode *wall = add_solid(20, -50, 8, 100), *zone = add_sensor("Zone", 60, -50, 8, 100);
    Hero *hero = add_hero(0, 0, 0);
    hero->run = PER_STEP(100);
    hero->mover.node.collision_mask = 1;
    wall->collision_layer = 2;
    zone->collision_mask = 2;
    play_steps(1);
    assert_float_equal(x_of(hero), 100, 1e-3);
    assert_story("");

    hero->run = PER_STEP(-100);
    hero->mover.node.collision_layer = hero->mover.node.collision_mask = 3;
    play_steps(1);
    assert_float_equal(x_of(hero), 34, 0);
    assert_story("Zone>Hero ");
}

TEST(a_ray_gives_the_first_body_with_its_point_normal_and_distance) {
    add_solid(80, -10, 16, 20);
    LtNode *near = add_solid(40, -10, 16, 20), *mist = add_sensor("Mist", 10, -10, 5, 20);
    LtRayHit hit = lt_ray_cast(.to = {100, 0});
    assert_ptr_equal(hit.node, near);
    assert_true(hit.point.x == 40 && hit.point.y == 0 && hit.distance == 40);
    assert_true(hit.normal.x == -1 && hit.normal.y == 0);
    assert_ptr_equal(lt_ray_cast(.to = {100, 0}, .triggers = true).node, mist);
    assert_float_equal(lt_ray_cast(.to = {100, 0}, .ignore = near).distance, 80, 0);
    assert_float_equal(lt_ray_cast(.from = {45, 0}, .to = {100, 0}).distance, 35, 0);
    assert_null(lt_ray_cast(.to = {39, 0}).node);
    assert_null(lt_ray_cast(.to = {100, 0}, .mask = 2).node);
    assert_null(lt_ray_cast(.to = {100, NAN}).node);
}

TEST(a_ray_hits_a_one_way_body_only_from_above_and_slips_through_no_seam) {
    add("OneWayBody", "Left", (LtRect){0, 0, 16, 8});
    add("OneWayBody", "Right", (LtRect){16, 0, 16, 8});
    assert_float_equal(lt_ray_cast(.from = {16, -9}, .to = {16, 20}).normal.y, -1, 0);
    assert_float_equal(lt_ray_cast(.from = {6, -10}, .to = {26, 10}).normal.y, -1, 0);
    assert_null(lt_ray_cast(.from = {8, 20}, .to = {8, -9}).node);
    assert_null(lt_ray_cast(.from = {-9, 4}, .to = {40, 4}).node);
}

TEST(enter_and_leave_come_once_on_both_nodes_in_tree_order) {
    LtNode *a = add_sensor("A", 0, 0, 10, 10);
    add_sensor("B", 10, 0, 10, 10);
    add_sensor("C", 100, 0, 10, 10);
    play_steps(2);
    assert_story(""); // Touching is not overlapping.
    a->position.x += 0.5f;
    play_steps(3);
    assert_story("A>B B>A ");
    a->position.x = 100;
    play_steps(3);
    assert_story("A<B A>C B<A C>A ");
    a->hitbox.x = 0;
    play_steps(1);
    assert_story("A<C C<A ");
}

typedef struct {
    LtNode node;
} Eager;
LT_NODE_TYPE(Eager, LtNode, .order = -1);

TEST(enter_goes_by_order_before_tree_order) {
    add_sensor("A", 0, 0, 10, 10);
    lt_node_add_script(add("Eager", "B", (LtRect){5, 0, 10, 10}), Sense);
    play_steps(1);
    assert_story("B>A A>B ");
}

static void vanish(LtNode *node, LtNode *other G_GNUC_UNUSED) {
    lt_node_destroy(node);
}

static void kill_other(LtNode *node G_GNUC_UNUSED, LtNode *other) {
    lt_node_destroy(other);
}

static void send_other_home(LtNode *node G_GNUC_UNUSED, LtNode *other) {
    lt_node_teleport(other, lt_vec2(-100, 0));
}

TEST(a_coin_between_two_takers_is_taken_once) {
    lt_node_get_script(add_sensor("Coin", 8, 0, 4, 10), Sense)->on_enter = vanish;
    LtNode *a = add_sensor("A", 0, 0, 10, 10), *others[2];
    add_sensor("B", 10, 0, 10, 10);
    play_steps(2);
    assert_story("Coin>A A>Coin A<Coin ");
    assert_int_equal(lt_node_get_overlaps(a, others, 2), 0);
}

TEST(a_destroyed_node_gets_no_more_enter_or_leave) {
    lt_node_get_script(add_sensor("Saw", 0, 0, 10, 10), Sense)->on_enter = kill_other;
    add_sensor("Rat", 5, 0, 10, 10);
    play_steps(2);
    assert_story("Saw>Rat Saw<Rat ");
}

TEST(a_node_sent_away_by_one_enter_meets_nothing_more_at_the_old_place) {
    lt_node_get_script(add_sensor("Spike", 0, 0, 4, 10), Sense)->on_enter = send_other_home;
    add_sensor("Coin", 6, 0, 4, 10);
    add_sensor("A", 0, 0, 10, 10);
    play_steps(2);
    assert_story("Spike>A A>Spike Spike<A A<Spike ");
}

TEST(no_overlap_begins_or_ends_during_a_pause) {
    LtNode *a = add_sensor("A", 0, 0, 10, 10);
    add_sensor("B", 20, 0, 10, 10);
    lt_scene_set_paused(true);
    a->position.x = 20;
    play_steps(2);
    assert_story("");
    lt_scene_set_paused(false);
    play_steps(1);
    assert_story("A>B B>A ");
}

enum { CROWD = 400 };

static LtNode *add_random(void) {
    LtNode *node = add("Node", "Box", random_box(500, lt_random() < 0.03f ? 400 : 20));
    node->body = lt_random_int(0, 1) ? LT_BODY_SOLID : LT_BODY_TRIGGER;
    node->collision_layer = lt_random_int(1, 3);
    node->collision_mask = lt_random_int(1, 3);
    return node;
}

static int check_overlaps(LtNode *node, LtNode *const *all) {
    LtNode *found[CROWD];
    int count = lt_node_get_overlaps(node, found, CROWD), wanted = 0;
    for (int i = 0; i < CROWD; i++) {
        bool meets = all[i] != node && (node->collision_mask & all[i]->collision_layer) &&
                     (all[i]->collision_mask & node->collision_layer) &&
                     lt_rect_overlaps(lt_node_hitbox(node), lt_node_hitbox(all[i]));
        bool listed = false;
        for (int j = 0; meets && j < count; j++) {
            listed |= found[j] == all[i];
        }
        assert_int_equal(listed, meets);
        wanted += meets;
    }
    assert_int_equal(count, wanted);
    return count;
}

static bool check_ray_to_the_right(LtNode *const *all) {
    LtVec2 from = {lt_random_int(0, 500) + 0.5f, lt_random_int(0, 500) + 0.5f};
    float nearest = 100;
    for (int i = 0; i < CROWD; i++) {
        LtRect box = lt_node_hitbox(all[i]);
        if (all[i]->body && box.x > from.x && box.y < from.y && from.y < box.y + box.height) {
            nearest = fminf(nearest, box.x - from.x);
        }
    }
    LtRayHit hit = lt_ray_cast(.from = from, .to = {from.x + 100, from.y});
    assert_float_equal((hit.node ? hit.distance : 100), nearest, 1e-3);
    return hit.node != NULL;
}

TEST(the_broad_phase_agrees_with_brute_force) {
    lt_random_seed(2024);
    LtNode *all[CROWD];
    for (int i = 0; i < CROWD; i++) {
        all[i] = add_random();
    }
    int overlaps = 0, hits = 0;
    for (int round = 0; round < 12; round++) {
        for (int i = 0; i < 40; i++) {
            all[lt_random_int(0, CROWD - 1)]->position.x += lt_random_int(-50, 50);
            int replaced = lt_random_int(0, CROWD - 1);
            lt_node_destroy(all[replaced]);
            all[replaced] = add_random();
        }
        play_steps(1);
        for (int i = 0; i < CROWD; i++) {
            overlaps += check_overlaps(all[i], all);
            hits += check_ray_to_the_right(all);
        }
    }
    assert_true(overlaps > 1000 && hits > 1000); // The sample is worth something.
}

static int start_empty(void **state G_GNUC_UNUSED) {
    story = story ? story : g_string_new(NULL);
    play_nodes("%s", "");
    g_string_truncate(story, 0);
    return 0;
}

#define CASE(name) cmocka_unit_test_setup(name, start_empty)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(ten_tiles_a_step_stops_at_a_thin_floor_ceiling_and_wall),
        CASE(ten_tiles_a_step_fires_a_thin_trigger_but_not_one_behind_a_wall),
        CASE(a_trigger_crossed_in_every_step_fires_in_every_step),
        CASE(keeping_pace_inside_a_fast_trigger_is_one_visit),
        CASE(writing_the_position_hits_nothing_on_the_way),
        CASE(a_jump_one_pixel_short_of_a_one_way_top_falls_back_and_one_over_lands),
        CASE(a_one_way_body_does_not_stop_a_mover_from_the_side),
        CASE(a_rider_is_grounded_in_each_of_1000_steps_and_does_not_drift),
        CASE(a_rising_one_way_body_catches_a_falling_mover),
        CASE(a_moving_solid_pushes_a_mover_however_fast_it_goes),
        CASE(a_body_that_jumps_past_a_mover_leaves_it_alone),
        CASE(a_mover_put_inside_a_floor_comes_out_on_top),
        CASE(running_along_500_tiles_catches_on_no_seam),
        CASE(sliding_down_a_wall_of_tiles_catches_on_no_seam),
        CASE(no_move_ends_inside_a_solid_or_outside_the_walls),
        CASE(a_velocity_that_is_not_a_number_moves_nothing_and_warns),
        CASE(a_hitbox_scales_with_its_parents_and_only_its_offset_turns),
        CASE(hitboxes_meet_only_when_both_masks_accept),
        CASE(a_ray_gives_the_first_body_with_its_point_normal_and_distance),
        CASE(a_ray_hits_a_one_way_body_only_from_above_and_slips_through_no_seam),
        CASE(enter_and_leave_come_once_on_both_nodes_in_tree_order),
        CASE(enter_goes_by_order_before_tree_order),
        CASE(a_coin_between_two_takers_is_taken_once),
        CASE(a_destroyed_node_gets_no_more_enter_or_leave),
        CASE(a_node_sent_away_by_one_enter_meets_nothing_more_at_the_old_place),
        CASE(no_overlap_begins_or_ends_during_a_pause),
        CASE(the_broad_phase_agrees_with_brute_force),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
