#include "editor/model/tools/transform_drag_parts.h"

// Several nodes turn and scale as one body, so their positions change too.
bool transform_drag_begin_3d(TransformDrag *drag, HandleKind kind, OpenScene *scene,
                             Preview *preview) {
    *drag = (TransformDrag){kind, scene, preview, {0}};
    if (frame_has_places(preview_frame(preview), scene)) {
        transform_drag_hold(drag, kind);
    }
    if (kind != HANDLE_MOVE && drag->held.count > 1) {
        transform_drag_hold(drag, HANDLE_MOVE);
    }
    return drag->held.count > 0;
}

static LtVec3 vector_of(const Value *value) {
    return lt_vec3(value->parts[0], value->parts[1], value->parts[2]);
}

static float tidy(float number, double per_unit) {
    return (float)(round(number * per_unit) / per_unit) + 0.0f;
}

// To a millimetre in the world, however much the parent enlarges.
static double fineness_under(const Matrix *parent) {
    float scale = 0;
    for (int i = 0; i < 3; i++) {
        scale = fmaxf(scale, lt_vec3_length(matrix_column(parent, i)));
    }
    return 1000 * pow(10, CLAMP(roundf(log10f(scale)), 0, 4));
}

// A part that has hardly changed keeps the digits that it was written with.
static void put(Held *held, LtVec3 vector, double per_unit) {
    const float parts[] = {vector.x, vector.y, vector.z};
    for (int i = 0; i < 3; i++) {
        float before = held->before.parts[i];
        bool has_changed = isfinite(parts[i]) && fabsf(parts[i] - before) * per_unit > 0.1;
        held->now.parts[i] = has_changed ? tidy(parts[i], per_unit) : before;
    }
}

static LtVec3 wrapped(LtVec3 degrees) {
    return lt_vec3(remainderf(degrees.x, 360), remainderf(degrees.y, 360),
                   remainderf(degrees.z, 360));
}

// Two sets of angles give each turn. The one that is nearer to what was written reads better.
static void put_turn(Held *held, const Matrix *turn) {
    LtVec3 before = vector_of(&held->before), one = matrix_degrees(turn);
    LtVec3 other = wrapped(lt_vec3(180 - one.x, one.y + 180, one.z + 180));
    bool is_other_nearer = lt_vec3_length(wrapped(lt_vec3_sub(other, before))) <
                           lt_vec3_length(wrapped(lt_vec3_sub(one, before)));
    put(held, is_other_nearer ? other : one, 100);
}

static Matrix turn_about(LtVec3 axis, float degrees) {
    float half = lt_radians(degrees) / 2;
    axis = lt_vec3_scale(lt_vec3_normalize(axis), sinf(half));
    return matrix_compose((LtVec3){0}, (Quaternion){axis.x, axis.y, axis.z, cosf(half)},
                          lt_vec3(1, 1, 1));
}

static void turn(Held *held, const DragDelta *change) {
    const Matrix *parent = &held->place.parent;
    Matrix from_world = matrix_inverse(parent);
    Matrix added = turn_about(matrix_direction(&from_world, change->axis),
                              matrix_mirrors(parent) ? -change->degrees : change->degrees);
    Matrix before = matrix_make((LtVec3){0}, vector_of(&held->before), lt_vec3(1, 1, 1));
    Matrix after = matrix_join(&added, &before);
    put_turn(held, &after);
    held->now = change->degrees == 0 ? held->before : held->now;
}

// Each of its own axes takes the factor of the axis that it is most along.
static void scale(Held *held, const DragDelta *change) {
    float parts[3];
    for (int own = 0; own < 3; own++) {
        float most = -1;
        parts[own] = held->before.parts[own];
        for (int axis = 0; axis < 3; axis++) {
            float along = fabsf(lt_vec3_dot(matrix_column(&held->place.to_world, own),
                                            matrix_column(&change->frame, axis)));
            parts[own] =
                along > most ? held->before.parts[own] * change->factors[axis] : parts[own];
            most = fmaxf(most, along);
        }
    }
    float least = fminf(fabsf(parts[0]), fminf(fabsf(parts[1]), fabsf(parts[2])));
    put(held, lt_vec3(parts[0], parts[1], parts[2]), least < 0.1f ? 1e6 : 1000);
}

// How far a change takes a place in the world.
static LtVec3 way_of(HandleKind kind, const DragDelta *change, LtVec3 place) {
    LtVec3 arm = lt_vec3_sub(place, matrix_column(&change->frame, 3)), way = change->way;
    if (kind == HANDLE_ROTATE) {
        Matrix turned = turn_about(change->axis, change->degrees);
        return lt_vec3_sub(matrix_direction(&turned, arm), arm);
    }
    for (int i = 0; kind == HANDLE_SCALE && i < 3; i++) {
        LtVec3 axis = matrix_column(&change->frame, i);
        way = lt_vec3_add(way,
                          lt_vec3_scale(axis, lt_vec3_dot(arm, axis) * (change->factors[i] - 1)));
    }
    return way;
}

void transform_drag_show_3d(TransformDrag *drag, const DragDelta *change) {
    VEC_EACH (drag->held, held) {
        if (held->which == HANDLE_MOVE) {
            Matrix from_world = matrix_inverse(&held->place.parent);
            LtVec3 way = way_of(drag->kind, change, matrix_column(&held->place.to_world, 3));
            put(held, lt_vec3_add(vector_of(&held->before), matrix_direction(&from_world, way)),
                fineness_under(&held->place.parent));
        } else {
            (held->which == HANDLE_ROTATE ? turn : scale)(held, change);
        }
        preview_set(drag->preview, held->node, held->kind, held->field, &held->now);
    }
}

void transform_drag_reparent_3d(TransformDrag *drag, uint32_t parent) {
    const Matrix *outer = &preview_frame(drag->preview)->places.items[parent].to_world;
    Matrix from_world = matrix_inverse(outer);
    transform_drag_hold(drag, HANDLE_ROTATE);
    transform_drag_hold(drag, HANDLE_SCALE);
    VEC_EACH (drag->held, held) {
        if (!held->place.marker || !memcmp(outer, &held->place.parent, sizeof *outer)) { // NOLINT
            continue;
        }
        Matrix own = matrix_join(&from_world, &held->place.to_world);
        LtVec3 size = {lt_vec3_length(matrix_column(&own, 0)),
                       lt_vec3_length(matrix_column(&own, 1)),
                       lt_vec3_length(matrix_column(&own, 2))};
        if (matrix_mirrors(&own)) {
            Matrix mirror = matrix_make((LtVec3){0}, (LtVec3){0}, lt_vec3(-1, 1, 1));
            own = matrix_join(&own, &mirror);
            size.x = -size.x;
        }
        if (held->which == HANDLE_MOVE) {
            put(held, matrix_column(&own, 3), fineness_under(outer));
        } else if (held->which == HANDLE_ROTATE) {
            put_turn(held, &own);
        } else {
            put(held, size, 1e4);
        }
    }
}

uint32_t place_3d(OpenScene *scene, const PreviewFrame *frame, uint32_t parent, const Type *kind,
                  const char *component, LtVec3 at, Problems *problems) {
    Matrix outer = frame_has_places(frame, scene) && parent < frame->places.count
                       ? frame->places.items[parent].to_world
                       : MATRIX_IDENTITY;
    Matrix from_world = matrix_inverse(&outer);
    LtVec3 own = matrix_point(&from_world, at);
    own = isfinite(lt_vec3_length(own)) ? own : (LtVec3){0};
    double per_unit = fineness_under(&outer);
    own = lt_vec3(tidy(own.x, per_unit), tidy(own.y, per_unit), tidy(own.z, per_unit));
    return open_scene_add_3d(scene, parent, component ? NULL : kind, component, own, problems);
}
