// How a profiler or a debugger follows a step from inside. An observer must change nothing.
#pragma once

#include "runtime/world/world.h"

typedef struct {
    void (*phase)(void *user, const char *name); // One begins. It lasts until the next.
    // Calls nest. `self` is a part of a node, unless a tool has made the call.
    void (*call_begins)(void *user, const void *self, HookFn fn);
    void (*call_ends)(void *user);
    // These two are optional.
    void (*part_made)(void *user, const void *data, size_t size); // It holds its defaults.
    void (*node_killed)(void *user, NodeIndex index);
    void *user;
} Observer;

#define PHASE_SCENES "scene changes"

extern const Observer *observer; // Usually NULL.

static inline void observe_phase(const char *name) {
    if (observer) {
        observer->phase(observer->user, name);
    }
}
