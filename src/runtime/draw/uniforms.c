#include "runtime/draw/uniforms.h"

#include "runtime/base/log.h"
#include "runtime/types/value.h"
#include "runtime/world/settings.h"

#include <string.h>

// A uniform, and the field of one type that it reads.
typedef struct {
    const ShaderUniform *uniform;
    const LtField *field;
    uint64_t bit; // The uniform's, among its shader's.
} UniformSource;

// Those of one shader in one type.
typedef struct {
    const Shader *shader;
    uint32_t first, count;
} Bindings;

static VEC(UniformSource) bindings;
static VEC(Bindings) by_type; // Of the shader that was last asked for.
static struct {
    const char *path;
    const Shader *shader;
} last;

void uniforms_begin_frame(void) {
    bindings.count = by_type.count = 0;
    last.path = NULL;
    last.shader = NULL;
}

const char *uniform_misfit(const ShaderUniform *uniform, const LtField *field) {
    bool is_picture = uniform->type == UNIFORM_PICTURE;
    int parts = is_picture ? 0 : uniform->parts;
    switch (field->type_) {
    case LT_VALUE_CHARS:
    case LT_VALUE_STRING:
        return is_picture ? NULL : "a sampler2D, if the field names a picture";
    case LT_VALUE_COLOR:
        return parts >= 3 && uniform->type == UNIFORM_FLOAT ? NULL : "a vec4 or a vec3";
    case LT_VALUE_VEC2:
        return parts == 2 ? NULL : "a vec2";
    case LT_VALUE_VEC3:
        return parts == 2 || parts == 3 ? NULL : "a vec3 or a vec2";
    case LT_VALUE_REF:
        return "something else: a uniform cannot read a ref";
    default:
        return parts == 1 ? NULL : "a float, an int or a bool";
    }
}

// A Material's own fields are about the shader, and not for it.
static const LtField *field_in(const Type *type, const ShaderUniform *uniform) {
    const Field *field = type_field(type, uniform->name, false);
    return field && strcmp(type->c_name, "LtMaterial") != 0 ? field->info : NULL;
}

// A script's field hides the kind's of the same name, and a later script's an earlier one's.
const LtField *uniform_field(const ShaderUniform *uniform, NodeIndex node) {
    const LtField *field = NULL;
    for (uint32_t part = part_count(node); !field && part-- > 0;) {
        field = field_in(part_type(part_at(node, part)), uniform);
    }
    return field;
}

static Bindings bind(const Shader *shader, const Type *type) {
    Bindings made = {shader, bindings.count, 0};
    VEC_EACH (shader->uniforms, uniform) {
        const LtField *field = field_in(type, uniform);
        const char *wanted = field ? uniform_misfit(uniform, field) : NULL;
        if (wanted) {
            log_warn_once(
                "the uniform '%s' in %s cannot read that field of %s; make the uniform %s",
                uniform->name, shader->path, type->name, wanted);
        } else if (field) {
            vec_push(bindings,
                     (UniformSource){uniform, field, 1ULL << (uniform - shader->uniforms.items)});
            made.count++;
        }
    }
    return made;
}

static Bindings bindings_of(const Shader *shader, const Part *part) {
    enum { SHADERS_KEPT = 8 }; // For each type.
    uint32_t at = part->type * SHADERS_KEPT + shader->id % SHADERS_KEPT;
    while (by_type.count <= at) {
        vec_push(by_type, (Bindings){0});
    }
    if (by_type.items[at].shader != shader) {
        by_type.items[at] = bind(shader, part_type(part));
    }
    return by_type.items[at];
}

static void store(const ShaderUniform *uniform, const Value *value, UniformWord *words) {
    const uint8_t channels[] = {value->color.r, value->color.g, value->color.b, value->color.a};
    for (int i = 0; i < uniform->parts; i++) {
        double number = value->kind == VALUE_COLOR     ? channels[i] / 255.0
                        : value->kind == VALUE_VECTOR  ? value->parts[i]
                        : value->kind == VALUE_NUMBER  ? value->number
                        : value->kind == VALUE_INTEGER ? (double)value->integer
                                                       : value->boolean;
        if (uniform->type == UNIFORM_FLOAT) {
            words[i].number = (float)number;
        } else {
            words[i].whole = fabs(number) < 1e18 ? (int32_t)(int64_t)number : 0;
        }
    }
}

typedef struct {
    UniformWord words[SHADER_MAX_WORDS];
    const Image *images[SHADER_MAX_PICTURES];
    uint64_t missing; // A bit for each uniform.
} Reading;

static void read_field(const UniformSource *binding, const char *object, Reading *reading) {
    const ShaderUniform *uniform = binding->uniform;
    const LtField *field = binding->field;
    if (field->type_ == LT_VALUE_FLOAT && field->size_ == sizeof(float) && !field->capacity_ &&
        uniform->type == UNIFORM_FLOAT) { // As most are.
        memcpy(&reading->words[uniform->first], object + field->offset_, sizeof(float));
        return;
    }
    bool is_integer = field->type_ == LT_VALUE_INT || field->type_ == LT_VALUE_UINT;
    for (uint32_t i = 0, count = field_count(field, object); i < count && i < uniform->count; i++) {
        Value value =
            is_integer // An enum is its number here, and not its name.
                ? (Value){VALUE_INTEGER,
                          .integer = integer_load(object + field->offset_ + i * field->size_,
                                                  field->size_, field->type_ == LT_VALUE_INT)}
                : field_load(field, object, i);
        if (uniform->type == UNIFORM_PICTURE) {
            reading->images[uniform->first + i] = asset_image(value.text);
        } else {
            store(uniform, &value, &reading->words[uniform->first + i * uniform->parts]);
        }
    }
}

static void read_node(const Shader *shader, NodeIndex node, Reading *reading) {
    for (uint32_t i = part_count(node); reading->missing && i-- > 0;) {
        const Part *part = part_at(node, i);
        Bindings own = bindings_of(shader, part);
        for (uint32_t k = own.first; k < own.first + own.count; k++) {
            if (reading->missing & bindings.items[k].bit) {
                reading->missing &= ~bindings.items[k].bit;
                read_field(&bindings.items[k], part_data(part), reading);
            }
        }
    }
}

// Of the uniforms that no node could give a value. `lathe check` is stricter, but a mistake that is
// saved during play never meets it.
static void warn_of_strays(const Shader *shader) {
    static struct { uint32_t id, revision; } checked[64];
    typeof(*checked) *seen = &checked[shader->id % COUNT_OF(checked)];
    if (seen->id == shader->id && seen->revision == shader->revision) {
        return;
    }
    *seen = (typeof(*checked)){shader->id, shader->revision};
    VEC_EACH (shader->uniforms, uniform) {
        Nearest nearest = {.wanted = uniform->name};
        bool is_known = false;
        VEC_EACH (types_current()->by_id, type) {
            is_known = is_known || field_in(*type, uniform);
            VEC_EACH ((*type)->fields, field) {
                nearest_offer(&nearest, field->name);
            }
        }
        if (!is_known) {
            log_warn_once("no field gives the uniform '%s' in %s a value; %s", uniform->name,
                          shader->path, nearest_hint(&nearest, "export one of that name"));
        }
    }
}

uint32_t uniforms_add_material(Materials *materials, const LtMaterial *material, NodeIndex drawn,
                               bool *varies) {
    static Reading reading;
    if (material->shader != last.path) {
        last.shader = asset_shader(material->shader);
        last.path = material->shader;
    }
    const Shader *shader = last.shader;
    *varies = false;
    if (shader && shader->uniforms.count) {
        for (uint32_t i = 0; i < shader->word_count; i++) {
            reading.words[i].whole = 0;
        }
        memset(reading.images, 0, sizeof reading.images);
        reading.missing = UINT64_MAX >> (SHADER_MAX_UNIFORMS - shader->uniforms.count);
        NodeIndex owner = material->script.node->index_;
        read_node(shader, owner, &reading);
        *varies = reading.missing != 0;
        for (NodeIndex each = drawn; reading.missing && each && each != owner;
             each = slot_at(each)->parent) {
            read_node(shader, each, &reading);
        }
        if (reading.missing) {
            warn_of_strays(shader);
        }
    }
    LtBlend blend = (unsigned)material->blend <= LT_BLEND_MULTIPLY ? material->blend : 0;
    bool is_smooth =
        material->filter ? material->filter == LT_FILTER_SMOOTH : settings->filter == FILTER_SMOOTH;
    return materials_add(
        materials, (MaterialDraw){shader, .blend = blend, material->unlit || blend, is_smooth},
        reading.words, reading.images);
}
