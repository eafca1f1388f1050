// Clips, tweens, timelines, state machines and particles.
#include "support/play.h"

#include "runtime/game/game.h"

static GString *story;

#define tell(...) (g_string_append_printf(story, __VA_ARGS__), g_string_append_c(story, ' '))
#define assert_story(wanted)                                                                       \
    (assert_string_equal(story->str, wanted), (void)g_string_truncate(story, 0))
#define assert_near(value, wanted) assert_true(fabs((double)(value) - (wanted)) < 1e-3)

typedef struct {
    LtScript script;
    float level;
    int count;
    double real;
    enum { CALM, CROSS } mood;
    LtStateMachine machine;
} Dial, Gauge;

static void hear_clip(Dial *self G_GNUC_UNUSED, const LtClipEnded *event) {
    tell("%s@%d", event->clip, (int)lt_step());
}

static void hear_key(Dial *self G_GNUC_UNUSED, const LtTimelineEvent *event) {
    tell("%s@%d", event->name, (int)lt_step());
}

static void hear_end(Dial *self G_GNUC_UNUSED, const LtTimelineEnded *event G_GNUC_UNUSED) {
    tell("end@%d", (int)lt_step());
}

static void dial_ready(Dial *self) {
    lt_event_listen(self, LtClipEnded, hear_clip);
    lt_event_listen(self, LtTimelineEvent, hear_key);
    lt_event_listen(self, LtTimelineEnded, hear_end);
}

LT_SCRIPT(Dial,
    .exports = {LT_FIELD(Dial, level), LT_FIELD(Dial, count),
                LT_FIELD(Dial, mood, .choices = {"calm", "cross"})},
    .ready = dial_ready);
LT_SCRIPT(Gauge, .exports = {LT_FIELD(Gauge, level)});

static Dial *dial;
static LtNode *node;

static void start(const char *inside) {
    story = story ? g_string_truncate(story, 0) : g_string_new(NULL);
    play_nodes("<node kind='Node' name='N'><script name='Dial'/><script name='Gauge'/>%s</node>",
               inside);
    node = play_node("N");
    dial = lt_find(Dial);
}

static const char *frames_over(const LtAnimatedSprite *sprite, int steps) {
    const char *frames = "";
    for (int i = 0; i < steps; i++) {
        play_steps(1);
        frames = format("%s%d", frames, sprite->sprite.frame);
    }
    return frames;
}

TEST(a_clip_keeps_each_frames_time_and_loops_or_stops) {
    start("<node kind='AnimatedSprite' clip='walk'>"
          "<node kind='Clip' name='walk' frames='4 5 6' times='0.1 0.05'/>"
          "<node kind='Clip' name='fall' frames='1 2' times='0.05' once='true'/></node>");
    LtAnimatedSprite *sprite = lt_find(LtAnimatedSprite);
    assert_int_equal(sprite->sprite.frame, 4);
    assert_string_equal(frames_over(sprite, 14), "44444555666444");
    lt_sprite_play(sprite, "walk");
    assert_string_equal(frames_over(sprite, 4), "4445");
    lt_sprite_play(sprite, "fall");
    assert_string_equal(frames_over(sprite, 9), "112222222");
    assert_true(sprite->finished);
    assert_story("walk@12 fall@24 ");
    lt_sprite_play(sprite, "fall");
    assert_int_equal(sprite->sprite.frame, 1);
}

TEST(clips_may_come_from_code_and_an_unknown_one_warns) {
    static const LtSpriteClip clips[] = {{"spin", LT_ITEMS(7, 8), .once = false}, {0}};
    start("<node kind='AnimatedSprite' speed='2'/>");
    LtAnimatedSprite *sprite = lt_find(LtAnimatedSprite);
    sprite->clips = clips;
    lt_sprite_play(sprite, "spin");
    assert_string_equal(frames_over(sprite, 7), "7788877");
    lt_sprite_play(sprite, "spun");
    play_steps(2);
    assert_int_equal(count_occurrences(play_log(), "did you mean 'spin'?"), 1);
}

static void tell_done(LtNode *done) {
    tell("%s@%d", lt_node_name(done), (int)lt_step());
}

TEST(a_tween_moves_any_number_vector_or_colour_and_lands_exactly) {
    start("");
    LtTweenDesc second = {.seconds = 1};
    LtTween tween = lt_tween_start(node, &dial->level, 0.7f, (LtTweenDesc){1, .done = tell_done});
    lt_tween_start(node, &dial->count, -10, second);
    lt_tween_start(node, &dial->real, 1e10, second);
    lt_tween_start(node, &node->layer, 100, second);
    lt_tween_start(node, &node->position, (LtVec3){60, 120, 0}, second);
    lt_tween_start(node, &node->color, (LtColor){55, 255, 155, 255}, second);
    play_steps(30);
    assert_near(dial->level, 0.35);
    assert_int_equal(dial->count, -5);
    assert_near(dial->real, 5e9);
    assert_int_equal(node->layer, 50);
    assert_near(node->position.y, 60);
    assert_int_equal(node->color.r, 155);
    assert_true(lt_tween_active(tween));
    play_steps(40);
    assert_true(dial->level == 0.7f);
    assert_false(lt_tween_active(tween));
    assert_story("N@60 ");
}

TEST(tweens_wait_for_their_delay_and_for_each_other) {
    start("<node kind='Node' name='Other'/>");
    LtNode *other = play_node("Other");
    LtTween out =
        lt_tween_start(other, &other->position.x, 6, (LtTweenDesc){.seconds = 0.1f, .delay = 0.1f});
    LtTween back =
        lt_tween_start(other, &other->position.x, 0, (LtTweenDesc){.seconds = 0.1f, .after = out});
    lt_tween_start(node, &dial->level, 6,
                   (LtTweenDesc){.seconds = 0.1f, .after = back, .done = tell_done});
    play_steps(6);
    assert_near(other->position.x, 0);
    play_steps(6);
    assert_near(other->position.x, 6);
    play_steps(3);
    assert_near(other->position.x, 3);
    play_steps(3);
    assert_near(dial->level, 0);
    play_steps(10);
    assert_story("N@24 ");
}

TEST(cancelling_or_replacing_a_tween_ends_those_after_it) {
    start("");
    LtTweenDesc desc = {.seconds = 1, .done = tell_done};
    desc.after = lt_tween_start(node, &dial->level, 60, desc);
    LtTween first = desc.after, second = desc.after = lt_tween_start(node, &dial->count, 9, desc);
    LtTween third = lt_tween_start(node, &dial->real, 9, desc);
    play_steps(10);
    lt_tween_cancel(first);
    assert_false(lt_tween_active(second) || lt_tween_active(third));
    LtTween whole =
        lt_tween_start(node, &node->scale, (LtVec3){9, 9, 9}, (LtTweenDesc){.seconds = 1});
    lt_tween_start(node, &node->scale.y, 2, (LtTweenDesc){.seconds = 1});
    assert_false(lt_tween_active(whole));
    play_steps(200);
    assert_near(dial->level, 10);
    assert_near(dial->count + dial->real + node->scale.x + node->scale.y, 3);
    assert_story("");
}

TEST(a_tween_holds_in_a_pause_and_refuses_what_is_not_its_nodes) {
    start("");
    float local = 0;
    assert_false(lt_tween_active(lt_tween_start(node, &local, 1, (LtTweenDesc){0})));
    assert_contains(play_log(), "cannot tween that on 'N'");
    LtTween tween = lt_tween_start(node, &dial->level, 60, (LtTweenDesc){1, .done = tell_done});
    play_steps(5);
    lt_scene_set_paused(true);
    play_steps(100);
    assert_near(dial->level, 5);
    lt_node_destroy(node);
    lt_scene_set_paused(false);
    play_steps(100);
    assert_false(lt_tween_active(tween));
    assert_story("");
}

TEST(every_ease_goes_from_nothing_to_all_without_a_jump) {
    for (LtEase ease = LT_EASE_LINEAR; ease < LT_EASE_HOLD; ease++) {
        assert_true(lt_ease(ease, 0) == 0 && lt_ease(ease, 1) == 1);
        for (int i = 0; i < 1000; i++) {
            assert_true(fabsf(lt_ease(ease, (i + 1) / 1000.0f) - lt_ease(ease, i / 1000.0f)) <
                        0.03f);
        }
    }
    assert_true(lt_ease(LT_EASE_IN, 0.5f) < 0.5f && lt_ease(LT_EASE_OUT, 0.5f) > 0.5f);
    assert_true(lt_ease(LT_EASE_BACK, 0.7f) > 1 && lt_ease(LT_EASE_HOLD, 0.99f) == 0);
}

#define TRACK(attributes, from, to)                                                                \
    "<node kind='Track' " attributes "><node kind='Key' time='1' value='" to "'/>"                 \
    "<node kind='Key' time='0' value='" from "'/></node>"

TEST(a_timeline_sets_fields_of_a_node_and_of_the_first_script_that_has_them) {
    start("<node kind='Timeline'>" TRACK("field='position'", "0 10", "60 70")
              TRACK("field='color.a'", "0", "200") TRACK("field='level'", "2", "4")
                  TRACK("field='level' script='Gauge'", "0", "-8")
                      TRACK("field='mood'", "calm", "cross")
                          TRACK("field='visible'", "false", "true") "</node>");
    assert_near(node->position.y, 10);
    play_steps(30);
    assert_near(node->position.x, 30);
    assert_int_equal(node->color.a, 100);
    assert_near(dial->level, 3);
    assert_near(lt_find(Gauge)->level, -4);
    assert_true(dial->mood == CALM && !node->visible);
    play_steps(40);
    assert_true(dial->mood == CROSS && node->visible && node->position.y == 70);
    assert_false(lt_find(LtTimeline)->playing);
    assert_story("end@60 ");
}

TEST(a_timeline_sends_each_event_once_a_lap_and_none_for_a_seek) {
    start("<node kind='Timeline' loop='true' length='0.5'><node kind='Key' time='0.3' event='b'/>"
          "<node kind='Key' time='0' event='a'/>" TRACK("field='level'", "0", "10") "</node>");
    play_steps(61);
    assert_story("a@1 b@18 end@30 a@30 b@48 end@60 a@60 ");
    LtTimeline *timeline = lt_find(LtTimeline);
    lt_timeline_seek(timeline, 0.4f);
    assert_near(dial->level, 4);
    timeline->loop = false;
    play_steps(20);
    assert_story("end@67 ");
    lt_timeline_play(timeline);
    play_steps(1);
    assert_story("a@82 ");
}

static void enter(Dial *self) {
    tell("enter:%s", self->machine.state);
}

static void leave(Dial *self G_GNUC_UNUSED) {
    tell("exit");
}

static void grow_cross(Dial *self, float dt G_GNUC_UNUSED) {
    tell("update");
    if (self->machine.seconds > 1.5f / LT_STEPS_PER_SECOND) {
        lt_state_change(&self->machine, "cross");
    }
}

TEST(a_state_machine_exits_and_enters_in_order_and_keeps_its_state_on_a_bad_name) {
    static const LT_STATE(Dial)
        states[] = {{"calm", enter, grow_cross, leave}, {"cross", enter, NULL, leave}};
    start("");
    for (int i = 0; i < 3; i++) {
        lt_state_update(dial, &dial->machine, states, 1.0f / LT_STEPS_PER_SECOND);
    }
    assert_story("enter:calm update update exit enter:cross ");
    lt_state_change(&dial->machine, "cross");
    lt_state_update(dial, &dial->machine, states, 0);
    assert_story("exit enter:cross ");
    lt_state_change(&dial->machine, "clam");
    lt_state_update(dial, &dial->machine, states, 0);
    assert_story("");
    assert_true(lt_state_is(&dial->machine, "cross"));
    assert_contains(play_log(), "did you mean 'calm'?");
}

TEST(an_emitter_keeps_its_rate_and_leaves_the_games_random_numbers_alone) {
    start("");
    float first = lt_random();
    start("<node kind='Emitter' rate='30' life='1' burst='7' spread='90' area='9 9'/>");
    LtEmitter *emitter = lt_find(LtEmitter);
    play_steps(30);
    assert_int_equal(emitter->count, 7 + 15);
    play_steps(90);
    assert_int_equal(emitter->count, 30);
    assert_true(lt_random() == first);
    lt_emitter_burst(emitter, 2 * LT_MAX_PARTICLES);
    assert_int_equal(emitter->count, LT_MAX_PARTICLES);
    emitter->emitting = false;
    emitter->once = true;
    play_steps(61);
    assert_null(lt_find(LtEmitter));
}

TEST(a_particle_flies_falls_and_changes_colour_and_size) {
    start("<node kind='Emitter' position='100 50' burst='1' velocity='60 0' gravity='0 120' "
          "start_size='20' end_size='0' start_color='#ff0000' end_color='#0000ff'/>");
    play_steps(30);
    lt_find(LtEmitter)->node.position.x = 0; // It has left its emitter.
    Frame frame = {0};
    game_draw(&frame, &(FrameStyle){.blend = 1, .scale = 1});
    assert_int_equal(frame.world.commands.count, 1);
    const DrawCommand *quad = frame.world.commands.items;
    assert_near(quad->corners[0].x, 125);
    assert_near(quad->corners[2].x, 135);
    assert_in_range(quad->corners[0].y, 60, 61);
    assert_in_range(quad->color.r, 127, 128);
    assert_in_range(quad->color.b, 127, 128);
    frame_free(&frame);
}

static float period;
static int timer_rounds, tween_rounds;

static void repeat_timer(LtNode *node) {
    timer_rounds++;
    lt_timer_start(node, period, repeat_timer);
}

static void repeat_tween(LtNode *node) {
    tween_rounds++;
    LtTween out = lt_tween_start(node, &node->position.x, 1, {.seconds = period});
    lt_tween_start(node, &node->position.x, 0,
                   {.seconds = period, .after = out, .done = repeat_tween});
}

TEST(a_timer_or_a_tween_that_starts_again_at_its_end_keeps_time) {
    static const int in_a_minute[] = {480, 600, 500, 2000, 86};
    for (size_t i = 0; i < G_N_ELEMENTS(in_a_minute); i++) {
        play_nodes("<node kind='Node' name='A'/><node kind='Node' name='B'/>");
        period = 60.0f / (float)in_a_minute[i];
        timer_rounds = tween_rounds = -1;
        repeat_timer(play_node("A"));
        repeat_tween(play_node("B"));
        play_steps(60 * LT_STEPS_PER_SECOND + 1);
        assert_int_equal(timer_rounds, in_a_minute[i]);
        assert_int_equal(tween_rounds, in_a_minute[i] / 2);
    }
}

TEST(a_fast_emitter_leaves_an_even_trail_and_none_across_a_teleport) {
    play_nodes("<node kind='MovingBody' name='Rocket' velocity='1800 0'><node kind='Emitter' "
               "name='Trail' rate='1800'/></node>");
    play_steps(4);
    const LtEmitter *trail = lt_node_as(play_node("Trail"), LtEmitter);
    assert_int_equal(trail->count, 120);
    for (int i = 0; i < trail->count; i++) {
        assert_true(fabsf(trail->particles_[i].position.x - (float)(i + 1)) < 0.01f);
        assert_true(fabsf(trail->particles_[i].age - (float)(119 - i) / 1800) < 1e-4f);
    }
    lt_node_teleport(play_node("Rocket"), lt_vec2(5000, 0));
    play_steps(1);
    assert_true(trail->particles_[120].position.x > 5000);
}

TEST(a_smoothed_camera_leaves_its_limit_at_once) {
    play_nodes("<node kind='Node' name='Hero' position='500 0'/>"
               "<node kind='Camera' follow='Hero' smoothing='3' limit_max='1000 0'/>");
    play_node("Hero")->position.x = 5000;
    play_steps(300);
    float at_limit = lt_view().x;
    assert_true(at_limit == 1000 - 256);
    play_node("Hero")->position.x = 800;
    play_steps(1);
    assert_true(lt_view().x < at_limit - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clip_keeps_each_frames_time_and_loops_or_stops),
        cmocka_unit_test(clips_may_come_from_code_and_an_unknown_one_warns),
        cmocka_unit_test(a_tween_moves_any_number_vector_or_colour_and_lands_exactly),
        cmocka_unit_test(tweens_wait_for_their_delay_and_for_each_other),
        cmocka_unit_test(cancelling_or_replacing_a_tween_ends_those_after_it),
        cmocka_unit_test(a_tween_holds_in_a_pause_and_refuses_what_is_not_its_nodes),
        cmocka_unit_test(every_ease_goes_from_nothing_to_all_without_a_jump),
        cmocka_unit_test(a_timeline_sets_fields_of_a_node_and_of_the_first_script_that_has_them),
        cmocka_unit_test(a_timeline_sends_each_event_once_a_lap_and_none_for_a_seek),
        cmocka_unit_test(
            a_state_machine_exits_and_enters_in_order_and_keeps_its_state_on_a_bad_name),
        cmocka_unit_test(an_emitter_keeps_its_rate_and_leaves_the_games_random_numbers_alone),
        cmocka_unit_test(a_particle_flies_falls_and_changes_colour_and_size),
        cmocka_unit_test(a_timer_or_a_tween_that_starts_again_at_its_end_keeps_time),
        cmocka_unit_test(a_fast_emitter_leaves_an_even_trail_and_none_across_a_teleport),
        cmocka_unit_test(a_smoothed_camera_leaves_its_limit_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
