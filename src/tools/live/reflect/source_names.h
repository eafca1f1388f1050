// The names that a project's C declares, and where the value of each goes. It is read from tokens,
// with no preprocessor, so it is only an estimate: a member is known by its name whatever its
// struct, and a use that is not understood is taken to let a pointer go anywhere.
#pragma once

#include "tools/link/object_file.h"

enum { NAME_MOST_DIMENSIONS = 3 };

typedef struct Name Name;
typedef VEC(Name *) NameList;
typedef VEC(const char *) Words; // Interned by name_intern.

// A variable, a member, a parameter, an enumerator or a function's result.
struct Name {
    int declarations;
    int depth;   // How many `*` or `[]` lead from it to a value.
    Words types; // The structs and enums that it is declared with.
    bool is_raw; // It is declared with void or a number, or is a macro's.
    bool is_void;
    bool is_function; // That the project defines, or a macro.

    // If it is a pointer or an array.
    NameList pointer_goes_to;
    Words cast_to;
    bool goes_anywhere, goes_to_library;

    NameList value_goes_into;               // As any part of the value.
    NameList equals;                        // It is given to these as it is, or compared with them.
    NameList indexes[NAME_MOST_DIMENSIONS]; // The arrays in which it picks an item,
    NameList sizes[NAME_MOST_DIMENSIONS];   // and those that it gives a length.
    bool is_subscripted;                    // Or added to.
    bool has_computed_index; // It multiplies, or takes a remainder, as for a grid or a ring.
    bool takes_numbers;      // It is given a literal other than zero.

    // If it is an enumerator: how its number gets into state where no name says what it is.
    bool is_packed; // It is shifted, scales an index or a size, or is given to foreign code.
    bool is_flag;   // It is an operand of `|`, `&`, `^` or `~`.
};

typedef struct {
    GHashTable *names;
    GHashTable *handled;       // Types that are pointed to, measured or given to a macro.
    GHashTable *reinterpreted; // Typedefs of numbers that a cast points to, or a macro is given.
    GHashTable *located;       // Structs of which an `offsetof` is kept.
    Name *library;             // Stands for what functions from elsewhere give.
} SourceNames;

SourceNames *source_names_read(const GPtrArray *objects);
void source_names_free(SourceNames *names);

// Each gives NULL if there is none. A member's starts with '.', and a function's static with its
// function and '/'.
Name *source_name(const SourceNames *names, const char *key);
Name *source_name_behind(const SourceNames *names,
                         const char *type); // The bytes after such a struct.
Name *source_name_size_of(const SourceNames *names, const char *type); // "" for any unknown type.
