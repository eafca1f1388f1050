// A game that has stopped at a breakpoint: its calls, their locals, and the ways to go on.
#include "editor/ui/play/play_parts.h"

#include "editor/ui/widgets/widgets.h"

struct _PlayStack {
    GtkBox parent_instance;
    EditorState *editor;
    Gdb *gdb;
    GtkListBox *frames;
    GtkTextBuffer *locals;
    guint hider;
    bool is_stopped, is_outdated;
};

G_DEFINE_FINAL_TYPE(PlayStack, play_stack, GTK_TYPE_BOX)

static void show_place(PlayStack *self) {
    const GdbStatus *status = gdb_status(self->gdb);
    Place place = status->frames.items[status->chosen].place;
    editor_open_text(self->editor, place.file, place.line, place.column);
    g_signal_emit_by_name(self->editor, "game-stopped", place.file, place.line);
}

static void on_frame_chosen(PlayStack *self, GtkListBoxRow *row) {
    if (self->is_stopped) {
        gdb_choose_frame(self->gdb, (uint32_t)gtk_list_box_row_get_index(row));
        show_place(self);
    }
}

static void show_frames(PlayStack *self) {
    list_box_clear(self->frames);
    VEC_EACH (gdb_status(self->gdb)->frames, frame) {
        g_autofree char *name = g_filename_display_basename(frame->place.file);
        g_autofree char *place = g_strdup_printf("%s:%d", name, frame->place.line);
        gtk_list_box_append(self->frames, row_of(8, stretched(plain_label(frame->function, NULL)),
                                                 plain_label(place, "dim-label"), NULL));
    }
    gtk_list_box_select_row(self->frames, gtk_list_box_get_row_at_index(self->frames, 0));
}

static void hide(void *user) {
    PlayStack *self = user;
    self->hider = 0;
    self->is_outdated = false;
    gtk_widget_hide(GTK_WIDGET(self));
}

// It stays for a moment after the game goes on, so that it does not flicker at each step.
void play_stack_show_status(PlayStack *self) {
    enum { LINGER_MILLISECONDS = 400 };
    const GdbStatus *status = gdb_status(self->gdb);
    bool was_stopped = self->is_stopped;
    self->is_stopped = status->state == GDB_STOPPED;
    if (self->is_stopped && !was_stopped) {
        g_clear_handle_id(&self->hider, g_source_remove);
        gtk_widget_show(GTK_WIDGET(self));
        g_signal_emit_by_name(self->editor, "show-page", "console");
        gtk_window_present(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))));
        show_frames(self);
        show_place(self);
    } else if (was_stopped && !self->is_stopped) {
        g_signal_emit_by_name(self->editor, "game-stopped", NULL, 0);
        self->hider = g_timeout_add_once(LINGER_MILLISECONDS, hide, self);
    }
    g_autoptr(GString) text = g_string_new(
        self->is_outdated
            ? "// This step goes on with the code from before your save, whose lines may differ.\n"
            : NULL);
    for (int are_structs = 0; are_structs < 2; are_structs++) { // Those are long.
        VEC_EACH (status->locals, local) {
            if ((*local->value == '{') == are_structs) {
                g_string_append_printf(text, "%s = %s\n", local->name, local->value);
            }
        }
    }
    if (status->locals.count || (self->is_stopped && !was_stopped)) {
        gtk_text_buffer_set_text(self->locals, text->str, -1);
    }
}

static void on_build_started(PlayStack *self) {
    self->is_outdated |= self->is_stopped;
    play_stack_show_status(self);
}

static void on_reloaded(PlayStack *self) {
    self->is_outdated = false;
}

static void play_stack_dispose(GObject *object) {
    g_clear_handle_id(&LATHE_PLAY_STACK(object)->hider, g_source_remove);
    G_OBJECT_CLASS(play_stack_parent_class)->dispose(object);
}

static void play_stack_class_init(PlayStackClass *class) {
    G_OBJECT_CLASS(class)->dispose = play_stack_dispose;
}

static void play_stack_init(PlayStack *self G_GNUC_UNUSED) {
}

static GtkWidget *move_button(const char *label, const char *action, const char *tip) {
    return g_object_new(GTK_TYPE_BUTTON, "label", label, "action-name", action, "tooltip-text", tip,
                        "focus-on-click", FALSE, NULL);
}

PlayStack *play_stack_new(EditorState *editor, Gdb *gdb) {
    PlayStack *self = g_object_new(play_stack_get_type(), "visible", FALSE, NULL);
    self->editor = editor;
    self->gdb = gdb;
    follow_signal(editor, "build-started", on_build_started, self);
    follow_signal(editor, "game-reloaded", on_reloaded, self);
    self->frames = GTK_LIST_BOX(styled(gtk_list_box_new(), "navigation-sidebar"));
    g_signal_connect_swapped(self->frames, "row-activated", G_CALLBACK(on_frame_chosen), self);
    GtkWidget *moves = styled(row_of(0, move_button("Continue", "play.pause", "Go on (F4)"),
                                     move_button("Over", "play.over", "Step over this line (F10)"),
                                     move_button("Into", "play.into", "Step into its call (F11)"),
                                     move_button("Out", "play.out", "Step out (Shift+F11)"), NULL),
                              "linked");
    g_object_set(moves, "margin-start", 6, "margin-end", 6, "margin-top", 4, NULL);
    GtkWidget *calls = column_of(0, moves, scroller_of(GTK_WIDGET(self->frames)), NULL);
    gtk_widget_set_hexpand(calls, FALSE);
    GtkTextView *locals = g_object_new(GTK_TYPE_TEXT_VIEW, "editable", FALSE, "cursor-visible",
                                       FALSE, "monospace", TRUE, "left-margin", 10, "top-margin", 6,
                                       "wrap-mode", GTK_WRAP_WORD_CHAR, NULL);
    self->locals = gtk_text_view_get_buffer(locals);
    gtk_box_append(GTK_BOX(self), calls);
    gtk_box_append(GTK_BOX(self), gtk_separator_new(GTK_ORIENTATION_VERTICAL));
    gtk_box_append(GTK_BOX(self), stretched(scroller_of(GTK_WIDGET(locals))));
    return self;
}
