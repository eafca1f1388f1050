// A copy of the whole game: the heap, and the variables of the library that was running. Keyframes
// share the pages in which they are alike.
#pragma once

#include "live/library.h"
#include "world/world.h"

typedef VEC(struct Page *) Pages;

typedef struct {
    Library *library;
    World *world;
    size_t heap_size;
    Pages heap, variables;
} Keyframe;

// `earlier` is optional.
Keyframe keyframe_take(Library *library, const Keyframe *earlier);

// Makes it the game, with its own library's types.
void keyframe_restore(const Keyframe *keyframe);
void keyframe_free(Keyframe *keyframe);

// What all keyframes hold, with their libraries.
size_t keyframes_bytes(void);
