// What is drawn in 3D, as data. Nothing in it but `view3d` depends on the point of view, so the
// editor can show one list from anywhere.
#pragma once

#include "runtime/assets/model.h"
#include "runtime/draw/materials.h"
#include "runtime/draw/view3d.h"
#include "runtime/world/world.h"

typedef enum { FACING_FIXED, FACING_VIEWER, FACING_UPRIGHT } Facing;

// One model in one place. A billboard is the built-in plane, turned to the view as it is shown.
typedef struct {
    Matrix to_world;
    const Model *model;
    Pose pose;
    const Image *image; // In place of the model's own, or NULL.
    LtRect uv;          // The part of that which its faces show, in shares of its size.
    LtColor color;
    NodeIndex node; // That drew it.
    uint32_t material;
    uint32_t first_weight;     // In the list's, from 1, if the model has morph targets.
    float metallic, roughness; // In place of a built-in shape's own; otherwise negative.
    uint8_t facing;
    bool unlit, no_shadow;
} MeshDraw;

// A point light, or a spot light.
typedef struct {
    LtVec3 position, direction;
    LtColor color;
    float energy, range;
    float angle, softness; // Of a spot light's cone. A point light's is 360 degrees.
    bool shadows;
} Lamp;

typedef struct {
    bool exists, no_shadow;
    LtVec3 direction; // In which it shines.
    LtColor color;
    float energy;
} Sun;

typedef struct {
    bool exists;
    LtColor sky, horizon, ambient; // All zero for the default.
    float fog_start, fog_end;
    const Image *panorama;
    float sky_energy, exposure;
    LtToneMapping tone_mapping;
} Environment;

// A thin line that what is in front hides, for the editor's grid.
typedef struct {
    LtVec3 from, to;
    LtColor color;
} DrawLine3D;

typedef struct {
    VEC(MeshDraw) meshes;
    VEC(DrawLine3D) lines;
    VEC(Lamp) lamps;
    VEC(float) weights;
    Materials materials;
    Sun sun;
    Environment environment;
    View3D view3d;
} DrawList3D;

// Whether there is anything to show in 3D.
static inline bool draw_list3d_exists(const DrawList3D *list) {
    return list->meshes.count || list->lines.count || list->environment.exists;
}

void draw_list3d_clear(DrawList3D *list);
void draw_list3d_free(DrawList3D *list);

// Adds the meshes of another list, moved by `matrix`.
void draw_list3d_append_meshes(DrawList3D *list, const DrawList3D *other, const Matrix *matrix);

Box3 draw_list3d_bounds(const DrawList3D *list); // Of its mesh draws, at rest.

// Its `to_world`, once a billboard has been turned to the view.
Matrix mesh_draw_matrix(const MeshDraw *mesh, const View3D *view);
