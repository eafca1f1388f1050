// Carrying the world and the scripts' variables from one library to the next, between two steps.
#pragma once

#include "runtime/world/world.h"
#include "tools/live/guard/script_heap.h"
#include "tools/live/reload/code_change.h"

typedef struct {
    int nodes;        // Carried over.
    GPtrArray *notes; // What did not simply keep its value.
    GPtrArray *holds; // What could not be carried safely.
    bool needs_code;  // Some of that is for want of a function or a variable, so no replay helps.
    Extents unclear;  // The memory that may hold a changed struct without saying so.
} MigrationReport;

// `from` must be the one that is active. Either everything is carried and `to` becomes active, or,
// if anything is held, nothing has changed and this gives false.
bool migrate(const Library *from, Library *to, MigrationReport *report);
void migration_report_free(MigrationReport *report);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MigrationReport, migration_report_free)

// A heading with indented lines below it, for the caller to free.
char *migration_describe(const char *heading, const GPtrArray *lines);

// A `malloc`ed block, as a migration would read it: `count` values of `type`, and
// then memory of unknown type.
typedef struct {
    ScriptBlock memory;
    size_t count;
    const CType *type;
    const char *name; // Of a pointer that leads to it, or NULL.
} SurveyedBlock;

typedef struct {
    VEC(SurveyedBlock) blocks; // By address.
    CodeChange *change;        // Holds some of their types.
} Survey;

Survey migration_survey(Library *library);
void survey_free(Survey *survey);
const SurveyedBlock *survey_block_at(const Survey *survey, const char *start);

const CType *event_struct(const Library *library, const Event *event); // NULL if it is unclear.
