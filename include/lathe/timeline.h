// Timelines: keys on any exported field, saved in the scene.
#pragma once

// Plays its children, which are Tracks and Keys with an `event`.
typedef struct {
    LtNode node;
    float length; // Seconds. Default: up to its last key.
    float speed;  // Default: 1.
    bool loop;
    bool playing; // Default: true. One that does not loop clears this at its end.
    float time;

    bool has_left_; // Events at exactly `time` have been sent.
} LtTimeline;

// Sets one field from its children, which are Keys. Before the first key and after the last, the
// field holds that key's value.
typedef struct {
    LtNode node;
    LtRef target;       // Default: the timeline's parent.
    const char *script; // Default: the target's kind, or else its first script with that field.
    const char *field;  // Such as "color" or "position.x".
} LtTrack;

typedef struct {
    LtNode node;
    float time;
    const char *value; // As XML spells it: "10 20", "#ff8800", "true". Bools, enums and text jump.
    LtEase ease;       // Of the way from the key before to this one.
    const char *event; // Sent as playing passes it.
} LtKey;

void lt_timeline_play(LtTimeline *timeline); // From where it is, or from the start if it has ended.

// Goes to a time and sets the fields at once, sending no event for what it passes.
void lt_timeline_seek(LtTimeline *timeline, float seconds);
float lt_timeline_length(const LtTimeline *timeline);

// An event: playing has passed a key with an `event`.
typedef struct {
    LtRef timeline;
    const char *name;
} LtTimelineEvent;

// An event: a timeline has come to its end. One that loops sends it each time round.
typedef struct {
    LtRef timeline;
} LtTimelineEnded;
