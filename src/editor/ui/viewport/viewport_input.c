// The mouse and the keys in the viewport.
#include "editor/ui/viewport/viewport.h"

enum { DRAG_THRESHOLD = 4, TURN_STEP = 15 };

static void redraw(const Viewport *self) {
    gtk_gl_area_queue_render(GTK_GL_AREA(self->area));
}

static double reach_of(const Viewport *self, double points) {
    return points * self->scale / self->view.zoom;
}

static uint32_t node_at_pointer(const Viewport *self) {
    if (self->is_3d && viewport_is_current(self)) {
        return viewport_node_at_3d(self);
    }
    return viewport_is_current(self)
               ? pick_at(preview_frame(editor_preview(self->editor)), &self->all_bounds,
                         self->pointer, reach_of(self, GIZMO_REACH - 2))
               : NO_NODE;
}

Grip viewport_grip_at(const Viewport *self, Point at) {
    Point pivot;
    if (!viewport_pivot(self, &pivot)) {
        return GRIP_NONE;
    }
    double x = (at.x - pivot.x) / reach_of(self, 1), y = (at.y - pivot.y) / reach_of(self, 1);
    Tool tool = editor_tool(self->editor);
    if (tool == TOOL_ROTATE) {
        return fabs(hypot(x, y) - GIZMO_SIZE) <= GIZMO_REACH ? GRIP_BOTH : GRIP_NONE;
    }
    // Only the tips take hold, so that a neighbour under an arrow can still be picked.
    const double tip = 1.5 * GIZMO_REACH, corner = GIZMO_SIZE * 0.7;
    return hypot(x - GIZMO_SIZE, y) <= tip                              ? GRIP_X
           : hypot(x, y - GIZMO_SIZE) <= tip                            ? GRIP_Y
           : tool == TOOL_SELECT && hypot(x, y) <= GIZMO_REACH          ? GRIP_BOTH
           : tool == TOOL_SCALE && hypot(x - corner, y - corner) <= tip ? GRIP_BOTH
                                                                        : GRIP_NONE;
}

static void move_pointer(Viewport *self, double x, double y) {
    self->pointer = view_to_world(self->view, (Point){x * self->scale, y * self->scale});
    self->has_pointer = true;
    self->pixel = lt_vec2((float)(x * self->scale), (float)(y * self->scale));
    LtVec3 place = {(float)self->pointer.x, (float)self->pointer.y, NAN};
    if (!self->is_3d || viewport_spot(self, &(Footprint){0}, self->pixel, &place)) {
        editor_set_pointer(self->editor, place);
    }
}

static void on_motion(Viewport *self, double x, double y) {
    move_pointer(self, x, y);
    bool picks = !self->drag.kind && editor_tool(self->editor) < TOOL_PLACE;
    bool is_on_handle = viewport_grip_at(self, self->pointer) || viewport_part_at_pointer(self) ||
                        viewport_field_handle(self);
    self->hovered = picks && !is_on_handle ? node_at_pointer(self) : NO_NODE;
    redraw(self);
}

static void on_leave(Viewport *self) {
    self->has_pointer = self->holds_space = false;
    self->hovered = NO_NODE;
    redraw(self);
}

static gboolean on_scroll(Viewport *self, double across, double down,
                          GtkEventController *controller) {
    enum { PIXELS_PER_NOTCH = 48 };
    if (gtk_event_controller_scroll_get_unit(GTK_EVENT_CONTROLLER_SCROLL(controller)) ==
        GDK_SCROLL_UNIT_SURFACE) { // A touchpad's, on Wayland.
        across /= PIXELS_PER_NOTCH;
        down /= PIXELS_PER_NOTCH;
    }
    bool pans = gtk_event_controller_get_current_event_state(controller) & GDK_SHIFT_MASK;
    if (self->is_3d && (pans || across != 0)) {
        viewport_steer(
            self, lt_vec2((float)(-(across + down * pans) * PIXELS_PER_NOTCH * self->scale), 0));
    } else if (pans || across != 0) {
        View view = self->view;
        view.corner.x += round((across + down * pans) * PIXELS_PER_NOTCH * self->scale) / view.zoom;
        viewport_set_view(self, view);
    } else {
        viewport_zoom(self, pow(2, -CLAMP(down, -3, 3) / 3),
                      view_to_pixel(self->view, self->pointer));
    }
    return TRUE;
}

static void place(Viewport *self, OpenScene *scene) {
    const PaletteItem *item = editor_placing(self->editor);
    Problems problems = {0};
    if (item && self->is_3d) {
        viewport_place_3d(self, item, &problems);
    } else if (item) {
        place_item(scene, preview_frame(editor_preview(self->editor)), item,
                   viewport_placing_spot(self, item), &problems);
    }
    editor_report(self->editor, &problems);
}

static void toggle_selected(OpenScene *scene, uint32_t node) {
    SCOPED_VEC Numbers selection = {0};
    vec_push_all(selection, *open_scene_selection(scene));
    vec_filter(selection, each, *each != node);
    if (!open_scene_is_selected(scene, node)) {
        vec_push(selection, node);
    }
    open_scene_select(scene, selection.items, selection.count);
}

// The selected node that it is or lies in, apart from the top one; or NO_NODE.
static uint32_t selected_around(const OpenScene *scene, uint32_t node) {
    while (node != NO_NODE && !open_scene_is_selected(scene, node)) {
        node = open_scene_parent(scene, node);
    }
    return node || open_scene_document(scene)->role.is_component ? node : NO_NODE;
}

// A drag on a part of the selection moves the selection, and only a click selects that part.
static void press(Viewport *self, OpenScene *scene) {
    bool is_gripped = self->drag.grip || self->drag.part;
    bool is_on_center = self->drag.grip == GRIP_BOTH && editor_tool(self->editor) == TOOL_SELECT;
    uint32_t node = self->drag.node = is_gripped && !is_on_center ? NO_NODE : node_at_pointer(self);
    if (node != NO_NODE && self->drag.adds) {
        toggle_selected(scene, node);
        is_gripped = false;
    } else if (node != NO_NODE && !is_gripped && selected_around(scene, node) == NO_NODE) {
        open_scene_select(scene, &node, 1);
    }
    uint32_t held = is_gripped ? NO_NODE : selected_around(scene, node);
    self->drag.kind = is_gripped || held != NO_NODE ? DRAG_PRESSED
                      : node == NO_NODE             ? DRAG_BOX
                                                    : DRAG_OVER;
    viewport_pivot(self, &self->drag.pivot);
    self->drag.held = held;
    if (held != NO_NODE && editor_tool(self->editor) == TOOL_SELECT) {
        self->drag.pivot =
            preview_frame(editor_preview(self->editor))->nodes.items[held].transform.origin;
    }
}

// A right click takes a point away. False where the button has no such use.
static bool press_field_handle(Viewport *self, OpenScene *scene, guint button) {
    const FieldHandle *handle = viewport_field_handle(self);
    if (handle && button == GDK_BUTTON_PRIMARY && self->drag.grip != GRIP_X &&
        self->drag.grip != GRIP_Y) {
        handle_drag_begin(&self->drag.handle_drag, handle, scene, editor_preview(self->editor));
        self->drag.kind = DRAG_FIELD;
        return true;
    }
    Problems problems = {0};
    bool has_removed = handle && button == GDK_BUTTON_SECONDARY &&
                       field_handle_remove_point(handle, scene, &problems);
    editor_report(self->editor, &problems);
    return has_removed;
}

static void on_drag_begin(Viewport *self, double x, double y, GtkGestureSingle *gesture) {
    OpenScene *scene = editor_scene(self->editor);
    GdkModifierType state =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture));
    gtk_widget_grab_focus(self->area);
    move_pointer(self, x, y);
    self->drag = (__typeof__(self->drag)){DRAG_OVER,
                                          self->pointer,
                                          .start_pixel = {x, y},
                                          .corner = self->view.corner,
                                          .grip = viewport_grip_at(self, self->pointer),
                                          .adds = state & GDK_SHIFT_MASK,
                                          .first_pixel = self->pixel,
                                          .part = viewport_part_at_pointer(self)};
    self->hovered = NO_NODE;
    guint button = gtk_gesture_single_get_current_button(gesture);
    if (viewport_paints(self) && button != GDK_BUTTON_MIDDLE && !self->holds_space) {
        TilePainter *tiles = editor_painter(self->editor);
        tile_painter_begin(tiles, button == GDK_BUTTON_PRIMARY ? tiles->tool : PAINT_PICK,
                           self->pointer);
        self->drag.kind = DRAG_PAINT;
    } else if (scene && !self->holds_space && !(state & GDK_ALT_MASK) &&
               press_field_handle(self, scene, button)) {
        self->drag.grip = GRIP_NONE;
        self->drag.part = GIZMO_NONE;
    } else if (self->is_3d && button == GDK_BUTTON_SECONDARY) {
        self->drag.kind = DRAG_FLY;
        self->flight.keys = 0;
        self->flight.hurries = self->drag.adds;
    } else if (self->is_3d && (button == GDK_BUTTON_MIDDLE || state & GDK_ALT_MASK)) {
        self->drag.kind = self->drag.adds ? DRAG_PAN : DRAG_ORBIT;
    } else if (button != GDK_BUTTON_PRIMARY || self->holds_space) {
        self->drag.kind = DRAG_PAN;
    } else if (scene && editor_tool(self->editor) == TOOL_PLACE) {
        place(self, scene);
    } else if (scene && editor_tool(self->editor) != TOOL_PAINT) {
        press(self, scene);
    }
    redraw(self);
}

static Point way_moved(const Viewport *self, bool snaps) {
    Point pivot = self->drag.pivot;
    Point way = {self->pointer.x - self->drag.start.x, self->pointer.y - self->drag.start.y};
    double grid = self->grid;
    way = snaps ? (Point){round((pivot.x + way.x) / grid) * grid - pivot.x,
                          round((pivot.y + way.y) / grid) * grid - pivot.y}
                : (Point){round(way.x), round(way.y)};
    return (Point){self->drag.grip == GRIP_Y ? 0 : way.x, self->drag.grip == GRIP_X ? 0 : way.y};
}

static Point amount_dragged(const Viewport *self, bool snaps) {
    Point pivot = self->drag.pivot;
    Point from = {self->drag.start.x - pivot.x, self->drag.start.y - pivot.y};
    Point to = {self->pointer.x - pivot.x, self->pointer.y - pivot.y};
    Grip grip = self->drag.grip;
    if (self->drag.transform_drag.kind == HANDLE_MOVE) {
        return way_moved(self, snaps);
    }
    if (self->drag.transform_drag.kind == HANDLE_ROTATE) {
        double step = snaps ? TURN_STEP : 1;
        return (Point){
            round((atan2(to.y, to.x) - atan2(from.y, from.x)) * 180 / M_PI / step) * step, 0};
    }
    double factor = grip == GRIP_X   ? to.x / from.x
                    : grip == GRIP_Y ? to.y / from.y
                                     : hypot(to.x, to.y) /
                                           fmax(hypot(from.x, from.y), reach_of(self, GIZMO_REACH));
    double step = snaps ? 0.25 : 0.01;
    factor = fmax(round(factor / step) * step, step);
    return (Point){grip == GRIP_Y ? 1 : factor, grip == GRIP_X ? 1 : factor};
}

static void on_drag_update(Viewport *self, double x, double y, GtkEventController *gesture) {
    if (self->is_3d && self->drag.kind && self->drag.kind < DRAG_BOX) {
        Point way = {x - self->drag.moved.x, y - self->drag.moved.y};
        self->drag.moved = (Point){x, y};
        if (way.x != 0 || way.y != 0) {
            viewport_steer(self, lt_vec2_scale(point_to_vec2(way), (float)self->scale));
        }
        return;
    }
    if (self->drag.kind == DRAG_PAN) {
        double zoom = self->view.zoom;
        viewport_set_view(self,
                          (View){.corner = {self->drag.corner.x - round(x * self->scale) / zoom,
                                            self->drag.corner.y - round(y * self->scale) / zoom},
                                 .zoom = zoom});
        return;
    }
    move_pointer(self, self->drag.start_pixel.x + x, self->drag.start_pixel.y + y);
    if (self->drag.kind == DRAG_PAINT) {
        tile_painter_move(editor_painter(self->editor), self->pointer);
    } else if (self->drag.kind == DRAG_FIELD && (self->drag.has_moved |= hypot(x, y) >= 2)) {
        viewport_drag_field(self, gtk_event_controller_get_current_event_state(gesture));
    }
    if (self->drag.kind == DRAG_PRESSED && hypot(x, y) >= DRAG_THRESHOLD) {
        bool holds =
            self->is_3d
                ? viewport_take_hold_3d(self)
                : transform_drag_begin(&self->drag.transform_drag, viewport_handle_kind(self),
                                       editor_scene(self->editor), editor_preview(self->editor));
        self->drag.kind = holds ? DRAG_HANDLE : DRAG_OVER;
    }
    if (self->drag.kind == DRAG_HANDLE) {
        bool inverts = gtk_event_controller_get_current_event_state(gesture) & GDK_CONTROL_MASK;
        bool snaps = self->snaps != inverts;
        self->is_3d ? viewport_drag_3d(self, snaps)
                    : transform_drag_show(&self->drag.transform_drag, amount_dragged(self, snaps));
    }
    redraw(self);
}

static void select_box(const Viewport *self, OpenScene *scene, bool has_size) {
    SCOPED_VEC Numbers selection = {0};
    for (uint32_t i = 0; self->drag.adds && i < open_scene_selection(scene)->count; i++) {
        vec_push(selection, open_scene_selection(scene)->items[i]);
    }
    if (has_size && viewport_is_current(self) && self->is_3d) {
        ScreenView view = viewport_screen_view(self);
        LtVec2 from = self->drag.first_pixel, to = self->pixel;
        pick_within_3d(preview_frame(editor_preview(self->editor)), &self->visibilities, &view,
                       box_union(box_at((Point){from.x, from.y}), box_at((Point){to.x, to.y})),
                       &selection);
    } else if (has_size && viewport_is_current(self)) {
        pick_within(&self->all_bounds, box_union(box_at(self->drag.start), box_at(self->pointer)),
                    &selection);
    }
    open_scene_select(scene, selection.items, selection.count);
}

static void on_drag_end(Viewport *self, double x, double y) {
    OpenScene *scene = editor_scene(self->editor);
    int kind = self->drag.kind;
    self->drag.kind = DRAG_NONE;
    Problems problems = {0};
    if (kind == DRAG_HANDLE) {
        transform_drag_finish(&self->drag.transform_drag, &problems);
    } else if (kind == DRAG_FIELD) {
        handle_drag_finish(&self->drag.handle_drag, &problems);
    } else if (kind == DRAG_PAINT) {
        tile_painter_finish(editor_painter(self->editor), &problems);
        g_signal_emit_by_name(self->editor, "brush-changed");
    } else if (kind == DRAG_BOX) {
        select_box(self, scene, hypot(x, y) >= DRAG_THRESHOLD);
    } else if (kind == DRAG_PRESSED && self->drag.node != NO_NODE && !self->drag.adds) {
        open_scene_select(scene, &self->drag.node, 1);
    }
    editor_report(self->editor, &problems);
    redraw(self);
}

static void nudge(const Viewport *self, OpenScene *scene, LtVec3 way) {
    TransformDrag drag;
    Problems problems = {0};
    if (transform_drag_begin(&drag, HANDLE_MOVE, scene, editor_preview(self->editor))) {
        self->is_3d ? transform_drag_show_3d(&drag, &(DragDelta){.way = way})
                    : transform_drag_show(&drag, (Point){way.x, way.y});
        if (self->is_nudging) {
            open_scene_join_next(scene);
        }
        transform_drag_finish(&drag, &problems);
    }
    editor_report(self->editor, &problems);
}

static void escape(Viewport *self, OpenScene *scene) {
    if (self->drag.kind) {
        viewport_give_up(self);
    } else if (editor_tool(self->editor) != TOOL_SELECT) {
        editor_set_tool(self->editor, TOOL_SELECT, NULL);
    } else {
        open_scene_select(scene, NULL, 0);
    }
}

static gboolean on_key(Viewport *self, guint key, guint code G_GNUC_UNUSED, GdkModifierType state) {
    OpenScene *scene = editor_scene(self->editor);
    if (!scene || state & (GDK_CONTROL_MASK | GDK_ALT_MASK)) {
        return FALSE;
    }
    if (viewport_fly_key(self, key, true) ||
        (self->is_3d && !self->drag.kind && viewport_view_key(self, key))) {
        return TRUE;
    }
    key = gdk_keyval_to_lower(key);
    if (!self->drag.kind && viewport_paint_key(self, key)) {
        return TRUE;
    }
    float step = state & GDK_SHIFT_MASK ? (float)self->grid : 1;
    LtVec3 way = self->is_3d
                     ? viewport_nudge_3d(self, key, state & GDK_SHIFT_MASK)
                     : lt_vec3(step * (float)((key == GDK_KEY_Right) - (key == GDK_KEY_Left)),
                               step * (float)((key == GDK_KEY_Down) - (key == GDK_KEY_Up)), 0);
    const char *tools = "qerp", *tool = key && key < 128 ? strchr(tools, (int)key) : NULL;
    if (lt_vec3_length(way) > 0 && !viewport_paints(self)) {
        nudge(self, scene, way);
        self->is_nudging = true;
    } else if (tool || key == GDK_KEY_w) {
        editor_set_tool(self->editor, tool ? (Tool)(tool - tools) : TOOL_SELECT, NULL);
    } else if (key == GDK_KEY_f) {
        viewport_fit(self, true);
    } else if (key == GDK_KEY_space) {
        self->holds_space = true;
    } else if (key == GDK_KEY_Escape) {
        escape(self, scene);
    } else {
        return FALSE;
    }
    return TRUE;
}

// All the repeats of a held arrow are one step of undo.
static void on_key_up(Viewport *self, guint key) {
    viewport_fly_key(self, key, false);
    self->holds_space &= key != GDK_KEY_space;
    self->is_nudging = false;
}

// Under the pointer, it takes the keys for tools and views that the focused panel has no use for.
static gboolean on_window_key(Viewport *self, guint key, guint code, GdkModifierType state) {
    gunichar letter = gdk_keyval_to_unicode(key);
    return self->has_pointer && g_unichar_isalnum(letter) && on_key(self, key, code, state);
}

static void on_map(Viewport *self) {
    self->window_keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(self->window_keys, "key-pressed", G_CALLBACK(on_window_key), self);
    gtk_widget_add_controller(GTK_WIDGET(gtk_widget_get_root(self->area)), self->window_keys);
}

static void on_unmap(Viewport *self) {
    GtkEventController *keys = g_steal_pointer(&self->window_keys);
    gtk_widget_remove_controller(gtk_event_controller_get_widget(keys), keys);
}

static void *add_controller(const Viewport *self, void *controller) {
    gtk_widget_add_controller(self->area, controller);
    return controller;
}

void viewport_add_input(Viewport *self) {
    void *motion = add_controller(self, gtk_event_controller_motion_new());
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), self);
    void *scroll = add_controller(
        self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES));
    g_signal_connect_swapped(scroll, "scroll", G_CALLBACK(on_scroll), self);
    void *drag = add_controller(self, gtk_gesture_drag_new());
    gtk_gesture_single_set_button(drag, 0);
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
    void *keys = add_controller(self, gtk_event_controller_key_new());
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), self);
    g_signal_connect_swapped(keys, "key-released", G_CALLBACK(on_key_up), self);
    g_signal_connect_swapped(self->area, "map", G_CALLBACK(on_map), self);
    g_signal_connect_swapped(self->area, "unmap", G_CALLBACK(on_unmap), self);
}
