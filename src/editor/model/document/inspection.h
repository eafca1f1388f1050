// What the inspector shows of several nodes at once, and how it changes them.
#pragma once

#include "tools/scene/open/open_scene.h"

// A field of the kind or of a script that all of `nodes` have.
typedef struct {
    OpenScene *scene;
    const Numbers *nodes;
    const Type *script; // NULL for a field of their kinds.
    const Field *field;
} Inspected;

// The most particular kind that all are built on.
const Type *inspection_kind(const OpenScene *scene, const Numbers *nodes);

// The first node's scripts that the others have too. The caller frees it.
SceneScripts inspection_scripts(const OpenScene *scene, const Numbers *nodes);

// With `part` -1, or else that part of a vector: the value as XML would spell it, or NULL where the
// nodes differ. The caller frees it.
char *inspection_text(const Inspected *inspected, int part);

ValueSource
inspection_source(const Inspected *inspected); // The nearest to the open scene of any node's.

// Each is one step of undo, for all of the nodes or none.
bool inspection_set(const Inspected *inspected, int part, const char *text, Problems *problems);
bool inspection_reset(const Inspected *inspected, Problems *problems);

// Puts a script in the place of the first, or with NULL removes that.
bool inspection_set_first_script(OpenScene *scene, const Numbers *nodes, const char *script,
                                 Problems *problems);

// As XML would spell it. The caller frees it.
char *value_text(const LtField *field, const Value *value);
