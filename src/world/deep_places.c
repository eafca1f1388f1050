#include "world/deep_places.h"

#include "world/node.h"
#include "world/node_changes.h"

enum { SHALLOW = 32 };

typedef struct {
    uint64_t generation; // It is good while this is its cache's. Then so are its parents'.
    union {
        Transform transform;
        Matrix matrix;
    };
} DeepPlace;

typedef struct {
    ChangeCursor cursor;
    uint64_t generation;
    VEC(DeepPlace) places;
} Cache;

bool node_is_deep(NodeIndex index) {
    int depth = 0;
    for (; index && depth <= SHALLOW; index = slot_at(index)->parent) {
        depth++;
    }
    return depth > SHALLOW;
}

static void catch_up(Cache *cache) {
    cache->generation += !node_changes_are_known(&cache->cursor);
    while (cache->places.count < world->slots.count) {
        vec_push(cache->places, (DeepPlace){0});
    }
    for (NodeIndex top = 0; (top = node_changes_next(&cache->cursor));) {
        for (NodeIndex each = top; each;) {
            DeepPlace *place = &cache->places.items[each];
            bool was_good = place->generation == cache->generation;
            place->generation = 0;
            each = was_good ? node_after(each, top) : node_after_children(each, top);
        }
    }
}

// It always multiplies from the root down, so the result does not depend on what was kept.
static const DeepPlace *place_of(Cache *cache, NodeIndex index, bool is_3d) {
    static NodeIndexes missing;
    catch_up(cache);
    DeepPlace *places = cache->places.items;
    missing.count = 0;
    for (NodeIndex each = index; each && places[each].generation != cache->generation;
         each = slot_at(each)->parent) {
        vec_push(missing, each);
    }
    node_changes_count_work(missing.count);
    while (missing.count) {
        NodeIndex each = missing.items[--missing.count], parent = slot_at(each)->parent;
        if (is_3d) {
            Matrix local = node_local_matrix(each, 1);
            places[each].matrix = parent ? matrix_join(&places[parent].matrix, &local) : local;
        } else {
            Transform local = node_local_transform(each, 1);
            places[each].transform =
                parent ? transform_join(&places[parent].transform, &local) : local;
        }
        places[each].generation = cache->generation;
    }
    return &places[index];
}

Transform deep_transform(NodeIndex index) {
    static Cache cache;
    return place_of(&cache, index, false)->transform;
}

Matrix deep_matrix(NodeIndex index) {
    static Cache cache;
    return place_of(&cache, index, true)->matrix;
}
