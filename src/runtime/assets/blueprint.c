#include "runtime/assets/blueprint.h"

#include "runtime/base/host.h"

#include <stdlib.h>

void blueprint_free(Blueprint *blueprint) {
    if (!blueprint) {
        return;
    }
    VEC_EACH (blueprint->nodes, node) {
        VEC_EACH (node->settings, setting) {
            value_free(&setting->value);
        }
        vec_free(node->settings);
        vec_free(node->scripts);
        vec_free(node->groups);
    }
    vec_free(blueprint->nodes);
    free(blueprint);
}

const Blueprint *blueprint_of_scene(const char *name, const Blueprint *from, bool to_play) {
    return host->scene ? host->scene(host->user, name, from, to_play) : NULL;
}

const Blueprint *blueprint_of_component(const char *name) {
    return host->component ? host->component(host->user, name) : NULL;
}

bool blueprint_has_scene(const char *name, const Blueprint *from) {
    return host->has_scene && host->has_scene(host->user, name, from);
}

bool blueprint_has_component(const char *name) {
    return host->has_component && host->has_component(host->user, name);
}
