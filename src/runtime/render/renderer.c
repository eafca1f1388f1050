#include "runtime/render/renderer.h"

#include "runtime/base/host.h"
#include "runtime/base/log.h"
#include "runtime/os/os.h"
#include "runtime/render/2d/renderer2d.h"
#include "runtime/render/3d/quality.h"
#include "runtime/render/3d/renderer3d.h"
#include "runtime/world/settings.h"

#include <stdlib.h>

#include <stb/stb_image_write.h>
#include <string.h>

struct Renderer {
    Gpu gpu;
    Renderer2D *renderer2d;
    Renderer3D *renderer3d; // Once there is something to show in 3D.
    Target logical;
    bool is_software;
    Quality affordable;

    // Of the frame that is being drawn.
    const DrawList3D *list3d;
    Quality quality;
};

static struct {
    void (*draw)(void *user, const Surface *surface);
    void (*free)(Renderer3D *renderer);
} OPTIONAL_LINK three_d;

Renderer *renderer_create(void) {
    Renderer *renderer = or_die(calloc(1, sizeof *renderer));
    renderer->renderer2d = renderer2d_create(&renderer->gpu);
    const char *driver = (const char *)glGetString(GL_RENDERER);
    renderer->is_software = driver && (strstr(driver, "llvmpipe") || strstr(driver, "softpipe"));
    if (!gpu_use(&renderer->gpu, FAMILY_SPRITE, WITH_IMAGE)) {
        renderer_free(renderer);
        return NULL;
    }
    return renderer;
}

void renderer_free(Renderer *renderer) {
    if (renderer) { // The context takes the GL objects with it.
        if (renderer->renderer3d) {
            three_d.free(renderer->renderer3d);
        }
        renderer2d_free(renderer->renderer2d);
        gpu_free(&renderer->gpu);
        free(renderer);
    }
}

static void draw_3d(void *user, const Surface *surface) {
    Renderer *renderer = user;
    if (!renderer->renderer3d) {
        renderer->renderer3d = renderer3d_create(&renderer->gpu);
    }
    Quality quality = renderer->quality;
    const Target *picture = renderer3d_draw(
        renderer->renderer3d, renderer->list3d, quality_pixels(quality, surface->width),
        quality_pixels(quality, surface->height), surface->extent, quality_is_antialiased(quality));
    surface_copy(surface, picture, picture->width < surface->width ? GL_LINEAR : GL_NEAREST);
}

void renderer_add_3d(void) {
    three_d.draw = draw_3d;
    three_d.free = renderer3d_free;
}

static void draw_backdrop(Renderer *renderer, const Frame *frame, const Surface *surface) {
    LtColor color = settings->background;
    if (draw_list3d_exists(&frame->list3d) && !frame->world.target3d) {
        three_d.draw(renderer, surface);
    } else {
        surface_clear(surface, NULL, (LtColor){color.r, color.g, color.b, 255});
    }
}

// Plain pixel art looks the same whether it is enlarged piece by piece or all at once. All at once
// is less work, and leaves no uneven pixel where two pieces meet.
static uint32_t count_pixel_art(const Frame *frame) {
    const DrawList *list = &frame->world;
    uint32_t count = 0;
    for (; !draw_list3d_exists(&frame->list3d) && count < list->commands.count; count++) {
        const DrawCommand *command = &list->commands.items[count];
        const DrawState *state = &list->states.items[command->state];
        if (command->kind != DRAW_QUAD || command->sampling != SAMPLING_GRID || state->target ||
            state->is_lit || materials_at(&list->materials, state->material)->shader ||
            (state->clip && list->clips.items[state->clip - 1].is_turned)) {
            break;
        }
    }
    return count;
}

static void draw_world(Renderer *renderer, const Frame *frame, const Surface *screen, float scale) {
    const DrawList *list = &frame->world;
    bool is_all_small = settings_draw_at_logical_size(settings);
    uint32_t small = scale == 1 ? 0 : is_all_small ? list->commands.count : count_pixel_art(frame);
    Drawing2D drawing = {list, draw_list3d_exists(&frame->list3d) ? three_d.draw : NULL, renderer,
                         is_all_small};
    if (small || (is_all_small && scale != 1)) {
        target_bind_plain(&renderer->logical, (int)list->size.x, (int)list->size.y);
        Surface logical = {renderer->logical.framebuffer, 0,          0,    renderer->logical.width,
                           renderer->logical.height,      list->size, false};
        draw_backdrop(renderer, frame, &logical);
        renderer2d_draw(renderer->renderer2d, &drawing, 0, small, &logical);
        if (scale < 1 || scale == floorf(scale)) {
            surface_copy(screen, &renderer->logical, scale < 1 ? GL_LINEAR : GL_NEAREST);
        } else {
            renderer2d_enlarge(renderer->renderer2d, &renderer->logical, screen);
        }
    } else {
        draw_backdrop(renderer, frame, screen);
    }
    renderer2d_draw(renderer->renderer2d, &drawing, small, list->commands.count, screen);
}

static void draw_over(Renderer *renderer, const DrawList *list, Surface surface) {
    surface.extent = lt_vec2((float)surface.width, (float)surface.height);
    renderer2d_draw(renderer->renderer2d, &(Drawing2D){.list = list}, 0, list->commands.count,
                    &surface);
}

int renderer_draw(Renderer *renderer, const Frame *frame, Layout layout) {
    GLint bound = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound);
    Surface window = {(GLuint)bound, .width = layout.window_width, layout.window_height};
    Surface screen = {window.framebuffer,
                      layout.x,
                      layout.window_height - layout.y - layout.height,
                      layout.width,
                      layout.height,
                      {(float)layout.width / layout.scale, (float)layout.height / layout.scale},
                      false};
    renderer->gpu.calls = 0;
    renderer->list3d = &frame->list3d;
    if (layout.width < layout.window_width || layout.height < layout.window_height) {
        surface_clear(&window, NULL, LT_BLACK);
    }
    draw_world(renderer, frame, &screen, layout.scale);
    draw_over(renderer, &frame->overlay, screen);
    draw_over(renderer, &frame->tools, window);
    renderer2d_end_frame(renderer->renderer2d);
    surface_bind(&window, NULL);
    return renderer->gpu.calls;
}

int renderer_draw_in_time(Renderer *renderer, const Frame *frame, Layout layout,
                          double last_seconds) {
    if (renderer->is_software && draw_list3d_exists(&frame->list3d)) {
        quality_note_frame(&renderer->affordable, last_seconds);
    }
    renderer->quality = renderer->affordable;
    int calls = renderer_draw(renderer, frame, layout);
    renderer->quality = (Quality){0};
    return calls;
}

void renderer_upload(Renderer *renderer, const Image *image) {
    bool is_smooth = settings->filter == FILTER_SMOOTH || image->is_vector;
    textures_bind(&renderer->gpu.textures, 0, image,
                  (Sampler){.filter = is_smooth ? TEXELS_SMOOTH : TEXELS_NEAREST});
}

static void put_bytes(void *file, void *bytes, int size) {
    fwrite(bytes, 1, (size_t)size, file);
}

uint8_t *renderer_read_picture(Layout layout) {
    uint8_t *pixels = or_die(malloc((size_t)layout.window_width * layout.window_height * 3));
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, layout.window_width, layout.window_height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    return pixels;
}

bool renderer_save_picture(Layout layout, const char *path) {
    int width = layout.window_width, height = layout.window_height;
    uint8_t *pixels = renderer_read_picture(layout);
    stbi_flip_vertically_on_write(true);
    FILE *file = os_open_file(path, "wb"); // stb's own writing would not notice a full disk.
    bool saved = file && stbi_write_png_to_func(put_bytes, file, width, height, 3, pixels, 0) &&
                 !ferror(file);
    saved = file && fclose(file) == 0 && saved;
    free(pixels);
    return saved;
}
