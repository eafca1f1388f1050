#include "tools/link/object_file.h"

#include "tools/link/dwarf.h"
#include "tools/link/machine.h"
#include "tools/link/names.h"
#include "tools/link/region.h"

#include <gelf.h>
#include <string.h>

static bool is_identifier(const char *name) {
    return *name && !name[strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_")];
}

static SectionKind kind_of(const Elf64_Shdr *header, const char *name) {
    uint64_t flags = header->sh_flags;
    if (!(flags & SHF_ALLOC) || header->sh_type == SHT_NOTE) {
        return SECTION_UNLOADED;
    }
    if (header->sh_type == SHT_INIT_ARRAY || header->sh_type == SHT_FINI_ARRAY) {
        return header->sh_type == SHT_INIT_ARRAY ? SECTION_CONSTRUCTORS : SECTION_DESTRUCTORS;
    }
    bool is_constant = !(flags & SHF_WRITE) || g_str_has_prefix(name, ".data.rel.ro");
    return flags & SHF_EXECINSTR                     ? SECTION_CODE
           : flags & SHF_TLS                         ? SECTION_THREAD
           : strcmp(name, ".eh_frame") == 0          ? SECTION_UNWIND
           : is_identifier(name)                     ? SECTION_SET
           : flags & SHF_MERGE && header->sh_entsize ? SECTION_MERGED
           : is_constant                             ? SECTION_CONSTANT
                                                     : SECTION_DATA;
}

// What lies in the file is used where it is, so it must be whole and aligned.
static const char *bytes_of(const ObjectFile *object, const Elf64_Shdr *header, size_t alignment) {
    gsize size = 0;
    const char *file = g_bytes_get_data(object->bytes, &size);
    bool is_whole = header->sh_offset <= size && header->sh_size <= size - header->sh_offset &&
                    header->sh_offset % alignment == 0;
    return is_whole ? file + header->sh_offset : NULL;
}

static bool read_sections(ObjectFile *object, Elf *elf) {
    size_t count = 0, names = 0;
    if (elf_getshdrnum(elf, &count) != 0 || elf_getshdrstrndx(elf, &names) != 0) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const Elf64_Shdr *header = elf64_getshdr(elf_getscn(elf, i));
        const char *name = header ? elf_strptr(elf, names, header->sh_name) : NULL;
        const char *bytes = header ? bytes_of(object, header, 1) : NULL;
        if (!name || (!bytes && header->sh_type != SHT_NOBITS)) {
            return false;
        }
        vec_push(object->sections,
                 (Section){name, kind_of(header, name),
                           header->sh_type == SHT_NOBITS ? NULL : bytes, header->sh_size,
                           MAX(header->sh_addralign, 1), header->sh_entsize,
                           .holds_texts = header->sh_flags & SHF_STRINGS});
    }
    return true;
}

static void read_symbols(ObjectFile *object, Elf *elf, Elf_Scn *table, size_t names) {
    Elf_Data *data = elf_getdata(table, NULL);
    int extension = elf_scnshndx(table); // For a file with more sections than 16 bits can count.
    Elf_Data *extended = extension > 0 ? elf_getdata(elf_getscn(elf, extension), NULL) : NULL;
    GElf_Sym read;
    Elf32_Word section = 0;
    for (int i = 0; gelf_getsymshndx(data, extended, i, &read, &section); i++) {
        int type = GELF_ST_TYPE(read.st_info), binding = GELF_ST_BIND(read.st_info);
        const char *name = elf_strptr(elf, names, read.st_name);
        ElfSymbol symbol = {name ? name : "",
                            read.st_shndx == SHN_XINDEX ? section : read.st_shndx,
                            read.st_value,
                            .is_function = type == STT_FUNC || type == STT_GNU_IFUNC,
                            .is_section = type == STT_SECTION,
                            .is_global = binding != STB_LOCAL,
                            .is_weak = binding == STB_WEAK || binding == STB_GNU_UNIQUE,
                            .is_absolute = read.st_shndx == SHN_ABS,
                            .is_chooser = type == STT_GNU_IFUNC};
        if (symbol.is_global || symbol.is_function) {
            symbol.name = name_intern(symbol.name);
        }
        if (read.st_shndx == SHN_COMMON) { // `int count;` in several files, under -fcommon.
            vec_push(object->sections, (Section){symbol.name, SECTION_DATA, .size = read.st_size,
                                                 .alignment = MAX(read.st_value, 1)});
            symbol.section = object->sections.count - 1;
            symbol.offset = 0;
            symbol.is_weak = true;
        }
        symbol.section = symbol.section < object->sections.count ? symbol.section : 0;
        vec_push(object->symbols, symbol);
    }
}

static bool relocations_are_sound(const ObjectFile *object, const Section *section) {
    for (size_t i = 0; section->kind && i < section->relocation_count; i++) {
        const Elf64_Rela *each = &section->relocations[i];
        size_t size = (size_t)machine_relocation(ELF64_R_TYPE(each->r_info)).size;
        if (ELF64_R_SYM(each->r_info) >= object->symbols.count || !section->bytes ||
            each->r_offset + size > section->size) {
            return false;
        }
    }
    return true;
}

static bool read_elf(ObjectFile *object, Elf *elf) {
    const Elf64_Ehdr *head = elf64_getehdr(elf);
    if (!head || head->e_type != ET_REL || !machine_runs(head->e_machine) ||
        !read_sections(object, elf)) {
        return false;
    }
    for (Elf_Scn *each = NULL; (each = elf_nextscn(elf, each));) {
        const Elf64_Shdr *header = elf64_getshdr(each);
        if (header->sh_type == SHT_SYMTAB) {
            read_symbols(object, elf, each, header->sh_link);
        } else if (header->sh_type == SHT_RELA && header->sh_info < object->sections.count) {
            Section *section = &object->sections.items[header->sh_info];
            section->relocations = (const Elf64_Rela *)bytes_of(object, header, sizeof(uint64_t));
            section->relocation_count =
                section->relocations ? header->sh_size / sizeof(Elf64_Rela) : 0;
        }
    }
    return !vec_find(object->sections, section, !relocations_are_sound(object, section));
}

size_t section_item_at(const Section *section, size_t *offset) {
    static const char zeroes[8];
    size_t unit = section->item_size, start = MIN(*offset, section->size - unit) / unit * unit;
    size_t end = start + unit;
    bool is_text = section->holds_texts && unit <= sizeof zeroes;
    while (is_text && start && memcmp(section->bytes + start - unit, zeroes, unit) != 0) {
        start -= unit;
    }
    while (is_text && end < section->size &&
           memcmp(section->bytes + end - unit, zeroes, unit) != 0) {
        end += unit;
    }
    *offset = start;
    return end - start;
}

char *object_file_placed(const ObjectFile *object, char *const *addresses) {
    gsize size = 0;
    const char *original = g_bytes_get_data(object->bytes, &size);
    char *copy = g_memdup2(original, size);
    const Elf64_Ehdr *head = (const Elf64_Ehdr *)copy;
    Elf64_Shdr *headers = (Elf64_Shdr *)(copy + head->e_shoff);
    g_assert(object->sections.items);
    for (size_t index = 1; index < (head->e_shnum ? head->e_shnum : headers->sh_size); index++) {
        const Section *section = &object->sections.items[index];
        headers[index].sh_addr = (uintptr_t)addresses[index];
        headers[index].sh_flags &= addresses[index] ? ~(uint64_t)0 : ~(uint64_t)SHF_ALLOC;
        for (size_t i = 0; !section->kind && section->bytes && i < section->relocation_count; i++) {
            const Elf64_Rela *each = &section->relocations[i];
            size_t width = (size_t)machine_relocation(ELF64_R_TYPE(each->r_info)).size;
            if (ELF64_R_SYM(each->r_info) >= object->symbols.count ||
                each->r_offset + width > section->size) {
                continue;
            }
            const ElfSymbol *symbol = &object->symbols.items[ELF64_R_SYM(each->r_info)];
            uint64_t value =
                (uintptr_t)addresses[symbol->section] + symbol->offset + each->r_addend;
            memcpy(copy + (section->bytes - original) + each->r_offset, &value, width);
        }
    }
    return copy;
}

static int compare_definitions(const void *left, const void *right) {
    const Definition *a = left, *b = right;
    return a->section != b->section ? COMPARE(a->section, b->section)
                                    : COMPARE(a->offset, b->offset);
}

const Definition *object_file_function_at(const ObjectFile *object, uint32_t section,
                                          size_t offset) {
    Definition key = {.section = section, .offset = offset};
    uint32_t at = vec_lower_bound(object->definitions, &key, compare_definitions);
    const Definition *found =
        at < object->definitions.count ? &object->definitions.items[at] : NULL;
    return found && !found->symbol.type && !compare_definitions(found, &key) ? found : NULL;
}

// A name with a dot is the optimiser's own copy of a function, whose address nothing takes. A
// member's code is never replaced, so only what other files use of it needs a name.
static void define_functions(ObjectFile *object) {
    VEC_EACH (object->symbols, each) {
        bool has_name = object->is_member ? each->is_global : !strchr(each->name, '.');
        if (each->is_function && has_name &&
            object->sections.items[each->section].kind == SECTION_CODE) {
            Symbol symbol = {each->name,
                             "",
                             object->name,
                             .is_const = true,
                             .is_external = each->is_global,
                             .is_opaque = object->is_member};
            vec_push(object->definitions, (Definition){symbol, each->section, each->offset, each});
        }
    }
}

static int compare_address(const void *item, const void *address) {
    return COMPARE((uintptr_t) * (char *const *)item, (uintptr_t)address);
}

// The debug information is read with the sections end to end, and its addresses then say which
// section each variable is in.
static void define_variables(ObjectFile *object) {
    SCOPED_VEC VEC(char *) addresses = {0};
    size_t end = PAGE_BYTES;
    VEC_EACH (object->sections, section) {
        vec_push(addresses, (char *)end);
        end += section->kind ? section->size + 1 : 0;
    }
    g_autofree char **loaded = g_memdup2(addresses.items, addresses.count * sizeof(char *));
    for (uint32_t i = 0; i < addresses.count; i++) {
        loaded[i] = object->sections.items[i].kind ? loaded[i] : NULL;
    }
    g_autofree char *placed = object_file_placed(object, loaded);
    SCOPED_VEC Symbols variables =
        dwarf_read(placed, g_bytes_get_size(object->bytes), &object->unit);
    VEC_EACH (variables, variable) {
        uint32_t index = vec_lower_bound(addresses, variable->address + 1, compare_address) - 1;
        const Section *section = index < addresses.count ? &object->sections.items[index] : NULL;
        if (!section || !section->kind || section->kind == SECTION_MERGED ||
            section->kind == SECTION_CODE) {
            continue;
        }
        variable->file = object->name;
        variable->is_const |= section->kind == SECTION_CONSTANT;
        vec_push(object->definitions,
                 (Definition){*variable, index, (size_t)(variable->address - loaded[index]), NULL});
    }
}

// Of what a section holds and leads to, whatever the compiler has numbered its labels.
static void digest_section(const ObjectFile *object, const char *const *names, uint32_t index,
                           int depth, GChecksum *sum) {
    enum { DEEPEST = 4 };
    const Section *section = &object->sections.items[index];
    g_checksum_update(sum, (const guchar *)&section->size, sizeof section->size);
    if (section->bytes) {
        g_checksum_update(sum, (const guchar *)section->bytes, (gssize)section->size);
    }
    for (size_t i = 0; i < section->relocation_count; i++) {
        const ElfSymbol *symbol =
            &object->symbols.items[ELF64_R_SYM(section->relocations[i].r_info)];
        const Section *target = &object->sections.items[symbol->section];
        size_t offset = symbol->offset + (size_t)section->relocations[i].r_addend;
        const char *name = symbol->is_global ? symbol->name : names[symbol->section];
        if (name) {
            g_checksum_update(sum, (const guchar *)name, -1);
            g_checksum_update(sum, (const guchar *)&offset, sizeof offset);
        } else if (target->kind == SECTION_MERGED) {
            size_t size = section_item_at(target, &offset);
            g_checksum_update(sum, (const guchar *)target->bytes + offset, (gssize)size);
        } else if (target->kind != SECTION_CODE && depth < DEEPEST) {
            digest_section(object, names, symbol->section, depth + 1, sum);
        }
    }
}

// What the debug information leaves out is state too: a compound literal, which is known again by
// what it holds at first, and all of a member. A member's code and constants get names so that a
// snapshot can point into them.
static void define_the_rest(ObjectFile *object) {
    g_autofree const char **names = g_new0(const char *, object->sections.count);
    VEC_EACH (object->definitions, each) {
        names[each->section] = object->is_member ? NULL : each->symbol.name;
    }
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t i = 1; i < object->sections.count; i++) {
        const Section *section = &object->sections.items[i];
        bool is_const = section->kind == SECTION_CONSTANT || section->kind == SECTION_CODE;
        bool is_state = section->kind >= SECTION_DATA && section->kind <= SECTION_SET;
        if (names[i] || !section->size || !(is_state || (is_const && object->is_member))) {
            continue;
        }
        g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
        object->is_member ? g_checksum_update(sum, (const guchar *)object->digest, -1)
                          : digest_section(object, names, i, 0, sum);
        const char *digest = g_checksum_get_string(sum);
        guint ordinal = GPOINTER_TO_UINT(g_hash_table_lookup(counts, digest));
        g_hash_table_insert(counts, g_strdup(digest), GUINT_TO_POINTER(ordinal + 1));
        g_autofree char *scope = g_strdup_printf("%.12s/%u", digest, ordinal);
        Symbol symbol = {name_intern(object->is_member ? section->name : "a compound literal"),
                         name_intern(scope),
                         object->name,
                         .type = debug_unit_add_bytes(&object->unit, section->size),
                         .is_const = is_const,
                         .is_opaque = true};
        vec_push(object->definitions, (Definition){symbol, i, 0, NULL});
    }
}

// A function comes before the section that starts with it.
static int order_definitions(const void *a, const void *b) {
    int order = compare_definitions(a, b);
    return order ? order
                 : COMPARE(((const Definition *)a)->symbol.type != NULL,
                           ((const Definition *)b)->symbol.type != NULL);
}

static void find_globals(ObjectFile *object) {
    VEC_EACH (object->symbols, each) {
        if (each->is_global && (each->section || each->is_absolute)) {
            vec_push(object->exports, each);
        }
        Definition key = {.section = each->section, .offset = each->offset};
        uint32_t at = each->is_global && each->section && !object->is_member
                          ? vec_lower_bound(object->definitions, &key, compare_definitions)
                          : UINT32_MAX;
        Definition *found = at < object->definitions.count ? &object->definitions.items[at] : NULL;
        if (found && !found->elf && !compare_definitions(found, &key)) {
            found->elf = each;
        }
    }
}

ObjectFile *object_file_read(const char *name, GBytes *bytes, const char *digest) {
    ObjectFile *object = g_atomic_rc_box_new(ObjectFile);
    *object = (ObjectFile){name_intern(name),
                           digest ? g_strdup(digest)
                                  : g_compute_checksum_for_bytes(G_CHECKSUM_MD5, bytes),
                           .is_member = !digest, .bytes = g_bytes_ref(bytes)};
    elf_version(EV_CURRENT);
    Elf *elf = elf_memory((char *)g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    bool ok = elf && read_elf(object, elf);
    elf_end(elf);
    if (!ok) {
        object_file_unref(object);
        return NULL;
    }
    define_functions(object);
    if (!object->is_member) {
        define_variables(object);
    }
    define_the_rest(object);
    vec_sort(object->definitions, order_definitions);
    find_globals(object);
    return object;
}

ObjectFile *object_file_ref(ObjectFile *object) {
    return g_atomic_rc_box_acquire(object);
}

static void clear_object(void *data) {
    ObjectFile *object = data;
    VEC_EACH (object->sources, source) {
        g_bytes_unref(source->text);
    }
    vec_free(object->sources);
    debug_unit_clear(&object->unit);
    vec_free(object->definitions);
    vec_free(object->exports);
    vec_free(object->symbols);
    vec_free(object->sections);
    g_bytes_unref(object->bytes);
    g_free(object->digest);
}

void object_file_unref(ObjectFile *object) {
    if (object) {
        g_atomic_rc_box_release_full(object, clear_object);
    }
}

const DebugInfo *debug_info_of_api(void) {
    extern const unsigned char api_layouts[]; // An object file: see cmake/ApiLayouts.cmake.
    extern const size_t api_layouts_size;
    static DebugInfo *info;
    if (!info) {
        g_autoptr(GBytes) bytes = g_bytes_new(api_layouts, api_layouts_size);
        ObjectFile *object = object_file_read("lathe.h", bytes, "");
        info = debug_info_new();
        g_ptr_array_add(info->owners, object);
        debug_info_add_unit(info, &object->unit);
    }
    return info;
}
