// Loading assets ahead of their use, on a thread of their own where there are threads.
#pragma once

#include "runtime/assets/image.h"

// Begins the next, or takes in one that is ready. False if it must wait. `*ready` gets a picture
// that it has taken in, for the renderer to upload.
bool preloading_advance(const Image **ready);

bool preloading_is_busy(void);
