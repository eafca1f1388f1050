// Adding and setting nodes that no scene file writes.
#include "tools/scene/compile/compile_map.h"

#include "runtime/world/spawn.h"

#include <string.h>

const Setting *map_setting(const BlueprintNode *node, const char *field) {
    for (uint32_t i = node->settings.count; i-- > 0;) {
        const Setting *setting = &node->settings.items[i];
        if (setting->built_in && strcmp(setting->field, field) == 0) {
            return setting;
        }
    }
    return NULL;
}

Value map_value(const BlueprintNode *node, const char *field) {
    const Setting *setting = map_setting(node, field);
    const Type *kind = spawn_kind(node);
    return setting ? setting->value
                   : field_load(type_field(kind, field, true)->info, kind->defaults, 0);
}

void map_set(Compiler *compiler, uint32_t index, const char *field, Value value) {
    BlueprintNode *node = &compiler->blueprint->nodes.items[index];
    vec_push(node->settings, (Setting){NULL, text_intern(field), true, value, node->place});
}

uint32_t map_add_node(Compiler *compiler, const DocNode *written, const char *name,
                      uint32_t parent) {
    uint32_t index = compiler->add_node(compiler, written, parent);
    for (uint32_t i = index; index != NO_NODE && i < compiler->namings.count; i++) {
        compiler->namings.items[i].is_from_map = true;
    }
    if (index != NO_NODE && name) {
        compiler->blueprint->nodes.items[index].name = text_intern(name);
    }
    return index;
}

// A game's type may have taken a built-in one's name.
static const char *name_in_scenes(const char *c_name) {
    const Type *type = type_by_name(c_name);
    return type_by_name(type->name) == type ? type->name : type->c_name;
}

uint32_t map_add_built_in(Compiler *compiler, const char *kind, const char *name, Place place,
                          uint32_t parent) {
    uint32_t index = map_add_node(compiler, &(DocNode){.place = place}, name, parent);
    if (index != NO_NODE) {
        compiler->blueprint->nodes.items[index].kind = name_in_scenes(kind);
    }
    return index;
}

void map_set_script(Compiler *compiler, uint32_t index, const char *script, const char *field,
                    Value value) {
    BlueprintNode *node = &compiler->blueprint->nodes.items[index];
    script = name_in_scenes(script);
    if (!vec_find(node->scripts, name, *name == script)) {
        vec_push(node->scripts, script);
    }
    vec_push(node->settings, (Setting){script, text_intern(field), true, value, node->place});
}

void map_place(Compiler *compiler, uint32_t index, const TmxItem *item) {
    map_set(compiler, index, "position", map_vector(item->position));
    if (memcmp(&item->color, &LT_WHITE, sizeof item->color) != 0) {
        map_set(compiler, index, "color", (Value){VALUE_COLOR, .color = item->color});
    }
    if (!item->visible) {
        map_set(compiler, index, "visible", (Value){VALUE_BOOL, .boolean = false});
    }
}
