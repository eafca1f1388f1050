// An object's name holds a digest of all that went into it, and it enters the cache whole. So
// exports and versions of Lathe share the cache with no lock.
#include "tools/export/web.h"

#include "runtime/base/log.h"
#include "tools/export/source_libraries.h"
#include "tools/project/build/toolchain.h"
#include "tools/project/files.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>
#include <utime.h>

enum { UNUSED_DAYS = 30 };

// Each is one run of emcc, which is slow to start. Paths are from share/lathe; the slowest lead.
static const struct {
    const char *name, *sources[8];
} parts[] = {
    {"base",
     {"src/runtime/base", "src/runtime/types", "src/runtime/os/posix.c", "src/runtime/os/web"}},
    {"assets", {"src/runtime/assets", "built_in_font.c"}},
    {"nodes", {"src/runtime/nodes"}},
    {"world", {"src/runtime/world"}},
    {"draw", {"src/runtime/draw"}},
    {"physics", {"src/runtime/physics"}},
    {"game", {"src/runtime/game"}},
    {"render", {"src/runtime/render", "glsl.c"}},
    {"platform",
     {"src/runtime/audio", "src/runtime/platform/loop.c", "src/runtime/platform/script_posix.c",
      "src/runtime/platform/web", "src/runtime/player/player.c",
      "src/runtime/player/script_files.c", "src/runtime/player/main_web.c"}},
};
static const char *const flags[] = {"-Os", "-w", "-D_GNU_SOURCE", "-DNDEBUG", "-r", NULL};

char *web_find_headers(const char *library) {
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
    g_autofree char *folder = web_find_headers(library), *link = export_path(export, library);
    if (!folder || symlink(folder, link) != 0) {
        lt_log(LT_LOG_ERROR, "cannot make the link %s (%s); set TMPDIR", link, g_strerror(errno));
        return false;
    }
    add_files(sum, folder, ".h", NULL);
    return true;
}

// What every object depends on: the compiler and its flags.
static bool add_compiler(GChecksum *sum) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (!toolchain_run(NULL, (char *[]){"emcc", "--version", NULL}, flags, text)) {
        log_line(LT_LOG_ERROR, "%s", g_strchomp(text->str));
        return false;
    }
    const char *version = strstr(text->str, "emcc ("), *own = g_getenv("EMCC_CFLAGS");
    g_autofree char *words = g_strjoinv(" ", (GStrv)flags);
    g_autofree char *all = g_strjoin("\n", version ? version : text->str, words, own, NULL);
    g_checksum_update(sum, (const guchar *)all, -1);
    return true;
}

static char *cache_path(const char *name) {
    return g_build_filename(g_get_user_cache_dir(), "lathe", "web", name, NULL);
}

static bool copy_whole(const char *from, const char *to, GFileSetContentsFlags how) {
    g_autofree char *bytes = NULL;
    gsize size = 0;
    return g_file_get_contents(from, &bytes, &size, NULL) && size > 4 &&
           memcmp(bytes, "\0asm", 4) == 0 &&
           g_file_set_contents_full(to, bytes, (gssize)size, how, 0666, NULL);
}

typedef struct {
    const Export *export;
    GArray *jobs;
    GStrvBuilder *objects, *made;
} Plan;

// Players are not to learn where anything lies, and two exports are to be the same.
static void hide_folder(GStrvBuilder *line, const char *folder) {
    g_autofree char *flag = g_strconcat("-ffile-prefix-map=", folder, "/=", NULL);
    g_strv_builder_add(line, flag);
}

// Takes the object from the cache, or else adds the job that makes it.
static void add_object(const Plan *plan, const char *part, GChecksum *sum, GStrvBuilder *line) {
    g_autofree char *name = g_strdup_printf("%s-%s.o", part, g_checksum_get_string(sum));
    g_autofree char *cached = cache_path(name), *object = export_path(plan->export, name);
    g_strv_builder_add(plan->objects, object);
    if (copy_whole(cached, object, G_FILE_SET_CONTENTS_NONE)) {
        g_utime(cached, NULL);
        return;
    }
    g_strv_builder_addv(line, (const char **)flags);
    g_strv_builder_add_many(line, "-o", object, NULL);
    ExportJob job = {g_strdup_printf("compiling the engine (%s), once", part),
                     g_strv_builder_end(line)};
    g_array_append_val(plan->jobs, job);
    g_strv_builder_add(plan->made, name);
}

// Its headers tell its version, and Debian's changelog its patches. They go into `common` too.
static void add_source_library(const Plan *plan, const SourceLibrary *library, GChecksum *common) {
    g_autofree char *top = source_library_path(library, NULL),
                    *headers = source_library_path(library, library->headers),
                    *changes = source_library_path(library, "debian/changelog"),
                    *options = files_installed(SOURCE_LIBRARY_OPTIONS),
                    *words = g_strjoinv(" ", (GStrv)library->flags);
    add_files(common, headers, ".h", NULL);
    g_autoptr(GChecksum) sum = g_checksum_copy(common);
    g_autoptr(GStrvBuilder) line = g_strv_builder_new();
    add_files(sum, changes, "", NULL);
    add_files(sum, options, ".h", NULL);
    g_checksum_update(sum, (const guchar *)words, -1);
    g_strv_builder_add_many(line, "emcc", "-I", headers, "-I", options, NULL);
    g_strv_builder_addv(line, (const char **)library->flags);
    hide_folder(line, top);
    for (const char *const *source = library->sources; *source; source++) {
        g_autofree char *path = source_library_path(library, *source);
        add_files(sum, path, "", line);
    }
    add_object(plan, library->package, sum, line);
}

static void add_part(const Plan *plan, size_t part, const GChecksum *common) {
    g_autofree char *share = files_installed("share/lathe"),
                    *include = files_installed(INSTALLED_HEADERS);
    g_autofree char *sources = g_build_filename(share, "src", NULL);
    g_autoptr(GChecksum) sum = g_checksum_copy(common);
    g_autoptr(GStrvBuilder) line = g_strv_builder_new();
    g_strv_builder_add_many(line, "emcc", "-std=gnu17", "-I", include, "-I", sources, "-isystem",
                            plan->export->stage, NULL);
    for (int i = 0; i < SOURCE_LIBRARY_COUNT; i++) {
        g_autofree char *headers =
            source_library_path(&source_libraries[i], source_libraries[i].headers);
        g_strv_builder_add_many(line, "-isystem", headers, NULL);
    }
    hide_folder(line, share);
    hide_folder(line, plan->export->stage);
    for (const char *const *source = parts[part].sources; *source; source++) {
        g_autofree char *path = g_build_filename(share, *source, NULL);
        add_files(sum, path, ".c", line);
    }
    add_object(plan, parts[part].name, sum, line);
}

GStrv web_add_runtime(const Export *export, GArray *jobs, GStrvBuilder *objects) {
    g_autofree char *include = files_installed(INSTALLED_HEADERS),
                    *runtime = files_installed("share/lathe/src/runtime");
    g_autoptr(GChecksum) common = g_checksum_new(G_CHECKSUM_MD5);
    g_autoptr(GStrvBuilder) made = g_strv_builder_new();
    Plan plan = {export, jobs, objects, made};
    if (!add_compiler(common)) {
        return NULL;
    }
    for (int i = 0; i < SOURCE_LIBRARY_COUNT; i++) {
        add_source_library(&plan, &source_libraries[i], common);
    }
    add_files(common, include, ".h", NULL);
    add_files(common, runtime, ".h", NULL);
    if (!add_library(export, common, "stb") || !add_library(export, common, "cglm")) {
        return NULL;
    }
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        add_part(&plan, i, common);
    }
    return g_strv_builder_end(made);
}

static void forget_unused(const char *folder) {
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path = cache_path(name);
        GStatBuf info;
        if (g_str_has_suffix(name, ".o") && g_stat(path, &info) == 0 &&
            difftime(time(NULL), info.st_mtime) > UNUSED_DAYS * 24 * 3600) {
            g_unlink(path);
        }
    }
}

void web_keep_runtime(const Export *export, GStrv made) {
    g_autofree char *folder = cache_path(NULL);
    g_mkdir_with_parents(folder, 0700);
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
