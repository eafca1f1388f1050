// What scripts can ask of a map.
#include "runtime/physics/hitbox.h"
#include "runtime/world/node.h"
#include "runtime/world/tile_cells.h"

static const TileMapData *tiles_of(const LtTileLayer *layer) {
    TileCells cells;
    return layer && tile_cells_open(&cells, layer) ? cells.map : NULL;
}

static Box cell_box(const LtTileLayer *layer, const TileLayout *layout, int column, int row) {
    Transform transform = node_transform(layer->node.index_, 1);
    Point corner = layout_corner(layout, column, row),
          end = point_moved(corner, layout_cell_size(layout));
    return box_transformed(&transform, (Box){{corner.x, corner.y}, {end.x, end.y}});
}

static bool is_in_reach(int column, int row) {
    return column >= -FARTHEST_CELL && column < FARTHEST_CELL && row >= -FARTHEST_CELL &&
           row < FARTHEST_CELL;
}

LtTile lt_tile_get(const LtTileLayer *layer, int column, int row) {
    TileCells cells;
    if (!layer || !is_in_reach(column, row) || !tile_cells_open(&cells, layer)) {
        return (LtTile){0};
    }
    uint32_t cell = tile_cells_at(&cells, column, row);
    const Tile *tile = tile_map_tile(cells.map, cell);
    return tile ? (LtTile){(LtTileLayer *)layer,
                           column,
                           row,
                           box_to_rect(cell_box(layer, &cells.map->layout, column, row)),
                           (int)(cell & CELL_GID),
                           tile->id,
                           tile->type ? tile->type : "",
                           cell & ~CELL_GID}
                : (LtTile){0};
}

LtCell lt_tile_cell_at(const LtTileLayer *layer, LtVec2 place) {
    const TileMapData *map = tiles_of(layer);
    if (!map) {
        return (LtCell){0};
    }
    Transform transform = node_transform(layer->node.index_, 1);
    return layout_cell_at(&map->layout, transform_undo(&transform, point_of(place)));
}

LtVec2 lt_tile_cell_center(const LtTileLayer *layer, int column, int row) {
    const TileMapData *map = is_in_reach(column, row) ? tiles_of(layer) : NULL;
    Box box = map ? cell_box(layer, &map->layout, column, row) : (Box){0};
    return point_to_vec2(box_center(&box));
}

int lt_tile_gid(const LtTileLayer *layer, const char *type) {
    const TileMapData *map = type ? tiles_of(layer) : NULL;
    const Tile *found =
        map ? vec_find(map->tiles, tile, tile->type && strcmp(tile->type, type) == 0) : NULL;
    return found ? (int)(found - map->tiles.items) : 0;
}

static bool is_drawn_after(const LtNode *a, const LtNode *b) {
    return a->layer != b->layer ? a->layer > b->layer : node_compare(a->index_, b->index_) > 0;
}

LtTile lt_tile_at(const LtNode *within, LtVec2 place) {
    LtTile top = {0};
    LT_EACH_IN_GROUP (LT_TILE_LAYERS, node) {
        LtTileLayer *layer = lt_node_as(node, LtTileLayer);
        if (layer && (!within || node_is_within(node->index_, within->index_))) {
            LtCell cell = lt_tile_cell_at(layer, place);
            LtTile tile = lt_tile_get(layer, cell.column, cell.row);
            top = tile.layer && (!top.layer || is_drawn_after(node, &top.layer->node)) ? tile : top;
        }
    }
    return top;
}

static const TileProperty *property_of_tile(LtTile tile, const char *name) {
    const Tile *found = tile_map_tile(tiles_of(tile.layer), (uint32_t)tile.gid);
    return found ? tile_property(&found->properties, name) : NULL;
}

static const TileMapData *data_of(const LtTileMap *map) {
    return map ? tile_map_find(map->map) : NULL;
}

static const TileProperty *property_of_map(const LtTileMap *map, const char *name) {
    const TileMapData *data = data_of(map);
    return data ? tile_property(&data->properties, name) : NULL;
}

static const char *text_of(const TileProperty *property) {
    return property ? property->text : NULL;
}

static float number_of(const TileProperty *property, float otherwise) {
    return property && !isnan(property->number) ? property->number : otherwise;
}

const char *lt_tile_text(LtTile tile, const char *property) {
    return text_of(property_of_tile(tile, property));
}

float lt_tile_number(LtTile tile, const char *property, float otherwise) {
    return number_of(property_of_tile(tile, property), otherwise);
}

const char *lt_tile_map_text(const LtTileMap *map, const char *property) {
    return text_of(property_of_map(map, property));
}

float lt_tile_map_number(const LtTileMap *map, const char *property, float otherwise) {
    return number_of(property_of_map(map, property), otherwise);
}

LtRect lt_tile_layer_bounds(const LtTileLayer *layer) {
    TileCells cells;
    if (!layer || !tile_cells_open(&cells, layer) || cell_range_is_empty(cells.bounds)) {
        return (LtRect){0};
    }
    Transform place = node_transform(layer->node.index_, 1);
    return box_to_rect(box_transformed(&place, layout_bounds(&cells.map->layout, cells.bounds)));
}

LtVec2 lt_tile_map_size(const LtTileMap *map) {
    const TileMapData *data = data_of(map);
    Box box = data ? layout_bounds(&data->layout,
                                   (CellRange){{0, 0}, {data->layout.columns, data->layout.rows}})
                   : (Box){0};
    return lt_vec2((float)box.max[0], (float)box.max[1]);
}

LtVec2 lt_tile_map_cell_size(const LtTileMap *map) {
    const TileMapData *data = data_of(map);
    return data ? data->layout.cell_size : (LtVec2){0};
}
