// A model, ready to draw: a tree of nodes, the triangles that they carry, and their animations.
// Every index in one is within its array, so those who use it need check nothing.
#pragma once

#include "runtime/assets/assets.h"
#include "runtime/base/matrix.h"

enum { MODEL_MAX_BONES = 48, MODEL_NAME_SIZE = 64 }; // The bones are those of one part.

typedef struct {
    LtVec3 position, normal;
    LtVec2 uv;          // From the picture's top left.
    LtColor color;      // In sRGB, as all colours here are.
    uint8_t bones[4];   // Among its part's.
    uint8_t weights[4]; // They add up to 255, in a part that has bones.
} ModelVertex;

// Where a node is, from its parent.
typedef struct {
    LtVec3 position;
    Quaternion rotation;
    LtVec3 scale;
} ModelTransform;

typedef struct {
    int32_t parent; // An earlier node, or -1.
    ModelTransform rest;
} ModelNode;

typedef struct {
    uint32_t node;
    Matrix from_vertex; // To that node's space.
} ModelBone;

enum {
    PART_TWO_SIDED = 1,
    PART_BLENDS = 2, // It is see-through. Otherwise it is cut out where its alpha is low.
    PART_UNLIT = 4,
    PART_SHARP = 8, // Its picture's pixels are not smoothed when enlarged.
};

// Triangles of one material, anticlockwise from the front.
typedef struct {
    uint32_t first_index, index_count;
    uint32_t node; // That it moves with, if it has no bones.
    uint32_t first_bone, bone_count;
    int32_t image; // Or -1.
    LtColor color, glow;
    float cutoff; // The alpha below which nothing is drawn.
    uint32_t flags;
    Box3 bounds; // Of its vertices as they are stored. model_finish sets it.
} ModelPart;

typedef struct {
    float time;
    float value[4]; // A vector, or a quaternion.
} ModelKey;

enum { CHANNEL_POSITION, CHANNEL_ROTATION, CHANNEL_SCALE };

typedef struct {
    uint32_t node, target;
    uint32_t first_key, key_count; // At least one, by time.
} ModelChannel;

typedef struct {
    char name[MODEL_NAME_SIZE];
    float seconds;
    uint32_t first_channel, channel_count;
} ModelClip;

struct Model {
    VEC(ModelVertex) vertices;
    VEC(uint32_t) indices;
    VEC(ModelNode) nodes; // At least one.
    VEC(ModelBone) bones;
    VEC(ModelPart) parts;
    VEC(ModelKey) keys;
    VEC(ModelChannel) channels;
    VEC(ModelClip) clips;
    VEC(Image *) images; // Owned.

    Box3 bounds;       // At rest.
    uint32_t id;       // Small, and never given to another model.
    uint32_t revision; // Changes when all the above is replaced by a reload. Never zero.
};

// Make one, fill its arrays, and finish it.
Model *model_create(void);
void model_finish(Model *model);
void model_free(Model *model);

// A built-in shape of that size, to be drawn at `*scale`. It lasts as long as the program.
const Model *model_of_shape(LtShape shape, LtVec3 size, LtVec3 *scale);

int model_clip_named(const Model *model, const char *name); // In any letter case; or -1.

// A moment of one clip, faded in over a moment of another. All zero is the model at rest.
typedef struct {
    uint32_t clip, last_clip; // From 1. Zero, or one that the model lacks, is at rest.
    float time, last_time;
    float last_share;
} Pose;

// Each node's transform to the model's space. Good until the next call.
const Matrix *model_pose(const Model *model, Pose pose);

// Where a part's vertex is in the model's space, given those transforms.
LtVec3 model_place_vertex(const Model *model, const ModelPart *part, const ModelVertex *vertex,
                          const Matrix *nodes);

// A box around a part in that pose.
Box3 model_part_bounds(const Model *model, const ModelPart *part, const Matrix *nodes);
