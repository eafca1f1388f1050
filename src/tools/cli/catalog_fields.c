// What both ways of writing the catalog say of a type or a field.
#include "tools/cli/catalog.h"

#include <fcntl.h>
#include <unistd.h>

const char *catalog_category(const Type *type) {
    return type->built_in ? "Built in" : type->category ? type->category : "Other";
}

const char *catalog_field_type(const LtField *field) {
    static const char *const assets[] = {NULL, "image", "sound", "font", "model", "shader"};
    static const char *const values[] = {
        [LT_VALUE_BOOL] = "bool",   [LT_VALUE_INT] = "int",    [LT_VALUE_UINT] = "int",
        [LT_VALUE_FLOAT] = "float", [LT_VALUE_CHARS] = "text", [LT_VALUE_STRING] = "text",
        [LT_VALUE_VEC2] = "vec2",   [LT_VALUE_VEC3] = "vec3",  [LT_VALUE_COLOR] = "color",
        [LT_VALUE_REF] = "ref"};
    return field->asset               ? assets[field->asset]
           : field_has_choices(field) ? "enum"
                                      : values[field->type_];
}
