#include "runtime/world/sound/voices.h"

#include "runtime/assets/assets.h"
#include "runtime/world/outputs.h"

#include <string.h>

enum { MOST_SINGLES = 32, MOST_LOOPS = 256, MOST_PITCH = 16, LONGEST_FADE = 24 * 60 * 60 };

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
    voice.loop_start = voice.loop_start > 0 ? fminf(voice.loop_start, LONGEST_FADE) : 0;
    voice.loop_end = voice.loop_end > 0 ? fminf(voice.loop_end, LONGEST_FADE) : 0;
    voice.owed = voice.owed > 0 ? fmin(voice.owed, 2 * LT_STREAM_RATE) : 0;
    return voice;
}

void voice_follow_node(Voice *voice) {
    const LtNode *node = lt_ref_get(voice->node);
    voice->place = node ? lt_node_world_position_3d(node) : voice->place;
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

static LtSound add_voice(Voice wanted) {
    if (!world_may_change("playing a sound")) {
        return (LtSound){0};
    }
    make_room(wanted.loops);
    wanted.id = ++world->last_id;
    voice_follow_node(&wanted);
    vec_push(world->voices, voice_complete(wanted));
    return (LtSound){wanted.id};
}

static LtSound start(const char *path, Voice wanted) {
    const MadeSound *made = made_sound_named(path);
    const Sound *sound = made ? NULL : asset_sound(path);
    if (!made && !sound) {
        return (LtSound){0};
    }
    uint32_t frames = made ? made->samples.count / (uint32_t)made->channels : sound->frames;
    wanted.path = text_intern(path);
    wanted.length =
        (uint32_t)ceil((double)frames * LT_STEPS_PER_SECOND / (made ? made->rate : sound->rate));
    return add_voice(wanted);
}

static Voice voice_as(LtSoundDesc desc) {
    return (Voice){.group = desc.group,
                   .pitch = desc.pitch,
                   .pan = desc.pan,
                   .loops = desc.loop,
                   .loop_start = desc.loop_start,
                   .loop_end = desc.loop_end,
                   .node = lt_node_ref(desc.node),
                   .range = !desc.node        ? 0
                            : desc.range >= 0 ? desc.range
                                              : -1};
}

static LtSound faded_in(LtSound sound, LtSoundDesc desc) {
    if (sound.id) {
        lt_sound_fade_to(sound, desc.volume, desc.fade_in);
    }
    return sound;
}

LtSound lt_sound_start_with(const char *path, LtSoundDesc desc) {
    return faded_in(start(path, voice_as(desc)), desc);
}

LtSound lt_stream_start_with(LtSoundDesc desc) {
    Voice wanted = voice_as(desc);
    wanted.loops = true;
    wanted.owed = (double)LT_STREAM_RATE / LT_STEPS_PER_SECOND;
    return faded_in(add_voice(wanted), desc);
}

LtSound lt_sound_play(const char *path, float volume) {
    return start(path, (Voice){.volume = volume, .pitch = 1});
}

LtSound lt_sound_loop(const char *path, float volume) {
    return start(path, (Voice){.volume = volume, .pitch = 1, .loops = true});
}

Voice *voice_of(LtSound sound) {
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

int lt_stream_wanted(LtSound stream) {
    const Voice *voice = voice_of(stream);
    return voice && !voice->is_paused ? (int)voice->owed : 0;
}

void lt_stream_write(LtSound stream, const float *samples, int frames, int channels) {
    Voice *voice = voice_to_change(stream, "lt_stream_write");
    int count = frames < lt_stream_wanted(stream) ? frames : lt_stream_wanted(stream);
    for (int i = 0; voice && samples && channels >= 1 && i < count; i++, samples += channels) {
        float left = samples[0], right = samples[channels > 1];
        vec_push(stream_frames, (StreamFrame){voice->id, isnan(left) ? 0 : lt_clamp(left, -1, 1),
                                              isnan(right) ? 0 : lt_clamp(right, -1, 1)});
        voice->owed--;
    }
}

void lt_sound_set_paused(LtSound sound, bool paused) {
    Voice *voice = voice_to_change(sound, "lt_sound_set_paused");
    if (voice) {
        voice->is_paused = paused;
    }
}

static double exact_length(const Voice *voice) {
    const MadeSound *made = made_sound_named(voice->path);
    const Sound *sound = made ? NULL : asset_sound(voice->path);
    return made    ? (double)made->samples.count / made->channels / made->rate
           : sound ? (double)sound->frames / sound->rate
                   : 0;
}

static double position_of(const Voice *voice) {
    double seconds = voice->progress / LT_STEPS_PER_SECOND, end = exact_length(voice);
    end = voice->loops && voice->loop_end > 0 ? fmin(voice->loop_end, end) : end;
    double start = voice->loop_start < end ? voice->loop_start : 0;
    return !voice->path || seconds < end ? seconds
           : voice->loops && end > 0     ? start + fmod(seconds - start, end - start)
                                         : end;
}

float lt_sound_position(LtSound sound) {
    return voice_of(sound) ? (float)position_of(voice_of(sound)) : 0;
}

float lt_sound_length(LtSound sound) {
    return voice_of(sound) ? (float)exact_length(voice_of(sound)) : 0;
}

void lt_sound_seek(LtSound sound, float seconds) {
    Voice *voice = voice_to_change(sound, "lt_sound_seek");
    if (voice) {
        voice->progress =
            (seconds > 0 ? fminf(seconds, LONGEST_FADE) : 0) * (double)LT_STEPS_PER_SECOND;
        voice->seeks++;
    }
}

void lt_sound_set_loop_points(LtSound sound, float start, float end) {
    Voice *voice = voice_to_change(sound, "lt_sound_set_loop_points");
    if (voice && (voice->loop_start != start || voice->loop_end != end)) {
        voice->progress = position_of(voice) * LT_STEPS_PER_SECOND;
        voice->loop_start = start;
        voice->loop_end = end;
        *voice = voice_complete(*voice);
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

LtSound lt_music(void) {
    const Voice *found = vec_find(world->voices, voice, voice->is_music && !voice->fade.stops);
    return (LtSound){found ? found->id : 0};
}

float voice_loudness(const Voice *voice) {
    SoundGroup master = sound_group_named("master"),
               own = sound_group_named(strcmp(voice->group, "master") != 0 ? voice->group : NULL);
    return voice->volume * own.volume * own.user_volume * master.volume * master.user_volume *
           (voice->node.index ? voice->place_volume : 1);
}

// Sounds keep to real time, however long the step lasts.
void voices_advance(void) {
    double length = step_length();
    VEC_EACH (world->voices, voice) {
        voice->played++;
        voice->progress += voice->is_paused ? 0 : voice->pitch * length;
        if (!voice->path) {
            voice->owed = fmod(voice->owed, 1) + length * LT_STREAM_RATE / LT_STEPS_PER_SECOND;
        }
        Fade *fade = &voice->fade;
        for (double left = fmax(length, 1); fade->steps && left >= 0.5; left--) {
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
