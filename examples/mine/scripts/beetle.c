// A beetle sleeps until there is a way to the player. All of them share one flow field.
#include <lathe.h>

typedef struct {
    LtCharacterMover mover;
    float speed, heading;
    bool hunting;
} Beetle;

static void beetle_update(Beetle *self, float dt) {
    LtPathFlow flow = lt_path_flow(.from = lt_node_world_position(lt_node(self)),
                                   .to = lt_node_world_position(lt_player()), .size = 10);
    self->hunting = flow.found;
    self->mover.velocity = lt_vec2_scale(flow.direction, self->speed);
    lt_move_and_slide(&self->mover, dt);
    if (flow.found) {
        float wanted = lt_degrees(atan2f(flow.direction.y, flow.direction.x));
        self->heading = lt_approach_angle(self->heading, wanted, 720 * dt);
    }
}

static void beetle_enter(Beetle *self __attribute__((unused)), LtNode *other) {
    if (other == lt_player()) {
        lt_print("Caught! Back to your last gem.");
        lt_scene_restart();
    }
}

static void beetle_draw(const Beetle *self) {
    lt_draw_sprite(.texture = "assets/beetle.png", .frame_size = {16, 16}, .centered = true,
                   .frame = self->hunting ? 1 + (int)(lt_time() * 10) % 2 : 0,
                   .rotation = self->heading);
}

LT_NODE_TYPE(Beetle, LtCharacterMover,
    .defaults = {.mover = {.node.hitbox = {8, 8}, .top_down = true}, .speed = 30},
    .exports = {LT_FIELD(Beetle, speed, .min = 0)},
    .update = beetle_update,
    .enter = beetle_enter,
    .draw = beetle_draw);
