// The build's messages.
#include "editor/ui/panels.h"

static void on_output(GtkTextBuffer *buffer, const char *line) {
    gtk_text_buffer_insert_at_cursor(buffer, line, -1);
    gtk_text_buffer_insert_at_cursor(buffer, "\n", -1);
}

GtkWidget *output_panel_new(Studio *studio) {
    GtkWidget *text = gtk_text_view_new(), *scroller = gtk_scrolled_window_new();
    gtk_text_view_set_editable(GTK_TEXT_VIEW(text), FALSE);
    gtk_scrolled_window_set_child(GTK_SCROLLED_WINDOW(scroller), text);
    g_signal_connect_object(studio, "output", G_CALLBACK(on_output),
                            gtk_text_view_get_buffer(GTK_TEXT_VIEW(text)), G_CONNECT_SWAPPED);
    return scroller;
}
