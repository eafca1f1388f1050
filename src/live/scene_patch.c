#include "live/scene_patch.h"

#include "live/blueprint_match.h"
#include "world/events.h"
#include "world/hooks.h"
#include "world/node.h"
#include "world/spawn.h"

#include <string.h>

// One scene, or one spawned instance of a component.
typedef struct {
    const Blueprint *old, *now;
    const uint32_t *match;
    LtRef *old_refs, *new_refs; // The live node for each of a blueprint's.
} Instance;

static const Blueprint *owner_of(NodeIndex index) {
    return node_at(index) && slot_at(index)->origin ? slot_at(index)->origin->owner : NULL;
}

static ScenePatches list_in_play(void) {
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

ScenePatches scene_patches_find(Shelf *shelf, Problems *errors) {
    ScenePatches patches = list_in_play();
    VEC_EACH (patches, patch) {
        patch->now = shelf_newest(shelf, patch->old, errors);
    }
    vec_filter(patches, patch, patch->now != patch->old);
    return patches;
}

bool scene_patches_are_blocked(Shelf *shelf) {
    ScenePatches patches = list_in_play();
    vec_filter(patches, patch, shelf_is_broken(shelf, patch->old));
    bool any = patches.count;
    vec_free(patches);
    return any;
}

bool scene_patch_is_news(const ScenePatch *patch) {
    bool same = patch->old->nodes.count == patch->now->nodes.count;
    for (uint32_t i = 0; same && i < patch->old->nodes.count; i++) {
        const BlueprintNode *old = &patch->old->nodes.items[i], *now = &patch->now->nodes.items[i];
        same = old->parent == now->parent && blueprint_nodes_agree(old, now);
    }
    return !same;
}

static bool names(const char *const *list, uint32_t count, const char *name) {
    for (uint32_t i = 0; i < count; i++) {
        if (list[i] == name) {
            return true;
        }
    }
    return false;
}

// A part as the file describes it. The caller frees it.
static char *as_written(const BlueprintNode *origin, const Type *type, const LtRef *refs) {
    char *part = g_memdup2(type->defaults, type->declaration->size);
    VEC_EACH (origin->settings, setting) {
        const LtField *field = setting_field(setting, type);
        if (field) {
            field_store(field, part, &setting->value, refs);
        }
    }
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
        bool is_new = part->stage == STAGE_NEW && type->is_script;
        g_autofree char *old =
            as_written(is_new ? &(BlueprintNode){0} : before, type, instance->old_refs);
        g_autofree char *now = as_written(slot_at(index)->origin, type, instance->new_refs);
        VEC_EACH (type->fields, field) {
            changed |= patch_field(field->info, part->data, old, now);
        }
    }
    return changed;
}

// The file's scripts come first, in its order; those that the game added stay behind them.
static void patch_scripts(NodeIndex index, const BlueprintNode *before,
                          const BlueprintNode *after) {
    for (uint32_t i = part_count(index); i-- > 1;) {
        const char *name = part_type(part_at(index, i))->name;
        if (names(before->scripts.items, before->scripts.count, name) &&
            !names(after->scripts.items, after->scripts.count, name)) {
            node_remove_script(index, i);
        }
    }
    uint32_t place = 1;
    VEC_EACH (after->scripts, name) {
        const Type *script = types_find(types, *name);
        if (script && !node_part(index, script)) {
            node_add_script(index, script);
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
    patch_scripts(node->index_, before, after);
}

// A node that has been running as its base kind becomes its own, now that the code has that. It
// keeps what the game or the file has changed. Scripts may point to its old struct, so that stays.
static void promote(NodeIndex index) {
    const Type *base = part_type(&slot_at(index)->kind), *kind = spawn_kind(slot_at(index)->origin);
    if (kind->name != slot_at(index)->origin->kind || kind == base || base->lost_name) {
        return;
    }
    char *data = part_create(kind);
    VEC_EACH (base->fields, field) {
        if (type_is(kind, field->owner)) {
            patch_field(field->info, data, base->defaults, slot_at(index)->kind.data);
        }
    }
    events_drop_part(index, 0);
    slot_at(index)->kind = (Part){data, kind->id, STAGE_NEW};
    node_link_parts(index);
    vec_push(world->awaiting_setup, lt_node_ref(node_at(index)));
}

static bool has_refs(const BlueprintNode *node) {
    VEC_EACH (node->settings, setting) {
        if (setting->value.kind == VALUE_NODE || setting->value.kind == VALUE_LIST) {
            return true;
        }
    }
    return false;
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
            slot_of(node)->origin = &nodes[i];
            promote(node->index_);
            node = lt_ref_get(instance->new_refs[i]);
        }
        if (node && parent &&
            instance->match[nodes[i].parent] != instance->old->nodes.items[was].parent) {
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

// Tree order decides what is drawn on top, so the file's nodes take the file's order, in the places
// that they hold among their siblings.
static void patch_order(const Instance *instance, NodeIndex parent, NodeIndexes *wanted) {
    NodeIndexes children = {0};
    bool changed = false;
    uint32_t next = 0;
    for (NodeIndex child = slot_at(parent)->first_child; child; child = slot_at(child)->next) {
        const BlueprintNode *origin = slot_at(child)->origin;
        bool is_files = owner_of(child) == instance->now && !slot_at(child)->dead &&
                        instance->new_refs[origin - instance->now->nodes.items].index == child;
        vec_push(children, is_files ? wanted->items[next++] : child);
        changed |= children.items[children.count - 1] != child;
    }
    for (uint32_t i = 0; changed && i < children.count; i++) {
        node_unlink(children.items[i]);
        node_link(children.items[i], parent);
    }
    vec_free(children);
}

static void free_indexes(void *list) {
    vec_free(*(NodeIndexes *)list);
    g_free(list);
}

static void patch_orders(const Instance *instance) {
    g_autoptr(GHashTable) by_parent = g_hash_table_new_full(NULL, NULL, NULL, free_indexes);
    for (uint32_t i = 0; i < instance->now->nodes.count; i++) {
        const LtNode *node = lt_ref_get(instance->new_refs[i]);
        void *parent = GUINT_TO_POINTER(node ? slot_of(node)->parent : 0);
        if (parent && !g_hash_table_contains(by_parent, parent)) {
            g_hash_table_insert(by_parent, parent, g_new0(NodeIndexes, 1));
        }
        if (parent) {
            NodeIndexes *list = g_hash_table_lookup(by_parent, parent);
            vec_push(*list, node->index_);
        }
    }
    GHashTableIter each;
    void *parent = NULL, *list = NULL;
    g_hash_table_iter_init(&each, by_parent);
    while (g_hash_table_iter_next(&each, &parent, &list)) {
        if (((NodeIndexes *)list)->count > 1) {
            patch_order(instance, GPOINTER_TO_UINT(parent), list);
        }
    }
}

static void patch_instance(const Instance *instance) {
    VEC(LtRef) edited = {0};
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
            if (has_refs(after) || !blueprint_nodes_agree(before, after)) {
                patch_identity(node, before, after);
                if (patch_values(instance, node->index_, before)) {
                    vec_push(edited, instance->new_refs[i]);
                }
            }
        }
    }
    VEC_EACH (edited, ref) {
        if (lt_ref_get(*ref)) {
            hooks_set_up_again(ref->index);
            node_settle(ref->index);
        }
    }
    vec_free(edited);
}

static void apply(const ScenePatch *patch) {
    const Blueprint *old = patch->old;
    g_autofree uint32_t *match = blueprint_match(old, patch->now);
    g_autofree LtRef *old_refs = g_new(LtRef, old->nodes.count);
    g_autofree LtRef *new_refs = g_new(LtRef, patch->now->nodes.count);
    world->scene = world->scene == old ? patch->now : world->scene;
    for (NodeIndex top = 1, count = world->slots.count; top < count; top++) {
        if (!node_at(top) || slot_at(top)->dead || slot_at(top)->origin != old->nodes.items) {
            continue;
        }
        memset(old_refs, 0, old->nodes.count * sizeof *old_refs);
        for (NodeIndex each = top; each;) {
            bool is_own = owner_of(each) == old;
            if (is_own && each != top && slot_at(each)->origin == old->nodes.items) {
                each = node_after_children(each, top); // Another instance.
                continue;
            }
            if (is_own) {
                old_refs[slot_at(each)->origin - old->nodes.items] = lt_node_ref(node_at(each));
            }
            each = node_after(each, top);
        }
        patch_instance(&(Instance){old, patch->now, match, old_refs, new_refs});
    }
}

void scene_patches_apply(void *patches) {
    VEC_EACH (*(ScenePatches *)patches, patch) {
        apply(patch);
    }
}
