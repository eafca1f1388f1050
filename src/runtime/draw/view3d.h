// A point of view in 3D, and the way between the world and a picture of it.
#pragma once

#include "runtime/base/matrix.h"

typedef struct {
    Matrix to_world; // With no scale. It looks down its -z.
    float fov, near, far;
    float height; // Of all that an orthographic view shows. Zero for perspective.
} View3D;

// From `distance` away, turned by `degrees` as a node is, with a camera's default lens.
View3D view3d_looking_at(LtVec3 target, LtVec3 degrees, float distance);

// From above and a little to the right, just far enough to show all of a box.
View3D view3d_framing(Box3 box, LtVec2 size);

// In these `size` is the picture's, and places in it are from its top left.
Matrix view3d_world_to_clip(const View3D *view, LtVec2 size);
bool view3d_project(const View3D *view, LtVec2 size, LtVec3 place,
                    LtVec2 *in_picture);                                // False: behind.
LtRay3D view3d_ray(const View3D *view, LtVec2 size, LtVec2 in_picture); // Near to far.

// The part of a line that is in front of the view, in the picture. False if there is none.
bool view3d_project_line(const View3D *view, LtVec2 size, LtVec3 from, LtVec3 to, LtVec2 ends[2]);
