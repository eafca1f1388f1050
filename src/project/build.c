// Beside each object lies a stamp: a digest of the command and of the contents of every file that
// went into it. Contents decide, not times, so no save is too quick to be seen.
#include "project/build.h"

#include "core/file_stamp.h"
#include "core/log.h"
#include "project/clangd.h"
#include "project/file_cache.h"
#include "project/files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

struct Builder {
    char *folder; // Absolute.
    char *cache;  // Where this toolchain's products go, from `folder` if it is in there.
    char *own;    // The project's .lathe/, or what stands in for it.
    Toolchain toolchain;
    Extras extras;
    bool has_extras;         // They are those of the table, and no library was missing.
    GAsyncQueue *new_tables; // Of BuildTable, from any thread.
    BuildTable *table;
    GPtrArray *sources;  // From `folder`.
    GHashTable *digests; // Absolute path to digest, for each file as this build first read it.
    GHashTable *spelled; // The same digests, by the paths that the compiler gave.
    FileCache *files;
    char *last_stamp; // Of the last library handed out.
};

typedef struct {
    Builder *builder;
    const char *source;
    char *stem; // Of its object, dependency list and stamp, from the project's folder.
    char *stamp;
    bool stale, ok;
    GString *output;
} Unit;

typedef struct {
    int started, total;
    bool show;
} Progress;

Builder *builder_new(const char *project_folder) {
    Builder *builder = g_new0(Builder, 1);
    builder->folder = g_canonicalize_filename(project_folder, NULL);
    builder->own = files_private(project_folder, NULL);
    builder->sources = g_ptr_array_new_with_free_func(g_free);
    builder->digests = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    builder->spelled = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    builder->files = file_cache_new();
    builder->new_tables = g_async_queue_new_full(g_free);
    builder->table = g_new0(BuildTable, 1);
    return builder;
}

void builder_free(Builder *builder) {
    if (builder) {
        toolchain_free(&builder->toolchain);
        extras_free(&builder->extras);
        g_async_queue_unref(builder->new_tables);
        g_free(builder->table);
        g_ptr_array_unref(builder->sources);
        g_hash_table_unref(builder->digests);
        g_hash_table_unref(builder->spelled);
        g_hash_table_unref(builder->files);
        g_free(builder->folder);
        g_free(builder->cache);
        g_free(builder->own);
        g_free(builder->last_stamp);
        g_free(builder);
    }
}

static char *path_of(const Builder *builder, const char *stem, const char *suffix) {
    g_autofree char *relative = g_strconcat(stem, suffix, NULL);
    return g_canonicalize_filename(relative, builder->folder);
}

static const char *read_text(const Builder *builder, const char *stem, const char *suffix) {
    g_autofree char *path = path_of(builder, stem, suffix);
    return file_cache_text(builder->files, path);
}

// With no text, removes the stamp. One that cannot be written only costs another compile.
static void write_stamp(const Builder *builder, const char *stem, const char *text) {
    g_autofree char *path = path_of(builder, stem, ".stamp");
    g_unlink(path);
    if (text) {
        g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0666, NULL);
    }
}

static bool is_up_to_date(const Builder *builder, const char *stem, const char *product,
                          const char *stamp) {
    g_autofree char *path = path_of(builder, stem, product);
    const char *written = read_text(builder, stem, ".stamp");
    return stamp && g_strcmp0(written, stamp) == 0 && g_file_test(path, G_FILE_TEST_EXISTS);
}

static const char *digest_of(Builder *builder, const char *relative) {
    char *digest = g_hash_table_lookup(builder->spelled, relative);
    if (digest) {
        return digest;
    }
    g_autofree char *path = path_of(builder, relative, "");
    digest = g_hash_table_lookup(builder->digests, path);
    if (!digest) {
        digest = g_strdup(file_cache_digest(builder->files, path));
        g_hash_table_insert(builder->digests, g_steal_pointer(&path), digest);
    }
    g_hash_table_insert(builder->spelled, g_strdup(relative), digest);
    return digest;
}

// Reads the next path of a make rule's right side, as compilers write them.
static bool next_dependency(const char **at, GString *path) {
    g_string_truncate(path, 0);
    for (; **at; ++*at) {
        const char *here = *at;
        // A blank has a backslash before it, and any of the name's own there are doubled.
        char after = here[strspn(here, "\\")];
        bool is_escape = here[0] == '\\' && (after == ' ' || after == '\t' || here[1] == '#');
        if (is_escape || (here[0] == '$' && here[1] == '$')) {
            g_string_append_c(path, *++*at);
        } else if (!g_ascii_isspace(here[0]) && !(here[0] == '\\' && here[1] == '\n')) {
            g_string_append_c(path, here[0]);
        } else if (path->len) {
            break;
        }
    }
    return path->len > 0;
}

static void add_words(GString *text, GStrv words) {
    for (; *words; words++) {
        g_string_append_printf(text, "%s\n", *words);
    }
}

// NULL if it has never been compiled.
static char *stamp_of(const Unit *unit) {
    const char *own = digest_of(unit->builder, unit->source);
    const char *rule = read_text(unit->builder, unit->stem, ".d");
    const char *at = rule ? strchr(rule, ':') : NULL;
    if (!at) {
        return NULL;
    }
    at++;
    g_autoptr(GString) path = g_string_new(NULL), all = g_string_new(unit->source);
    g_string_append(all, own); // A make rule cannot spell every name.
    add_words(all, unit->builder->extras.compile);
    g_autofree char *folder = g_path_get_dirname(unit->source);
    g_autofree char *by_clang = g_strdelimit(g_strdup(folder), "\\", '/'); // As it writes that.
    while (next_dependency(&at, path)) {
        if (strcmp(by_clang, folder) != 0 && g_str_has_prefix(path->str, by_clang)) {
            g_string_overwrite(path, 0, folder);
        }
        g_string_append(all, digest_of(unit->builder, path->str));
    }
    return g_compute_checksum_for_string(G_CHECKSUM_MD5, all->str, -1);
}

static bool is_utf16(const Builder *builder, const char *source) {
    g_autofree char *path = path_of(builder, source, ""), *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) &&
           (g_str_has_prefix(text, "\xff\xfe") || g_str_has_prefix(text, "\xfe\xff"));
}

static void compile_unit(void *data, void *user) {
    Unit *unit = data;
    Progress *progress = user;
    int number = g_atomic_int_add(&progress->started, 1) + 1;
    if (progress->show) {
        log_line(LT_LOG_INFO, "[%d/%d] compiling %s", number, progress->total, unit->source);
    }
    g_autofree char *object = g_strconcat(unit->stem, ".o", NULL);
    g_autofree char *rule = g_strconcat(unit->stem, ".d", NULL);
    const Builder *builder = unit->builder;
    g_autoptr(GStrvBuilder) line = g_strv_builder_new();
    g_strv_builder_addv(line, (const char **)builder->extras.compile);
    // Whatever the project asks for: see toolchain.c.
    g_strv_builder_add_many(line, builder->toolchain.is_clang ? "-O0" : NULL, NULL);
    g_strv_builder_add_many(line, "-MMD", "-MT", "object", "-MF", rule, "-c", unit->source, "-o",
                            object, NULL);
    g_auto(GStrv) words = g_strv_builder_end(line);
    write_stamp(builder, unit->stem, NULL);
    unit->ok = toolchain_run(builder->folder, builder->toolchain.compile, (const char **)words,
                             unit->output);
    if (!unit->ok && is_utf16(builder, unit->source)) {
        g_string_printf(unit->output, "%s:1:1: error: the file is in UTF-16; save it as UTF-8\n",
                        unit->source);
    }
}

static bool is_source(const char *path) {
    return g_str_has_suffix(path, ".c");
}

static GPtrArray *list_sources(const Builder *builder) {
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *scripts = path_of(builder, "scripts", "");
    files_list(scripts, files, NULL);
    GPtrArray *sources = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < files->len; i++) {
        if (is_source(files->pdata[i])) {
            const char *below = (char *)files->pdata[i] + strlen(scripts);
            g_ptr_array_add(sources, g_strconcat("scripts", below, NULL));
        }
    }
    return sources;
}

// Whether any file differs from what the build read. A header that was first heard of after
// compiling was read too late to tell, so its time of change decides.
static bool has_moved_on(const Builder *builder, GHashTable *known_before, gint64 started) {
    const gint64 clock_tick = 10000; // File times lag the clock by up to this.
    GHashTableIter each;
    void *path = NULL, *digest = NULL;
    g_hash_table_iter_init(&each, builder->digests);
    while (g_hash_table_iter_next(&each, &path, &digest)) {
        const char *now = file_cache_digest(builder->files, path);
        GStatBuf info = {0};
        bool is_new = !g_hash_table_contains(known_before, path) && g_stat(path, &info) == 0;
        gint64 changed = info.st_ctim.tv_sec * G_USEC_PER_SEC + info.st_ctim.tv_nsec / 1000;
        if (strcmp(now, digest) != 0 ||
            (is_new && changed >= started - clock_tick && changed <= g_get_real_time())) {
            return true;
        }
    }
    return false;
}

// Skips the lines with which a compiler says how it came to a header.
static const char *past_inclusions(const char *output) {
    while (g_str_has_prefix(output, "In file included from ") ||
           g_str_has_prefix(output + strspn(output, " "), "from ")) {
        output += strcspn(output, "\n");
        output += *output == '\n';
    }
    return output;
}

static void compile_stale(Builder *builder, GArray *units, bool show_progress, Build *build) {
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GList) paths = g_hash_table_get_keys(builder->digests);
    for (const GList *path = paths; path; path = path->next) {
        g_hash_table_add(known, path->data);
    }
    gint64 started = g_get_real_time();
    Progress progress = {.total = build->compiled, .show = show_progress};
    GThreadPool *pool =
        g_thread_pool_new(compile_unit, &progress, (int)g_get_num_processors(), FALSE, NULL);
    for (Unit *unit = (Unit *)units->data; unit->source; unit++) {
        if (unit->stale) {
            g_thread_pool_push(pool, unit, NULL);
        }
    }
    g_thread_pool_free(pool, FALSE, TRUE);
    for (Unit *unit = (Unit *)units->data; unit->source; unit++) {
        if (unit->stale) {
            g_free(unit->stamp);
            unit->stamp = stamp_of(unit);
            build->ok &= unit->ok;
            // A header's error comes back from every file that includes it.
            if (!strstr(build->output->str, past_inclusions(unit->output->str))) {
                g_string_append(build->output, unit->output->str);
            }
        }
    }
    build->outdated = has_moved_on(builder, known, started);
    for (Unit *unit = (Unit *)units->data; unit->source && !build->outdated; unit++) {
        if (unit->stale && unit->ok) {
            write_stamp(builder, unit->stem, unit->stamp);
        }
    }
}

// Every load needs a name and a file that the process has not loaded before.
static char *take_copy(const Builder *builder, const char *linked, bool is_new, GString *output) {
    static int count;
    g_autofree char *from = path_of(builder, linked, "");
    g_autofree char *to = g_strdup_printf("%s/live/%d-%d.so", builder->own, getpid(), ++count);
    g_autoptr(GError) error = NULL;
    g_autofree char *bytes = NULL;
    gsize size = 0;
    g_unlink(to); // A killed process may have had this one's id.
    if ((is_new && link(from, to) == 0) ||
        (g_file_get_contents(from, &bytes, &size, &error) &&
         g_file_set_contents_full(to, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0755,
                                  &error))) {
        return g_steal_pointer(&to);
    }
    g_unlink(to);
    g_string_append_printf(output, "error: %s; check the disk's space\n", error->message);
    return NULL;
}

static GHashTable *list_versions(const GArray *units) {
    GHashTable *versions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (const Unit *unit = (Unit *)units->data; unit->source; unit++) {
        g_autofree char *object = path_of(unit->builder, unit->stem, ".o");
        g_hash_table_insert(versions, g_strdup(unit->source),
                            g_strdup_printf("%s %" G_GUINT64_FORMAT, unit->stamp ? unit->stamp : "",
                                            file_stamp(object)));
    }
    return versions;
}

// Static libraries become a shared one of their own, so that their state outlives the scripts that
// use it. Adds that one to `files`, if there are any.
static bool link_archives(Builder *builder, GStrvBuilder *files, GString *output) {
    g_autoptr(GStrvBuilder) line = g_strv_builder_new();
    g_autoptr(GString) contents = g_string_new(NULL);
    g_strv_builder_add_many(line, "-shared", "-Wl,--whole-archive", NULL);
    for (char **word = builder->extras.link; *word; word++) {
        if (extras_is_archive(*word)) {
            g_strv_builder_add(line, *word);
            g_string_append_printf(contents, "%s\n", digest_of(builder, *word));
        }
    }
    if (!contents->len) {
        return true;
    }
    g_autofree char *stamp = g_compute_checksum_for_string(G_CHECKSUM_MD5, contents->str, -1);
    g_autofree char *stem = g_strdup_printf("%s/archives-%.8s", builder->cache, stamp);
    g_autofree char *path = path_of(builder, stem, ".so");
    g_strv_builder_add(files, path);
    if (is_up_to_date(builder, stem, ".so", stamp)) {
        return true;
    }
    g_strv_builder_add_many(line, "-Wl,--no-whole-archive", "-o", path, NULL);
    extras_add_shared(&builder->extras, builder->folder, line);
    g_auto(GStrv) words = g_strv_builder_end(line), compiler = toolchain_compiler(output);
    bool ok = toolchain_run(builder->folder, compiler, (const char **)words, output);
    write_stamp(builder, stem, ok ? stamp : NULL);
    return ok;
}

static void link_units(Builder *builder, const GArray *units, Build *build) {
    g_autofree char *stem = g_strconcat(builder->cache, "/scripts", NULL);
    g_autofree char *linked = g_strconcat(stem, ".so", NULL);
    g_autoptr(GString) stamps = g_string_new(NULL);
    g_autoptr(GStrvBuilder) line = g_strv_builder_new();
    for (const Unit *unit = (Unit *)units->data; unit->source; unit++) {
        g_autofree char *object = g_strconcat(unit->stem, ".o", NULL);
        g_string_append(stamps, unit->stamp ? unit->stamp : "");
        g_strv_builder_add(line, object);
    }
    if (!link_archives(builder, line, build->output)) {
        build->ok = false;
        return;
    }
    extras_add_shared(&builder->extras, builder->folder, line);
    g_strv_builder_add_many(line, "-lm", "-o", linked, NULL);
    g_auto(GStrv) files = g_strv_builder_end(line);
    add_words(stamps, files);
    g_autofree char *stamp = g_compute_checksum_for_string(G_CHECKSUM_MD5, stamps->str, -1);
    build->unchanged = g_strcmp0(stamp, builder->last_stamp) == 0;
    if (build->unchanged) {
        return;
    }
    bool is_new = !is_up_to_date(builder, stem, ".so", stamp);
    if (is_new) {
        g_autofree char *old = path_of(builder, linked, "");
        g_unlink(old); // Not to be written over: a running game may share it.
        write_stamp(builder, stem, NULL);
        build->ok = toolchain_run(builder->folder, builder->toolchain.link, (const char **)files,
                                  build->output);
        write_stamp(builder, stem, build->ok ? stamp : NULL);
    }
    build->library = build->ok ? take_copy(builder, linked, is_new, build->output) : NULL;
    build->ok = build->library != NULL;
    if (build->ok) {
        g_free(builder->last_stamp);
        builder->last_stamp = g_steal_pointer(&stamp);
        build->versions = list_versions(units);
    }
}

static void unit_clear(void *data) {
    Unit *unit = data;
    g_free(unit->stem);
    g_free(unit->stamp);
    g_string_free(unit->output, TRUE);
}

void builder_set_table(Builder *builder, const BuildTable *table) {
    g_async_queue_push(builder->new_tables, g_memdup2(table, sizeof *table));
}

static bool find_extras(Builder *builder, GString *output) {
    for (BuildTable *table = NULL; (table = g_async_queue_try_pop(builder->new_tables));) {
        g_free(builder->table);
        builder->table = table;
        builder->has_extras = false;
    }
    builder->has_extras = builder->has_extras ||
                          extras_find(&builder->extras, builder->table, builder->folder, output);
    return builder->has_extras;
}

static void build_locked(Builder *builder, bool show_progress, Build *build) {
    g_hash_table_remove_all(builder->spelled);
    g_hash_table_remove_all(builder->digests);
    g_ptr_array_unref(builder->sources);
    builder->sources = list_sources(builder);
    if (!find_extras(builder, build->output)) {
        return;
    }
    g_autoptr(GArray) units = g_array_sized_new(TRUE, TRUE, sizeof(Unit), 1);
    g_array_set_clear_func(units, unit_clear);
    for (guint i = 0; i < builder->sources->len; i++) {
        Unit unit = {builder, builder->sources->pdata[i], .output = g_string_new(NULL)};
        g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_MD5, unit.source, -1);
        g_autofree char *base = g_path_get_basename(unit.source);
        unit.stem = g_strdup_printf("%s/%.100s-%.8s", builder->cache, base, name);
        unit.stamp = stamp_of(&unit);
        unit.stale = !is_up_to_date(builder, unit.stem, ".o", unit.stamp);
        build->compiled += unit.stale;
        g_array_append_val(units, unit);
    }
    build->ok = true;
    if (build->compiled) {
        compile_stale(builder, units, show_progress, build);
    }
    if (build->ok && !build->outdated) {
        link_units(builder, units, build);
    }
}

// The libraries of processes that were killed.
static void remove_orphans(const char *live) {
    g_autoptr(GDir) dir = g_dir_open(live, 0, NULL);
    for (const char *name = NULL; dir && (name = g_dir_read_name(dir));) {
        pid_t owner = (pid_t)g_ascii_strtoll(name, NULL, 10);
        if (owner > 0 && kill(owner, 0) != 0 && errno == ESRCH) {
            g_autofree char *path = g_build_filename(live, name, NULL);
            g_unlink(path);
        }
    }
}

// Gives a descriptor that holds the project's build lock, or -1.
static int take_lock(const Builder *builder, GString *output) {
    g_autofree char *cache = path_of(builder, builder->cache, "");
    g_autofree char *live = path_of(builder, builder->own, "/live");
    g_autofree char *path = path_of(builder, builder->own, "/lock");
    int lock = -1;
    if (g_mkdir_with_parents(cache, 0777) != 0 || g_mkdir_with_parents(live, 0777) != 0 ||
        (lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666)) < 0) {
        bool is_full = errno == ENOSPC || errno == EDQUOT;
        g_string_append_printf(output, "error: cannot write to %s (%s); %s\n", builder->own,
                               g_strerror(errno),
                               is_full ? "make room on the disk"
                                       : "make the project's folder writable, or work on a copy");
        return -1;
    }
    while (flock(lock, LOCK_EX) != 0 && errno == EINTR) {
    }
    remove_orphans(live);
    return lock;
}

Build builder_build(Builder *builder, bool show_progress) {
    Build build = {.output = g_string_new(NULL)};
    if (!builder->cache && toolchain_find(&builder->toolchain, build.output)) {
        g_autofree char *name =
            g_compute_checksum_for_string(G_CHECKSUM_MD5, builder->toolchain.identity, -1);
        bool is_inside = g_str_has_suffix(builder->own, "/.lathe");
        builder->cache = g_strdup_printf("%s/%.8s", is_inside ? ".lathe" : builder->own, name);
    }
    int lock = builder->cache ? take_lock(builder, build.output) : -1;
    if (lock >= 0) {
        build_locked(builder, show_progress, &build);
        if (builder->extras.compile[0] || read_text(builder, "compile_commands", ".json")) {
            builder_write_commands(builder, NULL);
        }
        flock(lock, LOCK_UN);
        close(lock);
    }
    return build;
}

void build_free(Build *build) {
    if (build->library) {
        g_unlink(build->library);
    }
    g_free(build->library);
    g_clear_pointer(&build->versions, g_hash_table_unref);
    if (build->output) {
        g_string_free(build->output, TRUE);
    }
    *build = (Build){0};
}

const GPtrArray *builder_sources(const Builder *builder) {
    return builder->sources;
}

const Extras *builder_extras(const Builder *builder) {
    return &builder->extras;
}

void builder_forget(Builder *builder) {
    g_clear_pointer(&builder->last_stamp, g_free);
}

void builder_list_folders(const Builder *builder, GPtrArray *folders) {
    g_autofree char *scripts = path_of(builder, "scripts", "");
    g_ptr_array_add(folders, g_strdup(builder->folder));
    files_list(scripts, NULL, folders);
    g_autoptr(GList) paths = g_hash_table_get_keys(builder->digests);
    for (const GList *path = paths; path; path = path->next) {
        g_ptr_array_add(folders, g_path_get_dirname(path->data));
    }
}

bool builder_has_read(const Builder *builder, const char *absolute_path) {
    return g_hash_table_contains(builder->digests, absolute_path);
}

bool builder_depends_on(const Builder *builder, const char *absolute_path) {
    g_autofree char *scripts = path_of(builder, "scripts", "");
    g_autofree char *name = g_path_get_basename(absolute_path);
    // Anything new under scripts/ may be a folder of sources, or a header that was missing.
    return builder_has_read(builder, absolute_path) ||
           (g_str_has_prefix(absolute_path, scripts) && !files_is_hidden(name));
}

bool builder_write_commands(const Builder *builder, GError **error) {
    if (!builder->cache) {
        return true; // There is no compiler, and the build has said so.
    }
    g_autofree char *path = path_of(builder, "compile_commands.json", "");
    g_autofree char *text =
        clangd_commands(builder->folder, builder->sources, &builder->toolchain, &builder->extras);
    return g_strcmp0(text, file_cache_text(builder->files, path)) == 0 ||
           g_file_set_contents(path, text, -1, error);
}
