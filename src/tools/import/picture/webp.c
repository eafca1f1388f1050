// A still picture is an animation of one frame.
#include "tools/import/picture/picture_import.h"

#include <string.h>
#include <webp/decode.h>
#include <webp/demux.h>

const char *read_webp(Sheet *sheet, const uint8_t *bytes, size_t size) {
    static const char damaged[] = "is not a whole WebP picture; export it again";
    int width = 0, height = 0;
    if (WebPGetInfo(bytes, size, &width, &height) && MAX(width, height) > IMAGE_MAX_SIDE) {
        return sheet_open(sheet, width, height, 1); // Before the decoder makes room for it.
    }
    WebPAnimDecoder *decoder = WebPAnimDecoderNew(&(WebPData){bytes, size}, NULL);
    WebPAnimInfo info;
    if (!decoder || !WebPAnimDecoderGetInfo(decoder, &info)) {
        return damaged;
    }
    const char *fault =
        sheet_open(sheet, (int)info.canvas_width, (int)info.canvas_height, (int)info.frame_count);
    SCOPED_VEC VEC(float) times = {0};
    for (int frame = 0, began = 0, ends = 0; !fault && frame < (int)info.frame_count;
         frame++, began = ends) {
        uint8_t *pixels = NULL;
        if (!WebPAnimDecoderGetNext(decoder, &pixels, &ends)) {
            return damaged;
        }
        for (size_t y = 0; y < info.canvas_height; y++) {
            memcpy(sheet_frame(sheet, frame) + y * sheet->width, pixels + 4 * y * info.canvas_width,
                   4 * (size_t)info.canvas_width);
        }
        vec_push(times, (float)(ends - began) / 1000);
    }
    if (times.count > 1) {
        sheet_add_default_clip(sheet, times.items);
    }
    return fault;
}
