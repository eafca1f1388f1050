// Which node of an edited file is which node of the file before.
#pragma once

#include "runtime/assets/blueprint.h"

#define NO_MATCH UINT32_MAX

// For each node of `now`, its position in `old` or NO_MATCH. The caller frees it.
uint32_t *blueprint_match(const Blueprint *old, const Blueprint *now);

// Whether they say the same, apart from where they say it and which nodes their refs name.
bool blueprint_nodes_agree(const BlueprintNode *a, const BlueprintNode *b);
