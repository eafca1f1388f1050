#include "runtime/world/names.h"

#include "runtime/world/node.h"

#include <string.h>

#include <stb/stb_ds.h>

enum { WORK_OF_ENTRY = 16 }; // In nodes looked at.

typedef struct {
    NodeIndexes nodes;
    uint32_t first; // Those before it are dead.
} Bucket;

static struct {
    const World *of; // NULL while there is no index.
    uint64_t revision;
    size_t work;
    VEC(Bucket) buckets;
    NodeIndexes waiting; // A new node is named after it is made.
} names;

static bool is_current(void) {
    return names.of == world && names.revision == tree_revision;
}

static Bucket *bucket_of(const char *name, size_t length) {
    return &names.buckets.items[stbds_hash_bytes((void *)name, length, 0) % names.buckets.count];
}

static Bucket *bucket_of_node(NodeIndex index) {
    const char *name = lt_node_name(node_at(index));
    return bucket_of(name, strlen(name));
}

static int compare_places(const void *a, const void *b) {
    return node_compare(*(const NodeIndex *)a, *(const NodeIndex *)b);
}

static void add_waiting(void) {
    VEC_EACH (names.waiting, index) {
        Bucket *bucket = bucket_of_node(*index);
        NodeIndexes *nodes = &bucket->nodes;
        uint32_t at = vec_lower_bound(*nodes, index, compare_places);
        if (at == nodes->count || nodes->items[at] != *index) {
            vec_push(*nodes, 0);
            memmove(nodes->items + at + 1, nodes->items + at,
                    (nodes->count - 1 - at) * sizeof *index);
            nodes->items[at] = *index;
            bucket->first = at < bucket->first ? at : bucket->first;
        }
    }
    names.waiting.count = 0;
}

static void make_index(void) {
    names.of = world;
    names.revision = tree_revision;
    names.work = names.waiting.count = 0;
    while (names.buckets.count < world->slots.count) {
        vec_push(names.buckets, (Bucket){0});
    }
    VEC_EACH (names.buckets, bucket) {
        bucket->nodes.count = bucket->first = 0;
    }
    for (NodeIndex each = world->root; each; each = node_after(each, 0)) {
        Bucket *bucket = bucket_of_node(each);
        vec_push(bucket->nodes, each);
    }
}

bool names_find(const char *name, size_t length, Namesakes *found) {
    if (is_current() ? world->slots.count > 4 * names.buckets.count
                     : names.work > WORK_OF_ENTRY * ((size_t)world->slots.count + 64)) {
        make_index();
    }
    if (!is_current()) {
        return false;
    }
    add_waiting();
    Bucket *bucket = bucket_of(name, length);
    while (bucket->first < bucket->nodes.count &&
           slot_at(bucket->nodes.items[bucket->first])->dead) {
        bucket->first++;
    }
    uint32_t count = bucket->nodes.count - bucket->first;
    *found = (Namesakes){count ? bucket->nodes.items + bucket->first : NULL, count};
    return true;
}

void names_count_work(size_t nodes) {
    names.work += nodes;
}

void names_add(NodeIndex index) {
    if (is_current()) {
        vec_push(names.waiting, index);
        names.of = names.waiting.count > names.buckets.count ? NULL : names.of;
    }
}

// One that is still waiting is in no bucket.
void names_remove(NodeIndex index) {
    Bucket *bucket = is_current() ? bucket_of_node(index) : NULL;
    uint32_t at = bucket ? vec_lower_bound(bucket->nodes, &index, compare_places) : 0;
    if (bucket && at < bucket->nodes.count && bucket->nodes.items[at] == index) {
        NodeIndex *items = bucket->nodes.items;
        memmove(items + at, items + at + 1, (--bucket->nodes.count - at) * sizeof index);
        bucket->first -= at < bucket->first;
    }
}

void names_forget(void) {
    names.of = NULL;
}
