// A step's input, as recordings and snapshots spell it. What is at rest is left out.
#pragma once

#include "runtime/base/json.h"
#include "runtime/world/input/frame.h"

void frame_write_json(TextBuffer *out, const InputFrame *frame);

typedef struct {
    const Json *at; // NULL if all is well.
    const char *text;
} JsonFault;

JsonFault frame_read_json(const Json *object, InputFrame *frame);
