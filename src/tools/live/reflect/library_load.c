// From a build to a library: linking it, running its constructors, and making its table of types.

#include "tools/live/guard/guard.h"
#include "tools/live/guard/script_heap.h"
#include "tools/live/history/keyframe.h"
#include "tools/live/libc/mute.h"
#include "tools/live/reflect/defaults.h"
#include "tools/live/reflect/source_tokens.h"
#include "tools/live/reload/plan.h"

#include <string.h>

// Of a type that another program has linked in, only the base is known.
static const CType *built_in_struct(const Type *type) {
    const CType *known = debug_struct_named(debug_info_of_api(), type->c_name);
    if (!known && type->is_script) {
        known = debug_struct_named(debug_info_of_api(), "LtScript");
    }
    return known ? known : built_in_struct(type->base);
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

static bool check_structs(Library *library, GHashTable *declared, Problems *problems) {
    bool ok = true;
    library->structs = g_new0(const CType *, library->types->by_id.count);
    VEC_EACH (library->types->ordered, each) {
        Type *type = *each;
        void *own = NULL;
        if (!g_hash_table_lookup_extended(declared, type->declaration, NULL, &own)) {
            library->structs[type->id] = built_in_struct(type);
            continue;
        }
        library->structs[type->id] = own;
        if (type->users > 1) { // It was checked for an earlier library.
            continue;
        }
        if (own) {
            plan_for_itself(own); // Now, so that the first reload is as quick as the rest.
            ok &= starts_with_base(library, type, problems);
        } else {
            problems_error(problems, type->place,
                           "the compiler left out its description of %s; use gcc or clang, with no "
                           "flag in CC that removes debug information",
                           type->name);
            ok = false;
        }
        if (ok && type->base && library->structs[type->base->id]) {
            defaults_inherit(type, own);
        }
    }
    return ok;
}

static const Symbol *variable_at(const Symbols *symbols, const void *address) {
    VEC_EACH (*symbols, symbol) {
        if (symbol->type &&
            extent_contains((Extent){symbol->address, symbol->type->size}, address)) {
            return symbol;
        }
    }
    return NULL;
}

static bool run_constructors(const Library *library, const Constructors *constructors,
                             Problems *problems) {
    g_auto(Fault) fault = {0};
    bool ok = guard_construct(library, constructors, &fault);
    if (!ok) {
        fault_add_to(&fault, "", problems);
    }
    return ok;
}

// A struct is found through the variable that LT_SCRIPT or LT_NODE_TYPE made of it.
static bool declare(const Library *library, Module *module, Problems *problems) {
    SCOPED_VEC Constructors declaring = {0};
    VEC_EACH (module->constructors, constructor) {
        if (constructor->only_declares) {
            vec_push(declaring, *constructor);
        }
    }
    types_capture(&module->declarations);
    module->has_declared = run_constructors(library, &declaring, problems);
    types_capture(NULL);
    VEC_EACH (module->declarations, declaration) {
        const Symbol *options = variable_at(&module->symbols, (*declaration)->options);
        const CMember *defaults = options ? ctype_member(options->type, "defaults") : NULL;
        vec_push(module->structs, defaults ? defaults->type : NULL);
    }
    return module->has_declared;
}

static void keep_constructed(Library *library, const Symbols *symbols) {
    VEC_EACH (*symbols, symbol) {
        size_t size = symbol->is_const ? 0 : symbol->type->size;
        if (size && memcmp(symbol->address, symbol->initial, size) != 0) {
            g_hash_table_insert(library->constructed, GUINT_TO_POINTER(symbol->id),
                                g_memdup2(symbol->address, size));
        }
    }
}

// What the scripts' own constructor functions make of the variables counts as their initial values.
// They run with the game put aside, and what they allocate is libc's, as it must outlast that.
static bool construct(Library *library, Library *running, Problems *problems) {
    Constructors constructors = program_constructors(library->program, false);
    if (!constructors.count) {
        return true;
    }
    Keyframe game = world ? keyframe_take(running, NULL) : (Keyframe){0};
    world_use(NULL);
    library_reset_variables(library);
    script_heap_close();
    bool ok = run_constructors(library, &constructors, problems);
    library->constructors_allocate = script_heap_open();
    library->constructed = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    VEC_EACH (library->program->modules, module) {
        keep_constructed(library, &(*module)->symbols);
    }
    if (game.library) {
        keyframe_restore(&game);
        keyframe_free(&game);
        program_activate(library->program);
    }
    vec_free(constructors);
    return ok;
}

void library_construct_again(Library *library) {
    if (!library->constructors_allocate) {
        return;
    }
    GHashTable *constructed = g_steal_pointer(&library->constructed);
    library_reset_variables(library);
    library->constructed = constructed;
    SCOPED_VEC Constructors constructors = program_constructors(library->program, false);
    bool was_muted = mute_set(true);
    g_auto(Fault) fault = {0};
    bool ok = guard_construct(library, &constructors, &fault);
    mute_set(was_muted);
    if (!ok) { // They did not crash the first time, so that result has to do.
        library_reset_variables(library);
    }
}

// Where a value of the game's lay at first.
static const char *initial_at(const Library *library, const void *address) {
    VEC_EACH (library->program->modules, module) {
        const Symbol *symbol = variable_at(&(*module)->symbols, address);
        if (symbol) {
            return (const char *)library_initial(library, symbol) +
                   ((const char *)address - symbol->address);
        }
    }
    return address;
}

// The table has read them from the variables, in which a game may be going on.
static void correct_saved(const Library *library) {
    VEC_EACH (library->types->saved, variable) {
        const LtSaved *info = variable->info;
        const char *first = initial_at(library, info->first_);
        for (size_t i = 0; i < saved_room(info); i++) {
            memcpy(variable->initial + i * info->size_, first + i * info->stride_, info->size_);
        }
        if (info->count_) {
            memcpy(&variable->initial_count, initial_at(library, info->count_), sizeof(int));
        }
    }
}

static bool build_types(Library *library, const Library *running, Problems *problems) {
    SCOPED_VEC Declarations all = {0};
    g_autoptr(GHashTable) structs = g_hash_table_new(NULL, NULL);
    VEC_EACH (library->program->modules, module) {
        for (uint32_t i = 0; i < (*module)->declarations.count; i++) {
            vec_push(all, (*module)->declarations.items[i]);
            g_hash_table_insert(structs, (void *)(*module)->declarations.items[i],
                                (void *)(*module)->structs.items[i]);
        }
    }
    library->types = types_build(&all, running ? running->types : NULL, problems);
    if (library->types) {
        correct_saved(library);
    }
    return library->types && check_structs(library, structs, problems);
}

// The objects that only one of the two has.
static void list_changed(const Library *running, const Build *build, GPtrArray *old,
                         GPtrArray *now) {
    g_autoptr(GHashTable) left = g_hash_table_new(NULL, NULL);
    VEC_EACH (running->program->modules, module) {
        g_hash_table_add(left, (*module)->object);
    }
    for (guint i = 0; i < build->objects->len; i++) {
        if (!g_hash_table_remove(left, build->objects->pdata[i])) {
            g_ptr_array_add(now, build->objects->pdata[i]);
        }
    }
    VEC_EACH (running->program->modules, module) {
        if (g_hash_table_contains(left, (*module)->object)) {
            g_ptr_array_add(old, (*module)->object);
        }
    }
}

static GHashTable *find_renames(Library *library, const Library *running, const Build *build) {
    g_autoptr(GPtrArray) old = g_ptr_array_new(), now = g_ptr_array_new();
    list_changed(running, build, old, now);
    vec_push_all(library->renames, running->renames);
    GHashTable *renames = source_renames(old, now);
    g_autoptr(GList) names = renames ? g_hash_table_get_keys(renames) : NULL;
    for (const GList *name = names; name; name = name->next) {
        vec_push(library->renames, (Rename){name->data, g_hash_table_lookup(renames, name->data)});
    }
    return renames;
}

// Call it while the new program is active.
static void count_own_bytes(Library *running) {
    running->own_bytes = running->types->ordered.count * 12 * sizeof(void *);
    VEC_EACH (running->program->modules, module) {
        running->own_bytes += sizeof *module + ((*module)->is_active ? 0 : module_bytes(*module));
    }
}

Library *library_load(const Build *build, Library *running, Problems *problems) {
    Library *library = library_new();
    library->digest = g_strdup(build->digest);
    library->is_optimised = build->is_optimised;
    g_autoptr(GHashTable) renames = running ? find_renames(library, running, build) : NULL;
    image_unlock(); // Once, and not for each of the steps below.
    library->program = program_link(running ? running->program : NULL, build->objects,
                                    build->externals, renames, problems);
    bool ok = library->program;
    if (ok) {
        program_activate(library->program);
        running ? count_own_bytes(running) : library_reset_variables(library);
    }
    for (uint32_t i = 0; ok && i < library->program->modules.count; i++) {
        Module *module = library->program->modules.items[i];
        ok = module->has_declared || declare(library, module, problems);
    }
    image_lock();
    ok = ok && construct(library, running, problems) && build_types(library, running, problems);
    library_activate(running);
    if (!ok) {
        g_clear_pointer(&library, library_unref);
    }
    return library;
}
