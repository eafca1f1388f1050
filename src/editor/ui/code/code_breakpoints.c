// Breakpoints in a file's margin, and the line at which the game has stopped.
#include "editor/ui/code/code_context.h"
#include "editor/ui/widgets/widgets.h"

#include <gtksourceview/gtksource.h>

static const char breakpoint[] = "breakpoint", stopped[] = "stopped";

static GtkSourceBuffer *buffer_of(const CodeContext *context) {
    return GTK_SOURCE_BUFFER(context->buffer);
}

// The marks move with the text, and the game has the saved one. So this waits for a save.
static void pass_on(CodeContext *context) {
    if (gtk_text_buffer_get_modified(context->buffer)) {
        return;
    }
    Breakpoints *all = editor_breakpoints(context->editor);
    vec_filter(*all, each, each->file != context->path);
    GtkTextIter at;
    gtk_text_buffer_get_end_iter(context->buffer, &at);
    while (gtk_source_buffer_backward_iter_to_source_mark(buffer_of(context), &at, breakpoint)) {
        vec_push(*all, (Place){context->path, gtk_text_iter_get_line(&at) + 1, 1});
    }
    g_signal_emit_by_name(context->editor, "breakpoints-changed");
}

static void add_mark(const CodeContext *context, const char *category, int line) {
    GtkTextIter at;
    if (gtk_text_buffer_get_iter_at_line(context->buffer, &at, line - 1)) {
        gtk_source_buffer_create_source_mark(buffer_of(context), NULL, category, &at);
    }
}

static void toggle(CodeContext *context, const GtkTextIter *at) {
    int line = gtk_text_iter_get_line(at);
    g_autoptr(GSList) marks =
        gtk_source_buffer_get_source_marks_at_line(buffer_of(context), line, breakpoint);
    for (const GSList *each = marks; each; each = each->next) {
        gtk_text_buffer_delete_mark(context->buffer, each->data);
    }
    if (!marks) {
        add_mark(context, breakpoint, line + 1);
    }
    pass_on(context);
    if (gtk_text_buffer_get_modified(context->buffer)) {
        editor_toast(context->editor, "That takes effect when you save");
    }
}

static void on_margin_clicked(CodeContext *context, int presses G_GNUC_UNUSED, double x, double y) {
    GtkTextView *view = GTK_TEXT_VIEW(context->text);
    if (x >= gtk_widget_get_width(gtk_text_view_get_gutter(view, GTK_TEXT_WINDOW_LEFT))) {
        return;
    }
    GtkTextIter at;
    int buffer_y = 0;
    gtk_text_view_window_to_buffer_coords(view, GTK_TEXT_WINDOW_WIDGET, 0, (int)y, NULL, &buffer_y);
    gtk_text_view_get_line_at_y(view, &at, buffer_y, NULL);
    toggle(context, &at);
}

static gboolean on_key(CodeContext *context, guint key) {
    GtkTextIter at;
    gtk_text_buffer_get_iter_at_mark(context->buffer, &at,
                                     gtk_text_buffer_get_insert(context->buffer));
    if (key == GDK_KEY_F9) {
        toggle(context, &at);
    }
    return key == GDK_KEY_F9;
}

static void on_game_stopped(GtkWidget *text, const char *path, int line) {
    const CodeContext *context = g_object_get_data(G_OBJECT(text), breakpoint);
    GtkTextIter start, end;
    gtk_text_buffer_get_bounds(context->buffer, &start, &end);
    gtk_source_buffer_remove_source_marks(buffer_of(context), &start, &end, stopped);
    if (g_strcmp0(path, context->path) == 0) {
        add_mark(context, stopped, line);
    }
}

static void add_look(const CodeContext *context, const char *category, const char *shape,
                     GdkRGBA background, int priority) {
    g_autoptr(GBytes) picture = g_bytes_new_static(shape, strlen(shape));
    g_autoptr(GIcon) icon = g_bytes_icon_new(picture);
    g_autoptr(GtkSourceMarkAttributes) look = gtk_source_mark_attributes_new();
    gtk_source_mark_attributes_set_gicon(look, icon);
    gtk_source_mark_attributes_set_background(look, &background);
    gtk_source_view_set_mark_attributes(GTK_SOURCE_VIEW(context->text), category, look, priority);
}

#define ICON(shape) "<svg xmlns='http://www.w3.org/2000/svg' width='16' height='16'>" shape "</svg>"

void code_add_breakpoints(CodeContext *context) {
    add_look(context, breakpoint, ICON("<circle cx='8' cy='8' r='5.5' fill='#e01b24'/>"),
             (GdkRGBA){0.9f, 0.1f, 0.15f, 0.08f}, 10);
    add_look(context, stopped, ICON("<path d='M3 3l11 5-11 5z' fill='#f5c211' stroke='#5e4a00'/>"),
             (GdkRGBA){0.96f, 0.76f, 0.07f, 0.3f}, 11);
    VEC_EACH (*editor_breakpoints(context->editor), each) {
        if (each->file == context->path) {
            add_mark(context, breakpoint, each->line);
        }
    }
    GtkWidget *text = GTK_WIDGET(context->text);
    GtkEventController *click = GTK_EVENT_CONTROLLER(gtk_gesture_click_new());
    gtk_event_controller_set_propagation_phase(click, GTK_PHASE_CAPTURE);
    handle_input(text, click, "pressed", G_CALLBACK(on_margin_clicked), context);
    capture_keys(text, G_CALLBACK(on_key), context);
    g_object_set_data(G_OBJECT(text), breakpoint, context);
    follow_signal(context->editor, "game-stopped", on_game_stopped, text);
    g_signal_connect_swapped(context->buffer, "modified-changed", G_CALLBACK(pass_on), context);
}
