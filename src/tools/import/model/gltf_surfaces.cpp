// Materials and their textures.
#include "tools/import/model/gltf.h"

#include <algorithm>
#include <cmath>

using tinygltf::Value;

static uint8_t to_byte(double share) {
    return share > 0 ? static_cast<uint8_t>(std::lround(std::min(share, 1.0) * 255)) : 0;
}

static uint8_t to_srgb(double light) {
    return to_byte(light <= 0.0031308 ? light * 12.92 : 1.055 * std::pow(light, 1 / 2.4) - 0.055);
}

LtColor gltf_color(double red, double green, double blue, double alpha) {
    return {to_srgb(red), to_srgb(green), to_srgb(blue), to_byte(alpha)};
}

// tinygltf has loaded what is in the file, unless it is a data URI of a type that it does not know.
static int32_t add_picture(const Gltf &gltf, int index) {
    const tinygltf::Image &image = gltf.file.images.at(index);
    size_t comma = image.uri.rfind("data:", 0) == 0 ? image.uri.find(',') : std::string::npos;
    bool is_outside = !image.uri.empty() && comma == std::string::npos;
    std::string name = is_outside           ? image.uri
                       : image.name.empty() ? "*" + std::to_string(index)
                                            : image.name;
    GBytes *content = is_outside ? source_named(gltf.import->path, image.uri.c_str())
                                 : g_bytes_new(image.image.data(), image.image.size());
    if (comma != std::string::npos) {
        gsize size = 0;
        guchar *bytes = g_base64_decode(image.uri.c_str() + comma + 1, &size);
        content = g_bytes_new_take(bytes, size);
    }
    return import_add_picture(gltf.import, content, name.c_str());
}

static uint8_t wrap_of(int mode) {
    return mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE     ? WRAP_CLAMP
           : mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? WRAP_MIRROR
                                                           : WRAP_REPEAT;
}

static void take_transform(const Value &given, ModelMap &map) {
    const Value &offset = gltf_member(given, "offset"), &scale = gltf_member(given, "scale");
    double angle = gltf_number(gltf_member(given, "rotation"), 0), c = std::cos(angle),
           s = std::sin(angle);
    double wide = gltf_item(scale, 0, 1), high = gltf_item(scale, 1, 1);
    const double rows[2][3] = {{c * wide, s * high, gltf_item(offset, 0, 0)},
                               {-s * wide, c * high, gltf_item(offset, 1, 0)}};
    for (int i = 0; i < 6; i++) {
        map.transform[i / 3][i % 3] = static_cast<float>(rows[i / 3][i % 3]);
    }
}

static void take_map(Gltf &gltf, int index, int uv_set, const Value &transform, ModelMap &map) {
    if (index < 0) {
        return;
    }
    const tinygltf::Texture &texture = gltf.file.textures.at(index);
    int source = texture.source;
    for (const auto &extension : texture.extensions) { // As for WebP. A plain one comes first.
        source = source >= 0
                     ? source
                     : static_cast<int>(gltf_number(gltf_member(extension.second, "source"), -1));
    }
    if (source >= 0 && !gltf.pictures.count(source)) {
        gltf.pictures[source] = add_picture(gltf, source);
    }
    map.image = source >= 0 ? gltf.pictures[source] : -1;
    uv_set = static_cast<int>(gltf_number(gltf_member(transform, "texCoord"), uv_set));
    if (uv_set > 1) {
        report_warning(
            "TEXCOORD_%d is left out, as two sets are the most; use the first or the second",
            uv_set);
    }
    map.uv_set = uv_set == 1;
    take_transform(transform, map);
    if (texture.sampler >= 0) {
        const tinygltf::Sampler &sampler = gltf.file.samplers.at(texture.sampler);
        map.wrap_x = wrap_of(sampler.wrapS);
        map.wrap_y = wrap_of(sampler.wrapT);
        map.is_sharp = sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST;
    }
}

template <typename Info> static void take_map(Gltf &gltf, const Info &info, ModelMap &map) {
    take_map(gltf, info.index, info.texCoord,
             gltf_extension(info.extensions, "KHR_texture_transform"), map);
}

// Of the older model, the colour and the gloss have their like here.
static void take_diffuse(Gltf &gltf, const Value &old, ModelSurface &surface) {
    const Value &color = gltf_member(old, "diffuseFactor"),
                &texture = gltf_member(old, "diffuseTexture");
    surface.color = gltf_color(gltf_item(color, 0, 1), gltf_item(color, 1, 1),
                               gltf_item(color, 2, 1), gltf_item(color, 3, 1));
    surface.metallic = 0;
    surface.roughness =
        old.Has("specularGlossinessTexture")
            ? 1
            : 1 - static_cast<float>(gltf_number(gltf_member(old, "glossinessFactor"), 1));
    take_map(gltf, static_cast<int>(gltf_number(gltf_member(texture, "index"), -1)),
             static_cast<int>(gltf_number(gltf_member(texture, "texCoord"), 0)),
             gltf_member(gltf_member(texture, "extensions"), "KHR_texture_transform"),
             surface.maps[MAP_COLOR]);
}

static ModelSurface surface_of(Gltf &gltf, const tinygltf::Material &material) {
    const tinygltf::PbrMetallicRoughness &pbr = material.pbrMetallicRoughness;
    const std::vector<double> &color = pbr.baseColorFactor;
    const Value &old = gltf_extension(material.extensions, "KHR_materials_pbrSpecularGlossiness");
    ModelSurface surface = model_plain_surface();
    surface.color = gltf_color(color.at(0), color.at(1), color.at(2), color.at(3));
    surface.metallic = lt_clamp(static_cast<float>(pbr.metallicFactor), 0, 1);
    surface.roughness = lt_clamp(static_cast<float>(pbr.roughnessFactor), 0, 1);
    surface.normal_scale = static_cast<float>(material.normalTexture.scale);
    surface.occlusion_strength = static_cast<float>(material.occlusionTexture.strength);
    if (old.IsObject()) {
        take_diffuse(gltf, old, surface);
    } else {
        take_map(gltf, pbr.baseColorTexture, surface.maps[MAP_COLOR]);
        take_map(gltf, pbr.metallicRoughnessTexture, surface.maps[MAP_METAL]);
    }
    take_map(gltf, material.normalTexture, surface.maps[MAP_NORMAL]);
    take_map(gltf, material.occlusionTexture, surface.maps[MAP_OCCLUSION]);
    take_map(gltf, material.emissiveTexture, surface.maps[MAP_GLOW]);

    // A glow that a lost picture was to mask would cover all of the surface.
    const std::vector<double> &glow = material.emissiveFactor;
    double strength = gltf_number(
        gltf_member(gltf_extension(material.extensions, "KHR_materials_emissive_strength"),
                    "emissiveStrength"),
        1);
    if (glow.size() == 3 &&
        (material.emissiveTexture.index < 0 || surface.maps[MAP_GLOW].image >= 0)) {
        surface.glow = {static_cast<float>(glow[0] * strength),
                        static_cast<float>(glow[1] * strength),
                        static_cast<float>(glow[2] * strength)};
    }
    bool blends = material.alphaMode == "BLEND", masks = material.alphaMode == "MASK";
    surface.color.a = blends || masks ? surface.color.a : 255;
    surface.cutoff = masks ? lt_clamp(static_cast<float>(material.alphaCutoff), 0, 2) : 0;
    surface.flags = (blends ? SURFACE_BLENDS : 0) | (material.doubleSided ? SURFACE_TWO_SIDED : 0) |
                    (material.extensions.count("KHR_materials_unlit") ? SURFACE_UNLIT : 0);
    return surface;
}

uint32_t gltf_surface(Gltf &gltf, int material) {
    if (!gltf.surfaces.count(material)) {
        gltf.surfaces[material] = import_add_surface(
            gltf.import, surface_of(gltf, material < 0 ? tinygltf::Material()
                                                       : gltf.file.materials.at(material)));
    }
    return gltf.surfaces[material];
}
