// Dragging and placing in 2D, and moving in the tree.
#include "editor/model/tools/transform_drag_parts.h"

bool transform_drag_begin(TransformDrag *drag, HandleKind kind, OpenScene *scene,
                          Preview *preview) {
    *drag = (TransformDrag){kind, scene, preview, {0}};
    transform_drag_hold(drag, kind);
    return drag->held.count > 0;
}

// A hand is not that exact, and a file should not pretend that it is.
static float tidy(double number) {
    return (float)(round(number * 100) / 100) + 0.0f;
}

void transform_drag_show(TransformDrag *drag, Point amount) {
    VEC_EACH (drag->held, held) {
        const float *before = held->before.parts;
        float *now = held->now.parts;
        Point origin = held->parent.origin;
        Point way =
            transform_undo(&held->parent, (Point){origin.x + amount.x, origin.y + amount.y});
        const double ways[] = {way.x, way.y}, factors[] = {amount.x, amount.y};
        for (int axis = 0; axis < 2; axis++) {
            if (drag->kind == HANDLE_MOVE) {
                now[axis] = ways[axis] == 0 || held->is_fixed[axis]
                                ? before[axis]
                                : tidy(before[axis] + ways[axis]);
            } else if (drag->kind == HANDLE_SCALE) {
                double factor = factors[axis != held->is_on_side];
                now[axis] = factor == 1 ? before[axis] : tidy(before[axis] * factor);
            }
        }
        if (drag->kind == HANDLE_ROTATE) {
            now[2] = amount.x == 0 ? before[2] : tidy(remainder(before[2] + amount.x, 360));
        }
        preview_set(drag->preview, held->node, held->kind, held->field, &held->now);
    }
}

bool move_in_tree(OpenScene *scene, Preview *preview, uint32_t parent, uint32_t before,
                  Problems *problems) {
    const PreviewFrame *frame = preview_frame(preview);
    bool is_known = frame->scene == scene && frame->nodes.count == open_scene_count(scene) &&
                    parent < frame->nodes.count && frame->nodes.items[parent].exists;
    TransformDrag drag;
    transform_drag_begin(&drag, HANDLE_MOVE, scene, preview);
    bool is_3d = is_known && frame->is_3d && frame_has_places(frame, scene);
    if (is_3d) {
        transform_drag_reparent_3d(&drag, parent);
    }
    VEC_EACH (drag.held, held) {
        if (held->field->info->handle == LT_HANDLE_MOVE ||
            (is_3d && (held->place.marker || held->which != HANDLE_MOVE))) {
            continue;
        }
        // A node with no place of its own, such as a timeline, goes to its new parent's.
        ValueSource source = FROM_DEFAULT;
        open_scene_value(scene, held->node, held->kind, held->field, &source);
        if (is_known && source != FROM_DEFAULT && open_scene_parent(scene, held->node) != parent) {
            Point at = transform_apply(&held->parent, held->before.parts[0], held->before.parts[1]);
            at = transform_undo(&frame->nodes.items[parent].transform, at);
            bool is_sound = isfinite(at.x) && isfinite(at.y);
            held->now.parts[0] = is_sound ? tidy(at.x) : held->now.parts[0];
            held->now.parts[1] = is_sound ? tidy(at.y) : held->now.parts[1];
        }
    }
    open_scene_begin(scene, "Move in Tree");
    bool ok =
        transform_drag_finish(&drag, problems) && open_scene_move(scene, parent, before, problems);
    open_scene_end(scene, ok);
    preview_show(preview, scene);
    return ok;
}

uint32_t place_item(OpenScene *scene, const PreviewFrame *frame, const PaletteItem *item, Point at,
                    Problems *problems) {
    if (frame->scene == scene && frame->nodes.count && frame->nodes.items[0].exists) {
        at = transform_undo(&frame->nodes.items[0].transform, at);
    }
    LtVec2 position = {item->owns[0] ? NAN : tidy(at.x), item->owns[1] ? NAN : tidy(at.y)};
    return open_scene_add(scene, 0, item->is_component ? NULL : item->kind,
                          item->is_component ? item->name : NULL, position, problems);
}
