// TileMap, and the two kinds that a map's layers and tile objects become.
#include "runtime/base/log.h"
#include "runtime/draw/draw_world.h"
#include "runtime/nodes/auto_fields.h"
#include "runtime/types/optional_kind.h"
#include "runtime/world/tile_cells.h"

#include <string.h>

static double time_of(const LtNode *node) {
    for (; node; node = lt_node_parent(node)) {
        const LtTileMap *map = lt_node_as(node, LtTileMap);
        if (map) {
            return map->time;
        }
    }
    return lt_time();
}

// `own` is from the tile's pixels to the node's.
static void draw_tile(const TileMapData *map, const Tile *tile, Transform own, double time) {
    const Tile *frame = tile_frame(map, tile, time);
    const Image *image = tile_sheet_image(frame->sheet);
    Transform transform = transform_join(&painter.from_node, &own);
    if (image) {
        painter_add(&transform, tile_box(tile), image, frame->source, LT_WHITE);
    }
}

typedef struct {
    TileCells cells;
    double time;
} LayerDrawing;

static void draw_line(void *user, CellLine line) {
    LayerDrawing *drawing = user;
    const TileMapData *map = drawing->cells.map;
    LtCell at = line.first;
    draw_world_sort_at(0, layout_corner(&map->layout, at.column, at.row).y +
                              layout_cell_size(&map->layout).y);
    for (int i = 0; i < line.count;
         i++, at.column += line.stride.column, at.row += line.stride.row) {
        uint32_t cell = tile_cells_at(&drawing->cells, at.column, at.row);
        const Tile *tile = tile_map_tile(map, cell);
        if (tile) {
            Point corner = layout_corner(&map->layout, at.column, at.row);
            Transform own = tile_in_cell(map, tile, cell);
            own.origin = (Point){own.origin.x + corner.x, own.origin.y + corner.y};
            draw_tile(map, tile, own, drawing->time);
        }
    }
}

static void tile_layer_draw(const LtTileLayer *self) {
    LayerDrawing drawing = {.time = time_of(&self->node)};
    if (tile_cells_open(&drawing.cells, self)) {
        painter.state.normal_map = painter.state.is_lit ? asset_image(self->normal_map) : NULL;
        layout_each_line(&drawing.cells.map->layout,
                         box_untransformed(&painter.from_node, painter.bounds), drawing.cells.reach,
                         drawing.cells.bounds, draw_line, &drawing);
    }
}

static void tile_layer_setup(LtTileLayer *self) {
    if (!self->id) { // A map's own have joined already.
        lt_group_add(LT_TILE_LAYERS, &self->node);
    }
}

LT_NODE_TYPE(LtTileLayer, LtNode,
    .help = "A layer of tiles: of a TileMap, which makes it, or one that scripts fill.",
    .defaults = {.node.body = LT_BODY_SOLID, .cell_size = {16, 16}},
    .exports = {
        LT_FIELD(LtTileLayer, map),
        LT_FIELD(LtTileLayer, id),
        LT_FIELD(LtTileLayer, normal_map, .asset = LT_ASSET_IMAGE, .help = "Laid out as its tileset."),
        LT_FIELD(LtTileLayer, texture, .asset = LT_ASSET_IMAGE, .help = "With no map, its frames are the tiles."),
        LT_FIELD(LtTileLayer, cell_size, .min = 1, .help = "Of those frames."),
        LT_FIELD(LtTileLayer, cost, .help = "For paths, of each tile that has none of its own."),
    },
    .setup = tile_layer_setup,
    .draw = tile_layer_draw,
    .destroy = tile_layer_undo_changes);

static void tile_object_setup(LtTileObject *self) {
    auto_fields_set_up(&self->node);
}

static void tile_object_draw(const LtTileObject *self) {
    const TileMapData *map = tile_map_find(self->map);
    const Tile *tile = tile_map_tile(map, (uint32_t)self->gid);
    LtVec2 size = auto_size(self->size, self->given_);
    size.x = tile && size.x == LT_AUTO ? tile->source.width : size.x;
    size.y = tile && size.y == LT_AUTO ? tile->source.height : size.y;
    if (tile && size.x > 0 && size.y > 0) {
        uint32_t flips = (self->flip_x ? CELL_FLIP_X : 0) | (self->flip_y ? CELL_FLIP_Y : 0);
        double time = tile->frames.count ? time_of(&self->node) : 0;
        draw_world_sort_at(0, size.y / 2);
        Transform own = tile_transform(tile, flips, size);
        own.origin = (Point){own.origin.x - size.x / 2, own.origin.y + size.y / 2};
        draw_tile(map, tile, own, time);
    }
}

LT_NODE_TYPE(LtTileObject, LtNode,
    .help = "The picture of a tile object in a TileMap, which makes it.",
    .exports = {
        LT_FIELD(LtTileObject, map),
        LT_FIELD(LtTileObject, gid, .min = 0),
        LT_FIELD(LtTileObject, size, .min = 0, .help = "As drawn; zero for the tile's."),
        LT_FIELD(LtTileObject, flip_x),
        LT_FIELD(LtTileObject, flip_y),
    },
    .setup = tile_object_setup,
    .draw = tile_object_draw);

static void tile_map_setup(LtTileMap *self) {
    const BlueprintNode *origin = details_of(&self->node)->origin;
    const char *written = origin ? self->map : NULL; // A kind's default counts as written.
    for (uint32_t i = 0; origin && i < origin->settings.count; i++) {
        const Setting *setting = &origin->settings.items[i];
        bool is_map = setting->built_in && strcmp(setting->field, "map") == 0;
        written = is_map ? setting->value.text : written;
    }
    if (self->map && *self->map && (!written || strcmp(written, self->map) != 0)) {
        log_warn_once("'%s' is not shown, as a TileMap reads its map with its scene; put the "
                      "TileMap in a component, and spawn that",
                      self->map);
    }
}

static void tile_map_update(LtTileMap *self, float dt) {
    self->time += dt;
}

static void tile_map_draw(const LtTileMap *self) {
    const TileMapData *map = tile_map_find(self->map);
    if (map) {
        LtVec2 size = lt_tile_map_size(self);
        lt_draw_rect((LtRect){0, 0, size.x, size.y}, map->background);
    }
}

LT_NODE_TYPE(LtTileMap, LtNode,
    .list = "tile_maps",
    .help = "A map from Tiled: its layers, solid tiles and objects.",
    .exports = {LT_FIELD(LtTileMap, map, .help = "A .tmx or .tmj file, from the project's folder.")},
    .setup = tile_map_setup,
    .update = tile_map_update,
    .draw = tile_map_draw);

static void resolve_tile_object(const void *self, AutoValue *values) {
    const LtTileObject *object = self;
    const Tile *tile = tile_map_tile(tile_map_find(object->map), (uint32_t)object->gid);
    auto_set_size(values, tile ? lt_vec2(tile->source.width, tile->source.height) : (LtVec2){0});
}

AUTO_FIELDS(LtTileObject, resolve_tile_object, 2, {AUTO_SIZE_OF(LtTileObject)})
