#include "editor/ui/widgets/picker.h"

#include "editor/model/document/choices.h"
#include "editor/ui/widgets/widgets.h"

struct _Picker {
    GtkBox parent_instance;
    GtkWidget *search, *scroller;
    GtkListBox *list;
    PickerFill *fill;
    void *user;
    int best_match;
};

G_DEFINE_FINAL_TYPE(Picker, picker, GTK_TYPE_BOX)

static gboolean grab_focus(GtkWidget *widget) {
    return gtk_widget_grab_focus(LATHE_PICKER(widget)->search);
}

static void picker_class_init(PickerClass *class) {
    GTK_WIDGET_CLASS(class)->grab_focus = grab_focus;
}

static void picker_init(Picker *self G_GNUC_UNUSED) {
}

static const char *group_of(GtkListBoxRow *row) {
    return row ? g_object_get_data(G_OBJECT(row), "group") : NULL;
}

static void set_heading(GtkListBoxRow *row, GtkListBoxRow *before, void *user G_GNUC_UNUSED) {
    bool is_first = group_of(row) != group_of(before);
    gtk_list_box_row_set_header(row, is_first ? plain_label(group_of(row), "section") : NULL);
}

void picker_add(Picker *self, const char *group, GtkWidget *icon, const char *name,
                const char *detail, const char *value) {
    GtkWidget *title = plain_label(name, NULL), *note = stretched(plain_label(detail, "dim-label"));
    gtk_label_set_max_width_chars(GTK_LABEL(title), 40);
    gtk_label_set_max_width_chars(GTK_LABEL(note), 1);
    gtk_widget_set_margin_start(icon, 4);
    GtkListBoxRow *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "can-focus", FALSE, "height-request",
                                      28, "child", row_of(8, icon, title, note, NULL), NULL);
    g_object_set_data(G_OBJECT(row), "group", (char *)text_intern(group));
    g_object_set_data(G_OBJECT(row), "value", (char *)value);
    gtk_list_box_append(self->list, GTK_WIDGET(row));
    int match = search_match(name, gtk_editable_get_text(GTK_EDITABLE(self->search)));
    if (match > self->best_match) {
        self->best_match = match;
        gtk_list_box_select_row(self->list, row);
    }
}

void picker_fill_again(Picker *self) {
    list_box_clear(self->list);
    self->best_match = -1;
    self->fill(self, gtk_editable_get_text(GTK_EDITABLE(self->search)), self->user);
}

const char *picker_value(Picker *self, const char **group, Problems *problems) {
    GtkListBoxRow *row = gtk_list_box_get_selected_row(self->list);
    if (!row) {
        problems_error(problems, (Place){0}, "nothing matches; change the search");
    } else if (group) {
        *group = group_of(row);
    }
    return row ? g_object_get_data(G_OBJECT(row), "value") : NULL;
}

static void scroll_to_chosen(Picker *self) {
    GtkWidget *row = GTK_WIDGET(gtk_list_box_get_selected_row(self->list));
    graphene_rect_t bounds;
    if (row && gtk_widget_compute_bounds(row, GTK_WIDGET(self->list), &bounds)) {
        gtk_adjustment_clamp_page(
            gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(self->scroller)),
            bounds.origin.y - bounds.size.height * 1.5, bounds.origin.y + bounds.size.height);
    }
}

static gboolean on_key(Picker *self, guint key) {
    int step = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
    GtkListBoxRow *row = gtk_list_box_get_selected_row(self->list);
    row = row && step
              ? gtk_list_box_get_row_at_index(self->list, gtk_list_box_row_get_index(row) + step)
              : NULL;
    if (row) {
        gtk_list_box_select_row(self->list, row);
        scroll_to_chosen(self);
    }
    return step != 0;
}

Picker *picker_new(Dialog *dialog, const char *placeholder, PickerFill *fill, void *user) {
    Picker *self = g_object_new(picker_get_type(), "orientation", GTK_ORIENTATION_VERTICAL,
                                "spacing", 8, "width-request", 480, NULL);
    self->fill = fill;
    self->user = user;
    self->search = search_box(placeholder);
    self->list = g_object_new(GTK_TYPE_LIST_BOX, "activate-on-single-click", FALSE, "can-focus",
                              FALSE, NULL);
    self->scroller = scroller_of(styled(GTK_WIDGET(self->list), "compact"));
    gtk_widget_set_size_request(self->scroller, -1, 320);
    gtk_list_box_set_header_func(self->list, set_heading, NULL, NULL);
    gtk_list_box_set_placeholder(self->list, plain_label("Nothing matches.", "hint"));
    gtk_box_append(GTK_BOX(self), self->search);
    gtk_box_append(GTK_BOX(self), self->scroller);
    capture_keys(self->search, G_CALLBACK(on_key), self);
    g_signal_connect_swapped(self->search, "changed", G_CALLBACK(picker_fill_again), self);
    g_signal_connect_swapped(self->search, "activate", G_CALLBACK(dialog_accept), dialog);
    g_signal_connect_swapped(self->list, "row-activated", G_CALLBACK(dialog_accept), dialog);
    picker_fill_again(self);
    return self;
}
