#include "editor/ui/code/code_search.h"

#include <stdlib.h>

G_DECLARE_FINAL_TYPE(CodeSearch, code_search, LATHE, CODE_SEARCH, GtkBox)

struct _CodeSearch {
    GtkBox parent_instance;
    CodeText *text;
    GtkTextBuffer *buffer;
    GtkSourceSearchContext *context;
    GtkWidget *find_row, *replace_row, *line_row;
    GtkWidget *wanted, *replacement, *line, *count;
};

G_DEFINE_FINAL_TYPE(CodeSearch, code_search, GTK_TYPE_BOX)

typedef enum { CLOSE, FIND, REPLACE, LINE, NEXT, PREVIOUS } Request;

static const char *text_of(GtkWidget *entry) {
    return gtk_editable_get_text(GTK_EDITABLE(entry));
}

static void show_count(CodeSearch *self) {
    GtkTextIter start, end;
    gtk_text_buffer_get_selection_bounds(self->buffer, &start, &end);
    int count = gtk_source_search_context_get_occurrences_count(self->context);
    int at = gtk_source_search_context_get_occurrence_position(self->context, &start, &end);
    char text[48] = "";
    if (count > 0) {
        at > 0 ? g_snprintf(text, sizeof text, "%d of %d", at, count)
               : g_snprintf(text, sizeof text, "%d found", count);
    }
    gtk_label_set_text(GTK_LABEL(self->count),
                       !count && *text_of(self->wanted) ? "No match" : text);
}

// From the selection's start, for a direction of 0.
static void find(CodeSearch *self, int direction) {
    GtkTextIter from, to, start, end;
    gtk_text_buffer_get_selection_bounds(self->buffer, &from, &to);
    if (direction < 0 ? gtk_source_search_context_backward(self->context, &from, &start, &end, NULL)
                      : gtk_source_search_context_forward(self->context, direction ? &to : &from,
                                                          &start, &end, NULL)) {
        gtk_text_buffer_select_range(self->buffer, &start, &end);
        gtk_text_view_scroll_to_mark(GTK_TEXT_VIEW(self->text),
                                     gtk_text_buffer_get_insert(self->buffer), 0.2, FALSE, 0, 0);
    }
    show_count(self);
}

static void find_next(CodeSearch *self) {
    find(self, 1);
}

static void find_previous(CodeSearch *self) {
    find(self, -1);
}

static void on_wanted_changed(CodeSearch *self) {
    gtk_source_search_settings_set_search_text(
        gtk_source_search_context_get_settings(self->context), text_of(self->wanted));
    find(self, 0);
}

static void replace_one(CodeSearch *self) {
    GtkTextIter start, end;
    if (gtk_text_buffer_get_selection_bounds(self->buffer, &start, &end) &&
        gtk_source_search_context_replace(self->context, &start, &end, text_of(self->replacement),
                                          -1, NULL)) {
        gtk_text_buffer_place_cursor(self->buffer, &end);
    }
    find(self, 1);
}

static void replace_all(CodeSearch *self) {
    gtk_source_search_context_replace_all(self->context, text_of(self->replacement), -1, NULL);
}

static void show(CodeSearch *self, Request mode) {
    GtkTextIter start, end;
    bool finds = mode == FIND || mode == REPLACE;
    if (finds && gtk_text_buffer_get_selection_bounds(self->buffer, &start, &end) &&
        gtk_text_iter_get_line(&start) == gtk_text_iter_get_line(&end)) {
        g_autofree char *selected = gtk_text_iter_get_text(&start, &end);
        gtk_editable_set_text(GTK_EDITABLE(self->wanted), selected);
    }
    if (mode == CLOSE) {
        gtk_widget_grab_focus(GTK_WIDGET(self->text));
    }
    gtk_widget_set_visible(GTK_WIDGET(self), mode != CLOSE);
    gtk_widget_set_visible(self->find_row, finds);
    gtk_widget_set_visible(self->replace_row, mode == REPLACE);
    gtk_widget_set_visible(self->line_row, mode == LINE);
    gtk_source_search_context_set_highlight(self->context, finds);
    if (mode != CLOSE) {
        gtk_widget_grab_focus(finds ? self->wanted : self->line);
        gtk_editable_select_region(GTK_EDITABLE(finds ? self->wanted : self->line), 0, -1);
    }
}

static void close_bar(CodeSearch *self) {
    show(self, CLOSE);
}

static void go_to_line(CodeSearch *self) {
    char *rest = NULL;
    long line = strtol(text_of(self->line), &rest, 10);
    long column = *rest == ':' ? strtol(rest + 1, NULL, 10) : 1;
    if (line > 0) {
        code_text_go_to(self->text, (int)MIN(line, G_MAXINT), (int)CLAMP(column, 1, G_MAXINT));
        close_bar(self);
    }
}

static gboolean on_shortcut(GtkWidget *view G_GNUC_UNUSED, GVariant *argument, void *user) {
    CodeSearch *self = user;
    Request request = g_variant_get_int32(argument);
    if (request == CLOSE && !gtk_widget_get_visible(GTK_WIDGET(self))) {
        return FALSE;
    }
    request < NEXT ? show(self, request) : find(self, request == NEXT ? 1 : -1);
    return TRUE;
}

static void add_shortcut(CodeSearch *self, GtkWidget *widget, const char *keys, Request request) {
    GtkShortcut *shortcut = gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys),
                                             gtk_callback_action_new(on_shortcut, self, NULL));
    gtk_shortcut_set_arguments(shortcut, g_variant_new_int32(request));
    GtkEventController *controller = gtk_shortcut_controller_new();
    gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
    gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(controller), shortcut);
    gtk_widget_add_controller(widget, controller);
}

static GtkWidget *add_row(CodeSearch *self) {
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    gtk_box_append(GTK_BOX(self), row);
    return row;
}

static GtkWidget *add_entry(CodeSearch *self, GtkWidget *row, const char *hint, const char *icon,
                            void (*activate)(CodeSearch *)) {
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "placeholder-text", hint, "primary-icon-name",
                                    icon, "width-chars", 8, "max-width-chars", 28, NULL);
    g_signal_connect_swapped(entry, "activate", G_CALLBACK(activate), self);
    gtk_box_append(GTK_BOX(row), entry);
    return entry;
}

// With an icon, `text` is the tooltip.
static GtkWidget *add_button(CodeSearch *self, GtkWidget *row, const char *icon, const char *text,
                             void (*clicked)(CodeSearch *)) {
    GtkWidget *button = icon ? g_object_new(GTK_TYPE_BUTTON, "icon-name", icon, "tooltip-text",
                                            text, "has-frame", FALSE, NULL)
                             : gtk_button_new_with_label(text);
    gtk_widget_set_can_focus(button, !icon);
    gtk_widget_set_focus_on_click(button, FALSE);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(clicked), self);
    gtk_box_append(GTK_BOX(row), button);
    return button;
}

static void add_option(CodeSearch *self, const char *label, const char *tip, const char *property) {
    GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", label, "tooltip-text", tip,
                                     "has-frame", FALSE, "can-focus", FALSE, NULL);
    g_object_bind_property(button, "active", gtk_source_search_context_get_settings(self->context),
                           property, G_BINDING_DEFAULT);
    gtk_box_append(GTK_BOX(self->find_row), button);
}

static void add_close_button(CodeSearch *self, GtkWidget *row) {
    g_object_set(add_button(self, row, "window-close-symbolic", "Close (Esc)", close_bar),
                 "hexpand", TRUE, "halign", GTK_ALIGN_END, NULL);
}

static void add_rows(CodeSearch *self) {
    GtkWidget *row = self->find_row = add_row(self);
    self->wanted = add_entry(self, row, "Find", "edit-find-symbolic", find_next);
    add_button(self, row, "go-up-symbolic", "Previous (Shift+F3)", find_previous);
    add_button(self, row, "go-down-symbolic", "Next (F3)", find_next);
    add_option(self, "Aa", "Match letter case", "case-sensitive");
    add_option(self, "Word", "Match whole words", "at-word-boundaries");
    self->count = g_object_new(GTK_TYPE_LABEL, "margin-start", 6, NULL);
    gtk_widget_add_css_class(self->count, "dim-label");
    gtk_box_append(GTK_BOX(row), self->count);
    add_close_button(self, row);

    row = self->replace_row = add_row(self);
    self->replacement =
        add_entry(self, row, "Replace with", "edit-find-replace-symbolic", replace_one);
    add_button(self, row, NULL, "Replace", replace_one);
    add_button(self, row, NULL, "Replace All", replace_all);

    row = self->line_row = add_row(self);
    self->line = add_entry(self, row, "Line, or line:column", "go-jump-symbolic", go_to_line);
    add_button(self, row, NULL, "Go to Line", go_to_line);
    add_close_button(self, row);
}

static void code_search_dispose(GObject *object) {
    CodeSearch *self = LATHE_CODE_SEARCH(object);
    if (self->context) {
        g_signal_handlers_disconnect_by_data(self->context, self);
        g_signal_handlers_disconnect_by_data(self->wanted, self);
    }
    g_clear_object(&self->context);
    G_OBJECT_CLASS(code_search_parent_class)->dispose(object);
}

static void code_search_class_init(CodeSearchClass *class) {
    G_OBJECT_CLASS(class)->dispose = code_search_dispose;
}

static void code_search_init(CodeSearch *self G_GNUC_UNUSED) {
}

GtkWidget *code_search_new(GtkWidget *view, CodeText *text) {
    CodeSearch *self = g_object_new(code_search_get_type(), "orientation", GTK_ORIENTATION_VERTICAL,
                                    "spacing", 4, "margin-start", 6, "margin-end", 6, "margin-top",
                                    4, "margin-bottom", 4, "visible", FALSE, NULL);
    self->text = text;
    self->buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(text));
    self->context = gtk_source_search_context_new(GTK_SOURCE_BUFFER(self->buffer), NULL);
    gtk_source_search_settings_set_wrap_around(
        gtk_source_search_context_get_settings(self->context), TRUE);
    add_rows(self);
    g_signal_connect_swapped(self->wanted, "changed", G_CALLBACK(on_wanted_changed), self);
    g_signal_connect_swapped(self->context, "notify::occurrences-count", G_CALLBACK(show_count),
                             self);
    add_shortcut(self, view, "<Control>f", FIND);
    add_shortcut(self, view, "<Control>h", REPLACE);
    add_shortcut(self, view, "<Control>l", LINE);
    add_shortcut(self, view, "F3", NEXT);
    add_shortcut(self, view, "<Shift>F3", PREVIOUS);
    add_shortcut(self, view, "Escape", CLOSE);
    add_shortcut(self, self->wanted, "<Shift>Return", PREVIOUS);
    return GTK_WIDGET(self);
}
