// Scenes of solid shapes, and 3D movers that walk in them. The test's program gets the kind Walker.
#pragma once

#include "support/play.h"

#define FLOOR "<node kind='Mesh' name='Floor' body='solid' position='0 -0.5 0' size='400 1 400'/>"

typedef struct {
    LtCharacterMover3D mover;
    LtVec3 wish; // Its x and z become the velocity's in each step.
} Walker;

static void walker_update(Walker *self, float dt) {
    self->mover.velocity.x = self->wish.x;
    self->mover.velocity.z = self->wish.z;
    lt_move_and_slide_3d(&self->mover, dt);
}

LT_NODE_TYPE(Walker, LtCharacterMover3D, .update = walker_update);

static inline Walker *add_walker(float x, float y, float z) {
    LtNode *node = lt_node_spawn(NULL, "Walker");
    lt_node_set_name(node, "Walker");
    node->position = lt_vec3(x, y, z);
    return (Walker *)node;
}

static inline LtNode *add_box(LtVec3 center, LtVec3 size) {
    LtMesh *mesh = (LtMesh *)lt_node_spawn(NULL, "Mesh");
    mesh->node.body = LT_BODY_SOLID;
    mesh->node.position = center;
    mesh->size = size;
    return &mesh->node;
}

// Gives where it ends.
static inline LtVec3 walk(Walker *walker, float x_speed, float z_speed, int steps) {
    walker->wish = lt_vec3(x_speed, 0, z_speed);
    play_steps(steps);
    return walker->mover.node.position;
}

static inline float roll(GRand *dice, double least, double most) {
    return (float)g_rand_double_range(dice, least, most);
}

static inline LtVec3 roll_vec3(GRand *dice, double least, double most) {
    float x = roll(dice, least, most), y = roll(dice, least, most);
    return lt_vec3(x, y, roll(dice, least, most));
}

#define assert_at(got, wanted_x, wanted_y, wanted_z)                                               \
    do {                                                                                           \
        LtVec3 got_ = got, wanted_ = {wanted_x, wanted_y, wanted_z};                               \
        if (!(lt_vec3_distance(got_, wanted_) < 0.004f)) {                                         \
            fail_msg("%g %g %g is not %g %g %g", got_.x, got_.y, got_.z, wanted_.x, wanted_.y,     \
                     wanted_.z);                                                                   \
        }                                                                                          \
    } while (0)
