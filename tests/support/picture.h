// Reading screenshots and writing pictures for tests. Colours are 0xrrggbb.
#pragma once

#include "support/files.h"

typedef struct {
    int width, height;
    const uint8_t *rgb; // Lasts until the test program ends.
} Picture;

Picture picture_read(const char *path);
uint32_t picture_at(Picture picture, int x, int y);

// The number of pixels of exactly that colour in a rectangle, or in all of the picture.
int picture_count_in(Picture picture, uint32_t color, int x, int y, int width, int height);
int picture_count(Picture picture, uint32_t color);

// Writes `folder`/`name` as a PNG from rows of letters, each a pixel: r, g, b, m(agenta), y(ellow),
// c(yan), w(hite), or '.' for none. A '/' ends a row.
void picture_write(const char *folder, const char *name, const char *rows);
