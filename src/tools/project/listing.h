// Which files are a project's scenes and components, and what they are called.
#pragma once

#include "tools/project/scene_index.h"

void listing_read(const Project *project, bool components, SceneFiles *files); // Replaces them.

#define SCENE_MODELS "assets/scenes"

typedef struct {
    SceneFiles files; // The best format first. Each path is spelt as the asset cache spells it.
    bool has_folder;
} SceneModels;

void listing_read_models(const Project *project, SceneModels *models); // Replaces them.
bool listing_is_model(const char *path);                               // By its extension.

bool listing_is_asset(const char *path, LtAsset kind); // The same.

// Adds a scene for each model that has none. Its data file would go beside `like`, with the same
// extension; that may be NULL.
void listing_add_models(const Project *project, const SceneModels *models, const char *like,
                        SceneFiles *scenes);

bool listing_is_among_scenes(const Project *project, const char *path); // Or would be, if made.

bool listing_is_among_components(const Project *project, const char *path);
// Whether a field's text, which is a scene's name or path, names the scene in that file.
bool listing_names_scene(const char *written, const char *path);

// These give interned texts.
const char *listing_name(const char *path); // Without its folder and extension.
const char *listing_absolute(const char *path);
const char *listing_fold(const char *name); // Without its letter case.
