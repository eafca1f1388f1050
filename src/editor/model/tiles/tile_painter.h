// Painting in the map of an open scene's TileMap. A stroke shows as a draft until it is finished,
// and is then one step of undo in that scene, which holds the map as a resource.
#pragma once

#include "editor/model/processes/preview.h"
#include "editor/model/tiles/stroke.h"
#include "tools/refactor/file_plan.h"

// All zero, but for the first two, is one with no map.
typedef struct {
    const Project *project;
    Preview *preview;
    OpenScene *scene;
    uint32_t node;
    const char *path; // Of its map, as it names that. Interned.
    OpenMap *map;     // NULL if there is no such node, or its map cannot be read.
    uint32_t layer;
    PaintTool tool;
    Brush brush;
    Stroke stroke;
    bool is_painting, has_unshown;
    GBytes *draft_before; // Of the map, as the stroke began; or NULL.
} TilePainter;

// Takes the map of the TileMap that is selected, or that holds the selection. With `files_changed`
// it reads that again in any case. Gives whether the map is another than before, or has changed.
bool tile_painter_follow(TilePainter *painter, OpenScene *scene, bool files_changed);
void tile_painter_free(TilePainter *painter);

bool tile_painter_can_paint(
    const TilePainter *painter); // It has a layer, and the preview has drawn that.
Transform tile_painter_transform(const TilePainter *painter); // From the layer to the world.
LtCell tile_painter_cell_at(const TilePainter *painter, Point at);

void tile_painter_begin(TilePainter *painter, PaintTool tool, Point at);
void tile_painter_move(TilePainter *painter, Point at);
void tile_painter_show(
    TilePainter *painter); // What moving has left unshown, once the preview is free.
bool tile_painter_finish(TilePainter *painter, Problems *problems);
void tile_painter_cancel(TilePainter *painter);

// Each is one step of undo. `tileset` is an absolute path.
bool tile_painter_add_layer(TilePainter *painter, const char *name, bool is_solid,
                            Problems *problems);
bool tile_painter_add_tileset(TilePainter *painter, const char *tileset, Problems *problems);

// Plans a tileset beside a picture, unless the same one is there, and with `map` a map that uses
// it. Paths are absolute. Gives the tileset's, or NULL after adding an error.
const char *tileset_plan(FilePlan *plan, const Project *project, NewTileset tileset,
                         const char *map, Problems *problems);
