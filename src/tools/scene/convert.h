// Checking a value in a file against the field that it is for.
#pragma once

#include "runtime/types/value.h"
#include "tools/syntax/syntax.h"

// False after adding an error, which calls the field `key`. A ref comes out as the text of its
// path.
bool convert_value(const Syntax *written, const LtField *field, const char *key, Value *value,
                   Problems *problems);
