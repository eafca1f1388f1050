#include "runtime/assets/model.h"

#include "runtime/base/log.h"
#include "runtime/base/text.h"

#include <stdlib.h>

Model *model_create(void) {
    static uint32_t last_id;
    Model *model = or_die(malloc(sizeof *model));
    *model = (Model){.id = ++last_id, .revision = 1};
    return model;
}

void model_finish(Model *model) {
    const Matrix *nodes = model_pose(model, (Pose){0});
    model->bounds = BOX3_EMPTY;
    VEC_EACH (model->parts, part) {
        part->bounds = BOX3_EMPTY;
        for (uint32_t i = 0; i < part->index_count; i++) {
            const ModelVertex *vertex =
                &model->vertices.items[model->indices.items[part->first_index + i]];
            part->bounds = box3_with(part->bounds, vertex->position);
            model->bounds =
                box3_with(model->bounds, model_place_vertex(model, part, vertex, nodes));
        }
    }
}

void model_free(Model *model) {
    if (!model) {
        return;
    }
    VEC_EACH (model->images, image) {
        image_free(*image);
    }
    vec_free(model->vertices);
    vec_free(model->indices);
    vec_free(model->nodes);
    vec_free(model->bones);
    vec_free(model->parts);
    vec_free(model->keys);
    vec_free(model->channels);
    vec_free(model->clips);
    vec_free(model->images);
    free(model);
}

int model_clip_named(const Model *model, const char *name) {
    for (uint32_t i = 0; name && i < model->clips.count; i++) {
        if (text_same_name(model->clips.items[i].name, name)) {
            return (int)i;
        }
    }
    return -1;
}

static int compare_key_to_time(const void *key, const void *time) {
    return ((const ModelKey *)key)->time <= *(const float *)time ? -1 : 1;
}

static void sample(const Model *model, const ModelChannel *channel, float time,
                   ModelTransform *place) {
    const ModelKey *keys = model->keys.items + channel->first_key;
    uint32_t next =
        vec_search_items(keys, channel->key_count, sizeof *keys, &time, compare_key_to_time);
    const ModelKey *from = &keys[next ? next - 1 : 0];
    const ModelKey *to = next < channel->key_count ? &keys[next] : from;
    float share = to->time > from->time ? (time - from->time) / (to->time - from->time) : 0;
    const float *a = from->value, *b = to->value;
    if (channel->target == CHANNEL_ROTATION) {
        place->rotation = quaternion_blend((Quaternion){a[0], a[1], a[2], a[3]},
                                           (Quaternion){b[0], b[1], b[2], b[3]}, share);
    } else {
        *(channel->target == CHANNEL_POSITION ? &place->position : &place->scale) =
            lt_vec3_lerp(lt_vec3(a[0], a[1], a[2]), lt_vec3(b[0], b[1], b[2]), share);
    }
}

static void place_nodes(const Model *model, uint32_t number, float time, ModelTransform *places) {
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        places[i] = model->nodes.items[i].rest;
    }
    const ModelClip *clip =
        number && number <= model->clips.count ? &model->clips.items[number - 1] : NULL;
    for (uint32_t i = 0; clip && i < clip->channel_count; i++) {
        const ModelChannel *channel = &model->channels.items[clip->first_channel + i];
        sample(model, channel, time, &places[channel->node]);
    }
}

const Matrix *model_pose(const Model *model, Pose pose) {
    static VEC(ModelTransform) places, last_places;
    static VEC(Matrix) matrices;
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

LtVec3 model_place_vertex(const Model *model, const ModelPart *part, const ModelVertex *vertex,
                          const Matrix *nodes) {
    if (!part->bone_count) {
        return matrix_point(&nodes[part->node], vertex->position);
    }
    LtVec3 sum = {0};
    for (int i = 0; i < 4; i++) {
        const ModelBone *bone = &model->bones.items[part->first_bone + vertex->bones[i]];
        LtVec3 place =
            matrix_point(&nodes[bone->node], matrix_point(&bone->from_vertex, vertex->position));
        sum = lt_vec3_add(sum, lt_vec3_scale(place, vertex->weights[i] / 255.0f));
    }
    return sum;
}

// A vertex lies between the places that its bones would each give it.
Box3 model_part_bounds(const Model *model, const ModelPart *part, const Matrix *nodes) {
    Box3 bounds =
        part->bone_count ? BOX3_EMPTY : box3_transformed(&nodes[part->node], part->bounds);
    for (uint32_t i = 0; i < part->bone_count; i++) {
        const ModelBone *bone = &model->bones.items[part->first_bone + i];
        Matrix placed = matrix_join(&nodes[bone->node], &bone->from_vertex);
        bounds = box3_union(bounds, box3_transformed(&placed, part->bounds));
    }
    return bounds;
}
