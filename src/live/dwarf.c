// Reads a library's ELF symbols and DWARF into a DebugInfo.
#include "live/debug_info.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <gelf.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    DebugInfo *info;
    GHashTable *types;     // By the address of their entry.
    GHashTable *functions; // Address to ELF name, which tells a function from its optimised clones.
    GHashTable *placed;    // Addresses of the variables so far.
    const char *file;
} Reader;

static const CType void_type = {.kind = C_VOID, .name = ""};
static const CType function_type = {.kind = C_FUNCTION, .name = ""};

static const CType *read_type(Reader *reader, Dwarf_Die *die);

#define EACH_CHILD(parent, child)                                                                  \
    for (Dwarf_Die child, *more_ = dwarf_child(parent, &child) == 0 ? &child : NULL; more_;        \
         more_ = dwarf_siblingof(&child, &child) == 0 ? &child : NULL)

static const char *name_of(const Reader *reader, Dwarf_Die *die) {
    const char *name = dwarf_diename(die);
    return g_string_chunk_insert_const(reader->info->names, name ? name : "");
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

static void read_base(CType *type, Dwarf_Die *die) {
    uint64_t encoding = number_of(die, DW_AT_encoding, 0);
    type->is_char = encoding == DW_ATE_signed_char || encoding == DW_ATE_unsigned_char;
    type->is_signed = encoding == DW_ATE_signed || encoding == DW_ATE_signed_char;
    bool is_integer = type->is_char || type->is_signed || encoding == DW_ATE_unsigned;
    type->kind = type->size > sizeof(int64_t)                 ? C_OTHER
                 : encoding == DW_ATE_boolean                 ? C_BOOL
                 : encoding == DW_ATE_float && type->size > 2 ? C_FLOAT
                 : is_integer                                 ? C_INTEGER
                                                              : C_OTHER;
}

static void read_enum(Reader *reader, CType *type, Dwarf_Die *die) {
    type->kind = C_ENUM;
    type->is_signed = type_of(reader, die)->is_signed;
    EACH_CHILD (die, child) {
        int64_t value = (int64_t)number_of(&child, DW_AT_const_value, 0);
        vec_push(type->enumerators, (CEnumerator){name_of(reader, &child), value});
    }
}

static void read_members(Reader *reader, CType *type, Dwarf_Die *die) {
    int unnamed = 0;
    EACH_CHILD (die, child) {
        if (dwarf_tag(&child) != DW_TAG_member) {
            continue;
        }
        CMember member = {name_of(reader, &child), type_of(reader, &child),
                          number_of(&child, DW_AT_data_member_location, 0), 0,
                          (int)number_of(&child, DW_AT_bit_size, 0)};
        if (!*member.name) {
            g_autofree char *name = g_strdup_printf("#%d", ++unnamed);
            member.name = g_string_chunk_insert_const(reader->info->names, name);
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
        CType *inner = debug_add_type(reader->info, (CType){.name = ""});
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
    const char *name = name_of(reader, die);
    if (type->kind == C_STRUCT || type->kind == C_UNION || type->kind == C_ENUM) {
        ((CType *)type)->name = *type->name ? type->name : name;
        debug_name_struct(reader->info, name, type);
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
    if (tag == DW_TAG_typedef) {
        return read_typedef(reader, die);
    }
    if (tag == DW_TAG_const_type || tag == DW_TAG_volatile_type || tag == DW_TAG_restrict_type ||
        tag == DW_TAG_atomic_type) {
        return type_of(reader, die);
    }
    CType *type = debug_add_type(reader->info, (CType){.kind = C_OTHER,
                                                       .size = number_of(die, DW_AT_byte_size, 0),
                                                       .name = name_of(reader, die)});
    Dwarf_Die dimension;
    // An array is remembered last, so that a struct that points to it cannot find it half made.
    if (tag == DW_TAG_array_type && dwarf_child(die, &dimension) == 0) {
        read_array(reader, type, &dimension, type_of(reader, die));
    }
    g_hash_table_insert(reader->types, die->addr, type);
    if (tag == DW_TAG_base_type) {
        read_base(type, die);
    } else if (tag == DW_TAG_enumeration_type) {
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
            debug_name_struct(reader->info, type->name, type);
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

static void read_variable(Reader *reader, Dwarf_Die *die, const char *function, uint32_t first) {
    uintptr_t address = address_of(die);
    const char *name = name_of(reader, die);
    if (!address || !*name || !g_hash_table_add(reader->placed, (void *)address)) {
        return;
    }
    int ordinal = 0; // One function can hold two statics of one name.
    for (uint32_t i = first; *function && i < reader->info->symbols.count; i++) {
        ordinal += reader->info->symbols.items[i].name == name;
    }
    g_autofree char *scope = g_strdup_printf("%s/%d", function, ordinal);
    vec_push(reader->info->symbols,
             (Symbol){name, g_string_chunk_insert_const(reader->info->names, scope), reader->file,
                      address, type_of(reader, die), is_const(die)});
}

static void read_function(Reader *reader, Dwarf_Die *die) {
    Dwarf_Addr address = 0;
    const char *name = dwarf_lowpc(die, &address) == 0
                           ? g_hash_table_lookup(reader->functions, (void *)(uintptr_t)address)
                           : NULL;
    if (name) {
        name = g_string_chunk_insert_const(reader->info->names, name);
        vec_push(reader->info->symbols, (Symbol){name, "", reader->file, address, NULL, true});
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
            read_scope(reader, &child, name_of(reader, &child), reader->info->symbols.count);
        } else if (tag == DW_TAG_lexical_block) {
            read_scope(reader, &child, function, first);
        } else if (tag == DW_TAG_typedef || tag == DW_TAG_structure_type) {
            read_type(reader, &child);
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

static void finish(DebugInfo *info) {
    debug_info_index(info);
    // A pointer to a struct that its own file only declares leads to the file that defines it.
    for (guint i = 0; i < info->all_types->len; i++) {
        CType *type = info->all_types->pdata[i];
        if (type->kind == C_POINTER && type->target->kind == C_OPAQUE) {
            const CType *whole = debug_struct_named(info, type->target->name);
            type->target = whole ? whole : type->target;
        }
    }
}

static DebugInfo *read_library(Elf *elf) {
    DebugInfo *info = debug_info_new();
    g_autoptr(GHashTable) types = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) functions = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) placed = g_hash_table_new(NULL, NULL);
    Reader reader = {info, types, functions, placed, NULL};
    read_elf(&reader, elf);
    Dwarf *dwarf = dwarf_begin_elf(elf, DWARF_C_READ, NULL); // There is none without scripts.
    Dwarf_Die top;
    for (Dwarf_CU *unit = NULL;
         dwarf && dwarf_get_units(dwarf, unit, &unit, NULL, NULL, &top, NULL) == 0;) {
        reader.file = name_of(&reader, &top);
        read_scope(&reader, &top, "", 0);
    }
    dwarf_end(dwarf);
    finish(info);
    return info;
}

DebugInfo *debug_info_read(const char *path) {
    elf_version(EV_CURRENT);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return NULL;
    }
    Elf *elf = elf_begin(file, ELF_C_READ_MMAP, NULL);
    DebugInfo *info = elf && elf_kind(elf) == ELF_K_ELF ? read_library(elf) : NULL;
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
        info = read_library(elf);
        elf_end(elf);
    }
    return info;
}
