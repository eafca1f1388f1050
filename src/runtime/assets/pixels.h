// Preparing an image's pixels to be filtered.
#pragma once

#include "runtime/assets/image.h"

// Each gives an image whose pixels are from malloc.

// Filtering mixes in the colour of transparent pixels, so each takes that of the nearest other.
Image pixels_bled(const Image *image);
Image pixels_halved(const Image *image);

enum { LARGEST_ICON = 128 };

// At that scale, but no larger than `most` a side. Enlarged pixels stay crisp.
Image pixels_fitted(const Image *image, float scale, int most);
