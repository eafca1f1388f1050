// What the parts of reading a snapshot share.
#pragma once

#include "tools/live/snapshot/snapshot.h"
#include "tools/syntax/json_reader.h"

typedef struct {
    JsonReader json;
    Library *library; // It stands in for the one that the snapshot was taken with.
    VEC(CType *) layouts;
    GHashTable *symbols; // By interned key.
    GHashTable *types;   // By interned name.
    VEC(char *) blocks;
    const char *part; // That is being read.
} Reader;

// snapshot_read_code.c: makes the library, in two goes. Its values may point into the world, so
// they are read once that has been laid out.
void read_code(Reader *reader, const Syntax *code);
void read_code_values(Reader *reader, const Syntax *code);
const CType *read_layout(Reader *reader,
                         const Syntax *number); // Something harmless after an error.

// snapshot_sounds.c
void read_sounds(Reader *reader, const Syntax *top);

// snapshot_read_values.c
void read_value(Reader *reader, const Syntax *value, const CType *type, char *to);
void read_bytes(Reader *reader, const Syntax *value, char *to, size_t size);
size_t read_size_of(const char *block); // In either heap.
void *read_pointer(Reader *reader, const Syntax *value);
const Symbol *read_symbol(Reader *reader, const Syntax *table); // NULL after an error.
NodeIndex read_node_id(Reader *reader, const Syntax *number);   // 0 after an error.

// snapshot_options.c
void read_fields(JsonReader *json, const Syntax *table, const LtField *const *fields, void *object);
void read_options(JsonReader *json, const Syntax *top);
