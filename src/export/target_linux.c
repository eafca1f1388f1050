// One program, linked from the scripts and the runtime's library.
#include "export/parts.h"

#include "core/log.h"
#include "project/files.h"
#include "project/toolchain.h"

static bool build(Export *export) {
    g_autoptr(GString) output = g_string_new(NULL);
    g_auto(GStrv) compiler = toolchain_compiler(output);
    if (!compiler) {
        log_line(LT_LOG_ERROR, "%s", g_strchomp(output->str));
        return false;
    }
    g_autoptr(GArray) jobs = export_jobs_new();
    g_autoptr(GStrvBuilder) line = g_strv_builder_new();
    g_strv_builder_addv(line, (const char **)compiler);
    if (!export_add_scripts(export, (const char **)compiler, jobs, line)) {
        return false;
    }
    export->total += (int)jobs->len + 1;
    g_autofree char *runtime = files_installed("lib/liblathe.a"),
                    *game = export_path(export, "game");
    // All of it, as nothing refers to the built-in kinds. And the libraries by their players'
    // names.
    g_strv_builder_add_many(line, "-Wl,--whole-archive", runtime, "-Wl,--no-whole-archive",
                            "-Wl,--gc-sections,--as-needed", "-s", "-l:libSDL2-2.0.so.0",
                            "-l:libGL.so.1", "-lm", "-o", game, NULL);
#ifdef __SANITIZE_ADDRESS__
    g_strv_builder_add(line, "-fsanitize=address,undefined");
#endif
    g_auto(GStrv) link = g_strv_builder_end(line);
    if (!export_run_jobs(export, jobs)) {
        return false;
    }
    export_step(export, "linking");
    return export_run(export, link);
}

const ExportTarget linux_target = {"linux", {"game"}, build};
