// A page, and WebAssembly that Emscripten links from the scripts and the runtime.
#include "tools/export/source_libraries.h"
#include "tools/project/files.h"

static const char *const link_flags[] = {
    "-Os",
    "--no-entry",
    "-sMODULARIZE",
    "-sEXPORT_NAME=createGame",
    "-sENVIRONMENT=web",
    "-sFILESYSTEM=0",
    "-sMIN_WEBGL_VERSION=2",
    "-sMAX_WEBGL_VERSION=2",
    "-sALLOW_MEMORY_GROWTH",
    "-sTOTAL_STACK=8MB",    // As on Linux.
    "-sPRINTF_LONG_DOUBLE", // Saves spell 64-bit integers with it.
    "-sEXPORTED_FUNCTIONS=_malloc",
    "-sEXPORTED_RUNTIME_METHODS=ccall",
    NULL,
};

static const CrossToolchain emscripten = {"web",
                                          "emcc",
                                          "emcc",
                                          {"-Os"},
                                          {"harfbuzz", "freetype", "musl"},
                                          {"src/runtime/os/posix.c", "src/runtime/os/web",
                                           "src/runtime/platform/web",
                                           "src/runtime/player/main_web.c"},
                                          .headers = {"stb", "cglm"}};

static bool has_tools(const ExportOptions *options G_GNUC_UNUSED) {
    return cross_has_tools(
        "a web export", &emscripten,
        (const char *const[][2]){
            {"emcc", "emscripten"}, {"stb/", "libstb-dev"}, {"cglm/", "libcglm-dev"}, {NULL}});
}

static bool build(Export *export) {
    if (!settings->id && library_calls(export->live->library, "^lt_save_write$")) {
        lt_log(LT_LOG_WARNING,
               "on a site such as itch.io, another game of this name would share these "
               "saves; add id = \"%08x%08x\" to lathe.toml",
               g_random_int(), g_random_int());
    }
    // Debian's Emscripten needs Debian's Node modules, where another Node does not look.
    const char *modules = g_getenv("NODE_PATH");
    g_autofree char *node_path =
        g_strconcat("NODE_PATH=/usr/share/nodejs", modules ? ":" : NULL, modules, NULL);
    g_autofree char *bridge = web_page_file("bridge.js"), *game = export_path(export, "game.js");
    g_autoptr(GStrvBuilder) line = g_strv_builder_new();
    g_strv_builder_add_many(line, "env", node_path, "emcc", "--js-library", bridge, "-o", game,
                            NULL);
    g_strv_builder_addv(line, (const char **)link_flags);
    g_autoptr(GArray) jobs = export_jobs_new();
    g_autofree char *prelude = files_installed(SOURCE_LIBRARY_OPTIONS "/web/for_scripts.h");
    if (!cross_can_link(export, "a web game") ||
        !export_add_scripts(export, (const char *[]){"emcc", NULL}, prelude, jobs, line) ||
        !cross_compile(export, &emscripten, jobs, line)) {
        return false;
    }
    export_step(export, "linking");
    g_auto(GStrv) link = g_strv_builder_end(line);
    return export_run(export, link) && web_write_page(export) &&
           source_libraries_write_notices(export, &emscripten, "emscripten");
}

const ExportTarget web_target = {"web", {"index.html", NOTICES}, build, has_tools};
