#include "tools/link/program.h"

#include "tools/link/placement.h"
#include "tools/link/shared_library.h"

#include <string.h>

typedef struct {
    const Module *module;
    const ElfSymbol *symbol;
} Global;

typedef struct {
    const Program *previous;
    Program *program;
    VEC(Global) globals;
    GHashTable *numbers; // A global's name to its place in `globals`, from 1.
    GHashTable *objects; // Those that have a module.
    Problems *problems;
} Link;

static Global *global_named(const Link *link, const char *name) {
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(link->numbers, name));
    return number ? &link->globals.items[number - 1] : NULL;
}

static bool is_defined(const ElfSymbol *symbol) {
    return symbol->section || symbol->is_absolute;
}

// A script may take the place of what a library defines, as the member would then never be loaded
// by another linker.
static void add_globals(Link *link, const Module *module) {
    VEC_EACH (module->object->exports, each) {
        const ElfSymbol *symbol = *each;
        Global *known = global_named(link, symbol->name);
        if (!known) {
            vec_push(link->globals, (Global){module, symbol});
            g_hash_table_insert(link->numbers, (char *)symbol->name,
                                GUINT_TO_POINTER(link->globals.count));
        } else if (known->symbol->is_weak && !symbol->is_weak) {
            *known = (Global){module, symbol};
        } else if (!symbol->is_weak && !module->object->is_member) {
            problems_error(link->problems, (Place){0},
                           "multiple definition of '%s', in %s and %s; make it static, or define "
                           "it in one file and declare it extern in the rest",
                           symbol->name, known->module->object->name, module->object->name);
        }
    }
}

static void add_module(Link *link, Module *module) {
    vec_push(link->program->modules, module);
    g_hash_table_add(link->objects, module->object);
    add_globals(link, module);
}

static void add_scripts(Link *link, const GPtrArray *objects) {
    g_autoptr(GHashTable) earlier = g_hash_table_new(NULL, NULL);
    VEC_EACH (link->previous->modules, module) {
        g_hash_table_insert(earlier, (*module)->object, *module);
    }
    for (guint i = 0; i < objects->len; i++) {
        Module *module = g_hash_table_lookup(earlier, objects->pdata[i]);
        add_module(link, module ? module_ref(module) : module_new(objects->pdata[i]));
    }
    // A member that is no longer called on still has its state.
    VEC_EACH (link->previous->modules, module) {
        if ((*module)->object->is_member && link->previous->externals == link->program->externals) {
            add_module(link, module_ref(*module));
        }
    }
}

// One that is the same in a library that has been built again keeps its module.
static void add_member(Link *link, ObjectFile *member) {
    if (!g_hash_table_add(link->objects, member)) {
        return;
    }
    VEC_EACH (link->previous->modules, module) {
        const ObjectFile *object = (*module)->object;
        if (object->name == member->name && strcmp(object->digest, member->digest) == 0) {
            add_module(link, module_ref(*module));
            return;
        }
    }
    add_module(link, module_new(member));
}

static const char *set_bounded_by(const char *name) {
    return g_str_has_prefix(name, "__start_")  ? name + strlen("__start_")
           : g_str_has_prefix(name, "__stop_") ? name + strlen("__stop_")
                                               : NULL;
}

static void note_outside(Program *program, const char *library) {
    VEC_EACH (program->outside, each) {
        library = *each == library ? NULL : library;
    }
    if (library) {
        vec_push(program->outside, library);
    }
}

static char *resolve(const Link *link, const ElfSymbol *symbol) {
    const Global *global = global_named(link, symbol->name);
    if (global) {
        return module_address_of(global->module, global->symbol);
    }
    const char *set = symbol->name[0] == '_' ? set_bounded_by(symbol->name) : NULL;
    for (uint32_t i = 0; set && i < link->program->sets.count; i++) {
        const Set *each = &link->program->sets.items[i];
        if (strcmp(each->name, set) == 0) {
            return each->extent.start +
                   (g_str_has_prefix(symbol->name, "__stop_") ? each->extent.size : 0);
        }
    }
    return externals_find(link->program->externals, symbol->name).address;
}

// Whether the files that have not changed find every name where they did, or if not `placed` yet,
// at least among the same files.
static bool globals_are_as_before(const Link *link, bool placed) {
    const Program *previous = link->previous;
    bool ok = previous->externals == link->program->externals && !previous->sets.count &&
              !link->program->sets.count && previous->global_count == link->globals.count;
    VEC_EACH (previous->modules, each) {
        const Module *module = *each;
        const ObjectFile *object = module->object;
        for (uint32_t i = 0; ok && i < object->exports.count; i++) {
            const ElfSymbol *symbol = object->exports.items[i];
            ok = placed ? resolve(link, symbol) == module->globals[symbol - object->symbols.items]
                        : global_named(link, symbol->name) != NULL;
        }
    }
    return ok;
}

static void find_imports(Link *link) {
    Program *program = link->program;
    bool only_new = globals_are_as_before(link, false);
    for (uint32_t i = 0; only_new && i < link->previous->outside.count; i++) {
        note_outside(program, link->previous->outside.items[i]);
    }
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < program->modules.count; i++) { // Members join meanwhile.
        const ObjectFile *object = program->modules.items[i]->object;
        if (only_new && program->modules.items[i]->placed) {
            continue;
        }
        VEC_EACH (object->symbols, symbol) {
            if (!symbol->is_global || !symbol->name || is_defined(symbol) || symbol->is_weak ||
                !g_hash_table_add(seen, (char *)symbol->name) || global_named(link, symbol->name) ||
                set_bounded_by(symbol->name) ||
                strcmp(symbol->name, "_GLOBAL_OFFSET_TABLE_") == 0) {
                continue;
            }
            External found = externals_find(program->externals, symbol->name);
            note_outside(program, found.outside);
            if (found.member) {
                add_member(link, found.member);
            } else if (!found.address) {
                problems_error(link->problems, (Place){0},
                               "the scripts use '%s', which none of them defines (it is wanted by "
                               "%s); define it, and not as static if another file uses it, or name "
                               "its library under [build] in lathe.toml",
                               symbol->name, object->name);
            }
        }
    }
}

static bool is_out_of_date(const Link *link, const Module *module) {
    return vec_find(module->object->symbols, symbol,
                    symbol->is_global && module->globals[symbol - module->object->symbols.items] !=
                                             resolve(link, symbol)) != NULL;
}

static void list_globals_again(Link *link) {
    link->globals.count = 0;
    g_hash_table_remove_all(link->numbers);
    VEC_EACH (link->program->modules, module) {
        add_globals(link, *module);
    }
}

// A file that has not changed is loaded again if something that it uses has moved. Its own globals
// stay where they are, but for a member's constants.
static bool renew_importers(Link *link, Placement *placement) {
    for (bool any = !globals_are_as_before(link, true); any;) {
        any = false;
        g_autoptr(GPtrArray) renewed = g_ptr_array_new();
        VEC_EACH (link->program->modules, module) {
            if ((*module)->placed && is_out_of_date(link, *module)) {
                g_ptr_array_add(renewed, module);
                any |= (*module)->object->is_member;
            }
        }
        for (guint i = 0; i < renewed->len; i++) {
            if (!placement_renew(placement, renewed->pdata[i])) {
                return false;
            }
        }
        if (renewed->len) {
            list_globals_again(link);
        }
    }
    return true;
}

static bool place_and_load(Link *link, GHashTable *renames) {
    g_autoptr(Placement) placement =
        placement_new(link->previous, link->program, renames, link->problems);
    if (!placement) {
        return false;
    }
    if (link->program->sets.count) { // Their modules may have been renewed.
        list_globals_again(link);
    }
    bool ok = renew_importers(link, placement);
    VEC_EACH (link->program->modules, each) {
        Module *module = *each;
        if (!ok || module->placed) {
            continue;
        }
        VEC_EACH (module->object->symbols, symbol) {
            module->globals[symbol - module->object->symbols.items] =
                symbol->is_global ? resolve(link, symbol) : NULL;
        }
        ok = module_load(module, placement_kept(placement, module), link->problems);
    }
    return ok;
}

static void note_large(Program *program, const Symbols *symbols) {
    Extent area = image_extent(AREA_LARGE);
    for (uint32_t i = 0; area.size && i < symbols->count; i++) {
        const Symbol *symbol = &symbols->items[i];
        if (extent_contains(area, symbol->address)) {
            vec_push(program->large, (Extent){symbol->address, symbol->type->size});
        }
    }
}

Program *program_link(const Program *previous, const GPtrArray *objects, Externals *externals,
                      GHashTable *renames, Problems *problems) {
    static const Program none;
    int errors_before = problems->errors;
    if (!externals_open(externals, problems)) {
        return NULL;
    }
    Program *program = g_rc_box_new0(Program);
    program->externals = externals_ref(externals);
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL),
                          loaded = g_hash_table_new(NULL, NULL);
    Link link = {previous ? previous : &none, program, {0}, numbers, loaded, problems};
    image_unlock();
    add_scripts(&link, objects);
    find_imports(&link);
    bool ok = problems->errors == errors_before && place_and_load(&link, renames);
    image_lock();
    program->global_count = link.globals.count;
    vec_free(link.globals);
    if (!ok) {
        program_unref(program);
        return NULL;
    }
    vec_push_all(program->loose, *shared_library_symbols());
    VEC_EACH (program->modules, module) {
        note_large(program, &(*module)->symbols);
    }
    note_large(program, &program->loose);
    return program;
}

static Program *program_ref(Program *program) {
    return g_rc_box_acquire(program);
}

static void clear_program(void *data) {
    Program *program = data;
    VEC_EACH (program->modules, module) {
        module_unref(*module);
    }
    VEC_EACH (program->emptied, module) {
        module_unref(*module);
    }
    vec_free(program->modules);
    vec_free(program->emptied);
    vec_free(program->loose);
    vec_free(program->sets);
    vec_free(program->large);
    vec_free(program->outside);
    externals_unref(program->externals);
}

void program_unref(Program *program) {
    if (program) {
        g_rc_box_release_full(program, clear_program);
    }
}

static Program *active;

const Program *program_active(void) {
    return active;
}

// Members come first, as a script's code may call on the compiler's own to choose a function.
void program_activate(Program *program) {
    if (program == active) {
        return;
    }
    g_autoptr(GHashTable) staying = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; program && i < program->modules.count; i++) {
        g_hash_table_add(staying, program->modules.items[i]);
    }
    image_unlock();
    for (uint32_t i = 0; active && i < active->modules.count; i++) {
        if (!g_hash_table_contains(staying, active->modules.items[i])) {
            module_deactivate(active->modules.items[i]);
        }
    }
    for (uint32_t i = program ? program->modules.count : 0; i-- > 0;) {
        if (!program->modules.items[i]->is_active) {
            module_activate(program->modules.items[i]);
        }
    }
    image_lock();
    program_unref(active);
    active = program ? program_ref(program) : NULL;
}

const Module *program_module_at(const Program *program, const void *code) {
    __auto_type found = vec_find(program->modules, module, extent_contains((*module)->code, code));
    return found ? *found : NULL;
}

static int compare_priorities(const void *a, const void *b, void *user G_GNUC_UNUSED) {
    return COMPARE(((const Constructor *)a)->priority, ((const Constructor *)b)->priority);
}

Constructors program_constructors(const Program *program, bool destructors) {
    Constructors all = {0};
    VEC_EACH (program->modules, module) {
        VEC_EACH (destructors ? (*module)->destructors : (*module)->constructors, each) {
            if (!each->only_declares) {
                vec_push(all, *each);
            }
        }
    }
    g_qsort_with_data(all.items, (int)all.count, sizeof *all.items, compare_priorities, NULL);
    for (uint32_t i = 0; destructors && i < all.count / 2; i++) {
        Constructor first = all.items[i];
        all.items[i] = all.items[all.count - 1 - i];
        all.items[all.count - 1 - i] = first;
    }
    return all;
}
