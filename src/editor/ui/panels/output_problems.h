// The errors and warnings of the last build, for views that open after it too.
#pragma once

#include "editor/ui/editor_state.h"

// The first call starts gathering them. They are whole when the editor state says "built".
const Problems *output_problems(EditorState *editor);
