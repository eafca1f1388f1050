// The files from which clangd, and editors like it, learn how scripts are compiled.
#pragma once

#include "tools/project/build/extras.h"
#include "tools/project/build/toolchain.h"

// The text of compile_commands.json. `folder` is absolute, and `sources` are from it.
char *clangd_commands(const char *folder, const GPtrArray *sources, const Toolchain *toolchain,
                      const Extras *extras);

// The text of compile_flags.txt, which serves until there is a compile_commands.json. It names
// neither a script nor the project's folder, so it holds for new files and for a clone.
char *clangd_flags(void);

// In .lathe/. Once the editor has made it, each build keeps a compile_commands.json there too.
#define CLANGD_FOLDER "clangd"
