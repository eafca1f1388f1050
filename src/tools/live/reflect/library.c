#include "tools/live/reflect/library.h"

#include "runtime/base/heap.h"
#include "tools/link/shared_library.h"
#include "tools/live/guard/script_heap.h"

Library *library_new(void) {
    Library *library = g_rc_box_new0(Library);
    library->infos = g_ptr_array_new_with_free_func((GDestroyNotify)debug_info_free);
    library->owned = g_ptr_array_new_with_free_func(g_free);
    return library;
}

void *library_own(Library *library, void *memory) {
    g_ptr_array_add(library->owned, memory);
    return memory;
}

void library_add_type(Library *library, Type *type, const CType *layout) {
    types_set_by_id(library->types, type);
    library->structs = g_renew(const CType *, library->structs, library->types->by_id.count);
    library->structs[type->id] = layout;
}

void library_activate(const Library *library) {
    program_activate(library ? library->program : NULL);
    script_heap_set_program(library ? library->program : NULL);
    types_use(library ? library->types : NULL);
}

bool library_contains(const Library *library, const void *address) {
    return library->program ? image_contains(address) || shared_library_contains(address)
                            : extent_contains(library->memory, address);
}

static void add_symbols(DebugInfo *info, const Symbols *symbols) {
    vec_push_all(info->symbols, *symbols);
}

const DebugInfo *library_info(const Library *library) {
    if (library->info) {
        return library->info;
    }
    DebugInfo *info = debug_info_new();
    g_ptr_array_set_free_func(info->owners, (GDestroyNotify)object_file_unref);
    VEC_EACH (library->program->modules, module) {
        g_ptr_array_add(info->owners, object_file_ref((*module)->object));
        debug_info_add_unit(info, &(*module)->object->unit);
        add_symbols(info, &(*module)->symbols);
    }
    add_symbols(info, &library->program->loose);
    debug_info_index(info);
    return ((Library *)library)->info = info;
}

size_t library_bytes(const Library *library) {
    enum { INDEX_BYTES = 400 }; // For each symbol, with its share of the structs.
    return library->own_bytes + (library->info ? library->info->symbols.count * INDEX_BYTES : 0);
}

const void *library_initial(const Library *library, const Symbol *variable) {
    const void *constructed =
        library->constructed
            ? g_hash_table_lookup(library->constructed, GUINT_TO_POINTER(variable->id))
            : NULL;
    return constructed ? constructed : variable->initial;
}

void library_reset_variable(const Library *library, const Symbol *variable) {
    const void *initial = library_initial(library, variable);
    initial == REGION_ZEROES ? region_zero(variable->address, variable->type->size)
                             : raw_copy(variable->address, initial, variable->type->size);
}

static void reset_all(const Library *library, const Symbols *symbols) {
    VEC_EACH (*symbols, symbol) {
        if (!symbol->is_const) {
            library_reset_variable(library, symbol);
        }
    }
}

void library_reset_variables(const Library *library) {
    VEC_EACH (library->program->modules, module) {
        reset_all(library, &(*module)->symbols);
    }
    reset_all(library, &library->program->loose);
}

Library *library_ref(Library *library) {
    return g_rc_box_acquire(library);
}

static void clear_library(void *data) {
    Library *library = data;
    g_free(library->structs);
    types_free(library->types);
    debug_info_free(library->info);
    g_ptr_array_unref(library->infos);
    g_ptr_array_unref(library->owned);
    g_clear_pointer(&library->constructed, g_hash_table_unref);
    vec_free(library->renames);
    program_unref(library->program);
    g_free(library->digest);
}

void library_unref(Library *library) {
    if (library) {
        g_rc_box_release_full(library, clear_library);
    }
}

bool library_calls(const Library *library, const char *pattern) {
    g_autoptr(GRegex) names = g_regex_new(pattern, 0, 0, NULL);
    VEC_EACH (library->program->modules, module) {
        if (vec_find((*module)->object->symbols, symbol,
                     symbol->is_global && !symbol->section &&
                         g_regex_match(names, symbol->name, 0, NULL))) {
            return true;
        }
    }
    return false;
}
