#include "runtime/world/node.h"
#include "runtime/world/spawn.h"

#include <string.h>

static void spawner_ready(LtSpawner *self) {
    LtNode *spawned = lt_node_spawn(lt_node_parent(&self->node), self->type);
    if (spawned) {
        spawned->position = self->node.position;
        spawned->rotation = lt_vec3_add(spawned->rotation, self->node.rotation);
        // If its node survives a reset, so must the spawner, or each reset would spawn another.
        slot_of(&self->node)->kept = node_is_kept(spawned->index_);
    }
}

typedef struct {
    const Blueprint *component;
    bool is_open;
} Visit;

typedef VEC(Visit) Visits;

// What a node of a blueprint spawns, or NULL.
static const char *spawned_by(const BlueprintNode *node) {
    const char *name = NULL;
    VEC_EACH (node->settings, setting) {
        name =
            setting->built_in && strcmp(setting->field, "type") == 0 ? setting->value.text : name;
    }
    return type_is(spawn_kind(node), type_by_name("LtSpawner")) ? name : NULL;
}

// A component that spawning `name` would spawn from within itself, or NULL.
static const Blueprint *find_loop(const char *name, Visits *visits) {
    const Blueprint *component = name && !type_by_name(name) && blueprint_has_component(name)
                                     ? blueprint_of_component(name)
                                     : NULL;
    VEC_EACH (*visits, visit) {
        if (visit->component == component) {
            return visit->is_open ? component : NULL;
        }
    }
    uint32_t own = visits->count;
    vec_push(*visits, (Visit){component, true});
    const Blueprint *loop = NULL;
    for (uint32_t i = 0; component && !loop && i < component->nodes.count; i++) {
        loop = find_loop(spawned_by(&component->nodes.items[i]), visits);
    }
    visits->items[own].is_open = false;
    return loop;
}

static void spawner_validate(const LtSpawner *self) {
    const char *name = self->type ? self->type : "";
    SCOPED_VEC Visits visits = {0};
    const Blueprint *loop = find_loop(name, &visits);
    if (loop) {
        lt_validate_error(&self->node, "type",
                          "the component '%s' would spawn itself without end; take out its spawner",
                          loop->name);
    } else if (!lt_node_can_spawn(name)) {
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
