#include "tools/import/picture/picture_import.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <string.h>

static bool has_at(const uint8_t *bytes, size_t size, size_t at, const char *mark) {
    return size >= at + strlen(mark) && memcmp(bytes + at, mark, strlen(mark)) == 0;
}

GBytes *picture_import(GBytes *content, const char **fault) {
    gsize size = 0;
    const uint8_t *bytes = g_bytes_get_data(content, &size);
    Sheet sheet = {0};
    *fault = has_at(bytes, size, 8, "WEBP")       ? read_webp(&sheet, bytes, size)
             : has_at(bytes, size, 4, "\xe0\xa5") ? read_aseprite(&sheet, bytes, size)
                                                  : read_svg(&sheet, bytes, size);
    if (*fault) {
        return NULL;
    }
    GdkPixbuf *pixbuf =
        gdk_pixbuf_new_from_data((guchar *)sheet.pixels, GDK_COLORSPACE_RGB, TRUE, 8, sheet.width,
                                 sheet.height, 4 * sheet.width, NULL, NULL);
    char *png = NULL;
    if (!gdk_pixbuf_save_to_buffer(pixbuf, &png, &size, "png", NULL, NULL)) {
        *fault = "cannot be imported, as gdk-pixbuf writes no PNG; install that library again";
        return NULL;
    }
    sheet.imported.png = (uint8_t *)png;
    sheet.imported.png_size = size;
    Stream stream = {0};
    imported_image_carry(&stream, &sheet.imported);
    return g_bytes_new_static(stream.written.items, stream.written.count);
}
