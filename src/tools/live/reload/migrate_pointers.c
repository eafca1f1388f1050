// Following pointers to where their targets are going.
#include "tools/live/reflect/scalar.h"
#include "tools/live/reload/migration.h"

#include <stdlib.h>
#include <string.h>

static int compare_start(const void *object, const void *address) {
    return COMPARE((uintptr_t)(*(const Object *const *)object)->from, (uintptr_t)address);
}

static int compare_objects(const void *a, const void *b) {
    return compare_start(a, (*(const Object *const *)b)->from);
}

void object_index_sort(ObjectIndex *index) {
    vec_sort(*index, compare_objects);
}

const Object *object_at(const ObjectIndex *index, const void *address) {
    if (!index->count || (uintptr_t)address < (uintptr_t)index->items[0]->from) {
        return NULL;
    }
    uint32_t past = vec_lower_bound(*index, (void *)((uintptr_t)address + 1), compare_start);
    const Object *object = past ? index->items[past - 1] : NULL;
    return object && (uintptr_t)address - (uintptr_t)object->from <= object_old_size(object)
               ? object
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

static bool map_item(const Plan *array, size_t *offset, const CType *target) {
    const Plan *item = array->item;
    size_t size = MAX(item->from->size, 1), index = *offset / size, count = array->from->count;
    *offset %= size;
    if (index && !*offset && ends_with_array_of(item->from, target) &&
        (index == count || !ctype_starts_with(item->from, target))) {
        index--;
        *offset = size;
    }
    ptrdiff_t row =
        index < count ? plan_row(array, index)
                      : (ptrdiff_t)(array->rows ? array->to->count : MIN(count, array->to->count));
    bool found = index == count ? *offset == 0 : row >= 0 && map_offset(item, offset, target);
    *offset += (size_t)MAX(row, 0) * item->to->size;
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
        return map_item(plan, offset, target);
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
    CType all = {C_ARRAY, .count = object->count};
    bool found = object->to &&
                 (is_base || map_item(&(Plan){&all, &all, .item = object->plan}, &offset, target));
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
    return target->is_char ? NULL
                           : lt_intern("%s@%td/%zu", debug_symbol_key(symbol),
                                       (const char *)pointer - symbol->address, target->size);
}

// An offset means what it did only at a variable's start, or in an array of items of the same size.
static char *find_named(const Library *library, const char *name, const CType *target) {
    if (target->kind == C_FUNCTION) {
        const Symbol *function = debug_function_by_key(library_info(library), name);
        return function ? function->address : NULL;
    }
    const char *at = strrchr(name, '@');
    g_autofree char *key = g_strndup(name, (size_t)(at - name));
    char *slash = NULL;
    size_t offset = strtoul(at + 1, &slash, 10), size = *slash ? strtoul(slash + 1, NULL, 10) : 0;
    VEC_EACH (library_info(library)->symbols, symbol) {
        if (!symbol->type || symbol->is_gone || !g_str_has_suffix(key, symbol->name) ||
            strcmp(debug_symbol_key(symbol), key) != 0) {
            continue;
        }
        const CType *item = symbol->type->kind == C_ARRAY ? symbol->type->target : NULL;
        if (offset && !(item && size && offset % size == 0 && offset / size < symbol->type->count &&
                        strcmp(item->name, target->name) == 0)) {
            return NULL;
        }
        return symbol->address + (offset ? offset / size * item->size : 0);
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
    const Object *object = object_at(&migration->moving, pointer);
    if (object && object->from == pointer && !ctype_starts_with(object->plan->from, target)) {
        const Object *before = object_at(&migration->moving, pointer - 1);
        return before && before->from + object_old_size(before) == pointer &&
                       ends_with_array_of(before->plan->from, target)
                   ? before
                   : object;
    }
    return object;
}

static bool is_in_game(const Migration *migration, const void *address) {
    return script_heap_contains(address) || heap_contains(address) ||
           library_contains(migration->old, address);
}

// A constant that is gone stays readable, so a text there is as good as a literal. A snapshot has
// no such memory, and none for what has no name.
bool migrate_pointer(const Migration *migration, void **pointer, const CType *target) {
    bool is_snapshots = !migration->old->program;
    if (!is_in_game(migration, *pointer)) {
        char *returned =
            is_name(*pointer, target) ? find_named(migration->new, *pointer, target) : *pointer;
        bool found = returned || !*pointer;
        *pointer = found ? returned : *pointer;
        return found;
    }
    void *function = NULL;
    if (g_hash_table_lookup_extended(migration->functions, *pointer, NULL, &function)) {
        *pointer = function ? function : *pointer;
        return function != NULL;
    }
    const Object *object = object_meant(migration, *pointer, target);
    if (object && (object->to || !object->is_const || !target->is_char || is_snapshots)) {
        return follow_object(object, pointer, target);
    }
    return !is_snapshots || !library_contains(migration->old, *pointer);
}

// Most words are no address at all.
static bool may_be_moving(const Migration *migration, const void *word) {
    if (!((uintptr_t)word >> 32) || (uintptr_t)word >> 47) {
        return false;
    }
    return object_at(&migration->moving, word) ||
           (migration->old->program ? g_hash_table_size(migration->functions) &&
                                          g_hash_table_contains(migration->functions, word)
                                    : library_contains(migration->old, word));
}

static bool is_anything_moving(const Migration *migration) {
    return migration->moving.count || g_hash_table_size(migration->functions);
}

// Gives `size` if there is none from `at` on. An arena need not align what it holds, but no address
// starts with five zero bytes.
static size_t find_moving(const Migration *migration, const char *start, size_t size, size_t at,
                          size_t stride) {
    for (uint64_t word = 0; at + sizeof word <= size; at += word ? stride : MAX(stride, 4)) {
        memcpy(&word, start + at, sizeof word);
        if (may_be_moving(migration, (void *)word)) {
            return at;
        }
    }
    return size;
}

bool migrate_may_point_to_moving(const Migration *migration, const Plan *plan, const char *start,
                                 size_t count) {
    size_t size = plan->from->size * count;
    return (plan->has_pointers || plan->has_words) && is_anything_moving(migration) &&
           find_moving(migration, start, size, 0, plan->is_unaligned ? 1 : sizeof(void *)) < size;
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
    const Object *object = object_at(&migration->moving, number);
    size_t offset = object ? (size_t)((const char *)number - object->from) : 0;
    return object && object->to && offset < object_old_size(object) &&
           is_retyped(object->plan, offset);
}

void migrate_untyped(Migration *migration, Untyped untyped, char *copy) {
    static const CType anything = {.kind = C_VOID, .name = ""};
    for (size_t at = 0;
         is_anything_moving(migration) &&
         (at = find_moving(migration, untyped.start, untyped.size, at, 1)) < untyped.size;
         at += sizeof(void *)) {
        void *old = pointer_load(untyped.start + at), *word = old;
        const Object *object = object_at(&migration->moving, old);
        bool stays_readable = object && !object->to && object->is_const && migration->old->program;
        if (stays_readable || (copy && pointer_load(copy + at) != old)) {
            continue;
        }
        if (migrate_pointer(migration, &word, &anything)) {
            if (copy) {
                memcpy(copy + at, &word, sizeof word);
            } else {
                vec_push(migration->patches, (Patch){untyped.start + at, word});
            }
        } else if (untyped.name) {
            const Symbol *symbol = library_symbol_at(migration->old, old);
            migration_doubt(migration,
                            "%s%s holds the address of %s, which the new code does not have",
                            copy ? "" : "the memory behind ", untyped.name,
                            symbol && !symbol->is_opaque ? symbol->name
                            : symbol                     ? symbol->file
                                                         : "a field");
        }
    }
}
