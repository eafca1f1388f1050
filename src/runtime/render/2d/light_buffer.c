#include "runtime/render/2d/light_buffer.h"

#include "runtime/render/2d/surface.h"

enum { MOST_DENSITY = 2 }; // Light changes slowly, apart from a shadow's edge.

static const Sampler linear = {TEXELS_LINEAR, WRAP_CLAMP, WRAP_CLAMP, false};

static void bind_buffer(LightBuffer *buffer, int width, int height, int count) {
    static const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1,
                                         GL_COLOR_ATTACHMENT2};
    if (!buffer->framebuffer) {
        glGenFramebuffers(1, &buffer->framebuffer);
        glGenTextures(1, &buffer->shadows);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, buffer->framebuffer);
    if (buffer->width == width && buffer->height == height && buffer->count >= count) {
        return;
    }
    glDeleteTextures(3, buffer->textures);
    for (int i = 0; i < 3; i++) {
        buffer->textures[i] = i < count ? gl_empty_texture(GL_RGB10_A2, width, height) : 0;
        glFramebufferTexture2D(GL_FRAMEBUFFER, attachments[i], GL_TEXTURE_2D, buffer->textures[i],
                               0);
    }
    glDrawBuffers(count, attachments);
    buffer->width = width;
    buffer->height = height;
    buffer->count = count;
}

static void draw_light(Gpu *gpu, const Surface *surface, const LightDraw *light,
                       uint32_t features) {
    const Program *program =
        gpu_use(gpu, FAMILY_LIGHT,
                features | (light->image ? WITH_IMAGE : 0) | (light->shadow ? WITH_SHADOWED : 0) |
                    (light->angle < 360 ? WITH_CONE : 0));
    if (!program) {
        return;
    }
    float energy = light->energy * light->color.a / (255 * 255);
    float range = (float)hypot(light->to_list.xx, light->to_list.xy);
    textures_bind(&gpu->textures, UNIT_IMAGE, light->image, linear);
    surface_set_to_clip(surface, program->to_clip);
    gl_set_transform(program->to_list, &light->to_list);
    glUniform4f(program->color, light->color.r * energy, light->color.g * energy,
                light->color.b * energy, light->height * range);
    glUniform4f(program->surface, light->angle / 720, light->softness / 360,
                (float)light->shadow - 1, 0);
    gpu_draw_strip(gpu, 4);
}

void light_buffer_fill(LightBuffer *buffer, Gpu *gpu, const DrawList *list, uint32_t view) {
    float density = fminf(list->density, MOST_DENSITY);
    bool has_normals = vec_find(list->states, state, state->normal_map);
    bind_buffer(buffer, (int)ceilf(list->size.x * density), (int)ceilf(list->size.y * density),
                has_normals ? 3 : 1);
    Surface surface = {buffer->framebuffer, 0, 0, buffer->width, buffer->height, list->size, true};
    surface_clear(&surface, NULL, (LtColor){0});
    if (list->shadows.count) {
        textures_bind_name(&gpu->textures, UNIT_SHADOWS, buffer->shadows, (Sampler){0});
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, SHADOW_RAYS,
                     (GLsizei)list->shadows.count / SHADOW_RAYS, 0, GL_RED, GL_FLOAT,
                     list->shadows.items);
    }
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    VEC_EACH (list->lights, light) {
        if (light->view == view) {
            draw_light(gpu, &surface, light, buffer->count > 1 ? WITH_NORMALS : 0);
        }
    }
    for (int i = 0; i < buffer->count; i++) {
        textures_bind_name(&gpu->textures, UNIT_LIGHT + i, buffer->textures[i], linear);
    }
}
