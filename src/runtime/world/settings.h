// What a project tells the runtime. It does not change while steps run, so it is not game state.
#pragma once

#include "runtime/base/vec.h"
#include "runtime/world/controls.h"

enum { MOST_BINDINGS = 16, MOST_FALLBACK_FONTS = 8, LARGEST_SCREEN = 8192, MOST_SUBSTEPS = 64 };

typedef struct {
    const char *name; // Interned.
    Control controls[MOST_BINDINGS];
    int count;
} Action;

typedef enum { SCALING_FIT, SCALING_WHOLE } Scaling;
typedef enum { ASPECT_KEEP, ASPECT_EXPAND } Aspect;
typedef enum { FILTER_NEAREST, FILTER_SMOOTH } Filter;

typedef struct {
    const char *name;
    const char *save_name; // For a project that gives no name; otherwise NULL.
    LtVec2 window, logical_size;
    LtColor background;
    VEC(Action) actions;
    Scaling scaling;
    Aspect aspect;
    Filter filter;
    LT_LIST(const char *, MOST_FALLBACK_FONTS) fallback_fonts; // Interned.
    bool antialias;
    LtVec2 gravity;
    int substeps; // Zero is as many as the gravity needs.
} Settings;

extern const Settings *const settings;
void settings_use(Settings given); // Its actions stay the caller's.

// A 1280 x 720 window, and the actions that every game starts with.
Settings settings_default(void);
void settings_free(Settings *unused);

Action *settings_action(const Settings *in, const char *name); // NULL if there is none.

// Whether all is drawn at the logical size and then enlarged, and not in the screen's own pixels.
static inline bool settings_draw_at_logical_size(const Settings *in) {
    return in->scaling == SCALING_WHOLE && in->filter == FILTER_NEAREST;
}
