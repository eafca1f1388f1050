// What the parts of writing a snapshot share.
#pragma once

#include "tools/live/reflect/cursor.h"
#include "tools/live/reload/migrate.h"
#include "tools/live/snapshot/snapshot.h"
#include "tools/syntax/json_writer.h"

typedef struct {
    GString *out;
    const Library *library;
    MemoryMap memory_map;
    Survey survey;
    VEC(const SurveyedBlock *) blocks; // In the order that they were first pointed to.
    GHashTable *block_numbers;         // From 1.
    GHashTable *symbols;               // Those that it names.
    GHashTable *unnamed;               // Numbers, from 1, for addresses in the library.
    const char *part;                  // That is being written.
    const char *name;                  // Of the variable, type or block that is being written.
    SnapshotFaults faults;
    const char *lost_library_pointer; // The name of what has one to a struct that is only declared.
} Writer;

// snapshot_write_values.c
void write_value(Writer *writer, const CType *type, const char *at);
// Memory that `is_whole` has nothing left over from the stack, as a union or a text may have.
void write_bytes(Writer *writer, const char *at, size_t size, bool is_whole);
void write_pointer(Writer *writer, const void *pointer, const CType *target);
void write_item(Writer *writer);                  // Opens an object, on a new line.
void write_list(Writer *writer, const char *key); // Opens it, on a new line.
void write_text(Writer *writer, const char *key, const char *text); // Nothing for NULL.
void write_flag(Writer *writer, const char *key, bool flag);        // Nothing for false.

// snapshot_sounds.c
void write_sounds(Writer *writer);

uint32_t block_number(Writer *writer, const SurveyedBlock *block); // It will then be written.

// snapshot_write_code.c
void write_code(Writer *writer);
bool variable_is_written(const Library *library, const Symbol *symbol);

// snapshot_options.c. The first writes those of a list of fields, which ends at a NULL, that are
// not as in `usual`.
void write_fields(Writer *writer, const LtField *const *fields, const void *object,
                  const void *usual);
void write_options(Writer *writer);
