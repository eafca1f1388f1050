// Breaks a 3D draw list into instances of parts, posed and placed, and sorts those into batches
// that one call can draw. It makes no OpenGL call.
#pragma once

#include "runtime/draw/draw_list3d.h"

// As the vertex shader reads it.
typedef struct {
    float rows[3][4]; // To the world. With bones, those say instead.
    LtRect uv;
    LtColor color;
    float first_bone;
} Instance;

// What the instances of a batch share. It has no padding.
typedef struct {
    const Model *model;
    const Image *image;
    uint32_t first_index, surface, material;
    uint32_t first_weight; // As in a MeshDraw, for a part that is morphed.
    float metallic, roughness;
    uint8_t blends, is_mirrored, is_unlit, casts_shadow, is_billboard;
    uint8_t unused[3];
} BatchKey;

typedef struct {
    BatchKey key;
    const ModelPart *part;
    uint32_t total;
    uint32_t count, next; // While a pass is being chosen.
    float nearest;
} Batch3D;

// Where an instance is, apart from the instance itself so that culling reads little.
typedef struct {
    LtVec3 center, half;
    uint32_t batch;
} Placed;

typedef struct {
    float rows[3][4];
} BoneRows;

typedef struct {
    VEC(Instance) instances;
    VEC(Placed) places; // For each instance.
    VEC(Batch3D) batches;
    VEC(uint32_t) table; // Of batches by their keys' hashes, from 1.
    VEC(BoneRows) bones; // To the world.
    Box3 bounds;
    bool is_by_batch; // That is the order of its instances.
} Instances;

void instances_list(Instances *all, const DrawList3D *list);
void instances_free(Instances *all);

typedef enum {
    PASS_SHADOW,
    PASS_OPAQUE,      // Batch by batch, the nearest first.
    PASS_SEE_THROUGH, // Instance by instance, the farthest first.
} PassKind;

typedef struct {
    const Batch3D *batch;
    uint32_t first, count; // In the pass's instances.
} InstanceRun;

typedef struct {
    VEC(Instance) instances;
    VEC(InstanceRun) runs;
    bool is_whole; // Its runs are in all the instances, and it has none of its own.
} Pass;

// Fills `pass` with those that belong in it and are in view. A batch whose shader may make it
// see-through is in both of the last two kinds.
void instances_choose(Instances *all, const DrawList3D *list, PassKind kind,
                      const Matrix *world_to_clip, Pass *pass);
