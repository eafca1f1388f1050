#include "runtime/assets/font_file.h"

#include <string.h>

// Small numbers of either sign take one byte.
static int carry_signed(Stream *stream, int number) {
    uint64_t folded = number < 0 ? 2 * (uint64_t)-number - 1 : 2 * (uint64_t)number;
    folded = stream_number(stream, folded, 1 << 18);
    return folded % 2 ? -(int)(folded / 2) - 1 : (int)(folded / 2);
}

void font_file_carry(Stream *stream, FontFile *file) {
    STREAM_NUMBER(stream, file->units, UINT16_MAX);
    file->ascent = carry_signed(stream, file->ascent);
    file->descent = carry_signed(stream, file->descent);
    file->gap = carry_signed(stream, file->gap);
    stream_span(stream, &file->characters, &file->characters_size);
    stream_span(stream, &file->outlines, &file->outlines_size);
    stream_expect(stream, file->units > 0 && file->characters_size);
}

void tree_rows_carry(Stream *stream, Outline *outline, bool with_strokes) {
    outline->advance = carry_signed(stream, outline->advance);
    uint32_t count =
        with_strokes ? (uint32_t)stream_number(stream, outline->strokes.count, OUTLINE_MOST_POINTS)
                     : 0;
    vec_resize(outline->strokes, count);
    int16_t pen[2] = {0};
    VEC_EACH (outline->strokes, stroke) {
        *stroke = stream_reads(stream) ? (Stroke){0} : *stroke;
        STREAM_NUMBER(stream, stroke->kind,
                      stroke == outline->strokes.items ? STROKE_MOVE : STROKE_CUBIC);
        for (int point = stroke->kind > STROKE_LINE ? (int)stroke->kind - 1 : 0; point >= 0;
             point--) {
            for (int axis = 0; axis < 2; axis++) {
                int16_t *at = &stroke->points[point][axis];
                *at = pen[axis] = (int16_t)(pen[axis] + carry_signed(stream, *at - pen[axis]));
            }
        }
    }
}

bool font_file_outline(const FontFile *file, uint32_t character, Outline *outline,
                       bool with_strokes) {
    FontCharacter entry = {0};
    for (size_t low = 0, high = file->characters_size / sizeof entry; low < high;) {
        size_t middle = (low + high) / 2;
        memcpy(&entry, file->characters + middle * sizeof entry, sizeof entry);
        if (entry.character == character && entry.outline < file->outlines_size) {
            Stream stream =
                stream_reading(file->outlines + entry.outline, file->outlines_size - entry.outline);
            tree_rows_carry(&stream, outline, with_strokes);
            return !stream.has_failed;
        }
        low = entry.character < character ? middle + 1 : low;
        high = entry.character < character ? high : middle;
    }
    return false;
}
