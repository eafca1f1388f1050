// Writing an exported field's value as JSON that convert_value reads back.
#pragma once

#include "core/value.h"

#include <glib.h>

// A vector ends before its last NaNs. Any other number that is not finite is null.
void value_add_json(GString *out, const LtField *field, const Value *value);
