// Following pointers to where their targets are going.
#include "core/text.h"
#include "live/migration.h"

#include <string.h>

static int compare_start(const void *object, const void *address) {
    return COMPARE((uintptr_t)(*(const Object *const *)object)->from, *(const uintptr_t *)address);
}

static size_t old_size(const Object *object) {
    return object->plan->from->size * object->count;
}

// The moving object that an address is in, or just past the end of.
static const Object *object_at(const Migration *migration, const void *address) {
    uintptr_t next = (uintptr_t)address + 1;
    uint32_t past = vec_lower_bound(migration->moving, &next, compare_start);
    const Object *object = past ? migration->moving.items[past - 1] : NULL;
    return object && (uintptr_t)address - (uintptr_t)object->from <= old_size(object) ? object
                                                                                      : NULL;
}

static bool map_offset(const Plan *plan, size_t *offset, const CType *target);

static bool map_item(const Plan *item, size_t from_count, size_t to_count, size_t *offset,
                     const CType *target) {
    size_t size = MAX(item->from->size, 1), index = *offset / size;
    *offset %= size;
    bool found =
        index == from_count ? *offset == 0 : index < to_count && map_offset(item, offset, target);
    *offset += MIN(index, to_count) * item->to->size;
    return found;
}

// A struct and its first member share an address, and may not after the change: the pointer's own
// type says which is meant.
static bool map_offset(const Plan *plan, size_t *offset, const CType *target) {
    bool means_whole = target->kind == C_VOID || target->kind == C_OPAQUE ||
                       ctype_same(plan->from, target) || !ctype_starts_with(plan->from, target);
    if (plan->same || plan->kind == PLAN_UNION || (*offset == 0 && means_whole)) {
        return plan->kind != PLAN_NONE;
    }
    if (plan->kind == PLAN_ARRAY) {
        return map_item(plan->item, plan->from->count, plan->to->count, offset, target);
    }
    VEC_EACH (plan->members, member) {
        if (plan->kind == PLAN_STRUCT &&
            *offset - member->from->offset < member->from->type->size) {
            *offset -= member->from->offset;
            bool found = member->to && map_offset(member->plan, offset, target);
            *offset += found ? member->to->offset : 0;
            return found;
        }
    }
    return false;
}

static bool follow_object(const Object *object, void **pointer, const CType *target) {
    size_t offset = (size_t)((char *)*pointer - object->from);
    bool is_base = object->type && offset == 0; // A node's or script's base always comes first.
    bool found = object->to &&
                 (is_base || map_item(object->plan, object->count, object->count, &offset, target));
    *pointer = found ? object->to + offset : *pointer;
    return found;
}

bool migrate_pointer(const Migration *migration, void **pointer, const CType *target) {
    const Library *old = migration->old, *now = migration->new;
    bool in_library = library_contains(old, *pointer);
    if (!in_library && target->kind == C_FUNCTION && text_is_interned(*pointer)) {
        const Symbol *returned = debug_function_by_key(now->info, *pointer); // It was lost.
        *pointer = returned ? now->base + returned->address : *pointer;
        return returned != NULL;
    }
    if (!in_library && !heap_contains(*pointer)) {
        return true;
    }
    const Object *object = object_at(migration, *pointer);
    bool at_end = object && (char *)*pointer == object->from + old_size(object);
    // A literal may lie right behind a constant, and nothing marks where it starts.
    bool may_be_literal = in_library && target->is_char && (!object || object->is_const);
    if (object && !(may_be_literal && (at_end || !object->to))) {
        return follow_object(object, pointer, target);
    }
    if (may_be_literal) {
        *pointer = (void *)text_intern(*pointer);
        return true;
    }
    if (!in_library) {
        return true;
    }
    const Symbol *symbol = library_symbol_at(old, *pointer);
    const Symbol *match = symbol ? debug_symbol_match(now->info, old->info, symbol) : NULL;
    *pointer = match ? now->base + match->address : *pointer;
    return match != NULL;
}

void migrate_check_untyped(Migration *migration, Untyped untyped) {
    size_t first = -(uintptr_t)untyped.start % sizeof(void *);
    for (size_t at = first; at + sizeof(void *) <= untyped.size; at += sizeof(void *)) {
        const void *word = NULL;
        memcpy(&word, untyped.start + at, sizeof word);
        if (library_contains(migration->old, word) ||
            (heap_contains(word) && object_at(migration, word))) {
            migration_hold(
                migration,
                "the memory behind %s holds an address that would go stale, and its type "
                "is unclear; keep a pointer of its true type to its start",
                untyped.name);
            return;
        }
    }
}
