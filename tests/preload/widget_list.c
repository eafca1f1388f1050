// Loaded into the editor through LD_PRELOAD. At SIGUSR1 it lists the widgets that show, so that a
// test can find one by name. It is not linked to GTK, as `lathe` loads it too, on the way.
#include <errno.h>
#include <glib-unix.h>
#include <gtk/gtk.h>

static void add_name(GString *path, const char *name) {
    if (name && *name) {
        g_autofree char *line = g_strdelimit(g_strdup(name), "\t\n", ' ');
        g_string_append_printf(path, "\t%s\t", line);
    }
}

static void add_names(GString *path, GtkWidget *widget) {
    GtkAccessible *accessible = GTK_ACCESSIBLE(widget);
    add_name(path, gtk_widget_get_name(widget));
    add_name(path, gtk_widget_get_tooltip_text(widget));
    add_name(path, GTK_IS_LABEL(widget) ? gtk_label_get_text(GTK_LABEL(widget)) : NULL);
    add_name(path, GTK_IS_EDITABLE(widget) ? gtk_editable_get_text(GTK_EDITABLE(widget)) : NULL);
    if (gtk_test_accessible_has_property(accessible, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION)) {
        g_autofree char *actual =
            gtk_test_accessible_check_property(accessible, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, "");
        add_name(path, actual);
    }
}

// Without a window manager, the window lies in the screen's corner.
static void add_widget(GString *list, GString *path, GtkWidget *widget, GtkWidget *window) {
    graphene_rect_t box;
    if (!gtk_widget_get_mapped(widget) || !gtk_widget_compute_bounds(widget, window, &box)) {
        return;
    }
    size_t outer = path->len;
    float scale = (float)gtk_widget_get_scale_factor(window);
    add_names(path, widget);
    g_string_append_printf(list, "%.0f %.0f %.0f %.0f%s\n", box.origin.x * scale,
                           box.origin.y * scale, box.size.width * scale, box.size.height * scale,
                           path->str);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child)) {
        add_widget(list, path, child, window);
    }
    g_string_truncate(path, outer);
}

static void write_list(GdkFrameClock *clock, GtkWidget *window) {
    g_autoptr(GString) list = g_string_new(NULL), path = g_string_new(NULL);
    g_signal_handlers_disconnect_by_func(clock, write_list, window);
    add_widget(list, path, window, window);
    g_file_set_contents_full(g_getenv("LATHE_WIDGET_LIST"), list->str, (gssize)list->len,
                             G_FILE_SET_CONTENTS_NONE, 0600, NULL);
    g_printerr("the widgets are listed\n");
}

// After the next frame, by when all has been laid out.
static gboolean on_signal(void *user G_GNUC_UNUSED) {
    g_autoptr(GObject) window = g_list_model_get_item(gtk_window_get_toplevels(), 0);
    GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(window));
    g_signal_connect(clock, "after-paint", G_CALLBACK(write_list), window);
    gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
    return G_SOURCE_CONTINUE;
}

static void drop_text(const char *text G_GNUC_UNUSED) {
}

__attribute__((constructor)) static void start(void) {
    if (g_str_equal(program_invocation_short_name, "lathe-editor")) {
        g_unsetenv("LD_PRELOAD");
        g_set_print_handler(drop_text); // GTK_A11Y=test prints every change.
        g_unix_signal_add_full(G_PRIORITY_DEFAULT_IDLE, SIGUSR1, on_signal, NULL, NULL);
    }
}
