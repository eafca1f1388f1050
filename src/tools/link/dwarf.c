#include "tools/link/dwarf.h"

#include "tools/link/names.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <string.h>

typedef struct {
    DebugUnit *unit;
    GHashTable *types;   // By the address of their entry.
    GHashTable *seen;    // Addresses of variables.
    Symbols variables;   // Until they are all there, each `scope` is only its function.
    VEC(int64_t) places; // Of each in the source.
} Reader;

static CType void_type = {.kind = C_VOID, .name = ""};
static CType function_type = {.kind = C_FUNCTION, .name = ""};

static const CType *read_type(Reader *reader, Dwarf_Die *die);

#define EACH_CHILD(parent, child)                                                                  \
    for (Dwarf_Die child, *more_ = dwarf_child(parent, &child) == 0 ? &child : NULL; more_;        \
         more_ = dwarf_siblingof(&child, &child) == 0 ? &child : NULL)

static const char *name_of(Dwarf_Die *die) {
    const char *name = dwarf_diename(die);
    return name_intern(name ? name : "");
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
    vec_push(reader->unit->enums, type);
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
            member.name = name_intern(name);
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
        CType *inner = debug_unit_add(reader->unit, (CType){.name = ""});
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
    } else if (type->kind == C_INTEGER || type->kind == C_FLOAT) {
        vec_push(reader->unit->number_namings, (Naming){name, type});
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
    CType *type = debug_unit_add(
        reader->unit,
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

// Zero for a variable on the stack.
static uintptr_t address_of(Dwarf_Die *variable) {
    Dwarf_Attribute location, indirect;
    Dwarf_Op *steps = NULL;
    size_t count = 0;
    Dwarf_Addr address = 0;
    if (!dwarf_attr(variable, DW_AT_location, &location) ||
        dwarf_getlocation(&location, &steps, &count) != 0 || !count) {
        return 0;
    }
    bool is_thread_local = count == 2 && (steps[1].atom == DW_OP_form_tls_address ||
                                          steps[1].atom == DW_OP_GNU_push_tls_address);
    if (steps->atom == DW_OP_addrx && dwarf_getlocation_attr(&location, steps, &indirect) == 0) {
        dwarf_formaddr(&indirect, &address);
    }
    return is_thread_local || (count == 1 && steps->atom == DW_OP_addr) ? steps->number
           : count == 1                                                 ? address
                                                                        : 0;
}

// `__func__` and its like are literals, which only gcc gives a name.
static void read_variable(Reader *reader, Dwarf_Die *die, const char *function) {
    uintptr_t address = address_of(die);
    const char *name = address && !dwarf_hasattr(die, DW_AT_artificial) ? name_of(die) : "";
    if (!*name || !g_hash_table_add(reader->seen, (void *)address)) {
        return;
    }
    int line = 0, column = 0;
    dwarf_decl_line(die, &line);
    dwarf_decl_column(die, &column);
    vec_push(reader->places, (int64_t)line << 32 | column);
    vec_push(reader->variables,
             (Symbol){name, function, .address = (char *)address, .type = type_of(reader, die),
                      .is_const = is_const(die),
                      .is_external = dwarf_hasattr_integrate(die, DW_AT_external)});
}

// One function can hold two statics of one name. They are counted in the order of the source, as
// the optimiser may describe them in another.
static void set_scopes(const Reader *reader, uint32_t first) {
    Symbol *all = reader->variables.items;
    const int64_t *places = reader->places.items;
    for (uint32_t i = first; i < reader->variables.count; i++) {
        int ordinal = 0;
        size_t length = strlen(all[i].scope);
        for (uint32_t j = first; length && j < reader->variables.count; j++) {
            ordinal += all[j].name == all[i].name && strcspn(all[j].scope, "/") == length &&
                       strncmp(all[j].scope, all[i].scope, length) == 0 &&
                       (places[j] != places[i] ? places[j] < places[i] : j < i);
        }
        if (!strchr(all[i].scope, '/')) {
            g_autofree char *scope = g_strdup_printf("%s/%d", all[i].scope, ordinal);
            all[i].scope = name_intern(scope);
        }
    }
}

static void read_scope(Reader *reader, Dwarf_Die *scope, const char *function) {
    EACH_CHILD (scope, child) {
        int tag = dwarf_tag(&child);
        uint32_t first = reader->variables.count;
        if (tag == DW_TAG_variable) {
            read_variable(reader, &child, function);
        } else if (tag == DW_TAG_subprogram) {
            read_scope(reader, &child, name_of(&child));
            set_scopes(reader, first);
        } else if (tag == DW_TAG_lexical_block) {
            read_scope(reader, &child, function);
        } else if (tag == DW_TAG_typedef || tag == DW_TAG_structure_type ||
                   tag == DW_TAG_union_type || tag == DW_TAG_enumeration_type) {
            read_type(reader, &child);
        }
    }
}

Symbols dwarf_read(char *file, size_t size, DebugUnit *unit) {
    g_autoptr(GHashTable) types = g_hash_table_new(NULL, NULL), seen = g_hash_table_new(NULL, NULL);
    Reader reader = {unit, types, .seen = seen};
    Elf *elf = elf_memory(file, size);
    Dwarf *dwarf = dwarf_begin_elf(elf, DWARF_C_READ, NULL);
    Dwarf_Die top;
    Dwarf_CU *first = NULL;
    if (dwarf && dwarf_get_units(dwarf, NULL, &first, NULL, NULL, &top, NULL) == 0) {
        read_scope(&reader, &top, "/0");
    }
    dwarf_end(dwarf);
    elf_end(elf);
    vec_free(reader.places);
    return reader.variables;
}
