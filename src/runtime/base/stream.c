#include "runtime/base/stream.h"

#include "runtime/base/log.h"
#include "runtime/base/text.h"

#include <stdlib.h>
#include <string.h>

#include <stb/stb_ds.h>

Stream stream_reading(const uint8_t *bytes, size_t size) {
    static const uint8_t none[1];
    return (Stream){.at = size ? bytes : none, .end = size ? bytes + size : none};
}

bool stream_expect(Stream *stream, bool is_sound) {
    stream->has_failed |= stream_reads(stream) && !is_sound;
    return !stream->has_failed;
}

// NULL if there are too few.
static const uint8_t *take(Stream *stream, uint64_t size) {
    const uint8_t *bytes = stream->at;
    if (!stream_expect(stream, size <= (size_t)(stream->end - bytes))) {
        return NULL;
    }
    stream->at += size;
    return bytes;
}

void stream_bytes(Stream *stream, void *bytes, size_t size) {
    if (size && stream_reads(stream)) {
        const uint8_t *from = take(stream, size);
        from ? memcpy(bytes, from, size) : memset(bytes, 0, size);
    } else if (size) {
        vec_reserve(stream->written, stream->written.count + size);
        memcpy(stream->written.items + stream->written.count, bytes, size);
        stream->written.count += size;
    }
}

// Seven bits a byte, lowest first. The top bit says that more follow.
uint64_t stream_number(Stream *stream, uint64_t number, uint64_t most) {
    if (stream_reads(stream) && stream->at < stream->end && !stream->has_failed &&
        *stream->at < 0x80 && *stream->at <= most) {
        return *stream->at++;
    }
    uint64_t read = 0;
    uint8_t byte = 0x80;
    for (int shift = 0; byte & 0x80 && stream_expect(stream, shift < 64) && shift < 64;
         shift += 7) {
        byte = (uint8_t)((number >> shift & 0x7f) | (number >> shift > 0x7f ? 0x80 : 0));
        stream_bytes(stream, &byte, 1);
        read |= (uint64_t)(byte & 0x7f) << shift;
    }
    return stream_expect(stream, read <= most) ? read : 0;
}

void stream_span(Stream *stream, const uint8_t **bytes, size_t *size) {
    STREAM_NUMBER(stream, *size, SIZE_MAX);
    if (stream_reads(stream)) {
        *bytes = take(stream, *size);
        *size = *bytes ? *size : 0;
    } else {
        stream_bytes(stream, (void *)*bytes, *size);
    }
}

static void spell_text(Stream *stream, const char **text) {
    const uint8_t *bytes = (const uint8_t *)*text;
    size_t size = !stream_reads(stream) && *text ? strlen(*text) + 1 : 0;
    stream_span(stream, &bytes, &size);
    if (stream_reads(stream)) {
        *text = size && stream_expect(stream, !bytes[size - 1]) ? text_intern((const char *)bytes)
                                                                : NULL;
    }
}

struct TextNumber {
    const char *key;
    uint32_t value; // From 1.
};

void stream_text(Stream *stream, const char **text) {
    if (!stream->shares_texts) {
        spell_text(stream, text);
        return;
    }
    uint32_t number = stream_reads(stream) ? 0 : hmget(stream->texts_written, *text);
    if (STREAM_NUMBER(stream, number,
                      stream_reads(stream) ? stream->texts_read.count : UINT32_MAX)) {
        *text = stream_reads(stream) ? stream->texts_read.items[number - 1] : *text;
        return;
    }
    spell_text(stream, text);
    if (stream_reads(stream)) {
        vec_push(stream->texts_read, *text);
    } else {
        number = (uint32_t)hmlen(stream->texts_written) + 1;
        hmput(stream->texts_written, *text, number);
    }
}

void stream_share_texts(Stream *stream, bool shares) {
    stream->shares_texts = shares;
    vec_free(stream->texts_read);
    hmfree(stream->texts_written);
}

void *stream_array(Stream *stream, void *items, uint32_t *count, size_t item_size) {
    STREAM_NUMBER(stream, *count, UINT32_MAX);
    if (!stream_reads(stream)) {
        return items;
    }
    *count = stream_expect(stream, *count <= (size_t)(stream->end - stream->at)) ? *count : 0;
    return *count ? or_die(calloc(*count, item_size)) : NULL;
}
