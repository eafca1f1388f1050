// A point of view in 3D, and the way between the world and a picture of it.
#pragma once

#include "runtime/base/matrix.h"

typedef struct {
    Matrix to_world; // With no scale. It looks down its -z.
    float fov, near, far;
} Eye;

// From `distance` away, turned by `degrees` as a node is, with a camera's default lens.
Eye eye_looking_at(LtVec3 target, LtVec3 degrees, float distance);

// From above and a little to the right, just far enough to show all of a box.
Eye eye_framing(Box3 box, LtVec2 size);

// In these `size` is the picture's, and places in it are from its top left.
Matrix eye_world_to_clip(const Eye *eye, LtVec2 size);
bool eye_project(const Eye *eye, LtVec2 size, LtVec3 place, LtVec2 *in_picture); // False: behind.
LtRay3D eye_ray(const Eye *eye, LtVec2 size, LtVec2 in_picture);                 // Near to far.

// The part of a line that is in front of the eye, in the picture. False if there is none.
bool eye_project_line(const Eye *eye, LtVec2 size, LtVec3 from, LtVec3 to, LtVec2 ends[2]);
