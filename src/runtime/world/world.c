#include "runtime/world/world.h"

#include "runtime/base/heap.h"
#include "runtime/base/log.h"
#include "runtime/base/script_memory.h"

#include <stdlib.h>

World *world;
uint64_t tree_revision = 1;

void world_use(World *other) {
    world = other;
}

NodeIndex slots_add(void) {
    if (world->slots.count % SLOTS_IN_PAGE == 0) {
        vec_push(world->slots.pages, heap_alloc(SLOTS_IN_PAGE * sizeof(NodeSlot), HEAP_ALIGNMENT));
        vec_push(world->slots.details, NULL);
    }
    return world->slots.count++;
}

NodeDetails *details_to_change(NodeIndex index) {
    NodeDetails **page = &world->slots.details.items[index / SLOTS_IN_PAGE];
    *page = *page ? *page : heap_alloc(SLOTS_IN_PAGE * sizeof **page, HEAP_ALIGNMENT);
    return &(*page)[index % SLOTS_IN_PAGE];
}

void details_clear(NodeIndex index) {
    if (world->slots.details.items[index / SLOTS_IN_PAGE]) {
        NodeDetails *details = details_to_change(index);
        heap_free(heap_contains(details->name) ? (char *)details->name : NULL);
        vec_free(details->groups);
        vec_free(details->later_scripts);
        *details = (NodeDetails){0};
    }
}

void slot_add_script(NodeIndex index, Part script) {
    uint32_t count = ++slot_at(index)->script_count;
    if (count > 1) {
        vec_resize(details_to_change(index)->later_scripts, count - 1);
    }
    *part_at(index, count) = script;
}

bool world_may_change(const char *call) {
    if (world->read_only) {
        log_warn_once("%s does nothing in %s, which must change nothing; call it from `update`",
                      call, world->read_only);
    }
    return !world->read_only;
}

void lost_callback(void) {
}

uint64_t lt_step(void) {
    return world->step;
}

double lt_time(void) {
    return (double)world->step / LT_STEPS_PER_SECOND;
}

void lt_quit(void) {
    world->quitting |= world_may_change("lt_quit");
}

// SplitMix64.
static uint64_t random_bits(void) {
    uint64_t bits = world->random += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

void lt_random_seed(uint64_t seed) {
    world->random = seed;
}

float lt_random(void) {
    return (float)(random_bits() >> 40) / (1 << 24);
}

float lt_random_range(float low, float high) {
    float value = lt_lerp(low, high, lt_random());
    return value == high ? low : value; // Rounding can reach the end that is left out.
}

int lt_random_int(int low, int high) {
    uint64_t choices = high > low ? (uint64_t)((int64_t)high - low) + 1 : 1;
    return (int)(low + (int64_t)(random_bits() % choices));
}

// Scripts' `rand` and `random` draw on the world's generator too, so that a replay is exact.

WRAPPER int WRAP(rand)(void) {
    return world ? lt_random_int(0, INT32_MAX) : 0; // There is no world yet for a constructor.
}

WRAPPER long WRAP(random)(void) {
    return WRAP(rand)();
}

WRAPPER void WRAP(srand)(unsigned seed) {
    if (world) {
        lt_random_seed(seed);
    }
}

WRAPPER void WRAP(srandom)(unsigned seed) {
    WRAP(srand)(seed);
}
