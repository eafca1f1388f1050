#include "world/voices.h"

#include "assets/assets.h"
#include "core/text.h"
#include "world/world.h"

#include <string.h>

enum { MOST_VOICES = 32 };

static float safe_volume(float volume) {
    return volume > 0 ? fminf(volume, 16) : 0;
}

static LtSound start(const char *path, float volume, bool loops, bool is_music) {
    const Sound *sound = asset_sound(path);
    if (!sound || !world_may_change("playing a sound")) {
        return (LtSound){0};
    }
    VEC_EACH (world->voices, voice) {
        if (world->voices.count >= MOST_VOICES && !voice->loops) {
            lt_sound_stop((LtSound){voice->id});
            break;
        }
    }
    if (world->voices.count >= MOST_VOICES && !is_music) {
        return (LtSound){0};
    }
    uint32_t length = (uint32_t)ceil((double)sound->frames * LT_STEPS_PER_SECOND / sound->rate);
    vec_push(world->voices, (Voice){++world->last_id, text_intern(path), safe_volume(volume), loops,
                                    is_music, 0, length});
    return (LtSound){world->last_id};
}

LtSound lt_sound_play(const char *path, float volume) {
    return start(path, volume, false, false);
}

LtSound lt_sound_loop(const char *path, float volume) {
    return start(path, volume, true, false);
}

void lt_sound_stop(LtSound sound) {
    if (world_may_change("lt_sound_stop")) {
        vec_filter(world->voices, voice, voice->id != sound.id);
    }
}

bool lt_sound_playing(LtSound sound) {
    VEC_EACH (world->voices, voice) {
        if (voice->id == sound.id) {
            return true;
        }
    }
    return false;
}

void lt_music_play(const char *path, float volume) {
    if (!world_may_change("lt_music_play")) {
        return;
    }
    VEC_EACH (world->voices, voice) {
        if (voice->is_music && path && strcmp(voice->path, path) == 0) {
            voice->volume = safe_volume(volume);
            return;
        }
    }
    lt_music_stop();
    start(path, volume, true, true);
}

void lt_music_stop(void) {
    if (world_may_change("lt_music_stop")) {
        vec_filter(world->voices, voice, !voice->is_music);
    }
}

void voices_advance(void) {
    vec_filter(world->voices, voice, ++voice->played <= voice->length || voice->loops);
}

void voices_stop_loops(void) {
    vec_filter(world->voices, voice, !voice->loops || voice->is_music);
}
