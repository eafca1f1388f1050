#include "runtime/render/renderer.h"

#include "runtime/base/log.h"
#include "runtime/render/renderer3d.h"
#include "runtime/world/settings.h"

#include <stdlib.h>

#include <stb/stb_image_write.h>

enum { BATCH_QUADS = 16384 }; // As many as 16-bit indices reach.

typedef struct {
    LtVec2 position, texel;
    LtColor color;
} Vertex;

struct Renderer {
    GLuint program, vertex_array, buffers[2];
    Target logical;
    Renderer3D *deep; // Once there is something to show in 3D.
    Image *white;
    Textures textures;
    Vertex vertices[4 * BATCH_QUADS];
};

static const char vertex_shader[] =
    "layout(location = 0) in vec2 position;\n"
    "layout(location = 1) in vec2 texel;\n"
    "layout(location = 2) in vec4 color;\n"
    "uniform vec2 size;\n"
    "out vec2 uv;\n"
    "FLAT out vec4 tint;\n"
    "void main() {\n"
    "    uv = texel;\n"
    "    tint = color;\n"
    "    gl_Position = vec4(position / size * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);\n"
    "}\n";

static const char fragment_shader[] = "uniform sampler2D image;\n"
                                      "in vec2 uv;\n"
                                      "FLAT in vec4 tint;\n"
                                      "out vec4 pixel;\n"
                                      "void main() {\n"
                                      "    pixel = texture(image, uv) * tint;\n"
                                      "}\n";

Layout layout_for(int window_width, int window_height) {
    LtVec2 size = settings->logical_size;
    float scale = fminf(window_width / size.x, window_height / size.y);
    scale = scale >= 1 && settings->scaling == SCALING_WHOLE ? floorf(scale) : scale;
    int width = (int)lroundf(size.x * scale), height = (int)lroundf(size.y * scale);
    return (Layout){window_width,
                    window_height,
                    (window_width - width) / 2,
                    (window_height - height) / 2,
                    width,
                    height,
                    scale};
}

static void make_buffers(Renderer *renderer) {
    static const uint16_t corners[6] = {0, 1, 2, 0, 2, 3};
    static uint16_t indices[6 * BATCH_QUADS];
    for (size_t i = 0; i < COUNT_OF(indices); i++) {
        indices[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);
    }
    glGenVertexArrays(1, &renderer->vertex_array);
    glBindVertexArray(renderer->vertex_array);
    glGenBuffers(2, renderer->buffers);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, renderer->buffers[0]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->buffers[1]);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex), NULL);
    glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex),
                          (void *)offsetof(Vertex, texel));
    glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Vertex),
                          (void *)offsetof(Vertex, color));
    for (GLuint attribute = 0; attribute < 3; attribute++) {
        glEnableVertexAttribArray(attribute);
    }
}

Renderer *renderer_create(void) {
    GLuint program = gl_program("", vertex_shader, fragment_shader);
    if (!program) {
        return NULL;
    }
    Renderer *renderer = or_die(calloc(1, sizeof *renderer));
    renderer->program = program;
    LtColor *white = or_die(malloc(sizeof *white));
    *white = LT_WHITE;
    renderer->white = image_create(1, 1, (uint8_t *)white);
    make_buffers(renderer);
    return renderer;
}

void renderer_free(Renderer *renderer) {
    if (renderer) { // The context takes the GL objects with it.
        renderer3d_free(renderer->deep);
        image_free(renderer->white);
        vec_free(renderer->textures);
        free(renderer);
    }
}

static void write_vertices(Vertex *vertices, const Quad *quad, const Image *image) {
    // Kept a little inside the frame, so that rounding never shows its neighbour in the sheet.
    const float inset = 1.0f / 64;
    LtRect source = quad->source;
    float left = (source.x + inset) / image->width, top = (source.y + inset) / image->height;
    float right = (source.x + source.width - inset) / image->width;
    float bottom = (source.y + source.height - inset) / image->height;
    vertices[0] = (Vertex){quad->corners[0], {left, top}, quad->color};
    vertices[1] = (Vertex){quad->corners[1], {right, top}, quad->color};
    vertices[2] = (Vertex){quad->corners[2], {right, bottom}, quad->color};
    vertices[3] = (Vertex){quad->corners[3], {left, bottom}, quad->color};
}

static void begin_quads(const Renderer *renderer, LtVec2 size) {
    glUseProgram(renderer->program);
    glUniform2f(glGetUniformLocation(renderer->program, "size"), size.x, size.y);
    glBindVertexArray(renderer->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->buffers[1]);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

static void draw_quads(const Renderer *renderer, int count) {
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(4 * count * sizeof(Vertex)), renderer->vertices,
                 GL_STREAM_DRAW);
    glDrawElements(GL_TRIANGLES, 6 * count, GL_UNSIGNED_SHORT, NULL);
}

static int draw_list(Renderer *renderer, const DrawList *list, LtVec2 size) {
    begin_quads(renderer, size);
    int calls = 0;
    for (uint32_t next = 0; next < list->count; calls++) {
        const Image *shared = list->items[next].image, *image = shared ? shared : renderer->white;
        int count = 0;
        uint8_t alphas = 255;
        while (next < list->count && list->items[next].image == shared && count < BATCH_QUADS) {
            alphas &= list->items[next].color.a;
            write_vertices(&renderer->vertices[4 * count++], &list->items[next++], image);
        }
        Texture *texture = texture_of(&renderer->textures, image);
        texture_bind(texture, image, TEXTURE_SHARP);
        gl_set_enabled(GL_BLEND, !texture->is_opaque || alphas != 255);
        draw_quads(renderer, count);
    }
    return calls;
}

// Fills a rectangle of the bound framebuffer with what lies behind the 2D picture.
static int draw_backdrop(Renderer *renderer, const DrawList3D *list, GLuint into, LtRect place) {
    if (!draw_list3d_exists(list)) {
        LtColor color = settings->background;
        gl_clear((LtColor){color.r, color.g, color.b, 255}, 0);
        return 0;
    }
    renderer->deep = renderer->deep ? renderer->deep : renderer3d_create(&renderer->textures);
    return renderer3d_draw(renderer->deep, list, into, place);
}

// Lays the logical picture, whose colours are multiplied by their alpha, over the viewport.
static void draw_logical(Renderer *renderer) {
    for (int i = 0; i < 4; i++) {
        LtVec2 corner = {i == 1 || i == 2, i >= 2};
        renderer->vertices[i] = (Vertex){corner, {corner.x, 1 - corner.y}, LT_WHITE};
    }
    begin_quads(renderer, lt_vec2(1, 1));
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glBindTexture(GL_TEXTURE_2D, renderer->logical.color);
    draw_quads(renderer, 1);
}

static int draw_enlarged(Renderer *renderer, const Frame *frame, GLuint window, LtRect place) {
    LtVec2 size = settings->logical_size;
    int width = (int)size.x, height = (int)size.y, calls = 0;
    bool is_apart = settings->scaling == SCALING_FIT && draw_list3d_exists(&frame->list3d);
    gl_clear(LT_BLACK, 0);
    target_bind_plain(&renderer->logical, width, height);
    if (is_apart) {
        gl_clear((LtColor){0}, 0);
    } else {
        calls += draw_backdrop(renderer, &frame->list3d, renderer->logical.framebuffer,
                               (LtRect){0, 0, size.x, size.y});
    }
    calls += draw_list(renderer, &frame->world, size);
    int x = (int)place.x, y = (int)place.y, right = x + (int)place.width,
        top = y + (int)place.height;
    if (is_apart) {
        calls += draw_backdrop(renderer, &frame->list3d, window, place);
        glViewport(x, y, right - x, top - y);
        draw_logical(renderer);
    } else {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, window);
        glBlitFramebuffer(0, 0, width, height, x, y, right, top, GL_COLOR_BUFFER_BIT,
                          (right - x) % width ? GL_LINEAR : GL_NEAREST);
        glBindFramebuffer(GL_FRAMEBUFFER, window);
    }
    return calls;
}

int renderer_draw(Renderer *renderer, const Frame *frame, Layout layout) {
    LtVec2 size = settings->logical_size;
    int bottom = layout.window_height - layout.y - layout.height; // GL counts rows from there.
    LtRect place = {layout.x, bottom, layout.width, layout.height};
    GLint window = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &window);
    int calls = 0;
    if (layout.window_width == (int)size.x && layout.window_height == (int)size.y) {
        calls += draw_backdrop(renderer, &frame->list3d, window, place);
        glViewport(0, 0, layout.width, layout.height);
        calls += draw_list(renderer, &frame->world, size);
    } else {
        calls += draw_enlarged(renderer, frame, window, place);
    }
    glViewport(layout.x, bottom, layout.width, layout.height);
    calls += draw_list(renderer, &frame->overlay, lt_vec2(layout.width, layout.height));
    glViewport(0, 0, layout.window_width, layout.window_height);
    return calls +
           draw_list(renderer, &frame->tools, lt_vec2(layout.window_width, layout.window_height));
}

static void put_bytes(void *file, void *bytes, int size) {
    fwrite(bytes, 1, (size_t)size, file);
}

bool renderer_save_picture(Layout layout, const char *path) {
    int width = layout.window_width, height = layout.window_height;
    uint8_t *pixels = or_die(malloc((size_t)width * height * 3));
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    stbi_flip_vertically_on_write(true);
    FILE *file = fopen(path, "wb"); // stb's own writing would not notice a full disk.
    bool saved = file && stbi_write_png_to_func(put_bytes, file, width, height, 3, pixels, 0) &&
                 !ferror(file);
    saved = file && fclose(file) == 0 && saved;
    free(pixels);
    return saved;
}
