#include "runtime/types/optional_kind.h"
#include <lathe.h>

LT_NODE_TYPE(LtCharacterMover, LtNode,
    .help = "A shape that lt_move_and_slide moves, and that bodies stop.",
    .defaults = {.max_slope = 50, .strength = 10000},
    .exports = {
        LT_FIELD(LtCharacterMover, velocity),
        LT_FIELD(LtCharacterMover, max_slope, .min = 0, .max = 89, .help = "Degrees. Anything steeper is a wall."),
        LT_FIELD(LtCharacterMover, step_height, .min = 0, .help = "It walks up ledges this high."),
        LT_FIELD(LtCharacterMover, top_down, .help = "It has no floor, and slides along everything."),
        LT_FIELD(LtCharacterMover, mass, .min = 0, .help = "On a RigidBody. Zero is its area."),
        LT_FIELD(LtCharacterMover, strength, .min = 0, .help = "It pushes with this times its mass."),
    });
