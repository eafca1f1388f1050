// The actions and buttons that start and stop the game.
#include "editor/ui/panels.h"

PlayWidgets play_widgets_new(Studio *studio G_GNUC_UNUSED, GtkWidget *window G_GNUC_UNUSED) {
    return (PlayWidgets){gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0), adw_bin_new(), adw_bin_new()};
}
