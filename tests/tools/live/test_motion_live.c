// Clips, tweens, timelines, state machines and particles through a reload, a snapshot and a rewind.
#include "support/console.h"
#include "support/live.h"

// clang-format off
static const char code[] = CODE(
    typedef struct {
        LtAnimatedSprite animated;
        NEW(char padding[300];)
        struct { OLD(float a, b;) NEW(float b, c, a;) } pair;
        int count, arrivals, changes;
        LtStateMachine mind;
    } Actor;
    static const LtSpriteClip clips[] = {
        NEW({"added", LT_ITEMS(9)},) {"walk", LT_ITEMS(1, 2, 3, 4, 5), LT_ITEMS(0.3f)}, {0}};
    static void arrive(LtNode *node) { lt_node_as(node, Actor)->arrivals++; }
    static void count(Actor *self) { self->changes++; }
    static void flip(Actor *self, float dt) {
        if (self->mind.seconds > 0.49f) {
            lt_state_change(&self->mind, lt_state_is(&self->mind, "tick") ? "tock" : "tick");
        }
    }
    static const LT_STATE(Actor) states[] = {
        NEW({"added"},) {"tick", count, flip}, {"tock", count, flip}};
    static void ready(Actor *self) {
        LtNode *node = lt_node(self);
        LtTween out = lt_tween_start(node, &self->pair.a, 60, (LtTweenDesc){.seconds = 1});
        lt_tween_start(node, &self->count, 60, (LtTweenDesc){.seconds = 1, .after = out, .done = arrive});
    }
    static void update(Actor *self, float dt) { lt_state_update(self, &self->mind, states, dt); }
    LT_NODE_TYPE(Actor, LtAnimatedSprite, .defaults = {.animated = {.clips = clips, .clip = "walk"}},
                 .ready = ready, .update = update);
    static void start(void) {}
    static void report(void) {});
// clang-format on

static const char nodes[] =
    "<node kind='Actor'><node kind='Timeline' loop='true'><node kind='Track' field='position.x'>"
    "<node kind='Key' value='0'/><node kind='Key' time='2' value='120'/></node></node></node>"
    "<node kind='Emitter' rate='60' life='1' velocity='5 5' spread='90' variation='0.5'/>";

// What each of the five shows.
static const char look[] =
    "var a = node('Actor'), e = node('Emitter'); [a.frame, a.pair.a, a.count, a.arrivals, "
    "Math.round(a.position.x), a.mind.state, a.changes, e.count, "
    "e.particles_[0].position].slice(0)";

static const char *hash_and_look(void) {
    return format("%s %s", console_value("hash"), console_value("%s", look));
}

static void start_in_mid_flight(void) {
    console_start(false, live_project(code, nodes), "--headless", "--paused");
    console_value("step 40");
    assert_contains(console_value("%s", look), "[3,39,0,0,40,\"tock\",2,");
}

TEST(they_go_on_alike_after_a_rewind_and_after_a_restore_in_another_process) {
    start_in_mid_flight();
    const char *file = format("%s/flight.json", scratch_folder());
    console_value("snapshot \"%s\"", file);
    console_value("step 100");
    const char *later = hash_and_look();
    assert_contains(later, ",60,60,1,20,\"tick\",5,");
    console_value("rewind 100");
    console_value("step 100");
    assert_string_equal(hash_and_look(), later);
    child_stop();
    console_start(false, live_folder(), "--headless", "--paused", "--restore", file);
    console_value("step 100");
    assert_string_equal(hash_and_look(), later);
    child_stop();
}

TEST(they_go_on_alike_after_a_reload_that_moves_their_fields_and_tables) {
    start_in_mid_flight();
    console_value("step 100");
    const char *later = console_value("%s", look);
    console_value("rewind 100");
    live_write(2);
    console_value("reload");
    console_value("step 100");
    assert_string_equal(console_value("%s", look), later);
    assert_value("node('Actor').pair.b + node('Actor').pair.c", "0");
    child_stop();
}

TEST(a_tween_ends_when_its_field_goes_or_becomes_another_sort_of_number) {
    start_in_mid_flight();
    const char *path = format("%s/scripts/game.c", live_folder());
    edit_file(path, "OLD(float a, b;)", "OLD(short a, b;)");
    console_value("reload");
    console_value("step 10");
    assert_value("[node('Actor').pair.a, node('Actor').pair.b]", "[39,0]");
    child_stop();
}

TEST(check_names_a_tracks_bad_field_or_value_and_a_missing_clip) {
    const char *folder = live_project(
        code,
        "<node kind='AnimatedSprite' clip='wlak'><node kind='Clip' name='walk' frames='1'/>\n"
        "<node kind='Timeline'><node kind='Track' field='postion'/>\n"
        "<node kind='Track' field='scale'><node kind='Key' value='1,5'/></node></node></node>");
    const char *errors = assert_status(lathe("check", folder), 1).err;
    assert_contains(errors, "did you mean 'walk'?");
    assert_contains(errors, "main.xml:3:48: error: 'AnimatedSprite' exports no field 'postion'");
    assert_contains(errors, "'scale' cannot be \"1,5\"");
}

TEST(check_warns_of_frames_that_are_not_there_and_of_a_stray_key) {
    const char *folder = format("%s/game", scratch_folder());
    assert_succeeds(lathe("new", folder, "--template", "platformer"));
    const char *scene = write_file(
        folder, "odd.xml",
        "<scene><node kind='AnimatedSprite' texture='assets/sprites/coin.png'>"
        "<node kind='Clip' frames='0 7' times='1 2 3'/><node kind='Key'/></node></scene>");
    const char *warnings = lathe("check", folder, scene).err;
    assert_contains(warnings, "no frame 7; give 0 to 0");
    assert_contains(warnings, "more times than frames; remove 1");
    assert_contains(warnings, "nothing plays this Key");
}

TEST(every_example_checks_clean_and_passes_its_own_tests) {
    g_autoptr(GDir) examples = g_dir_open(source_path("examples"), 0, NULL);
    int with_tests = 0;
    for (const char *name = NULL; (name = g_dir_read_name(examples));) {
        const char *folder = format("%s/game", scratch_folder());
        if (!g_str_equal(name, "platformer")) { // It has test programs of its own.
            assert_succeeds(lathe("new", folder, "--template", name));
            assert_lacks(assert_succeeds(lathe("check", folder)).err, "warning");
            with_tests += strstr(assert_succeeds(lathe("test", folder)).out, "0 failed") != NULL;
        }
    }
    assert_true(with_tests >= 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_go_on_alike_after_a_rewind_and_after_a_restore_in_another_process),
        cmocka_unit_test(they_go_on_alike_after_a_reload_that_moves_their_fields_and_tables),
        cmocka_unit_test(a_tween_ends_when_its_field_goes_or_becomes_another_sort_of_number),
        cmocka_unit_test(check_names_a_tracks_bad_field_or_value_and_a_missing_clip),
        cmocka_unit_test(check_warns_of_frames_that_are_not_there_and_of_a_stray_key),
        cmocka_unit_test(every_example_checks_clean_and_passes_its_own_tests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
