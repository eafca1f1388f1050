// What scripts `malloc` has no type of its own. It takes one from the typed pointers to its start,
// when they agree and its size fits. Typing it by the first pointer met would corrupt it silently:
// that may be a pointer to its first field, or to a base struct.
//
// A changed struct may also lie where no type says so: in an arena, a generic container or a
// library's block. The signs are a typed pointer into such memory, or code that casts it.
#include "tools/live/guard/allocation_sites.h"
#include "tools/live/reflect/scalar.h"
#include "tools/live/reload/migration.h"

#include <string.h>

typedef struct {
    ScriptBlock memory;
    const Plan *claim;     // The outermost type that a pointer to its start has.
    const Plan *layout;    // The same, with any flexible array as long as the block allows.
    const char *name;      // Of a pointer that leads to it,
    const char *key;       // and of the one that claimed it.
    size_t walked;         // Values that have been searched for pointers, as `claim`.
    const Plan *cast;      // A changed struct that the code makes of a pointer to it,
    const char *cast_name; // which is this one.
    bool is_cast_at_start, is_cast_from_bytes;
    bool disputed;    // Pointers to its start disagree.
    bool is_header;   // What follows its first value is something else.
    bool has_pointer; // Whose use can be read from the source.
    bool reached;
} Block;

// A typed pointer to something that has changed, or one that the code casts to that.
typedef struct {
    const char *address;
    const Plan *plan;
    const char *name;
    bool is_cast;
} Sighting;

typedef struct {
    Migration *migration;
    VEC(Block) blocks; // By address.
    VEC(Block *) claimed;
    VEC(Sighting) sightings;
    VEC(const Plan *) structs; // The scripts' plain structs, old to new.
} Typing;

// A value that is being searched.
typedef struct {
    const char *at, *initial; // The second is optional.
    const char *name, *key;
    const char *owner;     // Optional: what it is a member of.
    const Plan *in_struct; // The same.
    const char *struct_at;
    bool in_union; // Whose member in use is not known, so what looks like a pointer may not be one.
} Spot;

static int compare_start(const void *block, const void *other) {
    return COMPARE((uintptr_t)((const Block *)block)->memory.start,
                   (uintptr_t)((const Block *)other)->memory.start);
}

static Block *block_at(const Typing *typing, const char *address) {
    if (!script_heap_contains(address) && !heap_contains(address)) {
        return NULL;
    }
    Block key = {.memory.start = (char *)address + 1};
    uint32_t past = vec_lower_bound(typing->blocks, &key, compare_start);
    Block *block = past ? &typing->blocks.items[past - 1] : NULL;
    return block && (size_t)(address - block->memory.start) <= block->memory.size ? block : NULL;
}

static const char *name_of(const Plan *plan) {
    return *plan->from->name ? plan->from->name : "a struct";
}

static const char *full_name(const Spot *spot) {
    return spot->owner && *spot->owner ? lt_intern("%s.%s", spot->owner, spot->name) : spot->name;
}

static void doubt(Migration *migration, const char *memory, Extent extent, const Plan *changed) {
    migration_doubt(migration, "%s may hold %s, which has changed", memory, name_of(changed));
    vec_push(migration->report->unclear, extent);
}

static void doubt_block(Migration *migration, const Block *block, const char *name,
                        const Plan *changed) {
    doubt(migration, lt_intern("the memory behind %s", name),
          (Extent){block->memory.start, block->memory.size}, changed);
}

// Searching.

static void claim(Typing *typing, Block *block, const Plan *plan, const Spot *spot) {
    const CType *from = plan->from, *held = block->claim ? block->claim->from : NULL;
    if (pointer_load(spot->at) != block->memory.start || from->size > block->memory.size) {
        return;
    }
    if (!held || (!ctype_same(from, held) && (held->is_char || ctype_starts_with(from, held)))) {
        block->claim = plan;
        block->layout = plan_filling(typing->migration->plans, plan, block->memory.size);
        block->name = spot->name;
        block->key = spot->key;
        block->walked = 0;
        vec_push(typing->claimed, block);
    } else if (ctype_same(from, held)) {
        block->disputed |= !ctype_same(plan->to, block->claim->to);
    } else if (!from->is_char && !ctype_starts_with(held, from)) {
        block->disputed = true;
    }
}

// A generic container that is empty still knows how large its items are.
static bool has_sibling_of(const Spot *spot, size_t size) {
    for (uint32_t i = 0; spot->in_struct && i < spot->in_struct->members.count; i++) {
        const CMember *member = spot->in_struct->members.items[i].from;
        if (member->type->kind == C_INTEGER &&
            scalar_load(member->type, spot->struct_at + member->offset, member) == size) {
            return true;
        }
    }
    return false;
}

static void see_raw_pointer(Typing *typing, Block *block, const CType *target, const Spot *spot) {
    Migration *migration = typing->migration;
    const char *address = pointer_load(spot->at);
    bool is_literal = extent_contains(image_extent(AREA_CONSTANTS), address);
    const Plan *cast = spot->key && !is_literal && (address || spot->in_struct)
                           ? code_change_kept_in(migration->change, spot->key)
                           : NULL;
    if (cast && block) {
        block->cast = cast;
        block->cast_name = full_name(spot);
        block->is_cast_at_start |= address == block->memory.start;
        block->is_cast_from_bytes |= target->kind != C_VOID;
    } else if (cast && address) {
        vec_push(typing->sightings, (Sighting){address, cast, full_name(spot), true});
    }
    for (uint32_t i = 0; cast && !address && i < migration->change->structs.count; i++) {
        const Plan *changed = migration->change->structs.items[i];
        if (changed->from->size != changed->to->size && has_sibling_of(spot, changed->from->size)) {
            doubt(migration, full_name(spot), (Extent){0}, changed);
        }
    }
}

static void see_pointer(Typing *typing, const Plan *pointer, const Spot *spot) {
    CodeChange *change = typing->migration->change;
    const char *address = pointer_load(spot->at);
    const CType *target = pointer->from->target;
    Block *block = block_at(typing, address);
    if (change->structs.count && (target->kind == C_VOID || ctype_is_number(target))) {
        see_raw_pointer(typing, block, target, spot);
    }
    bool may_be_hidden = library_contains(change->old, address) &&
                         !(spot->initial && address == pointer_load(spot->initial));
    if (target->kind == C_FUNCTION ||
        !(block || may_be_hidden || (address && change->structs.count))) {
        return;
    }
    const Plan *plan = code_change_plan_target(change, pointer);
    if (block) {
        block->name = block->name ? block->name : spot->name;
        block->has_pointer |= plan->from->kind != C_OPAQUE;
    }
    if (block && block->claim && spot->at < address && spot->at >= block->memory.start &&
        address == block->memory.start + block->claim->from->size) {
        block->is_header |= !ctype_same(plan->from, block->claim->from);
    }
    if (block && plan->from->size) {
        claim(typing, block, plan, spot);
    }
    if (!plan->same && plan->from->size && !ctype_is_part(plan->from) &&
        (may_be_hidden || !library_contains(change->old, address))) {
        vec_push(typing->sightings, (Sighting){address, plan, full_name(spot), false});
    }
}

static void search(Typing *typing, const Plan *plan, const Spot *spot);

static void search_member(Typing *typing, const Plan *plan, const PlanMember *member,
                          const Spot *spot) {
    bool wants_key = typing->migration->change->structs.count && member->to;
    Spot inner = {spot->at + member->from->offset,
                  spot->initial ? spot->initial + member->from->offset : NULL,
                  member->from->name,
                  wants_key && !g_str_has_prefix(plan->from->name, "Lt") ? key_of_member(member->to)
                                                                         : NULL,
                  spot->in_struct || spot->owner ? plan->from->name : spot->name,
                  plan,
                  spot->at,
                  spot->in_union};
    if (member->to) {
        search(typing, member->plan, &inner);
    }
}

static bool is_worth_searching(const Typing *typing, const Plan *plan) {
    return plan->has_pointers || (plan->has_bytes && typing->migration->change->structs.count);
}

// Numbers, or a type that serves only to align.
static void see_array(Typing *typing, const Plan *array, const Plan *item, const Spot *spot) {
    CodeChange *change = typing->migration->change;
    const Plan *cast = !item->from->members.count && spot->key
                           ? code_change_kept_in(change, spot->key)
                       : item->from->kind == C_UNION || strcmp(item->from->name, "max_align_t") == 0
                           ? code_change_kept_behind(change, item)
                           : NULL;
    if (cast && cast->from->size <= array->from->size) {
        doubt(typing->migration, full_name(spot), (Extent){(char *)spot->at, array->from->size},
              cast);
    }
}

static void search_struct(Typing *typing, const Plan *plan, const Spot *spot) {
    VEC_EACH (plan->members, member) {
        if (!is_worth_searching(typing, member->plan)) {
            continue;
        }
        bool is_union = plan->kind == PLAN_STRUCT && member->from->type->kind == C_UNION;
        const PlanMember *in_use = is_union ? plan_union_member(plan, member, spot->at) : NULL;
        if (in_use) {
            search_member(typing, member->plan, in_use,
                          &(Spot){spot->at + member->from->offset, .name = spot->name,
                                  .in_union = spot->in_union});
        } else {
            search_member(typing, plan, member, spot);
        }
    }
}

static void search(Typing *typing, const Plan *plan, const Spot *spot) {
    const Plan *item = plan;
    while (item->kind == PLAN_ARRAY) {
        item = item->item;
    }
    if (item != plan && item->kind != PLAN_POINTER) {
        see_array(typing, plan, item, spot);
    }
    Spot inner = *spot;
    inner.in_union |= plan->from->kind == C_UNION;
    if (plan->kind == PLAN_POINTER && !spot->in_union) {
        see_pointer(typing, plan, spot);
    } else if (plan->kind != PLAN_ARRAY) {
        search_struct(typing, plan, &inner);
    }
    for (size_t i = 0; item != plan && is_worth_searching(typing, item) && i < plan->from->count;
         i++) {
        inner.at = spot->at + i * plan->item->from->size;
        inner.initial = spot->initial ? spot->initial + i * plan->item->from->size : NULL;
        search(typing, plan->item, &inner);
    }
}

static void search_block(Typing *typing, Block *block, size_t up_to) {
    const Plan *plan = block->layout;
    while (block->layout == plan && block->walked < up_to && is_worth_searching(typing, plan)) {
        search(typing, plan,
               &(Spot){block->memory.start + block->walked++ * plan->from->size, NULL, block->name,
                       .key = block->key});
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

// A reload that spares the header need not read the source to know.
static bool is_header(const Typing *typing, const Block *block) {
    const CType *type = block->claim->from;
    return block->is_header || (typing->migration->survey && type->kind == C_STRUCT &&
                                block->memory.size > type->size &&
                                code_change_steps_past(typing->migration->change, type));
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
        if (block->memory.size % size == 0 && !is_open_ended(block->claim->from) &&
            !is_header(typing, block)) {
            search_block(typing, block, block->memory.size / size);
        }
    }
}

// Anything that looks like an address counts, so only blocks that are truly lost go unmarked.
static void mark_reached(Typing *typing) {
    SCOPED_VEC UntypedList waiting = {0};
    VEC_EACH (typing->migration->objects, object) {
        if (object->to && !object->is_const) {
            vec_push(waiting, (Untyped){object->from, object->plan->from->size, object->name});
        }
    }
    while (waiting.count) {
        Untyped memory = waiting.items[--waiting.count];
        for (size_t at = 0; at + sizeof(void *) <= memory.size; at += sizeof(void *)) {
            Block *block = block_at(typing, pointer_load(memory.start + at));
            if (block && !block->reached) {
                block->reached = true;
                block->name = block->name ? block->name : memory.name;
                vec_push(waiting, (Untyped){block->memory.start, block->memory.size, block->name});
            }
        }
    }
}

// Deciding.

static void list_structs(Typing *typing) {
    Migration *migration = typing->migration;
    const DebugInfo *old = library_info(migration->old);
    g_autoptr(GList) names = g_hash_table_get_keys(old->structs);
    for (const GList *name = names; name; name = name->next) {
        const CType *from = debug_struct_named(old, name->data);
        if (from && from->size && from->kind != C_ENUM && !ctype_is_part(from)) {
            vec_push(typing->structs, plan_for(migration->plans, from, from));
        }
    }
}

// Whether the block could just as well be one of these, which starts with what it is claimed as.
static bool is_rival(const Block *block, const CType *rival) {
    const CType *known = block->claim->from;
    size_t size = block->memory.size;
    return (size == rival->size || (size > rival->size && is_open_ended(rival))) &&
           rival->size >= known->size && !ctype_same(rival, known) &&
           (rival->size > known->size || size > rival->size) && ctype_starts_with(rival, known);
}

static bool has_rival(Typing *typing, const Block *block) {
    if (!typing->structs.count) {
        list_structs(typing);
    }
    return vec_find(typing->structs, plan, is_rival(block, (*plan)->from)) != NULL;
}

// The changed struct that a block of unclear type may be or hold, if any. One that only other
// unclear memory leads to could be anything of its size that the code keeps pointers to.
static const Plan *suspect_in(const Typing *typing, const Block *block) {
    CodeChange *change = typing->migration->change;
    size_t size = block->memory.size;
    if (block->layout && !block->layout->same) {
        return block->claim;
    }
    bool is_librarys = allocation_site_is_librarys(block->memory.site);
    VEC_EACH (change->structs, each) {
        const CType *type = (*each)->from;
        bool fits = size && (size % type->size == 0 || (size > type->size && is_open_ended(type)));
        if (block->claim ? is_rival(block, type)
                         : !block->has_pointer && !is_librarys && fits &&
                               code_change_is_handled(change, *each)) {
            return *each;
        }
    }
    const Plan *lent = block->has_pointer ? NULL : code_change_kept_by_library(change);
    return lent && lent->from->size <= size ? lent : NULL;
}

// A `void *` may lead to an item of an array that is what its type says.
static const Plan *cast_in(const Typing *typing, const Block *block, bool is_one) {
    const CType *type = block->layout ? block->claim->from : NULL;
    if (type && (type->kind == C_UNION ||
                 (type->kind == C_STRUCT && block->memory.size > block->layout->from->size))) {
        const Plan *behind = code_change_kept_behind(typing->migration->change, block->claim);
        if (behind) {
            return behind;
        }
    }
    bool is_typed = type && !ctype_is_number(type);
    bool is_explained =
        is_typed && (is_one || !(block->is_cast_from_bytes || block->is_cast_at_start));
    return block->cast && !is_explained && block->cast->from->size <= block->memory.size
               ? block->cast
               : NULL;
}

static void decide(Typing *typing, const Block *block, UntypedList *untyped) {
    Migration *migration = typing->migration;
    const Plan *claim = block->layout;
    size_t size = claim ? claim->from->size : 0, whole = block->memory.size;
    bool is_text = claim && claim->from->is_char && claim->same;
    bool is_one = claim && (claim->from != block->claim->from || whole == size);
    bool is_clear =
        claim && !block->disputed &&
        (is_one || (whole % size == 0 && !is_open_ended(claim->from) && !is_header(typing, block) &&
                    (is_text || !has_rival(typing, block))));
    size_t count = is_clear && !is_one ? whole / size : claim && !block->disputed;
    if (migration->survey) {
        vec_push(migration->survey->blocks,
                 (SurveyedBlock){block->memory, count, claim ? claim->from : NULL, block->name});
        return;
    }
    const Plan *cast = cast_in(typing, block, is_one);
    const Plan *suspect = cast || is_clear || !block->name ? cast : suspect_in(typing, block);
    if (suspect) {
        doubt_block(migration, block, cast && block->cast_name ? block->cast_name : block->name,
                    suspect);
        return;
    }
    bool is_numbers = claim && claim->same && ctype_is_number(claim->from);
    size_t typed = is_numbers ? 0 : count * size;
    if (typed) {
        const char *name =
            *claim->from->name && claim->from->kind == C_STRUCT ? claim->from->name : block->name;
        migration_add_to_heap(
            migration,
            (Object){.from = block->memory.start, .count = count, .plan = claim, .name = name},
            HEAP_SCRIPT);
    }
    if (typed < whole) {
        vec_push(*untyped, (Untyped){block->memory.start + typed, whole - typed, block->name});
    }
}

// Whether there is a `wanted` at that offset of a `type`, or the end of an array of them. NULL
// stands for anything but bytes.
static bool has_at(const CType *type, size_t offset, const CType *wanted) {
    // One whose flexible array has been given a length is larger.
    bool is_filled = wanted && is_open_ended(wanted) && strcmp(type->name, wanted->name) == 0;
    if (wanted && offset % MAX(type->size, 1) == 0 && (ctype_same(type, wanted) || is_filled)) {
        return true;
    }
    if (type->kind == C_ARRAY) {
        size_t size = MAX(type->target->size, 1);
        return (wanted || !ctype_is_number(type->target)) &&
               has_at(type->target, offset && offset == type->size ? size : offset % size, wanted);
    }
    bool found = !wanted && !type->members.count;
    VEC_EACH (type->members, member) {
        size_t within = offset - member->offset;
        found |= (within < member->type->size || (wanted && within == member->type->size)) &&
                 has_at(member->type, within, wanted);
    }
    return found;
}

// Doubts the outermost array or union of an object that holds an address.
static void doubt_part(Migration *migration, const Object *object, const Sighting *sighting) {
    const CType *type = object->plan->from;
    const char *name = object->name;
    char *start =
        object->from + (size_t)(sighting->address - object->from) / MAX(type->size, 1) * type->size;
    for (uint32_t i = 0; type->kind == C_STRUCT && i < type->members.count;) {
        const CMember *member = &type->members.items[i++];
        if (extent_contains((Extent){start + member->offset, member->type->size},
                            sighting->address)) {
            name = member->name[0] == '#' ? name : lt_intern("%s.%s", name, member->name);
            start += member->offset;
            type = member->type;
            i = 0;
        }
    }
    doubt(migration, name, (Extent){start, type->size}, sighting->plan);
}

// A pointer into nothing that is in use is left dangling, as it was.
static void check_sightings(const Typing *typing) {
    Migration *migration = typing->migration;
    SCOPED_VEC ObjectIndex all = {0};
    for (uint32_t i = 0; typing->sightings.count && i < migration->objects.count; i++) {
        vec_push(all, &migration->objects.items[i]);
    }
    object_index_sort(&all);
    VEC_EACH (typing->sightings, sighting) {
        const Object *object = object_at(&all, sighting->address);
        const Block *block = block_at(typing, sighting->address);
        size_t offset = object ? (size_t)(sighting->address - object->from) : 0;
        size_t size = object ? MAX(object->plan->from->size, 1) : 1;
        bool is_typed =
            object && has_at(object->plan->from,
                             offset && offset == object_old_size(object) ? size : offset % size,
                             sighting->is_cast ? NULL : sighting->plan->from);
        if (is_typed || (sighting->is_cast && !object)) {
            continue;
        }
        if (block) {
            doubt_block(migration, block, block->cast_name ? block->cast_name : block->name,
                        sighting->plan);
        } else if (object) {
            doubt_part(migration, object, sighting);
        } else if (library_contains(migration->old, sighting->address)) {
            doubt(migration, lt_intern("the memory behind %s", sighting->name), (Extent){0},
                  sighting->plan);
        }
    }
}

UntypedList migrate_list_blocks(Migration *migration, const ScriptBlocks *blocks) {
    Typing typing = {.migration = migration};
    UntypedList untyped = {0};
    VEC_EACH (*blocks, block) {
        vec_push(typing.blocks, (Block){.memory = *block});
    }
    vec_sort(typing.blocks, compare_start);
    bool has_changed_structs = migration->change->structs.count > 0;
    VEC_EACH (migration->objects, object) {
        // With no block and no changed struct, only an unnamed one behind a variable can be hidden.
        if (object->to && !object->is_const &&
            (typing.blocks.count || has_changed_structs || object->variable)) {
            search(&typing, object->plan,
                   &(Spot){object->from, object->old_initial, object->name,
                           .key = has_changed_structs && object->variable
                                      ? key_of_variable(object->variable)
                                      : NULL});
        }
    }
    spread_claims(&typing);
    if (typing.blocks.count) {
        mark_reached(&typing);
    }
    VEC_EACH (typing.blocks, block) {
        decide(&typing, block, &untyped);
    }
    check_sightings(&typing);
    vec_free(typing.blocks);
    vec_free(typing.claimed);
    vec_free(typing.sightings);
    vec_free(typing.structs);
    return untyped;
}
