// Which node is where in a 3D frame, and where things come to rest in it.
#pragma once

#include "editor/model/processes/preview.h"
#include "editor/model/tools/orbit.h"

// How each node shows. A scene's top node does not: what it draws is the ground.
typedef enum { SHOWS_NOT, SHOWS_MARKER, SHOWS_DRAWN } Visibility3D;
typedef VEC(Visibility3D) Visibilities3D;

void visibilities_find(Visibilities3D *visibilities, const PreviewFrame *frame,
                       const Numbers *hidden);

// Around what a node and those below it draw, in the world or else in the node's own space. Empty
// if they draw nothing.
Box3 drawn_bounds(const PreviewFrame *frame, uint32_t node, bool is_own_space);

// Around those nodes, or with none around all that shows, apart from a vast flat ground.
Box3 bounds_to_frame(const PreviewFrame *frame, const Visibilities3D *visibilities,
                     const Numbers *nodes);

// The node at a pixel, or NO_NODE. A marker comes before what is drawn, and a hitbox after it.
uint32_t pick_3d(const PreviewFrame *frame, const Visibilities3D *visibilities,
                 const ScreenView *view, LtVec2 pixel);

// Adds the nodes whose middles are within a box of pixels.
void pick_within_3d(const PreviewFrame *frame, const Visibilities3D *visibilities,
                    const ScreenView *view, Box box, Numbers *found);

// How a thing stands on a surface.
typedef struct {
    Box3 extent;          // From its origin: the part that is kept out of the surface.
    float level;          // The height of the plane that it stands on where there is no surface.
    LtVec2 offset;        // From the pointer to its foot, in pixels.
    bool skips_selection; // The selected nodes are no surface, being the ones that move.
} Footprint;

Footprint footprint_of_item(const PaletteItem *item);
Footprint footprint_of_node(const PreviewFrame *frame, uint32_t node, const ScreenView *view,
                            LtVec2 pointer);

// Where its origin goes when the pointer is at a pixel: on a floor, against a wall or under a
// ceiling, at a multiple of `step` along the world's x and z. False if there is only sky.
bool rest_at(const PreviewFrame *frame, const ScreenView *view, const Footprint *footprint,
             LtVec2 pointer, float step, LtVec3 *origin);
