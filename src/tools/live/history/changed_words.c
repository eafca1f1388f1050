#include "tools/live/history/changed_words.h"

#include "runtime/base/heap.h"

#include <emmintrin.h>
#include <glib.h>
#include <string.h>

enum { WORDS = PAGE_BYTES / sizeof(uint32_t), GROUPS = WORDS / 32 };

typedef struct TrackedPage {
    ChangedPage changed;
    bool has_changed;
    uint32_t words[WORDS];
} TrackedPage;

uint32_t differing_words(const uint32_t *some, const uint32_t *others) {
    uint32_t alike = 0;
    for (int at = 0; at < 32; at += 4) {
        __m128i equal = _mm_cmpeq_epi32(_mm_loadu_si128((const void *)(some + at)),
                                        _mm_loadu_si128((const void *)(others + at)));
        alike |= (uint32_t)_mm_movemask_ps(_mm_castsi128_ps(equal)) << at;
    }
    return ~alike;
}

bool changed_words_touch(const ChangedWords *words, Extent extent) {
    VEC_EACH (words->pages, page) {
        intptr_t from = (intptr_t)extent.start - (intptr_t)page->start;
        intptr_t to = MIN(from + (intptr_t)extent.size, PAGE_BYTES);
        for (intptr_t word = MAX(from, 0) / 4; word * 4 < to; word++) {
            if (page->bits[word / 32] >> word % 32 & 1) {
                return true;
            }
        }
    }
    return !words->is_known;
}

void changed_words_add(ChangedWords *words, const ChangedWords *more) {
    if (!words->is_known || !more->is_known) {
        changed_words_free(words);
        return;
    }
    VEC_EACH (more->pages, page) {
        ChangedPage *own = vec_find(words->pages, each, each->start == page->start);
        for (int group = 0; own && group < GROUPS; group++) {
            own->bits[group] |= page->bits[group];
        }
        if (!own) {
            vec_push(words->pages, *page);
        }
    }
}

void changed_words_free(ChangedWords *words) {
    vec_free(words->pages);
    words->is_known = false;
}

static void compare_page(TrackedPage *page, size_t size) {
    if (raw_equal(page->words, page->changed.start, size)) {
        return;
    }
    uint32_t now[WORDS];
    raw_copy(now, page->changed.start, size);
    memset((char *)now + size, 0, PAGE_BYTES - size);
    for (size_t group = 0; group < GROUPS; group++) {
        page->changed.bits[group] |= differing_words(now + group * 32, page->words + group * 32);
    }
    memcpy(page->words, now, sizeof now);
    page->has_changed = true;
}

// `*next` is where to look, and moves on. A page that is new was all zero.
static TrackedPage *page_at(WordTracker *tracker, uint32_t *next, const char *start) {
    while (*next < tracker->pages.count && tracker->pages.items[*next]->changed.start < start) {
        ++*next;
    }
    if (*next == tracker->pages.count || tracker->pages.items[*next]->changed.start != start) {
        vec_resize(tracker->pages, tracker->pages.count + 1);
        TrackedPage **at = tracker->pages.items + *next;
        memmove(at + 1, at, (tracker->pages.count - *next - 1) * sizeof(void *));
        *at = g_new0(TrackedPage, 1);
        (*at)->changed.start = start;
    }
    return tracker->pages.items[*next];
}

void word_tracker_compare(WordTracker *tracker, const Extents *state) {
    size_t total = 0;
    VEC_EACH (*state, extent) {
        total += extent->size;
    }
    // Reloads leave behind the pages of variables that have moved.
    if (total > MOST_TRACKED_BYTES || tracker->pages.count > 4 * MOST_TRACKED_BYTES / PAGE_BYTES) {
        word_tracker_free(tracker);
        return;
    }
    uint32_t next = 0;
    VEC_EACH (*state, extent) {
        for (size_t at = 0; at < extent->size; at += PAGE_BYTES) {
            compare_page(page_at(tracker, &next, extent->start + at),
                         MIN(extent->size - at, PAGE_BYTES));
        }
    }
}

ChangedWords word_tracker_take(WordTracker *tracker) {
    ChangedWords words = {.is_known = tracker->is_whole};
    VEC_EACH (tracker->pages, each) {
        TrackedPage *page = *each;
        if (page->has_changed && words.is_known) {
            vec_push(words.pages, page->changed);
        }
        page->has_changed = false;
        memset(page->changed.bits, 0, sizeof page->changed.bits);
    }
    tracker->is_whole = tracker->pages.count > 0;
    return words;
}

void word_tracker_free(WordTracker *tracker) {
    vec_free_with(tracker->pages, g_free);
    tracker->is_whole = false;
}
