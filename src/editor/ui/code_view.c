// One file in the code editor.
#include "editor/ui/panels.h"

#include <gtksourceview/gtksource.h>

G_DECLARE_FINAL_TYPE(CodeView, code_view, LATHE, CODE_VIEW, GtkBox)

struct _CodeView {
    GtkBox parent_instance;
    Studio *studio;
    const char *path;
    GtkTextBuffer *buffer;
};

G_DEFINE_FINAL_TYPE(CodeView, code_view, GTK_TYPE_BOX)

enum { PROPERTY_TITLE = 1, PROPERTY_DIRTY };

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec G_GNUC_UNUSED) {
    CodeView *self = LATHE_CODE_VIEW(object);
    if (id == PROPERTY_TITLE) {
        g_value_take_string(value, g_filename_display_basename(self->path));
    } else {
        g_value_set_boolean(value, gtk_text_buffer_get_modified(self->buffer));
    }
}

static void code_view_class_init(CodeViewClass *class) {
    GObjectClass *object = G_OBJECT_CLASS(class);
    object->get_property = get_property;
    g_object_class_install_property(
        object, PROPERTY_TITLE, g_param_spec_string("title", NULL, NULL, "", G_PARAM_READABLE));
    g_object_class_install_property(
        object, PROPERTY_DIRTY, g_param_spec_boolean("dirty", NULL, NULL, FALSE, G_PARAM_READABLE));
}

static void code_view_init(CodeView *self G_GNUC_UNUSED) {
}

GtkWidget *code_view_new(Studio *studio, const char *path) {
    CodeView *self = g_object_new(code_view_get_type(), NULL);
    self->studio = studio;
    self->path = g_intern_string(path);
    GtkWidget *text = gtk_source_view_new(), *scroller = gtk_scrolled_window_new();
    self->buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(text));
    g_autofree char *contents = NULL;
    if (g_file_get_contents(path, &contents, NULL, NULL) && g_utf8_validate(contents, -1, NULL)) {
        gtk_text_buffer_set_text(self->buffer, contents, -1);
    }
    gtk_text_buffer_set_modified(self->buffer, FALSE);
    gtk_text_view_set_editable(GTK_TEXT_VIEW(text), FALSE);
    gtk_scrolled_window_set_child(GTK_SCROLLED_WINDOW(scroller), text);
    gtk_widget_set_hexpand(scroller, TRUE);
    gtk_box_append(GTK_BOX(self), scroller);
    return GTK_WIDGET(self);
}

const char *code_view_path(GtkWidget *view) {
    return LATHE_CODE_VIEW(view)->path;
}

void code_view_go_to(GtkWidget *view, int line, int column) {
    GtkTextBuffer *buffer = LATHE_CODE_VIEW(view)->buffer;
    GtkTextIter at;
    gtk_text_buffer_get_iter_at_line_offset(buffer, &at, MAX(line - 1, 0), MAX(column - 1, 0));
    gtk_text_buffer_place_cursor(buffer, &at);
}

bool code_view_save(GtkWidget *view) {
    return !gtk_text_buffer_get_modified(LATHE_CODE_VIEW(view)->buffer);
}
