#include "runtime/render/layout.h"

#include "runtime/world/settings.h"

static float scale_for(LtVec2 size, int window_width, int window_height) {
    float scale = fminf((float)window_width / size.x, (float)window_height / size.y);
    return scale >= 1 && settings->scaling == SCALING_WHOLE ? floorf(scale) : scale;
}

LtVec2 layout_screen_for(int window_width, int window_height) {
    const float slack = 1e-3f;
    float scale = scale_for(settings->logical_size, window_width, window_height);
    return settings->aspect == ASPECT_EXPAND
               ? lt_vec2(fminf(ceilf((float)window_width / scale - slack), LARGEST_SCREEN),
                         fminf(ceilf((float)window_height / scale - slack), LARGEST_SCREEN))
               : (LtVec2){0};
}

// A paused game, or a replay, has the screen of its own step, which gets bars if it must.
Layout layout_for(int window_width, int window_height) {
    LtVec2 size = lt_screen_size(), filling = layout_screen_for(window_width, window_height);
    bool fills = size.x == filling.x && size.y == filling.y;
    float scale = scale_for(fills ? settings->logical_size : size, window_width, window_height);
    int width = (int)fmaxf(roundf(size.x * scale), 1),
        height = (int)fmaxf(roundf(size.y * scale), 1);
    return (Layout){window_width,
                    window_height,
                    (window_width - width) / 2,
                    (window_height - height) / 2,
                    width,
                    height,
                    scale};
}
