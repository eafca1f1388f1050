// What is drawn in 2D, as data: commands in order, each of which names its material, its clip and
// its target. Places are in the list's own pixels, from the top left.
#pragma once

#include "runtime/base/color.h"
#include "runtime/base/transform.h"
#include "runtime/draw/materials.h"

// The numbers in it count from 1 in the list's arrays, and zero is none.
typedef struct {
    const Image *normal_map;
    uint32_t material, clip;
    uint32_t box;        // For text: the clip whose square a shader's `uv` runs over.
    uint32_t target;     // The canvas that it goes into. With none, the screen.
    uint16_t view;       // That it is seen through.
    uint16_t is_lit : 1; // By that view's lights.
} DrawState;

static inline bool draw_states_match(const DrawState *a, const DrawState *b) {
    return a->normal_map == b->normal_map && a->material == b->material && a->clip == b->clip &&
           a->box == b->box && a->target == b->target && a->view == b->view &&
           a->is_lit == b->is_lit;
}

typedef enum {
    DRAW_QUAD,
    DRAW_VERTICES, // Each four are a quad. A triangle has its last one twice.
    DRAW_CANVAS,   // All the commands whose target that canvas is come just before.
    DRAW_MASK,     // The same for a canvas that keeps of its target only what it covers,
    DRAW_HOLE,     // or only what it does not.
} DrawKind;

// How a command's picture meets the target's pixels.
typedef enum {
    SAMPLING_GRID,    // Each of its pixels covers whole ones of the list's.
    SAMPLING_EXACT,   // Each is one of the target's.
    SAMPLING_NEAREST, // Anything else that is to stay crisp.
    SAMPLING_LINEAR,
    SAMPLING_SMOOTH, // With mipmaps.
} Sampling;

typedef struct {
    LtVec2 corners[4]; // Top left, top right, bottom right, bottom left; around any vertices.
    union {
        LtRect source; // Of a quad, in its image's pixels.
        struct {
            uint32_t first, count;
        } vertices;
        uint32_t canvas;
    };
    const Image *image; // NULL for plain colour.
    LtColor color;      // Vertices have their own.
    uint32_t node;      // That drew it, or 0.
    uint32_t state;     // An index.
    uint8_t kind, sampling;
} DrawCommand;

typedef struct {
    Box box;
    bool is_turned;      // It is not all of that box, but also only what this takes to the square
    Transform to_square; // from (0, 0) to (1, 1).
} Clip;

typedef struct {
    LtVec2 density; // Its pixels for each of the list's. Zero: as many as the screen has.
    Box area;       // Outside this it is neither drawn into nor read.
    uint32_t depth; // The canvases that it is inside.
    bool is_opaque;
} CanvasDraw;

typedef struct {
    Transform to_world;
    LtColor ambient;
} ViewDraw;

enum { SHADOW_RAYS = 2048 }; // Round a light, from its -x.

typedef struct {
    Transform to_list; // From a space in which its range is 1.
    const Image *image;
    LtColor color;
    float energy, height; // The second is a share of its range.
    float angle, softness;
    uint32_t view;
    uint32_t shadow; // Its row in `shadows`, from 1, or none.
} LightDraw;

typedef struct {
    LtVec2 size;
    float density; // The screen's pixels for each of the list's.
    VEC(DrawCommand) commands;
    VEC(DrawState) states;
    VEC(LtVertex) vertices;
    VEC(Clip) clips;
    VEC(CanvasDraw) canvases;
    VEC(ViewDraw) views;
    VEC(LightDraw) lights;
    VEC(float) shadows; // For each ray of each row, the share of the range that is lit.
    Materials materials;
    uint32_t target3d; // The canvas that starts as the 3D picture, if the screen does not.
} DrawList;

// For whoever copies or sends a list.
#define DRAW_LIST_ARRAYS(DO)                                                                       \
    DO(commands) DO(states) DO(vertices) DO(clips) DO(canvases) DO(views) DO(lights) DO(shadows)

void draw_list_clear(DrawList *list);
void draw_list_free(DrawList *list);

// Adds all of another list, moved by a transform that does not turn, and faded.
void draw_list_append(DrawList *list, const DrawList *other, const Transform *transform,
                      float opacity);

// Whether it draws a picture of its own, and not a canvas.
static inline bool draw_command_is_figure(const DrawCommand *command) {
    return command->kind <= DRAW_VERTICES;
}

static inline Box draw_command_bounds(const DrawCommand *command) {
    Box box = box_at((Point){command->corners[0].x, command->corners[0].y});
    for (int i = 1; i < 4; i++) {
        box = box_union(box, box_at((Point){command->corners[i].x, command->corners[i].y}));
    }
    return box;
}

static inline void draw_command_set_bounds(DrawCommand *command, Box box) {
    for (int i = 0; i < 4; i++) {
        command->corners[i] = lt_vec2((float)(i == 1 || i == 2 ? box.max[0] : box.min[0]),
                                      (float)(i >= 2 ? box.max[1] : box.min[1]));
    }
}
