// What a project tells the runtime. It does not change while steps run, so it is not game state.
#pragma once

#include "runtime/base/vec.h"
#include "runtime/world/input/frame.h"

enum { MOST_BINDINGS = 16, MOST_FALLBACK_FONTS = 8, LARGEST_SCREEN = 8192, MOST_SUBSTEPS = 64 };

typedef struct {
    int count;
    uint16_t items[MOST_BINDINGS];
} Controls;

typedef struct {
    const char *name;                   // Interned.
    Controls controls[1 + MOST_SHARES]; // In the [input] table, and then in each [[keyboard]].
    int number;                         // In a step's input. It stays with its name for the run.
} Action;

// Zero for an action that comes too late to have a number.
static inline uint64_t action_bit(const Action *action) {
    return action->number < MOST_NUMBERED_ACTIONS ? UINT64_C(1) << action->number : 0;
}

// Both are interned.
typedef struct {
    const char *code;
    const char *file; // NULL where the game's own texts are in it.
} GameLanguage;

typedef enum { SCALING_FIT, SCALING_WHOLE } Scaling;
typedef enum { ASPECT_KEEP, ASPECT_EXPAND } Aspect;
typedef enum { FILTER_NEAREST, FILTER_SMOOTH } Filter;

typedef struct {
    const char *name;
    const char *save_name; // For a project that gives no name; otherwise NULL.
    LtVec2 window, logical_size;
    LtColor background;
    const char *icon, *version, *id; // Optional.
    float hook_timeout;              // Seconds.
    bool full_screen;
    VEC(Action) actions;
    int share_count;
    VEC(GameLanguage) languages; // The first is the one that the game is written in.
    Scaling scaling;
    Aspect aspect;
    Filter filter;
    LT_LIST(const char *, MOST_FALLBACK_FONTS) fallback_fonts; // Interned.
    bool antialias;
    LtVec2 gravity;
    int substeps; // Zero is as many as the gravity needs.
} Settings;

extern const Settings *const settings;
void settings_use(Settings given); // Its lists stay the caller's. It numbers the actions.

// A 1280 x 720 window, and the actions that every game starts with.
Settings settings_default(void);
void settings_free(Settings *unused);

Action *settings_action(const Settings *in, const char *name); // NULL if there is none.

// Whether all is drawn at the logical size and then enlarged, and not in the screen's own pixels.
static inline bool settings_draw_at_logical_size(const Settings *in) {
    return in->scaling == SCALING_WHOLE && in->filter == FILTER_NEAREST;
}
