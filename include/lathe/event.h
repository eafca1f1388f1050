// Typed events and timers. Both belong to the world, and follow their functions through a reload.
#pragma once

// Queues an event. Any struct with a typedef name is one: `lt_event_publish(Scored, .points = 5)`.
// Listeners get it later in the same step: after the updates, or after `enter` and `leave`.
#define lt_event_publish(Event, ...)                                                               \
    lt_event_publish_named(#Event, &(Event){__VA_ARGS__}, sizeof(Event))

// Calls `void fn(Self *self, const Event *event)` for each such event, in order of listening, until
// the node goes. `self` is a script or a kind. Listening twice with one function counts once.
#define lt_event_listen(self, Event, fn)                                                           \
    lt_event_listen_named(self, #Event, LT_LISTENER_(self, Event, fn))
#define lt_event_unlisten(self, Event, fn)                                                         \
    lt_event_unlisten_named(self, #Event, LT_LISTENER_(self, Event, fn))

// All zero is "no timer". A handle goes stale when its timer fires or is cancelled.
typedef struct {
    uint64_t id;
} LtTimer;

// Calls `fn(node)` once, before the updates of the first step that is `seconds` of game time from
// this one. The timer goes with its node. One that is started on the same node as a timer or a
// tween ends counts from that exact end, so a repeating one keeps time, up to once a step.
LtTimer lt_timer_start(LtNode *node, float seconds, void (*fn)(LtNode *node));
void lt_timer_cancel(LtTimer timer); // Harmless on a stale handle.
float lt_timer_left(LtTimer timer);  // Seconds; zero for a stale handle.

// What the macros above call.
typedef void (*LtListener)(void *self, const void *event);
#define LT_LISTENER_(self, Event, fn)                                                              \
    ((LtListener)(void (*)(__typeof__(*(self)) *, const Event *)){fn})
void lt_event_publish_named(const char *event, const void *data, size_t size);
void lt_event_listen_named(void *self, const char *event, LtListener fn);
void lt_event_unlisten_named(void *self, const char *event, LtListener fn);
