#include "tools/scene/keys.h"

#include <glib.h>

const Field key_name = {.info = &(const LtField){.name = "name", .type_ = LT_VALUE_STRING}};
const Field key_group = {.info = &(const LtField){.name = "group", .type_ = LT_VALUE_STRING}};

KeyMeaning key_meaning(const Type *type, const char *key, bool is_attribute) {
    const Field *field = type_field(type, key, is_attribute);
    int part = g_ascii_tolower(key[0]) - 'x';
    if (type->is_script || (field && !is_attribute)) {
        return (KeyMeaning){field, -1};
    }
    if (part >= 0 && part < 3 && !key[1]) {
        return (KeyMeaning){type_field(type, "position", true), part};
    }
    if (text_same_name(key, "name")) {
        field = &key_name;
    } else if (text_same_name(key, "group") || text_same_name(key, "groups")) {
        field = &key_group;
    } else if (text_same_name(key, "pos")) {
        field = type_field(type, "position", true);
    }
    return (KeyMeaning){field, -1};
}

KeyMeaning key_vector_of(const Type *type, const Field *field) {
    const LtField *part = field->info;
    VEC_EACH (type->fields, other) {
        const LtField *whole = other->info;
        bool is_vector = whole->type_ == LT_VALUE_VEC2 || whole->type_ == LT_VALUE_VEC3;
        if (is_vector && !whole->capacity_ && part->type_ == LT_VALUE_FLOAT &&
            part->offset_ >= whole->offset_ && part->offset_ < whole->offset_ + whole->size_) {
            return (KeyMeaning){other, (int)((part->offset_ - whole->offset_) / sizeof(float))};
        }
    }
    return (KeyMeaning){NULL, -1};
}
