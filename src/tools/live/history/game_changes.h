// The changes to a game that come from files, in a form that the history can make again.
#pragma once

#include "tools/live/history/history.h"
#include "tools/live/reload/scene_patch.h"

GameChange game_change_of_start(const Blueprint *scene);
GameChange game_change_of_scene(const Blueprint *scene);
GameChange game_change_of_patches(const ScenePatches *patches);
GameChange game_change_of_snapshot(SceneIndex *scene_index, const SyntaxTree *snapshot);
