#include "runtime/platform/sdl/sdl.h"

double platform_seconds(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

void platform_sleep(double seconds) {
    if (seconds > 0) {
        SDL_Delay((Uint32)ceil(seconds * 1000));
    }
}
