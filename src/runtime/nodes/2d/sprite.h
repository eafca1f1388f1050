#pragma once

#include <lathe.h>

LtRect sprite_frame(const LtSprite *sprite); // Its first, in its picture. Zero with no picture.
