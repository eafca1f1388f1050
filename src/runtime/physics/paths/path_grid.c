#include "runtime/physics/paths/path_grid.h"

#include "runtime/base/log.h"
#include "runtime/base/text.h"
#include "runtime/physics/2d/separation.h"
#include "runtime/physics/hitbox.h"
#include "runtime/world/node.h"

#include <stdlib.h>

enum { PART = 16, GRIDS_KEPT = 4, LONGEST_SIDE = 32000 }; // A part is so many spots a side.

static const double graze = 0.01; // A solid that reaches no farther into a cell leaves it free.

static int parts_in(int spots) {
    return (spots + PART - 1) / PART;
}

static int clamp_int(double number, int least, int most) {
    return number > least ? (int)fmin(number, most) : least;
}

// The spots at which the agent would overlap a box.
static CellRange spots_over(const PathGrid *grid, const Box *box) {
    const double origin[] = {grid->origin.x, grid->origin.y}, cell[] = {grid->cell.x, grid->cell.y};
    CellRange range;
    for (int axis = 0; axis < 2; axis++) {
        double half = grid->span[axis] / 2.0, scale = 1 / cell[axis];
        int count = axis ? grid->height : grid->width;
        range.first[axis] =
            clamp_int((box->min[axis] + graze - origin[axis]) * scale - half + 1, 0, count);
        range.end[axis] =
            count -
            clamp_int(count - ((box->max[axis] - graze - origin[axis]) * scale + half), 0, count);
    }
    return range;
}

static Box box_under(const PathGrid *grid, CellRange range) {
    return (Box){{grid->origin.x + (range.first[0] - grid->span[0] / 2.0) * grid->cell.x,
                  grid->origin.y + (range.first[1] - grid->span[1] / 2.0) * grid->cell.y},
                 {grid->origin.x + (range.end[0] - 1 + grid->span[0] / 2.0) * grid->cell.x,
                  grid->origin.y + (range.end[1] - 1 + grid->span[1] / 2.0) * grid->cell.y}};
}

static bool is_in_the_way(const PathGrid *grid, NodeIndex index) {
    const LtNode *node = node_at(index), *ignored = grid->query.ignore;
    return node->body == LT_BODY_SOLID && ray_hits_layer(grid->query.mask, node) &&
           !(ignored && node_is_within(index, ignored->index_));
}

// Filling a part in.

static void block(PathGrid *grid, CellRange part, const Solid *solid) {
    CellRange range = spots_over(grid, &solid->box);
    LtVec2 half = {(float)grid->span[0] * grid->cell.x / 2,
                   (float)grid->span[1] * grid->cell.y / 2};
    for (int axis = 0; axis < 2; axis++) {
        range.first[axis] =
            range.first[axis] > part.first[axis] ? range.first[axis] : part.first[axis];
        range.end[axis] = range.end[axis] < part.end[axis] ? range.end[axis] : part.end[axis];
    }
    for (int y = range.first[1]; y < range.end[1]; y++) {
        for (int x = range.first[0]; x < range.end[0]; x++) {
            if (!solid->is_box) {
                Convex agent = convex_rectangle((LtVec2){0}, half, 0);
                Point place = point_of(path_grid_place(grid, lt_vec2((float)x, (float)y)));
                if (convex_separation(&solid->convex, &agent, point_from(solid->origin, place))
                        .distance > -graze) {
                    continue;
                }
            }
            grid->costs[y * grid->width + x] = PATH_BLOCKED;
        }
    }
}

static void price(PathGrid *grid, CellRange part, const PlacedLayer *layer) {
    TileCells cells = layer->cells;
    float usual = ((const LtTileLayer *)node_at(layer->node))->cost, cost = 0;
    uint32_t known = 0;
    for (int y = part.first[1]; (usual > 0 || cells.map->has_tile_properties) && y < part.end[1];
         y++) {
        for (int x = part.first[0]; x < part.end[0]; x++) {
            Point place =
                point_of(path_grid_place(grid, lt_vec2((float)x + 0.01f, (float)y + 0.01f)));
            LtCell at =
                layout_cell_at(&cells.map->layout, transform_undo(&layer->transform, place));
            uint32_t cell = tile_cells_at(&cells, at.column, at.row);
            if (cell != known) {
                const Tile *tile = tile_map_tile(cells.map, known = cell);
                const TileProperty *own =
                    tile ? tile_property(&tile->properties, grid->query.cost) : NULL;
                cost = own && !isnan(own->number) ? own->number : tile ? usual : 0;
            }
            if (cost != 0) {
                grid->costs[y * grid->width + x] =
                    cost < 0
                        ? PATH_BLOCKED
                        : (uint8_t)clamp_int(cost * PATH_PLAIN + 0.5, PATH_PLAIN, PATH_BLOCKED - 1);
            }
        }
    }
}

// A map that is not orthogonal leaves corners of its box empty.
static void fence(PathGrid *grid, CellRange part) {
    for (int y = part.first[1]; y < part.end[1]; y++) {
        for (int x = part.first[0]; x < part.end[0]; x++) {
            Point place = point_of(path_grid_place(grid, lt_vec2((float)x, (float)y)));
            bool is_inside = false;
            VEC_EACH (grid->layers, layer) {
                LtCell at = layout_cell_at(&layer->cells.map->layout,
                                           transform_undo(&layer->transform, place));
                CellRange bounds = layer->cells.bounds;
                is_inside |= at.column >= bounds.first[0] && at.column < bounds.end[0] &&
                             at.row >= bounds.first[1] && at.row < bounds.end[1];
            }
            grid->costs[y * grid->width + x] =
                is_inside ? grid->costs[y * grid->width + x] : PATH_BLOCKED;
        }
    }
}

static CellRange part_at_spot(const PathGrid *grid, int x, int y) {
    CellRange part = {{x / PART * PART, y / PART * PART}, {0, 0}};
    part.end[0] = part.first[0] + PART < grid->width ? part.first[0] + PART : grid->width;
    part.end[1] = part.first[1] + PART < grid->height ? part.first[1] + PART : grid->height;
    return part;
}

static void fill_part(PathGrid *grid, CellRange part, uint8_t cost) {
    for (int y = part.first[1]; y < part.end[1]; y++) {
        memset(&grid->costs[y * grid->width + part.first[0]], cost,
               (size_t)(part.end[0] - part.first[0]));
    }
}

uint8_t path_grid_fill(PathGrid *grid, int x, int y) {
    static Solids solids;
    CellRange part = part_at_spot(grid, x, y);
    Box area = box_grown(box_under(grid, part), -graze);
    fill_part(grid, part, PATH_PLAIN);
    solids.count = 0;
    VEC_EACH (grid->layers, layer) {
        price(grid, part, layer);
        if (is_in_the_way(grid, layer->node) && tile_cells_may_be_solid(&layer->cells)) {
            tile_solids_add_layer(&solids, layer, &area, false);
        }
    }
    if (grid->keeps_to_cells) {
        fence(grid, part);
    }
    const Solids *lists[] = {&solids, &grid->solids};
    for (int i = 0; i < 2; i++) {
        VEC_EACH (*lists[i], solid) {
            if (!solid->one_way && box_overlaps(&solid->box, &area, -graze)) {
                block(grid, part, solid);
            }
        }
    }
    for (int row = part.first[1]; row < part.end[1]; row++) {
        uint8_t *costs = &grid->costs[row * grid->width];
        if (row == 0 || row == grid->height - 1) {
            fill_part(grid, (CellRange){{part.first[0], row}, {part.end[0], row + 1}},
                      PATH_BLOCKED);
        }
        costs[0] = part.first[0] == 0 ? PATH_BLOCKED : costs[0];
        costs[grid->width - 1] = part.end[0] == grid->width ? PATH_BLOCKED : costs[grid->width - 1];
    }
    return grid->costs[y * grid->width + x];
}

// Keeping up with changes.

static VEC(uint64_t) parts_now;

static void add_to_parts(const PathGrid *grid, Box box, uint64_t hash) {
    CellRange range = spots_over(grid, &box);
    for (int y = range.first[1] / PART; !cell_range_is_empty(range) && y < parts_in(range.end[1]);
         y++) {
        for (int x = range.first[0] / PART; x < parts_in(range.end[0]); x++) {
            parts_now.items[y * parts_in(grid->width) + x] += hash;
        }
    }
}

// Gives the fingerprint of all but the cells that scripts have changed.
static uint64_t add_layer(const PathGrid *grid, const PlacedLayer *layer, uint64_t hash) {
    const LtTileLayer *self = (const LtTileLayer *)node_at(layer->node);
    const TileCells *cells = &layer->cells;
    hash = fingerprint_word(FINGERPRINT(FINGERPRINT(hash, layer->transform), self->cost),
                            (uint64_t)cells->map->serial << 32 | (uint32_t)self->id);
    hash = fingerprint_word(hash, is_in_the_way(grid, layer->node));
    hash = grid->keeps_to_cells ? FINGERPRINT(hash, cells->bounds) : hash;
    for (const TileChunk *chunk = cells->changes;
         chunk && chunk < cells->changes + cells->change_count; chunk++) {
        int x = clamp_int(chunk->x, -FARTHEST_CELL, FARTHEST_CELL) * CHUNK_SIDE,
            y = clamp_int(chunk->y, -FARTHEST_CELL, FARTHEST_CELL) * CHUNK_SIDE;
        Box box = layout_bounds(&cells->map->layout,
                                (CellRange){{x, y}, {x + CHUNK_SIDE, y + CHUNK_SIDE}});
        LtVec2 size = layout_cell_size(&cells->map->layout);
        box = (Box){
            {box.min[0] + cells->reach.min[0], box.min[1] + cells->reach.min[1]},
            {box.max[0] + cells->reach.max[0] - size.x, box.max[1] + cells->reach.max[1] - size.y}};
        add_to_parts(grid, box_transformed(&layer->transform, box),
                     chunk->fingerprint * (hash | 1));
    }
    return hash;
}

static void catch_up(PathGrid *grid) {
    Box area = box_under(grid, (CellRange){{0, 0}, {grid->width, grid->height}});
    vec_resize(parts_now, grid->parts.count);
    memset(parts_now.items, 0, parts_now.count * sizeof *parts_now.items);
    uint64_t common = grid->key;
    VEC_EACH (grid->layers, layer) {
        common = add_layer(grid, layer, common);
    }
    const NodeIndexes *near = bodies_near(area);
    grid->solids.count = 0;
    VEC_EACH (*near, index) {
        if (is_in_the_way(grid, *index)) {
            solids_add_node(&grid->solids, *index, &area);
        }
    }
    VEC_EACH (grid->solids, solid) {
        CellRange range = spots_over(grid, &solid->box);
        add_to_parts(grid, solid->box,
                     solid->is_box ? FINGERPRINT(1, range) : shape_of(solid->node)->fingerprint);
    }
    grid->fingerprint = common;
    for (uint32_t i = 0; i < parts_now.count; i++) {
        if (grid->parts.items[i] && grid->parts.items[i] != parts_now.items[i] + common) {
            fill_part(grid,
                      part_at_spot(grid, (int)i % parts_in(grid->width) * PART,
                                   (int)i / parts_in(grid->width) * PART),
                      PATH_UNKNOWN);
        }
        grid->parts.items[i] = parts_now.items[i] + common;
        grid->fingerprint += parts_now.items[i] * (2 * i + 1);
    }
}

// Choosing a grid.

static bool holds(const Box *box, LtVec2 place) {
    return place.x >= box->min[0] && place.x <= box->max[0] && place.y >= box->min[1] &&
           place.y <= box->max[1];
}

// Gives whether the agent must keep within it. Otherwise it is to have room round the outside.
static bool find_area(const LtPathQuery *query, const TileLayers *layers, Box *area) {
    const double everywhere = 1e9;
    *area = box_of_rect(query->area);
    if (box_is_sound(area)) {
        return true;
    }
    *area = box_union(box_at(point_of(query->from)), box_at(point_of(query->to)));
    Box tiles = *area;
    VEC_EACH (*layers, layer) {
        Box own = box_transformed(&layer->transform,
                                  layout_bounds(&layer->cells.map->layout, layer->cells.bounds));
        tiles = layer == layers->items ? own : box_union(tiles, own);
    }
    if (layers->count && holds(&tiles, query->from) && holds(&tiles, query->to)) {
        *area = tiles;
        return true;
    }
    *area = box_union(*area, tiles);
    const NodeIndexes *all =
        bodies_near((Box){{-everywhere, -everywhere}, {everywhere, everywhere}});
    VEC_EACH (*all, index) {
        *area = rigid_body_around(*index) ? *area : box_union(*area, hitbox_of(*index, 1));
    }
    return false;
}

// Its cells line up with those of the first layer.
static bool lay_out(PathGrid *grid, const LtPathQuery *query, const TileLayers *layers) {
    const PlacedLayer *first = layers->count ? layers->items : NULL;
    Point anchor = first ? first->transform.origin : (Point){0, 0};
    LtVec2 cell = {16, 16};
    if (first) {
        const TileLayout *layout = &first->cells.map->layout;
        Box box = box_transformed(&first->transform,
                                  (Box){{0, 0}, {layout->cell_size.x, layout->cell_size.y}});
        cell = lt_vec2((float)(box.max[0] - box.min[0]), (float)(box.max[1] - box.min[1]));
        float least = min_float(cell.x, cell.y);
        cell = layout->orientation != LAYOUT_ORTHOGONAL
                   ? lt_vec2(least / 4, least / 4)
                   : lt_vec2(min_float(cell.x, 4 * least), min_float(cell.y, 4 * least));
    }
    grid->cell = cell = query->cell_size > 0 ? lt_vec2(query->cell_size, query->cell_size) : cell;
    Box area;
    bool is_fenced = find_area(query, layers, &area);
    Box given = box_of_rect(query->area);
    grid->keeps_to_cells = is_fenced && !box_is_sound(&given) && first &&
                           first->cells.map->layout.orientation != LAYOUT_ORTHOGONAL;
    double counts[2];
    for (int axis = 0; axis < 2; axis++) {
        double size = axis ? cell.y : cell.x, start = axis ? anchor.y : anchor.x;
        grid->span[axis] = clamp_int(ceil(query->size / size - 1e-3), 1, LONGEST_SIDE);
        double low = floor((area.min[axis] - start) / size + 1e-3),
               high = ceil((area.max[axis] - start) / size - 1e-3);
        if (!is_fenced) { // In large steps, so that the same grid serves for a while.
            low = floor((low - grid->span[axis] - 1) / (4 * PART)) * 4 * PART;
            high = ceil((high + grid->span[axis] + 1) / (4 * PART)) * 4 * PART;
        }
        counts[axis] = fmax(high - low - grid->span[axis] + 1, 0) + 2;
        *(axis ? &grid->origin.y : &grid->origin.x) =
            start + (low - 1 + grid->span[axis] / 2.0) * size;
    }
    if (!(counts[0] * counts[1] <= PATH_MOST_CELLS && fmax(counts[0], counts[1]) <= LONGEST_SIDE)) {
        log_warn_once("no path is looked for, as its grid would have more than 4,200 by 4,200 "
                      "cells; give it a smaller .area or a larger .cell_size");
        return false;
    }
    grid->width = (int)counts[0];
    grid->height = (int)counts[1];
    grid->key = fingerprint(query->mask, &grid->origin,
                            offsetof(PathGrid, height) + sizeof(int) - offsetof(PathGrid, origin));
    grid->key = fingerprint(grid->key + grid->keeps_to_cells, query->cost, strlen(query->cost));
    // Agents that ignore themselves still share a grid, unless they are solid.
    grid->key += query->ignore && (query->ignore->body || slot_of(query->ignore)->first_child)
                     ? query->ignore->index_
                     : 0;
    return true;
}

PathGrid *path_grid_for(const LtPathQuery *query, bool is_exact) {
    static PathGrid grids[GRIDS_KEPT];
    static TileLayers layers;
    static uint64_t uses;
    PathGrid wanted = {.query = *query}, *grid = grids;
    wanted.query.cost = query->cost ? query->cost : "cost";
    tile_layers_list(&layers, false);
    if (!lay_out(&wanted, &wanted.query, &layers)) {
        return NULL;
    }
    for (PathGrid *each = grids; each < grids + GRIDS_KEPT && grid->key != wanted.key; each++) {
        grid = each->key == wanted.key || each->last_use < grid->last_use ? each : grid;
    }
    if (grid->key != wanted.key) {
        free(grid->costs);
        vec_free(grid->parts);
        vec_free(grid->solids);
        *grid = wanted;
        grid->costs = or_die(calloc((size_t)grid->width, (size_t)grid->height));
        vec_resize(grid->parts, (uint32_t)(parts_in(grid->width) * parts_in(grid->height)));
        memset(grid->parts.items, 0, grid->parts.count * sizeof *grid->parts.items);
    }
    grid->query = wanted.query;
    grid->layers = layers;
    grid->last_use = ++uses;
    uint64_t moment = fingerprint_word(
        fingerprint_word(tile_layers_fingerprint(&layers), world->step), tree_revision);
    if (moment != grid->moment || (is_exact && bodies_revision() != grid->bodies_revision)) {
        catch_up(grid);
        grid->bodies_revision = bodies_revision();
    }
    grid->moment = moment;
    return grid;
}
