#include "tools/live/reload/code_change.h"

#include "tools/live/reflect/source_names.h"
#include "tools/live/reload/table_rows.h"

#include <string.h>

typedef struct Estimates {
    SourceNames *names;      // NULL until they are needed. So are the rest.
    GHashTable *kept;        // Name to the changed struct that it may hold.
    GHashTable *enum_uses;   // Name to EnumUse.
    GHashTable *byte_counts; // Names.
    GHashTable *aliases;     // Each name of a changed struct or enum, to its plan.
    GHashTable *spared;      // Plans.
} Estimates;

const char *key_of_variable(const Symbol *variable) {
    int function = (int)strcspn(variable->scope, "/");
    return function ? lt_intern("%.*s/%s", function, variable->scope, variable->name)
                    : variable->name;
}

const char *key_of_member(const CMember *member) {
    return lt_intern(".%s", member->name);
}

static const SourceNames *names_of(CodeChange *change) {
    Estimates *estimates = change->estimates;
    if (!estimates->names) {
        g_autoptr(GPtrArray) objects = g_ptr_array_new();
        VEC_EACH (change->now->program->modules, module) {
            g_ptr_array_add(objects, (*module)->object);
        }
        estimates->names = source_names_read(objects);
    }
    return estimates->names;
}

// Symbols.

static void add_symbols(GHashTable *by_id, const Symbols *symbols) {
    VEC_EACH (*symbols, symbol) {
        g_hash_table_insert(by_id, GUINT_TO_POINTER(symbol->id), symbol);
    }
}

static void pair_by_id(CodeChange *change, const Symbols *old, GHashTable *unpaired) {
    VEC_EACH (*old, symbol) {
        void *now = NULL;
        g_hash_table_steal_extended(unpaired, GUINT_TO_POINTER(symbol->id), NULL, &now);
        vec_push(change->symbols, (SymbolPair){symbol, now});
    }
}

// Gives the old modules that have been replaced, and the new ones by their files' names.
static GPtrArray *pair_modules(CodeChange *change, GHashTable *by_name) {
    const Program *old = change->old->program, *now = change->now->program;
    g_autoptr(GHashTable) olds = g_hash_table_new(NULL, NULL),
                          unpaired = g_hash_table_new(NULL, NULL);
    VEC_EACH (old->modules, module) {
        g_hash_table_add(olds, *module);
    }
    VEC_EACH (now->modules, module) {
        if (g_hash_table_remove(olds, *module)) {
            vec_push(change->unchanged, *module);
        } else {
            add_symbols(unpaired, &(*module)->symbols);
            g_hash_table_insert(by_name, (char *)(*module)->object->name, (*module)->object);
        }
    }
    add_symbols(unpaired, &now->loose);
    GPtrArray *replaced = g_ptr_array_new();
    VEC_EACH (old->modules, module) {
        if (g_hash_table_contains(olds, *module)) {
            pair_by_id(change, &(*module)->symbols, unpaired);
            g_ptr_array_add(replaced, (*module)->object);
        }
    }
    pair_by_id(change, &old->loose, unpaired);
    g_autoptr(GList) added = g_hash_table_get_values(unpaired);
    for (const GList *each = added; each; each = each->next) {
        vec_push(change->symbols, (SymbolPair){NULL, each->data});
    }
    return replaced;
}

static void pair_by_name(CodeChange *change) {
    const DebugInfo *old = library_info(change->old), *now = library_info(change->now);
    g_autoptr(GHashTable) paired = g_hash_table_new(NULL, NULL);
    VEC_EACH (old->symbols, symbol) {
        const Symbol *match = debug_symbol_match(now, old, symbol);
        vec_push(change->symbols, (SymbolPair){symbol, match});
        g_hash_table_add(paired, (void *)match);
    }
    VEC_EACH (now->symbols, symbol) {
        if (!g_hash_table_contains(paired, symbol)) {
            vec_push(change->symbols, (SymbolPair){NULL, symbol});
        }
    }
}

// Types.

// Whether it numbers things in turn, and is not a way to write constants such as sizes.
static bool is_list(const CType *type) {
    int64_t next = type->enumerators.count ? type->enumerators.items[0].value : 0;
    bool ok = type->enumerators.count > 1 && next >= -1 && next <= 1;
    VEC_EACH (type->enumerators, enumerator) {
        ok &= enumerator->value <= next;
        next += enumerator->value == next;
    }
    return ok;
}

static bool is_flags(const CType *type) {
    int bits = 0;
    VEC_EACH (type->enumerators, enumerator) {
        bits += __builtin_popcountll((uint64_t)enumerator->value) == 1;
    }
    return bits > 1;
}

// Gives whether the source makes a number of one of the enumerators that have changed.
static bool doubt_enumerators(CodeChange *change, const CType *old, const CType *now,
                              bool as_flags) {
    VEC_EACH (old->enumerators, enumerator) {
        const CEnumerator *heir = ctype_enumerator(now, enumerator->name);
        const Name *name = heir && heir->value != enumerator->value
                               ? source_name(names_of(change), heir->name)
                               : NULL;
        if (name && (as_flags ? name->is_flag : name->is_packed)) {
            vec_push(change->doubts,
                     lt_intern("%s has another number, and the code works out others from it",
                               heir->name));
            return true;
        }
    }
    return false;
}

static void add_enum(CodeChange *change, const CType *old, const CType *const *candidates,
                     uint32_t count) {
    const CType *now = NULL;
    for (uint32_t i = 0; !now && i < count; i++) {
        VEC_EACH (old->enumerators, enumerator) {
            now = ctype_enumerator(candidates[i], enumerator->name) ? candidates[i] : now;
        }
    }
    bool is_renumbered = false;
    for (uint32_t i = 0; now && i < old->enumerators.count; i++) {
        const CEnumerator *heir = ctype_enumerator(now, old->enumerators.items[i].name);
        is_renumbered |= heir && heir->value != old->enumerators.items[i].value;
    }
    VEC_EACH (change->enums, known) {
        is_renumbered &= !ctype_enumerator((*known)->from, old->enumerators.items->name);
    }
    VEC_EACH (change->flags, known) {
        is_renumbered &= !ctype_enumerator((*known)->from, old->enumerators.items->name);
    }
    if (is_renumbered && is_list(old) && is_list(now)) {
        vec_push(change->enums, plan_for(change->plans, old, now));
        doubt_enumerators(change, old, now, false);
    } else if (is_renumbered && is_flags(old) && doubt_enumerators(change, old, now, true)) {
        vec_push(change->flags, plan_for(change->plans, old, now));
    }
}

// A file may have a struct of one name in each of several functions.
static const CType *namesake(const DebugUnit *old, const Naming *naming, const DebugUnit *now) {
    int earlier = 0;
    const CType *found = NULL;
    for (const Naming *each = old->namings.items; each < naming; each++) {
        earlier += each->name == naming->name;
    }
    VEC_EACH (now->namings, each) {
        found = each->name == naming->name && earlier-- >= 0 ? each->type : found;
    }
    return found;
}

static void add_struct(CodeChange *change, const char *name, const CType *old, const CType *now) {
    if (!old || !now || !old->size || old->kind == C_ENUM || ctype_is_part(old)) {
        return;
    }
    const Plan *plan = plan_for(change->plans, old, now);
    if (!plan->same && !g_hash_table_contains(change->estimates->aliases, name)) {
        g_hash_table_insert(change->estimates->aliases, (char *)name, (Plan *)plan);
        vec_push(change->structs, plan);
    }
}

// A struct whose name is gone may have been given a new one, in a save that also changed it.
static const Naming *successor(const DebugUnit *old, const CType *type, const DebugUnit *now) {
    VEC_EACH (now->namings, each) {
        uint32_t shared = 0;
        VEC_EACH (type->members, member) {
            VEC_EACH (each->type->members, other) {
                shared += strcmp(member->name, other->name) == 0;
            }
        }
        bool is_new = shared * 2 > type->members.count;
        for (uint32_t i = 0; is_new && i < old->namings.count; i++) {
            is_new = old->namings.items[i].name != each->name;
        }
        if (is_new) {
            return each;
        }
    }
    return NULL;
}

static void doubt_number_types(CodeChange *change, const DebugUnit *old, const DebugUnit *now) {
    VEC_EACH (old->number_namings, was) {
        VEC_EACH (now->number_namings, is) {
            if (was->name == is->name &&
                (was->type->size != is->type->size || was->type->kind != is->type->kind) &&
                g_hash_table_contains(names_of(change)->reinterpreted, is->name)) {
                vec_push(change->doubts,
                         lt_intern("untyped memory may hold %s, which has changed", is->name));
            }
        }
    }
}

static void doubt_offsets(CodeChange *change) {
    g_autoptr(GList) changed = g_hash_table_get_keys(change->estimates->aliases);
    for (const GList *name = changed; name; name = name->next) {
        if (g_hash_table_contains(names_of(change)->located, name->data)) {
            vec_push(change->doubts, lt_intern("the code keeps offsets in %s, which has changed",
                                               (const char *)name->data));
        }
    }
}

// Enums that a number stands for.

static EnumUse *use_of(GHashTable *uses, Name *name) {
    EnumUse *use = g_hash_table_lookup(uses, name);
    if (!use) {
        use = g_new(EnumUse, 1);
        *use = (EnumUse){.is_ambiguous = name->declarations > 1};
        g_hash_table_insert(uses, name, use);
    }
    return use;
}

static void note_use(EnumUse *use, const Plan **place, const Plan *list) {
    use->is_ambiguous |= *place && *place != list;
    *place = list;
}

// An array that only has the length of a list is taken to have an item for each of its names.
static void spread_enum(GHashTable *uses, Name *name, const Plan *list, bool is_mixed) {
    EnumUse *use = use_of(uses, name);
    is_mixed |= name->takes_numbers && !name->types.count;
    if (use->values == list && (use->is_mixed || !is_mixed)) {
        return;
    }
    use->is_mixed |= is_mixed;
    note_use(use, &use->values, list);
    for (int i = 0; i < NAME_MOST_DIMENSIONS; i++) {
        VEC_EACH (name->indexes[i], array) {
            note_use(use_of(uses, *array), &use_of(uses, *array)->indexes[i], list);
        }
        VEC_EACH (name->sizes[i], array) {
            note_use(use_of(uses, *array), &use_of(uses, *array)->lengths[i], list);
        }
    }
    VEC_EACH (name->equals, other) {
        if (!use->is_ambiguous && ((*other)->declarations || (*other)->is_function)) {
            spread_enum(uses, *other, list, is_mixed);
        }
    }
}

static bool has_type(const Name *name, const char *type) {
    return vec_find(name->types, each, strcmp(*each, type) == 0) != NULL;
}

static bool picks_item_by(GHashTable *uses, const Name *name, const Plan *list) {
    for (int i = 0; i < NAME_MOST_DIMENSIONS; i++) {
        VEC_EACH (name->indexes[i], array) {
            const EnumUse *use = g_hash_table_lookup(uses, *array);
            if (use && !use->is_ambiguous && (use->indexes[i] == list || use->lengths[i] == list)) {
                return true;
            }
        }
    }
    return false;
}

static const EnumUse *enum_use(void *user, const char *key) {
    CodeChange *change = user;
    return g_hash_table_lookup(change->estimates->enum_uses, source_name(names_of(change), key));
}

static void find_enum_uses(CodeChange *change) {
    const SourceNames *names = names_of(change);
    GHashTable *uses = change->estimates->enum_uses =
        g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GList) all = g_hash_table_get_values(names->names);
    VEC_EACH (change->enums, list) {
        VEC_EACH ((*list)->to->enumerators, enumerator) {
            spread_enum(uses, source_name(names, enumerator->name), *list, false);
        }
        for (const GList *each = all; each; each = each->next) {
            if (has_type(each->data, (*list)->to->name)) {
                spread_enum(uses, each->data, *list, false);
            }
        }
        for (const GList *each = all; each; each = each->next) {
            Name *name = each->data;
            EnumUse *use = picks_item_by(uses, name, *list) ? use_of(uses, name) : NULL;
            if (use) {
                note_use(use, &use->values, *list);
            }
        }
    }
    plans_use_enums(change->plans, enum_use, change);
}

static void compare_units(CodeChange *change, const GPtrArray *replaced, GHashTable *by_name) {
    for (guint i = 0; i < replaced->len; i++) {
        const ObjectFile *old = replaced->pdata[i], *now = g_hash_table_lookup(by_name, old->name);
        VEC_EACH (old->unit.enums, each) {
            now ? add_enum(change, *each, now->unit.enums.items, now->unit.enums.count)
                : add_enum(change, *each, library_info(change->now)->enums.items,
                           library_info(change->now)->enums.count);
        }
    }
    if (change->enums.count) {
        find_enum_uses(change);
    }
    for (guint i = 0; i < replaced->len; i++) {
        const ObjectFile *old = replaced->pdata[i], *now = g_hash_table_lookup(by_name, old->name);
        VEC_EACH (old->unit.namings, naming) {
            const CType *heir = now ? namesake(&old->unit, naming, &now->unit) : NULL;
            bool is_own = !g_str_has_prefix(naming->name, "Lt") && naming->name[0] != '_';
            // It may have been moved to another file.
            heir = heir || !is_own ? heir
                                   : debug_struct_named(library_info(change->now), naming->name);
            const Naming *renamed =
                is_own && now && !heir ? successor(&old->unit, naming->type, &now->unit) : NULL;
            if (is_own) {
                add_struct(change, renamed ? renamed->name : naming->name, naming->type,
                           renamed ? renamed->type : heir);
            }
        }
        if (now) {
            doubt_number_types(change, &old->unit, &now->unit);
        }
    }
}

static void compare_all_types(CodeChange *change) {
    const DebugInfo *old = library_info(change->old), *now = library_info(change->now);
    VEC_EACH (old->enums, each) {
        add_enum(change, *each, now->enums.items, now->enums.count);
    }
    if (change->enums.count) {
        find_enum_uses(change);
    }
    g_autoptr(GList) names = g_hash_table_get_keys(old->structs);
    for (const GList *name = names; name; name = name->next) {
        add_struct(change, name->data, debug_struct_named(old, name->data),
                   debug_struct_named(now, name->data));
    }
}

CodeChange *code_change_new(const Library *old, const Library *now) {
    CodeChange *change = g_new(CodeChange, 1);
    *change = (CodeChange){old, now, plans_new(), .estimates = g_new0(Estimates, 1)};
    change->estimates->aliases = g_hash_table_new(g_str_hash, g_str_equal);
    change->estimates->kept = g_hash_table_new(NULL, NULL);
    change->estimates->spared = g_hash_table_new(NULL, NULL);
    for (uint32_t i = old->renames.count; i < now->renames.count; i++) {
        plans_rename_everywhere(change->plans, now->renames.items[i].was,
                                now->renames.items[i].name);
    }
    if (old->program) {
        g_autoptr(GHashTable) by_name = g_hash_table_new(NULL, NULL);
        g_autoptr(GPtrArray) replaced = pair_modules(change, by_name);
        compare_units(change, replaced, by_name);
    } else {
        pair_by_name(change);
        compare_all_types(change);
    }
    doubt_offsets(change);
    return change;
}

void code_change_free(CodeChange *change) {
    g_autofree Estimates *estimates = change->estimates;
    source_names_free(estimates->names);
    g_hash_table_unref(estimates->aliases);
    g_hash_table_unref(estimates->kept);
    g_hash_table_unref(estimates->spared);
    g_clear_pointer(&estimates->enum_uses, g_hash_table_unref);
    g_clear_pointer(&estimates->byte_counts, g_hash_table_unref);
    plans_free(change->plans);
    vec_free(change->symbols);
    vec_free(change->unchanged);
    vec_free(change->structs);
    vec_free(change->enums);
    vec_free(change->flags);
    vec_free(change->doubts);
    g_free(change);
}

const Plan *code_change_plan_variable(CodeChange *change, SymbolPair pair) {
    const Symbol *now = pair.now ? pair.now : pair.old;
    const Plan *plan =
        plan_for_name(change->plans, pair.old->type, now->type,
                      change->enums.count && !now->is_opaque ? key_of_variable(now) : NULL);
    const void *before = library_initial(change->old, pair.old);
    const void *after = pair.now ? library_initial(change->now, now) : NULL;
    int *rows = plan->kind == PLAN_ARRAY && !plan->rows && before && after && before != after
                    ? table_rows_match(plan, before, after, now->is_const)
                    : NULL;
    return rows ? plan_with_rows(change->plans, plan, rows) : plan;
}

const Plan *code_change_plan_target(CodeChange *change, const Plan *pointer) {
    const CType *from = pointer->from->target, *to = pointer->to->target;
    from =
        from->kind == C_OPAQUE ? debug_target_of(library_info(change->old), pointer->from) : from;
    to = to->kind == C_OPAQUE ? debug_target_of(library_info(change->now), pointer->to) : to;
    return plan_for(change->plans, from, to->size ? to : from);
}

// A struct that is only declared has a name, by which its change is found.
bool code_change_spares(CodeChange *change, const Plan *plan) {
    if (!plan->same || !plan->has_pointers || plan->from == plan->to ||
        !g_hash_table_add(change->estimates->spared, (Plan *)plan)) {
        return plan->same;
    }
    const CType *target = plan->kind == PLAN_POINTER ? plan->from->target : NULL;
    bool ok = !plan->item || code_change_spares(change, plan->item);
    if (target && target->size && plan->to->target->size) {
        ok = code_change_spares(change, plan_for(change->plans, target, plan->to->target));
    }
    VEC_EACH (plan->members, member) {
        ok = ok && code_change_spares(change, member->plan);
    }
    return ok;
}

// Each enumerator is a bit itself, or the number of one.
static uint64_t renumber_bits(const Plan *plan, uint64_t bits, bool are_flags) {
    uint64_t result = 0;
    VEC_EACH (plan->from->enumerators, old) {
        const CEnumerator *now = ctype_enumerator(plan->to, old->name);
        uint64_t bit = are_flags ? (uint64_t)old->value : UINT64_C(1) << (old->value & 63);
        if (now && bit && (bits & bit) == bit) {
            result |= are_flags ? (uint64_t)now->value : UINT64_C(1) << (now->value & 63);
        }
    }
    return result;
}

bool code_change_renumbers(const CodeChange *change, int64_t old, int64_t now) {
    bool found = false;
    VEC_EACH (change->enums, list) {
        long double number = old;
        plan_renumber(*list, &number);
        found |=
            number == now || (now && renumber_bits(*list, (uint64_t)old, false) == (uint64_t)now);
    }
    VEC_EACH (change->flags, flags) {
        found |= now && renumber_bits(*flags, (uint64_t)old, true) == (uint64_t)now;
    }
    return found;
}

// Bytes that hold structs.

bool code_change_is_handled(CodeChange *change, const Plan *changed) {
    GHashTableIter each;
    void *name = NULL, *plan = NULL;
    g_hash_table_iter_init(&each, change->estimates->aliases);
    while (g_hash_table_iter_next(&each, &name, &plan)) {
        if (((const Plan *)plan)->from == changed->from &&
            g_hash_table_contains(names_of(change)->handled, name)) {
            return true;
        }
    }
    return false;
}

typedef struct {
    const Plan *changed;
    bool is_cast, goes_anywhere, goes_to_library;
} Reach;

// A struct that the bytes are declared to be is nothing new.
static bool is_other(const Plan *changed, const CType *declared) {
    return changed && !(declared && (ctype_starts_with(declared, changed->from) ||
                                     ctype_starts_with(changed->from, declared)));
}

static Reach reach_of(const CodeChange *change, Name *start, const CType *declared) {
    Reach reach = {0};
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    SCOPED_VEC NameList waiting = {0};
    if (start) {
        vec_push(waiting, start);
    }
    while (waiting.count) {
        const Name *name = waiting.items[--waiting.count];

        reach.goes_anywhere |= name->goes_anywhere;
        reach.goes_to_library |= name->goes_to_library;
        VEC_EACH (name->cast_to, type) {
            const Plan *changed = g_hash_table_lookup(change->estimates->aliases, *type);
            reach.changed = is_other(changed, declared) ? changed : reach.changed;
            reach.is_cast |= !declared || strcmp(*type, declared->name) != 0;
        }
        VEC_EACH (name->pointer_goes_to, next) {
            if (g_hash_table_add(seen, *next)) {
                vec_push(waiting, *next);
            }
        }
    }
    return reach;
}

const Plan *code_change_kept_by_library(CodeChange *change) {
    return change->structs.count ? reach_of(change, names_of(change)->library, NULL).changed : NULL;
}

static const Plan *kept_in(CodeChange *change, Name *name, const CType *declared) {
    void *known = NULL;
    if (g_hash_table_lookup_extended(change->estimates->kept, name, NULL, &known)) {
        return known;
    }
    Reach reach = reach_of(change, name, declared);
    const Plan *found = reach.changed;
    VEC_EACH (change->structs, each) {
        found = !found && reach.goes_anywhere && is_other(*each, declared) &&
                        code_change_is_handled(change, *each)
                    ? *each
                    : found;
    }
    found = !found && reach.goes_to_library ? code_change_kept_by_library(change) : found;
    g_hash_table_insert(change->estimates->kept, name, (Plan *)found);
    return found;
}

const Plan *code_change_kept_in(CodeChange *change, const char *key) {
    return change->structs.count ? kept_in(change, source_name(names_of(change), key), NULL) : NULL;
}

// A header that has changed itself would be taken for an array, and what is behind it garbled.
const Plan *code_change_kept_behind(CodeChange *change, const Plan *header) {
    Name *behind =
        change->structs.count ? source_name_behind(names_of(change), header->from->name) : NULL;
    const Plan *kept = behind ? kept_in(change, behind, header->from) : NULL;
    bool is_header = behind && !header->same &&
                     (behind->is_subscripted || reach_of(change, behind, NULL).goes_anywhere);
    return kept ? kept : is_header ? header : NULL;
}

bool code_change_holds_structs(CodeChange *change, const char *key) {
    Reach reach = reach_of(change, source_name(names_of(change), key), NULL);
    return reach.is_cast || reach.goes_anywhere;
}

bool code_change_is_header(CodeChange *change, const CType *type) {
    Reach reach = reach_of(change, source_name_behind(names_of(change), type->name), type);
    return reach.is_cast || reach.goes_anywhere;
}

bool code_change_steps_past(CodeChange *change, const CType *type) {
    const Name *behind = source_name_behind(names_of(change), type->name);
    return behind && behind->is_subscripted;
}

static void spread_byte_count(GHashTable *counts, Name *name) {
    if (name && g_hash_table_add(counts, name)) {
        VEC_EACH (name->value_goes_into, next) {
            spread_byte_count(counts, *next);
        }
    }
}

bool code_change_counts_bytes(CodeChange *change, const char *key) {
    const SourceNames *names = names_of(change);
    Estimates *estimates = change->estimates;
    if (!estimates->byte_counts) {
        estimates->byte_counts = g_hash_table_new(NULL, NULL);
        spread_byte_count(estimates->byte_counts, source_name_size_of(names, ""));
        g_autoptr(GList) changed = g_hash_table_get_keys(estimates->aliases);
        for (const GList *each = changed; each; each = each->next) {
            spread_byte_count(estimates->byte_counts, source_name_size_of(names, each->data));
        }
    }
    return g_hash_table_contains(estimates->byte_counts, source_name(names, key));
}

bool code_change_is_subscripted(CodeChange *change, const char *key) {
    const Name *name = source_name(names_of(change), key);
    return name && name->is_subscripted;
}

bool code_change_has_computed_index(CodeChange *change, const char *key) {
    const Name *name = source_name(names_of(change), key);
    return name && name->has_computed_index;
}
