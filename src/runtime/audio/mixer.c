#include "runtime/audio/mixer.h"

#include "runtime/audio/resample.h"
#include "runtime/world/voices.h"

#include <string.h>

// The device runs a little behind the world, so a sound that ends by itself is let finish.
enum { ENDING_STEPS = 8, MOST_HEARD_LOOPS = 32 };
static const float gain_per_frame = 1.0f / (0.005f * MIXER_RATE);

// Panning turns the far side down, so a sound in the middle is as recorded.
static float side_volume(const Voice *voice, int side) {
    return voice_loudness(voice) * fminf(1, side ? 1 + voice->pan : 1 - voice->pan);
}

static Track *track_for(Mixer *mixer, const Voice *voice) {
    VEC_EACH (mixer->tracks, track) {
        if (track->id == voice->id && track->path == voice->path) {
            return track;
        }
    }
    vec_push(mixer->tracks, (Track){.id = voice->id,
                                    .path = voice->path,
                                    .gain = {side_volume(voice, 0), side_volume(voice, 1)},
                                    .loops = voice->loops});
    return &mixer->tracks.items[mixer->tracks.count - 1];
}

static bool is_audible(const Track *track) {
    return track->sound && track->position < track->sound->frames &&
           track->gain[0] + track->gain[1] + track->volume[0] + track->volume[1] > 0;
}

// A rewind or a restore moves a sound to another place.
static void follow_jump(Track *track, const Voice *voice) {
    const Sound *sound = track->sound = asset_sound(voice->path);
    bool has_jumped = voice->played - track->played > ENDING_STEPS;
    if (sound && (has_jumped || (voice->loops && track->position >= sound->frames))) {
        track->position = voice->progress * sound->rate / LT_STEPS_PER_SECOND;
        track->position = voice->loops ? fmod(track->position, sound->frames) : track->position;
    }
    track->played = voice->played;
}

static bool is_louder(const Track *a, const Track *b) {
    float one = a->volume[0] + a->volume[1], other = b->volume[0] + b->volume[1];
    return one != other ? one > other : a->id > b->id;
}

static int compare_loudness(const void *a, const void *b) {
    return is_louder(*(Track *const *)b, *(Track *const *)a) -
           is_louder(*(Track *const *)a, *(Track *const *)b);
}

// They go on unheard, and come back when there is room.
static void silence_quiet_loops(Mixer *mixer) {
    static VEC(Track *) loops;
    loops.count = 0;
    VEC_EACH (mixer->tracks, track) {
        if (track->loops && track->in_world) {
            vec_push(loops, track);
        }
    }
    vec_sort(loops, compare_loudness);
    for (uint32_t i = MOST_HEARD_LOOPS; i < loops.count; i++) {
        loops.items[i]->volume[0] = loops.items[i]->volume[1] = 0;
    }
}

void mixer_follow(Mixer *mixer) {
    resample_prepare();
    VEC_EACH (mixer->tracks, track) {
        track->in_world = false;
        track->sound = asset_sound(track->path); // It may have been reloaded.
    }
    VEC_EACH (world->voices, voice) {
        Track *track = track_for(mixer, voice);
        track->in_world = true;
        follow_jump(track, voice);
        track->volume[0] = side_volume(voice, 0);
        track->volume[1] = side_volume(voice, 1);
        track->pitch = voice->pitch;
        bool ends_by_itself = !voice->loops && !voice->fade.stops;
        track->steps_left =
            ends_by_itself ? (voice->length - voice->progress) / voice->pitch : INFINITY;
    }
    VEC_EACH (mixer->tracks, track) {
        if (!track->in_world && track->steps_left > ENDING_STEPS) {
            track->volume[0] = track->volume[1] = 0;
        }
    }
    silence_quiet_loops(mixer);
    vec_filter(mixer->tracks, track, track->in_world || is_audible(track));
}

static void mix_track(Track *track, float *samples, size_t frames) {
    const Sound *sound = track->sound;
    for (size_t i = 0; sound && i < frames && track->position < sound->frames; i++) {
        double stride = (double)track->pitch * sound->rate / MIXER_RATE;
        float sides[2] = {0};
        if (track->gain[0] + track->gain[1] + track->volume[0] + track->volume[1] > 0) {
            resample(sound, track->position, stride, track->loops, sides);
        }
        for (int side = 0; side < 2; side++) {
            track->gain[side] = lt_approach(track->gain[side], track->volume[side], gain_per_frame);
            samples[2 * i + side] += sides[side] * track->gain[side];
        }
        track->position += stride;
        if (track->loops && track->position >= sound->frames) {
            track->position = fmod(track->position, sound->frames);
        }
    }
}

void mixer_fill(Mixer *mixer, float *samples, size_t frames) {
    memset(samples, 0, 2 * frames * sizeof *samples);
    VEC_EACH (mixer->tracks, track) {
        mix_track(track, samples, mixer->silent ? 0 : frames);
    }
    for (size_t i = 0; i < 2 * frames; i++) {
        samples[i] = lt_clamp(samples[i], -1, 1);
    }
}

void mixer_free(Mixer *mixer) {
    vec_free(mixer->tracks);
}
