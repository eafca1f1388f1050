#include "runtime/assets/image_file.h"

#include "runtime/assets/pixels.h"
#include "runtime/base/log.h"

#include <stdlib.h>
#include <string.h>

// stb_image makes room for as much as a PNG unpacks to, whatever its header says.
static _Thread_local size_t most_room;
static _Thread_local bool has_run_out;

static void *grow(void *block, size_t size) {
    has_run_out |= size > most_room;
    return has_run_out ? NULL : realloc(block, size);
}

#pragma GCC diagnostic ignored "-Wunused-function" // It declares one that it lacks.
#define STBI_MALLOC malloc
#define STBI_REALLOC grow
#define STBI_FREE free
#define STBI_NO_STDIO
#define STB_IMAGE_STATIC
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <stb/stb_image.h>

static uint32_t number_at(const uint8_t *at, int size, bool is_big_endian) {
    uint32_t number = 0;
    for (int i = 0; i < size; i++) {
        number = number << 8 | at[is_big_endian ? i : size - 1 - i];
    }
    return number;
}

// From 1 to 8, from the TIFF directory that EXIF data is.
static uint32_t orientation_in(const uint8_t *exif, size_t size) {
    enum { ORIENTATION = 0x112, ENTRY = 12 };
    bool is_big = size >= 8 && exif[0] == 'M';
    size_t at = size >= 8 ? number_at(exif + 4, 4, is_big) : size;
    uint32_t count = at < size && size - at >= 2 ? number_at(exif + at, 2, is_big) : 0;
    for (at += 2; count-- && size - at >= ENTRY; at += ENTRY) {
        if (number_at(exif + at, 2, is_big) == ORIENTATION) {
            return number_at(exif + at + 8, 2, is_big);
        }
    }
    return 1;
}

// A JPEG has it in an APP1 segment, and a PNG in an eXIf chunk.
static uint32_t orientation_of(const uint8_t *bytes, size_t size) {
    bool is_jpeg = size > 2 && bytes[0] == 0xff, is_png = size > 8 && bytes[0] == 0x89;
    for (size_t at = 2, length = 0; is_jpeg && at + 10 < size && bytes[at] == 0xff; at += length) {
        length = bytes[at + 1] == 0xff ? 1 : 2 + number_at(bytes + at + 2, 2, true);
        if (bytes[at + 1] == 0xe1 && length > 10 && length <= size - at &&
            memcmp(bytes + at + 4, "Exif\0", 6) == 0) {
            return orientation_in(bytes + at + 10, length - 10);
        }
    }
    for (size_t at = 8, length = 0; is_png && at + 12 <= size; at += 12 + length) {
        length = number_at(bytes + at, 4, true);
        is_png = length <= size - at - 12;
        if (is_png && memcmp(bytes + at + 4, "eXIf", 4) == 0) {
            return orientation_in(bytes + at + 8, length);
        }
    }
    return 1;
}

static void stand_upright(Image *image, uint32_t orientation) {
    if (orientation < 2 || orientation > 8) {
        return;
    }
    bool swaps = orientation > 4;
    bool flips_x = orientation == 2 || orientation == 3 || orientation >= 7;
    bool flips_y = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const LtColor *stored = (const LtColor *)image->pixels;
    LtColor *upright = or_die(malloc((size_t)image->width * image->height * sizeof *upright));
    int width = swaps ? image->height : image->width, height = swaps ? image->width : image->height;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int column = swaps ? y : x, row = swaps ? x : y;
            upright[y * width + x] =
                stored[(flips_y ? image->height - 1 - row : row) * image->width +
                       (flips_x ? image->width - 1 - column : column)];
        }
    }
    free(image->pixels);
    *image = (Image){width, height, (uint8_t *)upright, .id = image->id, image->revision};
}

LtVec2 image_file_size(const uint8_t *bytes, size_t size) {
    int width = 0, height = 0;
    most_room = 0;
    if (!size || size > ASSET_MAX_BYTES ||
        !stbi_info_from_memory(bytes, (int)size, &width, &height, NULL) || width > IMAGE_MAX_SIDE ||
        abs(height) > IMAGE_MAX_SIDE) {
        return (LtVec2){0};
    }
    uint32_t orientation = orientation_of(bytes, size);
    return orientation > 4 && orientation <= 8 ? lt_vec2(abs(height), width)
                                               : lt_vec2(width, abs(height));
}

static const char *decode_plain(const uint8_t *bytes, size_t size, Image **image) {
    enum { DEEPEST_PIXEL = 8 };
    int width = 0, height = 0;
    most_room = 2 * size + (1 << 20);
    has_run_out = false;
    if (stbi_info_from_memory(bytes, (int)size, &width, &height, NULL) &&
        (width > IMAGE_MAX_SIDE || abs(height) > IMAGE_MAX_SIDE)) {
        return "is more than 8192 pixels wide or high; make it smaller";
    }
    most_room += 2 * (size_t)DEEPEST_PIXEL * (size_t)(abs(width) + 1) * (size_t)abs(height);
    uint8_t *pixels = stbi_load_from_memory(bytes, (int)size, &width, &height, NULL, 4);
    if (!pixels) {
        return has_run_out ? "unpacks to far more than its width and height need; export it again"
                           : "is not a whole PNG, JPEG, BMP or TGA picture; export it again";
    }
    *image = image_create(width, height, pixels);
    stand_upright(*image, orientation_of(bytes, size));
    return NULL;
}

static const char mark[4] = {'L', 'P', 'I', 'C'};

void imported_image_carry(Stream *stream, ImportedImage *imported) {
    ImageFrames *frames = &imported->frames;
    stream_bytes(stream, memcpy((char[sizeof mark]){0}, mark, sizeof mark), sizeof mark);
    STREAM_NUMBER(stream, imported->halvings, IMAGE_MOST_HALVINGS);
    STREAM_NUMBER(stream, imported->is_vector, 1);
    STREAM_PLAIN(stream, frames->frame_size);
    STREAM_NUMBER(stream, frames->frame_count, IMAGE_MAX_FRAMES);
    STREAM_EACH (stream, frames->clips, clip) {
        stream_text(stream, &clip->name);
        STREAM_NUMBER(stream, clip->once, 1);
        STREAM_EACH (stream, clip->frames, frame) {
            STREAM_NUMBER(stream, *frame, IMAGE_MAX_FRAMES);
        }
        STREAM_EACH (stream, clip->times, time) {
            STREAM_PLAIN(stream, *time);
        }
        stream_expect(stream,
                      clip->name && clip->frames.count && clip->frames.count == clip->times.count);
    }
    stream_span(stream, &imported->png, &imported->png_size);
}

static Image *with_fewer_pixels(Image *detailed, int halvings) {
    Image small = *detailed;
    for (int i = 0; i < halvings; i++) {
        Image half = pixels_halved(&small);
        free(i ? small.pixels : NULL);
        small = half;
    }
    Image *image = halvings ? image_create(small.width, small.height, small.pixels) : detailed;
    image->detailed = halvings ? detailed : NULL;
    return image;
}

const char *image_decode(const uint8_t *bytes, size_t size, Image **image) {
    if (size < sizeof mark || memcmp(bytes, mark, sizeof mark) != 0) {
        return decode_plain(bytes, size, image);
    }
    ImportedImage imported = {0};
    Stream stream = stream_reading(bytes, size);
    imported_image_carry(&stream, &imported);
    if (stream.has_failed || decode_plain(imported.png, imported.png_size, image)) {
        image_frames_free(&imported.frames);
        return "is not a picture that this game can read; export the game again";
    }
    *image = with_fewer_pixels(*image, imported.halvings);
    (*image)->is_vector = imported.is_vector;
    (*image)->frames = imported.frames;
    return NULL;
}
