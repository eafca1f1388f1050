#include "core/vec.h"

#include "core/heap.h"
#include "core/log.h"

#include <stdlib.h>

void *vec_grow(void *items, uint32_t *capacity, size_t wanted, size_t item_size) {
    size_t grown = *capacity + *capacity / 2;
    *capacity = (uint32_t)(grown > wanted ? grown : wanted);
    size_t size = *capacity * item_size;
    return heap_contains(capacity) ? heap_resize(items, size) : or_die(realloc(items, size));
}

void vec_sort_items(void *items, size_t count, size_t size,
                    int (*compare)(const void *, const void *)) {
    // Most lists here are in order already.
    for (size_t i = 1; i < count; i++) {
        if (compare((char *)items + (i - 1) * size, (char *)items + i * size) > 0) {
            qsort(items, count, size, compare);
            return;
        }
    }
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
