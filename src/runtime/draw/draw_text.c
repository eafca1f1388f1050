// Text, as quads.
#include "runtime/assets/glyphs.h"
#include "runtime/draw/canvas.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_TEXT = 4096, TAB_SPACES = 4 };

typedef struct {
    Font *font;
    int size;
} Face;

static Face face_of(LtTextDraw style) {
    Font *font = asset_font(style.font);
    float size = style.size > 0 ? fminf(style.size, FONT_MAX_SIZE) : 0;
    return (Face){font ? font : font_built_in(), (int)lroundf(size)};
}

static float widths_of(uint32_t character) {
    return character == '\t' ? TAB_SPACES : character >= ' ';
}

static float next_advance(Face face, const char **text) {
    uint32_t character = text_next_char(text);
    return font_advance(face.font, face.size, character < ' ' ? ' ' : character) *
           widths_of(character);
}

static Glyph next_glyph(Face face, const char **text) {
    uint32_t character = text_next_char(text);
    Glyph glyph = glyph_of(face.font, face.size, character < ' ' ? ' ' : character);
    glyph.advance *= widths_of(character);
    return glyph;
}

typedef struct {
    const char *end;
    const char *next; // NULL after the last line.
    float width;
} Line;

// The spaces at which a line is broken belong to neither side.
static Line break_line(Face face, const char *text, float wrap) {
    Line line = {.end = text}, at_space = {0};
    while (*line.end && *line.end != '\n') {
        const char *after = line.end;
        float width = line.width + next_advance(face, &after);
        if (*line.end == ' ' && line.end > text && line.end[-1] != ' ') {
            at_space = line;
        }
        if (wrap > 0 && width > wrap && line.end > text) {
            line = at_space.end ? at_space : line;
            line.next = line.end + strspn(line.end, " ");
            line.next = *line.next ? line.next + (*line.next == '\n') : NULL;
            return line;
        }
        line = (Line){.end = after, .width = width};
    }
    line.next = *line.end ? line.end + 1 : NULL;
    return line;
}

LtVec2 lt_text_size_with(LtTextDraw style, const char *text) {
    Face face = face_of(style);
    LtVec2 size = {0};
    while (text) {
        Line line = break_line(face, text, style.wrap);
        size.x = fmaxf(size.x, line.width);
        size.y += font_metrics(face.font, face.size).line_height;
        text = line.next;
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

static void draw_lines(LtTextDraw style, const char *text, LtVec2 shift, LtColor color) {
    Face face = face_of(style);
    FontMetrics metrics = font_metrics(face.font, face.size);
    double share = style.align == LT_ALIGN_CENTER ? 0.5 : style.align == LT_ALIGN_RIGHT;
    double baseline = style.position.y + shift.y + metrics.ascent;
    while (text) {
        Line line = break_line(face, text, style.wrap);
        double left = style.position.x + shift.x - floor(line.width * share);
        draw_line(face, text, line.end, (Point){left, baseline}, color);
        baseline += metrics.line_height;
        text = line.next;
    }
}

void lt_draw_text_with(LtTextDraw style, const char *format, ...) {
    if (!canvas_is_open()) {
        return;
    }
    char text[LONGEST_TEXT];
    WITH_ARGS(format, vsnprintf(text, sizeof text, format, args));

    static const LtVec2 shifts[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {1, 1}};
    for (size_t i = 0; style.outline.a && i < COUNT_OF(shifts); i++) {
        draw_lines(style, text, shifts[i], style.outline);
    }
    draw_lines(style, text, (LtVec2){0}, style.color);
}
