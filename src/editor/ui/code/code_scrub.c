// Ctrl with the mouse in the code: a drag on a number changes it, and a click on a name goes to its
// definition. While a game runs, the file is saved as often as the game can take it.
#include "editor/ui/code/code_context.h"

#include "editor/model/code/code_lines.h"
#include "editor/ui/widgets/widgets.h"

#include <math.h>

enum { PIXELS_PER_STEP = 4, PATIENCE_MILLISECONDS = 700 };

typedef struct {
    CodeContext *context;
    bool is_dragging, has_changed;
    CodeNumber number;
    TextPosition start;
    int length, steps; // Its characters, and how far it has been dragged.
    guint patience;    // Runs while the game is busy with the last save.
} Scrub;

static bool number_at(const CodeContext *context, double x, double y, CodeNumber *number,
                      TextPosition *start) {
    GtkTextIter at, end;
    if (!code_context_iter_at(context, x, y, &at)) {
        return false;
    }
    gtk_text_buffer_get_iter_at_line_offset(context->buffer, &end, gtk_text_iter_get_line(&at),
                                            G_MAXINT);
    g_autofree char *line = line_before(&end);
    bool is_found = code_number_at(line, gtk_text_iter_get_line_index(&at), number);
    *start = (TextPosition){gtk_text_iter_get_line(&at),
                            is_found ? (int)g_utf8_strlen(line, number->start) : 0};
    return is_found;
}

static void save_if_free(Scrub *self);

static void on_game_free(void *user) {
    Scrub *self = user;
    g_clear_handle_id(&self->patience, g_source_remove);
    save_if_free(self);
}

static void save_if_free(Scrub *self) {
    const CodeContext *context = self->context;
    if (self->is_dragging && self->has_changed && !self->patience &&
        editor_is_playing(context->editor) && gtk_text_buffer_get_modified(context->buffer)) {
        context->save(context->view);
        self->patience = g_timeout_add_once(PATIENCE_MILLISECONDS, on_game_free, self);
    }
}

static void on_reloaded(GObject *text) {
    on_game_free(g_object_get_data(text, "scrub"));
}

static void on_begin(Scrub *self, double x, double y, GtkGesture *gesture) {
    CodeContext *context = self->context;
    GtkTextIter at;
    if (!(gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture)) &
          GDK_CONTROL_MASK) ||
        !code_context_iter_at(context, x, y, &at)) {
        gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_DENIED);
        return;
    }
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_grab_focus(GTK_WIDGET(context->text));
    gtk_text_buffer_place_cursor(context->buffer, &at);
    self->is_dragging = number_at(context, x, y, &self->number, &self->start);
    if (self->is_dragging) {
        self->length = self->number.end - self->number.start;
        self->steps = 0;
        self->has_changed = false;
        editor_hold_builds(context->editor, true);
        gtk_text_buffer_begin_user_action(context->buffer);
    } else if (context->is_c) {
        code_go_to_definition(context);
    }
}

static void on_update(Scrub *self, double right) {
    const CodeContext *context = self->context;
    int steps = (int)(right / PIXELS_PER_STEP);
    if (!self->is_dragging || steps == self->steps) {
        return;
    }
    g_autofree char *text = code_number_dragged(&self->number, self->steps = steps);
    GtkTextIter start = code_text_iter_at(context->text, self->start), end = start;
    gtk_text_iter_forward_chars(&end, self->length);
    GtkSourceCompletion *completion =
        gtk_source_view_get_completion(GTK_SOURCE_VIEW(context->text));
    gtk_source_completion_block_interactive(completion);
    gtk_text_buffer_delete(context->buffer, &start, &end);
    gtk_text_buffer_insert(context->buffer, &start, text, -1);
    gtk_source_completion_unblock_interactive(completion);
    self->length = (int)strlen(text);
    self->has_changed = true;
    save_if_free(self);
}

static void on_end(Scrub *self) {
    const CodeContext *context = self->context;
    if (self->is_dragging) {
        self->is_dragging = false;
        g_clear_handle_id(&self->patience, g_source_remove);
        gtk_text_buffer_end_user_action(context->buffer);
        if (self->has_changed && !g_cancellable_is_cancelled(context->closed)) {
            context->save(context->view);
        }
        editor_hold_builds(context->editor, false);
    }
}

static void on_motion(const Scrub *self, double x, double y, GtkEventController *motion) {
    bool is_held = gtk_event_controller_get_current_event_state(motion) & GDK_CONTROL_MASK;
    bool scrubs = self->is_dragging ||
                  (is_held && number_at(self->context, x, y, &(CodeNumber){0}, &(TextPosition){0}));
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self->context->text), scrubs ? "ew-resize" : "text");
}

void code_add_scrubbing(CodeContext *context) {
    Scrub *self = g_memdup2(&(Scrub){.context = context}, sizeof *self);
    GtkWidget *text = GTK_WIDGET(context->text);
    g_object_set_data_full(G_OBJECT(text), "scrub", self, g_free);
    GtkGesture *drag =
        g_object_new(GTK_TYPE_GESTURE_DRAG, "propagation-phase", GTK_PHASE_CAPTURE, NULL);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_update), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_end), self);
    handle_input(text, drag, "drag-begin", G_CALLBACK(on_begin), self);
    handle_input(text, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_motion), self);
    g_signal_connect_swapped(context->closed, "cancelled", G_CALLBACK(on_end), self);
    follow_signal(context->editor, "game-reloaded", on_reloaded, text);
}
