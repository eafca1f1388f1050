#include "runtime/draw/draw_list3d.h"

#include "runtime/draw/canvas.h"
#include "runtime/world/node.h"

void draw_list3d_clear(DrawList3D *list) {
    list->meshes.count = list->lines.count = list->point_lights.count = 0;
    list->sun = (Sun){0};
    list->environment = (Environment){0};
}

void draw_list3d_free(DrawList3D *list) {
    vec_free(list->meshes);
    vec_free(list->lines);
    vec_free(list->point_lights);
}

Box3 draw_list3d_bounds(const DrawList3D *list) {
    Box3 bounds = BOX3_EMPTY;
    VEC_EACH (list->meshes, mesh) {
        Box3 own = mesh->facing ? box3_around((LtVec3){0}, lt_vec3(1, 1, 1)) : mesh->model->bounds;
        bounds = box3_union(bounds, box3_transformed(&mesh->to_world, own));
    }
    return bounds;
}

Matrix mesh_draw_matrix(const MeshDraw *mesh, const View3D *view) {
    if (mesh->facing == FACING_FIXED) {
        return mesh->to_world;
    }
    LtVec3 degrees = matrix_degrees(&view->to_world);
    degrees = mesh->facing == FACING_UPRIGHT ? lt_vec3(0, degrees.y, 0) : degrees;
    Matrix facing = matrix_make(matrix_column(&mesh->to_world, 3), degrees,
                                lt_vec3(lt_vec3_length(matrix_column(&mesh->to_world, 0)),
                                        lt_vec3_length(matrix_column(&mesh->to_world, 1)), 1));
    Matrix stood_up = matrix_make((LtVec3){0}, lt_vec3(90, 0, 0), lt_vec3(1, 1, 1));
    return matrix_join(&facing, &stood_up);
}

Matrix draw_list3d_node_matrix(void) {
    return node_matrix(canvas.node, canvas.blend);
}

static void add_mesh_draw(MeshDraw mesh) {
    Matrix node = draw_list3d_node_matrix();
    mesh.to_world = matrix_join(&node, &mesh.to_world);
    mesh.color = color_multiply(mesh.color, canvas.tint);
    mesh.node = canvas.node;
    if (canvas.list3d && mesh.color.a) {
        vec_push(canvas.list3d->meshes, mesh);
    }
}

void draw_list3d_add_mesh(const LtMeshDraw *mesh, const Model *model, LtVec3 scale, Pose pose) {
    const Image *image = asset_image(mesh->texture);
    float repeat = image ? fmaxf(mesh->texture_repeat, 0) : 1;
    add_mesh_draw((MeshDraw){matrix_make(mesh->position, mesh->rotation, scale), model, pose, image,
                             (LtRect){0, 0, repeat, repeat}, mesh->tint, .unlit = mesh->unlit,
                             .no_shadow = mesh->no_shadow});
}

void lt_draw_mesh_with(LtMeshDraw mesh) {
    LtVec3 scale = mesh.size;
    const Model *model = mesh.model && *mesh.model ? asset_model(mesh.model)
                                                   : model_of_shape(mesh.shape, scale, &scale);
    if (canvas_is_open() && model && lt_vec3_length(mesh.size) > 0) {
        Pose pose = {.clip = model_clip_named(model, mesh.animation) + 1, .time = mesh.time};
        draw_list3d_add_mesh(&mesh, model, scale, pose);
    }
}

LtVec2 billboard_size(LtVec2 size, LtRect frame) {
    size.y = size.y != LT_AUTO   ? size.y
             : size.x != LT_AUTO ? size.x * frame.height / frame.width
                                 : 1;
    size.x = size.x != LT_AUTO ? size.x : size.y * frame.width / frame.height;
    return size;
}

void lt_draw_billboard_with(LtBillboardDraw billboard) {
    const Image *image = asset_image(billboard.texture);
    if (!canvas_is_open() || !image) {
        return;
    }
    LtRect frame = image_frame(image, billboard.frame_size, billboard.frame);
    LtVec2 size = billboard_size(billboard.size, frame);
    if (size.x == 0 || size.y == 0) {
        return;
    }
    const float inset = 1.0f / 64; // As for sprites: no neighbour in the sheet may show.
    LtVec3 scale = {0};
    add_mesh_draw((MeshDraw){
        matrix_make(billboard.position, (LtVec3){0}, lt_vec3(size.x, size.y, size.x)),
        model_of_shape(LT_SHAPE_PLANE, lt_vec3(1, 1, 1), &scale), .image = image,
        .uv = {(frame.x + inset) / image->width, (frame.y + inset) / image->height,
               (frame.width - 2 * inset) / image->width,
               (frame.height - 2 * inset) / image->height},
        .color = billboard.tint, .facing = billboard.upright ? FACING_UPRIGHT : FACING_VIEWER,
        .unlit = !billboard.lit, .no_shadow = true});
}
