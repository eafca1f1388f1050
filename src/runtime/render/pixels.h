// Preparing an image's pixels to be a texture.
#pragma once

#include "runtime/assets/assets.h"

// Each gives an image whose pixels are from malloc.

// Filtering mixes in the colour of transparent pixels, so each takes that of the nearest other.
Image pixels_bled(const Image *image);
Image pixels_halved(const Image *image);
