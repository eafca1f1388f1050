#include "editor/model/tools/gizmo.h"

enum { REACH = 7, MIDDLE = 7, TURN_STEP = 15 };

Gizmo gizmo_on(const NodeTransform3D *place, HandleKind kind, bool is_local,
               const ScreenView *view) {
    is_local |= kind == HANDLE_SCALE;
    LtVec3 degrees = is_local ? matrix_degrees(&place->to_world) : (LtVec3){0};
    return (Gizmo){kind, *view,
                   matrix_make(matrix_column(&place->to_world, 3), degrees, lt_vec3(1, 1, 1)),
                   is_local};
}

static LtVec3 origin_of(const Gizmo *gizmo) {
    return matrix_column(&gizmo->frame, 3);
}

static LtVec3 axis_of(const Gizmo *gizmo, int axis) {
    return matrix_column(&gizmo->frame, axis % 3);
}

static LtVec3 toward_viewer(const Gizmo *gizmo) {
    return lt_vec3_normalize(
        lt_vec3_sub(matrix_column(&gizmo->screen_view.view3d.to_world, 3), origin_of(gizmo)));
}

// `way` is from the gizmo's middle, in its own length.
static LtVec2 pixel_of(const Gizmo *gizmo, LtVec3 way) {
    float length =
        GIZMO_LENGTH * screen_view_metres_per_point(&gizmo->screen_view, origin_of(gizmo));
    LtVec2 pixel = {0};
    view3d_project(&gizmo->screen_view.view3d, gizmo->screen_view.size,
                   lt_vec3_add(origin_of(gizmo), lt_vec3_scale(way, length)), &pixel);
    return pixel;
}

static LtVec3 mixed(LtVec3 a, float of_a, LtVec3 b, float of_b) {
    return lt_vec3_add(lt_vec3_scale(a, of_a), lt_vec3_scale(b, of_b));
}

// The far side of a ring would cross the others, so it shows only when the ring faces the view.
static GizmoShape ring_shape(const Gizmo *gizmo, int axis) {
    LtVec3 u = axis_of(gizmo, axis + 1), v = axis_of(gizmo, axis + 2), view = toward_viewer(gizmo);
    bool is_whole = fabsf(lt_vec3_dot(axis_of(gizmo, axis), view)) > 0.9f;
    float nearest = atan2f(lt_vec3_dot(v, view), lt_vec3_dot(u, view));
    GizmoShape shape = {.count = GIZMO_RING_SIDES + 1};
    for (int i = 0; i < shape.count; i++) {
        float angle =
            nearest + lt_radians(is_whole ? 360 : 200) * ((float)i / GIZMO_RING_SIDES - 0.5f);
        shape.points[i] = pixel_of(gizmo, mixed(u, cosf(angle), v, sinf(angle)));
    }
    return shape;
}

// It lies in the corner that is nearest the view.
static GizmoShape plane_shape(const Gizmo *gizmo, int axis) {
    static const float corners[4][2] = {{0.25f, 0.25f}, {0.5f, 0.25f}, {0.5f, 0.5f}, {0.25f, 0.5f}};
    LtVec3 u = axis_of(gizmo, axis + 1), v = axis_of(gizmo, axis + 2), view = toward_viewer(gizmo);
    GizmoShape shape = {.count = fabsf(lt_vec3_dot(axis_of(gizmo, axis), view)) > 0.2f ? 4 : 0};
    for (int i = 0; i < shape.count; i++) {
        shape.points[i] = pixel_of(gizmo, mixed(u, copysignf(corners[i][0], lt_vec3_dot(u, view)),
                                                v, copysignf(corners[i][1], lt_vec3_dot(v, view))));
    }
    return shape;
}

static GizmoShape middle_shape(const Gizmo *gizmo) {
    LtVec2 at = pixel_of(gizmo, (LtVec3){0});
    float half = MIDDLE * gizmo->screen_view.scale;
    return (GizmoShape){{{at.x - half, at.y - half},
                         {at.x + half, at.y - half},
                         {at.x + half, at.y + half},
                         {at.x - half, at.y + half}},
                        4};
}

GizmoShape gizmo_shape(const Gizmo *gizmo, GizmoPart part) {
    if (!part || !(screen_view_metres_per_point(&gizmo->screen_view, origin_of(gizmo)) > 0)) {
        return (GizmoShape){0};
    }
    if (part == GIZMO_ALL) {
        return gizmo->kind == HANDLE_SCALE ? middle_shape(gizmo) : (GizmoShape){0};
    }
    if (part >= GIZMO_PLANE_X) {
        return gizmo->kind == HANDLE_MOVE ? plane_shape(gizmo, (int)part - GIZMO_PLANE_X)
                                          : (GizmoShape){0};
    }
    if (gizmo->kind == HANDLE_ROTATE) {
        return ring_shape(gizmo, (int)part - GIZMO_X);
    }
    LtVec3 axis = axis_of(gizmo, (int)part - GIZMO_X);
    return (GizmoShape){{pixel_of(gizmo, lt_vec3_scale(axis, 0.2f)), pixel_of(gizmo, axis)},
                        fabsf(lt_vec3_dot(axis, toward_viewer(gizmo))) < 0.97f ? 2 : 0};
}

static float cross(LtVec2 a, LtVec2 b) {
    return a.x * b.y - a.y * b.x;
}

static bool encloses(const GizmoShape *shape, LtVec2 pixel) {
    int sides = 0;
    for (int i = 0; i < shape->count; i++) {
        LtVec2 from = shape->points[i], to = shape->points[(i + 1) % shape->count];
        sides += cross(lt_vec2_sub(to, from), lt_vec2_sub(pixel, from)) > 0 ? 1 : -1;
    }
    return sides && (sides == shape->count || sides == -shape->count);
}

static float distance_to(const GizmoShape *shape, LtVec2 pixel) {
    float nearest = INFINITY;
    for (int i = 1; i < shape->count; i++) {
        LtVec2 from = shape->points[i - 1], way = lt_vec2_sub(shape->points[i], from);
        float share =
            lt_vec2_dot(lt_vec2_sub(pixel, from), way) / fmaxf(lt_vec2_dot(way, way), 1e-6f);
        LtVec2 foot = lt_vec2_add(from, lt_vec2_scale(way, lt_clamp(share, 0, 1)));
        nearest = fminf(nearest, lt_vec2_distance(foot, pixel));
    }
    return nearest;
}

// The middle of the move handles is left free, to take hold of a small node's body by.
GizmoPart gizmo_part_at(const Gizmo *gizmo, LtVec2 pixel) {
    GizmoPart best = GIZMO_NONE;
    float nearest = REACH * gizmo->screen_view.scale;
    if (gizmo->kind == HANDLE_MOVE &&
        lt_vec2_distance(pixel, pixel_of(gizmo, (LtVec3){0})) < 2 * nearest) {
        return GIZMO_NONE;
    }
    for (GizmoPart part = GIZMO_X; part <= GIZMO_ALL; part++) {
        GizmoShape shape = gizmo_shape(gizmo, part);
        float distance = part < GIZMO_PLANE_X      ? distance_to(&shape, pixel)
                         : encloses(&shape, pixel) ? 0
                                                   : INFINITY;
        if (distance <= nearest) {
            nearest = distance;
            best = part;
        }
    }
    return best;
}

float finest_step(const ScreenView *view, LtVec3 place) {
    float metres = screen_view_metres_per_point(view, place);
    return metres < 0.005f ? 0.001f : metres < 0.1f ? 0.01f : 0.1f;
}

// Where both pixels are on a plane through the gizmo, from its middle.
static bool meet_plane(const Gizmo *gizmo, LtVec3 normal, const LtVec2 pixels[2], LtVec3 ways[2]) {
    bool meets = true;
    for (int i = 0; i < 2; i++) {
        meets &= screen_view_meets_plane(&gizmo->screen_view, pixels[i], origin_of(gizmo), normal,
                                         &ways[i]);
        ways[i] = lt_vec3_sub(ways[i], origin_of(gizmo));
    }
    return meets;
}

// On the plane through an axis that best faces the view.
static bool meet_axis(const Gizmo *gizmo, LtVec3 axis, const LtVec2 pixels[2], LtVec3 ways[2]) {
    return meet_plane(gizmo, lt_vec3_cross(axis, lt_vec3_cross(toward_viewer(gizmo), axis)), pixels,
                      ways);
}

static float rounded(float number, float step) {
    return roundf(number / step) * step;
}

static bool drag_move(const Gizmo *gizmo, GizmoPart part, const LtVec2 pixels[2], float grid,
                      DragDelta *change) {
    bool is_plane = part >= GIZMO_PLANE_X;
    int own = (int)part - (is_plane ? GIZMO_PLANE_X : GIZMO_X);
    LtVec3 ways[2];
    bool meets = (is_plane ? meet_plane : meet_axis)(gizmo, axis_of(gizmo, own), pixels, ways);
    float step = grid > 0 ? grid : finest_step(&gizmo->screen_view, origin_of(gizmo));
    for (int i = 0; i < 3; i++) {
        LtVec3 axis = axis_of(gizmo, i);
        float start = gizmo->is_local ? 0 : lt_vec3_dot(origin_of(gizmo), axis);
        float length = lt_vec3_dot(lt_vec3_sub(ways[1], ways[0]), axis);
        if ((i == own) != is_plane) {
            change->way = mixed(change->way, 1, axis, rounded(start + length, step) - start);
        }
    }
    return meets;
}

// A ring that is seen from its edge is rolled, as a wheel is under a finger.
static bool drag_turn(const Gizmo *gizmo, int axis, const LtVec2 pixels[2], float step,
                      DragDelta *change) {
    LtVec3 normal = change->axis = axis_of(gizmo, axis), view = toward_viewer(gizmo), ways[2];
    float radians = 0;
    bool meets = true;
    if (fabsf(lt_vec3_dot(normal, view)) > 0.25f) {
        meets = meet_plane(gizmo, normal, pixels, ways);
        radians = atan2f(lt_vec3_dot(lt_vec3_cross(ways[0], ways[1]), normal),
                         lt_vec3_dot(ways[0], ways[1]));
    } else {
        LtVec2 along =
            lt_vec2_sub(pixel_of(gizmo, lt_vec3_cross(normal, view)), pixel_of(gizmo, (LtVec3){0}));
        radians = lt_vec2_dot(lt_vec2_sub(pixels[1], pixels[0]), along) / lt_vec2_dot(along, along);
    }
    change->degrees = rounded(lt_degrees(radians), step);
    return meets;
}

// The middle doubles the size for each of the gizmo's lengths to the right, or up.
static bool drag_scale(const Gizmo *gizmo, GizmoPart part, const LtVec2 pixels[2], float step,
                       DragDelta *change) {
    LtVec2 way = lt_vec2_sub(pixels[1], pixels[0]);
    float factor = exp2f((way.x - way.y) / (GIZMO_LENGTH * gizmo->screen_view.scale));
    bool meets = true;
    if (part != GIZMO_ALL) {
        LtVec3 axis = axis_of(gizmo, (int)part - GIZMO_X), ways[2];
        meets = meet_axis(gizmo, axis, pixels, ways);
        factor = lt_vec3_dot(ways[1], axis) / lt_vec3_dot(ways[0], axis);
    }
    for (int i = 0; i < 3; i++) {
        bool is_held = part == GIZMO_ALL || (int)part == GIZMO_X + i;
        change->factors[i] = is_held ? fmaxf(rounded(factor, step), step) : 1;
    }
    return meets && isfinite(factor);
}

bool gizmo_drag(const Gizmo *gizmo, GizmoPart part, LtVec2 from, LtVec2 to, float grid,
                DragDelta *change) {
    const LtVec2 pixels[] = {from, to};
    *change = (DragDelta){.frame = gizmo->frame};
    return gizmo->kind == HANDLE_MOVE ? drag_move(gizmo, part, pixels, grid, change)
           : gizmo->kind == HANDLE_ROTATE
               ? drag_turn(gizmo, (int)part - GIZMO_X, pixels, grid > 0 ? TURN_STEP : 1, change)
               : drag_scale(gizmo, part, pixels, grid > 0 ? 0.25f : 0.01f, change);
}
