// Hooks move nodes by writing their fields, so nothing tells the index that it is out of date. It
// measures every solid at the first search of each part of a step, and before each later search it
// checks the nodes that it watches. It watches them all, up to a limit; past that, only those with
// scripts. What it gives depends on those measures alone, and never on the shape of its tree.
#include "physics/solids.h"

#include "physics/bvh3.h"
#include "physics/hitbox.h"
#include "world/mesh.h"
#include "world/node.h"

#include <float.h>
#include <string.h>

enum { MOST_WATCHED = 256, MOST_DORMANT = 128, MOST_LOOSE = 32 };

// The bytes of a node, and of a Mesh, that decide where it is solid.
#define NODE_START offsetof(LtNode, position)
#define NODE_BYTES (offsetof(LtNode, color) - NODE_START)
#define MESH_START offsetof(LtMesh, model)
#define MESH_BYTES (offsetof(LtMesh, size) + sizeof(LtVec3) - MESH_START)

typedef struct {
    NodeIndex index, parent;
    LtBody body;
    bool is_mesh;
    char node[NODE_BYTES], mesh[MESH_BYTES];
} Watch;

typedef struct {
    Box3 box;     // As last measured. Empty unless it is solid.
    Box3 indexed; // As the tree has it.
    bool is_loose, is_watched;
} Entry;

static struct {
    bool fresh;
    const World *of;
    const Type *mesh_kind;
    VEC(Entry) entries; // By node index.
    Bvh3 tree;
    NodeIndexes bodies;  // Those that have been solid since the index was last made fresh.
    NodeIndexes loose;   // Those that are not where the tree has them.
    NodeIndexes dormant; // Those that would be solid, were their `body` set.
    VEC(Watch) watches;
} solids;

void solids_look_again(void) {
    solids.fresh = false;
}

static bool is_solid(NodeIndex index) {
    return node_at(index) && node_at(index)->body == LT_BODY_SOLID && !slot_at(index)->dead;
}

static const LtMesh *as_mesh(NodeIndex index) {
    return node_part(index, solids.mesh_kind);
}

static Solid solid_placed(NodeIndex index, const Model *model, Matrix matrix, LtVec3 scale) {
    for (int row = 0; row < 3; row++) {
        matrix.at[0][row] *= scale.x;
        matrix.at[1][row] *= scale.y;
        matrix.at[2][row] *= scale.z;
    }
    return (Solid){index, model, matrix};
}

Solid solid_of_hitbox(NodeIndex index) {
    Box3 box = hitbox3_of(index, 1);
    LtVec3 scale = {0};
    const Model *cube = model_of_shape(LT_SHAPE_BOX, lt_vec3_sub(box.max, box.min), &scale);
    return solid_placed(index, cube, matrix_make(box3_center(box), (LtVec3){0}, lt_vec3(1, 1, 1)),
                        scale);
}

// Gives the box around it, which is empty if it stops nothing.
static Box3 solid_of(NodeIndex index, Solid *solid) {
    if (!is_solid(index)) {
        return BOX3_EMPTY;
    }
    const LtMesh *mesh = as_mesh(index);
    LtVec3 scale = {0};
    const Model *model = mesh ? mesh_model(mesh, &scale) : NULL;
    if (model) {
        *solid = solid_placed(index, model, node_matrix(index, 1), scale);
    } else if (hitbox_has_depth(index)) {
        *solid = solid_of_hitbox(index);
    } else {
        return BOX3_EMPTY;
    }
    Box3 box = box3_transformed(&solid->to_world, solid->model->bounds);
    return box3_is_sound(&box) ? box3_grown(box, FLT_EPSILON * box3_magnitude(&box)) : BOX3_EMPTY;
}

static void measure(NodeIndex index) {
    Solid solid;
    Entry *entry = &solids.entries.items[index];
    entry->box = solid_of(index, &solid);
    if (!entry->is_loose && !box3_equals(&entry->box, &entry->indexed)) {
        entry->is_loose = true;
        vec_push(solids.loose, index);
    }
}

static void watch_take(Watch *watch) {
    const LtNode *node = node_at(watch->index);
    watch->parent = slot_at(watch->index)->parent;
    watch->body = node->body;
    memcpy(watch->node, (const char *)node + NODE_START, NODE_BYTES);
    if (watch->is_mesh) {
        memcpy(watch->mesh, (const char *)node + MESH_START, MESH_BYTES);
    }
}

static bool watch_has_changed(const Watch *watch) {
    const NodeSlot *slot = slot_at(watch->index);
    const char *node = slot->kind.data;
    return watch->parent != slot->parent || watch->body != ((const LtNode *)node)->body ||
           memcmp(watch->node, node + NODE_START, NODE_BYTES) != 0 ||
           (watch->is_mesh && memcmp(watch->mesh, node + MESH_START, MESH_BYTES) != 0);
}

// It and those above it.
static void watch_from(NodeIndex index) {
    for (; index && index < solids.entries.count && !solids.entries.items[index].is_watched;
         index = slot_at(index)->parent) {
        solids.entries.items[index].is_watched = true;
        if (solids.bodies.count <= MOST_WATCHED || slot_at(index)->scripts.count) {
            Watch watch = {.index = index, .is_mesh = as_mesh(index)};
            watch_take(&watch);
            vec_push(solids.watches, watch);
        }
    }
}

static void rebuild_tree(void) {
    solids.tree.items.count = solids.loose.count = 0;
    VEC_EACH (solids.entries, entry) {
        entry->indexed = entry->box;
        entry->is_loose = false;
        if (!box3_is_empty(entry->box)) {
            vec_push(solids.tree.items, (Bvh3Item){entry->box, entry - solids.entries.items});
        }
    }
    bvh3_build(&solids.tree);
}

static void measure_all(void) {
    bool has_shrunk = solids.entries.count > world->slots.count;
    solids.entries.count = has_shrunk ? 0 : solids.entries.count;
    while (solids.entries.count < world->slots.count) {
        vec_push(solids.entries, (Entry){.box = BOX3_EMPTY, .indexed = BOX3_EMPTY});
    }
    solids.mesh_kind = types_find(types, "LtMesh");
    solids.bodies.count = solids.dormant.count = solids.watches.count = 0;
    for (NodeIndex index = 1; index < world->slots.count; index++) {
        measure(index);
        solids.entries.items[index].is_watched = false;
        if (is_solid(index)) {
            vec_push(solids.bodies, index);
        } else if (node_at(index) && (hitbox_has_depth(index) || as_mesh(index))) {
            vec_push(solids.dormant, index);
        }
    }
    if (solids.dormant.count > MOST_DORMANT) {
        solids.dormant.count = 0;
    }
    VEC_EACH (solids.bodies, index) {
        watch_from(*index);
    }
    if (has_shrunk || solids.loose.count > MOST_LOOSE) {
        rebuild_tree();
    }
    solids.fresh = true;
    solids.of = world;
}

// False if all must be measured again.
static bool measure_changed(void) {
    VEC_EACH (solids.dormant, index) {
        if (is_solid(*index)) {
            return false;
        }
    }
    VEC_EACH (solids.watches, watch) {
        if (!node_at(watch->index) || !watch_has_changed(watch)) {
            continue;
        }
        if (watch->parent != slot_at(watch->index)->parent) {
            return false;
        }
        watch_take(watch);
        for (NodeIndex each = watch->index; each; each = node_after(each, watch->index)) {
            if (each < solids.entries.count) {
                measure(each);
            }
        }
    }
    return true;
}

static void catch_up(void) {
    if (!solids.fresh || solids.of != world || solids.entries.count > world->slots.count ||
        !measure_changed()) {
        measure_all();
    }
}

static void add_index(uint32_t index, void *list) {
    vec_push(*(NodeIndexes *)list, index);
}

void solids_near(Box3 area, Solids *found) {
    static NodeIndexes near;
    catch_up();
    near.count = found->count = 0;
    bvh3_query(&solids.tree, &area, add_index, &near);
    VEC_EACH (solids.loose, index) {
        vec_push(near, *index);
    }
    vec_filter(near, index, box3_meets(&solids.entries.items[*index].box, &area, 0));
    VEC_EACH (world->awaiting_setup, spawned) {
        vec_push(near, spawned->index);
    }
    vec_sort(near, compare_node_indexes);
    VEC_EACH (near, index) {
        Solid solid;
        Box3 box =
            index > near.items && index[-1] == *index ? BOX3_EMPTY : solid_of(*index, &solid);
        if (!box3_is_empty(box) && box3_meets(&box, &area, 0)) {
            vec_push(*found, solid);
        }
    }
}

static bool counts(NodeIndex index, NodeIndex except) {
    Solid solid;
    return !box3_is_empty(solid_of(index, &solid)) && !node_is_within(index, except);
}

bool solids_exist(NodeIndex except) {
    catch_up();
    VEC_EACH (solids.bodies, index) {
        if (counts(*index, except)) {
            return true;
        }
    }
    VEC_EACH (world->awaiting_setup, spawned) {
        if (counts(spawned->index, except)) {
            return true;
        }
    }
    return false;
}
