// The sound device.
#include "runtime/platform/sdl/sdl.h"

static void fill_audio(void *mixer, Uint8 *bytes, int size) {
    mixer_fill(mixer, (float *)bytes, (size_t)size / (2 * sizeof(float)));
}

static void ignore_alsa(const char *file, int line, const char *function, int error,
                        const char *format, ...) {
    (void)file, (void)line, (void)function, (void)error, (void)format;
}

// Left alone, ALSA writes a line to standard error for each step of its search for a device.
static void hush_alsa(void) {
    void *alsa = SDL_LoadObject("libasound.so.2"); // For good, as it holds the handler.
    int (*set_handler)(typeof(ignore_alsa) *) =
        alsa ? SDL_LoadFunction(alsa, "snd_lib_error_set_handler") : NULL;
    if (set_handler) {
        set_handler(ignore_alsa);
    }
}

static void open_audio(Platform *platform) {
    SDL_AudioSpec format = {.freq = MIXER_RATE,
                            .format = AUDIO_F32SYS,
                            .channels = 2,
                            .samples = 512,
                            .callback = fill_audio,
                            .userdata = &platform->mixer};
    if (SDL_WasInit(SDL_INIT_AUDIO) || SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        platform->audio = SDL_OpenAudioDevice(NULL, false, &format, NULL, 0);
    }
    if (platform->audio) {
        SDL_PauseAudioDevice(platform->audio, false);
    } else {
        lt_log(LT_LOG_INFO, "playing without sound, as no sound device opens (%s)", SDL_GetError());
    }
}

void sdl_open_sound(Platform *platform) {
    hush_alsa();
    open_audio(platform);
}

// As when headphones are unplugged, or plugged in where there was nothing.
void sdl_follow_sound_devices(Platform *platform, const SDL_AudioDeviceEvent *event) {
    bool is_lost = event->type == SDL_AUDIODEVICEREMOVED && event->which == platform->audio;
    if (is_lost) {
        SDL_CloseAudioDevice(platform->audio);
        platform->audio = 0;
    }
    if (!event->iscapture && !platform->audio && (is_lost || event->type == SDL_AUDIODEVICEADDED)) {
        open_audio(platform);
    }
}

void platform_sound(Platform *platform, bool silent) {
    if (platform->audio) {
        SDL_LockAudioDevice(platform->audio);
        platform->mixer.silent = silent;
        mixer_follow(&platform->mixer);
        SDL_UnlockAudioDevice(platform->audio);
    }
}
