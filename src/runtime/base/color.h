// Sums on colours, which are sRGB with straight alpha.
#pragma once

#include <lathe.h>

static inline LtColor color_multiply(LtColor a, LtColor b) {
    if ((b.r & b.g & b.b & b.a) == 255) {
        return a;
    }
    return (LtColor){(a.r * b.r + 127) / 255, (a.g * b.g + 127) / 255, (a.b * b.b + 127) / 255,
                     (a.a * b.a + 127) / 255};
}

static inline bool color_is_set(LtColor color) {
    return color.r || color.g || color.b || color.a;
}

static inline LtVec3 color_parts(LtColor color) { // From 0 to 1.
    return lt_vec3(color.r / 255.0f, color.g / 255.0f, color.b / 255.0f);
}

LtVec3 color_linear(LtColor color, float energy); // As an amount of light.
