// Draws the instances of one pass: each batch with the program, pictures and uniforms of its
// surface.
#pragma once

#include "runtime/render/3d/model_buffers.h"
#include "runtime/render/programs.h"

// All zero but for `gpu` is a new one.
typedef struct {
    Gpu *gpu;
    Instances all;
    Pass pass;
    AllModelBuffers models;
    ModelBuffers lines;
    GLuint whole_buffer, chosen_buffer, bone_texture; // The first two hold instances.

    // Of this frame.
    const DrawList3D *list;
    bool has_sent_whole;
    uint32_t lit_features; // That its lights call for.
} MeshDrawer;

void mesh_drawer_begin(MeshDrawer *drawer, const DrawList3D *list);
void mesh_drawer_free(MeshDrawer *drawer);

void mesh_drawer_draw(MeshDrawer *drawer, PassKind kind, const Matrix *world_to_clip);
void mesh_drawer_draw_lines(MeshDrawer *drawer, const Matrix *world_to_clip);
