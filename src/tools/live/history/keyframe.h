// A copy of the whole game: both heaps, the variables of the library that was running, and what is
// kept for scripts in libc's place. Keyframes share the pages in which they are alike, keep only
// the words that differ where they are nearly so, and keep nothing for a page of zeroes.
#pragma once

#include "runtime/world/world.h"
#include "tools/live/guard/script_heap.h"
#include "tools/live/reflect/library.h"

typedef struct {
    Extent extent;
    struct Page **pages;
} ExtentCopy;

typedef struct {
    Library *library;
    World *world;
    VEC(ExtentCopy) copies; // By address.
    size_t full_bytes;      // What it would hold if it shared nothing.
} Keyframe;

// `earlier` is optional.
Keyframe keyframe_take(Library *library, const Keyframe *earlier);

// Makes it the game, with its own library.
void keyframe_restore(const Keyframe *keyframe);
void keyframe_free(Keyframe *keyframe);

// Copies out what lay at an address. False if that was not all state.
bool keyframe_read(const Keyframe *keyframe, const void *address, void *into, size_t size);

size_t keyframes_bytes(void); // That all of them hold.

Extents state_list(const Library *library); // All of it, by address. The caller frees it.

// Makes the game's state what it is before anything has run, with no world.
void state_reset(const Library *library);
