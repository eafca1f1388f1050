#include "tools/import/picture/picture_import.h"

#include "runtime/base/text.h"

const char *sheet_open(Sheet *sheet, int frame_width, int frame_height, int frame_count) {
    if (frame_width > IMAGE_MAX_SIDE || frame_height > IMAGE_MAX_SIDE) {
        return "is more than 8192 pixels wide or high; make it smaller";
    }
    if (frame_width < 1 || frame_height < 1 || frame_count < 1) {
        return "has no pixels; export it again";
    }
    int square = (int)ceil(sqrt((double)frame_count * frame_height / frame_width));
    int columns = MIN(MIN(square, frame_count), IMAGE_MAX_SIDE / frame_width);
    int rows = (frame_count - 1) / columns + 1;
    if (frame_count > IMAGE_MAX_FRAMES || rows > IMAGE_MAX_SIDE / frame_height) {
        return "has more frames than fit in 8192 by 8192 pixels; split it, or make it smaller";
    }
    sheet->width = columns * frame_width;
    sheet->height = rows * frame_height;
    sheet->pixels = g_new0(LtColor, (size_t)sheet->width * sheet->height);
    if (frame_count > 1) {
        sheet->imported.frames.frame_size = lt_vec2((float)frame_width, (float)frame_height);
        sheet->imported.frames.frame_count = frame_count;
    }
    return NULL;
}

LtColor *sheet_frame(const Sheet *sheet, int frame) {
    Image image = {sheet->width, sheet->height, .frames = sheet->imported.frames};
    LtRect place = image_frame(&image, (LtVec2){0}, frame);
    return sheet->pixels + (size_t)place.y * sheet->width + (size_t)place.x;
}

void sheet_add_default_clip(Sheet *sheet, const float *times) {
    ImageClip clip = {.name = text_intern("default")};
    for (int i = 0; i < MAX(sheet->imported.frames.frame_count, 1); i++) {
        vec_push(clip.frames, i);
        vec_push(clip.times, times[i]);
    }
    vec_push(sheet->imported.frames.clips, clip);
}
