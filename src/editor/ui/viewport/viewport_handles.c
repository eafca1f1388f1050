// The handles of the selected node's fields, in 2D and in 3D.
#include "editor/ui/viewport/viewport.h"

#include "editor/model/document/inspection.h"

#include <math.h>

static const LtColor field_color = {110, 200, 255, 255}, hitbox_color = {70, 220, 130, 255},
                     rim = {20, 20, 26, 255};

Projection viewport_projection(const Viewport *self) {
    return (Projection){self->is_3d, self->view, viewport_screen_view(self)};
}

static void find(Viewport *self, const Projection *projection) {
    uint32_t node = viewport_active_node(self);
    bool has_handles = node != NO_NODE && editor_tool(self->editor) == TOOL_SELECT &&
                       open_scene_selection(editor_scene(self->editor))->count == 1 &&
                       (!self->is_3d || self->visibilities.items[node]) &&
                       !editor_is_hidden(self->editor, node);
    if (self->drag.kind == DRAG_FIELD) {
        handle_drag_shape(&self->drag.handle_drag, projection, &self->field_handles);
    } else {
        field_handles_find(&self->field_handles, preview_frame(editor_preview(self->editor)),
                           has_handles && self->drag.kind != DRAG_HANDLE ? node : NO_NODE,
                           projection);
    }
}

const FieldHandle *viewport_field_handle(Viewport *self) {
    Projection projection = viewport_projection(self);
    find(self, &projection);
    return field_handles_at(&self->field_handles, &projection, self->pixel);
}

void viewport_drag_field(Viewport *self, GdkModifierType held) {
    Projection projection = viewport_projection(self);
    HandleDrag *drag = &self->drag.handle_drag;
    bool snaps = self->snaps != ((held & GDK_CONTROL_MASK) != 0);
    float step = self->is_3d
                     ? (snaps ? (float)self->grid_3d
                              : finest_step(&projection.screen,
                                            matrix_point(&drag->start.frame, drag->start.at)))
                 : snaps ? (float)self->grid
                         : 1;
    handle_drag_show(drag, &projection, self->pixel, (HandleOptions){step, held & GDK_SHIFT_MASK});
}

static void draw_handle(const Viewport *self, const FieldHandle *handle, LtVec2 at, bool is_lit) {
    float scale = (float)self->scale, half = (is_lit ? 5.0f : 4.0f) * scale;
    LtColor color = is_lit ? LT_WHITE : handle->is_hitbox ? hitbox_color : field_color;
    at = lt_vec2(roundf(at.x), roundf(at.y));
    if (handle->shape == LT_HANDLE_SIZE) {
        lt_draw_rect((LtRect){at.x - half - scale, at.y - half - scale, 2 * (half + scale),
                              2 * (half + scale)},
                     rim);
        lt_draw_rect((LtRect){at.x - half, at.y - half, 2 * half, 2 * half}, color);
        return;
    }
    lt_draw_circle(at, half + 1.5f * scale, rim);
    if (handle->adds) {
        lt_draw_rect((LtRect){at.x - half, at.y - scale, 2 * half, 2 * scale}, color);
        lt_draw_rect((LtRect){at.x - scale, at.y - half, 2 * scale, 2 * half}, color);
    } else {
        lt_draw_circle(at, half + 0.5f * scale, color);
    }
}

// The field's name, and during a drag its value.
static void draw_name(const Viewport *self, const FieldHandle *handle, const Value *value) {
    const LtField *info = handle->field->info;
    g_autofree char *text =
        value ? value_text(info, info->capacity_ ? &value->items[handle->item] : value) : NULL;
    g_autofree char *tag = g_strconcat(info->name,
                                       text           ? "  "
                                       : handle->adds ? ": add a point"
                                                      : NULL,
                                       text, NULL);
    float aside = 12 * (float)self->scale;
    viewport_draw_tag(self,
                      lt_vec2(roundf(self->pixel.x + aside), roundf(self->pixel.y - aside / 2)),
                      tag, LT_WHITE);
}

void viewport_draw_field_handles(Viewport *self) {
    Projection projection = viewport_projection(self);
    const FieldHandle *lit = viewport_field_handle(self);
    lit = self->has_pointer && !self->drag.kind ? lit : NULL;
    VEC_EACH (self->field_handles.lines, line) {
        LtVec2 ends[2];
        if (projection_line(&projection, line->from, line->to, ends)) {
            lt_draw_line(ends[0], ends[1], (float)self->scale,
                         line->is_hitbox ? hitbox_color : field_color);
        }
    }
    VEC_EACH (self->field_handles.handles, handle) {
        LtVec2 at = {0};
        if (projection_point(&projection, matrix_point(&handle->frame, handle->at), &at)) {
            draw_handle(self, handle, at, handle == lit);
        }
    }
    if (self->drag.kind == DRAG_FIELD) {
        draw_name(self, &self->drag.handle_drag.start, &self->drag.handle_drag.value);
    } else if (lit) {
        draw_name(self, lit, NULL);
    }
}
