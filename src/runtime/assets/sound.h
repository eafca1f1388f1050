// Sounds. A short one is unpacked whole. A long one stays in its file, and is read as it plays.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

enum { SOUND_MAX_SAMPLES = 256 << 20, SOUND_MAX_RATE = 768000, LONGEST_WHOLE_SECONDS = 10 };

// A file's bytes, in memory or else on the disk.
typedef struct {
    const uint8_t *bytes;
    size_t size;
    const char *file;
    bool owns_bytes;
} SoundSource;

typedef struct Sound {
    int16_t *samples; // Interleaved. NULL in one that streams.
    uint32_t frames;
    int channels, rate;
    uint64_t id; // Never given to another.

    SoundSource source;
    size_t wav_start, wav_width; // Of its samples. The second is zero for Ogg Vorbis.
    bool wav_is_float;
} Sound;

// Gives NULL, or else what is wrong, to follow the file's path in a sentence. On success it has
// taken any bytes that the source owns.
const char *sound_open(SoundSource source, Sound **result);
void sound_free(Sound *sound);

// Makes stereo of more channels, which are in the order of Vorbis or else of WAV.
void sound_mix_down(Sound *sound, bool is_in_vorbis_order);

// All zero is one that has read nothing. Any thread may have one.
typedef struct {
    uint64_t id; // Of its sound.
    struct stb_vorbis *ogg;
    FILE *file;
    uint32_t next; // The frame that `ogg` is at.
} SoundReader;

// Reading on from the last call is quick. What cannot be read is silence.
void sound_read(SoundReader *reader, const Sound *sound, uint32_t first, uint32_t count,
                int16_t *out);
void sound_reader_close(SoundReader *reader);

void sound_add_ogg(void); // Before any Ogg file is opened.
