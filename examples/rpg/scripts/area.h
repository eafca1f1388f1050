// The root of every scene that the hero walks in. It brings the hero, the camera and the HUD.
#pragma once

#include <lathe.h>

typedef struct {
    LtNode node;
    const char *title;
    LtVec3 start; // Where the hero stands, unless they come by a door.
    float camera_pitch, camera_distance;
    const char *music;
    const char *battle_scene;
    LtRef camera;
} Area;
