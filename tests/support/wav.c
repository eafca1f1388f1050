#include "support/wav.h"

#include <math.h>

static void put(GString *bytes, int64_t value, int size) {
    for (int i = 0; i < size; i++) {
        g_string_append_c(bytes, (char)((uint64_t)value >> 8 * i));
    }
}

static void put_sample(GString *bytes, double level, const Wav *wav) {
    if (wav->is_float) {
        float sample = (float)level;
        g_string_append_len(bytes, (const char *)&sample, sizeof sample);
    } else {
        put(bytes, (int64_t)ldexp(level, wav->bits - 1) + (wav->bits == 8 ? 128 : 0),
            wav->bits / 8);
    }
}

void wav_write(const char *folder, const char *name, Wav wav) {
    wav.rate = wav.rate ? wav.rate : 48000;
    wav.bits = wav.bits ? wav.bits : 16;
    int channels = 1 + wav.stereo, frame_size = channels * wav.bits / 8;
    g_autoptr(GString) bytes = g_string_new("RIFF");
    put(bytes, 48 + wav.frames * frame_size, 4);
    g_string_append(bytes, "WAVEnote"); // A chunk of odd size, which a reader must pass over.
    put(bytes, 3, 4);
    put(bytes, 0, 4);
    g_string_append(bytes, "fmt ");
    put(bytes, 16, 4);
    put(bytes, wav.is_float ? 3 : 1, 2);
    put(bytes, channels, 2);
    put(bytes, wav.rate, 4);
    put(bytes, wav.rate * frame_size, 4);
    put(bytes, frame_size, 2);
    put(bytes, wav.bits, 2);
    g_string_append(bytes, "data");
    put(bytes, wav.frames * frame_size, 4);
    for (int i = 0; i < wav.frames * channels; i++) {
        put_sample(bytes, i % channels ? wav.right : wav.left, &wav);
    }
    assert_true(
        g_file_set_contents(write_file(folder, name, ""), bytes->str, (gssize)bytes->len, NULL));
}

void wav_write_tone(const char *folder, const char *name, int rate, int channels, int channel,
                    double hertz) {
    g_autoptr(GString) bytes = g_string_new("RIFF----WAVEfmt ");
    const int head[][2] = {
        {16, 4},           {1, 2}, {channels, 2}, {rate, 4}, {rate * 2 * channels, 4},
        {2 * channels, 2}, {16, 2}};
    for (size_t i = 0; i < G_N_ELEMENTS(head); i++) {
        put(bytes, head[i][0], head[i][1]);
    }
    g_string_append(bytes, "data");
    put(bytes, rate * 2 * channels, 4);
    for (int i = 0; i < rate * channels; i++) {
        int frame = i / channels;
        put_sample(bytes, i % channels == channel ? sin(2 * G_PI * hertz * frame / rate) / 2 : 0,
                   &(Wav){.bits = 16});
    }
    assert_true(
        g_file_set_contents(write_file(folder, name, ""), bytes->str, (gssize)bytes->len, NULL));
}
