// Names from sources and object files, each kept once, so that equal ones have one address. Unlike
// the runtime's interned text, any thread may add to them.
#pragma once

const char *name_intern(const char *name); // Takes NULL.
