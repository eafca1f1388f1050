#include "tools/link/externals.h"

#include "runtime/base/script_memory.h"
#include "tools/link/image.h"
#include "tools/link/shared_library.h"

#include <dlfcn.h>
#include <libelf.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    char *path;
    bool is_compilers; // It is looked in last, as it only fills the C library's gaps.
    GMappedFile *file;
    Elf *elf;
    GHashTable *offsets; // By symbol: where its member is.
    GHashTable *members; // By offset.
} Archive;

struct Externals {
    char *shared;
    void *handle;
    VEC(Archive) archives;
    GHashTable *found; // Name to External.
};

bool externals_is_compilers(const char *archive) {
    return g_regex_match_simple("/lib(gcc|gcc_eh|c_nonshared|clang_rt.*)\\.a$", archive, 0, 0);
}

Externals *externals_new(const char *shared, const GPtrArray *archives) {
    Externals *externals = g_atomic_rc_box_new0(Externals);
    externals->shared = g_strdup(shared);
    externals->found = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (guint i = 0; i < archives->len; i++) {
        const char *path = archives->pdata[i];
        vec_push(externals->archives,
                 (Archive){g_strdup(path), .is_compilers = externals_is_compilers(path)});
    }
    return externals;
}

Externals *externals_ref(Externals *externals) {
    return g_atomic_rc_box_acquire(externals);
}

static void clear_externals(void *data) {
    Externals *externals = data;
    VEC_EACH (externals->archives, archive) {
        g_clear_pointer(&archive->members, g_hash_table_unref);
        g_clear_pointer(&archive->offsets, g_hash_table_unref);
        elf_end(archive->elf);
        g_clear_pointer(&archive->file, g_mapped_file_unref);
        g_free(archive->path);
    }
    vec_free(externals->archives);
    g_hash_table_unref(externals->found);
    g_free(externals->shared);
}

void externals_unref(Externals *externals) {
    if (externals) {
        g_atomic_rc_box_release_full(externals, clear_externals);
    }
}

bool externals_open(Externals *externals, Problems *problems) {
    externals->handle =
        externals->handle ? externals->handle : shared_library_open(externals->shared);
    if (!externals->handle) {
        problems_error(problems, (Place){0},
                       "cannot load the scripts' libraries (%s); check [build] in lathe.toml, or "
                       "delete .lathe and try again",
                       dlerror());
    }
    return externals->handle != NULL;
}

static void open_archive(Archive *archive) {
    archive->offsets = g_hash_table_new(g_str_hash, g_str_equal);
    archive->members = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)object_file_unref);
    archive->file = g_mapped_file_new(archive->path, TRUE, NULL);
    elf_version(EV_CURRENT);
    archive->elf = archive->file ? elf_memory(g_mapped_file_get_contents(archive->file),
                                              g_mapped_file_get_length(archive->file))
                                 : NULL;
    size_t count = 0;
    const Elf_Arsym *symbols = archive->elf ? elf_getarsym(archive->elf, &count) : NULL;
    for (size_t i = count; symbols && i-- > 0;) { // The first to define a name has it.
        if (symbols[i].as_name) {
            g_hash_table_insert(archive->offsets, symbols[i].as_name, (void *)symbols[i].as_off);
        }
    }
}

static ObjectFile *read_member(const Archive *archive, size_t offset) {
    Elf *member = elf_rand(archive->elf, offset) == offset
                      ? elf_begin(-1, ELF_C_READ_MMAP, archive->elf)
                      : NULL;
    const Elf_Arhdr *header = member ? elf_getarhdr(member) : NULL;
    size_t size = 0;
    const char *contents = header ? elf_rawfile(member, &size) : NULL;
    ObjectFile *object = NULL;
    if (contents) {
        g_autofree char *library = g_path_get_basename(archive->path);
        g_autofree char *name = g_strdup_printf("%s(%s)", library, header->ar_name);
        g_autoptr(GBytes) bytes = g_bytes_new(contents, size);
        object = object_file_read(name, bytes, NULL);
    }
    elf_end(member);
    return object;
}

static ObjectFile *find_member(const Externals *externals, const char *name, bool in_compilers) {
    VEC_EACH (externals->archives, archive) {
        if (archive->is_compilers != in_compilers) {
            continue;
        }
        if (!archive->offsets) {
            open_archive(archive);
        }
        void *offset = g_hash_table_lookup(archive->offsets, name);
        if (offset && !g_hash_table_contains(archive->members, offset)) {
            g_hash_table_insert(archive->members, offset, read_member(archive, (size_t)offset));
        }
        if (offset) {
            return g_hash_table_lookup(archive->members, offset);
        }
    }
    return NULL;
}

// What stands for the scripts where libc keeps exit functions.
static void *exit_handle(void) {
    static const char name[] = "the scripts' exit functions";
    static void *handle;
    return handle = handle ? handle : image_constant(name, sizeof name, 1);
}

static External search(const Externals *externals, const char *name) {
    void *own = strcmp(name, "__tls_get_addr") == 0 ? (void *)image_thread_address
                : strcmp(name, "__dso_handle") == 0 ? exit_handle()
                                                    : shared_library_wrapper(name);
    ObjectFile *member = own ? NULL : find_member(externals, name, false);
    if (own || member) {
        return (External){own, member, NULL};
    }
    // The program's comes first, as it has its own copies of some of libc's variables.
    void *address = dlsym(RTLD_DEFAULT, name);
    address = address ? address : dlsym(externals->handle, name);
    return address ? (External){address, NULL, shared_library_outside(address)}
                   : (External){.member = find_member(externals, name, true)};
}

External externals_find(Externals *externals, const char *name) {
    External *known = g_hash_table_lookup(externals->found, name);
    if (!known) {
        known = g_new(External, 1);
        *known = search(externals, name);
        g_hash_table_insert(externals->found, (char *)name, known);
    }
    return *known;
}

static FILE **const streams[] = {&stdin, &stdout, &stderr};
static FILE **copies;

char *externals_near_copy(const void *variable) {
    for (size_t i = 0; i < COUNT_OF(streams); i++) {
        if (variable == streams[i]) {
            copies = copies ? copies
                            : (FILE **)image_alloc(AREA_CONSTANTS, sizeof streams, sizeof *streams);
            externals_update_copies();
            return copies ? (char *)&copies[i] : NULL;
        }
    }
    return NULL;
}

void externals_update_copies(void) {
    if (copies) {
        image_unlock();
        for (size_t i = 0; i < COUNT_OF(streams); i++) {
            copies[i] = *streams[i];
        }
        image_lock();
    }
}

int libc_at_exit(void (*run)(void *), void *argument, void *handle) __asm__("__cxa_atexit");
void libc_run_exit_functions(void *handle) __asm__("__cxa_finalize");

typedef struct {
    void (*run)(void *);
    void *argument;
} ExitFunction;

static VEC(ExitFunction) exit_functions;

// A step that runs again gives its function again, which is still to be called only once.
WRAPPER int WRAP(__cxa_atexit)(void (*run)(void *), void *argument, void *handle) {
    VEC_EACH (exit_functions, each) {
        if (each->run == run && each->argument == argument) {
            return 0;
        }
    }
    vec_push(exit_functions, (ExitFunction){run, argument});
    return libc_at_exit(run, argument, image_contains((void *)run) ? exit_handle() : handle);
}

void externals_run_exit_functions(void) {
    if (exit_functions.count) {
        libc_run_exit_functions(exit_handle());
    }
    vec_free(exit_functions);
}
