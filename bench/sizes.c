// How large exported games are.
#include "bench.h"
#include "tools/project/files.h"
#include "trial.h"

// Exports a template, and gives what a shell command prints in the folder of the result.
static double measure_export(const char *template, const char *target, const char *command) {
    g_autofree char *lathe = files_installed("bin/lathe"),
                    *project = files_installed("bench/sizes"),
                    *out = files_installed("bench/sizes-export");
    files_remove(project);
    files_remove(out);
    g_free(trial_capture(WORDS(lathe, "new", project, "--template", template), NULL));
    g_free(trial_capture(WORDS(lathe, "export", project, "--target", target, "-o", out), NULL));
    g_autofree char *said =
        trial_capture(WORDS("sh", "-c", lt_intern("cd \"$0\" && %s", command), out), NULL);
    return g_ascii_strtod(said, NULL);
}

static void measure(void) {
    static const char zipped[] = "gzip -c index.html game-* | wc -c";
    report_target("the empty template on the web, gzipped",
                  measure_export("empty", "web", zipped) / 1e3, "kB", 250);
    report_target("the platformer, the same", measure_export("platformer", "web", zipped) / 1e6,
                  "MB", 1.2);
    report_figure("  on Linux, with SDL",
                  measure_export("platformer", "linux", "cat game game.pack | wc -c") / 1e6, "MB");
    report_figure("  on Windows, with SDL",
                  measure_export("platformer", "windows", "cat game.exe game.pack | wc -c") / 1e6,
                  "MB");
}

WORKLOAD(sizes, "exported games", measure)
