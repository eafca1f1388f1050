// The viewport's widgets, and how they follow the editor state.
#include "editor/ui/viewport/viewport.h"

static Viewport *viewport_of(void *box) {
    return g_object_get_data(box, "viewport");
}

static void find_all_bounds(Viewport *self) {
    const PreviewFrame *frame = preview_frame(editor_preview(self->editor));
    const Numbers none = {0}, *hidden = frame->scene ? editor_hidden(self->editor) : &none;
    all_bounds_find(&self->all_bounds, frame, hidden);
    visibilities_find(&self->visibilities, frame, hidden);
}

// A scene goes 3D by itself, but does not go back when its last mesh is deleted.
static void on_drawn(GtkWidget *box) {
    Viewport *self = viewport_of(box);
    const PreviewFrame *frame = preview_frame(editor_preview(self->editor));
    find_all_bounds(self);
    bool is_shown =
        frame->scene && frame->scene == editor_scene(self->editor) && frame->nodes.count;
    if (is_shown && !viewpoint_of(self)) {
        g_hash_table_insert(self->views, (void *)frame->scene, g_new0(Viewpoint, 1));
        self->looks_through = false;
        viewport_set_3d(self, frame->is_3d);
    } else if (is_shown && frame->is_3d && !self->is_3d && !viewpoint_of(self)->is_chosen) {
        viewport_set_3d(self, true);
    }
    viewport_frame_content(self);
    if (self->is_3d && !self->drag.kind) {
        viewport_find_center(self);
    }
    gtk_gl_area_queue_render(GTK_GL_AREA(self->area));
}

static void on_switched(GtkWidget *box) {
    Viewport *self = viewport_of(box);
    const Viewpoint *kept = viewpoint_of(self);
    find_all_bounds(self);
    if (kept) {
        self->view = kept->view;
        self->orbit = kept->orbit;
        self->looks_through = kept->looks_through;
    }
    viewport_set_3d(self, kept ? kept->is_3d : self->is_3d);
}

static void on_closing(GtkWidget *box, OpenScene *scene) {
    viewport_give_up(viewport_of(box));
    g_hash_table_remove(viewport_of(box)->views, scene);
}

static void on_scene_changed(GtkWidget *box, OpenScene *scene G_GNUC_UNUSED, guint changes) {
    Viewport *self = viewport_of(box);
    if (changes & (SCENE_TREE | SCENE_VALUES) && self->drag.kind >= DRAG_BOX) {
        viewport_give_up(self);
    }
    self->hovered = changes & SCENE_TREE ? NO_NODE : self->hovered;
    gtk_gl_area_queue_render(GTK_GL_AREA(self->area));
}

static void on_reveal(GtkWidget *box, guint node) {
    Viewport *self = viewport_of(box);
    if (viewport_is_current(self) && self->is_3d) {
        viewport_reveal_3d(self, node);
    } else if (viewport_is_current(self) && self->all_bounds.items[node].shape) {
        Point at = preview_frame(editor_preview(self->editor))->nodes.items[node].transform.origin;
        Point pixel = view_to_pixel(self->view, at);
        if (pixel.x < 0 || pixel.y < 0 || pixel.x > self->size.x || pixel.y > self->size.y) {
            viewport_look_at(self, at, viewport_middle(self), self->view.zoom);
        }
    }
}

static void refresh_tools(GtkWidget *box) {
    Viewport *self = viewport_of(box);
    Tool tool = editor_tool(self->editor);
    const PaletteItem *item = editor_placing(self->editor);
    const char *fault = preview_fault(editor_preview(self->editor));
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->tool_buttons[tool]), TRUE);
    g_autofree char *hint = fault ? g_strdup_printf("Showing base kinds until the next build: %.*s",
                                                    (int)strcspn(fault, "\n"), fault)
                            : item ? g_strdup_printf("Click to place %s. Esc ends it.", item->name)
                            : tool == TOOL_PAINT
                                ? g_strdup("Drag to paint, and right-click to pick. Esc ends it.")
                            : tool == TOOL_PLACE ? g_strdup("Choose something in the palette.")
                                                 : NULL;
    gtk_label_set_text(GTK_LABEL(self->hint), hint ? hint : "");
    gtk_widget_set_visible(self->hint, hint != NULL);
    (fault ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(self->hint, "fault");
    gtk_widget_set_cursor_from_name(self->area, tool >= TOOL_PLACE ? "crosshair" : NULL);
    gtk_gl_area_queue_render(GTK_GL_AREA(self->area));
}

static void on_tool_changed(GtkWidget *box) {
    Viewport *self = viewport_of(box);
    const PaletteItem *item = editor_placing(self->editor);
    viewport_give_up(self);
    if (self->is_3d && editor_tool(self->editor) == TOOL_PAINT) {
        viewport_choose_3d(self, false);
    }
    if (item && !self->is_3d && (item->list3d.meshes.count || kind_is_3d(item->kind))) {
        viewport_choose_3d(self, true);
    }
    refresh_tools(box);
}

// The renderer takes OpenGL or OpenGL ES. Left to itself, GTK 4.8's area would refuse the second.
static GdkGLContext *on_create_context(GtkGLArea *area) {
    g_autoptr(GError) error = NULL;
    GdkSurface *surface = gtk_native_get_surface(gtk_widget_get_native(GTK_WIDGET(area)));
    g_autoptr(GdkGLContext) context = gdk_surface_create_gl_context(surface, &error);
    if (context) {
        gdk_gl_context_set_required_version(context, 3, 0);
        gdk_gl_context_realize(context, &error);
    }
    gtk_gl_area_set_error(area, error);
    return error ? NULL : g_steal_pointer(&context);
}

static void on_realize(Viewport *self) {
    gtk_gl_area_make_current(GTK_GL_AREA(self->area));
    self->renderer = gtk_gl_area_get_error(GTK_GL_AREA(self->area)) ? NULL : renderer_create();
}

static void on_unrealize(Viewport *self) {
    g_clear_pointer(&self->renderer, renderer_free);
}

static void on_resize(Viewport *self, int width, int height) {
    Point center = view_to_world(self->view, viewport_middle(self));
    double scale = gtk_widget_get_scale_factor(self->area),
           zoom = self->view.zoom * scale / self->scale;
    self->size = lt_vec2((float)width, (float)height);
    self->scale = scale;
    viewport_look_at(self, center, viewport_middle(self), zoom);
}

// For a screen reader, which cannot see into OpenGL.
static void describe(Viewport *self) {
    const OpenScene *scene = editor_scene(self->editor);
    bool is_ready = viewport_is_current(self) && preview_is_idle(editor_preview(self->editor));
    g_autofree char *text =
        !is_ready ? g_strdup(scene ? "Updating" : "No scene")
                  : g_strdup_printf("%u nodes, %u selected%s", open_scene_count(scene),
                                    open_scene_selection(scene)->count,
                                    self->drag.kind >= DRAG_HANDLE && self->drag.kind < DRAG_OVER
                                        ? ", dragging"
                                        : "");
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->area), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   text, -1);
}

// The game's renderer draws straight to the target when that is the logical size.
static gboolean on_render(Viewport *self) {
    if (self->renderer) {
        settings_use((Settings){.logical_size = self->size, .background = {32, 33, 39, 255}});
        viewport_draw(self);
        renderer_draw(self->renderer, &self->frame,
                      layout_for((int)self->size.x, (int)self->size.y));
    }
    describe(self);
    return TRUE;
}

static void viewport_free(void *data) {
    g_autofree Viewport *self = data;
    vec_free(self->drag.transform_drag.held);
    field_handles_free(&self->field_handles);
    vec_free(self->all_bounds);
    vec_free(self->visibilities);
    g_object_unref(self->actions);
    frame_free(&self->frame);
    g_hash_table_unref(self->views);
    g_object_unref(self->editor);
}

GtkWidget *viewport_new(EditorState *editor, GtkWidget *window) {
    Viewport *self = g_new(Viewport, 1);
    *self = (Viewport){g_object_ref(editor),
                       gtk_gl_area_new(),
                       .views = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                       .view.zoom = 1,
                       .scale = 1,
                       .orbit = ORBIT_USUAL,
                       .hovered = NO_NODE};
    viewport_add_actions(self, window);
    // GTK may give OpenGL ES, which has no version 3.3. The renderer takes either.
    g_signal_connect(self->area, "create-context", G_CALLBACK(on_create_context), NULL);
    g_object_set(self->area, "hexpand", TRUE, "vexpand", TRUE, "focusable", TRUE, NULL);
    g_signal_connect_swapped(self->area, "realize", G_CALLBACK(on_realize), self);
    g_signal_connect_swapped(self->area, "unrealize", G_CALLBACK(on_unrealize), self);
    g_signal_connect_swapped(self->area, "resize", G_CALLBACK(on_resize), self);
    g_signal_connect_swapped(self->area, "render", G_CALLBACK(on_render), self);
    viewport_add_input(self);
    viewport_add_drop(self);

    self->hint = g_object_new(GTK_TYPE_LABEL, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_START,
                              "margin-top", 8, "wrap", TRUE, "can-target", FALSE, "css-classes",
                              (const char *[]){"osd", "toolbar", NULL}, NULL);
    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", self->area, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), self->hint);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(box), viewport_make_bar(self));
    gtk_box_append(GTK_BOX(box), overlay);
    g_object_set_data_full(G_OBJECT(box), "viewport", self, viewport_free);

    static const struct {
        const char *signal;
        GCallback handler;
    } handlers[] = {{"drawn", G_CALLBACK(on_drawn)},
                    {"scene-switched", G_CALLBACK(on_switched)},
                    {"scene-closing", G_CALLBACK(on_closing)},
                    {"scene-changed", G_CALLBACK(on_scene_changed)},
                    {"reveal", G_CALLBACK(on_reveal)},
                    {"tool-changed", G_CALLBACK(on_tool_changed)},
                    {"types-changed", G_CALLBACK(on_tool_changed)},
                    {"palette-changed", G_CALLBACK(refresh_tools)},
                    {"brush-changed", G_CALLBACK(refresh_tools)},
                    {"project-changed", G_CALLBACK(refresh_tools)},
                    {"checked", G_CALLBACK(refresh_tools)}};
    for (size_t i = 0; i < COUNT_OF(handlers); i++) {
        g_signal_connect_object(editor, handlers[i].signal, handlers[i].handler, box,
                                G_CONNECT_SWAPPED);
    }
    refresh_tools(box);
    return box;
}

void viewport_focus(GtkWidget *viewport) {
    gtk_widget_grab_focus(viewport_of(viewport)->area);
}
