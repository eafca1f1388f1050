// Dragging and placing in 2D, and moving in the tree.
#include "editor/model/tools/transform_drag_parts.h"

bool handling_begin(Handling *handling, HandleKind kind, Sheet *sheet, Preview *preview) {
    *handling = (Handling){kind, sheet, preview, {0}};
    handling_hold(handling, kind);
    return handling->held.count > 0;
}

// A hand is not that exact, and a file should not pretend that it is.
static float tidy(double number) {
    return (float)(round(number * 100) / 100) + 0.0f;
}

void handling_show(Handling *handling, Point amount) {
    VEC_EACH (handling->held, held) {
        const float *before = held->before.parts;
        float *now = held->now.parts;
        Point origin = held->parent.origin;
        Point way =
            transform_undo(&held->parent, (Point){origin.x + amount.x, origin.y + amount.y});
        const double ways[] = {way.x, way.y}, factors[] = {amount.x, amount.y};
        for (int axis = 0; axis < 2; axis++) {
            if (handling->kind == HANDLE_MOVE) {
                now[axis] = ways[axis] == 0 || held->is_fixed[axis]
                                ? before[axis]
                                : tidy(before[axis] + ways[axis]);
            } else if (handling->kind == HANDLE_SCALE) {
                double factor = factors[axis != held->is_on_side];
                now[axis] = factor == 1 ? before[axis] : tidy(before[axis] * factor);
            }
        }
        if (handling->kind == HANDLE_ROTATE) {
            now[2] = amount.x == 0 ? before[2] : tidy(remainder(before[2] + amount.x, 360));
        }
        preview_set(handling->preview, held->node, held->kind, held->field, &held->now);
    }
}

bool move_in_tree(Sheet *sheet, Preview *preview, uint32_t parent, uint32_t before,
                  Problems *problems) {
    const PreviewFrame *frame = preview_frame(preview);
    bool is_known = frame->sheet == sheet && frame->nodes.count == sheet_count(sheet) &&
                    parent < frame->nodes.count && frame->nodes.items[parent].exists;
    Handling handling;
    handling_begin(&handling, HANDLE_MOVE, sheet, preview);
    bool is_3d = is_known && frame->is_3d && frame_has_places(frame, sheet);
    if (is_3d) {
        handling_reparent_3d(&handling, parent);
    }
    VEC_EACH (handling.held, held) {
        if (is_3d && (held->place.sign || held->which != HANDLE_MOVE)) {
            continue;
        }
        // A node with no place of its own, such as a timeline, goes to its new parent's.
        ValueSource source = FROM_DEFAULT;
        sheet_value(sheet, held->node, held->kind, held->field, &source);
        if (is_known && source != FROM_DEFAULT && sheet_parent(sheet, held->node) != parent) {
            Point at = transform_apply(&held->parent, held->before.parts[0], held->before.parts[1]);
            at = transform_undo(&frame->nodes.items[parent].transform, at);
            bool is_sound = isfinite(at.x) && isfinite(at.y);
            held->now.parts[0] = is_sound ? tidy(at.x) : held->now.parts[0];
            held->now.parts[1] = is_sound ? tidy(at.y) : held->now.parts[1];
        }
    }
    sheet_begin(sheet, "Move in Tree");
    bool ok = handling_finish(&handling, problems) && sheet_move(sheet, parent, before, problems);
    sheet_end(sheet, ok);
    preview_show(preview, sheet);
    return ok;
}

uint32_t place_item(Sheet *sheet, const PreviewFrame *frame, const PaletteItem *item, Point at,
                    Problems *problems) {
    if (frame->sheet == sheet && frame->nodes.count && frame->nodes.items[0].exists) {
        at = transform_undo(&frame->nodes.items[0].transform, at);
    }
    LtVec2 position = {item->owns[0] ? NAN : tidy(at.x), item->owns[1] ? NAN : tidy(at.y)};
    return sheet_add(sheet, 0, item->is_component ? NULL : item->kind,
                     item->is_component ? item->name : NULL, position, problems);
}
