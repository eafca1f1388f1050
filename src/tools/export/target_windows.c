// One program that MinGW links from the scripts, the runtime and its libraries.
#include "tools/export/source_libraries.h"
#include "tools/project/files.h"

static const CrossToolchain mingw = {
    "windows",
    MINGW "gcc",
    MINGW "g++",
    // The small model needs no stubs for other objects' variables, which `ld -r` cannot merge. And
    // gcc does not align the stack for AVX here. MinGW's headers would give `expf` and others
    // bodies of their own.
    {"-O2", "-mcmodel=small", "-Wa,-muse-unaligned-vector-move", "-D__USE_MINGW_ANSI_STDIO=1",
     "-D_CRTIMP=", "-D__CRT__NO_INLINE", "-DSDL_MAIN_HANDLED"},
    {"libsdl2", "harfbuzz", "freetype", "musl"},
    {"src/runtime/os/windows", "src/runtime/platform/sdl", "src/runtime/player/main_desktop.c",
     "src/runtime/player/crash_reports.c", "src/runtime/player/gl_functions.c"},
    {"stb", "cglm", "GL", "KHR"},
    "-Os"};

static bool has_tools(const ExportOptions *options G_GNUC_UNUSED) {
    return cross_has_tools("a Windows export", &mingw,
                           (const char *const[][2]){{MINGW "gcc", "gcc-mingw-w64-x86-64-win32"},
                                                    {MINGW "g++", "g++-mingw-w64-x86-64-win32"},
                                                    {"cmake", "cmake"},
                                                    {"ninja", "ninja-build"},
                                                    {"stb/", "libstb-dev"},
                                                    {"cglm/", "libcglm-dev"},
                                                    {"GL/", "libgl-dev"},
                                                    {NULL}});
}

static bool build(Export *export) {
    g_autofree char *prelude = files_installed(SOURCE_LIBRARY_OPTIONS "/windows/for_scripts.h"),
                    *game = export_path(export, "game.exe"),
                    *joined = export_path(export, "scripts.o"),
                    *resources = export_path(export, "resources.o");
    g_autoptr(GStrvBuilder) compiler = g_strv_builder_new(), scripts = g_strv_builder_new(),
                            line = g_strv_builder_new();
    g_strv_builder_add(compiler, mingw.c_compiler);
    g_strv_builder_addv(compiler, (const char **)mingw.flags);
    g_auto(GStrv) compile = g_strv_builder_end(compiler);
    g_strv_builder_add_many(scripts, MINGW "ld", "-r", "-o", joined, NULL);
    g_strv_builder_add_many(line, mingw.c_compiler, "-o", game, joined, resources,
                            "-Wl,--start-group", NULL);
    g_autoptr(GArray) jobs = export_jobs_new();
    export->hides_names = true;
    if (!cross_can_link(export, "a Windows game") ||
        !export_add_scripts(export, (const char **)compile, prelude, jobs, scripts) ||
        !cross_compile(export, &mingw, jobs, line)) {
        return false;
    }
    g_strv_builder_add_many(line, "-Wl,--end-group", "-static", "-s", "-mwindows",
                            "-Wl,--stack,8388608", "-Wl,--no-insert-timestamp,--gc-sections",
                            "-lsetupapi", "-lwinmm", "-limm32", "-lversion", "-lole32",
                            "-loleaut32", "-luuid", NULL);
    g_auto(GStrv) join = g_strv_builder_end(scripts), link = g_strv_builder_end(line);
    export_step(export, "linking");
    return windows_write_resources(export, resources) && export_run(export, join) &&
           export_run(export,
                      (char *[]){MINGW "objcopy", "--keep-global-symbol=.", joined, NULL}) &&
           export_run(export, link) &&
           source_libraries_write_notices(export, &mingw, "mingw-w64-common");
}

const ExportTarget windows_target = {
    "windows", {"game.exe", PLAYER_PACK, NOTICES}, build, has_tools};
