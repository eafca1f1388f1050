// Turns values into bytes or bytes into values. The same calls do either, so a format is described
// once. The bytes mean the same on any little-endian machine, whatever the size of its pointers.
#pragma once

#include "runtime/base/vec.h"

#include <stdbool.h>

// All zero is one that writes.
typedef struct {
    VEC(uint8_t) written;
    const uint8_t *at, *end; // Of one that reads.
    bool has_failed;         // From then on all that is read is zero.

    bool shares_texts;
    VEC(const char *) texts_read;
    struct TextNumber *texts_written;
} Stream;

Stream stream_reading(const uint8_t *bytes, size_t size);

// While it is on, each interned text is spelt once, and after that goes by its number. Turn it off
// again to free what that takes.
void stream_share_texts(Stream *stream, bool shares);

static inline bool stream_reads(const Stream *stream) {
    return stream->end != NULL;
}

// Fails a stream that reads, unless what it gave makes sense. Gives whether all is still well.
bool stream_expect(Stream *stream, bool is_sound);

void stream_bytes(Stream *stream, void *bytes, size_t size);
uint64_t stream_number(Stream *stream, uint64_t number, uint64_t most); // Gives what was read.
void stream_text(Stream *stream, const char **text);                    // Interned, or NULL.
void stream_span(Stream *stream, const uint8_t **bytes, size_t *size);  // Reads without a copy.

// For a value that holds no pointer, bool or padding; and for an integer, bool or enum.
#define STREAM_PLAIN(stream, value) stream_bytes(stream, &(value), sizeof(value))
#define STREAM_NUMBER(stream, value, most)                                                         \
    ((value) = (__typeof__(value))stream_number(stream, (uint64_t)(value), most))

// Carries the count of a VEC, which is empty if it is read, and then loops over its items. Each
// must take at least a byte.
#define STREAM_EACH(stream, vec, each)                                                             \
    (vec).items = stream_array(stream, (vec).items, &(vec).count, sizeof *(vec).items);            \
    (vec).capacity = stream_reads(stream) ? (vec).count : (vec).capacity;                          \
    VEC_EACH (vec, each)

// Gives zeroed items from malloc, in a stream that reads.
void *stream_array(Stream *stream, void *items, uint32_t *count, size_t item_size);
