#include "runtime/world/outputs.h"

Outputs outputs;
StreamFrames stream_frames;

void outputs_clear(void) {
    outputs = (Outputs){0};
    stream_frames.count = 0;
}
