// What scripts `malloc` has no type of its own. It takes one from the typed pointers to its start,
// when they agree and its size fits. Typing it by the first pointer met would corrupt it silently:
// that may be a pointer to its first field, or to a base struct.
#include "core/text.h"
#include "live/migration.h"

#include <string.h>

typedef struct {
    char *start;
    size_t size;
    const Plan *claim;   // The outermost type that a pointer to its start has.
    const Plan *layout;  // The same, with any flexible array as long as the block allows.
    const char *name;    // Of a pointer that leads to it.
    size_t walked;       // Values that have been searched for pointers, as `claim`.
    bool disputed;       // Pointers to its start disagree.
    bool changed_inside; // A pointer into its middle has a type that has changed.
    bool reached;
} Block;

typedef struct {
    Migration *migration;
    VEC(Block) blocks; // By address.
    VEC(Block *) claimed;
    VEC(const Plan *) structs; // The scripts' plain structs, old to new.
} Typing;

static int compare_start(const void *block, const void *address) {
    return COMPARE((uintptr_t)((const Block *)block)->start, *(const uintptr_t *)address);
}

static Block *block_at(const Typing *typing, const char *word) {
    uintptr_t address = 0;
    memcpy(&address, word, sizeof address);
    if (!heap_contains((void *)address)) {
        return NULL;
    }
    uint32_t past = vec_lower_bound(typing->blocks, &(uintptr_t){address + 1}, compare_start);
    Block *block = past ? &typing->blocks.items[past - 1] : NULL;
    return block && address - (uintptr_t)block->start <= block->size ? block : NULL;
}

static void claim(Typing *typing, const Plan *pointer, const char *word, const char *name) {
    Block *block = block_at(typing, word);
    if (!block) {
        return;
    }
    const CType *from = pointer->from->target, *to = pointer->to->target;
    block->name = block->name ? block->name : name;
    if (!from->size) {
        return;
    }
    const Plan *plan = plan_for(typing->migration->plans, from, to->size ? to : from);
    const CType *held = block->claim ? block->claim->from : NULL;
    if (memcmp(word, &block->start, sizeof block->start) != 0 || from->size > block->size) {
        block->changed_inside |= !plan->same;
    } else if (!held ||
               (!ctype_same(from, held) && (held->is_char || ctype_starts_with(from, held)))) {
        block->claim = plan;
        block->layout = plan_filling(typing->migration->plans, plan, block->size);
        block->name = name;
        block->walked = 0;
        vec_push(typing->claimed, block);
    } else if (ctype_same(from, held)) {
        block->disputed |= !ctype_same(plan->to, block->claim->to);
    } else if (!from->is_char && !ctype_starts_with(held, from)) {
        block->disputed = true;
        block->changed_inside |= !plan->same;
    }
}

static void search(Typing *typing, const Plan *plan, const char *at, const char *name) {
    if (!plan->has_pointers) {
        return;
    }
    if (plan->kind == PLAN_POINTER) {
        claim(typing, plan, at, name);
    } else if (plan->kind == PLAN_ARRAY) {
        for (size_t i = 0; i < plan->from->count; i++) {
            search(typing, plan->item, at + i * plan->item->from->size, name);
        }
    } else if (plan->kind == PLAN_STRUCT) {
        VEC_EACH (plan->members, member) {
            if (member->to) {
                search(typing, member->plan, at + member->from->offset, member->from->name);
            }
        }
    }
}

static void search_block(Typing *typing, Block *block, size_t up_to) {
    const Plan *plan = block->layout;
    while (block->layout == plan && block->walked < up_to) {
        search(typing, plan, block->start + block->walked++ * plan->from->size, block->name);
    }
}

// Whether it ends in an array that may run on past it, as `items[]` and the older `items[1]` do.
static bool is_open_ended(const CType *type) {
    const CType *last = type;
    while (last->kind == C_STRUCT && last->members.count) {
        last = last->members.items[last->members.count - 1].type;
    }
    return last != type && last->kind == C_ARRAY && last->count <= 1;
}

// A block's first value is certain, and the rest only once no better claim can come. So all first
// values are searched before any block is read as an array.
static void spread_claims(Typing *typing) {
    for (uint32_t first = 0, whole = 0; whole < typing->claimed.count;) {
        if (first < typing->claimed.count) {
            search_block(typing, typing->claimed.items[first++], 1);
            continue;
        }
        Block *block = typing->claimed.items[whole++];
        size_t size = block->claim->from->size;
        if (block->claim->has_pointers && block->size % size == 0 &&
            !is_open_ended(block->claim->from)) {
            search_block(typing, block, block->size / size);
        }
    }
}

// Anything that looks like an address counts, so only blocks that are truly lost go unmarked.
static void mark_reached(Typing *typing) {
    VEC(Untyped) waiting = {0};
    VEC_EACH (typing->migration->objects, object) {
        if (object->to && !object->is_const) {
            vec_push(waiting, (Untyped){object->from, object->plan->from->size, object->name});
        }
    }
    while (waiting.count) {
        Untyped memory = waiting.items[--waiting.count];
        for (size_t at = 0; at + sizeof(void *) <= memory.size; at += sizeof(void *)) {
            Block *block = block_at(typing, memory.start + at);
            if (block && !block->reached) {
                block->reached = true;
                block->name = block->name ? block->name : memory.name;
                vec_push(waiting, (Untyped){block->start, block->size, block->name});
            }
        }
    }
    vec_free(waiting);
}

static void list_structs(Typing *typing) {
    Migration *migration = typing->migration;
    g_autoptr(GList) names = g_hash_table_get_keys(migration->old->info->structs);
    for (const GList *name = names; name; name = name->next) {
        const CType *from = debug_struct_named(migration->old->info, name->data);
        const CType *to = debug_struct_named(migration->new->info, name->data);
        if (from && to && from->size && from->kind != C_ENUM && !ctype_is_part(from)) {
            vec_push(typing->structs, plan_for(migration->plans, from, to));
        }
    }
}

// A struct that the block could just as well be, given what is known of it.
static const Plan *find_rival(const Typing *typing, const Block *block, bool only_changed) {
    const CType *known = block->claim ? block->claim->from : NULL;
    VEC_EACH (typing->structs, plan) {
        const CType *rival = (*plan)->from;
        bool fills =
            block->size == rival->size || (block->size > rival->size && is_open_ended(rival));
        bool fits = known ? fills && rival->size >= known->size && !ctype_same(rival, known) &&
                                (rival->size > known->size || block->size > rival->size) &&
                                ctype_starts_with(rival, known)
                          : fills || (block->size && block->size % rival->size == 0);
        if (fits && !(only_changed && (*plan)->same)) {
            return *plan;
        }
    }
    return NULL;
}

static void decide(Typing *typing, const Block *block, UntypedList *untyped) {
    Migration *migration = typing->migration;
    const Plan *claim = block->layout;
    size_t size = claim ? claim->from->size : 0;
    bool is_text = claim && claim->from->is_char && claim->same && !block->changed_inside;
    bool is_one = claim && (claim->from != block->claim->from || block->size == size);
    bool is_clear = claim && !block->disputed &&
                    (is_one || (block->size % size == 0 && !is_open_ended(claim->from) &&
                                (is_text || !find_rival(typing, block, false))));
    size_t count = is_clear && !is_one ? block->size / size : claim && !block->disputed;
    if (migration->survey) {
        vec_push(migration->survey->blocks,
                 (SurveyedBlock){block->start, block->size, count, claim ? claim->from : NULL});
        return;
    }
    const Plan *rival = is_clear ? NULL : find_rival(typing, block, true);
    if (!is_clear && (rival || block->changed_inside || (claim && !claim->same))) {
        migration_hold(migration,
                       "the memory behind %s may hold %s, which has changed, but its type is "
                       "unclear; keep a pointer of its true type to its start",
                       block->name,
                       rival                   ? rival->from->name
                       : claim && !claim->same ? claim->from->name
                                               : "a struct");
        return;
    }
    if (count && (!claim->same || claim->has_pointers)) {
        const char *name =
            *claim->from->name && claim->from->kind == C_STRUCT ? claim->from->name : block->name;
        migration_add_to_heap(
            migration, (Object){.from = block->start, .count = count, .plan = claim, .name = name},
            HEAP_SCRIPT);
    }
    if (!is_clear || is_text) { // An arena is often a char *, and may hold anything.
        size_t typed = is_text ? 0 : count * size;
        vec_push(*untyped, (Untyped){block->start + typed, block->size - typed, block->name});
    }
}

UntypedList migrate_list_blocks(Migration *migration) {
    Typing typing = {.migration = migration};
    UntypedList untyped = {0};
    for (char *start = NULL; (start = heap_next_block(start, HEAP_SCRIPT));) {
        vec_push(typing.blocks, (Block){.start = start, .size = heap_block_size(start)});
    }
    if (typing.blocks.count) {
        VEC_EACH (migration->objects, object) {
            if (object->to && !object->is_const) {
                search(&typing, object->plan, object->from, object->name);
            }
        }
        spread_claims(&typing);
        mark_reached(&typing);
        list_structs(&typing);
    }
    VEC_EACH (typing.blocks, block) {
        if (block->reached || block->claim) {
            decide(&typing, block, &untyped);
        }
    }
    vec_free(typing.blocks);
    vec_free(typing.claimed);
    vec_free(typing.structs);
    return untyped;
}
