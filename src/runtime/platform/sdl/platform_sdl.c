#include "runtime/platform/sdl/sdl.h"

#include "runtime/base/log.h"
#include "runtime/os/os.h"

Platform *platform_open(bool vsync) {
    os_keep_freed_memory();
    Platform *platform = or_die(SDL_calloc(1, sizeof *platform));
    platform->may_vsync = vsync;
    if (!sdl_open_window(platform)) {
        platform_close(platform);
        return NULL;
    }
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    sdl_open_sound(platform);
    return platform;
}

void platform_close(Platform *platform) {
    if (!platform) {
        return;
    }
    if (platform->context) {
        SDL_GL_DeleteContext(platform->context);
    }
    if (platform->audio) {
        SDL_CloseAudioDevice(platform->audio);
    }
    // Not the audio, which would wait up to 100 ms for the thread that watches for new devices.
    SDL_QuitSubSystem(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER);
    mixer_free(&platform->mixer);
    SDL_free(platform);
}
