// Making nodes from blueprints.
#pragma once

#include "runtime/world/world.h"

// Makes all of a blueprint's nodes under `parent` (0: as the root), and gives the top one.
NodeIndex spawn_blueprint(const Blueprint *blueprint, NodeIndex parent);

// The two halves of that. The first makes one node with its scripts and groups. The second writes
// its values, once `refs` holds a node for each of the blueprint's; or only those of its refs that
// have gone stale.
NodeIndex spawn_bare(const BlueprintNode *origin, NodeIndex parent);
void spawn_apply(NodeIndex index, const LtRef *refs, bool only_stale_refs);

// The kind that a blueprint's node runs as: its own, or else its base kind, or else Node.
const Type *spawn_kind(const BlueprintNode *origin);

// The field that a setting is for, in a part of that type; or NULL.
const LtField *setting_field(const Setting *setting, const Type *type);

// What a field of text in the node's kind or script would hold. Interned.
const char *spawn_text(const BlueprintNode *node, const Type *type, const LtField *field);
