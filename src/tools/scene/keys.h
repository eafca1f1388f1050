// What a key of a node or script stands for.
#pragma once

#include "runtime/types/type.h"

// Every node takes these two, which are in no struct. Both are text, and have no owner.
extern const Field key_name, key_group;

typedef struct {
    const Field *field; // NULL for a key that is unknown, or is only a table of other keys.
    int part;           // 0, 1 or 2 for the x, y or z of the position; -1 for a whole field.
} KeyMeaning;

KeyMeaning key_meaning(const Type *type, const char *key, bool is_attribute);

// A type may export one float of a vector as a field of its own, as in `node.position.x`. Gives
// that vector and part, or else no field.
KeyMeaning key_vector_of(const Type *type, const Field *field);
