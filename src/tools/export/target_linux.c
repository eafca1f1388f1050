// One program, linked from the scripts and the runtime's library.
#include "tools/export/parts.h"

#include "runtime/base/log.h"
#include "tools/project/build/toolchain.h"
#include "tools/project/files.h"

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
    if (!export_add_scripts(export, (const char **)compiler, jobs, objects)) {
        return false;
    }
    g_autofree char *joined = jobs->len ? export_path(export, "scripts.o") : NULL;
    g_strv_builder_addv(line, (const char **)compiler);
    g_strv_builder_add_many(line, joined, NULL);
    export->total += (int)jobs->len + 1;
    g_autofree char *runtime = files_installed("lib/liblathe.a"),
                    *game = export_path(export, "game");
    // All of it, as nothing refers to the built-in kinds. And the libraries by their players'
    // names.
    g_strv_builder_add_many(line, "-Wl,--whole-archive", runtime, "-Wl,--no-whole-archive",
                            "-Wl,--gc-sections,--as-needed", "-s", "-l:libSDL2-2.0.so.0",
                            "-l:libGL.so.1", "-l:libfreetype.so.6", "-l:libharfbuzz.so.0", "-lm",
                            "-o", game, NULL);
    add_libraries(export->live, line);
#ifdef __SANITIZE_ADDRESS__
    g_strv_builder_add(line, "-fsanitize=address,undefined");
#endif
    g_auto(GStrv) link = g_strv_builder_end(line);
    if (!export_run_jobs(export, jobs)) {
        return false;
    }
    export_step(export, "linking");
    return (!joined || join_scripts(export, objects, joined)) && export_run(export, link);
}

const ExportTarget linux_target = {"linux", {"game"}, .build = build};
