// KHR_draco_mesh_compression, which Debian's tinygltf is built without.
#include "tools/import/model/gltf.h"

#include <draco/compression/decode.h>

void gltf_decode_draco(const Gltf &gltf, const tinygltf::Value &extension, Geometry &geometry) {
    int view = static_cast<int>(gltf_number(gltf_member(extension, "bufferView"), -1));
    size_t size = gltf.file.bufferViews.at(view).byteLength;
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(gltf_view_bytes(gltf, view, 0, size)), size);
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) {
        report_fault("holds a Draco mesh that is damaged; export it again");
    }
    const draco::Mesh &mesh = *decoded.value();
    geometry.has_indices = true;
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        for (draco::PointIndex corner : mesh.face(face)) {
            geometry.indices.push_back(corner.value());
        }
    }
    const tinygltf::Value &ids = gltf_member(extension, "attributes");
    for (const std::string &name : ids.Keys()) {
        const draco::PointAttribute *attribute =
            mesh.GetAttributeByUniqueId(static_cast<uint32_t>(ids.Get(name).GetNumberAsInt()));
        if (!attribute || !attribute->num_components()) {
            continue;
        }
        // Draco may not know that whole numbers stand for shares, but only joints never do.
        draco::DataType type = attribute->data_type();
        bool is_share = !attribute->normalized() &&
                        (name.rfind("COLOR", 0) == 0 || name.rfind("WEIGHTS", 0) == 0);
        float unit = !is_share                  ? 1.0f
                     : type == draco::DT_UINT8  ? 255.0f
                     : type == draco::DT_UINT16 ? 65535.0f
                                                : 1.0f;
        Numbers numbers;
        numbers.width = attribute->num_components();
        numbers.values.resize(mesh.num_points() * numbers.width);
        for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
            attribute->ConvertValue(attribute->mapped_index(point),
                                    &numbers.values[point.value() * numbers.width]);
        }
        for (float &value : numbers.values) {
            value /= unit;
        }
        geometry.attributes[name] = std::move(numbers);
    }
}
