// The beginning and the end of a world.

#include "runtime/base/heap.h"
#include "runtime/world/events.h"
#include "runtime/world/node.h"

enum { FIRST_SEED = 1 };

World *world_begin(void) {
    World *outer = world;
    world = heap_alloc(sizeof *world, HEAP_ALIGNMENT);
    world->views = (Views){1, {{.zoom = 1}}};
    world->time_scale = 1;
    slots_add(); // Index 0 stands for no node.
    lt_random_seed(FIRST_SEED);
    tree_revision++;
    return outer;
}

void world_end(World *outer) {
    if (world->root) {
        node_kill(world->root);
    }
    nodes_free_dead();
    events_clear();
    vec_free_with(world->slots.pages, heap_free);
    vec_free_with(world->slots.details, heap_free);
    vec_free(world->dying);
    vec_free(world->awaiting_setup);
    vec_free(world->awaiting_ready);
    vec_free(world->groups);
    vec_free(world->timers);
    vec_free(world->voices);
    vec_free(world->sound_groups);
    VEC_EACH (world->made_sounds, made) {
        vec_free(made->samples);
    }
    vec_free(world->made_sounds);
    vec_free(world->bindings);
    vec_free(world->overlaps);
    heap_free(world);
    world = outer;
    tree_revision++;
}
