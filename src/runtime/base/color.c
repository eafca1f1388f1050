#include "runtime/base/color.h"

static float linear(uint8_t shown) {
    static float table[256];
    for (int i = table[255] == 0 ? 0 : 256; i < 256; i++) {
        float share = (float)i / 255;
        table[i] = share <= 0.04045f ? share / 12.92f : powf((share + 0.055f) / 1.055f, 2.4f);
    }
    return table[shown];
}

LtVec3 color_linear(LtColor color, float energy) {
    return lt_vec3_scale(lt_vec3(linear(color.r), linear(color.g), linear(color.b)), energy);
}
