// Carrying the world and the scripts' variables from one library to the next, between two steps.
#pragma once

#include "live/library.h"
#include "live/plan.h"
#include "world/world.h"

typedef struct {
    int nodes;        // Carried over.
    GPtrArray *notes; // What did not simply keep its value.
    GPtrArray *holds; // What could not be carried safely.
} MigrationReport;

// Either everything is carried and `types` becomes the new library's, or, if anything is held,
// nothing has changed and this gives false.
bool migrate(const Library *from, Library *to, MigrationReport *report);
void migration_report_free(MigrationReport *report);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MigrationReport, migration_report_free)

// A heading with indented lines below it, for the caller to free.
char *migration_describe(const char *heading, const GPtrArray *lines);

// A `malloc`ed block that is in use, as a migration would read it: `count` values of `type`, and
// then memory of unknown type.
typedef struct {
    const char *start;
    size_t size, count;
    const CType *type;
} SurveyedBlock;

typedef struct {
    VEC(SurveyedBlock) blocks; // By address.
    Plans *plans;              // Holds some of their types.
} Survey;

Survey migration_survey(Library *library);
void survey_free(Survey *survey);
const SurveyedBlock *survey_block_at(const Survey *survey, const char *start);

const CType *event_struct(const Library *library, const Event *event); // NULL if it is unclear.
