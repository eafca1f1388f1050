// An object's name holds a digest of all that went into it, and it enters the cache whole. So
// versions of Lathe can share the cache.
#include "tools/export/toolchains.h"

#include "runtime/base/log.h"
#include "tools/export/source_libraries.h"
#include "tools/project/build/toolchain.h"
#include "tools/project/files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>
#include <utime.h>

enum { UNUSED_DAYS = 30 };

// Each is one run of the compiler, as emcc is slow to start. Paths are from share/lathe; the
// slowest lead.
static const struct {
    const char *name, *sources[8];
} parts[] = {
    {"base", {"src/runtime/base", "src/runtime/types"}},
    {"assets", {"src/runtime/assets"}},
    {"nodes", {"src/runtime/nodes"}},
    {"physics", {"src/runtime/physics"}},
    {"world", {"src/runtime/world"}},
    {"draw", {"src/runtime/draw"}},
    {"game", {"src/runtime/game", "src/runtime/features/features.c"}},
    {"render", {"src/runtime/render", "glsl.c"}},
    {"player",
     {"src/runtime/audio", "src/runtime/platform/loop.c", "src/runtime/platform/script_posix.c",
      "src/runtime/platform/script_clock.c", "src/runtime/player/player.c",
      "src/runtime/player/run_log.c", "src/runtime/player/script_files.c"}},
};
static const char *const flags[] = {
    "-w", "-D_GNU_SOURCE", "-DNDEBUG", "-ffp-contract=off", "-nostdlib", NULL};

static char *find_headers(const char *library) {
    const char *own = g_getenv("C_INCLUDE_PATH");
    g_autofree char *list = g_strconcat(own ? own : "", ":/usr/local/include:/usr/include", NULL);
    g_auto(GStrv) folders = g_strsplit(list, ":", 0);
    for (GStrv folder = folders; *folder; folder++) {
        g_autofree char *path = g_build_filename(*folder, library, NULL);
        if (**folder && g_file_test(path, G_FILE_TEST_IS_DIR)) {
            return g_canonicalize_filename(path, NULL);
        }
    }
    return NULL;
}

bool cross_has_tools(const char *export_name, const CrossToolchain *toolchain,
                     const char *const needs[][2]) {
    g_autoptr(GString) missing = g_string_new(NULL), packages = g_string_new(NULL);
    for (; needs[0][0]; needs++) {
        const char *need = needs[0][0];
        g_autofree char *found =
            g_str_has_suffix(need, "/") ? find_headers(need) : g_find_program_in_path(need);
        if (!found) {
            g_string_append_printf(missing, "%s%s", missing->len ? ", " : "", need);
            g_string_append_printf(packages, " %s", needs[0][1]);
        }
    }
    g_autofree char *unpacker = g_find_program_in_path("dpkg-source");
    g_autofree char *apt = g_find_program_in_path("apt-get");
    if (apt && !unpacker && source_libraries_are_missing(toolchain)) {
        g_string_append_printf(missing, "%sdpkg-source", missing->len ? ", " : "");
        g_string_append(packages, " dpkg-dev");
    }
    if (missing->len) {
        lt_log(
            LT_LOG_ERROR,
            "%s needs %s, which this system lacks; on Debian or Ubuntu, run `sudo apt install%s`",
            export_name, missing->str, packages->str);
    }
    return !missing->len;
}

static void refuse_library(Problems *problems, const char *game, const BuildWord *word) {
    problems_error(problems, word->place,
                   "%s cannot use the library '%s', which is built for Linux; put its "
                   "sources under scripts/ instead",
                   game, word->text);
}

// The project's other link flags are for Linux's linker, and are left out.
bool cross_can_link(const Export *export, const char *game) {
    const BuildTable *table = &export->live->project->build;
    Problems problems = {0};
    for (int i = 0; i < table->libraries.count; i++) {
        refuse_library(&problems, game, &table->libraries.items[i]);
    }
    for (int i = 0; i < table->link_flags.count; i++) {
        const BuildWord *word = &table->link_flags.items[i];
        if (g_regex_match_simple("^-l(?!m$)|^[^-].*\\.(a|o|so[.0-9]*)$", word->text, 0, 0)) {
            refuse_library(&problems, game, word);
        }
    }
    return !problems_report(&problems);
}

// Digests a file, or those under a folder that end so, and lists them if there is a `line`.
static void add_files(GChecksum *sum, const char *path, const char *ending, GStrvBuilder *line) {
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    g_file_test(path, G_FILE_TEST_IS_DIR) ? files_list(path, files, NULL)
                                          : g_ptr_array_add(files, g_strdup(path));
    for (guint i = 0; i < files->len; i++) {
        const char *file = files->pdata[i];
        g_autofree char *text = NULL;
        gsize size = 0;
        if (!g_str_has_suffix(file, ending)) {
            continue;
        }
        if (g_file_get_contents(file, &text, &size, NULL)) {
            g_checksum_update(sum, (const guchar *)text, (gssize)size + 1);
        }
        if (line) {
            g_strv_builder_add(line, file);
        }
    }
}

// The system's own include folder would bring its libc along, so the stage gets links.
static bool add_library(const Export *export, GChecksum *sum, const char *library) {
    g_autofree char *folder = find_headers(library), *link = export_path(export, library);
    if (!folder || symlink(folder, link) != 0) {
        lt_log(LT_LOG_ERROR, "cannot make the link %s (%s); set TMPDIR", link, g_strerror(errno));
        return false;
    }
    add_files(sum, folder, ".h", NULL);
    return true;
}

static void add_words(GChecksum *sum, const char *const *words) {
    for (; *words; words++) {
        g_checksum_update(sum, (const guchar *)*words, (gssize)strlen(*words) + 1);
    }
}

// What every object depends on: the compiler and its flags.
static bool add_compiler(GChecksum *sum, const CrossToolchain *toolchain) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (!toolchain_run(NULL, (char *[]){(char *)toolchain->c_compiler, "--version", NULL},
                       (const char *[]){NULL}, text)) {
        log_line(LT_LOG_ERROR, "%s", g_strchomp(text->str));
        return false;
    }
    add_words(sum, (const char *[]){strstr(text->str, "emcc (") ?: text->str,
                                    g_getenv("EMCC_CFLAGS"), NULL});
    add_words(sum, flags);
    add_words(sum, toolchain->flags);
    return true;
}

static char *cache_path(const char *name) {
    return g_build_filename(g_get_user_cache_dir(), "lathe", "objects", name, NULL);
}

static bool copy_whole(const char *from, const char *to, GFileSetContentsFlags how) {
    g_autofree char *bytes = NULL;
    gsize size = 0;
    return g_file_get_contents(from, &bytes, &size, NULL) && size > 4 &&
           g_file_set_contents_full(to, bytes, (gssize)size, how, 0666, NULL);
}

typedef struct {
    const Export *export;
    const CrossToolchain *toolchain;
    GArray *jobs;
    GStrvBuilder *objects, *made;
} Plan;

// Players are not to learn where anything lies, and two exports are to be the same.
static void hide_folder(GStrvBuilder *line, const char *folder) {
    g_autofree char *flag = g_strconcat("-ffile-prefix-map=", folder, "/=", NULL);
    g_strv_builder_add(line, flag);
}

// Takes the object from the cache, or else adds the job that makes it, whose line it ends.
static void add_object(const Plan *plan, const char *title, const char *name, GStrvBuilder *line) {
    g_autofree char *cached = cache_path(name), *object = export_path(plan->export, name);
    g_strv_builder_add(plan->objects, object);
    if (copy_whole(cached, object, G_FILE_SET_CONTENTS_NONE)) {
        g_utime(cached, NULL);
        return;
    }
    g_strv_builder_add(line, object);
    ExportJob job = {g_strdup_printf("compiling %s, once", title),
                     .line = g_strv_builder_end(line)};
    g_array_append_val(plan->jobs, job);
    g_strv_builder_add(plan->made, name);
}

static void add_compiled(const Plan *plan, const char *title, GChecksum *sum, GStrvBuilder *line,
                         const char *last_flag, bool is_one_file) {
    g_strv_builder_addv(line, (const char **)flags);
    g_strv_builder_addv(line, (const char **)toolchain_maths_flags());
    g_strv_builder_addv(line, (const char **)plan->toolchain->flags);
    g_strv_builder_add_many(line, last_flag, NULL);
    add_words(sum, (const char *[]){last_flag, NULL});
    g_strv_builder_add_many(line, is_one_file ? "-c" : "-r", "-o", NULL);
    add_object(plan, title, lt_intern("%s-%s.o", plan->toolchain->name, g_checksum_get_string(sum)),
               line);
}

// Its headers tell its version, and Debian's changelog its patches. They go into `common` too.
static void add_source_library(const Plan *plan, const SourceLibrary *library, GChecksum *common) {
    g_autofree char *top = source_library_path(library, NULL),
                    *headers = source_library_path(library, library->headers),
                    *changes = source_library_path(library, "debian/changelog"),
                    *options = files_installed(SOURCE_LIBRARY_OPTIONS);
    add_files(common, headers, ".h", NULL);
    g_autoptr(GChecksum) sum = g_checksum_copy(common);
    g_autoptr(GStrvBuilder) line = g_strv_builder_new();
    g_auto(GStrv) sources = source_library_sources(library);
    add_files(sum, changes, "", NULL);
    if (!*sources) {
        const char *script = lt_intern("%s/build-sdl", options);
        add_files(sum, script, "", NULL);
        g_strv_builder_add_many(line, "sh", script, plan->toolchain->name, top, NULL);
        add_object(plan, library->package,
                   lt_intern("%s-%s.a", plan->toolchain->name, g_checksum_get_string(sum)), line);
        return;
    }
    add_files(sum, options, ".h", NULL);
    add_words(sum, library->flags);
    g_strv_builder_add_many(line,
                            g_str_has_suffix(*sources, ".cc") ? plan->toolchain->cpp_compiler
                                                              : plan->toolchain->c_compiler,
                            "-I", headers, "-I", options, "-idirafter",
                            lt_intern("%s/%s", options, plan->toolchain->name), "-idirafter",
                            lt_intern("%s/arch/generic", top), NULL);
    g_strv_builder_addv(line, (const char **)library->flags);
    hide_folder(line, top);
    for (GStrv source = sources; *source; source++) {
        add_files(sum, *source, "", line);
    }
    add_compiled(plan, library->package, sum, line,
                 library->is_for_text ? plan->toolchain->text_flag : NULL, !sources[1]);
}

static void add_part(const Plan *plan, const char *name, const char *const *own,
                     const GChecksum *common) {
    g_autofree char *share = files_installed("share/lathe"),
                    *include = files_installed(INSTALLED_HEADERS);
    g_autofree char *sources = g_build_filename(share, "src", NULL);
    g_autoptr(GChecksum) sum = g_checksum_copy(common);
    g_autoptr(GStrvBuilder) line = g_strv_builder_new();
    g_strv_builder_add_many(line, plan->toolchain->c_compiler, "-std=gnu17", "-I", include, "-I",
                            sources, "-idirafter", plan->export->stage, NULL);
    for (const char *const *package = plan->toolchain->libraries; *package; package++) {
        const SourceLibrary *library = source_library_named(*package);
        g_autofree char *headers = source_library_path(library, library->headers);
        g_strv_builder_add_many(line, "-idirafter", headers, NULL);
    }
    hide_folder(line, share);
    hide_folder(line, plan->export->stage);
    for (; *own; own++) {
        g_autofree char *path = g_build_filename(share, *own, NULL);
        add_files(sum, path, ".c", line);
    }
    add_compiled(plan, lt_intern("the engine (%s)", name), sum, line, NULL, false);
}

static bool add_runtime(const Plan *plan, GChecksum *common) {
    g_autofree char *include = files_installed(INSTALLED_HEADERS),
                    *runtime = files_installed("share/lathe/src/runtime");
    add_files(common, include, ".h", NULL);
    add_files(common, runtime, ".h", NULL);
    for (const char *const *name = plan->toolchain->headers; *name; name++) {
        if (!add_library(plan->export, common, *name)) {
            return false;
        }
    }
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        add_part(plan, parts[i].name, parts[i].sources, common);
    }
    add_part(plan, "platform", plan->toolchain->sources, common);
    return true;
}

static void forget_unused(const char *folder) {
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path = cache_path(name);
        GStatBuf info;
        if (g_stat(path, &info) == 0 &&
            difftime(time(NULL), info.st_mtime) > UNUSED_DAYS * 24 * 3600) {
            g_unlink(path);
        }
    }
}

static void keep_objects(const Export *export, GStrv made) {
    g_autofree char *folder = cache_path(NULL);
    for (; *made; made++) {
        g_autofree char *object = export_path(export, *made), *cached = cache_path(*made);
        if (g_file_test(object, G_FILE_TEST_EXISTS) &&
            !copy_whole(object, cached,
                        G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE)) {
            lt_log(LT_LOG_WARNING,
                   "cannot write in %s, so the next export will be as slow; set XDG_CACHE_HOME",
                   folder);
            break;
        }
    }
    forget_unused(folder);
}

static bool compile_all(Export *export, const CrossToolchain *toolchain, GArray *jobs,
                        GStrvBuilder *objects) {
    g_autoptr(GChecksum) common = g_checksum_new(G_CHECKSUM_MD5);
    g_autoptr(GStrvBuilder) made = g_strv_builder_new();
    const Plan plan = {export, toolchain, jobs, objects, made};
    if (!source_libraries_fetch(export, toolchain) || !add_compiler(common, toolchain)) {
        return false;
    }
    for (const char *const *package = toolchain->libraries; *package; package++) {
        add_source_library(&plan, source_library_named(*package), common);
    }
    if (toolchain->sources[0] && !add_runtime(&plan, common)) {
        return false;
    }
    g_auto(GStrv) names = g_strv_builder_end(made);
    export->total++;
    bool ok = export_run_jobs(export, jobs);
    if (!export_is_cancelled()) { // An object may then be half written.
        keep_objects(export, names);
    }
    return ok;
}

// Exports for one target take turns, so that only the first does the long work.
bool cross_compile(Export *export, const CrossToolchain *toolchain, GArray *jobs,
                   GStrvBuilder *objects) {
    g_autofree char *folder = cache_path(NULL),
                    *path = g_strconcat(folder, "-", toolchain->name, ".lock", NULL);
    g_mkdir_with_parents(folder, 0700);
    int lock = open(path, O_RDONLY | O_CREAT | O_CLOEXEC, 0600);
    while (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK && !export_is_cancelled()) {
        g_usleep(G_USEC_PER_SEC / 10);
    }
    bool ok = compile_all(export, toolchain, jobs, objects);
    close(lock);
    return ok;
}
