// Reading WAV and Ogg Vorbis files.
#include "runtime/assets/sound_mix_down.h"
#include "runtime/base/host.h"
#include "runtime/base/log.h"
#include "runtime/types/value.h"

#include <stdlib.h>
#include <string.h>

#define STB_VORBIS_HEADER_ONLY
#include <stb/stb_vorbis.h>

enum { WAV_INTEGER = 1, WAV_FLOAT = 3, WAV_EXTENSIBLE = 0xfffe };

// What lies past the end is zero. Gives how much did not.
static size_t read_at(SoundReader *reader, const SoundSource *source, size_t at, void *out,
                      size_t size) {
    size_t got = at < source->size ? (size < source->size - at ? size : source->size - at) : 0;
    if (source->bytes) {
        memcpy(out, source->bytes + (got ? at : 0), got);
    } else {
        reader->file = reader->file ? reader->file : fopen(source->file, "rb");
        got = reader->file && fseek(reader->file, (long)at, SEEK_SET) == 0
                  ? fread(out, 1, got, reader->file)
                  : 0;
    }
    memset((char *)out + got, 0, size - got);
    return got;
}

// Gives where its contents start, or zero.
static size_t find_chunk(SoundReader *reader, const SoundSource *source, const char *name,
                         size_t *length) {
    uint8_t head[8];
    for (size_t at = 12; read_at(reader, source, at, head, 8) == 8;
         at += 8 + *length + *length % 2) {
        // A recorder that streams leaves the length too large.
        size_t stated = (size_t)integer_load(head + 4, 4, false), left = source->size - at - 8;
        *length = stated < left ? stated : left;
        if (memcmp(head, name, 4) == 0) {
            return at + 8;
        }
    }
    return 0;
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

// It leaves the sound with no frames where it finds none.
static const char *open_wav(SoundReader *reader, Sound *sound, uint32_t *speakers) {
    size_t format_size = 0, data_size = 0;
    size_t format_at = find_chunk(reader, &sound->source, "fmt ", &format_size);
    sound->wav_start = find_chunk(reader, &sound->source, "data", &data_size);
    if (!format_at || !sound->wav_start || format_size < 16) {
        return NULL;
    }
    uint8_t format[26];
    read_at(reader, &sound->source, format_at, format, sizeof format);
    int64_t encoding = integer_load(format, 2, false);
    if (encoding == WAV_EXTENSIBLE && format_size >= sizeof format) {
        *speakers = (uint32_t)integer_load(format + 20, 4, false);
        encoding = integer_load(format + 24, 2, false);
    }
    int64_t channels = integer_load(format + 2, 2, false),
            rate = integer_load(format + 4, 4, false);
    size_t width = (size_t)(integer_load(format + 14, 2, false) + 7) / 8;
    bool known = (encoding == WAV_INTEGER && width >= 1 && width <= 4) ||
                 (encoding == WAV_FLOAT && (width == 4 || width == 8));
    if (!known || channels < 1 || rate < 1 || rate > SOUND_MAX_RATE) {
        return encoding == WAV_INTEGER || encoding == WAV_FLOAT
                   ? NULL
                   : "is a compressed WAV sound, a format that is not supported; export it as Ogg "
                     "Vorbis or as an uncompressed WAV";
    }
    sound->frames = (uint32_t)(data_size / width / (size_t)channels);
    sound->channels = (int)channels;
    sound->rate = (int)rate;
    sound->wav_width = width;
    sound->wav_is_float = encoding == WAV_FLOAT;
    return NULL;
}

static stb_vorbis *ogg_of(SoundReader *reader, const SoundSource *source) {
    if (!reader->ogg && reader->next != UINT32_MAX) {
        reader->ogg = source->bytes
                          ? stb_vorbis_open_memory(source->bytes, (int)source->size, NULL, NULL)
                          : stb_vorbis_open_filename(source->file, NULL, NULL);
        reader->next = reader->ogg ? 0 : UINT32_MAX;
    }
    return reader->ogg;
}

static void open_ogg(SoundReader *reader, Sound *sound) {
    if (ogg_of(reader, &sound->source)) {
        stb_vorbis_info info = stb_vorbis_get_info(reader->ogg);
        sound->channels = info.channels;
        sound->rate = info.sample_rate <= SOUND_MAX_RATE ? (int)info.sample_rate : 0;
        sound->frames = stb_vorbis_stream_length_in_samples(reader->ogg);
    }
}

static uint32_t read_ogg(SoundReader *reader, const Sound *sound, uint32_t first, uint32_t count,
                         int16_t *out) {
    if (!ogg_of(reader, &sound->source)) {
        return 0;
    }
    bool is_there = first == reader->next || (first ? stb_vorbis_seek(reader->ogg, first)
                                                    : stb_vorbis_seek_start(reader->ogg));
    reader->next = first + count;
    return is_there ? (uint32_t)stb_vorbis_get_samples_short_interleaved(
                          reader->ogg, sound->channels, out, (int)count * sound->channels)
                    : 0;
}

// NULL in a game that has no such file.
static struct {
    __typeof__(open_ogg) *open;
    __typeof__(read_ogg) *read;
    __typeof__(stb_vorbis_close) *close;
} OPTIONAL_LINK ogg;

void sound_add_ogg(void) {
    ogg.open = open_ogg;
    ogg.read = read_ogg;
    ogg.close = stb_vorbis_close;
}

// Gives the frames that it got.
static uint32_t unpack(SoundReader *reader, const Sound *sound, uint32_t first, uint32_t count,
                       int16_t *out) {
    size_t samples = (size_t)count * (size_t)sound->channels, width = sound->wav_width;
    uint8_t bytes[24 * 512];
    for (size_t done = 0; width && done < samples;) {
        size_t some = samples - done < sizeof bytes / width ? samples - done : sizeof bytes / width;
        read_at(reader, &sound->source,
                sound->wav_start + ((size_t)first * sound->channels + done) * width, bytes,
                some * width);
        for (size_t i = 0; i < some; i++) {
            out[done++] = read_sample(bytes + i * width, width, sound->wav_is_float);
        }
    }
    return width ? count : ogg.read(reader, sound, first, count, out);
}

void sound_read(SoundReader *reader, const Sound *sound, uint32_t first, uint32_t count,
                int16_t *out) {
    size_t frame_size = (size_t)sound->channels * sizeof *out;
    if (sound->samples) {
        memcpy(out, sound->samples + (size_t)first * sound->channels, count * frame_size);
        return;
    }
    if (reader->id != sound->id) {
        sound_reader_close(reader);
        reader->id = sound->id;
    }
    uint32_t got = unpack(reader, sound, first, count, out);
    memset((char *)out + got * frame_size, 0, (count - got) * frame_size);
}

void sound_reader_close(SoundReader *reader) {
    if (reader->ogg) {
        ogg.close(reader->ogg);
    }
    if (reader->file) {
        fclose(reader->file);
    }
    *reader = (SoundReader){0};
}

// No more is unpacked than the file says that it holds.
static const char *unpack_whole(SoundReader *reader, Sound *sound, uint32_t speakers) {
    uint64_t count = (uint64_t)sound->frames * (uint64_t)sound->channels;
    if (count > SOUND_MAX_SAMPLES) {
        return "unpacks to more than 512 MiB; make it shorter, or stereo";
    }
    sound->samples = or_die(calloc((size_t)count + 1, sizeof *sound->samples));
    sound->frames = unpack(reader, sound, 0, sound->frames, sound->samples);
    sound->wav_width ? sound_mix_down_by_mask(sound, speakers) : sound_mix_down(sound, true);
    return NULL;
}

const char *sound_open(SoundSource source, Sound **result) {
    static _Atomic uint64_t last_id;
    Sound sound = {.id = ++last_id, .source = source};
    SoundReader reader = {0};
    uint32_t speakers = 0;
    char head[12];
    read_at(&reader, &source, 0, head, sizeof head);
    const char *fault =
        memcmp(head + 8, "WAVE", 4) == 0 ? open_wav(&reader, &sound, &speakers) : NULL;
    if (memcmp(head, "OggS", 4) == 0) {
        ogg.open(&reader, &sound);
    }
    bool streams =
        sound.channels <= 2 && sound.frames > (uint64_t)sound.rate * LONGEST_WHOLE_SECONDS;
    fault = fault || streams || !sound.frames ? fault : unpack_whole(&reader, &sound, speakers);
    sound_reader_close(&reader);
    if (fault || !sound.frames || sound.rate < 1) {
        free(sound.samples);
        return fault ? fault : "is not a whole WAV, Ogg, MP3, FLAC or Opus sound; export it again";
    }
    if (!streams) {
        free(source.owns_bytes ? (void *)source.bytes : NULL);
        sound.source = (SoundSource){0};
    }
    *result = memcpy(or_die(malloc(sizeof sound)), &sound, sizeof sound);
    return NULL;
}

void sound_free(Sound *sound) {
    free(sound->source.owns_bytes ? (void *)sound->source.bytes : NULL);
    free(sound->samples);
    free(sound);
}
