#include "runtime/nodes/3d/camera3d.h"

#include "runtime/draw/mesh.h"
#include "runtime/draw/painter.h"
#include "runtime/physics/hitbox.h"
#include "runtime/types/optional_kind.h"
#include "runtime/world/node.h"

LtCamera3D *camera3d_in_use(void) {
    LT_EACH (LtCamera3D, camera) {
        if (!camera->disabled) {
            return camera;
        }
    }
    return NULL;
}

// The position from which it would look straight at its target.
static LtVec3 post_of(const LtCamera3D *camera, const LtNode *target, double blend) {
    Matrix own = node_matrix(camera->node.index_, blend),
           other = node_matrix(target->index_, blend);
    LtVec3 back = lt_vec3_scale(lt_vec3_normalize(matrix_column(&own, 2)), camera->distance);
    return node_from_world(slot_of(&camera->node)->parent,
                           lt_vec3_add(lt_vec3_add(matrix_column(&other, 3), camera->aim), back),
                           blend);
}

void camera3d_follow(float seconds) {
    LtCamera3D *camera = camera3d_in_use();
    const LtNode *target = camera ? lt_ref_get(camera->follow) : NULL;
    if (!target) {
        return;
    }
    LtNode *node = &camera->node;
    node_watch(target->index_);
    if (slot_of(node)->kind.stage != STAGE_READY) {
        lt_node_teleport_3d(node, post_of(camera, target, 1));
    } else if (camera->smoothing > 0) {
        node->position = lt_vec3_lerp(node->position, post_of(camera, target, 1),
                                      fminf(camera->smoothing * seconds, 1));
    } else { // It keeps to its target between steps too, and so cuts when the target teleports.
        node->position = post_of(camera, target, 1);
        LocalTransform *was = node_previous_transform(node->index_);
        if (was) {
            was->position = post_of(camera, target, 0);
        }
    }
}

static Box3 bounds_of_all(double blend) {
    Box3 bounds = BOX3_EMPTY;
    LT_EACH (LtMesh, mesh) {
        LtVec3 scale = {0};
        const Model *model = mesh->node.visible ? mesh_model(mesh, &scale) : NULL;
        Matrix own = matrix_make((LtVec3){0}, (LtVec3){0}, scale);
        Matrix node = node_matrix(mesh->node.index_, blend), both = matrix_join(&node, &own);
        bounds = model ? box3_union(bounds, box3_transformed(&both, model->bounds)) : bounds;
    }
    LT_EACH (LtBillboard, billboard) {
        Matrix node = node_matrix(billboard->node.index_, blend);
        float side = fmaxf(1, fmaxf(billboard->size.x, billboard->size.y));
        Box3 own = box3_around((LtVec3){0}, lt_vec3(side, side, side));
        bounds = box3_union(bounds, box3_transformed(&node, own));
    }
    return bounds;
}

View3D camera3d_view3d(double blend) {
    const LtCamera3D *camera = camera3d_in_use();
    if (!camera) {
        return view3d_framing(bounds_of_all(blend), lt_screen_size());
    }
    Matrix place = node_matrix(camera->node.index_, blend);
    float near = fmaxf(camera->near, 0.001f);
    return (View3D){matrix_make(matrix_column(&place, 3), matrix_degrees(&place), lt_vec3(1, 1, 1)),
                    lt_clamp(camera->fov, 1, 170), near, fmaxf(camera->far, 2 * near), .height = 0};
}

bool lt_world_to_screen(LtVec3 place, LtVec2 *on_screen) {
    View3D view = camera3d_view3d(painter.list ? painter.blend : 1);
    return view3d_project(&view, lt_screen_size(), place, on_screen);
}

LtRay3D lt_screen_ray(LtVec2 on_screen) {
    View3D view = camera3d_view3d(painter.list ? painter.blend : 1);
    return view3d_ray(&view, lt_screen_size(), on_screen);
}

// Whatever `ready` has given it to follow, it starts there and does not glide in.
static void camera3d_ready(LtCamera3D *self) {
    if (lt_ref_get(self->follow)) {
        self->node.position = post_of(self, lt_ref_get(self->follow), 1);
    }
}

LT_NODE_TYPE(LtCamera3D, LtNode,
    .list = "cameras_3d",
    .category = "3D",
    .help = "Gives the 3D view, looking down its -z.",
    .order = 1000,
    .defaults = {.fov = 50, .near = 0.1f, .far = 500, .distance = 8},
    .exports = {
        LT_FIELD(LtCamera3D, fov, .min = 1, .max = 170, .help = "Degrees, from bottom to top."),
        LT_FIELD(LtCamera3D, near, .min = 0.001),
        LT_FIELD(LtCamera3D, far, .min = 0.01),
        LT_FIELD(LtCamera3D, follow, .help = "It keeps its rotation, and moves to look at this."),
        LT_FIELD(LtCamera3D, distance, .min = 0, .help = "From what it follows."),
        LT_FIELD(LtCamera3D, aim, .help = "Added to the position of what it follows."),
        LT_FIELD(LtCamera3D, smoothing, .min = 0, .help = "Closes this share a second; 0 is at once."),
        LT_FIELD(LtCamera3D, disabled),
    },
    .ready = camera3d_ready);

bool game_is_3d(void) {
    const LtNode *player = lt_player();
    if (player && lt_node_is(player, LtCharacterMover3D)) {
        return true;
    }
    if (player && (hitbox_exists(player->index_) || lt_node_is(player, LtCharacterMover))) {
        return hitbox_has_depth(player->index_);
    }
    return lt_find(LtMesh) || lt_find(LtCamera3D);
}
