#include "editor/model/tools/transform_drag_parts.h"

bool frame_has_places(const PreviewFrame *frame, const OpenScene *scene) {
    return frame->scene == scene && frame->places.count == open_scene_count(scene);
}

static const char *const field_names[] = {"position", "rotation", "scale"};

static bool is_in_selected(const OpenScene *scene, uint32_t node) {
    while (node && !open_scene_is_selected(scene, node = open_scene_parent(scene, node))) {
    }
    return node != 0;
}

void transform_drag_hold(TransformDrag *drag, HandleKind which) {
    const OpenScene *scene = drag->scene;
    const Preview *preview = drag->preview;
    const PreviewFrame *frame = preview_frame(preview);
    bool is_component = open_scene_document(scene)->role.is_component;
    bool holds_top = is_component && open_scene_is_selected(scene, 0);
    VEC_EACH (*open_scene_selection(scene), node) {
        Held held = {*node, which, open_scene_kind(scene, *node), .parent = TRANSFORM_IDENTITY,
                     .place = {.to_world = MATRIX_IDENTITY, .parent = MATRIX_IDENTITY}};
        const Field *moved = vec_find(held.kind->fields, each,
                                      which == HANDLE_MOVE && each->info->handle == LT_HANDLE_MOVE);
        held.field = moved ? moved : type_field(held.kind, field_names[which], true);
        if ((holds_top ? *node != 0 : *node == 0 || is_in_selected(scene, *node)) ||
            !open_scene_can_set(scene, *node, held.kind, held.field)) {
            continue;
        }
        held.before = held.now = open_scene_value(scene, *node, held.kind, held.field, NULL);
        if (frame->scene == scene && *node < frame->nodes.count) {
            const Transform *own = &frame->nodes.items[*node].transform;
            Point across = transform_apply(own, 1, 0);
            held.is_on_side = fabs(across.y - own->origin.y) > fabs(across.x - own->origin.x);
        }
        if (frame_has_places(frame, scene)) {
            held.place = frame->places.items[*node];
        }
        if (which == HANDLE_MOVE && frame->scene == scene &&
            frame->nodes.count == open_scene_count(scene) && frame->nodes.items[*node].exists) {
            held.parent = frame->nodes.items[*node].parent;
            VEC_EACH (*preview_palette(preview), item) {
                if (item->kind == held.kind && !item->is_component && !moved) {
                    memcpy(held.is_fixed, item->owns, sizeof held.is_fixed);
                }
            }
        }
        vec_push(drag->held, held);
    }
}

bool transform_drag_finish(TransformDrag *drag, Problems *problems) {
    static const char *const labels[] = {"Move", "Rotate", "Scale"};
    bool ok = true;
    open_scene_begin(drag->scene, labels[drag->kind]);
    VEC_EACH (drag->held, held) {
        Value value = held->now;
        int count = (int)(held->field->info->size_ / sizeof(float));
        while (count && value.parts[count - 1] == held->before.parts[count - 1]) {
            value.parts[--count] = NAN;
        }
        ok = ok && (!count || open_scene_set(drag->scene, held->node, held->kind, held->field,
                                             &value, problems));
    }
    open_scene_end(drag->scene, ok);
    if (!ok) {
        preview_show(drag->preview, drag->scene);
    }
    vec_free(drag->held);
    return ok;
}

void transform_drag_cancel(TransformDrag *drag) {
    VEC_EACH (drag->held, held) {
        preview_set(drag->preview, held->node, held->kind, held->field, &held->before);
    }
    vec_free(drag->held);
}
