// The input of every step of a run. A frame is kept as the bytes in which it differs from the one
// before, so a step in which nothing changes takes no room.
#pragma once

#include "runtime/base/vec.h"
#include "runtime/world/input/frame.h"

// All zero is an empty one.
typedef struct {
    VEC(uint8_t) bytes;
    VEC(struct InputChange {
        uint64_t step; // The first that has it.
        uint32_t end;  // Of its bytes.
    })
    changes;
    InputFrame last;
} InputLog;

void input_log_add(InputLog *log, uint64_t step, const InputFrame *frame); // After all that it has.
InputFrame input_log_at(const InputLog *log, uint64_t step);
void input_log_forget_after(InputLog *log, uint64_t step);
size_t input_log_size(const InputLog *log);
void input_log_free(InputLog *log);
