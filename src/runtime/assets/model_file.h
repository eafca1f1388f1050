// A model as bytes: what the importer writes, and all that a game needs of the original.
#pragma once

#include "runtime/assets/model.h"

enum {
    MODEL_FILE_VERSION = 2,
    MODEL_MAX_TRIANGLES = 4000000, // A mesh counts once for each node that carries it.
    MODEL_MAX_NODES = 100000,
    MODEL_MAX_PIXELS = 256 << 20, // Of all its pictures.
};

// A picture as its file had it.
typedef struct {
    const uint8_t *bytes;
    size_t size;
} ModelPicture;

// Gives bytes from malloc. `pictures` stand for the model's `images`, which are not looked at.
uint8_t *model_file_write(const Model *model, const ModelPicture *pictures, uint32_t picture_count,
                          size_t *size);

// Takes any bytes, and gives NULL unless they are a whole model that keeps the promises of model.h.
Model *model_file_read(const uint8_t *bytes, size_t size);
