// The running game's console, under its timeline. At a breakpoint the stack takes their place.
#include "editor/ui/play/play_parts.h"
#include "editor/ui/widgets/output_log.h"
#include "editor/ui/widgets/widgets.h"

enum { MOST_REMEMBERED = 500 };

struct _PlayConsole {
    GtkBox parent_instance;
    Playtest *playtest;
    GameState state;
    OutputLog *log;
    PlayTimeline *timeline;
    PlayStack *stack;
    GtkWidget *input;
    GPtrArray *history;
    guint recalled;   // In the history; its length for a new line.
    char *unfinished; // That new line, while another is recalled.
};

G_DEFINE_FINAL_TYPE(PlayConsole, play_console, GTK_TYPE_BOX)

void play_console_say(PlayConsole *self, Said kind, const char *text) {
    static const LogStyle inks[] = {[SAID_INPUT] = LOG_STRONG,
                                    [SAID_REPLY] = LOG_PLAIN,
                                    [SAID_PRINT] = LOG_PLAIN,
                                    [SAID_LOG] = LOG_DIM,
                                    [SAID_ERROR] = LOG_ERROR};
    g_autofree char *line = g_strconcat(kind == SAID_INPUT ? "> " : "", text, NULL);
    (kind == SAID_REPLY ? output_log_add_reply : output_log_add)(self->log, inks[kind], line);
    if (kind == SAID_INPUT) {
        output_log_show(self->log, false);
    }
}

void play_console_print(PlayConsole *self, const char *text, int64_t step) {
    output_log_add_printed(self->log, text, step);
}

void play_console_show_status(PlayConsole *self) {
    const GameStatus *status = playtest_status(self->playtest);
    if (status->state != self->state && status->state == GAME_STARTING) {
        output_log_clear(self->log);
    } else if (status->state != self->state && status->state == GAME_STOPPED) {
        output_log_add(self->log, LOG_DIM, "The game has ended.");
    }
    self->state = status->state;
    gtk_widget_set_sensitive(self->input, status->state != GAME_STOPPED);
    play_timeline_show_status(self->timeline);
    play_stack_show_status(self->stack);
}

static void on_entered(PlayConsole *self) {
    g_autofree char *line = g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->input)));
    GPtrArray *history = self->history;
    if (!*g_strstrip(line)) {
        return;
    }
    if (!history->len || !g_str_equal(history->pdata[history->len - 1], line)) {
        g_ptr_array_add(history, g_strdup(line));
    }
    if (history->len > MOST_REMEMBERED) {
        g_ptr_array_remove_index(history, 0);
    }
    self->recalled = history->len;
    gtk_editable_set_text(GTK_EDITABLE(self->input), "");
    playtest_type(self->playtest, line);
    if (g_str_equal(line, "clear")) {
        output_log_clear(self->log);
    }
}

static gboolean on_key(PlayConsole *self, guint key) {
    GtkEditable *input = GTK_EDITABLE(self->input);
    guint count = self->history->len;
    if (key != GDK_KEY_Up && key != GDK_KEY_Down) {
        return FALSE;
    }
    if (self->recalled == count) {
        g_free(self->unfinished);
        self->unfinished = g_strdup(gtk_editable_get_text(input));
    }
    self->recalled =
        key == GDK_KEY_Up ? MAX(self->recalled, 1) - 1 : MIN(self->recalled + 1, count);
    gtk_editable_set_text(input, self->recalled < count ? self->history->pdata[self->recalled]
                                                        : self->unfinished);
    gtk_editable_set_position(input, -1);
    return TRUE;
}

static void play_console_finalize(GObject *object) {
    PlayConsole *self = LATHE_PLAY_CONSOLE(object);
    g_ptr_array_unref(self->history);
    g_free(self->unfinished);
    G_OBJECT_CLASS(play_console_parent_class)->finalize(object);
}

static void play_console_class_init(PlayConsoleClass *class) {
    G_OBJECT_CLASS(class)->finalize = play_console_finalize;
}

static void play_console_init(PlayConsole *self) {
    self->history = g_ptr_array_new_with_free_func(g_free);
}

PlayConsole *play_console_new(EditorState *editor, Playtest *playtest) {
    PlayConsole *self =
        g_object_new(play_console_get_type(), "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    self->playtest = playtest;
    self->log = output_log_new(editor);
    self->input =
        g_object_new(GTK_TYPE_ENTRY, "placeholder-text", "A command, such as help, or JavaScript",
                     "primary-icon-name", "go-next-symbolic", "has-frame", FALSE, NULL);
    gtk_widget_add_css_class(self->input, "monospace");
    capture_keys(self->input, G_CALLBACK(on_key), self);
    g_signal_connect_swapped(self->input, "activate", G_CALLBACK(on_entered), self);
    g_signal_connect_swapped(self->log, "step-chosen", G_CALLBACK(playtest_go_to), playtest);
    self->timeline = play_timeline_new(editor, playtest);
    self->stack = play_stack_new(editor, playtest_gdb(playtest));
    GtkWidget *usual =
        column_of(0, GTK_WIDGET(self->timeline), GTK_WIDGET(self->log), self->input, NULL);
    g_object_bind_property(self->stack, "visible", usual, "visible", G_BINDING_INVERT_BOOLEAN);
    gtk_box_append(GTK_BOX(self), usual);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->stack));
    output_log_add(self->log, LOG_DIM, "Press F5 to play. The game's console shows here.");
    play_console_show_status(self);
    return self;
}
