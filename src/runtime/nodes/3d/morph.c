// Its Mesh reads it, as it draws.
#include "runtime/assets/model.h"
#include "runtime/base/text.h"
#include "runtime/types/optional_kind.h"

static void morph_validate(const LtMorph *self) {
    const LtMesh *mesh = lt_node_as(lt_node_parent(&self->node), LtMesh);
    const Model *model = mesh ? asset_model(mesh->model) : NULL;
    if (!model) {
        lt_validate_warning(&self->node, NULL,
                            "this Morph moves nothing; put it in a Mesh that has a model");
        return;
    }
    Nearest nearest = {.wanted = lt_node_name(&self->node)};
    VEC_EACH (model->weights, weight) {
        if (text_same_name(weight->name, nearest.wanted)) {
            return;
        }
        nearest_offer(&nearest, weight->name);
    }
    const char *advice = model->weights.count ? lt_intern("name this node for one, such as '%s'",
                                                          model->weights.items->name)
                                              : "export it with its shape keys";
    lt_validate_warning(&self->node, NULL, "'%s' has no morph target '%s'; %s", mesh->model,
                        nearest.wanted, nearest_hint(&nearest, advice));
}

LT_NODE_TYPE(LtMorph, LtNode,
    .list = "morphs",
    .category = "3D",
    .help = "Sets the morph target of this node's name in its parent, a Mesh.",
    .exports = {LT_FIELD(LtMorph, weight, .help = "0 is none of it, and 1 is all.")},
    .validate = morph_validate);
