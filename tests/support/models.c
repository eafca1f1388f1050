#include "support/models.h"

static const char *or_else(const char *text, const char *otherwise) {
    return text ? text : otherwise;
}

static const char *accessor(int first_float, int count, const char *type) {
    return format("{'bufferView':0,'byteOffset':%d,'componentType':5126,'count':%d,'type':'%s'}",
                  first_float * 4, count, type);
}

void gltf_write(const char *folder, const char *name, Gltf gltf) {
    static const struct {
        float corners[6][3], uvs[6][2], colors[6][3], times[2], rise[2][3];
        int8_t bytes[2][4];
        int16_t shorts[2][4];
    } data = {{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 0, 0}, {1, 1, 0}, {0, 1, 0}},
              {{0, 1}, {1, 1}, {1, 0}, {0, 1}, {1, 0}, {0, 0}},
              {{.5f, .5f, .5f},
               {.5f, .5f, .5f},
               {.5f, .5f, .5f},
               {.5f, .5f, .5f},
               {.5f, .5f, .5f},
               {.5f, .5f, .5f}},
              {0, 2},
              {{0, 0, 0}, {0, 4, 0}},
              {{0, 0, 0, 127}, {0, 0, 127, 0}},
              {{0, 0, 0, 32767}, {0, 0, 32767, 0}}};
    const char *buffer = write_file(folder, format("%s.bin", name), "");
    assert_true(g_file_set_contents_full(buffer, (const char *)&data, sizeof data, 0, 0666, NULL));
    g_autofree char *base = g_path_get_basename(buffer);
    g_autofree char *uri = g_uri_escape_string(base, NULL, FALSE);
    g_autofree char *json = g_strdup_printf(
        "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],'nodes':[%s],"
        "'meshes':[{'primitives':[{'material':0,'attributes':{'POSITION':0,'TEXCOORD_0':1%s}%s}]}],"
        "'materials':[{%s}],'buffers':[{'uri':'%s','byteLength':%zu}],"
        "'bufferViews':[{'buffer':0,'byteLength':%zu}],'accessors':[%s,%s,%s,%s,%s,"
        "{'bufferView':0,'byteOffset':224,'componentType':5120,'normalized':true,'count':2,'type':'"
        "VEC4'},"
        "{'bufferView':0,'byteOffset':232,'componentType':5122,'normalized':true,'count':2,'type':'"
        "VEC4'}]%s}",
        or_else(gltf.nodes, "{'mesh':0}"), gltf.attributes ? format(",%s", gltf.attributes) : "",
        gltf.primitive ? format(",%s", gltf.primitive) : "", or_else(gltf.material, ""), uri,
        sizeof data, sizeof data, accessor(0, 6, "VEC3"), accessor(18, 6, "VEC2"),
        accessor(30, 6, "VEC3"), accessor(48, 2, "SCALAR"), accessor(50, 2, "VEC3"),
        gltf.rest ? format(",%s", gltf.rest) : "");
    write_file(folder, name, g_strdelimit(json, "'", '"'));
}

const char *obj_square(int wide) {
    return format("v 0 0 0\nv %d 0 0\nv %d 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
                  "f 1/1 2/2 3/3 4/4\n",
                  wide, wide);
}

Box3 model_box_at(const Model *model, const char *animation, float time) {
    int clip = model_clip_named(model, animation);
    assert_true(clip >= 0 || !animation);
    const Matrix *nodes = model_pose(model, (Pose){.clip = (uint32_t)(clip + 1), .time = time});
    Box3 box = BOX3_EMPTY;
    VEC_EACH (model->parts, part) {
        for (uint32_t i = 0; i < part->index_count; i++) {
            uint32_t at = model->indices.items[part->first_index + i];
            box =
                box3_with(box, model_place_vertex(model, part, &model->vertices.items[at], nodes));
        }
    }
    return box;
}

void check_box(Box3 box, Box3 wanted, const char *file, int line) {
    if (!(lt_vec3_distance(box.min, wanted.min) + lt_vec3_distance(box.max, wanted.max) < 0.02f)) {
        print_error("the box is {%.3f, %.3f, %.3f}, {%.3f, %.3f, %.3f}\n", box.min.x, box.min.y,
                    box.min.z, box.max.x, box.max.y, box.max.z);
        _fail(file, line);
    }
}
