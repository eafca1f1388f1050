// How a kind is pictured in lists.
#pragma once

#include "editor/ui/panels.h"

// Shows the palette's picture of the kind or component of that name, or else an icon for `kind`.
void kind_icon_show(GtkImage *image, EditorState *editor, const char *name, const Type *kind);

// Lets pictures be kept until the palette changes. Call it before any panel is made.
void kind_icons_start(EditorState *editor);
