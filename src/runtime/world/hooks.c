#include "runtime/world/hooks.h"

#include "runtime/world/node.h"
#include "runtime/world/node_changes.h"
#include "runtime/world/node_table.h"
#include "runtime/world/part_list.h"

// Nodes that `ready` spawns are readied in the same step, for this many generations.
enum { READY_ROUNDS = 64 };

const void *volatile hook_self;

void calls_add(HookCalls *calls, NodeIndex index, Hook hook, Stage stage, uint32_t subject) {
    const Type *kind = part_type(part_at(index, 0));
    for (uint32_t i = 0; i < part_count(index); i++) {
        const Part *part = part_at(index, i);
        const Type *type = part_type(part);
        for (int level = 0; part->stage == stage && level < type->hooks[hook].count; level++) {
            vec_push(*calls, (HookCall){type->hooks[hook].fns[level], part->data, index,
                                        i ? script_order(type, kind, hook) : kind->order,
                                        calls->count, subject});
        }
    }
}

int calls_compare(const HookCall *a, const HookCall *b) {
    return a->order != b->order ? COMPARE(a->order, b->order) : node_compare(a->node, b->node);
}

static int compare_calls(const void *left, const void *right) {
    const HookCall *a = left, *b = right;
    return calls_compare(a, b) ?: COMPARE(a->sequence, b->sequence);
}

void hooks_run_on(Part part, Hook hook) {
    const Type *type = part_type(&part);
    for (int level = 0; level < type->hooks[hook].count; level++) {
        node_hand_out(lt_node(part.data)->index_);
        HookFn fn = type->hooks[hook].fns[level];
        HOOK_CALL(part.data, fn, ((void (*)(void *))fn)(part.data));
    }
}

void hooks_run(NodeIndex index, Hook hook) {
    for (uint32_t i = 0; i < part_count(index); i++) {
        hooks_run_on(*part_at(index, i), hook);
    }
}

void hooks_set_up_new(void) {
    // A hook may spawn, so the list grows and moves as it is read.
    for (uint32_t next = 0; next < world->awaiting_setup.count; next++) {
        LtRef ref = world->awaiting_setup.items[next];
        for (uint32_t i = 0; lt_ref_get(ref) && i < part_count(ref.index); i++) {
            if (part_at(ref.index, i)->stage == STAGE_NEW) {
                hooks_run_on(*part_at(ref.index, i), HOOK_SETUP);
                part_at(ref.index, i)->stage = STAGE_SET_UP;
            }
        }
        if (lt_ref_get(ref) && slot_at(ref.index)->kind.stage == STAGE_SET_UP) {
            node_reset_interpolation(ref.index);
        }
    }
    if (world->awaiting_ready.count) {
        vec_push_all(world->awaiting_ready, world->awaiting_setup);
    } else if (world->awaiting_setup.count) { // A whole scene's list is large, and needs no copy.
        Refs empty = world->awaiting_ready;
        world->awaiting_ready = world->awaiting_setup;
        world->awaiting_setup = empty;
    }
    world->awaiting_setup.count = 0;
}

void hooks_set_up_again(NodeIndex index) {
    for (uint32_t i = 0; i < part_count(index); i++) {
        if (part_at(index, i)->stage != STAGE_NEW) {
            hooks_run_on(*part_at(index, i), HOOK_SETUP);
        }
    }
}

// Gives whether the node itself is new, and not only a script on it.
static bool make_ready(NodeIndex index, HookCalls *calls) {
    bool is_new = slot_at(index)->kind.stage == STAGE_SET_UP;
    calls_add(calls, index, HOOK_READY, STAGE_SET_UP, 0);
    for (uint32_t i = 0; i < part_count(index); i++) {
        if (part_at(index, i)->stage != STAGE_READY) {
            part_at(index, i)->stage = STAGE_READY;
            part_lists_add_ready(index, i);
        }
    }
    return is_new;
}

static void ready_one_round(void) {
    static HookCalls calls;
    calls.count = 0;
    vec_filter(world->awaiting_ready, ref, lt_ref_get(*ref) && make_ready(ref->index, &calls));
    vec_sort(calls, compare_calls);
    VEC_EACH (calls, call) {
        if (!slot_at(call->node)->dead) {
            node_hand_out(call->node);
            HOOK_CALL(call->self, call->fn, ((void (*)(void *))call->fn)(call->self));
        }
    }
    VEC_EACH (world->awaiting_ready, ref) {
        node_reset_interpolation(ref->index);
    }
    world->awaiting_ready.count = 0;
}

void hooks_ready_new(void) {
    hooks_set_up_new();
    for (int round = 0; round < READY_ROUNDS && world->awaiting_ready.count; round++) {
        ready_one_round();
        hooks_set_up_new();
    }
}

void hooks_update(void) {
    const Members *updates = part_list_of_updates();
    const World *own = world;
    bool is_observed = observer != NULL;
    Type *const *by_id = types_current()->by_id.items;
    node_table_catch_up();
    for (const Member *each = updates->items, *end = each ? each + updates->count : NULL;
         each != end; each++) {
        if (end - each > LOOK_AHEAD) {
            __builtin_prefetch(each[LOOK_AHEAD].self);
            node_table_prefetch(each[LOOK_AHEAD].node, sizeof(LtVec3));
        }
        // The node table is the quicker to ask, unless a hook has had it taken of another world.
        bool is_dead = own->dying.count &&
                       (node_table.of == own ? node_table.marks.items[each->node] & NODE_MARK_DEAD
                                             : slot_at(each->node)->dead);
        if (!is_dead) {
            HookFn update = by_id[each->type]->hooks[HOOK_UPDATE].fns[each->level];
            if (node_changes_are_wanted) {
                node_changes_between_hooks(each->node);
            }
            if (__builtin_expect(is_observed, 0)) {
                HOOK_CALL(each->self, update,
                          ((void (*)(void *, float))update)(each->self, STEP_SECONDS));
                continue;
            }
            hook_self = each->self;
            ((void (*)(void *, float))update)(each->self, STEP_SECONDS);
        }
    }
    hook_self = NULL;
}
