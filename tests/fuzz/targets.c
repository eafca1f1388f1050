// The table of targets, their seeds, and the project that they run in.
#include "fuzz/fuzz.h"

#include "runtime/base/log.h"
#include "runtime/base/print.h"
#include "tools/live/libc/save_sandbox.h"

#include <glob.h>
#include <stdio.h>

#define XML_SCENES "examples/*/scenes/*.xml"
#define TOML_SCENES "examples/*/components/*.toml"
#define JSON_SCENES "examples/rpg/data/scenes/*.json"

const FuzzTarget fuzz_targets[] = {
    {"sjson", fuzz_sjson, .seeds = {JSON_SCENES, "tests/fuzz/inputs/scene_sjson/*"}},
    {"scene_xml", fuzz_scene_xml, .seeds = {XML_SCENES}},
    {"scene_toml", fuzz_scene_toml, .seeds = {TOML_SCENES}},
    {"scene_sjson", fuzz_scene_sjson, .seeds = {JSON_SCENES}},
    {"edit", fuzz_edit, .seeds = {TOML_SCENES, JSON_SCENES, "tests/fuzz/inputs/scene_*/*"}},
    {"map", fuzz_map, .seeds = {"examples/top-down/assets/*.t[ms]x"}},
    {"snapshot", fuzz_snapshot, {"tests/fixtures/format_1/snapshot.json"}, fuzz_snapshot_seed},
    {"recording", fuzz_recording, {"tests/fixtures/format_1/recording.json"}, fuzz_recording_seed},
    {"playback", fuzz_playback, .seeds = {"tests/fuzz/inputs/recording/*"}},
    {"save", fuzz_save, .seeds = {"tests/fixtures/*.save"}},
    {"pack", fuzz_pack, .make_seed = fuzz_pack_seed},
    {"blueprint_cache", fuzz_blueprint_cache, .make_seed = fuzz_blueprint_cache_seed},
    {"model", fuzz_model, .make_seed = fuzz_model_seed},
    {"console", fuzz_console, .seeds = {"examples/empty/tests/*.console"}},
    {"po", fuzz_po, .seeds = {"examples/party/translations/*.po"}},
    {"bmfont", fuzz_bmfont, .seeds = {"examples/gallery/assets/*.fnt"}},
    {"shader", fuzz_shader, .seeds = {"examples/gallery/assets/shaders/*.glsl"}},
    {"aseprite", fuzz_aseprite, .seeds = {"examples/gallery/assets/*.aseprite"}},
    {0},
};

LiveHost *fuzz_live;
static const char *folder;

static GPtrArray *find(const char *pattern) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    glob_t found = {0};
    glob(source_path(pattern), 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        g_ptr_array_add(paths, g_strdup(found.gl_pathv[i]));
    }
    globfree(&found);
    return paths;
}

static GBytes *read_bytes(const char *path) {
    char *bytes = NULL;
    gsize size = 0;
    g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    return g_bytes_new_take(bytes, size);
}

static void copy_in(const char *pattern, const char *to) {
    g_autoptr(GPtrArray) paths = find(pattern);
    g_mkdir_with_parents(format("%s/%s", folder, to), 0700);
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(GBytes) bytes = read_bytes(paths->pdata[i]);
        fuzz_write(format("%s%s", to, strrchr(paths->pdata[i], '/')), bytes);
    }
}

static void drop_line(const char *line G_GNUC_UNUSED) {
}

void fuzz_open(void) {
    folder = scratch_folder();
    write_file(folder, "lathe.toml", "format = 1\nname = \"Fuzz\"\nmain_scene = \"main\"\n");
    write_file(folder, "components/keg.toml", "kind = 'Token'\nscripts = ['Fuse']\n");
    copy_in("tests/fixtures/scene_types.[ch]", "scripts");
    copy_in("tests/fuzz/inputs/scene_xml/main.xml", "scenes");
    copy_in("examples/top-down/assets/*", "assets");
    copy_in("examples/gallery/assets/gold*.png", "assets");
    copy_in("examples/rpg/assets/models/marker.glb", "assets");
    fuzz_live = live_host_open(folder, false);
    g_assert_true(fuzz_live && live_host_start_game(fuzz_live, NULL));
    save_sandbox_open();
    log_set_sink(drop_line);
    print_set_sink(drop_line);
}

void fuzz_close(void) {
    live_host_close(g_steal_pointer(&fuzz_live));
}

GPtrArray *fuzz_seeds(const FuzzTarget *target) {
    GPtrArray *seeds = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    const char *patterns[] = {format("tests/fuzz/inputs/%s/*", target->name), target->seeds[0],
                              target->seeds[1], target->seeds[2]};
    for (size_t i = 0; i < COUNT_OF(patterns) && patterns[i]; i++) {
        g_autoptr(GPtrArray) paths = find(patterns[i]);
        for (guint k = 0; k < paths->len; k++) {
            g_ptr_array_add(seeds, read_bytes(paths->pdata[k]));
        }
    }
    if (target->make_seed) {
        fuzz_restart();
        g_ptr_array_add(seeds, target->make_seed());
    }
    return seeds;
}

// Many inputs name files. One that seems to name a file outside the project is passed over.
static bool leaves_project(const uint8_t *bytes, size_t size) {
    for (size_t i = 1; i + 1 < size; i++) {
        bool starts_path = bytes[i - 1] && strchr("\"' =:", bytes[i - 1]);
        if ((bytes[i] == '/' || bytes[i] == '\\') &&
            ((starts_path && g_ascii_islower(bytes[i + 1])) ||
             (i > 1 && bytes[i - 1] == '.' && bytes[i - 2] == '.'))) {
            return true;
        }
    }
    return false;
}

void fuzz_run(const FuzzTarget *target, const uint8_t *bytes, size_t size) {
    bool opens_no_file = target->run == fuzz_pack || target->run == fuzz_model ||
                         target->run == fuzz_save || target->run == fuzz_sjson;
    if (opens_no_file || !leaves_project(bytes, size)) {
        g_autoptr(GBytes) input = g_bytes_new(bytes, size);
        target->run(input);
    }
}

const char *fuzz_write(const char *name, GBytes *bytes) {
    const char *path = lt_intern("%s/%s", folder, name);
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    remove(path);
    g_assert_true(g_file_set_contents_full(path, size ? data : "", (gssize)size,
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    return path;
}

char *fuzz_text(GBytes *bytes) {
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    return g_strndup(size ? data : "", size);
}

void fuzz_restart(void) {
    live_host_begin(fuzz_live, blueprint_of_scene("main", NULL, true));
}

void fuzz_play(int steps) {
    Frame frame = {0};
    g_assert_cmpstr(fuzz_live->fault, ==, NULL);
    for (int i = 0; i < steps; i++) {
        live_host_step(fuzz_live, &(InputFrame){0});
    }
    live_host_draw(fuzz_live, &frame, &(FrameStyle){.blend = 1, .scale = 1});
    frame_free(&frame);
    g_assert_cmpstr(fuzz_live->fault, ==, NULL);
}
