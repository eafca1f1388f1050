// The value of an exported field or a saved variable, apart from any file format and from the
// layout of its struct.
#pragma once

#include <lathe.h>

typedef enum {
    VALUE_NONE,
    VALUE_BOOL,
    VALUE_INTEGER,
    VALUE_NUMBER,
    VALUE_TEXT, // Also an enum, by name.
    VALUE_VECTOR,
    VALUE_COLOR,
    VALUE_NODE, // A position in a blueprint.
    VALUE_LIST,

    // Only a save game has these two.
    VALUE_UNSIGNED, // An integer whose bits are to be read with no sign.
    VALUE_BYTES,    // Text that fills its array, with no NUL.
} ValueKind;

typedef struct Value {
    ValueKind kind;
    uint32_t
        count; // Of a list's items. In a save game, also of a text's bytes or a vector's parts.
    union {
        bool boolean;
        int64_t integer;
        double number;
        const char *text; // Interned, except in a save game.
        float parts[3];   // NaN leaves that part as it is.
        LtColor color;
        uint32_t node;
        struct Value *items; // Owned.
    };
} Value;

void value_free(Value *value);
#define SCOPED_VALUE __attribute__((cleanup(value_free))) Value

// Writes a field of `object`. `refs` gives the node for each VALUE_NODE. A value that no longer
// suits the field, because the code has changed, is passed over.
void field_store(const LtField *field, void *object, const Value *value, const LtRef *refs);

// The number of values in a field: 1, or a list's count.
uint32_t field_count(const LtField *field, const void *object);

// One of those values. A ref reads as VALUE_NONE.
Value field_load(const LtField *field, const void *object, uint32_t item);

// The value of the choice with that name, in any letter case, or -1.
int field_choice(const LtField *field, const char *name);
bool field_has_choices(const LtField *field);

// Integers of 1, 2, 4 or 8 bytes, at any alignment.
int64_t integer_load(const void *from, size_t size, bool is_signed);
void integer_store(void *to, size_t size, int64_t value);
