// A number, vector or colour as up to four numbers, which tweens and timelines can blend.
#pragma once

#include <lathe.h>

enum { BLEND_MOST = 4 };

// How many numbers it has; zero for a type that does not blend.
int blend_count(LtValueType type);

void blend_load(LtValueType type, size_t size, const void *from, double *parts);

// Rounds and clamps as the type needs. A part that is NaN is left as it is.
void blend_store(LtValueType type, size_t size, void *to, const double *parts);

// It gives exactly `to` at 1.
void blend_mix(const double *from, const double *to, double share, double *parts);
