// What the compiler's DWARF says about a script library: its types, variables and functions.
// Reading it touches nothing else in the engine, so any thread may.
#pragma once

#include "core/vec.h"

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
};

// A static or global variable, or a function, whose `type` is NULL.
typedef struct {
    const char *name;
    const char *scope; // Tells it from others of its name: its function, if any, and a count.
    const char *file;
    uintptr_t address; // From the library's start.
    const CType *type;
    bool is_const, is_external;
} Symbol;

typedef struct {
    VEC(Symbol) symbols;                     // By address.
    size_t image_size;                       // The span of addresses that the loaded library takes.
    size_t code_start, code_end, data_start; // Within that. What can be written comes last.
    GPtrArray *all_types;                    // Those that no unit holds.
    GPtrArray *units;    // The reader's: each source file's types, which builds may share.
    size_t type_bytes;   // Of the types that were made for this one, and not shared with it.
    GHashTable *structs; // Tag or typedef name to a GPtrArray of the structs with it.
    GHashTable
        *symbols_by_key; // A symbol to a GPtrArray of those with its scope and name, by file.
} DebugInfo;

DebugInfo *debug_info_read(const char *path); // NULL if it is not a library.
// The same, but it shares with `earlier`, which may be NULL, the types of each source that has the
// same text in `versions` as it had then.
DebugInfo *debug_info_read_after(const char *path, const DebugInfo *earlier, GHashTable *versions);

const DebugInfo *debug_info_of_api(void); // The types of lathe.h.
DebugInfo *debug_info_ref(DebugInfo *info);
void debug_info_free(DebugInfo *info); // Once for each reference.

// The memory that it adds to that of the one before it.
size_t debug_info_bytes(const DebugInfo *info);

// For a reader. Names must last as long as it does. Index it once it has all its symbols.
DebugInfo *debug_info_new(void);
CType *debug_add_type(DebugInfo *info, CType value);
void ctype_free(void *data);
void debug_name_struct(DebugInfo *info, const char *name, const CType *type);
void debug_info_index(DebugInfo *info);

// A name such as "scripts/fuse.c:burn" that means the same in any build. Interned.
const char *debug_symbol_key(const Symbol *symbol);
const Symbol *debug_function_by_key(const DebugInfo *info, const char *key);

// The symbol that holds an address, or NULL. A function holds only its first.
const Symbol *debug_symbol_at(const DebugInfo *info, uintptr_t address);

// Whether no other file has one of its name.
bool debug_symbol_is_unique(const DebugInfo *info, const Symbol *symbol);

// What became of a symbol of `old`: the same in the same file, or else the only one of its name if
// it was the only one before, since it may have been moved. Otherwise NULL.
const Symbol *debug_symbol_match(const DebugInfo *info, const DebugInfo *old, const Symbol *symbol);

// The struct of that name, or NULL if there is none or the files disagree about its size.
const CType *debug_struct_named(const DebugInfo *info, const char *name);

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
