#include "runtime/world/spawn.h"

#include "runtime/base/log.h"
#include "runtime/world/node.h"

static const Type *kind_named(const char *name) {
    const Type *type = name ? type_by_name(name) : NULL;
    return type && !type->is_script ? type : NULL;
}

const Type *spawn_kind(const BlueprintNode *origin) {
    const Type *kind = kind_named(origin->kind);
    kind = kind ? kind : kind_named(origin->base_kind);
    return kind ? kind : kind_named("Node");
}

NodeIndex spawn_bare(const BlueprintNode *origin, NodeIndex parent) {
    NodeIndex index = node_create(parent, spawn_kind(origin));
    *details_to_change(index) = (NodeDetails){.name = origin->name, .origin = origin};
    VEC_EACH (origin->scripts, name) {
        const Type *script = type_by_name(*name);
        if (script && script->is_script) {
            node_add_script(index, script);
        }
    }
    VEC_EACH (origin->groups, group) {
        lt_group_add(*group, node_at(index));
    }
    return index;
}

const LtField *setting_field(const Setting *setting, const Type *type) {
    bool is_for_type = type->is_script ? setting->script == type->name : !setting->script;
    const Field *field = is_for_type ? type_field(type, setting->field, setting->built_in) : NULL;
    return field ? field->info : NULL;
}

static bool has_stale_ref(const LtField *field, const void *object) {
    const LtRef *refs = (const LtRef *)((const char *)object + field->offset_);
    for (uint32_t i = 0; field->type_ == LT_VALUE_REF && i < field_count(field, object); i++) {
        if (refs[i].index && !lt_ref_get(refs[i])) {
            return true;
        }
    }
    return false;
}

void spawn_apply(NodeIndex index, const LtRef *refs, bool only_stale_refs) {
    VEC_EACH (details_at(index)->origin->settings, setting) {
        for (uint32_t i = 0; i < part_count(index); i++) {
            const Part *part = part_at(index, i);
            const LtField *field = setting_field(setting, part_type(part));
            if (field && (!only_stale_refs || has_stale_ref(field, part_data(part)))) {
                field_store(field, part_data(part), &setting->value, refs);
            }
        }
    }
}

NodeIndex spawn_blueprint(const Blueprint *blueprint, NodeIndex parent) {
    static VEC(LtRef) refs;
    refs.count = 0;
    VEC_EACH (blueprint->nodes, origin) {
        NodeIndex above = refs.count ? refs.items[origin->parent].index : parent;
        vec_push(refs, lt_node_ref(node_at(spawn_bare(origin, above))));
    }
    VEC_EACH (refs, ref) {
        spawn_apply(ref->index, refs.items, false);
    }
    return refs.count ? refs.items[0].index : 0;
}

static NodeIndex spawn_named(NodeIndex parent, const char *name) {
    const Type *kind = kind_named(name);
    if (kind && blueprint_has_component(name)) {
        log_warn_once("'%s' is both a kind and a component, and lt_node_spawn makes the bare kind; "
                      "rename the component's file to spawn that",
                      name);
    } else if (!kind && blueprint_has_component(name)) {
        const Blueprint *component = blueprint_of_component(name);
        return component ? spawn_blueprint(component, parent) : 0;
    }
    kind = kind ? kind : type_as_written(name);
    if (kind && !kind->is_script) {
        return node_create(parent, kind);
    }
    Nearest nearest = {.wanted = name};
    log_warn_once("cannot spawn '%s', which is no kind or component; %s", name,
                  types_suggest(&nearest, false, "`lathe catalog` lists them"));
    return 0;
}

bool lt_node_can_spawn(const char *kind) {
    const Type *type = kind ? type_as_written(kind) : NULL;
    return (type && !type->is_script) || (kind && blueprint_has_component(kind));
}

LtNode *lt_node_spawn(LtNode *parent, const char *kind) {
    if (!world_may_change("lt_node_spawn")) {
        return NULL;
    }
    NodeIndex above = parent ? parent->index_ : world->root;
    NodeIndex index = spawn_named(above, kind ? kind : "");
    if (index && slot_at(above)->dead) {
        node_kill_unborn(index); // It goes with its parent, but the caller can still set fields.
    }
    return node_at(index);
}

const char *spawn_text(const BlueprintNode *node, const Type *type, const LtField *field) {
    const char *text = field_load(field, type->defaults, 0).text;
    VEC_EACH (node->settings, setting) {
        text = setting_field(setting, type) == field ? setting->value.text : text;
    }
    return text;
}

LtNode *lt_node_spawn_literal_(LtNode *parent, const char *kind) {
    return lt_node_spawn(parent, kind);
}

bool lt_node_can_spawn_literal_(const char *kind) {
    return lt_node_can_spawn(kind);
}

void *lt_node_add_script_named_literal_(LtNode *node, const char *script) {
    return lt_node_add_script_named(node, script);
}
