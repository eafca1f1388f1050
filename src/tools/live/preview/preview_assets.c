#include "tools/live/preview/preview_assets.h"

#include "runtime/base/log.h"

#include <stdlib.h>

#define IMAGES_TYPE "a(uiiubay)"
#define MODELS_TYPE "a(uaay)"
#define SHADERS_TYPE "a(uayay)"

// A list goes as its arrays of bytes. Their addresses mean nothing at the other end, so the ids of
// what those lead to go last, in the order in which they come.
typedef VEC(uint32_t) Ids;

static void begin_answer(AssetSender *sender) {
    g_variant_builder_init(&sender->images, G_VARIANT_TYPE(IMAGES_TYPE));
    g_variant_builder_init(&sender->models, G_VARIANT_TYPE(MODELS_TYPE));
    g_variant_builder_init(&sender->shaders, G_VARIANT_TYPE(SHADERS_TYPE));
}

void asset_sender_open(AssetSender *sender) {
    sender->images_sent = g_hash_table_new(NULL, NULL);
    sender->models_sent = g_hash_table_new(NULL, NULL);
    sender->shaders_sent = g_hash_table_new(NULL, NULL);
    begin_answer(sender);
}

void asset_sender_close(AssetSender *sender) {
    g_variant_builder_clear(&sender->images);
    g_variant_builder_clear(&sender->models);
    g_variant_builder_clear(&sender->shaders);
    g_hash_table_unref(sender->shaders_sent);
    g_hash_table_unref(sender->images_sent);
    g_hash_table_unref(sender->models_sent);
}

void asset_sender_flush(AssetSender *sender, GVariantDict *answer) {
    g_variant_dict_insert_value(answer, "images", g_variant_builder_end(&sender->images));
    g_variant_dict_insert_value(answer, "models", g_variant_builder_end(&sender->models));
    g_variant_dict_insert_value(answer, "shaders", g_variant_builder_end(&sender->shaders));
    begin_answer(sender);
}

static bool has_changed(GHashTable *sent, uint32_t id, uint32_t revision) {
    bool is_new = GPOINTER_TO_UINT(g_hash_table_lookup(sent, GUINT_TO_POINTER(id))) != revision;
    if (is_new) {
        g_hash_table_insert(sent, GUINT_TO_POINTER(id), GUINT_TO_POINTER(revision));
    }
    return is_new;
}

static uint32_t send_image(AssetSender *sender, const Image *image) {
    if (image && has_changed(sender->images_sent, image->id, image->revision)) {
        uint32_t detailed = send_image(sender, image->detailed);
        g_variant_builder_add(&sender->images, "(uiiub@ay)", image->id, image->width, image->height,
                              detailed, image->is_vector,
                              wire_array(image->pixels, (size_t)image->width * image->height, 4));
    }
    return image ? image->id : 0;
}

static uint32_t send_shader(AssetSender *sender, const Shader *shader) {
    if (shader && has_changed(sender->shaders_sent, shader->id, shader->revision)) {
        size_t size = 0;
        uint8_t *bytes = shader_write(shader, &size);
        g_variant_builder_add(&sender->shaders, "(u^ay@ay)", shader->id, shader->path,
                              wire_array(bytes, size, 1));
        free(bytes);
    }
    return shader ? shader->id : 0;
}

static uint32_t send_model(AssetSender *sender, const Model *model) {
    if (!has_changed(sender->models_sent, model->id, model->revision)) {
        return model->id;
    }
    Ids images = {0};
    VEC_EACH (model->images, image) {
        vec_push(images, send_image(sender, *image));
    }
#define WIRE(array) wire_vec(model->array),
    GVariant *arrays[] = {wire_array(&model->bounds, 1, sizeof model->bounds),
                          MODEL_ARRAYS(WIRE) wire_vec(images)};
    g_variant_builder_add(&sender->models, "(u@aay)", model->id,
                          g_variant_new_array(NULL, arrays, COUNT_OF(arrays)));
    vec_free(images);
    return model->id;
}

#define WIRE_MATERIALS(all)                                                                        \
    wire_vec((all).items), wire_vec((all).words), wire_vec((all).images),                          \
        wire_array(&(all).time, 1, sizeof(float))

static void send_materials(AssetSender *sender, const Materials *materials, Ids *ids) {
    VEC_EACH (materials->items, material) {
        vec_push(*ids, send_shader(sender, material->shader));
    }
    VEC_EACH (materials->images, image) {
        vec_push(*ids, send_image(sender, *image));
    }
}

GVariant *wire_list(AssetSender *sender, const DrawList *list) {
    SCOPED_VEC Ids ids = {0};
    VEC_EACH (list->commands, command) {
        vec_push(ids, send_image(sender, command->image));
    }
    VEC_EACH (list->states, state) {
        vec_push(ids, send_image(sender, state->normal_map));
    }
    VEC_EACH (list->lights, light) {
        vec_push(ids, send_image(sender, light->image));
    }
    send_materials(sender, &list->materials, &ids);
#define WIRE_OF_LIST(array) wire_vec(list->array),
    GVariant *arrays[] = {DRAW_LIST_ARRAYS(WIRE_OF_LIST) WIRE_MATERIALS(list->materials),
                          wire_vec(ids)};
    return g_variant_new_array(NULL, arrays, COUNT_OF(arrays));
}

GVariant *wire_list3d(AssetSender *sender, const DrawList3D *list) {
    SCOPED_VEC Ids ids = {0};
    vec_push(ids, send_image(sender, list->environment.panorama));
    VEC_EACH (list->meshes, mesh) {
        vec_push(ids, send_model(sender, mesh->model));
        vec_push(ids, send_image(sender, mesh->image));
    }
    send_materials(sender, &list->materials, &ids);
    GVariant *arrays[] = {wire_array(&list->sun, 1, sizeof list->sun),
                          wire_array(&list->environment, 1, sizeof list->environment),
                          wire_array(&list->view3d, 1, sizeof list->view3d),
                          wire_vec(list->meshes),
                          wire_vec(list->lamps),
                          wire_vec(list->weights),
                          WIRE_MATERIALS(list->materials),
                          wire_vec(ids)};
    return g_variant_new_array(NULL, arrays, COUNT_OF(arrays));
}

// A copy's pictures belong to the table.
static void free_copy(void *model) {
    ((Model *)model)->images.count = 0;
    model_free(model);
}

AssetCopies asset_copies_new(void) {
    return (AssetCopies){g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)image_free),
                         g_hash_table_new_full(NULL, NULL, NULL, free_copy),
                         g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)shader_free)};
}

void asset_copies_free(AssetCopies *copies) {
    g_hash_table_unref(copies->shaders);
    g_hash_table_unref(copies->models);
    g_hash_table_unref(copies->images);
}

// One with more detail has come just before the picture that it belongs to, which takes it over.
static void take_image(AssetCopies *copies, GVariant *sent) {
    guint32 id = 0, detailed = 0;
    int width = 0, height = 0;
    gboolean is_vector = false;
    g_autoptr(GVariant) pixels = NULL;
    g_variant_get(sent, "(uiiub@ay)", &id, &width, &height, &detailed, &is_vector, &pixels);
    size_t size = g_variant_get_size(pixels);
    if (!size || size != (size_t)width * height * 4) {
        return;
    }
    Image *fresh =
        image_create(width, height, memcpy(or_die(malloc(size)), g_variant_get_data(pixels), size));
    fresh->is_vector = is_vector;
    g_hash_table_steal_extended(copies->images, GUINT_TO_POINTER(detailed), NULL,
                                (void **)&fresh->detailed);
    Image *old = g_hash_table_lookup(copies->images, GUINT_TO_POINTER(id));
    old ? image_replace(old, fresh)
        : (void)g_hash_table_insert(copies->images, GUINT_TO_POINTER(id), fresh);
}

static void take_shader(AssetCopies *copies, uint32_t id, const char *path, GVariant *bytes) {
    Shader *fresh = shader_read(g_variant_get_data(bytes), g_variant_get_size(bytes), path);
    Shader *old = g_hash_table_lookup(copies->shaders, GUINT_TO_POINTER(id));
    if (fresh) {
        old ? shader_replace(old, fresh)
            : (void)g_hash_table_insert(copies->shaders, GUINT_TO_POINTER(id), fresh);
    }
}

// Reads the next of several arrays of bytes.
#define READ_NEXT(each, vec)                                                                       \
    {                                                                                              \
        g_autoptr(GVariant) next = g_variant_iter_next_value(each);                                \
        wire_read_vec(next, vec);                                                                  \
    }

static void read_one(GVariantIter *each, void *item, size_t size) {
    g_autoptr(GVariant) next = g_variant_iter_next_value(each);
    memcpy(item, g_variant_get_data(next), MIN(size, g_variant_get_size(next)));
}

static void take_model(AssetCopies *copies, uint32_t id, GVariantIter *arrays) {
    Model *model = g_hash_table_lookup(copies->models, GUINT_TO_POINTER(id));
    if (model) {
        model->revision++;
    } else {
        g_hash_table_insert(copies->models, GUINT_TO_POINTER(id), model = model_create());
    }
    Ids images = {0};
    read_one(arrays, &model->bounds, sizeof model->bounds);
#define READ(array) READ_NEXT(arrays, model->array)
    MODEL_ARRAYS(READ)
    READ_NEXT(arrays, images)
    model->images.count = 0;
    VEC_EACH (images, image) {
        vec_push(model->images, g_hash_table_lookup(copies->images, GUINT_TO_POINTER(*image)));
    }
    vec_free(images);
}

void asset_copies_take(AssetCopies *copies, GVariant *answer) {
    g_autoptr(GVariantIter) images = NULL, models = NULL, shaders = NULL;
    guint32 id = 0;
    const char *path = NULL;
    GVariant *sent = NULL;
    GVariantIter *arrays = NULL;
    g_variant_lookup(answer, "images", IMAGES_TYPE, &images);
    g_variant_lookup(answer, "models", MODELS_TYPE, &models);
    g_variant_lookup(answer, "shaders", SHADERS_TYPE, &shaders);
    while (images && g_variant_iter_loop(images, "*", &sent)) {
        take_image(copies, sent);
    }
    while (models && g_variant_iter_loop(models, "(uaay)", &id, &arrays)) {
        take_model(copies, id, arrays);
    }
    // g_variant_iter_loop would free the path, though it is only borrowed.
    while (shaders && g_variant_iter_next(shaders, "(u^&ay@ay)", &id, &path, &sent)) {
        take_shader(copies, id, path, sent);
        g_variant_unref(sent);
    }
}

typedef struct {
    Ids ids;
    uint32_t next;
} IdReader;

static void *next_of(IdReader *reader, GHashTable *copies) {
    uint32_t id = reader->ids.items && reader->next < reader->ids.count
                      ? reader->ids.items[reader->next++]
                      : 0;
    return id ? g_hash_table_lookup(copies, GUINT_TO_POINTER(id)) : NULL;
}

// These are the last of a list's arrays.
static IdReader read_materials_and_ids(GVariantIter *arrays, Materials *materials) {
    IdReader reader = {0};
    READ_NEXT(arrays, materials->items)
    READ_NEXT(arrays, materials->words)
    READ_NEXT(arrays, materials->images)
    read_one(arrays, &materials->time, sizeof materials->time);
    READ_NEXT(arrays, reader.ids)
    return reader;
}

// And these are the last of its ids.
static void finish_materials(const AssetCopies *copies, IdReader *reader, Materials *materials) {
    VEC_EACH (materials->items, material) {
        material->shader = next_of(reader, copies->shaders);
    }
    VEC_EACH (materials->images, image) {
        *image = next_of(reader, copies->images);
    }
    vec_free(reader->ids);
}

void wire_read_list(const AssetCopies *copies, GVariant *variant, DrawList *list) {
    GVariantIter arrays;
    g_variant_iter_init(&arrays, variant);
    draw_list_clear(list);
#define READ_OF_LIST(array) READ_NEXT(&arrays, list->array)
    DRAW_LIST_ARRAYS(READ_OF_LIST)
    IdReader reader = read_materials_and_ids(&arrays, &list->materials);
    VEC_EACH (list->commands, command) {
        command->image = next_of(&reader, copies->images);
    }
    VEC_EACH (list->states, state) {
        state->normal_map = next_of(&reader, copies->images);
    }
    VEC_EACH (list->lights, light) {
        light->image = next_of(&reader, copies->images);
    }
    finish_materials(copies, &reader, &list->materials);
}

void wire_read_list3d(const AssetCopies *copies, GVariant *variant, DrawList3D *list) {
    GVariantIter arrays;
    g_variant_iter_init(&arrays, variant);
    draw_list3d_clear(list);
    read_one(&arrays, &list->sun, sizeof list->sun);
    read_one(&arrays, &list->environment, sizeof list->environment);
    read_one(&arrays, &list->view3d, sizeof list->view3d);
    READ_NEXT(&arrays, list->meshes)
    READ_NEXT(&arrays, list->lamps)
    READ_NEXT(&arrays, list->weights)
    IdReader reader = read_materials_and_ids(&arrays, &list->materials);
    list->environment.panorama = next_of(&reader, copies->images);
    VEC_EACH (list->meshes, mesh) {
        mesh->model = next_of(&reader, copies->models);
        mesh->image = next_of(&reader, copies->images);
    }
    vec_filter(list->meshes, mesh, mesh->model);
    finish_materials(copies, &reader, &list->materials);
}
