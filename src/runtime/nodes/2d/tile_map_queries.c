// What scripts can ask of a map.
#include "runtime/assets/tile_map.h"
#include "runtime/physics/hitbox.h"
#include "runtime/world/node.h"

static LtTile tile_in(LtTileLayer *layer, LtVec2 place) {
    const TileMapData *map = tile_map_find(layer->map);
    const TileGrid *grid = tile_map_grid(map, layer->id);
    if (!grid) {
        return (LtTile){0};
    }
    Transform transform = node_transform(layer->node.index_, 1);
    Point local = transform_undo(&transform, (Point){place.x, place.y});
    double width = map->cell_size.x, height = map->cell_size.y;
    double column = floor(local.x / width), row = floor(local.y / height);
    bool is_inside = column >= 0 && column < grid->columns && row >= 0 && row < grid->rows;
    uint32_t cell = is_inside ? grid->cells[(int)row * grid->columns + (int)column] : 0;
    const Tile *tile = tile_map_tile(map, cell);
    if (!tile) {
        return (LtTile){0};
    }
    Box box = {{column * width, row * height}, {(column + 1) * width, (row + 1) * height}};
    return (LtTile){.layer = layer,
                    .column = (int)column,
                    .row = (int)row,
                    .rect = box_to_rect(box_transformed(&transform, box)),
                    .gid = (int)(cell & CELL_GID),
                    .id = tile->id,
                    .type = tile->type ? tile->type : ""};
}

static bool is_drawn_after(const LtNode *a, const LtNode *b) {
    return a->layer != b->layer ? a->layer > b->layer : node_compare(a->index_, b->index_) > 0;
}

LtTile lt_tile_at(const LtNode *within, LtVec2 place) {
    LtTile top = {0};
    LT_EACH_IN_GROUP (LT_TILE_LAYERS, node) {
        LtTileLayer *layer = lt_node_as(node, LtTileLayer);
        if (layer && (!within || node_is_within(node->index_, within->index_))) {
            LtTile tile = tile_in(layer, place);
            top = tile.layer && (!top.layer || is_drawn_after(node, &top.layer->node)) ? tile : top;
        }
    }
    return top;
}

static const TileProperty *property_of_tile(LtTile tile, const char *name) {
    const TileMapData *map = tile.layer ? tile_map_find(tile.layer->map) : NULL;
    const Tile *found = tile_map_tile(map, (uint32_t)tile.gid);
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

LtVec2 lt_tile_map_size(const LtTileMap *map) {
    const TileMapData *data = data_of(map);
    return data ? lt_vec2(data->columns * data->cell_size.x, data->rows * data->cell_size.y)
                : (LtVec2){0};
}

LtVec2 lt_tile_map_cell_size(const LtTileMap *map) {
    const TileMapData *data = data_of(map);
    return data ? data->cell_size : (LtVec2){0};
}
