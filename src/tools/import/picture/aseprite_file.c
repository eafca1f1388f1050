#include "tools/import/picture/aseprite_file.h"

#include "runtime/assets/image.h"
#include "runtime/base/text.h"
#include "tools/import/import.h"

#include <string.h>
#include <zlib.h>

enum { HAS_LAYER_OPACITY = 1, HAS_GROUP_OPACITY = 2 };
enum { PALETTE_SIZE = 256 };

typedef struct {
    AseFile *file;
    uint32_t flags;
    LtColor *palette;
    bool has_new_palette;
    VEC(AseLayer) groups; // The last layer at each depth.
} Reader;

// Little-endian.
static uint32_t number(Stream *in, size_t size) {
    uint32_t value = 0;
    stream_bytes(in, &value, size);
    return value;
}

static Stream part_of(Stream *in, size_t size) {
    bool is_there = stream_expect(in, size <= (size_t)(in->end - in->at));
    Stream part = stream_reading(in->at, is_there ? size : 0);
    in->at += is_there ? size : 0;
    return part;
}

static const char *text(Stream *in) {
    Stream own = part_of(in, number(in, 2));
    g_autofree char *valid = g_utf8_make_valid((const char *)own.at, own.end - own.at);
    return text_intern(valid);
}

// Takes the rest of the chunk.
static const uint8_t *unpack(Stream *in, uint64_t size) {
    uLongf got = size;
    uint8_t *bytes = stream_expect(in, size <= ASSET_MAX_BYTES) ? g_malloc(size + 1) : NULL;
    stream_expect(in, bytes && uncompress(bytes, &got, in->at, (uLong)(in->end - in->at)) == Z_OK &&
                          got == size);
    return bytes;
}

static void read_layer(Reader *reader, Stream *in) {
    enum { VISIBLE = 1, BACKGROUND = 8, REFERENCE = 64, GROUP = 1, TILE_MAP = 2 };
    uint32_t flags = number(in, 2), type = number(in, 2);
    AseLayer layer = {flags & VISIBLE && !(flags & REFERENCE), flags & BACKGROUND,
                      .depth = (int)number(in, 2)};
    part_of(in, 4);
    layer.blend = (int)number(in, 2);
    float opacity = (float)(number(in, 4) & 255) / 255;
    bool has_opacity = reader->flags & (type == GROUP ? HAS_GROUP_OPACITY : HAS_LAYER_OPACITY);
    const char *name = text(in);
    layer.opacity = has_opacity ? opacity : 1;
    layer.tileset = type == TILE_MAP ? number(in, 4) : 0;
    if (type == GROUP && has_opacity && (layer.blend || opacity < 1)) {
        report_warning(
            "the group '%s' gives its opacity to each of its layers, and its blend mode is "
            "left out; flatten it",
            name);
    }
    if (stream_expect(in, (uint32_t)layer.depth <= reader->groups.count) && layer.depth &&
        reader->groups.items) {
        layer.is_shown &= reader->groups.items[layer.depth - 1].is_shown;
        layer.opacity *= reader->groups.items[layer.depth - 1].opacity;
    }
    reader->groups.count = MIN((uint32_t)layer.depth, reader->groups.count);
    vec_push(reader->groups, layer);
    vec_push(reader->file->layers, layer);
}

static void read_cel(const Reader *reader, Stream *in, AseFrame *frame) {
    enum { RAW, LINKED, PACKED, TILE_MAP };
    const AseFile *file = reader->file;
    AseCel cel = {.layer = (int)number(in, 2)};
    cel.x = (int16_t)number(in, 2);
    cel.y = (int16_t)number(in, 2);
    cel.opacity = (float)number(in, 1) / 255;
    uint32_t type = number(in, 2);
    cel.z = (int16_t)number(in, 2);
    part_of(in, 5);
    if (!stream_expect(in, (uint32_t)cel.layer < file->layers.count && type <= TILE_MAP) ||
        !file->layers.items[cel.layer].is_shown) {
        return;
    }
    if (type == LINKED) {
        uint32_t from = number(in, 2);
        const AseCel *linked = from < file->frames.count ? vec_find(file->frames.items[from].cels,
                                                                    each, each->layer == cel.layer)
                                                         : NULL;
        if (linked) {
            vec_push(frame->cels, *linked);
            frame->cels.items[frame->cels.count - 1].z = cel.z;
        }
        return;
    }
    cel.width = (int)number(in, 2);
    cel.height = (int)number(in, 2);
    cel.is_tile_map = type == TILE_MAP;
    if (cel.is_tile_map) {
        stream_expect(in, number(in, 2) == 32);
        STREAM_PLAIN(in, cel.tile_masks);
        part_of(in, 10);
    }
    uint64_t size = (uint64_t)cel.width * cel.height * (cel.is_tile_map ? 4 : file->pixel_size);
    cel.data = type == RAW ? part_of(in, size).at : unpack(in, size);
    vec_push(frame->cels, cel);
}

static void read_tags(AseFile *file, Stream *in, int frame_count) {
    enum { REVERSED = 1, TURNS_BACK = 2 };
    uint32_t count = number(in, 2);
    part_of(in, 8);
    for (uint32_t i = 0; i < count && !in->has_failed; i++) {
        AseTag tag = {.first = (int)number(in, 2)};
        tag.last = (int)number(in, 2);
        uint32_t direction = number(in, 1);
        tag.repeat = (int)number(in, 2);
        part_of(in, 10);
        tag.name = text(in);
        tag.is_reversed = direction & REVERSED;
        tag.turns_back = direction & TURNS_BACK;
        tag.last = MIN(tag.last, frame_count - 1);
        if (tag.first <= tag.last) {
            vec_push(file->tags, tag);
        }
    }
}

// A frame may change the palette, for itself and those after it.
static void read_palette(Reader *reader, Stream *in) {
    reader->palette = g_memdup2(reader->palette, PALETTE_SIZE * sizeof(LtColor));
    reader->has_new_palette = true;
    part_of(in, 4);
    uint32_t first = number(in, 4), last = number(in, 4);
    part_of(in, 8);
    for (uint32_t i = first; i <= last && i < PALETTE_SIZE; i++) {
        bool is_named = number(in, 2) & 1;
        STREAM_PLAIN(in, reader->palette[i]);
        part_of(in, is_named ? number(in, 2) : 0);
    }
}

static void read_old_palette(Reader *reader, Stream *in, int most) {
    reader->palette = g_memdup2(reader->palette, PALETTE_SIZE * sizeof(LtColor));
    for (uint32_t packets = number(in, 2), at = 0; packets && !in->has_failed; packets--) {
        at += number(in, 1);
        for (uint32_t count = (number(in, 1) - 1) % PALETTE_SIZE + 1; count; count--) {
            uint8_t parts[3];
            STREAM_PLAIN(in, parts);
            reader->palette[at++ % PALETTE_SIZE] =
                (LtColor){parts[0] * 255 / most, parts[1] * 255 / most, parts[2] * 255 / most, 255};
        }
    }
}

static void read_tileset(AseFile *file, Stream *in) {
    enum { IS_LINKED = 1, IS_HERE = 2 };
    AseTileset tileset = {.id = number(in, 4)};
    uint32_t flags = number(in, 4);
    tileset.count = number(in, 4);
    tileset.width = (int)number(in, 2);
    tileset.height = (int)number(in, 2);
    part_of(in, 16);
    const char *name = text(in);
    part_of(in, flags & IS_LINKED ? 8 : 0);
    if (!(flags & IS_HERE)) {
        report_warning("its tileset '%s' is in another file, and is left out; embed it", name);
        return;
    }
    part_of(in, 4);
    stream_expect(in, tileset.count <= ASSET_MAX_BYTES);
    tileset.pixels =
        unpack(in, (uint64_t)tileset.width * tileset.height * file->pixel_size * tileset.count);
    vec_push(file->tilesets, tileset);
}

static void read_chunk(Reader *reader, Stream *in, AseFrame *frame, int frame_count) {
    enum {
        OLD_PALETTE = 4,
        OLDER_PALETTE = 0x11,
        LAYER = 0x2004,
        CEL,
        TAGS = 0x2018,
        PALETTE,
        TILESET = 0x2023
    };
    uint32_t type = number(in, 2);
    if (type == LAYER) {
        read_layer(reader, in);
    } else if (type == CEL) {
        read_cel(reader, in, frame);
    } else if (type == TAGS) {
        read_tags(reader->file, in, frame_count);
    } else if (type == PALETTE) {
        read_palette(reader, in);
    } else if (type == TILESET) {
        read_tileset(reader->file, in);
    } else if ((type == OLD_PALETTE || type == OLDER_PALETTE) && !reader->has_new_palette) {
        read_old_palette(reader, in, type == OLD_PALETTE ? 255 : 63);
    }
}

// A frame's or a chunk's size counts the four bytes that give it.
static Stream sized_part(Stream *in) {
    uint32_t size = number(in, 4);
    return part_of(in, stream_expect(in, size >= 4) ? size - 4 : 0);
}

static bool read_frame(Reader *reader, Stream in, int frame_count) {
    stream_expect(&in, number(&in, 2) == 0xf1fa);
    uint32_t old_count = number(&in, 2);
    AseFrame frame = {.seconds = (float)(number(&in, 4) & 0xffff) / 1000};
    uint32_t count = number(&in, 4);
    for (count = count ? count : old_count; count && !in.has_failed; count--) {
        Stream chunk = sized_part(&in);
        read_chunk(reader, &chunk, &frame, frame_count);
        stream_expect(&in, !chunk.has_failed);
    }
    frame.palette = reader->palette;
    vec_push(reader->file->frames, frame);
    return !in.has_failed;
}

bool aseprite_file_read(AseFile *file, const uint8_t *bytes, size_t size) {
    static LtColor no_palette[PALETTE_SIZE];
    Stream in = stream_reading(bytes, size), head = part_of(&in, 128);
    part_of(&head, 6);
    int frame_count = (int)number(&head, 2);
    file->width = (int)number(&head, 2);
    file->height = (int)number(&head, 2);
    file->pixel_size = (int)number(&head, 2) / 8;
    Reader reader = {file, number(&head, 4), .palette = no_palette};
    part_of(&head, 10);
    file->transparent_index = (int)number(&head, 1);
    bool ok = file->pixel_size == 1 || file->pixel_size == 2 || file->pixel_size == 4;
    for (int i = 0; ok && i < frame_count; i++) {
        ok = read_frame(&reader, sized_part(&in), frame_count);
    }
    vec_free(reader.groups);
    return ok;
}
