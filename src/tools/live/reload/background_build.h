// Watches a project's scripts, and builds them on a thread of its own whenever they are saved:
// first quickly, and then with the optimiser.
#pragma once

#include "tools/project/build/build.h"

typedef struct BackgroundBuild BackgroundBuild;

typedef enum { REQUEST_NONE, REQUEST_RELOAD, REQUEST_REPLAY, REQUEST_RESTART } Request;

typedef struct {
    Build build;
    double milliseconds;
    Request request; // That it answers.
} FinishedBuild;

// The builder is the watcher's to use until it is stopped. Unless `watches`, it builds only when
// it is asked to. `digest` is that of the build that is running.
BackgroundBuild *background_build_start(Builder *builder, const char *digest, bool watches);
void background_build_stop(BackgroundBuild *self);
void background_build_look_again(BackgroundBuild *self); // As if a script had been saved.

// Starts a build now, which is handed over even if nothing has changed.
void background_build_ask(BackgroundBuild *self, Request request);

// The oldest build that has not been taken, or NULL. It never waits.
FinishedBuild *background_build_take(BackgroundBuild *self);
void finished_build_free(FinishedBuild *finished);
