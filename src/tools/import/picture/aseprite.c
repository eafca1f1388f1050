// An Aseprite file's visible layers, flattened frame by frame; and its tags, as clips.
#include "tools/import/picture/aseprite_file.h"
#include "tools/import/picture/layer_blend.h"
#include "tools/import/picture/picture_import.h"

#include <string.h>

enum { LONGEST_CLIP = 1 << 16 };

// Where a cel's pixels go.
typedef struct {
    const AseFile *file;
    const AseFrame *frame;
    const AseCel *cel;
    LtColor *pixels;
    size_t row_length;
} Brush;

static void paint(const Brush *brush, int64_t x, int64_t y, const uint8_t *from, size_t index) {
    const AseFile *file = brush->file;
    const AseLayer *layer = &file->layers.items[brush->cel->layer];
    x += brush->cel->x;
    y += brush->cel->y;
    if (x < 0 || y < 0 || x >= file->width || y >= file->height) {
        return;
    }
    const uint8_t *at = from + index * file->pixel_size;
    bool is_clear = *at == file->transparent_index && !layer->is_background;
    LtColor color = file->pixel_size == 4   ? (LtColor){at[0], at[1], at[2], at[3]}
                    : file->pixel_size == 2 ? (LtColor){at[0], at[0], at[0], at[1]}
                    : is_clear              ? (LtColor){0}
                                            : brush->frame->palette[*at];
    LtColor *under = &brush->pixels[y * brush->row_length + x];
    *under = layer_blend(*under, color, layer->opacity * brush->cel->opacity, layer->blend);
}

static void paint_tile(const Brush *brush, const AseTileset *tileset, int column, int row) {
    const uint32_t *masks = brush->cel->tile_masks;
    int width = tileset->width, height = tileset->height;
    uint32_t tile = 0;
    memcpy(&tile, brush->cel->data + sizeof tile * ((size_t)row * brush->cel->width + column),
           sizeof tile);
    for (int y = 0; (tile & masks[0]) < tileset->count && y < height; y++) {
        for (int x = 0; x < width; x++) {
            int across = tile & masks[1] ? width - 1 - x : x,
                down = tile & masks[2] ? height - 1 - y : y;
            size_t within = tile & masks[3] && width == height ? (size_t)across * width + down
                                                               : (size_t)down * width + across;
            paint(brush, (int64_t)column * width + x, (int64_t)row * height + y, tileset->pixels,
                  (size_t)(tile & masks[0]) * width * height + within);
        }
    }
}

static void paint_cel(const Brush *brush) {
    const AseCel *cel = brush->cel;
    const AseTileset *tileset = vec_find(brush->file->tilesets, each,
                                         each->id == brush->file->layers.items[cel->layer].tileset);
    for (int y = 0; y < cel->height; y++) {
        for (int x = 0; x < cel->width; x++) {
            if (!cel->is_tile_map) {
                paint(brush, x, y, cel->data, (size_t)y * cel->width + x);
            } else if (tileset) {
                paint_tile(brush, tileset, x, y);
            }
        }
    }
}

// A cel's z moves it past so many layers.
static int compare_cels(const void *left, const void *right) {
    const AseCel *a = left, *b = right;
    return COMPARE(a->layer + a->z, b->layer + b->z) ?: COMPARE(a->z, b->z);
}

// Where it turns back, the frame at the turn is shown once. Each way counts as one of its repeats.
static ImageClip clip_of(const AseFile *file, const AseTag *tag) {
    ImageClip clip = {tag->name, .once = tag->repeat > 0};
    int length = tag->last - tag->first + 1, ways = tag->repeat ? tag->repeat : 1 + tag->turns_back;
    for (int way = 0; way < ways && clip.frames.count < LONGEST_CLIP; way++) {
        bool is_back = tag->turns_back && way % 2;
        for (int i = tag->turns_back && way; i < length - (is_back && !tag->repeat); i++) {
            int frame = is_back != tag->is_reversed ? tag->last - i : tag->first + i;
            vec_push(clip.frames, frame);
            vec_push(clip.times, file->frames.items[frame].seconds);
        }
    }
    return clip;
}

const char *read_aseprite(Sheet *sheet, const uint8_t *bytes, size_t size) {
    AseFile file = {0};
    if (!aseprite_file_read(&file, bytes, size)) {
        return "is not a whole Aseprite file; save it again";
    }
    const char *fault = sheet_open(sheet, file.width, file.height, (int)file.frames.count);
    if (fault) {
        return fault;
    }
    SCOPED_VEC VEC(float) times = {0};
    VEC_EACH (file.frames, frame) {
        vec_sort(frame->cels, compare_cels);
        VEC_EACH (frame->cels, cel) {
            paint_cel(
                &(Brush){&file, frame, cel, sheet_frame(sheet, (int)times.count), sheet->width});
        }
        vec_push(times, frame->seconds);
    }
    VEC_EACH (file.tags, tag) {
        vec_push(sheet->imported.frames.clips, clip_of(&file, tag));
    }
    if (!file.tags.count) {
        sheet_add_default_clip(sheet, times.items);
    }
    return NULL;
}
