// What a 2D camera shows, and where on the screen.
#pragma once

#include "runtime/base/transform.h"

typedef struct {
    Point corner; // The place in the world at its top left, before it turns.
    double zoom;
    double degrees;  // The camera's, about the middle of its viewport.
    LtRect viewport; // Needed only by a view that turns, or that shares the screen.
} View;

// Each is drawn over those before it. There is at least one.
typedef struct {
    int count;
    View items[LT_MAX_CAMERAS];
} Views;

// From the world to the screen.
static inline Transform view_transform(View view) {
    Transform upright = {
        view.zoom,
        0,
        0,
        view.zoom,
        {view.viewport.x - view.corner.x * view.zoom, view.viewport.y - view.corner.y * view.zoom}};
    if (view.degrees == 0) {
        return upright;
    }
    LtVec2 middle = lt_rect_center(view.viewport);
    Transform turn = transform_make((Point){middle.x, middle.y}, -view.degrees, 1, 1);
    upright.origin = (Point){upright.origin.x - middle.x, upright.origin.y - middle.y};
    return transform_join(&turn, &upright);
}

// The same view in a picture that is `scale` times as large.
static inline View view_scaled(View view, float scale) {
    LtRect part = view.viewport;
    view.zoom *= scale;
    view.viewport =
        (LtRect){part.x * scale, part.y * scale, part.width * scale, part.height * scale};
    return view;
}

// How far it is from a view whose corner is at the origin. That is measured at its middle, so
// zooming does not scroll.
static inline Point view_scrolled(View view) {
    return (Point){view.corner.x + view.viewport.width / 2 * (1 / view.zoom - 1),
                   view.corner.y + view.viewport.height / 2 * (1 / view.zoom - 1)};
}

// Through the topmost view that is there, or else the first.
static inline Point views_to_world(const Views *views, LtVec2 on_screen) {
    int top = views->count - 1;
    while (top > 0 && !lt_rect_contains(views->items[top].viewport, on_screen)) {
        top--;
    }
    Transform from_world = view_transform(views->items[top]);
    return transform_undo(&from_world, (Point){on_screen.x, on_screen.y});
}
