// A game: starting it, stepping it and drawing it. No window or device is involved.
#pragma once

#include "runtime/draw/painter.h"

// Makes the world, with no scene yet. The heap, the types and the settings must be in place.
void game_begin(void);
void game_end(void);

// Replaces the scene now. Call it between steps.
void game_enter_scene(const Blueprint *scene);

// Finishes what was begun between steps: new nodes are set up, and destroyed ones go.
void game_apply_pending(void);

// The world has been swapped for another, perhaps in the middle of a step or a frame.
void game_note_replaced(void);

void game_step(const InputFrame *input);

// What the features that a game has add to its steps and frames. The rest are NULL.
typedef struct {
    void (*step_bodies)(void);
    void (*emit)(void), (*emit_3d)(void);
    void (*update_menus)(void), (*update_text_boxes)(void);
    void (*place_sounds)(void);
    void (*follow_3d)(float seconds);
    LtCamera3D *(*camera_3d)(void);
    View3D (*view_3d)(double blend);
} GameParts;

extern GameParts game_parts;

typedef struct {
    DrawList3D list3d; // Under all the rest.
    DrawList world;    // In logical pixels.
    DrawList overlay;  // In the window's pixels, from the corner of the game's picture.
    DrawList tools;    // In the window's pixels, over all of it.
} Frame;

// Times in milliseconds, for the debug overlay.
typedef struct {
    float frame, step, draw;
} FrameTimes;

typedef struct {
    double blend; // How far through the last step to show the world, from 0 to 1.
    float scale;  // The window's pixels per logical pixel.
    bool debug, frozen;
    bool shows_doors; // Even without `debug`.
    FrameTimes times;
} FrameStyle;

// Fills the lists, and changes nothing else.
void game_draw(Frame *frame, const FrameStyle *style);
void frame_free(Frame *frame);
