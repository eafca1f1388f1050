// The camera glides after the player, and looks ahead the way it is going.
#include "game.h"
#include "level.h"
#include "player.h"

typedef struct {
    LtCamera camera;
} ChaseCamera;

static float target_x(void) {
    const LtCharacterMover *player = &player_get()->mover;
    float most = LEVEL_PHYSICS(cam_lookahead_max);
    float ahead = player->velocity.x * LEVEL_PHYSICS(cam_lookahead_vx_factor);
    float x = player->node.position.x + lt_clamp(ahead, -most, most);
    return lt_clamp(x, SCREEN_WIDTH / 2.0f, level_width() - SCREEN_WIDTH / 2.0f);
}

static void camera_cut(ChaseCamera *self) {
    lt_node_teleport(lt_node(self), lt_vec2(target_x(), SCREEN_HEIGHT / 2.0f));
}

static void camera_on_respawned(ChaseCamera *self, const Respawned *event) {
    (void)event;
    camera_cut(self);
}

static void camera_ready(ChaseCamera *self) {
    lt_event_listen(self, Respawned, camera_on_respawned);
    camera_cut(self); // A door may have moved the player since `setup`.
}

static void camera_update(ChaseCamera *self, float dt) {
    float *x = &lt_node(self)->position.x, target = target_x();
    *x = fabsf(target - *x) <= 0.5f ? target : lt_lerp(*x, target, 8 * dt);
}

LT_NODE_TYPE(ChaseCamera, LtCamera,
    .code_only = true,
    .category = "Level",
    .help = "Follows the player. The level spawns it.",
    .order = ORDER_CAMERA,
    .keep_on_reset = true,
    .setup = camera_cut,
    .ready = camera_ready,
    .update = camera_update);
