// How a file is pictured in lists, and a project's pictures for cairo.
#pragma once

#include "editor/ui/editor_state.h"

const char *file_icon_name(const SceneIndex *scenes, const char *path);

// An icon that a thumbnail replaces, for a picture or a model, once that has been made. `path` is
// from the project's folder, or is absolute.
GtkWidget *file_icon_new(EditorState *editor, const char *path, int size);

// It lasts until the next call with another image.
cairo_surface_t *image_surface(const Image *image);
// Fills `area` with that part of it. Enlarged pixels stay crisp.
void image_paint(cairo_t *cairo, const Image *image, LtRect source, LtRect area);
void checkerboard_paint(cairo_t *cairo, LtRect area);
