#include "tools/link/shared_library.h"

#include "runtime/base/heap.h"
#include "tools/link/machine.h"
#include "tools/link/names.h"
#include "tools/link/region.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

static Symbols adopted;
static DebugUnit adopted_types;

typedef struct {
    const struct link_map *map;
    Extent whole, variables, sealed; // The last is made read-only once it has been relocated.
    bool has_thread_locals;
} Loaded;

uint32_t symbol_new_id(void) {
    static uint32_t last;
    return ++last;
}

void *shared_library_wrapper(const char *name) {
    char wrapper[64];
    int length = (int)strlen(name) - (g_str_has_suffix(name, "64") ? 2 : 0); // fopen64 is fopen.
    bool fits =
        snprintf(wrapper, sizeof wrapper, "__wrap_%.*s", length, name) < (int)sizeof wrapper;
    return fits ? dlsym(RTLD_DEFAULT, wrapper) : NULL;
}

static const char *file_name(const char *path) {
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

static bool is_c_library(const char *path) {
    return g_regex_match_simple(
        "^(ld-linux|linux-vdso|lib(c|m|mvec|dl|rt|pthread|gcc_s|atomic|asan|ubsan)\\.so)",
        file_name(path), 0, 0);
}

static int measure(struct dl_phdr_info *info, size_t size G_GNUC_UNUSED, void *user) {
    Loaded *loaded = user;
    if (info->dlpi_addr != loaded->map->l_addr) {
        return 0;
    }
    loaded->whole.start = (char *)info->dlpi_addr;
    for (const Elf64_Phdr *each = info->dlpi_phdr; each < info->dlpi_phdr + info->dlpi_phnum;
         each++) {
        Extent extent = {loaded->whole.start + each->p_vaddr, each->p_memsz};
        loaded->has_thread_locals |= each->p_type == PT_TLS;
        loaded->sealed = each->p_type == PT_GNU_RELRO ? extent : loaded->sealed;
        if (each->p_type == PT_LOAD) {
            loaded->whole.size = each->p_vaddr + each->p_memsz;
            loaded->variables = each->p_flags & PF_W ? extent : loaded->variables;
        }
    }
    char *end = loaded->whole.start + loaded->whole.size;
    char *start =
        MIN(MAX(loaded->variables.start, loaded->sealed.start + loaded->sealed.size), end);
    loaded->variables = (Extent){start, (size_t)(end - start)};
    return 1;
}

// The loader has made those that are addresses absolute.
static uintptr_t dynamic_value(const struct link_map *map, Elf64_Sxword tag) {
    for (const Elf64_Dyn *each = map->l_ld; each->d_tag; each++) {
        if (each->d_tag == tag) {
            return each->d_un.d_ptr;
        }
    }
    return 0;
}

typedef struct {
    const char *name;
    void **slot;
} Import;

typedef VEC(Import) Imports;

static void add_imports(Imports *imports, const struct link_map *map, int table, int size) {
    const Elf64_Rela *all = (const Elf64_Rela *)dynamic_value(map, table);
    const Elf64_Sym *symbols = (const Elf64_Sym *)dynamic_value(map, DT_SYMTAB);
    const char *names = (const char *)dynamic_value(map, DT_STRTAB);
    for (size_t i = 0; all && symbols && i < dynamic_value(map, size) / sizeof *all; i++) {
        const Elf64_Sym *symbol = &symbols[ELF64_R_SYM(all[i].r_info)];
        if (machine_is_import(ELF64_R_TYPE(all[i].r_info)) && symbol->st_shndx == SHN_UNDEF) {
            vec_push(*imports,
                     (Import){names + symbol->st_name, (void **)(map->l_addr + all[i].r_offset)});
        }
    }
}

static bool is_adopted(const char *name) {
    void *handle = dlopen(name, RTLD_NOW | RTLD_NOLOAD);
    const struct link_map *map = NULL;
    bool found = handle && dlinfo(handle, RTLD_DI_LINKMAP, &map) == 0;
    if (handle) {
        dlclose(handle);
    }
    return found && shared_library_contains(map->l_ld);
}

static bool only_computes(const Loaded *loaded, const Imports *imports) {
    static const char *const beyond[] = {"socket", "epoll_create", "epoll_create1",
                                         "ioctl",  "fork",         NULL};
    bool ok = !loaded->has_thread_locals && loaded->variables.start;
    VEC_EACH (*imports, import) {
        ok &= !g_strv_contains(beyond, import->name);
    }
    const char *names = (const char *)dynamic_value(loaded->map, DT_STRTAB);
    for (const Elf64_Dyn *each = loaded->map->l_ld; ok && each->d_tag; each++) {
        const char *needed = each->d_tag == DT_NEEDED ? names + each->d_un.d_val : NULL;
        ok = !needed || is_c_library(needed) || is_adopted(needed);
    }
    return ok;
}

static void add_symbol(const Loaded *loaded, const char *digest, Extent extent, bool is_const) {
    void *initial = is_const ? NULL : g_malloc(extent.size + 1);
    if (initial) {
        raw_copy(initial, extent.start, extent.size);
    }
    vec_push(adopted, (Symbol){is_const ? ".text" : ".data", name_intern(digest),
                               name_intern(file_name(loaded->map->l_name)), extent.start,
                               debug_unit_add_bytes(&adopted_types, extent.size), initial,
                               symbol_new_id(), is_const, .is_opaque = true});
}

static void adopt(const Loaded *loaded, const Imports *imports) {
    char *sealed = loaded->sealed.start - (uintptr_t)loaded->sealed.start % PAGE_BYTES;
    size_t size = (size_t)(loaded->sealed.start + loaded->sealed.size - sealed);
    size -= size % PAGE_BYTES;
    mprotect(sealed, size, PROT_READ | PROT_WRITE);
    VEC_EACH (*imports, import) {
        void *wrapper = shared_library_wrapper(import->name);
        *import->slot = wrapper ? wrapper : *import->slot;
    }
    mprotect(sealed, size, PROT_READ);
    g_autoptr(GMappedFile) file = g_mapped_file_new(loaded->map->l_name, FALSE, NULL);
    g_autoptr(GBytes) bytes = file ? g_mapped_file_get_bytes(file) : g_bytes_new("", 0);
    g_autofree char *sum = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, bytes);
    g_autofree char *digest = g_strdup_printf("%.12s/0", sum);
    Extent constant = {loaded->whole.start,
                       (size_t)(loaded->variables.start - loaded->whole.start)};
    add_symbol(loaded, digest, constant, true);
    add_symbol(loaded, digest, loaded->variables, false);
}

// What a library needs is loaded after it, and must be decided before it.
static void adopt_from(const struct link_map *map) {
    if (map->l_next) {
        adopt_from(map->l_next);
    }
    Loaded loaded = {.map = map};
    dl_iterate_phdr(measure, &loaded);
    SCOPED_VEC Imports imports = {0};
    add_imports(&imports, map, DT_RELA, DT_RELASZ);
    add_imports(&imports, map, DT_JMPREL, DT_PLTRELSZ);
    if (!is_c_library(map->l_name) && only_computes(&loaded, &imports)) {
        adopt(&loaded, &imports);
    }
}

void *shared_library_open(const char *path) {
    void *handle = dlopen(path, RTLD_NOW | RTLD_NOLOAD);
    if (handle) {
        return handle;
    }
    handle = dlopen(path, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
    const struct link_map *map = NULL;
    if (handle && dlinfo(handle, RTLD_DI_LINKMAP, &map) == 0 && map->l_next) {
        adopt_from(map->l_next);
    }
    return handle;
}

const Symbols *shared_library_symbols(void) {
    return &adopted;
}

bool shared_library_contains(const void *address) {
    VEC_EACH (adopted, symbol) {
        if (extent_contains((Extent){symbol->address, symbol->type->size}, address)) {
            return true;
        }
    }
    return false;
}

const char *shared_library_outside(const void *address) {
    Dl_info info;
    const struct link_map *map = NULL;
    bool is_outside = !shared_library_contains(address) &&
                      dladdr1(address, &info, (void **)&map, RTLD_DL_LINKMAP) && *map->l_name &&
                      !is_c_library(map->l_name);
    return is_outside ? name_intern(file_name(map->l_name)) : NULL;
}
