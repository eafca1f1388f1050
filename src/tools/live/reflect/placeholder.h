// When the code loses a type, a placeholder takes its place: it has the old fields and no hooks of
// its own. So its nodes run as their base, and are whole again when the type comes back.
#pragma once

#include "tools/live/reflect/library.h"

// The type of `to` that stands for one of `from`. Adds a placeholder if there is none.
const Type *placeholder_or_heir(Library *to, const Library *from, const Type *type);
