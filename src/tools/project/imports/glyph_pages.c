#include "tools/project/imports/import_job.h"

#include <stb/stb_image_write.h>

static void put_bytes(void *stream, void *bytes, int size) {
    stream_bytes(stream, bytes, (size_t)size);
}

uint8_t *glyph_page_encode(const LtColor *pixels, int width, int height, size_t *size) {
    Stream out = {0};
    stbi_flip_vertically_on_write(false);
    stbi_write_png_to_func(put_bytes, &out, width, height, 4, pixels, 0);
    *size = out.written.count;
    return out.written.items;
}
