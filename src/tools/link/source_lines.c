#include "tools/link/source_lines.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <string.h>

typedef struct {
    StackFrames *calls;
    Dwarf_Addr address;
    Dwarf_Files *files;
    const char *folder;
    const char *file; // This and the line are where the innermost scope so far is at.
    int line;
} Search;

static void add_call(const Search *search, const char *function) {
    const char *file = search->file;
    size_t length = search->folder ? strlen(search->folder) : 0;
    if (file && length && strncmp(file, search->folder, length) == 0 && file[length] == '/') {
        file += length + 1;
    }
    file = file && g_str_has_prefix(file, "./") ? file + 2 : file;
    vec_push(*search->calls, (StackFrame){text_intern(function ? function : "?"),
                                          file ? text_intern(file) : NULL, search->line});
}

static Dwarf_Word attribute_of(Dwarf_Die *die, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word value = 0;
    dwarf_formudata(dwarf_attr(die, name, &attribute), &value);
    return value;
}

static void add_scopes(Search *search, Dwarf_Die *scope) {
    Dwarf_Die child;
    for (int end = dwarf_child(scope, &child); !end; end = dwarf_siblingof(&child, &child)) {
        if (dwarf_haspc(&child, search->address) > 0) {
            add_scopes(search, &child);
            break;
        }
    }
    int tag = dwarf_tag(scope);
    if (tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine) {
        add_call(search, dwarf_diename(scope));
        search->file =
            dwarf_filesrc(search->files, attribute_of(scope, DW_AT_call_file), NULL, NULL);
        search->line = (int)attribute_of(scope, DW_AT_call_line);
    }
}

// A member is known only by its symbols.
static void add_member_call(StackFrames *calls, const Module *module, const char *code) {
    const ElfSymbol *best = NULL;
    VEC_EACH (module->object->symbols, symbol) {
        const char *start = module->addresses[symbol->section] + symbol->offset;
        if (symbol->is_function && symbol->section && start <= code &&
            (!best || start > module->addresses[best->section] + best->offset)) {
            best = symbol;
        }
    }
    if (best) {
        vec_push(*calls, (StackFrame){text_intern(best->name), NULL, 0});
    }
}

void source_lines_add(StackFrames *calls, const Module *module, const void *code) {
    if (module->object->is_member) {
        add_member_call(calls, module, code);
        return;
    }
    Elf *elf = elf_memory(module->placed, g_bytes_get_size(module->object->bytes));
    Dwarf *dwarf = dwarf_begin_elf(elf, DWARF_C_READ, NULL);
    Dwarf_Die unit;
    Dwarf_CU *first = NULL;
    Search search = {calls, .address = (uintptr_t)code};
    if (dwarf && dwarf_get_units(dwarf, NULL, &first, NULL, NULL, &unit, NULL) == 0 &&
        dwarf_getsrcfiles(&unit, &search.files, NULL) == 0) {
        Dwarf_Attribute folder;
        search.folder = dwarf_formstring(dwarf_attr(&unit, DW_AT_comp_dir, &folder));
        // clang gives line 0 to code that several lines share. The one before it is near enough.
        for (Dwarf_Addr back = 0; !search.line && back < 64; back++) {
            Dwarf_Line *row = dwarf_getsrc_die(&unit, search.address - back);
            dwarf_lineno(row, &search.line);
            search.file = dwarf_linesrc(row, NULL, NULL);
        }
        add_scopes(&search, &unit);
    }
    dwarf_end(dwarf);
    elf_end(elf);
}

const StackFrame *source_lines_first_own(const StackFrames *calls) {
    return vec_find(*calls, call, call->file && !g_path_is_absolute(call->file));
}
