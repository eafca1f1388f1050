// Numbers and pointers of any C type, at any alignment. A long double holds every 64-bit integer on
// the hosts that reload. `member` is optional, and matters only for a bit-field.
#pragma once

#include "tools/link/debug_info.h"

#include <string.h>

long double scalar_load(const CType *type, const char *at, const CMember *member);
void scalar_store(const CType *type, char *at, const CMember *member, long double number);

// What a value of that type would hold, given this number.
long double scalar_fit(const CType *type, const CMember *member, long double number);

const char *scalar_enumerator(const CType *type, long double number); // Its name, or NULL.

static inline void *pointer_load(const char *at) {
    void *pointer = NULL;
    memcpy(&pointer, at, sizeof pointer);
    return pointer;
}
