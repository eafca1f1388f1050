#include "live/keyframe.h"

#include "core/heap.h"
#include "game/game.h"

enum { PAGE_BYTES = 4096 };

typedef struct Page {
    size_t users;
    char bytes[PAGE_BYTES];
} Page;

static size_t total_bytes;

static Pages copy_pages(const char *start, size_t size, const Pages *earlier) {
    Pages pages = {0};
    vec_resize(pages, (size + PAGE_BYTES - 1) / PAGE_BYTES);
    total_bytes += pages.count * sizeof *pages.items;
    for (size_t i = 0; i < pages.count; i++) {
        size_t length = MIN(size - i * PAGE_BYTES, PAGE_BYTES);
        Page *page = earlier && i < earlier->count ? earlier->items[i] : NULL;
        if (!page || length < PAGE_BYTES ||
            !raw_equal(page->bytes, start + i * PAGE_BYTES, length)) {
            page = g_new(Page, 1);
            page->users = 0;
            raw_copy(page->bytes, start + i * PAGE_BYTES, length);
            total_bytes += sizeof *page;
        }
        page->users++;
        pages.items[i] = page;
    }
    return pages;
}

static void restore_pages(const Pages *pages, char *start, size_t size) {
    for (size_t i = 0; i < pages->count; i++) {
        raw_copy(start + i * PAGE_BYTES, pages->items[i]->bytes,
                 MIN(size - i * PAGE_BYTES, PAGE_BYTES));
    }
}

static void free_pages(Pages *pages) {
    VEC_EACH (*pages, page) {
        if (--(*page)->users == 0) {
            total_bytes -= sizeof **page;
            g_free(*page);
        }
    }
    total_bytes -= pages->count * sizeof *pages->items;
    vec_free(*pages);
}

Keyframe keyframe_take(Library *library, const Keyframe *earlier) {
    total_bytes += library->keyframes++ ? 0 : library_bytes(library);
    return (Keyframe){
        library_ref(library), world, heap_used(),
        copy_pages(heap_start(), heap_used(), earlier ? &earlier->heap : NULL),
        copy_pages(library->data.start, library->data.size, earlier ? &earlier->variables : NULL)};
}

void keyframe_restore(const Keyframe *keyframe) {
    const Library *library = keyframe->library;
    restore_pages(&keyframe->heap, heap_start(), keyframe->heap_size);
    heap_note_replaced();
    restore_pages(&keyframe->variables, library->data.start, library->data.size);
    world = keyframe->world;
    types = library->types;
    game_note_replaced();
}

void keyframe_free(Keyframe *keyframe) {
    free_pages(&keyframe->heap);
    free_pages(&keyframe->variables);
    total_bytes -= --keyframe->library->keyframes ? 0 : library_bytes(keyframe->library);
    library_unref(keyframe->library);
}

size_t keyframes_bytes(void) {
    return total_bytes;
}
