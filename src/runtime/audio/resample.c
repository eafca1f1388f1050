#include "runtime/audio/resample.h"

#include "runtime/base/transform.h"

// The kernel's zero crossings on each side, and its samples between two of them.
enum { CROSSINGS = 10, FINENESS = 128, WIDEST_STRETCH = RESAMPLE_REACH / CROSSINGS };

static float kernel[CROSSINGS * FINENESS + 2];

void resample_prepare(void) {
    for (int i = 1; kernel[0] == 0 && i < CROSSINGS * FINENESS; i++) {
        double x = PI * i / FINENESS, along = x / CROSSINGS;
        kernel[i] = (float)(sin(x) / x * (0.42 + 0.5 * cos(along) + 0.08 * cos(2 * along)));
    }
    if (kernel[0] == 0) {
        kernel[0] = 1;
    }
}

void resample(const int16_t *frame, int channels, float fraction, double stride, float out[2]) {
    bool is_exact = stride == 1 && fraction == 0;
    // The cutoff lies a little low, as the filter takes some room to fall.
    float stretch = stride > 1 ? (float)fmin(stride * 1.12, WIDEST_STRETCH) : 1;
    int reach = is_exact ? 0 : (int)(CROSSINGS * stretch), right = channels > 1;
    float scale = FINENESS / stretch;
    float sums[2] = {0}, total = 0;
    for (int tap = is_exact ? 0 : 1 - reach; tap <= reach; tap++) {
        float place = fabsf((float)tap - fraction) * scale;
        int at = (int)place;
        float weight = lt_lerp(kernel[at], kernel[at + 1], place - (float)at);
        const int16_t *own = frame + (ptrdiff_t)tap * channels;
        sums[0] += weight * own[0];
        sums[1] += weight * own[right];
        total += weight;
    }
    out[0] = sums[0] / (total * -INT16_MIN);
    out[1] = sums[1] / (total * -INT16_MIN);
}
