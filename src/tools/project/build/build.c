// Beside each object lies a stamp: a digest of the command and of the contents of every file that
// went into it. Contents decide, not times, so no save is too quick to be seen.
#include "tools/project/build/build.h"

#include "runtime/base/log.h"
#include "tools/link/names.h"
#include "tools/project/build/build_libraries.h"
#include "tools/project/build/clangd.h"
#include "tools/project/files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

typedef enum { TASK_NONE, TASK_READ, TASK_COMPILE } Task;

// A source file. It lasts from build to build.
typedef struct {
    const char *source; // Interned by name_intern.
    char *stem;         // Of its object, dependency list and stamp, from the project's folder.
    VEC(const BuildInput *) inputs; // Its source comes first.
    ObjectFile *object;             // NULL unless it was up to date at the last build.
    bool is_optimised;              // As far as its compiler ever does.

    // These are of one build.
    Task task;
    bool is_debugged;
    ObjectFile *quick; // That it is replacing, in case it is cancelled.
    char *stamp;
    GString *output;
} Unit;

struct Builder {
    char *folder; // Absolute.
    char *cache;  // Where this toolchain's products go, from `folder` if it is in there.
    char *own;    // The project's .lathe/, or what stands in for it.
    char *api;    // The folder of Lathe's headers.
    Toolchain toolchain;
    Extras extras;
    bool has_extras;         // They are those of the table, and no library was missing.
    GAsyncQueue *new_tables; // Of BuildTable, from any thread.
    BuildTable *table;
    const char *debugged; // From any thread.
    GPtrArray *sources;   // From `folder`, interned by name_intern.
    GHashTable *units;    // By source.
    BuildInputs *inputs;
    BuildLibraries libraries;
};

// What the threads of one build share.
typedef struct {
    const Builder *builder;
    BuildOptions options;
    int started, total; // Compilers.
    atomic_bool is_cancelled;
    GAsyncQueue *done;
} Work;

static void unit_free(void *data) {
    g_autofree Unit *unit = data;
    g_free(unit->stem);
    g_free(unit->stamp);
    vec_free(unit->inputs);
    object_file_unref(unit->object);
    g_string_free(unit->output, TRUE);
}

Builder *builder_new(const char *project_folder) {
    Builder *builder = g_new0(Builder, 1);
    builder->folder = g_canonicalize_filename(project_folder, NULL);
    builder->own = files_private(project_folder, NULL);
    builder->api = files_installed(INSTALLED_HEADERS);
    builder->sources = g_ptr_array_new();
    builder->units = g_hash_table_new_full(NULL, NULL, NULL, unit_free);
    builder->inputs = build_inputs_new(builder->folder);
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
        g_hash_table_unref(builder->units);
        build_inputs_free(builder->inputs);
        build_libraries_free(&builder->libraries);
        g_free(builder->folder);
        g_free(builder->cache);
        g_free(builder->own);
        g_free(builder->api);
        g_free(builder);
    }
}

static char *path_of(const Builder *builder, const char *stem, const char *suffix) {
    g_autofree char *relative = g_strconcat(stem, suffix, NULL);
    return g_canonicalize_filename(relative, builder->folder);
}

static char *read_text(const Builder *builder, const char *stem, const char *suffix) {
    g_autofree char *path = path_of(builder, stem, suffix);
    g_autoptr(GBytes) bytes = files_read(path, FILES_ANY_SIZE);
    return bytes ? g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) : NULL;
}

// With no text, removes the stamp. One that cannot be written only costs another compile.
static void write_stamp(const Builder *builder, const char *stem, const char *text) {
    g_autofree char *path = path_of(builder, stem, ".stamp");
    g_unlink(path);
    if (text) {
        g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0666, NULL);
    }
}

// From the rule that the compiler last wrote, if there is one.
static void read_inputs(Builder *builder, Unit *unit, const char *suffix) {
    unit->inputs.count = 0;
    // A make rule cannot spell every name.
    vec_push(unit->inputs, build_input(builder->inputs, unit->source));
    g_autofree char *rule = read_text(builder, unit->stem, suffix);
    const char *at = rule && strchr(rule, ':') ? strchr(rule, ':') + 1 : "";
    g_autoptr(GString) path = g_string_new(NULL);
    g_autofree char *folder = g_path_get_dirname(unit->source);
    g_autofree char *by_clang = g_strdelimit(g_strdup(folder), "\\", '/'); // As it writes that.
    while (toolchain_next_dependency(&at, path)) {
        if (strcmp(by_clang, folder) != 0 && g_str_has_prefix(path->str, by_clang)) {
            g_string_overwrite(path, 0, folder);
        }
        const BuildInput *input = build_input(builder->inputs, path->str);
        if (input != unit->inputs.items[0]) {
            vec_push(unit->inputs, input);
        }
    }
}

// Where Lathe is installed does not count, so a recording knows its code on any machine.
static void make_stamp(Builder *builder, Unit *unit) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    g_checksum_update(sum, (const guchar *)unit->source, -1);
    g_checksum_update(sum, (const guchar *)"-O0", unit->is_debugged ? -1 : 0);
    for (char **word = builder->extras.compile; *word; word++) {
        g_checksum_update(sum, (const guchar *)*word, (gssize)strlen(*word) + 1);
    }
    VEC_EACH (unit->inputs, input) {
        g_checksum_update(sum, (const guchar *)build_input(builder->inputs, (*input)->path)->digest,
                          -1);
    }
    g_free(unit->stamp);
    unit->stamp = g_strdup(g_checksum_get_string(sum));
}

static bool uses_any(const Unit *unit, GHashTable *paths) {
    return vec_find(unit->inputs, input, g_hash_table_contains(paths, (*input)->path)) != NULL;
}

void builder_set_debugged(Builder *builder, const char *const *sources) {
    g_autofree char *joined = g_strjoinv("\n", (char **)sources);
    g_atomic_pointer_set(&builder->debugged, lt_intern("\n%s\n", joined));
}

static Task task_for(Builder *builder, Unit *unit, GHashTable *changed) {
    const char *debugged = g_atomic_pointer_get(&builder->debugged);
    g_autofree char *line = g_strconcat("\n", unit->source, "\n", NULL);
    unit->is_debugged = debugged && strstr(debugged, line);
    if (unit->object && changed && !uses_any(unit, changed)) {
        return TASK_NONE;
    }
    if (unit->object) {
        make_stamp(builder, unit);
        bool is_same = strcmp(unit->stamp, unit->object->digest) == 0;
        if (is_same && (unit->is_optimised || changed)) {
            return TASK_NONE;
        }
        if (is_same) {
            unit->quick = g_steal_pointer(&unit->object);
            return TASK_COMPILE;
        }
    }
    g_clear_pointer(&unit->object, object_file_unref);
    read_inputs(builder, unit, ".d");
    make_stamp(builder, unit);
    g_autofree char *written = read_text(builder, unit->stem, ".stamp");
    g_autofree char *object = path_of(builder, unit->stem, ".o");
    return g_strcmp0(written, unit->stamp) == 0 && g_file_test(object, G_FILE_TEST_EXISTS)
               ? TASK_READ
               : TASK_COMPILE;
}

static bool is_utf16(const Unit *unit) {
    gsize size = 0;
    GBytes *text = unit->inputs.items[0]->text;
    const char *start = text ? g_bytes_get_data(text, &size) : NULL;
    return size >= 2 && (!memcmp(start, "\xff\xfe", 2) || !memcmp(start, "\xfe\xff", 2));
}

static const char *object_suffix(const Unit *unit) {
    return unit->is_debugged ? ".debug.o" : unit->is_optimised ? ".o" : ".quick.o";
}

static const char *rule_suffix(const Unit *unit) {
    return unit->is_debugged ? ".debug.d" : unit->is_optimised ? ".d" : ".quick.d";
}

static bool compile(Work *work, Unit *unit) {
    const Builder *builder = work->builder;
    int number = g_atomic_int_add(&work->started, 1) + 1;
    if (work->options.show_progress) {
        log_line(LT_LOG_INFO, "[%d/%d] compiling %s", number, work->total, unit->source);
    }
    g_autofree char *object = g_strconcat(unit->stem, object_suffix(unit), NULL);
    g_autofree char *rule = g_strconcat(unit->stem, rule_suffix(unit), NULL);
    g_autoptr(GStrvBuilder) line = g_strv_builder_new();
    g_strv_builder_addv(line, (const char **)builder->toolchain.compile);
    g_strv_builder_addv(line, (const char **)builder->extras.compile);
    // Whatever the project asks for: see toolchain.c.
    g_strv_builder_add_many(
        line,
        builder->toolchain.is_clang || !unit->is_optimised || unit->is_debugged ? "-O0" : NULL,
        NULL);
    g_strv_builder_add_many(line, "-MMD", "-MT", "object", "-MF", rule, "-c", unit->source, "-o",
                            object, NULL);
    g_auto(GStrv) words = g_strv_builder_end(line);
    if (unit->is_optimised && !unit->is_debugged) {
        write_stamp(builder, unit->stem, NULL);
    }
    bool ok = toolchain_run_until(builder->folder, words, unit->output,
                                  work->options.is_overtaken ? &work->is_cancelled : NULL);
    if (!ok && is_utf16(unit)) {
        g_string_printf(unit->output, "%s:1:1: error: the file is in UTF-16; save it as UTF-8\n",
                        unit->source);
    }
    return ok;
}

static bool read_object(const Builder *builder, Unit *unit) {
    g_autofree char *path = path_of(builder, unit->stem, object_suffix(unit));
    g_autoptr(GBytes) bytes = files_read(path, FILES_ANY_SIZE);
    unit->object = bytes ? object_file_read(unit->source, bytes, unit->stamp) : NULL;
    return unit->object != NULL;
}

// On any of the pool's threads. An object that has been damaged since it was made is made again.
static void do_task(void *data, void *user) {
    Unit *unit = data;
    Work *work = user;
    unit->is_optimised =
        unit->task == TASK_READ || !work->options.changed || work->builder->toolchain.is_clang;
    if (unit->task == TASK_READ && !read_object(work->builder, unit)) {
        unit->task = TASK_COMPILE;
    }
    if (unit->task == TASK_COMPILE && !work->is_cancelled && compile(work, unit) &&
        !read_object(work->builder, unit)) {
        g_string_append_printf(unit->output,
                               "%s:1:1: error: the compiler made no object file for this machine; "
                               "check CC, and the disk's space\n",
                               unit->source);
    }
    g_async_queue_push(work->done, unit);
}

// False if the build was overtaken.
static bool do_tasks(Builder *builder, const GPtrArray *units, BuildOptions options) {
    enum { LOOK_EVERY = 2000 }; // Microseconds.
    g_autoptr(GAsyncQueue) done = g_async_queue_new();
    Work work = {builder, options, .done = done};
    for (guint i = 0; i < units->len; i++) {
        work.total += ((Unit *)units->pdata[i])->task == TASK_COMPILE;
    }
    GThreadPool *pool = g_thread_pool_new(do_task, &work, (int)g_get_num_processors(), FALSE, NULL);
    for (guint i = 0; i < units->len; i++) {
        g_thread_pool_push(pool, units->pdata[i], NULL);
    }
    for (guint left = units->len; left && options.is_overtaken && !work.is_cancelled;) {
        left -= g_async_queue_timeout_pop(done, LOOK_EVERY) != NULL;
        work.is_cancelled = left && options.is_overtaken(options.user);
    }
    g_thread_pool_free(pool, FALSE, TRUE);
    return !work.is_cancelled;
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

// The object is still the builder's alone.
static void finish_unit(Builder *builder, Unit *unit, bool was_cancelled, Build *build) {
    if (was_cancelled && !unit->object && unit->quick) {
        unit->object = g_steal_pointer(&unit->quick);
        unit->is_optimised = false;
        g_string_truncate(unit->output, 0);
        return;
    }
    g_clear_pointer(&unit->quick, object_file_unref);
    if (unit->task == TASK_COMPILE) {
        read_inputs(builder, unit, rule_suffix(unit));
        make_stamp(builder, unit);
    }
    for (int i = 0; !unit->is_optimised && i < 2; i++) {
        g_autofree char *path =
            path_of(builder, unit->stem, i ? rule_suffix(unit) : object_suffix(unit));
        g_unlink(path);
    }
    // A header's error comes back from every file that includes it.
    if (!strstr(build->output->str, past_inclusions(unit->output->str))) {
        g_string_append(build->output, unit->output->str);
    }
    g_string_truncate(unit->output, 0);
    build->ok &= unit->object != NULL;
    if (unit->object) {
        g_free(unit->object->digest);
        unit->object->digest = g_strdup(unit->stamp);
        VEC_EACH (unit->inputs, each) {
            if ((*each)->text && !g_str_has_prefix((*each)->path, builder->api)) {
                vec_push(unit->object->sources,
                         (SourceText){(*each)->path, g_bytes_ref((*each)->text)});
            }
        }
    }
}

static void bring_up_to_date(Builder *builder, BuildOptions options, Build *build) {
    g_autoptr(GPtrArray) busy = g_ptr_array_new();
    for (guint i = 0; i < builder->sources->len; i++) {
        Unit *unit = g_hash_table_lookup(builder->units, builder->sources->pdata[i]);
        unit->task = task_for(builder, unit, options.changed);
        if (unit->task) {
            g_ptr_array_add(busy, unit);
        }
    }
    build->ok = true;
    build_inputs_start_compiling(builder->inputs);
    bool is_whole = !busy->len || do_tasks(builder, busy, options), has_compiled = false;
    for (guint i = 0; i < busy->len; i++) {
        finish_unit(builder, busy->pdata[i], !is_whole, build);
        has_compiled |= ((Unit *)busy->pdata[i])->task == TASK_COMPILE;
    }
    bool has_changed = has_compiled && build_inputs_have_changed(builder->inputs);
    build->outdated = has_changed || !is_whole;
    for (guint i = 0; i < busy->len; i++) {
        Unit *unit = busy->pdata[i];
        if (unit->task == TASK_COMPILE && has_changed) {
            g_clear_pointer(&unit->object, object_file_unref);
        } else if (unit->task == TASK_COMPILE && unit->object && unit->is_optimised &&
                   !unit->is_debugged) {
            write_stamp(builder, unit->stem, unit->stamp);
        }
    }
}

static Unit *unit_new(const Builder *builder, const char *source) {
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_MD5, source, -1);
    g_autofree char *base = g_path_get_basename(source);
    Unit *unit = g_new(Unit, 1);
    *unit = (Unit){source, g_strdup_printf("%s/%.100s-%.8s", builder->cache, base, name),
                   .output = g_string_new(NULL)};
    return unit;
}

static void list_sources(Builder *builder) {
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *scripts = path_of(builder, "scripts", "");
    files_list(scripts, files, NULL);
    g_autoptr(GHashTable) before = builder->units;
    builder->units = g_hash_table_new_full(NULL, NULL, NULL, unit_free);
    g_ptr_array_set_size(builder->sources, 0);
    for (guint i = 0; i < files->len; i++) {
        if (!g_str_has_suffix(files->pdata[i], ".c")) {
            continue;
        }
        g_autofree char *path =
            g_strconcat("scripts", (char *)files->pdata[i] + strlen(scripts), NULL);
        char *source = (char *)name_intern(path);
        void *unit = NULL;
        g_hash_table_steal_extended(before, source, NULL, &unit);
        g_hash_table_insert(builder->units, source, unit ? unit : unit_new(builder, source));
        g_ptr_array_add(builder->sources, source);
    }
}

// An editor's temporary file, which has come and gone, is neither.
static bool adds_or_removes_files(const Builder *builder, GHashTable *changed) {
    GHashTableIter each;
    void *path = NULL;
    g_hash_table_iter_init(&each, changed);
    while (g_hash_table_iter_next(&each, &path, NULL)) {
        if (builder_has_read(builder, path) != g_file_test(path, G_FILE_TEST_EXISTS)) {
            return true;
        }
    }
    return false;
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

static void hand_over(const Builder *builder, Build *build) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    build->objects = g_ptr_array_new_full(builder->sources->len, (GDestroyNotify)object_file_unref);
    build->is_optimised = true;
    for (guint i = 0; i < builder->sources->len; i++) {
        const Unit *unit = g_hash_table_lookup(builder->units, builder->sources->pdata[i]);
        g_ptr_array_add(build->objects, object_file_ref(unit->object));
        g_checksum_update(sum, (const guchar *)unit->object->digest, -1);
        build->is_optimised &= unit->is_optimised;
    }
    g_checksum_update(sum, (const guchar *)builder->libraries.digest, -1);
    build->digest = g_strdup(g_checksum_get_string(sum));
    build->externals = externals_ref(builder->libraries.externals);
}

static void build_locked(Builder *builder, BuildOptions options, Build *build) {
    if (!options.changed || adds_or_removes_files(builder, options.changed)) {
        list_sources(builder);
    }
    build_inputs_forget(builder->inputs, options.changed);
    if (!find_extras(builder, build->output)) {
        return;
    }
    bring_up_to_date(builder, options, build);
    g_autofree char *cache = path_of(builder, builder->cache, "");
    build->ok = build->ok && !build->outdated &&
                build_libraries_find(&builder->libraries, builder->folder, cache,
                                     builder->toolchain.compiler, &builder->extras, builder->inputs,
                                     build->output);
    if (build->ok) {
        hand_over(builder, build);
    }
}

// Gives a descriptor that holds the project's build lock, or -1.
static int take_lock(const Builder *builder, GString *output) {
    g_autofree char *cache = path_of(builder, builder->cache, "");
    g_autofree char *path = path_of(builder, builder->own, "/lock");
    int lock = -1;
    if (g_mkdir_with_parents(cache, 0777) != 0 ||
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
    return lock;
}

static bool write_commands(const Builder *builder, const char *folder, GError **error) {
    if (!builder->cache) {
        return true; // There is no compiler, and the build has said so.
    }
    g_autofree char *path = g_build_filename(folder, "compile_commands.json", NULL);
    g_autofree char *text =
        clangd_commands(builder->folder, builder->sources, &builder->toolchain, &builder->extras);
    return g_strcmp0(text, build_inputs_peek(builder->inputs, path)) == 0 ||
           g_file_set_contents(path, text, -1, error);
}

Build builder_build(Builder *builder, BuildOptions options) {
    Build build = {.output = g_string_new(NULL)};
    if (!builder->cache && toolchain_find(&builder->toolchain, build.output)) {
        g_autofree char *name =
            g_compute_checksum_for_string(G_CHECKSUM_MD5, builder->toolchain.identity, -1);
        bool is_inside = g_str_has_suffix(builder->own, "/.lathe");
        builder->cache = g_strdup_printf("%s/%.8s", is_inside ? ".lathe" : builder->own, name);
    }
    int lock = builder->cache ? take_lock(builder, build.output) : -1;
    if (lock >= 0) {
        build_locked(builder, options, &build);
        if (!options.changed && !build.outdated &&
            (builder->extras.compile[0] ||
             build_inputs_peek(builder->inputs, "compile_commands.json"))) {
            builder_write_commands(builder, NULL);
        }
        g_autofree char *editors = files_private(builder->folder, CLANGD_FOLDER);
        if (!options.changed && !build.outdated && g_file_test(editors, G_FILE_TEST_IS_DIR)) {
            write_commands(builder, editors, NULL);
        }
        flock(lock, LOCK_UN);
        close(lock);
    }
    return build;
}

void build_free(Build *build) {
    g_clear_pointer(&build->objects, g_ptr_array_unref);
    externals_unref(build->externals);
    g_free(build->digest);
    if (build->output) {
        g_string_free(build->output, TRUE);
    }
    *build = (Build){0};
}

// Some flags let the optimiser change what arithmetic gives.
bool builder_can_be_quick(const Builder *builder) {
    bool ok = builder->has_extras && g_async_queue_length(builder->new_tables) == 0;
    for (char **word = builder->extras.compile; ok && *word; word++) {
        ok = !g_regex_match_simple("^-(march=|mfma|Ofast|f.*math)", *word, 0, 0);
    }
    return ok;
}

const GPtrArray *builder_sources(const Builder *builder) {
    return builder->sources;
}

const Extras *builder_extras(const Builder *builder) {
    return &builder->extras;
}

void builder_list_folders(const Builder *builder, GPtrArray *folders) {
    g_autofree char *scripts = path_of(builder, "scripts", "");
    g_ptr_array_add(folders, g_strdup(builder->folder));
    files_list(scripts, NULL, folders);
    build_inputs_list_folders(builder->inputs, folders);
}

bool builder_has_read(const Builder *builder, const char *absolute_path) {
    return build_inputs_have(builder->inputs, absolute_path);
}

bool builder_depends_on(const Builder *builder, const char *absolute_path) {
    g_autofree char *scripts = path_of(builder, "scripts", "");
    g_autofree char *name = g_path_get_basename(absolute_path);
    // Anything new under scripts/ may be a folder of sources, or a header that was missing.
    return builder_has_read(builder, absolute_path) ||
           (g_str_has_prefix(absolute_path, scripts) && !files_is_hidden(name));
}

bool builder_write_commands(const Builder *builder, GError **error) {
    return write_commands(builder, builder->folder, error);
}
