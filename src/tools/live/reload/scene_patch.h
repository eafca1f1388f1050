// Applying to the running game only what has changed in a scene's or component's file.
#pragma once

#include "tools/project/scene_index.h"

typedef struct {
    const Blueprint *old, *now;
} ScenePatch;

typedef VEC(ScenePatch) ScenePatches;

ScenePatches scene_patches_in_play(void); // One for each blueprint, with no `now`.

// One for each blueprint in play that has a newer version. A broken file adds errors instead.
ScenePatches scene_patches_find(SceneIndex *scene_index, Problems *errors);

// It runs hooks, and leaves the world to be settled.
void scene_patches_apply(const ScenePatches *patches);
