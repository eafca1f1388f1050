#include "runtime/render/renderer3d.h"

#include "runtime/base/log.h"
#include "runtime/draw/canvas.h"
#include "runtime/render/draw_items.h"
#include "runtime/render/model_buffers.h"
#include "runtime/render/shaders.h"
#include "runtime/world/settings.h"

#include <stdlib.h>

enum { LARGEST_PIXEL_ART = 128 }; // A picture up to this size is not smoothed when enlarged.

struct Renderer3D {
    Shader shaders[SHADER_VARIANTS];
    Textures *textures;
    AllModelBuffers models;
    ModelBuffers lines;
    Target samples, resolved;
    GLuint lighting, shadow_framebuffer, shadow_map, no_vertices;
    GLuint samplers[2]; // Smooth, and sharp.
    DrawItems draw_items;
    int calls;
};

Renderer3D *renderer3d_create(Textures *textures) {
    Renderer3D *renderer = or_die(calloc(1, sizeof *renderer));
    renderer->textures = textures;
    glGenBuffers(1, &renderer->lighting);
    glGenVertexArrays(1, &renderer->no_vertices);
    glGenSamplers(2, renderer->samplers);
    for (int sharp = 0; sharp < 2; sharp++) {
        GLuint sampler = renderer->samplers[sharp];
        glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, sharp ? GL_NEAREST : GL_LINEAR);
    }
    return renderer;
}

void renderer3d_free(Renderer3D *renderer) {
    if (renderer) {
        model_buffers_free(&renderer->models);
        vec_free(renderer->draw_items.list);
        vec_free(renderer->draw_items.matrices);
        free(renderer);
    }
}

static void set_vec4(GLint uniform, LtVec3 xyz, float w) {
    glUniform4f(uniform, xyz.x, xyz.y, xyz.z, w);
}

// False if it has none.
static bool bind_image(Renderer3D *renderer, const DrawItem *item, ModelBuffers *buffers) {
    const Image *own = item->mesh_draw->image;
    int32_t index = item->part->image;
    if (own) {
        texture_bind(texture_of(renderer->textures, own), own, TEXTURE_SEE_THROUGH);
    } else if (index >= 0) {
        texture_bind(&buffers->textures.items[index], item->mesh_draw->model->images.items[index],
                     item->part->cutoff > 0 || item->part->flags & PART_BLENDS ? TEXTURE_SEE_THROUGH
                                                                               : TEXTURE_SOLID);
    }
    bool is_sharp =
        own ? item->mesh_draw->facing || fmax(own->width, own->height) <= LARGEST_PIXEL_ART
            : item->part->flags & PART_SHARP;
    glBindSampler(UNIT_IMAGE, renderer->samplers[is_sharp]);
    return own || index >= 0;
}

// `pass` is SHADER_DEPTH, SHADER_SHADOWED or zero.
static void draw_draw_item(Renderer3D *renderer, const DrawItem *item, int pass) {
    const MeshDraw *mesh = item->mesh_draw;
    const ModelPart *part = item->part;
    bool has_image = bind_image(renderer, item, model_buffers_bind(&renderer->models, mesh->model));
    float cutoff = (mesh->image && !mesh->facing ? 0.5f : part->cutoff) * mesh->color.a / 255;
    bool is_depth = pass == SHADER_DEPTH, is_unlit = mesh->unlit || part->flags & PART_UNLIT;
    int variant = (part->bone_count ? SHADER_BONES : 0) | (cutoff > 0 ? SHADER_CUTOUT : 0) |
                  (has_image && (!is_depth || cutoff > 0) ? SHADER_IMAGE : 0) |
                  (is_depth   ? pass
                   : is_unlit ? 0
                              : SHADER_LIT | pass);
    const Shader *shader = shader_use(renderer->shaders, variant);
    if (!shader) {
        return;
    }
    const Matrix *matrices = &renderer->draw_items.matrices.items[item->first_matrix];
    glUniformMatrix4fv(part->bone_count ? shader->bones : shader->to_world,
                       part->bone_count ? (GLsizei)part->bone_count : 1, GL_FALSE, matrices->at[0]);
    LtColor color = color_multiply(mesh->color, part->color);
    set_vec4(shader->color, color_parts(color), color.a / 255.0f);
    set_vec4(shader->glow, color_parts(color_multiply(mesh->color, part->glow)), cutoff);
    glUniform4f(shader->uv, mesh->uv.x, mesh->uv.y, mesh->uv.width, mesh->uv.height);
    gl_set_enabled(GL_CULL_FACE, !is_depth && !(part->flags & PART_TWO_SIDED));
    glFrontFace(matrix_mirrors(matrices) ? GL_CW : GL_CCW);
    glDrawElements(GL_TRIANGLES, (GLsizei)part->index_count, GL_UNSIGNED_INT,
                   (void *)(part->first_index * sizeof(uint32_t)));
    renderer->calls++;
}

static void make_shadow_map(Renderer3D *renderer) {
    glGenTextures(1, &renderer->shadow_map);
    glBindTexture(GL_TEXTURE_2D, renderer->shadow_map);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, SHADOW_MAP_SIZE, SHADOW_MAP_SIZE, 0,
                 GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindTexture(GL_TEXTURE_2D, 0);
    glGenFramebuffers(1, &renderer->shadow_framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->shadow_framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, renderer->shadow_map,
                           0);
    glDrawBuffers(1, (GLenum[]){GL_NONE});
    glReadBuffer(GL_NONE);
}

static void bind_shadow_map(GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + UNIT_SHADOW_MAP);
    glBindTexture(GL_TEXTURE_2D, texture);
    glActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
}

static void draw_shadows(Renderer3D *renderer) {
    if (!renderer->shadow_map) {
        make_shadow_map(renderer);
    }
    bind_shadow_map(0);
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->shadow_framebuffer);
    glViewport(0, 0, SHADOW_MAP_SIZE, SHADOW_MAP_SIZE);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 2);
    VEC_EACH (renderer->draw_items.list, item) {
        if (item->casts_shadow) {
            draw_draw_item(renderer, item, SHADER_DEPTH);
        }
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    bind_shadow_map(renderer->shadow_map);
}

static void draw_seen(Renderer3D *renderer, bool blends, int pass) {
    VEC_EACH (renderer->draw_items.list, item) {
        if (item->is_seen && item->blends == blends) {
            draw_draw_item(renderer, item, pass);
        }
    }
    glDisable(GL_CULL_FACE);
}

static void draw_sky(Renderer3D *renderer, const Lighting *lighting) {
    if (lt_vec3_distance(lighting->sky.xyz, lighting->horizon.xyz) > 0 &&
        shader_use(renderer->shaders, SHADER_SKY)) {
        glBindVertexArray(renderer->no_vertices);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        renderer->calls++;
    }
}

static void draw_lines(Renderer3D *renderer, const DrawList3D *list) {
    static VEC(ModelVertex) ends;
    ends.count = 0;
    VEC_EACH (list->lines, line) {
        vec_push(ends, (ModelVertex){line->from, .color = line->color});
        vec_push(ends, (ModelVertex){line->to, .color = line->color});
    }
    const Shader *shader = ends.count ? shader_use(renderer->shaders, 0) : NULL;
    if (shader) {
        model_buffers_stream(&renderer->lines, ends.items, ends.count);
        glUniformMatrix4fv(shader->to_world, 1, GL_FALSE, MATRIX_IDENTITY.at[0]);
        glUniform4f(shader->color, 1, 1, 1, 1);
        glDrawArrays(GL_LINES, 0, (GLsizei)ends.count);
        renderer->calls++;
    }
}

// In two moves, since WebGL resolves samples only into a buffer of the very same format.
static void resolve(Renderer3D *renderer, GLuint into, LtRect place) {
    int width = (int)place.width, height = (int)place.height, x = (int)place.x, y = (int)place.y;
    target_bind_plain(&renderer->resolved, width, height);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, renderer->samples.framebuffer);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, renderer->resolved.framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, into);
    glBlitFramebuffer(0, 0, width, height, x, y, x + width, y + height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, into);
}

int renderer3d_draw(Renderer3D *renderer, const DrawList3D *list, GLuint into, LtRect place) {
    Lighting lighting = lighting_of(list, lt_vec2(place.width, place.height));
    int pass = lighting.sun_way.w > 0 ? SHADER_SHADOWED : 0;
    draw_items_list(&renderer->draw_items, list, &lighting);
    renderer->calls = 0;
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, renderer->lighting);
    glBufferData(GL_UNIFORM_BUFFER, sizeof lighting, &lighting, GL_STREAM_DRAW);
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    if (pass) {
        draw_shadows(renderer);
    }

    target_bind_with_depth(&renderer->samples, (int)place.width, (int)place.height,
                           settings->antialias);
    gl_clear(lighting_horizon(&list->environment), GL_DEPTH_BUFFER_BIT);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_FALSE); // The picture is opaque, whatever is in it.
    draw_seen(renderer, false, pass);
    glDepthMask(GL_FALSE);
    draw_sky(renderer, &lighting);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    draw_lines(renderer, list);
    draw_seen(renderer, true, pass);

    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_TRUE);
    glDisable(GL_DEPTH_TEST);
    glBindSampler(UNIT_IMAGE, 0);
    resolve(renderer, into, place);
    return renderer->calls;
}
