// A palette item's quads, painted small.
#include "editor/ui/panels.h"

static void blend(guint8 *pixel, const guint8 *texel, LtColor tint) {
    const guint8 tints[] = {tint.r, tint.g, tint.b, 255};
    int alpha = texel[3] * tint.a / 255;
    for (int i = 0; i < 4; i++) {
        int own = i < 3 ? texel[i] * tints[i] / 255 : 255;
        pixel[i] = (guint8)((own * alpha + pixel[i] * (255 - alpha)) / 255);
    }
}

static void paint(const Quad *quad, View view, guint8 *pixels, int size) {
    static const guint8 white[] = {255, 255, 255, 255};
    const LtVec2 *at = quad->corners;
    Transform square = {at[1].x - at[0].x,
                        at[1].y - at[0].y,
                        at[3].x - at[0].x,
                        at[3].y - at[0].y,
                        {at[0].x, at[0].y}};
    const Image *image = quad->image;
    for (int i = 0; i < size * size; i++) {
        int column = i % size, row = i / size;
        Point share = transform_undo(&square, (Point){view.corner.x + (column + 0.5) / view.zoom,
                                                      view.corner.y + (row + 0.5) / view.zoom});
        int x = (int)(quad->source.x + share.x * quad->source.width);
        int y = (int)(quad->source.y + share.y * quad->source.height);
        if (share.x > 0 && share.x < 1 && share.y > 0 && share.y < 1 &&
            (!image || (x >= 0 && x < image->width && y >= 0 && y < image->height))) {
            blend(pixels + 4 * i,
                  image ? image->pixels + 4 * ((size_t)y * image->width + x) : white, quad->color);
        }
    }
}

// Paints what lies in `box`, and narrows that to what shows.
static guint8 *paint_all(const PaletteItem *item, Box *box, int size) {
    enum { MOST_QUADS = 1000 };
    double zoom = size / fmax(box->max[0] - box->min[0], box->max[1] - box->min[1]);
    zoom = zoom > 1 ? floor(zoom) : zoom;
    View view = {{(box->min[0] + box->max[0] - size / zoom) / 2,
                  (box->min[1] + box->max[1] - size / zoom) / 2},
                 zoom};
    guint8 *pixels = g_malloc0_n((gsize)size * size, 4);
    for (uint32_t i = 0; i < MIN(item->quads.count, MOST_QUADS); i++) {
        paint(&item->quads.items[i], view, pixels, size);
    }
    for (int i = 0, found = 0; i < size * size; i++) {
        int column = i % size, row = i / size;
        Box pixel = {{view.corner.x + column / zoom, view.corner.y + row / zoom},
                     {view.corner.x + (column + 1) / zoom, view.corner.y + (row + 1) / zoom}};
        if (pixels[4 * i + 3]) {
            *box = found++ ? box_union(*box, pixel) : pixel;
        }
    }
    return pixels;
}

GdkPaintable *palette_item_picture(const PaletteItem *item, int size) {
    Box box = item->box;
    bool is_3d = item->scenery.props.count;
    if (!is_3d && (!item->quads.count || !box_is_sound(&box))) {
        return NULL;
    }
    if (!is_3d) {
        g_free(paint_all(item, &box, size)); // A frame is often much larger than the figure in it.
    }
    guint8 *pixels = is_3d ? palette_paint_3d(&item->scenery, size) : paint_all(item, &box, size);
    g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, (gsize)size * size * 4);
    return GDK_PAINTABLE(gdk_memory_texture_new(size, size, GDK_MEMORY_R8G8B8A8_PREMULTIPLIED,
                                                bytes, (gsize)size * 4));
}
