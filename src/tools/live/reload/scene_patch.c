#include "tools/live/reload/scene_patch.h"

#include "runtime/nodes/level/door.h"
#include "runtime/world/events.h"
#include "runtime/world/hooks.h"
#include "runtime/world/node.h"
#include "runtime/world/spawn.h"
#include "tools/live/reload/blueprint_match.h"

#include <string.h>

// One scene, or one spawned instance of a component.
typedef struct {
    const Blueprint *old, *now;
    const uint32_t *match;
    LtRef *old_refs, *new_refs; // The live node for each of a blueprint's.
} Instance;

// Not on the stack, where a hook that crashes would lose them.
static struct {
    uint32_t *match;
    VEC(LtRef) old_refs, new_refs, edited;
} scratch;

static const Blueprint *owner_of(NodeIndex index) {
    return node_at(index) && details_at(index)->origin ? details_at(index)->origin->owner : NULL;
}

ScenePatches scene_patches_in_play(void) {
    ScenePatches patches = {0};
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    const Blueprint *last = NULL;
    for (NodeIndex index = 1; index < world->slots.count; index++) {
        const Blueprint *old = owner_of(index);
        if (old && old != last && g_hash_table_add(seen, (void *)old)) {
            vec_push(patches, (ScenePatch){old, NULL});
        }
        last = old;
    }
    return patches;
}

ScenePatches scene_patches_find(SceneIndex *scene_index, Problems *errors) {
    ScenePatches patches = scene_patches_in_play();
    VEC_EACH (patches, patch) {
        patch->now = scene_index_newest(scene_index, patch->old, errors);
    }
    vec_filter(patches, patch, patch->now != patch->old);
    return patches;
}

static bool names(const char *const *list, uint32_t count, const char *name) {
    for (uint32_t i = 0; i < count; i++) {
        if (list[i] == name) {
            return true;
        }
    }
    return false;
}

static void store_settings(void *part, const BlueprintNode *origin, const Type *type,
                           const LtRef *refs) {
    VEC_EACH (origin->settings, setting) {
        const LtField *field = setting_field(setting, type);
        if (field) {
            field_store(field, part, &setting->value, refs);
        }
    }
}

// A part as the file describes it. The caller frees it.
static char *as_written(const BlueprintNode *origin, const Type *type, const LtRef *refs) {
    char *part = g_memdup2(type->defaults, type->declaration->size);
    store_settings(part, origin, type, refs);
    return part;
}

// Each part of a vector is a value of its own, so that a changed x leaves the live y alone.
static bool patch_field(const LtField *field, char *live, const char *before, const char *after) {
    size_t start = field->capacity_ ? field->count_offset_ : field->offset_;
    size_t end = field->offset_ + (size_t)field->size_ * MAX(field->capacity_, 1);
    bool is_vector = field->type_ == LT_VALUE_VEC2 || field->type_ == LT_VALUE_VEC3;
    size_t unit = is_vector && !field->capacity_ ? sizeof(float) : end - start;
    bool changed = false;
    for (size_t at = start; at < end; at += unit) {
        if (memcmp(before + at, after + at, unit) != 0) {
            memcpy(live + at, after + at, unit);
            changed = true;
        }
    }
    return changed;
}

static bool patch_values(const Instance *instance, NodeIndex index, const BlueprintNode *before) {
    bool changed = false;
    for (uint32_t i = 0; i < part_count(index); i++) {
        const Part *part = part_at(index, i);
        const Type *type = part_type(part);
        g_autofree char *old = as_written(before, type, instance->old_refs);
        g_autofree char *now = as_written(details_at(index)->origin, type, instance->new_refs);
        if (i == 0 && lt_node_is(node_at(index), LtDoor)) {
            changed |= door_unfit(part_data(part), (const LtDoor *)old);
        }
        VEC_EACH (type->fields, field) {
            changed |= patch_field(field->info, part_data(part), old, now);
        }
    }
    return changed;
}

// The file's scripts come first, in its order; those that the game added stay behind them.
static void patch_scripts(const Instance *instance, NodeIndex index, const BlueprintNode *before) {
    const BlueprintNode *after = details_at(index)->origin;
    for (uint32_t i = part_count(index); i-- > 1;) {
        const char *name = part_type(part_at(index, i))->name;
        if (names(before->scripts.items, before->scripts.count, name) &&
            !names(after->scripts.items, after->scripts.count, name)) {
            node_remove_script(index, i);
        }
    }
    uint32_t place = 1;
    VEC_EACH (after->scripts, name) {
        const Type *script = type_by_name(*name);
        if (script && !node_part(index, script)) {
            store_settings(node_add_script(index, script), after, script, instance->new_refs);
        }
        for (uint32_t i = place; script && i < part_count(index); i++) {
            if (part_at(index, i)->type == script->id) {
                node_move_script(index, i, place++);
            }
        }
    }
}

static void patch_identity(LtNode *node, const BlueprintNode *before, const BlueprintNode *after) {
    if (before->name != after->name) {
        lt_node_set_name(node, after->name);
    }
    VEC_EACH (before->groups, group) {
        if (!names(after->groups.items, after->groups.count, *group)) {
            lt_group_remove(*group, node);
        }
    }
    VEC_EACH (after->groups, group) {
        if (!names(before->groups.items, before->groups.count, *group)) {
            lt_group_add(*group, node);
        }
    }
}

// A node that has been running as its base kind becomes its own, now that the code has that. It
// keeps what the game has changed. Scripts may point to its old struct, so that stays.
static void promote(const Instance *instance, NodeIndex index, const BlueprintNode *before) {
    const BlueprintNode *origin = details_at(index)->origin;
    const Type *base = part_type(&slot_at(index)->kind), *kind = spawn_kind(origin);
    if (kind->name != origin->kind || kind == base || base->lost_name) {
        return;
    }
    char *data = part_create(kind);
    store_settings(data, origin, kind, instance->new_refs);
    g_autofree char *written = as_written(before, base, instance->old_refs);
    VEC_EACH (base->fields, field) {
        if (type_is(kind, field->owner)) {
            patch_field(field->info, data, written, (const char *)node_at(index));
        }
    }
    events_drop_part(index, 0);
    slot_at(index)->kind = (Part){heap_offset_of(data), kind->id, STAGE_NEW};
    node_link_parts(index);
    vec_push(world->awaiting_setup, index);
}

static bool lacks_script(NodeIndex index) {
    VEC_EACH (details_at(index)->origin->scripts, name) {
        const Type *script = type_by_name(*name);
        if (script && !node_part(index, script)) {
            return true;
        }
    }
    return false;
}

static bool has_refs(const BlueprintNode *node) {
    return vec_find(node->settings, setting,
                    setting->value.kind == VALUE_NODE || setting->value.kind == VALUE_LIST) != NULL;
}

static bool has_new_parent(const Instance *instance, uint32_t i) {
    return instance->match[instance->now->nodes.items[i].parent] !=
           instance->old->nodes.items[instance->match[i]].parent;
}

// Makes the nodes that are new, and moves those that have another parent. What the game has
// destroyed stays gone.
static void patch_tree(const Instance *instance) {
    const BlueprintNode *nodes = instance->now->nodes.items;
    for (uint32_t i = 0; i < instance->now->nodes.count; i++) {
        uint32_t was = instance->match[i];
        LtNode *parent = i ? lt_ref_get(instance->new_refs[nodes[i].parent]) : NULL;
        if (was == NO_MATCH) {
            instance->new_refs[i] =
                lt_node_ref(parent ? node_at(spawn_bare(&nodes[i], parent->index_)) : NULL);
            continue;
        }
        instance->new_refs[i] = instance->old_refs[was];
        LtNode *node = lt_ref_get(instance->new_refs[i]);
        if (node) {
            details_to_change(node->index_)->origin = &nodes[i];
        }
        if (node && parent && has_new_parent(instance, i)) {
            lt_node_reparent(node, parent);
        }
    }
    for (uint32_t i = 0; i < instance->old->nodes.count; i++) {
        LtNode *node = lt_ref_get(instance->old_refs[i]);
        if (node && owner_of(node->index_) == instance->old) {
            lt_node_destroy(node);
        }
    }
}

static bool has_arrived(const Instance *instance, NodeIndex index) {
    uint32_t i = (uint32_t)(details_at(index)->origin - instance->now->nodes.items);
    return instance->match[i] == NO_MATCH || has_new_parent(instance, i);
}

// Tree order decides what is drawn on top, so the file's nodes take the file's order, in the places
// that they hold among their siblings. One that has just arrived goes before the next of them.
static void patch_order(const Instance *instance, NodeIndex parent, const NodeIndexes *wanted) {
    SCOPED_VEC NodeIndexes children = {0};
    uint32_t next = 0;
    for (NodeIndex child = slot_at(parent)->first_child; child; child = slot_at(child)->next) {
        const BlueprintNode *origin = details_at(child)->origin;
        bool is_files = owner_of(child) == instance->now && !slot_at(child)->dead &&
                        origin != instance->now->nodes.items &&
                        instance->new_refs[origin - instance->now->nodes.items].index == child;
        if (!is_files) {
            vec_push(children, child);
        }
        for (bool more = is_files && !has_arrived(instance, child); more; next++) {
            vec_push(children, wanted->items[next]);
            more = has_arrived(instance, wanted->items[next]);
        }
    }
    for (; next < wanted->count; next++) {
        vec_push(children, wanted->items[next]);
    }
    for (uint32_t i = 0; i < children.count; i++) {
        node_unlink(children.items[i]);
        node_link(children.items[i], parent);
    }
}

typedef struct {
    NodeIndexes nodes;
    uint32_t last_was;
    bool is_rearranged; // By the file. Otherwise an order that the game has made stays.
} Siblings;

static void free_siblings(void *siblings) {
    vec_free(((Siblings *)siblings)->nodes);
    g_free(siblings);
}

static void patch_orders(const Instance *instance) {
    g_autoptr(GHashTable) by_parent = g_hash_table_new_full(NULL, NULL, NULL, free_siblings);
    for (uint32_t i = 1; i < instance->now->nodes.count; i++) {
        const LtNode *node = lt_ref_get(instance->new_refs[i]);
        if (!node) {
            continue;
        }
        void *parent = GUINT_TO_POINTER(slot_of(node)->parent);
        Siblings *siblings = g_hash_table_lookup(by_parent, parent);
        if (!siblings) {
            g_hash_table_insert(by_parent, parent, siblings = g_new0(Siblings, 1));
        }
        vec_push(siblings->nodes, node->index_);
        siblings->is_rearranged |=
            has_arrived(instance, node->index_) || instance->match[i] < siblings->last_was;
        siblings->last_was = instance->match[i];
    }
    GHashTableIter each;
    void *parent = NULL, *value = NULL;
    g_hash_table_iter_init(&each, by_parent);
    while (g_hash_table_iter_next(&each, &parent, &value)) {
        const Siblings *siblings = value;
        if (siblings->is_rearranged) {
            patch_order(instance, GPOINTER_TO_UINT(parent), &siblings->nodes);
        }
    }
}

static void patch_instance(const Instance *instance) {
    scratch.edited.count = 0;
    patch_tree(instance);
    patch_orders(instance);
    for (uint32_t i = 0; i < instance->now->nodes.count; i++) {
        LtNode *node = lt_ref_get(instance->new_refs[i]);
        uint32_t was = instance->match[i];
        if (node && was == NO_MATCH) {
            spawn_apply(node->index_, instance->new_refs, false);
        } else if (node) {
            const BlueprintNode *before = &instance->old->nodes.items[was];
            const BlueprintNode *after = &instance->now->nodes.items[i];
            NodeIndex index = node->index_;
            promote(instance, index, before);
            if (has_refs(after) || !blueprint_nodes_agree(before, after) || lacks_script(index)) {
                patch_identity(node_at(index), before, after);
                patch_scripts(instance, index, before);
                if (patch_values(instance, index, before)) {
                    vec_push(scratch.edited, instance->new_refs[i]);
                }
            }
        }
    }
    VEC_EACH (scratch.edited, ref) {
        if (lt_ref_get(*ref)) {
            hooks_set_up_again(ref->index);
            node_reset_interpolation(ref->index);
        }
    }
}

// Other instances inside this one are passed over.
static void gather(const Instance *instance, NodeIndex top) {
    const Blueprint *old = instance->old;
    memset(instance->old_refs, 0, old->nodes.count * sizeof *instance->old_refs);
    for (NodeIndex each = top; each;) {
        ptrdiff_t place = owner_of(each) == old ? details_at(each)->origin - old->nodes.items : -1;
        if (place >= 0 && each != top && (place == 0 || instance->old_refs[place].index)) {
            each = node_after_children(each, top);
            continue;
        }
        if (place >= 0) {
            instance->old_refs[place] = lt_node_ref(node_at(each));
        }
        each = node_after(each, top);
    }
}

static void apply(const ScenePatch *patch) {
    const Blueprint *old = patch->old;
    g_free(scratch.match);
    scratch.match = blueprint_match(old, patch->now);
    vec_resize(scratch.old_refs, old->nodes.count);
    vec_resize(scratch.new_refs, patch->now->nodes.count);
    Instance instance = {old, patch->now, scratch.match, scratch.old_refs.items,
                         scratch.new_refs.items};
    world->scene = world->scene == old ? patch->now : world->scene;
    // Whole instances first, and then the pieces that the game has moved out of theirs.
    for (int pieces = 0; pieces < 2; pieces++) {
        for (NodeIndex top = 1, count = world->slots.count; top < count; top++) {
            if (owner_of(top) == old && !slot_at(top)->dead &&
                (pieces || details_at(top)->origin == old->nodes.items)) {
                gather(&instance, top);
                patch_instance(&instance);
            }
        }
    }
}

void scene_patches_apply(const ScenePatches *patches) {
    VEC_EACH (*patches, patch) {
        apply(patch);
    }
}
