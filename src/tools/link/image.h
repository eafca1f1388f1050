// The memory that scripts are loaded into, in areas that are all within reach of a 32-bit offset.
// Nothing that a game may keep the address of is ever reused: only code is, which games know by its
// stubs, and large variables, which a reload takes every pointer away from.
#pragma once

#include "tools/link/region.h"

typedef enum {
    AREA_STUBS,
    AREA_CODE,
    AREA_CONSTANTS,
    AREA_THREAD, // The game's thread's own variables.
    AREA_DATA,
    AREA_LARGE, // Variables of IMAGE_LARGE bytes or more.
    AREA_COUNT,
} Area;

enum { IMAGE_LARGE = 64 << 10 };

bool image_contains(const void *address);
Extent image_extent(Area area); // The part that has been used.

// Stubs, code and constants can be written only between these. They nest.
void image_unlock(void);
void image_lock(void);

// Each of these gives NULL when its area is full.
char *image_alloc(Area area, size_t size, size_t alignment);
void image_free_code(char *start, size_t size);

// The first gap among `taken`, which it sorts.
char *image_find_large(Extent *taken, size_t count, size_t size, size_t alignment);

// A lasting copy of these bytes, at the same address whenever they are asked for again.
char *image_constant(const void *bytes, size_t size, size_t alignment);

// The same for a string literal, which can then be told from other constants.
char *image_text(const void *bytes, size_t size, size_t alignment);
bool image_is_text(const void *address);

// Code that jumps to a function outside the image.
char *image_thunk(const void *function);

// A stub is a function's address for as long as the process runs, and jumps to its newest code.
// One that is aimed at NULL is a fault that gives its name.
char *image_stub_new(const char *name);
void image_stub_aim(char *stub, const void *code);

// A stub is taken once its address has been used for more than a call, so a game may hold it.
void image_stub_take(const void *stub);
bool image_stub_is_taken(const void *stub);

const char *image_zeroes(size_t size); // The same address for any size. It cannot be written.

// What scripts get for __tls_get_addr. Other threads than the one that linked them have copies of
// the thread area, made of what was last given to image_set_thread_initial.
void *image_thread_address(const size_t module_and_offset[2]);
void image_set_thread_initial(const char *address, const void *bytes, size_t size);
