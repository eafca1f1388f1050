#include "runtime/nodes/2d/camera.h"

#include "runtime/world/node.h"
#include "runtime/world/part_list.h"

typedef LT_LIST(LtCamera *, LT_MAX_CAMERAS) Cameras;

static bool has_viewport(const LtCamera *camera) {
    return camera->viewport_size.x > 0 && camera->viewport_size.y > 0;
}

// The one that fills the screen comes first, as the others go over it.
static Cameras cameras_shown(void) {
    Cameras shown = {0};
    for (int parts = 0; parts < 2; parts++) {
        LT_EACH (LtCamera, camera) {
            if (!camera->disabled && has_viewport(camera) == parts &&
                shown.count < (parts ? LT_MAX_CAMERAS : 1)) {
                shown.items[shown.count++] = camera;
            }
        }
    }
    return shown;
}

LtCamera *camera_in_use(void) {
    return cameras_shown().items[0];
}

// In whole logical pixels, so that neighbours leave no gap.
static LtRect viewport_of(const LtCamera *camera) {
    LtVec2 screen = lt_screen_size();
    if (!camera || !has_viewport(camera)) {
        return (LtRect){0, 0, screen.x, screen.y};
    }
    LtVec2 from = camera->viewport_position, to = lt_vec2_add(from, camera->viewport_size);
    float x = roundf(from.x * screen.x), y = roundf(from.y * screen.y);
    return (LtRect){x, y, fmaxf(roundf(to.x * screen.x) - x, 1),
                    fmaxf(roundf(to.y * screen.y) - y, 1)};
}

// Where a view of `size` starts. If the limits are closer than that, it is centred between them.
static double view_start(double center, double size, double low, double high) {
    if (high <= low) {
        return center - size / 2;
    }
    return high - low < size ? (low + high - size) / 2
                             : fmax(low, fmin(center - size / 2, high - size));
}

static double zoom_of(const LtCamera *camera) {
    return fmax(camera->zoom, 0.001);
}

// The middle of the view that a camera gives from there.
static Point within_limits(const LtCamera *camera, Point center) {
    LtRect viewport = viewport_of(camera);
    double width = viewport.width / zoom_of(camera), height = viewport.height / zoom_of(camera);
    LtVec2 low = camera->limit_min, high = camera->limit_max;
    return (Point){
        high.x > low.x ? view_start(center.x, width, low.x, high.x) + width / 2 : center.x,
        high.y > low.y ? view_start(center.y, height, low.y, high.y) + height / 2 : center.y};
}

static void follow(const LtCamera *camera, float seconds) {
    const LtNode *target = lt_ref_get(camera->follow);
    if (!target) {
        return;
    }
    NodeIndex index = camera->node.index_;
    node_watch(target->index_);
    bool is_new = slot_at(index)->kind.stage != STAGE_READY;
    Point from = node_transform(index, 1).origin, to = node_transform(target->index_, 1).origin;
    if (camera->smoothing > 0 && !is_new && seconds == 0) {
        return;
    }
    if (camera->smoothing > 0 && !is_new) {
        double share = fmin(camera->smoothing * seconds, 1);
        from = within_limits(camera, from);
        to = (Point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
    }
    // Past a limit, it would have to come back unseen before the view moved again.
    node_move_to(index, camera->smoothing > 0 ? within_limits(camera, to) : to);
    if (is_new) {
        node_reset_interpolation(index);
    } else if (camera->smoothing <= 0 && node_previous_transform(index)) {
        // It keeps to its target between steps too, and so cuts when the target teleports.
        Transform parent = node_transform(slot_at(index)->parent, 0);
        Point was = transform_undo(&parent, node_transform(target->index_, 0).origin);
        node_previous_transform(index)->position.x = (float)was.x;
        node_previous_transform(index)->position.y = (float)was.y;
    }
}

void camera_follow(float seconds) {
    Cameras shown = cameras_shown();
    for (int i = 0; i < shown.count; i++) {
        follow(shown.items[i], seconds);
    }
}

static double degrees_of(const LtCamera *camera, double blend) {
    double degrees = 0;
    for (NodeIndex index = camera->node.index_; index;
         index = camera->turns_with_parent ? slot_at(index)->parent : 0) {
        const LocalTransform *was = node_previous_transform(index);
        float now = node_at(index)->rotation.z;
        degrees += was ? blend_angle(was->rotation.z, now, (float)blend) : now;
    }
    return degrees;
}

static View view_of(const LtCamera *camera, double blend) {
    Transform place = node_transform(camera->node.index_, blend);
    double zoom = zoom_of(camera);
    LtVec2 low = camera->limit_min, high = camera->limit_max;
    LtRect viewport = viewport_of(camera);
    return (View){{view_start(place.origin.x, viewport.width / zoom, low.x, high.x),
                   view_start(place.origin.y, viewport.height / zoom, low.y, high.y)},
                  zoom,
                  degrees_of(camera, blend),
                  viewport};
}

// From -1 to 1. Its waves share no period, so it never seems to repeat.
static double tremble(double seconds, double phase) {
    return (sin(seconds * 71 + phase) + sin(seconds * 113 + 2.3 * phase)) / 2;
}

static Views views_at(double blend, bool shakes) {
    Cameras shown = cameras_shown();
    Views views = {shown.count ? shown.count : 1, {{.zoom = 1, .viewport = viewport_of(NULL)}}};
    for (int i = 0; i < shown.count; i++) {
        const LtCamera *camera = shown.items[i];
        View *view = &views.items[i];
        *view = view_of(camera, blend);
        if (shakes && camera->shake > 0 && node_is_running(camera->node.index_)) {
            double seconds = camera->shake_time_ - (1 - blend) * STEP_SECONDS;
            view->corner.x += camera->shake / view->zoom * tremble(seconds, 1);
            view->corner.y += camera->shake / view->zoom * tremble(seconds * 0.83, 4);
        }
    }
    return views;
}

Views camera_views(void) {
    return views_at(1, false);
}

Views camera_views_to_draw(double blend) {
    return views_at(blend, true);
}

static void start_shake(LtCamera *camera, float pixels, float seconds) {
    if (pixels >= camera->shake && seconds > 0) {
        camera->shake = pixels;
        camera->shake_fade_ = pixels / seconds;
    }
}

void lt_camera_shake(LtCamera *camera, float pixels, float seconds) {
    if (!world_may_change("lt_camera_shake")) {
        return;
    }
    LT_EACH (LtCamera, each) {
        if (!camera || each == camera) {
            start_shake(each, pixels, seconds);
        }
    }
}

static void camera_update(LtCamera *self, float dt) {
    self->shake = lt_approach(self->shake, 0, self->shake_fade_ * dt);
    self->shake_fade_ = self->shake > 0 ? self->shake_fade_ : 0;
    self->shake_time_ = self->shake > 0 ? fmodf(self->shake_time_ + dt, 1000) : 0;
}

LT_NODE_TYPE(LtCamera, LtNode,
    .list = "cameras",
    .help = "Centres the view on itself.",
    .defaults = {.zoom = 1},
    .exports = {
        LT_FIELD(LtCamera, zoom, .min = 0.01, .max = 100),
        LT_FIELD(LtCamera, follow),
        LT_FIELD(LtCamera, smoothing, .min = 0, .help = "Closes this share a second; 0 is at once."),
        LT_FIELD(LtCamera, limit_min),
        LT_FIELD(LtCamera, limit_max),
        LT_FIELD(LtCamera, disabled),
        LT_FIELD(LtCamera, turns_with_parent, .help = "Otherwise only its own rotation counts."),
        LT_FIELD(LtCamera, viewport_position, .min = 0, .max = 1, .help = "In shares of the screen."),
        LT_FIELD(LtCamera, viewport_size, .min = 0, .max = 1, .help = "Zero for all of the screen."),
        LT_FIELD(LtCamera, shake, .min = 0, .help = "How far the picture trembles, in pixels."),
    },
    .update = camera_update);
