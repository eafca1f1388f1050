// Reports a script's write outside a `malloc`ed block, or to one that has been freed.
#pragma once

#include "tools/live/guard/guard.h"
#include "tools/live/guard/script_heap.h"

// Checks the heap. If it is damaged, `fault` is replaced by a report that names the block, since
// any crash that came with it is likely to have followed from it.
HeapDamage heap_damage_find(const Library *library, Fault *fault);

// For a game that has been put back to before the damage: runs the same again with that memory
// watched, and adds the line that wrote to the report. The game must then be put back again.
void heap_damage_trace(const Library *library, const HeapDamage *damage, void (*run)(void *user),
                       void *user, Fault *fault);
