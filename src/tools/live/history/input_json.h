// A step's input as JSON, for snapshots and recordings. Controls and actions go by name.
#pragma once

#include "runtime/world/input/frame.h"
#include "tools/syntax/json_reader.h"

void input_write(GString *out, const char *key, const InputFrame *input);
InputFrame input_read(JsonReader *reader, const Syntax *table);
