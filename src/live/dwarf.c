// Reads a library's ELF symbols and DWARF into a DebugInfo.
#include "live/debug_info.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <gelf.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const char *name;
    const CType *type;
} Naming;

// A symbol that lacks its address, and if it is a function its name.
typedef struct {
    Symbol symbol;
    Dwarf_Off offset; // In its unit.
} Entry;

// What one source file describes, which is the same wherever its object is linked. Its names are
// interned by GLib.
typedef struct {
    const char *file;
    char *version; // NULL if it is not to be shared.
    GPtrArray *types;
    VEC(Naming) namings;
    VEC(Entry) entries;
} Unit;

typedef struct {
    DebugInfo *info;
    GHashTable *functions; // Address to ELF name, which tells a function from its optimised clones.
    GHashTable *placed;    // Addresses of the variables so far.
    Unit *unit;            // That is being read. The rest is of it.
    GHashTable *types;     // By the address of their entry.
    GHashTable *seen;      // Addresses of variables.
} Reader;

static const CType void_type = {.kind = C_VOID, .name = ""};
static const CType function_type = {.kind = C_FUNCTION, .name = ""};

static const CType *read_type(Reader *reader, Dwarf_Die *die);

#define EACH_CHILD(parent, child)                                                                  \
    for (Dwarf_Die child, *more_ = dwarf_child(parent, &child) == 0 ? &child : NULL; more_;        \
         more_ = dwarf_siblingof(&child, &child) == 0 ? &child : NULL)

static const char *name_of(Dwarf_Die *die) {
    const char *name = dwarf_diename(die);
    return g_intern_string(name ? name : "");
}

static CType *add_type(const Reader *reader, CType value) {
    CType *type = g_memdup2(&value, sizeof value);
    g_ptr_array_add(reader->unit->types, type);
    return type;
}

static uint64_t number_of(Dwarf_Die *die, unsigned attribute, uint64_t otherwise) {
    Dwarf_Attribute found;
    Dwarf_Word value = 0;
    return dwarf_attr(die, attribute, &found) && dwarf_formudata(&found, &value) == 0 ? value
                                                                                      : otherwise;
}

static Dwarf_Die *type_entry(Dwarf_Die *die, Dwarf_Die *result) {
    Dwarf_Attribute found;
    return dwarf_formref_die(dwarf_attr_integrate(die, DW_AT_type, &found), result);
}

static const CType *type_of(Reader *reader, Dwarf_Die *die) {
    Dwarf_Die entry;
    return type_entry(die, &entry) ? read_type(reader, &entry) : &void_type;
}

static bool is_const(Dwarf_Die *variable) {
    Dwarf_Die type = *variable;
    while (type_entry(&type, &type)) {
        int tag = dwarf_tag(&type);
        if (tag != DW_TAG_typedef && tag != DW_TAG_array_type && tag != DW_TAG_volatile_type) {
            return tag == DW_TAG_const_type;
        }
    }
    return false;
}

// There are only a few, so all files and builds share them, and a reload plans for each once.
static const CType *read_base(Dwarf_Die *die) {
    static GMutex lock;
    static VEC(const CType *) known;
    uint64_t encoding = number_of(die, DW_AT_encoding, 0);
    CType type = {.size = number_of(die, DW_AT_byte_size, 0), .name = name_of(die)};
    type.is_char = encoding == DW_ATE_signed_char || encoding == DW_ATE_unsigned_char;
    type.is_signed = encoding == DW_ATE_signed || encoding == DW_ATE_signed_char;
    bool is_integer = type.is_char || type.is_signed || encoding == DW_ATE_unsigned;
    type.kind = type.size > sizeof(int64_t)                 ? C_OTHER
                : encoding == DW_ATE_boolean                ? C_BOOL
                : encoding == DW_ATE_float && type.size > 2 ? C_FLOAT
                : is_integer                                ? C_INTEGER
                                                            : C_OTHER;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    VEC_EACH (known, each) {
        if (ctype_same(*each, &type) && (*each)->is_signed == type.is_signed) {
            return *each;
        }
    }
    vec_push(known, g_memdup2(&type, sizeof type));
    return known.items[known.count - 1];
}

static void read_enum(Reader *reader, CType *type, Dwarf_Die *die) {
    type->kind = C_ENUM;
    type->is_signed = type_of(reader, die)->is_signed;
    EACH_CHILD (die, child) {
        int64_t value = (int64_t)number_of(&child, DW_AT_const_value, 0);
        vec_push(type->enumerators, (CEnumerator){name_of(&child), value});
    }
}

static void read_members(Reader *reader, CType *type, Dwarf_Die *die) {
    int unnamed = 0;
    EACH_CHILD (die, child) {
        if (dwarf_tag(&child) != DW_TAG_member) {
            continue;
        }
        CMember member = {name_of(&child), type_of(reader, &child),
                          number_of(&child, DW_AT_data_member_location, 0), 0,
                          (int)number_of(&child, DW_AT_bit_size, 0)};
        if (!*member.name) {
            g_autofree char *name = g_strdup_printf("#%d", ++unnamed);
            member.name = g_intern_string(name);
        }
        if (member.bits) { // Before DWARF 4, bits were counted from the top of their unit.
            uint64_t top = 8 * (member.offset + member.type->size) - (uint64_t)member.bits;
            uint64_t bit = number_of(&child, DW_AT_data_bit_offset,
                                     top - number_of(&child, DW_AT_bit_offset, 0));
            member.offset = bit / 8;
            member.first_bit = (int)(bit % 8);
        }
        vec_push(type->members, member);
    }
}

// Each dimension is an array of the next.
static void read_array(Reader *reader, CType *type, Dwarf_Die *dimension, const CType *item) {
    Dwarf_Die next;
    if (dwarf_siblingof(dimension, &next) == 0) {
        CType *inner = add_type(reader, (CType){.name = ""});
        read_array(reader, inner, &next, item);
        item = inner;
    }
    type->kind = C_ARRAY;
    type->target = item;
    type->count =
        number_of(dimension, DW_AT_count, number_of(dimension, DW_AT_upper_bound, UINT64_MAX) + 1);
    type->size = type->count * item->size;
}

static const CType *read_typedef(Reader *reader, Dwarf_Die *die) {
    const CType *type = type_of(reader, die);
    const char *name = name_of(die);
    if (type->kind == C_STRUCT || type->kind == C_UNION || type->kind == C_ENUM) {
        ((CType *)type)->name = *type->name ? type->name : name;
        vec_push(reader->unit->namings, (Naming){name, type});
    }
    g_hash_table_insert(reader->types, die->addr, (void *)type);
    return type;
}

static const CType *read_type(Reader *reader, Dwarf_Die *die) {
    const CType *known = g_hash_table_lookup(reader->types, die->addr);
    int tag = dwarf_tag(die);
    if (known || tag == DW_TAG_subroutine_type) {
        return known ? known : &function_type;
    }
    if (tag == DW_TAG_base_type) {
        known = read_base(die);
        g_hash_table_insert(reader->types, die->addr, (void *)known);
        return known;
    }
    if (tag == DW_TAG_typedef) {
        return read_typedef(reader, die);
    }
    if (tag == DW_TAG_const_type || tag == DW_TAG_volatile_type || tag == DW_TAG_restrict_type ||
        tag == DW_TAG_atomic_type) {
        return type_of(reader, die);
    }
    CType *type = add_type(
        reader,
        (CType){.kind = C_OTHER, .size = number_of(die, DW_AT_byte_size, 0), .name = name_of(die)});
    Dwarf_Die dimension;
    // An array is remembered last, so that a struct that points to it cannot find it half made.
    if (tag == DW_TAG_array_type && dwarf_child(die, &dimension) == 0) {
        read_array(reader, type, &dimension, type_of(reader, die));
    }
    g_hash_table_insert(reader->types, die->addr, type);
    if (tag == DW_TAG_enumeration_type) {
        read_enum(reader, type, die);
    } else if (tag == DW_TAG_pointer_type) {
        type->kind = C_POINTER;
        type->size = sizeof(void *);
        type->is_to_const = is_const(die);
        type->target = type_of(reader, die);
    } else if (dwarf_hasattr(die, DW_AT_declaration)) {
        type->kind = C_OPAQUE;
    } else if (tag == DW_TAG_structure_type || tag == DW_TAG_union_type) {
        type->kind = tag == DW_TAG_union_type ? C_UNION : C_STRUCT;
        if (*type->name) {
            vec_push(reader->unit->namings, (Naming){type->name, type});
        }
        read_members(reader, type, die);
    }
    return type;
}

// Zero for a variable on the stack or in a thread's own storage.
static uintptr_t address_of(Dwarf_Die *variable) {
    Dwarf_Attribute location, indirect;
    Dwarf_Op *steps = NULL;
    size_t count = 0;
    Dwarf_Addr address = 0;
    if (!dwarf_attr(variable, DW_AT_location, &location) ||
        dwarf_getlocation(&location, &steps, &count) != 0 || count != 1) {
        return 0;
    }
    if (steps->atom == DW_OP_addrx && dwarf_getlocation_attr(&location, steps, &indirect) == 0) {
        dwarf_formaddr(&indirect, &address);
    }
    return steps->atom == DW_OP_addr ? steps->number : address;
}

static void add_entry(const Reader *reader, Dwarf_Die *die, Symbol symbol) {
    symbol.file = reader->unit->file;
    symbol.is_external = dwarf_hasattr_integrate(die, DW_AT_external);
    vec_push(reader->unit->entries, (Entry){symbol, dwarf_cuoffset(die)});
}

static void read_variable(Reader *reader, Dwarf_Die *die, const char *function, uint32_t first) {
    uintptr_t address = address_of(die);
    const char *name = address ? name_of(die) : "";
    if (!*name || !g_hash_table_add(reader->seen, (void *)address)) {
        return;
    }
    int ordinal = 0; // One function can hold two statics of one name.
    for (uint32_t i = first; *function && i < reader->unit->entries.count; i++) {
        ordinal += reader->unit->entries.items[i].symbol.name == name;
    }
    g_autofree char *scope = g_strdup_printf("%s/%d", function, ordinal);
    add_entry(reader, die,
              (Symbol){name, g_intern_string(scope), .type = type_of(reader, die),
                       .is_const = is_const(die)});
}

static void read_function(const Reader *reader, Dwarf_Die *die) {
    if (dwarf_hasattr(die, DW_AT_low_pc)) {
        add_entry(reader, die, (Symbol){.scope = "", .is_const = true});
    }
}

// `first` is where the symbols of `function` start.
static void read_scope(Reader *reader, Dwarf_Die *scope, const char *function, uint32_t first) {
    EACH_CHILD (scope, child) {
        int tag = dwarf_tag(&child);
        if (tag == DW_TAG_variable) {
            read_variable(reader, &child, function, first);
        } else if (tag == DW_TAG_subprogram) {
            read_function(reader, &child);
            read_scope(reader, &child, name_of(&child), reader->unit->entries.count);
        } else if (tag == DW_TAG_lexical_block) {
            read_scope(reader, &child, function, first);
        } else if (tag == DW_TAG_typedef || tag == DW_TAG_structure_type) {
            read_type(reader, &child);
        }
    }
}

static void clear_unit(void *data) {
    Unit *unit = data;
    g_free(unit->version);
    g_ptr_array_unref(unit->types);
    vec_free(unit->namings);
    vec_free(unit->entries);
}

static void unit_unref(void *unit) {
    g_atomic_rc_box_release_full(unit, clear_unit);
}

static bool points_to_opaque(const CType *type) {
    return type->kind == C_POINTER && type->target->kind == C_OPAQUE;
}

static Unit *read_unit(Reader *reader, Dwarf_Die *top, const char *version) {
    Unit *unit = reader->unit = g_atomic_rc_box_new(Unit);
    *unit = (Unit){name_of(top), .types = g_ptr_array_new_with_free_func(ctype_free)};
    g_hash_table_remove_all(reader->types);
    g_hash_table_remove_all(reader->seen);
    read_scope(reader, top, "", 0);
    size_t bytes = unit->namings.capacity * sizeof(Naming) + unit->entries.capacity * sizeof(Entry);
    for (guint i = 0; i < unit->types->len; i++) {
        const CType *type = unit->types->pdata[i];
        bytes += sizeof *type + 4 * sizeof(void *) + type->members.capacity * sizeof(CMember) +
                 type->enumerators.capacity * sizeof(CEnumerator);
        version = points_to_opaque(type) ? NULL : version; // It depends on the other files.
    }
    reader->info->type_bytes += bytes;
    unit->version = g_strdup(version);
    return unit;
}

static void place_entry(const Reader *reader, Symbol symbol, Dwarf_Die *die) {
    Dwarf_Addr address = 0;
    if (symbol.type) {
        address = address_of(die);
        address = g_hash_table_add(reader->placed, (void *)(uintptr_t)address) ? address : 0;
    } else if (dwarf_lowpc(die, &address) == 0) {
        symbol.name =
            g_intern_string(g_hash_table_lookup(reader->functions, (void *)(uintptr_t)address));
    }
    symbol.address = address;
    if (address && symbol.name) {
        vec_push(reader->info->symbols, symbol);
    }
}

// Takes the unit.
static void place_unit(const Reader *reader, Unit *unit, Dwarf *dwarf, Dwarf_Die *top) {
    g_ptr_array_add(reader->info->units, unit);
    VEC_EACH (unit->namings, naming) {
        debug_name_struct(reader->info, naming->name, naming->type);
    }
    Dwarf_Off start = dwarf_dieoffset(top) - dwarf_cuoffset(top);
    VEC_EACH (unit->entries, entry) {
        Dwarf_Die die;
        if (dwarf_offdie(dwarf, start + entry->offset, &die)) {
            place_entry(reader, entry->symbol, &die);
        }
    }
}

static void read_elf(Reader *reader, Elf *elf) {
    DebugInfo *info = reader->info;
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(elf, i, &segment); i++) {
        size_t end = segment.p_vaddr + segment.p_memsz;
        if (segment.p_type == PT_LOAD) {
            info->image_size = end;
            info->data_start =
                MAX(info->data_start, segment.p_flags & PF_W ? segment.p_vaddr : end);
        } else if (segment.p_type == PT_GNU_RELRO) {
            info->data_start = MAX(info->data_start, end);
        }
        if (segment.p_type == PT_LOAD && segment.p_flags & PF_X) {
            info->code_start = segment.p_vaddr - segment.p_vaddr % (size_t)getpagesize();
            info->code_end = end;
        }
    }
    info->data_start = MIN(info->data_start, info->image_size);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        GElf_Shdr header;
        GElf_Sym symbol;
        bool is_table = gelf_getshdr(section, &header) && header.sh_type == SHT_SYMTAB;
        Elf_Data *data = is_table ? elf_getdata(section, NULL) : NULL;
        for (int i = 0; data && gelf_getsym(data, i, &symbol); i++) {
            char *name = elf_strptr(elf, header.sh_link, symbol.st_name);
            if (GELF_ST_TYPE(symbol.st_info) == STT_FUNC && symbol.st_value && name &&
                !strchr(name, '.')) {
                g_hash_table_insert(reader->functions, (void *)(uintptr_t)symbol.st_value, name);
            }
        }
    }
}

// A pointer to a struct that its own file only declares leads to the file that defines it.
static void follow_opaque_pointers(const DebugInfo *info, const Unit *unit) {
    for (guint i = 0; !unit->version && i < unit->types->len; i++) {
        CType *type = unit->types->pdata[i];
        const CType *whole =
            points_to_opaque(type) ? debug_struct_named(info, type->target->name) : NULL;
        type->target = whole ? whole : type->target;
    }
}

static void read_units(Reader *reader, Dwarf *dwarf, const DebugInfo *earlier,
                       GHashTable *versions) {
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    for (guint i = 0; earlier && i < earlier->units->len; i++) {
        Unit *unit = earlier->units->pdata[i];
        g_hash_table_insert(known, (char *)unit->file, unit);
    }
    Dwarf_Die top;
    for (Dwarf_CU *each = NULL; dwarf_get_units(dwarf, each, &each, NULL, NULL, &top, NULL) == 0;) {
        const char *file = name_of(&top);
        const char *version = versions ? g_hash_table_lookup(versions, file) : NULL;
        Unit *unit = g_hash_table_lookup(known, file);
        bool is_same = unit && version && g_strcmp0(unit->version, version) == 0;
        place_unit(reader,
                   is_same ? g_atomic_rc_box_acquire(unit) : read_unit(reader, &top, version),
                   dwarf, &top);
    }
}

static DebugInfo *read_library(Elf *elf, const DebugInfo *earlier, GHashTable *versions) {
    DebugInfo *info = debug_info_new();
    g_ptr_array_set_free_func(info->units, unit_unref);
    g_autoptr(GHashTable) functions = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) placed = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) types = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Reader reader = {info, functions, placed, NULL, types, seen};
    read_elf(&reader, elf);
    Dwarf *dwarf = dwarf_begin_elf(elf, DWARF_C_READ, NULL);
    if (dwarf) { // There is none without scripts.
        read_units(&reader, dwarf, earlier, versions);
        dwarf_end(dwarf);
    }
    debug_info_index(info);
    for (guint i = 0; i < info->units->len; i++) {
        follow_opaque_pointers(info, info->units->pdata[i]);
    }
    return info;
}

DebugInfo *debug_info_read(const char *path) {
    return debug_info_read_after(path, NULL, NULL);
}

DebugInfo *debug_info_read_after(const char *path, const DebugInfo *earlier, GHashTable *versions) {
    elf_version(EV_CURRENT);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return NULL;
    }
    Elf *elf = elf_begin(file, ELF_C_READ_MMAP, NULL);
    DebugInfo *info =
        elf && elf_kind(elf) == ELF_K_ELF ? read_library(elf, earlier, versions) : NULL;
    elf_end(elf);
    close(file);
    return info;
}

const DebugInfo *debug_info_of_api(void) {
    extern const unsigned char api_layouts[]; // A library: see cmake/ApiLayouts.cmake.
    extern const size_t api_layouts_size;
    static const DebugInfo *info;
    if (!info) {
        elf_version(EV_CURRENT);
        g_autofree char *bytes = g_memdup2(api_layouts, api_layouts_size);
        Elf *elf = elf_memory(bytes, api_layouts_size);
        info = read_library(elf, NULL, NULL);
        elf_end(elf);
    }
    return info;
}
