#include "runtime/render/3d/quality.h"

#include "runtime/world/settings.h"

enum { SLOW_FRAMES = 4, QUICK_FRAMES = 120 };

// Each level takes about half the time of the one before, so these are more than twice apart.
static const double slow_seconds = 0.045, quick_seconds = 0.018;
static const float scales[] = {1, 1, 0.7f, 0.5f};

void quality_note_frame(Quality *quality, double seconds) {
    int way = (seconds > slow_seconds) - (seconds < quick_seconds);
    quality->run = quality->run * way > 0 ? quality->run + way : way;
    if (quality->run == SLOW_FRAMES || quality->run == -QUICK_FRAMES) {
        int level = quality->level + way;
        *quality =
            (Quality){level >= 0 && level < (int)COUNT_OF(scales) ? level : quality->level, 0};
    }
}

bool quality_is_antialiased(Quality quality) {
    return settings->antialias && quality.level == 0;
}

int quality_pixels(Quality quality, int pixels) {
    return (int)ceilf(scales[quality.level] * (float)pixels);
}
