// How large exported games are.
#include "bench.h"
#include "tools/project/files.h"
#include "trial.h"

#include <string.h>

// Exports a template, and gives what a shell command prints in the folder of the result.
static double measure_export(const char *template, const char *target, const char *command,
                             const char *const *variables) {
    g_autofree char *lathe = files_installed("bin/lathe"),
                    *project = files_installed("bench/sizes"),
                    *out = files_installed("bench/sizes-export");
    files_remove(project);
    files_remove(out);
    g_free(trial_capture(WORDS(lathe, "new", project, "--template", template), NULL));
    g_free(
        trial_capture(WORDS(lathe, "export", project, "--target", target, "-o", out), variables));
    g_autofree char *said =
        trial_capture(WORDS("sh", "-c", lt_intern("cd \"$0\" && %s", command), out), NULL);
    return g_ascii_strtod(said, NULL);
}

// What the linker's map says that it took from SDL's archive, and put into the file.
static double bytes_of_sdl(const char *map) {
    g_autofree char *text = NULL;
    const char *kept = g_file_get_contents(map, &text, NULL, NULL)
                           ? strstr(text, "Linker script and memory map")
                           : NULL;
    g_auto(GStrv) lines = g_strsplit(kept ? kept : "", "\n", -1);
    g_autoptr(GRegex) piece = g_regex_new(" 0x[0-9a-f]+ +(0x[0-9a-f]+) .*\\.a\\(SDL", 0, 0, NULL);
    double bytes = 0;
    bool is_in_file = false;
    for (char **line = lines; *line; line++) {
        if (**line == '.') {
            is_in_file = g_regex_match_simple("^\\.(text|rodata|data)", *line, 0, 0);
        }
        g_autoptr(GMatchInfo) match = NULL;
        if (is_in_file && g_regex_match(piece, *line, 0, &match)) {
            g_autofree char *size = g_match_info_fetch(match, 1);
            bytes += g_ascii_strtod(size, NULL);
        }
    }
    if (bytes == 0) {
        bench_fail("%s says nothing of SDL", map);
    }
    return bytes;
}

static void measure(void) {
    static const char zipped[] = "gzip -c index.html game-* | wc -c";
    report_target("the empty template on the web, gzipped",
                  measure_export("empty", "web", zipped, NULL) / 1e3, "kB", 250);
    report_target("the platformer, the same",
                  measure_export("platformer", "web", zipped, NULL) / 1e6, "MB", 1.2);
    g_autofree char *map = files_installed("bench/sizes.map"), *quoted = g_shell_quote(map);
    double whole = measure_export("platformer", "linux", "cat game game.pack | wc -c",
                                  WORDS(lt_intern("CC=gcc -Xlinker -Map -Xlinker %s", quoted)));
    report_figure("  on Linux", whole / 1e6, "MB");
    report_target("  that, apart from SDL", (whole - bytes_of_sdl(map)) / 1e6, "MB", 2.5);
    report_figure("  on Windows, with SDL",
                  measure_export("platformer", "windows", "cat game.exe game.pack | wc -c", NULL) /
                      1e6,
                  "MB");
}

WORKLOAD(sizes, "exported games", measure)
