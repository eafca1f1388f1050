// Animations.
#include "tools/import/model/gltf.h"

#include <algorithm>

// A node's weights share one sampler, in which each key has a value for each of them.
static void add_channel(const Gltf &gltf, ModelChannel channel, const Numbers &times,
                        const Numbers &values, size_t which, size_t of) {
    size_t stride = channel.interpolation == KEYS_CUBIC ? 3 : 1;
    std::vector<ModelKey> keys(times.count() * stride);
    for (size_t i = 0; i < keys.size(); i++) {
        keys[i].time = times.at(i / stride, 0);
        for (size_t part = 0; part < 4; part++) {
            keys[i].value[part] = values.at(i * of + which, part);
        }
    }
    channel.key_count = static_cast<uint32_t>(keys.size());
    import_add_channel(gltf.import, channel, keys.data());
}

static void add_channels(const Gltf &gltf, const tinygltf::AnimationChannel &given,
                         const tinygltf::AnimationSampler &sampler) {
    static const std::map<std::string, uint32_t> targets = {{"translation", CHANNEL_POSITION},
                                                            {"rotation", CHANNEL_ROTATION},
                                                            {"scale", CHANNEL_SCALE},
                                                            {"weights", CHANNEL_WEIGHT}};
    bool is_weights = given.target_path == "weights";
    const std::map<int, uint32_t> &moved = is_weights ? gltf.first_weights : gltf.nodes;
    if (!targets.count(given.target_path) || !moved.count(given.target_node)) {
        return;
    }
    uint32_t interpolation = sampler.interpolation == "STEP"          ? KEYS_STEP
                             : sampler.interpolation == "CUBICSPLINE" ? KEYS_CUBIC
                                                                      : KEYS_LINEAR;
    Numbers times = gltf_numbers(gltf, sampler.input), values = gltf_numbers(gltf, sampler.output);
    size_t keys = std::max<size_t>(times.count() * (interpolation == KEYS_CUBIC ? 3 : 1), 1);
    size_t count = is_weights ? values.count() / keys : 1;
    for (uint32_t i = 0; i < count; i++) {
        add_channel(
            gltf,
            {moved.at(given.target_node) + i, targets.at(given.target_path), 0, 0, interpolation},
            times, values, i, count);
    }
}

void gltf_add_clips(const Gltf &gltf) {
    for (const tinygltf::Animation &animation : gltf.file.animations) {
        float seconds = 0;
        for (const tinygltf::AnimationSampler &sampler : animation.samplers) {
            Numbers times = gltf_numbers(gltf, sampler.input);
            seconds = times.count() ? std::max(seconds, times.values.back()) : seconds;
        }
        import_add_clip(gltf.import, animation.name.c_str(), seconds);
        for (const tinygltf::AnimationChannel &channel : animation.channels) {
            add_channels(gltf, channel, animation.samplers.at(channel.sampler));
        }
    }
}
