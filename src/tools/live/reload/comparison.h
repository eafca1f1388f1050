// Compares a game with the one that running its input again under new code has made: everything
// that can be read by name, and all that typed pointers lead to from there.
#pragma once

#include "tools/live/history/keyframe.h"
#include "tools/live/reload/migrate.h"

typedef struct Comparison Comparison;

// Call it while the old game is in place. `before` is a keyframe of that, and `report` is of the
// migration that was held back. Both must outlast it.
Comparison *comparison_new(const Keyframe *before, const MigrationReport *report);
void comparison_free(Comparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Comparison, comparison_free)

// Call it while the new game is in place. Gives NULL, or else the first difference, for the caller
// to free. A count of the bytes that changed structs take may differ, and is added to `notes`.
char *comparison_run(Comparison *comparison, const Library *library, GPtrArray *notes);
