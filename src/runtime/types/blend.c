#include "runtime/types/blend.h"

#include "runtime/types/value.h"

int blend_count(LtValueType type) {
    static const int counts[LT_VALUE_REF + 1] = {
        [LT_VALUE_INT] = 1,  [LT_VALUE_UINT] = 1, [LT_VALUE_FLOAT] = 1,
        [LT_VALUE_VEC2] = 2, [LT_VALUE_VEC3] = 3, [LT_VALUE_COLOR] = 4};
    return (size_t)type <= LT_VALUE_REF ? counts[type] : 0;
}

static bool is_whole(LtValueType type) {
    return type == LT_VALUE_INT || type == LT_VALUE_UINT || type == LT_VALUE_COLOR;
}

void blend_load(LtValueType type, size_t size, const void *from, double *parts) {
    for (int i = 0, count = blend_count(type); i < count; i++) {
        size_t each = size / (size_t)count;
        const void *at = (const char *)from + (size_t)i * each;
        parts[i] = type == LT_VALUE_INT     ? (double)integer_load(at, each, true)
                   : is_whole(type)         ? (double)(uint64_t)integer_load(at, each, false)
                   : each == sizeof(double) ? *(const double *)at
                                            : *(const float *)at;
    }
}

void blend_store(LtValueType type, size_t size, void *to, const double *parts) {
    for (int i = 0, count = blend_count(type); i < count; i++) {
        size_t each = size / (size_t)count;
        void *at = (char *)to + (size_t)i * each;
        double past = ldexp(1, (int)fmin(8 * (double)each - (type == LT_VALUE_INT), 63));
        if (isnan(parts[i])) {
            continue;
        }
        if (is_whole(type)) {
            double low = type == LT_VALUE_INT ? -past : 0, high = floor(nextafter(past, 0));
            integer_store(at, each, llround(fmax(low, fmin(parts[i], high))));
        } else if (each == sizeof(double)) {
            *(double *)at = parts[i];
        } else {
            *(float *)at = (float)parts[i];
        }
    }
}

void blend_mix(const double *from, const double *to, double share, double *parts) {
    for (int i = 0; i < BLEND_MOST; i++) {
        parts[i] = share == 1 || isnan(from[i]) ? to[i]
                   : isnan(to[i])               ? from[i]
                                                : from[i] + (to[i] - from[i]) * share;
    }
}
