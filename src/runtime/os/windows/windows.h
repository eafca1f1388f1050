// What the files for Windows share.
#pragma once

#include "runtime/os/os.h"

#include <windows.h>

int windows_error(bool ok); // Zero, or else the system's last error as in errno.
