#include "tools/link/placement.h"

#include "tools/link/names.h"
#include "tools/link/shared_library.h"

#include <string.h>

// A symbol of the previous program whose module is not in the new one, or a new symbol.
typedef struct Entry {
    Symbol *symbol;
    Module *module; // NULL for one that was already gone.
    struct Entry *match;
    const char *name, *scope, *file; // What it is being matched by.
    bool has_namesake;
} Entry;

typedef VEC(Entry) Entries;

struct Placement {
    const Program *previous;
    Program *program;
    Problems *problems;
    GHashTable *kept; // By module.
    VEC(Extent) large;
};

// Matching.

static guint hash_entry(const void *key) {
    const Entry *entry = key;
    return (g_direct_hash(entry->name) * 31 + g_direct_hash(entry->scope)) * 31 +
           g_direct_hash(entry->file);
}

static gboolean same_entry(const void *left, const void *right) {
    const Entry *a = left, *b = right;
    return a->name == b->name && a->scope == b->scope && a->file == b->file;
}

static const char *renamed(GHashTable *renames, const char *name) {
    const char *now = renames ? g_hash_table_lookup(renames, name) : NULL;
    return now ? now : name;
}

static const char *renamed_scope(GHashTable *renames, const char *scope) {
    size_t length = strcspn(scope, "/");
    if (!renames || !length) {
        return scope;
    }
    g_autofree char *function = g_strndup(scope, length);
    g_autofree char *whole =
        g_strconcat(renamed(renames, name_intern(function)), scope + length, NULL);
    return name_intern(whole);
}

static GHashTable *index_unmatched(const Entries *entries, bool by_file, GHashTable *renames) {
    GHashTable *index = g_hash_table_new(hash_entry, same_entry);
    VEC_EACH (*entries, entry) {
        entry->name = renamed(renames, entry->symbol->name);
        entry->scope = renamed_scope(renames, entry->symbol->scope);
        entry->file = by_file ? entry->symbol->file : NULL;
        Entry *namesake = entry->match ? NULL : g_hash_table_lookup(index, entry);
        entry->has_namesake = namesake;
        if (namesake) {
            namesake->has_namesake = true;
        } else if (!entry->match) {
            g_hash_table_add(index, entry);
        }
    }
    return index;
}

static void match(const Entries *old, const Entries *fresh, bool by_file, GHashTable *renames) {
    g_autoptr(GHashTable) olds = index_unmatched(old, by_file, renames);
    g_hash_table_unref(index_unmatched(fresh, by_file, NULL));
    VEC_EACH (*fresh, entry) {
        Entry *found =
            entry->match || entry->has_namesake ? NULL : g_hash_table_lookup(olds, entry);
        if (found && !found->has_namesake && !found->symbol->type == !entry->symbol->type) {
            entry->match = found;
            found->match = entry;
        }
    }
}

static void add_entries(Entries *entries, Module *module) {
    VEC_EACH (module->symbols, symbol) {
        vec_push(*entries, (Entry){symbol, .module = module});
    }
}

// Placing.

static Area area_for(const Section *section) {
    return section->kind == SECTION_CONSTANT ? AREA_CONSTANTS
           : section->kind == SECTION_THREAD ? AREA_THREAD
           : section->size >= IMAGE_LARGE    ? AREA_LARGE
                                             : AREA_DATA;
}

// The optimiser aligns arrays more, which must not move them.
static char *allocate(Placement *placement, const Section *section) {
    size_t alignment = MAX(section->alignment, section->size >= 32 ? 32 : 16);
    if (area_for(section) != AREA_LARGE) {
        return image_alloc(area_for(section), section->size, alignment);
    }
    char *start =
        image_find_large(placement->large.items, placement->large.count, section->size, alignment);
    vec_push(placement->large, (Extent){start, section->size});
    return start;
}

// A declaration never does, as the tables of two programs are read side by side.
static bool can_stay(const Definition *definition, const Section *section, const Symbol *old) {
    const Symbol *symbol = &definition->symbol;
    return old && old->type->size == symbol->type->size && old->is_const == symbol->is_const &&
           section->size == symbol->type->size && !debug_symbol_is_declaration(symbol) &&
           !(symbol->is_const && symbol->is_opaque) &&
           (uintptr_t)old->address % section->alignment == 0 &&
           extent_contains(image_extent(area_for(section)), old->address);
}

static bool refuse(const Placement *placement, const Module *module) {
    problems_error(placement->problems, (Place){0},
                   "%s does not fit the memory for scripts; keep static variables under 1 GiB "
                   "together, and `malloc` the rest",
                   module->object->name);
    return false;
}

// `earlier` has, for each of the module's symbols, its earlier self or NULL.
static bool place(Placement *placement, Module *module, const Symbol *const *earlier) {
    const ObjectFile *object = module->object;
    bool *kept = g_new0(bool, object->sections.count);
    g_hash_table_insert(placement->kept, module, kept);
    for (uint32_t i = 0; i < module->symbols.count; i++) {
        const Definition *definition = &object->definitions.items[i];
        const Section *section = &object->sections.items[definition->section];
        char **address = &module->addresses[definition->section];
        if (*address || section->kind == SECTION_CODE) {
            continue;
        }
        kept[definition->section] = can_stay(definition, section, earlier[i]);
        *address = kept[definition->section] ? earlier[i]->address : allocate(placement, section);
        if (!*address) {
            return refuse(placement, module);
        }
    }
    VEC_EACH (object->symbols, symbol) { // As a table in assembly, which has no definition.
        const Section *section = &object->sections.items[symbol->section];
        char **address = &module->addresses[symbol->section];
        if (symbol->is_global && !*address &&
            (section->kind == SECTION_CONSTANT || section->kind == SECTION_MERGED)) {
            *address = image_alloc(AREA_CONSTANTS, section->size, section->alignment);
        }
    }
    bool ok = module_place_code(module);
    for (uint32_t i = 0; ok && i < module->symbols.count; i++) {
        const Definition *definition = &object->definitions.items[i];
        Symbol *symbol = &module->symbols.items[i];
        symbol->id = earlier[i] ? earlier[i]->id : symbol_new_id();
        symbol->address = symbol->type ? module->addresses[definition->section] + definition->offset
                          : earlier[i] ? earlier[i]->address
                                       : image_stub_new(symbol->name);
        ok = symbol->address;
    }
    return ok || refuse(placement, module);
}

static bool place_as(Placement *placement, Module *module, const Module *original) {
    g_autofree const Symbol **earlier = g_new0(const Symbol *, module->symbols.count + 1);
    for (uint32_t i = 0; i < module->symbols.count; i++) {
        earlier[i] = &original->symbols.items[i];
    }
    return place(placement, module, earlier);
}

bool placement_renew(Placement *placement, Module **module) {
    Module *original = *module;
    *module = module_new(original->object);
    module_unref(original); // The previous program still has it.
    const ObjectFile *object = original->object;
    for (uint32_t i = 0; i < object->sections.count; i++) {
        bool is_set = object->sections.items[i].kind == SECTION_SET;
        (*module)->addresses[i] = is_set ? original->addresses[i] : NULL;
    }
    if (!place_as(placement, *module, original)) {
        return false;
    }
    bool *kept = g_hash_table_lookup(placement->kept, *module);
    for (uint32_t i = 0; i < object->sections.count; i++) {
        kept[i] |= object->sections.items[i].kind == SECTION_SET;
    }
    return true;
}

// Sets. When any file that has a part in one changes, all of them are laid out again.

static bool has_set(const Module *module) {
    for (uint32_t i = 0; i < module->object->sections.count; i++) {
        if (module->object->sections.items[i].kind == SECTION_SET) {
            return true;
        }
    }
    return false;
}

// With a `start`, gives the parts their addresses.
static size_t lay_out_set(const Program *program, const char *name, char *start) {
    size_t size = 0;
    VEC_EACH (program->modules, module) {
        VEC_EACH ((*module)->object->sections, section) {
            if (section->kind == SECTION_SET && strcmp(section->name, name) == 0) {
                size = align_up(size, section->alignment);
                (*module)->addresses[section - (*module)->object->sections.items] =
                    start ? start + size : NULL;
                size += section->size;
            }
        }
    }
    return size;
}

static bool place_sets(const Placement *placement) {
    enum { ALIGNMENT = 64 };
    Program *program = placement->program;
    VEC_EACH (program->modules, module) {
        VEC_EACH ((*module)->object->sections, section) {
            if (section->kind != SECTION_SET ||
                (*module)->addresses[section - (*module)->object->sections.items]) {
                continue;
            }
            Set set = {name_intern(section->name),
                       {.size = lay_out_set(program, section->name, NULL)}};
            set.extent.start = image_alloc(AREA_DATA, set.extent.size, ALIGNMENT);
            if (!set.extent.start) {
                return refuse(placement, *module);
            }
            lay_out_set(program, set.name, set.extent.start);
            vec_push(program->sets, set);
        }
    }
    return true;
}

// Gives the modules of the previous program that the new one lacks.
static GPtrArray *list_retired(const Placement *placement) {
    g_autoptr(GHashTable) staying = g_hash_table_new(NULL, NULL);
    VEC_EACH (placement->program->modules, module) {
        g_hash_table_add(staying, *module);
    }
    GPtrArray *retired = g_ptr_array_new();
    VEC_EACH (placement->previous->modules, module) {
        if (!g_hash_table_contains(staying, *module)) {
            g_ptr_array_add(retired, *module);
        }
    }
    return retired;
}

// True if the sets are to be laid out again, and then their files all have new modules.
static bool renew_sets(const Placement *placement, GPtrArray *retired) {
    bool has_changed = false;
    for (guint i = 0; i < retired->len; i++) {
        has_changed |= has_set(retired->pdata[i]);
    }
    VEC_EACH (placement->program->modules, module) {
        has_changed |= !(*module)->placed && has_set(*module);
    }
    VEC_EACH (placement->program->modules, module) {
        if (has_changed && (*module)->placed && has_set(*module)) {
            g_ptr_array_add(retired, *module);
            module_unref(*module);
            *module = module_new(((Module *)retired->pdata[retired->len - 1])->object);
        }
    }
    VEC_EACH (placement->previous->sets, set) {
        if (!has_changed) {
            vec_push(placement->program->sets, *set);
        }
    }
    return has_changed;
}

// What is lost.

// A sanitizer adds names of its own, even to an empty file.
static bool defines_nothing(const Module *module) {
    bool found = vec_find(module->symbols, symbol, !symbol->is_opaque && symbol->name[0] != '_');
    return !found;
}

static bool is_emptied(const Program *program, const char *file) {
    VEC_EACH (program->modules, module) {
        if ((*module)->object->name == file) {
            return defines_nothing(*module);
        }
    }
    return true;
}

static void keep_module(Program *program, Module *module) {
    VEC_EACH (program->emptied, each) {
        module = *each == module ? NULL : module;
    }
    if (module) {
        vec_push(program->emptied, module_ref(module));
    }
}

static void keep_lost(const Placement *placement, const Entries *old) {
    Program *program = placement->program;
    VEC_EACH (*old, entry) {
        Symbol symbol = *entry->symbol;
        bool is_state = symbol.type && !symbol.is_const && !symbol.is_opaque;
        if (entry->match || !(is_state ? is_emptied(program, symbol.file)
                                       : !symbol.type && image_stub_is_taken(symbol.address))) {
            continue;
        }
        symbol.is_gone = true;
        vec_push(program->loose, symbol);
        keep_module(program, is_state ? entry->module : NULL);
        VEC_EACH (placement->previous->emptied, module) {
            bool is_its = is_state && !entry->module && (*module)->object->name == symbol.file;
            keep_module(program, is_its ? *module : NULL);
        }
    }
}

static bool place_all(Placement *placement, const Entries *fresh) {
    const Entry *next = fresh->items;
    VEC_EACH (placement->program->modules, module) {
        if ((*module)->placed) {
            continue;
        }
        g_autofree const Symbol **earlier = g_new0(const Symbol *, (*module)->symbols.count + 1);
        for (uint32_t i = 0; i < (*module)->symbols.count; i++, next++) {
            earlier[i] = next->match ? next->match->symbol : NULL;
        }
        if (!place(placement, *module, earlier)) {
            return false;
        }
    }
    return true;
}

Placement *placement_new(const Program *previous, Program *program, GHashTable *renames,
                         Problems *problems) {
    Placement *placement = g_new(Placement, 1);
    *placement = (Placement){previous, program, problems,
                             .kept = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    vec_push_all(placement->large, previous->large);
    g_autoptr(GPtrArray) retired = list_retired(placement);
    bool ok = !renew_sets(placement, retired) || place_sets(placement);
    Entries old = {0}, fresh = {0};
    for (guint i = 0; i < retired->len; i++) {
        add_entries(&old, retired->pdata[i]);
    }
    VEC_EACH (previous->loose, symbol) {
        if (symbol->is_gone) {
            vec_push(old, (Entry){.symbol = symbol});
        }
    }
    VEC_EACH (program->modules, module) {
        if (!(*module)->placed) {
            add_entries(&fresh, *module);
        }
    }
    match(&old, &fresh, true, NULL);
    if (renames) {
        match(&old, &fresh, true, renames);
    }
    match(&old, &fresh, false, NULL); // It has been moved to another file.
    keep_lost(placement, &old);
    ok = ok && place_all(placement, &fresh);
    vec_free(old);
    vec_free(fresh);
    if (!ok) {
        g_clear_pointer(&placement, placement_free);
    }
    return placement;
}

void placement_free(Placement *placement) {
    g_hash_table_unref(placement->kept);
    vec_free(placement->large);
    g_free(placement);
}

const bool *placement_kept(const Placement *placement, const Module *module) {
    return g_hash_table_lookup(placement->kept, module);
}
