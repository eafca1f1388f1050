// Walks the tree for a frame: what each node takes from its parents, and its `draw` calls in order.
#pragma once

#include "runtime/world/world.h"

// What a node takes from its parents and seldom changes. Nodes that change nothing share one.
typedef struct {
    const LtMaterial *material;
    const LtParallax *parallax;
    uint32_t group;   // An index.
    uint32_t clip;    // From 1, or none.
    NodeIndex sorter; // The outermost node with `y_sort`, or none.
    bool on_screen;
    bool is_unlit; // By the Material of a Canvas around it.
} DrawContext;

typedef struct {
    Transform transform; // To the world, or to the screen.
    LtColor tint;
    uint32_t context; // An index.
} NodeLook;

typedef struct {
    HookFn fn; // NULL to draw the group that `node` starts.
    const void *self;
    uint64_t order;
    NodeIndex node;
    uint32_t context;
} DrawCall;

// What goes into one picture. The first is the screen; each other is a Canvas or its mask.
typedef struct {
    const LtCanvas *canvas;
    LtColor tint;
    uint32_t mask;             // A group, or zero.
    uint32_t first, over, end; // Its calls. Those from `over` on are on the screen, over the world.
} DrawGroup;

typedef struct {
    const LtClipRect *rect;
    uint32_t outer; // As in a context.
} ClipNode;

typedef struct {
    VEC(NodeLook) looks; // By node index, for those that are visible.
    VEC(DrawContext) contexts;
    VEC(DrawCall) calls;
    VEC(DrawGroup) groups;
    VEC(ClipNode) clips;
    uint32_t group3d; // That holds the 3D camera.
    bool has_lights;
    bool is_sorted; // Its calls, as they were found.
} DrawOrder;

// `blend` says how far through the last step to show the world. `camera3d` is optional.
void draw_order_find(DrawOrder *order, double blend, NodeIndex camera3d);
