// One version of a project's scripts, loaded: its code, its types, and the layout of all its state.
#pragma once

#include "tools/link/program.h"
#include "tools/project/build/build.h"

typedef struct {
    const char *was, *name; // Interned by name_intern.
} Rename;

typedef struct {
    Program *program; // NULL in a stand-in for the code of a snapshot,
    Extent memory;    // whose symbols lie here.
    char *digest;     // Of its build.
    bool is_optimised;
    TypeTable *types;
    const CType **structs; // By type id.
    VEC(Rename) renames;   // By every save that has only renamed, in order.

    GHashTable *constructed;    // By symbol id: initial values that constructor functions changed.
    bool constructors_allocate; // So they must run again at the start of a game.

    DebugInfo *info;  // See library_info.
    GPtrArray *infos; // Those that its placeholders need.
    GPtrArray *owned; // Memory.
    size_t own_bytes; // Of the modules that the next library has no use for.
} Library;

// `running` is optional, and goes on running. Gives NULL after adding errors.
Library *library_load(const Build *build, Library *running, Problems *problems);
Library *library_ref(Library *library);
void library_unref(Library *library);

// Makes its code, its constants and its types the ones that run. NULL stands for none.
void library_activate(const Library *library);

const DebugInfo *library_info(const Library *library); // It is made when it is first wanted.
size_t library_bytes(const Library *library);          // Roughly, once it has been replaced.

const void *library_initial(const Library *library, const Symbol *variable);
void library_reset_variable(const Library *library, const Symbol *variable);
void library_reset_variables(const Library *library); // To their initial values.

// At the start of a game, once the variables are reset: runs the constructor functions again if
// they allocate, so that their blocks are the game's. It prints nothing.
void library_construct_again(Library *library);

// For a library that is put together by hand.
Library *library_new(void);
void *library_own(Library *library, void *memory);
void library_add_type(Library *library, Type *type, const CType *layout);

// Whether the address is in its code, constants or variables, or in an earlier library's.
bool library_contains(const Library *library, const void *address);

static inline const Symbol *library_symbol_at(const Library *library, const void *address) {
    return library_contains(library, address) ? debug_symbol_at(library_info(library), address)
                                              : NULL;
}

// Whether the scripts use something from outside whose name matches a regular expression.
bool library_calls(const Library *library, const char *pattern);
