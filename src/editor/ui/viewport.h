// What the parts of the viewport share. Its pixels are the display's own, whatever its scale.
#pragma once

#include "editor/model/handling.h"
#include "editor/model/picking.h"
#include "editor/ui/panels.h"
#include "render/renderer.h"

enum { GIZMO_SIZE = 56, GIZMO_REACH = 7 }; // At a display scale of 1.

typedef enum { GRIP_NONE, GRIP_X, GRIP_Y, GRIP_BOTH } Grip;

typedef struct {
    Studio *studio;
    GtkWidget *area, *tool_buttons[TOOL_PLACE + 1], *zoom_label, *hint;
    Renderer *renderer;
    Frame frame;
    GHashTable *views; // For each sheet that has been seen, its View.
    View view;
    LtVec2 size;
    double scale;
    bool shows_grid, snaps, shows_hitboxes;
    double grid;
    Outlines outlines;
    uint32_t hovered;

    Point pointer; // In the world, as are the next.
    bool has_pointer, holds_space, is_nudging;
    struct {
        enum { DRAG_NONE, DRAG_PAN, DRAG_BOX, DRAG_PRESSED, DRAG_HANDLE, DRAG_OVER } kind;
        Point start, pivot;
        Point start_pixel, corner; // For panning.
        Grip grip;
        uint32_t node; // That was pressed.
        bool adds;
        Handling handling;
    } drag;
} Viewport;

// viewport.c
void viewport_set_view(Viewport *self, View view);
void viewport_zoom(Viewport *self, double factor, Point pixel);
void viewport_fit(Viewport *self, bool selection);
bool viewport_is_current(const Viewport *self); // The frame's nodes are the sheet's.

// Where the gizmo is. False if there is none.
bool viewport_pivot(const Viewport *self, Point *pivot);
Point viewport_snap(const Viewport *self, Point at);
Point viewport_placing_spot(const Viewport *self, const PaletteItem *item);

// viewport_input.c
void viewport_add_input(Viewport *self);
void viewport_give_up(Viewport *self); // Any drag.
Grip viewport_grip_at(const Viewport *self, Point at);

// viewport_draw.c
void viewport_draw(Viewport *self);
