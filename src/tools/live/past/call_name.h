#pragma once

#include "tools/live/reflect/library.h"

// The type of the part whose hook has been called, or NULL if `self` is no part.
const Type *call_type(const void *self);

// As in "Fuse.update", by the type that has that hook as its own; a timer or a listener goes by
// its function's name. `type` may be NULL. Interned.
const char *call_name(const Library *library, const Type *type, HookFn fn);
