// Checking what a scene says of other scenes: fields with `.scene` or `.node_in`, and Doors' pairs.
#pragma once

#include "tools/project/scene_index.h"

void check_links(SceneIndex *scenes, const Blueprint *scene,
                 Problems *problems); // Adds only warnings.
