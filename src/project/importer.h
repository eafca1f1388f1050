// Gets models through `lathe-import`, a child process, and keeps them in the project's .lathe/.
#pragma once

#include "assets/assets.h"

// The tools' `assets_importer`.
ModelImporter importer_load;
