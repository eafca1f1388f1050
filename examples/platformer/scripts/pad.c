// Bounce pads. The list that a pad is in picks its picture, and `launch_vy` its strength.
#include "check.h"
#include "effect.h"
#include "player.h"
#include "world.h"

enum { PAD_HEIGHT = 18 };
enum { FRAME_REST, FRAME_SQUASHED, FRAME_STRETCHED, FRAMES_PER_PAD };

static const float RECOIL_SECONDS = 0.16f;

typedef enum { PAD_GREEN, PAD_WOOD, PAD_RED } PadType;

typedef struct {
    LtSprite sprite;
    float launch_vy;
    PadType pad_type, picture;
    float recoil; // Seconds left.
} Pad;

typedef struct {
    Pad pad;
} MediumPad;

typedef struct {
    Pad pad;
} HighPad;

static void pad_setup(Pad *self) {
    lt_node(self)->position.y = FLOOR_Y - PAD_HEIGHT;
    lt_node_set_hitbox(lt_node(self), (LtRect){CELL, 0, CELL, PAD_HEIGHT});
    self->sprite.frame = FRAMES_PER_PAD * self->picture;
}

static void pad_update(Pad *self, float dt) {
    Player *player = player_get();
    self->recoil = fmaxf(0, self->recoil - dt);
    if (player && player->mover.on_floor && lt_node(player)->position.y > FLOOR_Y - 0.5f &&
        lt_node_overlaps(lt_node(self), lt_node(player))) {
        player_launch(player, lt_vec2(player->mover.velocity.x, self->launch_vy));
        self->recoil = RECOIL_SECONDS;
        sound_play("bounce");
    }
    int pose = self->recoil > RECOIL_SECONDS / 2 ? FRAME_SQUASHED : FRAME_STRETCHED;
    self->sprite.frame = FRAMES_PER_PAD * self->picture + (self->recoil > 0 ? pose : FRAME_REST);
}

static void pad_validate(const Pad *self) {
    check_placed_by_x(lt_node(self), TILE);
}

LT_NODE_TYPE(Pad, LtSprite,
    .list = "bouncepads_small",
    .category = "Surfaces",
    .help = "Throws up a player who walks into it. A launch_vy of -380 rises 90.",
    .max_count = 16,
    .layer = LAYER_TERRAIN + 6,
    .defaults = {.sprite = {.texture = "assets/sprites/pad.png", .frame_size = {CELL, PAD_HEIGHT},
                            .top_left = true, .offset = {CELL, 0}},
                 .launch_vy = -380},
    .exports = {
        LT_FIELD(Pad, launch_vy, .min = -10000, .max = -325, .required = true),
        LT_FIELD(Pad, pad_type, .choices = {"GREEN", "WOOD", "RED"}, .help = "Unused."),
    },
    .setup = pad_setup,
    .update = pad_update,
    .validate = pad_validate);

LT_NODE_TYPE(MediumPad, Pad,
    .list = "bouncepads_medium",
    .help = "A wooden Pad. A launch_vy of -536.25 rises 180.",
    .max_count = 16,
    .defaults = {.pad = {.launch_vy = -536.25f, .pad_type = PAD_WOOD, .picture = PAD_WOOD}});

LT_NODE_TYPE(HighPad, Pad,
    .list = "bouncepads_high",
    .help = "A red Pad. A launch_vy of -700 reaches the top of the screen.",
    .max_count = 16,
    .defaults = {.pad = {.launch_vy = -700, .pad_type = PAD_RED, .picture = PAD_RED}});
