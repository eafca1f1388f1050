#include "hazard.h"
#include "rail.h"

enum { BLOCK_SIZE = 24, BLOCK_SPIN = 360 };

typedef struct {
    Hazard hazard;
    int rail_index;
    float t_offset, speed;
    float travelled; // In cells.
    float vy;
} SpikeBlock;

static void spike_block_setup(SpikeBlock *self) {
    const Rail *rail = rail_get(self->rail_index);
    if (rail) {
        lt_node_teleport(lt_node(self), rail_point(rail, self->t_offset));
    }
}

static void fly_off(SpikeBlock *self, float dt) {
    LtNode *node = lt_node(self);
    self->vy += GRAVITY * dt;
    node->position.x += CELL * self->speed * dt;
    node->position.y += self->vy * dt;
    if (node->position.y > SCREEN_HEIGHT + BLOCK_SIZE) {
        lt_node_destroy(node);
    }
}

static void spike_block_update(SpikeBlock *self, float dt) {
    LtNode *node = lt_node(self);
    const Rail *rail = rail_get(self->rail_index);
    node->rotation.z += BLOCK_SPIN * dt;
    if (!rail) {
        return;
    }
    // On a rail with an open end it runs only once, so it waits until it is seen.
    bool open_ended = rail->layout == RAIL_HORIZ && !rail->end_cap;
    if (open_ended && self->travelled == 0 &&
        lt_view().x + lt_view().width <= lt_node_hitbox(node).x) {
        return;
    }
    self->travelled += self->speed * dt;
    float t = self->t_offset + self->travelled;
    if (open_ended && t > rail->w - 1) {
        fly_off(self, dt);
    } else {
        lt_node_set_world_position(node, rail_point(rail, t));
    }
}

static void spike_block_validate(const SpikeBlock *self) {
    rail_check_index(lt_node(self), self->rail_index);
    if (self->speed == 0) {
        lt_validate_error(lt_node(self), "speed", "speed is 0; give it some cells a second");
    }
}

LT_NODE_TYPE(SpikeBlock, Hazard,
    .list = "spike_blocks",
    .help = "Spins along a rail.",
    .max_count = 16,
    .defaults = {.hazard.sprite = {.node.hitbox = {BLOCK_SIZE, BLOCK_SIZE},
                                   .texture = "assets/sprites/spike_block.png"},
                 .speed = 3},
    .exports = {
        LT_FIELD(SpikeBlock, rail_index, .min = 0, .max = 15),
        LT_FIELD(SpikeBlock, t_offset, .help = "The cell where it starts."),
        LT_FIELD(SpikeBlock, speed, .min = 0, .max = 30, .required = true,
                 .help = "Cells a second."),
    },
    .setup = spike_block_setup,
    .update = spike_block_update,
    .validate = spike_block_validate);
