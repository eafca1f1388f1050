#include "runtime/world/node_changes.h"

#include "runtime/base/heap.h"
#include "runtime/base/script_memory.h"
#include "runtime/world/colliders.h"

#include <string.h>

// Work is counted in words of memory searched. No two blocks of the heap share a granule.
enum { WORK_OF_NODE = 8, WORK_OF_COPY = 4, GRANULE = 16, LARGEST_STACK = 8 << 20 };

// The bytes of a node, and of a Mesh, that decide where it is and what it stops.
#define NODE_START offsetof(LtNode, position)
#define NODE_BYTES (offsetof(LtNode, color) - NODE_START)
#define MESH_START offsetof(LtMesh, model)
#define MESH_BYTES (offsetof(LtMesh, size) + sizeof(LtVec3) - MESH_START)

typedef struct {
    const char *node;
    NodeIndex index, parent;
    LtBody body;
    bool is_mesh;
    const LtCollider *collider;
    uint64_t outline; // Its fingerprint.
    uint32_t layer;
    char place[NODE_BYTES], mesh[MESH_BYTES];
} Copy;

bool node_changes_are_wanted;

static struct {
    const World *of;   // NULL outside node_changes_track.
    const char *stack; // Scripts' frames lie below this.
    uint64_t period;   // Odd while the changes are known.
    size_t work;       // Since the last search, beyond what it left.
    size_t search_work;
    VEC(Copy) copies;
    uint32_t found, compared; // Of those: by the last search, and before the last query.
    VEC(bool) has_copy;
    NodeIndexes changed;
    const Type *mesh_kind;
} tracker = {.period = 2};

// The node that has a part in each granule of the heap. Some entries are left over.
static struct {
    const World *of;
    uint64_t revision;
    NodeIndexes nodes;
} owners;

static bool is_known(void) {
    return tracker.period % 2 && tracker.of == world;
}

// Owners.

static size_t granule_of(const void *address) {
    return ((uintptr_t)address - (uintptr_t)heap_base) / GRANULE;
}

static void set_owner(NodeIndex index, const char *part) {
    size_t last = granule_of(part + heap_block_size(part) - 1);
    while (owners.nodes.count <= last) {
        vec_push(owners.nodes, 0);
    }
    for (size_t granule = granule_of(part); granule <= last; granule++) {
        owners.nodes.items[granule] = index;
    }
}

static void list_owners(void) {
    if (owners.of == world && owners.revision == tree_revision) {
        return;
    }
    owners.of = world;
    owners.revision = tree_revision;
    for (NodeIndex index = 1; index < world->slots.count; index++) {
        for (uint32_t i = 0; node_at(index) && i < part_count(index); i++) {
            set_owner(index, part_data(part_at(index, i)));
        }
    }
}

// Copies.

static void take_copy(Copy *copy) {
    copy->parent = slot_at(copy->index)->parent;
    copy->body = ((const LtNode *)copy->node)->body;
    copy->layer = ((const LtNode *)copy->node)->collision_layer;
    memcpy(copy->place, copy->node + NODE_START, NODE_BYTES);
    copy->collider = collider_of(copy->index);
    copy->outline = copy->collider ? collider_fingerprint(copy->collider) : 0;
    if (copy->is_mesh) {
        memcpy(copy->mesh, copy->node + MESH_START, MESH_BYTES);
    }
}

static bool differs(const Copy *copy) {
    return copy->body != ((const LtNode *)copy->node)->body ||
           copy->layer != ((const LtNode *)copy->node)->collision_layer ||
           memcmp(copy->place, copy->node + NODE_START, NODE_BYTES) != 0 ||
           copy->parent != slot_at(copy->index)->parent ||
           (copy->collider && copy->outline != collider_fingerprint(copy->collider)) ||
           (copy->is_mesh && memcmp(copy->mesh, copy->node + MESH_START, MESH_BYTES) != 0);
}

static void add_copy(NodeIndex index) {
    while (tracker.has_copy.count < world->slots.count) {
        vec_push(tracker.has_copy, false);
    }
    if (index < world->slots.count && node_at(index) && !tracker.has_copy.items[index]) {
        tracker.has_copy.items[index] = true;
        Copy copy = {part_data(part_at(index, 0)), index,
                     .is_mesh = type_is(part_type(part_at(index, 0)), tracker.mesh_kind)};
        take_copy(&copy);
        vec_push(tracker.copies, copy);
    }
}

static void drop_copies(void) {
    VEC_EACH (tracker.copies, copy) {
        tracker.has_copy.items[copy->index] = false;
    }
    tracker.copies.count = tracker.found = tracker.compared = 0;
}

static void compare_copies(void) {
    VEC_EACH (tracker.copies, copy) {
        if (differs(copy)) {
            take_copy(copy);
            vec_push(tracker.changed, copy->index);
        }
    }
    tracker.compared = tracker.copies.count;
    tracker.work += WORK_OF_COPY * (size_t)(tracker.copies.count - tracker.found);
}

// Searching.

// Gives the work. A pointer may lie just past the end of a part.
__attribute__((no_sanitize("address", "undefined"))) static size_t search(const void *memory,
                                                                          size_t size) {
    typedef uintptr_t __attribute__((may_alias)) Word;
    size_t skipped = -(uintptr_t)memory % sizeof(Word);
    size_t count = size > skipped ? (size - skipped) / sizeof(Word) : 0;
    const Word *words = (const Word *)((const char *)memory + skipped);
    const uintptr_t start = (uintptr_t)heap_base + 1;
    const size_t length = (size_t)owners.nodes.count * GRANULE - 1;
    for (size_t i = 0; i < count; i++) {
        uintptr_t offset = words[i] - start;
        if (offset < length) {
            NodeIndex within = owners.nodes.items[(offset + 1) / GRANULE];
            bool is_start = within < world->slots.count && (uintptr_t)node_at(within) == words[i];
            add_copy(within);
            add_copy(is_start ? 0 : owners.nodes.items[offset / GRANULE]);
        }
    }
    return count;
}

// A node that can be reached leads to those that its fields point to.
static void search_copies_from(uint32_t first) {
    for (uint32_t at = first; at < tracker.copies.count; at++) {
        NodeIndex index = tracker.copies.items[at].index;
        for (uint32_t i = 0; i < part_count(index); i++) {
            const char *part = part_data(part_at(index, i));
            size_t head = i ? sizeof(LtScript) : sizeof(LtNode), size = heap_block_size(part);
            search(part + head, size > head ? size - head : 0);
        }
    }
}

static void search_root(const void *memory, size_t size) {
    tracker.search_work += search(memory, size);
}

void node_changes_forget(void) {
    drop_copies();
    tracker.period += tracker.period % 2;
    tracker.changed.count = 0;
    tracker.work = 0;
}

// `stack` is where the part of the stack that scripts may use begins.
static void search_all(const char *stack) {
    if (!is_known()) {
        list_owners();
        tracker.mesh_kind = type_by_name("LtMesh");
        tracker.period++;
    }
    compare_copies();
    drop_copies();
    tracker.search_work = tracker.work = 0;
    search_root(stack, (size_t)(tracker.stack - stack));
    if (!script_memory_visit(search_root)) {
        tracker.search_work = SIZE_MAX;
        node_changes_forget();
    }
    search_copies_from(0);
    tracker.found = tracker.compared = tracker.copies.count;
}

static bool is_search_due(void) {
    return tracker.of == world && tracker.work > tracker.search_work &&
           tracker.work - tracker.search_work > WORK_OF_NODE * (size_t)tracker.found;
}

// WebAssembly hides its locals. So does a coroutine that has a stack of its own.
#ifdef __EMSCRIPTEN__
static void search_in_hook(void) {
}
#else
__attribute__((noinline)) static void search_from_here(void) {
    const char *here = __builtin_frame_address(0);
    if ((uintptr_t)tracker.stack - (uintptr_t)here < LARGEST_STACK) {
        search_all(here);
    }
}

__attribute__((noinline)) static void search_in_hook(void) {
    __builtin_unwind_init(); // The callers' registers go onto the stack.
    search_from_here();
    __asm__ volatile("" : : : "memory");
}
#endif

// The interface.

void node_changes_stop(void) {
    node_changes_forget();
    tracker.of = NULL;
    tracker.search_work = tracker.search_work == SIZE_MAX ? 0 : tracker.search_work;
    node_changes_are_wanted = false;
}

__attribute__((noinline)) void node_changes_track(void (*run)(void *user), void *user) {
    node_changes_stop();
    tracker.of = world;
    tracker.stack = __builtin_frame_address(0);
    run(user);
    node_changes_stop();
}

void node_changes_hand_out(NodeIndex index) {
    if (!is_known()) {
        return;
    }
    uint32_t first = tracker.copies.count;
    add_copy(index);
    search_copies_from(first);
    if (tracker.copies.count - tracker.compared > world->slots.count / 8 + 64) { // Nobody asks.
        node_changes_forget();
        node_changes_are_wanted = false;
    }
}

void node_changes_hand_out_all_in(const void *memory, size_t size) {
    if (is_known()) {
        uint32_t first = tracker.copies.count;
        search(memory, size);
        search_copies_from(first);
    }
}

void node_changes_between_hooks(NodeIndex next) {
    if (is_search_due()) {
        search_all(tracker.stack);
    }
    node_changes_hand_out(next);
}

void node_changes_add_part(NodeIndex index, const void *part) {
    if (owners.of == world) {
        set_owner(index, part);
    }
    if (is_known()) {
        add_copy(index);
        for (uint32_t i = tracker.copies.count; part == collider_of(index) && i-- > 0;) {
            if (tracker.copies.items[i].index == index) {
                take_copy(&tracker.copies.items[i]);
                break;
            }
        }
        vec_push(tracker.changed, index);
    }
}

void node_changes_count_work(size_t nodes) {
    tracker.work += is_known() ? 0 : WORK_OF_NODE * nodes;
}

bool node_changes_are_known(ChangeCursor *cursor) {
    node_changes_are_wanted |= tracker.of == world;
    if (is_search_due()) {
        search_in_hook();
    }
    if (!is_known()) {
        *cursor = (ChangeCursor){0};
        return false;
    }
    compare_copies();
    bool is_current = cursor->period == tracker.period;
    *cursor = is_current ? *cursor : (ChangeCursor){tracker.period, tracker.changed.count};
    return is_current;
}

NodeIndex node_changes_next(ChangeCursor *cursor) {
    return cursor->period == tracker.period && cursor->read < tracker.changed.count
               ? tracker.changed.items[cursor->read++]
               : 0;
}
