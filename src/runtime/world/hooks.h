// Calling hooks in a fixed order: by `.order`, then in tree order, and on one node from the base
// kind up and then through its scripts. Games rely on that order, and so do replays.
#pragma once

#include "runtime/world/observer.h"
#include "runtime/world/world.h"

// The script or kind whose code is running, or NULL: for the report, should that crash or hang.
extern const void *volatile hook_self;

static inline void hook_begin(const void *self, HookFn fn) {
    hook_self = self;
    if (__builtin_expect(observer != NULL, 0)) {
        observer->call_begins(observer->user, self, fn);
    }
}

static inline void hook_end(void) {
    hook_self = NULL;
    if (__builtin_expect(observer != NULL, 0)) {
        observer->call_ends(observer->user);
    }
}

#define HOOK_CALL(self, fn, call) (hook_begin(self, (HookFn)(fn)), call, hook_end())

// One call of one hook. Calls run by `order`, then in tree order, then by `sequence`.
typedef struct {
    HookFn fn;
    void *self;
    NodeIndex node;
    int order;
    uint32_t sequence;
    uint32_t subject; // For the caller's use.
} HookCall;

typedef VEC(HookCall) HookCalls;

// Adds the calls of a hook for those of a node's parts that are at `stage`.
void calls_add(HookCalls *calls, NodeIndex index, Hook hook, Stage stage, uint32_t subject);
int calls_compare(const HookCall *a, const HookCall *b); // By `order` and tree order alone.

// Runs a hook that takes only `self`, for each of a node's parts.
void hooks_run(NodeIndex index, Hook hook);
void hooks_run_on(Part part, Hook hook);

void hooks_set_up_new(void);
void hooks_set_up_again(NodeIndex index); // After its fields have been edited.
void hooks_ready_new(void);
void hooks_update(void);
