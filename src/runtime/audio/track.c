#include "runtime/audio/track.h"

#include "runtime/audio/resample.h"
#include "runtime/base/log.h"

#include <stdlib.h>
#include <string.h>

enum { WINDOW = 4 * RESAMPLE_REACH + 1024 };
static const float gain_per_frame = 1.0f / (0.005f * MIXER_RATE);

static int64_t least_of(int64_t a, int64_t b) {
    return a < b ? a : b;
}

// Its place in the sound.
static int64_t folded(LoopPoints loop, int64_t frame) {
    return loop.end && frame >= loop.end
               ? loop.start + (frame - loop.start) % (loop.end - loop.start)
               : frame;
}

void track_set_loop(Track *track, LoopPoints loop) {
    if (loop.start != track->loop.start || loop.end != track->loop.end) {
        int64_t whole = (int64_t)track->position;
        track->position += (double)(folded(track->loop, whole) - whole);
        track->loop = loop;
        track->window_id = 0;
    }
}

// Before its start and past its end, a sound holds its first and its last frame.
static void fill(Track *track, int64_t from, int64_t end) {
    const Sound *sound = track->sound;
    size_t size = (size_t)sound->channels * sizeof *track->window;
    while (from < end) {
        int16_t *out = track->window + (from - track->window_start) * sound->channels;
        int64_t at = folded(track->loop, from),
                last = track->loop.end ? track->loop.end : sound->frames;
        int64_t count = least_of(end - from, at < 0 ? 1 - at : at < last ? last - at : end - from);
        bool holds = at < 0 || at >= last;
        sound_read(&track->reader, sound, (uint32_t)(at < 0 ? 0 : least_of(at, last - 1)),
                   holds ? 1 : (uint32_t)count, out);
        for (int64_t i = 1; holds && i < count; i++) {
            memcpy((char *)out + (size_t)i * size, out, size);
        }
        from += count;
    }
}

// Keeps what it can, so that a stream is read straight through.
static const int16_t *frames_around(Track *track, int64_t frame) {
    int64_t start = frame - RESAMPLE_REACH, channels = track->sound->channels;
    bool is_usable = track->window_id == track->sound->id && start >= track->window_start;
    if (!is_usable || frame + RESAMPLE_REACH >= track->window_end) {
        track->window =
            track->window ? track->window : or_die(malloc(2 * sizeof *track->window * WINDOW));
        int64_t kept = is_usable && track->window_end > start ? track->window_end - start : 0;
        memmove(track->window, track->window + (kept ? start - track->window_start : 0) * channels,
                (size_t)(kept * channels) * sizeof *track->window);
        track->window_id = track->sound->id;
        track->window_start = start;
        track->window_end = start + WINDOW;
        fill(track, start + kept, track->window_end);
    }
    return track->window + (frame - track->window_start) * channels;
}

static bool is_loud(const Track *track) {
    return track->gain[0] + track->gain[1] + track->volume[0] + track->volume[1] > 0;
}

static bool has_more(const Track *track) {
    return track->sound && (track->loop.end || track->position < track->sound->frames);
}

bool track_is_audible(const Track *track) {
    return (has_more(track) || track->queue.count) && is_loud(track);
}

static void add_frame(Track *track, const float sides[2], float *out) {
    for (int side = 0; side < 2; side++) {
        track->gain[side] = lt_approach(track->gain[side], track->volume[side], gain_per_frame);
        out[side] += sides[side] * track->gain[side];
    }
}

// Steps do not come evenly, so it waits until it has a few in hand.
static void mix_queue(Track *track, float *samples, size_t frames) {
    enum { IN_HAND = 3 * MIXER_RATE / LT_STEPS_PER_SECOND };
    size_t queued = track->queue.count / 2;
    size_t count = track->is_flowing || queued >= IN_HAND ? (frames < queued ? frames : queued) : 0;
    for (size_t i = 0; i < count; i++) {
        add_frame(track, track->queue.items + 2 * i, samples + 2 * i);
    }
    if (count) {
        track->queue.count -= 2 * (uint32_t)count;
        memmove(track->queue.items, track->queue.items + 2 * count,
                track->queue.count * sizeof(float));
    }
    track->is_flowing = count == frames;
    track->queue.count *= track->is_flowing || track->in_world;
}

void track_mix(Track *track, float *samples, size_t frames) {
    if (!track->path && (is_loud(track) || !track->is_paused)) {
        mix_queue(track, samples, frames);
    }
    for (size_t i = 0; i < frames && has_more(track) && (is_loud(track) || !track->is_paused);
         i++) {
        double stride = (double)track->pitch * track->sound->rate / MIXER_RATE;
        if (is_loud(track)) {
            int64_t whole = (int64_t)track->position;
            float sides[2];
            resample(frames_around(track, whole), track->sound->channels,
                     (float)(track->position - (double)whole), stride, sides);
            add_frame(track, sides, samples + 2 * i);
        }
        track->position += stride;
    }
}

void track_free(Track *track) {
    sound_reader_close(&track->reader);
    free(track->window);
    vec_free(track->queue);
}
