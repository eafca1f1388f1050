#include "live/plan.h"

#include <string.h>

typedef struct {
    const char *type, *was, *name;
} Rename;

// A struct whose flexible array has been given a length.
typedef struct {
    const CType *open;
    CType array, whole;
    CMember members[];
} Closed;

struct Plans {
    GHashTable *all, *closed;
    VEC(Rename) renames;
};

static guint hash_plan(const void *key) {
    const Plan *plan = key;
    return g_direct_hash(plan->from) * 31 + g_direct_hash(plan->to);
}

static gboolean same_plan(const void *left, const void *right) {
    const Plan *a = left, *b = right;
    return a == b || (a->from == b->from && a->to == b->to && !a->is_custom && !b->is_custom);
}

static void free_plan(void *data) {
    Plan *plan = data;
    vec_free(plan->members);
    g_free(plan);
}

static guint hash_closed(const void *key) {
    const Closed *closed = key;
    return g_direct_hash(closed->open) * 31 + (guint)closed->array.count;
}

static gboolean same_closed(const void *left, const void *right) {
    const Closed *a = left, *b = right;
    return a->open == b->open && a->array.count == b->array.count;
}

Plans *plans_new(void) {
    Plans *plans = g_new0(Plans, 1);
    plans->all = g_hash_table_new_full(hash_plan, same_plan, free_plan, NULL);
    plans->closed = g_hash_table_new_full(hash_closed, same_closed, g_free, NULL);
    return plans;
}

void plans_free(Plans *plans) {
    if (plans) {
        g_hash_table_unref(plans->all);
        g_hash_table_unref(plans->closed);
        vec_free(plans->renames);
        g_free(plans);
    }
}

void plans_rename(Plans *plans, const CType *type, const char *was, const CMember *member) {
    vec_push(plans->renames, (Rename){type->name, was, member->name});
}

static const CMember *heir_of(const Plans *plans, const Plan *plan, const CMember *old) {
    const CMember *heir = ctype_member(plan->to, old->name);
    for (uint32_t i = 0; !heir && i < plans->renames.count; i++) {
        const Rename *rename = &plans->renames.items[i];
        if (strcmp(rename->was, old->name) == 0 && strcmp(rename->type, plan->to->name) == 0 &&
            !ctype_member(plan->from, rename->name)) {
            heir = ctype_member(plan->to, rename->name);
        }
    }
    return heir;
}

static bool keeps_enumerators(const CType *from, const CType *to) {
    VEC_EACH (from->enumerators, old) {
        const CEnumerator *now = ctype_enumerator(to, old->name);
        if (!now || now->value != old->value) {
            return false;
        }
    }
    return true;
}

static void plan_members(Plans *plans, Plan *plan) {
    bool all_in_place = true;
    vec_reserve(plan->members, plan->from->members.count);
    VEC_EACH (plan->from->members, from) {
        const CMember *to = heir_of(plans, plan, from);
        const Plan *inner = plan_for(plans, from->type, to ? to->type : from->type);
        vec_push(plan->members, (PlanMember){from, to, inner});
        plan->has_pointers |= inner->has_pointers;
        all_in_place &= to && inner->same && from->offset == to->offset &&
                        from->first_bit == to->first_bit && from->bits == to->bits;
    }
    plan->same = all_in_place && plan->from->size == plan->to->size;
    if (plan->from->kind == C_UNION) {
        plan->kind = all_in_place ? PLAN_UNION : PLAN_UNSAFE;
    } else {
        plan->kind = PLAN_STRUCT;
        plan->same &= plan->from->members.count == plan->to->members.count;
    }
}

// A renamed struct is still followed; a pointer to something of another sort is not.
static bool targets_agree(const CType *from, const CType *to) {
    bool either_vague = from->kind == C_VOID || to->kind == C_VOID || from->kind == C_OPAQUE ||
                        to->kind == C_OPAQUE;
    return either_vague || from->kind == to->kind || (ctype_is_number(from) && ctype_is_number(to));
}

static void fill_plan(Plans *plans, Plan *plan) {
    const CType *from = plan->from, *to = plan->to;
    if (ctype_is_number(from) && ctype_is_number(to)) {
        plan->same = from->kind == to->kind && from->size == to->size &&
                     from->is_signed == to->is_signed && keeps_enumerators(from, to);
        plan->kind = PLAN_NUMBER;
    } else if (from->kind != to->kind) {
        plan->kind = PLAN_NONE;
    } else if (from->kind == C_POINTER) {
        plan->same = plan->has_pointers = targets_agree(from->target, to->target);
        plan->kind = plan->same ? PLAN_POINTER : PLAN_NONE;
    } else if (from->kind == C_ARRAY) {
        plan->kind = PLAN_ARRAY;
        plan->item = plan_for(plans, from->target, to->target);
        plan->same = plan->item->same && from->count == to->count;
        plan->has_pointers = plan->item->has_pointers;
    } else if (from->kind == C_STRUCT || from->kind == C_UNION) {
        plan_members(plans, plan);
    } else {
        plan->same = ctype_same(from, to);
        plan->kind = plan->same ? PLAN_BYTES : PLAN_NONE;
    }
}

const Plan *plan_for(Plans *plans, const CType *from, const CType *to) {
    Plan key = {.from = from, .to = to}, *plan = g_hash_table_lookup(plans->all, &key);
    if (!plan) {
        plan = g_memdup2(&key, sizeof key);
        fill_plan(plans, plan);
        g_hash_table_add(plans->all, plan);
    }
    return plan;
}

// The struct's last member, if that is a flexible array.
static const CMember *flexible_member(const CType *type) {
    const CMember *last = type->kind == C_STRUCT && type->members.count
                              ? &type->members.items[type->members.count - 1]
                              : NULL;
    return last && last->type->kind == C_ARRAY && !last->type->count && last->type->target->size
               ? last
               : NULL;
}

static const CType *close_struct(Plans *plans, const CType *open, size_t count) {
    Closed *closed = g_hash_table_lookup(plans->closed, &(Closed){open, .array.count = count});
    if (!closed) {
        const CMember *last = flexible_member(open);
        size_t members_size = open->members.count * sizeof(CMember);
        closed = g_malloc(sizeof *closed + members_size);
        *closed = (Closed){open, *last->type, *open};
        closed->array.count = count;
        closed->array.size = count * last->type->target->size;
        closed->whole.size = MAX(open->size, last->offset + closed->array.size);
        closed->whole.members.items = memcpy(closed->members, open->members.items, members_size);
        closed->members[open->members.count - 1].type = &closed->array;
        g_hash_table_add(plans->closed, closed);
    }
    return &closed->whole;
}

const Plan *plan_filling(Plans *plans, const Plan *plan, size_t size) {
    const CType *from = plan->from, *to = plan->to;
    const CMember *old = flexible_member(from), *now = flexible_member(to);
    if (old) {
        from = close_struct(plans, from, (size - old->offset) / old->type->target->size);
    }
    // One that has only now become flexible takes the length that it had.
    const CMember *source = now ? ctype_member(from, now->name) : NULL;
    if (source && (old || size == from->size)) {
        to = close_struct(plans, to, source->type->count);
    }
    return from == plan->from && to == plan->to ? plan : plan_for(plans, from, to);
}

Plan *plan_custom(Plans *plans, const CType *from, const CType *to) {
    Plan *plan = g_new(Plan, 1);
    *plan = (Plan){from, to, PLAN_STRUCT, .has_pointers = true, .is_custom = true};
    g_hash_table_add(plans->all, plan);
    return plan;
}
