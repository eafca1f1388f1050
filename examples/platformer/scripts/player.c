// How the player moves. player_health.c has how it is hurt.
#include "player.h"

#include "climbable.h"
#include "effect.h"
#include "game.h"
#include "level.h"

enum { JUMP_SPEED = 325, CLIMB_SPEED = 80, DROWNING_Y = 277 };
enum { FRAME_IDLE = 0, FRAME_WALK = 4, FRAME_RISE = 8, FRAME_FALL = 10, FRAME_CLIMB = 11 };

static const float JUMP_GRACE = 0.1f; // A jump may come this much too early or too late.
static const float JUMP_CUT = 0.45f;

Player *player_get(void) {
    return lt_node_as(lt_player(), Player);
}

bool player_stands_on(const LtNode *node) {
    const Player *player = player_get();
    return player && player->mover.on_floor && lt_ref_get(player->mover.floor) == node;
}

void player_launch(Player *player, LtVec2 velocity) {
    player->mover.velocity = velocity;
    player->mover.on_floor = player->jumping = player->climbing = false;
    player->mover.floor = (LtRef){0};
    player->coyote_time = player->jump_buffer = 0;
}

static float input_direction(const char *negative, const char *positive) {
    return (float)(lt_input_down(positive) - lt_input_down(negative));
}

static void jump(Player *self, float dt) {
    bool supported = self->mover.on_floor || self->climbing;
    self->coyote_time = supported ? JUMP_GRACE : fmaxf(0, self->coyote_time - dt);
    self->jump_buffer = lt_input_pressed("jump") ? JUMP_GRACE : fmaxf(0, self->jump_buffer - dt);
    LtVec2 *velocity = &self->mover.velocity;
    if (self->jump_buffer > 0 && self->coyote_time > 0) {
        player_launch(self, lt_vec2(velocity->x, -JUMP_SPEED));
        self->jumping = true;
        sound_play("jump");
    }
    self->jumping = self->jumping && velocity->y < 0;
    if (self->jumping && !lt_input_down("jump")) {
        velocity->y *= JUMP_CUT;
        self->jumping = false;
    }
}

static void steer(Player *self, float dt) {
    bool grounded = self->mover.on_floor;
    float direction = input_direction("left", "right"), *vx = &self->mover.velocity.x;
    if (direction == 0) {
        float friction = grounded ? LEVEL_PHYSICS(ground_friction) : LEVEL_PHYSICS(air_friction);
        *vx = lt_approach(*vx, 0, friction * dt);
        return;
    }
    float accel = self->running ? LEVEL_PHYSICS(air_accel_run) : LEVEL_PHYSICS(air_accel_walk);
    if (grounded) {
        accel = self->running ? LEVEL_PHYSICS(run_ground_accel) : LEVEL_PHYSICS(walk_ground_accel);
        accel += *vx * direction < 0 ? LEVEL_PHYSICS(ground_counter_accel) : 0;
    }
    float most = self->running ? LEVEL_PHYSICS(run_max_speed) : LEVEL_PHYSICS(walk_max_speed);
    *vx = direction * fminf(*vx * direction + accel * dt, most);
    self->faces_left = direction < 0;
}

static void walk_or_fall(Player *self, float dt) {
    LtCharacterMover *mover = &self->mover;
    steer(self, dt);
    mover->velocity.y += GRAVITY * dt;
    bool falls_hard = mover->velocity.y > 200;
    mover->node.collision_mask |= COLLIDE_LEDGE;
    lt_move_and_slide(mover, dt);
    if (falls_hard && mover->on_floor) {
        effect_dust(&mover->node);
        sound_play("land");
    }

    if (!mover->on_floor) {
        self->frame = mover->velocity.y < 0 ? FRAME_RISE + frame_every(0.15f) % 2 : FRAME_FALL;
    } else if (fabsf(mover->velocity.x) > 8) {
        self->frame = FRAME_WALK + frame_every(0.1f) % 4;
    } else {
        self->frame = FRAME_IDLE + frame_every(0.15f) % 4;
    }
}

static void climb(Player *self, LtRect grip, float dt) {
    LtCharacterMover *mover = &self->mover;
    float headroom = fmaxf(0, lt_node_hitbox(&mover->node).y - grip.y);
    mover->velocity.x = CLIMB_SPEED * input_direction("left", "right");
    mover->velocity.y = fmaxf(CLIMB_SPEED * input_direction("up", "down"), -headroom / dt);
    if (mover->velocity.y != 0 || self->frame < FRAME_CLIMB) {
        self->frame = FRAME_CLIMB + frame_every(0.1f) % 2;
    }
    mover->node.collision_mask &= ~COLLIDE_LEDGE;
    lt_move_and_slide(mover, dt);

    bool off_the_end = mover->node.position.y > grip.y + grip.height;
    if (off_the_end || mover->on_floor || !climbable_at(&mover->node)) {
        self->climbing = false;
        mover->velocity.y = 0;
    }
}

static void stay_in_world(LtCharacterMover *mover) {
    LtVec3 *position = &mover->node.position;
    float x = lt_clamp(position->x, PLAYER_WIDTH / 2.0f, level_width() - PLAYER_WIDTH / 2.0f);
    if (x != position->x) {
        position->x = x;
        mover->velocity.x = 0;
    }
    if (position->y < PLAYER_HEIGHT) {
        position->y = PLAYER_HEIGHT;
        mover->velocity.y = 0;
    }
}

static void player_update(Player *self, float dt) {
    LtNode *node = lt_node(self);
    self->grab_delay = fmaxf(0, self->grab_delay - dt);
    self->immunity = fmaxf(0, self->immunity - dt);
    node->visible = (int)(self->immunity / 0.1f) % 2 == 0;
    if (self->mover.on_floor) {
        self->running = lt_input_down("run");
    }

    const LtNode *grip = climbable_at(node);
    bool grabs = lt_input_down("up") && !lt_input_down("jump") && self->grab_delay == 0;
    self->climbing = grip && (self->climbing || grabs);
    jump(self, dt);
    if (self->climbing) {
        climb(self, lt_node_hitbox(grip), dt);
    } else {
        walk_or_fall(self, dt);
    }
    stay_in_world(&self->mover);

    if (node->position.y > DROWNING_Y) {
        lt_log(LT_LOG_DEBUG, "fell into a gap at x %.0f", node->position.x);
        player_die(self);
    }
}

static void player_setup(Player *self) {
    lt_group_add("player", lt_node(self));
}

static void player_draw(const Player *self) {
    lt_draw_sprite(.texture = "assets/sprites/player.png", .frame_size = {24, 24},
                   .frame = self->frame, .position = {-12, -24}, .flip_x = self->faces_left);
}

static void player_enter(Player *self, LtNode *other) {
    (void)self;
    if (lt_node_is(other, LtDoor)) {
        game_carry_progress();
    }
}

LT_NODE_TYPE(Player, LtCharacterMover,
    .code_only = true,
    .category = "Level",
    .help = "The fox. The level spawns it at player_start_x and player_start_y.",
    .order = ORDER_PLAYER,
    .layer = LAYER_PLAYER,
    .keep_on_reset = true,
    .defaults = {.mover.node = {.hitbox = {PLAYER_WIDTH, PLAYER_HEIGHT},
                                .hitbox_offset = {0, -PLAYER_HEIGHT / 2.0f}}},
    .setup = player_setup,
    .update = player_update,
    .enter = player_enter,
    .draw = player_draw);
