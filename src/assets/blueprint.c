#include "assets/blueprint.h"

#include <stdlib.h>

BlueprintSource blueprint_source;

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
    const BlueprintSource *source = &blueprint_source;
    return source->scene ? source->scene(source->user, name, from, to_play) : NULL;
}

const Blueprint *blueprint_of_component(const char *name) {
    const BlueprintSource *source = &blueprint_source;
    return source->component ? source->component(source->user, name) : NULL;
}

bool blueprint_has_scene(const char *name, const Blueprint *from) {
    const BlueprintSource *source = &blueprint_source;
    return source->has_scene && source->has_scene(source->user, name, from);
}

bool blueprint_has_component(const char *name) {
    const BlueprintSource *source = &blueprint_source;
    return source->has_component && source->has_component(source->user, name);
}
