// What changes how other nodes are drawn: materials, canvases, clipping, parallax and 2D lights.
#pragma once

typedef enum { LT_BLEND_NORMAL, LT_BLEND_ADD, LT_BLEND_MULTIPLY } LtBlend;

// The script "Material". It applies to its node and all below, up to the next Material, in 2D and
// in 3D. Each uniform of the shader reads the exported field of its name: in this node's kind or
// scripts, or else in those of the node that is drawn.
typedef struct {
    LtScript script;
    const char *shader; // A GLSL file that defines `vec4 shade(vec4 color, vec2 uv)`. Optional.
    LtBlend blend;      // What adds or multiplies is unlit.
    LtFilter filter;    // Of the pictures in 2D, and of those that the shader reads.
    bool unlit;
} LtMaterial;

// Draws its children, where they are, into one picture of the screen, and then that picture with
// its own colour, layer and Material. The 3D view goes into the Canvas that holds the Camera3D.
typedef struct {
    LtNode node;
    LtVec2 resolution; // Of the picture, in pixels. A zero keeps the screen's shape, or its pixels.
    LtColor background; // Default: none.
    LtRef mask;         // One of the nodes below it. The rest shows only where that one draws.
    bool invert_mask;   // The rest shows only where it does not.
} LtCanvas;

// The script "ClipRect". Its node and all below are drawn only inside a rectangle, which moves,
// turns and scales with the node.
typedef struct {
    LtScript script;
    LtVec2 size;   // Default: 100 by 100.
    LtVec2 offset; // Of its centre from the node.
} LtClipRect;

// The script "Parallax". Its node and all below seem farther away, or nearer. Only their picture
// moves: they are drawn at their own places while the view's corner is at the world's origin.
typedef struct {
    LtScript script;
    LtVec2 scroll; // How fast they pass: 0 stays on the screen and 1 is as the world. Default: 0.5.
    LtVec2 repeat; // They are drawn again at every so many pixels, on each axis that is not zero.
    bool centered; // They are at their own places while the view's middle is at `origin`, as in
                   // Tiled.
    LtVec2 origin; // From the node.
} LtParallax;

// A light in the node's colour, on what is drawn in the 2D world. It turns and scales with the
// node.
typedef struct {
    LtNode node;
    float energy;         // Default: 1.
    float range;          // Where it has faded to nothing. Default: 128.
    float angle;          // Degrees across its cone, which points along its x. Default: 360.
    float height;         // Above the picture, for normal maps. Default: 32.
    const char *texture;  // Its shape, stretched over its range, in place of a round glow.
    bool shadows;         // Solid bodies and solid tiles cast them.
    float softness;       // Degrees over which a shadow's edge fades. Default: 1.
    uint32_t shadow_mask; // The collision layers that cast them. Default: every bit.
} LtLight;

// The node's colour is the light on all of the 2D world, to which Lights add. Several multiply.
// It starts as a dark blue. With none, that light is white.
typedef struct {
    LtNode node;
} LtAmbientLight;
