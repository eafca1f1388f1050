// Questions about debug information. dwarf.c reads it.
#include "tools/link/debug_info.h"

#include <lathe.h>
#include <stdlib.h>
#include <string.h>

CType *debug_unit_add(DebugUnit *unit, CType value) {
    CType *type = g_memdup2(&value, sizeof value);
    vec_push(unit->types, type);
    return type;
}

const CType *debug_unit_add_bytes(DebugUnit *unit, size_t count) {
    static CType byte = {C_INTEGER, 1, "unsigned char", .is_char = true};
    return debug_unit_add(unit, (CType){C_ARRAY, count, "", .target = &byte, .count = count});
}

size_t debug_unit_bytes(const DebugUnit *unit) {
    size_t bytes = unit->namings.capacity * sizeof(Naming);
    VEC_EACH (unit->types, type) {
        bytes += sizeof **type + 4 * sizeof(void *) + (*type)->members.capacity * sizeof(CMember) +
                 (*type)->enumerators.capacity * sizeof(CEnumerator);
    }
    return bytes;
}

void debug_unit_clear(DebugUnit *unit) {
    VEC_EACH (unit->types, type) {
        vec_free((*type)->members);
        vec_free((*type)->enumerators);
        g_free((*type)->memo);
        g_free(*type);
    }
    vec_free(unit->types);
    vec_free(unit->namings);
    vec_free(unit->number_namings);
    vec_free(unit->enums);
}

static guint hash_symbol(const void *key) {
    const Symbol *symbol = key;
    return g_str_hash(symbol->name) * 31 + g_str_hash(symbol->scope);
}

static gboolean are_namesakes(const void *left, const void *right) {
    const Symbol *a = left, *b = right;
    return strcmp(a->name, b->name) == 0 && strcmp(a->scope, b->scope) == 0;
}

static GHashTable *new_lists(GHashFunc hash, GEqualFunc equal) {
    return g_hash_table_new_full(hash, equal, NULL, (GDestroyNotify)g_ptr_array_unref);
}

static void add_to_list(GHashTable *lists, const void *key, const void *item) {
    GPtrArray *list = g_hash_table_lookup(lists, key);
    if (!list) {
        list = g_ptr_array_new();
        g_hash_table_insert(lists, (void *)key, list);
    }
    g_ptr_array_add(list, (void *)item);
}

DebugInfo *debug_info_new(void) {
    DebugInfo *info = g_atomic_rc_box_new(DebugInfo);
    *info = (DebugInfo){.owners = g_ptr_array_new(),
                        .structs = new_lists(g_str_hash, g_str_equal),
                        .symbols_by_key = new_lists(hash_symbol, are_namesakes)};
    return info;
}

void debug_info_add_unit(DebugInfo *info, const DebugUnit *unit) {
    VEC_EACH (unit->namings, naming) {
        debug_name_struct(info, naming->name, naming->type);
    }
    vec_push_all(info->enums, unit->enums);
}

void debug_name_struct(DebugInfo *info, const char *name, const CType *type) {
    add_to_list(info->structs, name, type);
}

static int compare_symbols(const void *a, const void *b) {
    return COMPARE((uintptr_t)((const Symbol *)a)->address,
                   (uintptr_t)((const Symbol *)b)->address);
}

static int compare_files(const void *a, const void *b) {
    return strcmp((*(const Symbol *const *)a)->file, (*(const Symbol *const *)b)->file);
}

void debug_info_index(DebugInfo *info) {
    vec_sort(info->symbols, compare_symbols);
    VEC_EACH (info->symbols, symbol) {
        add_to_list(info->symbols_by_key, symbol, symbol);
    }
    g_autoptr(GList) lists = g_hash_table_get_values(info->symbols_by_key);
    for (const GList *list = lists; list; list = list->next) {
        g_ptr_array_sort(list->data, compare_files);
    }
}

DebugInfo *debug_info_ref(DebugInfo *info) {
    return g_atomic_rc_box_acquire(info);
}

static void clear_info(void *data) {
    DebugInfo *info = data;
    vec_free(info->symbols);
    vec_free(info->enums);
    debug_unit_clear(&info->own);
    g_ptr_array_unref(info->owners);
    g_hash_table_unref(info->structs);
    g_hash_table_unref(info->symbols_by_key);
}

void debug_info_free(DebugInfo *info) {
    if (info) {
        g_atomic_rc_box_release_full(info, clear_info);
    }
}

const Symbol *debug_symbol_at(const DebugInfo *info, const void *address) {
    Symbol key = {.address = (char *)((uintptr_t)address + 1)};
    uint32_t past = vec_lower_bound(info->symbols, &key, compare_symbols);
    const Symbol *symbol = past ? &info->symbols.items[past - 1] : NULL;
    size_t size = symbol && symbol->type ? MAX(symbol->type->size, 1) : 1;
    return symbol && (uintptr_t)address - (uintptr_t)symbol->address < size ? symbol : NULL;
}

static const GPtrArray *namesakes(const DebugInfo *info, const Symbol *symbol) {
    return g_hash_table_lookup(info->symbols_by_key, symbol);
}

bool debug_symbol_is_declaration(const Symbol *symbol) {
    return symbol->is_const && (g_str_has_prefix(symbol->name, "lt_") ||
                                g_str_has_prefix(symbol->scope, "lt_declare_"));
}

bool debug_symbol_is_unique(const DebugInfo *info, const Symbol *symbol) {
    return namesakes(info, symbol)->len == 1;
}

const Symbol *debug_symbol_match(const DebugInfo *info, const DebugInfo *old,
                                 const Symbol *symbol) {
    const GPtrArray *now = namesakes(info, symbol);
    if (!now) {
        return NULL;
    }
    const Symbol *const *match =
        now->len == 1 && debug_symbol_is_unique(old, symbol)
            ? (void *)now->pdata
            : bsearch(&symbol, now->pdata, now->len, sizeof symbol, compare_files);
    return match && !(*match)->type == !symbol->type ? *match : NULL;
}

const CType *debug_struct_named(const DebugInfo *info, const char *name) {
    const GPtrArray *copies = g_hash_table_lookup(info->structs, name);
    for (guint i = 1; copies && i < copies->len; i++) {
        if (!ctype_same(copies->pdata[0], copies->pdata[i])) {
            return NULL;
        }
    }
    return copies ? copies->pdata[0] : NULL;
}

const CType *debug_target_of(const DebugInfo *info, const CType *pointer) {
    const CType *target = pointer->target;
    const CType *whole = target->kind == C_OPAQUE ? debug_struct_named(info, target->name) : NULL;
    return whole ? whole : target;
}

const CMember *ctype_member(const CType *type, const char *name) {
    return vec_find(type->members, member, strcmp(member->name, name) == 0);
}

const CEnumerator *ctype_enumerator(const CType *type, const char *name) {
    return vec_find(type->enumerators, enumerator, strcmp(enumerator->name, name) == 0);
}

bool ctype_same(const CType *a, const CType *b) {
    return a == b || (a->kind == b->kind && a->size == b->size && strcmp(a->name, b->name) == 0);
}

bool ctype_starts_with(const CType *outer, const CType *inner) {
    while (outer && !ctype_same(outer, inner)) {
        outer = outer->kind == C_ARRAY ? outer->target
                : outer->members.count ? outer->members.items[0].type
                                       : NULL;
    }
    return outer != NULL;
}

bool ctype_is_part(const CType *type) {
    while (type->kind == C_STRUCT && type->members.count && strcmp(type->name, "LtNode") != 0 &&
           strcmp(type->name, "LtScript") != 0) {
        type = type->members.items[0].type;
    }
    return type->kind == C_STRUCT && type->members.count;
}

bool ctype_is_number(const CType *type) {
    return type->kind >= C_BOOL && type->kind <= C_ENUM;
}

bool ctype_is_text(const CType *type) {
    return type->target && strcmp(type->target->name, "char") == 0;
}

bool ctype_is_vector(const CType *type) {
    return g_str_has_prefix(type->name, "LtVec") || strcmp(type->name, "LtColor") == 0;
}

bool ctype_is_link(const CType *type, const CMember *member) {
    return strcmp(type->name, "LtScript") == 0 ||
           (strcmp(type->name, "LtNode") == 0 && g_str_has_suffix(member->name, "_"));
}

const char *const ctype_kind_names[] = {"void",   "function", "opaque", "bool",    "integer",
                                        "float",  "enum",     "other",  "pointer", "array",
                                        "struct", "union",    NULL};

const char *debug_symbol_key(const Symbol *symbol) {
    bool is_inside = symbol->scope[0] && symbol->scope[0] != '/';
    return lt_intern("%s:%s%s%s", symbol->file, is_inside ? symbol->scope : "",
                     is_inside ? ":" : "", symbol->name);
}

const Symbol *debug_function_by_key(const DebugInfo *info, const char *key) {
    const char *colon = strrchr(key, ':');
    const GPtrArray *all = namesakes(info, &(Symbol){colon ? colon + 1 : key, .scope = ""});
    for (guint i = 0; all && i < all->len; i++) {
        const Symbol *each = all->pdata[i];
        if (!each->is_gone && (all->len == 1 || debug_symbol_key(each) == key)) {
            return each;
        }
    }
    return NULL;
}
