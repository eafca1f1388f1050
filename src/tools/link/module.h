// An object file that has been given addresses and loaded. Programs share the modules of the files
// in which they are alike.
#pragma once

#include "runtime/types/type.h"
#include "tools/link/debugger.h"
#include "tools/link/image.h"
#include "tools/link/object_file.h"

typedef struct {
    void (*run)(void);
    int priority;
    bool only_declares; // As those do that LT_SCRIPT makes. It changes no variable.
} Constructor;

typedef VEC(Constructor) Constructors;

typedef struct {
    ObjectFile *object;
    char **addresses; // By section.
    char **globals;   // By ELF symbol: what each global one stands for.
    Symbols symbols;  // One for each of the object's definitions.
    Extent code;
    Constructors constructors, destructors;
    char *placed; // As object_file_placed gives it. NULL until it is loaded.
    bool is_active;

    // For the one who runs the constructors: what they declared, and the struct of each.
    Declarations declarations;
    VEC(const CType *) structs;
    bool has_declared;

    GPtrArray *initial_values;
    char *unwind;
    DebuggerEntry *debugger_entry;
} Module;

Module *module_new(ObjectFile *object); // With no address yet.
Module *module_ref(Module *module);
void module_unref(Module *module);

size_t module_bytes(const Module *module); // Of memory, roughly.

// Called for each loaded module before its code is given up. Optional.
void module_on_unload(void (*listener)(const Module *module));

// What another module gets for a global that this one defines.
char *module_address_of(const Module *module, const ElfSymbol *symbol);

// Gives addresses to its code, once its variables have theirs. False if there is no room.
bool module_place_code(Module *module);

// Relocates it and writes it to the image. Its symbols, its globals, and all its sections but
// unnamed constants must have their addresses; those in `kept` hold the game's state and are left
// as they are. False after adding errors.
bool module_load(Module *module, const bool *kept, Problems *problems);

// Makes stubs lead to its code and gives constants its values, or makes its stubs faults.
void module_activate(Module *module);
void module_deactivate(Module *module);
