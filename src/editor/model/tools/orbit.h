// The editor's own point of view in 3D: it looks at a target from a distance, and never rolls.
#pragma once

#include "runtime/draw/view3d.h"

typedef struct {
    LtVec3 target;
    float pitch, yaw, distance;
    bool is_orthographic; // It shows as much as it would at the target, from any depth.
} Orbit;

// A view and its picture.
typedef struct {
    View3D view3d;
    LtVec2 size; // In pixels,
    float scale; // of which this many make a point of the display.
} ScreenView;

#define ORBIT_USUAL ((Orbit){.pitch = -35, .yaw = 20, .distance = 12})

View3D orbit_view3d(Orbit orbit);
Orbit orbit_of_view3d(const View3D *view, float distance);

// Turned as before, and just far enough to show all of a box. One with no size counts as a metre.
Orbit orbit_framing(Orbit orbit, Box3 box, LtVec2 size);

// `by` is in degrees to the right and down. The first goes round the target; the second stays put.
Orbit orbit_turned(Orbit orbit, LtVec2 by);
Orbit orbit_looking(Orbit orbit, LtVec2 by);

Orbit orbit_panned(Orbit orbit, LtVec2 pixels, LtVec2 size); // The target follows the pointer.
Orbit orbit_flown(Orbit orbit, LtVec3 way); // Right, up the world's y, and backward.

// Multiplies the distance to `toward`, which stays where it is in the picture.
Orbit orbit_dollied(Orbit orbit, float factor, LtVec3 toward);

// How long a point of the display is at a place.
float screen_view_metres_per_point(const ScreenView *view, LtVec3 place);

// Where the ray through a pixel meets a plane. False if that is not in sight.
bool screen_view_meets_plane(const ScreenView *view, LtVec2 pixel, LtVec3 on_plane, LtVec3 normal,
                             LtVec3 *place);
