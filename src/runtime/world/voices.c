#include "runtime/world/voices.h"

#include "runtime/assets/assets.h"

#include <string.h>

enum {
    MOST_SINGLES = 32,
    MOST_LOOPS = 256,
    MOST_VOLUME = 16,
    MOST_PITCH = 16,
    LONGEST_FADE = 24 * 60 * 60
};

static float safe_volume(float volume) {
    return volume > 0 ? fminf(volume, MOST_VOLUME) : 0;
}

static float safe_pitch(float pitch) {
    return isnan(pitch) ? 1 : lt_clamp(pitch, 1.0f / MOST_PITCH, MOST_PITCH);
}

static float safe_pan(float pan) {
    return isnan(pan) ? 0 : lt_clamp(pan, -1, 1);
}

Voice voice_complete(Voice voice) {
    voice.group = text_intern(voice.group ? voice.group : voice.is_music ? "music" : "effects");
    voice.volume = safe_volume(voice.volume);
    voice.fade.volume = safe_volume(voice.fade.volume);
    voice.pitch = safe_pitch(voice.pitch);
    voice.pan = safe_pan(voice.pan);
    voice.progress = voice.progress > 0 ? fmin(voice.progress, 0x1p40) : 0;
    return voice;
}

// Loops and the rest are counted apart, so neither can crowd out the other.
static void make_room(bool loops) {
    const Voice *least = NULL;
    int count = 0;
    VEC_EACH (world->voices, voice) {
        if (voice->loops == loops && !voice->is_music) {
            count++;
            least = !least || (loops && voice->volume < least->volume) ? voice : least;
        }
    }
    if (least && count >= (loops ? MOST_LOOPS : MOST_SINGLES)) {
        lt_sound_stop((LtSound){least->id});
    }
}

static LtSound start(const char *path, Voice wanted) {
    const Sound *sound = asset_sound(path);
    if (!sound || !world_may_change("playing a sound")) {
        return (LtSound){0};
    }
    make_room(wanted.loops);
    wanted.id = ++world->last_id;
    wanted.path = text_intern(path);
    wanted.length = (uint32_t)ceil((double)sound->frames * LT_STEPS_PER_SECOND / sound->rate);
    vec_push(world->voices, voice_complete(wanted));
    return (LtSound){wanted.id};
}

LtSound lt_sound_start_with(const char *path, LtSoundDesc desc) {
    LtSound sound = start(
        path,
        (Voice){.group = desc.group, .pitch = desc.pitch, .pan = desc.pan, .loops = desc.loop});
    if (sound.id) {
        lt_sound_fade_to(sound, desc.volume, desc.fade_in);
    }
    return sound;
}

LtSound lt_sound_play(const char *path, float volume) {
    return start(path, (Voice){.volume = volume, .pitch = 1});
}

LtSound lt_sound_loop(const char *path, float volume) {
    return start(path, (Voice){.volume = volume, .pitch = 1, .loops = true});
}

static Voice *voice_of(LtSound sound) {
    return vec_find(world->voices, voice, voice->id == sound.id);
}

static Voice *voice_to_change(LtSound sound, const char *call) {
    return world_may_change(call) ? voice_of(sound) : NULL;
}

void lt_sound_stop(LtSound sound) {
    if (world_may_change("lt_sound_stop")) {
        vec_filter(world->voices, voice, voice->id != sound.id);
    }
}

bool lt_sound_playing(LtSound sound) {
    return voice_of(sound) != NULL;
}

void lt_sound_set_pitch(LtSound sound, float pitch) {
    Voice *voice = voice_to_change(sound, "lt_sound_set_pitch");
    if (voice) {
        voice->pitch = safe_pitch(pitch);
    }
}

void lt_sound_set_pan(LtSound sound, float pan) {
    Voice *voice = voice_to_change(sound, "lt_sound_set_pan");
    if (voice) {
        voice->pan = safe_pan(pan);
    }
}

static void begin_fade(Voice *voice, float volume, float seconds, bool stops) {
    float steps = seconds > 0 ? fminf(seconds, LONGEST_FADE) * LT_STEPS_PER_SECOND : 0;
    Fade fade = {safe_volume(volume), (uint32_t)lroundf(steps), stops};
    bool is_under_way = voice->fade.steps && voice->fade.volume == fade.volume &&
                        voice->fade.stops == stops && voice->fade.steps <= fade.steps;
    voice->fade = is_under_way ? voice->fade : fade;
    voice->volume = fade.steps ? voice->volume : fade.volume;
}

static void drop_faded(void) {
    vec_filter(world->voices, voice, voice->fade.steps || !voice->fade.stops);
}

void lt_sound_fade_to(LtSound sound, float volume, float seconds) {
    Voice *voice = voice_to_change(sound, "lt_sound_fade_to");
    if (voice) {
        begin_fade(voice, volume, seconds, false);
    }
}

void lt_sound_fade_out(LtSound sound, float seconds) {
    Voice *voice = voice_to_change(sound, "lt_sound_fade_out");
    if (voice) {
        begin_fade(voice, 0, seconds, true);
        drop_faded();
    }
}

void lt_music_fade_to(const char *path, float volume, float seconds) {
    if (!world_may_change("changing the music")) {
        return;
    }
    LtSound wanted = {0};
    VEC_EACH (world->voices, voice) {
        if (voice->is_music && path && strcmp(voice->path, path) == 0) {
            wanted.id = voice->id;
        } else if (voice->is_music) {
            begin_fade(voice, 0, seconds, true);
        }
    }
    drop_faded();
    if (path && !wanted.id) {
        wanted = start(path, (Voice){.pitch = 1, .loops = true, .is_music = true});
    }
    lt_sound_fade_to(wanted, volume, seconds);
}

void lt_music_fade_out(float seconds) {
    lt_music_fade_to(NULL, 0, seconds);
}

void lt_music_play(const char *path, float volume) {
    lt_music_fade_to(path, volume, 0);
}

void lt_music_stop(void) {
    lt_music_fade_out(0);
}

static int compare_groups(const void *a, const void *b) {
    return strcmp(((const Volume *)a)->group, ((const Volume *)b)->group);
}

void lt_volume_set(const char *group, float volume) {
    if (!group || !world_may_change("lt_volume_set")) {
        return;
    }
    vec_filter(world->volumes, each, strcmp(each->group, group) != 0);
    if (volume != 1) {
        vec_push(world->volumes, (Volume){text_intern(group), safe_volume(volume)});
        vec_sort(world->volumes, compare_groups);
    }
}

float lt_volume_get(const char *group) {
    __auto_type found = vec_find(world->volumes, each, group && strcmp(each->group, group) == 0);
    return found ? found->volume : 1;
}

float voice_loudness(const Voice *voice) {
    float group = strcmp(voice->group, "master") != 0 ? lt_volume_get(voice->group) : 1;
    return voice->volume * group * lt_volume_get("master");
}

void voices_advance(void) {
    VEC_EACH (world->voices, voice) {
        voice->played++;
        voice->progress += voice->pitch;
        Fade *fade = &voice->fade;
        if (fade->steps) {
            float share_left = 1 - 1.0f / (float)fade->steps--;
            voice->volume = lt_lerp(fade->volume, voice->volume, share_left);
        }
    }
    drop_faded();
    vec_filter(world->voices, voice, voice->progress <= voice->length || voice->loops);
}

void voices_stop_loops(void) {
    vec_filter(world->voices, voice, !voice->loops || voice->is_music);
}
