// Dragging one of a field's handles.
#include "editor/model/tools/field_handles.h"

#include "editor/model/tools/picking.h"
#include "runtime/base/text.h"
#include "runtime/base/vec2.h"

#include <math.h>
#include <string.h>

static float part_of(LtVec3 vector, int axis) {
    return axis == 0 ? vector.x : axis == 1 ? vector.y : vector.z;
}

static float tidy(float number) {
    return roundf(number * 1000) / 1000 + 0.0f;
}

static float rounded(float number, float step) {
    return tidy(roundf(number / step) * step);
}

static float within(const LtField *field, float number) {
    return (float)CLAMP(number, field->min, field->max);
}

static Value value_now(const HandleDrag *drag) {
    return open_scene_value(drag->scene, drag->start.node, drag->start.type, drag->start.field,
                            NULL);
}

static bool is_chosen_by_setup(const HandleDrag *drag) {
    return drag->start.is_hitbox && drag->start.extent.z > 0 && drag->before.parts[2] == 0;
}

// A hitbox has an offset of its own. Any other box takes its node along, unless that is laid out.
static void find_mover(HandleDrag *drag) {
    const FieldHandle *handle = &drag->start;
    const PreviewFrame *frame = preview_frame(drag->preview);
    const Type *kind = open_scene_kind(drag->scene, handle->node);
    const Field *offset =
        type_field(handle->type, lt_intern("%s_offset", handle->field->info->name),
                   handle->field->owner->built_in);
    bool is_laid_out = vec_find(kind->fields, field, field->info->handle == LT_HANDLE_MOVE);
    drag->mover_is_position = !handle->is_hitbox || !offset;
    drag->mover_type = drag->mover_is_position ? kind : handle->type;
    drag->mover = !drag->mover_is_position ? offset
                  : is_laid_out            ? NULL
                                           : type_field(kind, "position", true);
    if (drag->mover &&
        !open_scene_can_set(drag->scene, handle->node, drag->mover_type, drag->mover)) {
        drag->mover = NULL;
    }
    if (drag->mover) {
        const PreviewNode *node = &frame->nodes.items[handle->node];
        const NodeTransform3D *place =
            handle->node < frame->places.count ? &frame->places.items[handle->node] : NULL;
        Matrix space =
            place ? (drag->mover_is_position ? place->parent : place->to_world)
                  : matrix_of_transform(drag->mover_is_position ? &node->parent : &node->transform);
        drag->mover_from_world = matrix_inverse(&space);
        drag->mover_before = drag->mover_value =
            open_scene_value(drag->scene, handle->node, drag->mover_type, drag->mover, NULL);
        drag->mover_start = drag->mover_before;
        if (is_chosen_by_setup(drag)) {
            LtVec3 center = matrix_point(&drag->mover_from_world, matrix_column(&handle->frame, 3));
            drag->mover_start =
                (Value){VALUE_VECTOR, .parts = {tidy(center.x), tidy(center.y), tidy(center.z)}};
        }
    }
}

static void set_point(const LtField *field, Value *point, LtVec3 at, bool has_depth) {
    float z = field->type_ != LT_VALUE_VEC3 ? NAN
              : has_depth                   ? within(field, at.z)
                                            : point->parts[2];
    *point = (Value){VALUE_VECTOR, .parts = {within(field, at.x), within(field, at.y), z}};
}

void handle_drag_begin(HandleDrag *drag, const FieldHandle *handle, OpenScene *scene,
                       Preview *preview) {
    *drag = (HandleDrag){scene, preview, *handle, .now = *handle};
    drag->before = value_now(drag);
    drag->value = value_now(drag);
    if (handle->shape == LT_HANDLE_SIZE) {
        find_mover(drag);
    } else if (handle->adds) {
        Value *list = &drag->value;
        list->items = g_renew(Value, list->items, ++list->count);
        Value *point = &list->items[handle->item];
        memmove(point + 1, point, (list->count - 1 - handle->item) * sizeof *point);
        set_point(handle->field->info, point,
                  lt_vec3(tidy(handle->at.x), tidy(handle->at.y), tidy(handle->at.z)), true);
    }
}

// In 3D a handle moves along a line, in the plane through that which faces the viewer best. With no
// line it moves over the level of the ground, or if that is seen edge on, across the view.
static bool pointer_in_frame(const FieldHandle *handle, const Projection *projection, LtVec2 pixel,
                             LtVec3 line, LtVec3 *at) {
    Matrix from_world = matrix_inverse(&handle->frame);
    Point flat = view_to_world(projection->view, point_of(pixel));
    LtVec3 place = {(float)flat.x, (float)flat.y, 0};
    if (projection->is_3d) {
        LtVec3 start = matrix_point(&handle->frame, handle->at),
               back = matrix_column(&projection->screen.view3d.to_world, 2);
        LtVec3 normal = lt_vec3_length(line) > 0 ? lt_vec3_cross(line, lt_vec3_cross(back, line))
                        : fabsf(back.y) > 0.1f   ? lt_vec3(0, 1, 0)
                                                 : back;
        if (!screen_view_meets_plane(&projection->screen, pixel, start, normal, &place)) {
            return false;
        }
        if (lt_vec3_length(line) > 0) {
            place = lt_vec3_add(start,
                                lt_vec3_scale(line, lt_vec3_dot(lt_vec3_sub(place, start), line)));
        }
    }
    *at = matrix_point(&from_world, place);
    return isfinite(at->x + at->y + at->z);
}

static void resize(HandleDrag *drag, LtVec3 at, HandleOptions options) {
    const FieldHandle *start = &drag->start;
    bool keeps_center = options.is_alternate && drag->mover;
    float extent[3], shift[3], moved[3];
    for (int axis = 0; axis < 3; axis++) {
        float side = part_of(start->side, axis), old = part_of(start->extent, axis),
              anchor = part_of(start->anchor, axis);
        float out = side * part_of(at, axis), length = keeps_center ? 2 * out : out + old / 2;
        extent[axis] = side == 0 ? old
                                 : within(start->field->info,
                                          fmaxf(rounded(length, options.step), options.step));
        drag->value.parts[axis] =
            side == 0 && !is_chosen_by_setup(drag) ? drag->before.parts[axis] : tidy(extent[axis]);
        shift[axis] = keeps_center ? 0 : side * (extent[axis] - old) / 2;
        moved[axis] = shift[axis] + (drag->mover_is_position ? anchor * (extent[axis] - old) : 0);
    }
    Matrix center =
        matrix_make(lt_vec3(shift[0], shift[1], shift[2]), (LtVec3){0}, lt_vec3(1, 1, 1));
    drag->now.frame = matrix_join(&start->frame, &center);
    drag->now.extent = lt_vec3(extent[0], extent[1], extent[2]);
    if (drag->mover) {
        LtVec3 way = matrix_direction(
            &drag->mover_from_world,
            matrix_direction(&start->frame, lt_vec3(moved[0], moved[1], moved[2])));
        for (int axis = 0; axis < 3; axis++) {
            float by = tidy(part_of(way, axis));
            drag->mover_value.parts[axis] =
                by == 0 ? drag->mover_start.parts[axis] : tidy(drag->mover_start.parts[axis] + by);
        }
        preview_set(drag->preview, start->node, drag->mover_type, drag->mover, &drag->mover_value);
    }
}

void handle_drag_show(HandleDrag *drag, const Projection *projection, LtVec2 pixel,
                      HandleOptions options) {
    const FieldHandle *start = &drag->start;
    const LtField *info = start->field->info;
    LtVec3 line = start->shape >= LT_HANDLE_POINTS
                      ? lt_vec3(0, options.is_alternate, 0)
                      : lt_vec3_normalize(matrix_direction(&start->frame, start->side));
    LtVec3 at = {0};
    if (!pointer_in_frame(start, projection, pixel, line, &at)) {
        return;
    }
    if (start->shape == LT_HANDLE_SIZE) {
        resize(drag, at, options);
    } else if (start->shape == LT_HANDLE_RADIUS) {
        float radius = within(info, fmaxf(rounded(lt_vec3_length(at), options.step), options.step));
        drag->value = info->type_ == LT_VALUE_FLOAT
                          ? (Value){VALUE_NUMBER, .number = radius}
                          : (Value){VALUE_INTEGER, .integer = lroundf(radius)};
    } else {
        float parts[3];
        for (int axis = 0; axis < 3; axis++) {
            float old = part_of(start->at, axis), now = part_of(at, axis);
            parts[axis] = projection->is_3d && fabsf(now - old) < 1e-3f
                              ? tidy(old)
                              : rounded(now, options.step);
        }
        set_point(info, info->capacity_ ? &drag->value.items[start->item] : &drag->value,
                  lt_vec3(parts[0], parts[1], parts[2]), projection->is_3d);
    }
    preview_set(drag->preview, start->node, start->type, start->field, &drag->value);
}

void handle_drag_shape(const HandleDrag *drag, const Projection *projection, FieldHandles *all) {
    all->handles.count = all->lines.count = 0;
    field_handles_add(all, &drag->now, &drag->value, projection);
}

static bool are_same(const Value *a, const Value *b) {
    bool same = a->kind == b->kind && (a->kind != VALUE_LIST || a->count == b->count);
    for (uint32_t i = 0; same && a->kind == VALUE_LIST && i < a->count; i++) {
        same = are_same(&a->items[i], &b->items[i]);
    }
    for (int i = 0; same && a->kind == VALUE_VECTOR && i < 3; i++) {
        same = a->parts[i] == b->parts[i] || isnan(a->parts[i]) || isnan(b->parts[i]);
    }
    return same && (a->kind >= VALUE_VECTOR || a->integer == b->integer);
}

void handle_drag_cancel(HandleDrag *drag) {
    preview_show(drag->preview, drag->scene);
    value_free(&drag->before);
    value_free(&drag->value);
}

bool handle_drag_finish(HandleDrag *drag, Problems *problems) {
    const FieldHandle *handle = &drag->start;
    open_scene_begin(drag->scene, lt_intern("Set %s", handle->field->info->name));
    bool ok = (are_same(&drag->before, &drag->value) ||
               open_scene_set(drag->scene, handle->node, handle->type, handle->field, &drag->value,
                              problems)) &&
              (!drag->mover || are_same(&drag->mover_before, &drag->mover_value) ||
               open_scene_set(drag->scene, handle->node, drag->mover_type, drag->mover,
                              &drag->mover_value, problems));
    open_scene_end(drag->scene, ok);
    handle_drag_cancel(drag);
    return ok;
}

bool field_handle_remove_point(const FieldHandle *handle, OpenScene *scene, Problems *problems) {
    SCOPED_VALUE list = open_scene_value(scene, handle->node, handle->type, handle->field, NULL);
    if (list.kind != VALUE_LIST || handle->adds || handle->item >= list.count) {
        return false;
    }
    memmove(&list.items[handle->item], &list.items[handle->item + 1],
            (--list.count - handle->item) * sizeof(Value));
    return open_scene_set(scene, handle->node, handle->type, handle->field, &list, problems);
}
