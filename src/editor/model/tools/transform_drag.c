#include "editor/model/tools/transform_drag_parts.h"

#include <string.h>

bool frame_has_places(const PreviewFrame *frame, const Sheet *sheet) {
    return frame->sheet == sheet && frame->places.count == sheet_count(sheet);
}

static const char *const field_names[] = {"position", "rotation", "scale"};

static bool is_in_selected(const Sheet *sheet, uint32_t node) {
    while (node && !sheet_is_selected(sheet, node = sheet_parent(sheet, node))) {
    }
    return node != 0;
}

void handling_hold(Handling *handling, HandleKind which) {
    const Sheet *sheet = handling->sheet;
    const Preview *preview = handling->preview;
    const PreviewFrame *frame = preview_frame(preview);
    bool is_component = sheet_document(sheet)->role.is_component;
    bool holds_top = is_component && sheet_is_selected(sheet, 0);
    VEC_EACH (*sheet_selection(sheet), node) {
        Held held = {*node, which, sheet_kind(sheet, *node), .parent = TRANSFORM_IDENTITY,
                     .place = {.to_world = MATRIX_IDENTITY, .parent = MATRIX_IDENTITY}};
        held.field = type_field(held.kind, field_names[which], true);
        if ((holds_top ? *node != 0 : *node == 0 || is_in_selected(sheet, *node)) ||
            !sheet_can_set(sheet, *node, held.kind, held.field)) {
            continue;
        }
        held.before = held.now = sheet_value(sheet, *node, held.kind, held.field, NULL);
        if (frame->sheet == sheet && *node < frame->nodes.count) {
            const Transform *own = &frame->nodes.items[*node].transform;
            Point across = transform_apply(own, 1, 0);
            held.is_on_side = fabs(across.y - own->origin.y) > fabs(across.x - own->origin.x);
        }
        if (frame_has_places(frame, sheet)) {
            held.place = frame->places.items[*node];
        }
        if (which == HANDLE_MOVE && frame->sheet == sheet &&
            frame->nodes.count == sheet_count(sheet) && frame->nodes.items[*node].exists) {
            held.parent = frame->nodes.items[*node].parent;
            VEC_EACH (*preview_palette(preview), item) {
                if (item->kind == held.kind && !item->is_component) {
                    memcpy(held.is_fixed, item->owns, sizeof held.is_fixed);
                }
            }
        }
        vec_push(handling->held, held);
    }
}

bool handling_finish(Handling *handling, Problems *problems) {
    static const char *const labels[] = {"Move", "Rotate", "Scale"};
    bool ok = true;
    sheet_begin(handling->sheet, labels[handling->kind]);
    VEC_EACH (handling->held, held) {
        Value value = held->now;
        int count = 3;
        while (count && value.parts[count - 1] == held->before.parts[count - 1]) {
            value.parts[--count] = NAN;
        }
        ok = ok && (!count || sheet_set(handling->sheet, held->node, held->kind, held->field,
                                        &value, problems));
    }
    sheet_end(handling->sheet, ok);
    if (!ok) {
        preview_show(handling->preview, handling->sheet);
    }
    vec_free(handling->held);
    return ok;
}

void handling_cancel(Handling *handling) {
    VEC_EACH (handling->held, held) {
        preview_set(handling->preview, held->node, held->kind, held->field, &held->before);
    }
    vec_free(handling->held);
}
