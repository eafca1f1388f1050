#include "editor/ui/widgets/widgets.h"

#include "runtime/base/text.h"

GtkWidget *styled(GtkWidget *widget, const char *style) {
    if (style) {
        gtk_widget_add_css_class(widget, style);
    }
    return widget;
}

GtkWidget *stretched(GtkWidget *widget) {
    gtk_widget_set_hexpand(widget, TRUE);
    return widget;
}

static GtkLabel *label_of(const char *text, const char *style) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GtkLabel *label = GTK_LABEL(styled(gtk_label_new(valid), style));
    gtk_label_set_xalign(label, 0);
    return label;
}

GtkWidget *plain_label(const char *text, const char *style) {
    GtkLabel *label = label_of(text, style);
    gtk_label_set_ellipsize(label, PANGO_ELLIPSIZE_END);
    return GTK_WIDGET(label);
}

GtkWidget *wrapped_label(const char *text, const char *style) {
    GtkLabel *label = label_of(text, style);
    gtk_label_set_wrap(label, TRUE);
    gtk_label_set_wrap_mode(label, PANGO_WRAP_WORD_CHAR);
    gtk_label_set_max_width_chars(label, 48);
    return GTK_WIDGET(label);
}

GtkWidget *icon_button(const char *icon, const char *tooltip, const char *action) {
    return styled(g_object_new(GTK_TYPE_BUTTON, "icon-name", icon, "tooltip-text", tooltip,
                               "focus-on-click", FALSE, "valign", GTK_ALIGN_CENTER, "action-name",
                               action, NULL),
                  "flat");
}

static GtkWidget *box_of(GtkOrientation orientation, int spacing, va_list children) {
    GtkWidget *box = gtk_box_new(orientation, spacing);
    for (GtkWidget *child = NULL; (child = va_arg(children, GtkWidget *));) {
        gtk_box_append(GTK_BOX(box), child);
    }
    return box;
}

GtkWidget *row_of(int spacing, ...) {
    GtkWidget *box = NULL;
    WITH_ARGS(spacing, box = box_of(GTK_ORIENTATION_HORIZONTAL, spacing, args));
    return box;
}

GtkWidget *column_of(int spacing, ...) {
    GtkWidget *box = NULL;
    WITH_ARGS(spacing, box = box_of(GTK_ORIENTATION_VERTICAL, spacing, args));
    return box;
}

GtkWidget *scroller_of(GtkWidget *child) {
    GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                       GTK_POLICY_NEVER, "vexpand", TRUE, "child", child, NULL);
    GtkWidget *inner = gtk_scrolled_window_get_child(GTK_SCROLLED_WINDOW(scroller));
    if (GTK_IS_VIEWPORT(inner)) {
        gtk_viewport_set_scroll_to_focus(GTK_VIEWPORT(inner), TRUE);
    }
    return scroller;
}

GtkWidget *search_box(const char *placeholder) {
    return g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", placeholder, "hexpand", TRUE,
                        "width-chars", 4, NULL);
}

void list_box_clear(GtkListBox *list) {
    for (GtkListBoxRow *row = NULL; (row = gtk_list_box_get_row_at_index(list, 0));) {
        gtk_list_box_remove(list, GTK_WIDGET(row));
    }
}

static void unparent(void *popover) {
    gtk_widget_unparent(popover);
    g_object_unref(popover);
}

// The chosen action runs after this, and is found through the parent.
static void on_menu_closed(GtkPopover *popover) {
    g_idle_add_once(unparent, g_object_ref(popover));
}

void menu_pop_up(GtkWidget *parent, GMenuModel *menu, double x, double y) {
    GtkWidget *popover = gtk_popover_menu_new_from_model(menu);
    gtk_widget_set_parent(popover, parent);
    gtk_widget_set_halign(popover, GTK_ALIGN_START);
    gtk_popover_set_has_arrow(GTK_POPOVER(popover), FALSE);
    gtk_popover_set_pointing_to(GTK_POPOVER(popover), &(GdkRectangle){(int)x, (int)y, 1, 1});
    g_signal_connect(popover, "closed", G_CALLBACK(on_menu_closed), NULL);
    gtk_popover_popup(GTK_POPOVER(popover));
}

void menu_add(GMenu *menu, const char *label, const char *action, const char *keys) {
    g_autoptr(GMenuItem) item = g_menu_item_new(label, action);
    if (keys) {
        g_menu_item_set_attribute(item, "accel", "s", keys);
    }
    g_menu_append_item(menu, item);
}

void handle_input(GtkWidget *widget, void *controller, const char *signal, GCallback handler,
                  void *self) {
    g_signal_connect_swapped(controller, signal, handler, self);
    gtk_widget_add_controller(widget, controller);
}

void capture_keys(GtkWidget *widget, GCallback on_key, void *self) {
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    handle_input(widget, keys, "key-pressed", on_key, self);
}

void handle_right_click(GtkWidget *widget, GCallback handler, void *self) {
    handle_input(widget, g_object_new(GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY, NULL),
                 "released", handler, self);
}

GtkDropTarget *handle_dropped_files(GtkWidget *widget, GCallback handler, void *self) {
    GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
    handle_input(widget, target, "drop", handler, self);
    return target;
}

GStrv dropped_files(const GValue *value) {
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (const GSList *each = g_value_get_boxed(value); each; each = each->next) {
        if (g_file_peek_path(each->data)) {
            g_strv_builder_add(paths, g_file_peek_path(each->data));
        }
    }
    return g_strv_builder_end(paths);
}

void box_clear(GtkWidget *box) {
    for (GtkWidget *child = NULL; (child = gtk_widget_get_first_child(box));) {
        gtk_box_remove(GTK_BOX(box), child);
    }
}

GtkWidget *callback_button(const char *icon, const char *text, GCallback clicked, void *self) {
    GtkWidget *button = icon ? icon_button(icon, text, NULL) : gtk_button_new_with_label(text);
    g_signal_connect_swapped(button, "clicked", clicked, self);
    return button;
}
