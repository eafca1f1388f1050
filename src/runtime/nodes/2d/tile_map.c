// TileMap, and the two kinds that a map's layers and tile objects become.
#include "runtime/assets/tile_map.h"

#include "runtime/base/log.h"
#include "runtime/draw/draw_world.h"
#include "runtime/nodes/auto_fields.h"

#include <string.h>

// The cells from `first` up to `end`, along one axis.
typedef struct {
    int first, end;
} Range;

static double time_of(const LtNode *node) {
    for (; node; node = lt_node_parent(node)) {
        const LtTileMap *map = lt_node_as(node, LtTileMap);
        if (map) {
            return map->time;
        }
    }
    return lt_time();
}

// `corner` is where the tile's bottom left corner stands.
static void draw_tile(const TileMapData *map, const Tile *tile, uint32_t cell, Point corner,
                      LtVec2 size, double time) {
    const Tile *frame = tile_frame(map, tile, time);
    const Image *image = tile_sheet_image(frame->sheet);
    Transform own = tile_transform(tile, cell, size);
    own.origin = (Point){own.origin.x + corner.x, own.origin.y + corner.y};
    Transform transform = transform_join(&painter.from_node, &own);
    if (image) {
        painter_add(&transform, tile_box(tile), image, frame->source, LT_WHITE);
    }
}

static Range range_in_view(const Box *view, const Box *reach, int axis, double cell, int count) {
    double first = floor((view->min[axis] - reach->max[axis]) / cell);
    double end = ceil((view->max[axis] - reach->min[axis]) / cell) + 1;
    return first < end ? (Range){(int)fmin(fmax(first, 0), count), (int)fmin(fmax(end, 0), count)}
                       : (Range){0};
}

static void tile_layer_draw(const LtTileLayer *self) {
    const TileMapData *map = tile_map_find(self->map);
    const TileGrid *grid = tile_map_grid(map, self->id);
    if (!grid) {
        return;
    }
    Box view = box_untransformed(&painter.from_node, painter.bounds);
    double width = map->cell_size.x, height = map->cell_size.y, time = time_of(&self->node);
    Range columns = range_in_view(&view, &grid->reach, 0, width, grid->columns);
    Range rows = range_in_view(&view, &grid->reach, 1, height, grid->rows);
    painter.state.normal_map = painter.state.is_lit ? asset_image(self->normal_map) : NULL;
    for (int y = 0; y < rows.end - rows.first; y++) {
        int row = map->upward ? rows.end - 1 - y : rows.first + y;
        draw_world_sort_at(0, (row + 1) * height);
        for (int x = 0; x < columns.end - columns.first; x++) {
            int column = map->leftward ? columns.end - 1 - x : columns.first + x;
            uint32_t cell = grid->cells[row * grid->columns + column];
            const Tile *tile = tile_map_tile(map, cell);
            if (tile) {
                Point corner = {column * width, (row + 1) * height};
                draw_tile(map, tile, cell, corner, tile->size, time);
            }
        }
    }
}

LT_NODE_TYPE(LtTileLayer, LtNode,
    .help = "One layer of a TileMap, which makes it.",
    .defaults = {.node.body = LT_BODY_SOLID},
    .exports = {
        LT_FIELD(LtTileLayer, map),
        LT_FIELD(LtTileLayer, id),
        LT_FIELD(LtTileLayer, normal_map, .asset = LT_ASSET_IMAGE, .help = "Laid out as its tileset."),
    },
    .draw = tile_layer_draw);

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
        draw_tile(map, tile, flips, (Point){-size.x / 2, size.y / 2}, size, time);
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
    const BlueprintNode *origin = slot_of(&self->node)->origin;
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
    .help = "An orthogonal map from Tiled: its layers, solid tiles and objects.",
    .exports = {LT_FIELD(LtTileMap, map, .help = "A .tmx file, from the project's folder.")},
    .setup = tile_map_setup,
    .update = tile_map_update,
    .draw = tile_map_draw);

static void resolve_tile_object(const void *self, AutoValue *values) {
    const LtTileObject *object = self;
    const Tile *tile = tile_map_tile(tile_map_find(object->map), (uint32_t)object->gid);
    auto_set_size(values, tile ? lt_vec2(tile->source.width, tile->source.height) : (LtVec2){0});
}

AUTO_FIELDS(LtTileObject, resolve_tile_object, 2, {AUTO_SIZE_OF(LtTileObject)})
