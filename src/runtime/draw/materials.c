#include "runtime/draw/materials.h"

#include <string.h>

void materials_clear(Materials *materials) {
    materials->items.count = materials->words.count = materials->images.count = 0;
    memset(materials->recent, 0, sizeof materials->recent);
}

void materials_free(Materials *materials) {
    vec_free(materials->items);
    vec_free(materials->words);
    vec_free(materials->images);
}

static bool holds(const Materials *materials, uint32_t number, const MaterialDraw *material,
                  const UniformWord *words, const Image *const *images) {
    const MaterialDraw *known = materials_at(materials, number);
    const Shader *shader = material->shader;
    bool same = number && known->shader == shader && known->blend == material->blend &&
                known->is_unlit == material->is_unlit && known->is_smooth == material->is_smooth;
    for (uint32_t i = 0; same && shader && i < shader->word_count; i++) {
        same = materials->words.items[known->first_word + i].whole == words[i].whole;
    }
    for (uint32_t i = 0; same && shader && i < shader->image_count; i++) {
        same = materials->images.items[known->first_image + i] == images[i];
    }
    return same;
}

uint32_t materials_add(Materials *materials, MaterialDraw material, const UniformWord *words,
                       const Image *const *images) {
    const Shader *shader = material.shader;
    uint32_t word_count = shader ? shader->word_count : 0;
    uint32_t image_count = shader ? shader->image_count : 0;
    uint32_t hash = (shader ? shader->id : 0) * 8 + material.blend * 2 + material.is_unlit;
    for (uint32_t i = 0; i < word_count + image_count; i++) {
        const Image *image = i < word_count ? NULL : images[i - word_count];
        hash = (hash * 0x9e3779b1 >> 7) + (i < word_count ? (uint32_t)words[i].whole
                                           : image        ? image->id
                                                          : 0);
    }
    uint32_t *number = &materials->recent[(hash * 0x9e3779b1 >> 20) % COUNT_OF(materials->recent)];
    if (holds(materials, *number, &material, words, images)) {
        return *number;
    }
    material.first_word = materials->words.count;
    material.first_image = materials->images.count;
    for (uint32_t i = 0; i < word_count; i++) {
        vec_push(materials->words, words[i]);
    }
    for (uint32_t i = 0; i < image_count; i++) {
        vec_push(materials->images, images[i]);
    }
    vec_push(materials->items, material);
    return *number = materials->items.count;
}

uint32_t materials_copy(Materials *to, const Materials *from, uint32_t number) {
    const MaterialDraw *material = materials_at(from, number);
    to->time = from->time;
    static const UniformWord no_words[1];
    static const Image *const no_images[1];
    return number ? materials_add(
                        to, *material,
                        from->words.items ? from->words.items + material->first_word : no_words,
                        from->images.items ? from->images.items + material->first_image : no_images)
                  : 0;
}
