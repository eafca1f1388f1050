#include "support/picture.h"

#include "runtime/assets/assets.h"
#include "runtime/assets/image_file.h"

#include <string.h>

#include <stb/stb_image_write.h>

Picture picture_read(const char *path) {
    static GSList *kept;
    g_autofree char *bytes = NULL;
    gsize size = 0;
    Image *image = NULL;
    assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    assert_null(image_decode((const uint8_t *)bytes, size, &image));
    uint8_t *rgb = g_malloc(3 * (size_t)image->width * image->height);
    for (int i = 0; i < image->width * image->height; i++) {
        memcpy(rgb + 3 * i, image->pixels + 4 * i, 3);
    }
    Picture picture = {image->width, image->height, rgb};
    image_free(image);
    kept = g_slist_prepend(kept, (void *)picture.rgb);
    return picture;
}

uint32_t picture_at(Picture picture, int x, int y) {
    assert_in_range(x, 0, picture.width - 1);
    assert_in_range(y, 0, picture.height - 1);
    const uint8_t *pixel = picture.rgb + 3 * ((size_t)y * picture.width + x);
    return (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

int picture_count_in(Picture picture, uint32_t color, int x, int y, int width, int height) {
    int count = 0;
    for (int row = y; row < y + height; row++) {
        for (int column = x; column < x + width; column++) {
            count += picture_at(picture, column, row) == color;
        }
    }
    return count;
}

int picture_count(Picture picture, uint32_t color) {
    return picture_count_in(picture, color, 0, 0, picture.width, picture.height);
}

void picture_write(const char *folder, const char *name, const char *rows) {
    g_autoptr(GByteArray) pixels = g_byte_array_new();
    for (const char *at = rows; *at; at++) {
        uint8_t pixel[] = {strchr("rmyw", *at) ? 255 : 0, strchr("gycw", *at) ? 255 : 0,
                           strchr("bmcw", *at) ? 255 : 0, *at == '.' ? 0 : 255};
        g_byte_array_append(pixels, pixel, *at == '/' ? 0 : 4);
    }
    int width = (int)strcspn(rows, "/");
    stbi_flip_vertically_on_write(0);
    assert_true(stbi_write_png(write_file(folder, name, ""), width, (int)pixels->len / 4 / width, 4,
                               pixels->data, 0));
}
