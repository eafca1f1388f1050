// Sprites and rectangles, as quads.
#include "runtime/draw/painter.h"

enum { MOST_PIECES = 4096 }; // Along one axis of one sprite, on the screen.

// A stretch of one axis: where it is drawn, and which pixels of the picture it shows.
typedef struct {
    double from, to;
    float source_from, source_to;
} Piece;

typedef VEC(Piece) Pieces;

typedef struct {
    double size, visible_from, visible_to;
    float source, source_size, border;
    bool tile;
} Axis;

static void cut_axis(Pieces *pieces, Axis axis) {
    float border = lt_clamp(axis.border, 0, fminf(axis.source_size, (float)axis.size) / 2);
    float first = axis.source + border, last = axis.source + axis.source_size - border;
    double end = axis.size - border, period = last - first;
    pieces->count = 0;
    if (border > 0) {
        vec_push(*pieces, (Piece){0, border, axis.source, first});
        vec_push(*pieces, (Piece){end, axis.size, last, last + border});
    }
    if (!axis.tile || period < 1) {
        vec_push(*pieces, (Piece){border, end, first, last});
        return;
    }
    double from = border + fmax(0, floor((axis.visible_from - border) / period)) * period;
    while (from < fmin(end, axis.visible_to) && pieces->count < MOST_PIECES) {
        double to = fmin(from + period, end);
        vec_push(*pieces, (Piece){from, to, first, first + (float)(to - from)});
        from = to;
    }
}

static void draw_in_pieces(const LtSpriteDraw *sprite, LtVec2 size, const Transform *transform,
                           const Image *image, LtRect source) {
    static Pieces columns, rows;
    Box visible = box_untransformed(transform, painter.bounds);
    bool tile = sprite->fill == LT_FILL_TILE;
    cut_axis(&columns, (Axis){size.x, visible.min[0], visible.max[0], source.x, source.width,
                              sprite->border.x, tile});
    cut_axis(&rows, (Axis){size.y, visible.min[1], visible.max[1], source.y, source.height,
                           sprite->border.y, tile});
    VEC_EACH (rows, row) {
        VEC_EACH (columns, column) {
            LtRect part = {column->source_from, row->source_from,
                           column->source_to - column->source_from,
                           row->source_to - row->source_from};
            painter_add(transform, (Box){{column->from, row->from}, {column->to, row->to}}, image,
                        part, sprite->tint);
        }
    }
}

static void add_sprite(const LtSpriteDraw *sprite, const Image *image) {
    LtRect source = sprite_source(image, sprite->region, sprite->frame_size, sprite->frame);
    LtVec2 size = {sprite->size.x != LT_AUTO ? sprite->size.x : source.width,
                   sprite->size.y != LT_AUTO ? sprite->size.y : source.height};
    if (!(size.x > 0 && size.y > 0)) {
        return;
    }

    double anchor = sprite->centered ? 0.5 : 0;
    bool is_whole = sprite->fill != LT_FILL_TILE && !(sprite->border.x > 0 || sprite->border.y > 0);
    if (is_whole && sprite->rotation == 0 && !sprite->flip_x && !sprite->flip_y) {
        double x = sprite->position.x - anchor * size.x;
        double y = sprite->position.y - anchor * size.y;
        painter_add_at(x, y, size, image, source, sprite->tint);
        return;
    }

    // From the picture's own space, with (0, 0) at the corner that shows its first pixel.
    Transform own =
        transform_make((Point){sprite->position.x, sprite->position.y}, sprite->rotation, 1, 1);
    Transform flipped = {sprite->flip_x ? -1 : 1,
                         0,
                         0,
                         sprite->flip_y ? -1 : 1,
                         {(sprite->flip_x - anchor) * size.x, (sprite->flip_y - anchor) * size.y}};
    own = transform_join(&own, &flipped);
    Transform transform = transform_join(&painter.from_current, &own);

    if (!is_whole) {
        draw_in_pieces(sprite, size, &transform, image, source);
    } else {
        painter_add(&transform, (Box){{0, 0}, {size.x, size.y}}, image, source, sprite->tint);
    }
}

void painter_add_sprite(const LtSpriteDraw *sprite) {
    const Image *image = painter.list || painter_is_open() ? asset_image(sprite->texture) : NULL;
    if (image) {
        LtFilter filter = painter.filter;
        painter.filter = sprite->filter ? sprite->filter : filter;
        painter.state.normal_map = painter.state.is_lit ? asset_image(sprite->normal_map) : NULL;
        add_sprite(sprite, image);
        painter.state.normal_map = NULL;
        painter.filter = filter;
    }
}

void lt_draw_sprite_with(LtSpriteDraw sprite) {
    painter_add_sprite(&sprite);
}

void lt_draw_rect(LtRect rect, LtColor color) {
    if (painter_is_open()) {
        painter_add(&painter.from_current, box_of_rect(rect), NULL, (LtRect){0}, color);
    }
}
