// A project with its scripts built and loaded: what every command of `lathe` starts from. There is
// one at a time, as it owns the heap, the types, the settings and the assets.
#pragma once

#include "game/game.h"
#include "live/library.h"
#include "live/watcher.h"
#include "project/shelf.h"

// What has become of a save.
typedef struct {
    enum { NEWS_RELOADED, NEWS_UNCHANGED, NEWS_BUILD_FAILED } kind;
    const char *text;   // All of it, for a person.
    bool was_asked_for; // It answers workshop_ask_for_build.
    int nodes;          // This and the rest are of a reload.
    double build_milliseconds, pause_milliseconds;
    const GPtrArray *notes;
} News;

typedef struct {
    Project *project;
    Builder *builder;
    Library *library;
    Shelf *shelf;
    Watcher *watcher; // NULL until it watches, or is asked for a build.
    char *refusal;    // Why the last library that was built is not running, if it is not.
    void (*listener)(void *user, const News *news); // Optional.
    void *listener_user;
} Workshop;

// These log their own errors.
Workshop *workshop_open(const char *folder, bool write_compile_commands); // NULL on failure.

// Starts a game at a scene's name or file; NULL for the main scene.
bool workshop_start_game(Workshop *workshop, const char *scene);

void workshop_step(Workshop *workshop, const InputFrame *input);
void workshop_draw(Workshop *workshop, Frame *frame, const FrameStyle *style);

// The rest is for between steps.

// Lets `change` do anything to the world, and run scripts' code.
void workshop_change(Workshop *workshop, void (*change)(void *user), void *user);

// Gives NULL, or else what is wrong, for the caller to free. So does the next.
char *workshop_load_scene(Workshop *workshop, const char *scene);

// Applies to the running game what has changed in the files of its scene and components.
char *workshop_refresh_files(Workshop *workshop);

// reload.c
void workshop_watch(Workshop *workshop);
void workshop_ask_for_build(Workshop *workshop, bool restart);
void workshop_take_changes(Workshop *workshop); // Puts what has been saved into the game.

void workshop_close(Workshop *workshop);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workshop, workshop_close)
