// Events, timers and random numbers, and where they come in a step.
#include "support/play.h"

static GString *story;

#define tell(...) (g_string_append_printf(story, __VA_ARGS__), g_string_append_c(story, ' '))
#define assert_story(wanted)                                                                       \
    do {                                                                                           \
        assert_string_equal(story->str, wanted);                                                   \
        g_string_truncate(story, 0);                                                               \
    } while (0)

typedef struct {
    int points;
} Scored;

typedef struct {
    const char *by;
} Said;

typedef struct {
    LtScript script;
    int total;
} Ear;
LT_SCRIPT(Ear, .help = "Listens to what a test tells it to.");

static void hear(Ear *self, const Scored *event) {
    self->total += event->points;
    tell("%s:%d", lt_node_name(lt_node(self)), event->points);
}

static void count_down(Ear *self G_GNUC_UNUSED, const Scored *event) {
    if (event->points != 0) {
        lt_event_publish(Scored, .points = event->points - 1);
    }
}

static Ear *add_ear(const char *name) {
    LtNode *node = lt_node_spawn(NULL, "Node");
    lt_node_set_name(node, name);
    return lt_node_add_script(node, Ear);
}

TEST(an_event_reaches_the_listeners_of_its_type_once_in_order_of_listening) {
    Ear *a = add_ear("A"), *b = add_ear("B");
    lt_event_listen(b, Scored, hear);
    lt_event_listen(a, Scored, hear);
    lt_event_listen(b, Scored, hear);
    lt_event_publish(Scored, .points = 5);
    lt_event_publish(Said, .by = "nobody");
    lt_event_publish(Scored, .points = 7);
    assert_story("");
    play_steps(2);
    assert_story("B:5 A:5 B:7 A:7 ");
    assert_int_equal(a->total, 12);
}

TEST(listening_ends_on_request_and_with_the_node) {
    Ear *a = add_ear("A"), *b = add_ear("B"), *c = add_ear("C");
    lt_event_listen(a, Scored, hear);
    lt_event_listen(b, Scored, hear);
    lt_event_listen(c, Scored, hear);
    lt_event_unlisten(a, Scored, hear);
    lt_node_destroy(lt_node(b));
    lt_event_publish(Scored, .points = 1);
    play_steps(1);
    add_ear("Heir");
    lt_event_listen(a, Scored, hear);
    lt_event_publish(Scored, .points = 2);
    play_steps(1);
    assert_story("C:1 C:2 A:2 ");
}

TEST(what_a_listener_publishes_comes_in_the_same_step_and_an_endless_echo_hangs_nothing) {
    Ear *ear = add_ear("A");
    lt_event_listen(ear, Scored, count_down);
    lt_event_listen(ear, Scored, hear);
    lt_event_publish(Scored, .points = 2);
    play_steps(1);
    assert_story("A:2 A:1 A:0 ");
    lt_event_publish(Scored, .points = -1);
    play_steps(1);
    int after_one_step = ear->total;
    play_steps(1);
    assert_true(ear->total < after_one_step);
}

static void ring(LtNode *node) {
    tell("%s@%d", lt_node_name(node), (int)lt_step());
}

static void ring_again(LtNode *node) {
    ring(node);
    lt_timer_start(node, 0, ring_again);
}

TEST(timers_fire_once_on_time_and_in_order_of_starting) {
    LtNode *a = lt_node(add_ear("A")), *b = lt_node(add_ear("B"));
    LtTimer slow = lt_timer_start(a, 1, ring);
    lt_timer_start(b, 0.1f, ring);
    lt_timer_start(a, 0.09f, ring);
    play_steps(30);
    assert_float_equal(lt_timer_left(slow), 0.5, 0);
    play_steps(100);
    assert_story("B@6 A@6 A@60 ");
    assert_float_equal(lt_timer_left(slow), 0, 0);
}

TEST(a_timer_of_so_many_steps_takes_exactly_that_many) {
    for (int steps = 1; steps <= 3600; steps++) {
        LtTimer timer = lt_timer_start(lt_root(), steps * (1.0f / LT_STEPS_PER_SECOND), ring);
        assert_int_equal(lroundf(lt_timer_left(timer) * LT_STEPS_PER_SECOND), steps);
    }
}

TEST(a_timer_of_no_time_waits_for_the_next_step) {
    lt_timer_start(lt_node(add_ear("A")), 0, ring_again);
    play_steps(3);
    assert_story("A@1 A@2 A@3 ");
}

TEST(a_timer_goes_when_cancelled_and_with_its_node) {
    LtNode *a = lt_node(add_ear("A")), *b = lt_node(add_ear("B"));
    LtTimer cancelled = lt_timer_start(a, 0.1f, ring), orphan = lt_timer_start(b, 0.1f, ring);
    lt_timer_cancel(cancelled);
    lt_node_destroy(b);
    assert_float_equal(lt_timer_left(orphan), 0, 0);
    play_steps(1);
    lt_timer_start(lt_node(add_ear("Heir")), 0.1f, ring);
    lt_timer_cancel(cancelled);
    lt_timer_cancel((LtTimer){0});
    play_steps(20);
    assert_story("Heir@7 ");
}

TEST(a_pause_holds_the_timers_of_paused_nodes) {
    LtNode *menu = lt_node(add_ear("Menu"));
    lt_group_add("unpaused", menu);
    lt_timer_start(menu, 0.1f, ring);
    lt_timer_start(lt_node(add_ear("Bomb")), 0.1f, ring);
    lt_scene_set_paused(true);
    play_steps(10);
    lt_scene_set_paused(false);
    play_steps(10);
    assert_story("Menu@6 Bomb@16 ");
}

// Goes through every part of one step.
typedef struct {
    LtNode node;
} Tour;

static void tour_hear(Tour *self G_GNUC_UNUSED, const Said *event) {
    tell("heard-%s", event->by);
}

static void tour_setup(Tour *self G_GNUC_UNUSED) {
    tell("setup");
}

static void tour_ready(Tour *self) {
    tell("ready");
    lt_event_listen(self, Said, tour_hear);
}

static void tour_update(Tour *self G_GNUC_UNUSED, float dt G_GNUC_UNUSED) {
    tell("update");
    lt_event_publish(Said, "update");
    lt_node_spawn(NULL, "Tour");
    lt_find(LtCamera)->follow = lt_node_ref(lt_node(self));
}

static void tour_enter(Tour *self, LtNode *other G_GNUC_UNUSED) {
    tell("enter");
    lt_event_publish(Said, "enter");
    lt_node_destroy(play_node("Doomed"));
    self->node.position.x = 1000;
}

LT_NODE_TYPE(Tour, LtNode, .setup = tour_setup, .ready = tour_ready, .update = tour_update,
    .enter = tour_enter);

typedef struct {
    LtNode node;
} Doomed;

static void doomed_destroy(Doomed *self G_GNUC_UNUSED) {
    tell("destroy");
    lt_event_publish(Said, "destroy");
}

LT_NODE_TYPE(Doomed, LtNode, .destroy = doomed_destroy);

TEST(a_step_goes_in_the_documented_order) {
    play_nodes("<node kind='Camera'/><node kind='Doomed' hitbox='4 4'/>"
               "<node kind='Tour' hitbox='4 4'/>");
    assert_story("setup ");
    lt_timer_start(play_node("Tour"), 0, ring);
    play_steps(1);
    assert_story("ready Tour@1 update heard-update enter heard-enter destroy heard-destroy setup ");
    assert_float_equal(lt_rect_center(lt_view()).x, 1000, 0);
}

TEST(every_game_starts_with_the_same_random_numbers_until_it_is_seeded) {
    float first = lt_random(), second = lt_random();
    assert_true(first != second);
    play_nodes("%s", "");
    assert_true(lt_random() == first && lt_random() == second);
    lt_random_seed(99);
    float seeded = lt_random();
    lt_random_seed(99);
    assert_true(lt_random() == seeded && seeded != first);
}

TEST(random_numbers_fill_their_ranges_evenly) {
    int faces[6] = {0}, tenths[10] = {0};
    for (int i = 0; i < 60000; i++) {
        int face = lt_random_int(-2, 3) + 2;
        float share = lt_random(), narrow = lt_random_range(1e7f, 1e7f + 1);
        assert_in_range(face, 0, 5);
        assert_true(share >= 0 && share < 1 && narrow == 1e7f);
        faces[face]++;
        tenths[(int)(share * 10.0)]++;
    }
    for (int i = 0; i < 10; i++) {
        assert_in_range(faces[i % 6], 9600, 10400);
        assert_in_range(tenths[i], 5700, 6300);
    }
    assert_true(lt_random_int(INT32_MIN, INT32_MAX) != lt_random_int(INT32_MIN, INT32_MAX));
}

static int start_empty(void **state G_GNUC_UNUSED) {
    story = story ? g_string_truncate(story, 0) : g_string_new(NULL);
    play_nodes("%s", "");
    return 0;
}

#define CASE(name) cmocka_unit_test_setup(name, start_empty)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(an_event_reaches_the_listeners_of_its_type_once_in_order_of_listening),
        CASE(listening_ends_on_request_and_with_the_node),
        CASE(what_a_listener_publishes_comes_in_the_same_step_and_an_endless_echo_hangs_nothing),
        CASE(timers_fire_once_on_time_and_in_order_of_starting),
        CASE(a_timer_of_so_many_steps_takes_exactly_that_many),
        CASE(a_timer_of_no_time_waits_for_the_next_step),
        CASE(a_timer_goes_when_cancelled_and_with_its_node),
        CASE(a_pause_holds_the_timers_of_paused_nodes),
        CASE(a_step_goes_in_the_documented_order),
        CASE(every_game_starts_with_the_same_random_numbers_until_it_is_seeded),
        CASE(random_numbers_fill_their_ranges_evenly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
