// Drawing the 3D handles, and the axes in the viewport's corner.
#include "editor/ui/viewport/viewport.h"

static const LtColor rim = {0, 0, 0, 170}, lit = {255, 235, 130, 255};

// Round a triangle or a quad.
static void draw_outline(const LtVec2 *corners, int count, float thickness, LtColor color) {
    LtVec2 loop[5];
    for (int i = 0; i <= count; i++) {
        loop[i] = corners[i % count];
    }
    lt_draw_polyline(loop, count + 1, thickness, color);
}

static void draw_tip(const Gizmo *gizmo, const GizmoShape *shape, LtColor color) {
    float scale = gizmo->screen_view.scale;
    LtVec2 tip = shape->points[1];
    LtVec2 way = lt_vec2_scale(lt_vec2_normalize(lt_vec2_sub(tip, shape->points[0])), scale);
    const LtVec2 arrow[] = {{6, 0}, {-9, 5}, {-9, -5}},
                 block[] = {{4, 4}, {-4, 4}, {-4, -4}, {4, -4}};
    bool is_arrow = gizmo->kind == HANDLE_MOVE;
    int count = is_arrow ? 3 : 4;
    LtVec2 corners[4];
    for (int i = 0; i < count; i++) {
        LtVec2 own = is_arrow ? arrow[i] : block[i];
        corners[i] =
            lt_vec2(tip.x + own.x * way.x - own.y * way.y, tip.y + own.x * way.y + own.y * way.x);
    }
    draw_outline(corners, count, 3 * scale, rim);
    lt_draw_polygon(corners, count, color);
}

static void draw_part(const Gizmo *gizmo, GizmoPart part, bool is_lit) {
    GizmoShape shape = gizmo_shape(gizmo, part);
    float scale = gizmo->screen_view.scale;
    LtColor color = is_lit              ? lit
                    : part == GIZMO_ALL ? LT_WHITE
                                        : viewport_axis_colors[(part - GIZMO_X) % 3];
    if (part >= GIZMO_PLANE_X && shape.count) {
        lt_draw_polygon(shape.points, shape.count, lt_color_fade(color, is_lit ? 0.7f : 0.4f));
        draw_outline(shape.points, shape.count, 1.5f * scale, color);
    } else if (shape.count) {
        lt_draw_polyline(shape.points, shape.count, 5 * scale, rim);
        lt_draw_polyline(shape.points, shape.count, 3 * scale, color);
    }
    if (shape.count == 2) {
        draw_tip(gizmo, &shape, color);
    }
}

static void draw_amount(const Viewport *self) {
    const DragDelta *change = &self->drag.change;
    HandleKind kind = self->drag.gizmo.kind;
    int axis = self->drag.part == GIZMO_ALL ? 0 : (int)self->drag.part - GIZMO_X;
    g_autofree char *text =
        kind == HANDLE_MOVE     ? g_strdup_printf("%.2f m", lt_vec3_length(change->way))
        : kind == HANDLE_ROTATE ? g_strdup_printf("%.0f°", change->degrees + 0.0f)
                                : g_strdup_printf("× %.2f", change->factors[axis]);
    float aside = 16 * (float)self->scale;
    viewport_draw_tag(self,
                      lt_vec2(roundf(self->pixel.x + aside), roundf(self->pixel.y - aside / 2)),
                      text, LT_WHITE);
}

// While a part is held only that shows, and a ring stays as it was while the node turns.
void viewport_draw_gizmo(const Viewport *self) {
    bool is_held = self->drag.kind == DRAG_HANDLE;
    Gizmo gizmo;
    if (!viewport_gizmo(self, &gizmo)) {
        return;
    }
    gizmo = is_held && self->drag.gizmo.kind != HANDLE_MOVE ? self->drag.gizmo : gizmo;
    GizmoPart active = self->drag.kind     ? self->drag.part
                       : self->has_pointer ? gizmo_part_at(&gizmo, self->pixel)
                                           : GIZMO_NONE;
    LtVec3 origin = matrix_column(&gizmo.frame, 3);
    LtVec2 ends[2];
    if (is_held && active && active < GIZMO_PLANE_X) {
        LtVec3 way = lt_vec3_scale(matrix_column(&gizmo.frame, (int)active - GIZMO_X),
                                   2 * self->orbit.distance);
        if (view3d_project_line(&gizmo.screen_view.view3d, self->size, lt_vec3_sub(origin, way),
                                lt_vec3_add(origin, way), ends)) {
            lt_draw_line(ends[0], ends[1], gizmo.screen_view.scale,
                         lt_color_fade(viewport_axis_colors[active - GIZMO_X], 0.7f));
        }
    }
    for (GizmoPart part = GIZMO_ALL; part; part--) {
        if (!is_held || part == active) {
            draw_part(&gizmo, part, part == active);
        }
    }
    if (view3d_project(&gizmo.screen_view.view3d, self->size, origin, &ends[0])) {
        lt_draw_circle(ends[0], 2.5f * gizmo.screen_view.scale, LT_WHITE);
    }
    if (is_held) {
        draw_amount(self);
    }
}

void viewport_draw_compass(const Viewport *self) {
    enum { ARM = 24, KNOB = 8, MARGIN = 44 };
    ScreenView view = viewport_screen_view(self);
    const Matrix *view3d = &view.view3d.to_world;
    float scale = view.scale;
    LtVec2 center = {self->size.x - MARGIN * scale, MARGIN * scale};
    lt_draw_circle(center, (ARM + KNOB + 3) * scale, (LtColor){20, 20, 26, 120});
    unsigned done = 0;
    for (int i = 0; i < 3; i++) { // The farthest first.
        int axis = -1;
        for (int each = 0; each < 3; each++) {
            axis = !(done >> each & 1) && (axis < 0 || view3d->at[2][each] < view3d->at[2][axis])
                       ? each
                       : axis;
        }
        done |= 1U << axis;
        LtVec2 tip = lt_vec2_add(
            center, lt_vec2_scale(lt_vec2(view3d->at[0][axis], -view3d->at[1][axis]), ARM * scale));
        tip = lt_vec2(roundf(tip.x), roundf(tip.y));
        lt_draw_line(center, tip, 2 * scale, viewport_axis_colors[axis]);
        lt_draw_circle(tip, KNOB * scale, viewport_axis_colors[axis]);
        const char name[] = {(char)('X' + axis), 0};
        LtTextDraw style = LT_OPTIONS(LtTextDraw, .size = 11 * scale, .color = {20, 20, 26, 255});
        style.position = lt_vec2_sub(tip, lt_vec2_scale(lt_text_size_with(style, name), 0.5f));
        lt_draw_text_with(style, "%s", name);
    }
}
