#include "tools/import/sound/sound_import.h"

#include "runtime/audio/resample.h"
#include "runtime/base/log.h"

#include <ogg/ogg.h>
#include <sndfile.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const uint8_t *bytes;
    sf_count_t size, at;
} Memory;

static sf_count_t memory_size(void *user) {
    return ((Memory *)user)->size;
}

static sf_count_t memory_tell(void *user) {
    return ((Memory *)user)->at;
}

static sf_count_t memory_seek(sf_count_t offset, int whence, void *user) {
    Memory *memory = user;
    offset += whence == SEEK_CUR ? memory->at : whence == SEEK_END ? memory->size : 0;
    return memory->at = CLAMP(offset, 0, memory->size);
}

static sf_count_t memory_read(void *out, sf_count_t count, void *user) {
    Memory *memory = user;
    count = MIN(count, memory->size - memory->at);
    memcpy(out, memory->bytes + memory->at, (size_t)count);
    memory->at += count;
    return count;
}

static int16_t whole_sample(float sample) {
    return (int16_t)lrintf(lt_clamp(isnan(sample) ? 0 : sample * -INT16_MIN, INT16_MIN, INT16_MAX));
}

// It has no frames if that is no sound.
static Sound decode(const uint8_t *bytes, size_t size) {
    SF_VIRTUAL_IO io = {memory_size, memory_seek, memory_read, NULL, memory_tell};
    Memory memory = {bytes, (sf_count_t)size, 0};
    SF_INFO info = {0};
    SNDFILE *file = sf_open_virtual(&io, SFM_READ, &info, &memory);
    Sound sound = {.channels = info.channels, .rate = info.samplerate};
    float block[8192];
    size_t count = 0, room = 0;
    for (sf_count_t got = 0;
         file && info.samplerate <= SOUND_MAX_RATE && count <= SOUND_MAX_SAMPLES &&
         (got = sf_readf_float(file, block, (sf_count_t)G_N_ELEMENTS(block) / info.channels)) >
             0;) {
        if (count + G_N_ELEMENTS(block) > room) {
            room = 2 * room + G_N_ELEMENTS(block);
            sound.samples = or_die(realloc(sound.samples, room * sizeof *sound.samples));
        }
        for (sf_count_t i = 0; i < got * info.channels; i++) {
            sound.samples[count++] = whole_sample(block[i]);
        }
        sound.frames += (uint32_t)got;
    }
    sf_close(file);
    bool states_length =
        (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_FLAC && info.frames < SF_COUNT_MAX;
    sound.frames = states_length && count <= SOUND_MAX_SAMPLES && sound.frames < info.frames
                       ? 0
                       : sound.frames;
    sound_mix_down(&sound, (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG);
    return sound;
}

// To the end of `all`, in its rate and channels.
static void append(Sound *all, const Sound *part) {
    double stride = (double)part->rate / all->rate;
    size_t frames = (size_t)(part->frames / stride), channels = (size_t)all->channels;
    size_t margin = RESAMPLE_REACH * (size_t)part->channels,
           count = (size_t)part->frames * part->channels;
    g_autofree int16_t *padded = g_new0(int16_t, count + 2 * margin + 2);
    memcpy(padded + margin, part->samples, count * sizeof *padded);
    all->samples =
        or_die(realloc(all->samples, ((all->frames + frames) * channels + 1) * sizeof *padded));
    for (size_t i = 0; i < frames; i++, all->frames++) {
        double at = (double)i * stride;
        float sides[2];
        resample(padded + margin + (size_t)at * part->channels, part->channels,
                 (float)(at - floor(at)), stride, sides);
        for (size_t side = 0; side < channels; side++) {
            all->samples[all->frames * channels + side] = whole_sample(sides[side]);
        }
    }
}

// The length of an Ogg file's first link. That of any other file is all of it.
static size_t first_link(const uint8_t *bytes, size_t size) {
    ogg_sync_state sync;
    ogg_page page;
    size_t at = 0, given = 0;
    bool has_begun = false, has_ended = size < 4 || memcmp(bytes, "OggS", 4) != 0;
    ogg_sync_init(&sync);
    for (at = has_ended ? size : 0; !has_ended;) {
        long length = ogg_sync_pageseek(&sync, &page);
        bool is_first_page = length > 0 && ogg_page_bos(&page); // Feeding it moves the page.
        size_t more = length ? 0 : MIN(size - given, 65536);
        memcpy(ogg_sync_buffer(&sync, (long)more + 1), bytes + given, more);
        ogg_sync_wrote(&sync, (long)more);
        given += more;
        has_ended = length > 0 ? has_begun && is_first_page : !length && !more;
        has_begun |= length > 0 && !is_first_page;
        at = !has_ended ? at + (size_t)labs(length) : length ? at : size;
    }
    ogg_sync_clear(&sync);
    return at;
}

GBytes *sound_import(GBytes *content, const char **fault) {
    gsize size = 0;
    const uint8_t *bytes = g_bytes_get_data(content, &size);
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(Sound));
    Sound all = {0};
    double seconds = 0;
    for (size_t at = 0, length = 0;
         at < size && seconds * all.rate * all.channels <= SOUND_MAX_SAMPLES; at += length) {
        Sound part = decode(bytes + at, length = first_link(bytes + at, size - at));
        if (!part.frames) {
            *fault = "is not a whole MP3, FLAC, Opus or Ogg sound; export it again";
            return NULL;
        }
        g_array_append_val(parts, part);
        all.rate = MAX(all.rate, part.rate);
        all.channels = MAX(all.channels, part.channels);
        seconds += (double)part.frames / part.rate;
    }
    if (seconds * all.rate * all.channels > SOUND_MAX_SAMPLES) {
        *fault = "unpacks to more than 512 MiB; make it shorter, or export it as Ogg Vorbis";
        return NULL;
    }
    resample_prepare();
    for (guint i = 0; i < parts->len; i++) {
        append(&all, &g_array_index(parts, Sound, i));
    }
    GBytes *packed = seconds > LONGEST_WHOLE_SECONDS ? encode_vorbis(&all) : NULL;
    return packed ? packed : encode_wav(&all);
}
