#include "assets/wav.h"

#include "core/log.h"
#include "core/value.h"

#include <stdlib.h>
#include <string.h>

enum { WAV_INTEGER = 1, WAV_FLOAT = 3, WAV_EXTENSIBLE = 0xfffe, MAX_RATE = 768000 };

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

void wav_decode(const uint8_t *bytes, size_t size, Sound *sound) {
    size_t format_size = 0, data_size = 0;
    const uint8_t *format = find_chunk(bytes, size, "fmt ", &format_size);
    const uint8_t *data = find_chunk(bytes, size, "data", &data_size);
    if (!format || !data || format_size < 16 || memcmp(bytes + 8, "WAVE", 4) != 0) {
        return;
    }
    int64_t encoding = integer_load(format, 2, false);
    if (encoding == WAV_EXTENSIBLE && format_size >= 26) {
        encoding = integer_load(format + 24, 2, false);
    }
    int64_t channels = integer_load(format + 2, 2, false),
            rate = integer_load(format + 4, 4, false);
    size_t width = (size_t)(integer_load(format + 14, 2, false) + 7) / 8;
    bool known = (encoding == WAV_INTEGER && width >= 1 && width <= 4) ||
                 (encoding == WAV_FLOAT && (width == 4 || width == 8));
    if (!known || channels < 1 || rate < 1 || rate > MAX_RATE) {
        return;
    }
    size_t count = data_size / width;
    *sound = (Sound){or_die(calloc(count + 1, sizeof(int16_t))), (uint32_t)(count / channels),
                     (int)channels, (int)rate};
    for (size_t i = 0; i < count; i++) {
        sound->samples[i] = read_sample(data + i * width, width, encoding == WAV_FLOAT);
    }
}
