// It is drawn with several pixels for each of its own, so that it stays sharp when it is enlarged.
#include "tools/import/picture/picture_import.h"

#include <librsvg/rsvg.h>

static int halvings_for(double side) {
    return side <= 64 ? 3 : side <= 512 ? 2 : side <= 2048 ? 1 : 0;
}

// Cairo's colours are multiplied by their alpha.
static LtColor straight(uint32_t argb) {
    uint32_t alpha = argb >> 24, parts[3];
    for (int i = 0; i < 3; i++) {
        parts[i] = alpha ? ((argb >> (16 - 8 * i) & 255) * 255 + alpha / 2) / alpha : 0;
    }
    return (LtColor){parts[0], parts[1], parts[2], alpha};
}

static bool find_size(RsvgHandle *svg, double *width, double *height) {
    gboolean has_box = FALSE;
    RsvgRectangle box = {0};
    rsvg_handle_set_dpi(svg, 96);
    rsvg_handle_get_intrinsic_dimensions(svg, NULL, NULL, NULL, NULL, &has_box, &box);
    if (!rsvg_handle_get_intrinsic_size_in_pixels(svg, width, height)) {
        *width = box.width;
        *height = box.height;
    }
    *width = ceil(fmin(*width, IMAGE_MAX_SIDE + 1) - 0.01);
    *height = ceil(fmin(*height, IMAGE_MAX_SIDE + 1) - 0.01);
    return *width >= 1 && *height >= 1;
}

const char *read_svg(Sheet *sheet, const uint8_t *bytes, size_t size) {
    GError *error = NULL;
    RsvgHandle *svg = rsvg_handle_new_from_data(bytes, size, &error); // It may read no other file.
    double width = 0, height = 0;
    if (svg && !find_size(svg, &width, &height)) {
        return "has no size; give its <svg> a width and a height, or a viewBox";
    }
    int halvings = halvings_for(fmax(width, height));
    const char *fault =
        svg ? sheet_open(sheet, (int)width << halvings, (int)height << halvings, 1) : NULL;
    if (svg && !fault) {
        cairo_surface_t *surface =
            cairo_image_surface_create_for_data((unsigned char *)sheet->pixels, CAIRO_FORMAT_ARGB32,
                                                sheet->width, sheet->height, 4 * sheet->width);
        cairo_t *cairo = cairo_create(surface);
        cairo_scale(cairo, 1 << halvings, 1 << halvings);
        rsvg_handle_render_document(svg, cairo, &(RsvgRectangle){0, 0, width, height}, &error);
        cairo_surface_flush(surface);
    }
    if (fault || error) {
        return fault ? fault
                     : g_strdup_printf("is not a whole SVG picture (%.200s); export it again",
                                       g_strstrip(error->message));
    }
    for (size_t i = 0; i < (size_t)sheet->width * sheet->height; i++) {
        uint32_t argb = 0;
        memcpy(&argb, &sheet->pixels[i], sizeof argb);
        sheet->pixels[i] = straight(argb);
    }
    if (g_regex_match_simple("<image\\b[^>]*href\\s*=\\s*[\"'](?!data:)", (const char *)bytes,
                             G_REGEX_RAW, 0)) {
        report_warning("the pictures that it links to are left out; embed them");
    }
    sheet->imported.halvings = halvings;
    sheet->imported.is_vector = true;
    return NULL;
}
