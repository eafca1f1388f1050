// Loading a glTF file, what it asks for that is left out, and its tree of nodes.
#include "tools/import/model/gltf.h"

#include <algorithm>
#include <cstring>
#include <set>
#include <stdexcept>

static std::map<std::string, size_t>
    buffer_sizes; // Of those whose files are longer, as they may be.

// tinygltf reads a + in a URI as a space.
static GBytes *content_of(const std::string &path) {
    std::string with_pluses = path;
    std::replace(with_pluses.begin(), with_pluses.end(), ' ', '+');
    GBytes *content =
        path.find("data:") == std::string::npos ? source_read_any_spelling(path.c_str()) : nullptr;
    return content || with_pluses == path ? content : source_read_any_spelling(with_pluses.c_str());
}

static bool file_exists(const std::string &path, void *) {
    return content_of(path) && g_bytes_get_size(content_of(path));
}

static std::string same_path(const std::string &path, void *) {
    return path;
}

static bool read_file(std::vector<unsigned char> *into, std::string *, const std::string &path,
                      void *) {
    gsize size = 0;
    const auto *bytes =
        static_cast<const unsigned char *>(g_bytes_get_data(content_of(path), &size));
    into->assign(bytes,
                 bytes + (buffer_sizes.count(path) ? std::min(size, buffer_sizes[path]) : size));
    return true;
}

static bool keep_encoded(tinygltf::Image *image, int, std::string *, std::string *, int, int,
                         const unsigned char *bytes, int size, void *) {
    image->image.assign(bytes, bytes + size);
    return true;
}

// tinygltf refuses indices that lie in no buffer, as Draco's do. Under another key of the same
// length it passes their accessor's number on, unread.
static void hide_indices(std::string &file, size_t json_end) {
    static const char key[] = "\"indices\"";
    for (size_t at = 0; (at = file.find(key, at)) < json_end; at++) {
        size_t value = file.find_first_not_of(" \t\r\n:", at + std::strlen(key));
        if (value < json_end && g_ascii_isdigit(file[value])) {
            file.replace(at, std::strlen(key), "\"extras\" ");
        }
    }
}

// Gives where its JSON ends.
static size_t check_whole(const std::string &file, bool is_binary) {
    uint32_t head[4] = {0, 2, UINT32_MAX, 0}; // Its mark, version and size, and its JSON's size.
    if (!is_binary) {
        return file.size();
    }
    if (file.size() >= sizeof head) {
        std::memcpy(head, file.data(), sizeof head);
    }
    if (head[1] != 2) {
        report_fault(head[1] == 1 ? "is glTF 1, and only 2 is read; export it again"
                                  : "is not a whole glTF model; export it again");
    }
    if (file.size() < head[2]) {
        report_fault("is cut short after %zu bytes; copy or export it again", file.size());
    }
    return std::min(file.size(), sizeof head + 4 + head[3]);
}

[[noreturn]] static void refuse(const std::string &file, std::string reason) {
    for (const char *needed : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
        if (file.find(needed) != std::string::npos) {
            report_fault("needs %s, which is not supported; export it again without that", needed);
        }
    }
    if (source_missing(".bin")) {
        report_fault("needs '%s', which is missing; add the file, or export the model as .glb",
                     source_missing(".bin"));
    }
    report_fault("is not a whole glTF model (%.200s); export it again", g_strstrip(reason.data()));
}

// Gives true if the complaint was of a buffer's file that is longer than it need be.
static bool note_longer_buffer(const std::string &complaint) {
    g_auto(GStrv) parts =
        g_regex_split_simple("File size mismatch : (.*), requestedBytes (\\d+)", complaint.c_str(),
                             G_REGEX_RAW, static_cast<GRegexMatchFlags>(0));
    return g_strv_length(parts) > 2 &&
           buffer_sizes.emplace(parts[1], g_ascii_strtoull(parts[2], nullptr, 10)).second;
}

static void load(Gltf &gltf, GBytes *content) {
    std::string file(static_cast<const char *>(g_bytes_get_data(content, nullptr)),
                     g_bytes_get_size(content));
    bool is_binary = file.compare(0, 4, "glTF", std::min<size_t>(file.size(), 4)) == 0;
    size_t json_end = check_whole(file, is_binary);
    if (file.find("KHR_draco_mesh_compression") < json_end) {
        hide_indices(file, json_end);
    }
    g_autofree char *folder = g_path_get_dirname(gltf.import->path);
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks({file_exists, same_path, read_file, nullptr, nullptr});
    loader.SetImageLoader(keep_encoded, nullptr);
    auto size = static_cast<unsigned>(file.size());
    for (bool ok = false; !ok;) {
        std::string errors, warnings;
        ok = is_binary
                 ? loader.LoadBinaryFromMemory(&gltf.file, &errors, &warnings,
                                               reinterpret_cast<const unsigned char *>(file.data()),
                                               size, folder)
                 : loader.LoadASCIIFromString(&gltf.file, &errors, &warnings, file.data(), size,
                                              folder);
        if (!ok && !note_longer_buffer(errors)) {
            refuse(file.substr(0, json_end), errors);
        }
    }
    if (gltf.file.asset.version.rfind("2.", 0) != 0) {
        report_fault("is glTF %.20s, and only 2 is read; export it again",
                     gltf.file.asset.version.c_str());
    }
}

static void warn_of_what_is_left_out(const tinygltf::Model &file) {
    static const std::set<std::string> known = {"EXT_mesh_gpu_instancing",
                                                "EXT_texture_webp",
                                                "KHR_draco_mesh_compression",
                                                "KHR_materials_emissive_strength",
                                                "KHR_materials_unlit",
                                                "KHR_mesh_quantization",
                                                "KHR_texture_transform",
                                                "KHR_xmp",
                                                "KHR_xmp_json_ld"};
    std::set<std::string> used(file.extensionsUsed.begin(), file.extensionsUsed.end());
    used.insert(file.extensionsRequired.begin(), file.extensionsRequired.end());
    for (const tinygltf::Material &material : file.materials) { // A file may not own up to them.
        for (const auto &extension : material.extensions) {
            used.insert(extension.first);
        }
    }
    for (const std::string &name : used) {
        if (!known.count(name)) {
            report_warning(
                "it is drawn without %.80s, which is not supported; export it without that",
                name.c_str());
        }
    }
    if (!file.cameras.empty()) {
        report_warning("its cameras are left out; export it without them, and use a Camera3D");
    }
}

static float part_of(const std::vector<double> &parts, size_t index, float otherwise) {
    return index < parts.size() ? static_cast<float>(parts[index]) : otherwise;
}

static ModelTransform place_of(const tinygltf::Node &node) {
    const std::vector<double> &at = node.translation, &turn = node.rotation, &scale = node.scale;
    ModelTransform place = {
        {part_of(at, 0, 0), part_of(at, 1, 0), part_of(at, 2, 0)},
        {part_of(turn, 0, 0), part_of(turn, 1, 0), part_of(turn, 2, 0), part_of(turn, 3, 1)},
        {part_of(scale, 0, 1), part_of(scale, 1, 1), part_of(scale, 2, 1)}};
    if (node.matrix.size() == 16) {
        Matrix matrix;
        for (size_t i = 0; i < 16; i++) {
            matrix.at[i / 4][i % 4] = part_of(node.matrix, i, 0);
        }
        matrix_decompose(&matrix, &place.position, &place.rotation, &place.scale);
    }
    return place;
}

// With no scene, they are all that are nobody's child.
static std::vector<int> roots_of(const tinygltf::Model &file) {
    if (!file.scenes.empty()) {
        return file.scenes.at(std::max(file.defaultScene, 0)).nodes;
    }
    std::set<int> children;
    std::vector<int> roots;
    for (const tinygltf::Node &node : file.nodes) {
        children.insert(node.children.begin(), node.children.end());
    }
    for (int i = 0; i < static_cast<int>(file.nodes.size()); i++) {
        if (!children.count(i)) {
            roots.push_back(i);
        }
    }
    return roots;
}

static void add_nodes(Gltf &gltf) {
    std::vector<std::pair<int, uint32_t>> waiting; // Each with its parent in the model.
    uint32_t top = import_add_node(gltf.import, -1, place_of({}));
    for (int root : roots_of(gltf.file)) {
        waiting.emplace_back(root, top);
    }
    for (size_t i = 0; i < waiting.size(); i++) {
        auto [index, parent] = waiting[i];
        const tinygltf::Node &node = gltf.file.nodes.at(index);
        if (gltf.nodes.count(index)) {
            report_fault("has its node %d in two places, or inside itself; export it again", index);
        }
        gltf.nodes[index] =
            import_add_node(gltf.import, static_cast<int32_t>(parent), place_of(node));
        for (int child : node.children) {
            waiting.emplace_back(child, gltf.nodes[index]);
        }
    }
}

void import_gltf(Import *import, GBytes *content) {
    Gltf gltf;
    gltf.import = import;
    try {
        load(gltf, content);
        warn_of_what_is_left_out(gltf.file);
        add_nodes(gltf);
        gltf_add_meshes(gltf);
        gltf_add_clips(gltf);
    } catch (const std::bad_alloc &) {
        report_fault("needs more than %d GiB to import; export it again with less in it",
                     IMPORT_MEMORY_GIB);
    } catch (const std::exception &) {
        report_fault(
            "is not a whole glTF model (it names data that it does not hold); export it again");
    }
}
