#include "support/exports.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void skip_under_sanitizers(void) {
#ifdef __SANITIZE_ADDRESS__
    puts("skipped: games under Wine or in a browser, which the sanitizers cannot see into");
    skip();
#endif
}

const char *export_for(const char *target, const char *project, const char *option) {
    const char *out = format("%s/игра 日本", scratch_folder());
    assert_succeeds(lathe("export", project, "--target", target, "-o", out, option));
    return out;
}

static void stop_wine(void) {
    run_program(WORDS("wineserver", "-k"), false);
}

// Its server and services are started with no pipe of ours, which they would hold open.
const char *wine_start(void) {
    static const char *prefix;
    if (!prefix) {
        g_setenv("WINEPREFIX", prefix = scratch_folder(), TRUE);
        g_setenv("WINEDEBUG", "-all", TRUE);
        g_setenv("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=", TRUE);
        g_setenv("LC_ALL", "C.UTF-8", TRUE);
        assert_succeeds(run_program(
            WORDS("sh", "-c",
                  "exec >\"$WINEPREFIX/log\" 2>&1; wineserver -p600 && wine wineboot -i"),
            true));
        atexit(stop_wine);
    }
    return format("%s/drive_c/users/%s/AppData/Roaming", prefix, g_get_user_name());
}

const char *reported_project(void) {
    const char *project = scratch_folder();
    write_file(project, "lathe.toml",
               "name = 'Größe \"2\" 日本'\nid = 'a'\nversion = '1.2.3 beta'\nhook_timeout = "
               "0.5\nwindow = [320, 200]\n");
    write_file(project, "scenes/main.xml", "<scene format='1'><node kind='Game'/></scene>");
    write_file(project, "scripts/game.c", read_file(source_path("tests/fixtures/reported_game.c")));
    return project;
}

const char *recording_of_key(const char *key) {
    return write_file(
        scratch_folder(), "запись.json",
        format("{\"lathe\":\"recording\",\"format\":2,\"scene\":\"scenes/main.xml\"}\n"
               "{\"steps\":39,\"input\":{\"down\":[\"Left\"]}}\n"
               "{\"steps\":1,\"input\":{\"down\":[\"Space\"]}}\n"
               "{\"steps\":1,\"input\":{\"down\":[\"%s\"]}}\n",
               key));
}

const char *report_named_in(const char *log) {
    const char *before = "A recording of this run is in:\n";
    assert_contains(log, before);
    assert_contains(log, "It holds your key presses");
    const char *path = strstr(log, before) + strlen(before);
    path = format("%.*s", (int)strcspn(path, "\n"), path);
    return g_str_has_prefix(path, "C:") ? format("%s/drive_c%s", g_getenv("WINEPREFIX"),
                                                 g_strdelimit((char *)path + 2, "\\", '/'))
                                        : path;
}
