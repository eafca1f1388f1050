// Where a project's new files go, from the names that the user types.
#pragma once

#include "runtime/types/type.h"
#include "tools/project/scene_index.h"

// The interned, absolute path for a new scene or component, or NULL after adding an error. `folder`
// is from the project's, or NULL for where such files are kept. A name may bring its own extension.
const char *new_scene_path(const Project *project, SceneIndex *scenes, bool is_component,
                           const char *folder, const char *name, const char *extension,
                           Problems *problems);

// Writes the source of a script, or of a node type that is built on `base`, and gives its path
// likewise.
const char *new_type_file(const Project *project, const char *name, const Type *base,
                          Problems *problems);

// The names of the templates for a new project, the empty one first.
GStrv new_project_templates(void);
