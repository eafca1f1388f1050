#include "runtime/draw/painter.h"

#include "runtime/base/log.h"

#include <string.h>

Painter painter;

void painter_begin(DrawList *list, LtVec2 size, float density) {
    draw_list_clear(list);
    list->size = size;
    list->density = density;
    painter = (Painter){list,
                        .size = size,
                        .blend = 1,
                        .density = density,
                        .grid = 1,
                        .light_fade = 1,
                        .mesh_fade = 1,
                        .view.zoom = 1,
                        .from_world = TRANSFORM_IDENTITY,
                        .from_screen = TRANSFORM_IDENTITY,
                        .from_node = TRANSFORM_IDENTITY,
                        .from_current = TRANSFORM_IDENTITY,
                        .tint = LT_WHITE};
    painter_use_clip(0);
}

void painter_end(void) {
    painter = (Painter){0};
}

bool painter_is_open(void) {
    if (!painter.list) {
        log_warn_once("lt_draw_* does nothing outside a `draw` hook; lt_debug_* works anywhere");
    }
    return painter.list != NULL;
}

void painter_use_view(View view) {
    painter.view = view;
    painter.from_world = view_transform(view);
}

// Rounds after the camera is taken off, so that what it follows holds still on the screen. Halves
// are common, as for a centred picture of odd size: the bias keeps rounding noise from tipping
// them.
static inline double nearest_whole(double pixels) {
    const double too_large_for_fractions = 0x1.8p52; // round() is a slow call on plain x86-64.
    return pixels + 0.0078126 + too_large_for_fractions - too_large_for_fractions;
}

static inline double snap(double pixels) {
    return painter.grid == 1   ? nearest_whole(pixels)
           : painter.grid == 0 ? pixels
                               : nearest_whole(pixels * painter.grid) / painter.grid;
}

double painter_snap(double pixels) {
    return snap(pixels);
}

static bool is_upright(const Transform *t) {
    return (t->xy == 0 && t->yx == 0) || (t->xx == 0 && t->yy == 0);
}

uint32_t painter_add_clip(const Transform *transform, Box area, uint32_t outer) {
    Clip clip = outer ? painter.list->clips.items[outer - 1]
                      : (Clip){.box = {{0, 0}, {painter.size.x, painter.size.y}}};
    Box own = box_transformed(transform, area);
    if (is_upright(transform)) {
        own = (Box){{painter_snap(own.min[0]), painter_snap(own.min[1])},
                    {painter_snap(own.max[0]), painter_snap(own.max[1])}};
    } else {
        Transform square = {
            area.max[0] - area.min[0], 0, 0, area.max[1] - area.min[1], {area.min[0], area.min[1]}};
        square = transform_join(transform, &square);
        clip.is_turned = true;
        clip.to_square = transform_inverse(&square);
    }
    clip.box = box_intersection(clip.box, box_is_sound(&area) ? own : (Box){0});
    vec_push(painter.list->clips, clip);
    return painter.list->clips.count;
}

void painter_use_clip(uint32_t clip) {
    painter.state.clip = clip;
    painter.bounds = clip ? painter.list->clips.items[clip - 1].box
                          : (Box){{0, 0}, {painter.size.x, painter.size.y}};
}

void lt_draw_clip(LtRect rect) {
    if (painter_is_open()) {
        painter_use_clip(
            painter_add_clip(&painter.from_current, box_of_rect(rect), painter.node_clip));
    }
}

// Leaves its kind, corners, source, image, colour and sampling to the caller.
__attribute__((always_inline)) static inline DrawCommand *add_command(void) {
    DrawList *list = painter.list;
    if (!list->states.count ||
        !draw_states_match(&painter.state, &list->states.items[list->states.count - 1])) {
        vec_push(list->states, painter.state);
    }
    vec_reserve(list->commands, list->commands.count + 1);
    DrawCommand *command = &list->commands.items[list->commands.count++];
    command->node = painter.node;
    command->state = list->states.count - 1;
    return command;
}

void painter_push(DrawCommand command) {
    DrawCommand *added = add_command();
    command.node = added->node;
    command.state = added->state;
    *added = command;
}

bool painter_smooths(const Image *image) {
    return painter.filter ? painter.filter == LT_FILTER_SMOOTH
                          : painter.is_smooth || (image && image->is_vector);
}

void painter_add_corners(const Point corners[4], const Image *image, LtRect source, LtColor color,
                         Sampling sampling) {
    DrawCommand quad = {.source = source,
                        .image = image,
                        .color = color_multiply(color, painter.tint),
                        .sampling = sampling};
    for (int i = 0; i < 4; i++) {
        quad.corners[i] = point_to_vec2(corners[i]);
    }
    Box bounds = draw_command_bounds(&quad);
    if (quad.color.a && box_overlaps(&bounds, &painter.bounds, 0)) {
        painter_push(quad);
    }
}

void painter_add_vertices(uint32_t first, const Image *image) {
    DrawList *list = painter.list;
    Box bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (uint32_t i = first; i < list->vertices.count; i++) {
        LtVertex *vertex = &list->vertices.items[i];
        vertex->color = color_multiply(vertex->color, painter.tint);
        bounds = box_union(bounds, box_at((Point){vertex->position.x, vertex->position.y}));
    }
    if (!box_is_sound(&bounds) || !box_overlaps(&bounds, &painter.bounds, 0)) {
        list->vertices.count = first;
        return;
    }
    DrawCommand command = {.vertices = {first, list->vertices.count - first},
                           .image = image,
                           .color = LT_WHITE,
                           .kind = DRAW_VERTICES,
                           .sampling = painter_smooths(image) ? SAMPLING_SMOOTH : SAMPLING_NEAREST};
    draw_command_set_bounds(&command, bounds);
    painter_push(command);
}

// Cuts off what would lie past the screen's edges, of a picture that is not turned.
static bool keep_to_screen(const Transform *transform, Box *area, LtRect *source) {
    LtVec2 size = lt_screen_size();
    Point one = transform_undo(transform, painter.from_screen.origin);
    Point other = transform_undo(transform, transform_apply(&painter.from_screen, size.x, size.y));
    Box screen = box_union(box_at(one), box_at(other)), whole = *area;
    float *starts[] = {&source->x, &source->y}, *lengths[] = {&source->width, &source->height};
    for (int axis = 0; axis < 2 && transform->xy == 0; axis++) {
        area->min[axis] = fmax(whole.min[axis], screen.min[axis]);
        area->max[axis] = fmin(whole.max[axis], screen.max[axis]);
        double texels = *lengths[axis] / (whole.max[axis] - whole.min[axis]);
        *starts[axis] += (float)((area->min[axis] - whole.min[axis]) * texels);
        *lengths[axis] = (float)((area->max[axis] - area->min[axis]) * texels);
    }
    return area->max[0] > area->min[0] && area->max[1] > area->min[1];
}

static inline bool is_multiple(float length, float of) {
    float times = fabsf(length) / of;
    return length == of || (times < 1e6f && times == (float)(int)times);
}

// For a quad whose corners have been snapped, and whose sides are so long.
static inline Sampling sampling_of(const Image *image, LtRect source, float width, float height) {
    return painter.grid == 1 && (!image || (is_multiple(width, source.width) &&
                                            is_multiple(height, source.height) && !image->detailed))
               ? SAMPLING_GRID
               : SAMPLING_NEAREST;
}

// Most quads are, and two corners tell all.
__attribute__((always_inline)) static inline void add_unturned(const Transform *t, double left,
                                                               double top, double right,
                                                               double bottom, const Image *image,
                                                               LtRect source, LtColor color) {
    left = t->xx * left + t->origin.x;
    right = t->xx * right + t->origin.x;
    top = t->yy * top + t->origin.y;
    bottom = t->yy * bottom + t->origin.y;
    bool is_smooth = painter_smooths(image);
    if (!is_smooth) {
        left = snap(left);
        right = snap(right);
        top = snap(top);
        bottom = snap(bottom);
    }
    float x0 = (float)left, x1 = (float)right, y0 = (float)top, y1 = (float)bottom;
    const double *min = painter.bounds.min, *max = painter.bounds.max;
    color = color_multiply(color, painter.tint);
    if (color.a && (left > min[0] || right > min[0]) && (left < max[0] || right < max[0]) &&
        (top > min[1] || bottom > min[1]) && (top < max[1] || bottom < max[1])) {
        DrawCommand *quad = add_command();
        quad->corners[0] = (LtVec2){x0, y0};
        quad->corners[1] = (LtVec2){x1, y0};
        quad->corners[2] = (LtVec2){x1, y1};
        quad->corners[3] = (LtVec2){x0, y1};
        quad->source = source;
        quad->image = image;
        quad->color = color;
        quad->kind = DRAW_QUAD;
        quad->sampling = is_smooth ? SAMPLING_SMOOTH : sampling_of(image, source, x1 - x0, y1 - y0);
    }
}

void painter_add(const Transform *transform, Box area, const Image *image, LtRect source,
                 LtColor color) {
    if (painter.screen_is_framed && painter.is_on_screen &&
        !keep_to_screen(transform, &area, &source)) {
        return;
    }
    if (transform->xy == 0 && transform->yx == 0) {
        add_unturned(transform, area.min[0], area.min[1], area.max[0], area.max[1], image, source,
                     color);
        return;
    }
    Point corners[4] = {transform_apply(transform, area.min[0], area.min[1]),
                        transform_apply(transform, area.max[0], area.min[1]),
                        transform_apply(transform, area.max[0], area.max[1]),
                        transform_apply(transform, area.min[0], area.max[1])};
    Sampling sampling = painter_smooths(image) ? SAMPLING_SMOOTH : SAMPLING_NEAREST;
    if (sampling == SAMPLING_NEAREST && is_upright(transform)) {
        for (int i = 0; i < 4; i++) {
            corners[i] = (Point){painter_snap(corners[i].x), painter_snap(corners[i].y)};
        }
        sampling = sampling_of(image, source, (float)(corners[1].y - corners[0].y),
                               (float)(corners[3].x - corners[0].x));
    }
    painter_add_corners(corners, image, source, color, sampling);
}

void painter_add_at(double x, double y, LtVec2 size, const Image *image, LtRect source,
                    LtColor color) {
    const Transform *t = &painter.from_current;
    if (t->xy == 0 && t->yx == 0 && !painter.screen_is_framed) {
        add_unturned(t, x, y, x + size.x, y + size.y, image, source, color);
    } else {
        painter_add(t, (Box){{x, y}, {x + size.x, y + size.y}}, image, source, color);
    }
}

void lt_draw_space(LtSpace space) {
    painter.from_current = space == LT_SPACE_NODE    ? painter.from_node
                           : space == LT_SPACE_WORLD ? painter.from_world
                                                     : painter.from_screen;
    painter.is_on_screen = space == LT_SPACE_SCREEN;
    painter.state.is_lit = space == LT_SPACE_NODE ? painter.node_is_lit
                                                  : space == LT_SPACE_WORLD && painter.world_is_lit;
}

LtRect lt_view(void) {
    View view = painter.list ? painter.view : world->views.items[0];
    LtVec2 size = painter.list ? painter.size : lt_screen_size();
    Transform from_world = view_transform(view);
    Box box = box_untransformed(
        &from_world,
        box_of_rect(view.viewport.width > 0 ? view.viewport : (LtRect){0, 0, size.x, size.y}));
    return (LtRect){(float)box.min[0], (float)box.min[1], (float)(box.max[0] - box.min[0]),
                    (float)(box.max[1] - box.min[1])};
}
