// Which words of the game's state have differed from one step to the next. Two keyframes cannot
// tell that, as a value may have changed and changed back between them.
#pragma once

#include "tools/link/region.h"
#include "tools/live/guard/script_heap.h"

// Comparing more than this after every step would slow the game.
enum { MOST_TRACKED_BYTES = 2 << 20 };

uint32_t differing_words(const uint32_t *some, const uint32_t *others); // A bit for each of 32.

typedef struct {
    const char *start;
    uint32_t bits[PAGE_BYTES / sizeof(uint32_t) / 32];
} ChangedPage;

// All zero stands for "any of them".
typedef struct {
    VEC(ChangedPage) pages;
    bool is_known;
} ChangedWords;

bool changed_words_touch(const ChangedWords *words, Extent extent);
void changed_words_add(ChangedWords *words, const ChangedWords *more);
void changed_words_free(ChangedWords *words);

// The state as it last was, and what has changed since the tracker was last emptied.
typedef struct {
    VEC(struct TrackedPage *) pages; // By address.
    bool is_whole;                   // It has seen every step since then.
} WordTracker;

void word_tracker_compare(WordTracker *tracker, const Extents *state); // Sorted by address.
ChangedWords word_tracker_take(WordTracker *tracker);
void word_tracker_free(WordTracker *tracker);
