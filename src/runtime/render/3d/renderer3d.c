#include "runtime/render/3d/renderer3d.h"

#include "runtime/base/log.h"
#include "runtime/render/3d/mesh_pass.h"
#include "runtime/render/3d/sky_light.h"

#include <stdlib.h>

struct Renderer3D {
    MeshDrawer meshes;
    Lighting lighting;
    Target samples, resolved;
    GLuint scene_block, shadow_framebuffer, sun_map, lamp_maps;
    int lamp_layers; // That there is room for.
};

Renderer3D *renderer3d_create(Gpu *gpu) {
    Renderer3D *renderer = or_die(calloc(1, sizeof *renderer));
    renderer->meshes.gpu = gpu;
    glGenBuffers(1, &renderer->scene_block);
    glGenFramebuffers(1, &renderer->shadow_framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->shadow_framebuffer);
    glDrawBuffers(1, (GLenum[]){GL_NONE});
    glReadBuffer(GL_NONE);
    return renderer;
}

void renderer3d_free(Renderer3D *renderer) {
    if (renderer) {
        mesh_drawer_free(&renderer->meshes);
        free(renderer);
    }
}

// Gives true if it is new, and has yet to be given its size.
static bool bind_shadow_map(int unit, GLenum shape, GLuint *texture) {
    bool is_new = !*texture;
    if (is_new) {
        glGenTextures(1, texture);
    }
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindSampler((GLuint)unit, 0);
    glBindTexture(shape, *texture);
    if (is_new) {
        glTexParameteri(shape, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexParameteri(shape, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
        glTexParameteri(shape, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(shape, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glTexParameteri(shape, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    }
    return is_new;
}

static void draw_depths(Renderer3D *renderer, int size, const Matrix *world_to_clip) {
    glViewport(0, 0, size, size);
    glClear(GL_DEPTH_BUFFER_BIT);
    mesh_drawer_draw(&renderer->meshes, PASS_SHADOW, world_to_clip);
}

static void draw_sun_shadows(Renderer3D *renderer) {
    if (bind_shadow_map(UNIT_SHADOWS, GL_TEXTURE_2D, &renderer->sun_map)) {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, SUN_MAP_SIZE, SUN_MAP_SIZE, 0,
                     GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, NULL);
    }
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, renderer->sun_map,
                           0);
    draw_depths(renderer, SUN_MAP_SIZE, &renderer->lighting.block.world_to_shadow);
}

static void draw_lamp_shadows(Renderer3D *renderer) {
    const Lighting *lighting = &renderer->lighting;
    bind_shadow_map(UNIT_LAMP_SHADOWS, GL_TEXTURE_2D_ARRAY, &renderer->lamp_maps);
    if (renderer->lamp_layers < lighting->layer_count) {
        renderer->lamp_layers = lighting->layer_count;
        glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT24, LAMP_MAP_SIZE, LAMP_MAP_SIZE,
                     renderer->lamp_layers, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, NULL);
    }
    for (int layer = 0; layer < lighting->layer_count; layer++) {
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, renderer->lamp_maps, 0,
                                  layer);
        draw_depths(renderer, LAMP_MAP_SIZE, &lighting->block.world_to_layer[layer]);
    }
}

// Gives the features that lit surfaces need to show them.
static uint32_t draw_shadows(Renderer3D *renderer) {
    bool has_sun = renderer->lighting.block.sun_way.w > 0,
         has_lamps = renderer->lighting.layer_count;
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->shadow_framebuffer);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 2);
    if (has_sun) {
        draw_sun_shadows(renderer);
    }
    if (has_lamps) {
        draw_lamp_shadows(renderer);
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    return (has_sun ? WITH_SHADOWED : 0) | (has_lamps ? WITH_LAMP_SHADOWS : 0);
}

static void draw_sky(Renderer3D *renderer, bool has_panorama) {
    const SceneBlock *block = &renderer->lighting.block;
    if ((has_panorama || lt_vec3_distance(block->sky.xyz, block->horizon.xyz) > 0) &&
        gpu_use(renderer->meshes.gpu, FAMILY_SKY, has_panorama ? WITH_PANORAMA : 0)) {
        gpu_draw_strip(renderer->meshes.gpu, 3);
    }
}

static void draw_view(Renderer3D *renderer, const Environment *environment) {
    MeshDrawer *meshes = &renderer->meshes;
    const Matrix *world_to_clip = &renderer->lighting.world_to_clip;
    gl_clear(sky_horizon(environment), GL_DEPTH_BUFFER_BIT);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_FALSE); // The picture is opaque, whatever is in it.
    mesh_drawer_draw(meshes, PASS_OPAQUE, world_to_clip);
    glDepthMask(GL_FALSE);
    draw_sky(renderer, environment->panorama);
    glEnable(GL_BLEND);
    mesh_drawer_draw_lines(meshes, world_to_clip);
    mesh_drawer_draw(meshes, PASS_SEE_THROUGH, world_to_clip);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_TRUE);
}

const Target *renderer3d_draw(Renderer3D *renderer, const DrawList3D *list, int width, int height,
                              LtVec2 shape, bool antialiased) {
    const Environment *environment = &list->environment;
    MeshDrawer *meshes = &renderer->meshes;
    mesh_drawer_begin(meshes, list);
    lighting_find(&renderer->lighting, list, shape, meshes->all.bounds);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, renderer->scene_block);
    glBufferData(GL_UNIFORM_BUFFER, sizeof(SceneBlock), &renderer->lighting.block, GL_STREAM_DRAW);
    if (environment->panorama) {
        textures_bind(&meshes->gpu->textures, UNIT_PANORAMA, environment->panorama,
                      (Sampler){TEXELS_SMOOTH, WRAP_REPEAT, WRAP_CLAMP, true});
    }
    glDisable(GL_BLEND);
    glDisable(GL_SCISSOR_TEST);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    meshes->lit_features = draw_shadows(renderer) | (environment->panorama ? WITH_PANORAMA : 0) |
                           (environment->tone_mapping == LT_TONE_FILMIC ? WITH_FILMIC : 0);
    target_bind_with_depth(&renderer->samples, width, height, antialiased);
    draw_view(renderer, environment);
    glDisable(GL_DEPTH_TEST);

    // WebGL resolves samples only into a buffer of the very same format and size.
    target_bind_plain(&renderer->resolved, width, height);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, renderer->samples.framebuffer);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    return &renderer->resolved;
}
