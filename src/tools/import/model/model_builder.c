// Adds nodes, surfaces, pictures and animations to a model, within its limits.
#include "tools/import/model/model_import.h"

#include "runtime/assets/formats.h"
#include "runtime/assets/image_file.h"
#include "runtime/base/text.h"
#include "tools/import/picture/picture_import.h"

#include <string.h>

uint32_t import_add_node(Import *import, int32_t parent, ModelTransform place) {
    if (import->model->nodes.count == MODEL_MAX_NODES) {
        report_fault("has more than %d nodes; join some, or split the model", MODEL_MAX_NODES);
    }
    place.rotation = quaternion_normalize(place.rotation);
    vec_push(import->model->nodes, (ModelNode){parent, place});
    return import->model->nodes.count - 1;
}

uint32_t import_add_surface(Import *import, ModelSurface surface) {
    vec_push(import->model->surfaces, surface);
    return import->model->surfaces.count - 1;
}

static void copy_name(char name[MODEL_NAME_SIZE], const char *given, size_t room) {
    g_autofree char *valid = g_utf8_make_valid(given, -1);
    g_snprintf(name, MODEL_NAME_SIZE, "%.*s", (int)text_fit(valid, room), valid);
}

uint32_t import_add_weight(Import *import, const char *name, float rest) {
    ModelWeight weight = {.rest = rest};
    copy_name(weight.name, name, MODEL_NAME_SIZE - 1);
    vec_push(import->model->weights, weight);
    return import->model->weights.count - 1;
}

void import_add_part(Import *import, ModelPart part) {
    import->triangles += part.index_count / 3;
    if (import->triangles > MODEL_MAX_TRIANGLES) {
        report_fault("has more than %d triangles; simplify it, or split it", MODEL_MAX_TRIANGLES);
    }
    vec_push(import->model->parts, part);
}

int32_t import_add_picture(Import *import, GBytes *content, const char *name) {
    const char *fault = content ? NULL : "is missing; add the file, or correct its letter case";
    ModelPicture picture = {0};
    picture.bytes = content ? g_bytes_get_data(content, &picture.size) : NULL;
    if (content && format_is_imported(picture.bytes, picture.size, LT_ASSET_IMAGE)) {
        content = picture_import(content, &fault);
        picture.bytes = content ? g_bytes_get_data(content, &picture.size) : NULL;
    }
    Image *image = NULL;
    fault = fault ? fault : image_decode(picture.bytes, picture.size, &image);
    if (fault) {
        const char *foreign =
            content ? format_fault(picture.bytes, picture.size, LT_ASSET_IMAGE) : NULL;
        report_warning("it is drawn without its texture '%s', which %s", name,
                       foreign ? foreign : fault);
        return -1;
    }
    import->pixels += (uint64_t)image->width * image->height;
    image_free(image);
    if (import->pixels > MODEL_MAX_PIXELS) {
        report_fault("has more pixels than four pictures of 8192 by 8192; make them smaller");
    }
    vec_push(import->pictures, picture);
    return (int32_t)import->pictures.count - 1;
}

// Where two would share a name, the later gets a number.
void import_add_clip(Import *import, const char *name, float seconds) {
    Model *model = import->model;
    ModelClip clip = {.seconds = fmaxf(seconds, 0), .first_channel = model->channels.count};
    name = *name ? name : "animation";
    copy_name(clip.name, name, MODEL_NAME_SIZE - 1);
    for (int n = 2; model_clip_named(model, clip.name) >= 0; n++) {
        copy_name(clip.name, name, MODEL_NAME_SIZE - 13);
        g_snprintf(clip.name + strlen(clip.name), 12, " %d", n);
    }
    vec_push(model->clips, clip);
}

static bool hold_the_same(const ModelKey *a, const ModelKey *b) {
    const float *x = a->value, *y = b->value;
    return x[0] == y[0] && x[1] == y[1] && x[2] == y[2] && x[3] == y[3];
}

// Exporters write a key for every frame. Of a run of equal ones, the ends are enough.
void import_add_channel(Import *import, ModelChannel channel, const ModelKey *keys) {
    Model *model = import->model;
    bool is_cubic = channel.interpolation == KEYS_CUBIC;
    channel.first_key = model->keys.count;
    for (uint32_t i = 0; i < channel.key_count; i++) {
        ModelKey key = keys[i];
        uint32_t kept = model->keys.count - channel.first_key;
        const ModelKey *last = kept ? &model->keys.items[model->keys.count - 1] : NULL;
        if (channel.target == CHANNEL_ROTATION && !is_cubic) {
            const float *v = key.value;
            Quaternion turn = quaternion_normalize((Quaternion){v[0], v[1], v[2], v[3]});
            key = (ModelKey){key.time, {turn.x, turn.y, turn.z, turn.w}};
        }
        if (last && key.time < last->time) {
            continue;
        }
        if (!is_cubic && kept > 1 && hold_the_same(last, &key) && hold_the_same(last - 1, &key)) {
            model->keys.count--;
        }
        vec_push(model->keys, key);
    }
    channel.key_count = model->keys.count - channel.first_key;
    if (channel.key_count) {
        vec_push(model->channels, channel);
        model->clips.items[model->clips.count - 1].channel_count++;
    }
}
