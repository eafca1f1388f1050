// The three ready-made bodies.
#include <lathe.h>

static void solid_body_validate(const LtSolidBody *self) {
    const LtNode *node = &self->node;
    if (fmodf(node->rotation.z, 180) != 0 && node->hitbox.x != node->hitbox.y &&
        node->hitbox.z == 0 && !lt_node_get_script(node, LtCollider)) {
        lt_validate_warning(node, "rotation",
                            "a hitbox stays upright; for a slope, add a Collider");
    }
}

LT_NODE_TYPE(LtSolidBody, LtNode,
    .list = "solid_bodies",
    .help = "A hitbox that stops movers on every side.",
    .defaults = {.node.body = LT_BODY_SOLID},
    .validate = solid_body_validate);

LT_NODE_TYPE(LtOneWayBody, LtNode,
    .list = "one_way_bodies",
    .help = "A hitbox that holds movers from above only.",
    .defaults = {.node.body = LT_BODY_ONE_WAY});

static void moving_body_update(LtMovingBody *self, float dt) {
    self->node.position.x += self->velocity.x * dt;
    self->node.position.y += self->velocity.y * dt;
    self->elapsed += dt;
    // Every leg is the same whole number of steps, so the body does not creep.
    if (self->seconds > 0 && self->elapsed > self->seconds - dt / 2) {
        self->velocity = lt_vec2_scale(self->velocity, -1);
        self->elapsed = 0;
    }
}

LT_NODE_TYPE(LtMovingBody, LtNode,
    .list = "moving_bodies",
    .help = "A body that moves by itself and carries what stands on it.",
    .defaults = {.node.body = LT_BODY_SOLID},
    .exports = {
        LT_FIELD(LtMovingBody, velocity),
        LT_FIELD(LtMovingBody, seconds, .min = 0, .help = "Until it turns back; 0 is never."),
    },
    .update = moving_body_update);
