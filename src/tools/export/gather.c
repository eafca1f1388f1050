// Choosing what goes into a pack: every scene and component, what is in assets/, and any other file
// that one of those or a script names.
#include "tools/export/parts.h"

#include "runtime/assets/font.h"
#include "runtime/assets/formats.h"
#include "runtime/base/log.h"
#include "runtime/game/packed.h"
#include "runtime/game/playback.h"
#include "tools/export/reach.h"
#include "tools/project/files.h"
#include "tools/project/imports/imports.h"
#include "tools/project/listing.h"
#include "tools/project/shipping.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    LiveHost *live;
    Pack pack;
    GPtrArray *memory; // Of GBytes.
    GHashTable *taken; // Interned kinds and names.
    size_t size;
    bool reads_files; // Whether any script can.
    Reach *reach;
    Problems problems;
} Gathering;

static void add_named(Gathering *gathering, const char *text);

static bool is_new(const Gathering *gathering, PackedKind kind, const char *name) {
    return g_hash_table_add(gathering->taken, (char *)lt_intern("%d%s", kind, name));
}

static void add(Gathering *gathering, PackedKind kind, const char *name, GBytes *bytes) {
    gsize size = 0;
    const uint8_t *data = g_bytes_get_data(bytes, &size);
    g_ptr_array_add(gathering->memory, bytes);
    vec_push(gathering->pack, (PackEntry){kind, text_intern(name), data, size});
    gathering->size += size;
}

static void add_stream(Gathering *gathering, PackedKind kind, const char *name, Stream stream) {
    uint8_t *bytes = stream.written.items;
    add(gathering, kind, name,
        g_bytes_new_with_free_func(bytes, stream.written.count, free, bytes));
}

static void add_content(Gathering *gathering, PackedKind kind, const char *path, GBytes *bytes) {
    if (!bytes) {
        g_autofree char *file = project_path(gathering->live->project, path);
        problems_error(&gathering->problems, (Place){text_intern(file), 1, 1},
                       "the file cannot be read, or changed during the export; export again");
    }
    add(gathering, kind, path, bytes ? bytes : g_bytes_new(NULL, 0));
}

// Where no script reads files, one that is no asset is there by its name alone, for
// lt_asset_exists.
static void add_asset(void *user, const char *path, LtAsset kind) {
    Gathering *gathering = user;
    const Project *project = gathering->live->project;
    g_autofree char *file = project_path(project, path);
    if (!g_file_test(file, G_FILE_TEST_IS_REGULAR) || !is_new(gathering, PACKED_ASSET, path)) {
        return;
    }
    const char *fault = kind ? asset_prepare(path, kind) : NULL;
    if (fault) {
        problems_warning(&gathering->problems, (Place){text_intern(file), 1, 1},
                         "the game will go without this file, which %s", fault);
    }
    Imported made =
        kind && !fault ? imports_load(project->folder, path, kind, NULL, NULL) : (Imported){0};
    bool is_as_it_is = !fault && !made.bytes && !made.fault && (kind || gathering->reads_files);
    add_content(gathering, PACKED_ASSET, path,
                is_as_it_is  ? files_map(file)
                : made.bytes ? g_bytes_new_with_free_func(made.bytes, made.size, free, made.bytes)
                : made.fault ? NULL
                             : g_bytes_new(NULL, 0));
    const PackEntry *entry = &gathering->pack.items[gathering->pack.count - 1];
    reach_add_asset(gathering->reach, kind, entry->bytes, entry->size);
    if (!is_as_it_is && gathering->reads_files) {
        add_content(gathering, PACKED_FILE, path, files_map(file));
    }
}

static void add_map(Gathering *gathering, const TileMapData *map) {
    if (map && is_new(gathering, PACKED_MAP, map->path)) {
        Stream stream = {0};
        packed_map(&stream, (TileMapData *)map);
        add_stream(gathering, PACKED_MAP, map->path, stream);
        VEC_EACH (map->tiles, tile) {
            asset_image(tile->sheet.path); // What has been loaded is packed.
        }
    }
}

static void add_value(Gathering *gathering, const Value *value) {
    if (value->kind == VALUE_TEXT) {
        add_named(gathering, value->text);
    }
    for (uint32_t i = 0; value->kind == VALUE_LIST && i < value->count; i++) {
        add_value(gathering, &value->items[i]);
    }
}

// Gives its name in the pack.
static const char *add_blueprint(Gathering *gathering, const Blueprint *blueprint) {
    if (!blueprint) {
        return NULL;
    }
    PackedKind kind = blueprint->is_component ? PACKED_COMPONENT : PACKED_SCENE;
    const char *name = project_relative(gathering->live->project, blueprint->file);
    if (!is_new(gathering, kind, name)) {
        return name;
    }
    reach_add_blueprint(gathering->reach, blueprint);
    Stream stream = {0};
    packed_blueprint(&stream, (Blueprint *)blueprint);
    add_stream(gathering, kind, name, stream);
    VEC_EACH (blueprint->nodes, node) {
        VEC_EACH (node->settings, setting) {
            add_value(gathering, &setting->value);
        }
    }
    return name;
}

static const char *add_scene(Gathering *gathering, const char *name, Problems *errors) {
    return add_blueprint(
        gathering, scene_index_scene(gathering->live->scene_index, name, NULL, false, errors));
}

// Any text may be a path. One that leads to no good scene was not meant as a scene.
static void add_named(Gathering *gathering, const char *text) {
    if (!strchr(text, '.') || !is_new(gathering, PACKED_KINDS, text)) {
        return;
    }
    SCOPED_PROBLEMS ignored = {0};
    LtAsset kind = asset_kind_by_name(text);
    if (syntax_language_of(text, &(Language){0})) {
        add_scene(gathering, text, &ignored);
    }
    if (kind || gathering->reads_files) {
        add_asset(gathering, asset_tidy_path(text), kind);
    }
    add_map(gathering, tile_map_find(text));
}

// Gives those that it leaves out, though a game maker might look for them.
static GPtrArray *add_files(Gathering *gathering, const char *out) {
    const Project *project = gathering->live->project;
    g_autofree char *folder = g_canonicalize_filename(project->folder, NULL);
    g_autofree char *out_prefix = g_strconcat(listing_absolute(out), "/", NULL);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    GPtrArray *left = g_ptr_array_new();
    files_list(folder, files, NULL);
    for (guint i = 0; i < files->len; i++) {
        const char *path = text_intern(project_relative(project, files->pdata[i]));
        LtAsset kind = asset_kind_by_name(path);
        bool is_output = g_str_has_prefix(files->pdata[i], out_prefix);
        bool is_unasked = shipping_takes_unasked(path);
        bool is_named =
            !is_unasked && shipping_is_named_in(gathering->live->library->program, path);
        if (is_unasked && (kind || !is_output)) {
            add_asset(gathering, path, kind);
        } else if (is_named && !shipping_was_written(project->folder, path)) {
            add_named(gathering, path);
            if (gathering->reads_files) {
                add_asset(gathering, path, kind);
            }
        } else if (is_named || (g_str_has_prefix(path, "assets/") && !is_output)) {
            g_ptr_array_add(left, (char *)path);
        }
    }
    return left;
}

static void tell_left_out(const Gathering *gathering, const GPtrArray *left) {
    for (guint i = 0; i < left->len; i++) {
        const char *path = left->pdata[i];
        if (is_new(gathering, PACKED_ASSET, path)) {
            lt_log(LT_LOG_INFO, "left out %s, %s", path,
                   shipping_is_source_art(path) ? "which is source art"
                                                : "which the game has written");
        }
    }
}

static bool add_start(Gathering *gathering, const char *recording, const char *code) {
    g_autoptr(GBytes) bytes =
        recording ? file_bytes(recording, PACK_MAX_BYTES, &gathering->problems) : NULL;
    g_autofree char *text =
        bytes ? g_strndup(g_bytes_get_data(bytes, NULL) ?: "", g_bytes_get_size(bytes)) : NULL;
    Playback *playback = text ? playback_open(text, strlen(text), recording) : NULL;
    const char *scene = playback ? playback_scene(playback) : gathering->live->project->main_scene;
    GameStart start = {*settings, .scene = add_scene(gathering, scene, &gathering->problems), code,
                       text};
    Stream stream = {0};
    packed_start(&stream, &start);
    add_stream(gathering, PACKED_START, "", stream);
    playback_free(playback);
    return !recording || playback;
}

static void add_shelved(Gathering *gathering) {
    SceneIndex *scene_index = gathering->live->scene_index;
    SceneFiles scenes = scene_index_files(scene_index, false),
               components = scene_index_files(scene_index, true);
    VEC_EACH (scenes, file) {
        add_scene(gathering, file->name, &gathering->problems);
    }
    VEC_EACH (components, file) {
        add_blueprint(gathering, blueprint_of_component(file->name));
    }
    vec_free(scenes);
    vec_free(components);
}

GBytes *export_gather(Export *export) {
    g_autoptr(GPtrArray) memory = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    g_autoptr(Reach) reach = reach_new(export->live->library);
    Gathering gathering = {
        export->live, .reach = reach, .memory = memory, .taken = taken,
        .reads_files = library_calls(export->live->library, "^(lt_asset_read|fopen(64)?)$")};
    bool ok = add_start(&gathering, export->options->replay, export->code);
    add_shelved(&gathering);
    g_autoptr(GPtrArray) left = add_files(&gathering, export->options->out);
    for (int i = 0; i < settings->fallback_fonts.count; i++) {
        add_asset(&gathering, asset_tidy_path(settings->fallback_fonts.items[i]), LT_ASSET_FONT);
    }
    asset_image(settings->icon);
    VEC_EACH (settings->languages, language) {
        asset_translation(language->file);
    }
    assets_list_loaded(add_asset, &gathering);
    add(&gathering, PACKED_ASSET, FONT_PACKED_NAME, reach_font(reach));
    export->features = reach_features(reach);
    tell_left_out(&gathering, left);
    if (settings->save_name &&
        library_calls(export->live->library, "^lt_(save_write|options_save)$")) {
        lt_log(LT_LOG_WARNING, "players' saves go by this project's place on your disk, so they "
                               "would lose them if it moved; give the game a `name` in lathe.toml");
    }
    if (gathering.size > PACK_MAX_BYTES) {
        problems_error(&gathering.problems, (Place){0},
                       "the game's assets come to more than %d MiB; take some out of assets/",
                       PACK_MAX_BYTES >> 20);
    }
    ok &= !problems_report(&gathering.problems);
    size_t size = 0;
    pack_sort(&gathering.pack);
    uint8_t *bytes = ok ? pack_write(&gathering.pack, &size) : NULL;
    vec_free(gathering.pack);
    return bytes ? g_bytes_new_with_free_func(bytes, size, free, bytes) : NULL;
}
