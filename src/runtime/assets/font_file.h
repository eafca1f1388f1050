// A font as a game holds it: the outline of each character, in a form that is safe to read whatever
// its bytes. The tools make it from a TrueType, OpenType or WOFF file.
#pragma once

#include "runtime/base/stream.h"

enum { OUTLINE_MOST_POINTS = 1 << 16 };

typedef struct {
    int units; // In an em.
    int ascent, descent, gap;
    const uint8_t *characters; // Of FontCharacter, in order, at any alignment.
    size_t characters_size;
    const uint8_t *outlines;
    size_t outlines_size;
} FontFile;

typedef struct {
    uint32_t character, outline; // The second is an offset.
} FontCharacter;

typedef enum { STROKE_MOVE, STROKE_LINE, STROKE_QUADRATIC, STROKE_CUBIC } StrokeKind;

typedef struct {
    StrokeKind kind;
    int16_t points[3][2]; // Its end, and then its control points from there back. y is up.
} Stroke;

typedef struct {
    int advance;
    VEC(Stroke) strokes;
} Outline;

// Each reads or writes, as its stream does. The second replaces the strokes that it has.
void font_file_carry(Stream *stream, FontFile *file);
void tree_rows_carry(Stream *stream, Outline *outline, bool with_strokes);

bool font_file_outline(const FontFile *file, uint32_t character, Outline *outline,
                       bool with_strokes);
