#include "runtime/world/hooks.h"

#include "runtime/world/node.h"
#include "runtime/world/node_changes.h"
#include "runtime/world/node_table.h"
#include "runtime/world/part_list.h"

// Nodes that `ready` spawns are readied in the same step, for this many generations.
enum { READY_ROUNDS = 64 };

typedef void UpdateFn(void *self, float seconds);

const void *volatile hook_self;

void calls_add(HookCalls *calls, NodeIndex index, Hook hook, Stage stage, uint32_t subject) {
    const Type *kind = part_type(part_at(index, 0));
    for (uint32_t i = 0; i < part_count(index); i++) {
        const Part *part = part_at(index, i);
        const Type *type = part_type(part);
        for (int level = 0; part->stage == stage && level < type->hooks[hook].count; level++) {
            vec_push(*calls, (HookCall){type->hooks[hook].fns[level], part_data(part), index,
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
        node_hand_out(lt_node(part_data(&part))->index_);
        HookFn fn = type->hooks[hook].fns[level];
        HOOK_CALL(part_data(&part), fn, ((void (*)(void *))fn)(part_data(&part)));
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
        NodeIndex index = world->awaiting_setup.items[next];
        for (uint32_t i = 0; node_is_alive(index) && i < part_count(index); i++) {
            if (part_at(index, i)->stage == STAGE_NEW) {
                hooks_run_on(*part_at(index, i), HOOK_SETUP);
                part_at(index, i)->stage = STAGE_SET_UP;
            }
        }
        if (node_is_alive(index) && slot_at(index)->kind.stage == STAGE_SET_UP) {
            node_reset_interpolation(index);
        }
    }
    if (world->awaiting_ready.count) {
        vec_push_all(world->awaiting_ready, world->awaiting_setup);
    } else if (world->awaiting_setup.count) { // A whole scene's list is large, and needs no copy.
        NodeIndexes empty = world->awaiting_ready;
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
    vec_filter(world->awaiting_ready, index, node_is_alive(*index) && make_ready(*index, &calls));
    vec_sort(calls, compare_calls);
    VEC_EACH (calls, call) {
        if (!slot_at(call->node)->dead) {
            node_hand_out(call->node);
            HOOK_CALL(call->self, call->fn, ((void (*)(void *))call->fn)(call->self));
        }
    }
    VEC_EACH (world->awaiting_ready, index) {
        node_reset_interpolation(*index);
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

static UpdateFn *update_of(const Member *member) {
    return (UpdateFn *)types_current()
        ->by_id.items[member->type]
        ->hooks[HOOK_UPDATE]
        .fns[member->level];
}

static void update_with_checks(const Member *member) {
    // The node table is the quicker to ask, unless a hook has had it taken of another world.
    if (node_table.of == world ? node_table.marks.items[member->node] & NODE_MARK_DEAD
                               : slot_at(member->node)->dead) {
        return;
    }
    if (node_changes_are_wanted) {
        node_changes_between_hooks(member->node);
    }
    UpdateFn *update = update_of(member);
    HOOK_CALL(member_self(member), update, update(member_self(member), STEP_SECONDS));
}

// Asks for a part well before its turn, and then for the node that it names.
__attribute__((always_inline)) static inline void look_ahead(const char *heap, const Member *each,
                                                             const Member *end) {
    if (__builtin_expect(end - each > LOOK_AHEAD, 1)) {
        __builtin_prefetch(heap + each[LOOK_AHEAD].self);
        __builtin_prefetch(&lt_node(heap + each[LOOK_AHEAD / 2].self)->position);
    }
}

// Calls one function for as long as nothing needs checking. Gives the member that it stopped at.
__attribute__((noinline)) static const Member *update_alike(const Member *each, const Member *end) {
    UpdateFn *update = update_of(each);
    const uint32_t hook = each->hook;
    const uint32_t *dying = &world->dying.count;
    char *heap = heap_base;
    do {
        look_ahead(heap, each, end);
        hook_self = heap + each->self;
        update(heap + each->self, STEP_SECONDS);
        each++;
    } while (each != end && !((each->hook ^ hook) | *dying | node_changes_are_wanted));
    return each;
}

void hooks_update(void) {
    const Members *updates = part_list_of_updates();
    node_table_catch_up();
    for (const Member *each = updates->items, *end = vec_from(*updates, updates->count);
         each != end;) {
        if (!world->dying.count && !node_changes_are_wanted && !observer) {
            each = update_alike(each, end);
            continue;
        }
        look_ahead(heap_base, each, end);
        update_with_checks(each++);
    }
    hook_self = NULL;
}
