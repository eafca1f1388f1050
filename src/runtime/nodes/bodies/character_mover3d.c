#include "runtime/physics/3d/mover3d.h"
#include "runtime/types/optional_kind.h"

LT_NODE_TYPE(LtCharacterMover3D, LtNode,
    .category = "3D",
    .help = "An upright capsule that lt_move_and_slide_3d moves.",
    .defaults = {.radius = 0.3f, .height = 1.6f, .step_height = 0.35f, .max_slope = 50, .gravity = 20},
    .exports = {
        LT_FIELD(LtCharacterMover3D, velocity),
        LT_FIELD(LtCharacterMover3D, radius, .min = 0.01),
        LT_FIELD(LtCharacterMover3D, height, .min = 0.01),
        LT_FIELD(LtCharacterMover3D, step_height, .min = 0, .help = "The ledge that it walks up."),
        LT_FIELD(LtCharacterMover3D, max_slope, .min = 0, .max = 89, .help = "Degrees."),
        LT_FIELD(LtCharacterMover3D, gravity),
        LT_FIELD(LtCharacterMover3D, stop_at_edges, .help = "It will not walk off a drop."),
        LT_FIELD(LtCharacterMover3D, no_clip, .help = "Nothing stops it, and it does not fall."),
    },
    .setup = mover3d_fit_hitbox);
