// A step's input as JSON, for snapshots and recordings. Controls and actions go by name.
#pragma once

#include "live/json_reader.h"
#include "world/input.h"

void input_write(GString *out, const char *key, const InputFrame *input);
InputFrame input_read(JsonReader *reader, const Syntax *table);
