// The game's lettering.
#pragma once

#include <lathe.h>

#define TEXT_FONT "assets/fonts/pixel.ttf"

#define TEXT_CREAM LT_RGB(0xfff4dc)
#define TEXT_GOLD LT_RGB(0xffcf4a)
#define TEXT_DIM LT_RGB(0xb4a8c4)
#define TEXT_INK LT_RGB(0x1a1426)

// lt_draw_text in the game's font, with a dark outline. Sizes are 10, the default, 20 and 30.
#define text_draw(text, ...)                                                                       \
    lt_draw_text(text, .font = TEXT_FONT, .size = 10, .outline = TEXT_INK, __VA_ARGS__)

static inline float text_width(float size, const char *text) {
    return lt_text_size(text, .font = TEXT_FONT, .size = size).x;
}
