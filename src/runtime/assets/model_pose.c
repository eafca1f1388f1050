// A model's animations, at some moment.
#include "runtime/assets/model.h"

typedef struct {
    float parts[4];
} Sample;

static int compare_key_to_time(const void *key, const void *time) {
    return ((const ModelKey *)key)->time <= *(const float *)time ? -1 : 1;
}

static Quaternion turn_of(const float parts[4]) {
    return (Quaternion){parts[0], parts[1], parts[2], parts[3]};
}

// `from` and `to` are the values; their slopes lie beside them.
static Sample on_spline(const ModelKey *from, const ModelKey *to, float t) {
    float seconds = to->time - from->time, rest = 1 - t;
    Sample result;
    for (int i = 0; i < 4; i++) {
        result.parts[i] = (1 + 2 * t) * rest * rest * from->value[i] +
                          t * t * (3 - 2 * t) * to->value[i] +
                          seconds * t * rest * (rest * from[1].value[i] - t * to[-1].value[i]);
    }
    return result;
}

static Sample sample(const Model *model, const ModelChannel *channel, float time) {
    uint32_t stride = channel->interpolation == KEYS_CUBIC ? 3 : 1,
             count = channel->key_count / stride;
    const ModelKey *keys = model->keys.items + channel->first_key + stride / 2;
    uint32_t next =
        vec_search_items(keys, count, stride * sizeof *keys, &time, compare_key_to_time);
    const ModelKey *from = &keys[(next ? next - 1 : 0) * stride];
    const ModelKey *to =
        next < count && channel->interpolation != KEYS_STEP ? &keys[next * stride] : from;
    float share = to->time > from->time ? (time - from->time) / (to->time - from->time) : 0;
    Sample result;
    if (channel->interpolation == KEYS_CUBIC) {
        return on_spline(from, to, share);
    }
    if (channel->target == CHANNEL_ROTATION) {
        Quaternion turn = quaternion_blend(turn_of(from->value), turn_of(to->value), share);
        return (Sample){{turn.x, turn.y, turn.z, turn.w}};
    }
    for (int i = 0; i < 4; i++) {
        result.parts[i] = lt_lerp(from->value[i], to->value[i], share);
    }
    return result;
}

static const ModelClip *clip_numbered(const Model *model, uint32_t number) {
    static const ModelClip at_rest;
    return number && number <= model->clips.count ? &model->clips.items[number - 1] : &at_rest;
}

static void place_nodes(const Model *model, uint32_t number, float time, ModelTransform *places) {
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        places[i] = model->nodes.items[i].rest;
    }
    const ModelClip *clip = clip_numbered(model, number);
    for (uint32_t i = 0; i < clip->channel_count; i++) {
        const ModelChannel *channel = &model->channels.items[clip->first_channel + i];
        if (channel->target == CHANNEL_WEIGHT) {
            continue;
        }
        ModelTransform *place = &places[channel->node];
        const Sample value = sample(model, channel, time);
        if (channel->target == CHANNEL_ROTATION) {
            place->rotation = quaternion_normalize(turn_of(value.parts));
        } else {
            *(channel->target == CHANNEL_POSITION ? &place->position : &place->scale) =
                lt_vec3(value.parts[0], value.parts[1], value.parts[2]);
        }
    }
}

const Matrix *model_pose(const Model *model, Pose pose) {
    static VEC(ModelTransform) places, last_places;
    static VEC(Matrix) matrices;
    if (!pose.clip && !(pose.last_clip && pose.last_share > 0)) {
        return model->rest.items;
    }
    vec_resize(places, model->nodes.count);
    vec_resize(last_places, model->nodes.count);
    vec_resize(matrices, model->nodes.count);
    place_nodes(model, pose.clip, pose.time, places.items);
    if (pose.last_share > 0) {
        place_nodes(model, pose.last_clip, pose.last_time, last_places.items);
    }
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        ModelTransform place = places.items[i];
        if (pose.last_share > 0) {
            const ModelTransform *last = &last_places.items[i];
            place =
                (ModelTransform){lt_vec3_lerp(place.position, last->position, pose.last_share),
                                 quaternion_blend(place.rotation, last->rotation, pose.last_share),
                                 lt_vec3_lerp(place.scale, last->scale, pose.last_share)};
        }
        Matrix local = matrix_compose(place.position, place.rotation, place.scale);
        int32_t parent = model->nodes.items[i].parent;
        matrices.items[i] = parent < 0 ? local : matrix_join(&matrices.items[parent], &local);
    }
    return matrices.items;
}

static void find_weights(const Model *model, uint32_t number, float time, float *weights) {
    for (uint32_t i = 0; i < model->weights.count; i++) {
        weights[i] = model->weights.items[i].rest;
    }
    const ModelClip *clip = clip_numbered(model, number);
    for (uint32_t i = 0; i < clip->channel_count; i++) {
        const ModelChannel *channel = &model->channels.items[clip->first_channel + i];
        if (channel->target == CHANNEL_WEIGHT) {
            weights[channel->node] = sample(model, channel, time).parts[0];
        }
    }
}

float *model_weights(const Model *model, Pose pose) {
    static VEC(float) weights, last_weights;
    vec_resize(weights, model->weights.count);
    vec_resize(last_weights, model->weights.count);
    find_weights(model, pose.clip, pose.time, weights.items);
    if (pose.last_share > 0) {
        find_weights(model, pose.last_clip, pose.last_time, last_weights.items);
        for (uint32_t i = 0; i < weights.count; i++) {
            weights.items[i] = lt_lerp(weights.items[i], last_weights.items[i], pose.last_share);
        }
    }
    return weights.items;
}
