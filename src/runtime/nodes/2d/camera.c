#include "runtime/nodes/2d/camera.h"

#include "runtime/world/node.h"

LtCamera *camera_in_use(void) {
    LT_EACH (LtCamera, camera) {
        if (!camera->disabled) {
            return camera;
        }
    }
    return NULL;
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
    double width = lt_screen_size().x / zoom_of(camera),
           height = lt_screen_size().y / zoom_of(camera);
    LtVec2 low = camera->limit_min, high = camera->limit_max;
    return (Point){
        high.x > low.x ? view_start(center.x, width, low.x, high.x) + width / 2 : center.x,
        high.y > low.y ? view_start(center.y, height, low.y, high.y) + height / 2 : center.y};
}

void camera_follow(float seconds) {
    LtCamera *camera = camera_in_use();
    const LtNode *target = camera ? lt_ref_get(camera->follow) : NULL;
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

View camera_view(double blend) {
    const LtCamera *camera = camera_in_use();
    if (!camera) {
        return (View){.zoom = 1};
    }
    double zoom = zoom_of(camera);
    Point center = node_transform(camera->node.index_, blend).origin;
    LtVec2 size = lt_screen_size(), low = camera->limit_min, high = camera->limit_max;
    return (View){{view_start(center.x, size.x / zoom, low.x, high.x),
                   view_start(center.y, size.y / zoom, low.y, high.y)},
                  zoom};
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
    });
