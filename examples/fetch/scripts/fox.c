// A state machine decides what the fox does, and each state plays one of the scene's clips.
#include <lathe.h>

typedef struct {
    LtAnimatedSprite animated;
    LtRef ball;
    LtStateMachine mind;
    float home;
} Fox;

enum { SPEED = 75, REACH = 14 };

// Gives true once it is that near.
static bool run_to(Fox *self, float x, float near, float dt) {
    float *own = &lt_node(self)->position.x;
    self->animated.sprite.flip_x = x < *own;
    *own = lt_approach(*own, x, SPEED * dt);
    return fabsf(x - *own) <= near;
}

static void wait(Fox *self, float dt) {
    (void)dt;
    lt_sprite_play(&self->animated, "wait");
    if (fabsf(lt_ref_get(self->ball)->position.x - self->home) > 2 * REACH) {
        lt_state_change(&self->mind, "chase");
    }
}

static void start_running(Fox *self) {
    lt_sprite_play(&self->animated, "run");
}

static void chase(Fox *self, float dt) {
    LtVec3 ball = lt_ref_get(self->ball)->position;
    if (run_to(self, ball.x, REACH, dt) && ball.y > lt_node(self)->position.y) {
        lt_state_change(&self->mind, "pounce");
    }
}

static void start_pouncing(Fox *self) {
    lt_sprite_play(&self->animated, "pounce");
}

static void pounce(Fox *self, float dt) {
    (void)dt;
    if (self->animated.finished) {
        lt_state_change(&self->mind, "bring");
    }
}

static void bring(Fox *self, float dt) {
    LtNode *ball = lt_ref_get(self->ball);
    if (run_to(self, self->home, 0, dt)) {
        lt_state_change(&self->mind, "wait");
    }
    lt_tween_cancel_all(ball);
    lt_node_set_world_position(
        ball, lt_node_to_world(lt_node(self), lt_vec2(self->animated.sprite.flip_x ? -12 : 12, 2)));
}

static void drop(Fox *self) {
    self->animated.sprite.flip_x = false;
    lt_node_teleport(lt_ref_get(self->ball), lt_node_to_world(lt_node(self), lt_vec2(REACH, 9)));
}

static const LT_STATE(Fox) states[] = {
    {"wait", .update = wait},
    {"chase", .enter = start_running, .update = chase},
    {"pounce", .enter = start_pouncing, .update = pounce},
    {"bring", .enter = start_running, .update = bring, .exit = drop},
};

static void fox_ready(Fox *self) {
    self->home = lt_node(self)->position.x;
}

static void fox_update(Fox *self, float dt) {
    lt_state_update(self, &self->mind, states, dt);
    lt_debug_text(lt_node_to_world(lt_node(self), lt_vec2(-10, -18)), 6, LT_RGB(0x24405a), "%s",
                  self->mind.state);
}

LT_NODE_TYPE(Fox, LtAnimatedSprite,
    .exports = {LT_FIELD(Fox, ball, .required = true)},
    .ready = fox_ready,
    .update = fox_update);
