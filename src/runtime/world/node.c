#include "runtime/world/node.h"

#include "runtime/base/heap.h"
#include "runtime/base/log.h"
#include "runtime/world/events.h"
#include "runtime/world/groups.h"
#include "runtime/world/hooks.h"
#include "runtime/world/names.h"
#include "runtime/world/node_changes.h"
#include "runtime/world/node_table.h"
#include "runtime/world/observer.h"
#include "runtime/world/part_list.h"

#include <assert.h>
#include <string.h>

static void link_last(NodeIndex index, NodeIndex parent) {
    NodeSlot *slot = slot_at(index), *above = slot_at(parent);
    assert(index && index != parent && !slot->parent);
    slot->parent = parent;
    slot->previous = above->last_child;
    slot->next = 0;
    slot->ordinal = slot_at(slot->previous)->ordinal + 1;
    *(above->last_child ? &slot_at(above->last_child)->next : &above->first_child) = index;
    above->last_child = index;
    // Once the numbers have run out, they start again from the first child.
    for (NodeIndex each = slot->ordinal ? 0 : above->first_child; each;
         each = slot_at(each)->next) {
        slot_at(each)->ordinal = slot_at(slot_at(each)->previous)->ordinal + 1;
    }
}

static void cut_out(NodeIndex index) {
    NodeSlot *slot = slot_at(index), *above = slot_at(slot->parent);
    if (slot->parent) {
        *(slot->previous ? &slot_at(slot->previous)->next : &above->first_child) = slot->next;
        *(slot->next ? &slot_at(slot->next)->previous : &above->last_child) = slot->previous;
        slot->parent = slot->previous = slot->next = 0;
    }
}

void node_link(NodeIndex index, NodeIndex parent) {
    assert(node_at(parent));
    link_last(index, parent);
    tree_revision++;
}

void node_unlink(NodeIndex index) {
    cut_out(index);
    tree_revision++;
}

void *part_create(const Type *type) {
    const LtTypeDeclaration *declaration = type->declaration;
    void *data = memcpy(heap_alloc(declaration->size, declaration->alignment), type->defaults,
                        declaration->size);
    if (observer && observer->part_made) {
        observer->part_made(observer->user, data, declaration->size);
    }
    return data;
}

static void await_setup(NodeIndex index) {
    uint32_t count = world->awaiting_setup.count;
    if (!count || world->awaiting_setup.items[count - 1] != index) {
        vec_push(world->awaiting_setup, index);
    }
    uint32_t newest = part_count(index) - 1;
    node_watch_for(index, part_type(part_at(index, newest)));
    part_lists_add(index, newest);
    node_changes_add_part(index, part_data(part_at(index, newest)));
}

NodeIndex node_create(NodeIndex parent, const Type *kind) {
    NodeIndex index = world->first_free;
    if (index) {
        assert(slot_at(index)->dead && !node_at(index));
        world->first_free = slot_at(index)->next;
    } else {
        index = slots_add();
    }
    LtNode *node = part_create(kind);
    node->self_ = node;
    node->index_ = index;
    NodeSlot *slot = slot_at(index);
    *slot = (NodeSlot){.kind = {heap_offset_of(node), kind->id, STAGE_NEW},
                       .generation = slot->generation + 1};
    if (parent) {
        link_last(index, parent);
        node_watch(parent);
    } else {
        world->root = index;
    }
    node_table_note(index);
    names_add(index);
    await_setup(index);
    return index;
}

void *node_add_script(NodeIndex index, const Type *script) {
    LtScript *data = part_create(script);
    data->node = node_at(index);
    slot_add_script(index, (Part){.at = heap_offset_of(data), .type = script->id});
    if (script->is_collider) {
        node_table_note(index);
    }
    await_setup(index);
    return data;
}

void node_link_parts(NodeIndex index) {
    LtNode *node = node_at(index);
    node->self_ = node;
    node->index_ = index;
    EACH_SCRIPT (index, script) {
        ((LtScript *)part_data(script))->node = node;
    }
    tree_revision++;
}

void node_move_script(NodeIndex index, uint32_t from, uint32_t to) {
    while (from != to) {
        uint32_t next = from < to ? from + 1 : from - 1;
        Part moved = *part_at(index, from);
        *part_at(index, from) = *part_at(index, next);
        *part_at(index, next) = moved;
        events_swap_parts(index, from, next);
        from = next;
    }
    tree_revision++;
}

void node_remove_script(NodeIndex index, uint32_t part) {
    assert(part > 0 && part < part_count(index)); // The first part is the kind.
    hooks_run_on(*part_at(index, part), HOOK_DESTROY);
    uint32_t last = part_count(index) - 1;
    node_move_script(index, part, last);
    events_drop_part(index, last);
    heap_free(part_data(part_at(index, last)));
    slot_at(index)->script_count--;
}

void node_kill(NodeIndex index) {
    for (NodeIndex each = index; each; each = node_after(each, index)) {
        if (!slot_at(each)->dead) {
            if (observer && observer->node_killed) {
                observer->node_killed(observer->user, each);
            }
            slot_at(each)->dead = true;
            world->has_stale_listeners |= slot_at(each)->listens;
            node_table_note(each);
            groups_discount(each);
            vec_push(world->dying, each);
        }
    }
}

void node_kill_unborn(NodeIndex index) {
    uint32_t first = world->dying.count;
    node_kill(index);
    for (uint32_t i = first; i < world->dying.count; i++) {
        slot_at(world->dying.items[i])->stillborn = true;
    }
}

bool node_is_kept(NodeIndex index) {
    bool kept = slot_at(index)->kept;
    for (uint32_t i = 0; i < part_count(index); i++) {
        kept |= part_type(part_at(index, i))->keep_on_reset;
    }
    return kept;
}

static void forget_dead(NodeIndexes *list) {
    VEC_EACH (*list, index) {
        *index = slot_at(*index)->dead ? 0 : *index;
    }
}

void nodes_free_dead(void) {
    if (world->dying.count) {
        part_lists_drop_dying();
        names_forget();
        forget_dead(&world->awaiting_setup);
        forget_dead(&world->awaiting_ready);
    }
    VEC_EACH (world->dying, index) {
        cut_out(*index);
    }
    VEC_EACH (world->dying, index) {
        NodeSlot *slot = slot_at(*index);
        assert(slot->dead && slot->kind.at && !slot->parent);
        groups_forget(*index);
        for (uint32_t part = 0; part < part_count(*index); part++) {
            heap_free(part_data(part_at(*index, part)));
        }
        details_clear(*index);
        *slot = (NodeSlot){.generation = slot->generation, .next = world->first_free, .dead = true};
        node_table_note(*index);
        world->first_free = *index;
        if (world->root == *index) {
            world->root = 0;
        }
    }
    world->dying.count = 0;
}

void lt_node_destroy(LtNode *node) {
    if (!node || !world_may_change("lt_node_destroy")) {
        return;
    }
    if (node->index_ == world->root) {
        log_warn_once("the root cannot be destroyed; use lt_scene_change or lt_quit");
    } else {
        node_kill(node->index_);
    }
}

bool lt_node_reparent(LtNode *node, LtNode *parent) {
    NodeIndex above = parent ? parent->index_ : world->root;
    if (!node || slot_of(node)->dead || slot_at(above)->dead ||
        node_is_within(above, node->index_) || !world_may_change("lt_node_reparent")) {
        return false;
    }
    node_unlink(node->index_);
    node_link(node->index_, above);
    node_watch(above);
    node_reset_interpolation(node->index_);
    return true;
}

void *lt_node_add_script_named(LtNode *node, const char *script) {
    const Type *type = type_by_name(script);
    if (!node || !world_may_change("lt_node_add_script")) {
        return NULL;
    }
    if (!type || !type->is_script) {
        log_warn_once("there is no script %s; declare it with LT_SCRIPT", script);
        return NULL;
    }
    if (node_part(node->index_, type)) {
        log_warn_once("'%s' has the script %s already; a node takes each script once",
                      lt_node_name(node), script);
        return NULL;
    }
    return node_add_script(node->index_, type);
}

void lt_node_set_name(LtNode *node, const char *name) {
    if (node && world_may_change("lt_node_set_name")) {
        const char *old = details_of(node)->name;
        size_t size = name ? strlen(name) + 1 : 0;
        names_remove(node->index_);
        names_add(node->index_);
        details_to_change(node->index_)->name =
            name ? memcpy(heap_alloc(size, 1), name, size) : NULL;
        heap_free(heap_contains(old) ? (char *)old : NULL);
    }
}
