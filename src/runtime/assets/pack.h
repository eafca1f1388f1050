// A pack: all that an exported game holds besides its code, as named entries in one file.
#pragma once

#include "runtime/base/stream.h"

enum { PACK_VERSION = 4, PACK_MAX_BYTES = 2000 << 20 };

typedef enum {
    PACKED_START,     // The one entry that says how the game begins.
    PACKED_SCENE,     // By its file's path from the project.
    PACKED_COMPONENT, // The same.
    PACKED_MAP,
    PACKED_ASSET, // By its path. One that needs importing is as it has been imported.
    PACKED_FILE,  // An asset's own bytes, where those are other and scripts may read them.
    PACKED_KINDS,
} PackedKind;

typedef struct {
    PackedKind kind;
    const char *name;     // Interned.
    const uint8_t *bytes; // In a pack that has been read, a NUL follows them.
    size_t size;
} PackEntry;

// Its entries are in order of kind, and then of name. It does not own their bytes.
typedef VEC(PackEntry) Pack;

void pack_sort(Pack *pack);

// Gives bytes from malloc.
uint8_t *pack_write(Pack *pack, size_t *size);

// Takes any bytes, which must outlast the pack. Gives NULL, or else what is wrong, to follow the
// file's name in a sentence.
const char *pack_read(const uint8_t *bytes, size_t size, Pack *pack);

const PackEntry *pack_find(const Pack *pack, PackedKind kind, const char *name); // Or NULL.

// Makes the head of a pack's bytes vouch for the rest, as pack_write does.
void pack_seal(uint8_t *bytes, size_t size);
