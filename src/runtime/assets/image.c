#include "runtime/assets/image.h"

#include "runtime/base/log.h"

#include <stdlib.h>

Image *image_create(int width, int height, uint8_t *pixels) {
    static _Atomic uint32_t last_id;
    Image *image = or_die(malloc(sizeof *image));
    *image = (Image){width, height, pixels, .id = ++last_id, .revision = 1};
    return image;
}

void image_frames_free(ImageFrames *frames) {
    VEC_EACH (frames->clips, clip) {
        vec_free(clip->frames);
        vec_free(clip->times);
    }
    vec_free(frames->clips);
}

void image_free(Image *image) {
    if (image->detailed) {
        image_free(image->detailed);
    }
    image_frames_free(&image->frames);
    free(image->pixels);
    free(image);
}

void image_replace(Image *old, Image *fresh) {
    Image before = *old;
    *old = *fresh;
    old->id = before.id;
    old->revision = before.revision + 1;
    *fresh = before;
    image_free(fresh);
}

static LtRect frame_of(LtRect region, LtVec2 size, int frame, int *count) {
    size = (LtVec2){size.x >= 1 && size.x < region.width ? size.x : region.width,
                    size.y >= 1 && size.y < region.height ? size.y : region.height};
    if (frame == 0 && *count) {
        return (LtRect){region.x, region.y, size.x, size.y};
    }
    int columns = (int)(region.width / size.x);
    *count = *count ? *count : columns * (int)(region.height / size.y);
    frame = (frame % *count + *count) % *count;
    int row = frame / columns;
    return (LtRect){region.x + frame % columns * size.x, region.y + row * size.y, size.x, size.y};
}

static bool uses_own_frames(const Image *image, LtVec2 size) {
    return image->frames.frame_count && size.x == 0 && size.y == 0;
}

int image_frame_count(const Image *image, LtVec2 size) {
    int count = uses_own_frames(image, size) ? image->frames.frame_count : 0;
    frame_of((LtRect){0, 0, image->width, image->height}, size, 0, &count);
    return count;
}

LtRect image_frame(const Image *image, LtVec2 size, int frame) {
    bool is_own = uses_own_frames(image, size);
    return frame_of((LtRect){0, 0, image->width, image->height},
                    is_own ? image->frames.frame_size : size, frame,
                    &(int){is_own ? image->frames.frame_count : frame == 0});
}

LtRect image_frame_in(const Image *image, LtRect region, LtVec2 size, int frame) {
    if (region.x == 0 && region.y == 0 && region.width == 0 && region.height == 0) {
        return image_frame(image, size, frame);
    }
    float x = fminf(fmaxf(region.x, 0), image->width), y = fminf(fmaxf(region.y, 0), image->height);
    region = (LtRect){x, y, fminf(region.width > 0 ? region.width : INFINITY, image->width - x),
                      fminf(region.height > 0 ? region.height : INFINITY, image->height - y)};
    return region.width > 0 && region.height > 0 ? frame_of(region, size, frame, &(int){0})
                                                 : (LtRect){0};
}
