// A timeline's tracks and keys against a ruler. A selected key is edited in the inspector, like any
// other node.
#include "editor/model/document/timeline_keys.h"
#include "editor/ui/panels.h"
#include "editor/ui/panels/field_row.h"
#include "editor/ui/widgets/chooser.h"

enum {
    NAMES_WIDTH = 190,
    MARGIN = 16,
    RULER = 24,
    LANE = 24,
    KEY_REACH = 8,
    TICKS_PER_SECOND = 20
};

typedef struct {
    EditorState *editor;
    GtkWidget *stack, *area, *title, *clock, *play, *ease;
    uint32_t timeline;
    Lanes lanes;
    float length, span; // Seconds: its own, and those in view.
    float time;
    bool is_scrubbing, is_quiet;
    uint32_t dragged; // A key, or NO_NODE.
    float dragged_time;
    double drag_start;
    guint ticker;
    gint64 last_tick;
} Panel;

static Panel *panel_of(void *widget) {
    return g_object_get_data(widget, "timeline");
}

static OpenScene *scene_of(const Panel *self) {
    return editor_scene(self->editor);
}

static double pixels_per_second(const Panel *self) {
    return MAX(gtk_widget_get_width(self->area) - NAMES_WIDTH - 2 * MARGIN, 50) / self->span;
}

static double x_of(const Panel *self, double time) {
    return round(NAMES_WIDTH + MARGIN + time * pixels_per_second(self)) + 0.5;
}

static float time_at(const Panel *self, double x) {
    double time = MAX(x - NAMES_WIDTH - MARGIN, 0) / pixels_per_second(self);
    return (float)(round(time * TICKS_PER_SECOND) / TICKS_PER_SECOND);
}

static void preview_number(const Panel *self, uint32_t node, float time) {
    const OpenScene *scene = scene_of(self);
    preview_set(editor_preview(self->editor), node, open_scene_kind(scene, node),
                timeline_field(scene, node, "time"), &(Value){VALUE_NUMBER, .number = time});
}

// A timeline that is not playing applies its tracks only past its very start.
static void show_time(Panel *self, float time) {
    self->time = time;
    g_autofree char *text = g_strdup_printf("%.2f s", time);
    gtk_label_set_text(GTK_LABEL(self->clock), text);
    preview_number(self, self->timeline, fmaxf(time, 1e-6f));
    gtk_widget_queue_draw(self->area);
}

// The lane that holds the selection.
static uint32_t current_lane(const Panel *self) {
    uint32_t node = open_scene_last_selected(scene_of(self), 0);
    node = open_scene_node_is(scene_of(self), node, "LtKey")
               ? open_scene_parent(scene_of(self), node)
               : node;
    VEC_EACH (self->lanes, lane) {
        if (lane->node == node) {
            return node;
        }
    }
    return self->lanes.items[0].node;
}

static void refresh(GtkWidget *widget) {
    Panel *self = panel_of(widget);
    const OpenScene *scene = scene_of(self);
    uint32_t before = self->timeline;
    if (!gtk_widget_get_mapped(widget)) {
        return;
    }
    self->timeline = scene ? timeline_for_selection(scene, before) : NO_NODE;
    self->dragged = self->is_quiet ? self->dragged : NO_NODE;
    gtk_stack_set_visible_child_name(GTK_STACK(self->stack),
                                     self->timeline == NO_NODE ? "none" : "lanes");
    if (self->timeline == NO_NODE) {
        lanes_free(&self->lanes);
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->play), FALSE);
        return;
    }
    lanes_read(&self->lanes, scene, self->timeline);
    float last = 0, length = (float)timeline_get(scene, self->timeline, "length").number;
    VEC_EACH (self->lanes, lane) {
        VEC_EACH (lane->keys, key) {
            last = fmaxf(last, key->time);
        }
    }
    self->length = length > 0 ? length : last;
    self->span = fmaxf(2, ceilf(fmaxf(length, last) * 1.2f));
    bool is_key = open_scene_node_is(scene, open_scene_last_selected(scene_of(self), 0), "LtKey"),
         was_quiet = self->is_quiet;
    self->is_quiet = true;
    gtk_widget_set_sensitive(self->ease, is_key);
    if (is_key) {
        Value ease = timeline_get(scene, open_scene_last_selected(scene_of(self), 0), "ease");
        gtk_drop_down_set_selected(
            GTK_DROP_DOWN(self->ease),
            (guint)field_choice(
                timeline_field(scene, open_scene_last_selected(scene_of(self), 0), "ease")->info,
                ease.text));
    }
    self->is_quiet = was_quiet;
    gtk_label_set_text(GTK_LABEL(self->title), open_scene_name(scene, self->timeline));
    gtk_drawing_area_set_content_height(GTK_DRAWING_AREA(self->area),
                                        RULER + LANE * (int)self->lanes.count);
    if (self->time > 0) {
        show_time(self, self->time);
    }
    gtk_widget_queue_draw(self->area);
}

static void on_switched(GtkWidget *widget) {
    Panel *self = panel_of(widget);
    self->timeline = NO_NODE;
    self->time = 0;
    gtk_label_set_text(GTK_LABEL(self->clock), "0.00 s");
    refresh(widget);
}

static void on_unmap(GtkWidget *widget) {
    Panel *self = panel_of(widget);
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->play), FALSE);
}

static void ink(cairo_t *cairo, GdkRGBA color, double opacity) {
    cairo_set_source_rgba(cairo, color.red, color.green, color.blue, opacity);
}

static void draw_text(const Panel *self, cairo_t *cairo, double x, double y, const char *text) {
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(self->area, text);
    pango_layout_set_width(layout, (NAMES_WIDTH - 12) * PANGO_SCALE);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_START);
    cairo_move_to(cairo, x, y);
    pango_cairo_show_layout(cairo, layout);
}

static void draw_key(const Panel *self, cairo_t *cairo, const LaneKey *key, double y,
                     GdkRGBA text) {
    static const GdkRGBA chosen = {1, 0.65f, 0.24f, 1}, event = {0.45f, 0.7f, 1, 1};
    double x = x_of(self, key->node == self->dragged ? self->dragged_time : key->time), size = 6;
    ink(cairo,
        open_scene_is_selected(scene_of(self), key->node) ? chosen
        : key->has_event                                  ? event
                                                          : text,
        1);
    cairo_move_to(cairo, x - size, y);
    cairo_line_to(cairo, x, y - size);
    cairo_line_to(cairo, x + size, y);
    cairo_line_to(cairo, x, y + size);
    cairo_fill(cairo);
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *user) {
    const Panel *self = user;
    GdkRGBA text;
    gtk_style_context_get_color(gtk_widget_get_style_context(GTK_WIDGET(area)), &text);
    if (self->timeline == NO_NODE) {
        return;
    }
    ink(cairo, text, 0.07);
    cairo_rectangle(cairo, x_of(self, 0), 0, x_of(self, self->length) - x_of(self, 0), height);
    cairo_fill(cairo);
    double step = 0.25 * exp2(MAX(ceil(log2(56 / (0.25 * pixels_per_second(self)))), 0));
    for (int i = 0; i * step <= self->span; i++) {
        g_autofree char *label = g_strdup_printf("%g", i * step);
        ink(cairo, text, 0.12);
        cairo_rectangle(cairo, x_of(self, i * step) - 0.5, 0, 1, height);
        cairo_fill(cairo);
        ink(cairo, text, 0.55);
        draw_text(self, cairo, x_of(self, i * step) + 4, 2, label);
    }
    double y = RULER;
    VEC_EACH (self->lanes, lane) {
        ink(cairo, text, 0.1);
        cairo_rectangle(cairo, 0, y, width, lane->node == current_lane(self) ? LANE : 1);
        cairo_fill(cairo);
        ink(cairo, text, lane->node == self->timeline ? 0.55 : 1);
        draw_text(self, cairo, 8, y + 3, lane->label);
        VEC_EACH (lane->keys, key) {
            draw_key(self, cairo, key, y + LANE / 2.0, text);
        }
        y += LANE;
    }
    ink(cairo, (GdkRGBA){0.96f, 0.35f, 0.4f, 1}, 1);
    cairo_rectangle(cairo, x_of(self, self->time) - 1, 0, 2, height);
    cairo_rectangle(cairo, x_of(self, self->time) - 5, 0, 10, 6);
    cairo_fill(cairo);
}

static const Lane *lane_at(const Panel *self, double y) {
    return y >= RULER && y < RULER + LANE * self->lanes.count
               ? &self->lanes.items[(int)(y - RULER) / LANE]
               : NULL;
}

static const LaneKey *key_at(const Panel *self, const Lane *lane, double x) {
    const LaneKey *found = NULL;
    for (uint32_t i = 0; lane && i < lane->keys.count; i++) {
        found = fabs(x_of(self, lane->keys.items[i].time) - x) <= KEY_REACH ? &lane->keys.items[i]
                                                                            : found;
    }
    return found;
}

static void add_key_at(Panel *self, uint32_t lane, float time) {
    Problems problems = {0};
    timeline_add_key(scene_of(self), lane, time, &problems);
    editor_report(self->editor, &problems);
}

static void on_press(Panel *self, int presses, double x, double y) {
    const Lane *lane = lane_at(self, y);
    if (presses == 2 && lane && x > NAMES_WIDTH && !key_at(self, lane, x)) {
        add_key_at(self, lane->node, time_at(self, x));
    }
}

static void on_drag_begin(Panel *self, double x, double y) {
    const Lane *lane = lane_at(self, y);
    const LaneKey *key = key_at(self, lane, x);
    LaneKey held = key ? *key : (LaneKey){.node = lane ? lane->node : NO_NODE};
    gtk_widget_grab_focus(self->area);
    self->drag_start = x;
    self->is_scrubbing = !key && x > NAMES_WIDTH;
    if (lane) {
        open_scene_select(scene_of(self), &held.node, 1);
    }
    self->dragged = key ? held.node : NO_NODE;
    self->dragged_time = held.time;
    if (key || self->is_scrubbing) {
        show_time(self, key ? held.time : time_at(self, x));
    }
}

static void on_drag_update(Panel *self, double x) {
    float time = time_at(self, self->drag_start + x);
    bool moves_key = self->dragged != NO_NODE && fabs(x) > 3;
    if (moves_key) {
        self->dragged_time = time;
        preview_number(self, self->dragged, time);
    }
    if (self->timeline != NO_NODE && (moves_key || self->is_scrubbing)) {
        show_time(self, time);
    }
}

static void on_drag_end(Panel *self) {
    uint32_t key = self->dragged;
    Problems problems = {0};
    self->dragged = NO_NODE;
    if (key != NO_NODE &&
        self->dragged_time != (float)timeline_get(scene_of(self), key, "time").number) {
        timeline_set(scene_of(self), key, "time",
                     (Value){VALUE_NUMBER, .number = self->dragged_time}, &problems);
    }
    editor_report(self->editor, &problems);
}

static gboolean tick(GtkWidget *area G_GNUC_UNUSED, GdkFrameClock *clock, void *user) {
    Panel *self = user;
    gint64 now = gdk_frame_clock_get_frame_time(clock);
    float time =
        self->time + (self->last_tick ? (float)(now - self->last_tick) / G_USEC_PER_SEC : 0);
    self->last_tick = now;
    show_time(self, time > self->length ? 0 : time);
    return G_SOURCE_CONTINUE;
}

static void on_play(GtkToggleButton *button, Panel *self) {
    bool plays = gtk_toggle_button_get_active(button);
    gtk_button_set_icon_name(GTK_BUTTON(button), plays ? "media-playback-pause-symbolic"
                                                       : "media-playback-start-symbolic");
    self->last_tick = 0;
    if (plays) {
        self->ticker = gtk_widget_add_tick_callback(self->area, tick, self, NULL);
    } else {
        gtk_widget_remove_tick_callback(self->area, self->ticker);
        self->time = roundf(self->time * TICKS_PER_SECOND) / TICKS_PER_SECOND;
    }
}

// The selected node, unless that is a part of the timeline.
static uint32_t track_target(const Panel *self) {
    const OpenScene *scene = scene_of(self);
    bool is_inside = open_scene_last_selected(scene_of(self), 0) - self->timeline <
                     document_count(open_scene_node(scene, self->timeline));
    return (is_inside || !open_scene_selection(scene)->count) && self->timeline
               ? open_scene_parent(scene, self->timeline)
               : open_scene_last_selected(scene_of(self), 0);
}

static void list_tracks(void *user, GPtrArray *names) {
    track_list_choices(scene_of(user), track_target(user), names);
}

static void add_track(void *user, const char *choice) {
    Panel *self = user;
    Problems problems = {0};
    timeline_add_track(scene_of(self), self->timeline, track_target(self), choice, self->time,
                       &problems);
    editor_report(self->editor, &problems);
}

static void on_add_key(Panel *self) {
    add_key_at(self, current_lane(self), self->time);
}

static void on_delete(Panel *self) {
    Problems problems = {0};
    if (open_scene_last_selected(scene_of(self), 0) > self->timeline &&
        track_target(self) != open_scene_last_selected(scene_of(self), 0)) {
        open_scene_delete(scene_of(self), &problems);
    }
    editor_report(self->editor, &problems);
}

static void on_ease(Panel *self) {
    GtkStringObject *item = gtk_drop_down_get_selected_item(GTK_DROP_DOWN(self->ease));
    Problems problems = {0};
    if (!self->is_quiet && item) {
        timeline_set(scene_of(self), open_scene_last_selected(scene_of(self), 0), "ease",
                     (Value){VALUE_TEXT, .text = text_intern(gtk_string_object_get_string(item))},
                     &problems);
    }
    editor_report(self->editor, &problems);
}

static void on_add_timeline(Panel *self) {
    Problems problems = {0};
    if (scene_of(self)) {
        open_scene_add(scene_of(self), open_scene_last_selected(scene_of(self), 0),
                       type_by_name("LtTimeline"), NULL, lt_vec2(NAN, NAN), &problems);
    }
    editor_report(self->editor, &problems);
}

static GtkWidget *append(GtkWidget *box, GtkWidget *child, const char *tip) {
    gtk_widget_set_tooltip_text(child, tip);
    gtk_box_append(GTK_BOX(box), child);
    return child;
}

static GtkWidget *make_bar(Panel *self) {
    const char *eases[LT_MAX_CHOICES] = LT_EASE_NAMES;
    GtkWidget *bar = g_object_new(GTK_TYPE_BOX, "spacing", 6, "margin-start", 8, "margin-end", 8,
                                  "margin-top", 4, "margin-bottom", 4, "css-classes",
                                  (const char *[]){"inspector", NULL}, NULL);
    self->play = append(
        bar,
        g_object_new(GTK_TYPE_TOGGLE_BUTTON, "icon-name", "media-playback-start-symbolic", NULL),
        "Play it in the viewport");
    self->clock =
        append(bar, g_object_new(GTK_TYPE_LABEL, "label", "0.00 s", "width-chars", 6, NULL), NULL);
    self->title = append(bar,
                         g_object_new(GTK_TYPE_LABEL, "hexpand", TRUE, "xalign", 0.0, "ellipsize",
                                      PANGO_ELLIPSIZE_END, "css-classes",
                                      (const char *[]){"heading", NULL}, NULL),
                         NULL);
    g_object_set(
        append(bar, chooser_new(list_tracks, add_track, self), "For a field of the selected node"),
        "label", "Add track", NULL);
    GtkWidget *add = append(bar, gtk_button_new_with_label("Add key"),
                            "At the red line; or double-click in a track");
    self->ease = append(bar, gtk_drop_down_new_from_strings(eases),
                        "The easing of the way to the selected key");
    GtkWidget *remove = append(bar, gtk_button_new_from_icon_name("user-trash-symbolic"),
                               "Delete the selected key or track");
    g_signal_connect(self->play, "toggled", G_CALLBACK(on_play), self);
    g_signal_connect_swapped(add, "clicked", G_CALLBACK(on_add_key), self);
    g_signal_connect_swapped(remove, "clicked", G_CALLBACK(on_delete), self);
    g_signal_connect_swapped(self->ease, "notify::selected", G_CALLBACK(on_ease), self);
    return bar;
}

static GtkWidget *make_area(Panel *self) {
    self->area = g_object_new(GTK_TYPE_DRAWING_AREA, "vexpand", TRUE, "focusable", TRUE, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->area), draw, self, NULL);
    GtkGesture *drag = gtk_gesture_drag_new(), *click = gtk_gesture_click_new();
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
    g_signal_connect_swapped(click, "released", G_CALLBACK(on_press), self);
    gtk_widget_add_controller(self->area, GTK_EVENT_CONTROLLER(drag));
    gtk_widget_add_controller(self->area, GTK_EVENT_CONTROLLER(click));
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->area, "hscrollbar-policy",
                        GTK_POLICY_NEVER, NULL);
}

static void panel_free(void *data) {
    lanes_free(&((Panel *)data)->lanes);
    g_free(data);
}

GtkWidget *timeline_panel_new(EditorState *editor) {
    Panel *self = g_new(Panel, 1);
    *self = (Panel){editor, gtk_stack_new(), .timeline = NO_NODE, .span = 1, .dragged = NO_NODE};
    GtkWidget *none = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                   8, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL);
    gtk_widget_add_css_class(
        append(none, gtk_label_new("A timeline moves the fields of nodes from key to key."), NULL),
        "dim-label");
    g_signal_connect_swapped(
        append(none, gtk_button_new_with_label("Add a timeline to the selected node"), NULL),
        "clicked", G_CALLBACK(on_add_timeline), self);
    GtkWidget *lanes = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(lanes), make_bar(self));
    gtk_box_append(GTK_BOX(lanes), make_area(self));
    gtk_stack_add_named(GTK_STACK(self->stack), none, "none");
    gtk_stack_add_named(GTK_STACK(self->stack), lanes, "lanes");
    g_object_set_data_full(G_OBJECT(self->stack), "timeline", self, panel_free);
    g_signal_connect(self->stack, "map", G_CALLBACK(refresh), NULL);
    g_signal_connect(self->stack, "unmap", G_CALLBACK(on_unmap), NULL);
    follow_signal(editor, "scene-switched", on_switched, self->stack);
    follow_signal(editor, "scene-changed", refresh, self->stack);
    return self->stack;
}
