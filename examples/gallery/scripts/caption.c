// Small centred text, under each exhibit.
#include <lathe.h>

typedef struct {
    LtLabel label;
} Caption;

LT_NODE_TYPE(Caption, LtLabel,
             .defaults = {.label = {.node.color = {170, 178, 213, 255},
                                    .size = 10,
                                    .align = LT_ALIGN_CENTER}});
