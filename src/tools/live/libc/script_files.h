// What scripts get for the files that they open. Which are open, and where each is at, is game
// state; what they hold is asked through answers.h. So a FILE that is kept between steps rewinds.
#pragma once

#include "runtime/base/script_memory.h"
#include "tools/link/region.h"

#include <sys/types.h>

Extent script_files_state(void); // All zero is how it starts.

void script_files_begin(void);         // Once the answers have begun.
void script_files_flush(void);         // Before they end, so that no state is left in a buffer.
void script_files_note_replaced(void); // After the state has been written over.

bool script_files_have(int descriptor);
WRAPPER ssize_t WRAP(pread)(int descriptor, void *into, size_t size, off_t offset);

// The steps that were run again wrote nothing, so a log that is still open goes on at its real end.
void script_files_note_rebuilt(void);
