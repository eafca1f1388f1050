// As runtime/nodes/2d/emitter.h.
#pragma once

void emitters3d_emit(void);
