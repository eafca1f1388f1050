// Each tab's view: panning, zooming, framing, and going between 2D and 3D.
#include "editor/ui/viewport/viewport.h"

static const double least_zoom = 1.0 / 64, most_zoom = 64;

void viewport_set_view(Viewport *self, View view) {
    self->view = view;
    viewport_remember(self);
    Point center =
        viewport_snap(self, view_to_world(view, (Point){self->size.x / 2, self->size.y / 2}));
    self->is_3d ? viewport_find_center(self)
                : editor_set_center(self->editor, lt_vec3((float)center.x, (float)center.y, NAN));
    preview_look(editor_preview(self->editor), view, self->size);
    g_autofree char *percent = g_strdup_printf("%.0f%%", view.zoom / self->scale * 100);
    gtk_button_set_label(GTK_BUTTON(self->zoom_label), percent);
}

void viewport_look_at(Viewport *self, Point at, Point pixel, double zoom) {
    zoom = CLAMP(zoom, least_zoom, most_zoom);
    viewport_set_view(self, (View){.corner = {round(at.x * zoom - pixel.x) / zoom,
                                              round(at.y * zoom - pixel.y) / zoom},
                                   .zoom = zoom});
}

// Near a whole number it is that number, at which pixel art is even.
void viewport_zoom(Viewport *self, double factor, Point pixel) {
    if (self->is_3d) {
        viewport_dolly(self, 1 / factor, point_to_vec2(pixel));
        return;
    }
    double old = self->view.zoom, zoom = old * factor;
    bool is_near_whole = zoom > 0.9 && fabs(zoom / round(zoom) - 1) < 0.1 && round(zoom) != old;
    viewport_look_at(self, view_to_world(self->view, pixel), pixel,
                     is_near_whole ? round(zoom) : zoom);
}

Point viewport_middle(const Viewport *self) {
    return (Point){self->size.x / 2, self->size.y / 2};
}

static void show_box(Viewport *self, Box box, double most) {
    const double margin = 0.92;
    double zoom = fmin(most, margin * fmin(self->size.x / fmax(box.max[0] - box.min[0], 1),
                                           self->size.y / fmax(box.max[1] - box.min[1], 1)));
    zoom = zoom >= 1 && zoom - floor(zoom) < 0.35 ? floor(zoom) : zoom;
    viewport_look_at(self, (Point){(box.min[0] + box.max[0]) / 2, (box.min[1] + box.max[1]) / 2},
                     viewport_middle(self), zoom);
}

void viewport_fit(Viewport *self, bool selection) {
    const PreviewFrame *frame = preview_frame(editor_preview(self->editor));
    Box box = frame->content;
    bool any = false;
    if (!viewport_is_current(self)) {
        return;
    }
    if (self->is_3d) {
        viewport_fit_3d(self, selection);
        return;
    }
    VEC_EACH (*open_scene_selection(frame->scene), node) {
        const NodeBounds *bounds = &self->all_bounds.items[*node];
        if (selection && bounds->shape) {
            box = any ? box_union(box, bounds->box) : bounds->box;
            any = true;
        }
    }
    show_box(self, any ? box_grown(box, 32) : box,
             any ? fmax(self->view.zoom, 2 * self->scale) : 4 * self->scale);
}

// The first time that a tab is seen in 2D, and in 3D.
void viewport_frame_content(Viewport *self) {
    const PreviewFrame *frame = preview_frame(editor_preview(self->editor));
    Viewpoint *kept = viewpoint_of(self);
    if (!kept || !viewport_is_current(self) || kept->is_framed[self->is_3d]) {
        return;
    }
    kept->is_framed[self->is_3d] = true;
    if (self->is_3d) {
        self->orbit = ORBIT_USUAL;
        viewport_fit_3d(self, false);
    } else if (open_scene_document(frame->scene)->role.is_component) {
        show_box(self, box_grown(box_at(frame->nodes.items[0].transform.origin), 64),
                 4 * self->scale);
    } else {
        show_box(self, frame->camera, 4 * self->scale);
    }
}

void viewport_set_3d(Viewport *self, bool is_3d) {
    viewport_give_up(self);
    self->is_3d = is_3d;
    self->looks_through &= is_3d;
    self->hovered = NO_NODE;
    preview_want_depth(editor_preview(self->editor), is_3d);
    viewport_set_view(self, self->view);
    viewport_refresh_bar(self);
    viewport_frame_content(self);
}

void viewport_choose_3d(Viewport *self, bool is_3d) {
    if (viewpoint_of(self)) {
        viewpoint_of(self)->is_chosen = true;
    }
    viewport_set_3d(self, is_3d);
}
