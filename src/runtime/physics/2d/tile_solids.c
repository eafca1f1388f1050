#include "runtime/physics/2d/tile_solids.h"

#include "runtime/physics/hitbox.h"
#include "runtime/world/node.h"

enum { CHUNKS_KEPT = 4096 };

// These two are in the layer's own pixels.
typedef struct {
    Box box;
    bool one_way;
} TileBox;

typedef struct {
    Box box;
    bool one_way;
    Point origin;
    Convex convex;
} TileConvex;

typedef VEC(TileBox) TileBoxes;

typedef struct {
    uint64_t key;
    TileBoxes boxes;
    VEC(TileConvex) convexes;
} ChunkSolids;

void tile_layers_list(TileLayers *layers, bool solid_only) {
    const Type *kind = NULL;
    layers->count = 0;
    LT_EACH_IN_GROUP (LT_TILE_LAYERS, node) {
        kind = kind ? kind : type_by_name("LtTileLayer");
        PlacedLayer layer = {node->index_, .one_way = node->body == LT_BODY_ONE_WAY};
        if ((node->body || !solid_only) && type_is(part_type(&slot_of(node)->kind), kind) &&
            tile_cells_open(&layer.cells, (const LtTileLayer *)node) &&
            !cell_range_is_empty(layer.cells.bounds) &&
            (!solid_only || tile_cells_may_be_solid(&layer.cells))) {
            layer.transform = node_transform(node->index_, 1);
            vec_push(*layers, layer);
        }
    }
}

const TileLayers *tile_layers_now(void) {
    static TileLayers layers;
    tile_layers_list(&layers, true);
    return &layers;
}

Box tile_layers_bounds(const TileLayers *layers) {
    Box all = {0};
    VEC_EACH (*layers, layer) {
        Box own = layout_bounds(&layer->cells.map->layout, layer->cells.bounds),
            reach = layer->cells.reach;
        own = box_transformed(&layer->transform,
                              (Box){{own.min[0] + reach.min[0], own.min[1] + reach.min[1]},
                                    {own.max[0] + reach.max[0], own.max[1] + reach.max[1]}});
        all = layer == layers->items ? own : box_union(all, own);
    }
    return box_grown(all, 1);
}

double tile_layers_stride(const TileLayers *layers) {
    double least = INFINITY;
    VEC_EACH (*layers, layer) {
        const Transform *t = &layer->transform;
        least = fmin(least, CHUNK_SIDE * layer->cells.map->layout.cell_size.x *
                                (fabs(t->xx) + fabs(t->xy)));
    }
    return fmax(least, 1);
}

uint64_t tile_layers_fingerprint(const TileLayers *layers) {
    uint64_t hash = 0;
    VEC_EACH (*layers, layer) {
        const LtTileLayer *self = (const LtTileLayer *)node_at(layer->node);
        hash = fingerprint_word(FINGERPRINT(hash, layer->transform),
                                (uint64_t)layer->cells.map->serial << 32 | (uint32_t)self->id);
        hash = fingerprint(FINGERPRINT(hash + self->fingerprint_, self->cost),
                           &self->node.collision_layer, 3 * sizeof(uint32_t));
    }
    return hash;
}

// Grows `solid` along an axis to hold `next`, if the two make one rectangle.
static inline bool absorb(TileBox *solid, const TileBox *next, int axis) {
    const Box *a = &solid->box, *b = &next->box;
    bool joins = a->min[!axis] == b->min[!axis] && a->max[!axis] == b->max[!axis] &&
                 box_depth(a, b, axis) >= 0 && solid->one_way == next->one_way &&
                 !(solid->one_way && axis == 1); // Each ledge keeps its own top.
    if (joins) {
        solid->box = box_union(*a, *b);
    }
    return joins;
}

// What is solid of one sort of cell, from its corner.
typedef struct {
    uint32_t cell;
    bool one_way;
    TilePieces pieces;
} CellPieces;

static void find_pieces(CellPieces *found, const TileCells *cells, uint32_t cell) {
    const Tile *tile = tile_map_tile(cells->map, cell);
    found->cell = cell;
    found->pieces.count = 0;
    found->one_way = tile && tile->one_way;
    if (tile && tile_is_solid(tile, cells->solidity) && !tile->pieces.count &&
        cells->map->layout.orientation != LAYOUT_ORTHOGONAL) {
        Convex shape = layout_cell_shape(&cells->map->layout);
        vec_push(found->pieces, (TilePiece){false, convex_bounds(&shape, (Point){0, 0}), shape});
    } else if (tile) {
        Transform transform = tile_in_cell(cells->map, tile, cell);
        tile_add_pieces(&found->pieces, tile, cells->solidity, &transform);
    }
}

static void add_to_row(TileBoxes *row, TileBox next) {
    for (uint32_t i = row->count, tried = 0; i-- > 0 && tried < TILE_MOST_SHAPES; tried++) {
        if (absorb(&row->items[i], &next, 0)) {
            return;
        }
    }
    vec_push(*row, next);
}

// Each box of a row goes on one that reached down to it, if it can.
static void add_row(ChunkSolids *chunk, TileBoxes *open, const TileBoxes *row) {
    static TileBoxes still_open;
    still_open.count = 0;
    VEC_EACH (*row, each) {
        TileBox box = *each;
        TileBox *above = vec_find(*open, other, absorb(&box, other, 1));
        if (above) {
            *above = open->items[--open->count];
        }
        vec_push(still_open, box);
    }
    vec_push_all(chunk->boxes, *open);
    TileBoxes spare = *open;
    *open = still_open;
    still_open = spare;
}

static void build_chunk(ChunkSolids *chunk, TileCells *cells, int chunk_x, int chunk_y) {
    static CellPieces known;
    static TileBoxes row_boxes, open;
    chunk->boxes.count = chunk->convexes.count = open.count = known.cell = 0;
    for (int row = chunk_y * CHUNK_SIDE; row < (chunk_y + 1) * CHUNK_SIDE; row++) {
        row_boxes.count = 0;
        for (int column = chunk_x * CHUNK_SIDE; column < (chunk_x + 1) * CHUNK_SIDE; column++) {
            uint32_t cell = tile_cells_at(cells, column, row);
            if (!cell) {
                continue;
            }
            if (cell != known.cell) {
                find_pieces(&known, cells, cell);
            }
            Point corner = layout_corner(&cells->map->layout, column, row);
            VEC_EACH (known.pieces, piece) {
                Box box = box_moved(piece->box, (double[]){corner.x, corner.y});
                if (piece->is_box) {
                    add_to_row(&row_boxes, (TileBox){box, known.one_way});
                } else {
                    vec_push(chunk->convexes,
                             (TileConvex){box, known.one_way, corner, piece->convex});
                }
            }
        }
        add_row(chunk, &open, &row_boxes);
    }
    vec_push_all(chunk->boxes, open);
}

// NULL if it is empty.
static const ChunkSolids *solids_of_chunk(TileCells *cells, int x, int y) {
    static ChunkSolids kept[CHUNKS_KEPT];
    tile_cells_seek(cells, x, y);
    if (!cells->written && !cells->changed) {
        return NULL;
    }
    uint64_t key = fingerprint_word(0, (uint64_t)cells->map->serial << 32 |
                                           (uint32_t)(cells->grid ? cells->grid->id : -1));
    ChunkSolids *chunk = &kept[(key + (uint32_t)x + (uint32_t)y * 67U) %
                               CHUNKS_KEPT]; // Neighbours never share a place.
    key = fingerprint_word(key, (uint64_t)(uint32_t)x << 32 | (uint32_t)y) +
          (cells->changed ? cells->changed->fingerprint : 0);
    if (chunk->key != key) {
        chunk->key = key;
        build_chunk(chunk, cells, x, y);
    }
    return chunk;
}

static int compare_along(const TileBox *a, const TileBox *b, int axis) {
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

static void join_boxes(TileBoxes *boxes) {
    for (int axis = 0; axis < 2; axis++) {
        vec_sort(*boxes, axis ? compare_in_columns : compare_in_rows);
        uint32_t kept = 0;
        VEC_EACH (*boxes, box) {
            if (!kept || !absorb(&boxes->items[kept - 1], box, axis)) {
                boxes->items[kept++] = *box;
            }
        }
        boxes->count = kept;
    }
}

static void add_convex(Solids *solids, const PlacedLayer *layer, const TileConvex *own,
                       const Box *area) {
    const Transform *t = &layer->transform;
    bool is_plain = t->xx == 1 && t->yy == 1 && t->xy == 0 && t->yx == 0;
    Convex convex = is_plain ? own->convex
                             : convex_transformed(&own->convex,
                                                  &(Transform){t->xx, t->xy, t->yx, t->yy, {0, 0}});
    solids_add_convex(solids, layer->node, &convex,
                      transform_apply(t, own->origin.x, own->origin.y),
                      own->one_way || layer->one_way, area);
}

static void add_box(Solids *solids, const PlacedLayer *layer, const TileBox *own, const Box *area) {
    const Transform *t = &layer->transform;
    if ((t->xy == 0 && t->yx == 0) || (t->xx == 0 && t->yy == 0)) {
        Box box = box_transformed(t, own->box);
        if (box_is_sound(&box)) {
            solids_add_box(solids, layer->node, box, own->one_way || layer->one_way);
        }
        return;
    }
    Point center = box_center(&own->box);
    add_convex(solids, layer,
               &(TileConvex){own->box, own->one_way, center,
                             convex_rectangle(
                                 (LtVec2){0},
                                 point_from(center, (Point){own->box.max[0], own->box.max[1]}), 0)},
               area);
}

static inline bool touches(const Box *a, const Box *b) {
    return box_depth(a, b, 0) >= 0 && box_depth(a, b, 1) >= 0;
}

void tile_solids_add_layer(Solids *solids, const PlacedLayer *layer, const Box *area, bool joins) {
    static TileBoxes boxes;
    TileCells cells = layer->cells;
    Box local = box_untransformed(&layer->transform, box_grown(*area, hitbox_slop(area)));
    CellRange range = layout_range(&cells.map->layout, local, cells.reach, cells.bounds);
    int chunks = 0;
    boxes.count = 0;
    for (int y = chunk_of(range.first[1]);
         !cell_range_is_empty(range) && y <= chunk_of(range.end[1] - 1); y++) {
        for (int x = chunk_of(range.first[0]); x <= chunk_of(range.end[0] - 1); x++) {
            const ChunkSolids *chunk = solids_of_chunk(&cells, x, y);
            if (!chunk) {
                continue;
            }
            chunks++;
            VEC_EACH (chunk->boxes, box) {
                if (touches(&box->box, &local)) {
                    vec_push(boxes, *box);
                }
            }
            VEC_EACH (chunk->convexes, convex) {
                if (touches(&convex->box, &local)) {
                    add_convex(solids, layer, convex, area);
                }
            }
        }
    }
    if (joins && chunks > 1 && boxes.count > 1) {
        join_boxes(&boxes);
    }
    VEC_EACH (boxes, box) {
        add_box(solids, layer, box, area);
    }
}

void tile_solids_add(Solids *solids, const TileLayers *layers, const Box *area) {
    VEC_EACH (*layers, layer) {
        tile_solids_add_layer(solids, layer, area, true);
    }
}
