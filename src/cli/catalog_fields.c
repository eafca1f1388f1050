// What both ways of writing the catalog say of a type or a field.
#include "cli/catalog.h"

#include "project/json.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

const char *catalog_category(const Type *type) {
    return type->built_in ? "Built in" : type->category ? type->category : "Other";
}

const char *catalog_field_type(const LtField *field) {
    static const char *const assets[] = {NULL, "image", "sound", "font", "model"};
    static const char *const values[] = {
        [LT_VALUE_BOOL] = "bool",   [LT_VALUE_INT] = "int",    [LT_VALUE_UINT] = "int",
        [LT_VALUE_FLOAT] = "float", [LT_VALUE_CHARS] = "text", [LT_VALUE_STRING] = "text",
        [LT_VALUE_VEC2] = "vec2",   [LT_VALUE_VEC3] = "vec3",  [LT_VALUE_COLOR] = "color",
        [LT_VALUE_REF] = "ref"};
    return field->asset               ? assets[field->asset]
           : field_has_choices(field) ? "enum"
                                      : values[field->type_];
}

static void add_value(GString *out, Value value, const LtField *field) {
    switch (value.kind) {
    case VALUE_BOOL:
        g_string_append(out, value.boolean ? "true" : "false");
        break;
    case VALUE_INTEGER:
        g_string_append_printf(
            out, field->type_ == LT_VALUE_UINT ? "%" G_GUINT64_FORMAT : "%" G_GINT64_FORMAT,
            value.integer);
        break;
    case VALUE_NUMBER:
        json_add_number(out, value.number, field->size_ == sizeof(float));
        break;
    case VALUE_VECTOR:
        for (size_t i = 0; i < field->size_ / sizeof(float); i++) {
            g_string_append(out, i ? ", " : "[");
            json_add_number(out, value.parts[i], true);
        }
        g_string_append_c(out, ']');
        break;
    case VALUE_COLOR:
        g_string_append_printf(out,
                               value.color.a == 255 ? "\"#%02x%02x%02x\"" : "\"#%02x%02x%02x%02x\"",
                               value.color.r, value.color.g, value.color.b, value.color.a);
        break;
    default:
        json_add_string(out, value.kind == VALUE_TEXT ? value.text : NULL);
    }
}

void catalog_add_default(GString *out, const Type *type, const LtField *field) {
    g_string_append(out, field->capacity_ ? "[" : "");
    for (uint32_t i = 0; i < field_count(field, type->defaults); i++) {
        g_string_append(out, i ? ", " : "");
        add_value(out, field_load(field, type->defaults, i), field);
    }
    g_string_append(out, field->capacity_ ? "]" : "");
}
