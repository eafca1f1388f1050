#include "tools/live/preview/preview_assets.h"

#include "runtime/base/log.h"

#include <stdlib.h>

#define IMAGES_TYPE "a(uiiay)"
#define MODELS_TYPE "a(uaay)"
#define EACH_ARRAY(DO)                                                                             \
    DO(vertices) DO(indices) DO(nodes) DO(bones) DO(parts) DO(keys) DO(channels) DO(clips)

typedef struct {
    MeshDraw mesh_draw;
    uint32_t model, image;
} WireMeshDraw;

typedef struct {
    Sun sun;
    Environment environment;
    View3D view3d;
} WireSetting;

typedef VEC(WireMeshDraw) WireMeshDraws;
typedef VEC(uint32_t) Ids;

static void begin_answer(AssetSender *sender) {
    g_variant_builder_init(&sender->images, G_VARIANT_TYPE(IMAGES_TYPE));
    g_variant_builder_init(&sender->models, G_VARIANT_TYPE(MODELS_TYPE));
}

void asset_sender_open(AssetSender *sender) {
    sender->images_sent = g_hash_table_new(NULL, NULL);
    sender->models_sent = g_hash_table_new(NULL, NULL);
    begin_answer(sender);
}

void asset_sender_close(AssetSender *sender) {
    g_variant_builder_clear(&sender->images);
    g_variant_builder_clear(&sender->models);
    g_hash_table_unref(sender->images_sent);
    g_hash_table_unref(sender->models_sent);
}

void asset_sender_flush(AssetSender *sender, GVariantDict *answer) {
    g_variant_dict_insert_value(answer, "images", g_variant_builder_end(&sender->images));
    g_variant_dict_insert_value(answer, "models", g_variant_builder_end(&sender->models));
    begin_answer(sender);
}

static bool has_changed(GHashTable *sent, uint32_t id, uint32_t revision) {
    bool is_new = GPOINTER_TO_UINT(g_hash_table_lookup(sent, GUINT_TO_POINTER(id))) != revision;
    if (is_new) {
        g_hash_table_insert(sent, GUINT_TO_POINTER(id), GUINT_TO_POINTER(revision));
    }
    return is_new;
}

uint32_t asset_sender_image(AssetSender *sender, const Image *image) {
    if (image && has_changed(sender->images_sent, image->id, image->revision)) {
        g_variant_builder_add(&sender->images, "(uii@ay)", image->id, image->width, image->height,
                              wire_array(image->pixels, (size_t)image->width * image->height, 4));
    }
    return image ? image->id : 0;
}

static uint32_t send_model(AssetSender *sender, const Model *model) {
    if (!has_changed(sender->models_sent, model->id, model->revision)) {
        return model->id;
    }
    Ids images = {0};
    VEC_EACH (model->images, image) {
        vec_push(images, asset_sender_image(sender, *image));
    }
#define WIRE(array) wire_vec(model->array),
    GVariant *arrays[] = {wire_array(&model->bounds, 1, sizeof model->bounds),
                          EACH_ARRAY(WIRE) wire_vec(images)};
    g_variant_builder_add(&sender->models, "(u@aay)", model->id,
                          g_variant_new_array(NULL, arrays, COUNT_OF(arrays)));
    vec_free(images);
    return model->id;
}

GVariant *wire_list3d(AssetSender *sender, const DrawList3D *list) {
    SCOPED_VEC WireMeshDraws meshes = {0};
    VEC_EACH (list->meshes, mesh) {
        vec_push(meshes, (WireMeshDraw){*mesh, send_model(sender, mesh->model),
                                        asset_sender_image(sender, mesh->image)});
    }
    WireSetting setting = {list->sun, list->environment, list->view3d};
    GVariant *arrays[] = {wire_array(&setting, 1, sizeof setting), wire_vec(meshes),
                          wire_vec(list->point_lights)};
    return g_variant_new_array(NULL, arrays, COUNT_OF(arrays));
}

// A copy's pictures belong to the table.
static void free_copy(void *model) {
    ((Model *)model)->images.count = 0;
    model_free(model);
}

AssetCopies asset_copies_new(void) {
    return (AssetCopies){g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)image_free),
                         g_hash_table_new_full(NULL, NULL, NULL, free_copy)};
}

void asset_copies_free(AssetCopies *copies) {
    g_hash_table_unref(copies->models);
    g_hash_table_unref(copies->images);
}

static void take_image(AssetCopies *copies, uint32_t id, int width, int height, GVariant *pixels) {
    size_t size = g_variant_get_size(pixels);
    if (!size || size != (size_t)width * height * 4) {
        return;
    }
    uint8_t *copy = memcpy(or_die(malloc(size)), g_variant_get_data(pixels), size);
    Image *image = g_hash_table_lookup(copies->images, GUINT_TO_POINTER(id));
    if (image) {
        free(image->pixels);
        image->width = width;
        image->height = height;
        image->pixels = copy;
        image->revision++;
    } else {
        g_hash_table_insert(copies->images, GUINT_TO_POINTER(id),
                            image_create(width, height, copy));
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
    EACH_ARRAY(READ)
    READ_NEXT(arrays, images)
    model->images.count = 0;
    VEC_EACH (images, image) {
        vec_push(model->images, g_hash_table_lookup(copies->images, GUINT_TO_POINTER(*image)));
    }
    vec_free(images);
}

void asset_copies_take(AssetCopies *copies, GVariant *answer) {
    g_autoptr(GVariantIter) images = NULL, models = NULL;
    guint32 id = 0;
    int width = 0, height = 0;
    GVariant *pixels = NULL;
    GVariantIter *arrays = NULL;
    g_variant_lookup(answer, "images", IMAGES_TYPE, &images);
    g_variant_lookup(answer, "models", MODELS_TYPE, &models);
    while (images && g_variant_iter_loop(images, "(uii@ay)", &id, &width, &height, &pixels)) {
        take_image(copies, id, width, height, pixels);
    }
    while (models && g_variant_iter_loop(models, "(uaay)", &id, &arrays)) {
        take_model(copies, id, arrays);
    }
}

void wire_read_list3d(const AssetCopies *copies, GVariant *variant, DrawList3D *list) {
    GVariantIter arrays;
    g_variant_iter_init(&arrays, variant);
    WireSetting setting = {0};
    SCOPED_VEC WireMeshDraws meshes = {0};
    draw_list3d_clear(list);
    read_one(&arrays, &setting, sizeof setting);
    READ_NEXT(&arrays, meshes)
    READ_NEXT(&arrays, list->point_lights)
    list->sun = setting.sun;
    list->environment = setting.environment;
    list->view3d = setting.view3d;
    VEC_EACH (meshes, wire) {
        wire->mesh_draw.model = g_hash_table_lookup(copies->models, GUINT_TO_POINTER(wire->model));
        wire->mesh_draw.image = g_hash_table_lookup(copies->images, GUINT_TO_POINTER(wire->image));
        if (wire->mesh_draw.model) {
            vec_push(list->meshes, wire->mesh_draw);
        }
    }
}
