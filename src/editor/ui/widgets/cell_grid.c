#include "editor/ui/widgets/cell_grid.h"

#include "editor/ui/widgets/file_icon.h"
#include "editor/ui/widgets/widgets.h"

#include <math.h>

enum { LEAST_SIDE = 32, MOST_SIDE = 96, LARGEST = 8000 };

typedef struct {
    CellGridListener listener;
    GtkWidget *area;
    int columns, count;
    LtVec2 own_size, size; // Of a cell, and as it is shown.
    float zoom;
    LtCell first, last;
    bool is_dragging;
} CellGrid;

static int rows_of(const CellGrid *self) {
    return (self->count + self->columns - 1) / self->columns;
}

static void lay_out(CellGrid *self) {
    float zoom = fminf(self->zoom, LARGEST / fmaxf(self->own_size.x * (float)self->columns,
                                                   self->own_size.y * (float)rows_of(self)));
    self->size = lt_vec2(fmaxf(roundf(self->own_size.x * zoom), 1),
                         fmaxf(roundf(self->own_size.y * zoom), 1));
    g_object_set(self->area, "content-width", (int)self->size.x * self->columns, "content-height",
                 (int)self->size.y * rows_of(self), NULL);
    gtk_widget_queue_draw(self->area);
}

void cell_grid_mark(cairo_t *cairo, LtRect area, const char *text) {
    cairo_rectangle(cairo, area.x + 1, area.y + 1, area.width - 2, area.height - 2);
    cairo_set_source_rgba(cairo, 1, 0.65, 0.24, 0.2);
    cairo_fill_preserve(cairo);
    cairo_set_source_rgb(cairo, 1, 0.65, 0.24);
    cairo_set_line_width(cairo, 2);
    cairo_stroke(cairo);
    if (text) {
        cairo_text_extents_t size;
        cairo_set_font_size(cairo, 11);
        cairo_text_extents(cairo, text, &size);
        cairo_rectangle(cairo, area.x, area.y, size.x_advance + 5, 13);
        cairo_fill(cairo);
        cairo_set_source_rgb(cairo, 0, 0, 0);
        cairo_move_to(cairo, area.x + 2, area.y + 11);
        cairo_show_text(cairo, text);
        cairo_new_path(cairo);
    }
}

static void draw(GtkDrawingArea *area G_GNUC_UNUSED, cairo_t *cairo, int width, int height,
                 void *user) {
    const CellGrid *self = user;
    LtVec2 size = self->size;
    checkerboard_paint(cairo, (LtRect){0, 0, (float)width, (float)height});
    for (int i = 0; i < self->count; i++) {
        int column = i % self->columns, row = i / self->columns;
        LtRect cell = {(float)column * size.x, (float)row * size.y, size.x, size.y};
        self->listener.draw(self->listener.user, cairo, i, cell);
        cairo_set_source_rgba(cairo, 0, 0, 0, 0.45);
        cairo_rectangle(cairo, cell.x + size.x - 1, cell.y, 1, size.y);
        cairo_rectangle(cairo, cell.x, cell.y + size.y - 1, size.x - 1, 1);
        cairo_fill(cairo);
    }
    if (self->is_dragging) {
        LtCell a = self->first, b = self->last;
        cell_grid_mark(cairo,
                       (LtRect){(float)MIN(a.column, b.column) * size.x,
                                (float)MIN(a.row, b.row) * size.y,
                                (float)(abs(a.column - b.column) + 1) * size.x,
                                (float)(abs(a.row - b.row) + 1) * size.y},
                       NULL);
    }
}

static void on_update(CellGrid *self, double right, double down, GtkGestureDrag *gesture) {
    double x = 0, y = 0;
    gtk_gesture_drag_get_start_point(gesture, &x, &y);
    self->last = (LtCell){CLAMP((int)((x + right) / self->size.x), 0, self->columns - 1),
                          CLAMP((int)((y + down) / self->size.y), 0, rows_of(self) - 1)};
    gtk_widget_queue_draw(self->area);
}

static void on_begin(CellGrid *self, double x G_GNUC_UNUSED, double y G_GNUC_UNUSED,
                     GtkGestureDrag *gesture) {
    on_update(self, 0, 0, gesture);
    self->first = self->last;
    self->is_dragging = self->count > 0;
}

static void on_end(CellGrid *self) {
    if (self->is_dragging) {
        self->is_dragging = false;
        self->listener.chosen(self->listener.user, self->first, self->last);
    }
    gtk_widget_queue_draw(self->area);
}

static gboolean on_scroll(CellGrid *self, double across G_GNUC_UNUSED, double down,
                          GtkEventController *controller) {
    bool zooms = gtk_event_controller_get_current_event_state(controller) & GDK_CONTROL_MASK;
    if (zooms) {
        self->zoom = CLAMP(self->zoom * (down < 0 ? 1.5f : 1 / 1.5f), 0.1f, 16);
        lay_out(self);
    }
    return zooms;
}

GtkWidget *cell_grid_new(CellGridListener listener) {
    CellGrid *self = g_new(CellGrid, 1);
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "name", "cells", "halign",
                                   GTK_ALIGN_START, "valign", GTK_ALIGN_START, NULL);
    *self = (CellGrid){listener, area, .columns = 1, .size = {1, 1}};
    g_object_set_data_full(G_OBJECT(area), "grid", self, g_free);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, self, NULL);
    GtkGesture *drag = gtk_gesture_drag_new();
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_update), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_end), self);
    handle_input(area, drag, "drag-begin", G_CALLBACK(on_begin), self);
    handle_input(area, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL),
                 "scroll", G_CALLBACK(on_scroll), self);
    return area;
}

void cell_grid_set(GtkWidget *grid, int columns, int count, LtVec2 cell_size, LtVec2 room) {
    CellGrid *self = g_object_get_data(G_OBJECT(grid), "grid");
    float side = fmaxf(fmaxf(cell_size.x, cell_size.y), 1);
    self->columns = MAX(columns, 1);
    self->count = count;
    if (cell_size.x != self->own_size.x || cell_size.y != self->own_size.y) {
        float filling = fminf(room.x / cell_size.x / (float)self->columns,
                              room.y / cell_size.y / (float)MAX(rows_of(self), 1));
        self->zoom = side > MOST_SIDE ? MOST_SIDE / side
                                      : fmaxf(ceilf(LEAST_SIDE / side),
                                              floorf(fminf(filling, MOST_SIDE / side)));
    }
    self->own_size = cell_size;
    lay_out(self);
}
