// Watches a project's scripts, and builds them on a thread of its own whenever they are saved.
#pragma once

#include "live/debug_info.h"
#include "project/build.h"

typedef struct Watcher Watcher;

typedef struct {
    Build build;
    DebugInfo *info; // Of its library, if it has one.
    double milliseconds;
} FinishedBuild;

// The builder is the watcher's to use until it is stopped.
Watcher *watcher_start(Builder *builder);
void watcher_stop(Watcher *watcher);

// The oldest build that has not been taken, or NULL. It never waits.
FinishedBuild *watcher_take(Watcher *watcher);
void finished_build_free(FinishedBuild *finished);
