// Primitives, with their skins, morph targets and instances.
#include "tools/import/model/gltf.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <list>
#include <numeric>

using tinygltf::Primitive;
using tinygltf::Value;

static Geometry geometry_of(const Gltf &gltf, const Primitive &primitive) {
    Geometry geometry;
    const Value &draco = gltf_extension(primitive.extensions, "KHR_draco_mesh_compression");
    int indices = primitive.extras.IsInt() && primitive.indices < 0
                      ? primitive.extras.GetNumberAsInt()
                      : primitive.indices; // See gltf.cpp.
    if (draco.IsObject()) {
        gltf_decode_draco(gltf, draco, geometry);
    } else if (indices >= 0) {
        geometry.has_indices = true;
        geometry.indices = gltf_indices(gltf, indices);
    }
    for (const auto &[name, accessor] : primitive.attributes) {
        if (!geometry.attributes.count(name) && name[0] != '_') {
            geometry.attributes[name] = gltf_numbers(gltf, accessor);
        }
    }
    return geometry;
}

static const Numbers *attribute(const Geometry &geometry, const std::string &name) {
    auto found = geometry.attributes.find(name);
    return found == geometry.attributes.end() ? nullptr : &found->second;
}

static std::vector<uint32_t> triangles_of(const Geometry &geometry, int mode, size_t vertex_count) {
    std::vector<uint32_t> given = geometry.indices, triangles;
    if (!geometry.has_indices) {
        given.resize(vertex_count);
        std::iota(given.begin(), given.end(), 0);
    }
    bool is_strip = mode == TINYGLTF_MODE_TRIANGLE_STRIP,
         is_fan = mode == TINYGLTF_MODE_TRIANGLE_FAN;
    for (size_t i = 0; i + 2 < given.size(); i += is_strip || is_fan ? 1 : 3) {
        size_t turn = is_strip ? i % 2 : 0;
        const uint32_t corners[] = {given[is_fan ? 0 : i], given[i + 1 + turn],
                                    given[i + 2 - turn]};
        if (*std::max_element(corners, corners + 3) < vertex_count) {
            triangles.insert(triangles.end(), corners, corners + 3);
        }
    }
    return triangles;
}

// What its surface does not read is left out, and takes no room in the file.
static std::vector<ModelVertex> vertices_of(const Geometry &geometry, const ModelSurface &surface) {
    bool reads_second =
        std::any_of(surface.maps, surface.maps + MAP_COUNT, [](auto &map) { return map.uv_set; });
    const Numbers &positions = geometry.attributes.at("POSITION");
    const Numbers *normals = attribute(geometry, "NORMAL"),
                  *colors = attribute(geometry, "COLOR_0");
    const Numbers *uvs = attribute(geometry, "TEXCOORD_0");
    const Numbers *second_uvs = reads_second ? attribute(geometry, "TEXCOORD_1") : nullptr;
    const Numbers *tangents =
        normals && surface.maps[MAP_NORMAL].image >= 0 ? attribute(geometry, "TANGENT") : nullptr;
    std::vector<ModelVertex> vertices(positions.count());
    for (size_t i = 0; i < vertices.size(); i++) {
        ModelVertex &vertex = vertices[i];
        vertex.position = positions.vector(i);
        vertex.normal = normals ? normals->vector(i) : LtVec3{};
        vertex.uv = uvs ? lt_xy(uvs->vector(i)) : LtVec2{};
        vertex.second_uv = second_uvs ? lt_xy(second_uvs->vector(i)) : LtVec2{};
        vertex.color = colors ? gltf_color(colors->at(i, 0), colors->at(i, 1), colors->at(i, 2),
                                           colors->at(i, 3, 1))
                              : LtColor{255, 255, 255, 255};
        for (size_t k = 0; tangents && k < 4; k++) {
            vertex.tangent[k] = static_cast<int8_t>(
                std::lround(127 * std::fmax(std::fmin(tangents->at(i, k, 1), 1), -1)));
        }
    }
    return vertices;
}

static std::vector<ModelBone> bones_of(const Gltf &gltf, const tinygltf::Skin &skin) {
    Numbers inverses =
        skin.inverseBindMatrices >= 0 ? gltf_numbers(gltf, skin.inverseBindMatrices) : Numbers();
    std::vector<ModelBone> bones(skin.joints.size());
    for (size_t i = 0; i < bones.size(); i++) {
        auto node = gltf.nodes.find(skin.joints[i]);
        bones[i].node = node == gltf.nodes.end() ? 0 : node->second;
        for (size_t k = 0; k < 16; k++) {
            float of_identity = k % 5 == 0;
            bones[i].from_vertex.at[k / 4][k % 4] =
                inverses.count() ? inverses.at(i, k, of_identity) : of_identity;
        }
    }
    return bones;
}

static std::vector<Pull> pulls_of(const Geometry &geometry, size_t vertex_count,
                                  size_t bone_count) {
    std::vector<Pull> pulls;
    for (int set = 0;; set++) {
        const Numbers *joints = attribute(geometry, "JOINTS_" + std::to_string(set));
        const Numbers *weights = attribute(geometry, "WEIGHTS_" + std::to_string(set));
        if (!joints || !weights) {
            return pulls;
        }
        if (set == 1) {
            report_warning("JOINTS_1 lets more than four bones pull a vertex, and only the four "
                           "strongest do; export it with four");
        }
        pulls.resize(vertex_count);
        for (size_t i = 0; i < 4 * vertex_count; i++) {
            float joint = joints->at(i / 4, i % 4);
            if (joint >= 0 && joint < static_cast<float>(bone_count)) {
                pull_add(&pulls[i / 4], static_cast<uint32_t>(joint), weights->at(i / 4, i % 4));
            }
        }
    }
}

// `kept` holds what the morphs point at.
static std::vector<SourceMorph> morphs_of(const Gltf &gltf, const Primitive &primitive,
                                          uint32_t first_weight, size_t vertex_count,
                                          std::list<std::vector<LtVec3>> &kept) {
    std::vector<SourceMorph> morphs;
    for (const auto &target : primitive.targets) {
        SourceMorph morph = {nullptr, nullptr, first_weight + static_cast<uint32_t>(morphs.size())};
        for (const auto &[name, accessor] : target) {
            if (name != "POSITION" && name != "NORMAL") {
                if (name != "TANGENT") { // A tangent is straightened by its normal as it is drawn.
                    report_warning("its morph targets change %s, which is left out; morph only "
                                   "positions and normals",
                                   name.c_str());
                }
                continue;
            }
            Numbers deltas = gltf_numbers(gltf, accessor);
            kept.emplace_back(vertex_count);
            for (size_t i = 0; i < vertex_count; i++) {
                kept.back()[i] = deltas.vector(i);
            }
            (name == "POSITION" ? morph.positions : morph.normals) = kept.back().data();
        }
        morphs.push_back(morph);
    }
    return morphs;
}

static void add_primitive(Gltf &gltf, const Primitive &primitive, int index, uint32_t model_node) {
    const tinygltf::Node &node = gltf.file.nodes.at(index);
    if (primitive.mode < TINYGLTF_MODE_TRIANGLES) {
        report_warning("its %s are left out; make them triangles",
                       primitive.mode == TINYGLTF_MODE_POINTS ? "points" : "lines");
        return;
    }
    Geometry geometry = geometry_of(gltf, primitive);
    if (!attribute(geometry, "POSITION")) {
        return;
    }
    uint32_t surface = gltf_surface(gltf, primitive.material);
    std::vector<ModelVertex> vertices =
        vertices_of(geometry, gltf.import->model->surfaces.items[surface]);
    std::vector<uint32_t> triangles = triangles_of(geometry, primitive.mode, vertices.size());
    std::vector<ModelBone> bones =
        node.skin >= 0 ? bones_of(gltf, gltf.file.skins.at(node.skin)) : std::vector<ModelBone>();
    std::vector<Pull> pulls =
        bones.empty() ? std::vector<Pull>() : pulls_of(geometry, vertices.size(), bones.size());
    std::list<std::vector<LtVec3>> kept;
    std::vector<SourceMorph> morphs =
        morphs_of(gltf, primitive, primitive.targets.empty() ? 0 : gltf.first_weights.at(index),
                  vertices.size(), kept);
    SourceMesh mesh = {vertices.data(),
                       triangles.data(),
                       pulls.empty() ? nullptr : pulls.data(),
                       bones.data(),
                       morphs.data(),
                       static_cast<uint32_t>(vertices.size()),
                       static_cast<uint32_t>(triangles.size()),
                       static_cast<uint32_t>(bones.size()),
                       static_cast<uint32_t>(morphs.size()),
                       model_node,
                       surface};
    import_add_mesh(gltf.import, &mesh);
}

// A target with no name goes by its number, from 0. Gives whether the mesh has any.
static bool add_weights(Gltf &gltf, int index) {
    const tinygltf::Node &node = gltf.file.nodes.at(index);
    const tinygltf::Mesh &mesh = gltf.file.meshes.at(node.mesh);
    const std::vector<double> &rests = node.weights.empty() ? mesh.weights : node.weights;
    const Value &names = gltf_member(mesh.extras, "targetNames");
    size_t count = 0;
    for (const Primitive &primitive : mesh.primitives) {
        count = std::max(count, primitive.targets.size());
    }
    for (size_t i = 0; i < count; i++) {
        bool is_named = i < names.ArrayLen() && names.Get(static_cast<int>(i)).IsString();
        std::string name =
            is_named ? names.Get(static_cast<int>(i)).Get<std::string>() : std::to_string(i);
        gltf.first_weights.emplace(
            index, import_add_weight(gltf.import, name.c_str(),
                                     i < rests.size() ? static_cast<float>(rests[i]) : 0));
    }
    return count > 0;
}

// The model's nodes that carry its mesh: its own, or one for each instance.
static std::vector<uint32_t> carriers_of(const Gltf &gltf, const tinygltf::Node &node,
                                         uint32_t own) {
    const Value &given =
        gltf_member(gltf_extension(node.extensions, "EXT_mesh_gpu_instancing"), "attributes");
    Numbers parts[3];
    size_t count = 0;
    for (int i = 0; i < 3; i++) {
        static const char *const names[] = {"TRANSLATION", "ROTATION", "SCALE"};
        if (given.Has(names[i])) {
            parts[i] = gltf_numbers(gltf, given.Get(names[i]).GetNumberAsInt());
            count = parts[i].count();
        }
    }
    std::vector<uint32_t> carriers;
    for (size_t i = 0; i < count; i++) {
        const Numbers &turns = parts[1];
        ModelTransform place = {parts[0].count() ? parts[0].vector(i) : LtVec3{},
                                turns.count() ? Quaternion{turns.at(i, 0), turns.at(i, 1),
                                                           turns.at(i, 2), turns.at(i, 3)}
                                              : Quaternion{0, 0, 0, 1},
                                parts[2].count() ? parts[2].vector(i) : LtVec3{1, 1, 1}};
        carriers.push_back(import_add_node(gltf.import, static_cast<int32_t>(own), place));
    }
    return count ? carriers : std::vector<uint32_t>{own};
}

// The nodes that carry one mesh share its triangles, unless it has bones or morph targets.
void gltf_add_meshes(Gltf &gltf) {
    const Model *model = gltf.import->model;
    std::map<int, std::pair<uint32_t, uint32_t>> shared; // By mesh, its first part and their end.
    for (const auto &[index, own] : gltf.nodes) {
        const tinygltf::Node &node = gltf.file.nodes[index];
        if (node.mesh < 0) {
            continue;
        }
        bool is_plain = !add_weights(gltf, index) && node.skin < 0;
        bool has_parts = is_plain && shared.count(node.mesh);
        std::pair<uint32_t, uint32_t> parts =
            has_parts ? shared[node.mesh] : std::make_pair(model->parts.count, 0U);
        for (uint32_t carrier : carriers_of(gltf, node, own)) {
            for (uint32_t i = parts.first; has_parts && i < parts.second; i++) {
                ModelPart part = model->parts.items[i];
                part.node = carrier;
                import_add_part(gltf.import, part);
            }
            for (size_t i = 0; !has_parts && i < gltf.file.meshes[node.mesh].primitives.size();
                 i++) {
                add_primitive(gltf, gltf.file.meshes[node.mesh].primitives[i], index, carrier);
                parts.second = model->parts.count;
            }
            has_parts = true;
        }
        if (is_plain) {
            shared[node.mesh] = parts;
        }
    }
}
