// The shape of an object, on a map or on a tile.
#include "runtime/base/polygon.h"
#include "tools/scene/tiled/tmx_reader.h"

enum { SIDES_OF_ELLIPSE = 24 };

static void read_points(TmxReader *reader, const Syntax *line, TmxShape *shape) {
    const char *text = tmx_attribute(line, "points") ? tmx_attribute(line, "points")->text : "";
    for (text += strspn(text, " \t\r\n"); *text; text += strspn(text, " \t\r\n")) {
        char *comma = NULL, *end = NULL;
        double x = g_ascii_strtod(text, &comma),
               y = *comma == ',' ? g_ascii_strtod(comma + 1, &end) : NAN;
        if (comma == text || !end || end == comma + 1 ||
            !(fabs(x) <= TMX_FAR && fabs(y) <= TMX_FAR)) {
            tmx_fail(reader, line, "these points are damaged; restore the file, or save it again");
            return;
        }
        if (!tmx_count(reader, line, &(uint64_t){shape->points.count}, 1, TMX_MAX_POINTS,
                       "points in one shape")) {
            return;
        }
        vec_push(shape->points, (LtVec2){(float)x, (float)y});
        text = end;
    }
}

static void make_round(TmxShape *shape, LtVec2 size, bool is_capsule) {
    LtVec2 half = lt_vec2_scale(size, 0.5f);
    if (size.x == size.y || is_capsule) {
        shape->radius = MIN(half.x, half.y);
        vec_push(shape->points, (LtVec2){shape->radius, shape->radius});
        if (size.x != size.y) {
            vec_push(shape->points, (LtVec2){size.x - shape->radius, size.y - shape->radius});
        }
        return;
    }
    for (int i = 0; i < SIDES_OF_ELLIPSE; i++) {
        Rotation way = rotation_of(360.0 * i / SIDES_OF_ELLIPSE);
        vec_push(shape->points, (LtVec2){half.x * (1 + way.cosine), half.y * (1 + way.sine)});
    }
}

TmxShape tmx_read_shape(TmxReader *reader, const Syntax *own, const Syntax *model, LtVec2 size,
                        bool is_sheared) {
    const Syntax *giver = model;
    for (const char *const *tag = TMX_CHOICES("polygon", "polyline", "ellipse", "capsule"); *tag;
         tag++) {
        giver = tmx_child(own, *tag) ? own : giver;
    }
    const Syntax *line = tmx_child(giver, "polygon") ?: tmx_child(giver, "polyline");
    TmxShape shape = {.open = tmx_child(giver, "polyline")};
    if (line) {
        read_points(reader, line, &shape);
        shape.points.count = shape.points.count > 1 ? shape.points.count : 0;
    } else if (!(size.x > 0 && size.y > 0)) {
        return shape;
    } else if (tmx_child(giver, "ellipse") || tmx_child(giver, "capsule")) {
        make_round(&shape, is_sheared ? lt_vec2(size.x, nextafterf(size.y, 0)) : size,
                   !is_sheared && tmx_child(giver, "capsule"));
    } else {
        shape.is_rectangle = true;
        for (int i = 0; i < 4; i++) {
            vec_push(shape.points, (LtVec2){i == 1 || i == 2 ? size.x : 0, i >= 2 ? size.y : 0});
        }
    }
    return shape;
}

void tmx_add_pieces(TilePieces *pieces, const TmxShape *shape, const Transform *transform) {
    SCOPED_VEC Convexes convexes = {0};
    if (shape->points.count) {
        convexes_add(&convexes, shape->points.items, shape->points.count, shape->radius,
                     shape->open);
    }
    VEC_EACH (convexes, convex) {
        TilePiece piece = {shape->is_rectangle, convex_bounds(convex, (Point){0, 0}), *convex};
        vec_push(*pieces, tile_piece_transformed(&piece, transform));
    }
}
