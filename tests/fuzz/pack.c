// An exported game's pack, and the models in one.
#include "fuzz/fuzz.h"

#include "runtime/assets/model_file.h"
#include "runtime/base/log.h"
#include "runtime/game/unpack.h"
#include "tools/project/imports/imports.h"

static void add(Pack *pack, PackedKind kind, const char *name, const Stream *stream) {
    vec_push(*pack, (PackEntry){kind, name, stream->written.items, stream->written.count});
}

GBytes *fuzz_pack_seed(void) {
    Stream start = {0}, scene = {0}, map = {0};
    Pack pack = {0};
    packed_start(&start, &(GameStart){*settings, .scene = "main"});
    packed_blueprint(&scene, (Blueprint *)blueprint_of_scene("main", NULL, true));
    const char *text = read_file(source_path("examples/top-down/assets/things.tsx"));
    g_autoptr(GBytes) tiles = g_bytes_new_static(text, strlen(text));
    fuzz_map(tiles);
    packed_map(&map, (TileMapData *)or_die((void *)tile_map_find("assets/input.tmx")));
    add(&pack, PACKED_START, "", &start);
    add(&pack, PACKED_SCENE, "main", &scene);
    add(&pack, PACKED_MAP, "assets/packed.tmx", &map);
    size_t size = 0;
    uint8_t *bytes = pack_write(&pack, &size);
    vec_free(start.written);
    vec_free(scene.written);
    vec_free(map.written);
    vec_free(pack);
    return g_bytes_new_take(bytes, size);
}

// It is sealed afresh, so that the checksum does not hide the reader.
void fuzz_pack(GBytes *input) {
    gsize size = g_bytes_get_size(input);
    g_autofree uint8_t *bytes = g_memdup2(g_bytes_get_data(input, NULL), size);
    Host before = *host;
    host_use(unpack_host());
    GameStart start = {0};
    if (size) {
        pack_seal(bytes, size);
        if (!unpack_open(bytes, size, &start)) {
            g_assert_nonnull(blueprint_of_scene(start.scene, NULL, true));
        }
        unpack_close(&start);
    }
    host_use(before);
    assets_open(fuzz_live->project->folder);
}

GBytes *fuzz_model_seed(void) {
    g_assert_nonnull(asset_model("assets/marker.glb"));
    Imported made =
        imports_load(fuzz_live->project->folder, "assets/marker.glb", LT_ASSET_MODEL, NULL, NULL);
    return g_bytes_new_take(made.bytes, made.size);
}

// Those who use a model check no index, so any that is taken must be safe to pose.
void fuzz_model(GBytes *input) {
    Model *model = model_file_read(g_bytes_get_data(input, NULL), g_bytes_get_size(input));
    for (uint32_t clip = 0; model && clip <= model->clips.count; clip++) {
        Pose pose = {clip, 1, 0.3F, 0.1F, 0.5F};
        const Matrix *nodes = model_pose(model, pose);
        const float *weights = model_weights(model, pose);
        VEC_EACH (model->parts, part) {
            g_autofree ModelVertex *morphed = g_new(ModelVertex, part->vertex_count);
            model_morph(model, part, weights, morphed);
            model_part_bounds(model, part, nodes, weights);
            uint32_t index = model->indices.items[part->first_index + part->index_count - 1];
            model_place_vertex(model, part, &model->vertices.items[index], nodes);
        }
    }
    if (model) {
        model_free(model);
    }
}
