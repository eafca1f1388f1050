// Shapes with smooth edges cover as much as geometry says, and no pixel twice.
#include "support/artist.h"

static const LtColor half = {255, 0, 0, 128};
static const LtVec2 hook[] = {{20, 20}, {120, 20}, {120, 50}, {50, 50}, {50, 120}, {20, 120}};
static int chosen;

static void draw_chosen(LtNode *node G_GNUC_UNUSED) {
    const LtVec2 backward[] = {hook[5], hook[4], hook[3], hook[2], hook[1], hook[0]};
    const LtVec2 bend[] = {{30, 30}, {130, 30}, {130, 130}};
    switch (chosen) {
    case 0:
        lt_draw_circle(lt_vec2(100, 90), 80, half);
        break;
    case 1:
        lt_draw_arc(lt_vec2(100, 90), 60, 0, 90, 10, half);
        break;
    case 2:
        lt_draw_rounded_rect((LtRect){0, 0, 250, 190}, 20, half);
        break;
    case 3:
        lt_draw_polygon(hook, 6, half);
        break;
    case 4:
        lt_draw_polygon(backward, 6, half);
        break;
    case 5:
        lt_draw_polyline(bend, 3, 20, half);
        break;
    default:
        lt_draw_line(lt_vec2(20, 20), lt_vec2(140, 180), 6, half);
    }
}

TEST(each_has_its_area_an_even_fill_and_soft_edges) {
    const double areas[] = {G_PI * 6400,       G_PI * 300, 250 * 190 - 400 * (4 - G_PI), 5100, 5100,
                            3900 + 125 * G_PI, 1200};
    const int inside[][2] = {{100, 90}, {142, 132}, {100, 90}, {30, 100},
                             {30, 100}, {130, 30},  {80, 100}};
    play_nodes("%s", "");
    add_artist()->on_draw = draw_chosen;
    for (chosen = 0; chosen < (int)COUNT_OF(areas); chosen++) {
        Picture picture = shoot();
        int sum = 0, partial = 0;
        for (int i = 0; i < PIXELS; i++) {
            int red = picture.rgb[3 * (size_t)i];
            assert_in_range(red, 0, 129);
            sum += red;
            partial += red > 0 && red < 127;
        }
        assert_in_range(sum / 128, areas[chosen] * 0.99, areas[chosen] * 1.01);
        assert_near(picture_at(picture, inside[chosen][0], inside[chosen][1]), 0x800000);
        assert_true(partial > 20 || chosen == 3 || chosen == 4); // Those lie on the grid.
    }
}

static void draw_triangle(LtNode *node G_GNUC_UNUSED) {
    const LtVertex corners[] = {
        {{0, 0}, {0, 0}, LT_WHITE}, {{8, 0}, {4, 0}, LT_WHITE}, {{0, 8}, {0, 4}, LT_WHITE}};
    lt_draw_triangles("assets/four.png", corners, 3);
}

TEST(a_triangle_repeats_its_picture) {
    play_nodes("%s", "");
    add_artist()->on_draw = draw_triangle;
    assert_shows(0, 0, "rgrgrg/bybyb");
    assert_shows(5, 5, "..");
}

static void draw_nonsense(LtNode *node G_GNUC_UNUSED) {
    g_autoptr(GRand) dice = g_rand_new_with_seed(5);
    const float odd[] = {0, -1, 1e-9f, 1e30f, NAN, INFINITY, 10, 10, 50, 200};
    for (int round = 0; round < 300; round++) {
        LtVec2 points[8];
        for (int i = 0; i < 8; i++) {
            points[i] = lt_vec2(odd[g_rand_int_range(dice, round % 2 * 6, 10)],
                                odd[g_rand_int_range(dice, round % 2 * 6, 10)]);
        }
        lt_draw_polygon(points, round % 9, half);
        lt_draw_polyline(points, round % 9, points[7].x, half);
        lt_draw_arc(points[0], points[1].x, points[2].x, points[2].y, points[1].y, half);
        lt_draw_circle(points[0], points[1].x, half);
        lt_draw_rounded_rect((LtRect){points[0].x, points[0].y, points[1].x, points[1].y},
                             points[2].x, half);
    }
    lt_draw_rect((LtRect){0, 0, 256, 192}, LT_GREEN);
}

TEST(crossed_empty_and_infinite_shapes_do_no_harm) {
    play_nodes("%s", "");
    add_artist()->on_draw = draw_nonsense;
    assert_int_equal(picture_count(shoot(), GREEN), PIXELS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_has_its_area_an_even_fill_and_soft_edges),
        cmocka_unit_test(a_triangle_repeats_its_picture),
        cmocka_unit_test(crossed_empty_and_infinite_shapes_do_no_harm),
    };
    return cmocka_run_group_tests(tests, artist_open, screen_close);
}
