#include "assets/assets.h"
#include "core/log.h"

#include <stdlib.h>

#include <stb/stb_image.h>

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

const char *image_decode(const uint8_t *bytes, size_t size, Image **image) {
    int width = 0, height = 0;
    if (stbi_info_from_memory(bytes, (int)size, &width, &height, NULL) &&
        (width > IMAGE_MAX_SIDE || height > IMAGE_MAX_SIDE)) {
        return "is more than 8192 pixels wide or high; make it smaller";
    }
    uint8_t *pixels = stbi_load_from_memory(bytes, (int)size, &width, &height, NULL, 4);
    if (!pixels) {
        return "is not a whole PNG, JPEG, BMP or TGA picture; export it again";
    }
    *image = image_create(width, height, pixels);
    return NULL;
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
