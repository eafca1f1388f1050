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
    struct {
        char *start;
        size_t size;
    } code, data;
    void *initial_data;
    GPtrArray *infos; // `info`, then those that its ghosts need.
    GPtrArray *owned; // Memory.
    int keyframes;    // That hold it.
} Library;

// Takes the file and the debug information, and deletes both with the library, or at once if this
// fails. Gives NULL after adding errors.
Library *library_load(const char *path, DebugInfo *info, Problems *problems);
Library *library_ref(Library *library);
void library_unref(Library *library);

// Deletes its file, which is needed only to trace a fault in it.
void library_retire(Library *library);

void library_reset_variables(const Library *library); // To their values as loaded.
size_t library_bytes(const Library *library);         // Roughly.

// For a library that is put together by hand.
Library *library_new(DebugInfo *info);
void *library_own(Library *library, void *memory);
void library_add_type(Library *library, Type *type, const CType *layout);

static inline bool library_contains(const Library *library, const void *address) {
    return (uintptr_t)address - (uintptr_t)library->base <= library->info->image_size;
}

static inline const Symbol *library_symbol_at(const Library *library, const void *address) {
    return debug_symbol_at(library->info, (uintptr_t)address - (uintptr_t)library->base);
}
