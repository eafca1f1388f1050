#include "editor/model/tools/field_handles.h"

#include "editor/model/tools/picking.h"
#include "runtime/base/vec2.h"

#include <math.h>
#include <string.h>

enum { REACH = 7, CLEARANCE = 13, FIRST_LENGTH = 40 }; // In points of the display.

bool projection_point(const Projection *projection, LtVec3 place, LtVec2 *pixel) {
    if (projection->is_3d) {
        return view3d_project(&projection->screen.view3d, projection->screen.size, place, pixel);
    }
    *pixel = point_to_vec2(view_to_pixel(projection->view, (Point){place.x, place.y}));
    return true;
}

bool projection_line(const Projection *projection, LtVec3 from, LtVec3 to, LtVec2 ends[2]) {
    return projection->is_3d ? view3d_project_line(&projection->screen.view3d,
                                                   projection->screen.size, from, to, ends)
                             : projection_point(projection, from, &ends[0]) &&
                                   projection_point(projection, to, &ends[1]);
}

Matrix matrix_of_transform(const Transform *transform) {
    Matrix matrix = MATRIX_IDENTITY;
    const Point origin = transform->origin,
                axes[] = {transform_apply(transform, 1, 0), transform_apply(transform, 0, 1)};
    for (int i = 0; i < 2; i++) {
        matrix.at[i][0] = (float)(axes[i].x - origin.x);
        matrix.at[i][1] = (float)(axes[i].y - origin.y);
    }
    matrix.at[3][0] = (float)origin.x;
    matrix.at[3][1] = (float)origin.y;
    return matrix;
}

LtHandle field_handle_shape(const LtField *field) {
    const char *name = strrchr(field->name, '.') ? strrchr(field->name, '.') + 1 : field->name;
    const char *word = strrchr(name, '_') ? strrchr(name, '_') + 1 : name;
    bool is_vector = field->type_ == LT_VALUE_VEC2 || field->type_ == LT_VALUE_VEC3;
    bool is_number =
        !field->capacity_ && field->type_ >= LT_VALUE_INT && field->type_ <= LT_VALUE_FLOAT;
    LtHandle shape = field->handle                                               ? field->handle
                     : is_vector && field->capacity_                             ? LT_HANDLE_POINTS
                     : g_str_equal(name, "size") || g_str_equal(name, "hitbox")  ? LT_HANDLE_SIZE
                     : g_str_equal(word, "radius") || g_str_equal(word, "range") ? LT_HANDLE_RADIUS
                                                                                 : LT_HANDLE_NONE;
    bool suits = shape == LT_HANDLE_RADIUS
                     ? is_number
                     : is_vector && (shape != LT_HANDLE_SIZE || !field->capacity_);
    return suits ? shape : LT_HANDLE_NONE;
}

static LtVec3 vector_of(const Value *value) {
    const float *parts = value->parts;
    return lt_vec3(isfinite(parts[0]) ? parts[0] : 0, isfinite(parts[1]) ? parts[1] : 0,
                   isfinite(parts[2]) ? parts[2] : 0);
}

static LtVec3 times(LtVec3 a, LtVec3 b) {
    return lt_vec3(a.x * b.x, a.y * b.y, a.z * b.z);
}

static LtVec3 unit(int axis, float length) {
    return lt_vec3(axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0);
}

static void add_line(FieldHandles *all, const FieldHandle *model, LtVec3 from, LtVec3 to) {
    vec_push(all->lines, (HandleLine){matrix_point(&model->frame, from),
                                      matrix_point(&model->frame, to), model->is_hitbox});
}

static bool is_clear(const FieldHandle *model, LtVec3 a, LtVec3 b, const Projection *projection) {
    LtVec2 ends[2];
    return projection_line(projection, matrix_point(&model->frame, a),
                           matrix_point(&model->frame, b), ends) &&
           lt_vec2_distance(ends[0], ends[1]) >= CLEARANCE * projection->screen.scale;
}

// One that is too near the middle would be in the way of dragging the node itself.
static void add_side(FieldHandles *all, FieldHandle handle, LtVec3 side, LtVec3 at,
                     const Projection *projection) {
    handle.side = side;
    handle.at = at;
    if (is_clear(&handle, (LtVec3){0}, at, projection)) {
        vec_push(all->handles, handle);
    }
}

// In 2D a hitbox has handles at its sides and any other box at its corners, as the two are often
// the same box.
static void add_box(FieldHandles *all, const FieldHandle *model, const Projection *projection) {
    LtVec3 half = lt_vec3_scale(model->extent, 0.5f);
    Box3 box = box3_around((LtVec3){0}, model->extent);
    for (int i = 0; i < 8 * 3; i++) {
        int corner = i / 3, bit = 1 << i % 3;
        if (!(corner & bit) && (projection->is_3d || (corner | bit) < 4)) {
            add_line(all, model, box3_corner(box, corner), box3_corner(box, corner | bit));
        }
    }
    for (int i = 0; i < (projection->is_3d ? 6 : 4); i++) {
        LtVec3 side = projection->is_3d || model->is_hitbox
                          ? unit(i / 2, i % 2 ? 1 : -1)
                          : lt_vec3(i % 2 ? 1 : -1, i / 2 ? 1 : -1, 0);
        add_side(all, *model, side, times(side, half), projection);
    }
}

static void add_circle(FieldHandles *all, const FieldHandle *model, float radius,
                       const Projection *projection) {
    enum { SIDES = 64 };
    for (int i = 0; i < SIDES; i++) {
        LtVec2 from = lt_vec2_rotate(lt_vec2(radius, 0), 360.0f * (float)i / SIDES);
        LtVec2 to = lt_vec2_rotate(from, 360.0f / SIDES);
        projection->is_3d
            ? add_line(all, model, lt_vec3(from.x, 0, from.y), lt_vec3(to.x, 0, to.y))
            : add_line(all, model, lt_vec3(from.x, from.y, 0), lt_vec3(to.x, to.y, 0));
    }
    const int axes[] = {0, projection->is_3d ? 2 : 1};
    for (int i = 0; i < 4; i++) {
        LtVec3 side = unit(axes[i / 2], i % 2 ? 1 : -1);
        add_side(all, *model, side, lt_vec3_scale(side, radius), projection);
    }
}

static void add_point(FieldHandles *all, FieldHandle handle, uint32_t item, LtVec3 at, bool adds) {
    handle.item = item;
    handle.at = at;
    handle.adds = adds;
    vec_push(all->handles, handle);
}

// A new point can go in the middle of each line, and past the end of a route.
static void add_points(FieldHandles *all, const FieldHandle *model, const Value *value,
                       const Projection *projection) {
    const LtField *info = model->field->info;
    const Value *points = info->capacity_ ? value->items : value;
    uint32_t count = info->capacity_ ? value->count : 1;
    bool is_closed = model->shape == LT_HANDLE_POLYGON && count > 2,
         has_room = count < info->capacity_;
    for (uint32_t i = 0; i < count; i++) {
        add_point(all, *model, i, vector_of(&points[i]), false);
    }
    for (uint32_t i = 0; i + !is_closed < count; i++) {
        LtVec3 from = vector_of(&points[i]), to = vector_of(&points[(i + 1) % count]),
               middle = lt_vec3_lerp(from, to, 0.5f);
        add_line(all, model, from, to);
        if (has_room && is_clear(model, from, middle, projection)) {
            add_point(all, *model, i + 1, middle, true);
        }
    }
    LtVec3 last = count ? vector_of(&points[count - 1]) : (LtVec3){0};
    if (!info->capacity_) {
        add_line(all, model, (LtVec3){0}, last);
    } else if (has_room && !is_closed) {
        LtVec3 way = count > 1           ? lt_vec3_sub(last, vector_of(&points[count - 2]))
                     : projection->is_3d ? lt_vec3(1, 0, -1)
                                         : lt_vec3(1, -1, 0);
        float point = projection->is_3d
                          ? screen_view_metres_per_point(&projection->screen,
                                                         matrix_point(&model->frame, last))
                          : (float)(projection->screen.scale / projection->view.zoom);
        float length = FIRST_LENGTH * point /
                       fmaxf(lt_vec3_length(matrix_direction(&model->frame, way)), 1e-6f);
        add_point(all, *model, count, lt_vec3_add(last, lt_vec3_scale(way, length)), true);
    }
}

void field_handles_add(FieldHandles *all, const FieldHandle *model, const Value *value,
                       const Projection *projection) {
    float number = value->kind == VALUE_INTEGER ? (float)value->integer : (float)value->number;
    if (model->shape == LT_HANDLE_SIZE) {
        add_box(all, model, projection);
    } else if (model->shape != LT_HANDLE_RADIUS) {
        add_points(all, model, value, projection);
    } else if (number > 0) {
        add_circle(all, model, number, projection);
    }
}

// Finding a node's boxes.

Box3 drawn_box_rounded(Box3 box) {
    LtVec3 center = box3_center(box), size = lt_vec3_sub(box.max, box.min);
    return box3_is_empty(box)
               ? box
               : box3_around(lt_vec3(roundf(center.x * 2) / 2, roundf(center.y * 2) / 2, 0),
                             lt_vec3(roundf(size.x), roundf(size.y), 0));
}

// Around what the node itself draws, in its own space.
static Box3 own_bounds(const PreviewFrame *frame, uint32_t node, const Matrix *to_world,
                       bool is_3d) {
    Matrix from_world = matrix_inverse(to_world);
    Box3 bounds = BOX3_EMPTY;
    VEC_EACH (frame->list3d.meshes, mesh) {
        if (is_3d && mesh->node == node) {
            Matrix own = matrix_join(&from_world, &mesh->to_world);
            bounds = box3_union(bounds, box3_transformed(&own, mesh->model->bounds));
        }
    }
    VEC_EACH (frame->list.commands, quad) {
        for (int i = 0; !is_3d && quad->node == node && draw_command_is_figure(quad) && i < 4;
             i++) {
            Point at = view_to_world(frame->view, point_of(quad->corners[i]));
            bounds =
                box3_with(bounds, matrix_point(&from_world, lt_vec3((float)at.x, (float)at.y, 0)));
        }
    }
    return is_3d ? bounds : drawn_box_rounded(bounds);
}

static void center_on(FieldHandle *handle, LtVec3 center) {
    Matrix shift = matrix_make(center, (LtVec3){0}, lt_vec3(1, 1, 1));
    handle->frame = matrix_join(&handle->frame, &shift);
}

// Unless it is a shape, a hitbox does not turn with its node.
static bool find_hitbox(FieldHandle *handle, const PreviewFrame *frame, bool is_3d) {
    const PreviewNode *node = &frame->nodes.items[handle->node];
    if (is_3d && handle->extent.z <= 0 &&
        !box3_is_empty(frame->places.items[handle->node].hitbox)) { // Its `setup` has chosen one.
        Box3 chosen = frame->places.items[handle->node].hitbox;
        handle->extent = lt_vec3_sub(chosen.max, chosen.min);
    }
    LtVec3 size = handle->extent;
    if (!(size.x > 0 && size.y > 0) || (size.z > 0) != is_3d) {
        return false;
    }
    SCOPED_VEC SceneScripts parts = open_scene_parts(frame->scene, handle->node);
    if (vec_find(parts, part, part->type->is_collider)) { // Which takes its place.
        return false;
    }
    if (node->is_shaped) {
        Value offset = open_scene_value(frame->scene, handle->node, handle->type,
                                        type_field(handle->type, "hitbox_offset", true), NULL);
        center_on(handle, vector_of(&offset));
        return true;
    }
    Box3 box = is_3d ? frame->places.items[handle->node].hitbox
                     : (Box3){{(float)node->hitbox.min[0], (float)node->hitbox.min[1], 0},
                              {(float)node->hitbox.max[0], (float)node->hitbox.max[1], 0}};
    LtVec3 seen = lt_vec3_sub(box.max, box.min);
    handle->frame =
        matrix_make(box3_center(box), (LtVec3){0},
                    lt_vec3(seen.x / size.x, seen.y / size.y, is_3d ? seen.z / size.z : 1));
    return seen.x > 0 && seen.y > 0;
}

// A size of zero stands for what is drawn. Where that has the size, it also shows where the box is.
static bool find_box(FieldHandle *handle, const PreviewFrame *frame, bool is_3d) {
    Box3 drawn = own_bounds(frame, handle->node, &handle->frame, is_3d);
    LtVec3 seen = lt_vec3_sub(drawn.max, drawn.min);
    const float drawn_size[] = {seen.x, seen.y, seen.z},
                slack = is_3d ? 0.01f : fmaxf(1, 1.5f / (float)frame->view.zoom);
    float size[] = {handle->extent.x, handle->extent.y, is_3d ? handle->extent.z : 0};
    bool agrees = !box3_is_empty(drawn);
    for (int i = 0; agrees && i < 2 + is_3d; i++) {
        agrees = size[i] <= 0 || drawn_size[i] == 0 || fabsf(size[i] - drawn_size[i]) <= slack;
    }
    if (!agrees) {
        const Field *offset = type_field(handle->type, "offset", handle->field->owner->built_in);
        bool is_shifted = offset && offset->info->type_ == handle->field->info->type_ &&
                          !offset->info->capacity_ && !offset->info->handle;
        Value shift = is_shifted
                          ? open_scene_value(frame->scene, handle->node, handle->type, offset, NULL)
                          : (Value){0};
        center_on(handle, vector_of(&shift));
        return size[0] > 0 && size[1] > 0 && !(is_3d && handle->field->owner->built_in);
    }
    LtVec3 center = box3_center(drawn);
    for (int i = 0; i < 3; i++) {
        size[i] = drawn_size[i] == 0 ? 0 : size[i] > 0 ? size[i] : drawn_size[i];
    }
    handle->extent = lt_vec3(size[0], size[1], size[2]);
    float anchor[] = {center.x, center.y, center.z};
    for (int i = 0; i < 3; i++) { // Most boxes have their node at the middle or at an edge.
        float share = size[i] > 0 ? -anchor[i] / size[i] : 0, usual = roundf(share * 2) / 2;
        anchor[i] = fabsf(share - usual) * size[i] < slack / 2 ? usual : share;
    }
    handle->anchor = lt_vec3(anchor[0], anchor[1], anchor[2]);
    center_on(handle, lt_vec3_scale(times(handle->anchor, handle->extent), -1));
    return true;
}

static void add_field(FieldHandles *all, const PreviewFrame *frame, FieldHandle handle,
                      const Projection *projection) {
    const LtField *info = handle.field->info;
    bool is_3d = projection->is_3d;
    if (handle.shape == LT_HANDLE_NONE || handle.shape == LT_HANDLE_MOVE ||
        (is_3d && info->type_ == LT_VALUE_VEC2) ||
        !open_scene_can_set(frame->scene, handle.node, handle.type, handle.field)) {
        return;
    }
    SCOPED_VALUE value =
        open_scene_value(frame->scene, handle.node, handle.type, handle.field, NULL);
    if (handle.shape == LT_HANDLE_SIZE) {
        handle.extent = vector_of(&value);
        handle.is_hitbox = handle.field->owner->built_in && g_str_equal(info->name, "hitbox");
        if (!(handle.is_hitbox ? find_hitbox : find_box)(&handle, frame, is_3d)) {
            return;
        }
    } else if (handle.shape == LT_HANDLE_RADIUS && is_3d) {
        handle.frame = matrix_make(matrix_column(&handle.frame, 3), (LtVec3){0}, lt_vec3(1, 1, 1));
    }
    field_handles_add(all, &handle, &value, projection);
}

void field_handles_find(FieldHandles *all, const PreviewFrame *frame, uint32_t node,
                        const Projection *projection) {
    all->handles.count = all->lines.count = 0;
    if (node >= frame->nodes.count || !frame->nodes.items[node].exists) {
        return;
    }
    Matrix to_world = projection->is_3d ? frame->places.items[node].to_world
                                        : matrix_of_transform(&frame->nodes.items[node].transform);
    SCOPED_VEC SceneScripts parts = open_scene_parts(frame->scene, node);
    VEC_EACH (parts, part) {
        VEC_EACH (part->type->fields, field) {
            add_field(all, frame,
                      (FieldHandle){node, part->type, field, field_handle_shape(field->info),
                                    .frame = to_world},
                      projection);
        }
    }
}

void field_handles_free(FieldHandles *all) {
    vec_free(all->handles);
    vec_free(all->lines);
}

const FieldHandle *field_handles_at(const FieldHandles *all, const Projection *projection,
                                    LtVec2 pixel) {
    const FieldHandle *best = NULL;
    float nearest = REACH * projection->screen.scale;
    VEC_EACH (all->handles, handle) {
        LtVec2 at = {0};
        if (projection_point(projection, matrix_point(&handle->frame, handle->at), &at) &&
            lt_vec2_distance(at, pixel) < nearest) {
            nearest = lt_vec2_distance(at, pixel);
            best = handle;
        }
    }
    return best;
}
