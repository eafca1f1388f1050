// A project with its scripts built and loaded: what every command of `lathe` starts from. There is
// one at a time, as it owns the heap, the types, the settings and the assets.
#pragma once

#include "runtime/game/game.h"
#include "tools/live/history/history.h"
#include "tools/live/reload/background_build.h"
#include "tools/live/reload/file_poll.h"
#include "tools/project/scene_index.h"

typedef struct Recorder Recorder;
typedef struct Replay Replay;

// What has become of a save, or of the game.
typedef struct {
    enum {
        LIVE_RELOADED,
        LIVE_UNCHANGED,
        LIVE_BUILD_FAILED,
        LIVE_FILE_RELOADED,
        LIVE_FILE_REFUSED,
        LIVE_FAULT,
    } kind;
    const char *text;   // All of it, for a person.
    bool was_asked_for; // It answers live_host_ask_for_build.
    const char *file;   // That was saved, or that crashed. Optional.
    int line;
    int nodes; // This and the rest are of a reload.
    double build_milliseconds, pause_milliseconds;
    const GPtrArray *notes;
} LiveEvent;

typedef struct LiveHost {
    Project *project;
    Builder *builder;
    Library *library;
    SceneIndex *scene_index;
    void (*listener)(void *user, const LiveEvent *event); // Optional.
    void *listener_user;

    BackgroundBuild *background_build; // NULL until it watches, or is asked for a build.
    FilePoll *file_poll;               // NULL unless it watches.
    FinishedBuild *optimised;          // Of the code that is running, while it waits to be taken.
    char *quick_warnings;              // That have been shown for that code.
    bool is_refused;                   // The last build that compiled is not running.
    char *build_errors;                // Why not, or why the last build failed.
    uint64_t files_read;               // By the scene index, when old blueprints were last freed.
    GHashTable *file_errors;           // Interned path to why its last save was not taken.

    History *history;
    // While the world is a past one: how it has been brought up to date, which the history lacks.
    bool has_newer_code;
    GameChange newer_scenes;
    char *fault; // The report of the crash that the game is waiting at.
    bool cannot_draw;
    Frame spare_frame;
    VEC(InputFrame) loop; // Of the steps that it runs over and over.
    uint64_t loop_start;
    VEC(InputFrame) ahead; // What followed a rewound step, before a change there cut it off.
    uint64_t ahead_start;
    double step_milliseconds; // Of the last.
    Recorder *recorder;       // Optional. So is the next.
    Replay *replay;
    bool replay_has_failed;
} LiveHost;

// live_host.c. These log their own errors.
LiveHost *live_host_open(const char *folder, bool write_compile_commands); // NULL on failure.
void live_host_close(LiveHost *live);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LiveHost, live_host_close)

// Starts a game at a scene's name or file; NULL for the main scene.
bool live_host_start_game(LiveHost *live, const char *scene);

void live_host_notify(const LiveHost *live, LiveEvent event);

// play.c. A crash in any of these puts the game back as it was, and sets `fault`.
void live_host_begin(LiveHost *live, const Blueprint *scene); // With nothing kept.
void live_host_step(LiveHost *live, const InputFrame *from_devices);
void live_host_draw(LiveHost *live, Frame *frame, const FrameStyle *style);

// The rest is for between steps. A `char *` that is given is NULL, or else what is wrong, for the
// caller to free.

// Changes the game by calling `change.repeat`, and gives the change to the history, which can then
// repeat it. False if it crashed.
bool live_host_apply(LiveHost *live, GameChange change);

// The same, for a change that `run` makes the first time.
bool live_host_change(LiveHost *live, void (*run)(void *user), void *user, GameChange change);

// Runs `setup` for new nodes, removes destroyed ones, and changes scene if that was asked for.
bool live_host_apply_pending(LiveHost *live);

// After a rewind the later steps are kept, so that one can go forwards again. This drops them. Any
// step or change calls it first.
void live_host_make_present(LiveHost *live);

// Whether the state is a rewound one that has been carried over to newer code or scenes.
static inline bool live_host_is_adapted(const LiveHost *live) {
    return live->has_newer_code || live->newer_scenes.repeat;
}
void live_host_remember_library(LiveHost *live); // The state has just been carried over to it.

void live_host_clear_fault(LiveHost *live);
char *live_host_load_scene(LiveHost *live, const char *scene);

// These take steps that the history holds.
char *live_host_go_to(LiveHost *live, uint64_t step);
char *live_host_loop(LiveHost *live, uint64_t steps);
void live_host_stop_looping(LiveHost *live);
// The recorded input that leads to a later step, in a loop or after a rewind. False if there is
// none.
bool live_host_input_ahead(const LiveHost *live, uint64_t step, InputFrame *input);

// It needs no game to have been started. `notes` is optional.
char *live_host_restore(LiveHost *live, const char *path, GPtrArray *notes);
void live_host_start_replay(LiveHost *live, Replay *replay); // Takes it.

// refresh.c. The first applies what has changed in the files of the scene and its components; the
// second also keeps `file_errors` up to date.
char *live_host_refresh_files(LiveHost *live);
void live_host_refresh_scenes(LiveHost *live);
void live_host_take_files(LiveHost *live);

// reload.c
void live_host_watch(LiveHost *live);
void live_host_ask_for_build(LiveHost *live, Request request);
void live_host_take_changes(LiveHost *live); // Puts what has been saved into the game.
