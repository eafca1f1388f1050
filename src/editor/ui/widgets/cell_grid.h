// A grid of pictures, such as a tileset's tiles or a sheet's frames, in which one drags over cells.
#pragma once

#include "runtime/assets/tile_layout.h"

#include <gtk/gtk.h>

typedef struct {
    void (*draw)(void *user, cairo_t *cairo, int index, LtRect area); // Cells count by rows.
    void (*chosen)(void *user, LtCell first, LtCell last);            // As the button comes up.
    void *user;
} CellGridListener;

// It is for a scrolled window, and Ctrl with the wheel zooms it.
GtkWidget *cell_grid_new(CellGridListener listener);
// Small cells are enlarged by a whole number, and large ones made smaller. A few grow to fill
// `room`.
void cell_grid_set(GtkWidget *grid, int columns, int count, LtVec2 cell_size, LtVec2 room);
void cell_grid_mark(cairo_t *cairo, LtRect area,
                    const char *text); // As chosen. `text` may be NULL.
