// The system's dialog for one file. `chosen` gets the widget that asked, if that still lives.
#pragma once

#include <gtk/gtk.h>

typedef void FileChosenFn(void *widget, const char *path);

void file_chooser_open(GtkWidget *widget, const char *title, const char *folder,
                       FileChosenFn *chosen);

// A name that is typed without the extension of `name` gets it.
void file_chooser_save(GtkWidget *widget, const char *title, const char *folder, const char *name,
                       FileChosenFn *chosen);
