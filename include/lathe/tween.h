// Tweens: a field that moves to a value by itself.
#pragma once

// How a change speeds up and slows down.
typedef enum {
    LT_EASE_LINEAR,
    LT_EASE_IN,      // Starts slowly.
    LT_EASE_OUT,     // Ends slowly.
    LT_EASE_IN_OUT,  // Both.
    LT_EASE_BACK,    // Overshoots a little, and comes back.
    LT_EASE_ELASTIC, // Overshoots and rings.
    LT_EASE_BOUNCE,  // Bounces off the end.
    LT_EASE_HOLD,    // Stays, and jumps at the end.
} LtEase;

// For `.choices`.
#define LT_EASE_NAMES                                                                              \
    { "linear", "in", "out", "in_out", "back", "elastic", "bounce", "hold" }

// How far the change has come at `share` of its time. It is 0 at 0, and 1 at 1.
float lt_ease(LtEase ease, float share);

// All zero is "no tween". A handle goes stale when its tween ends or is cancelled.
typedef struct {
    LtRef node;
    uint64_t id;
} LtTween;

typedef struct {
    float seconds; // Game time. Zero takes one step.
    LtEase ease;
    float delay;                // Seconds before it begins, counted once `after` has ended.
    LtTween after;              // It waits for that one, and is cancelled with it.
    void (*done)(LtNode *node); // Not called if it is cancelled, or the node goes first.
} LtTweenDesc;

// Moves `*field` from what it holds as the tween begins to `target`:
// `lt_tween_start(node, &node->position.x, 100, (LtTweenDesc){.seconds = 1})`.
// The field is a number, LtVec2, LtVec3 or LtColor of `node` or of one of its scripts. As a tween
// begins, it cancels any other that is moving that field. It first moves in the next step, and goes
// with its node. One that follows another, by `after` or from `done`, keeps time with it.
#define lt_tween_start(node, field, ...)                                                           \
    lt_tween_start_typed(node, field, LT_VALUE_TYPE_(field), sizeof *(field),                      \
                         LT_TWEEN_ARGUMENTS_(field, __VA_ARGS__))

void lt_tween_cancel(LtTween tween); // The field stays as it is. Harmless on a stale handle.
void lt_tween_cancel_all(LtNode *node);
bool lt_tween_active(LtTween tween); // Waiting or moving.

// What the macros above call.
#define LT_TWEEN_ARGUMENTS_(field, ...)                                                            \
    &(struct {                                                                                     \
        __typeof__(*(field)) target;                                                               \
        LtTweenDesc desc;                                                                          \
    }) {                                                                                           \
        __VA_ARGS__                                                                                \
    }
LtTween lt_tween_start_typed(LtNode *node, void *field, LtValueType type, size_t size,
                             const void *target_and_desc);

// The script "Tweens", which lt_tween_start adds to a node.
typedef struct {
    LtScript script;
    struct LtRunningTween {
        uint64_t id, started, ended; // The last is the step after it did.
        bool has_begun, was_cancelled;
        LtTweenDesc desc;
        uint32_t steps;
        double late; // The share of a step by which it began, or ended, past its exact time.
        LtValueType type;
        uint32_t size;
        float *floats; // One of these leads to the field, so that a reload can follow it.
        double *real;
        uint8_t *bytes;
        int16_t *small;
        int32_t *whole;
        int64_t *large;
        double from[4], to[4];
    } * items_;
    int count_, capacity_;
} LtTweens;
