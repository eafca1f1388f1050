// Lines, circles, polygons and triangles. A smooth edge is a fringe one pixel wide that fades out.
#include "runtime/base/log.h"
#include "runtime/base/polygon.h"
#include "runtime/draw/painter.h"
#include "runtime/world/settings.h"

// A point on a shape's edge, in the current space.
typedef struct {
    LtVec2 at;
    LtVec2 out; // The way that moves the edges on both sides of it outward by 1.
} EdgePoint;

// The two sides of a thick line, across from each other.
typedef struct {
    EdgePoint left, right;
} Rib;

// Where the fringe starts and ends, in the list's pixels.
typedef struct {
    LtVec2 inner, outer;
} Fringe;

static VEC(EdgePoint) outline;
static VEC(Rib) ribs;
static VEC(LtVec2) path;

// The target's pixels for one of the current space's.
static float magnification(void) {
    const Transform *t = &painter.from_current;
    return (float)(painter.density * fmax(hypot(t->xx, t->xy), hypot(t->yx, t->yy)));
}

// Enough for an arc to stray from its circle by a tenth of a pixel.
static int sides_for(float radius, float degrees) {
    float whole = lt_clamp(LT_PI * sqrtf(5 * fmaxf(radius * magnification(), 0)), 12, 512);
    return (int)fmaxf(ceilf(whole * fminf(fabsf(degrees), 360) / 360), 1);
}

static LtVec2 direction(float degrees) {
    return lt_vec2_rotate(lt_vec2(1, 0), degrees);
}

static EdgePoint edge_at(LtVec2 from, LtVec2 way, float distance) {
    return (EdgePoint){lt_vec2_add(from, lt_vec2_scale(way, distance)), way};
}

static Fringe fringe_of(EdgePoint point) {
    const Transform *t = &painter.from_current;
    double sign = t->xx * t->yy < t->xy * t->yx ? -1 : 1, x = point.out.x, y = point.out.y;
    LtVec2 out = lt_vec2_normalize(
        lt_vec2((float)(sign * (t->yy * x - t->xy * y)), (float)(sign * (t->xx * y - t->yx * x))));
    LtVec2 at = transform_vec2(t, point.at);
    out = lt_vec2_scale(out, (float)(lt_vec2_length(point.out) / 2 / painter.density));
    return (Fringe){lt_vec2_sub(at, out), lt_vec2_add(at, out)};
}

// Its last two corners have `last` for their colour.
static void add_quad(const LtVec2 corners[4], LtColor color, LtColor last) {
    for (int i = 0; i < 4; i++) {
        vec_push(painter.list->vertices, (LtVertex){corners[i], .color = i < 2 ? color : last});
    }
}

static void add_fringe(Fringe a, Fringe b, LtColor color) {
    add_quad((LtVec2[]){a.inner, b.inner, b.outer, a.outer}, color,
             (LtColor){color.r, color.g, color.b, 0});
}

// For a shader, a shape's uv runs from 0 to 1 over the box around it.
static void finish_shape(uint32_t first, Box box) {
    Transform to_square = {
        box.max[0] - box.min[0], 0, 0, box.max[1] - box.min[1], {box.min[0], box.min[1]}};
    to_square = transform_join(&painter.from_current, &to_square);
    to_square = transform_inverse(&to_square);
    for (uint32_t i = first; painter.state.material && i < painter.list->vertices.count; i++) {
        LtVertex *vertex = &painter.list->vertices.items[i];
        vertex->uv = transform_vec2(&to_square, vertex->position);
    }
    painter_add_vertices(first, NULL);
}

static bool may_show(Box box, LtColor color) {
    Box seen = box_grown(box_transformed(&painter.from_current, box), 1 / painter.density);
    return color.a && box_is_sound(&box) && box_overlaps(&seen, &painter.bounds, 0);
}

static Box box_around(const LtVec2 *points, uint32_t count) {
    Box box = box_at((Point){points[0].x, points[0].y});
    for (uint32_t i = 1; i < count; i++) {
        box = box_union(box, box_at((Point){points[i].x, points[i].y}));
    }
    return box;
}

// With no triangles, the outline is convex.
static void fill_outline(const Triangles *triangles, Box box, LtColor color) {
    static VEC(Fringe) fringes;
    uint32_t first = painter.list->vertices.count, count = outline.count;
    fringes.count = 0;
    VEC_EACH (outline, point) {
        vec_push(fringes, fringe_of(*point));
    }
    const Fringe *at = fringes.items;
    for (uint32_t i = 0; i < count; i++) {
        add_fringe(at[i], at[(i + 1) % count], color);
    }
    for (uint32_t low = 0, high = count - 1; !triangles && low + 1 < high; low++, high--) {
        add_quad((LtVec2[]){at[low].inner, at[low + 1].inner, at[high - 1].inner, at[high].inner},
                 color, color);
    }
    for (uint32_t i = 0; triangles && i < triangles->count; i++) {
        const uint32_t *corners = triangles->items[i].corners;
        LtVec2 last = at[corners[2]].inner;
        add_quad((LtVec2[]){at[corners[0]].inner, at[corners[1]].inner, last, last}, color, color);
    }
    finish_shape(first, box);
}

static void add_rounded_corner(LtVec2 center, float radius, float from) {
    int sides = sides_for(radius, 90);
    for (int i = 0; i <= sides; i++) {
        vec_push(outline, edge_at(center, direction(from + 90.0f * i / sides), radius));
    }
}

// What is thinner than a pixel is drawn that thick, and fainter.
static float at_least_a_pixel(float thickness, LtColor *color) {
    float pixel = 1 / magnification();
    *color = lt_color_fade(*color, thickness / pixel);
    return fmaxf(thickness, pixel);
}

void lt_draw_circle(LtVec2 center, float radius, LtColor color) {
    Box box = box_grown(box_at((Point){center.x, center.y}), radius);
    if (!painter_is_open() || !(radius > 0) || !may_show(box, color)) {
        return;
    }
    radius = at_least_a_pixel(2 * radius, &color) / 2;
    int sides = sides_for(radius, 360);
    outline.count = 0;
    for (int i = 0; i < sides; i++) {
        vec_push(outline, edge_at(center, direction(360.0f * i / sides), radius));
    }
    fill_outline(NULL, box, color);
}

// It keeps to the grid, as a plain rectangle does.
static Box snapped(Box box) {
    const Transform *t = &painter.from_current;
    if (t->xy != 0 || t->yx != 0 || painter_smooths(NULL)) {
        return box;
    }
    box = box_transformed(t, box);
    return box_untransformed(t, (Box){{painter_snap(box.min[0]), painter_snap(box.min[1])},
                                      {painter_snap(box.max[0]), painter_snap(box.max[1])}});
}

void lt_draw_rounded_rect(LtRect rect, float radius, LtColor color) {
    if (!painter_is_open()) {
        return;
    }
    Point start = {rect.x, rect.y}, end = {start.x + rect.width, start.y + rect.height};
    Box box = snapped(box_union(box_at(start), box_at(end)));
    radius = fminf(radius, (float)fmin(box.max[0] - box.min[0], box.max[1] - box.min[1]) / 2);
    if (!(radius * magnification() >= 0.5f)) {
        lt_draw_rect(rect, color);
    } else if (may_show(box, color)) {
        Box centers = box_grown(box, -radius);
        outline.count = 0;
        for (int i = 0; i < 4; i++) {
            add_rounded_corner(lt_vec2((float)(i == 0 || i == 3 ? centers.max[0] : centers.min[0]),
                                       (float)(i < 2 ? centers.max[1] : centers.min[1])),
                               radius, 90.0f * i);
        }
        fill_outline(NULL, box, color);
    }
}

// To the left of the way from one to the other, on the screen.
static LtVec2 normal_of(LtVec2 from, LtVec2 to) {
    LtVec2 way = lt_vec2_normalize(lt_vec2_sub(to, from));
    return lt_vec2(way.y, -way.x);
}

// Where two edges with these normals meet once each has moved by 1, but no farther than `most`.
static LtVec2 miter_of(LtVec2 a, LtVec2 b, float most) {
    LtVec2 sum = lt_vec2_add(a, b);
    float length = lt_vec2_length(sum);
    return length > 1e-4f ? lt_vec2_scale(sum, fminf(2 / length, most) / length) : (LtVec2){0};
}

// Leaves out each point that repeats the one before. False if any is no number.
static bool take_path(const LtVec2 *points, int count) {
    path.count = 0;
    for (int i = 0; points && i < count; i++) {
        if (!isfinite(points[i].x + points[i].y)) {
            return false;
        }
        if (!i || lt_vec2_distance(points[i], path.items[path.count - 1]) > 1e-5f) {
            vec_push(path, points[i]);
        }
    }
    return path.count > 0;
}

// Takes its last point away if that is its first.
static bool path_is_loop(void) {
    bool is_loop =
        path.count > 3 && lt_vec2_distance(path.items[0], path.items[path.count - 1]) < 1e-3f;
    path.count -= is_loop;
    return is_loop;
}

void lt_draw_polygon(const LtVec2 *points, int count, LtColor color) {
    static Triangles triangles;
    if (count > LT_MAX_POLYGON_POINTS) {
        log_warn_once("a polygon of more than %d points is not drawn; split it, or use "
                      "lt_draw_triangles",
                      LT_MAX_POLYGON_POINTS);
        return;
    }
    if (!painter_is_open() || !take_path(points, count)) {
        return;
    }
    path_is_loop();
    uint32_t corners = path.count;
    Box box = box_around(path.items, corners);
    if (corners < 3 || !may_show(box, color)) {
        return;
    }
    float winding = polygon_area(path.items, corners) < 0 ? -1 : 1;
    outline.count = 0;
    for (uint32_t i = 0; i < corners; i++) {
        LtVec2 at = path.items[i];
        LtVec2 out = miter_of(normal_of(path.items[(i + corners - 1) % corners], at),
                              normal_of(at, path.items[(i + 1) % corners]), 3);
        vec_push(outline, (EdgePoint){at, lt_vec2_scale(out, winding)});
    }
    polygon_triangulate(path.items, corners, &triangles);
    fill_outline(&triangles, box, color);
}

// The pieces share their edges, so that a see-through line is even.
static void fill_ribs(bool has_flat_ends, Box box, LtColor color) {
    uint32_t first = painter.list->vertices.count;
    Fringe last_left = {0}, last_right = {0};
    for (uint32_t i = 0; i < ribs.count; i++) {
        Fringe left = fringe_of(ribs.items[i].left), right = fringe_of(ribs.items[i].right);
        if (i) {
            add_quad((LtVec2[]){last_left.inner, left.inner, right.inner, last_right.inner}, color,
                     color);
            add_fringe(last_left, left, color);
            add_fringe(last_right, right, color);
        }
        if (has_flat_ends && (i == 0 || i + 1 == ribs.count)) {
            add_fringe(left, right, color);
        }
        last_left = left;
        last_right = right;
    }
    finish_shape(first, box);
}

static void add_rib(LtVec2 at, LtVec2 left, float half) {
    vec_push(ribs, (Rib){edge_at(at, left, half), edge_at(at, lt_vec2_scale(left, -1), half)});
}

// Makes the ends of the ribs corners, whose fringe goes outward along the line too.
static void square_ends(LtVec2 first_way, LtVec2 last_way) {
    Rib *first = ribs.items, *last = &ribs.items[ribs.count - 1];
    first->left.out = lt_vec2_sub(first->left.out, first_way);
    first->right.out = lt_vec2_sub(first->right.out, first_way);
    last->left.out = lt_vec2_add(last->left.out, last_way);
    last->right.out = lt_vec2_add(last->right.out, last_way);
}

void lt_draw_line(LtVec2 from, LtVec2 to, float thickness, LtColor color) {
    double length = lt_vec2_distance(from, to);
    if (!painter_is_open() || !(length > 0)) {
        return;
    }
    double x = (to.x - from.x) / length, y = (to.y - from.y) / length;
    Transform along = {x, y, -y, x, {from.x, from.y}};
    Transform transform = transform_join(&painter.from_current, &along);
    if (transform.xx == 0 || transform.xy == 0 || settings_draw_at_logical_size(settings)) {
        painter_add(&transform, (Box){{0, -thickness / 2}, {length, thickness / 2}}, NULL,
                    (LtRect){0}, color);
        return;
    }
    float half = at_least_a_pixel(fabsf(thickness), &color) / 2;
    Box box = box_grown(box_around((LtVec2[]){from, to}, 2), half);
    if (may_show(box, color)) {
        ribs.count = 0;
        add_rib(from, normal_of(from, to), half);
        add_rib(to, normal_of(from, to), half);
        square_ends(lt_vec2((float)x, (float)y), lt_vec2((float)x, (float)y));
        fill_ribs(true, box, color);
    }
}

void lt_draw_arc(LtVec2 center, float radius, float from, float to, float thickness,
                 LtColor color) {
    if (!painter_is_open() || !(thickness > 0) || !(fabsf(to - from) > 0) || !isfinite(to - from)) {
        return;
    }
    float half = at_least_a_pixel(thickness, &color) / 2;
    float start = fminf(from, to), sweep = fminf(fabsf(to - from), 360);
    Box box = box_grown(box_at((Point){center.x, center.y}), radius + half);
    if (!(radius >= 0) || !may_show(box, color)) {
        return;
    }
    int sides = sides_for(radius + half, sweep);
    ribs.count = 0;
    for (int i = 0; i <= sides; i++) {
        LtVec2 way = direction(start + (i == sides && sweep == 360 ? 0 : sweep * i / sides));
        EdgePoint inner = edge_at(center, way, fmaxf(radius - half, 0));
        inner.out = lt_vec2_scale(way, radius > half ? -1 : 0);
        vec_push(ribs, (Rib){edge_at(center, way, radius + half), inner});
    }
    if (sweep < 360) {
        square_ends(direction(start + 90), direction(start + sweep + 90));
    }
    fill_ribs(sweep < 360, box, color);
}

// Half a circle, from its tip to its full width or the other way.
static void add_cap(LtVec2 at, LtVec2 left, float half, bool is_start) {
    int sides = sides_for(half, 90);
    for (int i = 0; i <= sides; i++) {
        float degrees = 90.0f * (is_start ? i - sides : i) / sides;
        vec_push(ribs, (Rib){edge_at(at, lt_vec2_rotate(left, degrees), half),
                             edge_at(at, lt_vec2_rotate(left, 180 - degrees), half)});
    }
}

// The outer side goes round, while the inner one waits where its two edges meet.
static void add_join(LtVec2 before, LtVec2 at, LtVec2 after, float half) {
    LtVec2 from = normal_of(before, at), to = normal_of(at, after);
    float turn = lt_degrees(atan2f(from.x * to.y - from.y * to.x, lt_vec2_dot(from, to)));
    float shortest = fminf(lt_vec2_distance(before, at), lt_vec2_distance(at, after));
    LtVec2 miter = miter_of(from, to, hypotf(1, shortest / half));
    int sides = sides_for(half, turn);
    if (sides == 1) {
        add_rib(at, miter, half);
        return;
    }
    float outward = turn > 0 ? 1 : -1; // To the left, or to the right.
    EdgePoint inner = edge_at(at, lt_vec2_scale(miter, -outward), half);
    for (int i = 0; i <= sides; i++) {
        EdgePoint outer =
            edge_at(at, lt_vec2_scale(lt_vec2_rotate(from, turn * i / sides), outward), half);
        vec_push(ribs, turn > 0 ? (Rib){outer, inner} : (Rib){inner, outer});
    }
}

void lt_draw_polyline(const LtVec2 *points, int count, float thickness, LtColor color) {
    if (!painter_is_open() || !(thickness > 0) || !take_path(points, count)) {
        return;
    }
    if (path.count == 1) {
        lt_draw_circle(path.items[0], thickness / 2, color);
        return;
    }
    bool is_loop = path_is_loop();
    const LtVec2 *at = path.items;
    uint32_t last = path.count - 1;
    float half = at_least_a_pixel(thickness, &color) / 2;
    Box box = box_grown(box_around(at, path.count), half);
    if (!may_show(box, color)) {
        return;
    }
    ribs.count = 0;
    for (uint32_t i = 0; i <= last; i++) {
        if (is_loop || (i > 0 && i < last)) {
            add_join(at[i ? i - 1 : last], at[i], at[i < last ? i + 1 : 0], half);
        } else {
            add_cap(at[i], i ? normal_of(at[i - 1], at[i]) : normal_of(at[0], at[1]), half, i == 0);
        }
    }
    if (is_loop) {
        vec_push(ribs, ribs.items[0]);
    }
    fill_ribs(false, box, color);
}

void lt_draw_triangles(const char *texture, const LtVertex *vertices, int count) {
    const Image *image = painter_is_open() ? asset_image(texture) : NULL;
    if (!painter.list || !vertices || (!image && texture && *texture)) {
        return;
    }
    uint32_t first = painter.list->vertices.count;
    for (int triangle = 0; triangle < count / 3; triangle++) {
        for (int corner = 0; corner < 4; corner++) {
            LtVertex vertex = vertices[3 * triangle + (corner < 3 ? corner : 2)];
            vertex.position = transform_vec2(&painter.from_current, vertex.position);
            vec_push(painter.list->vertices, vertex);
        }
    }
    painter_add_vertices(first, image);
}
