// Text, as quads. Its glyphs are made at the size that they have on the screen.
#include "runtime/assets/bitmap_font.h"
#include "runtime/assets/glyphs.h"
#include "runtime/draw/painter.h"
#include "runtime/draw/text/text_layout.h"

#include <stdio.h>

enum { LONGEST_TEXT = 4096, LARGEST_GLYPH = 768, LARGEST_SHIFTED = 48 };

// How the current space lies in the target.
typedef struct {
    double scale;         // The most of the list's pixels for one of that space's.
    double magnification; // The pixels of a glyph for one of that space's.
    bool is_exact;        // Those are the target's own.
} Raster;

static Raster raster_for(float size) {
    const Transform *t = &painter.from_current;
    double scale = fmax(hypot(t->xx, t->xy), hypot(t->yx, t->yy)), most = painter.density * scale;
    if (t->xy == 0 && t->yx == 0 && t->xx == t->yy && t->xx > 0 && size * most <= LARGEST_GLYPH) {
        return (Raster){scale, most, true};
    }
    // A few sizes serve for all, as it is to be filtered anyway.
    return (Raster){scale, fmin(exp2(ceil(log2(most) * 4) / 4), (double)LARGEST_GLYPH / size),
                    false};
}

LtVec2 lt_text_size_with(LtTextDraw style, const char *text) {
    const TextLayout *layout = text ? text_layout(&style, text) : NULL;
    return layout ? lt_vec2(layout->width, layout->line_height * (float)layout->lines.count)
                  : (LtVec2){0};
}

static void draw_bitmap(const BitmapFont *font, uint32_t index, float size, Point pen,
                        LtColor color) {
    const BitmapGlyph *glyph = &font->glyphs.items[index];
    double scale = (double)size / font->size;
    double x = pen.x + glyph->left * scale, y = pen.y + (glyph->top - font->base) * scale;
    if (glyph->width && glyph->height) {
        painter_add(&painter.from_current,
                    (Box){{x, y}, {x + glyph->width * scale, y + glyph->height * scale}},
                    font->pages.items[glyph->page].image,
                    (LtRect){glyph->x, glyph->y, glyph->width, glyph->height}, color);
    }
}

// `to_list` is from the glyph's pixels, with the pen at the origin.
static void add_glyph(const Glyph *glyph, const Transform *to_list, LtColor color,
                      Sampling sampling) {
    Point corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] =
            transform_apply(to_list, glyph->offset.x + (i == 1 || i == 2) * glyph->source.width,
                            glyph->offset.y + (i >= 2) * glyph->source.height);
    }
    if (glyph->page) {
        painter_add_corners(corners, glyph->page, glyph->source, color, sampling);
    }
}

static void draw_glyph(const PlacedGlyph *placed, float size, float grown, Point pen, Raster raster,
                       LtColor color) {
    GlyphRequest request = {placed->glyph, (float)(size * raster.magnification), 0,
                            (float)(grown * raster.magnification)};
    Transform to_list = {1 / raster.magnification, 0, 0, 1 / raster.magnification, pen};
    to_list = transform_join(&painter.from_current, &to_list);
    Box reach = box_grown(box_at(to_list.origin), 3 * size * raster.scale);
    if (!box_overlaps(&reach, &painter.bounds, 0)) {
        return;
    }
    if (raster.is_exact) { // A small glyph has a version for each quarter of a pixel.
        double steps =
            request.size <= LARGEST_SHIFTED && !font_metrics(placed->font).is_pixel_art ? 4 : 1;
        double x = round(to_list.origin.x * painter.density * steps) / steps;
        request.shift = (float)(x - floor(x));
        to_list.origin = (Point){floor(x) / painter.density,
                                 round(to_list.origin.y * painter.density) / painter.density};
    }
    Glyph glyph = glyph_of(placed->font, request);
    add_glyph(&glyph, &to_list, color,
              !raster.is_exact       ? SAMPLING_LINEAR
              : painter.density == 1 ? SAMPLING_GRID
                                     : SAMPLING_EXACT);
}

// Where a line starts, moved to the grid as a picture's corner would be.
static Point line_origin(const LtTextDraw *style, const TextLayout *layout, uint32_t index) {
    double share = style->align == LT_ALIGN_CENTER ? 0.5 : style->align == LT_ALIGN_RIGHT;
    Point origin = {style->position.x - floor(layout->lines.items[index].width * share),
                    style->position.y + index * (double)layout->line_height};
    const Transform *t = &painter.from_current;
    if (t->xy != 0 || t->yx != 0) {
        return origin;
    }
    Point in_list = transform_apply(t, origin.x, origin.y);
    return transform_undo(t, (Point){painter_snap(in_list.x), painter_snap(in_list.y)});
}

// An outline is the glyph moved each way by a pixel, or else grown by one, which suits curves
// better where that is several of the screen's. The last move is a slight shadow.
static void draw_outline(const PlacedGlyph *placed, float size, Point pen, Raster raster,
                         LtColor color) {
    static const LtVec2 shifts[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {1, 1}};
    const BitmapFont *bitmaps = font_bitmaps(placed->font);
    bool grows = raster.magnification > 1.25 && !font_metrics(placed->font).is_pixel_art;
    if (grows) {
        draw_glyph(placed, size, 1, pen, raster, color);
    }
    for (size_t i = grows ? COUNT_OF(shifts) - 1 : 0; i < COUNT_OF(shifts); i++) {
        Point moved = {pen.x + shifts[i].x, pen.y + shifts[i].y};
        bitmaps ? draw_bitmap(bitmaps, placed->glyph, size, moved, color)
                : draw_glyph(placed, size, 0, moved, raster, color);
    }
}

static void draw_lines(const LtTextDraw *style, const TextLayout *layout, bool outlines) {
    Raster raster = raster_for(layout->size);
    for (uint32_t index = 0; raster.magnification > 0 && index < layout->lines.count; index++) {
        const TextLine *line = &layout->lines.items[index];
        Point origin = line_origin(style, layout, index);
        for (uint32_t i = line->first; i < line->first + line->count; i++) {
            const PlacedGlyph *placed = &layout->glyphs.items[i];
            Point pen = {origin.x + placed->pen.x, origin.y + placed->pen.y};
            LtColor color = placed->has_color
                                ? lt_color_fade(placed->color, style->color.a / 255.0f)
                                : style->color;
            if (outlines) {
                draw_outline(placed, layout->size, pen, raster, style->outline);
            } else if (font_bitmaps(placed->font)) {
                draw_bitmap(font_bitmaps(placed->font), placed->glyph, layout->size, pen, color);
            } else {
                draw_glyph(placed, layout->size, 0, pen, raster, color);
            }
        }
    }
}

static uint32_t add_box_around(const LtTextDraw *style, const TextLayout *layout) {
    double share = style->align == LT_ALIGN_CENTER ? 0.5 : style->align == LT_ALIGN_RIGHT;
    Transform square = {fmax(layout->width, 1),
                        0,
                        0,
                        layout->line_height * (double)layout->lines.count,
                        {style->position.x - layout->width * share, style->position.y}};
    square = transform_join(&painter.from_current, &square);
    vec_push(painter.list->clips, (Clip){.to_square = transform_inverse(&square)});
    return painter.list->clips.count;
}

void lt_draw_text_with(LtTextDraw style, const char *format, ...) {
    if (!painter_is_open()) {
        return;
    }
    char text[LONGEST_TEXT];
    WITH_ARGS(format, vsnprintf(text, sizeof text, format, args));
    const TextLayout *layout = text_layout(&style, text);
    if (!(layout->size > 0)) {
        return;
    }
    if (materials_at(&painter.list->materials, painter.state.material)->shader) {
        painter.state.box = add_box_around(&style, layout);
    }
    if (style.outline.a) {
        draw_lines(&style, layout, true);
    }
    draw_lines(&style, layout, false);
    painter.state.box = 0;
}
