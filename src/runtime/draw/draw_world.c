#include "runtime/draw/draw_world.h"

#include "runtime/assets/glyphs.h"
#include "runtime/base/log.h"
#include "runtime/draw/draw_order.h"
#include "runtime/draw/uniforms.h"
#include "runtime/world/hooks.h"
#include "runtime/world/node_changes.h"
#include "runtime/world/node_table.h"
#include "runtime/world/settings.h"

#include <string.h>

enum { MOST_REPEATS = 64 }; // Of a Parallax, along one axis.

// Commands that stay together under `y_sort`. They end where the next span starts.
typedef struct {
    double y;
    uint32_t first, count;
} Span;

static DrawOrder order;
static VEC(uint32_t) clip_numbers; // In the draw list, for each of the order's clips.
static VEC(Span) spans;

// Of the view that is being drawn.
static struct {
    Point scrolled;
    uint32_t clip;
} pass;

// Of the group that is being drawn.
static struct Target {
    uint32_t depth, clip;
    bool sorts;
} target;

// That the painter has been given.
static struct {
    const DrawContext *context;
    bool varies;
} entered;

static Point parallax_shift(const LtParallax *parallax) {
    if (!parallax) {
        return (Point){0, 0};
    }
    Point gone = pass.scrolled;
    if (parallax->centered) {
        LtRect part = painter.view.viewport;
        LtVec2 size = part.width > 0 && !painter.screen_is_framed ? lt_vec2(part.width, part.height)
                                                                  : lt_screen_size();
        Point origin = transform_apply(&order.looks.items[parallax->script.node->index_].transform,
                                       parallax->origin.x, parallax->origin.y);
        gone = (Point){gone.x + size.x / 2 - origin.x, gone.y + size.y / 2 - origin.y};
    }
    return (Point){gone.x * (1 - parallax->scroll.x), gone.y * (1 - parallax->scroll.y)};
}

static inline Transform place_of(NodeIndex node, const DrawContext *context, Point shift) {
    Transform own = order.looks.items[node].transform;
    own.origin = (Point){own.origin.x + shift.x, own.origin.y + shift.y};
    return transform_join(context->on_screen ? &painter.from_screen : &painter.from_world, &own);
}

static void add_clips(void) {
    vec_resize(clip_numbers, order.clips.count);
    for (uint32_t i = 0; i < order.clips.count; i++) {
        const ClipNode *clip = &order.clips.items[i];
        NodeIndex node = clip->rect->script.node->index_;
        const DrawContext *context = &order.contexts.items[order.looks.items[node].context];
        Transform place = place_of(node, context, parallax_shift(context->parallax));
        LtVec2 size = clip->rect->size, at = clip->rect->offset;
        clip_numbers.items[i] = painter_add_clip(
            &place, box_of_rect((LtRect){at.x - size.x / 2, at.y - size.y / 2, size.x, size.y}),
            clip->outer ? clip_numbers.items[clip->outer - 1] : pass.clip);
    }
    entered.context = NULL;
}

static void enter(const DrawContext *context, NodeIndex node) {
    const LtMaterial *material = context->material;
    Materials *materials = &painter.list->materials;
    entered.context = context;
    entered.varies = false;
    painter.state.material =
        material ? uniforms_add_material(materials, material, node, &entered.varies) : 0;
    painter.filter = material ? material->filter : LT_FILTER_INHERIT;
    painter.world_is_lit = order.has_lights && !context->is_unlit &&
                           !materials_at(materials, painter.state.material)->is_unlit;
    painter.node_is_lit = painter.world_is_lit && !context->on_screen;
    painter.node_clip = context->clip ? clip_numbers.items[context->clip - 1] : target.clip;
}

__attribute__((always_inline)) static inline void prepare(const DrawCall *call, Point shift) {
    const DrawContext *context = &order.contexts.items[call->context];
    if (context != entered.context || entered.varies) {
        enter(context, call->node);
    }
    if (painter.state.clip != painter.node_clip) {
        painter_use_clip(painter.node_clip);
    }
    painter.from_node = place_of(call->node, context, shift);
    painter.from_current = painter.from_node;
    painter.is_on_screen = false;
    painter.state.is_lit = painter.node_is_lit;
    painter.state.normal_map = NULL;
    painter.tint = order.looks.items[call->node].tint;
    painter.node = call->node;
}

static inline void run_hook(const DrawCall *call, Point shift) {
    prepare(call, shift);
    if (node_changes_are_wanted) {
        node_changes_between_hooks(call->node);
    }
    HOOK_CALL(call->self, call->fn, ((void (*)(const void *))call->fn)(call->self));
}

// What repeats is taken to lie within one period of the Parallax's node.
static void run_repeated(const DrawCall *call, const LtParallax *parallax) {
    const Transform *own = &order.looks.items[parallax->script.node->index_].transform;
    Point shift = parallax_shift(parallax);
    Box seen =
        box_untransformed(&painter.from_world, (Box){{0, 0}, {painter.size.x, painter.size.y}});
    const double periods[] = {fabs(parallax->repeat.x * own->xx),
                              fabs(parallax->repeat.y * own->yy)};
    const double starts[] = {own->origin.x + shift.x, own->origin.y + shift.y};
    double firsts[2] = {0};
    int counts[2] = {1, 1};
    for (int axis = 0; axis < 2; axis++) {
        if (periods[axis] >= 1) {
            firsts[axis] = floor((seen.min[axis] - starts[axis]) / periods[axis]);
            double last = ceil((seen.max[axis] - starts[axis]) / periods[axis]);
            counts[axis] = (int)fmax(fmin(last - firsts[axis] + 1, MOST_REPEATS), 0);
        }
    }
    for (int row = 0; row < counts[1]; row++) {
        for (int column = 0; column < counts[0]; column++) {
            run_hook(call, (Point){shift.x + (firsts[0] + column) * periods[0],
                                   shift.y + (firsts[1] + row) * periods[1]});
        }
    }
}

static void run_calls(uint32_t first, uint32_t end);

static void fill_background(LtColor color, bool is_lit) {
    painter.state.material = 0;
    painter.state.is_lit = is_lit && order.has_lights;
    painter.state.normal_map = NULL;
    painter.tint = LT_WHITE;
    painter.is_on_screen = false;
    painter.node = 0;
    painter_use_clip(target.clip);
    entered.context = NULL;
    Box screen = box_transformed(&painter.from_screen,
                                 (Box){{0, 0}, {lt_screen_size().x, lt_screen_size().y}});
    painter_add(&TRANSFORM_IDENTITY, screen, NULL, (LtRect){0}, color);
}

// A resolution is that of the logical size, so a screen that expands gets more pixels.
static LtVec2 density_of(const LtCanvas *canvas) {
    LtVec2 screen = settings->logical_size, own = canvas ? canvas->resolution : (LtVec2){0};
    double across = own.x >= 1 ? fmin(own.x, LARGEST_SCREEN) / screen.x : 0;
    double down = own.y >= 1 ? fmin(own.y, LARGEST_SCREEN) / screen.y : across;
    return lt_vec2((float)((across ? across : down) / painter.from_screen.xx),
                   (float)(down / painter.from_screen.xx));
}

// Around the commands from `first` on.
static Box area_drawn(uint32_t first) {
    Box area = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (uint32_t i = first; i < painter.list->commands.count; i++) {
        const DrawCommand *command = &painter.list->commands.items[i];
        area = command->kind < DRAW_MASK ? box_union(area, draw_command_bounds(command)) : area;
    }
    return box_grown(area, 2);
}

// Gives the number of the canvas that it has drawn into.
static uint32_t draw_group(uint32_t index, bool is_lit) {
    const DrawGroup *group = &order.groups.items[index];
    DrawList *list = painter.list;
    struct Target outer = target;
    uint32_t outer_canvas = painter.state.target;
    double density = painter.density, grid = painter.grid;
    float light_fade = painter.light_fade, mesh_fade = painter.mesh_fade;
    painter.light_fade *= group->tint.a / 255.0f;
    painter.mesh_fade = index == order.group3d ? 1 : mesh_fade * group->tint.a / 255.0f;
    CanvasDraw canvas = {
        density_of(group->canvas), {{0, 0}, {painter.size.x, painter.size.y}}, target.depth, false};
    if (canvas.density.y == 0 && outer_canvas) {
        canvas.density = list->canvases.items[outer_canvas - 1].density;
    }
    vec_push(list->canvases, canvas);
    uint32_t number = painter.state.target = list->canvases.count;
    target = (struct Target){outer.depth + 1, 0, false};
    if (canvas.density.y > 0) {
        painter.density = canvas.density.y;
        painter.grid = grid ? fmin(grid, painter.density) : 0;
    }
    if (index == order.group3d && painter.list3d) {
        list->target3d = number;
    }
    if (group->canvas) {
        fill_background(group->canvas->background, is_lit);
        list->canvases.items[number - 1].is_opaque =
            group->canvas->background.a == 255 && !group->mask && !painter.screen_is_framed;
    }
    entered.context = NULL;
    run_calls(group->first, group->end);
    if (group->canvas && group->mask) {
        DrawCommand mask = {.canvas = draw_group(group->mask, false),
                            .color = LT_WHITE,
                            .kind = group->canvas->invert_mask ? DRAW_HOLE : DRAW_MASK,
                            .sampling = SAMPLING_EXACT};
        painter.state = (DrawState){.target = number, .view = painter.state.view};
        painter_use_clip(0);
        painter_push(mask); // It has no corners, as it covers whatever its target holds.
    }
    target = outer;
    painter.state.target = outer_canvas;
    painter.density = density;
    painter.grid = grid;
    painter.light_fade = light_fade;
    painter.mesh_fade = mesh_fade;
    entered.context = NULL;
    return number;
}

static void draw_canvas(const DrawCall *call) {
    if (target.depth >= MOST_NESTED_CANVASES) {
        log_warn_once(
            "more than %d Canvases are inside one another, so the innermost are not drawn",
            MOST_NESTED_CANVASES);
        return;
    }
    DrawList *list = painter.list;
    const DrawContext *context = &order.contexts.items[call->context];
    const DrawContext *inside = &order.contexts.items[order.looks.items[call->node].context];
    uint32_t index = inside->group;
    uint32_t first = list->commands.count,
             number = draw_group(index, !context->on_screen && !inside->is_unlit);
    prepare(call, (Point){0, 0});
    painter.state.is_lit = false; // What is in it has been.
    CanvasDraw *canvas = &list->canvases.items[number - 1];
    bool is_own_size = density_of(order.groups.items[index].canvas).y > 0;
    if (!is_own_size && number != list->target3d &&
        !materials_at(&list->materials, painter.state.material)->shader) {
        canvas->area = box_intersection(canvas->area, area_drawn(first));
    }
    if (order.groups.items[index].mask) { // Its canvas is named by the last command.
        list->canvases.items[list->commands.items[list->commands.count - 1].canvas - 1].area =
            canvas->area;
    }
    if (!box_is_sound(&canvas->area)) {
        list->commands.count = first;
        return;
    }
    DrawCommand command = {.canvas = number,
                           .color = order.groups.items[index].tint,
                           .kind = DRAW_CANVAS,
                           .sampling = painter_smooths(NULL) ? SAMPLING_LINEAR
                                       : is_own_size         ? SAMPLING_NEAREST
                                                             : SAMPLING_EXACT};
    draw_command_set_bounds(&command, canvas->area);
    painter_push(command);
}

static inline void run_call(const DrawCall *call) {
    const LtParallax *parallax = order.contexts.items[call->context].parallax;
    node_table_prefetch(call->node + LOOK_AHEAD, sizeof(LtSprite));
    if (!call->fn) {
        draw_canvas(call);
    } else if (parallax) {
        run_repeated(call, parallax);
    } else {
        run_hook(call, (Point){0, 0});
    }
}

static void begin_span(double y) {
    vec_push(spans, (Span){isnan(y) ? 0 : y, painter.list->commands.count, 0});
}

void draw_world_sort_at(double x, double y) {
    if (target.sorts) {
        begin_span(transform_apply(&order.looks.items[painter.node].transform, x, y).y);
    }
}

static int compare_spans(const void *left, const void *right) {
    const Span *a = left, *b = right;
    return COMPARE(a->y, b->y);
}

static void sort_spans(uint32_t first_span) {
    static VEC(DrawCommand) sorted;
    DrawCommand *commands = painter.list->commands.items;
    uint32_t start = spans.items[first_span].first, kept = first_span;
    for (uint32_t i = first_span; i < spans.count; i++) {
        Span span = spans.items[i];
        span.count =
            (i + 1 < spans.count ? spans.items[i + 1].first : painter.list->commands.count) -
            span.first;
        spans.items[kept] = span;
        kept += span.count > 0;
    }
    vec_sort_items(spans.items + first_span, kept - first_span, sizeof(Span), compare_spans);
    sorted.count = 0;
    for (const Span *span = spans.items + first_span; span < spans.items + kept; span++) {
        for (uint32_t i = 0; i < span->count; i++) {
            vec_push(sorted, commands[span->first + i]);
        }
    }
    if (sorted.count) {
        memcpy(commands + start, sorted.items, sorted.count * sizeof *commands);
    }
    spans.count = first_span;
}

// Runs those that are in one layer below one node with `y_sort`. Gives the first that is not.
static uint32_t run_sorted(uint32_t first, uint32_t end, NodeIndex sorter) {
    uint32_t first_span = spans.count, next = first;
    target.sorts = true;
    for (; next < end; next++) {
        const DrawCall *call = &order.calls.items[next];
        if (call->order != order.calls.items[first].order ||
            order.contexts.items[call->context].sorter != sorter) {
            break;
        }
        begin_span(call->node == sorter ? -INFINITY
                                        : order.looks.items[call->node].transform.origin.y);
        run_call(call);
    }
    target.sorts = false;
    sort_spans(first_span);
    return next;
}

static void run_calls(uint32_t first, uint32_t end) {
    while (first < end) {
        const DrawCall *call = &order.calls.items[first];
        NodeIndex sorter = order.contexts.items[call->context].sorter;
        if (sorter) {
            first = run_sorted(first, end, sorter);
        } else {
            run_call(call);
            first++;
        }
    }
}

static void begin_view(const WorldDrawing *drawing, int index) {
    View view = drawing->views->items[index];
    LtRect part = view.viewport;
    bool is_shared =
        part.width > 0 && (part.width < painter.size.x || part.height < painter.size.y);
    painter_use_view(view);
    vec_push(painter.list->views, (ViewDraw){transform_inverse(&painter.from_world), LT_WHITE});
    painter.state.view = (uint16_t)painter.list->views.count;
    pass.scrolled = painter.screen_is_framed ? drawing->scrolled : view_scrolled(view);
    pass.clip = is_shared ? painter_add_clip(&TRANSFORM_IDENTITY, box_of_rect(part), 0) : 0;
    target = (struct Target){0, pass.clip, false};
    add_clips();
    if (index || (order.has_lights && !drawing->camera3d)) {
        LtColor color = settings->background;
        fill_background((LtColor){color.r, color.g, color.b, 255}, true);
    }
}

static void run_views(void *user) {
    const WorldDrawing *drawing = user;
    const DrawGroup *screen = &order.groups.items[0];
    DrawList3D *list3d = painter.list3d;
    for (int i = 0; i < drawing->views->count; i++) {
        begin_view(drawing, i);
        run_calls(screen->first, screen->over);
        painter.list3d = NULL; // It is the same from every view.
    }
    painter.list3d = list3d;
    if (pass.clip) {
        painter_use_view(drawing->views->items[0]);
        painter.state.view = 1;
        pass.clip = target.clip = 0;
        add_clips();
    }
    run_calls(screen->over, screen->end);
}

void draw_world(WorldDrawing drawing) {
    draw_order_find(&order, drawing.blend, drawing.camera3d);
    painter.blend = drawing.blend;
    painter.is_smooth = settings->filter == FILTER_SMOOTH;
    painter.grid = painter.is_smooth ? 0 : 1;
    painter.list->materials.time = (float)fmax(lt_time() - (1 - drawing.blend) * STEP_SECONDS, 0);
    spans.count = 0;
    glyphs_begin_frame();
    uniforms_begin_frame();
    uint64_t random = world->random;
    world->read_only = "`draw`";
    node_changes_track(run_views, &drawing);
    world->read_only = NULL;
    world->random = random;
}
