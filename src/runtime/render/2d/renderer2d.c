#include "runtime/render/2d/renderer2d.h"

#include "runtime/base/log.h"
#include "runtime/render/2d/light_buffer.h"
#include "runtime/render/2d/quad_stream.h"
#include "runtime/world/settings.h"

#include <stdlib.h>

enum { SPARE_DEPTH = UINT16_MAX }; // For a copy of a canvas, which is used at once.

// A canvas is drawn and then used, so all that are as deep and as large take turns with one
// picture.
typedef struct {
    Target target;
    uint32_t depth;
    uint32_t canvas; // That it holds, in the list that is being drawn.
    bool was_used;   // In this frame.
} Picture;

struct Renderer2D {
    Gpu *gpu;
    QuadStream stream;
    LightBuffer lights;
    VEC(Picture *) pictures;

    // Of the list that is being drawn.
    const Drawing2D *drawing;
    const Surface *screen;
    uint32_t lit_view; // Whose lights are in the buffer.
};

// Commands that are drawn with one call.
typedef struct {
    const DrawCommand *first;
    uint32_t count;
    bool is_faded, has_vertices;
    uint8_t sampling; // The highest of theirs.
    bool has_grid;    // Any has SAMPLING_GRID.
} Batch;

Renderer2D *renderer2d_create(Gpu *gpu) {
    Renderer2D *renderer = or_die(calloc(1, sizeof *renderer));
    renderer->gpu = gpu;
    quad_stream_open(&renderer->stream);
    return renderer;
}

void renderer2d_free(Renderer2D *renderer) {
    vec_free_with(renderer->pictures, free);
    free(renderer);
}

static bool keep_if_used(Picture *picture) {
    bool was_used = picture->was_used;
    picture->was_used = false;
    if (!was_used) {
        target_free_plain(&picture->target);
        free(picture);
    }
    return was_used;
}

void renderer2d_end_frame(Renderer2D *renderer) {
    vec_filter(renderer->pictures, picture, keep_if_used(*picture));
}

static Picture *picture_for(Renderer2D *renderer, uint32_t depth, int width, int height) {
    Picture **found = vec_find(renderer->pictures, each,
                               (*each)->depth == depth && (*each)->target.width == width &&
                                   (*each)->target.height == height);
    Picture *picture = found ? *found : or_die(calloc(1, sizeof *picture));
    if (!found) {
        picture->depth = depth;
        target_bind_plain(&picture->target, width, height);
        vec_push(renderer->pictures, picture);
    }
    picture->was_used = true;
    return picture;
}

// Starts it, unless something has been drawn into it already.
static Surface canvas_surface(Renderer2D *renderer, uint32_t number, const Picture **found) {
    const Drawing2D *drawing = renderer->drawing;
    const CanvasDraw *canvas = &drawing->list->canvases.items[number - 1];
    const Surface *screen = renderer->screen;
    Surface surface = {.width = screen->width, screen->height, screen->extent, true};
    if (canvas->density.y > 0) {
        LtVec2 size = drawing->list->size, density = canvas->density;
        surface.width = (int)lt_clamp(ceilf(size.x * density.x - 0.01f), 1, LARGEST_SCREEN);
        surface.height = (int)lt_clamp(ceilf(size.y * density.y - 0.01f), 1, LARGEST_SCREEN);
        surface.extent = lt_vec2(fmaxf((float)surface.width / density.x, size.x),
                                 fmaxf((float)surface.height / density.y, size.y));
    }
    Picture *picture = picture_for(renderer, canvas->depth, surface.width, surface.height);
    surface.framebuffer = picture->target.framebuffer;
    *found = picture;
    if (picture->canvas != number && number == drawing->list->target3d && drawing->draw_3d) {
        surface_bind(&surface, NULL);
        drawing->draw_3d(drawing->user, &surface);
        renderer->lit_view = 0; // It has used the same units.
    } else if (picture->canvas != number) {
        Box around = box_grown(canvas->area, 2 * surface.extent.x / (float)surface.width);
        surface_clear(&surface, &around, (LtColor){0});
    }
    picture->canvas = number;
    return surface;
}

// All that keeps its pixels crisp can be drawn together, as the most careful way suits the rest.
static bool may_join(const DrawList *list, const DrawCommand *first, const DrawCommand *next) {
    return next->image == first->image && draw_command_is_figure(next) &&
           (next->state == first->state || draw_states_match(&list->states.items[first->state],
                                                             &list->states.items[next->state])) &&
           (!next->image || (next->kind == first->kind && (next->sampling == first->sampling ||
                                                           (next->sampling <= SAMPLING_NEAREST &&
                                                            first->sampling <= SAMPLING_NEAREST))));
}

static Batch find_batch(const DrawList *list, const DrawCommand *first, const DrawCommand *end) {
    const DrawCommand *next = first;
    unsigned alphas = 255, kinds = 0, samplings = 0;
    do {
        alphas &= next->color.a;
        kinds |= 1U << next->kind;
        samplings |= 1U << next->sampling;
    } while (++next < end && draw_command_is_figure(first) && may_join(list, first, next));
    return (Batch){first,
                   (uint32_t)(next - first),
                   alphas != 255,
                   kinds & 1U << DRAW_VERTICES,
                   (uint8_t)(31 - __builtin_clz(samplings)),
                   samplings & 1U << SAMPLING_GRID};
}

static uint32_t sampling_features(const Renderer2D *renderer, const Batch *batch,
                                  const Surface *surface) {
    float density = (float)surface->width / surface->extent.x;
    bool is_uneven = batch->sampling == SAMPLING_NEAREST ||
                     (batch->has_grid && fabsf(density - roundf(density)) > 1e-4f);
    return batch->sampling > SAMPLING_NEAREST                 ? WITH_FILTERED
           : is_uneven && !renderer->drawing->has_hard_pixels ? WITH_CRISP
                                                              : 0;
}

// `for_material` is how a shader's own reading of it goes, which nothing keeps crisp but the
// sampler.
static Sampler sampler_for(const Batch *batch, uint32_t features, bool for_material) {
    Wrap wrap = features & WITH_REPEATS ? WRAP_REPEAT : WRAP_CLAMP;
    bool blends = features & WITH_FILTERED || (features & WITH_CRISP && !for_material);
    return (Sampler){batch->sampling == SAMPLING_SMOOTH ? TEXELS_SMOOTH
                     : blends                           ? TEXELS_LINEAR
                                                        : TEXELS_NEAREST,
                     wrap, wrap, false};
}

// Gives the texture of a copy with straight alpha.
static GLuint straighten(Renderer2D *renderer, const Target *from) {
    Picture *copy = picture_for(renderer, SPARE_DEPTH, from->width, from->height);
    surface_bind(&(Surface){copy->target.framebuffer, .width = from->width, from->height}, NULL);
    glDisable(GL_BLEND);
    textures_bind_name(&renderer->gpu->textures, UNIT_IMAGE, from->color, (Sampler){0});
    if (gpu_use(renderer->gpu, FAMILY_STRAIGHTEN, 0)) {
        gpu_draw_strip(renderer->gpu, 3);
    }
    return copy->target.color;
}

// What a batch shows: an image, or a canvas's texture.
typedef struct {
    GLuint texture;
    LtVec2 size;
    bool is_premultiplied;
} Source;

// Makes `command` a quad that shows the canvas.
static Source canvas_source(Renderer2D *renderer, DrawCommand *command, bool has_shader) {
    const CanvasDraw *canvas = &renderer->drawing->list->canvases.items[command->canvas - 1];
    const Picture *picture = NULL;
    Surface surface = canvas_surface(renderer, command->canvas, &picture);
    bool is_opaque = canvas->is_opaque || command->canvas == renderer->drawing->list->target3d;
    Box area = box_intersection(canvas->area, (Box){{0, 0}, {surface.extent.x, surface.extent.y}});
    draw_command_set_bounds(command, area);
    command->source =
        (LtRect){(float)area.min[0], (float)area.min[1], (float)(area.max[0] - area.min[0]),
                 (float)(area.max[1] - area.min[1])};
    return (Source){has_shader && !is_opaque ? straighten(renderer, &picture->target)
                                             : picture->target.color,
                    surface.extent, !has_shader};
}

static void set_blend(const DrawCommand *command, LtBlend blend, uint32_t features,
                      bool is_opaque) {
    gl_set_enabled(GL_BLEND, !is_opaque || blend != LT_BLEND_NORMAL);
    if (command->kind >= DRAW_MASK) {
        glBlendFunc(GL_ZERO, command->kind == DRAW_MASK ? GL_SRC_ALPHA : GL_ONE_MINUS_SRC_ALPHA);
    } else if (features & WITH_DARKENS) {
        glBlendFuncSeparate(GL_DST_COLOR, GL_ZERO, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    } else {
        gl_set_blend(blend);
    }
}

static void set_places(const DrawList *list, const DrawState *state, const Program *program) {
    const ViewDraw *view = state->view ? &list->views.items[state->view - 1] : NULL;
    if (program->features & WITH_MATERIAL) {
        gl_set_transform(program->to_world, view ? &view->to_world : &TRANSFORM_IDENTITY);
    }
    if (program->features & WITH_CLIPPED) {
        gl_set_transform(program->to_square, &list->clips.items[state->clip - 1].to_square);
    }
    if (program->features & WITH_BOXED) {
        gl_set_transform(program->to_box, &list->clips.items[state->box - 1].to_square);
    }
    if (program->features & WITH_LIT && view) {
        glUniform2f(program->to_light, 1 / list->size.x, 1 / list->size.y);
        glUniform3f(program->ambient, view->ambient.r / 255.0f, view->ambient.g / 255.0f,
                    view->ambient.b / 255.0f);
    }
}

// Gives whether what it has bound is opaque.
static bool bind_pictures(Textures *textures, const Batch *batch, const DrawState *state,
                          const Source *source, uint32_t features) {
    bool is_opaque = false;
    for (int unit = UNIT_IMAGE; unit <= (features & WITH_MATERIAL ? UNIT_TEXTURE : UNIT_IMAGE);
         unit++) {
        Sampler sampler = sampler_for(batch, features, unit == UNIT_TEXTURE);
        if (source->texture) {
            textures_bind_name(textures, unit, source->texture, sampler);
        } else {
            is_opaque = textures_bind(
                textures, unit, unit == UNIT_TEXTURE && state->box ? NULL : batch->first->image,
                sampler);
        }
    }
    if (features & WITH_NORMALS) {
        Sampler sampler = sampler_for(batch, features, false);
        textures_bind(textures, UNIT_NORMAL_MAP, state->normal_map, sampler);
    }
    return is_opaque;
}

// Whatever needs another framebuffer comes first.
static void draw_batch(Renderer2D *renderer, Batch batch) {
    const DrawList *list = renderer->drawing->list;
    const DrawState *state = &list->states.items[batch.first->state];
    const MaterialDraw *material = materials_at(&list->materials, state->material);
    const Clip *clip = state->clip ? &list->clips.items[state->clip - 1] : NULL;
    const Image *image = batch.first->image;
    Source source = {.size = image ? lt_vec2((float)image->width, (float)image->height)
                                   : lt_vec2(1, 1)};
    Surface surface = state->target ? canvas_surface(renderer, state->target, &(const Picture *){0})
                                    : *renderer->screen;
    DrawCommand canvas = *batch.first;
    if (!draw_command_is_figure(&canvas)) {
        source = canvas_source(renderer, &canvas, material->shader);
        batch.first = &canvas;
    }
    if (state->is_lit && renderer->lit_view != state->view) {
        light_buffer_fill(&renderer->lights, renderer->gpu, list, state->view);
        renderer->lit_view = state->view;
    }
    uint32_t features =
        (image || source.texture ? WITH_IMAGE | sampling_features(renderer, &batch, &surface) : 0) |
        (batch.has_vertices ? WITH_GRADIENT | (image ? WITH_REPEATS : 0) : 0) |
        (source.is_premultiplied ? WITH_PREMULTIPLIED : 0) |
        (state->target && material->blend == LT_BLEND_MULTIPLY ? WITH_DARKENS : 0) |
        (state->box ? WITH_BOXED : 0) | (clip && clip->is_turned ? WITH_CLIPPED : 0) |
        (state->is_lit ? WITH_LIT | (state->normal_map ? WITH_NORMALS : 0) : 0);
    const Program *program = gpu_use_material(renderer->gpu, FAMILY_SPRITE, features,
                                              &list->materials, state->material, list->size);
    if (!program) {
        return;
    }
    features = program->features;
    bool is_opaque = bind_pictures(&renderer->gpu->textures, &batch, state, &source, features);
    surface_bind(&surface, clip ? &clip->box : NULL);
    surface_set_to_clip(&surface, program->to_clip);
    set_places(list, state, program);
    set_blend(batch.first, material->blend, features,
              is_opaque && !batch.is_faded &&
                  !(features & (WITH_GRADIENT | WITH_MATERIAL | WITH_CLIPPED)));
    quad_stream_draw(&renderer->stream, renderer->gpu, list, batch.first, batch.count, source.size,
                     source.texture ||
                         features & (WITH_CRISP | WITH_FILTERED | WITH_MATERIAL | WITH_NORMALS));
}

void renderer2d_draw(Renderer2D *renderer, const Drawing2D *drawing, uint32_t first, uint32_t end,
                     const Surface *screen) {
    renderer->drawing = drawing;
    renderer->screen = screen;
    renderer->lit_view = 0;
    VEC_EACH (renderer->pictures, picture) {
        (*picture)->canvas = 0;
    }
    const DrawCommand *commands = drawing->list->commands.items;
    while (first < end) {
        Batch batch = find_batch(drawing->list, commands + first, commands + end);
        draw_batch(renderer, batch);
        first += batch.count;
    }
}

void renderer2d_enlarge(Renderer2D *renderer, const Target *target, const Surface *surface) {
    LtVec2 size = {(float)target->width, (float)target->height};
    DrawCommand quad = {{{0, size.y}, size, {size.x, 0}, {0, 0}}, // Its first row is its bottom.
                        .source = {0, 0, size.x, size.y},
                        .color = LT_WHITE};
    const Program *program = gpu_use(renderer->gpu, FAMILY_SPRITE, WITH_IMAGE | WITH_CRISP);
    if (program) {
        surface_bind(surface, NULL);
        surface_set_to_clip(surface, program->to_clip);
        textures_bind_name(&renderer->gpu->textures, UNIT_IMAGE, target->color,
                           (Sampler){TEXELS_LINEAR, WRAP_CLAMP, WRAP_CLAMP, false});
        glDisable(GL_BLEND);
        quad_stream_draw(&renderer->stream, renderer->gpu, NULL, &quad, 1, size, true);
    }
}
