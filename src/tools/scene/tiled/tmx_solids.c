// Which parts of a layer are solid. Rectangles that share a whole edge become one.
#include "tools/scene/tiled/tmx_reader.h"

void tmx_tile_shape(TmxReader *reader, uint32_t gid, Solidity around, TileShape *shape) {
    TileNotes *notes = reader->notes.items[gid];
    Solidity own = notes ? notes->solidity : SOLID_UNSAID;
    shape->count = 0;
    shape->one_way = notes && notes->one_way;
    if (own == SOLID_NO || around == SOLID_NO) {
        return;
    }
    if (notes && notes->odd_shape) {
        tmx_fail(reader, notes->odd_shape,
                 "collision shapes other than upright rectangles are not supported; draw this with "
                 "rectangles, or give the tile the property solid = false");
        notes->odd_shape = NULL;
    }
    for (uint32_t i = 0; notes && i < notes->boxes.count; i++) {
        shape->boxes[shape->count++] = notes->boxes.items[i];
    }
    if (!shape->count && (own == SOLID_YES || around == SOLID_YES)) {
        shape->boxes[shape->count++] = tile_box(&reader->map->tiles.items[gid]);
    }
}

// Grows `solid` along an axis to hold `next`, if the two make one rectangle.
static bool absorb(TileSolid *solid, const TileSolid *next, int axis) {
    const Box *a = &solid->box, *b = &next->box;
    bool joins = solid->one_way == next->one_way && a->min[!axis] == b->min[!axis] &&
                 a->max[!axis] == b->max[!axis] && box_depth(a, b, axis) >= 0 &&
                 !(solid->one_way && axis == 1); // Each ledge keeps its own top.
    solid->box = joins ? box_union(*a, *b) : *a;
    return joins;
}

static int compare_along(const TileSolid *a, const TileSolid *b, int axis) {
    int order = COMPARE(a->one_way, b->one_way) ?: COMPARE(a->box.min[!axis], b->box.min[!axis]);
    order = order ?: COMPARE(a->box.max[!axis], b->box.max[!axis]);
    return order ?: COMPARE(a->box.min[axis], b->box.min[axis]);
}

static int compare_in_rows(const void *a, const void *b) {
    return compare_along(a, b, 0);
}

static int compare_in_columns(const void *a, const void *b) {
    return compare_along(a, b, 1);
}

static void merge(TileGrid *grid, int axis) {
    vec_sort(grid->solids, axis ? compare_in_columns : compare_in_rows);
    uint32_t kept = 0;
    VEC_EACH (grid->solids, solid) {
        if (!kept || !absorb(&grid->solids.items[kept - 1], solid, axis)) {
            grid->solids.items[kept++] = *solid;
        }
    }
    grid->solids.count = kept;
}

static void add_solid(TmxReader *reader, const Syntax *layer, TileGrid *grid, TileSolid solid) {
    uint32_t count = grid->solids.count;
    if ((!count || !absorb(&grid->solids.items[count - 1], &solid, 0)) &&
        tmx_count(reader, layer, &reader->solids, 1, TMX_MAX_SOLIDS, "solid rectangles")) {
        vec_push(grid->solids, solid);
    }
}

void tmx_measure(TmxReader *reader, const Syntax *layer, TileGrid *grid, Solidity solidity) {
    LtVec2 size = reader->map->cell_size;
    uint32_t known = 0; // The cell whose boxes are in `shape`, from its top left.
    TileShape shape = {0};
    grid->reach = (Box){{0, 0}, {size.x, size.y}};
    for (int i = 0; i < grid->columns * grid->rows && !reader->is_over_limit; i++) {
        uint32_t cell = grid->cells[i];
        if (!(cell & CELL_GID)) {
            continue;
        }
        if (cell != known) {
            const Tile *tile = tile_map_tile(reader->map, known = cell);
            Transform transform = tile_transform(tile, cell, tile->size);
            transform.origin.y += size.y;
            grid->reach = box_union(grid->reach, box_transformed(&transform, tile_box(tile)));
            tmx_tile_shape(reader, cell & CELL_GID, solidity, &shape);
            for (uint32_t part = 0; part < shape.count; part++) {
                shape.boxes[part] = box_transformed(&transform, shape.boxes[part]);
            }
        }
        int column = i % grid->columns, row = i / grid->columns;
        double corner[2] = {(double)column * size.x, (double)row * size.y};
        for (uint32_t part = 0; part < shape.count; part++) {
            add_solid(reader, layer, grid,
                      (TileSolid){box_moved(shape.boxes[part], corner), shape.one_way});
        }
    }
    if (!reader->is_over_limit) {
        merge(grid, 0);
        merge(grid, 1);
    }
}
