// Canvas, ClipRect and Parallax. They draw nothing themselves: runtime/draw/draw_order.c reads
// them.
#include "runtime/world/node.h"
#include "runtime/world/settings.h"

static void canvas_validate(const LtCanvas *self) {
    const LtNode *mask = lt_ref_get(self->mask);
    if (mask && (mask == &self->node || !node_is_within(mask->index_, self->node.index_))) {
        lt_validate_warning(&self->node, "mask",
                            "'%s' masks nothing from there; put it below this Canvas",
                            lt_node_name(mask));
    }
}

LT_NODE_TYPE(LtCanvas, LtNode,
    .list = "canvases",
    .category = "Effects",
    .help = "Draws its children into one picture: for group fades, masks and whole-screen effects.",
    .exports = {
        LT_FIELD(LtCanvas, resolution, .min = 0, .max = LARGEST_SCREEN, .help = "Zero for the screen's."),
        LT_FIELD(LtCanvas, background),
        LT_FIELD(LtCanvas, mask, .help = "A node below it. The rest shows only where that draws."),
        LT_FIELD(LtCanvas, invert_mask),
    },
    .validate = canvas_validate);

LT_SCRIPT(LtClipRect,
    .category = "Effects",
    .help = "Keeps what its node and all below draw inside a rectangle.",
    .defaults = {.size = {100, 100}},
    .exports = {
        LT_FIELD(LtClipRect, size, .min = 0),
        LT_FIELD(LtClipRect, offset, .help = "Of its centre from the node."),
    });

LT_SCRIPT(LtParallax,
    .category = "Effects",
    .help = "Makes its node and all below seem farther away.",
    .defaults = {.scroll = {0.5f, 0.5f}},
    .exports = {
        LT_FIELD(LtParallax, scroll, .help = "0 stays on the screen, and 1 passes as the world does."),
        LT_FIELD(LtParallax, repeat, .min = 0, .help = "The pixels after which it is drawn again."),
        LT_FIELD(LtParallax, centered, .help = "It is in place when the view's middle is at `origin`."),
        LT_FIELD(LtParallax, origin, .help = "From the node."),
    });
