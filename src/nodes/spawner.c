#include "world/node.h"

static void spawner_ready(LtSpawner *self) {
    LtNode *spawned = lt_node_spawn(lt_node_parent(&self->node), self->type);
    if (spawned) {
        spawned->position = self->node.position;
        // Or each reset would make one more of what it keeps.
        slot_of(&self->node)->kept = node_is_kept(spawned->index_);
    }
}

static void spawner_validate(const LtSpawner *self) {
    const char *name = self->type ? self->type : "";
    const Type *kind = types_find_written(types, name);
    if ((!kind || kind->is_script) && !blueprint_has_component(name)) {
        lt_validate_error(&self->node, "type",
                          "there is no kind or component '%s'; `lathe catalog` lists them", name);
    }
}

LT_NODE_TYPE(LtSpawner, LtNode,
    .list = "spawners",
    .help = "Spawns one node where it stands, when the scene starts.",
    .exports = {LT_FIELD(LtSpawner, type, .required = true, .help = "A kind or a component.")},
    .ready = spawner_ready,
    .validate = spawner_validate);
