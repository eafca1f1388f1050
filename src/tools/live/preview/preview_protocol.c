#include "tools/live/preview/preview_protocol.h"

GVariant *wire_array(const void *items, size_t count, size_t size) {
    return g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, count ? items : "", count * size, 1);
}

GVariant *wire_value(const Value *value) {
    bool is_list = value->kind == VALUE_LIST;
    return g_variant_new(
        "(@ay^ay@ay)", wire_array(value, 1, sizeof *value),
        value->kind == VALUE_TEXT ? value->text : "",
        wire_array(is_list ? value->items : NULL, is_list ? value->count : 0, sizeof *value));
}

Value wire_read_value(GVariant *variant) {
    g_autoptr(GVariant) bytes = NULL, items = NULL;
    const char *text = NULL;
    g_variant_get(variant, "(@ay^&ay@ay)", &bytes, &text, &items);
    Value value;
    memcpy(&value, g_variant_get_data(bytes), sizeof value);
    if (value.kind == VALUE_TEXT) {
        value.text = text_intern(text);
    } else if (value.kind == VALUE_LIST) {
        value.items = g_memdup2(g_variant_get_data(items), g_variant_get_size(items));
    }
    return value;
}

static const char *or_empty(const char *text) {
    return text ? text : "";
}

static GVariant *wire_field(const LtField *field) {
    const char *choices[LT_MAX_CHOICES + 1] = {0};
    for (int i = 0; i < LT_MAX_CHOICES && field_has_choices(field); i++) {
        choices[i] = or_empty(field->choices[i]);
    }
    return g_variant_new("(^ay^ay^ay^ay^ay^aayddbbbbuuuuuuu)", field->name, or_empty(field->was),
                         or_empty(field->help), or_empty(field->node_in),
                         or_empty(field->node_kind), choices, field->min, field->max,
                         field->required, field->optional, field->scene, field->translated,
                         field->handle, field->asset, field->type_, field->offset_, field->size_,
                         field->capacity_, field->count_offset_);
}

// Only exported defaults go, since any other may hold an address. A text goes by itself.
static void copy_default(const Type *type, const LtField *field, char *defaults,
                         GVariantBuilder *texts) {
    const char *from = type->defaults;
    if (field->capacity_) {
        memcpy(defaults + field->count_offset_, from + field->count_offset_, sizeof(int));
    }
    for (uint32_t i = 0; i < field_count(field, from); i++) {
        uint32_t offset = field->offset_ + i * field->size_;
        if (field->type_ != LT_VALUE_STRING) {
            memcpy(defaults + offset, from + offset, field->size_);
        } else if (*field_load(field, from, i).text) {
            g_variant_builder_add(texts, "(u^ay)", offset, field_load(field, from, i).text);
        }
    }
}

static GVariant *wire_type(const Type *type) {
    const LtTypeDeclaration *declaration = type->declaration;
    g_autofree char *defaults = g_malloc0(declaration->size);
    GVariantBuilder fields, texts;
    g_variant_builder_init(&fields, G_VARIANT_TYPE("a(ayayayayayaayddbbbbuuuuuuu)"));
    g_variant_builder_init(&texts, G_VARIANT_TYPE("a(uay)"));
    VEC_EACH (type->fields, field) {
        copy_default(type, field->info, defaults, &texts);
        if (field->owner == type) {
            g_variant_builder_add_value(&fields, wire_field(field->info));
        }
    }
    return g_variant_new("(^ay^ay^ay^ay^ay^ayiiiibb@*@ay@*)", type->c_name, declaration->base,
                         declaration->file, or_empty(type->list), or_empty(type->category),
                         or_empty(type->help), declaration->line, type->order, type->layer,
                         type->max_count, type->keep_on_reset, type->code_only,
                         g_variant_builder_end(&fields), wire_array(defaults, declaration->size, 1),
                         g_variant_builder_end(&texts));
}

GVariant *wire_types(void) {
    GVariantBuilder all;
    g_variant_builder_init(
        &all, G_VARIANT_TYPE("a(ayayayayayayiiiibba(ayayayayayaayddbbbbuuuuuuu)aya(uay))"));
    VEC_EACH (types_current()->ordered, type) {
        if (!(*type)->built_in) {
            g_variant_builder_add_value(&all, wire_type(*type));
        }
    }
    return g_variant_builder_end(&all);
}
