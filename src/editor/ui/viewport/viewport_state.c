// What the viewport shows and holds, for its other parts to ask.
#include "editor/ui/viewport/viewport.h"

Viewpoint *viewpoint_of(const Viewport *self) {
    return g_hash_table_lookup(self->views, editor_scene(self->editor));
}

void viewport_remember(Viewport *self) {
    Viewpoint *kept = viewpoint_of(self);
    if (kept) {
        kept->view = self->view;
        kept->orbit = self->orbit;
        kept->is_3d = self->is_3d;
        kept->looks_through = self->looks_through;
    }
    gtk_gl_area_queue_render(GTK_GL_AREA(self->area));
}

bool viewport_is_current(const Viewport *self) {
    const OpenScene *scene = editor_scene(self->editor);
    return scene && preview_frame(editor_preview(self->editor))->scene == scene &&
           self->all_bounds.count == open_scene_count(scene) &&
           (!self->is_3d || self->visibilities.count == open_scene_count(scene));
}

uint32_t viewport_active_node(const Viewport *self) {
    bool may_have = viewport_is_current(self) && editor_tool(self->editor) < TOOL_PLACE;
    return may_have ? open_scene_last_selected(editor_scene(self->editor), NO_NODE) : NO_NODE;
}

HandleKind viewport_handle_kind(const Viewport *self) {
    Tool tool = editor_tool(self->editor);
    return tool == TOOL_ROTATE ? HANDLE_ROTATE : tool == TOOL_SCALE ? HANDLE_SCALE : HANDLE_MOVE;
}

bool viewport_pivot(const Viewport *self, Point *pivot) {
    uint32_t node = viewport_active_node(self);
    if (self->is_3d || node == NO_NODE || !self->all_bounds.items[node].shape) {
        return false;
    }
    *pivot = preview_frame(editor_preview(self->editor))->nodes.items[node].transform.origin;
    return true;
}

Point viewport_snap(const Viewport *self, Point at) {
    double step = self->snaps ? self->grid : 1;
    return (Point){round(at.x / step) * step, round(at.y / step) * step};
}

// The pointer holds a picture by its middle, wherever its origin is.
Point viewport_placing_spot(const Viewport *self, const PaletteItem *item) {
    const Box *box = &item->box;
    Point spot = viewport_snap(self, (Point){self->pointer.x - (box->min[0] + box->max[0]) / 2,
                                             self->pointer.y - (box->min[1] + box->max[1]) / 2});
    return (Point){item->owns[0] ? 0 : spot.x, item->owns[1] ? 0 : spot.y};
}

void viewport_give_up(Viewport *self) {
    if (self->drag.kind == DRAG_HANDLE) {
        transform_drag_cancel(&self->drag.transform_drag);
    } else if (self->drag.kind == DRAG_FIELD) {
        handle_drag_cancel(&self->drag.handle_drag);
    } else if (self->drag.kind == DRAG_PAINT) {
        tile_painter_cancel(editor_painter(self->editor));
    }
    self->drag.kind = self->drag.kind ? DRAG_OVER : DRAG_NONE;
    gtk_gl_area_queue_render(GTK_GL_AREA(self->area));
}

static GSimpleAction *action_named(const Viewport *self, const char *name) {
    return G_SIMPLE_ACTION(g_action_map_lookup_action(self->actions, name));
}

void viewport_refresh_bar(const Viewport *self) {
    g_simple_action_set_state(action_named(self, "3d"), g_variant_new_boolean(self->is_3d));
    g_simple_action_set_state(action_named(self, "camera"),
                              g_variant_new_boolean(self->looks_through));
    g_simple_action_set_enabled(action_named(self, "camera"), self->is_3d);
    g_simple_action_set_state(action_named(self, "orthographic"),
                              g_variant_new_boolean(self->orbit.is_orthographic));
    g_simple_action_set_enabled(action_named(self, "orthographic"), self->is_3d);
    g_simple_action_set_enabled(action_named(self, "local"), self->is_3d);
    for (size_t i = 0; i < COUNT_OF(self->controls_2d); i++) {
        gtk_widget_set_visible(self->controls_2d[i], !self->is_3d);
    }
    for (size_t i = 0; i < COUNT_OF(self->controls_3d); i++) {
        gtk_widget_set_visible(self->controls_3d[i], self->is_3d);
    }
}
