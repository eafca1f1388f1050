// The preview's picture, and the editor's marks over it, as one draw list.
#include "editor/ui/viewport/viewport.h"
#include "runtime/base/vec2.h"

static const LtColor mark_color = {190, 200, 220, 200};

static LtVec2 pixel_of(const Viewport *self, double x, double y) {
    Point pixel = view_to_pixel(self->view, (Point){x, y});
    return lt_vec2((float)round(CLAMP(pixel.x, -1e5, 1e5)),
                   (float)round(CLAMP(pixel.y, -1e5, 1e5)));
}

static LtRect rect_of(const Viewport *self, Box box) {
    LtVec2 from = pixel_of(self, box.min[0], box.min[1]),
           to = pixel_of(self, box.max[0], box.max[1]);
    return (LtRect){from.x, from.y, to.x - from.x, to.y - from.y};
}

static LtRect grown(LtRect rect, float by) {
    return (LtRect){rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by};
}

// `from` is the view that the list was drawn for, which may be a moment old.
static void draw_sent(const Viewport *self, const DrawList *list, View from, float opacity) {
    double scale = self->view.zoom / from.zoom;
    draw_list_append(painter.list, list,
                     &(Transform){scale, 0, 0, scale, view_to_pixel(self->view, from.corner)},
                     opacity);
}

static void draw_grid(const Viewport *self) {
    enum { CLOSEST = 10, MAJOR = 8 };
    double step = self->grid;
    while (step * self->view.zoom < CLOSEST * self->scale) {
        step *= 2;
    }
    Point first = self->view.corner,
          last = view_to_world(self->view, (Point){self->size.x, self->size.y});
    for (int axis = 0; axis < 2; axis++) {
        long end = (long)floor((axis ? last.y : last.x) / step);
        for (long line = (long)ceil((axis ? first.y : first.x) / step); line <= end; line++) {
            LtVec2 at = pixel_of(self, (double)line * step, (double)line * step);
            LtColor color =
                line == 0
                    ? lt_color_fade(axis ? viewport_axis_colors[0] : viewport_axis_colors[1], 0.45f)
                    : (LtColor){150, 155, 170, line % MAJOR ? 26 : 60};
            if (line == 0 || (self->shows_grid && !viewport_paints(self))) {
                lt_draw_rect(axis ? (LtRect){0, at.y, self->size.x, 1}
                                  : (LtRect){at.x, 0, 1, self->size.y},
                             color);
            }
        }
    }
}

// A limit on only one axis shows as far as the camera's frame on the other.
static void draw_limits(const Viewport *self, const PreviewFrame *frame) {
    Box bounds = frame->bounds;
    bool any = false;
    for (int axis = 0; axis < 2; axis++) {
        bool is_set = bounds.max[axis] > bounds.min[axis];
        bounds.min[axis] = is_set ? bounds.min[axis] : frame->camera.min[axis];
        bounds.max[axis] = is_set ? bounds.max[axis] : frame->camera.max[axis];
        any |= is_set;
    }
    float thickness = (float)self->scale;
    if (any) {
        viewport_draw_frame(grown(rect_of(self, bounds), 2 * thickness), thickness,
                            (LtColor){255, 255, 255, 130});
    }
    LtRect camera = grown(rect_of(self, frame->camera), thickness);
    viewport_draw_frame(camera, thickness, viewport_camera_color);
    viewport_draw_tag(self, lt_vec2(camera.x, camera.y), "camera", viewport_camera_color);
}

static void draw_hitbox(const Viewport *self, const PreviewNode *node) {
    LtColor color = viewport_body_color(node->body);
    lt_draw_rect(rect_of(self, node->hitbox), lt_color_fade(color, 0.15f));
    viewport_draw_frame(rect_of(self, node->hitbox), (float)self->scale, color);
}

static LtRect node_bounds_rect(const Viewport *self, uint32_t node) {
    const NodeBounds *bounds = &self->all_bounds.items[node];
    return grown(rect_of(self, bounds->box),
                 (float)self->scale * (bounds->shape == SHAPE_POINT ? 7 : 2));
}

static bool wants_hitbox(const Viewport *self, const PreviewFrame *frame, uint32_t node) {
    return self->all_bounds.items[node].shape == SHAPE_HITBOX || self->shows_hitboxes ||
           open_scene_is_selected(frame->scene, node);
}

// Those of joints always show, as joints draw nothing.
static void draw_lines(const Viewport *self, const PreviewFrame *frame) {
    VEC_EACH (frame->lines, line) {
        bool is_joint = memcmp(&line->color, &JOINT_COLOR, sizeof(LtColor) - 1) == 0;
        if (line->node < self->all_bounds.count &&
            (is_joint || wants_hitbox(self, frame, line->node))) {
            lt_draw_line(point_to_vec2(view_to_pixel(self->view, point_of(line->from))),
                         point_to_vec2(view_to_pixel(self->view, point_of(line->to))),
                         1.5f * (float)self->scale, line->color);
        }
    }
}

// A node that draws nothing still has to be seen.
static void draw_marks(const Viewport *self, const PreviewFrame *frame) {
    float scale = (float)self->scale;
    for (uint32_t i = 0; i < self->all_bounds.count; i++) {
        const NodeBounds *bounds = &self->all_bounds.items[i];
        const PreviewNode *node = &frame->nodes.items[i];
        if (bounds->shape && wants_hitbox(self, frame, i) && box_is_sound(&node->hitbox) &&
            !node->is_shaped) {
            draw_hitbox(self, node);
        }
        if (bounds->shape == SHAPE_POINT) {
            LtVec2 at = pixel_of(self, bounds->box.min[0], bounds->box.min[1]);
            lt_draw_rect((LtRect){at.x - 5 * scale, at.y - scale, 10 * scale, 2 * scale},
                         mark_color);
            lt_draw_rect((LtRect){at.x - scale, at.y - 5 * scale, 2 * scale, 10 * scale},
                         mark_color);
        }
    }
    draw_lines(self, frame);
    VEC_EACH (*open_scene_selection(frame->scene), node) {
        if (self->all_bounds.items[*node].shape) {
            viewport_draw_frame(grown(node_bounds_rect(self, *node), scale), scale,
                                (LtColor){0, 0, 0, 140});
            viewport_draw_frame(node_bounds_rect(self, *node), 2 * scale, viewport_accent);
        }
    }
    if (self->hovered < self->all_bounds.count && self->all_bounds.items[self->hovered].shape) {
        LtRect rect = node_bounds_rect(self, self->hovered);
        viewport_draw_frame(rect, scale, LT_WHITE);
        viewport_draw_tag(self, lt_vec2(rect.x, rect.y),
                          open_scene_name(frame->scene, self->hovered), LT_WHITE);
    }
}

static void draw_arm(const Viewport *self, LtVec2 from, LtVec2 way, LtColor color, bool is_arrow) {
    float scale = (float)self->scale, reach = GIZMO_REACH * scale;
    LtVec2 tip = lt_vec2_add(from, lt_vec2_scale(way, GIZMO_SIZE * scale));
    LtVec2 side = {-way.y * reach * 0.8f, way.x * reach * 0.8f}, ahead = lt_vec2_scale(way, reach);
    lt_draw_line(from, tip, 2 * scale, color);
    if (is_arrow) {
        LtVec2 base = lt_vec2_sub(tip, ahead), end = lt_vec2_add(tip, ahead);
        lt_draw_polygon((LtVec2[]){lt_vec2_add(base, side), end, lt_vec2_sub(base, side)}, 3,
                        color);
    } else {
        lt_draw_rect(grown((LtRect){tip.x, tip.y, 0, 0}, 5 * scale), color);
    }
}

static void draw_gizmo(const Viewport *self, Point pivot) {
    LtVec2 at = pixel_of(self, pivot.x, pivot.y);
    float scale = (float)self->scale;
    Tool tool = editor_tool(self->editor);
    Grip grip = self->drag.kind ? self->drag.grip : viewport_grip_at(self, self->pointer);
    if (tool == TOOL_ROTATE) {
        lt_draw_arc(at, GIZMO_SIZE * scale, 0, 360, 3 * scale,
                    grip ? LT_WHITE : viewport_axis_colors[2]);
    }
    if (tool == TOOL_SCALE) {
        draw_arm(self, at, lt_vec2(0.7f, 0.7f),
                 grip == GRIP_BOTH ? LT_WHITE : viewport_axis_colors[2], false);
    }
    if (tool != TOOL_ROTATE) {
        draw_arm(self, at, lt_vec2(1, 0), grip == GRIP_X ? LT_WHITE : viewport_axis_colors[0],
                 tool == TOOL_SELECT);
        draw_arm(self, at, lt_vec2(0, 1), grip == GRIP_Y ? LT_WHITE : viewport_axis_colors[1],
                 tool == TOOL_SELECT);
    }
    lt_draw_rect(grown((LtRect){at.x, at.y, 0, 0},
                       (tool == TOOL_SELECT && grip == GRIP_BOTH ? 4.0f : 2.0f) * scale),
                 LT_WHITE);
}

static void draw_ghost(const Viewport *self, const PaletteItem *item) {
    Point spot = viewport_placing_spot(self, item);
    draw_sent(self, &item->list, (View){spot, .zoom = 1}, 0.7f);
    LtRect rect = rect_of(self, box_moved(item->box, (double[]){spot.x, spot.y}));
    viewport_draw_frame(grown(rect, (float)self->scale * (item->list.commands.count ? 2 : 7)),
                        (float)self->scale, viewport_accent);
}

static void draw_2d(Viewport *self) {
    const PreviewFrame *frame = preview_frame(editor_preview(self->editor));
    bool is_scene = frame->scene && !open_scene_document(frame->scene)->role.is_component;
    if (is_scene) {
        lt_draw_rect(rect_of(self, frame->camera),
                     editor_project(self->editor)->settings.background);
    }
    draw_sent(self, &frame->list, frame->view, 1);
    draw_grid(self);
    if (is_scene) {
        draw_limits(self, frame);
    }
    if (viewport_paints(self)) {
        viewport_draw_brush(self);
    } else if (viewport_is_current(self)) {
        draw_marks(self, frame);
    }
    viewport_draw_field_handles(self);
    Point pivot;
    if (viewport_pivot(self, &pivot)) {
        draw_gizmo(self, pivot);
    }
    if (self->has_pointer && editor_placing(self->editor)) {
        draw_ghost(self, editor_placing(self->editor));
    }
}

void viewport_draw(Viewport *self) {
    painter_begin(&self->frame.world, self->size, 1);
    draw_list3d_clear(&self->frame.list3d);
    self->is_3d ? viewport_draw_3d(self) : draw_2d(self);
    if (self->drag.kind == DRAG_BOX) {
        LtRect box = rect_of(self, box_union(box_at(self->drag.start), box_at(self->pointer)));
        lt_draw_rect(box, lt_color_fade(viewport_axis_colors[2], 0.2f));
        viewport_draw_frame(box, (float)self->scale, viewport_axis_colors[2]);
    }
    painter_end();
}
