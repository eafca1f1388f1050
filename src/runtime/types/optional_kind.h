// For a file whose kinds a game may go without. They are declared by their feature
// (runtime/features/features.h) and not as the program starts, so the linker can leave them out.
#pragma once

#include <lathe.h>

#undef LT_DECLARER_
#define LT_DECLARER_(Type) void declare_##Type(void)
