// A rope bridge: a row of planks, each pinned to the one before it, and both ends to the world.
#include <lathe.h>

typedef struct {
    LtNode node;
    LtVec2 span; // From this end to the other.
    int planks;
    float sag;
} Bridge;

static LtVec2 pin_place(const Bridge *self, int pin) {
    float share = (float)pin / (float)self->planks;
    return lt_vec2(self->span.x * share,
                   self->span.y * share + 4 * self->sag * share * (1 - share));
}

// A joint's `node_a` is the body that it is below, and its `node_b` the world, unless they are set.
static void pin(LtNode *plank, float x, const LtNode *other) {
    LtPinJoint *joint = lt_node_as(lt_node_spawn(plank, "PinJoint"), LtPinJoint);
    lt_node(joint)->position.x = x;
    joint->joint.node_b = lt_node_ref(other);
}

static void bridge_ready(Bridge *self) {
    LtNode *plank = NULL;
    for (int i = 0; i < self->planks; i++) {
        LtVec2 from = pin_place(self, i), to = pin_place(self, i + 1), way = lt_vec2_sub(to, from);
        const LtNode *before = plank;
        plank = lt_node_spawn(lt_node(self), "Plank");
        lt_node_teleport(plank, lt_vec2_lerp(from, to, 0.5f));
        plank->rotation.z = lt_degrees(atan2f(way.y, way.x));
        plank->hitbox.x = lt_vec2_length(way);
        pin(plank, -plank->hitbox.x / 2, before);
    }
    if (plank) {
        pin(plank, plank->hitbox.x / 2, NULL);
    }
}

// The posts and the hand rope, which are only for show.
static void bridge_draw(const Bridge *self) {
    const LtColor rope = LT_RGB(0x9a7444), wood = LT_RGB(0x7a4a2b);
    const LtVec2 lift = {0, -26};
    LtVec2 before = lift;
    LT_EACH_CHILD (lt_node(self), plank) {
        LtVec2 top = lt_vec2_add(lt_xy(plank->position), lift);
        lt_draw_line(before, top, 2, rope);
        lt_draw_line(top, lt_xy(plank->position), 1, rope);
        before = top;
    }
    lt_draw_line(before, lt_vec2_add(self->span, lift), 2, rope);
    lt_draw_rounded_rect((LtRect){-7, -32, 7, 40}, 2, wood);
    lt_draw_rounded_rect((LtRect){self->span.x, self->span.y - 32, 7, 40}, 2, wood);
}

LT_NODE_TYPE(Bridge, LtNode,
    .defaults = {.span = {200, 0}, .planks = 13, .sag = 10},
    .exports = {
        LT_FIELD(Bridge, span),
        LT_FIELD(Bridge, planks, .min = 1, .max = 100),
        LT_FIELD(Bridge, sag, .min = 0),
    },
    .ready = bridge_ready,
    .draw = bridge_draw);

typedef struct {
    LtRigidBody body;
} Plank;

static void plank_draw(const Plank *self) {
    float length = lt_node(self)->hitbox.x - 1;
    lt_draw_rounded_rect((LtRect){-length / 2, -3, length, 6}, 2, LT_RGB(0xa8693a));
}

LT_NODE_TYPE(Plank, LtRigidBody,
    .defaults = {.body = {.node.hitbox = {20, 6}, .density = 4, .friction = 1, .damping = 0.5f}},
    .draw = plank_draw);
