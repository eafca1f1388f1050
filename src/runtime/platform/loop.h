// The frame loop: real time in, steps and pictures out.
#pragma once

#include "runtime/game/clock.h"
#include "runtime/platform/platform.h"

typedef struct Loop Loop;

// Where the development tools join in, and a shipped game's recording.
typedef struct {
    void *user;
    bool (*take_event)(void *user, const UiEvent *event); // True keeps it from the game.
    void (*between_steps)(void *user, Loop *loop);        // Once a frame, frozen or not.

    // Optional, in place of game_step, game_draw, and a headless game's sleep between frames.
    void (*step)(void *user, const InputFrame *input);
    void (*draw)(void *user, Frame *frame, const FrameStyle *style, Layout layout);
    void (*rest)(void *user, double seconds);
} LoopTools;

typedef struct {
    bool headless, paused, debug, no_vsync;
    int64_t steps;          // Runs this many as fast as it can, then stops. Negative: no limit.
    const char *screenshot; // Where to save the last frame. Optional.
    const LoopTools *tools; // Optional.
    bool is_shipped;        // F2 and F3 are the game's own keys.
} LoopOptions;

struct Loop {
    const LoopOptions *options;
    Platform *platform; // NULL when headless.
    Renderer *renderer;
    InputBuffer input;
    Clock clock;
    Frame frame;
    FrameStyle style;
    int64_t steps_done;
    double last_frame;
    double drawing_since, drawing_seconds; // Of the last frame, by the renderer and the driver.
    int draw_calls;                        // Of the same.
    bool held; // A tool keeps the game still, whether or not its user has frozen it.
    bool stopping;
    bool draws_for_file; // This frame is for a screenshot, and not for the window.
};

// Plays the current world until it quits, its window closes or a signal asks it to stop. False,
// after logging why, if the window or the screenshot failed.
bool loop_run(const LoopOptions *options);

// The same in parts, for a host that has its own loop. Close even a loop that failed to open.
bool loop_open(Loop *loop, const LoopOptions *options);
bool loop_frame(Loop *loop); // False once the game is over.
void loop_close(Loop *loop);

// Gives the game a step in which to hear that its window is closing. False if it wants to go on.
bool loop_ask_to_close(Loop *loop);

// For tools. The second needs a window, and gives false with errno set.
void loop_step(Loop *loop);
bool loop_save_picture(Loop *loop, const char *path);
