#include "live/plan.h"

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

Plans *plans_new(void) {
    return g_hash_table_new_full(hash_plan, same_plan, free_plan, NULL);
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
    VEC_EACH (plan->from->members, from) {
        const CMember *to = ctype_member(plan->to, from->name);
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
    Plan key = {.from = from, .to = to}, *plan = g_hash_table_lookup(plans, &key);
    if (!plan) {
        plan = g_memdup2(&key, sizeof key);
        fill_plan(plans, plan);
        g_hash_table_add(plans, plan);
    }
    return plan;
}

Plan *plan_custom(Plans *plans, const CType *from, const CType *to) {
    Plan *plan = g_new(Plan, 1);
    *plan = (Plan){from, to, PLAN_STRUCT, .has_pointers = true, .is_custom = true};
    g_hash_table_add(plans, plan);
    return plan;
}
