// What the compiler says about scripts: their types, variables and functions. It touches nothing
// else in the engine, so any thread may use it.
#pragma once

#include "runtime/base/vec.h"

#include <glib.h>
#include <stdbool.h>

typedef enum {
    C_VOID,
    C_FUNCTION,
    C_OPAQUE, // A struct that was only declared.
    C_BOOL,
    C_INTEGER,
    C_FLOAT,
    C_ENUM,
    C_OTHER, // A value that can only be copied, such as a complex number.
    C_POINTER,
    C_ARRAY,
    C_STRUCT,
    C_UNION,
} CKind;

extern const char *const ctype_kind_names[]; // Ends at a NULL.

typedef struct CType CType;

typedef struct {
    const char *name; // An unnamed struct or union is "#1", "#2" and so on.
    const CType *type;
    size_t offset;
    int first_bit, bits; // Of a bit-field; `bits` is zero otherwise.
} CMember;

typedef struct {
    const char *name;
    int64_t value;
} CEnumerator;

// Typedefs and qualifiers are seen through. Each source file has its own copy of a header's types.
struct CType {
    CKind kind;
    size_t size;
    const char *name; // Its tag, or else its first typedef, or else "".
    bool is_signed, is_char;
    bool is_to_const;    // Of a pointer.
    const CType *target; // Of a pointer or array.
    size_t count;        // Of an array.
    VEC(CMember) members;
    VEC(CEnumerator) enumerators;
    bool is_copy; // Of another, changed since. It is in no unit, and its `memo` is not its own.
    void *memo;   // For the game's thread to keep what it has worked out. One block, freed with it.
};

// A static or global variable, or a function, whose `type` is NULL.
typedef struct {
    const char *name;
    const char *scope; // Tells it from others of its name: its function, if any, and a count.
    const char *file;
    char *address; // A function's is that of its stub.
    const CType *type;
    const void *initial; // A variable's bytes as they are linked, or a function's code.
    uint32_t id;         // It keeps this through reloads, whatever else changes.
    bool is_const, is_external;
    bool is_opaque; // It is a library's, or has no name in C. Its type is an array of bytes.
    bool is_gone;   // The code has lost it, and it waits in case it comes back.
} Symbol;

typedef VEC(Symbol) Symbols;

typedef struct {
    const char *name; // A tag, or a typedef's.
    const CType *type;
} Naming;

// The types of one source file.
typedef struct {
    VEC(CType *) types;
    VEC(Naming) namings; // Of structs, unions and enums.
    VEC(Naming) number_namings;
    VEC(const CType *) enums;
} DebugUnit;

CType *debug_unit_add(DebugUnit *unit, CType value);
const CType *debug_unit_add_bytes(DebugUnit *unit, size_t count);
size_t debug_unit_bytes(const DebugUnit *unit); // Of memory, roughly.
void debug_unit_clear(DebugUnit *unit);

// An index of all the files of a program.
typedef struct {
    Symbols symbols;          // By address.
    VEC(const CType *) enums; // Of every file.
    DebugUnit own;            // Types that no file holds.
    GPtrArray *owners;        // Of the rest. Its maker says how they are let go.
    GHashTable *structs;      // Tag or typedef name to a GPtrArray of the structs with it.
    GHashTable
        *symbols_by_key; // A symbol to a GPtrArray of those with its scope and name, by file.
} DebugInfo;

// Names must last as long as it does. Index it once it has all its symbols.
DebugInfo *debug_info_new(void);
void debug_info_add_unit(DebugInfo *info, const DebugUnit *unit);
void debug_name_struct(DebugInfo *info, const char *name, const CType *type);
void debug_info_index(DebugInfo *info);

DebugInfo *debug_info_ref(DebugInfo *info);
void debug_info_free(DebugInfo *info); // Once for each reference.

// A name such as "scripts/fuse.c:burn" that means the same in any build. Interned.
const char *debug_symbol_key(const Symbol *symbol);
const Symbol *debug_function_by_key(const DebugInfo *info, const char *key);

// The symbol that holds an address, or NULL. A function holds only its first.
const Symbol *debug_symbol_at(const DebugInfo *info, const void *address);

bool debug_symbol_is_declaration(const Symbol *symbol); // One that LT_SCRIPT and its like make.

// Whether no other file has one of its name.
bool debug_symbol_is_unique(const DebugInfo *info, const Symbol *symbol);

// What became of a symbol of `old`: the same in the same file, or else the only one of its name if
// it was the only one before, since it may have been moved. Otherwise NULL.
const Symbol *debug_symbol_match(const DebugInfo *info, const DebugInfo *old, const Symbol *symbol);

// The struct of that name, or NULL if there is none or the files disagree about its size.
const CType *debug_struct_named(const DebugInfo *info, const char *name);

// What a pointer leads to. A struct that its own file only declares is found in the one that
// defines it.
const CType *debug_target_of(const DebugInfo *info, const CType *pointer);

const CMember *ctype_member(const CType *type, const char *name);
const CEnumerator *ctype_enumerator(const CType *type, const char *name);

// Whether two types, perhaps of different files, are one type as far as name and size can tell.
bool ctype_same(const CType *a, const CType *b);

// Whether `outer` is `inner`, or begins with one.
bool ctype_starts_with(const CType *outer, const CType *inner);

bool ctype_is_part(const CType *type);   // The struct of a kind or a script.
bool ctype_is_number(const CType *type); // Bools and enums too.
bool ctype_is_text(const CType *type);   // An array of char, or a pointer to char.
bool ctype_is_vector(const CType *type); // A colour too.

// Whether the member is one by which a kind or a script names its node.
bool ctype_is_link(const CType *type, const CMember *member);
