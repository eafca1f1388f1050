#include "live/library.h"

#include "core/heap.h"
#include "live/guard.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>
#include <unistd.h>

// The struct itself is found through the variable that LT_SCRIPT or LT_NODE_TYPE made of it.
static const CType *struct_of(const Library *library, const Type *type) {
    if (!library_contains(library, type->declaration)) {
        // Of a type that another program has linked in, only the base is known.
        const CType *known = debug_struct_named(debug_info_of_api(), type->c_name);
        if (!known && type->is_script) {
            known = debug_struct_named(debug_info_of_api(), "LtScript");
        }
        return known ? known : struct_of(library, type->base);
    }
    const Symbol *symbol = library_symbol_at(library, type->declaration->options);
    const CMember *defaults = symbol ? ctype_member(symbol->type, "defaults") : NULL;
    return defaults ? defaults->type : NULL;
}

// C cannot name a struct's first member, so the macros cannot check this themselves.
static bool starts_with_base(const Library *library, const Type *type, Problems *problems) {
    const CType *own = library->structs[type->id];
    const CType *base = type->base ? library->structs[type->base->id] : NULL;
    const char *written = type->declaration->base;
    const CType *first = own->members.count ? own->members.items[0].type : NULL;
    if (first && (base ? ctype_same(first, base) : strcmp(first->name, written) == 0)) {
        return true;
    }
    problems_error(problems, type->place,
                   "the struct %s does not start with its base, %s; make a %s (not a pointer to "
                   "one) its first field",
                   type->name, written, written);
    return false;
}

static void inherit_hidden_defaults(Type *type, const CType *part, size_t offset) {
    bool is_one_value = part->kind != C_STRUCT || ctype_is_vector(part);
    if (is_one_value) {
        type_inherit_default(type, offset, part->size);
        return;
    }
    VEC_EACH (part->members, member) {
        size_t at = offset + member->offset;
        bool is_exported = false;
        VEC_EACH (type->base->fields, field) {
            const LtField *info = field->info;
            is_exported |= info->capacity_
                               ? info->count_offset_ == at
                               : info->offset_ == at && info->size_ == member->type->size;
        }
        if (member->bits) {
            type_inherit_default(type, at, (size_t)(member->first_bit + member->bits + 7) / 8);
        } else if (!is_exported) {
            inherit_hidden_defaults(type, member->type, at);
        }
    }
}

static bool check_structs(Library *library, Problems *problems) {
    bool ok = true;
    library->structs = g_new0(const CType *, library->types->by_id.count);
    VEC_EACH (library->types->ordered, each) {
        Type *type = *each;
        library->structs[type->id] = struct_of(library, type);
        if (!library_contains(library, type->declaration)) {
            continue;
        }
        if (library->structs[type->id]) {
            ok &= starts_with_base(library, type, problems);
        } else {
            problems_error(problems, type->place,
                           "the compiler left out its description of %s; use gcc or clang, with no "
                           "flag in CC that removes debug information",
                           type->name);
            ok = false;
        }
        if (ok && type->base && library->structs[type->base->id]) {
            inherit_hidden_defaults(type, library->structs[type->base->id], 0);
        }
    }
    return ok;
}

static void copy_initial_values(Library *library) {
    const DebugInfo *info = library->info;
    library->code.start = library->base + info->code_start;
    library->code.size = info->code_end - info->code_start;
    library->data.start = library->base + info->data_start;
    library->data.size = info->image_size - info->data_start;
    library->initial_data = library_own(library, g_malloc(library->data.size + 1));
    raw_copy(library->initial_data, library->data.start, library->data.size);
    library->initial = g_new0(void *, info->symbols.count + 1);
    for (uint32_t i = 0; i < info->symbols.count; i++) {
        Symbol *symbol = &info->symbols.items[i];
        symbol->is_const |= symbol->address < info->data_start;
        if (!symbol->is_const) {
            library->initial[i] =
                (char *)library->initial_data + (symbol->address - info->data_start);
        }
    }
}

void library_reset_variables(const Library *library) {
    raw_copy(library->data.start, library->initial_data, library->data.size);
}

size_t library_bytes(const Library *library) {
    size_t bytes = library->info->image_size + library->data.size +
                   debug_info_bytes(library->info) +
                   library->info->symbols.count * sizeof *library->initial;
    VEC_EACH (library->types->ordered, type) {
        bytes += sizeof **type + (*type)->declaration->size +
                 (*type)->fields.capacity * sizeof(Field) + (*type)->marks.capacity;
    }
    return bytes;
}

Library *library_new(DebugInfo *info) {
    Library *library = g_rc_box_new0(Library);
    library->info = info;
    library->infos = g_ptr_array_new_with_free_func((GDestroyNotify)debug_info_free);
    library->owned = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(library->infos, info);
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

static void refuse_library(Problems *problems) {
    const char *reason = dlerror(), *missing = reason ? strstr(reason, "undefined symbol: ") : NULL;
    if (missing) {
        problems_error(
            problems, (Place){0},
            "the scripts use '%s', which none of them defines; define it, and not as "
            "static if another file uses it, or name its library under [build] in lathe.toml",
            missing + strlen("undefined symbol: "));
    } else {
        problems_error(problems, (Place){0},
                       "cannot load the scripts (%s); delete .lathe and try again",
                       reason ? reason : "they are not a library");
    }
}

// A library that came in with the scripts has state of its own, so it stays when they go.
static void keep_dependencies(const struct link_map *scripts) {
    for (const struct link_map *map = scripts->l_next; map; map = map->l_next) {
        void *handle = dlopen(map->l_name, RTLD_NOW | RTLD_NOLOAD | RTLD_NODELETE);
        if (handle) {
            dlclose(handle);
        }
    }
}

Library *library_load(const char *path, DebugInfo *info, Problems *problems) {
    Library *library = library_new(info);
    library->path = g_strdup(path);
    Declarations declarations = {0};
    types_capture(&declarations);
    g_auto(Fault) fault = {0};
    bool crashed = info && !guard_load(library, &fault);
    types_capture(NULL);
    struct link_map *map = NULL;
    if (info && library->handle && dlinfo(library->handle, RTLD_DI_LINKMAP, &map) == 0) {
        library->base = (char *)map->l_addr;
        keep_dependencies(map);
        copy_initial_values(library);
        library->types = types_build(&declarations, problems);
    } else if (crashed) {
        fault_add_to(&fault, "", problems);
    } else {
        refuse_library(problems);
    }
    vec_free(declarations);
    if (!info || !library->types || !check_structs(library, problems)) {
        g_clear_pointer(&library, library_unref);
    }
    return library;
}

Library *library_ref(Library *library) {
    return g_rc_box_acquire(library);
}

void library_retire(Library *library) {
    if (library->path) {
        unlink(library->path);
    }
}

static void clear_library(void *data) {
    Library *library = data;
    g_free(library->initial);
    g_free(library->structs);
    types_free(library->types);
    g_ptr_array_unref(library->infos);
    g_ptr_array_unref(library->owned);
    if (library->handle) {
        dlclose(library->handle);
    }
    library_retire(library);
    g_free(library->path);
}

void library_unref(Library *library) {
    if (library) {
        g_rc_box_release_full(library, clear_library);
    }
}
