// A compiled script, or a member of a static library, as it is before it has any address. It never
// changes once it is read, so threads and builds share it. Its symbols' names are interned by
// name_intern.
#pragma once

#include "tools/link/debug_info.h"

#include <elf.h>

typedef enum {
    SECTION_UNLOADED,
    SECTION_CODE,
    SECTION_CONSTANT,
    SECTION_MERGED, // Texts or numbers, each of which may lie anywhere.
    SECTION_DATA,
    SECTION_THREAD,
    SECTION_SET, // It lies with all others of its name, between __start_NAME and __stop_NAME.
    SECTION_UNWIND,
    SECTION_CONSTRUCTORS,
    SECTION_DESTRUCTORS,
} SectionKind;

typedef struct {
    const char *name;
    SectionKind kind;
    const char *bytes; // NULL for zeroes.
    size_t size, alignment, item_size;
    bool holds_texts;
    const Elf64_Rela *relocations;
    size_t relocation_count;
} Section;

typedef struct {
    const char *name;
    uint32_t section; // Zero for one that another file defines.
    size_t offset;
    bool is_function, is_section, is_global, is_weak, is_absolute;
    bool is_chooser; // It gives the address of the function to use, as for `target_clones`.
} ElfSymbol;

// A function or variable, which lacks its address and its id.
typedef struct {
    Symbol symbol;
    uint32_t section;
    size_t offset;
    const ElfSymbol *elf; // Optional for a variable.
} Definition;

// A file that went into a script.
typedef struct {
    const char *path; // Interned by name_intern.
    GBytes *text;
} SourceText;

typedef struct {
    const char *name; // "scripts/fuse.c", or "liblua.a(lapi.o)".
    char *digest;     // Of a script, it is the same however far it was optimised.
    bool is_member;   // Of a static library.
    GBytes *bytes;
    VEC(Section) sections;
    VEC(ElfSymbol) symbols;
    VEC(const ElfSymbol *) exports; // The global ones that it defines.
    VEC(Definition) definitions;    // By section and offset.
    DebugUnit unit;
    VEC(SourceText) sources; // For its maker to fill in.
} ObjectFile;

// NULL unless it is an object for this machine. With no `digest`, it is a member.
ObjectFile *object_file_read(const char *name, GBytes *bytes, const char *digest);
ObjectFile *object_file_ref(ObjectFile *object);
void object_file_unref(ObjectFile *object);

const DebugInfo *debug_info_of_api(void); // The types of lathe.h.

const Definition *object_file_function_at(const ObjectFile *object, uint32_t section,
                                          size_t offset);

// The item of a merged section that holds an offset. Gives its size, and moves `offset` to it.
size_t section_item_at(const Section *section, size_t *offset);

// A copy of the file, for the caller to free, in which sections have these addresses, and its debug
// information agrees.
char *object_file_placed(const ObjectFile *object, char *const *addresses);
