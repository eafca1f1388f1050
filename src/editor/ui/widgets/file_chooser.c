#include "editor/ui/widgets/file_chooser.h"

#include <string.h>

static void on_response(GtkFileChooser *chooser, int response, GtkWidget *widget) {
    g_autoptr(GFile) file =
        response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(chooser) : NULL;
    const char *path = file ? g_file_peek_path(file) : NULL;
    const char *extension = g_object_get_data(G_OBJECT(chooser), "extension");
    if (path) {
        g_autofree char *longer = g_strconcat(path, extension, NULL);
        // The dialog has asked about replacing only the name that was typed.
        bool is_bare = !strchr(strrchr(path, '/'), '.') && !g_file_test(longer, G_FILE_TEST_EXISTS);
        ((FileChosenFn *)g_object_get_data(G_OBJECT(chooser), "chosen"))(widget,
                                                                         is_bare ? longer : path);
    }
    g_object_unref(chooser);
}

static void show(GtkWidget *widget, const char *title, const char *folder, const char *name,
                 FileChosenFn *chosen) {
    GtkFileChooserNative *chooser = gtk_file_chooser_native_new(
        title, GTK_WINDOW(gtk_widget_get_root(widget)),
        name ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
    g_autoptr(GFile) start = g_file_new_for_path(folder);
    gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(chooser), start, NULL);
    if (name) {
        gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(chooser), name);
        g_object_set_data_full(G_OBJECT(chooser), "extension", g_strdup(strrchr(name, '.')),
                               g_free);
    }
    g_object_set_data(G_OBJECT(chooser), "chosen", (void *)chosen);
    g_signal_connect_object(chooser, "response", G_CALLBACK(on_response), widget, 0);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

void file_chooser_open(GtkWidget *widget, const char *title, const char *folder,
                       FileChosenFn *chosen) {
    show(widget, title, folder, NULL, chosen);
}

void file_chooser_save(GtkWidget *widget, const char *title, const char *folder, const char *name,
                       FileChosenFn *chosen) {
    show(widget, title, folder, name, chosen);
}
