// A playtest runs the project's game in a child process, one game at a time, and keeps up with it:
// its step, its history, its nodes, and the values of one of them. It changes no file outside
// .lathe/. Everything here is asynchronous, on the default main context.
#pragma once

#include "editor/model/processes/game_link.h"
#include "editor/model/processes/gdb.h"
#include "tools/scene/open/open_scene.h"

typedef struct Playtest Playtest;

typedef enum { GAME_STOPPED, GAME_STARTING, GAME_RUNNING, GAME_PAUSED, GAME_FAULTED } GameState;

typedef struct {
    GameState state;
    int64_t step, first, last; // Of the history.
    const char *file;          // Of the scene. Interned; NULL until it is known.
} GameStatus;

typedef enum { SAID_INPUT, SAID_REPLY, SAID_PRINT, SAID_LOG, SAID_ERROR } Said;

// What the game gives is as docs/live/console.md has it under "Requests", and lasts for the call.
typedef struct {
    void (*status)(void *user);
    void (*said)(void *user, Said kind, const char *text);
    void (*failed)(void *user, const char *text); // Of anything but a console line.
    void (*fault)(void *user, Place place);       // Or the answer to `why`. Where a line is known.
    void (*nodes)(void *user, const Syntax *nodes);
    void (*values)(void *user, const GameReply *values);
    void (*changes)(void *user, const Syntax *changes); // For playtest_keep.
    void *user;
    void (*reloaded)(void *user); // Optional: it has dealt with a saved file, well or not.
    void (*printed)(void *user, const char *text, int64_t step); // Optional, in place of `said`.
    void (*debugged)(void *user); // Optional: gdb's status has changed.
} PlaytestListener;

typedef struct {
    const char *scene; // A file, or NULL for the main scene.
    bool moves_player; // To `place`, after the first step.
    LtVec2 place;
    bool is_3d; // The place has a z too.
    float z;
    bool no_reload, headless, paused;
    const char *recording; // Optional. The game runs through it at once, and pauses at its end.
    bool trusts;           // The snapshots in that.
} PlaytestOptions;

// `program` is the path of `lathe`.
Playtest *playtest_new(const Project *project, const char *program, PlaytestListener listener);
void playtest_free(Playtest *playtest);

// Ends any game, and starts one that sees `scenes` as they now are.
void playtest_start(Playtest *playtest, PlaytestOptions options, const GPtrArray *scenes);
void playtest_stop(Playtest *playtest);
const GameStatus *playtest_status(const Playtest *playtest);

void playtest_set_breakpoints(Playtest *playtest,
                              const Breakpoints *breakpoints); // For every game.
Gdb *playtest_gdb(const Playtest *playtest);

char *playtest_quote(const char *word); // For a console line. The caller frees it.

// The rest do nothing while there is no game.

// Lets the game see an open scene's unsaved edits; or, for one that is closing, its file again.
void playtest_show(Playtest *playtest, const OpenScene *scene, bool is_closing);

void playtest_type(Playtest *playtest, const char *line); // A console line.
void playtest_type_at(Playtest *playtest, int64_t step,
                      const char *line); // Unless that is negative.
// A request. False if there is no game; and no reply comes if the game ends first.
bool playtest_ask(Playtest *playtest, const char *line, GameReplyFn *on_reply, void *user);
void playtest_set_paused(Playtest *playtest, bool paused);
void playtest_step(Playtest *playtest);
void playtest_go_to(Playtest *playtest, int64_t step); // One that is overtaken is dropped.

// Whether to report the nodes when they change, and the id of the node whose values to report.
void playtest_watch(Playtest *playtest, bool nodes, const char *id);

// These two are about the node that is watched. `text` is as in an XML attribute.
void playtest_set(Playtest *playtest, const char *owner, const char *field, const char *text);
void playtest_ask_for_changes(Playtest *playtest);

// The changes to a node's fields, apart from the game's reply.
typedef struct {
    const char *type, *owner, *name; // Interned.
    Value value;
    bool is_kept; // At first: those that playtest_set made, or all if it made none.
} LiveChange;
typedef struct {
    const char *file, *digest; // Of the scene, as the game has it. Interned.
    uint32_t node;
    VEC(LiveChange) fields;
} LiveChanges;
// False after adding an error.
bool playtest_read_changes(const Playtest *playtest, const Syntax *changes, LiveChanges *read,
                           Problems *problems);
void live_changes_free(LiveChanges *changes);
const Field *live_change_field(const LiveChange *change, const Type **type); // NULL if it has gone.

// Puts those that are to be kept into the open scene of their file, as one step of undo. Gives
// their names, for the caller to free, or NULL after adding an error.
char *playtest_keep(OpenScene *scene, const LiveChanges *changes, Problems *problems);
