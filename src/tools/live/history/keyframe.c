#include "tools/live/history/keyframe.h"

#include "runtime/base/heap.h"
#include "runtime/game/game.h"
#include "tools/live/guard/script_heap.h"
#include "tools/live/history/changed_words.h"
#include "tools/live/libc/script_assets.h"
#include "tools/live/libc/script_files.h"
#include "tools/live/libc/script_libc.h"

#include <string.h>

enum { WORDS = PAGE_BYTES / sizeof(uint32_t), MOST_DIFFERING = WORDS / 2 };

// A whole page, or the words in which it differs from a whole one. Nodes that move change a few
// words in every page, and the same few each time.
typedef struct Page {
    uint32_t users, count;
    struct Page *base;
    uint32_t words[]; // After those of one with a base comes a bit for each word that is there.
} Page;

typedef uint32_t Words[WORDS];

static const Words zeroes;
static size_t total_bytes;

static size_t bytes_of(const Page *page) {
    return sizeof *page + page->count * sizeof(uint32_t) + (page->base ? WORDS / 8 : 0);
}

static Page *page_new(const uint32_t *words, uint32_t count, Page *base, const uint32_t *bits) {
    Page head = {1, count, base}, *page = g_malloc(bytes_of(&head));
    *page = head;
    memcpy(page->words, words, count * sizeof *words);
    if (base) {
        memcpy(page->words + count, bits, WORDS / 8);
        base->users++;
    }
    total_bytes += bytes_of(page);
    return page;
}

static void page_unref(Page *page) {
    if (page && --page->users == 0) {
        total_bytes -= bytes_of(page);
        page_unref(page->base);
        g_free(page);
    }
}

static const uint32_t *words_of(const Page *page, uint32_t *room) {
    if (!page || !page->base) {
        return page ? page->words : zeroes;
    }
    memcpy(room, page->base->words, PAGE_BYTES);
    const uint32_t *next = page->words;
    for (size_t group = 0; group < WORDS / 32; group++) {
        for (uint32_t bits = page->words[page->count + group]; bits; bits &= bits - 1) {
            room[group * 32 + (size_t)__builtin_ctz(bits)] = *next++;
        }
    }
    return room;
}

// Which words differ is hard to predict, so that is found without a branch.
static uint32_t list_differences(const uint32_t *words, const uint32_t *base, uint32_t *differing,
                                 uint32_t *bits) {
    uint32_t count = 0;
    for (size_t group = 0; group < WORDS / 32; group++, words += 32, base += 32) {
        for (uint32_t left = bits[group] = differing_words(words, base); left; left &= left - 1) {
            differing[count++] = words[__builtin_ctz(left)];
        }
    }
    return count;
}

static Page *copy_page(const char *start, size_t size, Page *earlier) {
    Words words, differing;
    raw_copy(words, start, size);
    memset((char *)words + size, 0, PAGE_BYTES - size);
    Page *base = earlier && earlier->base ? earlier->base : earlier;
    if (memcmp(words, zeroes, PAGE_BYTES) == 0) {
        return NULL;
    }
    if (base && memcmp(words, base->words, PAGE_BYTES) == 0) {
        base->users++;
        return base;
    }
    uint32_t bits[WORDS / 32] = {0};
    uint32_t count = base ? list_differences(words, base->words, differing, bits) : WORDS;
    if (count > MOST_DIFFERING) {
        return page_new(words, WORDS, NULL, NULL);
    }
    if (earlier->base && earlier->count == count &&
        memcmp(earlier->words, differing, count * sizeof *differing) == 0 &&
        memcmp(earlier->words + count, bits, sizeof bits) == 0) {
        earlier->users++;
        return earlier;
    }
    return page_new(differing, count, base, bits);
}

static size_t page_count(Extent extent) {
    return (extent.size + PAGE_BYTES - 1) / PAGE_BYTES;
}

static int compare_starts(const void *a, const void *b) {
    return COMPARE((uintptr_t)((const Extent *)a)->start, (uintptr_t)((const Extent *)b)->start);
}

static const ExtentCopy *copy_at(const Keyframe *keyframe, const void *address) {
    Extent key = {.start = (char *)((uintptr_t)address + 1)};
    uint32_t past = keyframe ? vec_lower_bound(keyframe->copies, &key, compare_starts) : 0;
    const ExtentCopy *copy = past ? &keyframe->copies.items[past - 1] : NULL;
    return copy && extent_contains(copy->extent, address) ? copy : NULL;
}

Extents state_list(const Library *library) {
    Extents all = {0};
    vec_push(all, (Extent){heap_base, heap_used()});
    vec_push(all, script_files_state());
    vec_push(all, script_libc_state());
    vec_push(all, script_assets_state());
    script_memory_list(library->program, &all);
    vec_filter(all, each, each->size);
    vec_sort(all, compare_starts);
    return all;
}

Keyframe keyframe_take(Library *library, const Keyframe *earlier) {
    Keyframe keyframe = {library_ref(library), .world = world};
    SCOPED_VEC Extents state = state_list(library);
    VEC_EACH (state, extent) {
        size_t count = page_count(*extent);
        ExtentCopy copy = {*extent, g_new(Page *, count)};
        for (size_t i = 0; i < count; i++) {
            const char *start = extent->start + i * PAGE_BYTES;
            const ExtentCopy *before = copy_at(earlier, start);
            copy.pages[i] = copy_page(
                start, MIN(extent->size - i * PAGE_BYTES, PAGE_BYTES),
                before ? before->pages[(start - before->extent.start) / PAGE_BYTES] : NULL);
            keyframe.full_bytes += sizeof(Page *) + (copy.pages[i] ? PAGE_BYTES : 0);
        }
        total_bytes += count * sizeof(Page *);
        vec_push(keyframe.copies, copy);
    }
    return keyframe;
}

void keyframe_restore(const Keyframe *keyframe) {
    VEC_EACH (keyframe->copies, copy) {
        for (size_t i = 0; i < page_count(copy->extent); i++) {
            Words room;
            char *start = copy->extent.start + i * PAGE_BYTES;
            size_t size = MIN(copy->extent.size - i * PAGE_BYTES, PAGE_BYTES);
            // A page that has never been written costs no memory.
            if (copy->pages[i] || !raw_equal(zeroes, start, size)) {
                raw_copy(start, words_of(copy->pages[i], room), size);
            }
        }
    }
    heap_note_replaced();
    script_files_note_replaced();
    library_activate(keyframe->library);
    world_use(keyframe->world);
    game_note_replaced();
}

bool keyframe_read(const Keyframe *keyframe, const void *address, void *into, size_t size) {
    const ExtentCopy *copy = copy_at(keyframe, address);
    size_t offset = copy ? (size_t)((const char *)address - copy->extent.start) : 0;
    if (!copy || size > copy->extent.size - offset) {
        return false;
    }
    for (size_t done = 0, length = 0; done < size; done += length, offset += length) {
        Words room;
        length = MIN(size - done, PAGE_BYTES - offset % PAGE_BYTES);
        const uint32_t *words = words_of(copy->pages[offset / PAGE_BYTES], room);
        memcpy((char *)into + done, (const char *)words + offset % PAGE_BYTES, length);
    }
    return true;
}

void keyframe_free(Keyframe *keyframe) {
    VEC_EACH (keyframe->copies, copy) {
        for (size_t i = 0; i < page_count(copy->extent); i++) {
            page_unref(copy->pages[i]);
        }
        total_bytes -= page_count(copy->extent) * sizeof(Page *);
        g_free(copy->pages);
    }
    vec_free(keyframe->copies);
    library_unref(keyframe->library);
}

size_t keyframes_bytes(void) {
    return total_bytes;
}

void state_reset(const Library *library) {
    world_use(NULL);
    heap_reset();
    script_heap_reset();
    memset(script_files_state().start, 0, script_files_state().size);
    memset(script_libc_state().start, 0, script_libc_state().size);
    memset(script_assets_state().start, 0, script_assets_state().size);
    script_files_note_replaced();
    if (library) {
        library_reset_variables(library);
    }
}
