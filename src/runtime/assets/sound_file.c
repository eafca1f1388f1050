// Reading sound files, as mono or stereo.
#include "runtime/assets/assets.h"
#include "runtime/base/log.h"
#include "runtime/types/value.h"

#include <stdlib.h>
#include <string.h>

#define STB_VORBIS_HEADER_ONLY
#include <stb/stb_vorbis.h>

enum { WAV_INTEGER = 1, WAV_FLOAT = 3, WAV_EXTENSIBLE = 0xfffe, MAX_RATE = 768000 };

// A letter for each channel: the front Left and Right, a Centre, the l and r of the surround, and _
// for the low frequencies, which a stereo mix leaves out.
static const char wav_speakers[] = "LRC_lrLRClrClCrlCr"; // By the bits of a channel mask.
static const char *const wav_layouts[] = {"LRC", "LRlr", "LRClr", "LRC_lr", "LRC_Clr", "LRC_lrlr"};
static const char *const vorbis_layouts[] = {"LCR",    "LRlr",    "LCRlr",
                                             "LCRlr_", "LCRlrC_", "LCRlrlr_"};

static const char *usual_layout(const char *const *layouts, int channels) {
    return channels >= 3 && channels <= 8 ? layouts[channels - 3] : "LR";
}

static void mix_frame(const int16_t *frame, int channels, const char *layout, float sides[2]) {
    sides[0] = sides[1] = 0;
    for (int channel = 0; channel < channels; channel++) {
        char speaker = *layout ? *layout++ : 'C';
        float sample = frame[channel] * (speaker == 'L' || speaker == 'R' ? 1 : sqrtf(0.5f));
        sides[0] += speaker == 'L' || speaker == 'l' || speaker == 'C' ? sample : 0;
        sides[1] += speaker == 'R' || speaker == 'r' || speaker == 'C' ? sample : 0;
    }
}

// By the weights of ITU-R BS.775, and turned down only as far as keeps it from clipping.
static void mix_down(Sound *sound, const char *layout) {
    if (sound->channels <= 2 || !sound->frames) {
        return;
    }
    float sides[2], peak = INT16_MAX;
    for (size_t frame = 0; frame < sound->frames; frame++) {
        mix_frame(sound->samples + frame * sound->channels, sound->channels, layout, sides);
        peak = fmaxf(peak, fmaxf(fabsf(sides[0]), fabsf(sides[1])));
    }
    for (size_t frame = 0; frame < sound->frames; frame++) {
        mix_frame(sound->samples + frame * sound->channels, sound->channels, layout, sides);
        sound->samples[2 * frame] = (int16_t)(sides[0] * (INT16_MAX / peak));
        sound->samples[2 * frame + 1] = (int16_t)(sides[1] * (INT16_MAX / peak));
    }
    sound->channels = 2;
    sound->samples = or_die(realloc(sound->samples, 2 * sizeof(int16_t) * sound->frames));
}

static const uint8_t *find_chunk(const uint8_t *bytes, size_t size, const char *name,
                                 size_t *length) {
    for (size_t at = 12; at + 8 <= size; at += 8 + *length + *length % 2) {
        // A recorder that streams leaves the length too large.
        size_t stated = (size_t)integer_load(bytes + at + 4, 4, false), left = size - at - 8;
        *length = stated < left ? stated : left;
        if (memcmp(bytes + at, name, 4) == 0) {
            return bytes + at + 8;
        }
    }
    return NULL;
}

static int16_t read_sample(const uint8_t *at, size_t width, bool is_float) {
    if (!is_float) {
        return (int16_t)(width == 1 ? (at[0] - 128) * 256 : integer_load(at + width - 2, 2, true));
    }
    union {
        float narrow;
        double wide;
    } sample;
    memcpy(&sample, at, width);
    return (int16_t)(fmax(-1, fmin(1, width == 4 ? sample.narrow : sample.wide)) * INT16_MAX);
}

// Gives NULL also where it finds no sound.
static const char *wav_decode(const uint8_t *bytes, size_t size, Sound *sound) {
    size_t format_size = 0, data_size = 0;
    const uint8_t *format = find_chunk(bytes, size, "fmt ", &format_size);
    const uint8_t *data = find_chunk(bytes, size, "data", &data_size);
    if (!format || !data || format_size < 16 || memcmp(bytes + 8, "WAVE", 4) != 0) {
        return NULL;
    }
    int64_t encoding = integer_load(format, 2, false);
    char layout[sizeof wav_speakers] = "";
    if (encoding == WAV_EXTENSIBLE && format_size >= 26) {
        for (size_t bit = 0, count = 0; wav_speakers[bit]; bit++) {
            if (integer_load(format + 20, 4, false) >> bit & 1) {
                layout[count++] = wav_speakers[bit];
            }
        }
        encoding = integer_load(format + 24, 2, false);
    }
    int64_t channels = integer_load(format + 2, 2, false),
            rate = integer_load(format + 4, 4, false);
    size_t width = (size_t)(integer_load(format + 14, 2, false) + 7) / 8;
    bool known = (encoding == WAV_INTEGER && width >= 1 && width <= 4) ||
                 (encoding == WAV_FLOAT && (width == 4 || width == 8));
    if (!known || channels < 1 || rate < 1 || rate > MAX_RATE) {
        return encoding == WAV_INTEGER || encoding == WAV_FLOAT
                   ? NULL
                   : "is a compressed WAV sound, a format that is not supported; export it as Ogg "
                     "Vorbis or as an uncompressed WAV";
    }
    size_t count = data_size / width;
    *sound = (Sound){or_die(calloc(count + 1, sizeof(int16_t))), (uint32_t)(count / channels),
                     (int)channels, (int)rate};
    for (size_t i = 0; i < count; i++) {
        sound->samples[i] = read_sample(data + i * width, width, encoding == WAV_FLOAT);
    }
    mix_down(sound, *layout ? layout : usual_layout(wav_layouts, sound->channels));
    return NULL;
}

// No more is unpacked than the file says that it holds. False if that is too much.
static bool ogg_decode(const uint8_t *bytes, size_t size, Sound *sound) {
    stb_vorbis *ogg = stb_vorbis_open_memory(bytes, (int)size, NULL, NULL);
    if (!ogg) {
        return true;
    }
    stb_vorbis_info info = stb_vorbis_get_info(ogg);
    uint64_t count = (uint64_t)stb_vorbis_stream_length_in_samples(ogg) * (uint64_t)info.channels;
    bool fits = count <= SOUND_MAX_SAMPLES;
    if (fits) {
        int16_t *samples = or_die(calloc((size_t)count + 1, sizeof *samples));
        int frames =
            stb_vorbis_get_samples_short_interleaved(ogg, info.channels, samples, (int)count);
        *sound = (Sound){samples, (uint32_t)frames, info.channels, (int)info.sample_rate};
        mix_down(sound, usual_layout(vorbis_layouts, info.channels));
    }
    stb_vorbis_close(ogg);
    return fits;
}

const char *sound_decode(const uint8_t *bytes, size_t size, Sound **result) {
    Sound sound = {0};
    const char *fault = size < 4 || memcmp(bytes, "OggS", 4) != 0 ? wav_decode(bytes, size, &sound)
                        : ogg_decode(bytes, size, &sound)
                            ? NULL
                            : "unpacks to more than 512 MiB; make it shorter";
    if (!sound.frames || sound.rate < 1) {
        free(sound.samples);
        return fault ? fault
                     : "is not an uncompressed WAV or an Ogg Vorbis sound; export it again as one";
    }
    *result = memcpy(or_die(malloc(sizeof sound)), &sound, sizeof sound);
    return NULL;
}
