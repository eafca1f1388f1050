#include "runtime/types/value.h"

#include "runtime/base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "integers are copied low byte first");

int64_t integer_load(const void *from, size_t size, bool is_signed) {
    int64_t value = is_signed && ((const int8_t *)from)[size - 1] < 0 ? -1 : 0;
    memcpy(&value, from, size);
    return value;
}

void integer_store(void *to, size_t size, int64_t value) {
    memcpy(to, &value, size);
}

void value_free(Value *value) {
    if (value->kind == VALUE_LIST) {
        free(value->items);
    }
    *value = (Value){0};
}

int field_choice(const LtField *field, const char *name) {
    for (int i = 0; i < LT_MAX_CHOICES; i++) {
        if (field->choices[i] && text_same_name(field->choices[i], name)) {
            return i;
        }
    }
    return -1;
}

bool field_has_choices(const LtField *field) {
    for (int i = 0; i < LT_MAX_CHOICES; i++) {
        if (field->choices[i]) {
            return true;
        }
    }
    return false;
}

static void store_number(const LtField *field, void *to, const Value *value) {
    bool whole = value->kind == VALUE_INTEGER;
    double number = whole ? (double)value->integer : value->number;
    if (field->type_ == LT_VALUE_FLOAT && field->size_ == sizeof(float)) {
        *(float *)to = (float)number;
    } else if (field->type_ == LT_VALUE_FLOAT) {
        *(double *)to = number;
    } else if (field->type_ == LT_VALUE_INT || field->type_ == LT_VALUE_UINT) {
        integer_store(to, field->size_, whole ? value->integer : llround(number));
    }
}

static void store_text(const LtField *field, void *to, const char *text) {
    if (field->type_ == LT_VALUE_STRING) {
        *(const char **)to = text;
    } else if (field->type_ == LT_VALUE_CHARS) {
        memset(to, 0, field->size_);
        snprintf(to, field->size_, "%s", text);
    } else if (field_choice(field, text) >= 0) {
        integer_store(to, field->size_, field_choice(field, text));
    }
}

static void store_one(const LtField *field, void *to, const Value *value, const LtRef *refs) {
    LtValueType type = field->type_;
    if (value->kind == VALUE_INTEGER || value->kind == VALUE_NUMBER) {
        store_number(field, to, value);
    } else if (value->kind == VALUE_TEXT) {
        store_text(field, to, value->text);
    } else if (value->kind == VALUE_BOOL && type == LT_VALUE_BOOL) {
        *(bool *)to = value->boolean;
    } else if (value->kind == VALUE_COLOR && type == LT_VALUE_COLOR) {
        *(LtColor *)to = value->color;
    } else if (type == LT_VALUE_REF) {
        *(LtRef *)to = value->kind == VALUE_NODE ? refs[value->node] : (LtRef){0};
    } else if (value->kind == VALUE_VECTOR && (type == LT_VALUE_VEC2 || type == LT_VALUE_VEC3)) {
        for (size_t i = 0; i < field->size_ / sizeof(float); i++) {
            if (!isnan(value->parts[i])) {
                ((float *)to)[i] = value->parts[i];
            }
        }
    }
}

void field_store(const LtField *field, void *object, const Value *value, const LtRef *refs) {
    char *first = (char *)object + field->offset_;
    if (!field->capacity_) {
        store_one(field, first, value, refs);
    } else if (value->kind == VALUE_LIST) {
        uint32_t count = value->count < field->capacity_ ? value->count : field->capacity_;
        integer_store((char *)object + field->count_offset_, sizeof(int), count);
        memset(first, 0, (size_t)field->size_ * field->capacity_);
        for (size_t i = 0; i < count; i++) {
            store_one(field, first + i * field->size_, &value->items[i], refs);
        }
    }
}

uint32_t field_count(const LtField *field, const void *object) {
    if (!field->capacity_) {
        return 1;
    }
    int64_t count = integer_load((const char *)object + field->count_offset_, sizeof(int), true);
    return count < 0 ? 0 : count > field->capacity_ ? field->capacity_ : (uint32_t)count;
}

static Value load_integer(const LtField *field, const void *from) {
    int64_t integer = integer_load(from, field->size_, field->type_ == LT_VALUE_INT);
    if (integer >= 0 && integer < LT_MAX_CHOICES && field->choices[integer]) {
        return (Value){VALUE_TEXT, .text = text_intern(field->choices[integer])};
    }
    return (Value){VALUE_INTEGER, .integer = integer};
}

static Value load_chars(const char *from, size_t size) {
    return (Value){VALUE_TEXT, .text = lt_intern("%.*s", (int)size, from)};
}

Value field_load(const LtField *field, const void *object, uint32_t item) {
    const void *from = (const char *)object + field->offset_ + (size_t)item * field->size_;
    Value value = {0};
    switch (field->type_) {
    case LT_VALUE_BOOL:
        return (Value){VALUE_BOOL, .boolean = *(const bool *)from};
    case LT_VALUE_INT:
    case LT_VALUE_UINT:
        return load_integer(field, from);
    case LT_VALUE_FLOAT:
        value.kind = VALUE_NUMBER;
        value.number = field->size_ == sizeof(float) ? *(const float *)from : *(const double *)from;
        return value;
    case LT_VALUE_CHARS:
        return load_chars(from, field->size_);
    case LT_VALUE_STRING:
        from = *(const char *const *)from;
        return (Value){VALUE_TEXT, .text = text_intern(from ? from : "")};
    case LT_VALUE_VEC2:
    case LT_VALUE_VEC3:
        value = (Value){VALUE_VECTOR, .parts = {NAN, NAN, NAN}};
        memcpy(value.parts, from, field->size_);
        return value;
    case LT_VALUE_COLOR:
        return (Value){VALUE_COLOR, .color = *(const LtColor *)from};
    default:
        return value;
    }
}
