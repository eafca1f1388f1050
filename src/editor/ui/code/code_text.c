#include "editor/ui/code/code_text.h"

#include "editor/ui/widgets/widgets.h"

#include <adwaita.h>
#include <string.h>

enum { INDENT = 4, MESSAGE_GAP = 28, SCROLL_FRAMES = 6 };

struct _CodeText {
    GtkSourceView parent_instance;
    GtkSourceBuffer *buffer;
    guint scroller; // Waits for the view to have a size.
    int scrolls_left;
    bool is_completing;
};

G_DEFINE_FINAL_TYPE(CodeText, code_text, GTK_SOURCE_TYPE_VIEW)

// By whether it is an error.
static const struct {
    const char *category, *icon;
    GdkRGBA background;
    const char *ink[2]; // Light, dark.
} looks[] = {
    {"warning", "dialog-warning-symbolic", {0.96F, 0.76F, 0.07F, 0.16F}, {"#9c6e03", "#f8e45c"}},
    {"error", "dialog-error-symbolic", {0.88F, 0.11F, 0.14F, 0.16F}, {"#c01c28", "#ff7b63"}},
};

static bool is_dark(void) {
    return adw_style_manager_get_dark(adw_style_manager_get_default());
}

static void choose_scheme(CodeText *self) {
    gtk_source_buffer_set_style_scheme(
        self->buffer,
        gtk_source_style_scheme_manager_get_scheme(gtk_source_style_scheme_manager_get_default(),
                                                   is_dark() ? "Adwaita-dark" : "Adwaita"));
}

static const char *message_of(GtkSourceMark *mark) {
    return g_object_get_data(G_OBJECT(mark), "message");
}

const char *code_text_problem_at(CodeText *self, int line, bool *is_error) {
    for (int error = 1; error >= 0; error--) {
        g_autoptr(GSList) marks =
            gtk_source_buffer_get_source_marks_at_line(self->buffer, line, looks[error].category);
        if (marks) {
            *is_error = error;
            return message_of(marks->data);
        }
    }
    return NULL;
}

static void draw_message(CodeText *self, GtkSnapshot *snapshot, int line) {
    bool is_error = false;
    const char *message = code_text_problem_at(self, line, &is_error);
    if (!message) {
        return;
    }
    GtkTextIter end;
    GdkRectangle place;
    GdkRGBA ink;
    gtk_text_buffer_get_iter_at_line_offset(GTK_TEXT_BUFFER(self->buffer), &end, line, G_MAXINT);
    gtk_text_view_get_iter_location(GTK_TEXT_VIEW(self), &end, &place);
    gdk_rgba_parse(&ink, looks[is_error].ink[is_dark()]);
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), message);
    g_autoptr(PangoAttrList) style = pango_attr_list_new();
    pango_attr_list_insert(style, pango_attr_style_new(PANGO_STYLE_ITALIC));
    pango_layout_set_attributes(layout, style);
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(place.x + MESSAGE_GAP, place.y));
    gtk_snapshot_append_layout(snapshot, layout, &ink);
    gtk_snapshot_restore(snapshot);
}

static void snapshot_layer(GtkTextView *view, GtkTextViewLayer layer, GtkSnapshot *snapshot) {
    GTK_TEXT_VIEW_CLASS(code_text_parent_class)->snapshot_layer(view, layer, snapshot);
    if (layer == GTK_TEXT_VIEW_LAYER_ABOVE_TEXT) {
        GdkRectangle seen;
        GtkTextIter top, bottom;
        gtk_text_view_get_visible_rect(view, &seen);
        gtk_text_view_get_line_at_y(view, &top, seen.y, NULL);
        gtk_text_view_get_line_at_y(view, &bottom, seen.y + seen.height, NULL);
        for (int line = gtk_text_iter_get_line(&top); line <= gtk_text_iter_get_line(&bottom);
             line++) {
            draw_message(LATHE_CODE_TEXT(view), snapshot, line);
        }
    }
}

static void remove_problems(CodeText *self, const GtkTextIter *start, const GtkTextIter *end) {
    for (size_t i = 0; i < COUNT_OF(looks); i++) {
        gtk_source_buffer_remove_source_marks(self->buffer, start, end, looks[i].category);
    }
}

void code_text_mark(CodeText *self, const char *path, const Problems *problems) {
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(self->buffer);
    GtkTextIter at, end;
    gtk_text_buffer_get_bounds(buffer, &at, &end);
    remove_problems(self, &at, &end);
    VEC_EACH (problems->list, problem) {
        if (g_strcmp0(problem->place.file, path) != 0) {
            continue;
        }
        bool has_error = false; // A line shows its first error, or else its first warning.
        gtk_text_buffer_get_iter_at_line(buffer, &at, problem->place.line - 1);
        if (!code_text_problem_at(self, gtk_text_iter_get_line(&at), &has_error) ||
            (problem->is_error && !has_error)) {
            remove_problems(self, &at, &at);
            GtkSourceMark *mark = gtk_source_buffer_create_source_mark(
                self->buffer, NULL, looks[problem->is_error].category, &at);
            g_object_set_data_full(G_OBJECT(mark), "message", g_strdup(problem->message), g_free);
        }
    }
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

GtkTextIter code_text_iter_at(CodeText *self, TextPosition position) {
    GtkTextIter at;
    gtk_text_buffer_get_iter_at_line_offset(GTK_TEXT_BUFFER(self->buffer), &at, position.line,
                                            position.column);
    return at;
}

GtkTextIter code_text_cursor(CodeText *self) {
    GtkTextIter at;
    gtk_text_buffer_get_iter_at_mark(GTK_TEXT_BUFFER(self->buffer), &at,
                                     gtk_text_buffer_get_insert(GTK_TEXT_BUFFER(self->buffer)));
    return at;
}

TextPosition text_position_of(const GtkTextIter *at) {
    return (TextPosition){gtk_text_iter_get_line(at), gtk_text_iter_get_line_offset(at)};
}

char *line_before(const GtkTextIter *at) {
    GtkTextIter start = *at;
    gtk_text_iter_set_line_offset(&start, 0);
    return gtk_text_iter_get_text(&start, at);
}

void code_text_underline(CodeText *self, const Diagnostics *diagnostics) {
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(self->buffer);
    GtkTextIter start, end;
    gtk_text_buffer_get_bounds(buffer, &start, &end);
    for (int error = 0; error < 2; error++) {
        gtk_text_buffer_remove_tag_by_name(buffer, looks[error].category, &start, &end);
    }
    VEC_EACH (*diagnostics, each) {
        start = code_text_iter_at(self, each->range.start);
        end = code_text_iter_at(self, each->range.end);
        if (gtk_text_iter_equal(&start, &end)) {
            gtk_text_iter_backward_char(&start);
        }
        gtk_text_buffer_apply_tag_by_name(buffer, looks[each->is_error].category, &start, &end);
    }
}

char *code_text_contents(CodeText *self) {
    GtkTextIter start, end;
    gtk_text_buffer_get_bounds(GTK_TEXT_BUFFER(self->buffer), &start, &end);
    return gtk_text_iter_get_text(&start, &end);
}

void code_text_replace(CodeText *self, const char *contents) {
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(self->buffer);
    g_autofree char *old = code_text_contents(self);
    size_t old_size = strlen(old), size = strlen(contents), head = 0, tail = 0;
    for (size_t i = 0; i < MIN(old_size, size) && old[i] == contents[i]; i++) {
        head = old[i] == '\n' ? i + 1 : head; // Whole lines, so as to split no character.
    }
    for (size_t i = 1; i <= MIN(old_size, size) - head && old[old_size - i] == contents[size - i];
         i++) {
        tail = contents[size - i] == '\n' ? i - 1 : tail;
    }
    GtkTextIter start, end;
    gtk_text_buffer_get_iter_at_mark(buffer, &start, gtk_text_buffer_get_insert(buffer));
    int line = gtk_text_iter_get_line(&start), column = gtk_text_iter_get_line_offset(&start);
    gtk_text_buffer_get_iter_at_offset(buffer, &start, (int)g_utf8_strlen(old, (gssize)head));
    gtk_text_buffer_get_iter_at_offset(buffer, &end,
                                       (int)g_utf8_strlen(old, (gssize)(old_size - tail)));
    gtk_text_buffer_begin_user_action(buffer);
    gtk_text_buffer_delete(buffer, &start, &end);
    gtk_text_buffer_insert(buffer, &start, contents + head, (int)(size - tail - head));
    gtk_text_buffer_end_user_action(buffer);
    gtk_text_buffer_get_iter_at_line_offset(buffer, &start, line, column);
    gtk_text_buffer_place_cursor(buffer, &start);
}

static gboolean scroll_to_cursor(GtkWidget *widget, GdkFrameClock *clock G_GNUC_UNUSED,
                                 void *user G_GNUC_UNUSED) {
    CodeText *self = LATHE_CODE_TEXT(widget);
    if (!gtk_widget_get_mapped(widget) || !gtk_widget_get_height(widget)) {
        return G_SOURCE_CONTINUE;
    }
    // An animated scroll would be cut short while a new view learns its lines' heights.
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(self->buffer);
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self));
    GtkTextIter at;
    int y = 0, height = 0;
    gtk_text_buffer_get_iter_at_mark(buffer, &at, gtk_text_buffer_get_insert(buffer));
    gtk_text_view_get_line_yrange(GTK_TEXT_VIEW(self), &at, &y, &height);
    gtk_adjustment_set_value(scroll, y - 0.4 * gtk_adjustment_get_page_size(scroll));
    if (!height) {
        gtk_text_view_scroll_mark_onscreen(GTK_TEXT_VIEW(self), gtk_text_buffer_get_insert(buffer));
    }
    self->scroller = --self->scrolls_left ? self->scroller : 0;
    return self->scroller != 0;
}

void code_text_go_to(CodeText *self, int line, int column) {
    GtkTextIter at;
    gtk_text_buffer_get_iter_at_line_offset(GTK_TEXT_BUFFER(self->buffer), &at, MAX(line, 1) - 1,
                                            MAX(column, 1) - 1);
    gtk_text_buffer_place_cursor(GTK_TEXT_BUFFER(self->buffer), &at);
    self->scrolls_left = SCROLL_FRAMES;
    if (!self->scroller) {
        self->scroller =
            gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll_to_cursor, NULL, NULL);
    }
}

// Indenting: a new line starts as the last did, and further in after an opening bracket. A closing
// brace that starts a line goes back out.

static bool is_blank(gunichar character) {
    return character == ' ' || character == '\t';
}

static void break_line(CodeText *self) {
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(self->buffer);
    GtkTextIter at;
    gtk_text_buffer_delete_selection(buffer, TRUE, TRUE);
    gtk_text_buffer_get_iter_at_mark(buffer, &at, gtk_text_buffer_get_insert(buffer));
    GtkTextIter start = at;
    gtk_text_iter_set_line_offset(&start, 0);
    g_autofree char *before = gtk_text_iter_get_text(&start, &at);
    g_autofree char *indent = g_strndup(before, strspn(before, " \t"));
    size_t length = strlen(g_strchomp(before));
    bool opens = length && strchr("{[(", before[length - 1]);
    gunichar next = gtk_text_iter_get_char(&at);
    gtk_text_iter_set_line_index(&start, (int)length);
    gtk_text_buffer_delete(buffer, &start, &at);
    g_autofree char *text = g_strconcat("\n", indent, NULL);
    gtk_text_buffer_insert(buffer, &at, text, -1);
    if (opens) {
        gtk_text_buffer_insert(buffer, &at, *indent == '\t' ? "\t" : "    ", -1);
    }
    if (opens && (next == '}' || next == ']')) {
        gtk_text_buffer_insert(buffer, &at, text, -1);
        gtk_text_iter_backward_chars(&at, (int)strlen(text));
        gtk_text_buffer_place_cursor(buffer, &at);
    }
}

static void outdent(CodeText *self) {
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(self->buffer);
    GtkTextIter at;
    gtk_text_buffer_get_iter_at_mark(buffer, &at, gtk_text_buffer_get_insert(buffer));
    GtkTextIter start = at;
    gtk_text_iter_set_line_offset(&start, 0);
    while (gtk_text_iter_compare(&start, &at) < 0 && is_blank(gtk_text_iter_get_char(&start))) {
        gtk_text_iter_forward_char(&start);
    }
    int column = gtk_text_iter_get_line_offset(&at);
    if (column && gtk_text_iter_equal(&start, &at) && gtk_text_iter_ends_line(&at)) {
        gtk_text_iter_backward_char(&start);
        if (gtk_text_iter_get_char(&start) == ' ') {
            gtk_text_iter_set_line_offset(&start, (column - 1) / INDENT * INDENT);
        }
        gtk_text_buffer_delete(buffer, &start, &at);
    }
}

static gboolean on_key(CodeText *self, guint key, guint code G_GNUC_UNUSED, GdkModifierType held) {
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(self->buffer);
    bool breaks = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;
    if (held & (GDK_CONTROL_MASK | GDK_ALT_MASK) || (breaks && self->is_completing) ||
        !(breaks || key == GDK_KEY_braceright) ||
        !gtk_text_view_get_editable(GTK_TEXT_VIEW(self))) {
        return FALSE;
    }
    gtk_text_view_reset_im_context(GTK_TEXT_VIEW(self));
    gtk_text_buffer_begin_user_action(buffer);
    if (breaks) {
        break_line(self);
    } else {
        gtk_text_buffer_delete_selection(buffer, TRUE, TRUE);
        outdent(self);
        gtk_text_buffer_insert_at_cursor(buffer, "}", 1);
    }
    gtk_text_buffer_end_user_action(buffer);
    gtk_text_view_scroll_mark_onscreen(GTK_TEXT_VIEW(self), gtk_text_buffer_get_insert(buffer));
    return TRUE;
}

static void on_completion_shown(CodeText *self) {
    self->is_completing = true;
}

static void on_completion_hidden(CodeText *self) {
    self->is_completing = false;
}

static char *describe_mark(GtkSourceMarkAttributes *attributes G_GNUC_UNUSED, GtkSourceMark *mark) {
    return g_strdup(message_of(mark));
}

static GtkSourceLanguage *language_of(const char *path) {
    static const char *const by_extension[][2] = {
        {".c", "c"},        {".h", "c"},       {".xml", "xml"},  {".tmx", "xml"},
        {".tsx", "xml"},    {".json", "json"}, {".sjson", "js"}, {".toml", "toml"},
        {".console", "js"}, {".glsl", "glsl"}};
    GtkSourceLanguageManager *languages = gtk_source_language_manager_get_default();
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(by_extension); i++) {
        if (g_ascii_strcasecmp(extension, by_extension[i][0]) == 0) {
            return gtk_source_language_manager_get_language(languages, by_extension[i][1]);
        }
    }
    return gtk_source_language_manager_guess_language(languages, path, NULL);
}

static void code_text_class_init(CodeTextClass *class) {
    GTK_TEXT_VIEW_CLASS(class)->snapshot_layer = snapshot_layer;
}

static void code_text_init(CodeText *self G_GNUC_UNUSED) {
}

CodeText *code_text_new(const char *path) {
    gtk_source_init();
    CodeText *self = g_object_new(
        CODE_TEXT_TYPE, "monospace", TRUE, "show-line-numbers", TRUE, "show-line-marks", TRUE,
        "highlight-current-line", TRUE, "tab-width", INDENT, "insert-spaces-instead-of-tabs", TRUE,
        "smart-backspace", TRUE, "smart-home-end", GTK_SOURCE_SMART_HOME_END_BEFORE, "left-margin",
        6, "top-margin", 6, "bottom-margin", 60, NULL);
    self->buffer = GTK_SOURCE_BUFFER(gtk_text_view_get_buffer(GTK_TEXT_VIEW(self)));
    gtk_source_buffer_set_language(self->buffer, language_of(path));
    gtk_text_buffer_set_max_undo_levels(GTK_TEXT_BUFFER(self->buffer), 0);
    for (int error = 0; error < 2; error++) {
        g_autoptr(GtkSourceMarkAttributes) look = gtk_source_mark_attributes_new();
        gtk_source_mark_attributes_set_icon_name(look, looks[error].icon);
        gtk_source_mark_attributes_set_background(look, &looks[error].background);
        GdkRGBA ink;
        gdk_rgba_parse(&ink, error ? "#ed333b" : "#e5a50a");
        gtk_text_buffer_create_tag(GTK_TEXT_BUFFER(self->buffer), looks[error].category,
                                   "underline", PANGO_UNDERLINE_ERROR, "underline-rgba", &ink,
                                   NULL);
        g_signal_connect(look, "query-tooltip-text", G_CALLBACK(describe_mark), NULL);
        gtk_source_view_set_mark_attributes(GTK_SOURCE_VIEW(self), looks[error].category, look,
                                            error);
    }
    GtkSourceCompletion *completion = gtk_source_view_get_completion(GTK_SOURCE_VIEW(self));
    g_object_set(completion, "select-on-show", TRUE, "show-icons", FALSE, "page-size", 8, NULL);
    g_signal_connect_object(completion, "show", G_CALLBACK(on_completion_shown), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(completion, "hide", G_CALLBACK(on_completion_hidden), self,
                            G_CONNECT_SWAPPED);
    capture_keys(GTK_WIDGET(self), G_CALLBACK(on_key), self);
    choose_scheme(self);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(choose_scheme), self, G_CONNECT_SWAPPED);
    return self;
}
