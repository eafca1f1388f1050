// Finds the rows of a table again after an edit has inserted, removed or reordered some.
#pragma once

#include "tools/live/reload/plan.h"

// For the initial values of an array of structs or texts: each old row's new index, or -1 if it is
// gone, for the caller to free. NULL if every row is where it was. Rows are known by their first
// text, if no two share it; those of a `const` table also by their contents.
int *table_rows_match(const Plan *array, const char *old, const char *now, bool is_const);
