// Triggers and rays in 3D, and the indexes of solids and triangles behind them.
#include "runtime/physics/3d/triangles.h"
#include "support/walkers.h"

static GString *story; // "A>B " when B enters A, and "A<B " when it leaves.

typedef struct {
    LtScript script;
} Sense;

static void sense_enter(Sense *self, LtNode *other) {
    g_string_append_printf(story, "%s>%s ", lt_node_name(lt_node(self)), lt_node_name(other));
}

static void sense_leave(Sense *self, LtNode *other) {
    g_string_append_printf(story, "%s<%s ", lt_node_name(lt_node(self)), lt_node_name(other));
}

LT_SCRIPT(Sense, .enter = sense_enter, .leave = sense_leave);

static void assert_story(const char *wanted) {
    assert_string_equal(story->str, wanted);
    g_string_truncate(story, 0);
}

static LtNode *add_zone(const char *name, LtVec3 center, LtVec3 size) {
    LtNode *node = lt_node_spawn(NULL, "Node");
    lt_node_set_name(node, name);
    node->position = center;
    node->hitbox = size;
    return node;
}

static LtNode *add_sensor(const char *name, LtVec3 center, LtVec3 size) {
    LtNode *node = add_zone(name, center, size);
    lt_node_add_script(node, Sense);
    return node;
}

static LtRayHit3D cast_down(float x, float z) {
    return lt_ray_cast_3d(.from = {x, 50, z}, .to = {x, -50, z});
}

TEST(hitboxes_with_a_z_meet_only_on_all_three_axes) {
    play_nodes(FLOOR);
    LtNode *zone = add_sensor("Zone", lt_vec3(0, 1, 3), lt_vec3(1, 1, 1)), *found = NULL;
    add_sensor("Masked", lt_vec3(0, 1, 3), lt_vec3(1, 1, 1))->collision_mask = 2;
    Walker *walker = add_walker(0, 0, 0);
    walk(walker, 0, 2, 60);
    assert_story("");
    assert_false(lt_node_overlaps(zone, &walker->mover.node));
    walk(walker, 0, 2, 30);
    assert_story("Zone>Walker ");
    assert_true(lt_node_overlaps(zone, &walker->mover.node));
    assert_int_equal(lt_node_get_overlaps(zone, &found, 1), 1);
    assert_ptr_equal(found, walker);
    walk(walker, 0, 2, 30);
    assert_story("Zone<Walker ");
}

TEST(a_hitbox_stays_upright_and_scales_while_its_offset_turns) {
    play_nodes("<node kind='Node' rotation='0 90 0' scale='2 2 2'>"
               "<node kind='Node' name='A' hitbox='2 1 0.5' hitbox_offset='5 0 0'/></node>");
    LtNode *dot = add_zone("Dot", lt_vec3(1.9f, 0, -10.4f), lt_vec3(0.01f, 0.01f, 0.01f));
    assert_true(lt_node_overlaps(play_node("A"), dot));
    dot->position.z = -10.6f;
    assert_false(lt_node_overlaps(play_node("A"), dot));
}

TEST(a_hitbox_with_no_z_meets_one_with_a_z_in_2d) {
    play_nodes(FLOOR);
    add_sensor("Flat", lt_vec3(0, 0, 0), lt_vec3(1, 1, 0));
    add_zone("Deep", lt_vec3(0, 0, 9), lt_vec3(1, 1, 1));
    play_steps(1);
    assert_story("Flat>Deep ");
}

TEST(a_fast_mover_fires_the_triggers_on_its_way_and_a_jump_fires_none) {
    for (int no_clip = 0; no_clip <= 1; no_clip++) {
        play_nodes(FLOOR);
        add_sensor("Thin", lt_vec3(5, 1, 5), lt_vec3(0.01f, 1, 1));
        add_sensor("Beside", lt_vec3(8, 1, 2), lt_vec3(1, 1, 1));
        Walker *walker = add_walker(0, 0, 0);
        walker->mover.no_clip = no_clip;
        assert_at(walk(walker, 600, 600, 1), 10, 0, 10);
        assert_story("Thin>Walker ");
        walker->mover.node.position = lt_vec3(0, 0, 0);
        walk(walker, 0, 0, 2);
        assert_story("Thin<Walker ");
    }
}

TEST(the_broad_phase_agrees_with_brute_force) {
    g_autoptr(GRand) dice = g_rand_new_with_seed(7);
    play_nodes(FLOOR);
    LtNode *zones[300], *found[300];
    for (int i = 0; i < 300; i++) {
        LtVec3 center = roll_vec3(dice, -10, 10);
        zones[i] = add_zone("Zone", center, roll_vec3(dice, 0.1, i % 50 ? 4 : 20));
        zones[i]->hitbox.z *= i % 30 ? 1 : 0;
    }
    play_steps(1);
    for (int i = 0; i < 300; i++) {
        int wanted = 0;
        for (int j = 0; j < 300; j++) {
            wanted += lt_node_overlaps(zones[i], zones[j]);
        }
        assert_int_equal(lt_node_get_overlaps(zones[i], found, 300), wanted);
    }
}

TEST(a_ray_gives_the_first_thing_that_it_is_asked_for) {
    play_nodes(FLOOR "<node kind='Node' name='Top'><node kind='SolidBody' name='Crate' "
                     "position='0 1 0' hitbox='2 2 2'/></node>"
                     "<node kind='Node' name='Zone' position='0 5 0' hitbox='2 2 2'/>"
                     "<node kind='Mesh' position='0 9 0'/>");
    play_node("Crate")->collision_layer = 2;
    LtRay3D ray = LT_OPTIONS(LtRay3D, .from = {0.5f, 20, 0.5f}, .to = {0.5f, -20, 0.5f});
    LtRayHit3D hit = lt_ray_cast_3d_with(ray);
    assert_ptr_equal(hit.node, play_node("Crate"));
    assert_at(hit.point, 0.5f, 2, 0.5f);
    assert_at(hit.normal, 0, 1, 0);
    assert_float_equal(hit.distance, 18, 1e-4);
    ray.mask = 1;
    assert_ptr_equal(lt_ray_cast_3d_with(ray).node, play_node("Floor"));
    ray.mask = UINT32_MAX;
    ray.ignore = play_node("Top");
    assert_ptr_equal(lt_ray_cast_3d_with(ray).node, play_node("Floor"));
    ray.triggers = true;
    assert_ptr_equal(lt_ray_cast_3d_with(ray).node, play_node("Zone"));
    ray.to.y = -3e38f;
    assert_at(lt_ray_cast_3d_with(ray).point, 0.5f, 6, 0.5f);
    ray.to.y = NAN;
    assert_null(lt_ray_cast_3d_with(ray).node);
    hit = lt_ray_cast_3d(.from = {9, -0.5f, 0}, .to = {9, 1, 0});
    assert_at(hit.normal, 0, -1, 0);
}

TEST(a_solid_is_met_where_it_is_as_soon_as_it_is_changed) {
    play_nodes("<node kind='Node' name='Group'><node kind='Mesh' name='Box' body='solid'/></node>"
               "<node kind='Mesh' name='Soft' position='-9 0 0'/>");
    for (int i = 0; i < 100; i++) {
        add_box(lt_vec3((float)i, 0, 20), lt_vec3(1, 1, 1));
    }
    play_steps(1);
    LtNode *box = play_node("Box");
    assert_ptr_equal(cast_down(0, 0).node, box);
    box->position.x = 5;
    assert_null(cast_down(0, 0).node);
    assert_ptr_equal(cast_down(5, 0).node, box);
    play_node("Group")->position.z = 5;
    assert_ptr_equal(cast_down(5, 5).node, box);
    ((LtMesh *)box)->size.x = 10;
    assert_ptr_equal(cast_down(9, 5).node, box);
    play_node("Soft")->body = LT_BODY_SOLID;
    assert_ptr_equal(cast_down(-9, 0).node, play_node("Soft"));
    LtNode *spawned = add_box(lt_vec3(0, 0, -7), lt_vec3(1, 1, 1));
    assert_ptr_equal(cast_down(0, -7).node, spawned);
    lt_node_destroy(box);
    assert_null(cast_down(5, 5).node);
}

// The share of the way at which it meets a triangle, by the planes of the edges; or 2.
static double brute_force(const Model *model, const Matrix *matrix, Vector from, Vector way) {
    double first = 2;
    for (uint32_t i = 0; i < model->indices.count; i += 3) {
        Vector p[3];
        for (uint32_t j = 0; j < 3; j++) {
            LtVec3 corner = model->vertices.items[model->indices.items[i + j]].position;
            p[j] = vector_sub(vector_placed(matrix, corner), from);
        }
        int sides = 0;
        for (int j = 0; j < 3; j++) {
            sides += vector_dot(vector_cross(p[j], p[(j + 1) % 3]), way) > 0;
        }
        Vector normal = vector_cross(vector_sub(p[1], p[0]), vector_sub(p[2], p[0]));
        double share = vector_dot(normal, p[0]) / vector_dot(normal, way);
        first = sides % 3 == 0 && share >= 0 && share <= 1 ? fmin(first, share) : first;
    }
    return first;
}

TEST(rays_agree_with_brute_force_under_any_transform) {
    g_autoptr(GRand) dice = g_rand_new_with_seed(3);
    LtVec3 scale = {0};
    const Model *model = model_of_shape(LT_SHAPE_CAPSULE, lt_vec3(1, 2, 1), &scale);
    int hits = 0;
    for (int i = 0; i < 1000; i++) {
        LtVec3 position = roll_vec3(dice, -1, 1), rotation = roll_vec3(dice, 0, 360);
        Matrix matrix = matrix_make(position, rotation, roll_vec3(dice, -5, 5));
        LtVec3 from = roll_vec3(dice, -3, 3), to = roll_vec3(dice, -3, 3);
        Vector way = vector_sub(vector_of(to), vector_of(from));
        double share = brute_force(model, &matrix, vector_of(from), way);
        LtRayHit3D hit = {0};
        assert_int_equal(model_ray_cast(model, &matrix, from, to, &hit), share <= 1);
        if (share <= 1) {
            assert_float_equal(hit.distance, (float)(share * vector_length(way)), 1e-4);
            assert_true(vector_dot(vector_of(hit.normal), way) < 0);
            hits++;
        }
    }
    assert_in_range(hits, 200, 800);
}

// A square 8 wide, of 3,200 triangles.
static void write_ground(int height) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < 41 * 41; i++) {
        g_string_append_printf(text, "v %de-1 %d %de-1\n", i % 41 * 2 - 40, height,
                               i / 41 * 2 - 40);
    }
    for (int i = 0; i < 40 * 40; i++) {
        int at = 1 + i / 40 * 41 + i % 40;
        g_string_append_printf(text, "f %d %d %d %d\n", at, at + 41, at + 42, at + 1);
    }
    write_file(play_project(), "assets/ground.obj", text->str);
}

TEST(a_model_is_walked_over_under_its_transform_and_indexed_again_after_a_reload) {
    write_ground(1);
    play_nodes("<node kind='Mesh' model='assets/ground.obj' body='solid' rotation='0 90 0' "
               "scale='-1 2 3'/>");
    Walker *walker = add_walker(0, 2, 0);
    walker->mover.stop_at_edges = true;
    assert_at(walk(walker, 5, 1, 120), 10, 2, 2);
    assert_at(walk(walker, 5, 1, 60), 12, 2, 3);
    write_ground(-3);
    asset_reload(lt_intern("%s/assets/ground.obj", play_project()), NULL, NULL);
    assert_at(walk(walker, -1, 0, 120), 10, -6, 3);
}

int main(void) {
    story = g_string_new(NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hitboxes_with_a_z_meet_only_on_all_three_axes),
        cmocka_unit_test(a_hitbox_stays_upright_and_scales_while_its_offset_turns),
        cmocka_unit_test(a_hitbox_with_no_z_meets_one_with_a_z_in_2d),
        cmocka_unit_test(a_fast_mover_fires_the_triggers_on_its_way_and_a_jump_fires_none),
        cmocka_unit_test(the_broad_phase_agrees_with_brute_force),
        cmocka_unit_test(a_ray_gives_the_first_thing_that_it_is_asked_for),
        cmocka_unit_test(a_solid_is_met_where_it_is_as_soon_as_it_is_changed),
        cmocka_unit_test(rays_agree_with_brute_force_under_any_transform),
        cmocka_unit_test(
            a_model_is_walked_over_under_its_transform_and_indexed_again_after_a_reload),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
