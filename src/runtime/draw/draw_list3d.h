// What is drawn in 3D, as data. Nothing in it but `view3d` depends on the point of view, so the
// editor can show one list from anywhere.
#pragma once

#include "runtime/assets/model.h"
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
    Facing facing;
    bool unlit, no_shadow;
} MeshDraw;

typedef struct {
    LtVec3 position;
    LtColor color;
    float energy, range;
} PointLight;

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
} Environment;

// A thin line that what is in front hides, for the editor's grid.
typedef struct {
    LtVec3 from, to;
    LtColor color;
} DrawLine3D;

typedef struct {
    VEC(MeshDraw) meshes;
    VEC(DrawLine3D) lines;
    VEC(PointLight) point_lights;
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
Box3 draw_list3d_bounds(const DrawList3D *list); // Of its mesh draws, at rest.

// Its `to_world`, once a billboard has been turned to the view.
Matrix mesh_draw_matrix(const MeshDraw *mesh, const View3D *view);

// For `draw` hooks: where the node that is drawing is, in this frame.
Matrix draw_list3d_node_matrix(void);

// As lt_draw_mesh, in a pose that may be between two animations.
void draw_list3d_add_mesh(const LtMeshDraw *mesh, const Model *model, LtVec3 scale, Pose pose);

LtVec2 billboard_size(LtVec2 size, LtRect frame); // With no LT_AUTO left.
