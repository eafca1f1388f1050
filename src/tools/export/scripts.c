// Compiling scripts into the same program as the runtime, so that they behave as in their library.
#include "tools/export/parts.h"

#include "runtime/base/script_memory.h"
#include "tools/live/reflect/scalar.h"
#include "tools/project/build/toolchain.h"
#include "tools/project/files.h"

#include <string.h>

// The build before the export has shown the warnings.
static const char *const flags[] = {
    "-std=gnu17", "-O2",     "-w", "-ffunction-sections", "-fdata-sections", "-ffp-contract=off",
    "-iquote",    "scripts", NULL};
static const char *const wrapped[] = {SCRIPT_MEMORY_WRAPPED, "fopen"};

// The scripts' globals get names of their own, as a `world` or a `time` of theirs would otherwise
// meet the runtime's or libc's. And they call the world's malloc and rand, as in development.
static char *names_header(const Export *export) {
    GString *text = g_string_new(NULL);
    g_autoptr(GHashTable) own = g_hash_table_new(g_str_hash, g_str_equal);
    VEC_EACH (library_info(export->live->library)->symbols, symbol) {
        if (symbol->is_external && !symbol->is_opaque && !strchr(symbol->name, '.') &&
            g_hash_table_add(own, (char *)symbol->name) && !export->hides_names) {
            g_string_append_printf(text, "#pragma redefine_extname %s scripts__%s\n", symbol->name,
                                   symbol->name);
        }
    }
    for (size_t i = 0; i < COUNT_OF(wrapped); i++) {
        if (!g_hash_table_contains(own, wrapped[i]) && !g_str_equal(wrapped[i], "__assert_fail")) {
            g_string_append_printf(text, "#pragma redefine_extname %s __wrap_%s\n", wrapped[i],
                                   wrapped[i]);
        }
    }
    return g_string_free(text, FALSE);
}

static bool is_zero(const char *bytes, size_t size) {
    return !size || (!bytes[0] && memcmp(bytes, bytes + 1, size - 1) == 0);
}

// Where that is so, a game that lacks the debug information could inherit it by mistake.
static bool is_set_in_a_base(const Type *type, size_t at, size_t size) {
    bool found = false;
    while ((type = type->base) && at + size <= type->declaration->size) {
        found |= !is_zero((const char *)type->defaults + at, size);
    }
    return found;
}

// Writes C that gives each member under `path` the default that the tools have worked out: its
// base's, or a zero in place of that.
static void add_copies(GString *code, const Type *type, const CType *part, size_t offset,
                       const char *path) {
    VEC_EACH (part->members, member) {
        size_t at = offset + member->offset;
        size_t size =
            member->bits ? (size_t)(member->first_bit + member->bits + 7) / 8 : member->type->size;
        const char *own = (char *)type->defaults + at;
        bool is_unnamed = member->name[0] == '#';
        g_autofree char *name = g_strconcat(path, is_unnamed ? "" : member->name, NULL);
        if (at + size > type->base->declaration->size || !is_set_in_a_base(type, at, size)) {
            continue;
        }
        if (is_unnamed || member->type->kind == C_STRUCT) {
            g_autofree char *inner = g_strconcat(name, is_unnamed ? "" : ".", NULL);
            add_copies(code, type, member->type, at, inner);
        } else if (member->bits) {
            g_string_append_printf(code, "    own->%s = %.0Lf;\n", name,
                                   scalar_load(member->type, own, member));
        } else if (is_zero(own, size)) {
            g_string_append_printf(
                code, "    __builtin_memset((void *)&own->%s, 0, sizeof own->%s);\n", name, name);
        } else if (memcmp(own, (char *)type->base->defaults + at, size) == 0) {
            g_string_append_printf(
                code, "    __builtin_memcpy((void *)&own->%s, &base->%s, sizeof own->%s);\n", name,
                name, name);
        }
    }
}

// A library allocates with libc's malloc in an export.
static bool keeps_memory_in_sight(const Export *export) {
    const char *const *link = (const char *const *)builder_extras(export->live->builder)->link;
    while (*link && g_str_equal(*link, "-lm")) {
        link++;
    }
    return !*link && !library_calls(export->live->library,
                                    "^(mmap|sbrk|memalign|valloc|dlopen|pthread_|thrd_|"
                                    "makecontext|__tls_get_addr|[ht]search)");
}

static void add_font_modules(GString *code, GString *calls) {
    static const char *const modules[] = {"psnames_module", "psaux_module", "cff_driver"};
    g_string_append(code, "void lt_add_module_(const void *) __asm__(\"font_add_module\");\n");
    for (size_t i = 0; i < COUNT_OF(modules); i++) {
        g_string_append_printf(code, "extern const char lt_%s_[] __asm__(\"%s_class\");\n",
                               modules[i], modules[i]);
        g_string_append_printf(calls, "    lt_add_module_(lt_%s_);\n", modules[i]);
    }
}

// A unit of its own, as it changes with every script. See runtime/player/player.h.
static char *unit_of_the_whole(const Export *export) {
    GString *code =
        g_string_new("void lt_expect_(const char *) __asm__(\"player_expect\");\n"
                     "void lt_vouch_(void) __asm__(\"script_memory_vouch_for_sight\");\n");
    g_autoptr(GString) calls =
        g_string_new(keeps_memory_in_sight(export) ? "    lt_vouch_();\n" : "");
    for (guint i = 0; i < export->features->len; i++) {
        const char *name = export->features->pdata[i];
        g_string_append_printf(code, "void lt_with_%s_(void) __asm__(\"feature_%s\");\n", name,
                               name);
        g_string_append_printf(calls, "    lt_with_%s_();\n", name);
        if (g_str_equal(name, "fonts") && !export->has_system_freetype) {
            add_font_modules(code, calls);
        }
    }
    g_string_append_printf(code,
                           "__attribute__((constructor)) static void lt_name_pack_(void) {\n"
                           "    lt_expect_(\"%s\");\n%s}\n",
                           export->code, calls->str);
    return g_string_free(code, FALSE);
}

// What follows a script in its unit.
static char *tail_of(const Export *export, const char *source) {
    const Library *library = export->live->library;
    GString *code = g_string_new("void lt_inherit_(const char *, void (*)(void *, const void *)) "
                                 "__asm__(\"player_inherit\");\n");
    VEC_EACH (library->types->ordered, each) {
        const Type *type = *each;
        const Symbol *options = type->base && library_contains(library, type->declaration)
                                    ? library_symbol_at(library, type->declaration->options)
                                    : NULL;
        if (!options || !g_str_equal(options->file, source)) {
            continue;
        }
        const char *name = type->c_name;
        g_string_append_printf(code,
                               "static void lt_copy_%s(void *to_, const void *from_) {\n"
                               "    __typeof__(((void)0, lt_options_%s.defaults)) *own = to_;\n"
                               "    const __typeof__(*own) *base = from_;\n",
                               name, name);
        add_copies(code, type, library->structs[type->id], 0, "");
        g_string_append_printf(code,
                               "}\n__attribute__((constructor)) static void lt_add_%s(void) {\n"
                               "    lt_inherit_(\"%s\", lt_copy_%s);\n}\n",
                               name, name, name);
    }
    return g_string_free(code, FALSE);
}

// It is found through its folder, as clang cannot include a path that holds a quote.
static const char names_file[] = "lathe_export_names.h";

static char *kept_path(const Export *export, const char *name) {
    return files_private(export->live->project->folder,
                         lt_intern("export/%s/%s", export->options->target, name));
}

// Frees the text.
static bool write_kept(const char *path, char *text) {
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text)),
                      old = files_read(path, FILES_ANY_SIZE);
    g_autoptr(GError) error = NULL;
    if (!(old && g_bytes_equal(old, bytes)) && !files_write(path, bytes, &error)) {
        lt_log(LT_LOG_ERROR, "%s; free some space", error->message);
    }
    return !error;
}

bool export_add_scripts(Export *export, const char *const *compiler, const char *prelude,
                        GArray *jobs, GStrvBuilder *objects) {
    const GPtrArray *sources = builder_sources(export->live->builder);
    g_autofree char *include = files_installed(INSTALLED_HEADERS),
                    *names = kept_path(export, names_file), *kept = kept_path(export, ""),
                    *hidden = g_strconcat("-ffile-prefix-map=", include, "/=", NULL);
    export->surroundings = script_cache_surroundings(export, compiler[0]);
    bool ok = write_kept(names, names_header(export));
    for (guint i = 0; ok && i <= sources->len; i++) {
        const char *source = i < sources->len ? sources->pdata[i] : NULL;
        g_autofree char *stem =
                            g_compute_checksum_for_string(G_CHECKSUM_MD5, source ? source : "", -1),
                        *path = kept_path(export, lt_intern("%s.unit", stem)),
                        *rule = g_strconcat(path, ".o.d", NULL);
        ExportJob job = {source ? g_strconcat("compiling ", source, NULL) : NULL,
                         .kept = g_strconcat(path, ".o", NULL)};
        ok = write_kept(path, source ? tail_of(export, source) : unit_of_the_whole(export));
        g_autoptr(GStrvBuilder) line = g_strv_builder_new();
        g_strv_builder_addv(line, (const char **)compiler);
        g_strv_builder_addv(line, (const char **)flags);
        g_strv_builder_addv(line, (const char **)toolchain_maths_flags());
        g_strv_builder_addv(line, (const char **)builder_extras(export->live->builder)->compile);
        g_strv_builder_add_many(line, hidden, "-I", include, "-iquote", kept, "-include",
                                names_file, NULL);
        g_strv_builder_add_many(line, prelude ? "-include" : NULL, prelude, NULL);
        g_strv_builder_add_many(line, source ? "-include" : NULL, source, NULL);
        g_strv_builder_add_many(line, "-MD", "-MT", "object", "-MF", rule, "-x", "c", "-c", path,
                                "-o", job.kept, NULL);
        job.line = g_strv_builder_end(line);
        g_strv_builder_add(objects, job.kept);
        g_array_append_val(jobs, job);
        if (script_cache_has(export, &job)) {
            g_array_remove_index(jobs, jobs->len - 1);
        }
    }
    return ok;
}
