#include "runtime/render/3d/mesh_pass.h"

#include <string.h>

enum { LARGEST_PIXEL_ART = 128 }; // A picture up to this size is not smoothed when enlarged.

static const float matt = 0.95f;   // What is rougher, and no metal, has no highlight to see.
static const float opaque = 0.99f; // The alpha from which a shader's pixel hides what is behind it.

static void send_bones(MeshDrawer *drawer) {
    Instances *all = &drawer->all;
    while (all->bones.count % BONES_IN_ROW) {
        vec_push(all->bones, (BoneRows){0});
    }
    if (!drawer->bone_texture) {
        glGenTextures(1, &drawer->bone_texture);
    }
    textures_bind_name(&drawer->gpu->textures, UNIT_BONES, drawer->bone_texture, (Sampler){0});
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, 3 * BONES_IN_ROW,
                 (GLsizei)all->bones.count / BONES_IN_ROW, 0, GL_RGBA, GL_FLOAT, all->bones.items);
}

void mesh_drawer_begin(MeshDrawer *drawer, const DrawList3D *list) {
    drawer->list = list;
    instances_list(&drawer->all, list);
    if (drawer->all.bones.count) {
        send_bones(drawer);
    }
    drawer->has_sent_whole = false;
    if (!drawer->whole_buffer) {
        glGenBuffers(1, &drawer->whole_buffer);
        glGenBuffers(1, &drawer->chosen_buffer);
    }
}

void mesh_drawer_free(MeshDrawer *drawer) {
    instances_free(&drawer->all);
    vec_free(drawer->pass.instances);
    vec_free(drawer->pass.runs);
    vec_free(drawer->models);
}

// A Mesh's own `texture` takes the place of the colour map, and cuts out what is transparent in it.
static ModelSurface surface_of(const BatchKey *key, const MaterialDraw *material) {
    ModelSurface surface = key->model->surfaces.items[key->surface];
    const Image *own = key->image;
    if (own) {
        surface.maps[MAP_COLOR].is_sharp =
            !own->is_vector && !material->is_smooth &&
            (key->is_billboard || fmax(own->width, own->height) <= LARGEST_PIXEL_ART);
        surface.cutoff = key->is_billboard || material->blend ? 0 : 0.5f;
        surface.flags |= key->is_billboard || material->blend ? SURFACE_BLENDS : 0;
    }
    return surface;
}

static uint32_t features_of(const MeshDrawer *drawer, const Batch3D *batch,
                            const ModelSurface *surface, PassKind kind) {
    static const uint32_t with_map[MAP_COUNT] = {0, WITH_NORMALS, WITH_METAL_MAP,
                                                 WITH_OCCLUSION_MAP, WITH_GLOW_MAP};
    const BatchKey *key = &batch->key;
    const MaterialDraw *material = materials_at(&drawer->list->materials, key->material);
    bool needs_color = kind != PASS_SHADOW || surface->cutoff > 0 || material->shader;
    uint32_t features =
        (batch->part->bone_count ? WITH_BONES : 0) | (surface->cutoff > 0 ? WITH_CUTOUT : 0) |
        (surface->flags & SURFACE_BLENDS ? 0 : WITH_SOLID) |
        (needs_color && (key->image || surface->maps[MAP_COLOR].image >= 0) ? WITH_IMAGE : 0) |
        (kind == PASS_SEE_THROUGH ? WITH_PREMULTIPLIED : 0) |
        (material->blend ? WITH_FADES_IN_FOG : 0);
    if (kind == PASS_SHADOW || key->is_unlit) {
        return features;
    }
    for (int i = MAP_NORMAL; i < MAP_COUNT; i++) {
        features |= surface->maps[i].image >= 0 ? with_map[i] | WITH_MAPS : 0;
    }
    bool is_shiny = key->metallic > 0 || key->roughness < matt || features & WITH_METAL_MAP;
    return features | WITH_LIT |
           (is_shiny ? drawer->lit_features | WITH_SHINY
                     : drawer->lit_features & ~(uint32_t)WITH_PANORAMA);
}

static void bind_maps(Textures *textures, const BatchKey *key, const ModelSurface *surface,
                      uint32_t features) {
    static const int units[MAP_COUNT] = {UNIT_IMAGE, UNIT_NORMAL_MAP, UNIT_METAL_MAP,
                                         UNIT_OCCLUSION_MAP, UNIT_GLOW_MAP};
    for (int i = 0; i < (features & WITH_MAPS ? MAP_COUNT : 1); i++) {
        const ModelMap *map = &surface->maps[i];
        const Image *image = i == MAP_COLOR && key->image ? key->image
                             : map->image >= 0            ? key->model->images.items[map->image]
                                                          : NULL;
        Sampler sampler = {map->is_sharp ? TEXELS_SHARP : TEXELS_SMOOTH, map->wrap_x, map->wrap_y,
                           i != MAP_COLOR || (features & WITH_SOLID && !(features & WITH_CUTOUT))};
        if (image) {
            textures_bind(textures, units[i], image, sampler);
        }
        if (i == MAP_COLOR && features & WITH_MATERIAL) {
            textures_bind(textures, UNIT_TEXTURE, image, sampler);
        }
    }
}

static void set_surface(const Program *program, const ModelSurface *surface, float metallic,
                        float roughness) {
    GLfloat maps[MAP_COUNT][2][4] = {0};
    for (int i = 0; i < MAP_COUNT; i++) {
        memcpy(maps[i][0], surface->maps[i].transform[0], sizeof surface->maps[i].transform[0]);
        memcpy(maps[i][1], surface->maps[i].transform[1], sizeof surface->maps[i].transform[1]);
        maps[i][0][3] = surface->maps[i].uv_set;
    }
    LtColor color = surface->color;
    glUniform4fv(program->maps, 2 * MAP_COUNT, maps[0][0]);
    glUniform4f(program->color, color.r / 255.0f, color.g / 255.0f, color.b / 255.0f,
                color.a / 255.0f);
    glUniform4f(program->surface, metallic, roughness, surface->normal_scale,
                surface->occlusion_strength);
    glUniform4f(program->glow, surface->glow.x, surface->glow.y, surface->glow.z, surface->cutoff);
}

static void draw_run(MeshDrawer *drawer, const InstanceRun *run, PassKind kind,
                     const Matrix *world_to_clip) {
    const DrawList3D *list = drawer->list;
    const BatchKey *key = &run->batch->key;
    const ModelPart *part = run->batch->part;
    const MaterialDraw *material = materials_at(&list->materials, key->material);
    ModelSurface surface = surface_of(key, material);
    const Program *program =
        gpu_use_material(drawer->gpu, FAMILY_MESH, features_of(drawer, run->batch, &surface, kind),
                         &list->materials, key->material, lt_screen_size());
    if (!program ||
        (kind == PASS_SEE_THROUGH && !key->blends && !(program->features & WITH_MATERIAL))) {
        return;
    }
    bind_maps(&drawer->gpu->textures, key, &surface, program->features);
    set_surface(program, &surface, key->metallic, key->roughness);
    glUniformMatrix4fv(program->world_to_clip, 1, GL_FALSE, world_to_clip->at[0]);
    glUniform2f(program->alphas,
                kind == PASS_SHADOW   ? 0.5f
                : kind == PASS_OPAQUE ? opaque
                                      : 0.002f,
                kind == PASS_SEE_THROUGH && !key->blends ? opaque : 2);
    gl_set_blend(material->blend);
    gl_set_enabled(GL_CULL_FACE, kind != PASS_SHADOW && !(surface.flags & SURFACE_TWO_SIDED));
    glFrontFace(key->is_mirrored ? GL_CW : GL_CCW);
    model_buffers_bind(&drawer->models, key->model, part,
                       key->first_weight ? &list->weights.items[key->first_weight - 1] : NULL);
    model_buffers_use_instances(
        drawer->pass.is_whole ? drawer->whole_buffer : drawer->chosen_buffer, run->first);
    glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)part->index_count, GL_UNSIGNED_INT,
                            (void *)(part->first_index * sizeof(uint32_t)), (GLsizei)run->count);
    drawer->gpu->calls++;
}

static void send_instances(GLuint buffer, const Instance *instances, uint32_t count) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *instances), instances,
                 GL_STREAM_DRAW);
}

void mesh_drawer_draw(MeshDrawer *drawer, PassKind kind, const Matrix *world_to_clip) {
    Pass *pass = &drawer->pass;
    instances_choose(&drawer->all, drawer->list, kind, world_to_clip, pass);
    if (pass->runs.count && !pass->is_whole) {
        send_instances(drawer->chosen_buffer, pass->instances.items, pass->instances.count);
    } else if (pass->runs.count && !drawer->has_sent_whole) {
        send_instances(drawer->whole_buffer, drawer->all.instances.items,
                       drawer->all.instances.count);
        drawer->has_sent_whole = true;
    }
    VEC_EACH (pass->runs, run) {
        draw_run(drawer, run, kind, world_to_clip);
    }
    glDisable(GL_CULL_FACE);
}

void mesh_drawer_draw_lines(MeshDrawer *drawer, const Matrix *world_to_clip) {
    static VEC(ModelVertex) ends;
    ends.count = 0;
    VEC_EACH (drawer->list->lines, line) {
        vec_push(ends, (ModelVertex){line->from, .color = line->color});
        vec_push(ends, (ModelVertex){line->to, .color = line->color});
    }
    const Program *program =
        ends.count ? gpu_use(drawer->gpu, FAMILY_MESH, WITH_PREMULTIPLIED) : NULL;
    if (program) {
        ModelSurface plain = model_plain_surface();
        set_surface(program, &plain, 0, 1);
        glUniformMatrix4fv(program->world_to_clip, 1, GL_FALSE, world_to_clip->at[0]);
        gl_set_blend(LT_BLEND_NORMAL);
        send_instances(drawer->chosen_buffer,
                       &(Instance){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}, .color = LT_WHITE},
                       1);
        model_buffers_stream(&drawer->lines, ends.items, ends.count);
        model_buffers_use_instances(drawer->chosen_buffer, 0);
        glDrawArrays(GL_LINES, 0, (GLsizei)ends.count);
        drawer->gpu->calls++;
    }
}
