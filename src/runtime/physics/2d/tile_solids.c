#include "runtime/physics/2d/tile_solids.h"

#include "runtime/assets/tile_map.h"
#include "runtime/physics/2d/bvh.h"
#include "runtime/physics/hitbox.h"
#include "runtime/world/node.h"

// The index of one layer's solids. It is derived from the asset alone, so it is no game state.
typedef struct {
    const char *path;
    int id;
    uint32_t serial;
    Bvh tree;
} Index;

static VEC(Index) indexes;

static Index *index_for(const TileMapData *map, const TileGrid *grid) {
    VEC_EACH (indexes, index) {
        if (index->path == map->path && index->id == grid->id) {
            return index;
        }
    }
    vec_push(indexes, (Index){.path = map->path, .id = grid->id});
    return &indexes.items[indexes.count - 1];
}

static const Bvh *tree_of(const TileMapData *map, const TileGrid *grid) {
    Index *index = index_for(map, grid);
    if (index->serial != map->serial) {
        index->serial = map->serial;
        index->tree.items.count = 0;
        for (uint32_t i = 0; i < grid->solids.count; i++) {
            vec_push(index->tree.items, (BvhItem){grid->solids.items[i].box, .id = i});
        }
        bvh_build(&index->tree);
    }
    return &index->tree;
}

const TileBodies *tile_solids_near(Box area) {
    static TileBodies found;
    static NodeIndexes near;
    found.count = 0;
    LT_EACH_IN_GROUP (LT_TILE_LAYERS, node) {
        const LtTileLayer *layer = node->body ? lt_node_as(node, LtTileLayer) : NULL;
        const TileMapData *map = layer ? tile_map_find(layer->map) : NULL;
        const TileGrid *grid = map ? tile_map_grid(map, layer->id) : NULL;
        if (!grid || !grid->solids.count) {
            continue;
        }
        Transform transform = node_transform(node->index_, 1);
        Box local = box_untransformed(&transform, box_grown(area, hitbox_slop(&area)));
        near.count = 0;
        bvh_query(tree_of(map, grid), &local, &near);
        VEC_EACH (near, at) {
            const TileSolid *solid = &grid->solids.items[*at];
            Box box = box_transformed(&transform, solid->box);
            if (box_is_sound(&box)) {
                bool one_way = solid->one_way || node->body == LT_BODY_ONE_WAY;
                vec_push(found, (TileBody){node->index_, box, one_way});
            }
        }
    }
    return &found;
}
