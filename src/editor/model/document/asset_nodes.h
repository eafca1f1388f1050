// The nodes that show a file: one that is dropped into the viewport, or a sheet that is cut into
// clips. Each change is one step of undo, and selects the node.
#pragma once

#include "editor/model/processes/preview.h"

// Adds whatever shows a picture, a model, a map, a sound or a component, at a place in the world.
// In 2D its z is NaN. `path` is from the project's folder. False after adding an error.
bool asset_node_add(OpenScene *scene, const Project *project, const PreviewFrame *frame,
                    uint32_t parent, const char *path, LtVec3 at, Problems *problems);

// The selected node, unless that shows a file itself; or else the top one.
uint32_t asset_node_parent(const OpenScene *scene);

typedef struct {
    const char *name; // Interned.
    VEC(int) frames;
    float rate; // Frames a second.
    bool once;
} SheetClip;

typedef struct {
    const char *texture; // Interned.
    LtVec2 frame_size;
    VEC(SheetClip) clips;
} SpriteSheet;

// The selected AnimatedSprite, if it shows that picture; or NO_NODE.
uint32_t sprite_sheet_node(const OpenScene *scene, const char *texture);
void sprite_sheet_read(SpriteSheet *sheet, const OpenScene *scene,
                       uint32_t node); // Its size and clips.
// To that node, or for NO_NODE to a new one under asset_node_parent.
bool sprite_sheet_apply(const SpriteSheet *sheet, OpenScene *scene, const PreviewFrame *frame,
                        uint32_t node, LtVec2 at, Problems *problems);
void sprite_sheet_free(SpriteSheet *sheet);

// The size of the frames that transparent gaps part a picture into; or else of square ones.
LtVec2 sprite_sheet_guess(const Image *image);
