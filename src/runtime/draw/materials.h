// Materials as they are drawn: a shader with the values of its uniforms, and how it blends.
#pragma once

#include "runtime/assets/shader.h"

typedef struct {
    const Shader *shader; // Or NULL.
    uint32_t first_word, first_image;
    LtBlend blend;
    bool is_unlit, is_smooth; // The second is for the pictures that its uniforms name.
} MaterialDraw;

typedef union {
    float number;
    int32_t whole;
} UniformWord;

// A draw list names a material by its number here, from 1. Zero is none.
typedef struct {
    VEC(MaterialDraw) items;
    VEC(UniformWord) words;
    VEC(const Image *) images; // NULL is white.
    uint32_t recent[64];       // Numbers, by a hash of what they hold.
    float time;                // For `lt_time`.
} Materials;

void materials_clear(Materials *materials);
void materials_free(Materials *materials);

// Gives the material's number. It mostly shares that with an equal one, so that what has the same
// values is drawn in one call.
uint32_t materials_add(Materials *materials, MaterialDraw material, const UniformWord *words,
                       const Image *const *images);

// The same for one from another table. Zero gives zero.
uint32_t materials_copy(Materials *to, const Materials *from, uint32_t number);

static inline const MaterialDraw *materials_at(const Materials *materials, uint32_t number) {
    static const MaterialDraw none;
    return number ? &materials->items.items[number - 1] : &none;
}
