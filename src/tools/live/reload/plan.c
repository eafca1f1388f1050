#include "tools/live/reload/plan.h"

#include "tools/live/reflect/scalar.h"

#include <lathe.h>
#include <string.h>

typedef struct {
    const char *type, *was, *name;
} FormerName;

// A struct whose flexible array has been given a length.
typedef struct {
    const CType *open;
    CType array, whole;
    CMember members[];
} Closed;

struct Plans {
    GHashTable *all, *closed;
    VEC(FormerName) renames; // With no type for one that holds everywhere.
    const EnumUse *(*use_of)(void *user, const char *key);
    void *user;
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
    g_autofree Plan *plan = data;
    vec_free(plan->members);
    g_free(plan->rows);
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
    vec_push(plans->renames, (FormerName){type->name, was, member->name});
}

void plans_rename_everywhere(Plans *plans, const char *was, const char *name) {
    vec_push(plans->renames, (FormerName){NULL, was, name});
}

void plans_use_enums(Plans *plans, const EnumUse *(*use_of)(void *user, const char *key),
                     void *user) {
    plans->use_of = use_of;
    plans->user = user;
}

static const CMember *heir_of(const Plans *plans, const Plan *plan, const CMember *old) {
    const CMember *heir = ctype_member(plan->to, old->name);
    const char *name = old->name;
    for (uint32_t i = 0; !heir && i < plans->renames.count; i++) {
        const FormerName *rename = &plans->renames.items[i];
        bool applies =
            rename->type ? !strcmp(rename->was, old->name) && !strcmp(rename->type, plan->to->name)
                         : !strcmp(rename->was, name);
        if (applies && !ctype_member(plan->from, rename->name)) {
            name = rename->name;
            heir = ctype_member(plan->to, name);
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
        bool has_key = plans->use_of && to && !g_str_has_prefix(plan->to->name, "Lt");
        const Plan *inner = plan_for_name(plans, from->type, to ? to->type : from->type,
                                          has_key ? lt_intern(".%s", to->name) : NULL);
        vec_push(plan->members, (PlanMember){from, to, inner});
        plan->has_pointers |= inner->has_pointers;
        plan->has_bytes |= inner->has_bytes || plan->from->kind == C_UNION;
        plan->is_unaligned |=
            inner->is_unaligned || (inner->has_pointers && from->offset % sizeof(void *));
        plan->has_words |= inner->has_words || plan->has_bytes;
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
        plan->has_words = from->kind == C_INTEGER && from->size == sizeof(void *);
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
        plan->has_bytes = plan->item->has_bytes || plan->item->kind == PLAN_BYTES ||
                          ctype_is_number(from->target) ||
                          strcmp(from->target->name, "max_align_t") == 0;
        plan->is_unaligned = plan->item->is_unaligned || from->target->is_char ||
                             (plan->has_pointers && from->target->size % sizeof(void *));
        plan->has_words = plan->item->has_words || plan->has_bytes;
    } else if (from->kind == C_STRUCT || from->kind == C_UNION) {
        plan_members(plans, plan);
    } else {
        plan->same = ctype_same(from, to);
        plan->kind = plan->same ? PLAN_BYTES : PLAN_NONE;
    }
}

// Most types are untouched by any one save, so this is kept with the type.
const Plan *plan_for_itself(const CType *type) {
    if (!type->memo) {
        Plan made = {.from = type, .to = type};
        fill_plan(&(Plans){0}, &made);
        size_t members_size = made.members.count * sizeof(PlanMember);
        Plan *plan = g_malloc(sizeof *plan + members_size);
        *plan = made;
        plan->members.items =
            members_size ? memcpy(plan + 1, made.members.items, members_size) : NULL;
        vec_free(made.members);
        ((CType *)type)->memo = plan;
    }
    return type->memo;
}

const Plan *plan_for(Plans *plans, const CType *from, const CType *to) {
    if (from == to && !plans->use_of && !from->is_copy) {
        return plan_for_itself(from);
    }
    Plan key = {.from = from, .to = to}, *plan = g_hash_table_lookup(plans->all, &key);
    if (!plan) {
        plan = g_memdup2(&key, sizeof key);
        fill_plan(plans, plan);
        g_hash_table_add(plans->all, plan);
    }
    return plan;
}

static Plan *copy_plan(Plans *plans, const Plan *original) {
    Plan *plan = g_memdup2(original, sizeof *original);
    g_assert(!plan->members.count);
    plan->is_custom = true;
    plan->same = false;
    plan->rows = NULL;
    g_hash_table_add(plans->all, plan);
    return plan;
}

const Plan *plan_with_rows(Plans *plans, const Plan *array, int *rows) {
    Plan *plan = copy_plan(plans, array);
    plan->rows = rows;
    return plan;
}

// Enums.

const char *plan_renumber(const Plan *plan, long double *number) {
    const char *lost = NULL;
    VEC_EACH (plan->from->enumerators, old) {
        const CEnumerator *now = ctype_enumerator(plan->to, old->name);
        if (plan->to->kind == C_ENUM && old->value == *number && now) {
            *number = now->value;
            return NULL;
        }
        lost = plan->to->kind == C_ENUM && old->value == *number ? old->name : lost;
    }
    VEC_EACH (plan->to->enumerators, now) {
        lost = now->value == *number && !ctype_enumerator(plan->from, now->name) ? NULL : lost;
    }
    return lost;
}

// Items past the enum's last name stay at the same distance from the end.
static int *rows_by_enum(const Plan *array, const Plan *list) {
    int *rows = g_new(int, array->from->count + 1);
    for (size_t i = 0; i < array->from->count; i++) {
        long double row = i;
        bool is_lost = plan_renumber(list, &row) != NULL;
        row += scalar_enumerator(list->from, i)
                   ? 0
                   : (long double)array->to->count - array->from->count;
        rows[i] = is_lost || row < 0 || row >= array->to->count ? -1 : (int)row;
    }
    return rows;
}

static const Plan *plan_by_use(Plans *plans, const Plan *plain, const EnumUse *use,
                               size_t dimension) {
    g_assert(plain);
    Plan *plan = NULL;
    bool has_dimension = dimension < COUNT_OF(use->indexes);
    // A list of an enum's own values, as long as the enum, is an order and not a table.
    bool is_order = plain->item && (plain->item->from->kind == C_ENUM || use->values);
    const Plan *list = !has_dimension            ? NULL
                       : use->indexes[dimension] ? use->indexes[dimension]
                       : is_order                ? NULL
                                                 : use->lengths[dimension];
    if (plain->kind == PLAN_NUMBER && plain->from->kind == C_INTEGER && use->values) {
        plan = copy_plan(plans, plain);
        plan->values = use->values;
        plan->is_ambiguous = use->is_mixed;
    } else if (plain->kind == PLAN_POINTER &&
               (list || (use->values && plain->from->target->kind == C_INTEGER))) {
        plan = copy_plan(plans, plain);
        plan->is_ambiguous = true;
    } else if (plain->kind == PLAN_ARRAY) {
        const Plan *item = plan_by_use(plans, plain->item, use, dimension + 1);
        if (item != plain->item || list) {
            plan = copy_plan(plans, plain);
            plan->item = item;
            plan->rows = list ? rows_by_enum(plan, list) : NULL;
        }
    }
    if (plan) {
        plan->is_ambiguous |= use->is_ambiguous;
    }
    return plan ? plan : plain;
}

const Plan *plan_for_name(Plans *plans, const CType *from, const CType *to, const char *key) {
    const EnumUse *use = key && plans->use_of ? plans->use_of(plans->user, key) : NULL;
    const Plan *plain = plan_for(plans, from, to);
    return use ? plan_by_use(plans, plain, use, 0) : plain;
}

// Tagged unions.

// Its letters and digits in lower case, with '_' where each word starts and after the last.
static char *words_of(const char *name) {
    GString *words = g_string_new("_");
    for (const char *at = name; *at; at++) {
        bool starts = *at == '_' || (at > name && g_ascii_isupper(*at) && g_ascii_islower(at[-1]));
        g_string_append(words, starts && words->str[words->len - 1] != '_' ? "_" : "");
        g_string_append_len(words, &(char){g_ascii_tolower(*at)}, *at != '_');
    }
    return g_string_free(g_string_append_c(words, '_'), FALSE);
}

// ORDER_MOVE and OrderMove both name `move` and `as_move`. The longest name wins.
static const PlanMember *member_named_by(const Plan *choices, const char *enumerator) {
    g_autofree char *tag = words_of(enumerator);
    const PlanMember *best = NULL;
    size_t longest = 0;
    VEC_EACH (choices->members, member) {
        g_autofree char *whole = words_of(member->from->name);
        const char *words = whole + (g_str_has_prefix(whole, "_as_") ? 3 : 0);
        if (g_str_has_suffix(tag, words) && strlen(words) > longest) {
            best = member;
            longest = strlen(words);
        }
    }
    return best;
}

// An enum is a tag only if it names two members, or all there are, and no other disagrees.
static bool consult_tag(const Plan *choices, const CMember *tag, const char *at,
                        const PlanMember **chosen) {
    const CType *type = tag->type;
    uint32_t named = 0;
    VEC_EACH (type->enumerators, enumerator) {
        named += member_named_by(choices, enumerator->name) != NULL;
    }
    if (!named || named < MIN(choices->members.count, 2)) {
        return true;
    }
    const char *name = scalar_enumerator(type, scalar_load(type, at + tag->offset, tag));
    const PlanMember *member = name ? member_named_by(choices, name) : NULL;
    bool agrees = member && (!*chosen || *chosen == member);
    *chosen = member;
    return agrees;
}

const PlanMember *plan_union_member(const Plan *outer, const PlanMember *member, const char *at) {
    const Plan *choices = member->plan;
    const PlanMember *chosen = NULL;
    bool ok =
        choices->from->kind == C_UNION && choices->members.count &&
        consult_tag(choices, choices->from->members.items, at + member->from->offset, &chosen);
    for (uint32_t i = 0; ok && i < outer->members.count; i++) {
        ok = consult_tag(choices, outer->members.items[i].from, at, &chosen);
    }
    return ok ? chosen : NULL;
}

// Flexible arrays.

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
        closed->whole.is_copy = closed->array.is_copy = true;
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
    *plan = (Plan){from,
                   to,
                   PLAN_STRUCT,
                   .has_pointers = true,
                   .has_bytes = true,
                   .has_words = true,
                   .is_custom = true};
    g_hash_table_add(plans->all, plan);
    return plan;
}
