// What is drawn in 3D, as data. Nothing in it but `eye` depends on the point of view, so the editor
// can show one list from anywhere.
#pragma once

#include "runtime/assets/model.h"
#include "runtime/draw/view3d.h"
#include "runtime/world/world.h"

typedef enum { FACING_FIXED, FACING_EYE, FACING_UPRIGHT } Facing;

// One model in one place. A billboard is the built-in plane, turned to the eye as it is shown.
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
} Prop;

typedef struct {
    LtVec3 position;
    LtColor color;
    float energy, range;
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
} Air;

// A thin line that what is in front hides, for the editor's grid.
typedef struct {
    LtVec3 from, to;
    LtColor color;
} SceneryLine;

typedef struct {
    VEC(Prop) props;
    VEC(SceneryLine) lines;
    VEC(Lamp) lamps;
    Sun sun;
    Air air;
    Eye eye;
} Scenery;

// Whether there is anything to show in 3D.
static inline bool scenery_exists(const Scenery *scenery) {
    return scenery->props.count || scenery->lines.count || scenery->air.exists;
}

void scenery_clear(Scenery *scenery);
void scenery_free(Scenery *scenery);
Box3 scenery_bounds(const Scenery *scenery); // Of its props, at rest.

// Its `to_world`, once a billboard has been turned to the eye.
Matrix prop_matrix(const Prop *prop, const Eye *eye);

// For `draw` hooks: where the node that is drawing is, in this frame.
Matrix scenery_node_matrix(void);

// As lt_draw_mesh, in a pose that may be between two animations.
void scenery_add_mesh(const LtMeshDraw *mesh, const Model *model, LtVec3 scale, Pose pose);

LtVec2 billboard_size(LtVec2 size, LtRect frame); // With no LT_AUTO left.
