// Preparing an image's pixels to be filtered.
#pragma once

#include "runtime/assets/image.h"

// Each gives an image whose pixels are from malloc.

// Filtering mixes in the colour of transparent pixels, so each takes that of the nearest other.
Image pixels_bled(const Image *image);
Image pixels_halved(const Image *image);
