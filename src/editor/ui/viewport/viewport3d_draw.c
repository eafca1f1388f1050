// The preview's 3D draw list from the editor's point of view, with a grid in it and marks over it.
#include "editor/ui/viewport/viewport.h"

typedef struct {
    const Viewport *viewport;
    const PreviewFrame *frame;
    ScreenView screen_view;
    float scale;
} Marks;

static const LtColor shade = {20, 20, 26, 255};

static void draw_line(const Marks *marks, LtVec3 from, LtVec3 to, float points, LtColor color) {
    LtVec2 ends[2];
    if (view3d_project_line(&marks->screen_view.view3d, marks->screen_view.size, from, to, ends)) {
        lt_draw_line(ends[0], ends[1], points * marks->scale, color);
    }
}

// `share` is how much of each edge shows, from its corners.
static void draw_box(const Marks *marks, const Matrix *to_world, Box3 box, float share,
                     float points, LtColor color) {
    for (int i = 0; !box3_is_empty(box) && i < 8 * 3; i++) {
        LtVec3 from = matrix_point(to_world, box3_corner(box, i / 3));
        LtVec3 to = matrix_point(to_world, box3_corner(box, i / 3 ^ 1 << i % 3));
        draw_line(marks, from, lt_vec3_lerp(from, to, share / 2), points, color);
    }
}

static void draw_ring(const Marks *marks, LtVec3 center, LtVec3 u, LtVec3 v, LtColor color) {
    enum { SIDES = 64 };
    LtVec3 last = lt_vec3_add(center, u);
    for (int i = 1; i <= SIDES; i++) {
        LtVec2 way = lt_vec2_rotate(lt_vec2(1, 0), 360.0f * (float)i / SIDES);
        LtVec3 next =
            lt_vec3_add(center, lt_vec3_add(lt_vec3_scale(u, way.x), lt_vec3_scale(v, way.y)));
        draw_line(marks, last, next, 1, color);
        last = next;
    }
}

// It follows the view and fades toward its rim. It lies just under y = 0, so that a floor hides it.
static void add_grid(const Viewport *self, DrawList3D *list) {
    enum { LINES = 40, PIECE = 4, MAJOR = 4 };
    Orbit orbit = self->orbit;
    float reach = orbit.is_orthographic
                      ? orbit.distance
                      : fmaxf(orbit.distance, fabsf(list->view3d.to_world.at[3][1]));
    float step = (float)self->grid_3d, y = -reach / 300;
    while (step * LINES < 1.2f * reach) {
        step *= 2;
    }
    const float middle[] = {roundf(orbit.target.x / step), roundf(orbit.target.z / step)};
    for (int axis = 0; axis < 2; axis++) {
        for (int line = -LINES; line <= LINES; line++) {
            float across = middle[!axis] + (float)line;
            LtColor color = across == 0
                                ? lt_color_fade(viewport_axis_colors[2 * axis], 0.8f)
                                : (LtColor){150, 155, 170, fmodf(across, MAJOR) != 0 ? 45 : 100};
            for (int piece = -LINES; (self->shows_grid || across == 0) && piece < LINES;
                 piece += PIECE) {
                float from = (middle[axis] + (float)piece) * step, to = from + PIECE * step;
                float out = hypotf((float)line, (float)piece + PIECE / 2.0f) / LINES;
                DrawLine3D part = {{from, y, across * step},
                                   {to, y, across * step},
                                   lt_color_fade(color, lt_clamp(2 * (1 - out), 0, 1))};
                if (axis) {
                    part = (DrawLine3D){{part.from.z, y, from}, {part.to.z, y, to}, part.color};
                }
                vec_push(list->lines, part);
            }
        }
    }
}

static void copy_list3d(const Marks *marks, DrawList3D *list) {
    const DrawList3D *shown = &marks->frame->list3d;
    draw_list3d_append_meshes(list, shown, &MATRIX_IDENTITY);
    vec_push_all(list->lamps, shown->lamps);
    list->sun = shown->sun;
    list->environment = shown->environment;
    list->view3d = marks->screen_view.view3d;
    if (!marks->viewport->looks_through) { // From farther than the game looks, all would be fog.
        list->environment.fog_start = list->environment.fog_end = 0;
        add_grid(marks->viewport, list);
    }
}

static void draw_frustum(const Marks *marks, const NodeTransform3D *place, float length,
                         LtColor color) {
    LtRect picture = viewport_game_picture(marks->viewport);
    LtVec3 origin = matrix_column(&place->to_world, 3), corners[4];
    Matrix view =
        matrix_make(origin, matrix_degrees(&place->to_world), lt_vec3(length, length, length));
    float high = tanf(lt_radians(fminf(place->reach, 120)) / 2);
    float wide = high * picture.width / picture.height;
    for (int i = 0; i < 4; i++) {
        corners[i] =
            matrix_point(&view, lt_vec3(i == 0 || i == 3 ? -wide : wide, i < 2 ? high : -high, -1));
    }
    LtVec3 top = matrix_point(&view, lt_vec3(0, 1.5f * high, -1));
    for (int i = 0; i < 4; i++) {
        draw_line(marks, origin, corners[i], 1, color);
        draw_line(marks, corners[i], corners[(i + 1) % 4], 1.5f, color);
    }
    draw_line(marks, lt_vec3_lerp(corners[0], corners[1], 0.35f), top, 1.5f, color);
    draw_line(marks, lt_vec3_lerp(corners[0], corners[1], 0.65f), top, 1.5f, color);
}

static void draw_rays(const Marks *marks, const NodeTransform3D *place, float length,
                      LtColor color) {
    Matrix sun = matrix_make(matrix_column(&place->to_world, 3), matrix_degrees(&place->to_world),
                             lt_vec3(length, length, length));
    LtVec3 tip = matrix_point(&sun, lt_vec3(0, 0, -1));
    draw_line(marks, matrix_column(&sun, 3), tip, 1.5f, color);
    for (int i = 0; i < 4; i++) {
        LtVec2 side = lt_vec2_rotate(lt_vec2(0.07f, 0), 90.0f * (float)i);
        draw_line(marks, matrix_point(&sun, lt_vec3(side.x, side.y, -0.8f)), tip, 1.5f, color);
    }
}

static void draw_cone(const Marks *marks, const NodeTransform3D *place, float length,
                      LtColor color) {
    LtVec3 origin = matrix_column(&place->to_world, 3);
    LtVec2 edge = lt_vec2_rotate(lt_vec2(length, 0), place->cone / 2);
    Matrix cone =
        matrix_make(origin, matrix_degrees(&place->to_world), lt_vec3(edge.y, edge.y, edge.x));
    draw_ring(marks, matrix_point(&cone, lt_vec3(0, 0, -1)), matrix_column(&cone, 0),
              matrix_column(&cone, 1), color);
    for (int i = 0; i < 4; i++) {
        LtVec2 side = lt_vec2_rotate(lt_vec2(1, 0), 90.0f * (float)i);
        draw_line(marks, origin, matrix_point(&cone, lt_vec3(side.x, side.y, -1)), 1, color);
    }
}

static void draw_badge(const Marks *marks, Marker marker, LtVec2 at, LtColor color) {
    float scale = marks->scale;
    bool shines = marker == MARKER_SUN || marker == MARKER_POINT_LIGHT;
    lt_draw_circle(at, (shines ? 11.0f : 6.0f) * scale, lt_color_fade(shade, 0.7f));
    if (marker == MARKER_SUN || marker == MARKER_POINT) {
        lt_draw_arc(at, 3.5f * scale, 0, 360, 1.5f * scale, color);
    } else {
        lt_draw_circle(at, 4 * scale, color);
    }
    for (int i = 0; shines && i < 8; i++) {
        LtVec2 way = lt_vec2_rotate(lt_vec2(scale, 0), 45.0f * (float)i);
        lt_draw_line(lt_vec2_add(at, lt_vec2_scale(way, 6)), lt_vec2_add(at, lt_vec2_scale(way, 9)),
                     1.5f * scale, color);
    }
}

static void draw_marker(const Marks *marks, uint32_t node, bool is_selected) {
    const NodeTransform3D *place = &marks->frame->places.items[node];
    LtVec3 origin = matrix_column(&place->to_world, 3);
    LtColor light = {place->color.r, place->color.g, place->color.b, 255};
    LtColor color = is_selected                      ? viewport_accent
                    : place->marker == MARKER_CAMERA ? viewport_camera_color
                    : place->marker == MARKER_NAMED
                        ? viewport_body_color(marks->frame->nodes.items[node].body)
                    : place->marker == MARKER_POINT ? (LtColor){190, 200, 220, 255}
                                                    : light;
    float metres = screen_view_metres_per_point(&marks->screen_view, origin);
    LtVec2 at = {0};
    if (place->cone > 0) {
        draw_cone(marks, place, is_selected ? place->reach : 48 * metres,
                  lt_color_fade(light, 0.6f));
    } else if (place->marker == MARKER_POINT_LIGHT && is_selected) {
        Matrix ball =
            matrix_make(origin, (LtVec3){0}, lt_vec3(place->reach, place->reach, place->reach));
        for (int i = 0; i < 3; i++) {
            draw_ring(marks, origin, matrix_column(&ball, i), matrix_column(&ball, (i + 1) % 3),
                      lt_color_fade(light, 0.6f));
        }
    }
    if (metres < 1e-5f ||
        !view3d_project(&marks->screen_view.view3d, marks->screen_view.size, origin, &at)) {
        return;
    }
    if (place->marker == MARKER_CAMERA) {
        draw_frustum(marks, place, 44 * metres, color);
    } else if (place->marker == MARKER_SUN) {
        draw_rays(marks, place, 64 * metres, color);
    }
    draw_badge(marks, place->marker, at, color);
}

// Above all that the node takes up.
static void draw_name(const Marks *marks, uint32_t node, LtColor color) {
    const NodeTransform3D *place = &marks->frame->places.items[node];
    bool is_drawn = marks->viewport->visibilities.items[node] == SHOWS_DRAWN;
    Box3 box = is_drawn ? drawn_bounds(marks->frame, node, false) : place->hitbox;
    LtVec3 top = box3_is_empty(box) ? matrix_column(&place->to_world, 3) : box3_center(box);
    top.y = box3_is_empty(box) ? top.y : box.max.y;
    const char *name = open_scene_name(marks->frame->scene, node);
    LtVec2 at = {0}, size = lt_text_size(name, .size = 11 * marks->scale);
    if (view3d_project(&marks->screen_view.view3d, marks->screen_view.size, top, &at)) {
        at =
            lt_vec2(roundf(at.x - size.x / 2 - 3 * marks->scale), roundf(at.y - 12 * marks->scale));
        viewport_draw_tag(marks->viewport, at, name, color);
    }
}

static void draw_node_bounds(const Marks *marks, uint32_t node, bool is_selected) {
    const Matrix *to_world = &marks->frame->places.items[node].to_world;
    Box3 box = drawn_bounds(marks->frame, node, true);
    if (is_selected) {
        draw_box(marks, to_world, box, 1, 1, lt_color_fade(viewport_accent, 0.45f));
    }
    draw_box(marks, to_world, box, 0.4f, is_selected ? 2 : 1,
             is_selected ? viewport_accent : lt_color_fade(LT_WHITE, 0.8f));
}

static void draw_marks(const Marks *marks) {
    const Viewport *self = marks->viewport;
    const PreviewFrame *frame = marks->frame;
    for (uint32_t i = 0; i < self->visibilities.count; i++) {
        bool is_sign = self->visibilities.items[i] == SHOWS_MARKER;
        bool is_selected = self->visibilities.items[i] && open_scene_is_selected(frame->scene, i);
        if (is_sign || (self->visibilities.items[i] && self->shows_hitboxes)) {
            draw_box(marks, &MATRIX_IDENTITY, frame->places.items[i].hitbox, 1, 1.5f,
                     is_selected && is_sign ? viewport_accent
                                            : viewport_body_color(frame->nodes.items[i].body));
        }
        if (is_selected || (i == self->hovered && self->visibilities.items[i])) {
            draw_node_bounds(marks, i, is_selected);
        }
        if (is_sign) {
            draw_marker(marks, i, is_selected);
        }
    }
    for (uint32_t i = 0; i < self->visibilities.count; i++) {
        bool is_named = self->visibilities.items[i] == SHOWS_MARKER &&
                        frame->places.items[i].marker == MARKER_NAMED;
        if (is_named || (i == self->hovered && self->visibilities.items[i] &&
                         !open_scene_is_selected(frame->scene, i))) {
            draw_name(marks, i, i == self->hovered ? LT_WHITE : (LtColor){205, 212, 225, 255});
        }
    }
}

static void draw_ghost(const Marks *marks, const PaletteItem *item, DrawList3D *list) {
    Footprint footprint = footprint_of_item(item);
    LtVec3 spot = {0};
    LtVec2 at = {0};
    if (!viewport_spot(marks->viewport, &footprint, marks->viewport->pixel, &spot)) {
        return;
    }
    Matrix moved = matrix_make(spot, (LtVec3){0}, lt_vec3(1, 1, 1));
    draw_list3d_append_meshes(list, &item->list3d, &moved);
    draw_box(marks, &moved, draw_list3d_bounds(&item->list3d), 0.4f, 1.5f, viewport_accent);
    if (!item->list3d.meshes.count &&
        view3d_project(&marks->screen_view.view3d, marks->screen_view.size, spot, &at)) {
        draw_line(marks, spot, lt_vec3(spot.x, spot.y + footprint.extent.min.y, spot.z), 1,
                  viewport_accent);
        draw_badge(marks, MARKER_NAMED, at, viewport_accent);
    }
}

static void draw_game_picture(const Viewport *self) {
    LtRect picture = viewport_game_picture(self);
    LtColor veil = lt_color_fade(shade, 0.75f);
    lt_draw_rect((LtRect){0, 0, self->size.x, picture.y}, veil);
    lt_draw_rect((LtRect){0, picture.y + picture.height, self->size.x, picture.y}, veil);
    lt_draw_rect((LtRect){0, 0, picture.x, self->size.y}, veil);
    lt_draw_rect((LtRect){picture.x + picture.width, 0, picture.x, self->size.y}, veil);
    viewport_draw_frame(picture, (float)self->scale, viewport_camera_color);
}

void viewport_draw_3d(Viewport *self) {
    Marks marks = {self, preview_frame(editor_preview(self->editor)), viewport_screen_view(self),
                   (float)self->scale};
    copy_list3d(&marks, &self->frame.list3d);
    if (self->looks_through) {
        draw_game_picture(self);
    }
    if (viewport_is_current(self)) {
        draw_marks(&marks);
    }
    if (self->has_pointer && !self->drag.kind && editor_placing(self->editor)) {
        draw_ghost(&marks, editor_placing(self->editor), &self->frame.list3d);
    }
    viewport_draw_field_handles(self);
    viewport_draw_gizmo(self);
    viewport_draw_compass(self);
}
