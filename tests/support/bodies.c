#include "support/bodies.h"

void check_about(double value, double wanted, double margin, const char *file, int line) {
    if (!(fabs(value - wanted) <= margin)) {
        print_error("%g is not within %g of %g\n", value, margin, wanted);
        _fail(file, line);
    }
}

LtRigidBody *body_named(const char *name) {
    LtRigidBody *body = lt_node_as(play_node(name), LtRigidBody);
    assert_non_null(body);
    return body;
}

LtRigidBody *add_crate(float x, float y, float width, float height) {
    LtNode *node = lt_node_spawn(NULL, "RigidBody");
    node->position = lt_vec3(x, y, 0);
    node->hitbox = lt_vec3(width, height, 0);
    return lt_node_as(node, LtRigidBody);
}

LtRigidBody *add_ball(float x, float y, float radius) {
    LtRigidBody *body = add_crate(x, y, 0, 0);
    lt_node_add_script(&body->node, LtCollider)->radius = radius;
    return body;
}
