// One program, linked from the scripts and the runtime's library.
#include "tools/export/source_libraries.h"

#include "runtime/base/log.h"
#include "tools/project/build/toolchain.h"
#include "tools/project/files.h"

static const CrossToolchain gcc = {
    "linux",
    "gcc",
    "g++",
    {"-Os", "-fPIE", "-fvisibility=hidden", "-ffunction-sections", "-fdata-sections"},
    .libraries = {"libsdl2", "harfbuzz", "freetype"},
    .text_flag = "-fno-asynchronous-unwind-tables"};

// The sanitizers need this system's own C library.
static bool uses_system_libraries(const ExportOptions *options) {
#ifdef __SANITIZE_ADDRESS__
    return options != NULL;
#else
    return options->system_libraries;
#endif
}

static bool has_tools(const ExportOptions *options) {
    return uses_system_libraries(options) ||
           cross_has_tools("a Linux export", &gcc,
                           (const char *const[][2]){{"gcc", "gcc"},
                                                    {"g++", "g++"},
                                                    {"cmake", "cmake"},
                                                    {"ninja", "ninja-build"},
                                                    {"SDL2/", "libsdl2-dev"},
                                                    {NULL}});
}

// Before 2.34, three more libraries held parts of the C library. They must be searched first.
static bool add_own_libraries(Export *export, GArray *jobs, GStrvBuilder *line) {
    g_autofree char *jumps = export_path(export, "jumps.s"),
                    *start = files_installed(SOURCE_LIBRARY_OPTIONS "/old_glibc.c");
    bool ok = cross_compile(export, &gcc, jobs, line) && old_glibc_write_jumps(export, "jumps.s");
    g_strv_builder_add_many(line, "-O2", start, jumps, "-Wl,--no-as-needed", "-l:libpthread.so.0",
                            "-l:libdl.so.2", "-l:librt.so.1", "-Wl,--as-needed", NULL);
    return ok;
}

static bool add_system_libraries(Export *export, const GArray *jobs, GStrvBuilder *line) {
    g_strv_builder_add_many(line, "-l:libSDL2-2.0.so.0", "-l:libfreetype.so.6",
                            "-l:libharfbuzz.so.0", NULL);
    export->total++;
    return export_run_jobs(export, jobs);
}

// The scripts become one object whose names are all local. gcc would not rename a function that is
// defined without having been declared.
static bool join_scripts(const Export *export, GStrvBuilder *objects, char *joined) {
    g_strv_builder_add_many(objects, "-r", "-nostdlib", "-o", joined, NULL);
    g_auto(GStrv) join = g_strv_builder_end(objects);
    return export_run(export, join) &&
           export_run(export, (char *[]){"objcopy", "--keep-global-symbol=.", joined, NULL});
}

static void add_libraries(const LiveHost *live, GStrvBuilder *line) {
    const Extras *extras = builder_extras(live->builder);
    if (*extras->link) { // Players may lack a shared library, so one beside the game is found too.
        g_strv_builder_addv(line, (const char **)extras->link);
        g_strv_builder_add_many(line, "-lm", "-Wl,-rpath,$ORIGIN", NULL);
    }
    g_autofree char *folder = g_canonicalize_filename(live->project->folder, NULL);
    g_auto(GStrv) own = extras_own_shared(extras, folder);
    for (char **path = own; *path; path++) {
        lt_log(LT_LOG_WARNING,
               "the game needs %s; copy it beside `game`, or link a static library instead",
               project_relative(live->project, *path));
    }
}

static bool build(Export *export) {
    g_autoptr(GString) output = g_string_new(NULL);
    g_auto(GStrv) compiler = toolchain_compiler(output);
    if (!compiler) {
        log_line(LT_LOG_ERROR, "%s", g_strchomp(output->str));
        return false;
    }
    g_autoptr(GArray) jobs = export_jobs_new();
    g_autoptr(GStrvBuilder) objects = g_strv_builder_new(), line = g_strv_builder_new();
    g_strv_builder_addv(objects, (const char **)compiler);
    export->hides_names = true;
    export->has_system_freetype = uses_system_libraries(export->options);
    if (!export_add_scripts(export, (const char **)compiler, NULL, jobs, objects)) {
        return false;
    }
    g_autofree char *joined = export_path(export, "scripts.o"),
                    *runtime = files_installed("lib/liblathe.a"),
                    *game = export_path(export, "game");
    g_strv_builder_addv(line, (const char **)compiler);
    // All of the runtime, as nothing refers to the built-in kinds.
    g_strv_builder_add_many(line, joined, "-Wl,--whole-archive", runtime, "-Wl,--no-whole-archive",
                            "-Wl,--gc-sections,--as-needed", "-s", "-o", game, NULL);
    bool is_portable = !uses_system_libraries(export->options);
    if (!(is_portable ? add_own_libraries(export, jobs, line)
                      : add_system_libraries(export, jobs, line))) {
        return false;
    }
    add_libraries(export->live, line);
    g_strv_builder_add(line, "-lm");
#ifdef __SANITIZE_ADDRESS__
    g_strv_builder_add(line, "-fsanitize=address,undefined");
#endif
    g_auto(GStrv) link = g_strv_builder_end(line);
    export_step(export, "linking");
    bool ok = join_scripts(export, objects, joined) && export_run(export, link);
    if (ok && is_portable) {
        old_glibc_warn_of_newer(game);
    }
    return ok && source_libraries_write_notices(export, is_portable ? &gcc : NULL, NULL);
}

const ExportTarget linux_target = {"linux", {"game", PLAYER_PACK, NOTICES}, build, has_tools};
