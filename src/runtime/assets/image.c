#include "runtime/assets/assets.h"
#include "runtime/base/log.h"

#include <stdlib.h>

Image *image_create(int width, int height, uint8_t *pixels) {
    static uint32_t last_id;
    Image *image = or_die(malloc(sizeof *image));
    *image = (Image){width, height, pixels, ++last_id, 1};
    return image;
}

void image_free(Image *image) {
    free(image->pixels);
    free(image);
}

static LtVec2 frame_size(const Image *image, LtVec2 size) {
    return (LtVec2){size.x >= 1 && size.x < image->width ? size.x : image->width,
                    size.y >= 1 && size.y < image->height ? size.y : image->height};
}

int image_frame_count(const Image *image, LtVec2 size) {
    size = frame_size(image, size);
    return (int)(image->width / size.x) * (int)(image->height / size.y);
}

LtRect image_frame(const Image *image, LtVec2 size, int frame) {
    size = frame_size(image, size);
    if (frame == 0) {
        return (LtRect){0, 0, size.x, size.y};
    }
    int columns = (int)(image->width / size.x), count = image_frame_count(image, size);
    frame = (frame % count + count) % count;
    int row = frame / columns;
    return (LtRect){frame % columns * size.x, row * size.y, size.x, size.y};
}
