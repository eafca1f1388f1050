#include "tools/import/model/gltf.h"

#include <algorithm>
#include <cstring>
#include <stdexcept>

using tinygltf::Value;

static const Value nothing;

const Value &gltf_member(const Value &object, const char *name) {
    return object.Has(name) ? object.Get(name) : nothing;
}

const Value &gltf_extension(const tinygltf::ExtensionMap &extensions, const char *name) {
    auto found = extensions.find(name);
    return found == extensions.end() ? nothing : found->second;
}

double gltf_number(const Value &value, double otherwise) {
    return value.IsNumber() ? value.GetNumberAsDouble() : otherwise;
}

double gltf_item(const Value &list, int index, double otherwise) {
    return list.IsArray() ? gltf_number(list.Get(index), otherwise) : otherwise;
}

const uint8_t *gltf_view_bytes(const Gltf &gltf, int view, size_t offset, size_t size) {
    const tinygltf::BufferView &within = gltf.file.bufferViews.at(view);
    const std::vector<unsigned char> &bytes = gltf.file.buffers.at(within.buffer).data;
    if (within.byteOffset > bytes.size() || offset > bytes.size() - within.byteOffset ||
        size > bytes.size() - within.byteOffset - offset) {
        throw std::out_of_range("a view");
    }
    return bytes.data() + within.byteOffset + offset;
}

template <typename Type> static double load(const uint8_t *at, bool is_normalized) {
    Type value;
    std::memcpy(&value, at, sizeof value);
    return is_normalized
               ? std::max(static_cast<double>(value) / std::numeric_limits<Type>::max(), -1.0)
               : value;
}

static double component_at(const uint8_t *at, int type, bool is_normalized) {
    switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
        return load<int8_t>(at, is_normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return load<uint8_t>(at, is_normalized);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
        return load<int16_t>(at, is_normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return load<uint16_t>(at, is_normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        return load<uint32_t>(at, is_normalized);
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
        return load<float>(at, false);
    default:
        throw std::out_of_range("a type");
    }
}

// A sparse accessor replaces some items of a plain one, or of one that is all zero.
template <typename Type>
static std::vector<Type> read(const Gltf &gltf, const tinygltf::Accessor &accessor) {
    size_t width = tinygltf::GetNumComponentsInType(accessor.type);
    size_t size = tinygltf::GetComponentSizeInBytes(accessor.componentType), item = width * size;
    if (width > 16 || size > 4 || accessor.count > ASSET_MAX_BYTES / width) {
        throw std::out_of_range("a size");
    }
    std::vector<Type> values(accessor.count * width);
    auto take = [&](size_t index, const uint8_t *from) {
        for (size_t i = 0; i < width; i++) {
            values.at(index * width + i) = static_cast<Type>(
                component_at(from + i * size, accessor.componentType, accessor.normalized));
        }
    };
    if (accessor.bufferView >= 0 && accessor.count) {
        size_t stride = std::max(gltf.file.bufferViews.at(accessor.bufferView).byteStride, item);
        const uint8_t *bytes = gltf_view_bytes(gltf, accessor.bufferView, accessor.byteOffset,
                                               (accessor.count - 1) * stride + item);
        for (size_t i = 0; i < accessor.count; i++) {
            take(i, bytes + i * stride);
        }
    }
    const auto &sparse = accessor.sparse;
    for (int i = 0; sparse.isSparse && i < sparse.count; i++) {
        size_t index_size = tinygltf::GetComponentSizeInBytes(sparse.indices.componentType);
        const uint8_t *index =
            gltf_view_bytes(gltf, sparse.indices.bufferView,
                            sparse.indices.byteOffset + i * index_size, index_size);
        take(
            static_cast<size_t>(std::abs(component_at(index, sparse.indices.componentType, false))),
            gltf_view_bytes(gltf, sparse.values.bufferView, sparse.values.byteOffset + i * item,
                            item));
    }
    return values;
}

Numbers gltf_numbers(const Gltf &gltf, int accessor) {
    const tinygltf::Accessor &from = gltf.file.accessors.at(accessor);
    return {read<float>(gltf, from),
            static_cast<size_t>(tinygltf::GetNumComponentsInType(from.type))};
}

std::vector<uint32_t> gltf_indices(const Gltf &gltf, int accessor) {
    return read<uint32_t>(gltf, gltf.file.accessors.at(accessor));
}
