// Node: what every other kind is built on.
#include <lathe.h>

LT_NODE_TYPE(LtNode, LtNode,
    .list = "nodes",
    .help = "A place in the tree, with an optional hitbox.",
    .defaults = {.scale = {1, 1, 1},
                 .color = {255, 255, 255, 255},
                 .collision_layer = 1,
                 .collision_mask = UINT32_MAX,
                 .visible = true},
    .exports = {
        LT_FIELD(LtNode, position, .help = "From the parent."),
        LT_FIELD(LtNode, rotation, .help = "Degrees; 2D turns about z."),
        LT_FIELD(LtNode, scale),
        LT_FIELD(LtNode, color, .help = "Tints it and its children."),
        LT_FIELD(LtNode, visible),
        LT_FIELD(LtNode, layer, .help = "Higher is drawn later."),
        LT_FIELD(LtNode, screen_space, .help = "Drawn on the screen, whatever the camera does."),
        LT_FIELD(LtNode, y_sort, .help = "All below it is drawn from the top of the world down."),
        LT_FIELD(LtNode, hitbox, .min = 0, .help = "A size, centred on the node."),
        LT_FIELD(LtNode, hitbox_offset),
        LT_FIELD(LtNode, body, .choices = {"trigger", "solid", "one_way"}),
        LT_FIELD(LtNode, collision_layer, .help = "Bits: what it is."),
        LT_FIELD(LtNode, collision_mask, .help = "Bits: what it meets."),
    });
