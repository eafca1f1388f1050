#include "runtime/base/vec.h"

#include "runtime/base/heap.h"
#include "runtime/base/log.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

void *vec_grow(void *items, uint32_t *capacity, size_t wanted, size_t item_size) {
    size_t grown = *capacity + *capacity / 2;
    *capacity = (uint32_t)(grown > wanted ? grown : wanted);
    size_t size = *capacity * item_size;
    return heap_contains(capacity) ? heap_resize(items, size) : or_die(realloc(items, size));
}

typedef int Comparison(const void *, const void *);

static void merge_sort(char *items, size_t count, size_t size, Comparison *compare, char *spare) {
    size_t half = count / 2;
    char *right = items + half * size, *end = items + count * size;
    if (count > 2) {
        merge_sort(items, half, size, compare, spare);
        merge_sort(right, count - half, size, compare, spare);
    }
    if (!half || compare(right - size, right) <= 0) {
        return;
    }
    const char *left = memcpy(spare, items, half * size), *left_end = left + half * size;
    for (; left < left_end; items += size) {
        bool takes_right = right < end && compare(left, right) > 0;
        const char *from = takes_right ? right : left;
        size == sizeof(uint64_t) ? memcpy(items, from, sizeof(uint64_t))
                                 : memcpy(items, from, size);
        right += takes_right ? size : 0;
        left += takes_right ? 0 : size;
    }
}

// Not qsort, which would call malloc in every step, and orders equal items its own way on the web.
void vec_sort_items(void *items, size_t count, size_t size, Comparison *compare) {
    static VEC(char) spare;
    static atomic_flag spare_is_taken = ATOMIC_FLAG_INIT; // The tools sort on other threads too.
    size_t sorted = 1;                                    // Most lists here are in order already.
    while (sorted < count &&
           compare((char *)items + (sorted - 1) * size, (char *)items + sorted * size) <= 0) {
        sorted++;
    }
    if (sorted >= count) {
        return;
    }
    if (atomic_flag_test_and_set(&spare_is_taken)) {
        char *own = or_die(malloc(count * size));
        merge_sort(items, count, size, compare, own);
        free(own);
        return;
    }
    vec_reserve(spare, count * size);
    merge_sort(items, count, size, compare, spare.items);
    atomic_flag_clear(&spare_is_taken);
}

uint32_t vec_search_items(const void *items, uint32_t count, size_t size, const void *key,
                          int (*compare)(const void *item, const void *key)) {
    uint32_t low = 0, high = count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (compare((const char *)items + middle * size, key) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void vec_release(void *items) {
    if (heap_contains(items)) {
        heap_free(items);
    } else {
        free(items);
    }
}

void vec_release_items(void *vec) {
    void *items = NULL;
    memcpy(&items, vec, sizeof items);
    vec_release(items);
}
