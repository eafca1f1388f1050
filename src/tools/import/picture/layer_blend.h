// Lays one pixel over another, by any of Aseprite's blend modes.
#pragma once

#include <lathe.h>

// The modes are numbered as in its files; 0 is the normal one.
LtColor layer_blend(LtColor under, LtColor over, float opacity, int mode);
