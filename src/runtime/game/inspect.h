// Looking at a blueprint through the public API, in a world of its own that never runs.
#pragma once

#include "runtime/assets/blueprint.h"

void inspect_look(const Blueprint *blueprint, void (*look)(const LtNode *root, void *user),
                  void *user);

// Runs the `validate` hooks of its nodes, apart from those that `skip` marks.
void inspect_validate(const Blueprint *blueprint, const bool *skip, Problems *problems);
