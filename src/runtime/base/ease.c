#include <lathe.h>

// A fall from rest, and three bounces that each last half as long as the one before.
static float bounce(float share) {
    float time = share * 2.75f, start = 1, half = 0.5f;
    if (time < start) {
        return time * time;
    }
    while (time > start + 2 * half && half > 0.2f) {
        start += 2 * half;
        half /= 2;
    }
    float from_top = time - start - half;
    return 1 - half * half + from_top * from_top;
}

float lt_ease(LtEase ease, float share) {
    if (!(share > 0) || share >= 1) {
        return share >= 1;
    }
    float left = 1 - share;
    switch (ease) {
    case LT_EASE_IN:
        return share * share;
    case LT_EASE_OUT:
        return 1 - left * left;
    case LT_EASE_IN_OUT:
        return share * share * (3 - 2 * share);
    case LT_EASE_BACK:
        return 1 - left * left * (1 - 2.7f * share);
    case LT_EASE_ELASTIC:
        return 1 - left * left * left * cosf(share * 7 * LT_PI);
    case LT_EASE_BOUNCE:
        return bounce(share);
    case LT_EASE_HOLD:
        return 0;
    default:
        return share;
    }
}
