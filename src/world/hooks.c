#include "world/hooks.h"

#include "world/node.h"

// Nodes that `ready` spawns are readied in the same step, for this many generations.
enum { READY_ROUNDS = 64 };

const void *volatile hook_self;

// These follow from the world, and are worked out again when it has changed.
static struct {
    uint64_t revision;
    VEC(uint32_t) of;
} ranks;

typedef struct {
    void (*fn)(void *self, float dt);
    void *self;
    NodeIndex node;
} Update;

static struct {
    uint64_t revision;
    VEC(Update) list;
} updates;

uint32_t node_rank(NodeIndex index) {
    if (ranks.revision != tree_revision) {
        ranks.revision = tree_revision;
        vec_resize(ranks.of, world->slots.count);
        uint32_t rank = 0;
        for (NodeIndex each = world->root; each; each = node_after(each, 0)) {
            ranks.of.items[each] = rank++;
        }
    }
    return ranks.of.items[index];
}

int script_order(const Type *script, const Type *kind, Hook hook) {
    bool too_soon = script->order < kind->order && kind->hooks[hook].count;
    return script->order == 0 || too_soon ? kind->order : script->order;
}

void calls_add(Calls *calls, NodeIndex index, Hook hook, Stage stage, uint32_t subject) {
    const Type *kind = part_type(part_at(index, 0));
    for (uint32_t i = 0; i < part_count(index); i++) {
        const Part *part = part_at(index, i);
        const Type *type = part_type(part);
        for (int level = 0; part->stage == stage && level < type->hooks[hook].count; level++) {
            vec_push(*calls, (Call){type->hooks[hook].fns[level], part->data, index,
                                    i ? script_order(type, kind, hook) : kind->order,
                                    node_rank(index), calls->count, subject});
        }
    }
}

static int compare_calls(const void *left, const void *right) {
    const Call *a = left, *b = right;
    return a->order != b->order ? COMPARE(a->order, b->order)
           : a->rank != b->rank ? COMPARE(a->rank, b->rank)
                                : COMPARE(a->sequence, b->sequence);
}

void calls_sort(Calls *calls) {
    vec_sort(*calls, compare_calls);
}

void hooks_run_on(Part part, Hook hook) {
    const Type *type = part_type(&part);
    for (int level = 0; level < type->hooks[hook].count; level++) {
        HOOK_CALL(part.data, ((void (*)(void *))type->hooks[hook].fns[level])(part.data));
    }
}

void hooks_run(NodeIndex index, Hook hook) {
    for (uint32_t i = 0; i < part_count(index); i++) {
        hooks_run_on(*part_at(index, i), hook);
    }
}

bool node_is_running(NodeIndex index) {
    while (world->paused && index && !lt_group_has("unpaused", node_at(index))) {
        index = slot_at(index)->parent;
    }
    return index != 0;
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
            node_settle(ref.index);
        }
        vec_push(world->awaiting_ready, ref);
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

static void ready_one_round(void) {
    static Calls calls;
    static NodeIndexes newcomers;
    calls.count = newcomers.count = 0;
    VEC_EACH (world->awaiting_ready, ref) {
        if (!lt_ref_get(*ref)) {
            continue;
        }
        if (slot_at(ref->index)->kind.stage == STAGE_SET_UP) {
            vec_push(newcomers, ref->index);
        }
        calls_add(&calls, ref->index, HOOK_READY, STAGE_SET_UP, 0);
        for (uint32_t i = 0; i < part_count(ref->index); i++) {
            part_at(ref->index, i)->stage = STAGE_READY;
        }
    }
    world->awaiting_ready.count = 0;
    tree_revision++;
    calls_sort(&calls);
    VEC_EACH (calls, call) {
        if (!slot_at(call->node)->dead) {
            HOOK_CALL(call->self, ((void (*)(void *))call->fn)(call->self));
        }
    }
    VEC_EACH (newcomers, index) {
        node_settle(*index);
    }
}

void hooks_ready_new(void) {
    hooks_set_up_new();
    for (int round = 0; round < READY_ROUNDS && world->awaiting_ready.count; round++) {
        ready_one_round();
        hooks_set_up_new();
    }
}

static void list_updates(void) {
    static Calls calls;
    calls.count = updates.list.count = 0;
    for (NodeIndex each = world->root; each; each = node_after(each, 0)) {
        if (node_is_running(each)) {
            calls_add(&calls, each, HOOK_UPDATE, STAGE_READY, 0);
        }
    }
    calls_sort(&calls);
    VEC_EACH (calls, call) {
        vec_push(updates.list, (Update){(void (*)(void *, float))call->fn, call->self, call->node});
    }
    updates.revision = tree_revision;
}

void hooks_update(void) {
    if (updates.revision != tree_revision) {
        list_updates();
    }
    VEC_EACH (updates.list, update) {
        if (!world->dying.count || !slot_at(update->node)->dead) {
            HOOK_CALL(update->self, update->fn(update->self, STEP_SECONDS));
        }
    }
}
