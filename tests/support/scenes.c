#include "support/scenes.h"

#include "support/picture.h"
#include "support/play.h"

#include <stdio.h>

static GSList *written;

const char *scenes_project(void) {
    static const char *folder;
    if (!folder) {
        folder = scratch_folder();
        write_file(folder, "scripts/types.c",
                   read_file(source_path("tests/fixtures/scene_types.c")));
        write_file(folder, "scripts/scene_types.h",
                   read_file(source_path("tests/fixtures/scene_types.h")));
        picture_write(folder, "assets/keg.png", "rg/bw/");
    }
    return folder;
}

const char *scenes_write(const char *name, const char *text) {
    const char *path = write_file(scenes_project(), name, text);
    written = g_slist_prepend(written, (char *)path);
    return path;
}

int scenes_reset(void **state G_GNUC_UNUSED) {
    play_close();
    for (; written; written = g_slist_delete_link(written, written)) {
        remove(written->data);
    }
    scenes_write("lathe.toml", "format = 1\nname = \"Demo\"\nmain_scene = \"main\"\n");
    scenes_write("scenes/main.xml", "<scene format=\"1\"/>\n");
    return 0;
}

void scenes_play(const char *extension, const char *text) {
    play_open(scenes_project(), scenes_write(format("test.%s", extension), text));
}

Run scenes_check(const char *extension, const char *text) {
    return scenes_lathe("check", scenes_write(format("test.%s", extension), text));
}

static const char *without_folder(const char *text) {
    g_autoptr(GString) shorter = g_string_new(text);
    g_string_replace(shorter, format("%s/", scenes_project()), "", 0);
    return format("%s", shorter->str);
}

Run scenes_tidy(Run run) {
    return (Run){run.status, without_folder(run.out), without_folder(run.err)};
}

void check_one_error(Run run, const char *part, const char *file, int line) {
    check_status(run, 1, file, line);
    check_contains(run.err, part, true, file, line);
    // Where, what, and what to do.
    bool well_formed =
        g_regex_match_simple("^\\S+:\\d+:\\d+: error: .+; .+$", run.err, G_REGEX_MULTILINE, 0);
    if (count_occurrences(run.err, "error: ") != 1 || !well_formed) {
        fprintf(stderr, "expected one error, with its place and advice, in:\n%s", run.err);
        _fail(file, line);
    }
}
