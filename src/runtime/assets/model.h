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
    int8_t tangent[4];  // From -127 to 127, as glTF has it. All zero for none.
    LtVec2 second_uv;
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

typedef enum { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR, WRAP_COUNT } Wrap;

// A picture, and how it lies on a surface.
typedef struct {
    int32_t image;          // Or -1.
    uint8_t uv_set;         // 1 for a vertex's `second_uv`.
    uint8_t wrap_x, wrap_y; // Each a Wrap.
    uint8_t is_sharp;       // Its pixels are not smoothed when enlarged.
    float transform[2][3];  // Takes u, v and 1 to the picture's u and v.
} ModelMap;

// MAP_METAL has roughness in its green and metal in its blue. MAP_OCCLUSION has its red.
enum { MAP_COLOR, MAP_NORMAL, MAP_METAL, MAP_OCCLUSION, MAP_GLOW, MAP_COUNT };

enum {
    SURFACE_TWO_SIDED = 1,
    SURFACE_BLENDS = 2, // It is see-through. Otherwise it is cut out where its alpha is low.
    SURFACE_UNLIT = 4,
};

// What glTF calls a material.
typedef struct {
    ModelMap maps[MAP_COUNT];
    LtColor color;
    uint32_t flags;
    LtVec3 glow; // Linear.
    float metallic, roughness, normal_scale, occlusion_strength;
    float cutoff; // The alpha below which nothing is drawn.
} ModelSurface;

ModelSurface model_plain_surface(void); // White and matt.

// How far a morph target moves one vertex, at a weight of 1 more than its weight at rest.
typedef struct {
    uint32_t vertex;
    LtVec3 position, normal;
} ModelDelta;

typedef struct {
    uint32_t weight; // An index.
    uint32_t first_delta, delta_count;
    float reach; // Of its longest delta. model_finish sets it.
} ModelMorph;

// Of one morph target at one node.
typedef struct {
    char name[MODEL_NAME_SIZE];
    float rest;
} ModelWeight;

// Triangles of one surface, anticlockwise from the front.
typedef struct {
    uint32_t first_index, index_count;
    uint32_t node; // That it moves with, if it has no bones.
    uint32_t first_bone, bone_count;
    uint32_t surface;
    uint32_t first_morph, morph_count;

    // model_finish sets the rest.
    Box3 bounds; // Of its vertices as they are stored.
    uint32_t first_vertex, vertex_count;
} ModelPart;

typedef struct {
    float time;
    float value[4]; // A vector, a quaternion or one weight.
} ModelKey;

enum { CHANNEL_POSITION, CHANNEL_ROTATION, CHANNEL_SCALE, CHANNEL_WEIGHT };

// Cubic keys come in threes, at one time: the slope that arrives, the value, the slope that leaves.
enum { KEYS_LINEAR, KEYS_STEP, KEYS_CUBIC };

typedef struct {
    uint32_t node, target;         // For a weight, `node` is that weight's index.
    uint32_t first_key, key_count; // At least one, by time.
    uint32_t interpolation;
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
    VEC(ModelSurface) surfaces;
    VEC(ModelDelta) deltas;
    VEC(ModelMorph) morphs;
    VEC(ModelWeight) weights;
    VEC(ModelKey) keys;
    VEC(ModelChannel) channels;
    VEC(ModelClip) clips;
    VEC(Image *) images; // Owned.

    VEC(Matrix) rest;  // Each node's transform to the model's space.
    Box3 bounds;       // At rest.
    uint32_t id;       // Small, and never given to another model.
    uint32_t revision; // Changes when all the above is replaced by a reload. Never zero.
};

// For whoever frees or sends a model. Its images are not among them.
// clang-format off
#define MODEL_ARRAYS(DO)                                                                           \
    DO(vertices) DO(indices) DO(nodes) DO(bones) DO(parts) DO(surfaces) DO(deltas) DO(morphs)      \
    DO(weights) DO(keys) DO(channels) DO(clips) DO(rest)
// clang-format on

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

// Each of the model's weights. Good until the next call.
float *model_weights(const Model *model, Pose pose);

// Fills `vertices` with the part's, as those weights morph them.
void model_morph(const Model *model, const ModelPart *part, const float *weights,
                 ModelVertex *vertices);

// Where a part's vertex is in the model's space, given those transforms.
LtVec3 model_place_vertex(const Model *model, const ModelPart *part, const ModelVertex *vertex,
                          const Matrix *nodes);

// A box around a part in that pose. With no weights, they are at rest.
Box3 model_part_bounds(const Model *model, const ModelPart *part, const Matrix *nodes,
                       const float *weights);
