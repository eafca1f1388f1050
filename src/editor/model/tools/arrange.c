#include "editor/model/tools/arrange.h"

#include "editor/model/tools/picking.h"
#include "editor/model/tools/picking3d.h"
#include "editor/model/tools/transform_drag_parts.h"
#include "runtime/base/vec2.h"

#include <math.h>

static bool check_frame(const OpenScene *scene, const PreviewFrame *frame, bool is_3d,
                        Problems *problems) {
    bool is_current = frame->scene == scene && frame->nodes.count == open_scene_count(scene) &&
                      (!is_3d || frame_has_places(frame, scene));
    if (!is_current) {
        problems_error(problems, (Place){0}, "the scene is not drawn yet; try again");
    }
    return is_current;
}

static uint32_t end_of(const OpenScene *scene, uint32_t node) {
    return node + document_count(open_scene_node(scene, node));
}

typedef struct {
    Held *held;
    float start, end; // Along the axis.
} Stretch;

static int by_middle(const void *left, const void *right) {
    const Stretch *a = left, *b = right;
    return COMPARE(a->start + a->end, b->start + b->end);
}

static Box3 bounds_2d(const OpenScene *scene, const AllBounds *all, uint32_t node) {
    Box3 box = BOX3_EMPTY;
    for (uint32_t i = node, end = end_of(scene, node); i < end; i++) {
        const Box *own = &all->items[i].box;
        if (all->items[i].shape > SHAPE_POINT) {
            box = box3_union(box, (Box3){{(float)own->min[0], (float)own->min[1], 0},
                                         {(float)own->max[0], (float)own->max[1], 0}});
        }
    }
    return box;
}

static LtVec3 axis_of(const Projection *projection, bool is_vertical) {
    if (!projection->is_3d) {
        return lt_vec3(!is_vertical, is_vertical, 0);
    }
    LtVec3 way = lt_vec3_scale(matrix_column(&projection->screen.view3d.to_world, is_vertical),
                               is_vertical ? -1 : 1);
    float most = fmaxf(fabsf(way.x), fmaxf(fabsf(way.y), fabsf(way.z)));
    return most == fabsf(way.x)   ? lt_vec3(copysignf(1, way.x), 0, 0)
           : most == fabsf(way.y) ? lt_vec3(0, copysignf(1, way.y), 0)
                                  : lt_vec3(0, 0, copysignf(1, way.z));
}

static void move_one(const TransformDrag *drag, Held *held, LtVec3 way, bool is_3d) {
    TransformDrag one = {drag->kind, drag->scene, drag->preview, {held, 1, 1}};
    is_3d ? transform_drag_show_3d(&one, &(DragDelta){.way = way})
          : transform_drag_show(&one, (Point){way.x, way.y});
}

bool arrange_selection(OpenScene *scene, Preview *preview, const Projection *projection,
                       bool is_vertical, Arrangement how, Problems *problems) {
    const PreviewFrame *frame = preview_frame(preview);
    if (!check_frame(scene, frame, projection->is_3d, problems)) {
        return false;
    }
    TransformDrag drag;
    transform_drag_begin(&drag, HANDLE_MOVE, scene, preview);
    if (drag.held.count < (how == ARRANGE_EVENLY ? 3U : 2U)) {
        problems_error(problems, (Place){0}, "select at least %s nodes",
                       how == ARRANGE_EVENLY ? "three" : "two");
        transform_drag_cancel(&drag);
        return false;
    }
    SCOPED_VEC AllBounds all = {0};
    SCOPED_VEC VEC(Stretch) stretches = {0};
    all_bounds_find(&all, frame, &(Numbers){0});
    LtVec3 axis = axis_of(projection, is_vertical);
    float start = INFINITY, end = -INFINITY, filled = 0;
    VEC_EACH (drag.held, held) {
        Point flat = frame->nodes.items[held->node].transform.origin;
        LtVec3 origin = projection->is_3d ? matrix_column(&held->place.to_world, 3)
                                          : lt_vec3((float)flat.x, (float)flat.y, 0);
        Box3 box = projection->is_3d ? drawn_bounds(frame, held->node, false)
                                     : bounds_2d(scene, &all, held->node);
        if (!projection->is_3d && !box3_is_empty(box)) {
            box = drawn_box_rounded(
                (Box3){lt_vec3_sub(box.min, origin), lt_vec3_sub(box.max, origin)});
            box = (Box3){lt_vec3_add(box.min, origin), lt_vec3_add(box.max, origin)};
        }
        box = box3_is_empty(box) ? (Box3){origin, origin} : box;
        float a = lt_vec3_dot(box.min, axis), b = lt_vec3_dot(box.max, axis);
        vec_push(stretches, (Stretch){held, fminf(a, b), fmaxf(a, b)});
        start = fminf(start, fminf(a, b));
        end = fmaxf(end, fmaxf(a, b));
        filled += fabsf(b - a);
    }
    vec_sort(stretches, by_middle);
    float next = start, gap = (end - start - filled) / (float)(stretches.count - 1);
    VEC_EACH (stretches, each) {
        float length = each->end - each->start;
        float goal = how == ARRANGE_EVENLY ? next : start + (end - start - length) * (float)how / 2;
        move_one(&drag, each->held, lt_vec3_scale(axis, goal - each->start), projection->is_3d);
        next += length + gap;
    }
    open_scene_begin(scene, how == ARRANGE_EVENLY ? "Distribute" : "Align");
    bool ok = transform_drag_finish(&drag, problems);
    open_scene_end(scene, ok);
    return ok;
}

// The part of a quad that is not transparent, as shares of it.
static Box opaque_part(const DrawCommand *quad) {
    const Image *image = quad->kind == DRAW_QUAD ? quad->image : NULL;
    int width = (int)ceilf(fabsf(quad->source.width)),
        height = (int)ceilf(fabsf(quad->source.height));
    Box part = image ? (Box){{1, 1}, {0, 0}} : (Box){{0, 0}, {1, 1}};
    for (int i = 0; image && i < MIN(width, image->width) * MIN(height, image->height); i++) {
        int column = i % MIN(width, image->width), row = i / MIN(width, image->width);
        Box texel = {{(double)column / width, (double)row / height},
                     {(column + 1.0) / width, (row + 1.0) / height}};
        int x = (int)(quad->source.x + (column + 0.5) / width * quad->source.width);
        int y = (int)(quad->source.y + (row + 0.5) / height * quad->source.height);
        if (x >= 0 && x < image->width && y >= 0 && y < image->height &&
            image->pixels[((size_t)y * image->width + x) * 4 + 3] > 32) {
            part = box_union(part, texel);
        }
    }
    return part;
}

static Box3 picture_bounds(const PreviewFrame *frame, uint32_t node) {
    Box3 bounds = BOX3_EMPTY;
    uint32_t end = end_of(frame->scene, node);
    VEC_EACH (frame->list.commands, quad) {
        bool is_own = quad->node >= node && quad->node < end && draw_command_is_figure(quad);
        Box part = is_own ? opaque_part(quad) : (Box){{1, 1}, {0, 0}};
        const LtVec2 *at = quad->corners;
        Transform square = {at[1].x - at[0].x, at[1].y - at[0].y, at[3].x - at[0].x,
                            at[3].y - at[0].y, point_of(at[0])};
        for (int i = 0; part.min[0] < part.max[0] && i < 4; i++) {
            Point pixel = transform_apply(&square, i % 2 ? part.max[0] : part.min[0],
                                          i / 2 ? part.max[1] : part.min[1]);
            Point own = transform_undo(&frame->nodes.items[node].transform,
                                       view_to_world(frame->view, pixel));
            bounds = box3_with(bounds, lt_vec3((float)own.x, (float)own.y, 0));
        }
    }
    return drawn_box_rounded(bounds);
}

static bool set_vector(OpenScene *scene, uint32_t node, const char *name, LtVec3 vector, bool is_3d,
                       Problems *problems) {
    const Type *kind = open_scene_kind(scene, node);
    const Field *field = type_field(kind, name, true);
    Value value = {VALUE_VECTOR, .parts = {vector.x, vector.y, vector.z}},
          old = open_scene_value(scene, node, kind, field, NULL);
    bool is_same = true;
    for (int i = 0; i < 3; i++) {
        value.parts[i] = i == 2 && !is_3d ? NAN : roundf(value.parts[i] * 100) / 100 + 0.0f;
        is_same &= isnan(value.parts[i]) || value.parts[i] == old.parts[i];
    }
    return is_same || open_scene_set(scene, node, kind, field, &value, problems);
}

bool fit_hitboxes(OpenScene *scene, const Preview *preview, bool is_3d, Problems *problems) {
    const PreviewFrame *frame = preview_frame(preview);
    bool ok = check_frame(scene, frame, is_3d, problems);
    open_scene_begin(scene, "Fit Hitbox");
    for (uint32_t i = 0; ok && i < open_scene_selection(scene)->count; i++) {
        uint32_t node = open_scene_selection(scene)->items[i];
        Box3 box = is_3d ? drawn_bounds(frame, node, true) : picture_bounds(frame, node);
        if (box3_is_empty(box)) {
            problems_error(problems, (Place){0},
                           "%s shows no picture in this view; give it one, or press F to see it",
                           open_scene_name(scene, node));
        }
        ok = !box3_is_empty(box) &&
             set_vector(scene, node, "hitbox", lt_vec3_sub(box.max, box.min), is_3d, problems) &&
             set_vector(scene, node, "hitbox_offset", box3_center(box), is_3d, problems);
    }
    open_scene_end(scene, ok);
    return ok;
}
