// A growable array. All zero is an empty one.
//
// An array that itself lies in the world's memory keeps its items there too, so game state cannot
// leak out of the world by mistake.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define VEC(Item)                                                                                  \
    struct {                                                                                       \
        Item *items;                                                                               \
        uint32_t count, capacity;                                                                  \
    }

#define VEC_EACH(vec, each)                                                                        \
    for (__auto_type each = (vec).items; each && each < (vec).items + (vec).count; each++)

#define vec_reserve(vec, wanted)                                                                   \
    ((void)((wanted) > (vec).capacity &&                                                           \
            ((vec).items = vec_grow((vec).items, &(vec).capacity, wanted, sizeof *(vec).items))))

// Sets the count. New items hold no particular value.
#define vec_resize(vec, wanted) (vec_reserve(vec, wanted), (void)((vec).count = (wanted)))

#define vec_push(vec, ...)                                                                         \
    do {                                                                                           \
        __typeof__(*(vec).items) pushed_ = __VA_ARGS__;                                            \
        vec_reserve(vec, (vec).count + 1);                                                         \
        (vec).items[(vec).count++] = pushed_;                                                      \
    } while (0)

// Keeps, in order, the items for which `condition` holds. It sees each as the pointer `each`.
#define vec_filter(vec, each, condition)                                                           \
    do {                                                                                           \
        uint32_t kept_ = 0;                                                                        \
        VEC_EACH (vec, each) {                                                                     \
            if (condition) {                                                                       \
                (vec).items[kept_++] = *each;                                                      \
            }                                                                                      \
        }                                                                                          \
        (vec).count = kept_;                                                                       \
    } while (0)

// The first item for which `condition` holds, or NULL. It sees each as the pointer `each`.
#define vec_find(vec, each, condition)                                                             \
    ({                                                                                             \
        __auto_type each = (vec).items;                                                            \
        while (each && each < (vec).items + (vec).count && !(condition)) {                         \
            each++;                                                                                \
        }                                                                                          \
        each &&each < (vec).items + (vec).count ? each : NULL;                                     \
    })

#define vec_push_all(vec, from)                                                                    \
    do {                                                                                           \
        VEC_EACH (from, copied_) {                                                                 \
            vec_push(vec, *copied_);                                                               \
        }                                                                                          \
    } while (0)

// The address of an item, or of the end. NULL in an array that has never had any.
#define vec_from(vec, index) ((vec).items ? (vec).items + (index) : NULL)

// Frees an array of pointers, and what they lead to.
#define vec_free_with(vec, free_item)                                                              \
    do {                                                                                           \
        VEC_EACH (vec, freed_) {                                                                   \
            free_item(*freed_);                                                                    \
        }                                                                                          \
        vec_free(vec);                                                                             \
    } while (0)

#define vec_sort(vec, compare)                                                                     \
    vec_sort_items((vec).items, (vec).count, sizeof *(vec).items, compare)
#define vec_free(vec)                                                                              \
    (vec_release((vec).items), (vec).items = NULL, (vec).count = (vec).capacity = 0)

// In a sorted array, the position of the first item that is not below `key`.
#define vec_lower_bound(vec, key, compare)                                                         \
    vec_search_items((vec).items, (vec).count, sizeof *(vec).items, key, compare)

// -1, 0 or 1, for sorting.
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
#define COUNT_OF(array) (sizeof(array) / sizeof(array)[0])

void *vec_grow(void *items, uint32_t *capacity, size_t wanted, size_t item_size);
void vec_sort_items(void *items, size_t count, size_t size,
                    int (*compare)(const void *, const void *));
uint32_t vec_search_items(const void *items, uint32_t count, size_t size, const void *key,
                          int (*compare)(const void *item, const void *key));
void vec_release(void *items);

// Before a local array's type: it is freed as its block ends.
#define SCOPED_VEC __attribute__((cleanup(vec_release_items)))
void vec_release_items(void *vec);
