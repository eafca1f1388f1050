#include "runtime/assets/model.h"

#include "runtime/base/log.h"
#include "runtime/base/text.h"

#include <stdlib.h>
#include <string.h>

Model *model_create(void) {
    static _Atomic uint32_t last_id;
    Model *model = or_die(malloc(sizeof *model));
    *model = (Model){.id = ++last_id, .revision = 1};
    return model;
}

ModelSurface model_plain_surface(void) {
    ModelSurface surface = {
        .color = LT_WHITE, .roughness = 1, .normal_scale = 1, .occlusion_strength = 1};
    for (int i = 0; i < MAP_COUNT; i++) {
        surface.maps[i] = (ModelMap){-1, .transform = {{1, 0, 0}, {0, 1, 0}}};
    }
    return surface;
}

static void finish_part(Model *model, ModelPart *part) {
    uint32_t first = UINT32_MAX, last = 0;
    part->bounds = BOX3_EMPTY;
    for (uint32_t i = 0; i < part->index_count; i++) {
        uint32_t index = model->indices.items[part->first_index + i];
        const ModelVertex *vertex = &model->vertices.items[index];
        first = index < first ? index : first;
        last = index > last ? index : last;
        part->bounds = box3_with(part->bounds, vertex->position);
        model->bounds =
            box3_with(model->bounds, model_place_vertex(model, part, vertex, model->rest.items));
    }
    part->first_vertex = first;
    part->vertex_count = last + 1 - first;
}

void model_finish(Model *model) {
    vec_resize(model->rest, model->nodes.count);
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        const ModelNode *node = &model->nodes.items[i];
        Matrix local = matrix_compose(node->rest.position, node->rest.rotation, node->rest.scale);
        model->rest.items[i] =
            node->parent < 0 ? local : matrix_join(&model->rest.items[node->parent], &local);
    }
    model->bounds = BOX3_EMPTY;
    VEC_EACH (model->parts, part) {
        finish_part(model, part);
    }
    VEC_EACH (model->morphs, morph) {
        morph->reach = 0;
        for (uint32_t i = 0; i < morph->delta_count; i++) {
            morph->reach = fmaxf(
                morph->reach, lt_vec3_length(model->deltas.items[morph->first_delta + i].position));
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
#define FREE(array) vec_free(model->array);
    MODEL_ARRAYS(FREE)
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

static float change_of(const Model *model, const ModelMorph *morph, const float *weights) {
    return weights[morph->weight] - model->weights.items[morph->weight].rest;
}

void model_morph(const Model *model, const ModelPart *part, const float *weights,
                 ModelVertex *vertices) {
    memcpy(vertices, model->vertices.items + part->first_vertex,
           part->vertex_count * sizeof *vertices);
    for (uint32_t i = 0; i < part->morph_count; i++) {
        const ModelMorph *morph = &model->morphs.items[part->first_morph + i];
        float change = change_of(model, morph, weights);
        for (uint32_t k = 0; change != 0 && k < morph->delta_count; k++) {
            const ModelDelta *delta = &model->deltas.items[morph->first_delta + k];
            if (delta->vertex - part->first_vertex < part->vertex_count) {
                ModelVertex *vertex = &vertices[delta->vertex - part->first_vertex];
                vertex->position =
                    lt_vec3_add(vertex->position, lt_vec3_scale(delta->position, change));
                vertex->normal = lt_vec3_add(vertex->normal, lt_vec3_scale(delta->normal, change));
            }
        }
    }
}

// A vertex lies between the places that its bones would each give it.
Box3 model_part_bounds(const Model *model, const ModelPart *part, const Matrix *nodes,
                       const float *weights) {
    float reach = 0;
    for (uint32_t i = 0; weights && i < part->morph_count; i++) {
        const ModelMorph *morph = &model->morphs.items[part->first_morph + i];
        reach += fabsf(change_of(model, morph, weights)) * morph->reach;
    }
    LtVec3 margin = {reach, reach, reach};
    Box3 own = {lt_vec3_sub(part->bounds.min, margin), lt_vec3_add(part->bounds.max, margin)};
    Box3 bounds = part->bone_count ? BOX3_EMPTY : box3_transformed(&nodes[part->node], own);
    for (uint32_t i = 0; i < part->bone_count; i++) {
        const ModelBone *bone = &model->bones.items[part->first_bone + i];
        Matrix placed = matrix_join(&nodes[bone->node], &bone->from_vertex);
        bounds = box3_union(bounds, box3_transformed(&placed, own));
    }
    return bounds;
}
