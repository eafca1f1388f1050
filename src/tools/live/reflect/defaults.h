// What a kind's defaults take from its base's. C cannot tell a member that `.defaults` sets to zero
// from one that it leaves out, so the text of the initialiser is read beside the struct's layout.
#pragma once

#include "runtime/types/type.h"
#include "tools/link/debug_info.h"

// `own` is the kind's struct. Its base's defaults must be complete.
void defaults_inherit(Type *kind, const CType *own);
