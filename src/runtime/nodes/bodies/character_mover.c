#include <lathe.h>

LT_NODE_TYPE(LtCharacterMover, LtNode,
    .help = "A hitbox that lt_move_and_slide moves, and that bodies stop.",
    .exports = {LT_FIELD(LtCharacterMover, velocity)});
