#include "editor/ui/widgets/output_log.h"

#include "editor/model/processes/compiler_messages.h"
#include "editor/ui/widgets/widgets.h"

enum { MOST_LINES = 5000, LINES_DROPPED = 500, LONGEST_LINE = 4096 };

struct _OutputLog {
    AdwBin parent_instance;
    EditorState *editor;
    GtkTextView *view;
    GtkTextBuffer *buffer;
    GtkTextTag *inks[LOG_COUNT], *link;
    GtkTextMark *shown;
    bool follows;     // The end stays in view,
    bool shows_mark;  // unless the line at `shown` does.
    bool shows_reply; // That holds only until more comes.
    bool is_due;      // To be scrolled.
    double scrolled;
    GArray *steps; // For each line: in which it was printed, or -1.
};

G_DEFINE_FINAL_TYPE(OutputLog, output_log, ADW_TYPE_BIN)

static void choose_colors(OutputLog *self) {
    static const char *const colors[2][LOG_COUNT] = {
        {NULL, "#77767b", NULL, "#1b8553", "#9c6e03", "#c01c28"},
        {NULL, "#9a9996", NULL, "#8ff0a4", "#f8e45c", "#ff7b63"}};
    bool is_dark = adw_style_manager_get_dark(adw_style_manager_get_default());
    for (LogStyle ink = 0; ink < LOG_COUNT; ink++) {
        g_object_set(self->inks[ink], "foreground", colors[is_dark][ink], NULL);
    }
}

static bool iter_at(OutputLog *self, double x, double y, GtkTextIter *at) {
    int buffer_x = 0, buffer_y = 0;
    gtk_text_view_window_to_buffer_coords(self->view, GTK_TEXT_WINDOW_WIDGET, (int)x, (int)y,
                                          &buffer_x, &buffer_y);
    return gtk_text_view_get_iter_at_location(self->view, at, buffer_x, buffer_y);
}

static bool link_at(OutputLog *self, double x, double y, GtkTextIter *at) {
    return iter_at(self, x, y, at) && gtk_text_iter_has_tag(at, self->link);
}

static int64_t step_at(OutputLog *self, double x, double y) {
    GtkTextIter at;
    guint line = iter_at(self, x, y, &at) ? (guint)gtk_text_iter_get_line(&at) : G_MAXUINT;
    return line < self->steps->len ? g_array_index(self->steps, int64_t, line) : -1;
}

static gboolean on_tooltip(OutputLog *self, int x, int y, gboolean by_key G_GNUC_UNUSED,
                           GtkTooltip *tip) {
    int64_t step = step_at(self, x, y);
    g_autofree char *text = g_strdup_printf("Click to go to step %" G_GINT64_FORMAT, step);
    gtk_tooltip_set_text(tip, text);
    return step >= 0;
}

static void on_motion(OutputLog *self, double x, double y) {
    GtkTextIter at;
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self->view),
                                    link_at(self, x, y, &at) || step_at(self, x, y) >= 0 ? "pointer"
                                                                                         : "text");
}

static void on_released(OutputLog *self, int presses G_GNUC_UNUSED, double x, double y) {
    GtkTextIter start;
    if (gtk_text_buffer_get_has_selection(self->buffer)) {
        return;
    }
    if (!link_at(self, x, y, &start)) {
        if (step_at(self, x, y) >= 0) {
            g_signal_emit_by_name(self, "step-chosen", step_at(self, x, y));
        }
        return;
    }
    GtkTextIter end = start;
    gtk_text_iter_set_line_offset(&start, 0);
    gtk_text_iter_forward_to_line_end(&end);
    g_autofree char *line = gtk_text_iter_get_text(&start, &end);
    Place place = compiler_message_read(editor_project(self->editor), line).place;
    if (place.file) {
        editor_open_text(self->editor, place.file, place.line, place.column);
    }
}

static gboolean scroll_now(void *user) {
    OutputLog *self = user;
    if (!gtk_widget_get_root(GTK_WIDGET(self))) {
        self->is_due = false;
        return G_SOURCE_REMOVE;
    }
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->view));
    if (self->shows_mark) {
        GtkTextIter at;
        int y = 0;
        gtk_text_buffer_get_iter_at_mark(self->buffer, &at, self->shown);
        gtk_text_view_get_line_yrange(self->view, &at, &y, NULL);
        gtk_adjustment_set_value(scroll, y);
    } else if (self->follows) {
        gtk_adjustment_set_value(scroll, gtk_adjustment_get_upper(scroll));
    }
    self->is_due = false;
    return G_SOURCE_REMOVE;
}

// Not at once, as the view may be in the middle of its layout.
static void follow(OutputLog *self) {
    if (!self->is_due) {
        self->is_due = true;
        g_idle_add_full(G_PRIORITY_HIGH_IDLE, scroll_now, g_object_ref(self), g_object_unref);
    }
}

static void on_scrolled(OutputLog *self, GtkAdjustment *scroll) {
    double value = gtk_adjustment_get_value(scroll);
    double end = gtk_adjustment_get_upper(scroll) - gtk_adjustment_get_page_size(scroll);
    self->follows =
        value >= end - 1 || (self->follows && (self->is_due || value >= self->scrolled));
    self->scrolled = value;
}

static void add_line(OutputLog *self, LogStyle ink, char *line) {
    line[text_fit(line, LONGEST_LINE)] = '\0';
    g_strdelimit(line, "\r", ' ');
    CompilerMessage message = compiler_message_read(editor_project(self->editor), line);
    ink = message.level == MESSAGE_ERROR ? LOG_ERROR : message.level ? LOG_WARNING : ink;
    GtkTextIter end;
    gtk_text_buffer_get_end_iter(self->buffer, &end);
    if (!gtk_text_iter_is_start(&end)) {
        gtk_text_buffer_insert(self->buffer, &end, "\n", 1);
    }
    GtkTextTag *tag = self->inks[ink];
    gtk_text_buffer_insert_with_tags(self->buffer, &end, line, message.start, tag, NULL);
    gtk_text_buffer_insert_with_tags(self->buffer, &end, line + message.start,
                                     message.end - message.start, tag, self->link, NULL);
    gtk_text_buffer_insert_with_tags(self->buffer, &end, line + message.end, -1, tag, NULL);
}

static void add_text(OutputLog *self, LogStyle ink, const char *text, int64_t step) {
    if (self->shows_reply) {
        self->shows_mark = self->shows_reply = false;
        self->follows = true;
    }
    g_autofree char *valid = g_utf8_make_valid(*text ? text : " ", -1);
    g_auto(GStrv) lines = g_strsplit(valid, "\n", -1);
    for (char **line = lines; *line; line++) {
        add_line(self, ink, *line);
    }
    while ((int)self->steps->len < gtk_text_buffer_get_line_count(self->buffer)) {
        g_array_append_val(self->steps, step);
    }
    int excess = gtk_text_buffer_get_line_count(self->buffer) - MOST_LINES;
    if (excess > 0) {
        GtkTextIter start, end;
        gtk_text_buffer_get_start_iter(self->buffer, &start);
        gtk_text_buffer_get_iter_at_line(self->buffer, &end, excess + LINES_DROPPED);
        gtk_text_buffer_delete(self->buffer, &start, &end);
        g_array_remove_range(
            self->steps, 0, self->steps->len - (guint)gtk_text_buffer_get_line_count(self->buffer));
    }
}

void output_log_add(OutputLog *self, LogStyle ink, const char *text) {
    add_text(self, ink, text, -1);
}

void output_log_add_reply(OutputLog *self, LogStyle ink, const char *text) {
    GtkTextIter at;
    gtk_text_buffer_get_end_iter(self->buffer, &at);
    gtk_text_iter_set_line_offset(&at, 0);
    gtk_text_buffer_move_mark(self->buffer, self->shown, &at);
    add_text(self, ink, text, -1);
    self->shows_mark = self->shows_reply = true;
}

void output_log_add_printed(OutputLog *self, const char *text, int64_t step) {
    add_text(self, LOG_PLAIN, text, step);
}

void output_log_clear(OutputLog *self) {
    gtk_text_buffer_set_text(self->buffer, "", 0);
    g_array_set_size(self->steps, 0);
    self->follows = true;
    self->shows_mark = false;
}

void output_log_show(OutputLog *self, bool first_error) {
    GtkTextIter at;
    gtk_text_buffer_get_start_iter(self->buffer, &at);
    GtkTextTag *error = self->inks[LOG_ERROR];
    self->follows = true;
    self->shows_mark = first_error && (gtk_text_iter_has_tag(&at, error) ||
                                       gtk_text_iter_forward_to_tag_toggle(&at, error));
    gtk_text_buffer_move_mark(self->buffer, self->shown, &at);
    follow(self);
}

static void output_log_finalize(GObject *object) {
    g_array_unref(LATHE_OUTPUT_LOG(object)->steps);
    G_OBJECT_CLASS(output_log_parent_class)->finalize(object);
}

static void output_log_class_init(OutputLogClass *class) {
    G_OBJECT_CLASS(class)->finalize = output_log_finalize;
    g_signal_new("step-chosen", OUTPUT_LOG_TYPE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_INT64);
}

static void output_log_init(OutputLog *self) {
    self->view = g_object_new(GTK_TYPE_TEXT_VIEW, "editable", FALSE, "cursor-visible", FALSE,
                              "monospace", TRUE, "wrap-mode", GTK_WRAP_WORD_CHAR, "left-margin", 10,
                              "right-margin", 10, "top-margin", 6, "bottom-margin", 6, NULL);
    self->buffer = gtk_text_view_get_buffer(self->view);
    self->steps = g_array_new(FALSE, FALSE, sizeof(int64_t));
    gtk_widget_set_has_tooltip(GTK_WIDGET(self->view), TRUE);
    g_signal_connect_swapped(self->view, "query-tooltip", G_CALLBACK(on_tooltip), self);
    gtk_text_buffer_set_enable_undo(self->buffer, FALSE);
    for (LogStyle ink = 0; ink < LOG_COUNT; ink++) {
        self->inks[ink] = gtk_text_buffer_create_tag(self->buffer, NULL, "scale", 0.9, NULL);
    }
    g_object_set(self->inks[LOG_STRONG], "weight", PANGO_WEIGHT_BOLD, NULL);
    self->link =
        gtk_text_buffer_create_tag(self->buffer, NULL, "underline", PANGO_UNDERLINE_SINGLE, NULL);
    GtkTextIter start;
    gtk_text_buffer_get_start_iter(self->buffer, &start);
    self->shown = gtk_text_buffer_create_mark(self->buffer, NULL, &start, TRUE);
    self->follows = true;
    choose_colors(self);
    follow_signal(adw_style_manager_get_default(), "notify::dark", choose_colors, self);

    handle_input(GTK_WIDGET(self->view), gtk_gesture_click_new(), "released",
                 G_CALLBACK(on_released), self);
    handle_input(GTK_WIDGET(self->view), gtk_event_controller_motion_new(), "motion",
                 G_CALLBACK(on_motion), self);

    GtkScrolledWindow *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->view,
                                               "hexpand", TRUE, "vexpand", TRUE, NULL);
    GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment(scroller);
    follow_signal(scroll, "changed", follow, self);
    follow_signal(scroll, "value-changed", on_scrolled, self);
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(scroller));
}

OutputLog *output_log_new(EditorState *editor) {
    OutputLog *self = g_object_new(OUTPUT_LOG_TYPE, NULL);
    self->editor = editor;
    return self;
}
