// The end of the road. It is a trigger, so it hears of each body that comes in.
#include <lathe.h>
#include <stdio.h>

typedef struct {
    LtNode node;
    LtRef notice; // A Label.
    int delivered;
} Depot;

static void depot_enter(Depot *self, LtNode *other) {
    if (lt_group_has("crates", other)) {
        lt_group_remove("crates", other); // Each counts once.
        self->delivered++;
    }
    LtLabel *notice = lt_node_as(lt_ref_get(self->notice), LtLabel);
    if (notice) {
        snprintf(notice->text, sizeof notice->text, "Crates delivered: %d. R starts again.",
                 self->delivered);
    }
}

LT_NODE_TYPE(Depot, LtNode, .exports = {LT_FIELD(Depot, notice)}, .enter = depot_enter);
