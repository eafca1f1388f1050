// What the viewport shows and holds, for its other parts to ask.
#include "editor/ui/viewport/viewport.h"

Viewpoint *viewpoint_of(const Viewport *self) {
    return g_hash_table_lookup(self->views, studio_sheet(self->studio));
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
    const Sheet *sheet = studio_sheet(self->studio);
    return sheet && preview_frame(studio_preview(self->studio))->sheet == sheet &&
           self->outlines.count == sheet_count(sheet) &&
           (!self->is_3d || self->showings.count == sheet_count(sheet));
}

uint32_t viewport_active_node(const Viewport *self) {
    const Numbers *selection =
        viewport_is_current(self) ? sheet_selection(studio_sheet(self->studio)) : NULL;
    return selection && selection->count && studio_tool(self->studio) != TOOL_PLACE
               ? selection->items[selection->count - 1]
               : NO_NODE;
}

HandleKind viewport_handle_kind(const Viewport *self) {
    Tool tool = studio_tool(self->studio);
    return tool == TOOL_ROTATE ? HANDLE_ROTATE : tool == TOOL_SCALE ? HANDLE_SCALE : HANDLE_MOVE;
}

bool viewport_pivot(const Viewport *self, Point *pivot) {
    uint32_t node = viewport_active_node(self);
    if (self->is_3d || node == NO_NODE || !self->outlines.items[node].shape) {
        return false;
    }
    *pivot = preview_frame(studio_preview(self->studio))->nodes.items[node].transform.origin;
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
        handling_cancel(&self->drag.handling);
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
    g_simple_action_set_enabled(action_named(self, "local"), self->is_3d);
    for (size_t i = 0; i < COUNT_OF(self->flat_controls); i++) {
        gtk_widget_set_visible(self->flat_controls[i], !self->is_3d);
    }
    for (size_t i = 0; i < COUNT_OF(self->deep_controls); i++) {
        gtk_widget_set_visible(self->deep_controls[i], self->is_3d);
    }
}
