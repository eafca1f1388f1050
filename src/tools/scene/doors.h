// The doors of a scene that is not running.
#pragma once

#include "runtime/assets/blueprint.h"
#include "runtime/base/text.h"

bool doors_is_door(const BlueprintNode *node);

// The first door of that name, which is the one that a player arrives at; or NULL. Each door's name
// is offered to `nearest`, if that is given.
const BlueprintNode *doors_find(const Blueprint *scene, const char *name, Nearest *nearest);

// A door's "scene" or "pair"; "" if it has none.
const char *doors_text(const BlueprintNode *door, const char *field);

// Each gives an interned warning, or NULL. The first is for the running scene's player, if they
// have no hitbox. The second is for what the scene's file shows: the same, or that the player
// starts on the door, which matters once it is paired.
const char *doors_live_warning(void);
const char *doors_written_warning(const Blueprint *scene, const BlueprintNode *door);
const char **doors_written_warnings(const Blueprint *scene); // For each node. The caller frees it.
