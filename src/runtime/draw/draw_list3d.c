#include "runtime/draw/draw_list3d.h"

#include "runtime/draw/canvas.h"
#include "runtime/world/node.h"

void scenery_clear(Scenery *scenery) {
    scenery->props.count = scenery->lines.count = scenery->lamps.count = 0;
    scenery->sun = (Sun){0};
    scenery->air = (Air){0};
}

void scenery_free(Scenery *scenery) {
    vec_free(scenery->props);
    vec_free(scenery->lines);
    vec_free(scenery->lamps);
}

Box3 scenery_bounds(const Scenery *scenery) {
    Box3 bounds = BOX3_EMPTY;
    VEC_EACH (scenery->props, prop) {
        Box3 own = prop->facing ? box3_around((LtVec3){0}, lt_vec3(1, 1, 1)) : prop->model->bounds;
        bounds = box3_union(bounds, box3_transformed(&prop->to_world, own));
    }
    return bounds;
}

Matrix prop_matrix(const Prop *prop, const Eye *eye) {
    if (prop->facing == FACING_FIXED) {
        return prop->to_world;
    }
    LtVec3 degrees = matrix_degrees(&eye->to_world);
    degrees = prop->facing == FACING_UPRIGHT ? lt_vec3(0, degrees.y, 0) : degrees;
    Matrix facing = matrix_make(matrix_column(&prop->to_world, 3), degrees,
                                lt_vec3(lt_vec3_length(matrix_column(&prop->to_world, 0)),
                                        lt_vec3_length(matrix_column(&prop->to_world, 1)), 1));
    Matrix stood_up = matrix_make((LtVec3){0}, lt_vec3(90, 0, 0), lt_vec3(1, 1, 1));
    return matrix_join(&facing, &stood_up);
}

Matrix scenery_node_matrix(void) {
    return node_matrix(canvas.node, canvas.blend);
}

static void add_prop(Prop prop) {
    Matrix node = scenery_node_matrix();
    prop.to_world = matrix_join(&node, &prop.to_world);
    prop.color = color_multiply(prop.color, canvas.tint);
    prop.node = canvas.node;
    if (canvas.scenery && prop.color.a) {
        vec_push(canvas.scenery->props, prop);
    }
}

void scenery_add_mesh(const LtMeshDraw *mesh, const Model *model, LtVec3 scale, Pose pose) {
    const Image *image = asset_image(mesh->texture);
    float repeat = image ? fmaxf(mesh->texture_repeat, 0) : 1;
    add_prop((Prop){matrix_make(mesh->position, mesh->rotation, scale), model, pose, image,
                    (LtRect){0, 0, repeat, repeat}, mesh->tint, .unlit = mesh->unlit,
                    .no_shadow = mesh->no_shadow});
}

void lt_draw_mesh_with(LtMeshDraw mesh) {
    LtVec3 scale = mesh.size;
    const Model *model = mesh.model && *mesh.model ? asset_model(mesh.model)
                                                   : model_of_shape(mesh.shape, scale, &scale);
    if (canvas_is_open() && model && lt_vec3_length(mesh.size) > 0) {
        Pose pose = {.clip = model_clip_named(model, mesh.animation) + 1, .time = mesh.time};
        scenery_add_mesh(&mesh, model, scale, pose);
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
    add_prop((Prop){matrix_make(billboard.position, (LtVec3){0}, lt_vec3(size.x, size.y, size.x)),
                    model_of_shape(LT_SHAPE_PLANE, lt_vec3(1, 1, 1), &scale), .image = image,
                    .uv = {(frame.x + inset) / image->width, (frame.y + inset) / image->height,
                           (frame.width - 2 * inset) / image->width,
                           (frame.height - 2 * inset) / image->height},
                    .color = billboard.tint,
                    .facing = billboard.upright ? FACING_UPRIGHT : FACING_EYE,
                    .unlit = !billboard.lit, .no_shadow = true});
}
