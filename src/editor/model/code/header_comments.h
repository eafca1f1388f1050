// What Lathe's own headers say of their functions and macros.
#pragma once

// The comments above the declaration, or above its group, and beside it; or NULL. Interned.
const char *header_comment(const char *name);
