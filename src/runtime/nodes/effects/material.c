#include "runtime/draw/uniforms.h"
#include "runtime/world/node.h"

static void offer_fields(Nearest *nearest, NodeIndex node) {
    for (uint32_t i = 0; i < part_count(node); i++) {
        VEC_EACH (part_type(part_at(node, i))->fields, field) {
            nearest_offer(nearest, field->name);
        }
    }
}

static void check_uniform(const LtMaterial *self, const ShaderUniform *uniform) {
    const LtNode *node = lt_node(self);
    const LtField *field = NULL;
    for (NodeIndex each = node->index_; each && !field; each = node_after(each, node->index_)) {
        field = uniform_field(uniform, each);
    }
    const char *wanted = field ? uniform_misfit(uniform, field) : NULL;
    if (wanted) {
        lt_validate_warning(node, "shader",
                            "the uniform '%s' in %s cannot read its field; make the uniform %s",
                            uniform->name, self->shader, wanted);
    } else if (!field) {
        Nearest nearest = {.wanted = uniform->name};
        offer_fields(&nearest, node->index_);
        lt_validate_warning(
            node, "shader", "no field gives the uniform '%s' in %s a value; %s", uniform->name,
            self->shader,
            nearest_hint(&nearest, "export one of that name from a script on this node"));
    }
}

static void material_validate(const LtMaterial *self) {
    const Shader *shader = asset_shader(self->shader);
    for (uint32_t i = 0; shader && i < shader->uniforms.count; i++) {
        check_uniform(self, &shader->uniforms.items[i]);
    }
}

LT_SCRIPT(LtMaterial,
    .category = "Effects",
    .help = "A shader and a way to blend, for its node and all below.",
    .exports = {
        LT_FIELD(LtMaterial, shader, .asset = LT_ASSET_SHADER, .help = "A GLSL file with shade()."),
        LT_FIELD(LtMaterial, blend, .choices = {"normal", "add", "multiply"}),
        LT_FIELD(LtMaterial, filter, .choices = LT_FILTER_NAMES),
        LT_FIELD(LtMaterial, unlit, .help = "Lights and darkness leave it as it is."),
    },
    .validate = material_validate);
