#include "tools/live/reload/comparison.h"

#include "runtime/base/heap.h"
#include "tools/live/reflect/cursor.h"
#include "tools/live/reflect/scalar.h"
#include "tools/syntax/json_writer.h"

#include <string.h>

typedef struct {
    NodeIndex node, parent;
    uint32_t generation, number; // The second is among its node's parts.
    const char *name;
    Part part;
} OldPart;

// Values that are still to be compared, end to end. The old ones are in the keyframe.
typedef struct {
    const char *old, *now;
    const Plan *plan;
    size_t count;
    const char *name, *key;
    const char *old_initial, *new_initial; // Both, or neither.
} Pair;

struct Comparison {
    const Keyframe *before;
    const MigrationReport *report;
    Survey survey;
    VEC(OldPart) parts;
    uint64_t random;
    uint32_t timers;

    CodeChange *change;
    VEC(Pair) waiting;
    GHashTable *visited; // Old addresses, to the plan that each was last read by.
    GPtrArray *notes;
    char *difference;
};

// One value, on both sides.
typedef struct Spot {
    const char *old; // A copy.
    const char *address, *now, *old_initial, *new_initial;
    const struct Spot *outer;
    const char *name, *key; // The first is NULL for an item.
    size_t index;
    const CMember *old_bits, *new_bits;
} Spot;

static uint32_t count_timers(void) {
    uint32_t count = 0;
    VEC_EACH (world->timers, timer) {
        count += timer->fn && lt_ref_get(timer->node);
    }
    return count;
}

Comparison *comparison_new(const Keyframe *before, const MigrationReport *report) {
    Comparison *comparison = g_new(Comparison, 1);
    *comparison = (Comparison){before,
                               report,
                               migration_survey(before->library),
                               .random = world->random,
                               count_timers(),
                               .visited = g_hash_table_new(NULL, NULL)};
    for (NodeIndex index = 1; index < world->slots.count; index++) {
        for (uint32_t i = 0; node_at(index) && i < part_count(index); i++) {
            vec_push(comparison->parts,
                     (OldPart){index, slot_at(index)->parent, slot_at(index)->generation, i,
                               text_intern(lt_node_name(node_at(index))), *part_at(index, i)});
        }
    }
    return comparison;
}

void comparison_free(Comparison *comparison) {
    survey_free(&comparison->survey);
    vec_free(comparison->parts);
    vec_free(comparison->waiting);
    g_hash_table_unref(comparison->visited);
    g_free(comparison);
}

static void differ(Comparison *comparison, const char *format, ...) LT_PRINTF(2);

static void differ(Comparison *comparison, const char *format, ...) {
    WITH_ARGS(format, comparison->difference = comparison->difference
                                                   ? comparison->difference
                                                   : g_strdup_vprintf(format, args));
}

static const char *path_of(const Spot *spot) {
    if (!spot->outer) {
        return spot->name;
    }
    return !spot->name            ? lt_intern("%s[%zu]", path_of(spot->outer), spot->index)
           : spot->name[0] == '#' ? path_of(spot->outer)
                                  : lt_intern("%s.%s", path_of(spot->outer), spot->name);
}

static Spot inside(const Spot *spot, size_t old_offset, size_t new_offset) {
    return (Spot){spot->old + old_offset,
                  spot->address + old_offset,
                  spot->now + new_offset,
                  spot->old_initial ? spot->old_initial + old_offset : NULL,
                  spot->old_initial ? spot->new_initial + new_offset : NULL,
                  spot,
                  .key = spot->key};
}

static bool is_unclear(const Comparison *comparison, const void *address) {
    return vec_find(comparison->report->unclear, extent, extent_contains(*extent, address)) != NULL;
}

static bool is_address(const void *word) {
    return heap_contains(word) || script_heap_contains(word) || image_contains(word);
}

static const char *number_text(const CType *type, long double number) {
    const char *name = scalar_enumerator(type, number);
    return name                    ? name
           : type->kind == C_FLOAT ? lt_intern("%.9Lg", number)
                                   : lt_intern("%.0Lf", number);
}

static void compare_number(Comparison *comparison, const Plan *plan, const Spot *spot) {
    long double old = scalar_load(plan->from, spot->old, spot->old_bits), carried = old;
    long double now = scalar_load(plan->to, spot->now, spot->new_bits);
    bool is_lost = plan_renumber(plan->values ? plan->values : plan, &carried) != NULL;
    bool is_default = spot->old_initial &&
                      old == scalar_load(plan->from, spot->old_initial, spot->old_bits) &&
                      now == scalar_load(plan->to, spot->new_initial, spot->new_bits);
    bool are_addresses = plan->has_words && plan->to->size == sizeof(void *) &&
                         is_address(pointer_load(spot->old)) && is_address(pointer_load(spot->now));
    if (scalar_fit(plan->to, spot->new_bits, carried) == now || (isnan(old) && isnan(now)) ||
        (plan->is_ambiguous && old == now) || is_lost || is_default || are_addresses) {
        return;
    }
    if (plan->from->kind != C_FLOAT && plan->to->kind != C_FLOAT && fabsl(old) < 0x1p63L &&
        fabsl(now) < 0x1p63L &&
        code_change_renumbers(comparison->change, (int64_t)old, (int64_t)now)) {
        return;
    }
    const char *was = number_text(plan->from, old), *is = number_text(plan->to, now);
    if (plan->from->kind != C_INTEGER || !spot->key ||
        !code_change_counts_bytes(comparison->change, spot->key)) {
        differ(comparison, "%s was %s, and comes out as %s", path_of(spot), was, is);
    } else if (!g_hash_table_contains(comparison->visited, spot->key)) {
        g_hash_table_add(comparison->visited, (char *)spot->key);
        g_ptr_array_add(
            comparison->notes,
            g_strdup_printf("%s counts bytes, and goes from %s to %s", path_of(spot), was, is));
    }
}

static char *old_text(const Comparison *comparison, const char *address) {
    enum { LONGEST = 4096 };
    g_autoptr(GString) text = g_string_new(NULL);
    char character = 0;
    while (text->len < LONGEST &&
           keyframe_read(comparison->before, address + text->len, &character, 1) && character) {
        g_string_append_c(text, character);
    }
    return text->len || keyframe_read(comparison->before, address, &character, 1)
               ? g_strdup(text->str)
               : text_at(address);
}

static void compare_texts(Comparison *comparison, const char *old, const char *now,
                          const Spot *spot) {
    if (old && now && strncmp(old, now, 4096) != 0) {
        g_autoptr(GString) was = g_string_new(NULL), is = g_string_new(NULL);
        json_add_string(was, lt_intern("%.60s", old));
        json_add_string(is, lt_intern("%.60s", now));
        differ(comparison, "%s was %s, and comes out as %s", path_of(spot), was->str, is->str);
    }
}

static bool holds_structs(const Comparison *comparison, const void *old, const char *key) {
    return is_unclear(comparison, old) ||
           (key && code_change_holds_structs(comparison->change, key));
}

// Nodes, variables and constants are compared by themselves, so only blocks and bytes are followed.
static void follow(Comparison *comparison, const Plan *pointer, const char *old, const char *now,
                   const Spot *spot) {
    const Plan *plan = code_change_plan_target(comparison->change, pointer);
    const SurveyedBlock *block = survey_block_at(&comparison->survey, old);
    ScriptBlock room = script_heap_block_at(now);
    bool is_raw = ctype_is_number(plan->from);
    if (!plan->from->size || !plan->to->size ||
        (is_raw && holds_structs(comparison, old, spot->key)) ||
        !(room.start || is_unclear(comparison, old)) ||
        g_hash_table_lookup(comparison->visited, old) == plan) {
        return;
    }
    g_hash_table_insert(comparison->visited, (char *)old, (Plan *)plan);
    bool is_array = block && block->count && ctype_same(block->type, plan->from) &&
                    now == room.start && !is_unclear(comparison, old) &&
                    !(block->count > 1 && code_change_is_header(comparison->change, plan->from));
    size_t fitting = room.start ? (size_t)(room.start + room.size - now) / plan->to->size : 1;
    // A long list would make a path of any length.
    const char *path = path_of(spot);
    vec_push(
        comparison->waiting,
        (Pair){old, now, plan, MIN(is_array ? block->count : 1, fitting),
               strlen(path) > 80 && *plan->from->name ? lt_intern("a %s", plan->from->name) : path,
               .key = spot->key});
}

static void compare_pointer(Comparison *comparison, const Plan *plan, const Spot *spot) {
    const char *old = pointer_load(spot->old), *now = pointer_load(spot->now);
    const CType *target = plan->from->target;
    if (spot->old_initial && old == pointer_load(spot->old_initial) &&
        now == pointer_load(spot->new_initial)) {
        return;
    }
    if (!old != !now) {
        differ(comparison,
               old ? "%s was not null, and comes out as null"
                   : "%s was null, and does not come out so",
               path_of(spot));
    } else if (target->kind == C_FUNCTION && old != now) {
        const Symbol *was = library_symbol_at(comparison->change->old, old);
        const Symbol *is = library_symbol_at(comparison->change->now, now);
        differ(comparison, "%s was %s, and comes out as %s", path_of(spot),
               was ? was->name : "a function", is ? is->name : "another");
    } else if (old && ctype_is_text(plan->from) && !survey_block_at(&comparison->survey, old)) {
        bool is_text = old != now && !holds_structs(comparison, old, spot->key);
        g_autofree char *was = is_text ? old_text(comparison, old) : NULL,
                        *is = is_text ? text_at(now) : NULL;
        compare_texts(comparison, was, is, spot);
    } else if (old && !plan->is_ambiguous) {
        follow(comparison, plan, old, now, spot);
    }
}

static void compare(Comparison *comparison, const Plan *plan, const Spot *spot);

// What follows the end of a text is often left over from the stack.
static void compare_array(Comparison *comparison, const Plan *plan, const Spot *spot) {
    const Plan *item = plan->item;
    bool is_store = strcmp(item->from->name, "max_align_t") == 0;
    VEC_EACH (comparison->report->unclear, extent) {
        is_store |= extent->start == spot->address && extent->size == plan->from->size;
    }
    if (is_store ||
        (ctype_is_number(item->from) && holds_structs(comparison, spot->address, spot->key))) {
        return;
    }
    if (ctype_is_text(plan->from) && item->same && plan->from->size && plan->to->size &&
        spot->old[0] && memchr(spot->old, 0, plan->from->size) &&
        memchr(spot->now, 0, plan->to->size)) {
        bool is_default = spot->old_initial &&
                          !memcmp(spot->old, spot->old_initial, plan->from->size) &&
                          !memcmp(spot->now, spot->new_initial, plan->to->size);
        compare_texts(comparison, is_default ? NULL : spot->old, spot->now, spot);
        return;
    }
    for (size_t i = 0; i < plan->from->count && !comparison->difference; i++) {
        ptrdiff_t row = plan_row(plan, i);
        Spot inner = inside(spot, i * item->from->size, (size_t)MAX(row, 0) * item->to->size);
        inner.index = i;
        if (row >= 0 && !plan->is_ambiguous) {
            compare(comparison, item, &inner);
        }
    }
}

static void compare_member(Comparison *comparison, const PlanMember *member, const Spot *spot) {
    if (member && member->to) {
        Spot inner = inside(spot, member->from->offset, member->to->offset);
        inner.name = member->from->name;
        inner.key = key_of_member(member->to);
        inner.old_bits = member->from;
        inner.new_bits = member->to;
        compare(comparison, member->plan, &inner);
    }
}

// A union that has no tag cannot be read by name.
static void compare(Comparison *comparison, const Plan *plan, const Spot *spot) {
    bool is_bit_field = spot->old_bits && (spot->old_bits->bits || spot->new_bits->bits);
    if (plan->same && !plan->has_pointers && !is_bit_field &&
        !memcmp(spot->old, spot->now, plan->from->size)) {
        return;
    }
    if (plan->kind == PLAN_NUMBER) {
        compare_number(comparison, plan, spot);
    } else if (plan->kind == PLAN_POINTER) {
        compare_pointer(comparison, plan, spot);
    } else if (plan->kind == PLAN_ARRAY) {
        compare_array(comparison, plan, spot);
    }
    for (uint32_t i = 0; plan->kind == PLAN_STRUCT && i < plan->members.count; i++) {
        const PlanMember *member = &plan->members.items[i];
        if (member->to && member->from->type->kind == C_UNION) {
            Spot choices = inside(spot, member->from->offset, member->to->offset);
            choices.name = member->from->name;
            compare_member(comparison, plan_union_member(plan, member, spot->old), &choices);
        } else {
            compare_member(comparison, member, spot);
        }
    }
}

static void compare_waiting(Comparison *comparison) {
    for (uint32_t next = 0; next < comparison->waiting.count && !comparison->difference; next++) {
        Pair pair = comparison->waiting.items[next];
        size_t size = pair.plan->from->size;
        g_autofree char *old = g_malloc(size * pair.count + 1);
        if (!keyframe_read(comparison->before, pair.old, old, size * pair.count)) {
            continue;
        }
        Spot whole = {old,  pair.old,  pair.now,       pair.old_initial, pair.new_initial,
                      NULL, pair.name, .key = pair.key};
        for (size_t i = 0; i < pair.count && !comparison->difference; i++) {
            Spot item = inside(&whole, i * size, i * pair.plan->to->size);
            item.index = i;
            compare(comparison, pair.plan, pair.count > 1 ? &item : &whole);
        }
    }
}

static void add_parts(Comparison *comparison, const Library *library) {
    const Library *old = comparison->before->library;
    uint32_t count = 0;
    for (NodeIndex index = 1; index < world->slots.count; index++) {
        count += node_at(index) ? part_count(index) : 0;
    }
    VEC_EACH (comparison->parts, each) {
        const Type *type = types_by_id(old->types, each->part.type);
        bool exists = each->node < world->slots.count && node_at(each->node) &&
                      each->number < part_count(each->node);
        const Part *part = exists ? part_at(each->node, each->number) : NULL;
        if (!part || part->type != each->part.type || slot_at(each->node)->parent != each->parent ||
            slot_at(each->node)->generation != each->generation) {
            differ(comparison, "the %s of the node '%s' does not come out", type->name, each->name);
            return;
        }
        vec_push(comparison->waiting,
                 (Pair){part_data(&each->part), part_data(part),
                        plan_for(comparison->change->plans, old->structs[type->id],
                                 library->structs[type->id]),
                        1,
                        each->number ? lt_intern("node(\"%s\").%s", each->name, type->name)
                                     : lt_intern("node(\"%s\")", each->name),
                        NULL, type->defaults, part_type(part)->defaults});
    }
    if (count != comparison->parts.count) {
        differ(comparison, "more nodes or scripts come out than there were");
    }
}

static void add_variable(Comparison *comparison, SymbolPair pair) {
    CodeChange *change = comparison->change;
    if (pair.old && pair.now && !pair.old->is_const && !pair.now->is_const &&
        !pair.now->is_opaque) {
        vec_push(comparison->waiting,
                 (Pair){pair.old->address, pair.now->address,
                        code_change_plan_variable(change, pair), 1, pair.now->name,
                        key_of_variable(pair.now), library_initial(change->old, pair.old),
                        library_initial(change->now, pair.now)});
    }
}

char *comparison_run(Comparison *comparison, const Library *library, GPtrArray *notes) {
    g_autoptr(CodeChange) change = code_change_new(comparison->before->library, library);
    comparison->change = change;
    comparison->notes = notes;
    VEC_EACH (change->symbols, pair) {
        add_variable(comparison, *pair);
    }
    VEC_EACH (change->unchanged, module) {
        VEC_EACH ((*module)->symbols, symbol) {
            add_variable(comparison, (SymbolPair){symbol, symbol});
        }
    }
    add_parts(comparison, library);
    compare_waiting(comparison);
    if (comparison->random != world->random) {
        differ(comparison, "other random numbers are drawn");
    } else if (comparison->timers != count_timers()) {
        differ(comparison, "%u timers were running, and %u come out", comparison->timers,
               count_timers());
    }
    return g_steal_pointer(&comparison->difference);
}
