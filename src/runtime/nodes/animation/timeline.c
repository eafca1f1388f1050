#include "runtime/nodes/animation/track.h"
#include "runtime/types/optional_kind.h"
#include "runtime/world/node.h"

// Time goes by in floats, and must not be a step late for being a hair short.
static const float hair = STEP_SECONDS / 16;

static const LtKey *next_key(const LtTimeline *timeline, const LtKey *after) {
    NodeIndex top = timeline->node.index_, each = after ? after->node.index_ : top;
    while ((each = node_after(each, top))) {
        const LtKey *key = slot_at(each)->dead ? NULL : lt_node_as(node_at(each), LtKey);
        NodeIndex parent = slot_at(each)->parent;
        if (key && (parent == top || slot_at(parent)->parent == top)) {
            return key;
        }
    }
    return NULL;
}

float lt_timeline_length(const LtTimeline *timeline) {
    float length = timeline ? timeline->length : 0;
    for (const LtKey *key = NULL;
         timeline && timeline->length <= 0 && (key = next_key(timeline, key));) {
        length = fmaxf(length, key->time);
    }
    return length;
}

static void apply(const LtTimeline *self) {
    LT_EACH_CHILD (&self->node, child) {
        if (lt_node_is(child, LtTrack)) {
            track_apply(lt_node_as(child, LtTrack), self->time);
        }
    }
}

void lt_timeline_seek(LtTimeline *timeline, float seconds) {
    if (timeline && world_may_change("lt_timeline_seek")) {
        timeline->time = fmaxf(0, fminf(seconds, lt_timeline_length(timeline)));
        timeline->has_left_ = false;
        apply(timeline);
    }
}

void lt_timeline_play(LtTimeline *timeline) {
    if (timeline && world_may_change("lt_timeline_play")) {
        if (!timeline->playing && timeline->time >= lt_timeline_length(timeline)) {
            lt_timeline_seek(timeline, 0);
        }
        timeline->playing = true;
    }
}

typedef struct {
    const LtKey *key;
    uint32_t place;
} Passed;

static int compare_passed(const void *left, const void *right) {
    const Passed *a = left, *b = right;
    return a->key->time != b->key->time ? COMPARE(a->key->time, b->key->time)
                                        : COMPARE(a->place, b->place);
}

// Sends the events on the way in order of time, and lands exactly on a key that is very near.
static void move_to(LtTimeline *self, float time) {
    static VEC(Passed) passed;
    passed.count = 0;
    for (const LtKey *key = NULL; (key = next_key(self, key));) {
        time = key->time > self->time && fabsf(key->time - time) < hair * self->speed ? key->time
                                                                                      : time;
    }
    for (const LtKey *key = NULL; (key = next_key(self, key));) {
        bool is_ahead = self->has_left_ ? key->time > self->time : key->time >= self->time;
        if (key->event && *key->event && is_ahead && key->time <= time) {
            vec_push(passed, (Passed){key, passed.count});
        }
    }
    vec_sort(passed, compare_passed);
    VEC_EACH (passed, each) {
        lt_event_publish(LtTimelineEvent, lt_node_ref(&self->node), text_intern(each->key->event));
    }
    self->time = time;
    self->has_left_ = true;
}

static void timeline_update(LtTimeline *self, float dt) {
    enum { MOST_LAPS = 16 }; // In one step, for a very short loop.
    if (!self->playing) {
        return;
    }
    float length = lt_timeline_length(self), goal = self->time + dt * fmaxf(self->speed, 0);
    for (int lap = 0; lap < MOST_LAPS && goal + hair * self->speed >= length; lap++) {
        move_to(self, length);
        lt_event_publish(LtTimelineEnded, lt_node_ref(&self->node));
        if (!self->loop || length <= 0) {
            self->playing = false;
            break;
        }
        goal = goal - length > hair * self->speed ? goal - length : 0;
        self->time = 0;
        self->has_left_ = false;
    }
    if (self->playing) {
        move_to(self, fminf(goal, length));
    }
    apply(self);
}

// So that the first picture is the timeline's own, and so that writing `time` seeks.
static void timeline_setup(LtTimeline *self) {
    if (self->playing || self->time > 0) {
        apply(self);
    }
}

LT_NODE_TYPE(LtTimeline, LtNode,
    .list = "timelines",
    .help = "Plays the Tracks in it, and sends the events of its Keys.",
    .defaults = {.speed = 1, .playing = true},
    .exports = {
        LT_FIELD(LtTimeline, length, .min = 0, .help = "Seconds; 0 is up to its last key."),
        LT_FIELD(LtTimeline, speed, .min = 0, .max = 1000),
        LT_FIELD(LtTimeline, loop),
        LT_FIELD(LtTimeline, playing),
        LT_FIELD(LtTimeline, time, .min = 0),
    },
    .setup = timeline_setup,
    .update = timeline_update);
