// What the parts that read glTF share. An index that a file gives is checked by `at`, which throws.
#pragma once

#include "tools/import/model/model_import.h"

#include <map>
#include <string>
#include <tiny_gltf.h>
#include <vector>

struct Gltf {
    Import *import;
    tinygltf::Model file;
    std::map<int, uint32_t> nodes; // The model's for each of the file's that is in its scene.
    std::map<int, uint32_t> first_weights; // For each of those whose mesh has morph targets.
    std::map<int, uint32_t> surfaces;      // By material.
    std::map<int, int32_t> pictures;       // By image.
};

// An accessor's items, as floats.
struct Numbers {
    std::vector<float> values;
    size_t width = 1; // Of an item.

    size_t count() const {
        return values.size() / width;
    }

    float at(size_t item, size_t part, float otherwise = 0) const {
        return part < width ? values.at(item * width + part) : otherwise;
    }

    LtVec3 vector(size_t item) const {
        return {at(item, 0), at(item, 1), at(item, 2)};
    }
};

// gltf_accessors.cpp
Numbers gltf_numbers(const Gltf &gltf, int accessor);
std::vector<uint32_t> gltf_indices(const Gltf &gltf, int accessor);
const uint8_t *gltf_view_bytes(const Gltf &gltf, int view, size_t offset, size_t size);

// Each gives a null value, or `otherwise`, where there is no such thing.
const tinygltf::Value &gltf_member(const tinygltf::Value &object, const char *name);
const tinygltf::Value &gltf_extension(const tinygltf::ExtensionMap &extensions, const char *name);
double gltf_number(const tinygltf::Value &value, double otherwise);
double gltf_item(const tinygltf::Value &list, int index, double otherwise);

// A primitive's data, by the names of its attributes.
struct Geometry {
    std::map<std::string, Numbers> attributes;
    std::vector<uint32_t> indices;
    bool has_indices = false;
};

void gltf_decode_draco(const Gltf &gltf, const tinygltf::Value &extension, Geometry &geometry);

// gltf_surfaces.cpp. glTF's colours are amounts of light.
uint32_t gltf_surface(Gltf &gltf, int material);
LtColor gltf_color(double red, double green, double blue, double alpha);

void gltf_add_meshes(Gltf &gltf);      // gltf_meshes.cpp
void gltf_add_clips(const Gltf &gltf); // gltf_clips.cpp
