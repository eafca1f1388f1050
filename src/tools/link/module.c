#include "tools/link/module.h"

#include "tools/link/externals.h"
#include "tools/link/machine.h"

#include <stdlib.h>
#include <string.h>

// libgcc's, by which a backtrace finds its way through code that no loader knows of.
void unwind_add(void *frames) __asm__("__register_frame");
void unwind_remove(void *frames) __asm__("__deregister_frame");

static void (*module_unloading)(const Module *module);

void module_on_unload(void (*listener)(const Module *module)) {
    module_unloading = listener;
}

typedef struct {
    Module *module;
    const ObjectFile *object;
    bool *is_open;        // By section: it is being relocated.
    const char **initial; // By section: its bytes once it has been.
    const char *fault;    // The first.
} Loader;

Module *module_new(ObjectFile *object) {
    Module *module = g_rc_box_new0(Module);
    module->object = object_file_ref(object);
    module->addresses = g_new0(char *, object->sections.count);
    module->globals = g_new0(char *, object->symbols.count);
    module->initial_values = g_ptr_array_new_with_free_func(g_free);
    VEC_EACH (object->definitions, definition) {
        vec_push(module->symbols, definition->symbol);
    }
    return module;
}

Module *module_ref(Module *module) {
    return g_rc_box_acquire(module);
}

// A member's code stays, since its own functions are known by their true addresses.
static void clear_module(void *data) {
    Module *module = data;
    if (module->placed && module_unloading) {
        module_unloading(module);
    }
    debugger_remove(module->debugger_entry);
    if (module->placed && module->unwind) {
        unwind_remove(module->unwind);
    }
    if (module->code.start && !module->object->is_member) {
        image_free_code(module->code.start, module->code.size);
    }
    g_free(module->placed);
    g_ptr_array_unref(module->initial_values);
    vec_free(module->structs);
    vec_free(module->declarations);
    vec_free(module->constructors);
    vec_free(module->destructors);
    vec_free(module->symbols);
    g_free(module->globals);
    g_free(module->addresses);
    object_file_unref(module->object);
}

void module_unref(Module *module) {
    if (module) {
        g_rc_box_release_full(module, clear_module);
    }
}

size_t module_bytes(const Module *module) {
    const ObjectFile *object = module->object;
    size_t bytes = 2 * g_bytes_get_size(object->bytes) + module->code.size +
                   debug_unit_bytes(&object->unit) + object->sections.capacity * sizeof(Section) +
                   object->symbols.capacity * sizeof(ElfSymbol) +
                   object->definitions.capacity * (sizeof(Definition) + sizeof(Symbol));
    return bytes + (object->sources.count ? g_bytes_get_size(object->sources.items->text) : 0);
}

static char *stub_at(const Module *module, uint32_t section, size_t offset) {
    const Definition *function = object_file_function_at(module->object, section, offset);
    return function ? module->symbols.items[function - module->object->definitions.items].address
                    : NULL;
}

char *module_address_of(const Module *module, const ElfSymbol *symbol) {
    char *stub = symbol->is_function ? stub_at(module, symbol->section, symbol->offset) : NULL;
    return stub                  ? stub
           : symbol->is_absolute ? (char *)symbol->offset
                                 : module->addresses[symbol->section] + symbol->offset;
}

// Relocating.

static char *or_full(Loader *loader, char *address) {
    if (!address && !loader->fault) {
        loader->fault = "does not fit the memory for scripts; make its constants smaller";
    }
    return address;
}

static char *relocate(Loader *loader, uint32_t index);

// An unnamed constant lies wherever the same bytes do, so its address outlasts its file.
static char *address_of_section(Loader *loader, uint32_t index) {
    const Section *section = &loader->object->sections.items[index];
    char **address = &loader->module->addresses[index];
    if (!*address && loader->is_open[index]) { // It leads to itself.
        *address = or_full(loader, image_alloc(AREA_CONSTANTS, section->size, section->alignment));
    } else if (!*address && section->kind == SECTION_CONSTANT) {
        g_autofree char *bytes = relocate(loader, index);
        *address = *address ? memcpy(*address, bytes, section->size)
                            : image_constant(bytes, section->size, section->alignment);
        loader->initial[index] = or_full(loader, *address);
    }
    return *address;
}

static char *address_of_item(Loader *loader, const Section *section, size_t offset) {
    size_t start = offset, size = section_item_at(section, &start);
    char *item = or_full(
        loader, (section->holds_texts && section->item_size == 1 ? image_text : image_constant)(
                    section->bytes + start, size, section->alignment));
    return item ? item + (offset - start) : NULL;
}

// Where a relocation leads, without what is left in `addend`. A function's address is its stub's,
// but a call within a file goes straight there.
static char *address_of_target(Loader *loader, const Section *from, const Elf64_Rela *relocation,
                               int64_t *addend) {
    const Module *module = loader->module;
    RelocationKind kind = machine_relocation(ELF64_R_TYPE(relocation->r_info));
    size_t number = ELF64_R_SYM(relocation->r_info);
    const ElfSymbol *symbol = &loader->object->symbols.items[number];
    const Section *section = &loader->object->sections.items[symbol->section];
    bool is_call =
        kind.wants == WANTS_CALL || (from->kind == SECTION_CODE && kind.is_relative &&
                                     machine_is_branch(from->bytes, relocation->r_offset));
    bool takes_address =
        from->kind == SECTION_CODE ? !is_call : !kind.is_relative && from->kind < SECTION_UNWIND;
    if (symbol->is_global) {
        char *address = module->globals[number];
        bool is_own = section->kind == SECTION_CODE && !symbol->is_chooser &&
                      address == module_address_of(module, symbol);
        if (!is_own || takes_address) {
            if (takes_address && extent_contains(image_extent(AREA_STUBS), address)) {
                image_stub_take(address);
            }
            return address;
        }
    }
    int64_t within = symbol->is_section ? *addend : 0;
    if (section->kind == SECTION_MERGED) {
        *addend -= within;
        return address_of_item(loader, section, symbol->offset + (size_t)within);
    }
    within += symbol->is_section && kind.is_relative ? MACHINE_RELATIVE_BIAS : 0;
    char *stub = section->kind == SECTION_CODE && (takes_address || symbol->is_chooser)
                     ? stub_at(module, symbol->section, symbol->offset + (size_t)within)
                     : NULL;
    if (stub) {
        *addend -= within;
        image_stub_take(stub);
        return stub;
    }
    return (char *)((uintptr_t)address_of_section(loader, symbol->section) + symbol->offset);
}

static void refuse(Loader *loader, const char *fault) {
    loader->fault = loader->fault ? loader->fault : fault;
}

static void apply(Loader *loader, uint32_t index, const Elf64_Rela *relocation, char *bytes) {
    static const char *const not_pic = "was not compiled to be loaded anywhere; compile it with "
                                       "-fPIC, or use the library's shared form";
    const Section *section = &loader->object->sections.items[index];
    RelocationKind kind = machine_relocation(ELF64_R_TYPE(relocation->r_info));
    int64_t addend = relocation->r_addend;
    char *target = kind.size ? address_of_target(loader, section, relocation, &addend) : NULL;
    Extent threads = image_extent(AREA_THREAD);
    size_t thread_index[2] = {0, (uintptr_t)target - (uintptr_t)threads.start};
    if (kind.wants == WANTS_UNKNOWN) {
        refuse(loader, not_pic);
    } else if (kind.wants == WANTS_POINTER) {
        target = or_full(loader, image_constant(&target, sizeof target, sizeof target));
    } else if (kind.wants >= WANTS_THREAD_OFFSET && !extent_contains(threads, target)) {
        refuse(loader, "uses a thread-local variable of a shared library; call a function for it");
    } else if (kind.wants == WANTS_THREAD_OFFSET) {
        target = (char *)thread_index[1];
    } else if (kind.wants > WANTS_THREAD_OFFSET) {
        thread_index[1] *= kind.wants == WANTS_THREAD_INDEX;
        target = or_full(loader, image_constant(thread_index, sizeof thread_index, 1));
    } else if (kind.is_relative && kind.size == 4 && !image_contains(target)) {
        bool is_call =
            kind.wants == WANTS_CALL || machine_is_branch(section->bytes, relocation->r_offset);
        target = is_call ? or_full(loader, image_thunk(target)) : externals_near_copy(target);
    }
    uintptr_t place = (uintptr_t)loader->module->addresses[index] + relocation->r_offset;
    int64_t value =
        (int64_t)((uintptr_t)target + (uint64_t)addend - (kind.is_relative ? place : 0));
    if (kind.size == 4 && value != (int32_t)value) {
        refuse(loader, not_pic);
    }
    memcpy(bytes + relocation->r_offset, &value, (size_t)kind.size);
}

// So that a function which arms a timer with itself stores its stub, as any other would.
static void take_own_address(const Loader *loader, uint32_t index, char *bytes) {
    size_t size = loader->object->sections.items[index].size;
    char *stub = loader->object->is_member ? NULL : stub_at(loader->module, index, 0);
    for (size_t at = 0; stub && (at = machine_find_own_address(bytes, size, at + 1)) < size;) {
        int32_t distance =
            (int32_t)(stub - (loader->module->addresses[index] + at + MACHINE_RELATIVE_BIAS));
        memcpy(bytes + at, &distance, sizeof distance);
        image_stub_take(stub);
    }
}

// Gives the section's final bytes, for the caller to free.
static char *relocate(Loader *loader, uint32_t index) {
    const Section *section = &loader->object->sections.items[index];
    char *bytes = g_malloc0(section->size + 1);
    if (section->bytes) {
        memcpy(bytes, section->bytes, section->size);
    }
    if (section->kind == SECTION_CODE) {
        take_own_address(loader, index, bytes);
    }
    loader->is_open[index] = true;
    for (size_t i = 0; i < section->relocation_count; i++) {
        apply(loader, index, &section->relocations[i], bytes);
    }
    loader->is_open[index] = false;
    return bytes;
}

// Loading.

// A table of jumps is of no use without its code.
static bool goes_with_code(const Module *module, uint32_t index) {
    const Section *section = &module->object->sections.items[index];
    bool is_relative = false;
    for (size_t i = 0; section->kind == SECTION_CONSTANT && i < section->relocation_count; i++) {
        is_relative |= machine_relocation(ELF64_R_TYPE(section->relocations[i].r_info)).is_relative;
    }
    return !module->addresses[index] &&
           (section->kind == SECTION_CODE || section->kind == SECTION_UNWIND || is_relative);
}

bool module_place_code(Module *module) {
    const ObjectFile *object = module->object;
    g_autofree size_t *ends = g_new0(size_t, object->sections.count); // Zero for the rest.
    size_t size = 0, alignment = 1;
    for (uint32_t i = 1; i < object->sections.count; i++) {
        const Section *section = &object->sections.items[i];
        if (goes_with_code(module, i)) {
            // Unwinding information ends at a zero word.
            size = ends[i] = align_up(size, MAX(section->alignment, 4)) + section->size + 4;
            alignment = MAX(alignment, section->alignment);
        }
    }
    module->code = (Extent){image_alloc(AREA_CODE, size, MAX(alignment, 16)), size};
    if (!module->code.start) {
        return false;
    }
    memset(module->code.start, 0, size);
    for (uint32_t i = 1; i < object->sections.count; i++) {
        if (ends[i]) {
            module->addresses[i] =
                module->code.start + ends[i] - 4 - object->sections.items[i].size;
        }
    }
    return true;
}

static bool only_declares(const Module *module, void (*run)(void), int priority) {
    enum { FIRST_OF_USERS = 101 }; // Lower ones are the compiler's, as for a sanitizer.
    bool found = priority < FIRST_OF_USERS;
    VEC_EACH (module->object->definitions, each) {
        found |= module->addresses[each->section] + each->offset == (char *)run &&
                 g_str_has_prefix(each->symbol.name, "lt_declare_");
    }
    return found;
}

static void list_constructors(Loader *loader, uint32_t index) {
    enum { LAST_PRIORITY = 65535 };
    Module *module = loader->module;
    const Section *section = &loader->object->sections.items[index];
    g_autofree void (**functions)(void) = (void (**)(void))relocate(loader, index);
    const char *suffix = strrchr(section->name, '.');
    int priority =
        suffix && suffix != section->name ? (int)strtol(suffix + 1, NULL, 10) : LAST_PRIORITY;
    Constructors *list =
        section->kind == SECTION_CONSTRUCTORS ? &module->constructors : &module->destructors;
    for (size_t i = 0; i < section->size / sizeof *functions; i++) {
        vec_push(*list, (Constructor){functions[i], priority,
                                      only_declares(module, functions[i], priority)});
    }
}

// A large variable is written when its program first runs, so that a reload which is held back
// costs no memory.
static void load_section(Loader *loader, uint32_t index, bool is_kept) {
    Module *module = loader->module;
    const Section *section = &loader->object->sections.items[index];
    char *address = module->addresses[index];
    if (!section->bytes) {
        loader->initial[index] = or_full(loader, (char *)image_zeroes(section->size));
        return;
    }
    char *bytes = relocate(loader, index);
    if (!is_kept && !extent_contains(image_extent(AREA_LARGE), address)) {
        memcpy(address, bytes, section->size);
    }
    bool stays = extent_contains(module->code, address) ||
                 (section->kind == SECTION_CONSTANT && loader->object->is_member);
    loader->initial[index] = stays ? address : bytes;
    stays ? g_free(bytes) : g_ptr_array_add(module->initial_values, bytes);
    module->unwind = section->kind == SECTION_UNWIND ? address : module->unwind;
}

bool module_load(Module *module, const bool *kept, Problems *problems) {
    const ObjectFile *object = module->object;
    uint32_t count = object->sections.count;
    g_autofree bool *is_open = g_new0(bool, count);
    g_autofree const char **initial = g_new0(const char *, count);
    Loader loader = {module, object, is_open, initial, NULL};
    for (uint32_t i = 1; i < count && !loader.fault; i++) {
        SectionKind kind = object->sections.items[i].kind;
        if (kind == SECTION_CONSTRUCTORS || kind == SECTION_DESTRUCTORS) {
            list_constructors(&loader, i);
        } else if (module->addresses[i] && !initial[i]) {
            load_section(&loader, i, kept[i]);
        }
    }
    if (loader.fault) {
        problems_error(problems, (Place){0}, "%s %s", object->name, loader.fault);
        return false;
    }
    for (uint32_t i = 0; i < module->symbols.count; i++) {
        const Definition *definition = &object->definitions.items[i];
        module->symbols.items[i].initial = initial[definition->section] + definition->offset;
    }
    module->placed = object_file_placed(object, module->addresses);
    module->debugger_entry = debugger_add(module->placed, g_bytes_get_size(object->bytes));
    if (module->unwind) {
        unwind_add(module->unwind);
    }
    return true;
}

void module_activate(Module *module) {
    for (uint32_t i = 0; i < module->symbols.count; i++) {
        const Symbol *symbol = &module->symbols.items[i];
        const Definition *definition = &module->object->definitions.items[i];
        if (!symbol->type) {
            const void *(*choose)(void) = (const void *(*)(void))symbol->initial;
            image_stub_aim(symbol->address,
                           definition->elf->is_chooser ? choose() : symbol->initial);
        } else if (symbol->is_const && symbol->initial != symbol->address) {
            memcpy(symbol->address, symbol->initial, symbol->type->size);
        }
        if (symbol->type &&
            module->object->sections.items[definition->section].kind == SECTION_THREAD) {
            image_set_thread_initial(symbol->address, symbol->initial, symbol->type->size);
        }
    }
    module->is_active = true;
}

void module_deactivate(Module *module) {
    VEC_EACH (module->symbols, symbol) {
        if (!symbol->type) {
            image_stub_aim(symbol->address, NULL);
        }
    }
    module->is_active = false;
}
