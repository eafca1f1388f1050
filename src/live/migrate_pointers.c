// Following pointers to where their targets are going.
#include "core/text.h"
#include "live/migration.h"

#include <stdlib.h>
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

// Whether a pointer to `target` that lies just past a `type` is the end of an array in it.
static bool ends_with_array_of(const CType *type, const CType *target) {
    if (type->kind == C_ARRAY) {
        return ctype_same(type->target, target) || ends_with_array_of(type->target, target);
    }
    const CMember *last =
        type->members.count ? &type->members.items[type->members.count - 1] : NULL;
    return type->kind == C_STRUCT && last && last->offset + last->type->size == type->size &&
           ends_with_array_of(last->type, target);
}

static bool map_offset(const Plan *plan, size_t *offset, const CType *target);

static bool map_item(const Plan *item, size_t from_count, size_t to_count, size_t *offset,
                     const CType *target) {
    size_t size = MAX(item->from->size, 1), index = *offset / size;
    *offset %= size;
    if (index && !*offset && ends_with_array_of(item->from, target) &&
        (index == from_count || !ctype_starts_with(item->from, target))) {
        index--;
        *offset = size;
    }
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
    // The end of an array shares its address with what follows, so the type decides that too.
    const PlanMember *meant = NULL;
    for (uint32_t i = 0; plan->kind == PLAN_STRUCT && i < plan->members.count; i++) {
        const PlanMember *member = &plan->members.items[i];
        const CType *type = member->from->type;
        size_t within = *offset - member->from->offset;
        if (within < type->size ? !member->from->bits && (!meant || ctype_starts_with(type, target))
                                : within == type->size && ends_with_array_of(type, target)) {
            meant = member;
        }
    }
    if (!meant || !meant->to) {
        return false;
    }
    *offset -= meant->from->offset;
    bool found = map_offset(meant->plan, offset, target);
    *offset += meant->to->offset;
    return found;
}

static bool follow_object(const Object *object, void **pointer, const CType *target) {
    size_t offset = (size_t)((char *)*pointer - object->from);
    bool is_base = object->type && offset == 0; // A node's or script's base always comes first.
    bool found = object->to &&
                 (is_base || map_item(object->plan, object->count, object->count, &offset, target));
    *pointer = found ? object->to + offset : *pointer;
    return found;
}

// The name of a place in a variable is the variable's key, '@', the offset, '/' and the size of
// the pointer's target.
const char *migrate_pointer_name(const Migration *migration, const void *pointer,
                                 const CType *target) {
    const Library *old = migration->old;
    const Symbol *symbol = library_symbol_at(old, pointer);
    if (!symbol) {
        return text_is_interned(pointer) ? pointer : NULL;
    }
    if (!symbol->type) {
        return target->kind == C_FUNCTION ? debug_symbol_key(symbol) : NULL;
    }
    return target->is_char
               ? NULL
               : lt_intern("%s@%td/%zu", debug_symbol_key(symbol),
                           (const char *)pointer - old->base - symbol->address, target->size);
}

// An offset means what it did only at a variable's start, or in an array of items of the same size.
static char *find_named(const Library *library, const char *name, const CType *target) {
    if (target->kind == C_FUNCTION) {
        const Symbol *function = debug_function_by_key(library->info, name);
        return function ? library->base + function->address : NULL;
    }
    const char *at = strrchr(name, '@');
    g_autofree char *key = g_strndup(name, (size_t)(at - name));
    char *slash = NULL;
    size_t offset = strtoul(at + 1, &slash, 10), size = *slash ? strtoul(slash + 1, NULL, 10) : 0;
    VEC_EACH (library->info->symbols, symbol) {
        if (!symbol->type || !g_str_has_suffix(key, symbol->name) ||
            strcmp(debug_symbol_key(symbol), key) != 0) {
            continue;
        }
        const CType *item = symbol->type->kind == C_ARRAY ? symbol->type->target : NULL;
        if (offset && !(item && size && offset % size == 0 && offset / size < symbol->type->count &&
                        strcmp(item->name, target->name) == 0)) {
            return NULL;
        }
        return library->base + symbol->address + (offset ? offset / size * item->size : 0);
    }
    return NULL;
}

static bool is_name(const void *pointer, const CType *target) {
    return pointer && !target->is_char && text_is_interned(pointer) &&
           (target->kind == C_FUNCTION || (strstr(pointer, ".c:") && strchr(pointer, '@')));
}

// One variable may start where an array ends.
static const Object *object_meant(const Migration *migration, const char *pointer,
                                  const CType *target) {
    const Object *object = object_at(migration, pointer);
    if (object && object->from == pointer && !ctype_starts_with(object->plan->from, target)) {
        const Object *before = object_at(migration, pointer - 1);
        return before && before->from + old_size(before) == pointer &&
                       ends_with_array_of(before->plan->from, target)
                   ? before
                   : object;
    }
    return object;
}

static bool follow(const Migration *migration, void **pointer, const CType *target) {
    const Library *old = migration->old, *now = migration->new;
    bool in_library = library_contains(old, *pointer);
    if (!in_library && !heap_contains(*pointer)) {
        char *returned = is_name(*pointer, target) ? find_named(now, *pointer, target) : *pointer;
        bool found = returned || !*pointer;
        *pointer = found ? returned : *pointer;
        return found;
    }
    const Object *object = object_meant(migration, *pointer, target);
    bool at_end = object && (char *)*pointer == object->from + old_size(object);
    // A literal may lie right behind a constant, and nothing marks where it starts.
    bool may_be_literal = in_library && target->is_char &&
                          (object ? object->is_const : !library_symbol_at(old, *pointer));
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

bool migrate_pointer(const Migration *migration, void **pointer, const CType *target) {
    if (!migration->followed || !*pointer || !library_contains(migration->old, *pointer)) {
        return follow(migration, pointer, target);
    }
    uint64_t hash = ((uintptr_t)*pointer + (uintptr_t)target) * 0x9e3779b97f4a7c15;
    Followed *known = &migration->followed[hash >> (64 - FOLLOWED_BITS)];
    if (known->from != *pointer || known->target != target) {
        *known = (Followed){*pointer, target, .to = *pointer};
        known->found = follow(migration, &known->to, target);
    }
    *pointer = known->to;
    return known->found;
}

static bool is_retyped(const Plan *plan, size_t offset) {
    offset %= MAX(plan->from->size, 1);
    if (plan->same || plan->kind == PLAN_NUMBER) {
        return (plan->from->kind == C_FLOAT) != (plan->to->kind == C_FLOAT) ||
               plan->from->size != plan->to->size;
    }
    if (plan->kind == PLAN_ARRAY) {
        return is_retyped(plan->item, offset);
    }
    VEC_EACH (plan->members, member) {
        size_t within = offset - member->from->offset;
        if (plan->kind == PLAN_STRUCT && member->to && within < member->from->type->size) {
            return is_retyped(member->plan, within);
        }
    }
    return false;
}

bool migrate_number_is_retyped(const Migration *migration, const void *number) {
    const Object *object = object_at(migration, number);
    size_t offset = object ? (size_t)((const char *)number - object->from) : 0;
    return object && object->to && offset < old_size(object) && is_retyped(object->plan, offset);
}

void migrate_check_untyped(Migration *migration, Untyped untyped) {
    static const CType anything = {.kind = C_VOID, .name = ""};
    size_t first = -(uintptr_t)untyped.start % sizeof(void *);
    for (size_t at = first; at + sizeof(void *) <= untyped.size; at += sizeof(void *)) {
        void *word = NULL;
        memcpy(&word, untyped.start + at, sizeof word);
        bool in_library = library_contains(migration->old, word);
        // A snapshot has said which words are addresses, and what they lead to.
        if (in_library && !migration->old->handle && migrate_pointer(migration, &word, &anything)) {
            vec_push(migration->patches, (Patch){(char *)untyped.start + at, word});
        } else if (in_library || (heap_contains(word) && object_at(migration, word))) {
            migration_hold(
                migration,
                "the memory behind %s holds an address that would go stale, and its type "
                "is unclear; keep a pointer of its true type to its start",
                untyped.name);
            return;
        }
    }
}
