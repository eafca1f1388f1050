// The file is "LMDL", its version and the size of a vertex; then each of the model's arrays, as a
// count and its items; then a count of pictures, and the size and bytes of each. Counts and sizes
// take four bytes.
#include "runtime/assets/model_file.h"

#include "runtime/assets/image_file.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "Items are stored as they lie");
_Static_assert(sizeof(ModelVertex) == 56 && sizeof(ModelNode) == 44 && sizeof(ModelBone) == 68 &&
                   offsetof(ModelPart, bounds) == 32 && sizeof(ModelKey) == 20 &&
                   sizeof(ModelChannel) == 20 && sizeof(ModelClip) == 76 &&
                   sizeof(ModelSurface) == 200 && sizeof(ModelDelta) == 28 &&
                   offsetof(ModelMorph, reach) == 12 && sizeof(ModelWeight) == 68,
               "A new layout needs a new MODEL_FILE_VERSION");

static const uint32_t magic = 'L' | 'M' << 8 | 'D' << 16 | 'L' << 24;
static const float largest = 1e12f;

// The arrays in the file's order, and how much of the start of each item is stored.
#define EACH_ARRAY(model, vertex_size, DO)                                                         \
    DO((model)->nodes, sizeof(ModelNode));                                                         \
    DO((model)->bones, sizeof(ModelBone));                                                         \
    DO((model)->vertices, vertex_size);                                                            \
    DO((model)->indices, (model)->vertices.count > 1 << 16 ? sizeof(uint32_t) : sizeof(uint16_t)); \
    DO((model)->parts, offsetof(ModelPart, bounds));                                               \
    DO((model)->surfaces, sizeof(ModelSurface));                                                   \
    DO((model)->deltas, sizeof(ModelDelta));                                                       \
    DO((model)->morphs, offsetof(ModelMorph, reach));                                              \
    DO((model)->weights, sizeof(ModelWeight));                                                     \
    DO((model)->keys, sizeof(ModelKey));                                                           \
    DO((model)->channels, sizeof(ModelChannel));                                                   \
    DO((model)->clips, sizeof(ModelClip))

typedef VEC(uint8_t) Writer;

static void put(Writer *writer, const void *bytes, size_t size) {
    vec_reserve(*writer, writer->count + size);
    if (writer->items) {
        memcpy(writer->items + writer->count, bytes, size);
        writer->count += (uint32_t)size;
    }
}

static void put_number(Writer *writer, uint32_t number) {
    put(writer, &number, sizeof number);
}

static void put_array(Writer *writer, const void *items, uint32_t count, size_t size,
                      size_t stored) {
    put_number(writer, count);
    for (uint32_t i = 0; i < count; i++) {
        put(writer, (const char *)items + i * size, stored);
    }
}

// Past this, every vertex is all zero.
static uint32_t used_size_of_vertex(const Model *model) {
    uint32_t size = offsetof(ModelVertex, bones);
    VEC_EACH (model->vertices, vertex) {
        for (uint32_t at = size; at < sizeof *vertex; at++) {
            size = ((const uint8_t *)vertex)[at] ? at + 1 : size;
        }
    }
    return size;
}

uint8_t *model_file_write(const Model *model, const ModelPicture *pictures, uint32_t picture_count,
                          size_t *size) {
    Writer writer = {0};
    put_number(&writer, magic);
    put_number(&writer, MODEL_FILE_VERSION);
    uint32_t vertex_size = used_size_of_vertex(model);
    put_number(&writer, vertex_size);
#define PUT(vec, stored) put_array(&writer, (vec).items, (vec).count, sizeof *(vec).items, stored)
    EACH_ARRAY(model, vertex_size, PUT);
    put_number(&writer, picture_count);
    for (uint32_t i = 0; i < picture_count; i++) {
        put_number(&writer, (uint32_t)pictures[i].size);
        put(&writer, pictures[i].bytes, pictures[i].size);
    }
    *size = writer.count;
    return writer.items;
}

typedef struct {
    const uint8_t *at;
    size_t left;
    bool failed;
} Reader;

static const uint8_t *take(Reader *reader, uint64_t size) {
    reader->failed |= size > reader->left;
    if (reader->failed) {
        return NULL;
    }
    reader->at += size;
    reader->left -= size;
    return reader->at - size;
}

static uint32_t take_number(Reader *reader) {
    uint32_t number = 0;
    const uint8_t *bytes = take(reader, sizeof number);
    if (bytes) {
        memcpy(&number, bytes, sizeof number);
    }
    return number;
}

static void *take_array(Reader *reader, uint32_t *count, size_t size, size_t stored) {
    uint32_t wanted = take_number(reader);
    const uint8_t *bytes = take(reader, (uint64_t)wanted * stored);
    char *items = bytes && wanted ? calloc(wanted, size) : NULL;
    reader->failed |= wanted && !items;
    *count = items ? wanted : 0;
    for (uint32_t i = 0; items && i < wanted; i++) {
        memcpy(items + i * size, bytes + i * stored, stored);
    }
    return items;
}

static void take_pictures(Reader *reader, Model *model) {
    uint64_t pixels = 0;
    for (uint32_t left = take_number(reader); left && !reader->failed; left--) {
        uint32_t size = take_number(reader);
        const uint8_t *bytes = take(reader, size);
        Image *image = NULL;
        if (bytes && size <= ASSET_MAX_BYTES && !image_decode(bytes, size, &image)) {
            vec_push(model->images, image);
            pixels += (uint64_t)image->width * image->height;
        }
        reader->failed |= !image || pixels > MODEL_MAX_PIXELS;
    }
}

static bool are_numbers(const void *floats, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(float)) {
        float number = 0;
        memcpy(&number, (const char *)floats + at, sizeof number);
        if (!(fabsf(number) <= largest)) {
            return false;
        }
    }
    return true;
}

static bool is_turn(float x, float y, float z, float w) {
    return fabsf(x * x + y * y + z * z + w * w - 1) < 0.01f;
}

static bool is_range(uint32_t first, uint32_t count, uint32_t of) {
    return first <= of && count <= of - first;
}

static bool nodes_are_sound(const Model *model) {
    bool ok = model->nodes.count >= 1 && model->nodes.count <= MODEL_MAX_NODES;
    VEC_EACH (model->nodes, node) {
        Quaternion turn = node->rest.rotation;
        ok = ok && node->parent >= -1 && node->parent < node - model->nodes.items &&
             are_numbers(&node->rest, sizeof node->rest) && is_turn(turn.x, turn.y, turn.z, turn.w);
    }
    VEC_EACH (model->bones, bone) {
        ok = ok && bone->node < model->nodes.count &&
             are_numbers(&bone->from_vertex, sizeof bone->from_vertex);
    }
    return ok;
}

static bool part_is_sound(const Model *model, const ModelPart *part) {
    bool ok = is_range(part->first_index, part->index_count, model->indices.count) &&
              part->index_count && part->index_count % 3 == 0 && part->node < model->nodes.count &&
              is_range(part->first_bone, part->bone_count, model->bones.count) &&
              part->bone_count <= MODEL_MAX_BONES && part->surface < model->surfaces.count &&
              is_range(part->first_morph, part->morph_count, model->morphs.count);
    for (uint32_t i = 0; ok && part->bone_count && i < part->index_count; i++) {
        const ModelVertex *vertex =
            &model->vertices.items[model->indices.items[part->first_index + i]];
        int weight = 0;
        for (int k = 0; k < 4; k++) {
            ok = ok && vertex->bones[k] < part->bone_count;
            weight += vertex->weights[k];
        }
        ok = ok && weight == 255;
    }
    return ok;
}

static bool surface_is_sound(const Model *model, const ModelSurface *surface) {
    bool ok = are_numbers(&surface->glow, sizeof *surface - offsetof(ModelSurface, glow));
    for (const ModelMap *map = surface->maps; map < surface->maps + MAP_COUNT; map++) {
        ok = ok && map->image >= -1 && map->image < (int64_t)model->images.count &&
             map->wrap_x < WRAP_COUNT && map->wrap_y < WRAP_COUNT &&
             are_numbers(map->transform, sizeof map->transform);
    }
    return ok;
}

static bool morphs_are_sound(const Model *model) {
    bool ok = !vec_find(model->deltas, delta, !are_numbers(&delta->position, 2 * sizeof(LtVec3)));
    uint64_t deltas = 0; // No two morphs share any, which bounds the work on them.
    VEC_EACH (model->morphs, morph) {
        deltas += morph->delta_count;
        ok = ok && morph->weight < model->weights.count && deltas <= model->deltas.count &&
             is_range(morph->first_delta, morph->delta_count, model->deltas.count);
    }
    VEC_EACH (model->weights, weight) {
        ok = ok && memchr(weight->name, '\0', sizeof weight->name) &&
             are_numbers(&weight->rest, sizeof weight->rest);
    }
    return ok;
}

static bool triangles_are_sound(const Model *model) {
    bool ok = !vec_find(model->surfaces, surface, !surface_is_sound(model, surface));
    VEC_EACH (model->vertices, vertex) {
        ok = ok && are_numbers(vertex, offsetof(ModelVertex, color)) &&
             are_numbers(&vertex->second_uv, sizeof vertex->second_uv);
    }
    VEC_EACH (model->indices, index) {
        ok = ok && *index < model->vertices.count;
    }
    uint64_t triangles = 0;
    VEC_EACH (model->parts, part) {
        triangles += part->index_count / 3;
        ok = ok && triangles <= MODEL_MAX_TRIANGLES && part_is_sound(model, part);
    }
    return ok;
}

static bool channel_is_sound(const Model *model, const ModelChannel *channel) {
    bool is_cubic = channel->interpolation == KEYS_CUBIC;
    bool ok = channel->node <
                  (channel->target == CHANNEL_WEIGHT ? model->weights.count : model->nodes.count) &&
              channel->target <= CHANNEL_WEIGHT && channel->interpolation <= KEYS_CUBIC &&
              (!is_cubic || channel->key_count % 3 == 0) && channel->key_count &&
              is_range(channel->first_key, channel->key_count, model->keys.count);
    for (uint32_t i = 0; ok && i < channel->key_count; i++) {
        const ModelKey *key = &model->keys.items[channel->first_key + i];
        const float *v = key->value;
        ok = (i == 0 || key[-1].time <= key->time) &&
             (channel->target != CHANNEL_ROTATION || is_cubic || is_turn(v[0], v[1], v[2], v[3]));
    }
    return ok;
}

static bool clips_are_sound(const Model *model) {
    bool ok = are_numbers(model->keys.items, model->keys.count * sizeof(ModelKey));
    uint64_t keys = 0; // No two channels share any, which bounds this work.
    VEC_EACH (model->channels, channel) {
        keys += channel->key_count;
        ok = ok && keys <= model->keys.count && channel_is_sound(model, channel);
    }
    VEC_EACH (model->clips, clip) {
        ok = ok && memchr(clip->name, '\0', sizeof clip->name) && clip->seconds >= 0 &&
             clip->seconds <= largest &&
             is_range(clip->first_channel, clip->channel_count, model->channels.count);
    }
    return ok;
}

// Scales that are each in range can multiply out of it.
static bool finishes_in_range(Model *model) {
    model_finish(model);
    return are_numbers(model_pose(model, (Pose){0}), model->nodes.count * sizeof(Matrix)) &&
           (!model->parts.count || are_numbers(&model->bounds, sizeof model->bounds));
}

Model *model_file_read(const uint8_t *bytes, size_t size) {
    Reader reader = {bytes, size, false};
    if (take_number(&reader) != magic || take_number(&reader) != MODEL_FILE_VERSION) {
        return NULL;
    }
    uint32_t vertex_size = take_number(&reader);
    if (vertex_size < offsetof(ModelVertex, bones) || vertex_size > sizeof(ModelVertex)) {
        return NULL;
    }
    Model *model = model_create();
#define TAKE(vec, stored)                                                                          \
    (vec).items = take_array(&reader, &(vec).count, sizeof *(vec).items, stored),                  \
    (vec).capacity = (vec).count
    EACH_ARRAY(model, vertex_size, TAKE);
    take_pictures(&reader, model);
    if (reader.failed || reader.left || !nodes_are_sound(model) || !triangles_are_sound(model) ||
        !morphs_are_sound(model) || !clips_are_sound(model) || !finishes_in_range(model)) {
        model_free(model);
        return NULL;
    }
    return model;
}
