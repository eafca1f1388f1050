// The timeline of a run: going through its history, and saving a stretch of it.
#include "editor/ui/play/play_parts.h"

#include "editor/ui/play/timeline_picture.h"
#include "editor/ui/widgets/file_chooser.h"
#include "editor/ui/widgets/widgets.h"

#include <math.h>

enum { REACH = 4, FEWEST_STEPS = 30, USUAL_STRETCH = 5 * LT_STEPS_PER_SECOND }; // Pixels; steps.

struct _PlayTimeline {
    GtkBox parent_instance;
    EditorState *editor;
    Playtest *playtest;
    GtkWidget *area, *clock;
    RunChart chart;
    TimelinePicture picture;
    int64_t shown[2]; // The steps that it has been zoomed to, unless they are the same.
    GtkGesture *drag;
    LtVec2 pressed;
    double pointer; // Along it.
    bool is_asking, is_choosing, has_moved;
    uint32_t plot; // That its menu is about, plus one.
};

G_DEFINE_FINAL_TYPE(PlayTimeline, play_timeline, GTK_TYPE_BOX)

static double place_of(const PlayTimeline *self, double x) {
    return x / MAX(gtk_widget_get_width(self->area), 1);
}

static void show_chart(PlayTimeline *self) {
    gtk_drawing_area_set_content_height(GTK_DRAWING_AREA(self->area),
                                        TIMELINE_MARKS_HEIGHT + TIMELINE_TIMES_HEIGHT +
                                            TIMELINE_PLOT_HEIGHT * (int)self->chart.plots.count);
    gtk_widget_queue_draw(self->area);
}

static void on_chart(void *user, const GameReply *reply) {
    PlayTimeline *self = user;
    self->is_asking = false;
    // While the mouse is down, the chart keeps its scale.
    if (reply->value && !gtk_gesture_is_active(self->drag)) {
        run_chart_read(&self->chart, reply->value);
        show_chart(self);
    }
}

static void ask_for_chart(PlayTimeline *self) {
    bool is_zoomed = self->shown[0] < self->shown[1];
    if (!self->is_asking && gtk_widget_get_mapped(self->area)) {
        g_autofree char *line =
            g_strdup_printf("@timeline %d %" G_GINT64_FORMAT " %" G_GINT64_FORMAT,
                            gtk_widget_get_width(self->area) / 2, is_zoomed ? self->shown[0] : 0,
                            is_zoomed ? self->shown[1] : G_MAXINT);
        self->is_asking = playtest_ask(self->playtest, line, on_chart, self);
    }
}

static void show_clock(PlayTimeline *self, const GameStatus *status) {
    static const char *const states[] = {[GAME_STOPPED] = "Not playing",
                                         [GAME_STARTING] = "Starting…",
                                         [GAME_RUNNING] = "Playing",
                                         [GAME_PAUSED] = "Paused",
                                         [GAME_FAULTED] = "Crashed"};
    g_autoptr(GString) text = g_string_new(states[status->state]);
    if (status->state >= GAME_RUNNING) {
        g_string_append_printf(text, "\nStep %" G_GINT64_FORMAT, status->step);
    }
    if (status->step < status->last) {
        g_string_append_printf(text, " (−%.1f s)",
                               (double)(status->last - status->step) / LT_STEPS_PER_SECOND);
    }
    gtk_label_set_text(GTK_LABEL(self->clock), text->str);
    self->picture.step = status->step;
    gtk_widget_queue_draw(self->area);
}

void play_timeline_show_status(PlayTimeline *self) {
    const GameStatus *status = playtest_status(self->playtest);
    if (status->state < GAME_RUNNING) {
        run_chart_free(&self->chart);
        self->picture = (TimelinePicture){.chart = &self->chart};
        self->is_asking = false;
        show_chart(self);
    }
    if (status->state <= GAME_RUNNING) {
        self->shown[0] = self->shown[1] = 0;
    }
    gtk_widget_set_sensitive(GTK_WIDGET(self), status->state >= GAME_RUNNING);
    show_clock(self, status);
    if (status->state >= GAME_RUNNING) {
        ask_for_chart(self);
    }
}

static void go_to(PlayTimeline *self, int64_t step) {
    GameStatus status = *playtest_status(self->playtest);
    status.step = CLAMP(step, status.first, status.last);
    status.state = GAME_PAUSED;
    playtest_go_to(self->playtest, status.step);
    show_clock(self, &status);
}

// The mouse and the keys.

static const ChartMark *mark_at(const PlayTimeline *self, double x, double y) {
    return y < TIMELINE_MARKS_HEIGHT
               ? run_chart_mark(&self->chart, place_of(self, x), place_of(self, REACH + 2))
               : NULL;
}

static int spike_at(const PlayTimeline *self, double x, double y) {
    return y >= TIMELINE_MARKS_HEIGHT && y < TIMELINE_MARKS_HEIGHT + TIMELINE_TIMES_HEIGHT
               ? run_chart_spike(&self->chart, place_of(self, x), place_of(self, REACH))
               : -1;
}

static void on_press(PlayTimeline *self, double x, double y) {
    GdkModifierType keys =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(self->drag));
    self->pressed = lt_vec2((float)x, (float)y);
    self->is_choosing = keys & GDK_SHIFT_MASK;
    self->has_moved = false;
    self->picture.chosen[0] = self->picture.chosen[1] =
        run_chart_step(&self->chart, place_of(self, x));
    gtk_widget_grab_focus(self->area);
    gtk_widget_queue_draw(self->area);
}

static void on_drag(PlayTimeline *self, double by) {
    int64_t step = run_chart_step(&self->chart, place_of(self, self->pressed.x + by));
    self->has_moved |= fabs(by) > REACH;
    if (self->is_choosing) {
        self->picture.chosen[1] = step;
        gtk_widget_queue_draw(self->area);
    } else if (self->has_moved) {
        go_to(self, step);
    }
}

static void on_release(PlayTimeline *self) {
    const ChartMark *mark = mark_at(self, self->pressed.x, self->pressed.y);
    int spike = spike_at(self, self->pressed.x, self->pressed.y);
    if (self->is_choosing || self->has_moved) {
        return;
    }
    if (spike >= 0) {
        playtest_type_at(self->playtest, (int64_t)self->chart.peaks.items[spike], "profile 1");
    } else {
        go_to(self, mark ? mark->step : self->picture.chosen[0]);
    }
}

static void on_motion(PlayTimeline *self, double x, double y) {
    self->pointer = place_of(self, x);
    bool is_target = mark_at(self, x, y) || spike_at(self, x, y) >= 0;
    gtk_widget_set_cursor_from_name(self->area, is_target ? "pointer" : NULL);
}

static gboolean on_tooltip(PlayTimeline *self, int x, int y, gboolean by_key G_GNUC_UNUSED,
                           GtkTooltip *tip) {
    const ChartMark *mark = mark_at(self, x, y);
    int spike = spike_at(self, x, y);
    g_autofree char *text =
        mark ? g_strdup_printf("Step %" G_GINT64_FORMAT " · %s: %s", mark->step, mark->kind,
                               mark->text)
        : spike >= 0
            ? g_strdup_printf("Step %.0f took %.2f ms. Click for its profile.",
                              self->chart.peaks.items[spike], self->chart.milliseconds.items[spike])
            : g_strdup("Drag to go through the history. The wheel zooms, and Shift+drag chooses a "
                       "stretch.");
    gtk_tooltip_set_text(tip, text);
    return TRUE;
}

static gboolean on_wheel(PlayTimeline *self, double across G_GNUC_UNUSED, double down) {
    const GameStatus *status = playtest_status(self->playtest);
    bool is_zoomed = self->shown[0] < self->shown[1];
    double first = (double)(is_zoomed ? self->shown[0] : status->first);
    double length = (double)(is_zoomed ? self->shown[1] : status->last) - first;
    double wanted = fmax(length * pow(1.5, down), FEWEST_STEPS);
    int64_t start = llround(first + (length - wanted) * self->pointer);
    self->shown[0] = MAX(MIN(start, status->last - llround(wanted)), status->first);
    self->shown[1] = wanted < (double)(status->last - status->first)
                         ? self->shown[0] + llround(wanted)
                         : self->shown[0];
    playtest_set_paused(self->playtest, true);
    return TRUE;
}

static gboolean on_key(PlayTimeline *self, guint key, guint code G_GNUC_UNUSED,
                       GdkModifierType keys) {
    int64_t by = keys & GDK_SHIFT_MASK ? LT_STEPS_PER_SECOND : 1, now = self->picture.step;
    int64_t goal = key == GDK_KEY_Left    ? now - by
                   : key == GDK_KEY_Right ? now + by
                   : key == GDK_KEY_Home  ? 0
                   : key == GDK_KEY_End   ? G_MAXINT
                                          : G_MININT64;
    if (goal != G_MININT64) {
        go_to(self, goal);
    }
    return goal != G_MININT64;
}

// Its menu. Each item is a console line about the chosen stretch, or else about the last seconds.

static void run_on_stretch(PlayTimeline *self, const char *command) {
    const int64_t *chosen = self->picture.chosen;
    bool has_stretch = chosen[0] != chosen[1];
    g_autofree char *line = g_strdup_printf(
        "%s %" G_GINT64_FORMAT, command, has_stretch ? ABS(chosen[1] - chosen[0]) : USUAL_STRETCH);
    playtest_type_at(self->playtest, has_stretch ? MAX(chosen[0], chosen[1]) : -1, line);
}

static void save_clip(void *user, const char *path) {
    g_autofree char *word = playtest_quote(path);
    run_on_stretch(user, lt_intern("clip %s", word));
}

static void save_trace(void *user, const char *path) {
    g_autofree char *word = playtest_quote(path);
    run_on_stretch(user, lt_intern("trace %s", word));
}

static void on_item(GtkWidget *widget, const char *action, GVariant *parameter G_GNUC_UNUSED) {
    PlayTimeline *self = LATHE_PLAY_TIMELINE(widget);
    const char *folder = editor_project(self->editor)->folder;
    if (g_str_has_suffix(action, "unplot") && self->plot <= self->chart.plots.count) {
        playtest_type(self->playtest,
                      lt_intern("plot %s", self->chart.plots.items[self->plot - 1].expression));
        return;
    }
    playtest_set_paused(self->playtest, true);
    if (g_str_has_suffix(action, "profile")) {
        run_on_stretch(self, "profile");
    } else if (g_str_has_suffix(action, "test")) {
        g_autofree char *tests = g_build_filename(folder, "tests", NULL);
        g_mkdir_with_parents(tests, 0777);
        file_chooser_save(widget, "Save as a Test", tests, "play.console", save_clip);
    } else if (g_str_has_suffix(action, "picture")) {
        file_chooser_save(widget, "Save as an Animated Picture", folder, "play.gif", save_clip);
    } else if (g_str_has_suffix(action, "trace")) {
        file_chooser_save(widget, "Save a Trace for Perfetto", folder, "trace.json", save_trace);
    }
}

static GMenu *menu_new(bool has_plot) {
    GMenu *menu = g_menu_new();
    g_menu_append(menu, "Profile", "run.profile");
    g_menu_append(menu, "Save as a Test…", "run.test");
    g_menu_append(menu, "Save as an Animated Picture…", "run.picture");
    g_menu_append(menu, "Save a Trace…", "run.trace");
    if (has_plot) {
        g_menu_append(menu, "Remove This Plot", "run.unplot");
    }
    return menu;
}

static void on_right_click(PlayTimeline *self, int presses G_GNUC_UNUSED, double x, double y) {
    double row = (y - TIMELINE_MARKS_HEIGHT - TIMELINE_TIMES_HEIGHT) / TIMELINE_PLOT_HEIGHT;
    self->plot = row < 0 ? 0 : (uint32_t)row + 1;
    g_autoptr(GMenu) menu = menu_new(self->plot > 0);
    menu_pop_up(GTK_WIDGET(self), G_MENU_MODEL(menu), x, y);
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width G_GNUC_UNUSED,
                 int height G_GNUC_UNUSED, void *user) {
    timeline_picture_draw(&((PlayTimeline *)user)->picture, GTK_WIDGET(area), cairo);
}

static void play_timeline_finalize(GObject *object) {
    run_chart_free(&LATHE_PLAY_TIMELINE(object)->chart);
    G_OBJECT_CLASS(play_timeline_parent_class)->finalize(object);
}

static void play_timeline_class_init(PlayTimelineClass *class) {
    static const char *const items[] = {"run.profile", "run.test", "run.picture", "run.trace",
                                        "run.unplot"};
    G_OBJECT_CLASS(class)->finalize = play_timeline_finalize;
    for (size_t i = 0; i < COUNT_OF(items); i++) {
        gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), items[i], NULL, on_item);
    }
}

static void play_timeline_init(PlayTimeline *self) {
    GtkWidget *area = self->area = g_object_new(GTK_TYPE_DRAWING_AREA, "hexpand", TRUE, "focusable",
                                                TRUE, "has-tooltip", TRUE, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, self, NULL);
    self->drag = gtk_gesture_drag_new();
    handle_input(area, self->drag, "drag-begin", G_CALLBACK(on_press), self);
    g_signal_connect_swapped(self->drag, "drag-update", G_CALLBACK(on_drag), self);
    g_signal_connect_swapped(self->drag, "drag-end", G_CALLBACK(on_release), self);
    g_signal_connect_swapped(area, "query-tooltip", G_CALLBACK(on_tooltip), self);
    handle_input(area, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_motion), self);
    handle_input(area, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL),
                 "scroll", G_CALLBACK(on_wheel), self);
    handle_right_click(area, G_CALLBACK(on_right_click), self);
    capture_keys(area, G_CALLBACK(on_key), self);

    self->clock = g_object_new(GTK_TYPE_LABEL, "width-chars", 15, "xalign", 1.0, "justify",
                               GTK_JUSTIFY_RIGHT, "css-classes",
                               (const char *[]){"numeric", "dim-label", "caption", NULL}, NULL);
    g_autoptr(GMenu) menu = menu_new(false);
    GtkWidget *side = row_of(
        4, self->clock,
        g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "view-more-symbolic", "has-frame", FALSE,
                     "menu-model", menu, "valign", GTK_ALIGN_CENTER, "tooltip-text",
                     "Profile or save the chosen stretch, or else the last five seconds", NULL),
        NULL);
    g_object_set(side, "valign", GTK_ALIGN_START, "margin-top", TIMELINE_MARKS_HEIGHT, NULL);
    gtk_box_append(GTK_BOX(self), area);
    gtk_box_append(GTK_BOX(self), side);
}

PlayTimeline *play_timeline_new(EditorState *editor, Playtest *playtest) {
    PlayTimeline *self = g_object_new(play_timeline_get_type(), "margin-start", 10, "margin-end", 4,
                                      "margin-top", 4, "margin-bottom", 6, NULL);
    self->editor = editor;
    self->playtest = playtest;
    play_timeline_show_status(self);
    return self;
}
