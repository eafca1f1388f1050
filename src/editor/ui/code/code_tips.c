// What shows over the code: the signature of the call that is being typed, and what the pointer
// rests on.
#include "editor/ui/code/code_context.h"

#include "editor/ui/widgets/widgets.h"

enum { HOVER_MILLISECONDS = 450, WIDEST = 76 };

G_DECLARE_FINAL_TYPE(CodeTip, code_tip, LATHE, CODE_TIP, GtkBox)

struct _CodeTip {
    GtkBox parent_instance;
    CodeContext *context;
    GtkLabel *code, *comment;
    TextPosition at; // That it is about.
    bool is_signature;
    double x, y; // Of the pointer.
    guint timer;
    GCancellable *question;
};

DEFINE_PLAIN_WIDGET(CodeTip, code_tip, GTK_TYPE_BOX)

static void drop_question(CodeTip *self) {
    g_clear_handle_id(&self->timer, g_source_remove);
    g_cancellable_cancel(self->question);
    g_clear_object(&self->question);
}

static void hide_tip(CodeTip *self) {
    drop_question(self);
    self->is_signature = false;
    gtk_widget_hide(GTK_WIDGET(self));
}

static void show_tip(CodeTip *self, const char *code, const char *comment, int bold_start,
                     int bold_end) {
    g_autoptr(PangoAttrList) marks = pango_attr_list_new();
    PangoAttribute *bold = pango_attr_weight_new(PANGO_WEIGHT_BOLD);
    long length = g_utf8_strlen(code, -1);
    bold->start_index = (guint)(g_utf8_offset_to_pointer(code, MIN(bold_start, length)) - code);
    bold->end_index = (guint)(g_utf8_offset_to_pointer(code, MIN(bold_end, length)) - code);
    pango_attr_list_insert(marks, bold);
    gtk_label_set_text(self->code, code);
    gtk_label_set_attributes(self->code, marks);
    gtk_label_set_text(self->comment, comment);
    gtk_widget_set_visible(GTK_WIDGET(self->comment), *comment);
    gtk_widget_show(GTK_WIDGET(self));
    gtk_widget_queue_resize(GTK_WIDGET(self));
}

// Above its line, where completion's list is not; or below, if there is no room.
static gboolean place_tip(CodeTip *self, GtkWidget *child, GdkRectangle *area) {
    GtkTextView *view = GTK_TEXT_VIEW(self->context->text);
    GtkTextIter at = code_text_iter_at(self->context->text, self->at);
    GdkRectangle letter;
    gtk_text_view_get_iter_location(view, &at, &letter);
    gtk_text_view_buffer_to_window_coords(view, GTK_TEXT_WINDOW_WIDGET, letter.x, letter.y,
                                          &letter.x, &letter.y);
    int room = gtk_widget_get_width(GTK_WIDGET(view)), least = 0;
    gtk_widget_measure(child, GTK_ORIENTATION_HORIZONTAL, -1, &least, &area->width, NULL, NULL);
    area->width = MAX(MIN(area->width, room - 8), least);
    gtk_widget_measure(child, GTK_ORIENTATION_VERTICAL, area->width, NULL, &area->height, NULL,
                       NULL);
    area->x = MAX(MIN(letter.x - 10, room - area->width - 4), 4);
    area->y =
        letter.y > area->height + 4 ? letter.y - area->height - 3 : letter.y + letter.height + 3;
    return TRUE;
}

static void ask(CodeTip *self, const GtkTextIter *at, Question question,
                LanguageAnswer *on_answer) {
    drop_question(self);
    self->question = g_cancellable_new();
    self->at = text_position_of(at);
    code_context_ask(self->context, at,
                     (LanguageRequest){question, .cancellable = self->question,
                                       .on_answer = on_answer, .user = self});
}

static void on_signature(void *user, GVariant *answer, const char *error G_GNUC_UNUSED) {
    Signature signature = {0};
    lsp_read_signature(answer, &signature)
        ? show_tip(user, signature.text, signature.comment, signature.start, signature.end)
        : hide_tip(user);
    g_free(signature.text);
    g_free(signature.comment);
}

static void ask_for_signature(void *user) {
    CodeTip *self = user;
    GtkTextIter at = code_text_cursor(self->context->text);
    self->timer = 0;
    ask(self, &at, ASK_SIGNATURE, on_signature);
}

static void on_cursor_moved(CodeTip *self) {
    if (!self->is_signature) {
        hide_tip(self);
    } else if (!self->timer) {
        self->timer = g_timeout_add_once(60, ask_for_signature, self);
    }
}

static void on_inserted(CodeTip *self, const GtkTextIter *at G_GNUC_UNUSED, const char *text,
                        int length) {
    if (length && (text[length - 1] == '(' || text[length - 1] == ',') &&
        gtk_widget_has_focus(GTK_WIDGET(self->context->text))) {
        drop_question(self);
        self->is_signature = true;
        on_cursor_moved(self);
    }
}

static void on_hover(void *user, GVariant *answer, const char *error G_GNUC_UNUSED) {
    g_autofree char *declaration = NULL, *comment = NULL;
    if (lsp_read_hover(answer, &declaration, &comment)) {
        show_tip(user, declaration, comment, 0, 0);
    }
}

static void on_rested(void *user) {
    CodeTip *self = user;
    GtkTextIter at;
    self->timer = 0;
    if (code_context_iter_at(self->context, self->x, self->y, &at)) {
        ask(self, &at, ASK_HOVER, on_hover);
    }
}

// GTK also reports a pointer that has not moved, when the text under it changes.
static void on_motion(CodeTip *self, double x, double y, GtkEventController *motion) {
    bool is_dragging = gtk_event_controller_get_current_event_state(motion) & GDK_BUTTON1_MASK;
    if (x != self->x || y != self->y) {
        hide_tip(self);
        self->x = x;
        self->y = y;
        self->timer = is_dragging ? 0 : g_timeout_add_once(HOVER_MILLISECONDS, on_rested, self);
    }
}

static gboolean on_key(CodeTip *self, guint key) {
    if (key == GDK_KEY_Escape) {
        hide_tip(self);
    }
    return FALSE;
}

static GtkLabel *add_label(CodeTip *self, const char *style) {
    GtkLabel *label = GTK_LABEL(wrapped_label("", style));
    g_object_set(label, "max-width-chars", WIDEST, "lines", 8, "ellipsize", PANGO_ELLIPSIZE_END,
                 NULL);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(label));
    return label;
}

static void connect_controller(CodeTip *self, GtkEventController *controller, const char *signal,
                               GCallback handler) {
    g_signal_connect_object(controller, signal, handler, self, G_CONNECT_SWAPPED);
    if (!gtk_event_controller_get_widget(controller)) {
        gtk_widget_add_controller(GTK_WIDGET(self->context->text), controller);
    }
}

void code_add_tips(CodeContext *context, GtkOverlay *overlay) {
    CodeTip *self = g_object_new(code_tip_get_type(), "orientation", GTK_ORIENTATION_VERTICAL,
                                 "spacing", 4, "visible", FALSE, "can-target", FALSE, NULL);
    self->context = context;
    self->code = add_label(self, "monospace");
    self->comment = add_label(self, "dim-label");
    gtk_overlay_add_overlay(overlay, styled(GTK_WIDGET(self), "code-tip"));
    GtkEventController *motion = gtk_event_controller_motion_new();
    connect_controller(self, motion, "motion", G_CALLBACK(on_motion));
    connect_controller(self, motion, "leave", G_CALLBACK(hide_tip));
    connect_controller(self, gtk_event_controller_focus_new(), "leave", G_CALLBACK(hide_tip));
    connect_controller(
        self,
        g_object_new(GTK_TYPE_EVENT_CONTROLLER_KEY, "propagation-phase", GTK_PHASE_CAPTURE, NULL),
        "key-pressed", G_CALLBACK(on_key));
    follow_signal(overlay, "get-child-position", place_tip, self);
    follow_signal(context->buffer, "cursor-moved", on_cursor_moved, self);
    follow_signal(context->closed, "cancelled", drop_question, self);
    follow_signal(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(context->text)), "value-changed",
                  hide_tip, self);
    g_signal_connect_object(context->buffer, "insert-text", G_CALLBACK(on_inserted), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}
