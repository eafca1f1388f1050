// Snapshots: all state as JSON, with a description of the code that it came from. Reading one
// builds a stand-in for that code's library, and migrates from it as a reload would.
#pragma once

#include "tools/live/live_host.h"

enum { SNAPSHOT_FORMAT = 2 };
enum { SNAPSHOT_MOST_UNNAMED = 1 << 16 }; // Places without a name, such as compound literals.

// Whether a snapshot may name this function of the engine's: the API's, and `free` and its like.
static inline bool snapshot_names_engine(const char *name) {
    return g_str_has_prefix(name, "lt_") || g_str_has_prefix(name, "__wrap_");
}

typedef struct {
    int lost_pointers;   // That lead outside the game's state, and are written as null.
    const char *refusal; // Why it could not be restored, or NULL. Interned.
} SnapshotFaults;

GString *snapshot_write(const LiveHost *live, SnapshotFaults *faults); // They are optional.

// A digest of all state, in which no address and no padding counts. The caller frees it.
char *snapshot_hash(const LiveHost *live);

// Replaces the game. Gives NULL, or else what is wrong, and then the caller must put the game back.
// `lines_before` are those of its file that come before its text.
char *snapshot_read(Library *library, SceneIndex *scene_index, const SyntaxTree *snapshot,
                    int lines_before, GPtrArray *notes);
