// Text, as quads.
#include "assets/font.h"
#include "core/text.h"
#include "world/canvas.h"

#include <stdarg.h>
#include <stdio.h>

enum { DEFAULT_SIZE = 16, LONGEST_TEXT = 4096, TAB_SPACES = 4 };

typedef struct {
    Font *font;
    int size;
} Face;

static Face face_of(LtTextDraw style) {
    Font *font = asset_font(style.font);
    float size = style.size > 0 ? lt_clamp(style.size, 1, FONT_MAX_SIZE) : DEFAULT_SIZE;
    return (Face){font ? font : font_built_in(), (int)lroundf(size)};
}

static Glyph next_glyph(Face face, const char **text) {
    uint32_t character = text_next_char(text);
    Glyph glyph = font_glyph(face.font, face.size, character < ' ' ? ' ' : character);
    glyph.advance *= character == '\t' ? TAB_SPACES : character >= ' ';
    return glyph;
}

// Measures up to the end of the line, and leaves `text` there.
static float measure_line(Face face, const char **text) {
    float width = 0;
    while (**text && **text != '\n') {
        width += next_glyph(face, text).advance;
    }
    return width;
}

LtVec2 lt_text_size(LtTextDraw style, const char *text) {
    Face face = face_of(style);
    LtVec2 size = {0};
    for (bool more = text != NULL; more; more = *text++ != '\0') {
        size.x = fmaxf(size.x, measure_line(face, &text));
        size.y += font_metrics(face.font, face.size).line_height;
    }
    return size;
}

static void draw_line(Face face, const char *text, const char *end, Point pen, LtColor color) {
    while (text < end) {
        Glyph glyph = next_glyph(face, &text);
        if (glyph.page) {
            double x = pen.x + glyph.offset.x, y = pen.y + glyph.offset.y;
            Box area = {{x, y}, {x + glyph.source.width, y + glyph.source.height}};
            canvas_add(&canvas.from_current, area, glyph.page, glyph.source, color);
        }
        pen.x += glyph.advance;
    }
}

void lt_draw_text(LtTextDraw style, const char *format, ...) {
    if (!canvas_is_open()) {
        return;
    }
    char text[LONGEST_TEXT];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);

    Face face = face_of(style);
    FontMetrics metrics = font_metrics(face.font, face.size);
    double share = style.align == LT_ALIGN_CENTER ? 0.5 : style.align == LT_ALIGN_RIGHT;
    double baseline = style.position.y + metrics.ascent;
    for (const char *line = text, *end = text; *end; line = end + 1) {
        end = line;
        double left = style.position.x - floor(measure_line(face, &end) * share);
        draw_line(face, line, end, (Point){left, baseline}, color_or_white(style.color));
        baseline += metrics.line_height;
    }
}
