#include "runtime/audio/mixer.h"

#include "runtime/assets/assets.h"
#include "runtime/audio/resample.h"
#include "runtime/base/log.h"
#include "runtime/world/outputs.h"
#include "runtime/world/sound/voices.h"

#include <stdlib.h>
#include <string.h>

// The device runs a little behind the world, so a sound that ends by itself is let finish.
enum { ENDING_STEPS = 8, MOST_HEARD_LOOPS = 32, BLOCK = 256, LONGEST_QUEUE = MIXER_RATE / 5 };

// Panning turns the far side down, so a sound in the middle is as recorded.
static float side_volume(const Voice *voice, int side) {
    float pan = lt_clamp(voice->pan + voice->place_pan, -1, 1);
    return voice->is_paused ? 0 : voice_loudness(voice) * fminf(1, side ? 1 + pan : 1 - pan);
}

static Track *track_for(Mixer *mixer, const Voice *voice) {
    VEC_EACH (mixer->tracks, track) {
        if (track->id == voice->id && track->path == voice->path) {
            return track;
        }
    }
    vec_push(mixer->tracks, (Track){.id = voice->id,
                                    .path = voice->path,
                                    .group = voice->group,
                                    .gain = {side_volume(voice, 0), side_volume(voice, 1)},
                                    .loops = voice->loops});
    return &mixer->tracks.items[mixer->tracks.count - 1];
}

// It may have been reloaded, or made again.
static const Sound *sound_named(Mixer *mixer, const char *path) {
    const MadeSound *made = made_sound_named(path);
    Sound **copy = made ? vec_find(mixer->made, each, (*each)->id == made->fingerprint) : NULL;
    if (!made || copy) {
        return copy ? *copy : asset_sound_if_loaded(path);
    }
    size_t size = made->samples.count * sizeof(int16_t);
    Sound *sound = or_die(malloc(sizeof *sound));
    *sound = (Sound){memcpy(or_die(malloc(size)), made->samples.items, size),
                     made->samples.count / (uint32_t)made->channels, made->channels, made->rate,
                     .id = made->fingerprint};
    vec_push(mixer->made, sound);
    return sound;
}

static LoopPoints loop_of(const Voice *voice, const Sound *sound) {
    double end = voice->loop_end > 0 ? round((double)voice->loop_end * sound->rate) : sound->frames;
    LoopPoints loop = {.end = (uint32_t)fmax(fmin(end, sound->frames), 1)};
    double start = round((double)voice->loop_start * sound->rate);
    loop.start = start < loop.end ? (uint32_t)start : 0;
    return voice->loops ? loop : (LoopPoints){0};
}

// A seek, a rewind or a restore moves a sound to another place.
static void follow_voice(Mixer *mixer, Track *track, const Voice *voice) {
    const Sound *sound = track->sound =
        made_sound_named(voice->path) ? sound_named(mixer, voice->path) : asset_sound(voice->path);
    if (sound) {
        track_set_loop(track, loop_of(voice, sound));
    }
    if (sound && (voice->played - track->played > ENDING_STEPS || voice->seeks != track->seeks)) {
        track->position = voice->progress * sound->rate / LT_STEPS_PER_SECOND;
    }
    track->in_world = true;
    track->played = voice->played;
    track->seeks = voice->seeks;
    track->volume[0] = side_volume(voice, 0);
    track->volume[1] = side_volume(voice, 1);
    track->pitch = voice->pitch;
    track->is_paused = voice->is_paused;
    bool ends_by_itself = !voice->loops && !voice->fade.stops;
    track->steps_left =
        ends_by_itself ? (voice->length - voice->progress) / voice->pitch : INFINITY;
    bool has_room = !voice->path && track->queue.count < 2 * LONGEST_QUEUE;
    VEC_EACH (stream_frames, frame) {
        if (has_room && frame->voice == voice->id) {
            vec_push(track->queue, frame->left);
            vec_push(track->queue, frame->right);
        }
    }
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

static Bus *bus_of(const Mixer *mixer, const char *group) {
    return vec_find(mixer->buses, bus, strcmp(bus->group, group) == 0);
}

static void follow_groups(Mixer *mixer) {
    VEC_EACH (world->sound_groups, group) {
        if (group->low_pass + group->reverb > 0 && !bus_of(mixer, group->name)) {
            vec_push(mixer->buses, (Bus){.group = group->name});
        }
    }
    VEC_EACH (mixer->buses, bus) {
        SoundGroup group = sound_group_named(bus->group);
        bus->effects.low_pass = group.low_pass;
        bus->effects.reverb = group.reverb;
        bus->effects.reverb_seconds = group.reverb_seconds;
    }
    vec_filter(mixer->buses, bus,
               effects_are_on(&bus->effects) || (effects_free(&bus->effects), false));
}

void mixer_follow(Mixer *mixer) {
    resample_prepare();
    VEC_EACH (mixer->tracks, track) {
        track->in_world = false;
    }
    VEC_EACH (world->voices, voice) {
        follow_voice(mixer, track_for(mixer, voice), voice);
    }
    stream_frames.count = 0;
    VEC_EACH (mixer->tracks, track) {
        const Sound *sound = track->in_world ? track->sound : sound_named(mixer, track->path);
        track->sound = sound == track->sound ? sound : NULL;
        if (!track->in_world && track->steps_left > ENDING_STEPS) {
            track->volume[0] = track->volume[1] = 0;
        }
    }
    silence_quiet_loops(mixer);
    follow_groups(mixer);
    vec_filter(mixer->tracks, track,
               track->in_world || track_is_audible(track) || (track_free(track), false));
    vec_filter(mixer->made, each,
               vec_find(mixer->tracks, track, track->sound == *each) || (sound_free(*each), false));
}

static void mix_block(Mixer *mixer, float *samples, size_t frames) {
    Bus *master = bus_of(mixer, "master");
    VEC_EACH (mixer->tracks, track) {
        const Bus *bus = bus_of(mixer, track->group);
        if (!bus || bus == master) {
            track_mix(track, samples, frames);
        }
    }
    VEC_EACH (mixer->buses, bus) {
        float own[2 * BLOCK] = {0};
        VEC_EACH (mixer->tracks, track) {
            if (bus != master && track->group == bus->group) {
                track_mix(track, own, frames);
            }
        }
        if (bus != master) {
            effects_apply(&bus->effects, own, frames);
        }
        for (size_t i = 0; i < 2 * frames; i++) {
            samples[i] += own[i];
        }
    }
    if (master) {
        effects_apply(&master->effects, samples, frames);
    }
}

void mixer_fill(Mixer *mixer, float *samples, size_t frames) {
    memset(samples, 0, 2 * frames * sizeof *samples);
    for (size_t done = 0; done < frames && !mixer->silent; done += BLOCK) {
        mix_block(mixer, samples + 2 * done, frames - done < BLOCK ? frames - done : BLOCK);
    }
    for (size_t i = 0; i < 2 * frames; i++) {
        samples[i] = lt_clamp(samples[i], -1, 1);
    }
}

void mixer_free(Mixer *mixer) {
    VEC_EACH (mixer->tracks, track) {
        track_free(track);
    }
    VEC_EACH (mixer->buses, bus) {
        effects_free(&bus->effects);
    }
    vec_free_with(mixer->made, sound_free);
    vec_free(mixer->tracks);
    vec_free(mixer->buses);
}
