// The player. Pushing against a wall for a moment digs it out.
#include "mine.h"

typedef struct {
    LtCharacterMover mover;
    float speed, dig_seconds;
    float walked, pushed;
    bool faces_left;
} Miner;

static void miner_update(Miner *self, float dt) {
    LtVec2 way = {lt_input_axis("left", "right"), lt_input_axis("up", "down")};
    self->mover.velocity = lt_vec2_scale(lt_vec2_normalize(way), self->speed);
    lt_move_and_slide(&self->mover, dt);
    self->walked = way.x || way.y ? self->walked + dt : 0;
    self->faces_left = way.x ? way.x < 0 : self->faces_left;

    self->pushed = self->mover.on_wall ? self->pushed + dt : 0;
    if (self->pushed >= self->dig_seconds) {
        LtVec2 here = lt_node_world_position(lt_node(self));
        mine_dig(lt_tile_at(NULL, lt_vec2_sub(here, lt_vec2_scale(self->mover.wall_normal, 8))));
        self->pushed = 0;
    }
}

static void miner_draw(const Miner *self) {
    int frame = self->pushed > 0 ? 2 + (int)(self->walked * 12) % 2 : (int)(self->walked * 8) % 2;
    lt_draw_sprite(.texture = "assets/miner.png", .frame_size = {16, 16}, .frame = frame,
                   .position = {-8, -10}, .flip_x = self->faces_left);
}

LT_NODE_TYPE(Miner, LtCharacterMover,
    .layer = 1,
    .defaults = {.speed = 64, .dig_seconds = 0.2f},
    .exports = {LT_FIELD(Miner, speed, .min = 0), LT_FIELD(Miner, dig_seconds, .min = 0)},
    .update = miner_update,
    .draw = miner_draw);
