// What a project tells the runtime. It does not change while steps run, so it is not game state.
#pragma once

#include "runtime/base/vec.h"
#include "runtime/world/controls.h"

enum { MOST_BINDINGS = 16 };

typedef struct {
    const char *name; // Interned.
    Control controls[MOST_BINDINGS];
    int count;
} Action;

typedef enum { SCALING_WHOLE, SCALING_FIT } Scaling;

typedef struct {
    const char *name;
    const char *save_name; // For a project that gives no name; otherwise NULL.
    LtVec2 window, logical_size;
    LtColor background;
    VEC(Action) actions;
    Scaling scaling;
    bool antialias;
} Settings;

extern const Settings *const settings;
void settings_use(Settings given); // Its actions stay the caller's.

// A 1280 x 720 window, and the actions that every game starts with.
Settings settings_default(void);
void settings_free(Settings *unused);

Action *settings_action(const Settings *in, const char *name); // NULL if there is none.
