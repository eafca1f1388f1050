// Questions about debug information. dwarf.c reads it.
#include "live/debug_info.h"

#include <string.h>

void debug_info_free(DebugInfo *info) {
    if (info) {
        vec_free(info->symbols);
        g_ptr_array_unref(info->all_types);
        g_hash_table_unref(info->structs);
        g_hash_table_unref(info->symbols_by_key);
        g_string_chunk_free(info->names);
        g_free(info);
    }
}

static int compare_address(const void *symbol, const void *address) {
    return COMPARE(((const Symbol *)symbol)->address, *(const uintptr_t *)address);
}

const Symbol *debug_symbol_at(const DebugInfo *info, uintptr_t address) {
    uint32_t past = vec_lower_bound(info->symbols, &(uintptr_t){address + 1}, compare_address);
    const Symbol *symbol = past ? &info->symbols.items[past - 1] : NULL;
    size_t size = symbol && symbol->type ? MAX(symbol->type->size, 1) : 1;
    return symbol && address - symbol->address < size ? symbol : NULL;
}

static const GPtrArray *namesakes(const DebugInfo *info, const Symbol *symbol) {
    g_autofree char *key = g_strconcat(symbol->scope, " ", symbol->name, NULL);
    return g_hash_table_lookup(info->symbols_by_key, key);
}

bool debug_symbol_is_unique(const DebugInfo *info, const Symbol *symbol) {
    return namesakes(info, symbol)->len == 1;
}

const Symbol *debug_symbol_match(const DebugInfo *info, const DebugInfo *old,
                                 const Symbol *symbol) {
    const GPtrArray *now = namesakes(info, symbol), *before = namesakes(old, symbol);
    for (guint i = 0; now && i < now->len; i++) {
        const Symbol *match = now->pdata[i];
        if (!match->type == !symbol->type &&
            (strcmp(match->file, symbol->file) == 0 || (now->len == 1 && before->len == 1))) {
            return match;
        }
    }
    return NULL;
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

const CMember *ctype_member(const CType *type, const char *name) {
    VEC_EACH (type->members, member) {
        if (strcmp(member->name, name) == 0) {
            return member;
        }
    }
    return NULL;
}

const CEnumerator *ctype_enumerator(const CType *type, const char *name) {
    VEC_EACH (type->enumerators, enumerator) {
        if (strcmp(enumerator->name, name) == 0) {
            return enumerator;
        }
    }
    return NULL;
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
