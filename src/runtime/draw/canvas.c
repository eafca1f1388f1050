#include "runtime/draw/canvas.h"

#include "runtime/assets/glyphs.h"
#include "runtime/base/log.h"
#include "runtime/world/hooks.h"
#include "runtime/world/node.h"
#include "runtime/world/node_changes.h"
#include "runtime/world/node_table.h"
#include "runtime/world/settings.h"

// What a node takes from its parents.
typedef struct {
    Transform transform; // To the world, or to the screen.
    LtColor tint;
    bool on_screen;
} Look;

typedef struct {
    HookFn fn;
    const void *self;
    NodeIndex node;
    int layer;
    uint32_t sequence;
} DrawCall;

Canvas canvas;
static VEC(Look) looks; // By node index.
static VEC(DrawCall) calls;

static DrawList on_screen; // It waits here, to go over the world.

void canvas_begin(DrawList *list, LtVec2 size, View view) {
    list->count = 0;
    canvas = (Canvas){list,
                      size,
                      view,
                      TRANSFORM_IDENTITY,
                      TRANSFORM_IDENTITY,
                      LT_WHITE,
                      .blend = 1,
                      .from_screen = TRANSFORM_IDENTITY};
}

void canvas_end(void) {
    canvas = (Canvas){0};
}

bool canvas_is_open(void) {
    if (!canvas.list) {
        log_warn_once("lt_draw_* does nothing outside a `draw` hook; lt_debug_* works anywhere");
    }
    return canvas.list != NULL;
}

Transform view_transform(View view) {
    return (Transform){
        view.zoom, 0, 0, view.zoom, {-view.corner.x * view.zoom, -view.corner.y * view.zoom}};
}

LtColor color_multiply(LtColor a, LtColor b) {
    if ((b.r & b.g & b.b & b.a) == 255) {
        return a;
    }
    return (LtColor){(a.r * b.r + 127) / 255, (a.g * b.g + 127) / 255, (a.b * b.b + 127) / 255,
                     (a.a * b.a + 127) / 255};
}

// Rounds after the camera is taken off, so that what it follows holds still on the screen. Halves
// are common, as for a centred picture of odd size: the bias keeps rounding noise from tipping
// them.
static double snap(double pixels) {
    double near = pixels + 0.5 + 1.0 / 128;
    if (!(fabs(near) < INT32_MAX)) {
        return near;
    }
    int32_t whole = (int32_t)near; // floor() is a slow call on the plainest x86-64.
    return whole - (whole > near);
}

void canvas_add_corners(const Point corners[4], const Image *image, LtRect source, LtColor color) {
    Quad quad = {.source = source,
                 .image = image,
                 .color = color_multiply(color, canvas.tint),
                 .node = canvas.node};
    Box bounds = box_at(corners[0]), target = {{0, 0}, {canvas.size.x, canvas.size.y}};
    for (int i = 0; i < 4; i++) {
        quad.corners[i] = point_to_vec2(corners[i]);
        bounds = box_union(bounds, box_at(corners[i]));
    }
    if (quad.color.a && box_overlaps(&bounds, &target, 0)) {
        vec_push(*canvas.list, quad);
    }
}

// Cuts off what would lie past the screen's edges, of a picture that is not turned.
static bool keep_to_screen(const Transform *transform, Box *area, LtRect *source) {
    LtVec2 size = lt_screen_size();
    Point one = transform_undo(transform, canvas.from_screen.origin);
    Point other = transform_undo(transform, transform_apply(&canvas.from_screen, size.x, size.y));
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

// Most quads are, and two corners tell all.
static void add_unturned(const Transform *t, const Box *area, const Image *image, LtRect source,
                         LtColor color) {
    float x0 = (float)snap(t->xx * area->min[0] + t->origin.x);
    float x1 = (float)snap(t->xx * area->max[0] + t->origin.x);
    float y0 = (float)snap(t->yy * area->min[1] + t->origin.y);
    float y1 = (float)snap(t->yy * area->max[1] + t->origin.y);
    color = color_multiply(color, canvas.tint);
    if (color.a && (x0 > 0 || x1 > 0) && (x0 < canvas.size.x || x1 < canvas.size.x) &&
        (y0 > 0 || y1 > 0) && (y0 < canvas.size.y || y1 < canvas.size.y)) {
        vec_push(
            *canvas.list,
            (Quad){{{x0, y0}, {x1, y0}, {x1, y1}, {x0, y1}}, source, image, color, canvas.node});
    }
}

void canvas_add(const Transform *transform, Box area, const Image *image, LtRect source,
                LtColor color) {
    if (canvas.screen_is_framed && canvas.is_on_screen &&
        !keep_to_screen(transform, &area, &source)) {
        return;
    }
    if (transform->xy == 0 && transform->yx == 0) {
        add_unturned(transform, &area, image, source, color);
        return;
    }
    Point corners[4] = {transform_apply(transform, area.min[0], area.min[1]),
                        transform_apply(transform, area.max[0], area.min[1]),
                        transform_apply(transform, area.max[0], area.max[1]),
                        transform_apply(transform, area.min[0], area.max[1])};
    bool upright = transform->xx == 0 && transform->yy == 0;
    for (int i = 0; upright && i < 4; i++) {
        corners[i] = (Point){snap(corners[i].x), snap(corners[i].y)};
    }
    canvas_add_corners(corners, image, source, color);
}

void lt_draw_space(LtSpace space) {
    canvas.from_current = space == LT_SPACE_NODE    ? canvas.from_node
                          : space == LT_SPACE_WORLD ? view_transform(canvas.view)
                                                    : canvas.from_screen;
    canvas.is_on_screen = space == LT_SPACE_SCREEN;
}

LtVec2 lt_screen_size(void) {
    return settings->logical_size;
}

LtRect lt_view(void) {
    View view = canvas.list ? canvas.view : world->view;
    LtVec2 corner = point_to_vec2(view.corner);
    LtVec2 size =
        lt_vec2_scale(canvas.list ? canvas.size : lt_screen_size(), (float)(1 / view.zoom));
    return (LtRect){corner.x, corner.y, size.x, size.y};
}

static void add_calls(NodeIndex index) {
    for (uint32_t i = 0; i < part_count(index); i++) {
        const Part *part = part_at(index, i);
        const Type *type = part_type(part);
        int layer = type->is_script && type->has_layer ? type->layer : node_at(index)->layer;
        for (int level = 0; level < type->hooks[HOOK_DRAW].count; level++) {
            vec_push(calls, (DrawCall){type->hooks[HOOK_DRAW].fns[level], part->data, index, layer,
                                       calls.count});
        }
    }
}

static int compare_calls(const void *left, const void *right) {
    const DrawCall *a = left, *b = right;
    return a->layer != b->layer ? COMPARE(a->layer, b->layer) : COMPARE(a->sequence, b->sequence);
}

static void list_calls(double blend) {
    calls.count = 0;
    vec_resize(looks, world->slots.count);
    looks.items[0] = (Look){TRANSFORM_IDENTITY, LT_WHITE, false};
    for (NodeIndex index = world->root; index;) {
        node_table_prefetch(index + LOOK_AHEAD, sizeof(LtSprite)); // Tree order is mostly by index.
        const LtNode *node = node_at(index);
        if (!node->visible || slot_at(index)->dead) {
            index = node_after_children(index, 0);
            continue;
        }
        const Look *parent = &looks.items[slot_at(index)->parent];
        Transform local = node_local_transform(index, blend);
        bool leaves_world = node->screen_space && !parent->on_screen;
        looks.items[index] = (Look){
            leaves_world ? local : transform_join(&parent->transform, &local),
            color_multiply(parent->tint, node->color), parent->on_screen || node->screen_space};
        add_calls(index);
        index = node_after(index, 0);
    }
    vec_sort(calls, compare_calls);
}

static void run_calls(void *list) {
    Transform from_world = view_transform(canvas.view);
    VEC_EACH (calls, call) {
        node_table_prefetch(call->node + LOOK_AHEAD, sizeof(LtSprite));
        const Look *look = &looks.items[call->node];
        canvas.from_node =
            transform_join(look->on_screen ? &canvas.from_screen : &from_world, &look->transform);
        canvas.is_on_screen = false;
        canvas.from_current = canvas.from_node;
        canvas.tint = look->tint;
        canvas.node = call->node;
        canvas.list = look->on_screen && call->layer >= 0 ? &on_screen : list;
        if (node_changes_are_wanted) {
            node_changes_between_hooks(call->node);
        }
        HOOK_CALL(call->self, ((void (*)(const void *))call->fn)(call->self));
    }
}

void canvas_draw_world(double blend) {
    list_calls(blend);
    canvas.blend = blend;
    uint64_t random = world->random;
    world->read_only = "`draw`";
    DrawList *list = canvas.list;
    on_screen.count = 0;
    glyphs_begin_frame();
    node_changes_track(run_calls, list);
    canvas.list = list;
    vec_push_all(*canvas.list, on_screen);
    world->read_only = NULL;
    world->random = random;
}
