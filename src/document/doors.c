#include "document/doors.h"

#include "world/spawn.h"

#include <string.h>

bool doors_is_door(const BlueprintNode *node) {
    return type_is(spawn_kind(node), types_find(types, "LtDoor"));
}

const BlueprintNode *doors_find(const Blueprint *scene, const char *name, Nearest *nearest) {
    VEC_EACH (scene->nodes, node) {
        if (!doors_is_door(node)) {
            continue;
        }
        const char *own = node->name ? node->name : node->kind;
        if (strcmp(own, name) == 0) {
            return node;
        }
        if (nearest) {
            nearest_offer(nearest, own);
        }
    }
    return NULL;
}

const char *doors_text(const BlueprintNode *door, const char *field) {
    const Type *kind = spawn_kind(door);
    const LtField *info = type_field(kind, field, true)->info;
    const char *text = field_load(info, kind->defaults, 0).text;
    VEC_EACH (door->settings, setting) {
        text = setting_field(setting, kind) == info ? setting->value.text : text;
    }
    return text;
}
