#include "editor/ui/widgets/dialog.h"

#include "editor/ui/widgets/widgets.h"

struct _Dialog {
    GtkBox parent_instance; // The shade over the window.
    GtkOverlay *host;
    GtkBox *rows, *buttons;
    GtkWidget *error, *first, *focus_before;
    void *user;
    bool focus_is_chosen; // By the user. GTK may move it too, as the window first shows.
};

G_DEFINE_FINAL_TYPE(Dialog, dialog, GTK_TYPE_BOX)

static void dialog_finalize(GObject *object) {
    g_clear_weak_pointer(&LATHE_DIALOG(object)->focus_before);
    G_OBJECT_CLASS(dialog_parent_class)->finalize(object);
}

static void dialog_class_init(DialogClass *class) {
    G_OBJECT_CLASS(class)->finalize = dialog_finalize;
}

static void dialog_init(Dialog *self G_GNUC_UNUSED) {
}

GtkWidget *dialog_host_new(GtkWidget *window, GtkWidget *content) {
    GtkWidget *host = g_object_new(GTK_TYPE_OVERLAY, "child", content, NULL);
    g_object_set_data(G_OBJECT(window), "dialog-host", host);
    return host;
}

static Dialog *first_waiting(GtkOverlay *host) {
    GtkWidget *next = gtk_widget_get_next_sibling(gtk_overlay_get_child(host));
    return next ? LATHE_DIALOG(next) : NULL;
}

bool dialog_is_open(GtkWidget *window) {
    return first_waiting(g_object_get_data(G_OBJECT(window), "dialog-host"));
}

static void bring_up(Dialog *self, GtkWidget *focus_before) {
    g_set_weak_pointer(&self->focus_before, focus_before);
    gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
    if (!self->first || !gtk_widget_grab_focus(self->first)) {
        gtk_widget_grab_focus(gtk_widget_get_last_child(GTK_WIDGET(self->buttons)));
    }
    gtk_widget_set_can_focus(gtk_overlay_get_child(self->host), FALSE);
}

void dialog_show(Dialog *self) {
    gtk_overlay_add_overlay(self->host, GTK_WIDGET(self));
    if (first_waiting(self->host) == self) {
        bring_up(self, gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(self))));
    }
}

static void take_down(Dialog *self) {
    GtkOverlay *host = self->host;
    GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(self));
    GtkWidget *focus = gtk_root_get_focus(root);
    if (!focus ||
        gtk_widget_is_ancestor(focus, GTK_WIDGET(self))) { // The answer may have moved it.
        focus = self->focus_before;
    }
    gtk_root_set_focus(root, focus && gtk_widget_get_root(focus) == root ? focus : NULL);
    gtk_overlay_remove_overlay(host, GTK_WIDGET(self));
    if (first_waiting(host)) {
        bring_up(first_waiting(host), gtk_root_get_focus(root));
    }
}

void dialog_show_error(Dialog *self, const Problems *problems) {
    const Problem *first = vec_find(problems->list, each, each->is_error);
    g_autofree char *text = g_utf8_make_valid(first ? first->message : "", -1);
    text[0] = g_ascii_toupper(text[0]);
    gtk_label_set_text(GTK_LABEL(self->error), text);
    gtk_widget_set_visible(self->error, first != NULL);
}

void dialog_finish(Dialog *self, const char *label, DialogAnswer *answer) {
    dialog_add_button(self, "_Cancel", NULL, NULL);
    dialog_add_button(self, label, "suggested-action", answer);
    dialog_show(self);
}

static void respond(Dialog *dialog, DialogAnswer *answer) {
    G_GNUC_UNUSED g_autoptr(GObject) held = g_object_ref(G_OBJECT(dialog));
    GtkWidget *content = gtk_overlay_get_child(dialog->host);
    SCOPED_PROBLEMS problems = {0};
    gtk_widget_set_can_focus(content, TRUE);
    if (answer) {
        answer(dialog, dialog->user, &problems);
    }
    dialog_show_error(dialog, &problems);
    if (problems.errors) {
        gtk_widget_set_can_focus(content, FALSE);
    }
    if (!problems.errors && gtk_widget_get_root(GTK_WIDGET(dialog))) {
        take_down(dialog);
    }
}

static void on_clicked(GObject *button, Dialog *self) {
    respond(self, (DialogAnswer *)g_object_get_data(button, "answer"));
}

void dialog_accept(Dialog *self) {
    on_clicked(G_OBJECT(gtk_widget_get_last_child(GTK_WIDGET(self->buttons))), self);
}

static gboolean on_key(Dialog *self, guint key) {
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(self)));
    if (focus && gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER)) {
        return FALSE;
    }
    bool presses = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_space;
    if (presses && !self->focus_is_chosen && focus &&
        gtk_widget_get_parent(focus) == GTK_WIDGET(self->buttons)) {
        dialog_accept(self);
        return TRUE;
    }
    self->focus_is_chosen |= key == GDK_KEY_Tab || key == GDK_KEY_ISO_Left_Tab ||
                             (key >= GDK_KEY_Left && key <= GDK_KEY_Down);
    if (key == GDK_KEY_Escape) {
        respond(self, NULL);
    }
    return key == GDK_KEY_Escape;
}

Dialog *dialog_new(GtkWidget *window, const char *title, const char *body, void *user) {
    Dialog *self = g_object_new(dialog_get_type(), "visible", FALSE, NULL);
    self->host = g_object_get_data(G_OBJECT(window), "dialog-host");
    self->user = user;
    self->rows = GTK_BOX(column_of(12, wrapped_label(title, "title-3"),
                                   body ? wrapped_label(body, NULL) : NULL, NULL));
    self->buttons = g_object_new(GTK_TYPE_BOX, "spacing", 8, "homogeneous", TRUE, "halign",
                                 GTK_ALIGN_END, NULL);
    self->error = wrapped_label("", "error");
    gtk_widget_set_visible(self->error, FALSE);
    GtkWidget *card =
        styled(column_of(16, self->rows, self->error, self->buttons, NULL), "question");
    g_object_set(card, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, "hexpand", TRUE,
                 "width-request", 440, NULL);
    gtk_box_append(GTK_BOX(styled(GTK_WIDGET(self), "scrim")), card);
    capture_keys(GTK_WIDGET(self), G_CALLBACK(on_key), self);
    return self;
}

void dialog_add(Dialog *self, const char *label, GtkWidget *widget) {
    self->first = self->first ? self->first : widget;
    if (label) {
        GtkWidget *name = plain_label(label, "dim-label");
        gtk_widget_set_size_request(name, 76, -1);
        widget = row_of(12, name, stretched(widget), NULL);
    }
    gtk_box_append(self->rows, widget);
}

GtkEditable *dialog_add_entry(Dialog *self, const char *label, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "text", valid, NULL);
    g_signal_connect_swapped(entry, "activate", G_CALLBACK(dialog_accept), self);
    dialog_add(self, label, entry);
    return GTK_EDITABLE(entry);
}

void dialog_add_button(Dialog *self, const char *label, const char *style, DialogAnswer *answer) {
    GtkWidget *button = styled(gtk_button_new_with_mnemonic(label), style);
    g_object_set_data(G_OBJECT(button), "answer", (void *)answer);
    g_signal_connect(button, "clicked", G_CALLBACK(on_clicked), self);
    gtk_box_append(self->buttons, button);
}

void dialog_keep(Dialog *self, const char *name, const void *thing) {
    g_object_set_data(G_OBJECT(self), name, (void *)thing);
}

void *dialog_kept(Dialog *self, const char *name) {
    return g_object_get_data(G_OBJECT(self), name);
}
