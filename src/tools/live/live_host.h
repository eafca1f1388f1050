// A project with its scripts built and loaded: what every command of `lathe` starts from. There is
// one at a time, as it owns the heap, the types, the settings and the assets.
#pragma once

#include "runtime/game/game.h"
#include "tools/live/guard/guard.h"
#include "tools/live/history/history.h"
#include "tools/live/reload/background_build.h"
#include "tools/live/reload/file_poll.h"
#include "tools/project/scene_index.h"

typedef struct Recorder Recorder;
typedef struct Replay Replay;

// What has become of a save, or of the game.
typedef struct {
    enum {
        NEWS_RELOADED,
        NEWS_UNCHANGED,
        NEWS_BUILD_FAILED,
        NEWS_FILE_RELOADED,
        NEWS_FILE_REFUSED,
        NEWS_FAULT,
    } kind;
    const char *text;   // All of it, for a person.
    bool was_asked_for; // It answers workshop_ask_for_build.
    const char *file;   // That was saved, or that crashed. Optional.
    int line;
    int nodes; // This and the rest are of a reload.
    double build_milliseconds, pause_milliseconds;
    const GPtrArray *notes;
} News;

typedef struct Workshop {
    Project *project;
    Builder *builder;
    Library *library;
    Shelf *shelf;
    void (*listener)(void *user, const News *news); // Optional.
    void *listener_user;

    Watcher *watcher;         // NULL until it watches, or is asked for a build.
    FileWatch *file_watch;    // NULL unless it watches.
    FinishedBuild *optimised; // Of the code that is running, while it waits to be taken.
    char *quick_warnings;     // That have been shown for that code.
    bool is_refused;          // The last build that compiled is not running.
    char *build_errors;       // Why not, or why the last build failed.
    uint64_t files_read;      // By the shelf, when old blueprints were last freed.
    GHashTable *file_errors;  // Interned path to why its last save was not taken.

    History *history;
    // While the world is a past one: how it has been brought up to date, which the history lacks.
    bool has_newer_code;
    GameChange newer_scenes;
    char *fault; // The report of the crash that the game is waiting at.
    bool cannot_draw;
    Frame spare_frame;
    VEC(InputFrame) loop; // Of the steps that it runs over and over.
    uint64_t loop_start;
    Recorder *recorder; // Optional. So is the next.
    Replay *replay;
    bool replay_has_failed;
} Workshop;

// live_host.c. These log their own errors.
Workshop *workshop_open(const char *folder, bool write_compile_commands); // NULL on failure.
void workshop_close(Workshop *workshop);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workshop, workshop_close)

// Starts a game at a scene's name or file; NULL for the main scene.
bool workshop_start_game(Workshop *workshop, const char *scene);

void workshop_tell(const Workshop *workshop, News news);

// play.c. A crash in any of these puts the game back as it was, and sets `fault`.
void workshop_begin(Workshop *workshop, const Blueprint *scene); // With nothing kept.
void workshop_step(Workshop *workshop, const InputFrame *live);
void workshop_draw(Workshop *workshop, Frame *frame, const FrameStyle *style);

// The rest is for between steps. A `char *` that is given is NULL, or else what is wrong, for the
// caller to free.

// Lets `run` do anything to the world, and run scripts' code. False if that crashed. It takes
// `change`, which is how the history does the same again.
bool workshop_change(Workshop *workshop, void (*run)(void *user), void *user, GameChange change);
bool workshop_apply(Workshop *workshop, GameChange change); // The same, made as it is repeated.
bool workshop_settle(Workshop *workshop);                   // Sets up what is waiting for that.

// After a rewind, what lay ahead is kept until something happens. That calls the first of these.
void workshop_make_present(Workshop *workshop);
static inline bool workshop_is_adapted(const Workshop *workshop) {
    return workshop->has_newer_code || workshop->newer_scenes.repeat;
}
void workshop_remember_library(Workshop *workshop); // The state has just been carried over to it.

void workshop_clear_fault(Workshop *workshop);
char *workshop_load_scene(Workshop *workshop, const char *scene);

// These take steps that the history holds.
char *workshop_go_to(Workshop *workshop, uint64_t step);
char *workshop_loop(Workshop *workshop, uint64_t steps);
void workshop_stop_looping(Workshop *workshop);

// It needs no game to have been started. `notes` is optional.
char *workshop_restore(Workshop *workshop, const char *path, GPtrArray *notes);
void workshop_start_replay(Workshop *workshop, Replay *replay); // Takes it.

// refresh.c. The first applies what has changed in the files of the scene and its components; the
// second also keeps `file_errors` up to date.
char *workshop_refresh_files(Workshop *workshop);
void workshop_refresh_scenes(Workshop *workshop);
void workshop_take_files(Workshop *workshop);

// reload.c
void workshop_watch(Workshop *workshop);
void workshop_ask_for_build(Workshop *workshop, Request request);
void workshop_take_changes(Workshop *workshop); // Puts what has been saved into the game.
