// Carrying the world and the scripts' variables from one library to the next, between two steps.
#pragma once

#include "live/library.h"

typedef struct {
    int nodes;        // Carried over.
    GPtrArray *notes; // What did not simply keep its value.
    GPtrArray *holds; // What could not be carried safely.
} MigrationReport;

// Either everything is carried and `types` becomes the new library's, or, if anything is held,
// nothing has changed and this gives false.
bool migrate(const Library *from, const Library *to, MigrationReport *report);
void migration_report_free(MigrationReport *report);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MigrationReport, migration_report_free)
