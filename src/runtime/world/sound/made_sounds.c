#include "runtime/assets/sound.h"
#include "runtime/base/fingerprint.h"
#include "runtime/base/log.h"
#include "runtime/world/sound/sound_state.h"

#include <string.h>

enum { MOST_SAMPLES = 16 << 20 };

const MadeSound *made_sound_named(const char *name) {
    return vec_find(world->made_sounds, each, name && strcmp(each->name, name) == 0);
}

MadeSound *made_sound_add(const char *name, uint32_t frames, int channels, int rate) {
    if (!name || !frames || channels < 1 || channels > 2 ||
        frames > (uint32_t)(MOST_SAMPLES / channels) || rate < 1 || rate > SOUND_MAX_RATE) {
        return NULL;
    }
    if (!made_sound_named(name)) {
        vec_push(world->made_sounds, (MadeSound){.name = text_intern(name)});
    }
    MadeSound *sound = (MadeSound *)made_sound_named(name);
    sound->channels = channels;
    sound->rate = rate;
    vec_resize(sound->samples, frames * (uint32_t)channels);
    return sound;
}

// Its top bit keeps it apart from the ids of files' sounds.
void made_sound_seal(MadeSound *sound) {
    sound->fingerprint = fingerprint((uint64_t)sound->rate << 2 | (uint64_t)sound->channels,
                                     sound->samples.items, sound->samples.count * sizeof(int16_t)) |
                         UINT64_C(1) << 63;
}

void lt_sound_define(const char *name, const float *samples, int frames, int channels, int rate) {
    if (!world_may_change("lt_sound_define")) {
        return;
    }
    MadeSound *sound =
        samples && frames > 0 ? made_sound_add(name, (uint32_t)frames, channels, rate) : NULL;
    if (!sound) {
        log_warn_once(
            "lt_sound_define needs a name, 1 or 2 channels, a rate, and from 1 to %d samples",
            MOST_SAMPLES);
        return;
    }
    for (uint32_t i = 0; i < sound->samples.count; i++) {
        sound->samples.items[i] =
            (int16_t)(isnan(samples[i]) ? 0 : lt_clamp(samples[i], -1, 1) * INT16_MAX);
    }
    made_sound_seal(sound);
}
