#include "check.h"
#include "hazard.h"

typedef struct {
    Hazard hazard;
    int count;
} SpikeRow;

static void spike_row_setup(SpikeRow *self) {
    lt_node(self)->position.y = FLOOR_Y - CELL;
    self->hazard.sprite.size = lt_vec2(CELL * self->count, CELL);
    lt_node_set_hitbox(lt_node(self), (LtRect){0, 0, CELL * self->count, CELL});
}

static void spike_row_validate(const SpikeRow *self) {
    check_placed_by_x(lt_node(self), CELL * self->count);
}

LT_NODE_TYPE(SpikeRow, Hazard,
    .list = "spike_rows",
    .help = "Spikes on the floor. Clearing four takes a running jump.",
    .max_count = 16,
    .layer = LAYER_TERRAIN + 3,
    .defaults = {.hazard = {.sprite = {.texture = "assets/sprites/spikes.png", .top_left = true,
                                       .fill = LT_FILL_TILE},
                            .blocks_respawn = true},
                 .count = 1},
    .exports = {LT_FIELD(SpikeRow, count, .min = 1, .max = 16)},
    .setup = spike_row_setup,
    .validate = spike_row_validate);
