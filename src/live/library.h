// A script library that has been loaded: its code, its types, and the layout of all its state.
#pragma once

#include "core/type.h"
#include "live/debug_info.h"

typedef struct {
    char *path;
    void *handle;
    char *base;
    DebugInfo *info;
    TypeTable *types;
    const CType **structs; // By type id.
    void **initial;        // By symbol: each variable's value as loaded. NULL for the constant.
} Library;

// Takes the file and the debug information, and deletes both with the library, or at once if this
// fails. Gives NULL after adding errors.
Library *library_load(const char *path, DebugInfo *info, Problems *problems);
void library_free(Library *library);

static inline bool library_contains(const Library *library, const void *address) {
    return (uintptr_t)address - (uintptr_t)library->base <= library->info->image_size;
}

static inline const Symbol *library_symbol_at(const Library *library, const void *address) {
    return debug_symbol_at(library->info, (uintptr_t)address - (uintptr_t)library->base);
}
