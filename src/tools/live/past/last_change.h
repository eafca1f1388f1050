// Looking back through the history for the last step in which a value changed.
#pragma once

#include "tools/live/past/writes.h"

// The writes of the last step or change that ends at or before `*position`, which moves to its
// start. There are none if the value has never changed. Call it while the present is saved.
//
// A value that is put back within the step that changed it is noticed only in the step that ends
// at `*position`.
Writes last_change_find(History *history, const Subject *subject, uint64_t *position);
