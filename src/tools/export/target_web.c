// A page, and WebAssembly that Emscripten links from the scripts and the runtime.
#include "tools/export/source_libraries.h"
#include "tools/export/web.h"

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

static bool has_tools(void) {
    g_autofree char *emcc = g_find_program_in_path("emcc");
    g_autofree char *stb = web_find_headers("stb"), *cglm = web_find_headers("cglm");
    if (!emcc || !stb || !cglm) {
        lt_log(LT_LOG_ERROR,
               "a web export needs %s; on Debian or Ubuntu, run `sudo apt install%s%s%s`",
               emcc ? "the headers of stb and cglm"
                    : "Emscripten, and there is no emcc on the PATH",
               emcc ? "" : " emscripten", stb ? "" : " libstb-dev", cglm ? "" : " libcglm-dev");
    }
    return emcc && stb && cglm;
}

static void refuse_library(Problems *problems, const BuildWord *word) {
    problems_error(problems, word->place,
                   "a web game cannot use the library '%s', which is built for Linux; put its "
                   "sources under scripts/ instead",
                   word->text);
}

// The project's other link flags are for Linux's linker, and are left out.
static bool can_link(const BuildTable *table) {
    Problems problems = {0};
    for (int i = 0; i < table->libraries.count; i++) {
        refuse_library(&problems, &table->libraries.items[i]);
    }
    for (int i = 0; i < table->link_flags.count; i++) {
        const BuildWord *word = &table->link_flags.items[i];
        if (g_regex_match_simple("^-l(?!m$)|^[^-].*\\.(a|o|so[.0-9]*)$", word->text, 0, 0)) {
            refuse_library(&problems, word);
        }
    }
    return !problems_report(&problems);
}

static bool build(Export *export) {
    if (!can_link(&export->live->project->build) || !source_libraries_fetch(export)) {
        return false;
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
    if (!export_add_scripts(export, (const char *[]){"emcc", NULL}, jobs, line)) {
        return false;
    }
    g_auto(GStrv) made = web_add_runtime(export, jobs, line);
    export->total += (int)jobs->len + 1;
    if (!made) {
        return false;
    }
    bool ok = export_run_jobs(export, jobs);
    web_keep_runtime(export, made);
    if (!ok) {
        return false;
    }
    export_step(export, "linking");
    g_auto(GStrv) link = g_strv_builder_end(line);
    return export_run(export, link) && web_write_page(export) &&
           source_libraries_write_notices(export, "NOTICES.txt");
}

const ExportTarget web_target = {
    "web", {"index.html", "game.js", "game.wasm", "NOTICES.txt"}, build, has_tools};
