// A project with its scripts built and loaded: what every command of `lathe` starts from. There is
// one at a time, as it owns the heap, the types, the settings and the assets.
#pragma once

#include "live/library.h"
#include "live/watcher.h"
#include "project/shelf.h"

typedef struct {
    Project *project;
    Builder *builder;
    Library *library;
    Shelf *shelf;
    Watcher *watcher; // NULL unless it is watching.
} Workshop;

// These log their own errors.
Workshop *workshop_open(const char *folder, bool write_compile_commands); // NULL on failure.

// Starts a game at a scene's name or file; NULL for the main scene.
bool workshop_start_game(Workshop *workshop, const char *scene);

void workshop_watch(Workshop *workshop);

// Puts the code of any build that has finished into the game. Call it between steps.
void workshop_take_builds(Workshop *workshop);

void workshop_close(Workshop *workshop);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workshop, workshop_close)
