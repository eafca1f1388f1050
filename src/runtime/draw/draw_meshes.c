#include "runtime/draw/draw_meshes.h"

#include "runtime/world/node.h"

// Siblings come in a row, so their parent's matrix is kept.
static inline void place_node(Matrix *place) {
    NodeIndex parent = slot_at(painter.node)->parent;
    if (parent != painter.parent) {
        painter.parent = parent;
        painter.parent_matrix = node_matrix(parent, painter.blend);
        painter.parent_is_moved = !matrix_is_identity(&painter.parent_matrix);
    }
    *place = node_local_matrix(painter.node, painter.blend);
    if (painter.parent_is_moved) {
        *place = matrix_join(&painter.parent_matrix, place);
    }
}

Matrix painter_node_matrix(void) {
    Matrix place;
    place_node(&place);
    return place;
}

// Leaves its place and its picture to the caller.
static MeshDraw *add_mesh_draw(const Model *model, LtColor color) {
    DrawList3D *list = painter.list3d;
    color = color_multiply(color, painter.tint);
    color = painter.mesh_fade < 1 ? lt_color_fade(color, painter.mesh_fade) : color;
    if (!list || !color.a) {
        return NULL;
    }
    if (painter.state.material != painter.material2d) {
        painter.material2d = painter.state.material;
        painter.material3d =
            materials_copy(&list->materials, &painter.list->materials, painter.material2d);
    }
    vec_reserve(list->meshes, list->meshes.count + 1);
    MeshDraw *mesh = &list->meshes.items[list->meshes.count++];
    mesh->model = model;
    mesh->color = color;
    mesh->node = painter.node;
    mesh->material = painter.material3d;
    mesh->first_weight = 0;
    return mesh;
}

static bool is_zero(LtVec3 vector) {
    return vector.x == 0 && vector.y == 0 && vector.z == 0;
}

MeshDraw *painter_add_mesh(const LtMeshDraw *mesh, const Model *model, LtVec3 scale, Pose pose) {
    const Image *image = mesh->texture ? asset_image(mesh->texture) : NULL;
    MeshDraw *added = add_mesh_draw(model, mesh->tint);
    if (!added) {
        return NULL;
    }
    place_node(&added->to_world);
    if (!is_zero(mesh->position) || !is_zero(mesh->rotation) || scale.x != 1 || scale.y != 1 ||
        scale.z != 1) {
        Matrix own = matrix_make(mesh->position, mesh->rotation, scale);
        added->to_world = matrix_join(&added->to_world, &own);
    }
    bool is_shape = !mesh->model || !*mesh->model;
    float repeat = image ? fmaxf(mesh->texture_repeat, 0) : 1;
    added->pose = pose;
    added->image = image;
    added->uv = (LtRect){0, 0, repeat, repeat};
    added->metallic = is_shape ? lt_clamp(mesh->metallic, 0, 1) : -1;
    added->roughness = is_shape ? lt_clamp(mesh->roughness, 0, 1) : -1;
    added->facing = FACING_FIXED;
    added->unlit = mesh->unlit;
    added->no_shadow = mesh->no_shadow;
    if (model->weights.count) {
        const float *weights = model_weights(model, pose);
        added->first_weight = painter.list3d->weights.count + 1;
        for (uint32_t i = 0; i < model->weights.count; i++) {
            vec_push(painter.list3d->weights, weights[i]);
        }
    }
    return added;
}

void lt_draw_mesh_with(LtMeshDraw mesh) {
    LtVec3 scale = mesh.size;
    const Model *model = mesh.model && *mesh.model ? asset_model(mesh.model)
                                                   : model_of_shape(mesh.shape, scale, &scale);
    if (painter_is_open() && model && lt_vec3_length(mesh.size) > 0) {
        Pose pose = {.clip = model_clip_named(model, mesh.animation) + 1, .time = mesh.time};
        painter_add_mesh(&mesh, model, scale, pose);
    }
}

LtVec2 billboard_size(LtVec2 size, LtRect frame) {
    size.y = size.y != LT_AUTO   ? size.y
             : size.x != LT_AUTO ? size.x * frame.height / frame.width
                                 : 1;
    size.x = size.x != LT_AUTO ? size.x : size.y * frame.width / frame.height;
    return size;
}

static void add_billboard(const LtBillboardDraw *billboard, const Image *image,
                          const Matrix *node) {
    LtRect frame = image_frame(image, billboard->frame_size, billboard->frame);
    LtVec2 size = billboard_size(billboard->size, frame);
    const Model *plane = model_of_shape(LT_SHAPE_PLANE, lt_vec3(1, 1, 1), &(LtVec3){0});
    MeshDraw *added = size.x != 0 && size.y != 0 ? add_mesh_draw(plane, billboard->tint) : NULL;
    if (!added) {
        return;
    }
    const float inset = 1.0f / 64; // As for sprites: no neighbour in the sheet may show.
    Matrix own = matrix_make(billboard->position, (LtVec3){0}, lt_vec3(size.x, size.y, size.x));
    added->to_world = node ? matrix_join(node, &own) : own;
    added->pose = (Pose){0};
    added->image = image;
    added->uv = (LtRect){(frame.x + inset) / image->width, (frame.y + inset) / image->height,
                         (frame.width - 2 * inset) / image->width,
                         (frame.height - 2 * inset) / image->height};
    added->metallic = added->roughness = -1;
    added->facing = billboard->upright ? FACING_UPRIGHT : FACING_VIEWER;
    added->unlit = !billboard->lit;
    added->no_shadow = true;
}

void painter_add_billboard(const LtBillboardDraw *billboard, const Image *image) {
    add_billboard(billboard, image, NULL);
}

void lt_draw_billboard_with(LtBillboardDraw billboard) {
    const Image *image = asset_image(billboard.texture);
    if (painter_is_open() && image) {
        Matrix node = painter_node_matrix();
        add_billboard(&billboard, image, &node);
    }
}
