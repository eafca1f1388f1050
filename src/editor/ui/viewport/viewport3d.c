// The viewport in 3D: its point of view, and what the mouse and the keys do there.
#include "editor/ui/viewport/viewport.h"

#include "editor/ui/widgets/widgets.h"

static const float degrees_per_point = 0.35f;

static const PreviewFrame *frame_of(const Viewport *self) {
    return preview_frame(editor_preview(self->editor));
}

// Through the game's camera, the lens is widened until all of the game's picture fits.
ScreenView viewport_screen_view(const Viewport *self) {
    ScreenView view = {orbit_view3d(self->orbit), self->size, (float)self->scale};
    if (self->looks_through && viewport_is_current(self)) {
        view.view3d = frame_of(self)->list3d.view3d;
        float slope = tanf(lt_radians(view.view3d.fov) / 2);
        view.view3d.fov =
            2 * lt_degrees(atanf(slope * self->size.y / viewport_game_picture(self).height));
    }
    return view;
}

LtRect viewport_game_picture(const Viewport *self) {
    LtVec2 size = editor_project(self->editor)->settings.logical_size;
    size = lt_vec2_scale(size, fminf(self->size.x / size.x, self->size.y / size.y));
    return (LtRect){(self->size.x - size.x) / 2, (self->size.y - size.y) / 2, size.x, size.y};
}

static float step_at(const Viewport *self, const ScreenView *view, bool snaps) {
    return snaps ? (float)self->grid_3d : finest_step(view, self->orbit.target);
}

bool viewport_spot(const Viewport *self, const Footprint *footprint, LtVec2 pixel, LtVec3 *spot) {
    ScreenView view = viewport_screen_view(self);
    return viewport_is_current(self) && rest_at(frame_of(self), &view, footprint, pixel,
                                                step_at(self, &view, self->snaps), spot);
}

void viewport_find_center(Viewport *self) {
    LtVec3 center = self->orbit.target;
    viewport_spot(self, &(Footprint){0}, lt_vec2_scale(self->size, 0.5f), &center);
    editor_set_center(self->editor, center);
}

void viewport_look_through(Viewport *self, bool looks_through) {
    if (looks_through != self->looks_through) {
        self->looks_through = looks_through;
        viewport_remember(self);
        viewport_find_center(self);
        viewport_refresh_bar(self);
    }
}

static void viewport_set_orbit(Viewport *self, Orbit orbit) {
    self->orbit = orbit;
    viewport_look_through(self, false);
    viewport_remember(self);
    viewport_find_center(self);
    viewport_refresh_bar(self);
}

// Moving away from the game's camera starts from where that is.
static Orbit orbit_now(const Viewport *self) {
    ScreenView view = viewport_screen_view(self);
    if (!self->looks_through) {
        return self->orbit;
    }
    LtVec3 center = editor_center(self->editor);
    return orbit_of_view3d(
        &view.view3d, fmaxf(1, lt_vec3_distance(center, matrix_column(&view.view3d.to_world, 3))));
}

void viewport_set_orthographic(Viewport *self, bool is_orthographic) {
    Orbit orbit = orbit_now(self);
    orbit.is_orthographic = is_orthographic;
    viewport_set_orbit(self, orbit);
}

void viewport_fit_3d(Viewport *self, bool selection) {
    const PreviewFrame *frame = frame_of(self);
    const Numbers none = {0}, *nodes = selection ? open_scene_selection(frame->scene) : &none;
    Box3 box = bounds_to_frame(frame, &self->visibilities, nodes);
    Orbit orbit = orbit_framing(self->orbit, box, self->size);
    bool is_part = nodes->count || open_scene_document(frame->scene)->role.is_component;
    orbit.distance *= is_part && !box3_is_empty(box) ? 2.5f : 1; // With some of what is round it.
    viewport_set_orbit(self, orbit);
}

void viewport_reveal_3d(Viewport *self, uint32_t node) {
    ScreenView view = viewport_screen_view(self);
    Orbit orbit = self->orbit;
    LtVec2 at = {0};
    orbit.target = matrix_column(&frame_of(self)->places.items[node].to_world, 3);
    if (self->visibilities.items[node] &&
        !(view3d_project(&view.view3d, self->size, orbit.target, &at) &&
          lt_rect_contains((LtRect){0, 0, self->size.x, self->size.y}, at))) {
        viewport_set_orbit(self, orbit);
    }
}

void viewport_dolly(Viewport *self, double factor, LtVec2 pixel) {
    Orbit orbit = orbit_now(self);
    LtVec3 toward = orbit.target;
    viewport_spot(self, &(Footprint){0}, pixel, &toward);
    bool is_near = lt_vec3_distance(toward, orbit.target) < 2 * orbit.distance;
    viewport_set_orbit(self, orbit_dollied(orbit, (float)factor, is_near ? toward : orbit.target));
}

void viewport_steer(Viewport *self, LtVec2 pixels) {
    LtVec2 degrees = lt_vec2_scale(pixels, degrees_per_point / (float)self->scale);
    Orbit orbit = orbit_now(self);
    viewport_set_orbit(self, self->drag.kind == DRAG_ORBIT ? orbit_turned(orbit, degrees)
                             : self->drag.kind == DRAG_FLY
                                 ? orbit_looking(orbit, lt_vec2_scale(degrees, 0.5f))
                                 : orbit_panned(orbit, pixels, self->size));
}

// Flying.

static const char flying_keys[] = "daeqsw"; // Each axis's two ways.

static gboolean on_tick(GtkWidget *area G_GNUC_UNUSED, GdkFrameClock *clock, void *user) {
    const float longest = 0.25f, least_speed = 2;
    Viewport *self = user;
    gint64 now = gdk_frame_clock_get_frame_time(clock);
    if (self->drag.kind != DRAG_FLY || !self->flight.keys) {
        self->flight.tick = 0;
        self->flight.time = 0;
        return G_SOURCE_REMOVE;
    }
    float seconds =
        self->flight.time ? (float)(now - self->flight.time) / G_USEC_PER_SEC : 1.0f / 60;
    float ways[3];
    for (int i = 0; i < 3; i++) {
        ways[i] =
            (float)(self->flight.keys >> 2 * i & 1) - (float)(self->flight.keys >> (2 * i + 1) & 1);
    }
    Orbit orbit = orbit_now(self);
    float speed = fmaxf(orbit.distance / 2, least_speed) * (self->flight.hurries ? 3.0f : 1.0f);
    LtVec3 way = lt_vec3_normalize(lt_vec3(ways[0], ways[1], ways[2]));
    self->flight.time = now;
    viewport_set_orbit(self,
                       orbit_flown(orbit, lt_vec3_scale(way, speed * fminf(seconds, longest))));
    return G_SOURCE_CONTINUE;
}

bool viewport_fly_key(Viewport *self, guint key, bool is_down) {
    key = gdk_keyval_to_lower(key);
    const char *found = key && key < 128 ? strchr(flying_keys, (int)key) : NULL;
    unsigned bit = found ? 1U << (found - flying_keys) : 0;
    if (self->drag.kind != DRAG_FLY) { // A key that outlasts the flight must not choose a tool.
        self->flight.keys &= is_down ? ~0U : ~bit;
        return self->flight.keys & bit;
    }
    if (key == GDK_KEY_Shift_L || key == GDK_KEY_Shift_R) {
        self->flight.hurries = is_down;
    }
    self->flight.keys = is_down ? self->flight.keys | bit : self->flight.keys & ~bit;
    if (self->flight.keys && !self->flight.tick) {
        self->flight.tick = gtk_widget_add_tick_callback(self->area, on_tick, self, NULL);
    }
    return found;
}

bool viewport_view_key(Viewport *self, guint key) {
    static const struct {
        guint key, pad_key;
        float pitch, yaw;
    } views[] = {{GDK_KEY_1, GDK_KEY_KP_1, 0, 0},
                 {GDK_KEY_3, GDK_KEY_KP_3, 0, 90},
                 {GDK_KEY_7, GDK_KEY_KP_7, -90, 0}};
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        if (key == views[i].key || key == views[i].pad_key) {
            Orbit orbit = orbit_now(self);
            viewport_set_orbit(
                self, (Orbit){orbit.target, views[i].pitch, views[i].yaw, orbit.distance, true});
            return true;
        }
    }
    if (key == GDK_KEY_5 || key == GDK_KEY_KP_5) {
        viewport_set_orthographic(self, !self->orbit.is_orthographic);
        return true;
    }
    bool is_camera = key == GDK_KEY_0 || key == GDK_KEY_KP_0;
    if (is_camera) {
        viewport_look_through(self, !self->looks_through);
    }
    return is_camera;
}

// Picking and dragging.

uint32_t viewport_node_at_3d(const Viewport *self) {
    ScreenView view = viewport_screen_view(self);
    return pick_3d(frame_of(self), &self->visibilities, &view, self->pixel);
}

bool viewport_gizmo(const Viewport *self, Gizmo *gizmo) {
    uint32_t node = viewport_active_node(self);
    if (node == NO_NODE || !self->visibilities.items[node]) {
        return false;
    }
    ScreenView view = viewport_screen_view(self);
    *gizmo = gizmo_on(&frame_of(self)->places.items[node], viewport_handle_kind(self),
                      self->is_local, &view);
    return true;
}

GizmoPart viewport_part_at_pointer(const Viewport *self) {
    Gizmo gizmo;
    return self->is_3d && viewport_gizmo(self, &gizmo) ? gizmo_part_at(&gizmo, self->pixel)
                                                       : GIZMO_NONE;
}

// A node's body slides over surfaces, but not with the tools that turn and scale.
bool viewport_take_hold_3d(Viewport *self) {
    if (!viewport_is_current(self) ||
        (self->drag.part ? !viewport_gizmo(self, &self->drag.gizmo)
                         : viewport_handle_kind(self) != HANDLE_MOVE)) {
        return false;
    }
    if (!self->drag.part) {
        ScreenView view = viewport_screen_view(self);
        self->drag.gizmo =
            gizmo_on(&frame_of(self)->places.items[self->drag.held], HANDLE_MOVE, false, &view);
        self->drag.footprint =
            footprint_of_node(frame_of(self), self->drag.held, &view, self->drag.first_pixel);
    }
    self->drag.change = (DragDelta){.factors = {1, 1, 1}};
    return transform_drag_begin_3d(&self->drag.transform_drag, self->drag.gizmo.kind,
                                   editor_scene(self->editor), editor_preview(self->editor));
}

void viewport_drag_3d(Viewport *self, bool snaps) {
    const Gizmo *gizmo = &self->drag.gizmo;
    DragDelta change = {0};
    bool is_meant =
        self->drag.part
            ? gizmo_drag(gizmo, self->drag.part, self->drag.first_pixel, self->pixel,
                         snaps ? (float)self->grid_3d : 0, &change)
            : rest_at(frame_of(self), &gizmo->screen_view, &self->drag.footprint, self->pixel,
                      step_at(self, &gizmo->screen_view, snaps), &change.way);
    if (!self->drag.part) {
        change.way = lt_vec3_sub(change.way, matrix_column(&gizmo->frame, 3));
    }
    if (is_meant) {
        self->drag.change = change;
        transform_drag_show_3d(&self->drag.transform_drag, &change);
    }
}

// The arrows go along the world's axes that look most like theirs.
LtVec3 viewport_nudge_3d(const Viewport *self, guint key, bool is_far) {
    const float usual = 0.1f;
    LtVec3 way = {(float)((key == GDK_KEY_Right) - (key == GDK_KEY_Left)),
                  (float)((key == GDK_KEY_Page_Up) - (key == GDK_KEY_Page_Down)),
                  (float)((key == GDK_KEY_Down) - (key == GDK_KEY_Up))};
    Matrix turn = matrix_make((LtVec3){0}, lt_vec3(0, roundf(orbit_now(self).yaw / 90) * 90, 0),
                              lt_vec3(1, 1, 1));
    return lt_vec3_scale(matrix_direction(&turn, way), is_far ? (float)self->grid_3d : usual);
}

void viewport_place_3d(const Viewport *self, const PaletteItem *item, Problems *problems) {
    Footprint footprint = footprint_of_item(item);
    LtVec3 spot = {0};
    if (viewport_spot(self, &footprint, self->pixel, &spot)) {
        place_3d(editor_scene(self->editor), frame_of(self), 0, item->kind,
                 item->is_component ? item->name : NULL, spot, problems);
    }
}
