// The viewport's actions and its tool bar.
#include "editor/ui/viewport/viewport.h"

#include "editor/model/tools/arrange.h"
#include "editor/ui/widgets/widgets.h"

static void on_action(GSimpleAction *action, GVariant *parameter G_GNUC_UNUSED, void *user) {
    Viewport *self = user;
    const char *name = g_action_get_name(G_ACTION(action));
    if (g_str_equal(name, "fit")) {
        viewport_fit(self, true);
    } else if (self->is_3d && g_str_equal(name, "zoom-reset")) {
        viewport_fit(self, false);
    } else {
        double factor = g_str_equal(name, "zoom-in") ? M_SQRT2 : M_SQRT1_2;
        viewport_zoom(self,
                      g_str_equal(name, "zoom-reset") ? self->scale / self->view.zoom : factor,
                      (Point){self->size.x / 2, self->size.y / 2});
    }
}

static bool *toggle_named(Viewport *self, const char *name) {
    return name[0] == 'g'   ? &self->shows_grid
           : name[0] == 's' ? &self->snaps
           : name[0] == 'l' ? &self->is_local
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

static void on_3d(GSimpleAction *action G_GNUC_UNUSED, GVariant *state, void *self) {
    viewport_choose_3d(self, g_variant_get_boolean(state));
}

static void on_camera(GSimpleAction *action G_GNUC_UNUSED, GVariant *state, void *self) {
    viewport_look_through(self, g_variant_get_boolean(state));
}

static void on_orthographic(GSimpleAction *action G_GNUC_UNUSED, GVariant *state, void *self) {
    viewport_set_orthographic(self, g_variant_get_boolean(state));
}

// The number counts the arrangements across, and then down. With none, it fits hitboxes.
static void on_arrange(GSimpleAction *action G_GNUC_UNUSED, GVariant *number, void *user) {
    enum { WAYS = ARRANGE_EVENLY + 1 };
    const Viewport *self = user;
    OpenScene *scene = editor_scene(self->editor);
    Projection projection = viewport_projection(self);
    Problems problems = {0};
    if (scene && number) {
        arrange_selection(scene, editor_preview(self->editor), &projection,
                          g_variant_get_int32(number) / WAYS, g_variant_get_int32(number) % WAYS,
                          &problems);
    } else if (scene) {
        fit_hitboxes(scene, editor_preview(self->editor), self->is_3d, &problems);
    }
    editor_report(self->editor, &problems);
}

void viewport_add_actions(Viewport *self, GtkWidget *window) {
    static const char *const plain[] = {"fit", "zoom-in", "zoom-out", "zoom-reset"};
    static const char *const toggles[] = {"grid", "snap", "hitboxes", "local"};
    static const GActionEntry views[] = {
        {"3d", .state = "false", .change_state = on_3d},
        {"camera", .state = "false", .change_state = on_camera},
        {"orthographic", .state = "false", .change_state = on_orthographic},
        {"arrange", on_arrange, .parameter_type = "i"},
        {"fit-hitbox", .activate = on_arrange}};
    GSimpleActionGroup *group = g_simple_action_group_new();
    self->actions = G_ACTION_MAP(group);
    g_action_map_add_action_entries(self->actions, views, COUNT_OF(views), self);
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
    for (Tool tool = TOOL_SELECT; tool <= TOOL_PAINT; tool++) {
        if (self->tool_buttons[tool] == button) {
            editor_set_tool(self->editor, tool, NULL);
        }
    }
    gtk_widget_grab_focus(self->area);
}

static void on_grid_size(GtkSpinButton *spin, Viewport *self) {
    bool is_3d = gtk_spin_button_get_digits(spin);
    *(is_3d ? &self->grid_3d : &self->grid) = gtk_spin_button_get_value(spin);
    g_key_file_set_double(preferences(), "view", is_3d ? "grid_size_3d" : "grid_size",
                          gtk_spin_button_get_value(spin));
    preferences_save();
    gtk_gl_area_queue_render(GTK_GL_AREA(self->area));
}

static GtkWidget *add_grid_size(Viewport *self, GtkWidget *bar, bool is_3d) {
    double *grid = is_3d ? &self->grid_3d : &self->grid;
    double kept =
        g_key_file_get_double(preferences(), "view", is_3d ? "grid_size_3d" : "grid_size", NULL);
    GtkWidget *size = is_3d ? gtk_spin_button_new_with_range(0.01, 100, 0.25)
                            : gtk_spin_button_new_with_range(1, 1024, 1);
    gtk_spin_button_set_digits(GTK_SPIN_BUTTON(size), is_3d ? 2 : 0);
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(size), kept > 0 ? kept : is_3d ? 0.5 : 16);
    *grid = gtk_spin_button_get_value(GTK_SPIN_BUTTON(size));
    g_object_set(size, "width-chars", 3 + is_3d, "max-width-chars", 3 + is_3d, "tooltip-text",
                 is_3d ? "The grid's size in metres" : "The grid's size", NULL);
    g_signal_connect(size, "value-changed", G_CALLBACK(on_grid_size), self);
    gtk_box_append(GTK_BOX(bar), size);
    return size;
}

static GtkWidget *add_button(GtkWidget *bar, GtkWidget *button, const char *action,
                             const char *tip) {
    g_object_set(button, "focus-on-click", FALSE, "tooltip-text", tip, "action-name", action, NULL);
    gtk_box_append(GTK_BOX(bar), styled(button, "flat"));
    return button;
}

static GtkWidget *icon_toggle(const char *icon) {
    return g_object_new(GTK_TYPE_TOGGLE_BUTTON, "icon-name", icon, NULL);
}

GtkWidget *viewport_make_bar(Viewport *self) {
    static const char *const tools[][2] = {{"find-location-symbolic", "Select and move (Q)"},
                                           {"object-rotate-right-symbolic", "Rotate (E)"},
                                           {"view-fullscreen-symbolic", "Scale (R)"},
                                           {"list-add-symbolic", "Place from the palette (P)"},
                                           {"document-edit-symbolic", "Paint tiles (B)"}};
    GtkWidget *bar = g_object_new(GTK_TYPE_BOX, "spacing", 2, "margin-start", 4, "margin-end", 4,
                                  "margin-top", 2, "margin-bottom", 2, NULL);
    for (Tool tool = TOOL_SELECT; tool <= TOOL_PAINT; tool++) {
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
    self->controls_2d[0] = add_grid_size(self, bar, false);
    self->controls_3d[0] = add_grid_size(self, bar, true);
    add_button(bar, icon_toggle("checkbox-symbolic"), "view.hitboxes", "Show every hitbox");
    self->controls_3d[1] = add_button(bar, gtk_toggle_button_new_with_label("Local"), "view.local",
                                      "Move and rotate along the node's own axes");
    gtk_box_append(GTK_BOX(bar), g_object_new(GTK_TYPE_BOX, "hexpand", TRUE, NULL));
    self->controls_3d[3] = add_button(bar, gtk_toggle_button_new_with_label("Ortho"),
                                      "view.orthographic", "No perspective (5)");
    self->controls_3d[2] = add_button(bar, icon_toggle("camera-video-symbolic"), "view.camera",
                                      "Look through the game's camera (0)");
    self->zoom_label = self->controls_2d[1] =
        add_button(bar, gtk_button_new_with_label("100%"), "view.zoom-reset", "Zoom to 100%");
    add_button(bar, gtk_button_new_from_icon_name("zoom-fit-best-symbolic"), "view.fit",
               "Fit the selection, or everything (F)");
    add_button(bar, gtk_toggle_button_new_with_label("3D"), "view.3d", "Edit in 3D (Ctrl+3)");
    viewport_refresh_bar(self);
    return bar;
}
