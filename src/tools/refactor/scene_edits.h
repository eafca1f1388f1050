// Edits to an open scene that reach a project's other scenes and components. Each is one group of
// undo steps, in all of them or in none.
#pragma once

#include "tools/scene/open/open_scene.h"

typedef struct {
    const Project *project;
    const GPtrArray *open; // Of OpenScene.
    // Takes one that was not open, and now has unsaved changes.
    void (*adopt)(void *user, OpenScene *scene);
    void *user;
} SceneSet;

// As open_scene_rename. The fields that name it by `.node_in` follow in every file, and so do the
// refs that lead into a component.
bool scenes_rename(SceneSet set, OpenScene *scene, uint32_t node, const char *name,
                   Problems *problems);

// As open_scene_resolve_key, in every file.
bool scenes_resolve_key(SceneSet set, UnknownKey key, const char *field, Problems *problems);

// These two are for a node's field with `.node_in`.
typedef struct {
    OpenScene *scene;
    uint32_t node;
    const Type *type;
    const Field *field;
} SceneLink;

// Adds the names of the nodes that it could name, in the scene that it leads to.
void scenes_list_link_ends(SceneSet set, SceneLink link, GPtrArray *names);
// Makes it name one of those, or for NULL a new one. If that has the same field, it leads back.
bool scenes_link(SceneSet set, SceneLink link, const char *name, Problems *problems);
