// The viewport's widgets, its actions and its view.
#include "editor/ui/viewport.h"

#include "world/settings.h"

static const double least_zoom = 1.0 / 64, most_zoom = 64;

static Viewport *viewport_of(void *box) {
    return g_object_get_data(box, "viewport");
}

void viewport_set_view(Viewport *self, View view) {
    self->view = view;
    Sheet *sheet = studio_sheet(self->studio);
    if (g_hash_table_contains(self->views, sheet)) {
        g_hash_table_insert(self->views, sheet, g_memdup2(&view, sizeof view));
    }
    studio_set_center(self->studio,
                      point_to_vec2(viewport_snap(
                          self, view_to_world(view, (Point){self->size.x / 2, self->size.y / 2}))));
    preview_look(studio_preview(self->studio), view, self->size);
    g_autofree char *percent = g_strdup_printf("%.0f%%", view.zoom / self->scale * 100);
    gtk_button_set_label(GTK_BUTTON(self->zoom_label), percent);
    gtk_gl_area_queue_render(GTK_GL_AREA(self->area));
}

static void look_at(Viewport *self, Point at, Point pixel, double zoom) {
    zoom = CLAMP(zoom, least_zoom, most_zoom);
    viewport_set_view(
        self,
        (View){{round(at.x * zoom - pixel.x) / zoom, round(at.y * zoom - pixel.y) / zoom}, zoom});
}

// Near a whole number it is that number, at which pixel art is even.
void viewport_zoom(Viewport *self, double factor, Point pixel) {
    double old = self->view.zoom, zoom = old * factor;
    bool is_near_whole = zoom > 0.9 && fabs(zoom / round(zoom) - 1) < 0.1 && round(zoom) != old;
    look_at(self, view_to_world(self->view, pixel), pixel, is_near_whole ? round(zoom) : zoom);
}

static Point middle(const Viewport *self) {
    return (Point){self->size.x / 2, self->size.y / 2};
}

static void show_box(Viewport *self, Box box, double most) {
    const double margin = 0.92;
    double zoom = fmin(most, margin * fmin(self->size.x / fmax(box.max[0] - box.min[0], 1),
                                           self->size.y / fmax(box.max[1] - box.min[1], 1)));
    zoom = zoom >= 1 && zoom - floor(zoom) < 0.35 ? floor(zoom) : zoom;
    look_at(self, (Point){(box.min[0] + box.max[0]) / 2, (box.min[1] + box.max[1]) / 2},
            middle(self), zoom);
}

bool viewport_is_current(const Viewport *self) {
    const Sheet *sheet = studio_sheet(self->studio);
    return sheet && preview_frame(studio_preview(self->studio))->sheet == sheet &&
           self->outlines.count == sheet_count(sheet);
}

void viewport_fit(Viewport *self, bool selection) {
    const PreviewFrame *frame = preview_frame(studio_preview(self->studio));
    Box box = frame->content;
    bool any = false;
    if (!viewport_is_current(self)) {
        return;
    }
    VEC_EACH (*sheet_selection(frame->sheet), node) {
        const Outline *outline = &self->outlines.items[*node];
        if (selection && outline->shape) {
            box = any ? box_union(box, outline->box) : outline->box;
            any = true;
        }
    }
    show_box(self, any ? box_grown(box, 32) : box,
             any ? fmax(self->view.zoom, 2 * self->scale) : 4 * self->scale);
}

bool viewport_pivot(const Viewport *self, Point *pivot) {
    const Numbers *selection =
        viewport_is_current(self) ? sheet_selection(studio_sheet(self->studio)) : NULL;
    uint32_t node =
        selection && selection->count ? selection->items[selection->count - 1] : NO_NODE;
    if (node == NO_NODE || !self->outlines.items[node].shape ||
        studio_tool(self->studio) == TOOL_PLACE) {
        return false;
    }
    *pivot = preview_frame(studio_preview(self->studio))->nodes.items[node].transform.origin;
    return true;
}

Point viewport_snap(const Viewport *self, Point at) {
    double step = self->snaps ? self->grid : 1;
    return (Point){round(at.x / step) * step, round(at.y / step) * step};
}

// The pointer holds a picture by its middle, wherever its origin is.
Point viewport_placing_spot(const Viewport *self, const PaletteItem *item) {
    const Box *box = &item->box;
    Point spot = viewport_snap(self, (Point){self->pointer.x - (box->min[0] + box->max[0]) / 2,
                                             self->pointer.y - (box->min[1] + box->max[1]) / 2});
    return (Point){item->owns[0] ? 0 : spot.x, item->owns[1] ? 0 : spot.y};
}

static void find_outlines(Viewport *self) {
    const PreviewFrame *frame = preview_frame(studio_preview(self->studio));
    outlines_find(&self->outlines, frame,
                  frame->sheet ? studio_hidden(self->studio) : &(Numbers){0});
}

static void on_drawn(GtkWidget *box) {
    Viewport *self = viewport_of(box);
    const PreviewFrame *frame = preview_frame(studio_preview(self->studio));
    find_outlines(self);
    if (viewport_is_current(self) && !g_hash_table_contains(self->views, frame->sheet)) {
        g_hash_table_insert(self->views, (void *)frame->sheet, NULL);
        bool is_component = sheet_document(frame->sheet)->role.is_component;
        show_box(self,
                 is_component ? box_grown(box_at(frame->nodes.items[0].transform.origin), 64)
                              : frame->camera,
                 4 * self->scale);
    }
    gtk_gl_area_queue_render(GTK_GL_AREA(self->area));
}

static void on_switched(GtkWidget *box) {
    Viewport *self = viewport_of(box);
    const View *view = g_hash_table_lookup(self->views, studio_sheet(self->studio));
    viewport_give_up(self);
    find_outlines(self);
    viewport_set_view(self, view ? *view : self->view);
}

static void on_closing(GtkWidget *box, Sheet *sheet) {
    viewport_give_up(viewport_of(box));
    g_hash_table_remove(viewport_of(box)->views, sheet);
}

static void on_sheet_changed(GtkWidget *box, Sheet *sheet G_GNUC_UNUSED, guint changes) {
    Viewport *self = viewport_of(box);
    if (changes & (SHEET_TREE | SHEET_VALUES) && self->drag.kind != DRAG_PAN) {
        viewport_give_up(self);
    }
    self->hovered = changes & SHEET_TREE ? NO_NODE : self->hovered;
    gtk_gl_area_queue_render(GTK_GL_AREA(self->area));
}

static void on_reveal(GtkWidget *box, guint node) {
    Viewport *self = viewport_of(box);
    if (viewport_is_current(self) && self->outlines.items[node].shape) {
        Point at = preview_frame(studio_preview(self->studio))->nodes.items[node].transform.origin;
        Point pixel = view_to_pixel(self->view, at);
        if (pixel.x < 0 || pixel.y < 0 || pixel.x > self->size.x || pixel.y > self->size.y) {
            look_at(self, at, middle(self), self->view.zoom);
        }
    }
}

static void refresh_tools(GtkWidget *box) {
    Viewport *self = viewport_of(box);
    Tool tool = studio_tool(self->studio);
    const PaletteItem *item = studio_placing(self->studio);
    const char *fault = preview_fault(studio_preview(self->studio));
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->tool_buttons[tool]), TRUE);
    g_autofree char *hint = fault ? g_strdup_printf("Showing base kinds until the next build: %.*s",
                                                    (int)strcspn(fault, "\n"), fault)
                            : item ? g_strdup_printf("Click to place %s. Esc ends it.", item->name)
                            : tool == TOOL_PLACE ? g_strdup("Choose something in the palette.")
                                                 : NULL;
    gtk_label_set_text(GTK_LABEL(self->hint), hint ? hint : "");
    gtk_widget_set_visible(self->hint, hint != NULL);
    (fault ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(self->hint, "fault");
    gtk_widget_set_cursor_from_name(self->area, tool == TOOL_PLACE ? "crosshair" : NULL);
    gtk_gl_area_queue_render(GTK_GL_AREA(self->area));
}

static void on_tool_changed(GtkWidget *box) {
    viewport_give_up(viewport_of(box));
    refresh_tools(box);
}

static void on_realize(Viewport *self) {
    gtk_gl_area_make_current(GTK_GL_AREA(self->area));
    self->renderer = gtk_gl_area_get_error(GTK_GL_AREA(self->area)) ? NULL : renderer_create();
}

static void on_unrealize(Viewport *self) {
    g_clear_pointer(&self->renderer, renderer_free);
}

static void on_resize(Viewport *self, int width, int height) {
    Point center = view_to_world(self->view, middle(self));
    double scale = gtk_widget_get_scale_factor(self->area),
           zoom = self->view.zoom * scale / self->scale;
    self->size = lt_vec2((float)width, (float)height);
    self->scale = scale;
    look_at(self, center, middle(self), zoom);
}

// The game's renderer draws straight to the target when that is the logical size.
static gboolean on_render(Viewport *self) {
    if (self->renderer) {
        settings.logical_size = self->size;
        settings.background = (LtColor){32, 33, 39, 255};
        viewport_draw(self);
        renderer_draw(self->renderer, &self->frame,
                      layout_for((int)self->size.x, (int)self->size.y));
    }
    if (viewport_is_current(self) && preview_is_idle(studio_preview(self->studio))) {
        const Sheet *sheet = studio_sheet(self->studio); // Tests wait for this line.
        g_log("lathe", G_LOG_LEVEL_DEBUG, "showing %u nodes, %u selected%s", sheet_count(sheet),
              sheet_selection(sheet)->count,
              self->drag.kind == DRAG_HANDLE ? ", in a drag" : ", at rest");
    }
    return TRUE;
}

static void on_action(GSimpleAction *action, GVariant *parameter G_GNUC_UNUSED, void *user) {
    Viewport *self = user;
    const char *name = g_action_get_name(G_ACTION(action));
    if (g_str_equal(name, "fit")) {
        viewport_fit(self, true);
    } else {
        double factor = g_str_equal(name, "zoom-in") ? M_SQRT2 : M_SQRT1_2;
        viewport_zoom(self,
                      g_str_equal(name, "zoom-reset") ? self->scale / self->view.zoom : factor,
                      middle(self));
    }
}

static bool *toggle_named(Viewport *self, const char *name) {
    return name[0] == 'g'   ? &self->shows_grid
           : name[0] == 's' ? &self->snaps
                            : &self->shows_hitboxes;
}

static void on_toggle(GSimpleAction *action, GVariant *state, void *user) {
    const char *name = g_action_get_name(G_ACTION(action));
    g_simple_action_set_state(action, state);
    *toggle_named(user, name) = g_variant_get_boolean(state);
    g_key_file_set_boolean(preferences(), "view", name, g_variant_get_boolean(state));
    preferences_save();
    gtk_gl_area_queue_render(GTK_GL_AREA(((Viewport *)user)->area));
}

static void add_actions(Viewport *self, GtkWidget *window) {
    static const char *const plain[] = {"fit", "zoom-in", "zoom-out", "zoom-reset"};
    static const char *const toggles[] = {"grid", "snap", "hitboxes"};
    g_autoptr(GSimpleActionGroup) group = g_simple_action_group_new();
    for (size_t i = 0; i < COUNT_OF(plain); i++) {
        g_action_map_add_action_entries(G_ACTION_MAP(group),
                                        &(GActionEntry){plain[i], .activate = on_action}, 1, self);
    }
    for (size_t i = 0; i < COUNT_OF(toggles); i++) {
        bool is_on = g_key_file_has_key(preferences(), "view", toggles[i], NULL)
                         ? g_key_file_get_boolean(preferences(), "view", toggles[i], NULL)
                         : i == 0;
        *toggle_named(self, toggles[i]) = is_on;
        GActionEntry entry = {toggles[i], .state = is_on ? "true" : "false",
                              .change_state = on_toggle};
        g_action_map_add_action_entries(G_ACTION_MAP(group), &entry, 1, self);
    }
    gtk_widget_insert_action_group(window, "view", G_ACTION_GROUP(group));
}

static void on_tool_clicked(GtkWidget *button, Viewport *self) {
    for (Tool tool = TOOL_SELECT; tool <= TOOL_PLACE; tool++) {
        if (self->tool_buttons[tool] == button) {
            studio_set_tool(self->studio, tool, NULL);
        }
    }
    gtk_widget_grab_focus(self->area);
}

static void on_grid_size(GtkSpinButton *spin, Viewport *self) {
    self->grid = gtk_spin_button_get_value(spin);
    g_key_file_set_integer(preferences(), "view", "grid_size", (int)self->grid);
    preferences_save();
    gtk_gl_area_queue_render(GTK_GL_AREA(self->area));
}

static GtkWidget *add_button(GtkWidget *bar, GtkWidget *button, const char *action,
                             const char *tip) {
    gtk_widget_add_css_class(button, "flat");
    gtk_widget_set_focus_on_click(button, FALSE);
    gtk_widget_set_tooltip_text(button, tip);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), action);
    gtk_box_append(GTK_BOX(bar), button);
    return button;
}

static GtkWidget *icon_toggle(const char *icon) {
    return g_object_new(GTK_TYPE_TOGGLE_BUTTON, "icon-name", icon, NULL);
}

static GtkWidget *make_bar(Viewport *self) {
    static const char *const tools[][2] = {{"find-location-symbolic", "Select and move (Q)"},
                                           {"object-rotate-right-symbolic", "Rotate (E)"},
                                           {"view-fullscreen-symbolic", "Scale (R)"},
                                           {"list-add-symbolic", "Place from the palette (P)"}};
    GtkWidget *bar = g_object_new(GTK_TYPE_BOX, "spacing", 2, "margin-start", 4, "margin-end", 4,
                                  "margin-top", 2, "margin-bottom", 2, NULL);
    for (Tool tool = TOOL_SELECT; tool <= TOOL_PLACE; tool++) {
        GtkWidget *button = self->tool_buttons[tool] =
            add_button(bar, icon_toggle(tools[tool][0]), NULL, tools[tool][1]);
        gtk_toggle_button_set_group(GTK_TOGGLE_BUTTON(button),
                                    tool ? GTK_TOGGLE_BUTTON(self->tool_buttons[0]) : NULL);
        g_signal_connect(button, "clicked", G_CALLBACK(on_tool_clicked), self);
    }
    gtk_box_append(GTK_BOX(bar),
                   g_object_new(GTK_TYPE_SEPARATOR, "orientation", GTK_ORIENTATION_VERTICAL,
                                "margin-start", 4, "margin-end", 4, NULL));
    add_button(bar, icon_toggle("view-grid-symbolic"), "view.grid", "Show the grid");
    add_button(bar, gtk_toggle_button_new_with_label("Snap"), "view.snap",
               "Snap to the grid; Ctrl does the opposite");
    GtkWidget *size = gtk_spin_button_new_with_range(1, 1024, 1);
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(size), self->grid);
    gtk_editable_set_width_chars(GTK_EDITABLE(size), 3);
    gtk_editable_set_max_width_chars(GTK_EDITABLE(size), 3);
    gtk_widget_set_tooltip_text(size, "The grid's size");
    g_signal_connect(size, "value-changed", G_CALLBACK(on_grid_size), self);
    gtk_box_append(GTK_BOX(bar), size);
    add_button(bar, icon_toggle("checkbox-symbolic"), "view.hitboxes", "Show every hitbox");
    gtk_box_append(GTK_BOX(bar), g_object_new(GTK_TYPE_BOX, "hexpand", TRUE, NULL));
    self->zoom_label =
        add_button(bar, gtk_button_new_with_label("100%"), "view.zoom-reset", "Zoom to 100%");
    add_button(bar, gtk_button_new_from_icon_name("zoom-fit-best-symbolic"), "view.fit",
               "Fit the selection, or everything (F)");
    return bar;
}

static void viewport_free(void *data) {
    Viewport *self = data;
    vec_free(self->drag.handling.held);
    vec_free(self->outlines);
    frame_free(&self->frame);
    g_hash_table_unref(self->views);
    g_object_unref(self->studio);
    g_free(self);
}

GtkWidget *viewport_new(Studio *studio, GtkWidget *window) {
    enum { USUAL_GRID = 16 };
    int grid = g_key_file_get_integer(preferences(), "view", "grid_size", NULL);
    Viewport *self = g_new(Viewport, 1);
    *self = (Viewport){g_object_ref(studio),
                       gtk_gl_area_new(),
                       .views = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                       .view.zoom = 1,
                       .scale = 1,
                       .grid = grid > 0 ? grid : USUAL_GRID,
                       .hovered = NO_NODE};
    add_actions(self, window);
    gtk_gl_area_set_required_version(GTK_GL_AREA(self->area), 3, 3);
    g_object_set(self->area, "hexpand", TRUE, "vexpand", TRUE, "focusable", TRUE, NULL);
    g_signal_connect_swapped(self->area, "realize", G_CALLBACK(on_realize), self);
    g_signal_connect_swapped(self->area, "unrealize", G_CALLBACK(on_unrealize), self);
    g_signal_connect_swapped(self->area, "resize", G_CALLBACK(on_resize), self);
    g_signal_connect_swapped(self->area, "render", G_CALLBACK(on_render), self);
    viewport_add_input(self);

    self->hint = g_object_new(GTK_TYPE_LABEL, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_START,
                              "margin-top", 8, "wrap", TRUE, "can-target", FALSE, "css-classes",
                              (const char *[]){"osd", "toolbar", NULL}, NULL);
    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", self->area, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), self->hint);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(box), make_bar(self));
    gtk_box_append(GTK_BOX(box), overlay);
    g_object_set_data_full(G_OBJECT(box), "viewport", self, viewport_free);

    static const struct {
        const char *signal;
        GCallback handler;
    } handlers[] = {{"drawn", G_CALLBACK(on_drawn)},
                    {"sheet-switched", G_CALLBACK(on_switched)},
                    {"sheet-closing", G_CALLBACK(on_closing)},
                    {"sheet-changed", G_CALLBACK(on_sheet_changed)},
                    {"reveal", G_CALLBACK(on_reveal)},
                    {"tool-changed", G_CALLBACK(on_tool_changed)},
                    {"types-changed", G_CALLBACK(on_tool_changed)},
                    {"palette-changed", G_CALLBACK(refresh_tools)},
                    {"checked", G_CALLBACK(refresh_tools)}};
    for (size_t i = 0; i < COUNT_OF(handlers); i++) {
        g_signal_connect_object(studio, handlers[i].signal, handlers[i].handler, box,
                                G_CONNECT_SWAPPED);
    }
    refresh_tools(box);
    return box;
}

void viewport_focus(GtkWidget *viewport) {
    gtk_widget_grab_focus(viewport_of(viewport)->area);
}
