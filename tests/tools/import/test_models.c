// What glTF, OBJ and FBX files become.
#include "support/models.h"
#include "support/picture.h"
#include "support/play.h"
#include "support/process.h"

#define TEXTURED "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}"
#define TEXTURE(uri) "'textures':[{'source':0}],'images':[{'uri':'" uri "'}]"

static const Model *load(const char *path) {
    play_nodes("<node kind='Mesh' model='%s'/>", path);
    const Model *model = asset_model(path);
    assert_non_null(model);
    return model;
}

static const Model *load_gltf(Gltf gltf) {
    static int count;
    const char *name = format("model%d.gltf", ++count);
    gltf_write(play_project(), name, gltf);
    return load(name);
}

static uint32_t hex(LtColor color) {
    return (uint32_t)color.r << 24 | (uint32_t)color.g << 16 | (uint32_t)color.b << 8 | color.a;
}

static const ModelSurface *surface_of(const Model *model, int part) {
    return &model->surfaces.items[model->parts.items[part].surface];
}

// Of the colour map, at a corner.
static void assert_uv(const Model *model, float x, float y, LtVec2 uv) {
    int found = 0;
    VEC_EACH (model->vertices, vertex) {
        if (vertex->position.x == x && vertex->position.y == y) {
            const float(*rows)[3] = surface_of(model, 0)->maps[MAP_COLOR].transform;
            LtVec2 own = vertex->uv;
            LtVec2 mapped = {rows[0][0] * own.x + rows[0][1] * own.y + rows[0][2],
                             rows[1][0] * own.x + rows[1][1] * own.y + rows[1][2]};
            assert_true(lt_vec2_distance(mapped, uv) < 1e-4f);
            found++;
        }
    }
    assert_int_equal(found, 1);
}

TEST(transforms_nest_and_nodes_that_share_a_mesh_share_its_triangles) {
    const Model *model =
        load_gltf((Gltf){.nodes = "{'translation':[10,0,0],'children':[1],'mesh':0},"
                                  "{'rotation':[0,0.7071068,0,0.7071068],'children':[2]},"
                                  "{'matrix':[-2,0,0,0, 0,3,0,0, 0,0,1,0, 0,1,0,1],'mesh':0}"});
    assert_box(model->bounds, {10, 0, 0}, {11, 4, 2});
    assert_int_equal(model->parts.count, 2);
    assert_int_equal(model->indices.count, 6);
    assert_int_equal(model->vertices.count, 4);
    assert_true(model->vertices.items[0].normal.z == 1); // The file has none.
}

TEST(gltf_colours_become_srgb_and_materials_keep_their_modes) {
    const Model *model = load_gltf((Gltf){
        .material = "'pbrMetallicRoughness':{'baseColorFactor':[1,0.5,0,0.5]},'alphaMode':'BLEND',"
                    "'emissiveFactor':[0,0,0.5],'doubleSided':true",
        .attributes = "'COLOR_0':" GLTF_COLORS});
    assert_int_equal(hex(surface_of(model, 0)->color), 0xffbc0080);
    assert_true(surface_of(model, 0)->glow.z == 0.5f);
    assert_int_equal(hex(model->vertices.items->color), 0xbcbcbcff);
    assert_int_equal(surface_of(model, 0)->flags, SURFACE_BLENDS | SURFACE_TWO_SIDED);

    picture_write(play_project(), "dot.png", "r");
    model = load_gltf(
        (Gltf){.material = TEXTURED ",'alphaMode':'MASK','alphaCutoff':0.25,"
                                    "'extensions':{'KHR_materials_unlit':{}}",
               .rest = "'extensionsUsed':['KHR_materials_unlit'],'samplers':[{'magFilter':9728}],"
                       "'textures':[{'source':0,'sampler':0}],'images':[{'uri':'dot.png'}]"});
    assert_int_equal(surface_of(model, 0)->flags, SURFACE_UNLIT);
    assert_true(surface_of(model, 0)->maps[MAP_COLOR].is_sharp);
    assert_true(surface_of(model, 0)->cutoff == 0.25f);

    model = load_gltf((Gltf){.material = "'pbrMetallicRoughness':{'baseColorFactor':[1,1,1,0]}"});
    assert_int_equal(hex(surface_of(model, 0)->color), 0xffffffff); // It is opaque.
}

TEST(a_texture_transform_moves_turns_and_scales_the_uvs) {
    picture_write(play_project(), "dot.png", "r");
    const Model *model = load_gltf(
        (Gltf){.material = "'pbrMetallicRoughness':{'baseColorTexture':{'index':0,'extensions':{"
                           "'KHR_texture_transform':{'offset':[0.1,0.2],'rotation':1.5707963,"
                           "'scale':[2,3]}}}}",
               .rest = "'extensionsUsed':['KHR_texture_transform']," TEXTURE("dot.png")});
    assert_uv(model, 0, 1, lt_vec2(0.1f, 0.2f));
    assert_uv(model, 1, 1, lt_vec2(0.1f, -1.8f));
    assert_uv(model, 0, 0, lt_vec2(3.1f, 0.2f));
}

TEST(names_may_have_spaces_and_any_letter_case) {
    picture_write(play_project(), "my art/old wood.png", "rg");
    gltf_write(play_project(), "my art/big crate.GLTF",
               (Gltf){.material = TEXTURED, .rest = TEXTURE("old%20wood.png")});
    const Model *model = load("my art/big crate.GLTF");
    assert_int_equal(model->images.items[surface_of(model, 0)->maps[MAP_COLOR].image]->width, 2);
    assert_uv(model, 0, 1, lt_vec2(0, 0));
}

TEST(a_missing_texture_or_material_file_warns_and_the_model_loads) {
    const Model *model = load_gltf((Gltf){.material = TEXTURED, .rest = TEXTURE("lost.png")});
    assert_int_equal(surface_of(model, 0)->maps[MAP_COLOR].image, -1);
    assert_contains(play_log(), ".gltf:1:1: warning: it is drawn without its texture 'lost.png'");
    write_file(play_project(), "bare.obj", format("mtllib lost.mtl\n%s", obj_square(1)));
    load("bare.obj");
    assert_contains(play_log(), "bare.obj:1:1: warning: its materials, 'lost.mtl', are missing");
}

TEST(an_animation_moves_its_own_node_though_another_has_the_same_name) {
    const Model *model = load_gltf(
        (Gltf){.nodes = "{'name':'Twin','children':[1],'mesh':0},{'name':'Twin','mesh':0}",
               .rest = "'animations':[{'name':'Rise','samplers':[{'input':" GLTF_TIMES
                       ",'output':" GLTF_RISE "}],"
                       "'channels':[{'sampler':0,'target':{'node':1,'path':'translation'}}]}]"});
    assert_true(model->clips.items->seconds == 2);
    assert_box(model_box_at(model, "rise", 0.5f), {0, 0, 0}, {1, 2, 0});
}

// Triangle i follows joint i, which stands i metres up.
TEST(a_mesh_with_too_many_bones_is_split_and_each_triangle_keeps_its_own) {
    enum { BONES = 2 * MODEL_MAX_BONES + 4, CORNERS = 3 * BONES };
    static struct {
        float corners[CORNERS][3], weights[CORNERS][4];
        uint8_t joints[CORNERS][4];
    } data;
    const char *joints = "1", *nodes = "";
    for (int i = 0; i < CORNERS; i++) {
        int bone = i / 3;
        data.corners[i][0] = (float)(bone + (i % 3 == 1));
        data.corners[i][2] = i % 3 == 2;
        data.weights[i][0] = 1;
        data.joints[i][0] = (uint8_t)bone;
    }
    for (int i = 0; i < BONES; i++) {
        joints = i ? format("%s,%d", joints, i + 1) : joints;
        nodes = format("%s,{'translation':[0,%d,0]}", nodes, i);
    }
    static float identities[BONES][4][4];
    for (int i = 0; i < 4 * BONES; i++) {
        identities[i / 4][i % 4][i % 4] = 1;
    }
    g_autofree char *vertices = g_base64_encode((const guchar *)&data, sizeof data);
    g_autofree char *matrices = g_base64_encode((const guchar *)identities, sizeof identities);
    g_autofree char *json = g_strdup_printf(
        "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],"
        "'nodes':[{'mesh':0,'skin':0,'children':[%s]}%s],"
        "'skins':[{'joints':[%s],'inverseBindMatrices':3}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'WEIGHTS_0':1,'JOINTS_0':2}}]}],"
        "'buffers':[{'uri':'data:application/octet-stream;base64,%s','byteLength':9600},"
        "{'uri':'data:application/octet-stream;base64,%s','byteLength':6400}],"
        "'bufferViews':[{'buffer':0,'byteLength':9600},{'buffer':1,'byteLength':6400}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':300,'type':'VEC3'},"
        "{'bufferView':0,'byteOffset':3600,'componentType':5126,'count':300,'type':'VEC4'},"
        "{'bufferView':0,'byteOffset':8400,'componentType':5121,'count':300,'type':'VEC4'},"
        "{'bufferView':1,'componentType':5126,'count':100,'type':'MAT4'}]}",
        joints, nodes, joints, vertices, matrices);
    write_file(play_project(), "centipede.gltf", g_strdelimit(json, "'", '"'));
    const Model *model = load("centipede.gltf");
    assert_int_equal(model->parts.count, 3);
    assert_int_equal(model->indices.count, CORNERS);
    const Matrix *pose = model_pose(model, (Pose){0});
    VEC_EACH (model->parts, part) {
        for (uint32_t i = 0; i < part->index_count; i += 3) {
            uint32_t at = model->indices.items[part->first_index + i];
            LtVec3 place = model_place_vertex(model, part, &model->vertices.items[at], pose);
            assert_true(fabsf(place.x - place.y) < 1e-3f);
        }
    }
}

TEST(an_obj_takes_its_materials_and_loses_its_points_and_lines) {
    picture_write(play_project(), "textures/bark.png", "rgb");
    write_file(play_project(), "tree.mtl",
               "newmtl bark\nKd 0.5 0.5 0.5\nmap_Kd C:\\Users\\Ann\\bark.png\n"
               "newmtl leaf\nKd 0 0.5 0\nd 0.5\n");
    write_file(play_project(), "tree.OBJ",
               format("mtllib tree.mtl\nusemtl bark\n%susemtl leaf\nf 1 2 3\nv 9 9 9\nl 1 5\np 5\n",
                      obj_square(2)));
    const Model *model = load("tree.OBJ");
    assert_box(model->bounds, {0, 0, 0}, {2, 1, 0});
    assert_int_equal(model->parts.count, 2);
    assert_int_equal(model->images.items[surface_of(model, 0)->maps[MAP_COLOR].image]->width, 3);
    assert_int_equal(hex(surface_of(model, 0)->color), 0xffffffff);
    assert_int_equal(hex(surface_of(model, 1)->color), 0x00800080);
    assert_int_equal(surface_of(model, 1)->flags, SURFACE_BLENDS);
}

// It is in decimetres with z up, and its triangle moves 10 units along x in a second.
TEST(an_fbx_comes_in_metres_with_y_up_and_plain_clip_names) {
    g_autofree char *text = g_strdup(
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
        "GlobalSettings: {\nProperties70: {\n"
        "P: 'UpAxis', 'int', 'Integer', '',2\nP: 'UpAxisSign', 'int', 'Integer', '',1\n"
        "P: 'FrontAxis', 'int', 'Integer', '',1\nP: 'FrontAxisSign', 'int', 'Integer', '',-1\n"
        "P: 'CoordAxis', 'int', 'Integer', '',0\nP: 'CoordAxisSign', 'int', 'Integer', '',1\n"
        "P: 'UnitScaleFactor', 'double', 'Number', '',10\nP: 'TimeMode', 'enum', '', '',11\n}\n}\n"
        "Objects: {\nGeometry: 1, 'Geometry::Sail', 'Mesh' {\n"
        "Vertices: *9 {\na: 0,0,0,10,0,0,0,20,30\n}\nPolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\n"
        "Model: 2, 'Model::Sail', 'Mesh' {\nVersion: 232\n}\n"
        "AnimationStack: 3, 'AnimStack::Armature|Drift', '' {\n}\n"
        "AnimationLayer: 4, 'AnimLayer::Base', '' {\n}\n"
        "AnimationCurveNode: 5, 'AnimCurveNode::T', '' {\n}\n"
        "AnimationCurve: 6, 'AnimCurve::', '' {\nKeyTime: *2 {\na: 0,46186158000\n}\n"
        "KeyValueFloat: *2 {\na: 0,10\n}\n}\n}\n"
        "Connections: {\nC: 'OO',2,0\nC: 'OO',1,2\nC: 'OO',4,3\nC: 'OO',5,4\n"
        "C: 'OP',5,2, 'Lcl Translation'\nC: 'OP',6,5, 'd|X'\n}\n");
    write_file(play_project(), "sail.fbx", g_strdelimit(text, "'", '"'));
    const Model *model = load("sail.fbx");
    assert_box(model->bounds, {0, 0, -2}, {1, 3, 0});
    assert_true(fabsf(lt_model_animation_seconds("sail.fbx", "Drift") - 1) < 1e-3f);
    assert_box(model_box_at(model, "Drift", 0.5f), {0.5f, 0, -2}, {1.5f, 3, 0});
}

TEST(a_texture_is_drawn_the_right_way_up) {
    const char *project = scratch_folder();
    write_file(project, "lathe.toml", "format = 1\nname = \"Test\"\nwindow = [64, 64]\n");
    picture_write(project, "flag.png", "rg/by");
    gltf_write(project, "flag.gltf",
               (Gltf){.material = TEXTURED,
                      .rest = "'samplers':[{'magFilter':9728}],'images':[{'uri':'flag.png'}],"
                              "'textures':[{'source':0,'sampler':0}]"});
    write_file(project, "scenes/main.xml",
               "<scene><node kind='Mesh' model='flag.gltf' unlit='true'/>"
               "<node kind='Camera3D' position='0.5 0.5 1'/></scene>");
    const char *shot = format("%s/shot.png", project);
    assert_succeeds(lathe_in_window("run", project, "--steps", "1", "--screenshot", shot));
    Picture picture = picture_read(shot);
    assert_int_equal(picture_at(picture, 16, 16), 0xff0000);
    assert_int_equal(picture_at(picture, 48, 16), 0x00ff00);
    assert_int_equal(picture_at(picture, 16, 48), 0x0000ff);
}

// The boxes were worked out from the files, with no part of Lathe or Assimp.
TEST(other_peoples_models_have_their_size_pictures_and_poses) {
    static const struct {
        const char *name, *animation;
        uint32_t pictures;
        Box3 box; // A fifth of a second in.
    } samples[] = {
        {"BoxVertexColors.gltf", NULL, 0, {{0.000f, 0.000f, 0.000f}, {1.000f, 1.000f, 1.000f}}},
        {"OrientationTest.glb", NULL, 0, {{-5.331f, -5.331f, -5.331f}, {5.331f, 5.331f, 5.331f}}},
        {"platform.glb", NULL, 1, {{-1.000f, 0.000f, -1.000f}, {1.000f, 0.550f, 1.000f}}},
        {"greenman_hat.glb", NULL, 1, {{-0.902f, -0.751f, -0.736f}, {0.902f, 0.264f, 0.644f}}},
        {"character.glb", NULL, 1, {{-0.600f, 0.000f, -0.324f}, {0.600f, 1.100f, 0.311f}}},
        {"character.glb", "walk", 1, {{-0.580f, 0.029f, -0.345f}, {0.541f, 1.127f, 0.307f}}},
        {"character.glb", "jump", 1, {{-0.601f, 0.018f, -0.401f}, {0.604f, 1.104f, 0.309f}}},
        {"greenman.glb", NULL, 1, {{-1.360f, -0.042f, -0.723f}, {1.360f, 1.990f, 0.726f}}},
        {"greenman.glb", "2_move", 1, {{-1.235f, -0.104f, -0.597f}, {1.296f, 2.029f, 0.972f}}},
        {"greenman.glb", "3_attack", 1, {{-1.311f, -0.051f, -0.751f}, {1.305f, 2.007f, 0.785f}}},
    };
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        g_autofree char *path =
            g_canonicalize_filename(data_path(format("gltf/%s", samples[i].name)), NULL);
        const Model *model = load(path);
        assert_lacks(play_log(), "warning");
        assert_int_equal(model->images.count, samples[i].pictures);
        assert_box(model_box_at(model, samples[i].animation, 0.2f), samples[i].box.min,
                   samples[i].box.max);
    }
}

TEST(a_cubic_spline_plays_through_its_values_and_not_its_tangents) {
    const float numbers[] = {0, 2, 9, 9, 9, 0, 0, 0, 9, 9, 9, 9, 9, 9, 0,
                             4, 0, 9, 9, 9, 0, 0, 0, 1, 0, 0, 0, 1, 0};
    g_autofree char *data = g_base64_encode((const guchar *)numbers, sizeof numbers);
    g_autofree char *text = g_strdup_printf(
        "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':2}}]}],"
        "'buffers':[{'byteLength':116,'uri':'data:application/octet-stream;base64,%s'}],"
        "'bufferViews':[{'buffer':0,'byteLength':116}],'accessors':["
        "{'bufferView':0,'componentType':5126,'count':2,'type':'SCALAR','min':[0],'max':[2]},"
        "{'bufferView':0,'byteOffset':8,'componentType':5126,'count':6,'type':'VEC3'},"
        "{'bufferView':0,'byteOffset':80,'componentType':5126,'count':3,'type':'VEC3'}],"
        "'animations':[{'name':'Rise','samplers':[{'input':0,'output':1,'interpolation':'"
        "CUBICSPLINE'}],"
        "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}]}",
        data);
    write_file(play_project(), "spline.gltf", g_strdelimit(text, "'", '"'));
    assert_box(model_box_at(load("spline.gltf"), "Rise", 1), {0, 2, 0}, {1, 3, 0});
}

TEST(a_skinned_fbx_that_is_away_from_the_origin_stays_there) {
    g_autofree char *text = g_strdup(
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
        "GlobalSettings: {\nProperties70: {\nP: 'UnitScaleFactor', 'double', 'Number', "
        "'',100\n}\n}\n"
        "Objects: {\nGeometry: 1, 'Geometry::Flag', 'Mesh' {\n"
        "Vertices: *9 {\na: 0,0,0,1,0,0,0,1,0\n}\nPolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\n"
        "Model: 2, 'Model::Flag', 'Mesh' {\nVersion: 232\nProperties70: {\n"
        "P: 'Lcl Translation', 'Lcl Translation', '', 'A',5,0,0\n}\n}\n"
        "Model: 3, 'Model::Pole', 'LimbNode' {\nVersion: 232\nProperties70: {\n"
        "P: 'Lcl Translation', 'Lcl Translation', '', 'A',0,3,0\n}\n}\n"
        "Model: 6, 'Model::Rig', 'Null' {\nVersion: 232\nProperties70: {\n"
        "P: 'Lcl Translation', 'Lcl Translation', '', 'A',0,0,7\n}\n}\n"
        "Deformer: 4, 'Deformer::Skin', 'Skin' {\nVersion: 101\n}\n"
        "Deformer: 5, 'SubDeformer::Pole', 'Cluster' {\nVersion: 100\n"
        "Indexes: *3 {\na: 0,1,2\n}\nWeights: *3 {\na: 1,1,1\n}\n"
        "Transform: *16 {\na: 1,0,0,0,0,1,0,0,0,0,1,0,5,-3,0,1\n}\n"
        "TransformLink: *16 {\na: 1,0,0,0,0,1,0,0,0,0,1,0,0,3,7,1\n}\n}\n}\n"
        "Connections: {\nC: 'OO',6,0\nC: 'OO',2,6\nC: 'OO',3,6\nC: 'OO',1,2\nC: 'OO',4,1\nC: "
        "'OO',5,4\nC: 'OO',3,5\n}\n");
    write_file(play_project(), "flag.fbx", g_strdelimit(text, "'", '"'));
    assert_box(model_box_at(load("flag.fbx"), NULL, 0), {5, 0, 7}, {6, 1, 7});
}

#define CLIP(sampler, path)                                                                        \
    "'animations':[{'name':'Go','samplers':[{'input':" GLTF_TIMES "," sampler                      \
    "}],'channels':[{'sampler':0,'target':{'node':0,'path':'" path "'}}]}]"

TEST(step_keys_hold_and_keys_may_be_packed_as_bytes_or_shorts) {
    const Model *model = load_gltf(
        (Gltf){.rest = CLIP("'output':" GLTF_RISE ",'interpolation':'STEP'", "translation")});
    assert_box(model_box_at(model, "Go", 1.9f), {0, 0, 0}, {1, 1, 0});
    assert_box(model_box_at(model, "Go", 2), {0, 4, 0}, {1, 5, 0});
    model = load_gltf((Gltf){.rest = CLIP("'output':" GLTF_TURN_IN_BYTES, "rotation")});
    assert_box(model_box_at(model, "Go", 1), {-1, 0, 0}, {0, 1, 0});
    model = load_gltf((Gltf){.rest = CLIP("'output':" GLTF_TURN_IN_SHORTS, "rotation")});
    assert_box(model_box_at(model, "Go", 1), {-1, 0, 0}, {0, 1, 0});
}

static float morphed_width(const Model *model, const float *weights) {
    ModelVertex vertices[6];
    float width = 0;
    model_morph(model, model->parts.items, weights, vertices);
    for (uint32_t i = 0; i < model->parts.items->vertex_count; i++) {
        width = fmaxf(width, vertices[i].position.x);
    }
    return width;
}

TEST(a_morph_target_has_its_weight_at_rest_and_follows_its_keys) {
    const Model *model = load_gltf((Gltf){.nodes = "{'mesh':0,'weights':[0.5]}",
                                          .primitive = "'targets':[{'POSITION':0}]",
                                          .rest = CLIP("'output':" GLTF_TIMES, "weights")});
    assert_box(model->bounds, {0, 0, 0}, {1.5f, 1.5f, 0});
    assert_float_equal(morphed_width(model, model_weights(model, (Pose){.clip = 1, .time = 2})), 3,
                       1e-3);
}

TEST(a_node_with_instances_is_drawn_at_each) {
    const Model *model =
        load_gltf((Gltf){.nodes = "{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':"
                                  "{'TRANSLATION':" GLTF_RISE "}}}}",
                         .rest = "'extensionsUsed':['EXT_mesh_gpu_instancing']"});
    assert_box(model->bounds, {0, 0, 0}, {1, 5, 0});
    assert_lacks(play_log(), "warning");
}

TEST(what_is_left_out_is_warned_of_by_name) {
    load_gltf((Gltf){.material = "'extensions':{'KHR_materials_sheen':{}}",
                     .rest = "'extensionsUsed':['KHR_materials_sheen']"});
    assert_contains(play_log(), "warning: it is drawn without KHR_materials_sheen");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(transforms_nest_and_nodes_that_share_a_mesh_share_its_triangles),
        cmocka_unit_test(gltf_colours_become_srgb_and_materials_keep_their_modes),
        cmocka_unit_test(a_texture_transform_moves_turns_and_scales_the_uvs),
        cmocka_unit_test(names_may_have_spaces_and_any_letter_case),
        cmocka_unit_test(a_missing_texture_or_material_file_warns_and_the_model_loads),
        cmocka_unit_test(an_animation_moves_its_own_node_though_another_has_the_same_name),
        cmocka_unit_test(a_mesh_with_too_many_bones_is_split_and_each_triangle_keeps_its_own),
        cmocka_unit_test(an_obj_takes_its_materials_and_loses_its_points_and_lines),
        cmocka_unit_test(an_fbx_comes_in_metres_with_y_up_and_plain_clip_names),
        cmocka_unit_test(a_texture_is_drawn_the_right_way_up),
        cmocka_unit_test(other_peoples_models_have_their_size_pictures_and_poses),
        cmocka_unit_test(a_cubic_spline_plays_through_its_values_and_not_its_tangents),
        cmocka_unit_test(a_skinned_fbx_that_is_away_from_the_origin_stays_there),
        cmocka_unit_test(step_keys_hold_and_keys_may_be_packed_as_bytes_or_shorts),
        cmocka_unit_test(a_morph_target_has_its_weight_at_rest_and_follows_its_keys),
        cmocka_unit_test(a_node_with_instances_is_drawn_at_each),
        cmocka_unit_test(what_is_left_out_is_warned_of_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
