#include "render/renderer.h"

#include "core/log.h"
#include "world/settings.h"

#include <stdlib.h>

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <stb/stb_image_write.h>

enum { BATCH_QUADS = 16384 }; // As many as 16-bit indices reach.

typedef struct {
    LtVec2 position, texel;
    LtColor color;
} Vertex;

typedef struct {
    GLuint name;
    uint32_t revision;
} Texture;

struct Renderer {
    GLuint program, vertex_array, buffers[2], framebuffer, target;
    LtVec2 target_size;
    Image *white;
    VEC(Texture) textures; // By image id.
    Vertex vertices[4 * BATCH_QUADS];
};

static const char vertex_shader[] =
    "#version 330 core\n"
    "layout(location = 0) in vec2 position;\n"
    "layout(location = 1) in vec2 texel;\n"
    "layout(location = 2) in vec4 color;\n"
    "uniform vec2 size;\n"
    "out vec2 uv;\n"
    "flat out vec4 tint;\n"
    "void main() {\n"
    "    uv = texel;\n"
    "    tint = color;\n"
    "    gl_Position = vec4(position / size * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);\n"
    "}\n";

static const char fragment_shader[] = "#version 330 core\n"
                                      "uniform sampler2D image;\n"
                                      "in vec2 uv;\n"
                                      "flat in vec4 tint;\n"
                                      "out vec4 pixel;\n"
                                      "void main() {\n"
                                      "    pixel = texture(image, uv) * tint;\n"
                                      "}\n";

Layout layout_for(int window_width, int window_height) {
    LtVec2 size = settings.logical_size;
    float scale = fminf(window_width / size.x, window_height / size.y);
    scale = scale >= 1 ? floorf(scale) : scale;
    int width = (int)lroundf(size.x * scale), height = (int)lroundf(size.y * scale);
    return (Layout){window_width,
                    window_height,
                    (window_width - width) / 2,
                    (window_height - height) / 2,
                    width,
                    height,
                    scale};
}

static void attach_shader(GLuint program, GLenum stage, const char *source) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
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
    GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, vertex_shader);
    attach_shader(program, GL_FRAGMENT_SHADER, fragment_shader);
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char reason[512] = "";
        glGetProgramInfoLog(program, sizeof reason, NULL, reason);
        lt_log(LT_LOG_ERROR, "the graphics driver refused Lathe's shaders (%s); update it", reason);
        return NULL;
    }
    Renderer *renderer = or_die(calloc(1, sizeof *renderer));
    renderer->program = program;
    LtColor *white = or_die(malloc(sizeof *white));
    *white = LT_WHITE;
    renderer->white = image_create(1, 1, (uint8_t *)white);
    make_buffers(renderer);
    glGenFramebuffers(1, &renderer->framebuffer);
    glGenRenderbuffers(1, &renderer->target);
    return renderer;
}

void renderer_free(Renderer *renderer) {
    if (renderer) { // The context takes the GL objects with it.
        image_free(renderer->white);
        vec_free(renderer->textures);
        free(renderer);
    }
}

static void bind_image(Renderer *renderer, const Image *image) {
    while (renderer->textures.count <= image->id) {
        vec_push(renderer->textures, (Texture){0});
    }
    Texture *texture = &renderer->textures.items[image->id];
    if (!texture->name) {
        glGenTextures(1, &texture->name);
    }
    glBindTexture(GL_TEXTURE_2D, texture->name);
    if (texture->revision != image->revision) {
        texture->revision = image->revision;
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, image->pixels);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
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

static int draw_list(Renderer *renderer, const DrawList *list, LtVec2 size) {
    glUniform2f(glGetUniformLocation(renderer->program, "size"), size.x, size.y);
    int calls = 0;
    for (uint32_t next = 0; next < list->count; calls++) {
        const Image *shared = list->items[next].image, *image = shared ? shared : renderer->white;
        int count = 0;
        while (next < list->count && list->items[next].image == shared && count < BATCH_QUADS) {
            write_vertices(&renderer->vertices[4 * count++], &list->items[next++], image);
        }
        bind_image(renderer, image);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(4 * count * sizeof(Vertex)), renderer->vertices,
                     GL_STREAM_DRAW);
        glDrawElements(GL_TRIANGLES, 6 * count, GL_UNSIGNED_SHORT, NULL);
    }
    return calls;
}

static void bind_logical_target(Renderer *renderer, LtVec2 size) {
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->framebuffer);
    if (renderer->target_size.x != size.x || renderer->target_size.y != size.y) {
        renderer->target_size = size;
        glBindRenderbuffer(GL_RENDERBUFFER, renderer->target);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, (GLsizei)size.x, (GLsizei)size.y);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                  renderer->target);
    }
}

static void clear(LtColor color) {
    glClearColor(color.r / 255.0f, color.g / 255.0f, color.b / 255.0f, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

int renderer_draw(Renderer *renderer, const Frame *frame, Layout layout) {
    LtVec2 size = settings.logical_size;
    int bottom = layout.window_height - layout.y - layout.height; // GL counts rows from there.
    bool direct = layout.window_width == (int)size.x && layout.window_height == (int)size.y;
    glUseProgram(renderer->program);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);

    if (!direct) {
        bind_logical_target(renderer, size);
    }
    glViewport(0, 0, (GLsizei)size.x, (GLsizei)size.y);
    clear(settings.background);
    int calls = draw_list(renderer, &frame->world, size);
    if (!direct) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
        clear(LT_BLACK);
        glBlitFramebuffer(0, 0, (GLint)size.x, (GLint)size.y, layout.x, bottom,
                          layout.x + layout.width, bottom + layout.height, GL_COLOR_BUFFER_BIT,
                          layout.scale >= 1 ? GL_NEAREST : GL_LINEAR);
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
    }
    glViewport(layout.x, bottom, layout.width, layout.height);
    calls += draw_list(renderer, &frame->overlay, lt_vec2(layout.width, layout.height));
    glViewport(0, 0, layout.window_width, layout.window_height);
    return calls +
           draw_list(renderer, &frame->tools, lt_vec2(layout.window_width, layout.window_height));
}

bool renderer_save_picture(Layout layout, const char *path) {
    int width = layout.window_width, height = layout.window_height;
    uint8_t *pixels = or_die(malloc((size_t)width * height * 3));
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    stbi_flip_vertically_on_write(true);
    bool saved = stbi_write_png(path, width, height, 3, pixels, width * 3);
    free(pixels);
    return saved;
}
